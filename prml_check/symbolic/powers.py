"""Factors, powers, exponentials and logarithms of scalars.

exp(a + 2b) is exp(a)·exp(b)², and xᵃ is exp(a·ln x) for a positive x, so every exponent is a number. A
logarithm is kept as ln|u|, which splits over factors of any sign.
"""

from fractions import Fraction
from math import comb, floor
from typing import NamedTuple

from prml_check.maths import build
from prml_check.maths.expr import MINUS_ONE, Apply, Density, Expr, Mul, Num, Pow, Product, Sum
from prml_check.symbolic import engine, signs
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import IMAGINARY
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import (
    NOUGHT,
    UNITY,
    Atom,
    Poly,
    Powers,
    Rational,
    Term,
    atom,
    constant,
    in_order,
    plain,
    product,
    total,
    unsigned,
)
from prml_check.symbolic.world import Undefined, cite, remembered

MOST_BITS = 20_000
MOST_TERMS = 3_000


class Factored(NamedTuple):
    """A number times powers of atoms, among them sums that do not factor."""

    number: Rational
    powers: Powers


def argument(part: Atom) -> Poly:
    return forms.normal(part.node.args[0])


def _lowest_powers(poly: Poly) -> dict[Atom, Rational]:
    rows = [dict(term.scalars) for term in poly.terms]
    lowest = {part: min(row.get(part, 0) for row in rows) for part in poly.atoms}
    return {part: k for part, k in lowest.items() if k}


def _lowered(poly: Poly, by: dict[Atom, Rational]) -> Poly:
    """Divides before multiplying out, so that a sum cancels against its own reciprocal."""
    results = []
    for term, c in poly.terms.items():
        own = dict(term.scalars)
        changed = [atom_power(base, own.get(base, 0) - k) for base, k in by.items()]
        results.append(product([Poly({term.without(*by): c}), *changed]))
    return total(results)


def numerator(poly: Poly) -> Poly:
    """Times every sum and sine that it divides by."""
    while below := {
        base: floor(k)
        for base, k in _lowest_powers(poly).items()
        if k < 0 and base.kind in ("Add", "sin", "cos")
    }:
        largest = max(below, key=lambda base: base.rank)
        poly = _lowered(poly, {largest: below[largest]})
    return poly


def has_denominator(poly: Poly) -> bool:
    return any(k < 0 and base.kind == "Add" for term in poly.terms for base, k in term.scalars)


@remembered
def factor(poly: Poly) -> Factored:
    found: dict[Atom, Rational] = {}

    def include(powers: Powers) -> None:
        for base, k in powers:
            found[base] = found.get(base, 0) + k

    while len(poly.terms) > 1:
        if common := _lowest_powers(poly):
            include(tuple(common.items()))
            poly = _lowered(poly, common)
        elif shorter := _by_pythagoras(poly):
            poly = shorter
        else:
            break
    if len(poly.terms) <= 1:
        term, number = poly.ordered[0] if poly.terms else (Term(), 0)
        include(term.scalars)
        return Factored(number, in_order(found.items()))
    number, irreducibles = engine.factor(poly)
    for irreducible, k in irreducibles:
        scale = Fraction(irreducible.ordered[-1][1])
        if signs.sign_of_sum(irreducible / scale).nonpositive:
            scale = -scale
        number *= scale**k
        include(((atom((irreducible / scale).expr), k),))
    return Factored(number, in_order(found.items()))


