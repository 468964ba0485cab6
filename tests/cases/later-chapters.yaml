# Derivations in the style of the later chapters of PRML, half with one typo. Model-labelled.
---
# topic: em
# broken: none
id: elbo-decomposition
given:
  - \mathcal{L}(q) = \sum_{\mathbf{Z}} q(\mathbf{Z})\ln\left\{\frac{p(\mathbf{X},\mathbf{Z}|\boldsymbol{\theta})}{q(\mathbf{Z})}\right\}
steps:
  - \mathcal{L}(q) = \sum_{\mathbf{Z}} q(\mathbf{Z})\left\{\ln p(\mathbf{Z}|\mathbf{X},\boldsymbol{\theta}) + \ln p(\mathbf{X}|\boldsymbol{\theta}) - \ln q(\mathbf{Z})\right\}
  - = \ln p(\mathbf{X}|\boldsymbol{\theta}) + \sum_{\mathbf{Z}} q(\mathbf{Z})\ln\frac{p(\mathbf{Z}|\mathbf{X},\boldsymbol{\theta})}{q(\mathbf{Z})}
  - \le \ln p(\mathbf{X}|\boldsymbol{\theta})
---
# topic: em
# broken: 3
id: mixing-coefficient-update
symbols:
  \pi, N: positive
given:
  - \sum_{k=1}^K \pi_k = 1
steps:
  - \frac{\partial}{\partial\pi_k}\left[\sum_{j=1}^K N_j\ln\pi_j + \lambda\left(\sum_{j=1}^K\pi_j - 1\right)\right] = 0
  - \Leftrightarrow \frac{N_k}{\pi_k} + \lambda = 0
  - \Leftrightarrow N_k = \lambda\pi_k
---
# topic: em
# broken: none
id: mixture-of-bernoullis-mean
symbols:
  \mu: probability
given:
  - N_k = \sum_{n=1}^N \gamma_{nk}
steps:
  - \frac{\partial}{\partial\mu_{k}}\sum_{n=1}^N\gamma_{nk}\left[x_n\ln\mu_k + (1-x_n)\ln(1-\mu_k)\right] = \sum_{n=1}^N\gamma_{nk}\left(\frac{x_n}{\mu_k} - \frac{1-x_n}{1-\mu_k}\right)
  - = \frac{\sum_{n=1}^N\gamma_{nk}x_n - N_k\mu_k}{\mu_k(1-\mu_k)}
---
# topic: em
# broken: 2
id: incremental-em-mean
given:
  - N^{\text{new}} = N^{\text{old}} + \gamma^{\text{new}} - \gamma^{\text{old}}
steps:
  - \frac{N^{\text{old}}\boldsymbol{\mu} + (\gamma^{\text{new}} - \gamma^{\text{old}})\mathbf{x}}{N^{\text{new}}} = \frac{(N^{\text{new}} - \gamma^{\text{new}} + \gamma^{\text{old}})\boldsymbol{\mu} + (\gamma^{\text{new}} - \gamma^{\text{old}})\mathbf{x}}{N^{\text{new}}}
  - = \boldsymbol{\mu} + \frac{\gamma^{\text{new}} - \gamma^{\text{old}}}{N^{\text{old}}}(\mathbf{x} - \boldsymbol{\mu})
---
# topic: em
# broken: none
id: covariance-m-step
given:
  - \mathbf{S} = \sum_{n=1}^N r_n(\mathbf{x}_n-\boldsymbol{\mu})(\mathbf{x}_n-\boldsymbol{\mu})^{\mathrm{T}}
wrt:
  - \boldsymbol{\Lambda}
steps:
  - \sum_{n=1}^N r_n\ln\mathcal{N}(\mathbf{x}_n|\boldsymbol{\mu},\boldsymbol{\Lambda}^{-1}) = \frac12\sum_{n=1}^N r_n\left\{\ln|\boldsymbol{\Lambda}| - (\mathbf{x}_n-\boldsymbol{\mu})^{\mathrm{T}}\boldsymbol{\Lambda}(\mathbf{x}_n-\boldsymbol{\mu})\right\} + \text{const}
  - = \frac12\ln|\boldsymbol{\Lambda}|\sum_{n=1}^N r_n - \frac12\mathrm{Tr}(\boldsymbol{\Lambda}\mathbf{S}) + \text{const}
---
# topic: regression
# broken: 3
id: evidence-alpha-update
symbols:
  \alpha, \lambda, m: positive
steps:
  - \frac{d}{d\alpha}\left[\frac M2\ln\alpha - \frac{\alpha}{2}m - \frac12\sum_{i=1}^M\ln(\lambda_i+\alpha)\right] = 0
  - \Leftrightarrow \alpha m = M - \alpha\sum_{i=1}^M\frac{1}{\lambda_i+\alpha}
  - \Leftrightarrow \alpha m = \sum_{i=1}^M\frac{\alpha}{\lambda_i+\alpha}
---
# topic: regression
# broken: none
id: evidence-complete-the-square
symbols:
  \alpha, \beta: positive
  \boldsymbol{\Phi}: matrix N x M
