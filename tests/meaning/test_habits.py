"""Notation that no rule fixes, but that people write."""

from tests.meaning.table import table

test_habits = table(r"""
holds :: 1{,}000 x = 10^3 x
holds :: {}_nC_k = \binom{n}{k}
holds :: {}^nC_k = \binom{n}{k}
holds :: k\:_nC_k = n \:_{n-1}C_{k-1}
broken :: k\:_nC_k = n \:_{n}C_{k-1}
holds :: k C^n_k = n C^{n-1}_{k-1}
holds :: x\,^2 = x x
holds :: {}^t(\mathbf{A}\mathbf{B}) = {}^t\mathbf{B}\,{}^t\mathbf{A}
holds :: \sin 30^\circ = \frac12
holds :: 5!! = 15
holds :: (x)_+ - (-x)_+ = x
holds :: \int_{-\infty}^{\infty} f(x)\delta(x - a)dx = f(a)
holds :: \tanh'(x) = 1 - \tanh^2(x)
broken :: \tanh'(x) = 1 + \tanh^2(x)
holds :: \mathrm{logdet}(\mathbf{A}\mathbf{A}^T) = 2\ln\sqrt{|\mathbf{A}\mathbf{A}^T|}
holds :: \mathbf{a} \times \mathbf{b} = -\mathbf{b} \times \mathbf{a} @@ \mathbf{a}, \mathbf{b}: vector 3
holds :: \mathbf{e}_i^T\mathbf{A}\mathbf{e}_j = A_{ij}
holds :: E(X - \mu)^2 = E(X^2) - \mu^2 @@ \mu = E(X)
holds :: aX + b \sim \mathcal{N}(a\mu + b, a^2\sigma^2) @@ X \sim \mathcal{N}(\mu, \sigma^2)
broken :: aX + b \sim \mathcal{N}(a\mu + b, a\sigma^2) @@ X \sim \mathcal{N}(\mu, \sigma^2) ;; a: positive
holds :: \arg\min_x (x - a)^2 = a
given holds :: x^2 - 5x + 6 = 0 ;; \Leftrightarrow x = 2, 3
given broken :: x^2 - 5x + 6 = 0 ;; \Leftrightarrow x_1 = 2, \quad x_2 = -3
given holds :: x^2 = 4 ;; \Leftrightarrow x = 2 \lor x = -2
holds :: \mathbb{E}[X] = k @@ X \sim \chi^2(k)
undecided :: \zeta(2) = \pi^2/6
holds :: \lim_{x \to \infty} \ln x = \infty
holds :: \sum_{n=1}^\infty \frac1n = \infty
holds :: g^{-1}(y) = \frac{y - b}{a} @@ g(x) = ax + b
broken :: g^{-1}(y) = \frac{y + b}{a} @@ g(x) = ax + b
holds :: g^{-1}(p) = \ln\frac{p}{1 - p} @@ g(x) = \frac{1}{1 + e^{-x}}
undecided :: g^{-1}(y) = \sqrt{y} @@ g(x) = x^2
holds :: \sum_{i=1}^B\sum_{j \neq i} c = B(B - 1)c
holds :: \sum_{i=1}^n\sum_{j=1}^n W_{ij} f_i = \sum_{i=1}^n\sum_{j=1}^n W_{ij} f_j @@ \mathbf{W}: symmetric matrix n
holds :: \left(\mathbf{I} - \frac1N\mathbf{1}\mathbf{1}^T\right)^2 = \mathbf{I} - \frac1N\mathbf{1}\mathbf{1}^T
holds :: \nabla_{\mathbf{h}} \mathbf{v}^T\tanh(\mathbf{W}\mathbf{h}) = \mathbf{W}^T \mathrm{diag}(1 - \tanh^2(\mathbf{W}\mathbf{h}))\mathbf{v}
broken :: \mathbf{x}^T(1 - \mathbf{A})\mathbf{x} = \mathbf{x}^T\mathbf{x} - \mathbf{x}^T\mathbf{A}\mathbf{x}
""")

