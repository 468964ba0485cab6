"""Assuming inequalities, and finding the instances of a fact that holds for all values of its variables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from prml_check.maths import build
from prml_check.maths.expr import (
    AllOf,
    Call,
    Event,
    Expr,
    ForAll,
    Named,
    Node,
    Relation,
    Statement,
    Sym,
    Trait,
)
from prml_check.maths.substitute import substitute
from prml_check.symbolic import binders, functions, powers, signs
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, Embed
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly
from prml_check.symbolic.terms import product as multiply
from prml_check.symbolic.world import World, attempt, current, inside, remembered

MOST_INSTANCES = 12
_CHECKED = frozenset(
    {
        Trait.INTEGER,
        Trait.RANDOM,
        Trait.DISCRETE,
        Trait.POSITIVE,
        Trait.NEGATIVE,
        Trait.NONNEGATIVE,
        Trait.NONZERO,
    }
)


class Clause(NamedTuple):
    """A statement without ∀ or ∧, for all `variables` that meet the `conditions`."""

    statement: Statement
    source: str = ""
    variables: tuple[Dummy, ...] = ()
    conditions: tuple[Statement, ...] = ()


def clauses(statement: Statement, source: str = "", depth: int = 0) -> list[Clause]:
    if isinstance(statement, AllOf):
        return [clause for part in statement.parts for clause in clauses(part, source, depth)]
    if not isinstance(statement, ForAll):
        return [Clause(statement, source)]
    old = statement.var
    if old.index:
        return []
    lower, upper = (None if binders.infinite_side(end) else end for end in (statement.lower, statement.upper))
    # The range is closed, as a sum's is.
    var = Dummy(f"{old.name.partition('#')[0]}#q{depth}", (), old.dims, old.traits, lower, upper, summed=True)
    condition = [substitute(statement.condition, {old.name: var})] if statement.condition else []
    found = []
    for inner in clauses(substitute(statement.body, {old.name: var}), source, depth + 1):
        is_used = any(
            var.name in part.free for part in (inner.statement, *inner.conditions, *inner.variables)
        )
        if is_used or condition or var.lower or var.upper:
            inner = Clause(inner.statement, source, (var, *inner.variables), (*condition, *inner.conditions))
        found.append(inner)
    return found


def unquantified(statement: Statement) -> Statement:
    return unquantified(statement.body) if isinstance(statement, ForAll) else statement


def gap_of(relation: Relation) -> Expr:
    return build.sub(relation.left, relation.right)


def _places(node: Node) -> Iterator[tuple[object, Expr]]:
    """Every index and argument, with a label for where it stands."""
    for part in node.walk():
        if isinstance(part, Sym | Call):
            yield from (((part.name, i), child) for i, child in enumerate(part.index))
        if isinstance(part, Call):
            yield from (((part.name, "at", i), arg) for i, arg in enumerate(part.args))
        elif isinstance(part, Named):
            yield from (((part.label, i), arg) for i, arg in enumerate(part.args))
        elif isinstance(part, Event):
            yield (part.slot.name, "is"), part.value
        elif isinstance(part, Embed):
            yield part.dims, part.first


def _candidates(var: Dummy, pattern: Node, target: Node) -> list[Expr]:
    offsets = [
        (label, forms.normal(build.sub(expr, var)) if expr != var else None)
        for label, expr in _places(pattern)
        if var.name in expr.free and expr.shape == var.shape
    ]
    found: dict[Expr, None] = {}
    for label, expr in _places(target):
        if expr.free <= target.free and expr.shape == var.shape:
            for offset in (offset for place, offset in offsets if place == label):
                if offset is None or offset.number is not None:
                    found[(forms.normal(expr) - offset).expr if offset else expr] = None
    return list(found)


def _admits(var: Dummy, value: Expr) -> bool:
    poly = forms.normal(value)
    own = signs.traits_of(poly.lone) if poly.lone else frozenset()
    if var.dims:
        return var.traits - {Trait.RANDOM} <= own
    if Trait.INTEGER in var.traits and not signs.is_integer(poly):
        return False
    lower, upper = binders.limits_of(var)
    gaps = [gap for gap in (lower and poly - lower, upper and upper - poly) if gap]
    return (
        var.traits - _CHECKED <= own
        and all(
            signs.sign(poly).within(sign) for trait, sign in signs.OF_TRAITS.items() if trait in var.traits
        )
        and all(signs.sign(gap).nonnegative for gap in gaps)
    )


def instances(clause: Clause, pattern: Node, target: Node) -> Iterator[dict[str, Expr]]:
    """Admissible values for the variables, taken from the places in `target` where `pattern` has them."""
    options = [
        _candidates(var, pattern, target) or ([var.lower] if var.lower else []) for var in clause.variables
    ]
    for values in islice(product(*options), MOST_INSTANCES):
        chosen = {var.name: value for var, value in zip(clause.variables, values, strict=True)}
        ranges = (var.map(lambda end, chosen=chosen: substitute(end, chosen)) for var in clause.variables)  # type: ignore[misc]
        if all(map(_admits, ranges, values)) and all(
            attempt(functions.indicator, substitute(condition, chosen)) == UNITY
            for condition in clause.conditions
        ):
            yield chosen


class GeneralBound(NamedTuple):
    """`gap` has this sign over the clause's range. Instances are worked out in `world`, which lacks it."""

    clause: Clause
    gap: Expr
    sign: signs.Sign
    world: World