given:
  - \mathbf{A} = \alpha\mathbf{I} + \beta\boldsymbol{\Phi}^{\mathrm{T}}\boldsymbol{\Phi}
  - \mathbf{m}_N = \beta\mathbf{A}^{-1}\boldsymbol{\Phi}^{\mathrm{T}}\boldsymbol{\mathsf{t}}
  - E(\mathbf{w}) = \frac\beta2\|\boldsymbol{\mathsf{t}}-\boldsymbol{\Phi}\mathbf{w}\|^2 + \frac\alpha2\mathbf{w}^{\mathrm{T}}\mathbf{w}
steps:
  - E(\mathbf{w}) = \frac12\left(\beta\boldsymbol{\mathsf{t}}^{\mathrm{T}}\boldsymbol{\mathsf{t}} - 2\beta\boldsymbol{\mathsf{t}}^{\mathrm{T}}\boldsymbol{\Phi}\mathbf{w} + \mathbf{w}^{\mathrm{T}}\mathbf{A}\mathbf{w}\right)
  - = E(\mathbf{m}_N) + \frac12(\mathbf{w}-\mathbf{m}_N)^{\mathrm{T}}\mathbf{A}(\mathbf{w}-\mathbf{m}_N)
---
# topic: regression
# broken: 2
id: predictive-variance-shrinks
symbols:
  \beta: positive
  \mathbf{S}_N: positive definite matrix M
given:
  - \mathbf{S}_{N+1}^{-1} = \mathbf{S}_N^{-1} + \beta\boldsymbol{\psi}\boldsymbol{\psi}^{\mathrm{T}}
steps:
  - \boldsymbol{\phi}^{\mathrm{T}}(\mathbf{S}_N^{-1} + \beta\boldsymbol{\psi}\boldsymbol{\psi}^{\mathrm{T}})^{-1}\boldsymbol{\phi} = \boldsymbol{\phi}^{\mathrm{T}}\mathbf{S}_N\boldsymbol{\phi} - \frac{\beta(\boldsymbol{\phi}^{\mathrm{T}}\mathbf{S}_N\boldsymbol{\psi})^2}{1+\beta\boldsymbol{\psi}^{\mathrm{T}}\mathbf{S}_N\boldsymbol{\psi}}
  - \ge \boldsymbol{\phi}^{\mathrm{T}}\mathbf{S}_N\boldsymbol{\phi}
---
# topic: regression
# broken: none
id: input-noise-is-weight-decay
given:
  - \boldsymbol{\epsilon} \sim \mathcal{N}(\mathbf{0},\sigma^2\mathbf{I})
steps:
  - \mathbb{E}\left[\{\mathbf{w}^{\mathrm{T}}(\mathbf{x}+\boldsymbol{\epsilon}) - t\}^2\right] = (\mathbf{w}^{\mathrm{T}}\mathbf{x}-t)^2 + 2(\mathbf{w}^{\mathrm{T}}\mathbf{x}-t)\mathbf{w}^{\mathrm{T}}\mathbb{E}[\boldsymbol{\epsilon}] + \mathbf{w}^{\mathrm{T}}\mathbb{E}[\boldsymbol{\epsilon}\boldsymbol{\epsilon}^{\mathrm{T}}]\mathbf{w}
  - = (\mathbf{w}^{\mathrm{T}}\mathbf{x}-t)^2 + \sigma^2\|\mathbf{w}\|^2
---
# topic: regression
# broken: 3
id: bias-parameter
given:
  - \bar t = \frac1N\sum_{n=1}^N t_n
  - \overline{\phi_j} = \frac1N\sum_{n=1}^N\phi_j(\mathbf{x}_n)
steps:
  - \frac{\partial}{\partial b}\,\frac12\sum_{n=1}^N\left\{t_n - b - \sum_{j=1}^{M-1}w_j\phi_j(\mathbf{x}_n)\right\}^2 = 0
  - \Leftrightarrow Nb = \sum_{n=1}^N t_n - \sum_{n=1}^N\sum_{j=1}^{M-1}w_j\phi_j(\mathbf{x}_n)
  - \Leftrightarrow b = \bar t + \sum_{j=1}^{M-1}w_j\overline{\phi_j}
---
# topic: classification
# broken: none
id: multiclass-cross-entropy
given:
  - y_k = \frac{\exp(a_k)}{\sum_{l=1}^K\exp(a_l)}
  - \sum_{k=1}^K t_k = 1
steps:
  - -\frac{\partial}{\partial a_j}\sum_{k=1}^K t_k\ln y_k = -\sum_{k=1}^K\frac{t_k}{y_k}\,y_k(I_{kj}-y_j)
  - = -t_j + y_j\sum_{k=1}^K t_k
  - = y_j - t_j
---
# topic: classification
# broken: 2
id: irls-step
symbols:
  \boldsymbol{\Phi}: matrix N x M
  \mathbf{R}: diagonal matrix N
