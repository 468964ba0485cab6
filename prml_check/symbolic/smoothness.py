"""Where a normal form is known to be smooth."""

from collections.abc import Callable, Set

from prml_check.maths.expr import Expr, Node, Num, Pow
from prml_check.symbolic import normal as forms
from prml_check.symbolic import signs
from prml_check.symbolic.terms import Poly

_ENTIRE = frozenset({"exp", "sin", "cos", "atan", "erf"}).union(
    [
        "Sym",
        "Dummy",
        "Num",
        "Add",
        "Mul",
        "MatMul",
        "Transpose",
        "Trace",
        "Det",
        "Call",
        "Prob",
        "Event",
        "Partial",
    ]
)


def is_smooth(expr: Node, names: Set[str], avoids_zero: Callable[[Expr], bool]) -> bool:
    """In the symbols `names`, given a test that a denominator, base or logarithm's argument is nonzero."""
    if expr.free.isdisjoint(names):
        return True
    kind = getattr(expr, "function", type(expr).__name__)
    if isinstance(expr, Pow):
        is_product = (
            isinstance(expr.exponent, Num) and expr.exponent.value > 0 and expr.exponent.value % 1 == 0
        )
        fine = is_product or (
            not expr.shape and expr.exponent.free.isdisjoint(names) and avoids_zero(expr.base)
        )
    else:
        fine = kind in _ENTIRE or (kind in ("logabs", "Abs") and avoids_zero(expr.fields()[1][0]))
    return fine and all(is_smooth(child, names, avoids_zero) for child in expr.children())


def is_smooth_inside(poly: Poly, name: str) -> bool:
    """Throughout the open range of a bound variable."""
    return is_smooth(poly.expr, {name}, lambda expr: signs.sign(forms.normal(expr)).nonzero)


def is_smooth_at(poly: Poly, name: str, point: Expr) -> bool:
    return is_smooth(
        poly.expr, {name}, lambda expr: signs.sign(forms.put(forms.normal(expr), {name: point})).nonzero
    )


def is_entire(poly: Poly, names: Set[str]) -> bool:
    return is_smooth(poly.expr, names, lambda expr: False)
