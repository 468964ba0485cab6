"""The mean over independent draws from a density that has no name, reduced to means over one draw."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from prml_check.maths.build import add, mul, number, sub
from prml_check.maths.expr import ONE, Add, Delta, Expr, MatMul, Mul, Named, Pow, Sum, Sym, Transpose
from prml_check.maths.substitute import bound_symbols, fresh, substitute
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import all_names

# The mean of an expression in which just this member is random.
Single = Callable[[Sym, Expr], Expr]


def mean_over_draws(body: Expr, family: str, single: Single) -> Expr:
    def mean(part: Expr) -> Expr:
        if family not in part.free:
            return part
        if member := _only_member(part, family):
            return single(member, part)
        if isinstance(part, Named):
            return mean(part.value)
        dependent = [child for child in part.children() if family in child.free]
        if isinstance(part, Add | Sum | Transpose) or (
            isinstance(part, Mul | MatMul) and len(dependent) == 1
        ):
            return part.map(mean)
        return product(_factors(part))

    def product(factors: Sequence[Expr]) -> Expr:
        random = [factor for factor in factors if family in factor.free]
        members = [_only_member(factor, family) for factor in random]
        if None in members:
            spread = random[members.index(None)]
            at = next(at for at, factor in enumerate(factors) if factor is spread)
            return mean(_multiplied_out(spread, mul(*factors[:at], *factors[at + 1 :])))
        distinct = [member for member in dict.fromkeys(members) if member]
        if len(distinct) != 2 or not all(isinstance(part, Sym) for part in distinct[1].index):
            raise Unsupported("a mean of three or more draws at once needs a named distribution for them")
        one, other = distinct
        apart = [
            single(each, mul(*(f for f, m in zip(random, members, strict=True) if m == each)))
            for each in distinct
        ]
        merged = {
            part.name: new for part, new in zip(other.index, one.index, strict=True) if isinstance(part, Sym)
        }
        same = mul(*map(Delta, one.index, other.index))
        both = add(mul(same, single(one, substitute(mul(*random), merged))), mul(sub(ONE, same), *apart))
        return mul(*(factor for factor in factors if family not in factor.free), both)

    return mean(body)


def _only_member(expr: Expr, family: str) -> Sym | None:
    members = {part for part in expr.walk() if isinstance(part, Sym) and part.name == family}
    bound = {symbol.name for part in expr.walk() for symbol in bound_symbols(part)}
    return next(iter(members)) if len(members) == 1 and not next(iter(members)).free & bound else None


def _factors(expr: Expr) -> list[Expr]:
    if isinstance(expr, Pow) and expr.exponent == number(2) and not expr.shape:
        return [expr.base, replace(expr.base)]
    if not isinstance(expr, Mul):
        raise Unsupported("this mean over many draws needs a named distribution for them")
    return list(expr.factors)


def _multiplied_out(factor: Expr, rest: Expr) -> Expr:
    if isinstance(factor, Add):
        return add(*(mul(term, rest) for term in factor.terms))
    if isinstance(factor, Sum):
        var = fresh(factor.var, all_names(factor, rest))
        return replace(factor, var=var, body=mul(substitute(factor.body, {factor.var.name: var}), rest))
    inner = [factor.value] if isinstance(factor, Named) else _factors(factor)
    return Mul((*inner, *(rest.factors if isinstance(rest, Mul) else (rest,))))