steps:
  - \mathbf{w} - (\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{R}\boldsymbol{\Phi})^{-1}\boldsymbol{\Phi}^{\mathrm{T}}(\mathbf{y}-\mathbf{t}) = (\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{R}\boldsymbol{\Phi})^{-1}\left\{\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{R}\boldsymbol{\Phi}\mathbf{w} - \boldsymbol{\Phi}^{\mathrm{T}}(\mathbf{y}-\mathbf{t})\right\}
  - = (\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{R}\boldsymbol{\Phi})^{-1}\boldsymbol{\Phi}^{\mathrm{T}}\mathbf{R}\left\{\boldsymbol{\Phi}\mathbf{w} - \mathbf{R}(\mathbf{y}-\mathbf{t})\right\}
---
# topic: classification
# broken: none
id: posterior-is-a-sigmoid
given:
  - a = \ln\frac{p(\mathbf{x}|\mathcal{C}_1)p(\mathcal{C}_1)}{p(\mathbf{x}|\mathcal{C}_2)p(\mathcal{C}_2)}
steps:
  - \frac{p(\mathbf{x}|\mathcal{C}_1)p(\mathcal{C}_1)}{p(\mathbf{x}|\mathcal{C}_1)p(\mathcal{C}_1)+p(\mathbf{x}|\mathcal{C}_2)p(\mathcal{C}_2)} = \frac{1}{1+\frac{p(\mathbf{x}|\mathcal{C}_2)p(\mathcal{C}_2)}{p(\mathbf{x}|\mathcal{C}_1)p(\mathcal{C}_1)}}
  - = \frac{1}{1+\exp(-a)}
---
# topic: classification
# broken: 2
id: probit-and-erf
steps:
  - \int_{-\infty}^a\mathcal{N}(\theta|0,1)\,\mathrm{d}\theta = \frac12 + \frac{1}{\sqrt{2\pi}}\int_0^a\exp(-\theta^2/2)\,\mathrm{d}\theta
  - = \frac12\left\{1 + \frac{2}{\sqrt\pi}\int_0^{a}\exp(-u^2)\,\mathrm{d}u\right\}
---
# topic: classification
# broken: none
id: distance-to-a-hyperplane
given:
  - y(\mathbf{x}) = \mathbf{w}^{\mathrm{T}}\mathbf{x} + w_0
  - y(\mathbf{x}_\perp) = 0
steps:
  - y\left(\mathbf{x}_\perp + r\frac{\mathbf{w}}{\|\mathbf{w}\|}\right) = \mathbf{w}^{\mathrm{T}}\mathbf{x}_\perp + w_0 + r\frac{\mathbf{w}^{\mathrm{T}}\mathbf{w}}{\|\mathbf{w}\|}
  - = r\|\mathbf{w}\|
---
# topic: networks
# broken: 2
id: tanh-network-delta
given:
  - z_j = \tanh(a_j)
  - y_k = \sum_{j=1}^M w_{kj}z_j
  - E = \frac12\sum_{k=1}^K(y_k-t_k)^2
steps:
  - \frac{\partial E}{\partial a_j} = \sum_{k=1}^K(y_k-t_k)\,w_{kj}\frac{\partial z_j}{\partial a_j}
  - = (1-z_j)\sum_{k=1}^K w_{kj}(y_k-t_k)
---
# topic: networks
# broken: none
id: outer-product-hessian
symbols:
  y: function
given:
  - E = \frac12\sum_{n=1}^N\{y(\mathbf{x}_n,\mathbf{w})-t_n\}^2
steps:
  - \nabla_{\mathbf{w}}E = \sum_{n=1}^N\{y(\mathbf{x}_n,\mathbf{w})-t_n\}\nabla_{\mathbf{w}}y(\mathbf{x}_n,\mathbf{w})
  - \nabla_{\mathbf{w}}\nabla_{\mathbf{w}}E = \sum_{n=1}^N\left(\nabla_{\mathbf{w}}y(\mathbf{x}_n,\mathbf{w})\right)\left(\nabla_{\mathbf{w}}y(\mathbf{x}_n,\mathbf{w})\right)^{\mathrm{T}} + \sum_{n=1}^N\{y(\mathbf{x}_n,\mathbf{w})-t_n\}\nabla_{\mathbf{w}}\nabla_{\mathbf{w}}y(\mathbf{x}_n,\mathbf{w})
---
# topic: networks
# broken: 2
id: central-differences
symbols:
  f: function
steps:
  - f(w+\epsilon) - f(w-\epsilon) = 2\epsilon f'(w) + O(\epsilon^3)
  - = 2\epsilon f'(w) + \epsilon^2 f''(w) + O(\epsilon^3)
---
# topic: networks
# broken: none
id: quadratic-in-eigenvectors
symbols:
  \mathbf{H}: symmetric matrix W
given:
  - \mathbf{H}\mathbf{u}_i = \lambda_i\mathbf{u}_i
  - \mathbf{u}_i^{\mathrm{T}}\mathbf{u}_j = \delta_{ij}
  - \mathbf{v} = \sum_{i=1}^W c_i\mathbf{u}_i
steps:
  - \mathbf{v}^{\mathrm{T}}\mathbf{H}\mathbf{v} = \sum_{i=1}^W\sum_{j=1}^W c_ic_j\lambda_j\mathbf{u}_i^{\mathrm{T}}\mathbf{u}_j
  - = \sum_{i=1}^W c_i^2\lambda_i
