"""Scalars, sums and matrices."""

from tests.numeric.cases import assert_held, assert_refuted, each


@each(r"""
    (a + b)^2 = a^2 + 2ab + b^2
    0.1x + 0.2x = 0.3x
    \sqrt[3]{x^3} = x
    \sqrt{x^2} = |x|
    \ln(e^{5000} + e^{5000 + x}) - 5000 = \ln(1 + e^x)
    \sqrt{x^2 + 10^{200}} - 10^{100} = \frac{x^2}{\sqrt{x^2 + 10^{200}} + 10^{100}}
    \lfloor n/3 \rfloor + \lfloor (n+1)/3 \rfloor + \lfloor (n+2)/3 \rfloor = n ; n : integer
    \max(a, b) = \frac{a + b + |a - b|}{2}
    \binom{n}{k} + \binom{n}{k-1} = \binom{n+1}{k} ; n, k : positive integer
    \psi(x + 1) = \psi(x) + 1/x
    \ln(x - 1000) + \ln(1001 - x) = \ln((x - 1000)(1001 - x))
    \ln \prod_{n=1}^N x_n = \sum_{n=1}^N \ln x_n
    \sum_{n=1}^N (x_{n+1} - x_n) = x_{N+1} - x_1
    \sum_{k=1}^K t_k \delta_{kj} = t_j ; j \le K ; j : positive integer
    \sum_i \delta_{ij} a_i = a_j
    \sum_{k=0}^N \binom{N}{k} a^k b^{N-k} = (a + b)^N
    \mathbf{Q}^T \mathbf{Q} \mathbf{x} = \mathbf{x} ; \mathbf{Q} : orthogonal matrix D
    \mathbf{A}^{1/2} \mathbf{A}^{1/2} = \mathbf{A} ; \mathbf{A} : positive definite matrix D
    \mathbf{A} \mathbf{B} = \mathbf{B} \mathbf{A} ; \mathbf{A}, \mathbf{B} : diagonal matrix D
    |\mathbf{I} + \mathbf{A}\mathbf{B}^T| = |\mathbf{I} + \mathbf{A}^T\mathbf{B}| ; \mathbf{A}, \mathbf{B} : matrix N x M
    \det\begin{pmatrix} \mathbf{C} & \mathbf{k} \\ \mathbf{k}^T & c \end{pmatrix} = (c - \mathbf{k}^T\mathbf{C}^{-1}\mathbf{k}) \det(\mathbf{C}) ; \mathbf{C} : positive definite matrix N ; \mathbf{k} : vector N
""")
def test_true_claims_hold(line):
    assert_held(line)


@each(r"""
    (a + b)^2 = a^2 + b^2
    x + e^{-50} x^2 = x
    x + e^{-2000} x^2 = x + 2e^{-2000} x^2
    e^{10^{-100} x} = 1
    \tanh(200) = 1
    \sqrt{(x + 8)^2} = x + 8
    \sqrt{(x + 800)^2} = x + 800
    \sqrt{a^2 b^2} = ab
    \arcsin(\sin x) = x
    \max(x, -20) = x
    (-1)^n = 1 ; n : integer
    \delta_{ij} = 0
    \delta_{ij} x_i = x_j
    \sum_{n=5}^N x_n = \sum_{n=5}^N x_n^2
    \sum_{n=1}^N x_n = x_1 + \sum_{n=2}^{N-1} x_n + x_N
    (\sum_{n=1}^N x_n)^2 = \sum_{n=1}^N x_n^2 + 2\sum_{n=1}^{N-1} x_n x_{n+1}
    \sum_{n=1}^N \sum_{m=1}^M a = N^2 a
    \mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A} ; \mathbf{A}, \mathbf{B} : symmetric matrix D
    |\mathbf{Q}| = 1 ; \mathbf{Q} : orthogonal matrix D
    |\mathbf{A}^T| = -|-\mathbf{A}| ; \mathbf{A} : matrix D
    \mathrm{Tr}(\mathbf{I}_D) = M
""")
def test_false_claims_are_refuted(line):
    assert_refuted(line)
