"""The rules that evaluate one term of an integral."""

from prml_check.maths.expr import Call, Trait
from prml_check.symbolic import (
    antiderivatives,
    binders,
    kernels,
    limits,
    probability,
    signs,
    smoothness,
    sums,
)
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Poly, Term, atom, plain
from prml_check.symbolic.world import Undefined, cite


def _over(var: Dummy, body: Poly, lower: Poly | None, upper: Poly | None) -> Poly:
    new = binders.ranging(var, lower, upper, body.free - {var.name})
    return binders.bind(new, forms.put(body, {var.name: new}))


def _trivial(var: Dummy, term: Term) -> Poly | None:
    """Over no interval, or of something that is zero at all points but one."""
    length = binders.length_of(var)
    spikes = (
        sums.linear(forms.normal(base.node.left), var) for base, _ in term.scalars if base.kind == "Delta"
    )
    if length == NOUGHT or any(line and signs.sign(line[0]).nonzero for line in spikes):
        return NOUGHT
    if length and signs.sign(length).negative:
        return -_over(var, term.poly, *binders.limits_of(var)[::-1])
    return None


def _split_at_kink(var: Dummy, term: Term) -> Poly | None:
    lower, upper = binders.limits_of(var)
    for node in term.poly.expr.walk():
        if getattr(node, "function", "") not in ("Abs", "step", "sign") or var.name not in node.free:
            continue
        inner = node.fields()[1][0]
        line = inner.free <= term.free and sums.linear(forms.normal(inner), var)
        if not line or not signs.sign(line[0]).nonzero:
            continue
        kink = -line[1] / line[0]
        gaps = [gap for gap in (lower and kink - lower, upper and upper - kink) if gap]
        if all(gap.terms and signs.sign(gap).nonnegative for gap in gaps):
            cite(Rule.SPLITTING)
            return _over(var, term.poly, lower, kink) + _over(var, term.poly, kink, upper)
    return None


def _standard_argument(var: Dummy, term: Term) -> Poly | None:
    """Makes the linear argument of an unknown function the variable. The term must converge on its own."""
    calls = [base.node for base, _ in term.scalars if base.kind == "Call"]
    args = {arg: None for call in calls for arg in call.args if var.name in arg.free}
    if len(args) != 1 or var in args or not (line := sums.linear(forms.normal(next(iter(args))), var)):
        return None
    slope, intercept = line
    lower, upper = binders.limits_of(var)
    is_bounded = lower and upper and smoothness.is_entire(term.poly, {var.name})
    is_mean = any(Trait.DENSITY in call.traits and not call.orders for call in calls)
    direction = signs.sign(slope)
    if not (is_bounded and direction.nonzero) and not (
        is_mean and (direction.positive or direction.negative)
    ):
        return None
    cite(Rule.SUBSTITUTION)
    order = -1 if direction.negative else 1
    ends = [end and end * slope + intercept for end in (lower, upper)][::order]
    new = binders.ranging(var, ends[0], ends[1], term.free - {var.name})
    body = forms.put(term.poly, {var.name: ((plain(atom(new)) - intercept) / slope).expr})
    return binders.bind(new, body) / slope * order


def _normalised(var: Dummy, term: Term) -> Poly | None:
    node = part.node if (part := term.poly.lone) else None
    if not isinstance(node, Call) or Trait.DENSITY not in node.traits or node.orders:
        return None
    if node.args == (var,) and not var.lower and not var.upper and (not var.dims or not var.traits):
        cite(Rule.SUM_RULE)
        return UNITY
    return None


def _by_antiderivative(var: Dummy, term: Term) -> Poly | None:
    found = None if var.dims or term.word else antiderivatives.find(var, term)
    if not found or not smoothness.is_smooth_inside(found, var.name):
        return None
    cite(Rule.ANTIDERIVATIVE)
    return between_limits(var, found)


def between_limits(var: Dummy, poly: Poly) -> Poly:
    lower, upper = binders.limits_of(var)
    if not binders.is_forward(var) and not all(
        smoothness.is_smooth_at(poly, var.name, end.expr) for end in (lower, upper) if end
    ):
        raise Undefined
    return limits.limit(poly, var, upper, -1 if upper else 1) - limits.limit(
        poly, var, lower, 1 if lower else -1
    )


RULES = (
    _trivial,
    lambda var, term: probability.marginalise(var, term),
    _normalised,
    lambda var, term: kernels.gaussian(var, term),
    lambda var, term: kernels.euler(var, term),
    _split_at_kink,
    _standard_argument,
    _by_antiderivative,
)
