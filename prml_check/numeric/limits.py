"""Limits and infinite series."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count, pairwise
from math import comb
from typing import TypeVar

from flint import arb

from prml_check.maths.expr import Expr, Limit, Subs, Trait
from prml_check.numeric.balls import (
    Order,
    Value,
    compare,
    entries,
    has_zero,
    like,
    magnitude,
    minus,
    plus,
    two_to,
    widen,
)
from prml_check.numeric.failures import (
    DivergentError,
    NoValueError,
    StuckError,
    TooLargeError,
    TooMuchError,
    UndefinedError,
)
from prml_check.numeric.scope import Run, Scope

Sequence = Callable[[arb], Value]
T = TypeVar("T")

MOST_TERMS = 3000
ACCELERATED_TERMS = (32, 40)
_NEAREST_BITS = 128


def direction(end: Expr, scope: Scope) -> int:
    """1 at ∞, −1 at −∞, and otherwise 0."""
    value = scope.scalar(end)
    return 0 if value.is_finite() else 1 if value > 0 else -1


def keeps_growing(values: list[Value]) -> bool:
    """Whether some entry keeps its sign and does not shrink."""
    return any(
        all(old * new > 0 and new / old > 0.999 for old, new in pairwise(history))
        for history in zip(*map(entries, values), strict=True)
    )


def sign_of(value: Value) -> int:
    return (value > 0) - (value < 0) if isinstance(value, arb) else 0


def all_or_divergent(parts: Iterable[Callable[[], T]]) -> list[T]:
    """The value of each part. If one diverges, the whole is ±∞ only if no other may pull the other way."""
    values, rest = [], iter(parts)
    try:
        for part in rest:
            values.append(part())
    except DivergentError as error:
        for part in rest:
            try:
                part()
            except NoValueError as other:
                if not isinstance(other, DivergentError) or other.sign != error.sign:
                    error.sign = 0
        raise
    return values


def substitution(node: Subs, scope: Scope) -> Value:
    """A value that is missing at the point itself, as x ln x is at 0, is its limit."""
    if node.var.dims is None and direction(node.point, scope):
        return limit(node, scope)
    function, point = scope.function(node.var, node.body), scope.value(node.point)
    try:
        return function(point)
    except UndefinedError:
        if node.var.dims or node.point.free or Trait.INTEGER in node.var.traits:
            raise
        return limit(node, scope)


def limit(node: Subs, scope: Scope) -> Value:
    if node.var.dims:
        raise StuckError("a limit in a vector or matrix is not computed")
    function, run = scope.function(node.var, node.body), scope.run
    with run.sweep():
        if sign := direction(node.point, scope):
            return _at_infinity(lambda x: function(sign * x), Trait.INTEGER in node.var.traits, run)
        point = scope.scalar(node.point)
        sides = {"+": [1], "-": [-1]}.get(node.side if isinstance(node, Limit) else "", [1, -1])
        return _from_both([_from_one_side(function, point, side, run) for side in sides])


def _from_one_side(function: Sequence, point: arb, side: int, run: Run) -> Value | UndefinedError:
    try:
        return _far_value(lambda x: function(point + side / x), run)
    except UndefinedError as error:
        return error


def _from_both(sides: list[Value | UndefinedError]) -> Value:
    """A side on which the function is not defined doesn't count."""
    values = [side for side in sides if not isinstance(side, UndefinedError)]
    errors = [side for side in sides if isinstance(side, UndefinedError)]
    if divergent := [error for error in errors if isinstance(error, DivergentError)]:
        if values or divergent[0].sign != divergent[-1].sign:
            divergent[0].sign = 0
        raise divergent[0]
    if not values:
        raise errors[-1]
    if compare(values[0], values[-1]) in (Order.LESS, Order.GREATER):
        raise DivergentError("the limit differs on the two sides")
    return values[0]


def _at_infinity(sequence: Sequence, whole: bool, run: Run) -> Value:
    try:
        return _far_value(sequence, run)
    except (TooMuchError, TooLargeError):
        if not whole:
            raise
    # It can be computed only for small n, as when n counts the terms of a sum.
    values = [sequence(arb(n)) for n in range(1, ACCELERATED_TERMS[-1] + 1)]
    return _accelerate([values[0], *(minus(new, old) for old, new in pairwise(values))], 1, "the limit")


