# Derivations from machine learning and statistics, half with one typo. Model-labelled.
---
# topic: regression
# broken: none
id: ridge-normal-equations
symbols:
  \lambda: positive
steps:
  - \nabla_{\mathbf{w}} \left[ \|\mathbf{y} - \mathbf{X}\mathbf{w}\|^2 + \lambda \|\mathbf{w}\|^2 \right] = \mathbf{0}
  - \Leftrightarrow -2\mathbf{X}^\top(\mathbf{y} - \mathbf{X}\mathbf{w}) + 2\lambda\mathbf{w} = \mathbf{0}
  - \Leftrightarrow (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I})\mathbf{w} = \mathbf{X}^\top\mathbf{y}
  - \Leftrightarrow \mathbf{w} = (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I})^{-1}\mathbf{X}^\top\mathbf{y}
---
# topic: regression
# broken: 3
id: ridge-dual-form
symbols:
  \lambda: positive
  \mathbf{X}: matrix N x D
steps:
  - (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I})^{-1}\mathbf{X}^\top
  - = (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I})^{-1}\mathbf{X}^\top(\mathbf{X}\mathbf{X}^\top + \lambda\mathbf{I})(\mathbf{X}\mathbf{X}^\top + \lambda\mathbf{I})^{-1}
  - = (\mathbf{X}^\top\mathbf{X} + \lambda\mathbf{I})^{-1}(\mathbf{X}^\top\mathbf{X} + \mathbf{I})\mathbf{X}^\top(\mathbf{X}\mathbf{X}^\top + \lambda\mathbf{I})^{-1}
  - = \mathbf{X}^\top(\mathbf{X}\mathbf{X}^\top + \lambda\mathbf{I})^{-1}
---
# topic: regression
# broken: none
id: hat-matrix-trace
symbols:
  \mathbf{X}: matrix N x D
