from tests.meaning.table import table

test_layout = table(r"""
holds :: a {\color{red} + b} = b + a
holds :: \underbrace{a + b}_{=c} \cdot 2 = 2a + 2b \label{eq:x} \nonumber ,
holds :: a + b &= b + a && \text{by commutativity}
holds :: a + b = b + a \quad \text{(commutativity)}
holds :: a + b = b + a \text{ since $+$ commutes}
holds :: a + b \overset{(1.5)}{=} b + a \qquad (3)
holds :: \left( a + \right. \\ \left. b \right)^2 = (a+b)^2
holds :: { _n C _k } k! = \frac{n!}{(n - k)!}
holds :: \mathbf{a}{^T} \mathbf{b} = \mathbf{b}^T \mathbf{a}
holds :: (a + b)^2 = a^2 + 2ab + b^2（令 c = a + b）
holds :: p(x \lvert z) p(z) = p(x, z)
holds :: \mathrm{KL}(q(z) \rVert p(z)) = \int q(z) \ln \frac{q(z)}{p(z)} dz
holds :: \sum_{k=0}^n C_n^k p^k (1-p)^{n-k} = 1
broken :: C_n^k = \frac{n!}{k!(n+k)!}
holds :: C_n^2 = C_n C_n
holds :: \mathbf{A} (\mathbf{E} - \mathbf{B}) = \mathbf{A} - \mathbf{A} \mathbf{B}
undecided :: \mathbf{w}^T \mathbf{x} = \sum_{j=0}^{n} w_j x_j
undecided :: (uv)' = u' v + u v'
undecided :: e^{j\omega} = \cos\omega + j \sin\omega
holds :: 1 + 2 + \cdot\cdot\cdot + n = \frac{n(n+1)}{2}
holds :: \text{arg }\mathop{\text{min}}_x (x - a)^2 = a
holds :: (1行目) \quad a + b = b + a
undecided :: \operatorname{argmin}_x (y - a)^2 = a
holds :: \int_0^a{x^2 dx} = \frac{a^3}{3}
holds :: \int_0^1{\int_0^1{x y \, dx} dy} = \frac14
holds :: $x^2 \cdot x = x^3$
holds :: x² − y² = (x − y)·(x + y)
holds :: \mathbb{E}_{}[2x] = 2\mathbb{E}_{}[x]
holds :: \frac{2.}{4} = 0.5
holds :: p(Y^+ | X) p(X) = p(Y^+, X)
holds :: \partial (x^2 y)/\partial x = 2xy
holds :: 3 \partial^2 (x^2 y^2)/\partial x \partial y = 12xy
broken :: \partial (x^2 y)/\partial y = 2xy
holds :: 1\,000 x = 10^3 x
holds :: a + b = b + a, \quad ab = ba
broken :: a + b = b + a, \quad ab = ba + 1
holds :: \sqrt{x^2} = x \quad \text{for } x > 0
broken :: \sqrt{x^2} = x
unreadable :: (a + b = b + a
unreadable :: a + = b
unreadable :: \alpah + 1 = 1 + \alpha
""")

test_what_sympy_reads_and_prints = table(r"""
holds :: 6 \div 3 \times 2 = 4
holds :: \log_2 8 = 3
holds :: \log_a x = \frac{\ln x}{\ln a}
holds :: \lg 100 = 2
holds :: \lim_{x \to 0} \frac{\sin x}{x} = 1
holds :: \lim_{x \to 0^+} x \ln x = 0
holds :: \lfloor 7/2 \rfloor + \lceil 7/2 \rceil = 7
holds :: \sqrt[3]{8x^3} = 2x
holds :: \left||x| - |x|\right| = 0
holds :: ||x| - 1| = |1 - |x||
holds :: \sin^{2}{\left(x \right)} + \cos^{2}{\left(x \right)} = 1
holds :: \operatorname{asin}{\left(x \right)} = \sin^{-1} x
holds :: \frac{d}{d x} f{\left(x \right)}^2 = 2 f{\left(x \right)} f'(x) @@ f: function
holds :: \frac{d^{2}}{d x^{2}} x^3 = 6 x
holds :: \int\limits_{0}^{1} x^{2}\, dx = \frac{1}{3}
holds :: \sum_{\substack{1 \leq i \leq n\\1 \leq j \leq m}} i j = \frac{n(n+1)m(m+1)}{4}
holds :: {\binom{n}{2}} = \frac{n \left(n - 1\right)}{2}
holds :: {n \choose 2} = {n(n-1) \over 2}
holds :: \left(n + 1\right)! = (n+1) n!
holds :: \Gamma\left(x + 1\right) = x \Gamma\left(x\right)
holds :: \left|{x}\right|^2 = x^2
holds :: \left[\begin{matrix}a & b\\c & d\end{matrix}\right]^T = \begin{pmatrix} a & c \\ b & d \end{pmatrix}
holds :: \max\left(x, y\right) + \min\left(x, y\right) = x + y
holds :: \begin{cases} x & \text{for}\: x > 0 \\- x & \text{otherwise} \end{cases} = |x|
holds :: 7 \bmod 3 = 1
holds :: \log{\left(x \right)}^{2} = \ln x \ln x
holds :: e^{- x} \operatorname{sign}{\left(x \right)} x = |x| e^{-x}
""")

