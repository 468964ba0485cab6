"""The few values, or nodes, that a random variable takes in an instance."""

from itertools import combinations
from typing import NamedTuple

from flint import arb

from prml_check.maths.expr import Sym, Trait
from prml_check.numeric.balls import Value, entries
from prml_check.numeric.domains import POSITIVE, Domain, domain_of
from prml_check.numeric.failures import UndefinedError
from prml_check.numeric.forms import is_infinite
from prml_check.numeric.instance import Cell, Index, Role, Rung
from prml_check.numeric.scope import Scope
from prml_check.numeric.spaces import Space
from prml_check.numeric.symbols import stored


class Point(NamedTuple):
    value: Value
    width: arb  # 1 if the variable is discrete


def coincide(first: Value, second: Value) -> bool:
    return first.overlaps(second)  # type: ignore[arg-type]


def is_smooth(space: Space, scope: Scope) -> bool:
    return scope.run.instance.rung is Rung.SMOOTH and not space.discrete


def nodes(space: Space, member: Index, scope: Scope) -> list[Point]:
    run, name = scope.run, space.slot.name
    member = member if not space.shared else ()
    key = Role.NODE, name, member, space.slot.dims
    if key not in run.known:
        values = _labels(space, scope) if space.whole else _drawn_values(space, member, scope)
        run.known[key] = [
            Point(
                value, arb(1) if space.discrete else run.cell(Cell(name, (*member, s), Role.WIDTH), POSITIVE)
            )
            for s, value in enumerate(values)
        ]
    found: list[Point] = run.known[key]
    return found


def _labels(space: Space, scope: Scope) -> list[Value]:
    count = scope.run.instance.scale.states
    if space.limits and not any(map(is_infinite, space.limits)):
        first, last = map(scope.integer, space.limits)
        if last < first:
            raise UndefinedError(space.limits[1])
        scope.run.work.spend(last - first)
        return [arb(k) for k in range(first, last + 1)]
    labels = {scope.integer(constant) for constant in space.constants}
    domain = scope.run.instance.survey.bounds.get(space.slot.name, Domain())
    domain = domain.meet(domain_of(space.slot.traits))
    first = scope.integer(space.limits[0]) if space.limits and not is_infinite(space.limits[0]) else 1
    start = min([domain.nearest_integer(first), *labels])
    for k in (*range(start, start + count), *range(start - 1, start - count, -1)):
        if len(labels) < count and domain.admits(k):
            labels.add(k)
    return [arb(k) for k in sorted(labels)]


def _drawn_values(space: Space, member: Index, scope: Scope) -> list[Value]:
    values = [scope.value(constant) for constant in space.constants]
    count = scope.run.instance.scale.states
    values += [stored(scope, space.slot, (*member, s), Role.NODE) for s in range(len(values), count)]
    if space.shared and any(coincide(*pair) for pair in combinations(values, 2)):
        raise UndefinedError(space.slot)
    return values


def free_value(scope: Scope, symbol: Sym, index: Index, role: Role = Role.VALUE) -> Value:
    """Of a symbol that nothing binds. One that a density is evaluated at stands at one of the nodes."""
    run = scope.run
    space = run.instance.survey.spaces.by_name.get(symbol.name)
    if space is None or space.limits or is_smooth(space, scope) or space.slot.dims != symbol.dims:
        return stored(scope, symbol, index, role)
    points = nodes(space, index, scope)
    cell = Cell(symbol.name, index, Role.CHOICE, (role,))
    choice = run.pinned.get(cell) or run.cell(cell, Domain(0, len(points) + 1, integer=True))
    value = points[int(float(choice)) - 1].value
    domain = domain_of(symbol.traits - {Trait.INTEGER}, scalar=symbol.dims is None)
    if not all(map(domain.admits, entries(value))):
        raise UndefinedError(symbol)
    return value