test_backpropagation = table(r"""
holds :: \frac{\partial E}{\partial w_{ji}} = \frac{\partial E}{\partial a_j}\frac{\partial a_j}{\partial w_{ji}} @@ a_j = \sum_i w_{ji} z_i
given holds holds :: \frac{\partial E}{\partial a_j}\frac{\partial a_j}{\partial w_{ji}} ;; = \frac{\partial E}{\partial a_j} z_i ;; = \delta_j z_i @@ a_j = \sum_i w_{ji} z_i ;; \delta_j = \frac{\partial E}{\partial a_j}
given broken :: \frac{\partial E}{\partial a_j}\frac{\partial a_j}{\partial w_{ji}} ;; = \frac{\partial E}{\partial a_j} z_j @@ a_j = \sum_i w_{ji} z_i
holds :: \frac{\partial E}{\partial a_j} = \sum_k \frac{\partial E}{\partial b_k} w_{kj} h'(a_j) @@ b_k = \sum_j w_{kj} h(a_j)
broken :: \frac{\partial E}{\partial a_j} = \sum_k \frac{\partial E}{\partial b_k} w_{kj} h(a_j) @@ b_k = \sum_j w_{kj} h(a_j)
holds :: \frac{\partial E}{\partial a_j} = \sum_k \frac{\partial E}{\partial b_k} w_{kj} h'(a_j) @@ b_k = \sum_j w_{kj} h(a_j) ;; a_j = \sum_i v_{ji} x_i
holds :: \frac{\partial L}{\partial z} = \frac{\partial L}{\partial y} y(1-y) @@ y = \sigma(z) ;; z = wx + b
holds :: \frac{\partial E}{\partial a_j} = \sum_k \frac{\partial E}{\partial b_k} \frac{\partial b_k}{\partial a_j} @@ b_k = \sum_j w_{kj} h(a_j)
undecided :: \frac{\partial E}{\partial a_j} = \frac{\partial E}{\partial y_j} \frac{\partial y_j}{\partial a_j}
holds :: \frac{\partial L}{\partial z_i} = y_i \left(\frac{\partial L}{\partial y_i} - \sum_j \frac{\partial L}{\partial y_j} y_j\right) @@ y_i = \frac{e^{z_i}}{\sum_j e^{z_j}}
holds :: \frac{\partial L}{\partial \gamma} = \sum_{i=1}^m \frac{\partial L}{\partial y_i} x_i @@ y_i = \gamma x_i + \beta
""")

