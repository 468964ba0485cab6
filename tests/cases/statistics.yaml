# Derivations from statistics, optimisation and neural networks, half with one typo. Model-labelled.
---
# topic: classification
# broken: none
id: fisher-criterion-scatter
given:
  - \mathbf{m}_1 = \frac{1}{N_1}\sum_{n=1}^{N_1}\mathbf{x}_n
  - s_1^2 = \sum_{n=1}^{N_1}(\mathbf{w}^{\mathrm T}\mathbf{x}_n - \mathbf{w}^{\mathrm T}\mathbf{m}_1)^2
steps:
  - s_1^2 = \sum_{n=1}^{N_1}\mathbf{w}^{\mathrm T}(\mathbf{x}_n - \mathbf{m}_1)(\mathbf{x}_n - \mathbf{m}_1)^{\mathrm T}\mathbf{w}
  - = \mathbf{w}^{\mathrm T}\left\{\sum_{n=1}^{N_1}\mathbf{x}_n\mathbf{x}_n^{\mathrm T} - N_1\mathbf{m}_1\mathbf{m}_1^{\mathrm T}\right\}\mathbf{w}
---
# topic: classification
# broken: 2
id: lda-log-odds
steps:
  - \ln\frac{\mathcal{N}(\bm{x}\mid\bm{\mu}_1,\bm{\Sigma})}{\mathcal{N}(\bm{x}\mid\bm{\mu}_2,\bm{\Sigma})} = -\tfrac12(\bm{x}-\bm{\mu}_1)^\top\bm{\Sigma}^{-1}(\bm{x}-\bm{\mu}_1) + \tfrac12(\bm{x}-\bm{\mu}_2)^\top\bm{\Sigma}^{-1}(\bm{x}-\bm{\mu}_2)
  - = (\bm{\mu}_1-\bm{\mu}_2)^\top\bm{\Sigma}^{-1}\bm{x} - \tfrac12(\bm{\mu}_1-\bm{\mu}_2)^\top\bm{\Sigma}^{-1}(\bm{\mu}_1-\bm{\mu}_2)
---
# topic: classification
# broken: none
id: naive-bayes-posterior
given:
  - x_1 \perp x_2 \mid y
wrt:
  - y
steps:
  - p(y \mid x_1, x_2) = \frac{p(x_1, x_2 \mid y)\,p(y)}{p(x_1, x_2)}
  - \propto p(y)\,p(x_1 \mid y)\,p(x_2 \mid y)
---
# topic: classification
# broken: 2
id: focal-loss-gradient
symbols:
  p: probability
  \gamma: positive
steps:
  - \frac{d}{dp}\left[-(1-p)^\gamma\ln p\right] = \gamma(1-p)^{\gamma-1}\ln p - \frac{(1-p)^\gamma}{p}
  - = (1-p)^{\gamma-1}\left(\gamma\ln p - \frac{1+p}{p}\right)
---
# topic: classification
# broken: none
id: perceptron-norm-growth
given:
  - y \in \{-1, 1\}
  - y\,\mathbf{w}^T\mathbf{x} \le 0
  - \|\mathbf{x}\| \le R
steps:
  - \|\mathbf{w} + y\mathbf{x}\|^2 = \|\mathbf{w}\|^2 + 2y\,\mathbf{w}^T\mathbf{x} + \|\mathbf{x}\|^2
  - \le \|\mathbf{w}\|^2 + \|\mathbf{x}\|^2
  - \le \|\mathbf{w}\|^2 + R^2
---
# topic: classification
# broken: 2
id: label-smoothing
symbols:
  p: positive
given:
  - q_k = (1-\epsilon)\delta_{ky} + \frac{\epsilon}{K}
  - 1 \le y \le K
steps:
  - -\sum_{k=1}^K q_k\log p_k = -(1-\epsilon)\sum_{k=1}^K\delta_{ky}\log p_k - \frac{\epsilon}{K}\sum_{k=1}^K\log p_k
  - = -(1-\epsilon)\log p_y - \epsilon\sum_{k=1}^K\log p_k
---
# topic: classification
# broken: none
id: logistic-loss-two-labels
given:
  - y = 2t - 1
  - t \in \{0, 1\}
steps:
  - -t\ln\sigma(a) - (1-t)\ln(1-\sigma(a)) = t\ln(1+e^{-a}) + (1-t)\ln(1+e^{a})
  - = \ln(1+e^{-ya})
