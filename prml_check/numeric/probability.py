"""Densities and expectations under an unknown joint.

Each variable has a hidden state, and `joint.py` gives the states' probabilities. In a table a state is one
node. On the smooth rung it is a bump around that node, so the joint is a mixture with a value everywhere.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from flint import arb

from prml_check.maths.expr import Event, Expect, Independent, Prob, Sym, Trait
from prml_check.numeric.balls import Value, entries, total
from prml_check.numeric.domains import Domain, domain_of
from prml_check.numeric.enumeration import Chosen, value_or_missing
from prml_check.numeric.failures import OffTableError, StuckError, UndefinedError
from prml_check.numeric.forms import is_infinite
from prml_check.numeric.instance import Slot
from prml_check.numeric.integrals import over_entries
from prml_check.numeric.joint import Joint, joint, slot_of, spell_out
from prml_check.numeric.scope import Scope
from prml_check.numeric.spaces import Space
from prml_check.numeric.tables import Point, coincide, is_smooth, nodes

# The ways in which some variables can have their values: their states, and the density of the values then.
Ways = list[tuple[dict[Slot, int], arb]]


def _space(slot: Slot, scope: Scope) -> Space:
    """A variant of a claim, tried in the claim's own instance, may have variables that it lacks."""
    if slot[0] not in scope.run.instance.survey.spaces.by_name:
        raise StuckError("the instance has no such random variable")
    return scope.run.instance.survey.spaces.by_name[slot[0]]


def support(space: Space, scope: Scope) -> Domain:
    """Of each entry of a variable's value."""
    if not space.slot.traits.isdisjoint({Trait.SYMMETRIC, Trait.ORTHOGONAL, Trait.DIAGONAL}):
        raise StuckError("a smooth density over such matrices could not be built")
    domain = domain_of(space.slot.traits, scalar=False)
    return domain.meet(scope.run.instance.survey.bounds.get(space.slot.name, domain))


def _bump(value: Value, point: Point, domain: Domain) -> arb:
    """A Gaussian density, in coordinates that stretch the domain over the whole line."""

    def stretched(x: arb) -> tuple[arb, arb]:
        if domain.low == -inf and domain.high == inf:
            return x, arb(1)
        gaps = [(x - domain.low, 1)] * (domain.low > -inf) + [(domain.high - x, -1)] * (domain.high < inf)
        return sum((sign * gap.log() for gap, sign in gaps), arb(0)), sum(
            (1 / gap for gap, _ in gaps), arb(0)
        )

    density, spread = arb(1), point.width / (1 + point.width) + 0.25
    for x, centre in zip(entries(value), entries(point.value), strict=True):
        if not domain.low < x < domain.high:
            return arb(0)
        u, stretch = stretched(x)
        z = (u - stretched(centre)[0]) / spread
        density *= stretch * (-z * z / 2).exp() / (spread * (2 * arb.pi()).sqrt())
    return density


def _likelihoods(slot: Slot, value: Value, scope: Scope) -> list[tuple[int, arb]]:
    space = _space(slot, scope)
    points = nodes(space, slot[1], scope)
    if is_smooth(space, scope):
        scope.run.work.spend(3 * len(points))
        return [(state, _bump(value, point, support(space, scope))) for state, point in enumerate(points)]
    for state, point in enumerate(points):
        if coincide(value, point.value):
            return [(state, 1 / point.width)]
    if not space.discrete:
        raise OffTableError
    if space.limits and any(map(is_infinite, space.limits)):
        return []
    if not space.whole:
        raise StuckError("an unknown distribution is taken at a value that is worked out from its own")
    raise UndefinedError


def _observe(ways: Ways, events: tuple[Event, ...], scope: Scope) -> Ways:
    for event in events:
        slot = slot_of(event.slot, scope)
        likelihoods = _likelihoods(slot, scope.value(event.value), scope)
        ways = [
            ({**states, slot: state}, density if slot in states else density * likelihood)
            for states, density in ways
            for state, likelihood in likelihoods
            if states.get(slot, state) == state
        ]
    return ways


def _density(table: Joint, ways: Ways) -> arb:
    return sum((table.mass(states) * density for states, density in ways), arb(0))


def probability(node: Prob, scope: Scope) -> Value:
    slots = [slot_of(event.slot, scope) for event in node.events + node.given]
    table = joint(node.measure, slots, node.parameters, scope)
    given = _observe([({}, arb(1))], node.given, scope)
    both = _observe(given, node.events, scope)
    scope.run.work.spend(4 * len(slots) + 2 * len(both))
    value = _density(table, both) / _density(table, given) if node.given else _density(table, both)
    if not value.is_finite():
        raise UndefinedError
    return value


def expectation(node: Expect, scope: Scope) -> Value:
    bound = {event.value.name: event for event in node.over if isinstance(event.value, Sym)}
    conditions = [slot_of(event.slot, scope) for event in node.given]

    def table(ways: Ways) -> Joint:
        return joint(node.measure, list(ways[0][0]) if ways else conditions, node.parameters, scope)

    def weighted(ways: Ways, chosen: Chosen) -> Value:
        found = value_or_missing(node.body, bound, chosen, scope)
        if not isinstance(found, tuple):
            return found * _density(table(ways), ways)
        name, member = found
        slot = (bound[name].slot.name, member) if member else slot_of(bound[name].slot, scope)
        if slot in conditions:
            value = scope.value(node.given[conditions.index(slot)].value)
            return weighted(ways, {**chosen, found: value})

        def at(value: Value, likelihoods: list[tuple[int, arb]]) -> Value:
            scope.run.work.spend(4)
            more = [({**states, slot: s}, d * weight) for states, d in ways for s, weight in likelihoods]
            return weighted(more, {**chosen, found: value})

        return _over_values(slot, at, scope)

    given = _observe([({}, arb(1))], node.given, scope)
    if not given:
        raise UndefinedError
    return weighted(given, {}) / _density(table(given), given)


def _over_values(slot: Slot, term: Callable[[Value, list[tuple[int, arb]]], Value], scope: Scope) -> Value:
    space = _space(slot, scope)
    if is_smooth(space, scope):
        return over_entries(lambda x: term(x, _likelihoods(slot, x, scope)), space.slot, scope)
    points = nodes(space, slot[1], scope)
    return total(term(point.value, [(state, arb(1))]) for state, point in enumerate(points))


def independence(node: Independent, scope: Scope) -> Value:
    """As a goal: 1 if it holds in this instance, else 0."""
    table = joint(
        node.measure, [slot_of(slot, scope) for slot in node.left + node.right + node.given], (), scope
    )
    factors = [factor for one in spell_out(node, table.slots, scope) for factor in table.corrections(one)]
    return arb(int(all(abs(factor - 1) < 2.0**-40 for factor in factors)))