---
# topic: networks
# broken: 2
id: mixture-density-scale-gradient
symbols:
  \pi: positive
given:
  - \sigma_k = \exp(a_k)
  - \gamma_k = \frac{\pi_k\mathcal{N}(t|\mu_k,\sigma_k^2)}{\sum_{l=1}^K\pi_l\mathcal{N}(t|\mu_l,\sigma_l^2)}
steps:
  - -\frac{\partial}{\partial a_k}\ln\sum_{l=1}^K\pi_l\mathcal{N}(t|\mu_l,\sigma_l^2) = -\gamma_k\frac{\partial}{\partial a_k}\ln\mathcal{N}(t|\mu_k,\sigma_k^2)
  - = \gamma_k\left(\frac{1}{\sigma_k} - \frac{(t-\mu_k)^2}{\sigma_k^3}\right)
---
# topic: kernels
# broken: none
id: polynomial-kernel
steps:
  - (x_1z_1+x_2z_2)^2 = x_1^2z_1^2 + 2x_1z_1x_2z_2 + x_2^2z_2^2
  - = (x_1^2,\sqrt2x_1x_2,x_2^2)(z_1^2,\sqrt2z_1z_2,z_2^2)^{\mathrm{T}}
---
# topic: kernels
# broken: 2
id: dual-least-squares
symbols:
  \boldsymbol{\Phi}: matrix N x M
given:
  - \mathbf{w} = \boldsymbol{\Phi}^{\mathrm{T}}\mathbf{a}
  - \mathbf{K} = \boldsymbol{\Phi}\boldsymbol{\Phi}^{\mathrm{T}}
steps:
  - \frac12\|\boldsymbol{\Phi}\mathbf{w}-\mathbf{t}\|^2 + \frac\lambda2\mathbf{w}^{\mathrm{T}}\mathbf{w} = \frac12\|\mathbf{K}\mathbf{a}-\mathbf{t}\|^2 + \frac\lambda2\mathbf{a}^{\mathrm{T}}\mathbf{K}\mathbf{a}
  - = \frac12\mathbf{a}^{\mathrm{T}}\mathbf{K}\mathbf{a} - \mathbf{a}^{\mathrm{T}}\mathbf{K}\mathbf{t} + \frac12\mathbf{t}^{\mathrm{T}}\mathbf{t} + \frac\lambda2\mathbf{a}^{\mathrm{T}}\mathbf{K}\mathbf{a}
---
# topic: kernels
# broken: none
id: gp-joint-determinant
symbols:
  \mathbf{C}: positive definite matrix N
  \mathbf{k}: vector N
steps:
  - \ln\begin{vmatrix}\mathbf{C} & \mathbf{k}\\ \mathbf{k}^{\mathrm{T}} & c\end{vmatrix} = \ln\left\{|\mathbf{C}|\,(c-\mathbf{k}^{\mathrm{T}}\mathbf{C}^{-1}\mathbf{k})\right\}
  - = \ln|\mathbf{C}| + \ln(c-\mathbf{k}^{\mathrm{T}}\mathbf{C}^{-1}\mathbf{k})
---
# topic: kernels
# broken: 2
id: nadaraya-watson
symbols:
  s: positive
  k: positive
steps:
  - \frac{\int t\sum_{n=1}^N k_n\mathcal{N}(t|t_n,s^2)\,\mathrm{d}t}{\int\sum_{m=1}^N k_m\mathcal{N}(t|t_m,s^2)\,\mathrm{d}t} = \frac{\sum_{n=1}^N k_nt_n}{\sum_{m=1}^N k_m}
  - = \frac1N\sum_{n=1}^N t_n
---
# topic: kernels
# broken: none
id: rvm-sparsity-stationary-point
symbols:
  \alpha, s: positive
given:
  - q^2 > s
steps:
  - \frac{d}{d\alpha}\frac12\left[\ln\alpha - \ln(\alpha+s) + \frac{q^2}{\alpha+s}\right] = 0
  - \Leftrightarrow \frac{\alpha^{-1}s^2-(q^2-s)}{2(\alpha+s)^2} = 0
  - \Leftrightarrow \alpha = \frac{s^2}{q^2-s}
---
# topic: kernels
# broken: 2
id: svr-slack-terms
given:
  - a_n + \mu_n = C
steps:
  - C\sum_{n=1}^N\xi_n - \sum_{n=1}^N\mu_n\xi_n - \sum_{n=1}^N a_n(\epsilon+\xi_n+y_n-t_n) = \sum_{n=1}^N(C-\mu_n-a_n)\xi_n - \sum_{n=1}^N a_n(\epsilon+y_n-t_n)
  - = -\epsilon\sum_{n=1}^N a_n + \sum_{n=1}^N a_n(y_n-t_n)
---
# topic: graphs
# broken: none
id: tail-to-tail
given:
  - p(a,b,c) = p(a|c)p(b|c)p(c)
steps:
  - p(a,b|c) = \frac{p(a,b,c)}{p(c)}
  - = p(a|c)p(b|c)
---
# topic: graphs
# broken: 3
id: head-to-tail-marginal
given:
  - p(a,b,c) = p(a)p(c|a)p(b|c)
