"""Each rule proves an example, and none proves a mistyped example that the numeric judge refutes."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from benchmarks.typos import KINDS, plant
from prml_check.meaning.values.errors import NoMeaning
from prml_check.numeric.finding import Held, Refuted
from prml_check.numeric.judge import examine
from prml_check.symbolic.prove import prove
from prml_check.symbolic.rules import Rule
from tests.support import claim

# RULE :: claim @@ given ;; symbol: kind ;; wrt symbol ;; if hypothesis
EXAMPLES = dict(
    line.split(" :: ")
    for line in r"""
ALGEBRA :: (a + b)^2 = a^2 + 2ab + b^2
FRACTIONS :: \frac{1}{x} - \frac{1}{x + 1} = \frac{1}{x^2 + x}
LOGARITHMS :: \ln(a^2 b) = 2 \ln a + \ln b @@ a, b: positive
POWERS :: (a b)^{1/2} a^{1/2} = a \sqrt{b} @@ a, b: positive
ABSOLUTE_VALUE :: |a + 1| = a + 1 @@ a: positive
FUNCTION :: \binom{n}{2} = \frac{n!}{2 (n - 2)!} @@ n: positive integer
TRIGONOMETRY :: \sin 2x = 2 \sin x \cos x
GAMMA :: \Gamma(a + 2) = (a + 1) a \Gamma(a) @@ a: positive
CASES :: x^2 = 4 @@ if x = 2 \text{ or } x = -2
SUM_LINEARITY :: \sum_{n=1}^N (2 x_n + y_n) = 2 \sum_{n=1}^N x_n + \sum_{n=1}^N y_n
INTEGRAL_LINEARITY :: \int_0^1 (2 f(x) + g(x)) dx = 2 \int_0^1 f(x) dx + \int_0^1 g(x) dx
RENAMING :: \sum_{n=1}^N x_n^2 = \sum_{m=1}^N x_m^2
FUBINI :: \int \int f(x) p(x, y) dx dy = \int f(x) p(x) dx
COUNTING :: \sum_{n=1}^N 2c = 2Nc
WRITING_OUT :: \sum_{n=1}^3 x_n = x_1 + x_2 + x_3
SHIFT :: \sum_{n=0}^{N-1} x_{n+1} = \sum_{n=1}^N x_n
SPLITTING :: \sum_{n=1}^{N+1} x_n = x_{N+1} + \sum_{n=1}^N x_n
TRIANGLE :: \left(\sum_{i=1}^N x_i\right)^2 = \sum_{i=1}^N x_i^2 + 2 \sum_{i=1}^N \sum_{j=1}^{i-1} x_i x_j
DELTA :: \sum_{i=1}^N \sum_{j=1}^N \delta_{ij} x_i y_j = \sum_{i=1}^N x_i y_i
POWER_SUM :: \sum_{n=1}^N n = \frac{N (N + 1)}{2}
SERIES :: \sum_{n=0}^\infty r^n = \frac{1}{1 - r} @@ r: probability
PRODUCT :: \prod_{n=1}^N 2 x_n = 2^N \prod_{n=1}^N x_n
INDUCTION :: \sum_{n=1}^N \frac{1}{n (n + 1)} = \frac{N}{N + 1}
TRANSPOSE :: (\mathbf{A} \mathbf{B})^T = \mathbf{B}^T \mathbf{A}^T
INVERSE :: (\mathbf{A} \mathbf{B})^{-1} = \mathbf{B}^{-1} \mathbf{A}^{-1} @@ \mathbf{A}, \mathbf{B}: matrix D
RANK_ONE :: (\mathbf{A} + \mathbf{v} \mathbf{v}^T)^{-1} = \mathbf{A}^{-1} - \frac{\mathbf{A}^{-1} \mathbf{v} \mathbf{v}^T \mathbf{A}^{-1}}{1 + \mathbf{v}^T \mathbf{A}^{-1} \mathbf{v}}
MATRIX_EQUATIONS :: (\mathbf{I} + \mathbf{A} \mathbf{B})^{-1} \mathbf{A} = \mathbf{A} (\mathbf{I} + \mathbf{B} \mathbf{A})^{-1}
TRACE :: \mathrm{Tr}(\mathbf{A} \mathbf{B} \mathbf{C}) = \mathrm{Tr}(\mathbf{C} \mathbf{A} \mathbf{B})
DETERMINANT :: |\mathbf{A} \mathbf{B}^{-1}| = |\mathbf{A}| / |\mathbf{B}|
DETERMINANT_LEMMA :: |\mathbf{I} + \mathbf{a} \mathbf{b}^T| = 1 + \mathbf{a}^T \mathbf{b}
ENTRIES :: (\mathbf{A} \mathbf{B})_{ij} = \sum_{k=1}^D (\mathbf{A})_{ik} (\mathbf{B})_{kj} @@ \mathbf{A}, \mathbf{B}: matrix D
BLOCKS :: \begin{pmatrix} \mathbf{A} & \mathbf{B} \end{pmatrix} \begin{pmatrix} \mathbf{x} \\ \mathbf{y} \end{pmatrix} = \mathbf{A} \mathbf{x} + \mathbf{B} \mathbf{y}
SCHUR :: \begin{vmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{vmatrix} = |\mathbf{D}| |\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}|
DERIVATIVE :: \frac{d}{dx} x^2 e^x = (2x + x^2) e^x
LEIBNIZ :: \frac{d}{da} \int_0^1 f(x) e^{a x} dx = \int_0^1 x f(x) e^{a x} dx
ANTIDERIVATIVE :: \int_0^a x^2 dx = \frac{a^3}{3}
SUBSTITUTION :: \int_0^1 f(2x) dx = \frac{1}{2} \int_0^2 f(u) du
PARTS :: \int_0^1 x f'(x) dx = f(1) - \int_0^1 f(x) dx
GAUSSIAN :: \int_{-\infty}^\infty e^{-a x^2} dx = \sqrt{\pi / a} @@ a: positive
EULER_INTEGRAL :: \int_0^\infty x^{a-1} e^{-bx} dx = \Gamma(a) b^{-a} @@ a, b: positive
LIMIT :: \lim_{x \to \infty} \frac{2x + 1}{x} = 2
DENSITY :: \mathrm{Bern}(x | \mu) = \mu^x (1 - \mu)^{1 - x}
PRODUCT_RULE :: p(x, y) = p(x | y) p(y)
SUM_RULE :: \int p(x, y) dy = p(x)
INDEPENDENCE :: p(x, y) = p(x) p(y) @@ x \perp y
EXPECTATION :: \mathbb{E}[x^2] = \int x^2 p(x) dx
MOMENTS :: \mathbb{E}[x^2] = \mu^2 + \sigma^2 @@ x \sim \mathcal{N}(\mu, \sigma^2)
DRAWS :: \mathbb{E}\left[\left(\sum_{n=1}^N x_n\right)^2\right] = N \sigma^2 @@ x_n \sim \mathcal{N}(0, \sigma^2)
EQUATION :: a^2 + ab = a @@ a + b = 1
MULTIPLE :: 2 x^2 + 2 y^2 = 2 @@ if x^2 + y^2 = 1
CONSTANT :: e^{x + a} \propto e^x @@ wrt x
SIGNS :: a + b^2 > 0 @@ a: positive
SQUARE :: a^2 + b^2 + 1 \ge ab + a
TERMWISE :: \sum_{n=1}^N (x_n^2 + y_n^2) \ge \sum_{n=1}^N 2 x_n y_n
MONOTONE :: \ln(a + b) \ge \ln a @@ a, b: positive
TANGENT :: \ln x \le x - 1
JENSEN :: f(\mathbb{E}[x]) \le \mathbb{E}[f(x)] @@ f: convex
CAUCHY_SCHWARZ :: (\mathbf{a}^T \mathbf{b})^2 \le (\mathbf{a}^T \mathbf{a}) (\mathbf{b}^T \mathbf{b})
""".strip().splitlines()
)


def posed(goal, setting):
    parts = setting.split(" ;; ") if setting else []
    return claim(
        goal,
        given=[part for part in parts if ": " not in part and not part.startswith(("wrt ", "if "))],
        symbols=dict(part.split(": ") for part in parts if ": " in part),
        wrt=[part[4:] for part in parts if part.startswith("wrt ")],
        hypothesis=next((part[3:] for part in parts if part.startswith("if ")), None),
    )


every_rule = pytest.mark.parametrize("rule", Rule, ids=lambda rule: rule.name)


@every_rule
def test_the_rule_proves_its_example(rule):
    example = posed(*EXAMPLES[rule.name].partition(" @@ ")[::2])
    proof = prove(example)
    assert proof and rule.title in proof.rules, proof
    assert isinstance(examine(example), Held)


@every_rule
def test_no_false_variant_is_proved(rule):
    goal, _, setting = EXAMPLES[rule.name].partition(" @@ ")
    mutants = {plant(goal, kind, Random(seed)) for kind in KINDS for seed in range(3)} - {None}
    for mutant in [*sorted(mutants), f"{goal} + 1"]:
        with suppress(NoMeaning):
            variant = posed(mutant, setting)
            assert not (prove(variant) and isinstance(examine(variant), Refuted)), mutant


@every_rule
def test_the_manual_states_its_condition(rule):
    manual = Path(__file__).parents[2].joinpath("docs/proofs.md").read_text(encoding="utf-8")
    assert f"| {rule.title} | {rule.condition} |" in manual
