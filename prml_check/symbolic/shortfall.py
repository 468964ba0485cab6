"""What one side of a false equation lacks, where the normal form shows it in a term or two."""

from prml_check.maths.expr import Expr
from prml_check.symbolic import normal as forms
from prml_check.symbolic import plans, powers  # noqa: F401  (`plans` is the way in to the rules.)
from prml_check.symbolic.world import justify

BUDGET = 4_000
MOST_TERMS = 2


def missing_terms(left: Expr, right: Expr) -> list[Expr]:
    """Those that `right` needs to equal `left`. Like a factor, they are only a proposal."""
    found: list[Expr] = []

    def search() -> bool:
        gap = forms.normal(left) - forms.normal(right)
        found.extend((term.poly * weight).expr for term, weight in gap.ordered[: MOST_TERMS + 1])
        return True

    justify(search, BUDGET)
    return found if len(found) <= MOST_TERMS else []


def missing_factor(left: Expr, right: Expr) -> Expr | None:
    found: list[Expr] = []

    def search() -> bool:
        ratio = powers.quotient(forms.normal(left), forms.normal(right))
        found.extend([ratio.expr] if len(ratio.terms) == 1 else [])
        return True

    if not left.shape and not right.shape:
        justify(search, BUDGET)
    return found[0] if found else None
