from tests.meaning.table import table

test_abstract_joints = table(r"""
holds :: P(A \cap B) = P(A \mid B) P(B)
holds :: P(A \mid B) = \frac{P(B \mid A) P(A)}{P(B \mid A) P(A) + P(B \mid A^c) P(A^c)}
holds :: P(A \cup B) = P(A) + P(B) - P(A \cap B)
broken :: P(A \cup B) = P(A) + P(B)
holds :: P(Y = y) = \sum_{i=1}^n P(Y = y | X = x_i) P(X = x_i)
broken :: P(Y = y) = \sum_{i=1}^n P(Y = y | X = x_i)
holds :: P(X = x_i) = \sum_{j=1}^L P(X = x_i, Y = y_j)
holds :: \mathbb{E}[X] = \sum_{i=1}^n x_i P(X = x_i)
broken :: \mathbb{E}[X] = \sum_{i=1}^n x_i^2 P(X = x_i)
holds :: \sum_{i=1}^n (P(X = x_i) + 1) = \sum_{i=1}^n P(X = x_i) + n
holds :: H(X) = -\sum_{i=1}^n p(x_i) \log p(x_i)
broken :: H(X) = \sum_{i=1}^n p(x_i) \log p(x_i)
holds :: \mathrm{Var}(X) = \mathbf{E} X^2 - (\mathbf{E} X)^2
broken :: \mathrm{Var}(X) = \mathbf{E} X^2 + (\mathbf{E} X)^2
holds :: \mathcal{E}[2x] = 2 \mathcal{E}[x]
holds :: \Pr(X = x) = \sum_y \Pr(X = x, Y = y)
broken :: \sum_z p(y) + 0 \sum_z p(z) = 3 p(y)
broken :: \sum_{i=1}^m \mathbb{I}(y_i = c) = \sum_{i=2}^m \mathbb{I}(y_i = c)
holds :: E((x - 1)^2) = E(x^2) - 2 E(x) + 1
holds :: \mathbb{E}[X] = \sum_x x \, p(x)
holds :: \mathbb{E}[x] = \sum_i x_i p(x_i)
holds :: p(\mathbf{x}) = \sum_k p(\mathbf{x} | C_k) p(C_k)
holds :: p(C_1 | x) + p(C_2 | x) = 1
holds :: p(x) = \sum_{k=1}^K p(z = k) p(x \mid z = k)
holds :: p(t = 0 | x) = 1 - p(t = 1 | x)
holds :: p(z | x) = \frac{p(x, z)}{\int p(x, z') dz'}
holds :: p(x | \theta) = \int p(x, z) dz
holds :: \nabla_\theta p_\theta(x) = p_\theta(x) \nabla_\theta \ln p_\theta(x)
broken :: p(x | \theta) = p(x | \theta^{old})
holds :: \int p(x|\theta) \frac{\partial}{\partial \theta} \ln p(x|\theta) dx = 0
holds :: \sum_a \pi(a|s) = 1
holds :: p(a, c | b) = p(a|b) p(c|b) @@ p(a, b, c) = p(a) p(b|a) p(c|b)
broken :: p(a, c) = p(a) p(c) @@ p(a, b, c) = p(a) p(b|a) p(c|b)
holds :: p(x_1, x_2, x_3) = p(x_1) p(x_2|x_1) p(x_3|x_1, x_2)
holds :: p(z_t | x_{1:t}) = \frac{p(x_t | z_t, x_{1:t-1}) p(z_t | x_{1:t-1})}{p(x_t | x_{1:t-1})}
holds :: p(x_1, \ldots, x_N) = p(x_N | x_1, \ldots, x_{N-1}) p(x_1, \ldots, x_{N-1})
holds :: p(z_n) = \sum_{z_{n-1}} p(z_n | z_{n-1}) p(z_{n-1})
holds :: p(1 - p) = p - p^2
holds :: P(X \le a) + P(X > a) = 1
""")