given:
  - \mathbf{H} = \mathbf{X}(\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T
steps:
  - \operatorname{tr}(\mathbf{I}_N - \mathbf{H}) = N - \operatorname{tr}\left(\mathbf{X}(\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T\right)
  - = N - \operatorname{tr}\left((\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T\mathbf{X}\right)
  - = N - D
---
# topic: regression
# broken: 3
id: ols-covariance
symbols:
  \mathbf{X}: matrix N x D
given:
  - \boldsymbol{\epsilon} \sim \mathcal{N}(\mathbf{0}, \sigma^2\mathbf{I})
  - \hat{\boldsymbol{\beta}} = (\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T(\mathbf{X}\boldsymbol{\beta} + \boldsymbol{\epsilon})
steps:
  - \operatorname{cov}[\hat{\boldsymbol{\beta}}] = \operatorname{cov}[(\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T\boldsymbol{\epsilon}]
  - = (\mathbf{X}^T\mathbf{X})^{-1}\mathbf{X}^T \mathbb{E}[\boldsymbol{\epsilon}\boldsymbol{\epsilon}^T] \mathbf{X}(\mathbf{X}^T\mathbf{X})^{-1}
  - = \sigma^2 \mathbf{X}^T\mathbf{X}
---
# topic: classification
# broken: none
id: logistic-hessian
given:
  - p_i = \frac{1}{1 + \exp(-\mathbf{w}^\top \mathbf{x}_i)}
  - L = -\sum_{i=1}^n \left[ y_i \log p_i + (1 - y_i)\log(1 - p_i) \right]
steps:
  - \nabla_{\mathbf{w}} L = \sum_{i=1}^n (p_i - y_i)\mathbf{x}_i
  - \nabla^2_{\mathbf{w}} L = \sum_{i=1}^n p_i(1 - p_i)\mathbf{x}_i\mathbf{x}_i^\top
---
# topic: classification
# broken: 3
id: adaboost-weight
symbols:
  \epsilon: probability
steps:
  - \frac{d}{d\alpha}\left[(1 - \epsilon)e^{-\alpha} + \epsilon e^{\alpha}\right] = 0
  - \iff \epsilon e^{\alpha} = (1 - \epsilon)e^{-\alpha}
  - \iff e^{\alpha} = \frac{1 - \epsilon}{\epsilon}
  - \iff \alpha = \frac{1}{2}\ln\frac{1 - \epsilon}{\epsilon}
---
# topic: classification
# broken: none
id: adaboost-normaliser
symbols:
  \epsilon: probability
given:
  - \alpha = \tfrac12 \ln \tfrac{1-\epsilon}{\epsilon}
  - \gamma = \tfrac12 - \epsilon
steps:
  - (1 - \epsilon)e^{-\alpha} + \epsilon e^{\alpha} = 2\sqrt{\epsilon(1 - \epsilon)}
  - = \sqrt{1 - 4\gamma^2}
  - \le \exp(-2\gamma^2)
---
# topic: classification
# broken: 3
id: svm-dual
given:
  - \mathbf{w} = \sum_{i=1}^m \alpha_i y_i \mathbf{x}_i
  - \sum_{i=1}^m \alpha_i y_i = 0
steps:
  - \frac12 \mathbf{w}^T\mathbf{w} - \sum_{i=1}^m \alpha_i \left[ y_i(\mathbf{w}^T\mathbf{x}_i + b) - 1 \right]
  - = \frac12 \mathbf{w}^T\mathbf{w} - \mathbf{w}^T\mathbf{w} - b\sum_{i=1}^m \alpha_i y_i + \sum_{i=1}^m \alpha_i
  - = \sum_{i=1}^m \alpha_i - \frac12 \sum_{i=1}^m\sum_{j=1}^m \alpha_i\alpha_j y_i y_i \mathbf{x}_i^T\mathbf{x}_j
---
# topic: trees
# broken: none
id: xgboost-leaf-value
symbols:
  H, \lambda: positive
given:
  - w = -\frac{G}{H + \lambda}
steps:
  - G w + \frac{1}{2}(H + \lambda)w^2 = -\frac{G^2}{H + \lambda} + \frac{1}{2}\frac{G^2}{H + \lambda}
  - = -\frac{1}{2}\frac{G^2}{H + \lambda}
---
# topic: trees
# broken: 3
id: gini-impurity
given:
  - \sum_{k=1}^K p_k = 1
steps:
  - \sum_{k=1}^K \sum_{l \ne k} p_k p_l = \sum_{k=1}^K p_k (1 - p_k)
  - = \sum_{k=1}^K p_k - \sum_{k=1}^K p_k^2
  - = 1 - \left(\sum_{k=1}^K p_k\right)^2
---
# topic: trees
# broken: none
id: bagging-variance
symbols:
  B: positive integer
steps:
  - \frac{1}{B^2}\left(\sum_{i=1}^B \sigma^2 + \sum_{i=1}^B\sum_{j \neq i} \rho\sigma^2\right) = \frac{1}{B^2}\left(B\sigma^2 + B(B - 1)\rho\sigma^2\right)
  - = \rho\sigma^2 + \frac{1 - \rho}{B}\sigma^2
---
# topic: statistics
# broken: 2
id: bootstrap-miss-rate
steps:
  - \lim_{n \to \infty}\left(1 - \frac1n\right)^n = \lim_{n\to\infty} \exp\left(n \ln\left(1 - \frac1n\right)\right)
  - = e
---
# topic: variational
# broken: none
id: vae-kl-term
symbols:
  \sigma: positive
given:
  - q(z) = \mathcal{N}(z \mid \mu, \sigma^2)
steps:
  - \int q(z) \log\frac{q(z)}{\mathcal{N}(z \mid 0, 1)}\,dz = \int q(z)\left[-\log\sigma - \frac{(z - \mu)^2}{2\sigma^2} + \frac{z^2}{2}\right]dz
  - = -\log\sigma - \frac12 + \frac{\mu^2 + \sigma^2}{2}
  - = -\frac12\left(1 + \log\sigma^2 - \mu^2 - \sigma^2\right)
---
# topic: variational
# broken: 3
id: elbo-gap
steps:
  - \log p(x) = \int q(z)\log p(x)\,dz
  - = \int q(z)\log\frac{p(x, z)}{p(z \mid x)}\,dz
  - = \int q(z)\log\frac{p(x, z)}{q(z)}\,dz + \int q(z)\log\frac{p(z \mid x)}{q(z)}\,dz
---
# topic: variational
# broken: none
id: elbo-by-jensen
steps:
  - \log p(x) = \log \sum_z q(z)\frac{p(x, z)}{q(z)}
  - \ge \sum_z q(z)\log\frac{p(x, z)}{q(z)}
  - = \sum_z q(z)\log p(x \mid z) - \mathrm{KL}(q(z) \,\|\, p(z))
---
# topic: diffusion
# broken: 2
id: diffusion-posterior-variance
symbols:
  \alpha_t, \bar{\alpha}_{t-1}: probability
given:
  - \beta_t = 1 - \alpha_t
steps:
  - \left(\frac{\alpha_t}{\beta_t} + \frac{1}{1 - \bar{\alpha}_{t-1}}\right)^{-1} = \frac{\beta_t(1 - \bar{\alpha}_{t-1})}{\alpha_t - \alpha_t\bar{\alpha}_{t-1} + \beta_t}
  - = \frac{1 - \bar{\alpha}_{t-1}}{1 - \bar{\alpha}_{t-1}}\beta_t
---
# topic: diffusion
# broken: none
id: diffusion-score
symbols:
  a: probability
given:
  - \mathbf{x} = \sqrt{a}\,\mathbf{x}_0 + \sqrt{1 - a}\,\boldsymbol{\epsilon}
steps:
  - \nabla_{\mathbf{x}} \log \mathcal{N}(\mathbf{x} \mid \sqrt{a}\,\mathbf{x}_0, (1 - a)\mathbf{I}) = -\frac{\mathbf{x} - \sqrt{a}\,\mathbf{x}_0}{1 - a}
  - = -\frac{\boldsymbol{\epsilon}}{\sqrt{1 - a}}
---
# topic: diffusion
# broken: 2
id: diffusion-mean-from-noise
symbols:
  a, b: probability
given:
  - x_0 = \frac{x - \sqrt{1 - ab}\,\epsilon}{\sqrt{ab}}
steps:
  - \frac{\sqrt{a}(1 - b)}{1 - ab}x + \frac{\sqrt{b}(1 - a)}{1 - ab}x_0 = \frac{a(1 - b) + 1 - a}{\sqrt{a}(1 - ab)}x - \frac{1 - a}{\sqrt{a}\sqrt{1 - ab}}\epsilon
  - = \frac{1}{\sqrt{a}}\left(x - \frac{1 - a}{1 - ab}\epsilon\right)
---
# topic: generative
# broken: none
id: gan-optimal-discriminator
symbols:
  a, b: positive
  D: probability
steps:
  - \frac{\partial}{\partial D}\left[a\log D + b\log(1 - D)\right] = 0
  - \Leftrightarrow \frac{a}{D} = \frac{b}{1 - D}
  - \Leftrightarrow D = \frac{a}{a + b}
---
# topic: generative
# broken: 2
id: gan-jensen-shannon
steps:
  - \int p(x)\log\frac{p(x)}{p(x) + q(x)}dx + \int q(x)\log\frac{q(x)}{p(x) + q(x)}dx
  - = -\log 2 + \int p(x)\log\frac{p(x)}{(p(x) + q(x))/2}dx + \int q(x)\log\frac{q(x)}{(p(x) + q(x))/2}dx
---
# topic: rl
# broken: none
id: dpo-reward
symbols:
  \beta, Z, \pi_{ref}: positive
given:
  - \pi^* = \frac{1}{Z}\pi_{ref}\exp(r/\beta)
steps:
  - \beta\log\frac{\pi^*}{\pi_{ref}} + \beta\log Z = \beta\log\left(\frac{1}{Z}\exp(r/\beta)\right) + \beta\log Z
  - = r
---
# topic: rl
# broken: 3
id: discounted-return
symbols:
  \gamma: probability
steps:
  - \sum_{k=0}^{\infty}\gamma^k (k + 1) = \frac{d}{d\gamma}\sum_{k=0}^{\infty}\gamma^{k+1}
  - = \frac{d}{d\gamma}\frac{\gamma}{1 - \gamma}
  - = \frac{\gamma}{(1 - \gamma)^2}
---
# topic: rl
# broken: none
id: baseline-is-unbiased
steps:
  - \sum_a p(a \mid \theta)\, b\, \nabla_\theta \log p(a \mid \theta) = b\sum_a \nabla_\theta p(a \mid \theta)
  - = b\,\nabla_\theta \sum_a p(a \mid \theta)
  - = 0
---
# topic: rl
# broken: 2
id: td-errors-telescope
given:
  - \delta_t = r_t + \gamma V_{t+1} - V_t
steps:
  - \sum_{t=0}^{T-1}\gamma^t\delta_t = \sum_{t=0}^{T-1}\gamma^t r_t + \sum_{t=0}^{T-1}\left(\gamma^{t+1}V_{t+1} - \gamma^t V_t\right)
  - = \sum_{t=0}^{T-1}\gamma^t r_t + \gamma^{T-1}V_T - V_0
---
# topic: rl
# broken: none
id: incremental-mean
given:
  - Q_n = \frac{1}{n}\sum_{i=1}^{n}R_i
steps:
  - Q_{n+1} = \frac{1}{n+1}\left(R_{n+1} + \sum_{i=1}^{n}R_i\right)
  - = \frac{1}{n+1}\left(R_{n+1} + nQ_n\right)
  - = Q_n + \frac{1}{n+1}\left[R_{n+1} - Q_n\right]
---
# topic: rl
# broken: 3
id: bellman-in-matrices
symbols:
  \mathbf{P}: matrix S
steps:
  - \mathbf{v} = \mathbf{r} + \gamma\mathbf{P}\mathbf{v}
  - \Rightarrow (\mathbf{I} - \gamma\mathbf{P})\mathbf{v} = \mathbf{r}
  - \Rightarrow \mathbf{v} = (\mathbf{I} - \gamma\mathbf{P}^T)^{-1}\mathbf{r}
---
# topic: optimisation
# broken: none
id: adam-bias
symbols:
  \beta: probability
steps:
  - (1 - \beta)\sum_{i=1}^{t}\beta^{t-i}g = g(1 - \beta)\sum_{j=0}^{t-1}\beta^{j}
  - = g(1 - \beta^t)
---
# topic: optimisation
# broken: 3
id: descent-lemma
symbols:
  L: positive
given:
  - \mathbf{y} = \mathbf{x} - \frac{1}{L}\mathbf{g}
steps:
  - \mathbf{g}^T(\mathbf{y} - \mathbf{x}) + \frac{L}{2}\|\mathbf{y} - \mathbf{x}\|^2
  - = -\frac{1}{L}\|\mathbf{g}\|^2 + \frac{L}{2}\left\|\frac{1}{L}\mathbf{g}\right\|^2
  - = -\frac{1}{2L^2}\|\mathbf{g}\|^2
---
# topic: optimisation
# broken: none
id: three-point-identity
given:
  - \mathbf{x}_{+} = \mathbf{x} - \eta\mathbf{g}
steps:
  - \|\mathbf{x}_{+} - \mathbf{u}\|_2^2 = \|\mathbf{x} - \mathbf{u}\|_2^2 - 2\eta\langle\mathbf{g}, \mathbf{x} - \mathbf{u}\rangle + \eta^2\|\mathbf{g}\|_2^2
  - \ge \|\mathbf{x} - \mathbf{u}\|_2^2 - 2\eta\langle\mathbf{g}, \mathbf{x} - \mathbf{u}\rangle
---
# topic: optimisation
# broken: 3
id: exact-line-search
symbols:
  \mathbf{A}: positive definite matrix D
  \mathbf{d}: nonzero vector D
steps:
  - \frac{d}{d\alpha}\left[\frac12(\mathbf{x} + \alpha\mathbf{d})^T\mathbf{A}(\mathbf{x} + \alpha\mathbf{d}) - \mathbf{b}^T(\mathbf{x} + \alpha\mathbf{d})\right] = 0
  - \Leftrightarrow \mathbf{d}^T\mathbf{A}\mathbf{x} + \alpha\,\mathbf{d}^T\mathbf{A}\mathbf{d} - \mathbf{b}^T\mathbf{d} = 0
  - \Leftrightarrow \alpha = \frac{\mathbf{d}^T(\mathbf{b} - \mathbf{A}\mathbf{x})}{\mathbf{d}^T\mathbf{d}}
---
# topic: optimisation
# broken: none
id: bfgs-secant
given:
  - \rho = \frac{1}{\mathbf{y}^T\mathbf{s}}
steps:
  - \left[(\mathbf{I} - \rho\mathbf{s}\mathbf{y}^T)\mathbf{H}(\mathbf{I} - \rho\mathbf{y}\mathbf{s}^T) + \rho\mathbf{s}\mathbf{s}^T\right]\mathbf{y}
  - = (\mathbf{I} - \rho\mathbf{s}\mathbf{y}^T)\mathbf{H}(\mathbf{y} - \mathbf{y}) + \mathbf{s}
  - = \mathbf{s}
---
# topic: networks
# broken: 2
id: batch-norm-variance-gradient
given:
  - \mu = \frac1m\sum_{i=1}^m x_i
  - v = \frac1m\sum_{i=1}^m (x_i - \mu)^2
  - 1 \le k \le m
steps:
  - \frac{\partial v}{\partial x_k} = \frac2m\sum_{i=1}^m (x_i - \mu)\left(\delta_{ik} - \frac1m\right)
  - = \frac{2}{m - 1}(x_k - \mu)
---
# topic: networks
# broken: none
id: softmax-with-temperature
symbols:
  T: positive
given:
  - p_i = \frac{\exp(z_i/T)}{\sum_{k=1}^K \exp(z_k/T)}
steps:
  - \frac{\partial \log p_i}{\partial z_j} = \frac{1}{T}\delta_{ij} - \frac{\partial}{\partial z_j}\log\sum_{k=1}^K\exp(z_k/T)
  - = \frac{1}{T}(\delta_{ij} - p_j)
---
# topic: networks
# broken: 3
id: swish-derivative
given:
  - \sigma(x) = \frac{1}{1 + e^{-x}}
steps:
  - \frac{d}{dx}\left[x\,\sigma(\beta x)\right] = \sigma(\beta x) + \beta x\,\sigma(\beta x)(1 - \sigma(\beta x))
  - = \sigma(\beta x) + \beta x\,\sigma(\beta x) - \beta x\,\sigma(\beta x)^2
  - = \beta x\,\sigma(\beta x) + \sigma(\beta x)\left(1 - x\,\sigma(\beta x)\right)
---
# topic: networks
# broken: none
id: attention-scale
given:
  - q_i \sim \mathcal{N}(0, 1)
  - k_i \sim \mathcal{N}(0, 1)
  - q_i \perp k_j
steps:
  - \mathrm{Var}\left[\sum_{i=1}^{d} q_i k_i\right] = \sum_{i=1}^{d}\mathrm{Var}[q_i k_i]
  - = \sum_{i=1}^{d}\mathbb{E}[q_i^2]\,\mathbb{E}[k_i^2]
  - = d
---
# topic: networks
# broken: 2
id: relu-second-moment
symbols:
  \sigma: positive
given:
  - z \sim \mathcal{N}(0, \sigma^2)
steps:
  - \mathbb{E}[\max(0, z)^2] = \int_0^\infty z^2\,\mathcal{N}(z \mid 0, \sigma^2)\,dz
  - = \frac{\sigma^2}{4}
---
# topic: networks
# broken: none
id: rotary-embedding
given:
  - \mathbf{R}(\theta) = \begin{pmatrix} \cos\theta & -\sin\theta \\ \sin\theta & \cos\theta \end{pmatrix}
steps:
  - (\mathbf{R}(m\omega)\mathbf{q})^T(\mathbf{R}(n\omega)\mathbf{k}) = \mathbf{q}^T\mathbf{R}(m\omega)^T\mathbf{R}(n\omega)\mathbf{k}
  - = \mathbf{q}^T\mathbf{R}((n - m)\omega)\mathbf{k}
---
# topic: networks
# broken: 3
id: dropout-variance
symbols:
  p: probability
given:
  - m \sim \mathrm{Bern}(p)
steps:
  - \operatorname{Var}\left[\frac{m x}{p}\right] = \frac{x^2}{p^2}\operatorname{Var}[m]
  - = \frac{x^2}{p^2}\,p(1 - p)
  - = \frac{p}{1 - p}x^2
---
# topic: filtering
# broken: none
id: kalman-joseph-form
symbols:
  \mathbf{P}: positive definite matrix n
  \mathbf{R}: positive definite matrix m
given:
  - \mathbf{S} = \mathbf{H}\mathbf{P}\mathbf{H}^T + \mathbf{R}
  - \mathbf{K} = \mathbf{P}\mathbf{H}^T\mathbf{S}^{-1}
steps:
  - (\mathbf{I} - \mathbf{K}\mathbf{H})\mathbf{P}(\mathbf{I} - \mathbf{K}\mathbf{H})^T + \mathbf{K}\mathbf{R}\mathbf{K}^T
  - = \mathbf{P} - \mathbf{K}\mathbf{H}\mathbf{P} - \mathbf{P}\mathbf{H}^T\mathbf{K}^T + \mathbf{K}\mathbf{S}\mathbf{K}^T
  - = (\mathbf{I} - \mathbf{K}\mathbf{H})\mathbf{P}
---
# topic: time-series
# broken: 3
id: ar1-stationary-variance
given:
  - -1 < \phi < 1
steps:
  - \gamma_0 = \phi^2\gamma_0 + \sigma^2
  - \Leftrightarrow (1 - \phi^2)\gamma_0 = \sigma^2
  - \Leftrightarrow \gamma_0 = \frac{\sigma^2}{(1 - \phi)^2}
---
# topic: time-series
# broken: none
id: ma1-autocovariance
given:
  - \varepsilon_t \sim \mathcal{N}(0, \sigma^2)
  - y_t = \varepsilon_t + \theta\varepsilon_{t-1}
steps:
  - \mathrm{Cov}(y_t, y_{t-1}) = \mathbb{E}[(\varepsilon_t + \theta\varepsilon_{t-1})(\varepsilon_{t-1} + \theta\varepsilon_{t-2})]
  - = \theta\,\mathbb{E}[\varepsilon_{t-1}^2]
  - = \theta\sigma^2
---
# topic: kernels
# broken: 2
id: gp-evidence-gradient
symbols:
  \mathbf{K}: positive definite matrix N
  s: positive
given:
  - \mathbf{C} = \mathbf{K} + s\mathbf{I}
steps:
  - \frac{\partial}{\partial s}\left[-\frac12\mathbf{y}^T\mathbf{C}^{-1}\mathbf{y} - \frac12\log|\mathbf{C}|\right] = \frac12\mathbf{y}^T\mathbf{C}^{-1}\mathbf{C}^{-1}\mathbf{y} - \frac12\operatorname{tr}(\mathbf{C}^{-1})
  - = \frac12\operatorname{tr}\left(\mathbf{C}^{-1}\mathbf{y}\mathbf{y}^T\mathbf{C}^{-1} + \mathbf{C}^{-1}\right)
---
# topic: kernels
# broken: none
id: rbf-feature-map
steps:
  - \exp\left(-\frac{(x - y)^2}{2}\right) = e^{-x^2/2}\,e^{-y^2/2}\,e^{xy}
  - = e^{-x^2/2}e^{-y^2/2}\sum_{k=0}^\infty\frac{x^k}{\sqrt{k!}}\frac{y^k}{\sqrt{k!}}
---
# topic: kernels
# broken: 2
id: random-fourier-features
symbols:
  \ell: positive
given:
  - \omega \sim \mathcal{N}(0, \ell^{-2})
steps:
  - \mathbb{E}[\cos(\omega x)\cos(\omega y) + \sin(\omega x)\sin(\omega y)] = \mathbb{E}[\cos(\omega(x - y))]
  - = \exp\left(-\frac{\ell^2(x - y)^2}{2}\right)
---
# topic: unsupervised
# broken: none
id: pca-reconstruction-error
symbols:
  \mathbf{U}: matrix D x M
given:
  - \mathbf{U}^T\mathbf{U} = \mathbf{I}
steps:
  - \|\mathbf{X} - \mathbf{X}\mathbf{U}\mathbf{U}^T\|_F^2 = \mathrm{tr}\left((\mathbf{X} - \mathbf{X}\mathbf{U}\mathbf{U}^T)^T(\mathbf{X} - \mathbf{X}\mathbf{U}\mathbf{U}^T)\right)
  - = \mathrm{tr}(\mathbf{X}^T\mathbf{X}) - \mathrm{tr}(\mathbf{U}^T\mathbf{X}^T\mathbf{X}\mathbf{U})
---
# topic: unsupervised
# broken: 3
id: laplacian-quadratic-form
symbols:
  \mathbf{W}: symmetric matrix n
given:
  - d_i = \sum_{j=1}^n W_{ij}
steps:
  - \sum_{i=1}^n\sum_{j=1}^n W_{ij}(f_i - f_j)^2 = \sum_{i=1}^n\sum_{j=1}^n W_{ij}(f_i^2 - 2f_if_j + f_j^2)
  - = \sum_{i=1}^n d_if_i^2 - 2\sum_{i=1}^n\sum_{j=1}^n W_{ij}f_if_j + \sum_{j=1}^n d_jf_j^2
  - = \sum_{i=1}^n d_if_i^2 - 2\sum_{i=1}^n\sum_{j=1}^n W_{ij}f_if_j
---
# topic: unsupervised
# broken: none
id: k-means-pairwise
given:
  - \bar{\mathbf{x}} = \frac1n\sum_{i=1}^n\mathbf{x}_i
steps:
  - \frac{1}{2n}\sum_{i=1}^n\sum_{j=1}^n\|\mathbf{x}_i - \mathbf{x}_j\|^2 = \sum_{i=1}^n\|\mathbf{x}_i\|^2 - n\|\bar{\mathbf{x}}\|^2
  - = \sum_{i=1}^n\|\mathbf{x}_i - \bar{\mathbf{x}}\|^2
---
# topic: unsupervised
# broken: 2
id: nmf-gradient
symbols:
  \mathbf{W}: matrix n x r
  \mathbf{H}: matrix r x m
steps:
  - \frac{\partial}{\partial\mathbf{H}}\frac12\|\mathbf{V} - \mathbf{W}\mathbf{H}\|_F^2 = -\mathbf{W}^T(\mathbf{V} - \mathbf{W}\mathbf{H})
  - = \mathbf{W}\mathbf{W}^T\mathbf{H} - \mathbf{W}^T\mathbf{V}
---
# topic: bayes
# broken: none
id: poisson-gamma-marginal
symbols:
  a, b: positive
  k: nonnegative integer
steps:
  - \int_0^\infty\frac{\lambda^k e^{-\lambda}}{k!}\frac{b^a}{\Gamma(a)}\lambda^{a-1}e^{-b\lambda}\,d\lambda = \frac{b^a}{k!\,\Gamma(a)}\int_0^\infty\lambda^{k+a-1}e^{-(b+1)\lambda}\,d\lambda
  - = \frac{\Gamma(k + a)}{k!\,\Gamma(a)}\left(\frac{b}{b + 1}\right)^a\left(\frac{1}{b + 1}\right)^k
---
# topic: bayes
# broken: 2
id: beta-posterior-kernel
symbols:
  a, b: positive
  \theta: probability
wrt:
  - \theta
steps:
  - \mathrm{Beta}(\theta \mid a, b)\prod_{i=1}^n\theta^{x_i}(1 - \theta)^{1 - x_i} \propto \theta^{a - 1}(1 - \theta)^{b - 1}\theta^{\sum_{i=1}^n x_i}(1 - \theta)^{n - \sum_{i=1}^n x_i}
  - = \theta^{a + \sum_{i=1}^n x_i - 1}(1 - \theta)^{b + n + \sum_{i=1}^n x_i - 1}
---
# topic: bayes
# broken: none
id: jeffreys-prior-bernoulli
symbols:
  \theta: probability
given:
  - x \sim \mathrm{Bern}(\theta)
steps:
  - -\mathbb{E}\left[\frac{\partial^2}{\partial\theta^2}\left(x\log\theta + (1 - x)\log(1 - \theta)\right)\right] = \mathbb{E}\left[\frac{x}{\theta^2} + \frac{1 - x}{(1 - \theta)^2}\right]
  - = \frac1\theta + \frac{1}{1 - \theta}
  - = \frac{1}{\theta(1 - \theta)}
---
# topic: sampling
# broken: 3
id: metropolis-detailed-balance
symbols:
  a, b: positive
steps:
  - a\min\left(1, \frac{b}{a}\right) = \min(a, b)
  - = \min(b, a)
  - = b\min\left(1, \frac{b}{a}\right)
---
# topic: sampling
# broken: none
id: importance-sampling
steps:
  - \int f(x)p(x)\,dx = \int f(x)\frac{p(x)}{q(x)}q(x)\,dx
  - = \mathbb{E}_{q}\left[f(x)\frac{p(x)}{q(x)}\right]
---
# topic: sampling
# broken: 2
id: control-variate
symbols:
  f, g: random
given:
  - c = \frac{\mathrm{Cov}(f, g)}{\mathrm{Var}(g)}
steps:
  - \mathrm{Var}(f - c\,g) = \mathrm{Var}(f) - 2c\,\mathrm{Cov}(f, g) + c^2\,\mathrm{Var}(g)
  - = \mathrm{Var}(f) - \frac{\mathrm{Cov}(f, g)}{\mathrm{Var}(g)}
---
# topic: sampling
# broken: none
id: exponential-by-inversion
symbols:
  \lambda: positive
  u: probability
steps:
  - u = 1 - e^{-\lambda x}
  - \Leftrightarrow -\lambda x = \ln(1 - u)
  - \Leftrightarrow x = -\frac{1}{\lambda}\ln(1 - u)
---
# topic: statistics
# broken: 3
id: uniform-maximum
symbols:
  \theta: positive
  n: positive integer
steps:
  - \int_0^\theta x\,\frac{n x^{n-1}}{\theta^n}\,dx = \frac{n}{\theta^n}\int_0^\theta x^n\,dx
  - = \frac{n}{\theta^n}\left[\frac{x^{n+1}}{n + 1}\right]_0^\theta
  - = \frac{n - 1}{n}\theta
---
# topic: statistics
# broken: none
id: law-of-total-variance
symbols:
  X, Y: random
steps:
  - \operatorname{Var}(Y) = E[Y^2] - (E[Y])^2
  - = E\big[E[Y^2 \mid X]\big] - \big(E\big[E[Y \mid X]\big]\big)^2
  - = E\big[\operatorname{Var}(Y \mid X)\big] + \operatorname{Var}\big(E[Y \mid X]\big)
---
# topic: statistics
# broken: 3
id: chernoff-gaussian
symbols:
  \sigma, t: positive
given:
  - X \sim \mathcal{N}(0, \sigma^2)
  - s = t/\sigma^2
steps:
  - P(X \ge t) \le e^{-st}\,\mathbb{E}[e^{sX}]
  - = e^{-st + s^2\sigma^2/2}
  - = e^{-t^2/\sigma^2}
---
# topic: statistics
# broken: none
id: hoeffding-sample-size
symbols:
  \epsilon, n: positive
  \delta: probability
steps:
  - 2\exp(-2n\epsilon^2) \le \delta
  - \iff -2n\epsilon^2 \le \ln\frac{\delta}{2}
  - \iff n \ge \frac{1}{2\epsilon^2}\ln\frac{2}{\delta}
---
# topic: statistics
# broken: 2
id: lognormal-mean
symbols:
  \sigma: positive
steps:
  - \int_{-\infty}^\infty e^{y}\frac{1}{\sqrt{2\pi}\sigma}e^{-\frac{(y - \mu)^2}{2\sigma^2}}dy
  - = e^{\mu + \sigma^2}\int_{-\infty}^\infty\frac{1}{\sqrt{2\pi}\sigma}e^{-\frac{(y - \mu - \sigma^2)^2}{2\sigma^2}}dy
  - = e^{\mu + \sigma^2/2}
---
# topic: statistics
# broken: none
id: weibull-hazard
symbols:
  k, \lambda, t: positive
given:
  - S(t) = \exp\left(-(t/\lambda)^k\right)
steps:
  - -\frac{S'(t)}{S(t)} = -\frac{d}{dt}\ln S(t)
  - = \frac{k}{\lambda}\left(\frac{t}{\lambda}\right)^{k-1}
---
# topic: information
# broken: 2
id: mutual-information-chain-rule
steps:
  - I(X; Y, Z) = H(X) - H(X \mid Y, Z)
  - = H(X) - H(X \mid Y) + H(X \mid Z) - H(X \mid Y, Z)
  - = I(X; Y) + I(X; Z \mid Y)
---
# topic: causal
# broken: none
id: backdoor-adjustment
given:
  - p(x, y, z) = p(z)\,p(x \mid z)\,p(y \mid x, z)
steps:
  - \sum_z\frac{p(x, y, z)}{p(x \mid z)} = \sum_z p(z)\,p(y \mid x, z)
  - = \mathbb{E}_z[p(y \mid x, z)]
---
# topic: metrics
# broken: 2
id: f1-score
symbols:
  \mathrm{TP}, \mathrm{FP}, \mathrm{FN}: positive
given:
  - P = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}
  - R = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}
steps:
  - \frac{2PR}{P + R} = \frac{2}{\frac1P + \frac1R}
  - = \frac{2\,\mathrm{TP}}{\mathrm{TP} + \mathrm{FP} + \mathrm{FN}}
