"""Derivatives, limits and series."""

from prml_check.numeric.finding import Held
from prml_check.numeric.judge import examine
from tests.numeric.cases import assert_held, assert_refuted, each, read


@each(r"""
    \frac{d}{dx} f(x^2) = 2x f'(x^2) ; f : function
    \frac{d^4}{dx^4} \sin(2x) = 16 \sin(2x)
    \frac{d}{dx} |x| = \operatorname{sign}(x)
    \frac{d^2}{dx^2} f(g(x)) = f''(g(x)) g'(x)^2 + f'(g(x)) g''(x) ; f, g : function
    \frac{\partial}{\partial \mathbf{A}} \ln|\mathbf{A}| = (\mathbf{A}^{-1})^T ; \mathbf{A} : matrix D
    \frac{\partial}{\partial \mathbf{x}} (\mathbf{A}\mathbf{x}) = \mathbf{A}
    \nabla_{\mathbf{x}} \nabla_{\mathbf{x}} (\mathbf{x}^T \mathbf{A} \mathbf{x}) = \mathbf{A} + \mathbf{A}^T
    \frac{\partial}{\partial \sigma^2} \ln \mathcal{N}(x|0,\sigma^2) = \frac{x^2}{2\sigma^4} - \frac{1}{2\sigma^2}
    \frac{\partial}{\partial x_j} \sum_{n=1}^N x_n \ln x_n = 1 + \ln x_j ; j \le N ; j : positive integer
    \frac{d}{da} \int_0^a e^{-a x^2} dx = e^{-a^3} - \int_0^a x^2 e^{-a x^2} dx
    \lim_{x \to 0} \frac{1 - \cos x}{x^2} = \frac12
    \lim_{n \to \infty} (1 + x/n)^n = e^x
    \lim_{x \to 0^+} x \ln x = 0
    \lim_{h \to 0} \frac{f(x + h) - f(x)}{h} = f'(x) ; f : function
    \frac{f(x+h) - f(x-h)}{2h} = f'(x) + \frac{h^2}{6} f'''(x) + O(h^4) ; f : function
    \lim_{N \to \infty} \frac{1}{N^3} \sum_{n=1}^N n^2 = \frac13
    [x^2 e^{-x}]_0^\infty = 0
    \sum_{k=0}^\infty r^k = \frac{1}{1 - r}
    \sum_{k=0}^\infty \frac{x^k}{k!} = e^x
    \sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}
    \sum_{k=1}^\infty \frac{(-1)^{k+1}}{k} = \ln 2
    \sum_{k=1}^\infty \frac{1}{k(k+1)} = 1
    \sum_{k=1}^\infty k r^k = r \frac{d}{dr} \sum_{k=0}^\infty r^k ; 0 < r < 1
    \sum_{t=0}^\infty \gamma^t r_t = r_0 + \gamma \sum_{t=0}^\infty \gamma^t r_{t+1} ; \gamma : probability
""")
def test_true_claims_hold(line):
    assert_held(line)


@each(r"""
    \frac{d}{dx} f(x^2) = f'(x^2) ; f : function
    \frac{d}{dx} (x + 10^{-60} x^2) = 1
    \frac{d^3}{dx^3} x^5 = 20 x^2
    \frac{\partial}{\partial \mathbf{A}} \ln|\mathbf{A}| = \mathbf{A}^{-1} ; \mathbf{A} : matrix D
    \nabla_{\mathbf{x}} (\mathbf{x}^T \mathbf{A} \mathbf{x}) = 2\mathbf{A}\mathbf{x}
    \lim_{x \to 0} \frac{\sin 2x}{x} = 1
    \lim_{x \to 0} \frac{|x|}{x} = 1
    \lim_{x \to \infty} \ln x = 0
    \frac{f(x+h) - f(x-h)}{2h} = f'(x) + \frac{h^2}{3} f'''(x) + O(h^4) ; f : function
    \frac{f(x+h) - f(x)}{h} = f'(x) + O(h^2) ; f : function
    \sum_{k=1}^\infty r^k = \frac{1}{1 - r}
    \sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{8}
    \sum_{k=1}^\infty \frac{1}{k} = 1
    \sum_{k=0}^\infty 2^k = -1
    \sum_{k=0}^\infty (-1)^k = \frac12
""")
def test_false_claims_are_refuted(line):
    assert_refuted(line)


@each(r"""
    \lim_{h \to 0^+} \frac{a}{h} = 0
    \lim_{h \to 0^+} \frac{a b c}{h} = 0
    \lim_{n \to \infty} (a n + b) = b
""")
def test_what_converges_only_at_special_values_does_not_hold(line):
    assert not isinstance(examine(read(line)), Held)
