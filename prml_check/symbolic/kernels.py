"""Integrals of a known density's kernel, times something whose mean under that density is known."""

from fractions import Fraction
from math import factorial

from prml_check.maths.expr import ONE, PI, ZERO, Binder, Shape, Sym, Zeros
from prml_check.symbolic import (
    binders,
    definite,
    derivatives,
    determinants,
    functions,
    inverses,
    powers,
    signs,
    words,
)
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Atom, Poly, Term, atom, plain, total, unsigned
from prml_check.symbolic.world import cite

MOST_DEGREE = 12
HALF = Fraction(1, 2)


def degree(poly: Poly, name: str) -> int | None:
    """As a polynomial in a scalar, vector or matrix; None if it is not one."""
    highest = 0
    for term in poly.terms:
        found = 0
        for part, k in (*term.scalars, *((letter, 1) for letter in term.word)):
            own = _degree_of_atom(part, name) if name in part.free else 0
            if own is None or (own and (k < 0 or k % 1)):
                return None
            found += own * int(k)
        highest = max(highest, found)
    return highest if highest <= MOST_DEGREE else None


def _degree_of_atom(part: Atom, name: str) -> int | None:
    node = part.node
    if isinstance(node, Sym):
        return 1 if node.name == name else None
    if part.kind == "Transpose":
        return _degree_of_atom(atom(node.body), name)
    if part.kind in ("MatMul", "Trace"):
        return degree(Term((), words.letters_of(part)).poly, name)
    if isinstance(node, Binder) and part.kind in binders.KINDS:
        var, body = binders.opened(node)
        return None if name in var.free else degree(body, name)
    return None


def value_at(poly: Poly, var: Sym, point: Poly) -> Poly:
    return forms.put(poly, {var.name: point.expr if point.terms or not var.dims else Zeros(var.dims)})


def gaussian_mean(poly: Poly, var: Sym, mean: Poly, covariance: Poly) -> Poly:
    """Of a polynomial: Σ_k (½·∇ᵀC∇)ᵏ/k! at the mean. Up to degree 2 this holds for any distribution."""
    results = []
    for k in range(MOST_DEGREE):
        results.append(value_at(poly, var, mean) / (2**k * factorial(k)))
        if (degree(poly, var.name) or 0) < 2:
            break

        def curvature(i: Dummy, j: Dummy, poly: Poly = poly) -> Poly:
            direction = derivatives.unit_matrix(i, j)
            slope = derivatives.differentiate(poly, var, direction)
            return derivatives.differentiate(slope, var, covariance * direction)

        poly = derivatives.over_entries(var.dims or Shape(ONE, ONE), poly.free | covariance.free, curvature)
    return total(results)


def stationary(quadratic: Poly, var: Sym) -> tuple[Poly, Poly] | None:
    """Of c + bᵀx − ½·xᵀAx with a positive definite A: b and A."""
    if degree(quadratic, var.name) != 2 or (var.dims and var.dims.columns != ONE):
        return None
    slope = derivatives.gradient(quadratic, var)
    precision = -derivatives.gradient(slope, var)
    return (value_at(slope, var, NOUGHT), precision) if definite.form(precision).positive else None


def _exponential_part(term: Term) -> tuple[Poly, Term]:
    """The exponent of a term's exponentials, and its other factors."""
    found = [(base, k) for base, k in term.scalars if base.kind == "exp"]
    return total(powers.argument(base) * k for base, k in found), term.without(*(base for base, _ in found))


def gaussian(var: Dummy, term: Term) -> Poly | None:
    exponent, rest = _exponential_part(term)
    if var.lower or var.upper or var.traits or degree(rest.poly, var.name) is None:
        return None
    if not (found := stationary(exponent, var)):
        return None
    cite(Rule.GAUSSIAN)
    shift, precision = found
    covariance = inverses.inverse(precision)
    mean = covariance * shift
    peak = powers.exp(value_at(exponent, var, NOUGHT) + words.transpose(shift) * mean / 2)
    size = forms.normal(var.dims.rows) if var.dims else UNITY
    volume = (
        powers.general_power(forms.normal(PI) * 2, size / 2) * determinants.determinant(precision) ** -HALF
    )
    return peak * volume * gaussian_mean(rest.poly, var, mean, covariance)