def _by_pythagoras(poly: Poly) -> Poly | None:
    """With fewer terms, through sin² + cos² = 1."""
    for base in poly.atoms:
        if base.kind in ("sin", "cos"):
            other = atom(Apply("cos" if base.kind == "sin" else "sin", base.node.args))
            square = UNITY - plain(other, 2)
            shorter = total(
                rest * square ** (k // 2) * atom_power(base, k % 2) for k, rest in poly.by_power(base).items()
            )
            if len(shorter.terms) < len(poly.terms):
                cite(Rule.TRIGONOMETRY)
                return shorter
    return None


def cancelled(poly: Poly) -> Poly:
    """One fraction in lowest terms."""
    if poly.is_matrix or not has_denominator(poly):
        return poly
    number, powers = factor(poly)
    return product(atom_power(base, k) for base, k in powers) * number


def quotient(top: Poly, bottom: Poly) -> Poly:
    """With their common factors cancelled."""
    (a, above), (b, below) = factor(top), factor(bottom)
    if not b:
        raise Undefined
    exponents = dict(above)
    for base, k in below:
        exponents[base] = exponents.get(base, 0) - k
    return product(atom_power(base, k) for base, k in exponents.items()) * a / b


@remembered
def atom_power(base: Atom, k: Rational) -> Poly:
    """Whole powers of a sum, a root or an absolute value are multiplied out."""
    if k == 0:
        return UNITY
    if not base.reducible or 0 < k < 1 or (base.kind == "Add" and k < 0):
        return plain(base, k)
    if base.kind in ("Delta", "step"):
        return plain(base)
    if base.kind in ("Add", "Num"):
        period, value = 1, forms.normal(base.node)
    elif base.kind != "Abs":
        period, value = 2, constant(-1 if base.node is IMAGINARY else 1)
    elif signs.sign(argument(base)).nonpositive:
        period, value = 1, -argument(base)
    else:
        whole, rest = divmod(k, 2)
        return atom_power(atom(base.node.args[0]), 2 * whole) * (plain(base, rest) if rest else UNITY)
    whole, rest = divmod(k, period)
    return value**whole * (plain(base, rest) if rest else UNITY)


@remembered
def power(poly: Poly, k: Rational) -> Poly:
    if k == 0 or k == 1:
        return poly if k else UNITY
    if not poly.terms:
        if k < 0:
            raise Undefined
        return NOUGHT
    if k.denominator != 1:
        return _root(poly, k)
    if k > 0 and len(poly.terms) > 1:
        if k > MOST_TERMS or comb(len(poly.terms) + int(k) - 1, int(k)) > MOST_TERMS:
            raise Undefined
        return product([poly] * int(k))
    number, powers = factor(poly)
    if not number or (unsigned(number) != 1 and _bits(number) * unsigned(k) > MOST_BITS):
        raise Undefined
    return product([constant(Fraction(number) ** int(k)), *(atom_power(base, j * k) for base, j in powers)])


def _bits(number: Rational) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def _root(poly: Poly, k: Rational) -> Poly:
    known = signs.sign(poly)
    if k.denominator % 2 == 0 and known.negative:
        raise Undefined
    if k.denominator % 2 and k.numerator % 2 and not known.nonnegative:
        return poly * magnitude(poly, k - 1)
    return magnitude(poly, k)


def _prime_powers(poly: Poly) -> Powers:
    """The factors of the absolute value, with the number in primes."""
    number, powers = factor(poly)
    if not number:
        raise Undefined
    return (*((atom(build.number(prime)), k) for prime, k in engine.primes(unsigned(number))), *powers)


def magnitude(poly: Poly, k: Rational = 1) -> Poly:
    """|poly|ᵏ."""
    if not poly.terms:
        return poly**k
    results = []
    for base, j in _prime_powers(poly):
        if j * k % 2 and not signs.sign_of_atom(base).nonnegative:
            base = atom(Apply("Abs", (base.node,)))
        results.append(atom_power(base, j * k))
    return product(results)


def power_of(base: Expr, exponent: Poly) -> Poly:
    k = exponent.number
    if k is None:
        cite(Rule.POWERS)
        return general_power(forms.normal(base), exponent)
    if k.denominator != 1:
        cite(Rule.POWERS)
    elif k < 0 and isinstance(base, Mul):  # Spares multiplying out a denominator only to factor it again.
        return product(power_of(part, exponent) for part in base.factors)
    elif k < 0 and isinstance(base, Pow) and isinstance(base.exponent, Num) and base.exponent.value % 1 == 0:
        return power_of(base.base, exponent * base.exponent.value)
    return forms.normal(base) ** k


@remembered
def general_power(poly: Poly, exponent: Poly) -> Poly:
    if exponent.number is not None:
        return poly**exponent.number
    if not poly.terms:
        if not signs.sign(exponent).positive:
            raise Undefined
        return NOUGHT
    if signs.sign(poly).positive:
        return exp(exponent * log(poly))
    number, powers = factor(poly)
    whole = signs.is_integer(exponent)
    results = [exp(exponent * log(constant(number)))]
    rest = constant(1 if number > 0 else -1)
    for base, k in powers:
        known = signs.sign_of_atom(base)
        if known.positive:
            results.append(exp(exponent * log(plain(base)) * k))
        elif whole or known.nonnegative:
            results.append(_opaque_power(base.node, exponent * k))
        else:
            rest *= atom_power(base, k)
    return product(results if rest == UNITY else [*results, _opaque_power(rest.expr, exponent)])


def _opaque_power(base: Expr, exponent: Poly) -> Poly:
    """Of a base that may be zero or negative: only xᵃ⁺ᵇ = xᵃxᵇ is used."""
    if isinstance(base, Pow) and signs.is_integer(exponent):
        return general_power(forms.normal(base.base), forms.normal(base.exponent) * exponent)
    whole = floor(exponent.offset)
    results = [forms.normal(base) ** whole]
    for term, c in (exponent - whole).ordered:
        if term.scalars:
            results.append(atom_power(atom(Pow(base, (term.poly / c.denominator).expr)), c.numerator))
        elif signs.sign(forms.normal(base)).nonnegative:
            results.append(forms.normal(base) ** c)
        else:
            return plain(atom(Pow(base, exponent.expr)))
    return product(results)


@remembered
def exp(poly: Poly) -> Poly:
    results = []
    for term, c in poly.terms.items():
        part = term.poly.lone
        if part and part.kind == "logabs":
            cite(Rule.LOGARITHMS)
            results.append(magnitude(argument(part), c))
        else:
            results.append(forms.unit(build.exp(term.poly.expr)) ** c)
    return product(results)


@remembered
def log(poly: Poly) -> Poly:
    """ln|poly|."""
    results = [_log_of_atom(base) * k for base, k in _prime_powers(poly)]
    if len(results) != 1 or results[0].lone is None:
        cite(Rule.LOGARITHMS)
    return total(results)


def _log_of_atom(base: Atom) -> Poly:
    node = base.node
    if base.kind == "exp":
        cite(Rule.LOGARITHMS)
        return argument(base)
    if base.kind in ("Abs", "Pow", "Product"):
        return log_of(node)
    return forms.unit(Apply("logabs", (node,)))


def log_of(expr: Expr) -> Poly:
    """ln|expr|, split as written where that spares multiplying out."""
    match expr:
        case Mul(factors):
            cite(Rule.LOGARITHMS)
            return total(log_of(part) for part in factors if part != MINUS_ONE)
        case Pow(base, exponent):
            cite(Rule.LOGARITHMS)
            return forms.normal(exponent) * log_of(base)
        case Product(var, body, lower, upper):
            cite(Rule.LOGARITHMS)
            return forms.normal(Sum(var, Apply("logabs", (body,)), lower, upper))
        case Apply("Abs", (inner,)):
            return log_of(inner)
        case Density():
            cite(Rule.DENSITY)
            return log_of(expr.formula)
    return log(forms.normal(expr))
