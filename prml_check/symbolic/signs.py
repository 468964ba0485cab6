"""What is known of the sign of a scalar, from traits, ranges and assumed inequalities."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from prml_check.maths.expr import PI, Call, Sym, Trait
from prml_check.symbolic import binders, definite, facts, powers
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly, Rational, Term, constant, in_order, plain
from prml_check.symbolic.world import cite, current, remembered, spend

SEARCH_DEPTH = 3
MOST_TERMS = 12


class Sign(IntEnum):
    """The signs that a value may have, one bit each."""

    NONE, NEGATIVE, ZERO, NONPOSITIVE, POSITIVE, NONZERO, NONNEGATIVE, ANY = range(8)

    def within(self, other: Sign) -> bool:
        return self != 0 and self | other == other

    @property
    def positive(self) -> bool:
        return self == 4

    @property
    def negative(self) -> bool:
        return self == 1

    @property
    def nonnegative(self) -> bool:
        return self.within(Sign.NONNEGATIVE)

    @property
    def nonpositive(self) -> bool:
        return self.within(Sign.NONPOSITIVE)

    @property
    def nonzero(self) -> bool:
        return self.within(Sign.NONZERO)

    def meet(self, other: Sign) -> Sign:
        return _SIGNS[self & other]

    def flipped(self) -> Sign:
        return _SIGNS[self & 2 | self >> 2 | (self & 1) << 2]

    def times(self, other: Sign) -> Sign:
        return _SIGNS[(self & 4 and other) | (self & 1 and other.flipped()) | self & 2]

    def plus(self, other: Sign) -> Sign:
        either = (self | other) & 5
        return Sign.ANY if either == 5 else _SIGNS[either | self & other & 2]

    def raised(self, k: Rational) -> Sign:
        result = self if k % 2 == 1 else _SIGNS[self & 2 | (4 if self & 5 else 0)]
        return result.meet(Sign.NONZERO) if k < 0 else result


_SIGNS = tuple(Sign)
RELATIONS = {
    "=": Sign.ZERO,
    "≠": Sign.NONZERO,
    "<": Sign.NEGATIVE,
    "≤": Sign.NONPOSITIVE,
    ">": Sign.POSITIVE,
    "≥": Sign.NONNEGATIVE,
}
OF_TRAITS = {
    Trait.POSITIVE: Sign.POSITIVE,
    Trait.NEGATIVE: Sign.NEGATIVE,
    Trait.NONNEGATIVE: Sign.NONNEGATIVE,
    Trait.NONZERO: Sign.NONZERO,
    Trait.DENSITY: Sign.POSITIVE,
}


class Bound(NamedTuple):
    """`poly` is positive, nonnegative or nonzero."""

    poly: Poly
    sign: Sign = Sign.NONNEGATIVE
    source: Rule | str = ""


def of_number(value: Rational) -> Sign:
    return Sign.POSITIVE if value > 0 else Sign.NEGATIVE if value else Sign.ZERO


def traits_of(part: Atom) -> frozenset[Trait]:
    """Those of a symbol, of a function's value, or of an entry of either."""
    node = part.node
    if part.kind == "MatMul":
        letters = [getattr(letter, "body", letter) for letter in node.factors]
        named = [letter for letter in letters if type(letter).__name__ != "Embed"]
        if len(named) == 1 and isinstance(named[0], Sym | Call) and not any(getattr(named[0], "orders", ())):
            return named[0].traits - {Trait.NONZERO}
    if isinstance(node, Sym) or (isinstance(node, Call) and not node.orders):
        return node.traits
    return frozenset()


def is_integer(poly: Poly) -> bool:
    return all(
        c.denominator == 1
        and all(
            k > 0 and k.denominator == 1 and (base.kind in _WHOLE or Trait.INTEGER in traits_of(base))
            for base, k in term.scalars
        )
        for term, c in poly.terms.items()
    )


_WHOLE = ("Delta", "step", "floor", "ceiling", "sign")


