"""Random expressions, each beside a rewrite that keeps its meaning or one that need not."""

import sympy
from hypothesis import given
from hypothesis import strategies as st

from prml_check import to_sympy
from prml_check.numeric.finding import Refuted
from prml_check.numeric.judge import examine
from prml_check.symbolic.prove import prove
from tests.fuzzing import fuzz
from tests.meaning.table import results
from tests.support import claim

# Each pair means the same for all A, B and C of its sort.
SCALAR_LAWS = [
    ("A + B", "B + A"),
    ("A (B + C)", "A C + B A"),
    ("(A - B)^2", "A^2 - 2 A B + B^2"),
    (r"\frac{A}{1 + B^2} + C", r"\frac{A + C + C B^2}{B^2 + 1}"),
    (r"\exp(A) \exp(B)", "e^{A + B}"),
    (r"\ln((1 + A^2)(2 + B^2))", r"\ln(1 + A^2) + \ln(2 + B^2)"),
    (r"\sqrt{A^2}", r"\left|A\right|"),
    (r"\sum_{n=1}^N (A + B t_n)", r"N A + B \sum_{m=0}^{N-1} t_{m+1}"),
    (r"\int_0^1 (A + B u) \, du", r"A + \frac{B}{2}"),
    (r"\frac{d}{dx} \left[A B\right]", r"B \left[\frac{d}{dx} A\right] + A \left[\frac{d}{dx} B\right]"),
]
MATRIX_LAWS = [
    ("(A B)^T", "B^T A^T"),
    ("A (B + C)", "A B + A C"),
    (r"\mathrm{Tr}(A B) C", r"C \mathrm{Tr}(A^T B^T)"),
    (r"\det(A B) C", r"\det(B) \det(A^T) C"),
    (r"(A A^T + \mathbf{I})^{-1} A", r"A (A^T A + \mathbf{I})^{-1}"),
]
SLIPS = [("+", "-"), ("^T", ""), ("^2", ""), ("2", "3"), ("y", "x"), ("P", "Q")]
MATRICES = {r"\mathbf{P}, \mathbf{Q}": "matrix D"}


def pairs(atoms, laws):
    def applied(law, parts):
        def side(which):
            return "".join(
                rf"\left({parts['ABC'.index(c)][which]}\right)" if c in "ABC" else c for c in law[which]
            )

        return side(0), side(1)

    atom = st.sampled_from(atoms).map(lambda tex: (tex, tex))
    simple = st.builds(applied, st.sampled_from(laws[:3]), st.tuples(atom, atom, atom))
    return st.builds(applied, st.sampled_from(laws), st.tuples(*[atom | simple] * 3))


equal = pairs(["x", "y", "2", "x y", r"\sin x"], SCALAR_LAWS) | pairs([r"\mathbf{P}", r"\mathbf{Q}", r"\mathbf{Q}^T"], MATRIX_LAWS)  # fmt: skip


@fuzz(80)
@given(equal)
def test_a_rewrite_that_keeps_the_meaning_holds(pair):
    found = results(rf"{pair[0]} ;; = {pair[1]} @@ \mathbf{{P}}, \mathbf{{Q}}: matrix D")
    assert found[1].verdict.holds, found[1].message


@fuzz(80)
@given(equal, st.sampled_from(SLIPS))
def test_the_judges_never_disagree(pair, slip):
    posed = claim(f"{pair[0]} = {pair[1].replace(*slip, 1)}", symbols=MATRICES)
    assert not (prove(posed) and isinstance(examine(posed), Refuted))


x, y = sympy.symbols("x y", real=True)
UNARY = [sympy.sin, sympy.exp, sympy.atan, sympy.tanh, sympy.Abs, sympy.floor, sympy.Function("f")]
expressions = st.recursive(
    st.sampled_from([x, y, sympy.Integer(2), sympy.Rational(-1, 3), sympy.pi]),
    lambda smaller: (
        st.builds(sympy.Add, smaller, smaller)
        | st.builds(sympy.Mul, smaller, smaller)
        | st.builds(lambda top, bottom: top / (1 + bottom**2), smaller, smaller)
        | st.builds(lambda function, inner: function(inner), st.sampled_from(UNARY), smaller)
    ),
    max_leaves=6,
)


@fuzz(60)
@given(expressions)
def test_what_sympy_prints_is_read_back(expression):
    def value(tree):
        tree = tree.replace(
            lambda part: getattr(part.func, "name", "") == "f", lambda call: call.args[0] + 0.3
        )
        return complex(
            tree.subs({symbol: {"x": 0.7, "y": -1.3}[symbol.name] for symbol in tree.free_symbols})
        )

    read = to_sympy(sympy.latex(expression), {"f": "function"})
    assert abs(value(read) - value(expression)) <= 1e-9 * (1 + abs(value(expression)))
