"""Notation that no rule fixes, but that people write."""

from tests.meaning.table import table

test_habits = table(r"""
holds :: 1{,}000 x = 10^3 x
holds :: {}_nC_k = \binom{n}{k}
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