def _by_structure(part: Atom) -> Sign:
    node = part.node
    match part.kind:
        case "Num" | "Constant" | "exp" | "Prob":
            return Sign.POSITIVE
        case "Delta" | "step" | "acos":
            return Sign.NONNEGATIVE
        case "Add":
            return sign_of_sum(forms.normal(node))
        case "Named":
            return _cited(sign(forms.normal(node.value)), node.source)
        case "Abs":
            return sign(powers.argument(part)).raised(2)
        case "logabs":
            inner = powers.argument(part)
            return sign_of_sum(inner - 1) if sign(inner).nonnegative else Sign.ANY
        case "erf" | "atan" | "asin" | "asinh" | "atanh" | "sign":
            return sign(powers.argument(part))
        case "gamma":
            return Sign.POSITIVE if sign(powers.argument(part)).positive else Sign.ANY
        case "sin" | "cos":
            angle, pi = powers.argument(part), forms.normal(PI)
            angle += pi / 2 if part.kind == "cos" else 0
            return _between(sign(angle), sign(pi - angle))
        case "Pow":
            base = sign(forms.normal(node.base))
            return base if base.nonnegative else Sign.NONZERO if base.nonzero else Sign.ANY
        case "Sum" | "Integral" | "Product" | "Expect":
            return binders.sign_of(node)
        case "MatMul" | "Trace" | "Det":
            return definite.sign_of(part)
    return Sign.ANY


def _between(above: Sign, below: Sign) -> Sign:
    return _SIGNS[above | below] if above.nonnegative and below.nonnegative else Sign.ANY


def _cited(found: Sign, source: Rule | str) -> Sign:
    if found != Sign.ANY:
        cite(source)
    return found


def _own_bounds(part: Atom) -> Iterator[Bound]:
    value, traits = plain(part), traits_of(part)
    if isinstance(part.node, Dummy):
        yield from binders.range_of(part.node)
    if {Trait.INTEGER, Trait.POSITIVE} <= traits:
        yield Bound(value - 1)
    if Trait.PROBABILITY in traits:
        yield Bound(UNITY - value, Sign.POSITIVE)
    if part.kind in ("sin", "cos", "erf", "sign", "Delta", "step"):
        yield from (Bound(UNITY - value), Bound(UNITY + value))
    elif part.kind == "Abs":
        yield from (Bound(value - powers.argument(part)), Bound(value + powers.argument(part)))
    elif part.kind == "exp" and (exponent := sign_of_sum(powers.argument(part))) != Sign.ANY:
        yield from oriented(value - 1, exponent)
    elif part.kind == "Prob" and all(e.states or Trait.DISCRETE in e.slot.traits for e in part.node.events):
        yield Bound(UNITY - value)
    elif part.node == PI:
        yield from (Bound(value - Fraction(157, 50)), Bound(constant(Fraction(22, 7)) - value))


def oriented(poly: Poly, known: Sign, source: Rule | str = "") -> Iterator[Bound]:
    if known.nonpositive:
        poly, known = -poly, known.flipped()
    if known.positive and is_integer(poly):
        yield Bound(poly - 1, Sign.NONNEGATIVE, source)
    elif known != Sign.ANY:
        yield Bound(poly, known, source)


@remembered
def bounds_on(part: Atom) -> tuple[Bound, ...]:
    assumed = [bound for bound in current().bounds if part in bound.poly.atoms]
    return (*_own_bounds(part), *assumed, *facts.general_bounds_on(part))


@remembered
def sign_of_atom(part: Atom, depth: int = 2) -> Sign:
    found = _by_structure(part)
    for trait in traits_of(part):
        found = found.meet(OF_TRAITS.get(trait, Sign.ANY))
    if depth == 0 or found.positive:
        return found
    for bound in bounds_on(part):
        parts = bound.poly.by_power(part)
        if parts.keys() - {0} != {1}:
            continue
        rest = _termwise(parts[0], depth - 1) if 0 in parts else Sign.ZERO
        slope = _termwise(parts[1], depth - 1)
        if slope.nonzero:
            narrower = found.meet(bound.sign.plus(rest.flipped()).times(slope))
            found = _cited(narrower, bound.source) if narrower != found else found
    return found


