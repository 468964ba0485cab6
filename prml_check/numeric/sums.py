"""Sums, products and maxima over integers, or over the values of a discrete variable."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import product
from math import prod

from flint import arb, arb_mat

from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import Binder, Call, Density, Expr, Maximum, Product, Sum, Sym
from prml_check.numeric.balls import Value, column, entries, total
from prml_check.numeric.failures import DivergentError, StuckError, UndefinedError
from prml_check.numeric.inventory import find
from prml_check.numeric.limits import all_or_divergent, direction, series
from prml_check.numeric.scope import Run, Scope
from prml_check.numeric.tables import nodes


def zeros(body: Expr, scope: Scope) -> Value:
    return arb(0) if body.shape is None else arb_mat(*scope.size(body.shape))


def add_up(terms: list[Value], run: Run) -> Value:
    """Notes a term that is so faint that a comparison might not see it."""
    result = total(terms)
    if not run.sweeping:
        scalar = isinstance(result, arb)
        size = abs(result if isinstance(result, arb) else result[0, 0])
        threshold = size * run.faintest
        for term in terms:
            first = term if scalar and isinstance(term, arb) else entries(term)[0]
            if abs(first) < threshold and first != 0:
                run.faintest = min(run.faintest, (first / size).abs_upper())
    return result


def laws_of(var: Sym, body: Expr) -> list[Density]:
    """The named distributions in `body` that are over the variable."""
    return [law for law in find([body], Density) if isinstance(law.value, Sym) and law.value.name == var.name]


def counts(law: Density, scope: Scope) -> list[Value]:
    """The values of a categorical or multinomial vector."""
    size = len(entries(scope.value(law.parameters[0])))
    trials = scope.integer(law.parameters[1]) if law.parameters[1:] else 1
    scope.run.work.spend((trials + 1) ** size // 4)
    splits = (split for split in product(range(trials + 1), repeat=size) if sum(split) == trials)
    return [column([arb(count) for count in split]) for split in splits]


def limits(node: Binder, scope: Scope) -> tuple[Expr | None, Expr | None] | list[Value]:
    """Its first and last integer, None standing for no end; or else all its values."""
    if node.lower or node.upper:
        return node.lower, node.upper
    for law in laws_of(node.var, node.body):
        row = DISTRIBUTIONS[law.family]
        if row.discrete:
            return counts(law, scope) if node.var.dims else row.support(law.parameters)
    return [point.value for point in nodes(scope.run.instance.survey.spaces.of(node.var), (), scope)]


def _end(end: Expr | None, scope: Scope) -> int | None:
    return None if end is None or direction(end, scope) else scope.integer(end)


def integers(first: int, last: int, run: Run) -> list[Value]:
    run.work.spend(max(last - first, 0))
    return [arb(k) for k in range(first, last + 1)]


def finite_values(node: Binder, scope: Scope) -> list[Value] | None:
    found = limits(node, scope)
    if isinstance(found, list):
        return found
    first, last = (_end(end, scope) for end in found)
    return None if first is None or last is None else integers(first, last, scope.run)


def sum_between(term: Callable[[arb], Value], ends: Iterable[Expr | None], scope: Scope) -> Value:
    """Over a range that is not empty."""
    run = scope.run
    first, last = (_end(end, scope) for end in ends)
    if first is not None and last is not None:
        return total(term(entries(k)[0]) for k in integers(first, last, run))
    parts = [partial(series, term, first or 0, run)] if last is None else []
    if first is None:
        parts.append(partial(series, lambda k: term(-k), 1 if last is None else -last, run))
    return total(all_or_divergent(parts))


def _endless_sum(node: Binder, term: Callable[[arb], Value], scope: Scope) -> Value:
    ends = limits(node, scope)
    assert isinstance(ends, tuple)
    try:
        return sum_between(term, ends, scope)
    except DivergentError:
        unknown = find([node.body], Sym, Call)
        if any(node.var.name in part.free for member in unknown for part in member.index):
            raise StuckError("an infinite sum of unknown terms is not computed") from None
        raise


def summation(node: Sum, scope: Scope) -> Value:
    term, values = scope.function(node.var, node.body), finite_values(node, scope)
    if values is None:
        return _endless_sum(node, term, scope)
    return add_up([term(value) for value in values], scope.run) if values else zeros(node.body, scope)


def multiplication(node: Product, scope: Scope) -> Value:
    def factor(value: Value) -> arb:
        return scope.bind(node.var.name, value).scalar(node.body)

    values = finite_values(node, scope)
    if values is not None:
        return prod(map(factor, values), start=arb(1))
    try:
        return entries(_endless_sum(node, lambda k: factor(k).log(), scope))[0].exp()
    except UndefinedError:
        raise StuckError("the infinite product could not be computed") from None


def maximum(node: Maximum, scope: Scope) -> Value:
    values = finite_values(node, scope)
    if values is None:
        raise StuckError("a maximum of infinitely many terms is not computed")
    if not values:
        raise UndefinedError
    return reduce(arb.max, (scope.bind(node.var.name, value).scalar(node.body) for value in values))
