"""Case distinctions on the sign of whatever stands in a delta, a condition or bars."""

from collections.abc import Callable

from prml_check.maths.expr import ZERO, Apply, Delta, Expr, Relation
from prml_check.symbolic import equations, facts, signs
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.signs import Sign
from prml_check.symbolic.terms import Poly
from prml_check.symbolic.world import World, attempt, cite, current, inside, remembered

MOST_NODES = 400


def _switch(poly: Poly) -> tuple[Expr, tuple[Sign, ...]] | None:
    """An expression, and the cases of its sign that settle some atom."""
    for _, node in zip(range(MOST_NODES), poly.expr.walk(), strict=False):
        if isinstance(node, Delta) and node.free <= poly.free:
            return node.left, (Sign.NONZERO, Sign.ZERO)
        if isinstance(node, Apply) and node.free <= poly.free:
            if node.function == "Abs":
                return node.args[0], (Sign.NONNEGATIVE, Sign.NEGATIVE)
            if node.function in ("step", "sign"):
                return node.args[0], (Sign.POSITIVE, Sign.NEGATIVE, Sign.ZERO)
    return None


@remembered
def _supposing(expr: Expr, case: Sign) -> World:
    poly = forms.normal(expr)
    if case == Sign.ZERO:
        return equations.with_equation(poly, facts.Clause(Relation("=", expr, ZERO)))
    return facts.with_bound(poly, case)


def in_every_case(poly: Poly, holds: Callable[[], bool]) -> bool:
    """Whether `holds` does in each case of one switch in `poly`. It should work from the claim as written."""
    if not (switch := _switch(poly)):
        return False
    expr, cases = switch
    for case in cases:
        if not signs.sign(forms.normal(expr)).meet(case):
            continue
        if (world := _supposing(expr, case)) is current():
            return False
        with inside(world):
            if not attempt(holds):
                return False
    cite(Rule.CASES)
    return True