test_reach = table(r"""
holds :: 1/2x = \frac{1}{2x}
holds :: 1/2 \ln x = \ln \sqrt{x}
holds :: a/b/c = \frac{a}{bc}
holds :: \ln x / \ln 2 = \log_2 x
holds :: \ln (x)^2 = 2 \ln |x|
holds :: \sin(x)^2 = 1 - \cos(x)^2
holds :: \ln \exp x = x
holds :: \exp -x^2 = e^{-x^2}
holds :: a \cdot -b = -ab
holds :: \sum_i -x_i = -\sum_i x_i
holds :: \prod_{i=1}^N a_i \prod_{j=1}^N b_j = \prod_{i=1}^N a_i b_i
broken :: \prod_{i=1}^N c a_i = c \prod_{i=1}^N a_i
holds :: \frac{d}{dx} x e^x = (1 + x) e^x
broken :: \frac{d}{dx}(x^2) e^x = 2x e^x
holds :: \frac{d}{dx}(x^2) \cdot e^x = 2x e^x
broken :: \nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = \mathbf{A} \mathbf{x} @@ \mathbf{A}: symmetric
holds :: \int_0^1 x + 1 \, dx = \frac32
holds :: \int_1^2 \frac{dx}{x} = \ln 2
holds :: \int_0^1 dx \, x^2 = \frac13
holds :: \int_0^1 \int_0^x y \, dy \, dx = \frac16
holds :: \iint e^{-x^2 - y^2} dx \, dy = \pi
holds :: d(\mathbf{X}^{-1}) = -\mathbf{X}^{-1} \, d\mathbf{X} \, \mathbf{X}^{-1}
broken :: d(\mathbf{X}^{-1}) = \mathbf{X}^{-1} \, d\mathbf{X} \, \mathbf{X}^{-1}
holds :: \int x^2 \, dx = \frac{x^3}{3} + C
broken :: \int x^2 \, dx = \frac{x^3}{2} + C
holds :: \int x e^x dx = x e^x - \int e^x dx
holds :: \int_0^1 \ln x \, dx = \left[ x \ln x - x \right]_0^1
holds :: x^2 \Big|_0^3 = 9
holds :: a \left.\frac{d x^2}{dx}\right|_{x=3} = 6a
""")

test_dots = table(r"""
holds :: 1 + 2 + \cdots + n = \frac{n(n+1)}{2}
broken :: 1 + 2 + \cdots + n = \frac{n(n-1)}{2}
holds :: 1 + 3 + \dots + (2n - 1) = n^2
holds :: 1 + 2 + \ldots + 100 = 5050
holds :: x_1 + x_2 + \ldots + x_N = \sum_{n=1}^N x_n
holds :: x_1 x_2 \cdots x_N = \prod_{n=1}^N x_n
holds :: 1 + x + \dots + x^{n-1} = \frac{1 - x^n}{1 - x}
holds :: 1 + r + r^2 + \cdots = \frac{1}{1 - r} @@ 0 < r < 1
holds :: 1 - r + r^2 - r^3 + \cdots = \frac{1}{1 + r} @@ 0 < r < 1
holds :: 1 + x + \frac{x^2}{2!} + \frac{x^3}{3!} + \cdots = e^x
holds :: n(n-1) \cdots (n-k+1) = \frac{n!}{(n-k)!} @@ k \le n ;; n, k: positive integer
holds :: n (n-1) \cdots 2 \cdot 1 = n!
holds :: \frac{1}{N}(x_1^2 + \cdots + x_N^2) = \frac1N \sum_{n=1}^N x_n^2
holds :: (x_1, \ldots, x_N)(y_1, \ldots, y_N)^T = \sum_{n=1}^N x_n y_n
undecided :: 1 + 5 + \cdots + \sin x = 0
""")

