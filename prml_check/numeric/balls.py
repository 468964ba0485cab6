"""Scalars and matrices of balls: comparing them, and reading exact numbers off them."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from math import isfinite

from flint import arb, arb_mat, fmpq

from prml_check.numeric.failures import ImpreciseError, TooLargeError, UndefinedError

Value = arb | arb_mat


@lru_cache(maxsize=1024)
def two_to(exponent: int) -> arb:
    return arb((1, exponent))


# Overlapping balls count as equal only if they are this narrow, relative to their size or around zero.
TIGHT = two_to(-40)
TIGHT_AT_ZERO = two_to(-44)
# Some radii are estimates, so balls count as different only if the gap is this many radii.
CLEAR = two_to(10)
LARGEST_INTEGER = two_to(62)


class Order(Enum):
    LESS = "<"
    EQUAL = "="
    GREATER = ">"


def ball(number: Fraction) -> arb:
    top, bottom = number.numerator, number.denominator
    return arb(top) if bottom == 1 else arb(fmpq(top, bottom))


def entries(value: Value) -> list[arb]:
    return [value] if isinstance(value, arb) else value.entries()


def matrix(value: Value) -> arb_mat:
    return arb_mat(1, 1, [value]) if isinstance(value, arb) else value


def column(numbers: list[arb]) -> arb_mat:
    return arb_mat(len(numbers), 1, numbers)


def like(model: Value, numbers: list[arb]) -> Value:
    return numbers[0] if isinstance(model, arb) else arb_mat(model.nrows(), model.ncols(), numbers)


def each(value: Value, change: Callable[[arb], arb]) -> Value:
    return like(value, [change(entry) for entry in entries(value)])


def diagonal(numbers: Sequence[arb | int]) -> arb_mat:
    square = arb_mat(len(numbers), len(numbers))
    for i, number in enumerate(numbers):
        square[i, i] = number
    return square


def identity(size: int) -> arb_mat:
    return diagonal([1] * size)


def plus(left: Value, right: Value) -> Value:
    if type(left) is not type(right):
        left, right = matrix(left), matrix(right)
    try:
        return left + right
    except ValueError:
        raise UndefinedError from None


def minus(left: Value, right: Value) -> Value:
    return plus(left, -right)


def total(values: Iterable[Value]) -> Value:
    """Of one or more values."""
    rest = iter(values)
    result = next(rest)
    for value in rest:
        result = plus(result, value)
    return result


def magnitude(value: Value) -> arb:
    """An exact upper bound on every entry."""
    if isinstance(value, arb):
        return value.abs_upper()
    return max(entry.abs_upper() for entry in value.entries())


def widen(value: Value, radius: arb) -> Value:
    error = arb(0, radius)
    return each(value, lambda entry: entry + error)


def has_zero(value: arb) -> bool:
    return not value != 0  # noqa: SIM202  (between balls, `!=` means disjoint)


def compare(left: Value, right: Value) -> Order | None:
    """None if the balls are too wide to tell. Matrices are ordered by their first entries that differ."""
    gaps = entries(minus(left, right))
    for gap in gaps:
        if gap != 0 and gap.abs_lower() > CLEAR * gap.rad():
            return Order.GREATER if gap > 0 else Order.LESS
    width = max(gap.abs_upper() for gap in gaps)
    size = max(entry.abs_lower() for entry in entries(left) + entries(right))
    is_tight = width <= TIGHT * size or (width <= TIGHT_AT_ZERO and size <= width)
    return Order.EQUAL if is_tight and all(gap.is_finite() for gap in gaps) else None


def ordered(left: Value, right: Value) -> Order:
    order = compare(left, right)
    if order is None:
        raise ImpreciseError
    return order


def snap(value: arb) -> arb:
    """The integer that a tight ball holds, so that 3·⅓ counts as 1; otherwise the ball."""
    if value.is_exact() or not (value.rad() < TIGHT and value.contains_integer()):
        return value
    return (value.mid() + 0.5).floor()


def integer(value: arb) -> int:
    if not value.abs_upper() < LARGEST_INTEGER:
        raise TooLargeError
    found = snap(value).unique_fmpz()
    if found is None:
        raise UndefinedError
    return int(found)


def fraction(value: arb, largest_denominator: int) -> Fraction | None:
    """The plain fraction that a tight ball holds, if any."""
    rough = float(value)
    if not isfinite(rough) or not value.rad() < TIGHT:
        return None
    nearest = Fraction(rough).limit_denominator(largest_denominator)
    return nearest if value.overlaps(ball(nearest)) else None


def cholesky(square: arb_mat) -> arb_mat | None:
    """The lower triangular L with LLᵀ = `square`, or None unless that is positive definite."""
    size = square.nrows()
    lower = arb_mat(size, size)
    for i in range(size):
        for j in range(i + 1):
            rest = square[i, j] - sum((lower[i, k] * lower[j, k] for k in range(j)), arb(0))
            if not square[i, j].overlaps(square[j, i]) or (i == j and not rest > 0):
                return None
            lower[i, j] = rest.sqrt() if i == j else rest / lower[j, j]
    return lower


def invert(square: arb_mat) -> arb_mat:
    try:
        return square.inv()
    except (ZeroDivisionError, ValueError):
        raise UndefinedError from None


def fingerprint(values: Iterable[Value]) -> tuple[object, ...]:
    """A key for values, which can't be hashed themselves."""
    return tuple(entry.mid().man_exp() for value in values for entry in entries(value))