---
# topic: regression
# broken: 3
id: weighted-least-squares
symbols:
  \mathbf{W}: diagonal matrix N
  \mathbf{X}: matrix N x D
steps:
  - \nabla_{\boldsymbol\beta}\,(\mathbf{y}-\mathbf{X}\boldsymbol\beta)^T\mathbf{W}(\mathbf{y}-\mathbf{X}\boldsymbol\beta) = \mathbf{0}
  - \Rightarrow \mathbf{X}^T\mathbf{W}\mathbf{X}\boldsymbol\beta = \mathbf{X}^T\mathbf{W}\mathbf{y}
  - \Rightarrow \boldsymbol\beta = (\mathbf{X}^T\mathbf{W}\mathbf{X})^{-1}\mathbf{X}^T\mathbf{y}
---
# topic: regression
# broken: none
id: leave-one-out-residual
symbols:
  \mathbf{A}: positive definite matrix D
given:
  - h = \mathbf{x}^T\mathbf{A}^{-1}\mathbf{x}
steps:
  - \mathbf{x}^T(\mathbf{A}-\mathbf{x}\mathbf{x}^T)^{-1}\mathbf{x} = \mathbf{x}^T\left(\mathbf{A}^{-1} + \frac{\mathbf{A}^{-1}\mathbf{x}\mathbf{x}^T\mathbf{A}^{-1}}{1-h}\right)\mathbf{x}
  - = h + \frac{h^2}{1-h}
  - = \frac{h}{1-h}
---
# topic: regression
# broken: 3
id: simple-regression-slope
given:
  - \bar x = \frac1n\sum_{i=1}^n x_i
  - \bar y = \frac1n\sum_{i=1}^n y_i
steps:
  - \sum_{i=1}^n(x_i-\bar x)(y_i-\bar y) = \sum_{i=1}^n x_iy_i - \bar y\sum_{i=1}^n x_i - \bar x\sum_{i=1}^n y_i + n\bar x\bar y
  - = \sum_{i=1}^n x_iy_i - n\bar x\bar y - n\bar x\bar y + n\bar x\bar y
  - = \sum_{i=1}^n x_iy_i - \bar x\bar y
---
# topic: regression
# broken: none
id: soft-threshold
symbols:
  \lambda: positive
given:
  - z > \lambda
  - w = z - \lambda
steps:
  - \tfrac12(w-z)^2 + \lambda|w| = \tfrac12\lambda^2 + \lambda(z-\lambda)
  - = \lambda z - \tfrac12\lambda^2
  - \le \tfrac12 z^2
---
# topic: regression
# broken: 2
id: ridge-effective-dof
symbols:
  \lambda: positive
  \mathbf{X}: matrix N x D
steps:
  - \mathrm{tr}\left[\mathbf{X}(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I})^{-1}\mathbf{X}^T\right] = \mathrm{tr}\left[(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I})^{-1}(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I}-\lambda\mathbf{I})\right]
  - = N - \lambda\,\mathrm{tr}\left[(\mathbf{X}^T\mathbf{X}+\lambda\mathbf{I})^{-1}\right]
---
# topic: regression
# broken: none
id: omitted-variable-bias
symbols:
  x, z, u: random
given:
  - y = \beta x + \gamma z + u
  - \operatorname{Cov}(x, u) = 0
steps:
  - \frac{\operatorname{Cov}(x, y)}{\operatorname{Var}(x)} = \frac{\beta\operatorname{Var}(x) + \gamma\operatorname{Cov}(x, z) + \operatorname{Cov}(x, u)}{\operatorname{Var}(x)}
  - = \beta + \gamma\,\frac{\operatorname{Cov}(x, z)}{\operatorname{Var}(x)}
---
# topic: regression
# broken: 3
id: bias-variance
symbols:
  \hat\theta: random
steps:
  - \mathbb{E}[(\hat\theta-\theta)^2] = \mathbb{E}\left[(\hat\theta-\mathbb{E}[\hat\theta]+\mathbb{E}[\hat\theta]-\theta)^2\right]
  - = \mathbb{E}\left[(\hat\theta-\mathbb{E}[\hat\theta])^2\right] + 2(\mathbb{E}[\hat\theta]-\theta)\,\mathbb{E}\left[\hat\theta-\mathbb{E}[\hat\theta]\right] + (\mathbb{E}[\hat\theta]-\theta)^2
  - = \mathrm{var}[\hat\theta] + (\mathbb{E}[\hat\theta]-\theta)