test_moments = table(r"""
holds :: E[aX + b] = a E[X] + b
holds :: \mathrm{Var}(aX + b) = a^2 \mathrm{Var}(X)
broken :: E[XY] = E[X] E[Y]
holds :: E[XY] = E[X] E[Y] @@ X \perp Y
holds :: \mathbb{E}[\mathbb{E}[y | x]] = \mathbb{E}[y]
holds :: \mathrm{var}[y] = \mathbb{E}_x[\mathrm{var}[y|x]] + \mathrm{var}_x[\mathbb{E}[y|x]]
holds :: \mathrm{cov}[\mathbf{A}\mathbf{x}] = \mathbf{A} \mathrm{cov}[\mathbf{x}] \mathbf{A}^T
broken :: \langle x^2 \rangle = \langle x \rangle^2
broken :: \langle (x - m)^2 \rangle = x^2 - 2x \langle m \rangle + \langle m \rangle^2
holds :: \langle (x - m)^2 \rangle = x^2 - 2x \langle m \rangle + \langle m^2 \rangle
holds :: \langle (x - \langle x \rangle)^2 \rangle = \langle x^2 \rangle - \langle x \rangle^2
holds :: \mathbb{E}_{q(z)}[\ln p(x, z)] = \int q(z) \ln p(x, z) dz
holds :: \mathbb{E}_q[f(z)] = \int q(z|x) f(z) dz @@ f: function
holds :: \mathbb{E}_{z \sim q}\left[\frac{p(z)}{q(z)}\right] = 1
holds :: \mathbb{E}_{\epsilon \sim \mathcal{N}(0, 1)}[(\mu + \sigma \epsilon)^2] = \mu^2 + \sigma^2
holds :: \mathrm{var}\left[\frac1N \sum_{n=1}^N x_n\right] = \frac{\lambda}{N} @@ x_n \sim \mathrm{Poisson}(\lambda)
holds :: \mathbb{E}[X_1 X_2] = \mu^2 @@ X_1, \ldots, X_n \sim \mathcal{N}(\mu, \sigma^2)
holds :: \mathbb{E}[x + y] = a + b @@ x \sim \mathcal{N}(a, 1) ;; y \sim \mathcal{N}(b, 1)
broken :: \mathrm{var}[x + y] = 2 @@ x \sim \mathcal{N}(a, 1) ;; y \sim \mathcal{N}(b, 1)
holds :: \mathrm{var}[x + y] = 2 + 2 \mathrm{cov}[x, y] @@ x \sim \mathcal{N}(a, 1) ;; y \sim \mathcal{N}(b, 1)
holds :: \mathrm{var}[x + y] = 2 @@ x \sim \mathcal{N}(a, 1) ;; y \sim \mathcal{N}(b, 1) ;; x \perp y
holds :: \mathrm{var}[y] = a^2 + s^2 @@ x \sim \mathcal{N}(0, 1) ;; y | x \sim \mathcal{N}(ax, s^2)
holds :: \mathbb{E}[x | y] = \frac{y}{2} @@ p(x) = \mathcal{N}(x|0, 1) ;; p(y|x) = \mathcal{N}(y|x, 1)
holds :: \mathbb{E}\left[\frac1L \sum_{l=1}^L f(z_l)\right] = \int f(z) p(z) dz @@ z_l \sim p(z) ;; f: function
holds :: \mathrm{var}\left[\sum_{n=1}^N x_n\right] = N s @@ \mathrm{var}[x_n] = s ;; x_n \perp x_m
holds :: \mathbb{E}[x_n x_m] = \mu^2 + \delta_{nm} \sigma^2 @@ x_n \sim \mathcal{N}(\mu, \sigma^2)
""")