test_one_letter_in_two_roles = table(r"""
holds :: \frac{d}{d\mu}\ln\pi(a) = a - \mu @@ \pi(a) = \frac{1}{\sqrt{2\pi}} e^{-(a-\mu)^2/2}
holds :: \sigma(2x) = 2\sigma(x) @@ \sigma(x) = x/\sigma
holds :: \sum_{x=0}^1 x\,p(x) = p @@ p(x) = p^x(1-p)^{1-x} ;; p: probability
holds :: \frac{d}{dp}\ln L(p) = \frac{k}{p} - \frac{n-k}{1-p} @@ L(p) = p^k(1-p)^{n-k}
holds :: \int_0^1 \pi(\theta)d\theta = 1 @@ \pi(\theta) = 6\theta(1-\theta)
holds :: \pi(\theta \mid x) \propto f(x \mid \theta)\pi(\theta)
holds :: \sum_a \pi(a \mid s) = 1
holds :: \nabla_\theta \pi_\theta(a|s) = \pi_\theta(a|s)\nabla_\theta \log\pi_\theta(a|s)
holds :: \sum_{k=1}^K \pi_k \mathcal{N}(x|\mu_k, 1) = \frac{1}{\sqrt{2\pi}}\sum_{k=1}^K \pi_k e^{-(x-\mu_k)^2/2}
holds :: \mathbb{E}[e^2] = \sigma^2 @@ e \sim \mathcal{N}(0, \sigma^2)
holds :: \sum_{i=1}^n e_i^2 e^{x} = e^{x}\sum_{i=1}^n (y_i - f_i)^2 @@ e_i = y_i - f_i
holds :: \frac{d}{dx} d x^2 = 2dx
holds :: \int_0^1 (cx + d)\,dx = \frac{c}{2} + d
holds :: \lambda(t) = -\frac{d}{dt}\ln e^{-\lambda t} @@ \lambda(t) = \lambda
holds :: \mu(x + y) = \mu x + \mu y
holds :: \Gamma(n)\,\Gamma = (n-1)!\,\Gamma @@ n: positive integer
holds :: \psi(x)\psi(x) = \psi(x)^2
holds :: \frac{d}{dx}\psi(x) = 2x @@ \psi(x) = x^2
holds :: \sum_{t=1}^T x_t^T = \sum_{t=1}^T x_t^T
holds :: \sum_{t=1}^T \mathbf{x}_t^T\mathbf{w} = \mathbf{w}^T\sum_{t=1}^T\mathbf{x}_t
holds :: \gamma^T \gamma = \gamma^{T+1} @@ T: positive integer
holds :: E(\mathbf{w}) - E(\mathbf{0}) = \frac12\mathbf{w}^T\mathbf{w} @@ E(\mathbf{w}) = \frac12\mathbf{w}^T\mathbf{w} + c
holds :: H(\mathbf{x}) \mathbf{x} = \mathbf{A}\mathbf{x} @@ H(\mathbf{x}) = \mathbf{A}
holds :: I(\theta) \theta^2 = n @@ I(\theta) = n/\theta^2
holds :: N(t) / N = e^{-t} @@ N(t) = N e^{-t}
holds :: q(1-q) = q - q^2
holds :: p(1-p) + p^2 = p
holds :: P(A \cup B) = P(A) + P(B) - P(A \cap B)
holds :: \ell'(\theta) = n/\theta - \sum_{i=1}^n x_i @@ \ell(\theta) = \sum_{i=1}^n \ln f(x_i; \theta) ;; f(x; \theta) = \theta e^{-\theta x}
holds :: \ln L(\theta \mid \mathbf{x}) = n\ln\theta @@ L(\theta \mid \mathbf{x}) = \theta^n ;; \theta: positive
holds :: Q(\theta, \theta') - Q(\theta', \theta') = \theta'(\theta - \theta') @@ Q(\theta, \theta') = \theta\theta'
holds :: k(\mathbf{x}, \mathbf{x}') = k(\mathbf{x}', \mathbf{x}) @@ k(\mathbf{x}, \mathbf{x}') = (\mathbf{x}^T\mathbf{x}' + c)^2
holds :: V(s') - V(s) = w(s' - s) @@ V(s) = ws
holds :: \mathcal{L}(q) + 1 = \int q(z)\,dz + 1 @@ \mathcal{L}(q) = \int q(z)\,dz
holds :: \hat{f}(x) - \hat{f}(0) = \hat\beta x @@ \hat{f}(x) = \hat\alpha + \hat\beta x
holds :: \phi(x)\phi(-x) = \phi(x)^2 @@ \phi(x) = e^{-x^2/2}/\sqrt{2\pi}
holds :: \delta(x)^2 = x^2 @@ \delta(x) = -x
holds :: \beta(t)^2 = \beta^2 t^2 @@ \beta(t) = \beta t
""")

