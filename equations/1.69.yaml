# The inputs and both precisions are parameters here, so (1.66) needs no independences.
# S and S_1 are defined in 1.69-3.
id: '1.69'
title: The predictive distribution of Bayesian curve fitting
uses: ['1.62', '1.68', 1.69-3, 1.69-4, 1.69-5, 1.69-6]
given:
  - p(\mathbf{w} \mid \alpha) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})
  - p(t \mid x, \mathbf{w}) = \mathcal{N}(t \mid y(x, \mathbf{w}), \beta^{-1})
  - m(x) = \beta \boldsymbol{\phi}(x)^T \mathbf{S} \sum_{n=1}^N t_n \boldsymbol{\phi}(x_n)
  - s^2(x) = \beta^{-1} + \boldsymbol{\phi}(x)^T \mathbf{S} \boldsymbol{\phi}(x)
  - \mathbf{v} = t \boldsymbol{\phi}(x) + \sum_{n=1}^N t_n \boldsymbol{\phi}(x_n)
  - Z = \beta^2 \mathbf{v}^T \mathbf{S}_1 \mathbf{v}
  - Y = \frac{m(x)^2}{s^2(x)}
steps:
  - tex: p(\textbf{w}|\textbf{x},\textbf{t},\alpha,\beta) = p(\textbf{t}|\textbf{x},\textbf{w},\beta)p(\textbf{w}|\alpha)
    why: First find the posterior, (1.66). The notes write = although the evidence has been left out.
    wrt: \mathbf{w}
    erratum: p(\textbf{w}|\textbf{x},\textbf{t},\alpha,\beta) \propto p(\textbf{t}|\textbf{x},\textbf{w},\beta)p(\textbf{w}|\alpha)
  - tex: = \left(\frac{\beta}{2\pi}\right)^{N/2}\exp\left\{-\displaystyle\sum_{n=1}^N\frac{(y(x_n,\textbf{w})-t_n)^2\beta}{2}\right\}\left(\frac{\alpha}{2\pi}\right)^{(M+1)/2}\exp\left\{-\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}\right\}
    why: Put in the likelihood, (1.61), and the prior, (1.65).
  - tex: \propto \exp\left\{-\displaystyle\sum_{n=1}^N\frac{(y(x_n,\textbf{w})-t_n)^2\beta}{2}\right\}\exp\left\{-\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}\right\}
    why: Keep only the factors that depend on the weights.
    wrt: \mathbf{w}
  - tex: = \exp\left\{-\displaystyle\sum_{n=1}^N\frac{(y(x_n,\textbf{w})-t_n)^2\beta}{2}-\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}\right\}
    why: Merge the exponentials.
  - tex: = \exp\left\{-\displaystyle\sum_{n=1}^N\frac{(\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)-t_n)^2\beta}{2}-\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}\right\}
    why: The curve is linear in the weights, (1.69-1).
  - tex: = \exp\left\{-\frac12\left[\displaystyle\sum_{n=1}^N\{(\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n))(\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n))-2t_n[\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)]+t_n^2\}\beta+\alpha\textbf{w}^{\text{T}}\textbf{w}\right]\right\}
    why: Expand the square.
  - tex: = \exp\left\{-\frac12\left[\displaystyle\sum_{n=1}^N\{\textbf{w}^{\text{T}}\cdot(\boldsymbol{\phi}(x_n))({\color{red}\boldsymbol{\phi}(x_n)^{\text{T}}\cdot\textbf{w}})-2t_n[\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)]+t_n^2\}\beta+\alpha\textbf{w}^{\text{T}}\textbf{w}\right]\right\}
    why: An inner product can be written either way round, (1.69-2).
  - tex: = \exp\left\{-\frac12\left[\alpha\textbf{w}^{\text{T}}\textbf{w}+\displaystyle\sum_{n=1}^N\{\beta\textbf{w}^{\text{T}}\cdot(\boldsymbol{\phi}(x_n))(\boldsymbol{\phi}(x_n)^{\text{T}}\cdot\textbf{w})\}-2\displaystyle\sum_{n=1}^Nt_n[\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)]\beta+\beta\displaystyle\sum_{n=1}^Nt_n^2\right]\right\}
    why: Split the sum, and put the terms of second order first.
  - tex: = \exp\left\{-\frac12\left[\alpha\textbf{w}^{\text{T}}{\color{red}\textbf{I}}\textbf{w}+\displaystyle\sum_{n=1}^N\{\beta\textbf{w}^{\text{T}}\cdot(\boldsymbol{\phi}(x_n))(\boldsymbol{\phi}(x_n)^{\text{T}}\cdot\textbf{w})\}-2\displaystyle\sum_{n=1}^Nt_n[\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)]\beta+\beta\displaystyle\sum_{n=1}^Nt_n^2\right]\right\}
    why: Insert an identity matrix.
  - tex: = \exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\left\{\alpha\textbf{I}+\beta\displaystyle\sum_{n=1}^N\boldsymbol{\phi}(x_n)\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{w}-2\displaystyle\sum_{n=1}^Nt_n[\textbf{w}^{\text{T}}\cdot\boldsymbol{\phi}(x_n)]\beta+\beta\displaystyle\sum_{n=1}^Nt_n^2\right]\right\}
    why: Gather the terms of second order into one quadratic form.
  - tex: = \exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta+\beta\displaystyle\sum_{n=1}^Nt_n^2\right]\right\}
    why: Its matrix is the inverse of S, (1.72).
  - tex: \propto \exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta\right]\right\}
    why: The last term does not depend on the weights.
    wrt: \mathbf{w}
  - tex: p(t|x,\textbf{x},\textbf{t}) = \int p(t|x,\textbf{w})\cdot p(\textbf{w}|\textbf{x},\textbf{t})\text{d}\textbf{w}
    why: Now average over that posterior, (1.68).
  - tex: \propto \int \sqrt{\frac{\beta}{2\pi}}\exp\left\{-\frac{\beta(t-\textbf{w}^{\text{T}}\boldsymbol{\phi}(x))}{2}\right\}\cdot\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta \right]\right\}\text{d}\textbf{w}
    why: Put in the noise model, (1.60), and the posterior found above. The notes lose the square on the residual.
    wrt: t
    erratum: \propto \int \sqrt{\frac{\beta}{2\pi}}\exp\left\{-\frac{\beta(t-\textbf{w}^{\text{T}}\boldsymbol{\phi}(x))^2}{2}\right\}\cdot\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta \right]\right\}\text{d}\textbf{w}
  - tex: \propto \int\exp\left\{-\frac{\beta(t-\textbf{w}^{\text{T}}\boldsymbol{\phi}(x))^2}{2}-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta \right]\right\}\text{d}\textbf{w}
    why: Drop the constant factor and merge the exponentials.
    wrt: t
  - tex: = \int\exp\left\{-\frac12\left[\beta(t-\textbf{w}^{\text{T}}\boldsymbol{\phi}(x))^2+\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta \right]\right\}\text{d}\textbf{w}
    why: Take out the factor of -1/2.
  - tex: = \int\exp\left\{-\frac12\left[\beta\textbf{w}^{\text{T}}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{w}-2\beta\textbf{w}^{\text{T}}\boldsymbol{\phi}(x)t+\beta t^2+\textbf{w}^{\text{T}}\textbf{S}^{-1}\textbf{w}-2\textbf{w}^{\text{T}}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\beta \right]\right\}\text{d}\textbf{w}
    why: Expand the square, using (1.69-2).
  - tex: = \int\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\left\{\beta\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}+\textbf{S}^{-1}\right\}\textbf{w}-2\beta\textbf{w}^{\text{T}}\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: Gather the terms by their order in the weights.
  - tex: = \int\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{w}-\beta\textbf{w}^{\text{T}}\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}-\beta\textbf{w}^{\text{T}}\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: The matrix of the quadratic term is the inverse of S_1. Split the linear term in two.
  - tex: = \int\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{w}-\beta\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{w}-\beta\textbf{w}^{\text{T}}\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: Transpose one half of the linear term, (1.69-2).
  - tex: = \int\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{w}-\beta\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{S}_1\textbf{S}_1^{-1}\textbf{w}-\beta\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: Insert S_1 times its inverse into both halves.
  - tex: = \int\exp\left\{-\frac12\left[\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{w}-\beta\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{S}_1^{\text{T}}\textbf{S}_1^{-1}\textbf{w}-\beta\textbf{w}^{\text{T}}\textbf{S}_1^{-1}\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: S_1 is symmetric, (1.69-3).
  - tex: = \int\exp\left\{-\frac12\left[\left(\textbf{w}^{\text{T}}-\beta\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{S}_1^{\text{T}}\right)\textbf{S}_1^{-1}\left(\textbf{w}-\beta\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}\right)-Z+\beta t^2 \right]\right\}\text{d}\textbf{w}
    why: Complete the square in the weights. The notes describe the remainder Z only in prose; here it is a given.
  - tex: = \int\exp\left\{-\frac12\left(\textbf{w}-\beta\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}\right)^{\text{T}}\textbf{S}_1^{-1}\left(\textbf{w}-\beta\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}\right)\right\}\text{d}\textbf{w}\exp\left\{-\frac12\left[-Z+\beta t^2 \right]\right\}
    why: Move the factor that is free of the weights outside the integral.
  - tex: \propto \exp\left\{-\frac12\left[-Z+\beta t^2 \right]\right\}
    why: The integral is the normaliser of a Gaussian, (1.52), and does not depend on t.
    wrt: t
  - tex: = \exp\left\{-\frac12\left[-\left(-\beta\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}\right)^{\text{T}}\textbf{S}_1^{-1}\left(-\beta\textbf{S}_1\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}\right)+\beta t^2 \right]\right\}
    why: Write Z out.
  - tex: = \exp\left\{-\frac12\left[-\beta^2\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{S}_1^{\text{T}}(\textbf{S}_1^{-1}\textbf{S}_1)\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}
    why: Transpose the product and collect the factors of β.
  - tex: = \exp\left\{-\frac12\left[-\beta^2\left\{\boldsymbol{\phi}(x)^{\text{T}}t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\right\}\textbf{S}_1\textbf{I}\left\{\boldsymbol{\phi}(x)t+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right\}+\beta t^2 \right]\right\}
    why: S_1 is symmetric, (1.69-3), and cancels its inverse.
  - tex: = \exp\left\{-\frac12\left[\left\{\beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x)\right\}t^2-\beta^2\left\{\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x)\right\}t\right]\right\}
    why: Multiply out and sort by powers of t. The term without t is dropped, yet the notes write =.
    wrt: t
    erratum: \propto \exp\left\{-\frac12\left[\left\{\beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x)\right\}t^2-\beta^2\left\{\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)+\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x)\right\}t\right]\right\}
  - tex: = \exp\left\{-\frac12\left[\left\{\beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x)\right\}t^2-2\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)t\right]\right\}
    why: The two linear terms are equal, (1.69-4).
  - tex: = \exp\left\{-\frac12\left[\left\{\frac{1}{\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi}}\right\}t^2-2\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)t\right]\right\}
    why: Simplify the coefficient of the quadratic term, (1.69-5).
  - tex: = \exp\left\{-\frac12\left[\left\{\frac{1}{\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi}}\right\}\left(t-(\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right)^2-Y\right]\right\}
    why: Complete the square in t. The notes describe the remainder Y only in prose; here it is a given.
  - tex: = \exp\left\{-\frac12\left[\left\{\frac{1}{\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi}}\right\}\left(t-\beta\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right)^2-Y\right]\right\}
    why: Simplify the centre of the square, (1.69-6).
  - tex: \propto \exp\left\{-\frac12\left[\left\{\frac{1}{\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi}}\right\}\left(t-\beta\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)\right)^2\right]\right\}
    why: Y does not depend on t.
    wrt: t
  - tex: = \exp\left\{-\frac{1}{2s^2(x)}\left(t-m(x)\right)^2\right\}
    why: This is a Gaussian in t, with the mean (1.70) and the variance (1.71).