def _of_term(term: Term, c: Rational, depth: int = 2) -> Sign:
    found = of_number(c)
    for base, k in term.scalars:
        found = found.times(sign_of_atom(base, depth).raised(k))
    return found


def _termwise(poly: Poly, depth: int = 2) -> Sign:
    found = Sign.ZERO
    for term, c in poly.ordered:
        found = found.plus(_of_term(term, c, depth))
        if found == Sign.ANY:
            break
    return found


@remembered
def sign_of_sum(poly: Poly) -> Sign:
    """Without factoring."""
    found = _termwise(poly)
    if found.positive or found.negative or not 0 < len(poly.terms) <= MOST_TERMS:
        return found
    bounds = tuple({bound: None for part in poly.atoms for bound in bounds_on(part)})
    for bound in bounds:
        if bound.sign == Sign.NONZERO and poly * bound.poly.ordered[0][1] == bound.poly * poly.ordered[0][1]:
            found = _cited(found.meet(Sign.NONZERO), bound.source)
    if bounds and not found.nonpositive and (above := at_least_zero(poly, (), SEARCH_DEPTH)):
        return found.meet(above)
    if bounds and (below := at_least_zero(-poly, (), SEARCH_DEPTH)):
        return found.meet(below.flipped())
    return found.meet(_of_quadratic(poly))


def _of_quadratic(poly: Poly) -> Sign:
    """A quadratic without a real root has the sign of its leading coefficient."""
    for part in poly.atoms:
        parts = poly.by_power(part)
        if parts.keys() == {0, 1, 2} and _termwise(parts[1] * parts[1] - parts[0] * parts[2] * 4).negative:
            return _termwise(parts[2]).meet(Sign.NONZERO)
    return Sign.ANY


@remembered
def sign(poly: Poly) -> Sign:
    found = sign_of_sum(poly)
    if found.positive or found.negative or not 1 < len(poly.terms) <= MOST_TERMS:
        return found
    number, factors = powers.factor(poly)
    return found.meet(_of_term(Term(factors), number))


def reductions(poly: Poly, bounds: tuple[Bound, ...]) -> Iterator[tuple[Poly, Sign, Bound]]:
    """Each way to cancel a term against a nonnegative multiple of a bound: what is left, and that sign."""
    for bound in bounds:
        if bound.sign == Sign.NONZERO:
            continue
        scales: dict[tuple[Term, Fraction], None] = {}
        for term, c in poly.ordered:
            own = dict(term.scalars)
            for other, d in bound.poly.ordered:
                lacking = [base for base, k in other.scalars if own.get(base, 0) / k < 1]
                if len(lacking) < len(other.scalars) and all(sign_of_atom(base).nonzero for base in lacking):
                    ratio = own | {base: own.get(base, 0) - k for base, k in other.scalars}
                    scales[Term(in_order(ratio.items())), Fraction(c) / d] = None
        spend(len(poly.terms))
        for scale, c in scales:
            if (known := _of_term(scale, c)).nonnegative:
                yield poly - bound.poly * scale.poly * c, known.times(bound.sign), bound


@remembered
def at_least_zero(poly: Poly, extra: tuple[Bound, ...], depth: int) -> Sign | None:
    """Positive or nonnegative, if `poly` is a sum of known bounds and terms that are."""
    found = _termwise(poly)
    best = found if found.nonnegative else None
    if depth == 0 or found.positive or found.nonpositive:
        return best
    bounds = tuple({bound: None for part in poly.atoms for bound in bounds_on(part)})
    for rest, taken, bound in reductions(poly, bounds + extra):
        if len(rest.terms) <= len(poly.terms) + 1 and (left := at_least_zero(rest, extra, depth - 1)):
            if best is None or left.plus(taken).positive:
                cite(bound.source)
                best = left.plus(taken)
            if best.positive:
                break
    return best
