"""Showing that an expression is nonnegative, positive or nonzero."""

from collections.abc import Iterator
from itertools import islice

from prml_check.maths.expr import Expr, Sym
from prml_check.symbolic import binders, domain, inverses, kernels, lemmas, powers, signs, splits, words, zero
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.signs import Bound, Sign
from prml_check.symbolic.terms import NOUGHT, Poly, product, total, unsigned
from prml_check.symbolic.world import attempt, cite, remembered

SEARCH_DEPTH = 3
MOST_LEMMAS = 12
MOST_TERMS = 40

Bounds = tuple[Bound, ...]


def has_sign(expr: Expr, sign: Sign) -> bool:
    cite(Rule.SIGNS)
    if attempt(lambda: domain.evident_sign(expr).within(sign)):
        return True
    poly, extra = forms.normal(expr), _lemmas(expr)
    directions = [d for d, side in ((1, Sign.POSITIVE), (-1, Sign.NEGATIVE)) if sign & side]
    return any(
        _holds(poly * d, sign.nonzero, extra, depth) for depth in (1, SEARCH_DEPTH) for d in directions
    )


def _lemmas(expr: Expr) -> Bounds:
    found = attempt(lambda: list(islice(lemmas.in_expression(expr), MOST_LEMMAS))) or []
    polys = ((attempt(forms.normal, lemma), rule) for lemma, rule in found)
    return tuple(dict.fromkeys(Bound(poly, source=rule) for poly, rule in polys if poly and poly.terms))


@remembered
def _holds(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    """Whether `poly` is positive or, unless `strict`, zero."""
    known = signs.sign(poly)
    if known.positive or (known.nonnegative and not strict):
        return True
    if known.nonpositive or len(poly.terms) > MOST_TERMS:
        return False
    if not strict and zero.is_zero(poly):
        return True
    return depth > 0 and any(attempt(way, poly, strict, extra, depth - 1) for way in _WAYS)


def _by_lemma(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    assumed = (bound for part in poly.atoms for bound in signs.bounds_on(part) if bound.source)
    bounds = tuple(dict.fromkeys([*extra, *lemmas.in_normal_form(poly), *assumed]))
    for rest, taken, bound in signs.reductions(poly, bounds):
        others = tuple(other for other in extra if other != bound)
        if len(rest.terms) <= len(poly.terms) + 2 and _holds(
            rest, strict and not taken.positive, others, depth
        ):
            cite(bound.source)
            return True
    return False


def _by_factors(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    """Divides out the factors whose sign is known."""
    number, factors = powers.factor(poly)
    known, rest = signs.of_number(number), []
    for base, k in factors:
        own = signs.sign_of_atom(base).raised(k)
        if (own.nonnegative or own.nonpositive) and (own.nonzero or not strict):
            known = known.times(own)
        else:
            rest.append(powers.atom_power(base, unsigned(k)))
    smaller = product(rest) * (1 if known.nonnegative else -1)
    return len(rest) < len(factors) and _holds(smaller, strict, extra, depth + 1)


def _minima(poly: Poly) -> Iterator[Poly]:
    """The least value over one atom or one vector, in which `poly` is a quadratic that opens upwards."""
    for part in poly.atoms:
        parts = poly.by_power(part)
        if 2 in parts and parts.keys() <= {0, 1, 2} and 1 in parts and signs.sign(parts[2]).positive:
            yield parts.get(0, NOUGHT) - parts[1] * parts[1] / parts[2] / 4
    letters = (
        letter.node for part in poly.atoms if part.kind == "MatMul" for letter in words.letters_of(part)
    )
    for var in dict.fromkeys(node for node in letters if isinstance(node, Sym) and not node.index):
        if found := kernels.stationary(-poly, var):
            slope, curvature = found
            yield (
                kernels.value_at(poly, var, NOUGHT)
                - words.transpose(slope) * inverses.inverse(curvature) * slope / 2
            )


def _by_square(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    cite(Rule.SQUARE)
    return any(_holds(lowest, strict, extra, depth) for lowest in islice(_minima(poly), 3))


def _by_monotony(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    """Compares the exponentials, the logarithms or the squares of the two sides."""
    cite(Rule.MONOTONE)
    if all(not term.scalars or ((x := term.poly.lone) and x.kind == "logabs") for term in poly.terms):
        return poly.number is None and _holds(powers.exp(poly) - 1, strict, extra, depth + 1)
    above = total(piece for piece in poly.pieces() if signs.sign(piece).nonnegative)
    below = above - poly
    are_products = len(above.terms) == len(below.terms) == 1
    has_exponential = any(part.kind == "exp" for part in poly.atoms)
    if are_products and has_exponential and signs.sign(above).positive and signs.sign(below).positive:
        return _holds(powers.log(above) - powers.log(below), strict, extra, depth)
    has_root = any(k % 1 or base.kind == "Abs" for term in poly.terms for base, k in term.scalars)
    return has_root and _holds(above * above - below * below, strict, extra, depth)


def _by_bodies(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    for var, body, rest in zero.regroupings(poly):
        if not binders.is_forward(var):
            continue
        if _holds(rest, strict, extra, depth) and _holds(body, False, (), depth + 1):
            cite(Rule.TERMWISE)
            return True
        logarithm = lemmas.one_logarithm(body)
        if logarithm and attempt(_by_lemma, poly, strict, _lemmas(binders.wrap(var, logarithm)), 0):
            return True
    return False


def _by_cases(poly: Poly, strict: bool, extra: Bounds, depth: int) -> bool:
    return splits.in_every_case(poly, lambda: _holds(forms.normal(poly.expr), strict, extra, depth))


_WAYS = (_by_factors, _by_square, _by_bodies, _by_lemma, _by_monotony, _by_cases)
