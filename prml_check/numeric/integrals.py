"""Integrals, each by the first method that fits: a table, a Gaussian's closed form, or quadrature."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import inf, prod

from flint import arb, arb_mat

from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import Add, Average, Event, Expr, Integral, Mul, Sum, Sym, Trait
from prml_check.numeric.balls import Value, total
from prml_check.numeric.domains import domain_of
from prml_check.numeric.elementary import PERIODIC
from prml_check.numeric.failures import DivergentError, OffTableError, StuckError, TooMuchError
from prml_check.numeric.forms import (
    applies,
    degree,
    depends,
    is_gaussian,
    is_gentle,
    is_kinked,
    is_unbounded,
    unwrap,
)
from prml_check.numeric.gaussian import fit, mean_under
from prml_check.numeric.instance import Rung
from prml_check.numeric.inventory import find
from prml_check.numeric.landmarks import landmarks
from prml_check.numeric.limits import direction
from prml_check.numeric.quadrature import End, integrate, integrate_polynomial
from prml_check.numeric.scope import Scope
from prml_check.numeric.sums import finite_values, laws_of, zeros
from prml_check.numeric.tables import nodes

MOST_DIMENSIONS = 2  # for quadrature over the entries of a vector


def integral(node: Integral, scope: Scope) -> Value:
    var, instance = node.var, scope.run.instance
    function = scope.function(var, node.body)
    if _uses_table(node, scope):
        points = nodes(instance.survey.spaces.measured(node), (), scope)
        return total(function(point.value) * point.width for point in points)
    if _is_over_whole_line(node):
        try:
            if (found := closed_form([var], [node.body], scope)) is not None:
                return found
        except DivergentError:
            if var.dims:
                raise
    if var.dims is None:
        return _along_line(node, scope)
    if any(law.conditions for law in laws_of(var, node.body)):
        raise StuckError("an integral over a simplex or over matrices is not computed")
    return over_entries(function, var, scope)


def _uses_table(node: Integral, scope: Scope) -> bool:
    instance = scope.run.instance
    if node.lower or node.upper:
        return False
    if instance.survey.spaces.is_tabular(node):
        return instance.rung is not Rung.SMOOTH or instance.survey.spaces.measured(node).discrete
    if instance.rung is Rung.TABLES and depends(frozenset({node.var.name}), *find([node.body], Event)):
        raise OffTableError
    return instance.rung is Rung.ANY_MEASURE


def _is_over_whole_line(node: Integral) -> bool:
    bounded = any(
        any(DISTRIBUTIONS[law.family].support(law.parameters)) for law in laws_of(node.var, node.body)
    )
    return not (node.lower or node.upper or bounded) and is_unbounded(node.var)


# Gaussian integrands


def _factors(node: Expr, names: frozenset[str]) -> list[Expr]:
    inner = unwrap(node)
    if is_gaussian(node, names) or not isinstance(inner, Mul):
        return [node]
    return [part for factor in inner.factors for part in _factors(factor, names)]


def closed_form(variables: list[Sym], factors: list[Expr], scope: Scope) -> Value | None:
    """Of a sum of Gaussians times other functions, over all the variables at once."""
    names = frozenset(var.name for var in variables)
    factors = [part for factor in factors for part in _factors(factor, names)]
    envelope = [factor for factor in factors if depends(names, factor) and is_gaussian(factor, names)]
    for i, factor in enumerate(factors):
        if not depends(names, factor):
            continue
        inner, others = unwrap(factor), factors[:i] + factors[i + 1 :]
        parts: list[Value | None] = []
        if isinstance(inner, Integral | Average | Sum) and (
            inner.var.name in names or _is_captured(inner.var, others)
        ):
            continue
        if isinstance(inner, Integral) and _is_over_whole_line(inner) and not _uses_table(inner, scope):
            with suppress(DivergentError):
                parts = [closed_form([*variables, inner.var], [*others, inner.body], scope)]
        elif isinstance(inner, Average) and inner.law.family.endswith("Gaussian") and not inner.var.index:
            if inner.var.name not in frozenset().union(*(part.free for part in inner.law.parameters)):
                with suppress(DivergentError):
                    parts = [closed_form([*variables, inner.var], [*others, inner.law, inner.body], scope)]
        elif isinstance(inner, Add) and not envelope and degree(inner, names) == inf:
            parts = [closed_form(variables, [*others, term], scope) for term in inner.terms]
        elif isinstance(inner, Sum) and not envelope and not depends(names, inner.lower, inner.upper):
            scopes = [scope.bind(inner.var.name, value) for value in finite_values(inner, scope) or ()]
            parts = [closed_form(variables, [*others, inner.body], each) for each in scopes]
        if parts and all(part is not None for part in parts):
            return total(part for part in parts if part is not None)
    rest = [factor for factor in factors if not any(factor is part for part in envelope)]
    return _under_envelope(variables, envelope, rest, scope) if envelope else None


def _is_captured(var: Sym, others: list[Expr]) -> bool:
    return depends(frozenset({var.name}), *others)


def _under_envelope(
    variables: list[Sym], envelope: list[Expr], rest: list[Expr], scope: Scope
) -> Value | None:
    names = frozenset(var.name for var in variables)
    shapes = [scope.size(var.dims) if var.dims else None for var in variables]
    size = sum(prod(shape or ()) for shape in shapes)
    order = sum(degree(factor, names) for factor in rest)
    if order == inf:
        rough = is_kinked if size > 1 else lambda *arguments: not is_gentle(*arguments)
        if len(variables) > 1 or any(rough(factor, names) for factor in rest):
            return None

    def product(factors: list[Expr], point: arb_mat) -> Value:
        inner, numbers = scope, iter(point.entries())
        for var, shape in zip(variables, shapes, strict=True):
            value = arb_mat(*shape, [next(numbers) for _ in range(prod(shape))]) if shape else next(numbers)
            inner = inner.bind(var.name, value)
        scope.run.work.spend(4)
        return prod((inner.value(factor) for factor in factors), start=arb(1))

    try:
        mass, gaussian = fit(lambda point: arb(product(envelope, point)), size)  # type: ignore[arg-type]
    except DivergentError:
        if order < inf:
            raise
        return None
    mean = mean_under(gaussian, lambda point: product(rest, point), order, scope.run)
    return None if mean is None else mean * mass


# Quadrature


def _natural_ends(var: Sym, scope: Scope) -> tuple[End, End]:
    """Those that the variable's kind sets, and a random variable's bounds."""
    survey = scope.run.instance.survey
    domain = domain_of(var.traits)
    if var.name in survey.spaces.by_name:
        domain = domain.meet(survey.bounds.get(survey.spaces.by_name[var.name].slot.name, domain))
    return (arb(domain.low) if domain.low > -inf else None), (arb(domain.high) if domain.high < inf else None)


def _along_line(node: Integral, scope: Scope) -> Value:
    var, sign = node.var, 1
    low, high = _natural_ends(var, scope)
    if node.lower and node.upper:
        first, last = scope.scalar(node.lower), scope.scalar(node.upper)
        ends = [(first, node.lower), (last, node.upper)]
        if last < first:
            ends, sign = ends[::-1], -1
        low, high = (None if direction(end, scope) else value for value, end in ends)
    for law in laws_of(var, node.body):
        least, most = DISTRIBUTIONS[law.family].support(law.parameters)
        if least and var.name not in least.free:
            low = scope.scalar(least) if low is None else low.max(scope.scalar(least))
        if most and var.name not in most.free:
            high = scope.scalar(most) if high is None else high.min(scope.scalar(most))
    if low is not None and high is not None and not low < high:
        return zeros(node.body, scope)
    function, names = scope.function(var, node.body), frozenset({var.name})
    order = degree(node.body, names)
    if low is not None and high is not None and order < inf:
        return integrate_polynomial(function, low, high, int(order)) * sign
    cuts = landmarks(node.body, var, scope, low, high)
    oscillates = applies(PERIODIC, names, node.body)
    return integrate(function if sign > 0 else lambda x: -function(x), low, high, cuts, scope.run, oscillates)


def over_entries(function: Callable[[Value], Value], var: Sym, scope: Scope) -> Value:
    """Over a variable's whole space, one entry inside another."""
    shape = scope.size(var.dims) if var.dims else None
    count = prod(shape or ())
    structured = not var.traits.isdisjoint({Trait.SYMMETRIC, Trait.ORTHOGONAL, Trait.DIAGONAL})
    if count > MOST_DIMENSIONS:
        raise TooMuchError
    if structured:
        raise StuckError("an integral over such matrices is not computed")
    low, high = _natural_ends(var, scope)

    def given(numbers: list[arb]) -> Value:
        if len(numbers) == count:
            return function(arb_mat(*shape, numbers) if shape else numbers[0])
        return integrate(lambda x: given([*numbers, x]), low, high, (), scope.run, oscillates=True)

    return given([])
