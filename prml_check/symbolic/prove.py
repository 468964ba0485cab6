"""The symbolic judge. It tries a claim with as few definitions and givens as it can, and then with more."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from prml_check.maths.claim import Claim
from prml_check.symbolic.plans import Plan, plans
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.statements import follows
from prml_check.symbolic.world import attempt_within, cite, justify

BUDGET = 40_000  # In products of two terms.
BUDGETS_FOR_ONE_PLAN = 7_000, 20_000


@dataclass(frozen=True)
class Proof:
    """The names of the rules that were applied, and the source of each given and definition that was used."""

    rules: tuple[str, ...]
    facts: tuple[str, ...]


def prove(claim: Claim, budget: int = BUDGET) -> Proof | None:
    """A proof that the claim holds for every value and every size, if one is found."""
    reasons = justify(partial(_search, plans(claim)), budget)
    if reasons is None:
        return None
    rules = tuple(rule.title for rule in Rule if rule in reasons) or (Rule.ALGEBRA.title,)
    return Proof(rules, tuple(reason for reason in reasons if isinstance(reason, str)))


def _search(options: Iterable[Plan]) -> bool:
    """A plan that runs long waits until the others have had a turn. What it has found by then is kept."""
    for budget in BUDGETS_FOR_ONE_PLAN:
        unfinished = []
        for plan in options:
            succeeded = attempt_within(budget, partial(follows, plan))
            if succeeded:
                cite(*plan.definitions)
                return True
            unfinished += [plan] if succeeded is None else []
        options = unfinished
    return False
