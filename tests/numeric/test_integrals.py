"""Integrals of explicit functions, and means under named distributions."""

from tests.numeric.cases import assert_held, assert_refuted, each


@each(r"""
    \int_0^1 x e^x dx = 1
    \int_a^b x^2 dx = \frac{b^3 - a^3}{3}
    \int_{-1}^2 |x| dx = \frac52
    \int_0^{2\pi} |\sin x| dx = 4
    \int_0^1 \ln x \, dx = -1
    \int_0^1 x^{a-1} (1-x)^{b-1} dx = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)} ; a, b : positive
    \int_0^\infty x^2 \lambda e^{-\lambda x} dx = \frac{2}{\lambda^2}
    \int_{-\infty}^\infty \frac{1}{1 + (z - 300)^2} dz = \pi
    \int_{-\infty}^\infty x \mathcal{N}(x | 500, 10^{-4}) dx = 500
    \int_{-\infty}^\infty e^{-x - e^{-x}} dx = 1
    \int \mathcal{N}(y | ax, s) \mathcal{N}(x | m, v) dx = \mathcal{N}(y | am, s + a^2 v) ; s, v : positive
    \int \mathcal{N}(\mathbf{y} | \mathbf{A}\mathbf{x}, \mathbf{L}) \mathcal{N}(\mathbf{x} | \mathbf{m}, \mathbf{S}) d\mathbf{x} = \mathcal{N}(\mathbf{y} | \mathbf{A}\mathbf{m}, \mathbf{L} + \mathbf{A}\mathbf{S}\mathbf{A}^T)
    \int\int x y \mathcal{N}(y | x, 1) \mathcal{N}(x | m, v) dy dx = m^2 + v ; v : positive
    -\int \mathcal{N}(\mathbf{x} | \mathbf{m}, \mathbf{S}) \ln \mathcal{N}(\mathbf{x} | \mathbf{m}, \mathbf{S}) d\mathbf{x} = \frac12 \ln|2\pi e \mathbf{S}|
    \int x \sum_{k=1}^K c_k \mathcal{N}(x | \mu_k, 1) dx = \sum_{k=1}^K c_k \mu_k
    \int_0^\infty \mathcal{N}(x | \mu, \tau^{-1}) \mathrm{Gam}(\tau | a, b) d\tau = \mathrm{St}(x | \mu, a/b, 2a) ; a, b : positive
    \int_0^1 \int_0^x x y \, dy dx = \frac18
    \int_0^{2\pi} \int_0^\infty e^{-r^2/2} r \, dr d\theta = 2\pi
    \int_0^1 f(3x) dx = \frac13 \int_0^3 f(u) du ; f : function
    \int f(x + a) dx = \int f(x) dx ; f : function
    \int \frac{x}{s} f(\frac{x - m}{s}) dx = m + s \int u f(u) du ; f : density ; s : positive
    \mathbb{E}[x^4] = 3\sigma^4 ; x \sim \mathcal{N}(0, \sigma^2)
    \mathbb{E}[e^x] = e^{\mu + v/2} ; x \sim \mathcal{N}(\mu, v)
    \mathbb{E}[|x|] = \sqrt{2/\pi} ; x \sim \mathcal{N}(0, 1)
    \mathbb{E}[(\sum_{n=1}^N x_n)^2] = N^2 \mu^2 + N v ; x_n \sim \mathcal{N}(\mu, v)
    \mathbb{E}[\mathbf{x}^T \mathbf{A} \mathbf{x}] = \mathrm{Tr}(\mathbf{A}\mathbf{S}) + \mathbf{m}^T \mathbf{A} \mathbf{m} ; \mathbf{x} \sim \mathcal{N}(\mathbf{m}, \mathbf{S})
    \mathbb{E}[\ln x] = \psi(a) - \ln b ; x \sim \mathrm{Gam}(a, b)
    \operatorname{var}[\sum_{n=1}^N x_n] = N a / b^2 ; x_n \sim \mathrm{Gam}(a, b)
    \operatorname{var}[m] = N \mu (1 - \mu) ; m \sim \mathrm{Bin}(N, \mu)
    \mathbb{E}[k^2] = \lambda + \lambda^2 ; k \sim \mathrm{Poisson}(\lambda)
""")
def test_true_claims_hold(line):
    assert_held(line)


@each(r"""
    \int_0^1 x e^x dx = e - 1
    \int_{-1}^2 |x| dx = \frac32
    \int_{-1}^2 \frac{3}{x^4} dx = -\frac98
    \int_{-1}^1 \frac{1}{x} dx = 0
    \int_1^\infty \frac{1}{x} dx = 1
    \int_0^{\pi} \frac{1}{\cos^2 x} dx = 0
    \int_{-\infty}^\infty \frac{x}{\pi(1 + x^2)} dx = 0
    \int_{-\infty}^\infty e^{x^2} dx = \sqrt{\pi}
    \int_0^\infty \mathcal{N}(x | 500, 10^{-4}) dx = 0
    \int_0^1 (e^x + e^{-50} x) dx = e - 1
    \int_0^\infty e^{-x} (1 + 10^{-30} x) dx = 1
    \int \exp(-\frac12 \mathbf{w}^T \mathbf{A} \mathbf{w}) d\mathbf{w} = (2\pi)^{M/2} |\mathbf{A}|^{1/2} ; \mathbf{A} : positive definite matrix M
    \int_0^1 \int_0^x x y \, dy dx = \frac14
    \int_0^1 f(3x) dx = \int_0^3 f(u) du ; f : function
    \int f(2x) dx = \int f(x) dx ; f : function
    \mathbb{E}[x^4] = \sigma^4 ; x \sim \mathcal{N}(0, \sigma^2)
    \mathbb{E}[(\sum_{n=1}^N x_n)^2] = N \mu^2 + N v ; x_n \sim \mathcal{N}(\mu, v)
    \mathbb{E}[\ln x] = \ln a - \ln b ; x \sim \mathrm{Gam}(a, b)
    \mathbb{E}[\max(x, 0)] = \max(\mu, 0) ; x \sim \mathcal{N}(\mu, 1)
""")
def test_false_claims_are_refuted(line):
    assert_refuted(line)