def _far_value(sequence: Sequence, run: Run) -> Value:
    """From values at ever larger integers, odd and even, which must close in fast."""
    bits = run.instance.accuracy
    while True:
        values = [sequence(two_to((bits + run.lost_bits) * k // 4) + k) for k in (1, 2, 3, 4)]
        # Far out, a small divisor magnifies the error of a derivative, however precise that is.
        if bits <= _NEAREST_BITS or not any(map(_is_noise, entries(values[-1]))):
            break
        bits //= 4
    steps = [minus(new, old) for old, new in pairwise(values)]
    before, last = magnitude(steps[1]), magnitude(steps[2])
    if last <= before / 64 or all(map(has_zero, entries(steps[2]))):
        return widen(values[-1], 2 * last)
    if keeps_growing(steps):
        raise DivergentError("the limit is infinite", sign_of(steps[-1]))
    raise StuckError("the limit could not be computed")


def _is_noise(value: arb) -> bool:
    return has_zero(value) and value.rad() > 1


def series(term: Sequence, first: int, run: Run) -> Value:
    """The sum from `first` to ∞: term by term if they soon vanish, and otherwise by extrapolation."""
    with run.sweep():
        far = _far_terms(term, first)
        weighted = [value * n for n, value in far]
        if len(far) > 2 and keeps_growing(weighted):
            raise DivergentError("the sum diverges", sign_of(weighted[-1]))
        if len(far) > 2 and keeps_growing([magnitude(value) for _, value in far]):
            raise DivergentError("the sum diverges")
        tolerance = two_to(-run.instance.accuracy // 2 - 16 - run.lost_bits)
        terms = [term(arb(first + n)) for n in range(ACCELERATED_TERMS[-1])]
        if not far or magnitude(weighted[0]) <= tolerance * max(map(magnitude, terms)):
            return _add_up(term, first, terms, tolerance)
        if not magnitude(far[-1][1]) < magnitude(far[0][1]) / 2:
            raise StuckError("the sum could not be shown to converge")
        return _accelerate(terms, max(first, 1), "the sum")


def _far_terms(term: Sequence, first: int) -> list[tuple[int, Value]]:
    """Fewer of them if a term is itself a long sum."""
    found = []
    with suppress(TooLargeError, TooMuchError):
        for n in (MOST_TERMS, 2**18 + 1, 2**24 + 2, 2**30 + 3, 2**36):
            found.append((n, term(arb(first + n))))
    return found


def _add_up(term: Sequence, first: int, terms: list[Value], tolerance: arb) -> Value:
    result, largest, quiet = terms[0], magnitude(terms[0]), 0
    for n in count(1):
        value = terms[n] if n < len(terms) else term(arb(first + n))
        result, size = plus(result, value), magnitude(value)
        largest = max(largest, size)
        quiet = quiet + 1 if size <= tolerance * largest else 0
        if quiet >= 8 and n >= len(terms):
            break
        if n > MOST_TERMS:
            raise StuckError("the sum converges too slowly")
    return widen(result, tolerance * largest * 256)


def _accelerate(terms: list[Value], first: int, what: str) -> Value:
    """The sum of a series that starts so, by Levin's u-transform of two lengths."""

    def levin(series: tuple[arb, ...]) -> arb:
        top, bottom, partial, order = arb(0), arb(0), arb(0), len(series) - 1
        for j, term in enumerate(series):
            partial += term
            weight = (-1) ** j * comb(order, j) * arb(first + j) ** (order - 2) / term.mid()
            top, bottom = top + weight * partial, bottom + weight
        return top / bottom

    def estimate(series: tuple[arb, ...]) -> arb:
        skipped = max((j + 1 for j, term in enumerate(series) if has_zero(term)), default=0)
        head = sum(series[:skipped], arb(0))
        if all(map(has_zero, series[-8:])):
            return head
        rough, fine = (levin(series[skipped:length]) for length in ACCELERATED_TERMS)
        if not abs(fine - rough) < two_to(-44) * max(map(magnitude, series)):
            raise StuckError(f"{what} converges too slowly")
        return head + fine + arb(0, abs(fine - rough).upper() * 4)

    return like(terms[0], [estimate(series) for series in zip(*map(entries, terms), strict=True)])