steps:
  - p(a,b) = \sum_c p(a)p(c|a)p(b|c)
  - = p(a)\sum_c p(c|a)p(b|c)
  - = p(a)p(b)
---
# topic: graphs
# broken: none
id: chain-messages
symbols:
  \psi, \chi: positive function
steps:
  - \sum_{x_1=1}^K\sum_{x_3=1}^K\psi(x_1,x_2)\chi(x_2,x_3) = \left[\sum_{x_1=1}^K\psi(x_1,x_2)\right]\left[\sum_{x_3=1}^K\chi(x_2,x_3)\right]
---
# topic: graphs
# broken: 2
id: max-product
symbols:
  a: positive
steps:
  - \max(ab,ac) = a\max(b,c)
  - = \max(a+b,a+c)
---
# topic: graphs
# broken: none
id: linear-gaussian-node
symbols:
  v: positive
given:
  - x \sim \mathcal{N}(b_1,v_1)
  - \epsilon \sim \mathcal{N}(0,1)
  - x \perp \epsilon
  - y = wx + b_2 + \sqrt{v_2}\,\epsilon
steps:
  - \mathrm{cov}[x,y] = w\,\mathrm{var}[x]
  - \mathrm{var}[y] = w^2v_1 + v_2
---
# topic: graphs
# broken: 2
id: ising-flip
given:
  - E(x) = hx - \beta x s - \eta xy
steps:
  - E(1) - E(-1) = h - \beta s - \eta y - (-h + \beta s + \eta y)
  - = 2(h - \beta s + \eta y)
---
# topic: variational
# broken: none
id: factorised-gaussian-mean
symbols:
  \Lambda_{11}: positive
given:
  - z_2 \sim \mathcal{N}(m_2,v)
wrt:
  - z_1
steps:
  - \mathbb{E}_{z_2}\left[-\frac12(z_1-\mu_1)^2\Lambda_{11} - (z_1-\mu_1)\Lambda_{12}(z_2-\mu_2)\right] = -\frac12z_1^2\Lambda_{11} + z_1\mu_1\Lambda_{11} - z_1\Lambda_{12}(\mathbb{E}[z_2]-\mu_2) + \text{const}
  - = \ln\mathcal{N}\left(z_1\middle|\mu_1-\Lambda_{11}^{-1}\Lambda_{12}(m_2-\mu_2),\Lambda_{11}^{-1}\right) + \text{const}
---
# topic: variational
# broken: 2
id: variational-alpha
symbols:
  \alpha, a_0, b_0: positive
  \mathbf{w}: vector M
given:
  - \mathbf{w} \sim \mathcal{N}(\mathbf{m},\boldsymbol{\Sigma})
wrt:
  - \alpha
steps:
  - \ln\mathrm{Gam}(\alpha|a_0,b_0) + \mathbb{E}_{\mathbf{w}}\left[\ln\mathcal{N}(\mathbf{w}|\mathbf{0},\alpha^{-1}\mathbf{I})\right] = (a_0-1)\ln\alpha - b_0\alpha + \frac M2\ln\alpha - \frac\alpha2\mathbb{E}[\mathbf{w}^{\mathrm{T}}\mathbf{w}] + \text{const}
  - = \ln\mathrm{Gam}\left(\alpha\middle|a_0+\frac M2,\,b_0+\frac12\mathbf{m}^{\mathrm{T}}\mathbf{m}\right) + \text{const}
---
# topic: variational
# broken: none
id: convex-dual-of-exp
given:
  - \lambda < 0
  - \xi = -\ln(-\lambda)
steps:
  - \exp(-x) \ge \exp(-\xi) - \exp(-\xi)(x-\xi)
  - = \lambda x - \lambda + \lambda\ln(-\lambda)
---
# topic: variational
# broken: 2
id: alpha-divergence-limit
symbols:
  a, b: positive
steps:
  - \lim_{\epsilon\to0}\frac{a - a^{1-\epsilon}b^{\epsilon}}{\epsilon} = -a\lim_{\epsilon\to0}\frac{(b/a)^\epsilon-1}{\epsilon}
  - = a\ln\frac ba
---
# topic: variational
# broken: none
id: ep-moment-from-normaliser
symbols:
  v: positive
  w: probability
  a: positive
given:
  - Z(m) = (1-w)\mathcal{N}(x|m,v+1) + w\mathcal{N}(x|0,a)
  - \rho = 1 - \frac{w}{Z(m)}\mathcal{N}(x|0,a)
steps:
  - m + v\frac{\partial}{\partial m}\ln Z(m) = m + v\,\frac{(1-w)\mathcal{N}(x|m,v+1)}{Z(m)}\,\frac{x-m}{v+1}
  - = m + \rho\frac{v}{v+1}(x-m)
---
# topic: variational
# broken: 1
id: beta-log-moment
symbols:
  a, b: positive
given:
  - \mu \sim \mathrm{Beta}(a,b)
steps:
  - \mathbb{E}[\ln(1-\mu)] = \psi(a) - \psi(a+b)
---
# topic: sampling
# broken: none
id: box-muller
symbols:
  u: probability