test_given_densities = table(r"""
holds :: p(x | \mu_0, 1) = \mathcal{N}(x | \mu_0, 1) @@ p(x|\mu, \sigma^2) = \mathcal{N}(x|\mu, \sigma^2)
holds :: \ln \prod_{n=1}^N p(x_n | \lambda) = N \ln \lambda - \lambda \sum_{n=1}^N x_n @@ p(x|\lambda) = \lambda e^{-\lambda x}
holds :: \int p(x) dx = 1 @@ p(x) = \mathrm{Gam}(x|a, b)
holds :: \mathbb{E}[x] = 1/\lambda @@ p(x) = \lambda e^{-\lambda x} ;; x, \lambda: positive
holds :: p(\mu | x) \propto \mu^{x + a - 1} (1 - \mu)^{b - x} @@ p(\mu) = \mathrm{Beta}(\mu|a, b) ;; p(x|\mu) = \mathrm{Bern}(x|\mu)
holds :: p(\theta | x) \propto e^{-(x - \theta)^2/2} p(\theta) @@ p(x|\theta) = \mathcal{N}(x; \theta, 1)
holds :: p(\mathbf{x}_a) = \mathcal{N}(\mathbf{x}_a | \boldsymbol{\mu}_a, \boldsymbol{\Sigma}_{aa}) @@ \mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma}) ;; \mathbf{x} = (\mathbf{x}_a; \mathbf{x}_b) ;; \boldsymbol{\mu} = (\boldsymbol{\mu}_a; \boldsymbol{\mu}_b) ;; \boldsymbol{\Sigma} = \begin{pmatrix} \boldsymbol{\Sigma}_{aa} & \boldsymbol{\Sigma}_{ab} \\ \boldsymbol{\Sigma}_{ba} & \boldsymbol{\Sigma}_{bb} \end{pmatrix}
holds :: \ln \frac{p(C_1|x)}{p(C_2|x)} = x - \frac12 + \ln \frac{p(C_1)}{p(C_2)} @@ p(x|C_1) = \mathcal{N}(x|1, 1) ;; p(x|C_2) = \mathcal{N}(x|0, 1)
holds :: p(x) = \sum_{k=1}^K p(C_k) \mathcal{N}(x|\mu_k, 1) @@ p(x|C_k) = \mathcal{N}(x|\mu_k, 1)
holds :: p(x) = \sum_{k=1}^K \pi_k \mathcal{N}(x|\mu_k, 1) @@ p(z = k) = \pi_k ;; p(x|z = k) = \mathcal{N}(x|\mu_k, 1) ;; \pi: probability ;; \sum_{k=1}^K \pi_k = 1
holds :: p(t = 0|x) = \sigma(-wx) @@ p(t = 1|x) = \sigma(wx)
holds :: \ln p(\mathbf{t}|w) = \sum_{n=1}^N \ln p(t_n|w) @@ p(\mathbf{t}|w) = \prod_{n=1}^N p(t_n|w)
holds :: q(x_t | x_{t-1}) = \mathcal{N}(x_t - x_{t-1} | 0, \beta_t) @@ q(x_t | x_{t-1}) = \mathcal{N}(x_t | x_{t-1}, \beta_t)
holds :: \mathcal{N}(\mathbf{x}|\mathbf{0}, \mathbf{I}) = (2\pi)^{-D/2} e^{-\mathbf{x}^T\mathbf{x}/2}
""")

test_information = table(r"""
holds :: H(X, Y) = H(X) + H(Y|X)
holds :: I(X; Y) = H(X) + H(Y) - H(X, Y)
holds :: I(X; Y | Z) = H(X|Z) - H(X|Y, Z)
holds :: \mathrm{KL}(q \| p) = \int q(z) \ln \frac{q(z)}{p(z)} dz
holds :: D_{KL}(q(z|x) \| p(z)) \ge 0
broken :: \mathrm{KL}(p(x) || q(x)) = \mathrm{KL}(q(x) || p(x))
holds :: H(p, q) = H(p) + \mathrm{KL}(p \| q)
holds :: \mathrm{KL}(\mathcal{N}(\mu, s^2) \| \mathcal{N}(0, 1)) = \frac12 (\mu^2 + s^2 - 1 - \ln s^2)
holds :: \mathrm{H}[x] = \frac12 \ln(2\pi e \sigma^2) @@ x \sim \mathcal{N}(\mu, \sigma^2)
holds :: \ln p(x) = \mathbb{E}_q\left[\ln \frac{p(x, z)}{q(z)}\right] + \mathrm{KL}(q(z) \| p(z|x))
broken :: \mathrm{H}[x] \ge 0
holds :: \mathrm{H}[x] \ge 0 @@ x: discrete random
""")