---
# topic: regression
# broken: none
id: poisson-regression-score
symbols:
  y: nonnegative integer
given:
  - \mu_i = \exp(\mathbf{x}_i^T\boldsymbol\beta)
steps:
  - \frac{\partial}{\partial\boldsymbol\beta}\sum_{i=1}^n\left(y_i\ln\mu_i - \mu_i - \ln y_i!\right) = \sum_{i=1}^n\left(y_i\mathbf{x}_i - e^{\mathbf{x}_i^T\boldsymbol\beta}\mathbf{x}_i\right)
  - = \sum_{i=1}^n(y_i-\mu_i)\,\mathbf{x}_i
---
# topic: families
# broken: 3
id: exponential-family-mean
symbols:
  h: positive function
given:
  - A(\eta) = \ln\sum_{x=1}^K h(x)e^{\eta T(x)}
steps:
  - A'(\eta) = \frac{\sum_{x=1}^K h(x)T(x)e^{\eta T(x)}}{\sum_{x=1}^K h(x)e^{\eta T(x)}}
  - = e^{-A(\eta)}\sum_{x=1}^K h(x)T(x)e^{\eta T(x)}
  - = \sum_{x=1}^K T(x)h(x)e^{\eta T(x)+A(\eta)}
---
# topic: families
# broken: none
id: bernoulli-natural-form
symbols:
  \mu: probability
given:
  - \eta = \ln\frac{\mu}{1-\mu}
steps:
  - \mu^x(1-\mu)^{1-x} = \exp\{x\ln\mu + (1-x)\ln(1-\mu)\}
  - = (1-\mu)\exp\{\eta x\}
  - = \exp\{\eta x - \ln(1+e^\eta)\}
---
# topic: families
# broken: 2
id: gamma-entropy
symbols:
  a, b: positive
given:
  - x \sim \mathrm{Gam}(a, b)
steps:
  - -\mathbb{E}[\ln\mathrm{Gam}(x\mid a,b)] = \ln\Gamma(a) - a\ln b - (a-1)\mathbb{E}[\ln x] + b\,\mathbb{E}[x]
  - = \ln\Gamma(a) - (a-1)\psi(a) + \ln b + a
---
# topic: families
# broken: none
id: geometric-mgf
symbols:
  p: probability
given:
  - t < -\ln(1-p)
steps:
  - \sum_{k=1}^\infty e^{tk}(1-p)^{k-1}p = pe^t\sum_{k=0}^\infty\left((1-p)e^t\right)^k
  - = \frac{pe^t}{1-(1-p)e^t}
---
# topic: families
# broken: 3
id: poisson-sum
symbols:
  \lambda, \mu: positive
  n: nonnegative integer
steps:
  - \sum_{k=0}^n\frac{e^{-\lambda}\lambda^k}{k!}\frac{e^{-\mu}\mu^{n-k}}{(n-k)!} = \frac{e^{-(\lambda+\mu)}}{n!}\sum_{k=0}^n\frac{n!}{k!\,(n-k)!}\lambda^k\mu^{n-k}
  - = \frac{e^{-(\lambda+\mu)}}{n!}\sum_{k=0}^n\binom nk\lambda^k\mu^{n-k}
  - = \frac{e^{-(\lambda+\mu)}(\lambda\mu)^n}{n!}
---
# topic: families
# broken: none
id: laplace-variance
symbols:
  b: positive
steps:
  - \int_{-\infty}^{\infty}\frac{x^2}{2b}\exp\left(-\frac{|x|}{b}\right)\mathrm{d}x = \frac1b\int_0^\infty x^2e^{-x/b}\,\mathrm{d}x
  - = b^2\,\Gamma(3)
  - = 2b^2
---
# topic: families
# broken: 2
id: pareto-mean
symbols:
  x_m: positive
given:
  - \alpha > 1
steps:
  - \int_{x_m}^\infty x\,\frac{\alpha x_m^\alpha}{x^{\alpha+1}}\,dx = \alpha x_m^\alpha\left[\frac{x^{1-\alpha}}{1-\alpha}\right]_{x_m}^\infty
  - = \frac{\alpha x_m}{\alpha+1}