test_series_with_dots = table(r"""
holds :: e^x = 1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \ldots
broken :: e^x = 1 + x + \frac{x^2}{3} + \frac{x^3}{6} + \ldots
holds :: e^x = 1 + x + \frac{x^2}{2!} + \frac{x^3}{3!} + \cdots
broken :: e^x = 1 + x + \frac{x^2}{2!} - \frac{x^3}{3!} + \cdots
holds :: \ln(1+x) = x - \frac{x^2}{2} + \frac{x^3}{3} - \cdots
holds :: \tan x = x + \frac{x^3}{3} + \frac{2x^5}{15} + \cdots
holds :: f(a + h) = f(a) + h f'(a) + \frac{h^2}{2} f''(a) + \cdots
broken :: f(a + h) = f(a) + h f'(a) + h^2 f''(a) + \cdots
given holds holds :: e^x + e^{-x} ;; = 2 + x^2 + \frac{x^4}{12} + \cdots ;; = 2\left(1 + \frac{x^2}{2} + \frac{x^4}{24} + \cdots\right)
given holds :: 1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \ldots ;; = e^x
broken :: \mathbf{a}^T \mathbf{A} \mathbf{b} = \sum_{i=1}^M \sum_{j=1}^M a_i (\mathbf{A})_{jj} b_j @@ \mathbf{A}: matrix M
holds :: 1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \ldots = 1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \frac{x^4}{24} + \ldots
undecided :: 1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \ldots \ge 1 + x
holds :: \frac{1}{1-x} = 1 + x + x^2 + \ldots
holds :: \frac{\sin x}{x} = \frac{1}{x}\left(x - \frac{x^3}{6} + \frac{x^5}{120} - \cdots\right)
holds :: \frac{d}{dx}\left(1 + x + \frac{x^2}{2} + \frac{x^3}{6} + \ldots\right) = 1 + x + \frac{x^2}{2} + \ldots
holds :: \sum_{k=0}^\infty e^{-\lambda}\frac{\lambda^k}{k!} = e^{-\lambda}\left(1 + \lambda + \frac{\lambda^2}{2} + \frac{\lambda^3}{6} + \cdots\right)
""")

test_names_without_a_backslash = table(r"""
holds :: plogp + ln2 = p \log p + \ln 2
holds :: logP(x, y) = logP(x | y) + logP(y)
broken :: K_{ln} x = K_{ln} + \ln x
""")

test_bold_that_covers_several_things = table(r"""
holds :: \mathbf{AB}^T = \mathbf{A} \mathbf{B}^T
holds :: \mathbf{x^T A^{-1} x} = \mathbf{x}^T \mathbf{A}^{-1} \mathbf{x}
holds :: \mathbf{x}^{TT} = \mathbf{x}
""")

test_indicators_and_their_conditions = table(r"""
holds :: \sum_{i=1}^n 1\{y_i = k\} + \sum_{i=1}^n 1\{y_i \ne k\} = n
holds :: \sum_{y_i = g(x_i)} w_i + \sum_{y_i \ne g(x_i)} w_i = \sum_i w_i
broken :: \sum_{j=1}^m x_j \mathbb{I}(z_j = i) + y_i = 2 \sum_{j=1}^m x_j \mathbb{I}(z_j = i) + y_i
undecided :: \sum_{j=1}^m w_j \mathbb{I}(y_j \ne G(x_j)) = \sum_{j=1}^m w_j
undecided :: \mathbb{E}[\mathbb{I}(X = x)] = P(X = x)
""")

test_nothing_holds_for_an_empty_reason = table(r"""
broken :: \mathbb{E}[X] = X
broken :: X + Y + \mathrm{cov}[X, Y] = X + Y - \mathrm{cov}[X, Y]
undecided :: \int_{-\infty}^\infty \frac{\sin(ax)}{x} dx = -\pi \, \mathrm{sign}(a)
holds :: \nabla \ln(g(\mathbf{w})) = \frac{\nabla g(\mathbf{w})}{g(\mathbf{w})}
holds :: \sum_{1 \le i \le n} i = \frac{n (n + 1)}{2}
holds :: (x^2 + 5)' = (x^2)' + (5)'
""")

test_what_may_be_true_by_another_convention = table(r"""
undecided :: P(\Omega) = 1
undecided :: P(\emptyset) = 0
undecided :: |z|^2 = z \bar{z}
undecided :: \mathbf{A} \mathbf{A}^* = |\mathbf{A}| \mathbf{I}
""")
