"""Dirac's δ under an integral: ∫ f(x) δ(x − a) dx is f(a)."""

from prml_check.maths.build import mul, neg
from prml_check.maths.expr import Call, Expr, Mul, Sym
from prml_check.maths.linear import expression, linear
from prml_check.maths.substitute import substitute


def sifted(var: Sym, body: Expr) -> Expr | None:
    """The integral over the whole space, if a factor is δ of ±var plus something else."""
    factors = _flattened(body)
    for at, factor in enumerate(factors):
        if not (isinstance(factor, Call) and factor.name == "δ" and len(factor.args) == 1) or factor.traits:
            continue
        form = linear(factor.args[0])
        slope = form.pop(var, 0)
        rest = expression(form)
        if abs(slope) == 1 and var.name not in rest.free and rest.shape == var.shape:
            others = mul(*factors[:at], *factors[at + 1 :])
            return substitute(others, {var.name: neg(rest) if slope == 1 else rest})
    return None


def _flattened(expr: Expr) -> list[Expr]:
    return (
        [part for factor in expr.factors for part in _flattened(factor)] if isinstance(expr, Mul) else [expr]
    )
