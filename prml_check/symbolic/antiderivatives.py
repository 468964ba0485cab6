"""Antiderivatives of one term. Each is a guess, which counts only if it has the right derivative."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from prml_check.maths.expr import PI
from prml_check.maths.substitute import substitute
from prml_check.symbolic import derivatives, engine, functions, kernels, limits, powers, signs, zero
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.terms import NOUGHT, UNITY, Poly, Term, atom, plain, unsigned
from prml_check.symbolic.world import attempt, spend

MOST_PARTS = 12
MOST_DEGREE = 4
_ELEMENTARY = ("Dummy", "exp", "sin", "cos", "logabs", "atan", "asin")


def find(var: Dummy, term: Term) -> Poly | None:
    """It divides by no constant that may be zero."""
    for guess in (_of_exponential, _by_chain_rule, _by_engine):
        if found := attempt(guess, var, term):
            known = {base for base, k in term.scalars if k < 0}
            below = [base for part in found.terms for base, k in part.scalars if k < 0 and base not in known]
            if all(var.name in base.free or signs.sign_of_atom(base).nonzero for base in below):
                return found if zero.is_zero(_slope(found, var) - term.poly) else None
    return None


def _slope(poly: Poly, var: Dummy) -> Poly:
    return derivatives.differentiate(poly, var, UNITY)


def _of_exponential(var: Dummy, term: Term) -> Poly | None:
    """Of xᵏ times the exponential of a line or of a parabola that opens downwards, by parts."""
    x, k, rest = plain(atom(var)), dict(term.scalars).get(atom(var), 0), term.without(atom(var))
    if k not in range(MOST_PARTS) or not rest.scalars or any(base.kind != "exp" for base in rest.atoms):
        return None
    exponent, found = powers.log(rest.poly), NOUGHT
    if kernels.degree(exponent, var.name) == 1:
        for j in range(int(k) + 1):
            found = (x**j * rest.poly - found * j) / _slope(exponent, var)
        return found
    if not (parabola := kernels.stationary(exponent, var)):
        return None
    b, a = parabola
    scale = (a / 2) ** Fraction(1, 2)
    height = powers.exp(b * b / a / 2) * forms.normal(PI) ** Fraction(1, 2) / scale / 2
    before, found = NOUGHT, height * functions.call("erf", scale * (x - b / a))
    for j in range(int(k)):
        before, found = found, (b * found + before * j - x**j * rest.poly) / a
    return found


def _outer_functions(var: Dummy, term: Term) -> Iterator[Poly]:
    exponentials = Term(tuple(pair for pair in term.scalars if pair[0].kind == "exp"))
    yield from (term.poly * plain(atom(var)), exponentials.poly)
    for base, k in term.scalars:
        inner = [base]
        for i, order in enumerate(base.node.orders if base.kind == "Call" else ()):
            orders = (*base.node.orders[:i], order - 1, *base.node.orders[i + 1 :])
            inner += forms.normal(replace(base.node, orders=orders)).atoms if order else []
        for part in inner:
            k = dict(term.scalars).get(part, 0)
            value = powers.atom_power(part, 1)
            yield powers.log(value) if k == -1 else powers.atom_power(part, k + 1)


def _by_chain_rule(var: Dummy, term: Term) -> Poly | None:
    """A power, logarithm or exponential of one factor, when the others make up its derivative."""
    for guess in _outer_functions(var, term):
        slope = _slope(guess, var)
        if slope.terms and var.name not in (scale := powers.quotient(term.poly, slope)).free:
            return guess * scale
    return None


def _by_engine(var: Dummy, term: Term) -> Poly | None:
    """SymPy has no bound on its time, so it is given only small integrands of kinds that it does quickly."""
    sums = [(base, k) for base, k in term.scalars if base.kind == "Add"]
    others = term.without(*(base for base, _ in sums))
    degrees = [kernels.degree(forms.normal(base.node), var.name) for base, _ in sums]
    if None in degrees or any(base.kind not in _ELEMENTARY or k % 1 for base, k in others.scalars):
        return None
    expr, constants = limits.abstracted(term.poly, var)
    size = sum((degree or 0) * unsigned(k) for degree, (_, k) in zip(degrees, sums, strict=True))
    size += sum(unsigned(k) for base, k in others.scalars if base.kind != "exp")
    is_rational = others.without(atom(var)) == Term() and all(k % 1 == 0 for _, k in sums)
    arguments = [powers.argument(base) for base in others.atoms if base.kind != "Dummy"]
    is_simple = all(kernels.degree(inner, var.name) == 1 for inner in arguments) and len(constants) <= 2
    if sums and not is_rational:
        is_simple = is_simple and not arguments and degrees == [2]
    elif not is_rational:
        is_simple = is_simple and all(k > 0 or base.kind == "exp" for base, k in others.scalars)
    if not is_simple or size > MOST_DEGREE + (2 if not constants else 0):
        return None
    spend(limits.ENGINE_COST)
    found = engine.antiderivative(expr, is_rational)
    return forms.normal(substitute(found, {**constants, engine.X.name: var})) if found else None