def general_bounds_on(part: Atom) -> list[signs.Bound]:
    found: list[signs.Bound] = []
    for clause, gap, sign, world in current().general_bounds:
        with inside(world):
            bounds = attempt(_instances_on, part, clause, gap, sign) or ()
        found += [bound for bound in bounds if part in bound.poly.atoms]
    return found


@remembered
def _instances_on(part: Atom, clause: Clause, gap: Expr, sign: signs.Sign) -> list[signs.Bound] | None:
    if isinstance(part.node, Dummy) or not part.free:
        return None
    gaps = [forms.normal(substitute(gap, values)) for values in instances(clause, gap, part.node)]
    return [bound for poly in gaps for bound in as_bounds(poly, sign, clause.source)] or None


def as_bounds(poly: Poly, sign: signs.Sign, source: Rule | str) -> list[signs.Bound]:
    """The bound itself, and what it says once the factors of known sign are divided out."""
    if not poly.terms:
        return []
    found = list(signs.oriented(poly, sign, source))
    number, factors = powers.factor(poly)
    sign, unknown = sign.times(signs.of_number(number)), []
    for base, k in factors:
        known = signs.sign_of_atom(base).raised(k)
        if sign.nonzero and not signs.sign_of_atom(base).nonzero:
            found += signs.oriented(powers.atom_power(base, 1), signs.Sign.NONZERO, source)
        if known.positive or known.negative or (sign.nonzero and known.nonnegative):
            sign = sign.times(known.meet(signs.Sign.NONZERO))
        else:
            unknown.append(powers.atom_power(base, k if k > 0 else -k))
    if unknown and sign != signs.Sign.NONZERO:
        found += signs.oriented(multiply(unknown), sign, source)
    return list(dict.fromkeys(found))


def with_bound(poly: Poly, sign: signs.Sign, source: str = "") -> World:
    world = current()
    if signs.sign(poly).within(sign):
        return world
    return replace(world, bounds=(*world.bounds, *as_bounds(poly, sign, source)))


@remembered
def assume_sign(clause: Clause, gap: Expr, sign: signs.Sign) -> World:
    world = current()
    if not clause.variables:
        return with_bound(forms.normal(gap), sign, clause.source)
    if signs.sign(forms.normal(gap)).within(sign):
        return world
    general = GeneralBound(clause, forms.normal(gap).expr, sign, world)
    return replace(world, general_bounds=(*world.general_bounds, general))
