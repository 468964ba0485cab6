"""Short ways to write expressions whose shapes are known to fit."""

from fractions import Fraction
from functools import lru_cache

from prml_check.maths.expr import (
    HALF,
    MINUS_ONE,
    ONE,
    ZERO,
    Add,
    Apply,
    Expr,
    MatMul,
    Mul,
    Num,
    Pow,
    Transpose,
    Zeros,
)


@lru_cache(maxsize=256)
def number(value: int | Fraction) -> Num:
    return Num(Fraction(value))


def _without(neutral: Num, parts: tuple[Expr, ...]) -> tuple[Expr, ...]:
    return tuple([part for part in parts if type(part) is not Num or part.value != neutral.value])


def add(*terms: Expr) -> Expr:
    kept = _without(ZERO, terms)
    return Add(kept) if len(kept) > 1 else kept[0] if kept else ZERO


def mul(*factors: Expr) -> Expr:
    """Scalars and at most one vector or matrix."""
    kept = _without(ONE, factors)
    return Mul(kept) if len(kept) > 1 else kept[0] if kept else ONE


def matmul(*factors: Expr) -> Expr:
    """A matrix product in which some factors may be scalars."""
    scalars = [factor for factor in factors if not factor.shape]
    matrices = tuple(factor for factor in factors if factor.shape)
    return mul(*scalars, MatMul(matrices)) if len(matrices) > 1 else mul(*scalars, *matrices)


def zero_like(expr: Expr) -> Expr:
    return Zeros(expr.shape) if expr.shape else ZERO


def neg(expr: Expr) -> Expr:
    return Num(-expr.value) if isinstance(expr, Num) else Mul((MINUS_ONE, expr))


def sub(left: Expr, right: Expr) -> Expr:
    return add(left, neg(right))


def inverse(expr: Expr) -> Expr:
    return Pow(expr, MINUS_ONE)


def div(top: Expr, bottom: Expr) -> Expr:
    return mul(top, inverse(bottom))


def square(expr: Expr) -> Expr:
    return Pow(expr, number(2))


def sqrt(expr: Expr) -> Expr:
    return Pow(expr, HALF)


def transpose(expr: Expr) -> Expr:
    return Transpose(expr) if expr.shape else expr


def exp(expr: Expr) -> Expr:
    return Apply("exp", (expr,))


def log(expr: Expr) -> Expr:
    return Apply("log", (expr,))


def gamma(expr: Expr) -> Expr:
    return Apply("gamma", (expr,))
