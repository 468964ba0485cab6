"""Assuming an equation: it is solved for one atom, which from then on is replaced wherever it arises."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from prml_check.maths.expr import Expr, Relation, Sym, Trait
from prml_check.maths.substitute import substitute
from prml_check.symbolic import facts, powers, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, Atom, Poly, Term, plain, product, unsigned
from prml_check.symbolic.world import World, attempt, cite, current, inside, remembered


class Rewrite(NamedTuple):
    """`pivot` equals `value`, throughout the clause's range. Both are normal forms of `world`."""

    clause: facts.Clause
    pivot: Atom
    value: Expr
    world: World


@remembered
def rewritten(part: Atom) -> Poly | None:
    for clause, pivot, value, world in current().rewrites:
        if pivot.kind != part.kind or getattr(pivot.node, "name", "") != getattr(part.node, "name", ""):
            continue
        for values in facts.instances(clause, pivot.node, part.node):
            with inside(world):
                instance = attempt(forms.normal, substitute(pivot.node, values)) if values else plain(pivot)
            if instance == plain(part):
                cite(Rule.EQUATION, clause.source)
                return forms.normal(substitute(value, values))
    return None


def vanishing_factors(poly: Poly) -> list[Poly]:
    """If the scalar `poly` is zero, so is one of these."""
    found = []
    for base, k in powers.factor(poly).powers:
        if k < 0 or signs.sign_of_atom(base).nonzero:
            continue
        if base.kind == "Abs":
            found.append(powers.argument(base))
        elif base.kind == "Pow":
            found.append(forms.normal(base.node.base))
        elif base.kind == "logabs":
            found.append(powers.magnitude(powers.argument(base)) - 1)
        else:
            found.append(powers.atom_power(base, 1))
    return found


def _simplest(poly: Poly) -> Poly:
    if poly.is_matrix or not (factors := vanishing_factors(poly)):
        return poly
    return product(factors)


def _consequences(poly: Poly) -> Iterator[Poly]:
    """The equation, after what it says once exponentials, logarithms or a root are undone."""
    pieces = list(poly.pieces())
    has_exponential = any(part.kind == "exp" for part in poly.atoms)
    if len(pieces) == 2 and has_exponential and all(signs.sign(piece).nonzero for piece in pieces):
        yield powers.log(pieces[0]) - powers.log(pieces[1])
    yield poly
    for part in poly.atoms:
        parts = poly.by_power(part)
        if len(parts) != 2 or 0 not in parts:
            continue
        k = max(parts, key=unsigned)
        if part.kind == "exp" and signs.sign(parts[k]).nonzero:
            yield powers.argument(part) * k - powers.log(parts[0] / parts[k])
        elif part.kind == "logabs" and k == 1 and signs.sign(parts[1]).nonzero:
            yield _simplest(powers.magnitude(powers.argument(part)) - powers.exp(-parts[0] / parts[1]))
        elif k == Fraction(1, 2) or (part.kind == "Abs" and k == 1):
            yield _simplest((parts[k] * plain(part, k)) ** 2 - parts[0] ** 2)


def _occurs(part: Atom, poly: Poly, is_general: bool) -> bool:
    """Whether replacing the atom by something that holds `poly` might never end."""
    name = getattr(part.node, "name", None) if is_general else None
    return any(
        node == part.node or (name and getattr(node, "name", None) == name) for node in poly.expr.walk()
    )


def _solved(poly: Poly, part: Atom, is_general: bool) -> Poly | None:
    if part.node.shape:
        groups = poly.by_word()
        scale = groups.get((part,))
        rest, k = poly - (scale or NOUGHT) * plain(part), Fraction(1)
    else:
        parts = poly.by_power(part)
        rest = parts.pop(0, NOUGHT)
        if len(parts) != 1:
            return None
        ((k, scale),) = ((Fraction(k), scale) for k, scale in parts.items())
    if (
        not scale
        or not signs.sign(scale).nonzero
        or any(_occurs(part, side, is_general) for side in (scale, rest))
    ):
        return None
    if k != 1 and not signs.sign_of_atom(part).nonnegative:
        return None
    return -rest / scale if k == 1 else powers.magnitude(rest / scale, 1 / k)


