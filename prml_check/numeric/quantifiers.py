"""The values at which a statement about every value of a variable is checked."""

from collections.abc import Iterator
from random import Random

from flint import arb

from prml_check.maths.expr import ForAll, Trait
from prml_check.numeric.balls import Value
from prml_check.numeric.domains import REAL, Domain, Style
from prml_check.numeric.failures import UndefinedError
from prml_check.numeric.forms import is_infinite
from prml_check.numeric.scope import Scope
from prml_check.numeric.symbols import Position, assemble
from prml_check.numeric.tables import is_smooth, nodes

SAMPLE_STYLES = (Style.NEAR_ONE, Style.UNIT, Style.NEAR_ONE, Style.WIDE, Style.NEAR_ONE, Style.LANDMARK)
SAMPLES = 12


def is_sampled(node: ForAll) -> bool:
    return Trait.INTEGER not in node.var.traits or node.var.dims is not None


def is_open(node: ForAll) -> bool:
    """Whether it runs over endlessly many integers."""
    ends = node.lower, node.upper
    return not is_sampled(node) and any(end is None or is_infinite(end) for end in ends)


def cases(node: ForAll, scope: Scope, samples: int = SAMPLES) -> Iterator[Value]:
    """Every integer in range or node of a table; of real numbers, some samples."""
    for value in _candidates(node, scope, samples):
        try:
            if node.condition is None or scope.bind(node.var.name, value).holds(node.condition):
                yield value
        except UndefinedError:
            continue


def _candidates(node: ForAll, scope: Scope, samples: int) -> list[Value]:
    instance = scope.run.instance
    low, high = (None if end is None or is_infinite(end) else end for end in (node.lower, node.upper))
    space = instance.survey.spaces.by_name.get(node.var.name)
    if space and not (low or high or is_smooth(space, scope)):
        return [point.value for point in nodes(space, (), scope)]
    if is_sampled(node):
        ends = [float(scope.scalar(end)) if end else None for end in (low, high)]
        interval = Domain(REAL.low if ends[0] is None else ends[0], REAL.high if ends[1] is None else ends[1])
        return [_sample(node, scope, interval, k) for k in range(samples)]
    first = scope.integer(low) if low else instance.window.start
    last = scope.integer(high) if high else instance.window.stop - 1
    scope.run.work.spend(max(last - first, 0))
    return [arb(k) for k in range(first, last + 1)]


def _sample(node: ForAll, scope: Scope, interval: Domain, k: int) -> Value:
    random, style = Random(f"{node.var.name} {k}"), SAMPLE_STYLES[k % len(SAMPLE_STYLES)]
    landmarks = scope.run.instance.survey.landmarks

    def number(_: Position, domain: Domain) -> arb:
        return arb(domain.meet(interval).draw(style, random, landmarks))

    return assemble(node.var, scope, number)