---
# topic: families
# broken: none
id: gumbel-max
given:
  - F(g) = \exp(-e^{-g})
steps:
  - \prod_{i=1}^K F(z-a_i) = \exp\left(-\sum_{i=1}^K e^{a_i-z}\right)
  - = F\left(z - \ln\sum_{i=1}^K e^{a_i}\right)
---
# topic: families
# broken: 3
id: rayleigh-mle
symbols:
  \sigma, x: positive
steps:
  - \frac{\partial}{\partial\sigma}\sum_{i=1}^n\left(\ln x_i - 2\ln\sigma - \frac{x_i^2}{2\sigma^2}\right) = 0
  - \iff -\frac{2n}{\sigma} + \frac{1}{\sigma^3}\sum_{i=1}^n x_i^2 = 0
  - \iff \sigma^2 = \frac1n\sum_{i=1}^n x_i^2
---
# topic: bayes
# broken: none
id: dirichlet-multinomial-predictive
symbols:
  \alpha: positive
  n: nonnegative integer
given:
  - A = \sum_{j=1}^K(\alpha_j+n_j)
steps:
  - \frac{\Gamma(A)}{\Gamma(A+1)}\,\frac{\Gamma(\alpha_k+n_k+1)}{\Gamma(\alpha_k+n_k)} = \frac{\alpha_k+n_k}{A}
  - = \frac{\alpha_k+n_k}{\sum_{j=1}^K\alpha_j+\sum_{j=1}^K n_j}
---
# topic: bayes
# broken: 3
id: normal-mean-posterior
symbols:
  \sigma, \tau: positive
wrt:
  - \mu
steps:
  - \ln\left[\mathcal{N}(\mu\mid m,\tau^2)\prod_{i=1}^n\mathcal{N}(x_i\mid\mu,\sigma^2)\right] = -\frac{(\mu-m)^2}{2\tau^2} - \sum_{i=1}^n\frac{(x_i-\mu)^2}{2\sigma^2} + \text{const}
  - = -\frac{\mu^2}{2}\left(\frac{1}{\tau^2}+\frac{n}{\sigma^2}\right) + \mu\left(\frac{m}{\tau^2}+\frac{1}{\sigma^2}\sum_{i=1}^n x_i\right) + \text{const}
  - = \ln\mathcal{N}\left(\mu\,\middle|\,\frac{\sigma^2m+\tau^2\sum_{i=1}^n x_i}{\sigma^2+n\tau^2},\ \frac{\sigma^2\tau^2}{\sigma^2+\tau^2}\right) + \text{const}
---
# topic: bayes
# broken: none
id: sequential-bayes
given:
  - D_1 \perp D_2 \mid \theta
wrt:
  - \theta
steps:
  - p(\theta\mid D_1,D_2) \propto p(D_1,D_2\mid\theta)\,p(\theta)
  - = p(D_2\mid\theta)\,p(D_1\mid\theta)\,p(\theta)
  - \propto p(D_2\mid\theta)\,p(\theta\mid D_1)
---
# topic: bayes
# broken: 2
id: savage-dickey-harmonic
steps:
  - \int\frac{1}{p(D\mid\theta)}\,p(\theta\mid D)\,d\theta = \int\frac{p(\theta)}{p(D)}\,d\theta
  - = p(D)
---
# topic: bayes
# broken: none
id: laplace-approximation
symbols:
  \mathbf{A}: positive definite matrix M
steps:
  - \int\exp\left\{-\tfrac12(\mathbf{z}-\mathbf{z}_0)^T\mathbf{A}(\mathbf{z}-\mathbf{z}_0)\right\}d\mathbf{z} = \frac{(2\pi)^{M/2}}{|\mathbf{A}|^{1/2}}
  - = \exp\left\{\frac M2\ln 2\pi - \frac12\ln|\mathbf{A}|\right\}
---
# topic: bayes
# broken: 2
id: mean-field-precision
symbols:
  \tau: positive
given:
  - \mu \sim \mathcal{N}(m, s^2)
wrt:
  - \tau
steps:
  - \mathbb{E}_\mu\left[\frac N2\ln\tau - \frac\tau2\sum_{n=1}^N(x_n-\mu)^2\right] = \frac N2\ln\tau - \frac\tau2\sum_{n=1}^N\left(x_n^2 - 2x_n\mathbb{E}[\mu] + \mathbb{E}[\mu^2]\right)
  - = \frac N2\ln\tau - \frac\tau2\left[\sum_{n=1}^N(x_n-m)^2 + s^2\right]
