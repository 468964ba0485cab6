"""Unknown joint distributions."""

from tests.numeric.cases import assert_held, assert_refuted, each


@each(r"""
    p(x, y) = p(y|x) p(x)
    \int p(x, y) dy = p(x)
    \sum_z p(x|z) p(z) = p(x) ; z : discrete random
    \sum_{k=1}^K p(x|C_k) p(C_k) = p(x)
    p(x) \le 1 ; x : discrete random
    p(x, y|z) = p(x|z) p(y|z) ; x \perp y \mid z
    p(x|z) p(y|z) = p(x) p(y) ; x \perp z ; y \perp z
    p(a, b, c, d) = p(a) p(b|a) p(c|b) p(d|c) ; c \perp a \mid b ; d \perp a, b \mid c
    p(x|y) = p(x) ; p(x, y) = p(x) p(y)
    p(w|t) \propto p(t|w) p(w) ; wrt w
    \operatorname{var}[x] = \mathbb{E}[x^2] ; x : random ; \mathbb{E}[x] = 0
    \operatorname{var}[x + y] = \operatorname{var}[x] + \operatorname{var}[y] ; x, y : random ; \operatorname{cov}[x, y] = 0
    \operatorname{var}[\sum_{n=1}^N x_n] = N s ; x : random ; x_n \perp x_m ; \operatorname{var}[x_n] = s
    \mathbb{E}[\mathbb{E}[x|y]] = \mathbb{E}[x] ; x, y : random
    \mathbb{E}[x] > 0 ; x : random ; x > 0
    \mathbb{E}[x] \le \mathbb{E}[y] ; x, y : random ; x \le y
    \mathbb{E}[f(x)] \ge f(\mathbb{E}[x]) ; x : random ; f : convex function
    \mathbb{E}[xy]^2 \le \mathbb{E}[x^2] \mathbb{E}[y^2] ; x, y : random
    H[x, y] = H[y|x] + H[x]
    H[x] \ge 0 ; x : discrete random
    \int q(z) \ln \frac{p(x, z)}{q(z)} dz \le \ln p(x)
    H[x] \le \frac12 \ln(2\pi e \operatorname{var}[x])
    \int p(x|\theta) \frac{\partial}{\partial \theta} \ln p(x|\theta) dx = 0
    \frac{\partial}{\partial w} \ln p(w|t) = \frac{\partial}{\partial w} \ln p(t|w) + \frac{\partial}{\partial w} \ln p(w)
    \int_{-\infty}^a p(x) dx = 1 - \int_a^\infty p(x) dx
    \int q(z) \frac{\mathcal{N}(z|0, 1)}{q(z)} dz = 1
""")
def test_true_claims_hold(line):
    assert_held(line)


@each(r"""
    p(x, y) = p(x) p(y)
    p(x|y) = p(y|x)
    \int p(x|y) p(x) dy = p(x)
    p(x, y|z) = p(x|z) p(y|z) ; x \perp y ; z : random
    p(x, y, z) = p(x, y) p(z) ; x \perp z ; y \perp z
    p(x, y) = p(x) p(y) ; x \perp y \mid z ; z : random
    p(w|t) \propto p(t|w) ; wrt w
    \mathbb{E}[x^2 y^2] = \mathbb{E}[x^2] \mathbb{E}[y^2] ; x, y : random ; \operatorname{cov}[x, y] = 0
    \mathbb{E}[x^4] = 3 \mathbb{E}[x^2]^2 ; x : random ; \mathbb{E}[x] = 0
    \operatorname{var}[\sum_{n=1}^N x_n] = \sum_{n=1}^N \operatorname{var}[x_n] ; x : random
    \mathbb{E}[1/x] = 1/\mathbb{E}[x] ; x : positive random
    \mathbb{E}[f(x)] \le f(\mathbb{E}[x]) ; x : random ; f : convex function
    \mathbb{E}[f(x)] \ge f(\mathbb{E}[x]) ; x : random ; f : function
    H[x] \ge 0
    H[x, y] = H[x] + H[y]
    \int q(z) \ln \frac{p(x, z)}{q(z)} dz \ge \ln p(x)
    \frac{\partial}{\partial w} \ln p(w|t) = \frac{\partial}{\partial w} \ln p(w) ; t : random
    \int_{-\infty}^a p(x) dx = \int_a^\infty p(x) dx
""")
def test_false_claims_are_refuted(line):
    assert_refuted(line)
