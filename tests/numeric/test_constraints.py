"""Givens, premises, inequalities and constants of proportion."""

from tests.numeric.cases import assert_held, assert_refuted, each


@each(r"""
    \sum_{k=1}^K w_k (x_k - m) = \sum_{k=1}^K w_k x_k - m ; \sum_{k=1}^K w_k = 1
    \sum_i n_i / N = 1 ; \sum_i n_i = N ; n, N : positive integer
    (x + y)^2 = 1 + 2xy ; x^2 + y^2 = 1
    |x - 3.7| < 0.01 ; 3.695 < x ; x < 3.705
    a < c ; a < b ; b < c
    \mathbf{P}^3 = \mathbf{P} ; \mathbf{P}^2 = \mathbf{P} ; \mathbf{P} : matrix D
    \mathbf{x}^T \mathbf{U}^T \mathbf{U} \mathbf{x} = \mathbf{x}^T \mathbf{x} ; \mathbf{U}^T \mathbf{U} = \mathbf{I} ; \mathbf{U} : matrix N x M
    x = -b/a ; if ax + b = 0 ; a : nonzero
    x = y ; if (x - y)^2 = 0
    x = y ; if x^2 - 2xy + y^2 = 0
    \mu = \frac{1}{N} \sum_{n=1}^N x_n ; if \frac{\partial}{\partial \mu} \sum_{n=1}^N (x_n - \mu)^2 = 0
    \mathbf{w} = (\mathbf{X}^T \mathbf{X})^{-1} \mathbf{X}^T \mathbf{t} ; if \mathbf{X}^T (\mathbf{X}\mathbf{w} - \mathbf{t}) = \mathbf{0} ; \mathbf{X} : matrix N x M
    (\mathbf{A}^{-1})^T = \mathbf{A}^{-1} ; if \mathbf{A} = \mathbf{A}^T
    x^2 > 1 ; if x > 1
    \ln x \le x - 1
    e^x > 0
    \frac{1}{1 + e^{-x}} < 1
    \sqrt{ab} \le \frac{a + b}{2} ; a, b : nonnegative
    (\mathbf{a}^T \mathbf{b})^2 \le \|\mathbf{a}\|^2 \|\mathbf{b}\|^2
    \sum_{k=1}^K r_k \ln f_k \le \ln \sum_{k=1}^K r_k f_k ; r, f : positive ; \sum_{k=1}^K r_k = 1
    \mathbf{x}^T \mathbf{A} \mathbf{x} > 0 ; \mathbf{A} : positive definite matrix D ; \mathbf{x} : nonzero vector D
    e^{-(x - \mu)^2/2} \propto e^{x\mu - \mu^2/2} ; wrt \mu
    \sum_{n=1}^N (x_n - \mu)^2 = N\mu^2 - 2\mu \sum_{n=1}^N x_n + \text{const} ; wrt \mu
""")
def test_true_claims_hold(line):
    assert_held(line)


@each(r"""
    \sum_{k=1}^K w_k^2 = 1 ; \sum_{k=1}^K w_k = 1
    y = \sqrt{1 - x^2} ; x^2 + y^2 = 1
    x = 0 ; if xy = 0
    x = y ; if a(x - y) = 0
    x = a ; if x^2 = a^2
    x = 3 ; if (x - 3)(x + 2) = 0
    x = 1 ; if (x - 1)(x - 2)(x - 3) = 0
    \sqrt{x + 6} = x ; if x + 6 = x^2
    x = y ; if \sin x = \sin y
    \mathbf{x} = \mathbf{y} ; if \mathbf{A}\mathbf{x} = \mathbf{A}\mathbf{y} ; \mathbf{A} : matrix D
    \mu = \sum_{n=1}^N x_n ; if \frac{\partial}{\partial \mu} \sum_{n=1}^N (x_n - \mu)^2 = 0
    x > 1 ; if x^2 > 1
    x > 0 ; if x \ge 0
    x > y ; if 3x \ge 3y
    ac \le bc ; a \le b
    (x - 3.7)^2 - 0.0001 \ge 0
    x^2 - 7.4x + 13.6899 \ge 0
    (x - 3.7)^2 > 0
    \ln x < x - 1
    x^2 + y^2 > 2xy
    x^2 \ge x
    e^x \ge 1 + x + x^2/2
    x^4 \le e^x + 1000 ; x : positive
    n^2 \le 2^n ; n : positive integer
    \mathbf{x}^T \mathbf{A} \mathbf{x} > 0 ; \mathbf{A} : positive definite matrix D
    e^{-(x - \mu)^2/2} \propto e^{x\mu} ; wrt \mu
    \sum_{n=1}^N (x_n - \mu)^2 = \mu^2 - 2\mu \sum_{n=1}^N x_n + \text{const} ; wrt \mu
""")
def test_false_claims_are_refuted(line):
    assert_refuted(line)