test_ranges = table(r"""
holds :: \left(\sum_i x_i\right)^2 = \sum_{i,j} x_i x_j
holds :: \left(\sum_{i=1}^N x_i\right)^2 = \sum_{i=1}^N x_i^2 + 2 \sum_{i<j} x_i x_j
holds :: \left(\sum_{i=1}^N x_i\right)^2 = \sum_{i=1}^N x_i^2 + \sum_{i \ne j} x_i x_j
holds :: \sum_{i,j=1}^N x_i x_j = \sum_{i=1}^N x_i^2 + 2\sum_{1 \le i < j \le N} x_i x_j
holds :: \sum_{k=1}^K x_k = x_j + \sum_{k \ne j} x_k
holds :: \sum_{k=1}^K x_k = x_j + \sum_{k=1, k \neq j}^K x_k
holds :: \sum_{k \ge 0} \frac{x^k}{k!} = e^x
holds :: \sum_{x \in \{0, 1\}} \mu^x (1 - \mu)^{1 - x} = 1 @@ \mu: probability
holds :: \sum_{n \in C} (x_n + y_n) = \sum_{n \in C} x_n + \sum_{n \in C} y_n
broken :: \sum_{n \in C} x_n y_n = \sum_{n \in C} x_n \sum_{m \in C} y_m
holds :: \sum_k \delta_{jk} x_k = x_j
holds :: \max_i x_i \ge \frac1N \sum_{i=1}^N x_i
holds :: \sum_{i=1}^m (x^{(i)} - 1) = \sum_{i=1}^m x^{(i)} - m
""")

test_matrices = table(r"""
holds :: \mathbf{x} \cdot \mathbf{y} = \langle \mathbf{y}, \mathbf{x} \rangle
holds :: ||\mathbf{x}||_2^2 = \mathbf{x}^T \mathbf{x}
holds :: \|\mathbf{A}\|_F^2 = \operatorname{tr}(\mathbf{A}^T \mathbf{A})
holds :: \|\mathbf{x}\|_1 \ge \|\mathbf{x}\|
holds :: (\mathbf{A}\mathbf{B})_{ij} = \sum_k \mathbf{A}_{ik} \mathbf{B}_{kj}
holds :: \mathbf{x}^T \mathbf{A} \mathbf{x} = \sum_i \sum_j x_i A_{ij} x_j
broken :: \mathbf{x}^T \mathbf{A} \mathbf{y} = \sum_i \sum_j x_i A_{ji} y_j
holds :: \operatorname{Tr}(A) = \sum_{i=1}^N A_{ii} @@ A: matrix N
holds :: \mathbf{A}^{-T} = (\mathbf{A}^T)^{-1}
holds :: \operatorname{diag}(\mathbf{a}) \mathbf{b} = \mathbf{a} \odot \mathbf{b}
holds :: \mathbf{1}^T \mathbf{1} = N @@ \mathbf{1}: vector N
holds :: \mathbf{1}_N^T \mathbf{1}_N = N
holds :: \operatorname{Tr}(\mathbf{I}_D) = D
holds :: (\mathbf{A} \otimes \mathbf{B})^T = \mathbf{A}^T \otimes \mathbf{B}^T
holds :: \begin{vmatrix} a & b \\ c & d \end{vmatrix} = ad - bc
holds :: |c \mathbf{A}| = c^D |\mathbf{A}|
holds :: (X^T X)^{-1} X^T X w = I w @@ X: matrix N x M ;; w: vector M ;; N > M
holds :: (AB)^T = B^T A^T
broken :: \mathbf{x} \mathbf{y} = \mathbf{y}^T \mathbf{x}
broken :: \mathbf{A} + 1 = 1 + \mathbf{A}
broken :: \mathbf{A} \mathbf{A} = \mathbf{A}^2 @@ \mathbf{A}: matrix N x M
holds :: \mathbf{A}^T \mathbf{A} \succeq 0
holds :: \mathbf{A} = \mathbf{A}^T \mathbf{I} @@ \mathbf{A} = \mathbf{A}^T
holds :: \mathbf{Q}^{-1} = \mathbf{Q}^T @@ \mathbf{Q}^T \mathbf{Q} = \mathbf{I}
""")

