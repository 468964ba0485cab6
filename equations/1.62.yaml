id: '1.62'
title: The log likelihood for curve fitting
symbols:
  \beta: positive
  \mathbf{w}: vector M+1
  \boldsymbol{\phi}: vector function M+1
given:
  - \mathbf{x} = (x_1, \ldots, x_N)^T
  - \mathbf{t} = (t_1, \ldots, t_N)^T
  - y(x, \mathbf{w}) = \mathbf{w}^T \boldsymbol{\phi}(x)
  - p(\mathbf{t} \mid \mathbf{x}, \mathbf{w}, \beta) = \prod_{n=1}^N \mathcal{N}(t_n \mid y(x_n, \mathbf{w}), \beta^{-1})
steps:
  - tex: \ln p(\textbf{t}|\textbf{x},\textbf{w},\beta) = -\frac{1}{2\beta^{-1}}\displaystyle\sum_{n=1}^N(t_n-y(x_n,\textbf{w}))^2-\frac{N}{2}\ln(\beta^{-1})-\frac{N}{2}\ln(2\pi)
    why: This is (1.54) with the curve as the mean and 1/β as the variance. The notes open with that label and an arrow; here the left side is written out.
  - tex: = -\frac{\beta}{2}\displaystyle\sum_{n=1}^N(t_n-y(x_n,\textbf{w}))^2+\frac{N}{2}\ln\beta-\frac{N}{2}\ln(2\pi)
    why: Simplify the reciprocals.
