"""Means under unknown and under named distributions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prml_check.maths import build
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    Average,
    Cases,
    Density,
    Event,
    Expect,
    Expr,
    Independent,
    Integral,
    Prob,
    Sum,
    Sym,
    Trait,
)
from prml_check.maths.substitute import rewrite, substitute
from prml_check.symbolic import binders, facts, functions, kernels, probability, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Poly, Term, atom, product, total
from prml_check.symbolic.world import Undefined, attempt, cite, current

MOST_MEMBERS = 4


def as_integral(node: Expect) -> Expr:
    """Of an expectation that binds no family."""
    taken, body, events = set(node.free | node.body.free), node.body, []
    for event in node.over:
        assert isinstance(event.value, Sym)
        var = replace(event.value, name=unused_name(taken, event.slot.name.partition("#")[0].rstrip("_")))
        taken.add(var.name)
        body = substitute(body, {event.value.name: var})
        events.append(Event(event.slot, var, event.states))
    body = build.mul(Prob(node.measure, tuple(events), node.given, node.parameters), body) if events else body
    for event in events:
        assert isinstance(event.value, Sym)
        if event.states:
            body = Sum(event.value, body, ONE, event.states)
        else:
            is_discrete = Trait.DISCRETE in event.slot.traits | event.value.traits
            body = (Sum if is_discrete else Integral)(event.value, body)
    return body


def is_family(event: Event) -> bool:
    return isinstance(event.value, Sym) and bool(event.value.index)


def expect(node: Expect) -> Poly:
    cite(Rule.EXPECTATION)
    if not any(map(is_family, node.over)):
        return forms.normal(as_integral(node))
    taken, body, slots = set(node.free | node.body.free), node.body, {}
    for event in node.over:
        assert isinstance(event.value, Sym)
        var = binders.stand_in(event.value, taken, event.value.traits)
        taken.add(var.name)
        body = substitute(body, {event.value.name: var})
        slots[var.name] = Event(event.slot, var, event.states)
    return _under_sums(forms.normal(body), frozenset(slots), lambda term: _of_members(node, slots, term.poly))


def _under_sums(poly: Poly, names: frozenset[str], mean: Callable[[Term], Poly]) -> Poly:
    """Takes a mean over the symbols `names` term by term, inside any finite sums."""

    def split(term: Term) -> tuple[Term, Term]:
        moving = Term(tuple(pair for pair in term.scalars if not names.isdisjoint(pair[0].free)))
        fixed = term.without(*moving.atoms)
        if names.isdisjoint(Term((), term.word).free):
            return moving, fixed
        return Term(moving.scalars, term.word), Term(fixed.scalars)

    results = []
    for term, scale in poly.grouped(split).items():
        inner = [
            part for part in binders.openable(term) if part.kind == "Sum" and not names.isdisjoint(part.free)
        ]
        if inner:
            var, body = binders.open_atom(term, inner[0], names)
            if not var.upper or not names.isdisjoint(var.free):
                raise Undefined
            results.append(scale * binders.bind(var, _under_sums(body, names, mean)))
        else:
            results.append(scale * mean(term) if term != Term() else scale)
    return total(results)


def _members(poly: Poly, names: frozenset[str]) -> list[Sym]:
    """Raises if one has an index that is bound inside."""
    found = {node: None for node in poly.expr.walk() if isinstance(node, Sym) and node.name in names}
    if len(found) > MOST_MEMBERS or not all(member.free <= poly.free for member in found):
        raise Undefined
    return list(found)


def _swapped(poly: Poly, member: Sym, value: Expr) -> Expr:
    return rewrite(poly.expr, lambda node: value if node == member else None)


def _distinct(
    poly: Poly, names: frozenset[str], apart: tuple[Sym, ...], mean: Callable[[Poly], Poly]
) -> Poly:
    """Splits into the cases of which members coincide, so that `mean` meets only distinct ones."""
    member = next((member for member in _members(poly, names) if member not in apart), None)
    if member is None:
        return mean(poly)
    results, elsewhere = [], UNITY
    for other in (other for other in apart if other.name == member.name):
        gaps = (forms.normal(build.sub(a, b)) for a, b in zip(member.index, other.index, strict=True))
        same = product(map(functions.delta, gaps))
        if same.terms:
            merged = forms.normal(_swapped(poly, member, other))
            results.append(same * _distinct(merged, names, apart, mean))
            elsewhere -= same
    return total([*results, elsewhere * _distinct(poly, names, (*apart, member), mean)])


def _of_members(node: Expect, slots: dict[str, Event], poly: Poly) -> Poly:
    names = frozenset(slots)

    def jointly(poly: Poly, members: list[Sym]) -> Poly:
        taken, body, over = set(poly.free | node.free), poly.expr, []
        for member in members:
            var = Sym(unused_name(taken), (), member.dims, member.traits)
            taken.add(var.name)
            body = rewrite(body, lambda part, old=member, new=var: new if part == old else None)  # type: ignore[misc]
            event = slots[member.name]
            over.append(
                Event(
                    replace(event.slot, index=member.index) if member.index else event.slot, var, event.states
                )
            )
        return forms.normal(as_integral(replace(node, over=tuple(over), body=body)))

    def one_by_one(poly: Poly) -> Poly:
        for member in _members(poly, names):
            poly = jointly(poly, [member])
        return poly

    members = _members(poly, names)
    families = {slots[member.name].slot.name for member in members}
    for fact in current().independences if len(families) == 1 and len(members) > 1 and not node.given else ():
        statement = facts.unquantified(fact.statement)
        if isinstance(statement, Independent) and probability.is_mutual(statement) and not statement.given:
            is_general = all(index.free for index in statement.left[0].index + statement.right[0].index)
            if is_general and statement.left[0].name in families and statement.measure == node.measure:
                cite(Rule.INDEPENDENCE, fact.source)
                return _distinct(poly, names, (), one_by_one)
    return _distinct(poly, names, (), lambda part: jointly(part, _members(part, names)))


def average(node: Average) -> Poly:
    var = binders.stand_in(node.var, node.free | node.body.free | node.law.free, node.var.traits)
    if any(node.var.name in parameter.free for parameter in node.law.parameters):
        raise Undefined
    body, names = forms.normal(substitute(node.body, {node.var.name: var})), frozenset({var.name})
    if not var.index:
        return _mean(body, var, node.law)
    cite(Rule.DRAWS)

    def one_by_one(poly: Poly) -> Poly:
        for member in _members(poly, names):
            places = {
                p.name: i for p, i in zip(node.var.index, member.index, strict=True) if isinstance(p, Sym)
            }
            if len(places) < len(member.index):
                raise Undefined
            law = replace(node.law, parameters=tuple(substitute(p, places) for p in node.law.parameters))
            draw = Sym(unused_name(poly.free | law.free), (), member.dims, member.traits)
            poly = _mean(forms.normal(_swapped(poly, member, draw)), draw, law)
        return poly

    return _under_sums(body, names, lambda term: _distinct(term.poly, names, (), one_by_one))


def _mean(poly: Poly, var: Sym, law: Density) -> Poly:
    results = []
    for term, scale in poly.by_dependence(var.name).items():
        found = UNITY if term == Term() else attempt(_by_moments, term, var, law)
        results.append(scale * (found or _by_density(term, var, law)))
    return total(results)


def _moment(law: Density, k: int) -> Poly:
    found = DISTRIBUTIONS[law.family].moment(k, law.parameters)
    if found is None or (isinstance(found, Cases) and functions.indicator(found.conditions[0]) != UNITY):
        raise Undefined
    cite(Rule.MOMENTS)
    return forms.normal(found)


def _by_moments(term: Term, var: Sym, law: Density) -> Poly | None:
    degree = kernels.degree(term.poly, var.name)
    if not degree:
        return None
    if term.without(atom(var)) == Term():
        return _moment(law, degree)
    mean = _moment(law, 1)
    if degree > 2 and "Gaussian" not in law.family:
        return None
    covariance = _moment(law, 2) - mean * words.transpose(mean) if degree > 1 else NOUGHT
    return kernels.gaussian_mean(term.poly, var, mean, covariance)


def _by_density(term: Term, var: Sym, law: Density) -> Poly:
    row = DISTRIBUTIONS[law.family]
    density = row.at(var, law.parameters)
    if var.dims and row.value.traits:  # Its support is not a whole space.
        return forms.unit(Average(var, density, term.poly.expr))
    cite(Rule.EXPECTATION)
    lower, upper = row.support(law.parameters)
    whole = Sym(var.name, (), var.dims)
    body = substitute(build.mul(density.formula, term.poly.expr), {var.name: whole})
    return forms.normal(
        (Sum if row.discrete else Integral)(whole, body, lower, upper or (lower and INFINITY))
    )