test_derivatives = table(r"""
holds :: \frac{\partial}{\partial \sigma^2} \ln \sigma^2 = \frac{1}{\sigma^2}
holds :: \frac{\partial^2}{\partial (\sigma^2)^2} \ln \sigma^2 = -\frac{1}{\sigma^4}
holds :: \frac{\partial^2}{\partial x \partial y} x^2 y^2 = 4xy
holds :: \frac{\partial}{\partial \ln s} s^2 = 2 s^2
holds :: \partial_x x^2 = 2x
holds :: \frac{\partial}{\partial \boldsymbol{\Sigma}^{-1}} \ln |\boldsymbol{\Sigma}| = -\boldsymbol{\Sigma}
holds :: \frac{\partial}{\partial A_{ij}} \operatorname{Tr}(\mathbf{A}\mathbf{B}) = B_{ji}
holds :: \frac{\partial \mathbf{A}\mathbf{x}}{\partial \mathbf{x}} = \mathbf{A}
holds :: \nabla \nabla \mathbf{w}^T \mathbf{A} \mathbf{w} = \mathbf{A} + \mathbf{A}^T
holds :: \nabla E(\mathbf{w}) = 2 \mathbf{w} @@ E(\mathbf{w}) = \mathbf{w}^T \mathbf{w}
holds :: \nabla f(\mathbf{x} + \mathbf{d})^T \mathbf{d} = 2(\mathbf{x} + \mathbf{d})^T \mathbf{d} @@ f(\mathbf{x}) = \|\mathbf{x}\|^2
holds :: \frac{\partial E}{\partial w} = \frac{\partial E}{\partial y} \frac{\partial y}{\partial w} @@ y = wx ;; E = (y - t)^2
broken :: \frac{\partial E}{\partial w} = \frac{\partial E}{\partial y} w @@ y = wx ;; E = (y - t)^2
holds :: \frac{\partial E}{\partial y_j} = y_j - t_j @@ y_k = \tanh a_k ;; E = \frac12 \sum_{k=1}^K (y_k - t_k)^2
holds :: \frac{dz}{dx} = \frac{dz}{dy} \frac{dy}{dx}
holds :: \frac{d}{dx} y^2 = 2y \frac{dy}{dx}
broken :: \frac{d}{dx} y^2 = y \frac{dy}{dx}
holds :: \frac{\partial}{\partial x} \mathbf{A}^{-1} = -\mathbf{A}^{-1} \frac{\partial \mathbf{A}}{\partial x} \mathbf{A}^{-1}
holds :: \sigma'(a) = \sigma(a)(1 - \sigma(a))
holds :: f''(x) = 6x @@ f(x) = x^3
holds :: \frac{d}{dx} \ln \Gamma(x) = \psi(x)
holds :: \frac{\delta}{\delta y(x)} \int y(x)^2 dx = 2 y(x) @@ y: function
holds :: \frac{\delta F}{\delta y(x)} = -2y''(x) @@ y: function ;; F = \int y'(x)^2 dx
holds :: f(x + h) = f(x) + h f'(x) + O(h^2) @@ f: function
broken :: f(x + h) = f(x) + h f'(x) + O(h^3) @@ f: function
holds :: \frac{f(x + h) - f(x - h)}{2h} = f'(x) + O(h^2) @@ f: function
holds :: \ln(1 + x) = x - \frac{x^2}{2} + o(x^2)
holds :: \frac{n + 1}{n} = 1 + O(1/n)
undecided :: \frac{\partial E}{\partial w_j} = x_j
""")
