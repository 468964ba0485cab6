"""Sums that the ratio of neighbouring terms shows to be geometric, exponential or binomial series."""

from prml_check.symbolic import binders, derivatives, powers, signs, sums
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Poly, Term, atom, constant, plain, total
from prml_check.symbolic.world import cite

MOST_POWER = 6
_KERNELS = ("exp", "Pow", "gamma")


def closed_form(var: Dummy, term: Term) -> Poly | None:
    """Of kᵖ times such a series' term. The factor kᵖ is p applications of r·d/dr, for the ratio r."""
    lower, upper = binders.limits_of(var)
    p, kernel = dict(term.scalars).get(atom(var), 0), term.without(atom(var))
    if not kernel.scalars or kernel.word or any(base.kind not in _KERNELS for base, _ in kernel.scalars):
        return None
    if p not in range(MOST_POWER) or not lower or (lower.number is not None and lower.number < 0):
        return None
    k, r = plain(atom(var)), Dummy(unused_name(term.free | var.free))
    ratio = forms.put(kernel.poly, {var.name: (k + 1).expr}) / kernel.poly
    found = _generating_function(var, ratio, plain(atom(r)), lower, upper)
    if not found:
        return None
    value, closed, skipped = found
    for _ in range(int(p)):
        closed = derivatives.differentiate(closed, r, UNITY) * plain(atom(r))
    cite(Rule.SERIES)
    first = forms.put(kernel.poly, {var.name: constant(0).expr})
    before = total(forms.put(term.poly, {var.name: constant(i).expr}) for i in range(skipped))
    return first * forms.put(closed, {r.name: value.expr}) - before


def _generating_function(
    var: Dummy, ratio: Poly, r: Poly, lower: Poly, upper: Poly | None
) -> tuple[Poly, Poly, int] | None:
    """The value of r, the sum in r if term 0 is 1, and how many terms at its start are too many."""
    if var.name not in ratio.free:
        if not upper:
            converges = signs.sign(UNITY - ratio).positive and signs.sign(ratio + 1).positive
            converges = converges or signs.sign(UNITY - powers.magnitude(ratio)).positive
            return (ratio, powers.general_power(r, lower) / (UNITY - r), 0) if converges else None
        if signs.sign(UNITY - ratio).nonzero and signs.sign(upper - lower + 1).nonnegative:
            ends = powers.general_power(r, lower) - powers.general_power(r, upper + 1)
            return ratio, ends / (UNITY - r), 0
        return None
    if lower.number is None or lower.number > MOST_POWER:
        return None
    scaled, skipped = powers.cancelled(ratio * (plain(atom(var)) + 1)), int(lower.number)
    if var.name not in scaled.free:
        return None if upper else (scaled, powers.exp(r), skipped)
    line = sums.linear(scaled, var)
    if not line or not upper or powers.numerator(line[0] * upper + line[1]).terms:
        return None
    is_ordered = signs.sign(upper).nonnegative and signs.sign(upper - lower + 1).nonnegative
    return (-line[0], powers.general_power(r + 1, upper), skipped) if is_ordered else None