given:
  - r = \sqrt{-2\ln u}
steps:
  - (r\cos\theta)^2 + (r\sin\theta)^2 = -2\ln u
  - \exp\left(-\frac{r^2}{2}\right) = u
---
# topic: sampling
# broken: 2
id: monte-carlo-variance
given:
  - z_l \sim \mathcal{N}(\mu,\sigma^2)
steps:
  - \mathrm{var}\left[\frac1L\sum_{l=1}^L z_l^2\right] = \frac{1}{L^2}\sum_{l=1}^L\left(\mathbb{E}[z_l^4]-\mathbb{E}[z_l^2]^2\right)
  - = \frac1L\left(2\sigma^4 + 2\mu^2\sigma^2\right)
---
# topic: sampling
# broken: none
id: gibbs-acceptance
steps:
  - \frac{p(x',y)\,p(x|y)}{p(x,y)\,p(x'|y)} = \frac{p(x'|y)p(y)\,p(x|y)}{p(x|y)p(y)\,p(x'|y)}
  - = 1
---
# topic: sampling
# broken: 2
id: over-relaxation
symbols:
  \sigma: positive
given:
  - -1 < \alpha < 1
  - z \sim \mathcal{N}(\mu,\sigma^2)
  - \nu \sim \mathcal{N}(0,1)
  - z \perp \nu
  - z' = \mu + \alpha(z-\mu) + \sigma(1-\alpha^2)^{1/2}\nu
