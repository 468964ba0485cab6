"""An edit can make a step hold with what nobody would write: x − x, x/x, 0 · x, x x, p(x | x)."""

from itertools import pairwise

from prml_check.check.chain import Outcome
from prml_check.maths.expr import MINUS_ONE, ZERO, Add, Derivative, Expr, Mul, Node, Num, Pow, Prob, Sym


def idle_parts(outcome: Outcome | None) -> int:
    claim = outcome.decision.claim if outcome else None
    return sum(map(_is_idle, claim.goal.walk())) if claim else 0


def _is_idle(node: Node) -> bool:
    match node:
        case Prob():
            return not set(node.events).isdisjoint(node.given)
        case Derivative(Num()):
            return True
        case Add(terms):
            return _cancel(terms, [Mul((MINUS_ONE, term)) for term in terms])
        case Mul(factors):
            is_doubled = any(isinstance(a, Sym) and a == b for a, b in pairwise(factors))
            return (
                is_doubled
                or ZERO in factors
                or _cancel(factors, [Pow(factor, MINUS_ONE) for factor in factors])
            )
    return False


def _cancel(parts: tuple[Expr, ...], opposites: list[Expr]) -> bool:
    """Only a pair on its own: in a longer sum, a term may well be added and taken away."""
    return len(parts) == 2 and not isinstance(parts[0], Num) and not set(parts).isdisjoint(opposites)
