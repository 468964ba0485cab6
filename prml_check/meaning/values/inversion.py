"""The inverse of a defined function, where its formula can be undone from the outside in."""

from prml_check.maths.build import add, div, exp, inverse, log, mul, sub
from prml_check.maths.expr import Add, Apply, Expr, Mul, Named, Num, Pow, Sym, Trait


def preimage(formula: Expr, variable: Sym, value: Expr) -> Expr | None:
    """The one value of `variable` at which `formula` is `value`. None unless it occurs just once."""
    if formula == variable:
        return value
    holding = [part for part in formula.children() if variable.name in part.free]
    if isinstance(formula, Named):
        return preimage(formula.value, variable, value)
    if len(holding) != 1 or not isinstance(inner := holding[0], Expr) or formula.shape:
        return None
    undone = _undone(formula, inner, value)
    return undone and preimage(inner, variable, undone)


def _undone(formula: Expr, inner: Expr, value: Expr) -> Expr | None:
    match formula:
        case Add(terms):
            return sub(value, add(*(term for term in terms if term is not inner)))
        case Mul(factors):
            return div(value, mul(*(factor for factor in factors if factor is not inner)))
        case Apply("exp"):
            return log(value)
        case Apply("log"):
            return exp(value)
        case Pow(base, exponent) if exponent is inner:
            return div(log(value), log(base))
        case Pow(base, exponent):
            is_odd = isinstance(exponent, Num) and exponent.value.numerator % 2 == 1
            is_positive = isinstance(base, Sym) and Trait.POSITIVE in base.traits
            root = Num(1 / exponent.value) if is_odd and isinstance(exponent, Num) else inverse(exponent)
            return Pow(value, root) if is_odd or is_positive else None
    return None