---
# topic: gaussians
# broken: none
id: gaussian-product-precision
symbols:
  \mathbf{A}, \mathbf{B}: positive definite matrix D
steps:
  - (\mathbf{A}^{-1}+\mathbf{B}^{-1})^{-1} = \mathbf{A}(\mathbf{A}+\mathbf{B})^{-1}\mathbf{B}
  - = \mathbf{A} - \mathbf{A}(\mathbf{A}+\mathbf{B})^{-1}\mathbf{A}
---
# topic: gaussians
# broken: 2
id: gaussian-kl-trace
given:
  - \mathbf{x} \sim \mathcal{N}(\boldsymbol\mu_0, \boldsymbol\Sigma_0)
steps:
  - \mathbb{E}\left[(\mathbf{x}-\boldsymbol\mu_1)^T\boldsymbol\Sigma_1^{-1}(\mathbf{x}-\boldsymbol\mu_1)\right] = \mathrm{Tr}\left(\boldsymbol\Sigma_1^{-1}\mathbb{E}\left[(\mathbf{x}-\boldsymbol\mu_1)(\mathbf{x}-\boldsymbol\mu_1)^T\right]\right)
  - = \mathrm{Tr}(\boldsymbol\Sigma_0^{-1}\boldsymbol\Sigma_1) + (\boldsymbol\mu_0-\boldsymbol\mu_1)^T\boldsymbol\Sigma_1^{-1}(\boldsymbol\mu_0-\boldsymbol\mu_1)
---
# topic: gaussians
# broken: none
id: ppca-inverse
symbols:
  \sigma: positive
  \mathbf{W}: matrix D x M
given:
  - \mathbf{M} = \mathbf{W}^T\mathbf{W} + \sigma^2\mathbf{I}
steps:
  - (\mathbf{W}\mathbf{W}^T+\sigma^2\mathbf{I})^{-1} = \sigma^{-2}\mathbf{I} - \sigma^{-2}\mathbf{W}\mathbf{M}^{-1}\mathbf{W}^T
  - \ln|\mathbf{W}\mathbf{W}^T+\sigma^2\mathbf{I}| = (D-M)\ln\sigma^2 + \ln|\mathbf{M}|
---
# topic: gaussians
# broken: 2
id: steins-lemma
symbols:
  \sigma: positive
given:
  - x \sim \mathcal{N}(\mu,\sigma^2)
steps:
  - \mathbb{E}[(x-\mu)\,x^3] = \sigma^2\,\mathbb{E}[3x^2]
  - = 3\sigma^2(\mu^2+\sigma)
---
# topic: gaussians
# broken: none
id: reparameterised-covariance
given:
  - \boldsymbol\epsilon \sim \mathcal{N}(\mathbf{0},\mathbf{I})
  - \mathbf{z} = \boldsymbol\mu + \mathbf{L}\boldsymbol\epsilon
steps:
  - \mathrm{Cov}[\mathbf{z}] = \mathbb{E}[(\mathbf{L}\boldsymbol\epsilon)(\mathbf{L}\boldsymbol\epsilon)^\top]
  - = \mathbf{L}\,\mathbb{E}[\boldsymbol\epsilon\boldsymbol\epsilon^\top]\,\mathbf{L}^\top
  - = \mathbf{L}\mathbf{L}^\top
---
# topic: gaussians
# broken: 2
id: bivariate-conditional
given:
  - -1 < \rho < 1
steps:
  - \frac{x^2-2\rho xy+y^2}{1-\rho^2} - x^2 = \frac{\rho^2x^2-2\rho xy+y^2}{1-\rho^2}
  - = \frac{(x-\rho y)^2}{1-\rho^2}
---
# topic: gaussians
# broken: none
id: expected-improvement
given:
  - \phi(z) = \frac{1}{\sqrt{2\pi}}e^{-z^2/2}
steps:
  - \int_{u}^{\infty} z\,\phi(z)\,dz = \left[-\phi(z)\right]_{u}^{\infty}
  - = \phi(u)
---
# topic: sequences
# broken: 2
id: hmm-forward-step
given:
  - x \perp z' \mid z