def _gamma(z: Poly) -> Poly:
    return functions.call("gamma", z)


def euler(var: Dummy, term: Term) -> Poly | None:
    """Gamma and beta integrals. A factor ln x or ln(1 − x) is a derivative in the matching exponent."""
    logs = [(base, k) for base, k in term.scalars if base.kind == "logabs"]
    kernel = term.without(*(base for base, _ in logs))
    if var.dims or term.word or any(k not in (1, 2) for _, k in logs) or not kernel.scalars + tuple(logs):
        return None
    if not all(signs.sign_of_atom(base).positive for base, _ in kernel.scalars):
        return None
    weights = powers.log(kernel.poly).by_dependence(var.name)
    if Term() in weights:
        return None
    taken = set(term.free)
    moving: dict[Term, Dummy] = {}
    for base, _ in logs:
        moving[Term(((base, 1),))] = shift = Dummy(unused_name(taken))
        taken.add(shift.name)
    if not _closed_form(
        var, dict(weights) | {part: weights.get(part, NOUGHT) for part in moving}, check=True
    ):
        return None
    weights |= {part: plain(atom(shift)) + weights.get(part, 0) for part, shift in moving.items()}
    found = _closed_form(var, weights, check=False)
    if not found:
        return None
    for (_, k), shift in zip(logs, moving.values(), strict=True):
        for _ in range(int(k)):
            found = derivatives.differentiate(found, shift, UNITY)
    cite(Rule.EULER_INTEGRAL)
    return forms.put(found, {shift.name: ZERO for shift in moving.values()})


def _closed_form(var: Dummy, weights: dict[Term, Poly], check: bool) -> Poly | None:
    """The integral of exp(Σ weight·statistic). With `check`, only if it is known to converge."""
    x = plain(atom(var))

    def positive(*polys: Poly) -> bool:
        return not check or all(signs.sign(poly).positive for poly in polys)

    a = weights.pop(powers.log(x).ordered[0][0], NOUGHT) + 1
    if len(weights) != 1:
        return None
    ((statistic, weight),) = weights.items()
    inner = (part := statistic.poly.lone) and part.kind == "logabs" and powers.argument(part)
    if var.lower == ZERO and not var.upper and statistic.without(atom(var)) == Term():
        k = statistic.scalars[0][1]
        return (
            _gamma(a / k) * powers.general_power(-weight, -a / k) / unsigned(k)
            if positive(a / k, -weight)
            else None
        )
    if not inner:
        return None
    parts = inner.by_power(atom(var))
    if any(var.name in part.free for part in parts.values()) or 0 not in parts:
        return None
    if var.lower == ZERO and var.upper and inner == forms.normal(var.upper) - x:
        b = weight + 1
        scale = powers.general_power(parts[0], a + b - 1)
        return _gamma(a) * _gamma(b) / _gamma(a + b) * scale if positive(a, b, parts[0]) else None
    if var.lower == ZERO and not var.upper and len(parts) == 2:
        k = max(parts, key=unsigned)
        a, b = a / k, -weight - a / k
        scale = powers.general_power(parts[0], -b) * powers.general_power(parts[k], -a) / unsigned(k)
        return _gamma(a) * _gamma(b) / _gamma(a + b) * scale if positive(a, b, parts[0], parts[k]) else None
    if not var.lower and not var.upper and a == UNITY and parts.keys() <= {0, 1, 2} and 2 in parts:
        lowest = parts[0] - parts.get(1, NOUGHT) ** 2 / parts[2] / 4
        if positive(parts[2], lowest, -weight - HALF):
            scale = powers.general_power(lowest, weight + HALF) * (forms.normal(PI) / parts[2]) ** HALF
            return _gamma(-weight - HALF) / _gamma(-weight) * scale
    return None
