"""What one relation of a step asks for, once `+ const`, ∝ and O(·) are taken into account."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import inf

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import div, mul, sub, zero_like
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    ZERO,
    Add,
    Apply,
    Call,
    Derivative,
    Expr,
    Limit,
    MatMul,
    Mul,
    Node,
    Num,
    Pow,
    Relation,
    Statement,
    Subs,
    Sym,
    Trait,
    Transpose,
    UpToConstant,
    Zeros,
)
from prml_check.maths.substitute import free_symbols, rewrite, substitute
from prml_check.meaning.names.links import EQUALS
from prml_check.meaning.values import algebra
from prml_check.meaning.values.algebra import ANY_CONSTANT, REMAINDER
from prml_check.meaning.values.dots import FROM_DOTS, ONLY_IN_EQUATIONS
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.optima import same_optimum
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.statements import all_of, compare
from prml_check.meaning.values.symbols import shown

_MOST_ORDERS = 6


def goal(reader: Reader, sign: str, left: Expr, right: Expr, where: Syntax, wrt: Sequence[str]) -> Statement:
    """`sign` may also be "+", for equality up to a constant."""
    sign = "=" if sign in EQUALS else sign
    (left, before), (right, after) = _without_constants(left, where), _without_constants(right, where)
    loose = {before, after, sign} & {"+", "∝"}
    if sign == "=" and (ranking := same_optimum(reader, left, right, where)):
        return ranking
    if reader.antiderivative:
        var, point = reader.antiderivative
        left, right = (Subs(point, Derivative(side, var), var) for side in (left, right))
        return compare(reader, "=", left, right, where)
    if sign == "=" and any(call.args[1] == FROM_DOTS for side in (left, right) for call in _remainders(side)):
        reader.doubts = [doubt for doubt in reader.doubts if doubt != ONLY_IN_EQUATIONS]
        left, right = _coarser_last(left, right)
    if sign == "=" and _remainders(right):
        return _up_to_order(reader, left, right, where)
    if not loose:
        return compare(reader, sign, _with_remainders(left), right, where)
    if len(loose) > 1 or sign not in ("=", "+", "∝"):
        raise Unsupported("a constant that may be anything leaves nothing to check here", where)
    left, right = algebra.alike(reader, [left, right], "compares", where)
    present = tuple(name for name in wrt if name in left.free | right.free)
    if not wrt:
        raise Unsupported(
            "it is not clear which symbols may not stand in the constant: say so in `wrt`", where
        )
    if not present:
        raise Unsupported(
            f"{', '.join(map(shown, wrt))} occurs on neither side, so there is nothing to compare", where
        )
    return UpToConstant(loose.pop(), left, right, present)


def _without_constants(expr: Expr, where: Syntax) -> tuple[Expr, str]:
    """Drops each `const`, and says whether it was a term ("+") or a factor ("∝")."""
    if ANY_CONSTANT not in expr.free:
        return expr, ""
    if isinstance(expr, Sym):
        return Zeros(expr.dims) if expr.dims else ZERO, "+"
    constant = Sym(ANY_CONSTANT)
    if (
        isinstance(expr, Mul)
        and constant in expr.factors
        and not all(isinstance(f, Num) or f == constant for f in expr.factors)
    ):
        return mul(*(factor for factor in expr.factors if factor != constant)), "∝"
    roles: set[str] = set()

    def strip(child: Expr) -> Expr:
        value, role = _without_constants(child, where)
        roles.update([role] if role else [])
        return value

    if isinstance(expr, Add | Mul) or (isinstance(expr, Apply) and expr.function == "exp"):
        stripped = expr.map(strip)
        if isinstance(expr, Apply) and roles == {"+"}:
            return stripped, "∝"
        if roles == {"+"} or (roles == {"∝"} and isinstance(expr, Mul)):
            return stripped, roles.pop()
    raise Unsupported("a constant stands where it is neither a term nor a factor of the whole", where)


def _remainders(expr: Expr) -> list[Call]:
    return [part for part in expr.walk() if isinstance(part, Call) and part.name == REMAINDER]


def _coarser_last(left: Expr, right: Expr) -> list[Expr]:
    """Dots stand for the right terms, whichever those are, so the side that shows fewer sets the order."""
    return sorted(
        (left, right),
        key=lambda side: -min((_order(call.args[0]) or 0 for call in _remainders(side)), default=inf),
    )


def _with_remainders(expr: Expr, coefficient: Expr | None = None) -> Expr:
    """Each O(g) as some multiple of g."""
    found = _remainders(expr)

    def change(node: Node) -> Node | None:
        if not isinstance(node, Call) or node.name != REMAINDER:
            return None
        position = next(at for at, call in enumerate(found) if call is node)
        smaller = free_symbols(node.args[0])[:1] if node.args[1] == ONE and not coefficient else []
        any_value = Sym(f"c#{position}", dims=node.dims)
        scale = (
            any_value if not coefficient else mul(coefficient, Zeros(node.dims)) if node.dims else coefficient
        )
        return mul(scale, node.args[0], *(s for s in smaller if not s.dims))

    return rewrite(expr, change) if found else expr


def _up_to_order(reader: Reader, left: Expr, right: Expr, where: Syntax) -> Statement:
    """The symbols in the O shrink together, and the sides' difference must shrink as fast as it does."""
    call = _remainders(right)[0]
    size, is_little = call.args[0], call.args[1] == ONE
    symbols = free_symbols(size)
    indices = {name for symbol in symbols for index in symbol.index for name in index.free}
    symbols = [symbol for symbol in symbols if symbol.name not in indices]
    gap = sub(
        *algebra.alike(reader, [_with_remainders(left), _with_remainders(right, ZERO)], "compares", where)
    )
    order, scale = _order(size), Sym("ε#0")
    if not symbols or order is None:
        raise Unsupported("the order of this remainder is beyond the checker", where)
    nothing = zero_like(gap)
    grows = order < 0 or any(Trait.INTEGER in symbol.traits for symbol in symbols)
    divides = any(
        isinstance(part, Pow) and (_order(part) or 0) < 0 and part.free & size.free for part in gap.walk()
    )
    is_term = isinstance(right, Add) and any(_is_multiple(term, call) for term in right.terms)
    if grows or divides or not is_term or order.denominator > 1 or order > _MOST_ORDERS:
        if len(symbols) > 1 or symbols[0].dims or indices:
            raise Unsupported("the order of this remainder is beyond the checker", where)
        var, allowed = symbols[0], sub(_with_remainders(right, ONE), _with_remainders(right, ZERO))
        ratio = div(gap, size if is_term else algebra.scalar(reader, allowed, "a remainder", where))
        ratio = ratio if is_little else div(ratio, var) if grows else mul(ratio, var)
        return Relation("=", Limit(var, ratio, INFINITY if grows else ZERO, "" if grows else "+"), nothing)
    members = [symbol for symbol in symbols if symbol.index]
    gap = rewrite(gap, lambda node: mul(scale, node) if isinstance(node, Sym) and node in members else None)
    gap = substitute(gap, {symbol.name: mul(scale, symbol) for symbol in symbols if not symbol.index})
    vanishing: list[Statement] = []
    for _ in range(int(order) + is_little):
        vanishing.append(Relation("=", Subs(scale, gap, ZERO), nothing))
        gap = Derivative(gap, scale)
    return all_of(vanishing)


def _is_multiple(term: Expr, call: Call) -> bool:
    return term is call or (
        isinstance(term, Mul) and all(f is call or isinstance(f, Num) for f in term.factors)
    )


def _order(size: Expr) -> Fraction | None:
    """The degree of a product of powers."""
    match size:
        case Num():
            return Fraction(0)
        case Sym():
            return Fraction(1)
        case Pow(base, Num(exponent)):
            inner = _order(base)
            return None if inner is None else inner * exponent
        case Mul() | MatMul() | Transpose() | Apply("Abs"):
            orders = [_order(child) for child in size.children() if isinstance(child, Expr)]
            return None if None in orders else sum((order for order in orders if order), Fraction(0))
    return None
