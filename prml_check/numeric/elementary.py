"""Powers and the built-in functions, over the real numbers. Outside their domain they give NaN."""

from collections.abc import Callable
from functools import reduce

from flint import arb, arb_mat, ctx

from prml_check.numeric.balls import (
    TIGHT_AT_ZERO,
    Order,
    cholesky,
    fraction,
    has_zero,
    identity,
    integer,
    invert,
    magnitude,
    ordered,
    snap,
    two_to,
    widen,
)
from prml_check.numeric.failures import StuckError, TooLargeError, UndefinedError

LARGEST_ROOT = 99
LARGEST_ORDER = 1000


def power(base: arb, exponent: arb) -> arb:
    if base > 0:
        return base**exponent
    exponent = snap(exponent)
    if has_zero(base):
        return _power_near_zero(base, exponent)
    if exponent.is_integer():
        return base**exponent
    ratio = fraction(exponent, LARGEST_ROOT)
    if ratio is None or ratio.denominator % 2 == 0:
        return arb.nan()
    return (-base) ** exponent * (-1 if ratio.numerator % 2 else 1)


def _power_near_zero(base: arb, exponent: arb) -> arb:
    if exponent.is_zero():
        return arb(1)
    if exponent > 0 and (exponent.is_integer() or base.rad() < TIGHT_AT_ZERO):
        return arb(0, base.abs_upper() ** exponent)
    return arb.nan()


def matrix_power(base: arb_mat, exponent: arb) -> arb_mat:
    if not snap(exponent).is_integer():
        base, exponent = _matrix_root(base), 2 * exponent
    count = integer(exponent)
    if abs(count) > LARGEST_ORDER:
        raise TooLargeError
    return (invert(base) if count < 0 else base) ** abs(count)


def _matrix_root(square: arb_mat) -> arb_mat:
    """The positive definite root, by the iteration of Denman and Beavers."""
    if cholesky(square) is None:
        raise UndefinedError
    root, inverse = square.mid(), identity(square.nrows())
    for _ in range(100):
        old = root
        root, inverse = ((root + invert(inverse)) / 2).mid(), ((inverse + invert(root)) / 2).mid()
        if magnitude(root - old) <= magnitude(root) * two_to(-ctx.prec // 2 - 16):
            error = magnitude(root * root - square) * magnitude(inverse) * two_to(8)
            return arb_mat(widen(root, error))  # type: ignore[arg-type]
    raise StuckError("the root of a matrix could not be computed")


def _sign(x: arb) -> arb:
    return arb({Order.LESS: -1, Order.EQUAL: 0, Order.GREATER: 1}[ordered(x, arb(0))])


def _floor(x: arb) -> arb:
    return snap(x).floor()


def _polygamma(order: arb, x: arb) -> arb:
    n = integer(order)
    if not 0 <= n <= LARGEST_ORDER:
        return arb.nan()
    return (1 if n % 2 else -1) * arb.fac_ui(n) * arb(n + 1).zeta(x) if n else x.digamma()


def _binomial(n: arb, k: arb) -> arb:
    n, k = snap(n), snap(k)
    if n.is_integer() and k.is_integer() and n < 0:
        return arb(-1) ** k * _binomial(k - n - 1, k) if k >= 0 else arb(0)
    return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()


FUNCTIONS: dict[str, Callable[..., arb]] = {
    **{name: getattr(arb, name) for name in ["exp", "log", "erf", "erfc", "gamma"]},
    **{name: getattr(arb, name) for name in ["sin", "cos", "tan", "cot", "sec", "csc"]},
    **{name: getattr(arb, name) for name in ["sinh", "cosh", "tanh", "coth", "sech", "csch"]},
    **{name: getattr(arb, name) for name in ["atan", "asinh", "atanh"]},
    "asin": lambda x: snap(x).asin(),
    "acos": lambda x: snap(x).acos(),
    "acosh": lambda x: snap(x).acosh(),
    "acot": lambda x: arb.pi() / 2 if x.is_zero() else (1 / x).atan(),
    "asec": lambda x: (1 / x).acos(),
    "acsc": lambda x: (1 / x).asin(),
    "acoth": lambda x: (1 / x).atanh(),
    "sign": _sign,
    "Abs": abs,
    "Min": lambda *values: reduce(arb.min, values),
    "Max": lambda *values: reduce(arb.max, values),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "Mod": lambda a, b: a - b * _floor(a / b),
    "factorial": lambda x: (x + 1).gamma(),
    "polygamma": _polygamma,
    "binomial": _binomial,
}

# The values that a function comes so close to, without reaching them, that a ball can't show the rest.
PLATEAUS = {"exp": 1, "cosh": 1, "sech": 1, "tanh": 1, "coth": 1, "erf": 1, "erfc": 2}
# Not analytic everywhere: one instance says little about another.
KINKED = frozenset({"Abs", "sign", "Min", "Max", "floor", "ceiling", "Mod"})
# Defined on part of the line only, or the inverse of a function that is not one to one.
BRANCHED = frozenset({"log", "asin", "acos", "atan", "acot", "asec", "acsc", "acosh", "atanh", "acoth"})
PERIODIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "floor", "ceiling", "Mod"})