steps:
  - p(x, z) = \sum_{z'} p(x\mid z, z')\,p(z\mid z')\,p(z')
  - = p(x\mid z)\sum_{z'} p(z'\mid z)\,p(z')
---
# topic: sequences
# broken: none
id: two-state-chain
symbols:
  a, b: probability
given:
  - \mathbf{P} = \begin{bmatrix} 1-a & a \\ b & 1-b \end{bmatrix}
steps:
  - \frac{1}{a+b}\begin{bmatrix} b & a \end{bmatrix}\mathbf{P} = \frac{1}{a+b}\begin{bmatrix} b(1-a)+ab & ab+a(1-b) \end{bmatrix}
  - = \frac{1}{a+b}\begin{bmatrix} b & a \end{bmatrix}
---
# topic: sequences
# broken: 2
id: random-walk-variance
symbols:
  n, m: positive integer
given:
  - \xi_i \sim \mathcal{N}(0,\sigma^2)
  - S_n = \sum_{i=1}^n\xi_i
steps:
  - \mathbb{E}[S_nS_{n+m}] = \mathbb{E}[S_n^2] + \mathbb{E}[S_n(S_{n+m}-S_n)]
  - = (n+m)\sigma^2
---
# topic: sequences
# broken: none
id: ou-variance
symbols:
  \theta, t: positive
steps:
  - \int_0^t\sigma^2e^{-2\theta(t-s)}\,ds = \sigma^2e^{-2\theta t}\,\frac{e^{2\theta t}-1}{2\theta}
  - = \frac{\sigma^2}{2\theta}\left(1-e^{-2\theta t}\right)
---
# topic: rl
# broken: 2
id: lambda-return-weights
symbols:
  \lambda: probability
steps:
  - (1-\lambda)\sum_{n=1}^{T-1}\lambda^{n-1} + \lambda^{T-1} = (1-\lambda)\frac{1-\lambda^{T-1}}{1-\lambda} + \lambda^{T-1}
  - = 1 - \lambda^{T}
---
# topic: rl
# broken: none
id: gaussian-policy-score
symbols:
  \sigma: positive
given:
  - \pi(a) = \frac{1}{\sqrt{2\pi\sigma^2}}\exp\left(-\frac{(a-\boldsymbol\theta^T\mathbf{s})^2}{2\sigma^2}\right)
steps:
  - \nabla_{\boldsymbol\theta}\ln\pi(a) = -\nabla_{\boldsymbol\theta}\frac{(a-\boldsymbol\theta^T\mathbf{s})^2}{2\sigma^2}
  - = \frac{a-\boldsymbol\theta^T\mathbf{s}}{\sigma^2}\,\mathbf{s}
---
# topic: rl
# broken: 2
id: soft-value
symbols:
  \alpha: positive
given:
  - V = \alpha\log\sum_{a=1}^A e^{Q_a/\alpha}
  - \pi_a = e^{(Q_a-V)/\alpha}
steps:
  - \sum_{a=1}^A\pi_a\left(Q_a-\alpha\log\pi_a\right) = V\sum_{a=1}^A\pi_a
  - = \alpha V
---
# topic: rl
# broken: none
id: ucb-tuning
symbols:
  T, K: positive
given:
  - \eta = \sqrt{\frac{2\ln K}{T}}
  - K > 1
steps:
  - \frac{\ln K}{\eta} + \frac{\eta T}{2} = \sqrt{\frac{T\ln K}{2}} + \sqrt{\frac{T\ln K}{2}}
  - = \sqrt{2T\ln K}
---
# topic: optimisation
# broken: 2
id: newton-square-root
symbols:
  a, x: positive
steps:
  - \frac12\left(x+\frac ax\right) - \sqrt a = \frac{x^2-2x\sqrt a+a}{2x}
  - = \frac{(x-\sqrt a)^2}{x}
  - \ge 0
---
# topic: optimisation
# broken: none
id: polyak-lojasiewicz-quadratic
symbols:
  \mathbf{Q}: positive definite matrix n
given:
  - f(\mathbf{x}) = \tfrac12\mathbf{x}^T\mathbf{Q}\mathbf{x} - \mathbf{b}^T\mathbf{x}
  - \mathbf{x}^* = \mathbf{Q}^{-1}\mathbf{b}
steps:
  - f(\mathbf{x}) - f(\mathbf{x}^*) = \tfrac12(\mathbf{x}-\mathbf{x}^*)^T\mathbf{Q}(\mathbf{x}-\mathbf{x}^*)
  - = \tfrac12\nabla f(\mathbf{x})^T\mathbf{Q}^{-1}\nabla f(\mathbf{x})
---
# topic: optimisation
# broken: 3
id: entropy-lagrangian
symbols:
  p: positive
steps:
  - \frac{\partial}{\partial p_i}\left[-\sum_{k=1}^K p_k\ln p_k + \lambda\left(\sum_{k=1}^K p_k-1\right) - \beta\sum_{k=1}^K p_kE_k\right] = 0
  - \Leftrightarrow -\ln p_i - 1 + \lambda - \beta E_i = 0
  - \Leftrightarrow p_i = \exp(\lambda-1+\beta E_i)
---
# topic: optimisation
# broken: none
id: admm-scaled-form
symbols:
  \rho: positive
given:
  - \mathbf{u} = \mathbf{y}/\rho
steps:
  - \mathbf{y}^T\mathbf{r} + \frac\rho2\|\mathbf{r}\|_2^2 = \frac\rho2\left\|\mathbf{r}+\frac1\rho\mathbf{y}\right\|_2^2 - \frac{1}{2\rho}\|\mathbf{y}\|_2^2
  - = \frac\rho2\|\mathbf{r}+\mathbf{u}\|_2^2 - \frac\rho2\|\mathbf{u}\|_2^2
---
# topic: optimisation
# broken: 2
id: rayleigh-quotient-gradient
symbols:
  \mathbf{A}: symmetric matrix n
given:
  - r = \frac{\mathbf{x}^T\mathbf{A}\mathbf{x}}{\mathbf{x}^T\mathbf{x}}
steps:
  - \nabla_{\mathbf{x}}\,r = \frac{2\mathbf{A}\mathbf{x}\,(\mathbf{x}^T\mathbf{x}) - 2(\mathbf{x}^T\mathbf{A}\mathbf{x})\,\mathbf{x}}{(\mathbf{x}^T\mathbf{x})^2}
  - = \frac{2}{(\mathbf{x}^T\mathbf{x})^2}\left(\mathbf{A}\mathbf{x} - r\,\mathbf{x}\right)
---
# topic: networks
# broken: none
id: layer-norm-jacobian
steps:
  - \frac{\partial}{\partial\mathbf{x}}\frac{\mathbf{x}}{\|\mathbf{x}\|} = \frac{1}{\|\mathbf{x}\|}\mathbf{I} - \frac{\mathbf{x}\mathbf{x}^T}{\|\mathbf{x}\|^3}
  - = \frac{1}{\|\mathbf{x}\|}\left(\mathbf{I}-\frac{\mathbf{x}\mathbf{x}^T}{\mathbf{x}^T\mathbf{x}}\right)
---
# topic: networks
# broken: 2
id: lora-gradient
symbols:
  \mathbf{B}: matrix d x r
  \mathbf{A}: matrix r x k
given:
  - \mathbf{e} = (\mathbf{W}+\mathbf{B}\mathbf{A})\mathbf{x} - \mathbf{y}
steps:
  - \frac{\partial}{\partial\mathbf{B}}\tfrac12\mathbf{e}^T\mathbf{e} = \mathbf{e}\,(\mathbf{A}\mathbf{x})^T
  - \frac{\partial}{\partial\mathbf{A}}\tfrac12\mathbf{e}^T\mathbf{e} = \mathbf{B}\,\mathbf{e}\,\mathbf{x}^T
---
# topic: networks
# broken: none
id: online-softmax
given:
  - d_n = \sum_{i=1}^n e^{x_i-m}
steps:
  - \sum_{i=1}^{n+1}e^{x_i-m'} = e^{m-m'}\sum_{i=1}^n e^{x_i-m} + e^{x_{n+1}-m'}
  - = d_n\,e^{m-m'} + e^{x_{n+1}-m'}
---
# topic: networks
# broken: 2
id: planar-flow-determinant
given:
  - \mathbf{f}(\mathbf{z}) = \mathbf{z} + \mathbf{u}\tanh(\mathbf{w}^T\mathbf{z}+b)
steps:
  - \det\frac{\partial\mathbf{f}(\mathbf{z})}{\partial\mathbf{z}} = \det\left(\mathbf{I} + (1-\tanh^2(\mathbf{w}^T\mathbf{z}+b))\,\mathbf{u}\mathbf{w}^T\right)
  - = 1 + (1-\tanh^2(\mathbf{w}^T\mathbf{z}+b))\,\mathbf{u}^T\mathbf{u}
---
# topic: networks
# broken: none
id: softplus-identities
given:
  - s(x) = \log(1+e^x)
steps:
  - s(x) - s(-x) = \log\frac{1+e^x}{1+e^{-x}}
  - = x
  - s(x) = \max(x,0) + \log\left(1+e^{-|x|}\right)
---
# topic: networks
# broken: 2
id: rbm-free-energy
steps:
  - \sum_{h_1\in\{0,1\}}\sum_{h_2\in\{0,1\}}e^{a_1h_1+a_2h_2} = \left(\sum_{h_1\in\{0,1\}}e^{a_1h_1}\right)\left(\sum_{h_2\in\{0,1\}}e^{a_2h_2}\right)
  - = (1+e^{a_1})+(1+e^{a_2})
---
# topic: networks
# broken: none
id: negative-sampling-pmi
symbols:
  a, b, k: positive
steps:
  - \frac{\partial}{\partial x}\left[a\log\sigma(x) + kb\log\sigma(-x)\right] = 0
  - \Leftrightarrow a\,\sigma(-x) = kb\,\sigma(x)
  - \Leftrightarrow x = \log\frac ab - \log k
---
# topic: information
# broken: 2
id: data-processing-kl
steps:
  - \mathrm{KL}(p(x,y)\,\|\,q(x,y)) = \sum_x\sum_y p(x,y)\ln\frac{p(x)\,p(y\mid x)}{q(x)\,q(y\mid x)}
  - = \mathrm{KL}(p(x)\,\|\,q(x)) + \sum_x\sum_y p(y\mid x)\ln\frac{p(y\mid x)}{q(y\mid x)}
---
# topic: information
# broken: none
id: binary-entropy-slope
symbols:
  p: probability
given:
  - H(p) = -p\log_2 p - (1-p)\log_2(1-p)
steps:
  - H'(p) = \log_2\frac{1-p}{p}
  - H''(p) = -\frac{1}{p(1-p)\ln 2}
---
# topic: information
# broken: 2
id: gaussian-channel
symbols:
  P, N: positive
steps:
  - \tfrac12\log\left(2\pi e(P+N)\right) - \tfrac12\log(2\pi eN) = \tfrac12\log\frac{P+N}{N}
  - = \tfrac12\log\left(1+\frac NP\right)
---
# topic: information
# broken: none
id: hellinger-affinity
steps:
  - \frac12\int\left(\sqrt{p(x)}-\sqrt{q(x)}\right)^2dx = \frac12\int p(x)\,dx + \frac12\int q(x)\,dx - \int\sqrt{p(x)q(x)}\,dx
  - = 1 - \int\sqrt{p(x)q(x)}\,dx
---
# topic: statistics
# broken: 2
id: chebyshev
symbols:
  k, \sigma: positive
  X: random
given:
  - \mathbb{E}[X] = \mu
  - \mathrm{Var}[X] = \sigma^2
steps:
  - P(|X-\mu|\ge k\sigma) \le \frac{\mathbb{E}[(X-\mu)^2]}{k^2\sigma^2}
  - = \frac1k
---
# topic: statistics
# broken: none
id: welford-update
given:
  - m = \frac1n\sum_{i=1}^n x_i
  - m' = m + \frac{x_{n+1}-m}{n+1}
steps:
  - \sum_{i=1}^{n+1}(x_i-m')^2 = \sum_{i=1}^n(x_i-m)^2 + n(m-m')^2 + (x_{n+1}-m')^2
  - = \sum_{i=1}^n(x_i-m)^2 + (x_{n+1}-m)(x_{n+1}-m')
---
# topic: causal
# broken: 2
id: inverse-propensity
symbols:
  e: probability
given:
  - T \sim \mathrm{Bern}(e)
steps:
  - \mathbb{E}\left[\frac{Ty_1}{e} - \frac{(1-T)y_0}{1-e}\right] = \frac{\mathbb{E}[T]}{e}y_1 - \frac{1-\mathbb{E}[T]}{1-e}y_0
  - = y_1 + y_0
