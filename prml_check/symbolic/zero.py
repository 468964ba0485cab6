"""Showing that a normal form is zero, where different terms hide equal values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from prml_check.maths.expr import Apply, Call, Expr
from prml_check.symbolic import (
    binders,
    completion,
    derivatives,
    equations,
    functions,
    integrals,
    powers,
    signs,
    smoothness,
)
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Atom, Poly, Term, atom, plain, total
from prml_check.symbolic.world import attempt, cite, current, remembered

MOST_GROUPS = 10


@remembered
def is_zero(poly: Poly) -> bool:
    if not poly.terms:
        return True
    cleared = powers.numerator(poly)
    if cleared is not poly and (not cleared.terms or is_zero(cleared)):
        cite(Rule.FRACTIONS)
        return True
    return cleared is poly and any(attempt(way, poly) for way in _WAYS)


def _by_euler(poly: Poly) -> bool:
    if not any(part.kind in ("sin", "cos") for part in poly.atoms) or functions.as_exponentials(poly).terms:
        return False
    cite(Rule.TRIGONOMETRY)
    return True


def _may_hide_zero(poly: Poly) -> bool:
    return bool(current().relations) or any(
        part.kind not in ("Sym", "Dummy", "Constant") for part in poly.atoms
    )


def _by_exponents(poly: Poly) -> bool:
    """Collects the terms whose exponents are equal."""

    def split(term: Term) -> tuple[Term, Term]:
        found = Term(tuple(pair for pair in term.scalars if pair[0].kind == "exp"))
        return found, term.without(*found.atoms)

    groups = poly.grouped(split)
    if list(groups) == [Term()] or len(groups) > MOST_GROUPS:
        return False
    classes: dict[Poly, Poly] = {}
    for term, scale in groups.items():
        exponent = total(powers.argument(base) * k for base, k in term.scalars)
        equal = (other for other in classes if _may_hide_zero(other - exponent) and is_zero(other - exponent))
        key = next(equal, exponent)
        classes[key] = scale + classes.get(key, 0)
    return all(map(is_zero, classes.values()))


def _header(part: Atom) -> object:
    """What two atoms must share to be equal through their operands alone."""
    node = part.node
    if isinstance(node, Call):
        return node.name, node.orders, len(node.args), len(node.index)
    has_operands = (isinstance(node, Apply) and part.kind != "exp") or part.kind in ("Det", "Pow", "Add")
    return has_operands and (part.kind, len(_operands(part)), *(operand.shape for operand in _operands(part)))


def _operands(part: Atom) -> list[Expr]:
    return [part.node] if part.kind == "Add" else part.node.children()


def _by_operands(poly: Poly) -> bool:
    """Merges two atoms that apply one function to equal operands."""
    for one, other in combinations([part for part in poly.atoms if _header(part)][:MOST_GROUPS], 2):
        if _header(one) == _header(other):
            gaps = [
                forms.normal(a) - forms.normal(b)
                for a, b in zip(_operands(one), _operands(other), strict=True)
            ]
            if all(not gap.terms or (_may_hide_zero(gap) and is_zero(gap)) for gap in gaps):
                value = powers.atom_power(one, 1)
                return is_zero(poly.replaced(lambda part, old=other, new=value: new if part is old else None))  # type: ignore[misc]
    return False


class Regrouped(NamedTuple):
    """A normal form as the sum or integral of `body` over `var`, plus `rest`."""

    var: Dummy
    body: Poly
    rest: Poly


def regroupings(poly: Poly) -> Iterator[Regrouped]:
    """Puts all the terms with a binder of one range back under it; then the others too, if they can be."""
    ranges: dict[Dummy, list[Atom]] = {}
    for part in poly.atoms:
        if part.kind in binders.KINDS:
            ranges.setdefault(binders.variable_of(part.node, poly.free), []).append(part)
    for var, parts in ranges.items():
        bodies, rest = [], NOUGHT
        for term, c in poly.ordered:
            if found := [part for part in binders.openable(term) if part in parts]:
                bodies.append(binders.open_atom(term, found[-1], poly.free)[1] * c)
            else:
                rest += term.poly * c
        if bodies:
            body = total(bodies)
            yield Regrouped(var, body, rest)
            for weight in _unit_weights(var, body) if rest.terms else ():
                yield Regrouped(var, body + rest * weight, NOUGHT)


def _unit_weights(var: Dummy, body: Poly) -> Iterator[Poly]:
    """Functions of the variable whose sum or integral is 1."""
    laws = [
        plain(part) for part in body.atoms if var.name in part.free and part.kind in ("Prob", "Sym", "Call")
    ]
    for weight in [UNITY, *laws]:
        mass = binders.bind(var, weight)
        if not any(part.kind in binders.KINDS for part in mass.atoms) and signs.sign(mass).nonzero:
            yield weight / mass


def _by_bodies(poly: Poly) -> bool:
    return any(
        _may_hide_zero(body) and len(body.terms) > 1 and is_zero(body) and is_zero(rest)
        for _, body, rest in regroupings(poly)
    )


def _by_intervals(poly: Poly) -> bool:
    """∫ from a to b is G(b) − G(a), for a G that depends only on the integrand."""

    def change(part: Atom) -> Poly | None:
        node = part.node
        if part.kind != "Integral" or node.shape or (var := binders.variable_of(node)).dims:
            return None
        whole = Dummy(unused_name(poly.free))
        parts = forms.put(binders.opened(node)[1], {var.name: whole}).by_dependence(whole.name)
        ends = [
            end or Apply("end", (plain(atom(whole)).expr,) * side)
            for end, side in ((var.upper, 1), (var.lower, 2))
        ]
        primitives = (
            (scale, [plain(atom(Apply("primitive", (term.poly.expr, end)))) for end in ends])
            for term, scale in parts.items()
        )
        return total(scale * (above - below) for scale, (above, below) in primitives)

    if sum(part.kind == "Integral" for part in poly.atoms) < 2 or poly.replaced(change).terms:
        return False
    cite(Rule.SPLITTING)
    return True


def _by_parts(poly: Poly) -> bool:
    """Moves one derivative off an unknown function."""
    for part in (part for part in poly.atoms if part.kind == "Integral" and not part.node.shape):
        var, body = binders.opened(part.node, poly.free)
        for call in (x for x in body.atoms if x.kind == "Call" and x.node.orders and x.node.args == (var,)):
            if body.by_power(call).keys() != {1}:
                continue
            whole = body / plain(call) * forms.normal(replace(call.node, orders=(call.node.orders[0] - 1,)))
            if smoothness.is_smooth_inside(whole, var.name):
                slope = derivatives.differentiate(whole, var, UNITY) - body
                value = integrals.between_limits(var, whole) - binders.bind(var, slope)
                if not poly.replaced(lambda x, old=part, new=value: new if x is old else None).terms:  # type: ignore[misc]
                    cite(Rule.PARTS)
                    return True
    return False


_WAYS = (
    _by_euler,
    _by_exponents,
    lambda poly: completion.reduces_to_zero(poly),
    lambda poly: equations.is_multiple(poly),
    _by_operands,
    _by_bodies,
    _by_intervals,
    _by_parts,
)
