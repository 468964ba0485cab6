"""How large sizes must be before all of a claim comes into play: Σ_{i=5}^n has no terms while n is small."""

from collections.abc import Iterator
from fractions import Fraction

from prml_check.maths.expr import Apply, Cases, Delta, Expr, Node, Product, Sum, Trait
from prml_check.maths.substitute import free_symbols
from prml_check.numeric.elementary import KINKED
from prml_check.numeric.forms import literal
from prml_check.numeric.inventory import find

_USUAL_SIZE = 4  # the largest in other instances


def far_sizes(goal: Node, sizes: frozenset[str]) -> dict[str, int]:
    """A value for each size that must grow. There are none if the usual ones will do."""
    sums = [node for node in find([goal], Sum, Product) if node.lower and node.upper]
    limits = [(node.lower, node.upper) for node in sums if (node.lower.free | node.upper.free)]
    places = [*(end for ends in limits for end in ends), *_thresholds(goal)]
    divisor = max((number.denominator for place in places for number in _numbers(place)), default=1)
    offset = max((sum(abs(number.numerator) for number in _numbers(place)) for place in places), default=1)
    needed = (offset + max(map(_depth, sums), default=1)) * divisor
    if needed < _USUAL_SIZE:
        return {}
    starts = sizes & {name for lower, _ in limits for name in lower.free}
    growing = sizes & {name for place in places for name in place.free} - starts
    return dict.fromkeys(growing, needed + _USUAL_SIZE * bool(starts))


def _numbers(node: Node) -> Iterator[Fraction]:
    if isinstance(node, Expr) and (number := literal(node)) is not None:
        yield number
    else:
        for child in node.children():
            yield from _numbers(child)


def _thresholds(goal: Node) -> Iterator[Node]:
    """The parts, made of integers alone, at which the claim may start to behave otherwise."""
    for node in find([goal], Cases, Delta, Apply):
        if isinstance(node, Apply) and node.function not in (*KINKED, "binomial"):
            continue
        for part in node.conditions if isinstance(node, Cases) else (node,):
            if part.free and all(Trait.INTEGER in s.traits and not s.index for s in free_symbols(part)):
                yield part


def _depth(total: Sum | Product) -> int:
    """Each inner sum whose limits depend on this one's index may need a term more."""
    inner = (node for node in find([total.body], Sum, Product) if node.lower and node.upper)
    tied = (node for node in inner if total.var.name in node.lower.free | node.upper.free)
    return 1 + max(map(_depth, tied), default=0)