steps:
  - \mathrm{var}[z'] = \alpha^2\sigma^2 + \sigma^2(1-\alpha^2)
  - = \sigma^2(1+\alpha^2)
---
# topic: sampling
# broken: none
id: hamiltonian-is-conserved
symbols:
  E, z, r: function
given:
  - z'(\tau) = r(\tau)
  - r'(\tau) = -E'(z(\tau))
steps:
  - \frac{d}{d\tau}\left[E(z(\tau)) + \frac12r(\tau)^2\right] = E'(z(\tau))z'(\tau) + r(\tau)r'(\tau)
  - = 0
---
# topic: sampling
# broken: 2
id: cauchy-by-inversion
steps:
  - \int_{-\infty}^y\frac1\pi\frac{1}{1+u^2}\,\mathrm{d}u = \frac1\pi\left[\tan^{-1}u\right]_{-\infty}^y
  - = \frac1\pi\tan^{-1}y + 1
---
# topic: latent
# broken: none
id: projected-variance
given:
  - \bar{\mathbf{x}} = \frac1N\sum_{n=1}^N\mathbf{x}_n
  - \mathbf{S} = \frac1N\sum_{n=1}^N(\mathbf{x}_n-\bar{\mathbf{x}})(\mathbf{x}_n-\bar{\mathbf{x}})^{\mathrm{T}}
steps:
  - \frac1N\sum_{n=1}^N\left\{\mathbf{u}_1^{\mathrm{T}}\mathbf{x}_n - \mathbf{u}_1^{\mathrm{T}}\bar{\mathbf{x}}\right\}^2 = \mathbf{u}_1^{\mathrm{T}}\mathbf{S}\mathbf{u}_1
  - \nabla_{\mathbf{u}_1}\left\{\mathbf{u}_1^{\mathrm{T}}\mathbf{S}\mathbf{u}_1 + \lambda_1(1-\mathbf{u}_1^{\mathrm{T}}\mathbf{u}_1)\right\} = 2\mathbf{S}\mathbf{u}_1 - 2\lambda_1\mathbf{u}_1
---
# topic: latent
# broken: 3
id: high-dimensional-pca
symbols:
  \mathbf{X}: matrix N x D
given:
  - \mathbf{v} = \mathbf{X}\mathbf{u}
steps:
  - \frac1N\mathbf{X}^{\mathrm{T}}\mathbf{X}\mathbf{u} = \lambda\mathbf{u}
  - \Rightarrow \frac1N\mathbf{X}\mathbf{X}^{\mathrm{T}}\mathbf{X}\mathbf{u} = \lambda\mathbf{X}\mathbf{u}
  - \Rightarrow \mathbf{X}\mathbf{X}^{\mathrm{T}}\mathbf{v} = \lambda\mathbf{v}
---
# topic: latent
# broken: none
id: whitening
symbols:
  \mathbf{U}: orthogonal matrix D
  \mathbf{L}: diagonal positive definite matrix D
given:
  - \mathbf{S} = \mathbf{U}\mathbf{L}\mathbf{U}^{\mathrm{T}}
steps:
  - \mathbf{L}^{-1/2}\mathbf{U}^{\mathrm{T}}\mathbf{S}\mathbf{U}\mathbf{L}^{-1/2} = \mathbf{L}^{-1/2}\mathbf{L}\mathbf{L}^{-1/2}
  - = \mathbf{I}
---
# topic: latent
# broken: 2
id: ppca-marginal-covariance
symbols:
  \mathbf{W}: matrix D x M
given:
  - \mathbf{z} \sim \mathcal{N}(\mathbf{0},\mathbf{I})
  - \boldsymbol{\epsilon} \sim \mathcal{N}(\mathbf{0},\sigma^2\mathbf{I})
  - \mathbf{z} \perp \boldsymbol{\epsilon}
steps:
  - \mathbb{E}\left[(\mathbf{W}\mathbf{z}+\boldsymbol{\epsilon})(\mathbf{W}\mathbf{z}+\boldsymbol{\epsilon})^{\mathrm{T}}\right] = \mathbb{E}[\mathbf{W}\mathbf{z}\mathbf{z}^{\mathrm{T}}\mathbf{W}^{\mathrm{T}}] + \mathbb{E}[\boldsymbol{\epsilon}\boldsymbol{\epsilon}^{\mathrm{T}}]
  - = \mathbf{W}\mathbf{W}^{\mathrm{T}} + \sigma\mathbf{I}
---
# topic: latent
# broken: none
id: rotation-invariance
symbols:
  \mathbf{R}: orthogonal matrix M
  \mathbf{W}: matrix D x M
given:
  - \widetilde{\mathbf{W}} = \mathbf{W}\mathbf{R}
steps:
  - \widetilde{\mathbf{W}}\widetilde{\mathbf{W}}^{\mathrm{T}} = \mathbf{W}\mathbf{R}\mathbf{R}^{\mathrm{T}}\mathbf{W}^{\mathrm{T}}
  - = \mathbf{W}\mathbf{W}^{\mathrm{T}}
---
# topic: latent
# broken: 2
id: centred-kernel
given:
  - \widetilde{\boldsymbol{\phi}}_n = \boldsymbol{\phi}_n - \frac1N\sum_{l=1}^N\boldsymbol{\phi}_l
  - K_{nm} = \boldsymbol{\phi}_n^{\mathrm{T}}\boldsymbol{\phi}_m
steps:
  - \widetilde{\boldsymbol{\phi}}_n^{\mathrm{T}}\widetilde{\boldsymbol{\phi}}_m = \boldsymbol{\phi}_n^{\mathrm{T}}\boldsymbol{\phi}_m - \frac1N\sum_{l=1}^N\boldsymbol{\phi}_n^{\mathrm{T}}\boldsymbol{\phi}_l - \frac1N\sum_{l=1}^N\boldsymbol{\phi}_l^{\mathrm{T}}\boldsymbol{\phi}_m + \frac{1}{N^2}\sum_{j=1}^N\sum_{l=1}^N\boldsymbol{\phi}_j^{\mathrm{T}}\boldsymbol{\phi}_l
  - = K_{nm} - \frac1N\sum_{l=1}^N K_{nl} - \frac1N\sum_{l=1}^N K_{lm} + \frac1N\sum_{j=1}^N\sum_{l=1}^N K_{jl}
---
# topic: sequences
# broken: none
id: alpha-beta-posterior
given:
  - \mathbf{u} \perp \mathbf{v} \mid \mathbf{z}
  - \alpha(\mathbf{z}) = p(\mathbf{u},\mathbf{z})
  - \beta(\mathbf{z}) = p(\mathbf{v}|\mathbf{z})
steps:
  - p(\mathbf{z}|\mathbf{u},\mathbf{v}) = \frac{p(\mathbf{u},\mathbf{v}|\mathbf{z})p(\mathbf{z})}{p(\mathbf{u},\mathbf{v})}
  - = \frac{\alpha(\mathbf{z})\beta(\mathbf{z})}{\sum_{\mathbf{z}'}\alpha(\mathbf{z}')\beta(\mathbf{z}')}
---
# topic: sequences
# broken: 2
id: kalman-gain-two-forms
symbols:
  \mathbf{P}: positive definite matrix M
  \boldsymbol{\Sigma}: positive definite matrix D
  \mathbf{C}: matrix D x M
given:
  - \mathbf{K} = \mathbf{P}\mathbf{C}^{\mathrm{T}}(\mathbf{C}\mathbf{P}\mathbf{C}^{\mathrm{T}}+\boldsymbol{\Sigma})^{-1}
steps:
  - (\mathbf{P}^{-1}+\mathbf{C}^{\mathrm{T}}\boldsymbol{\Sigma}^{-1}\mathbf{C})^{-1} = (\mathbf{I}-\mathbf{K}\mathbf{C})\mathbf{P}
  - \mathbf{K} = (\mathbf{I}-\mathbf{K}\mathbf{C})\mathbf{P}\mathbf{C}^{\mathrm{T}}\boldsymbol{\Sigma}
---
# topic: sequences
# broken: none
id: state-duration
symbols:
  A: probability
steps:
  - \sum_{T=1}^\infty T A^{T-1}(1-A) = (1-A)\frac{d}{dA}\sum_{T=1}^\infty A^T
  - = \frac{1}{1-A}
---
# topic: sequences
# broken: 2
id: lds-transition-update
symbols:
  \boldsymbol{\Gamma}: positive definite matrix M
  \mathbf{A}: matrix M
steps:
  - \frac{\partial}{\partial\mathbf{A}}\left[-\frac12\sum_{n=2}^N(\mathbf{z}_n-\mathbf{A}\mathbf{z}_{n-1})^{\mathrm{T}}\boldsymbol{\Gamma}^{-1}(\mathbf{z}_n-\mathbf{A}\mathbf{z}_{n-1})\right] = \boldsymbol{\Gamma}^{-1}\sum_{n=2}^N(\mathbf{z}_n-\mathbf{A}\mathbf{z}_{n-1})\mathbf{z}_{n-1}^{\mathrm{T}}
  - = \boldsymbol{\Gamma}^{-1}\left(\sum_{n=2}^N\mathbf{z}_{n-1}\mathbf{z}_n^{\mathrm{T}} - \mathbf{A}\sum_{n=2}^N\mathbf{z}_{n-1}\mathbf{z}_{n-1}^{\mathrm{T}}\right)
---
# topic: ensembles
# broken: none
id: committee-bound
steps:
  - \left(\frac1M\sum_{m=1}^M\epsilon_m\right)^2 \le \frac{1}{M^2}\,M\sum_{m=1}^M\epsilon_m^2
  - = \frac1M\sum_{m=1}^M\epsilon_m^2
---
# topic: ensembles
# broken: 2
id: boosting-weight-update
given:
  - t \in \{-1,1\}
  - y \in \{-1,1\}
steps:
  - \exp\left(-\frac12t\alpha y\right) = \exp\left(-\frac\alpha2\left(1-2I(y\neq t)\right)\right)
  - = \exp(\alpha/2)\exp\left(\alpha I(y\neq t)\right)
---
# topic: ensembles
# broken: none
id: exponential-loss-minimiser
symbols:
  q: probability
steps:
  - \frac{\partial}{\partial y}\left\{qe^{-y} + (1-q)e^{y}\right\} = 0
  - \Leftrightarrow e^{2y} = \frac{q}{1-q}
  - \Leftrightarrow y = \frac12\ln\frac{q}{1-q}
---
# topic: distributions
# broken: 2
id: student-variance
symbols:
  \lambda: positive
given:
  - \nu > 2
steps:
  - \int_0^\infty\frac{1}{\eta\lambda}\mathrm{Gam}\left(\eta\middle|\frac\nu2,\frac\nu2\right)\mathrm{d}\eta = \frac1\lambda\frac{(\nu/2)^{\nu/2}}{\Gamma(\nu/2)}\frac{\Gamma(\nu/2-1)}{(\nu/2)^{\nu/2-1}}
  - = \frac1\lambda\frac{\nu}{\nu-1}
---
# topic: distributions
# broken: none
id: von-mises-mean
steps:
  - \sum_{n=1}^N\sin(\theta_n-\theta_0) = 0
  - \Leftrightarrow \cos\theta_0\sum_{n=1}^N\sin\theta_n = \sin\theta_0\sum_{n=1}^N\cos\theta_n
  - \Rightarrow \tan\theta_0 = \frac{\sum_{n=1}^N\sin\theta_n}{\sum_{n=1}^N\cos\theta_n}
---
# topic: distributions
# broken: 2
id: binomial-variance
symbols:
  \mu: probability
steps:
  - \sum_{m=0}^N m(m-1)\,\mathrm{Bin}(m|N,\mu) = N(N-1)\mu^2
  - \sum_{m=0}^N(m-N\mu)^2\,\mathrm{Bin}(m|N,\mu) = N\mu(1+\mu)
---
# topic: distributions
# broken: none
id: robbins-monro
symbols:
  \sigma: positive
given:
  - a = \frac{\sigma^2}{N}
steps:
  - \mu + a\frac{\partial}{\partial\mu}\ln\mathcal{N}(x_N|\mu,\sigma^2) = \mu + \frac{\sigma^2}{N}\frac{x_N-\mu}{\sigma^2}
  - = \frac{N-1}{N}\mu + \frac1Nx_N
---
# topic: distributions
# broken: 2
id: sphere-surface
symbols:
  D: positive integer
steps:
  - \int_0^\infty e^{-r^2}r^{D-1}\,\mathrm{d}r = \frac12\int_0^\infty e^{-u}u^{D/2-1}\,\mathrm{d}u
  - = \frac12\Gamma(D/2-1)
---
# topic: distributions
# broken: none
id: multivariate-entropy
symbols:
  \boldsymbol{\Sigma}: positive definite matrix D
given:
  - \mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu},\boldsymbol{\Sigma})
steps:
  - \mathrm{H}[\mathbf{x}] = \frac D2\ln(2\pi) + \frac12\ln|\boldsymbol{\Sigma}| + \frac12\mathbb{E}\left[(\mathbf{x}-\boldsymbol{\mu})^{\mathrm{T}}\boldsymbol{\Sigma}^{-1}(\mathbf{x}-\boldsymbol{\mu})\right]
  - = \frac12\ln|\boldsymbol{\Sigma}| + \frac D2(1+\ln(2\pi))
---
# topic: distributions
# broken: 2
id: density-under-a-change-of-variable
symbols:
  y: probability
given:
  - x = \ln y - \ln(1-y) + 5
steps:
  - \mathcal{N}(x|6,1)\left|\frac{dx}{dy}\right| = \mathcal{N}(x|6,1)\left(\frac1y+\frac{1}{1-y}\right)
  - = \mathcal{N}(x|6,1)\,y(1-y)