_PIVOTS = (
    "Sym",
    "Call",
    "Named",
    "Sum",
    "Integral",
    "Product",
    "Prob",
    "Partial",
    "Average",
    "MatMul",
    "Trace",
    "Det",
    "Limit",
)


def _preference(part: Atom) -> tuple[bool, int]:
    """Large atoms first, and integers, which may be sizes, last."""
    return isinstance(part.node, Sym) and Trait.INTEGER in part.node.traits, -part.rank


def solutions(poly: Poly, variables: tuple[Dummy, ...]) -> Iterator[tuple[Atom, Poly]]:
    names = {var.name for var in variables}
    for equation in [poly] if poly.is_matrix else _consequences(poly):
        for part in sorted(equation.atoms, key=_preference):
            is_pivot = part.kind in _PIVOTS and names & equation.free <= part.free
            if is_pivot and (value := attempt(_solved, equation, part, bool(variables))):
                yield part, value


@remembered
def assume_equation(clause: facts.Clause, choice: int) -> World:
    """`choice` picks among the atoms that it can be solved for."""
    assert isinstance(clause.statement, Relation)
    return with_equation(forms.normal(facts.gap_of(clause.statement)), clause, choice)


def with_equation(poly: Poly, clause: facts.Clause, choice: int = 0) -> World:
    world = current()
    if not poly.terms:
        return world
    poly = _simplest(poly)
    found = next((pair for i, pair in enumerate(solutions(poly, clause.variables)) if i == choice), None)
    found = found or next(solutions(poly, clause.variables), None)
    if found is None or (poly.is_matrix and choice):
        if clause.variables:
            return world
        implied = [poly] if poly.is_matrix else list(_consequences(poly))
        return replace(world, relations=(*world.relations, *((part, clause.source) for part in implied)))
    pivot, value = found
    is_matrix_equation = poly.is_matrix and pivot.kind != "Sym" and not clause.variables
    kept = [*world.bounds, *(() if clause.variables or poly.is_matrix else signs.bounds_on(pivot))]
    if not clause.variables and not poly.is_matrix:
        kept += signs.oriented(plain(pivot), signs.sign_of_atom(pivot))
    solved = replace(world, rewrites=(*world.rewrites, Rewrite(clause, pivot, value.expr, world)))
    with inside(solved):
        bounds = [new for bound in kept for new in attempt(_restated, bound) or ()]
        relations = [
            (new, source) for old, source in world.relations if (new := attempt(forms.normal, old.expr))
        ]
    if is_matrix_equation:
        relations.append((poly, clause.source))
    if poly.is_matrix and words.has_trait(pivot, Trait.SYMMETRIC) and not clause.variables:
        relations.append((value - words.transpose(value), clause.source))
    return replace(solved, bounds=tuple(dict.fromkeys([*world.bounds, *bounds])), relations=tuple(relations))


def _restated(bound: signs.Bound) -> list[signs.Bound]:
    poly = forms.normal(bound.poly.expr)
    return [] if poly == bound.poly else facts.as_bounds(poly, bound.sign, bound.source)


def is_multiple(poly: Poly) -> bool:
    """Whether polynomial division by the scalar equations that could not be solved leaves nothing."""
    if any(part.kind in ("Pow", "gamma") for part in poly.atoms):  # Their normal forms may divide by zero.
        return False
    for relation, source in current().relations:
        if not relation.is_matrix and relation.terms and not _remainder(poly, relation).terms:
            cite(Rule.MULTIPLE, source)
            return True
    return False


def _remainder(poly: Poly, divisor: Poly) -> Poly:
    def degree(term: Term) -> tuple[object, ...]:
        return sum(k for _, k in term.scalars), term.order

    lowest = {base: k for base in poly.atoms if not base.node.shape and (k := min(poly.by_power(base))) < 0}
    poly *= product(powers.atom_power(base, -k) for base, k in lowest.items())
    lead = max(divisor.terms, key=degree)
    while lead.scalars and (
        divisible := [
            term
            for term in poly.terms
            if all(dict(term.scalars).get(base, 0) >= k > 0 for base, k in lead.scalars)
        ]
    ):
        term = max(divisible, key=degree)
        poly -= divisor * (term.poly / lead.poly) * (Fraction(poly.terms[term]) / divisor.terms[lead])
    return poly
