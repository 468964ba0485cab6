"""Derivatives in σ², in an entry, in a defined name or in a function, each turned into one in a symbol."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from prml_check.latex.syntax import Fraction, Group, Number, Scripts, Syntax
from prml_check.maths.build import add, div, inverse, matmul, mul, sub, transpose, zero_like
from prml_check.maths.expr import (
    MINUS_ONE,
    ONE,
    ZERO,
    Apply,
    Average,
    Call,
    Delta,
    Derivative,
    Entry,
    Expect,
    Expr,
    Integral,
    Named,
    Node,
    Pow,
    Prob,
    Subs,
    Sum,
    Sym,
    Transpose,
    sizes,
)
from prml_check.maths.functions import FUNCTIONS
from prml_check.maths.kinds import INTEGER
from prml_check.maths.substitute import free_symbols, fresh, rewrite, substitute
from prml_check.meaning.names.forms import (
    TRANSPOSES,
    arguments,
    base_of,
    factors,
    is_bracket,
    is_differential,
    run_of,
    scripts_of,
    sign_of,
    text_of,
    unwrapped,
    word_of,
)
from prml_check.meaning.values import algebra
from prml_check.meaning.values.binders import operand
from prml_check.meaning.values.errors import IllFormed, Unsupported
from prml_check.meaning.values.patterns import all_names
from prml_check.meaning.values.reader import Reader

Items = tuple[Syntax, ...]
_MARKS = "d∂δ"
_MOST_ORDERS = 8


def is_derivative(node: Syntax) -> bool:
    if (
        not isinstance(node, Fraction)
        or node.binomial
        or not is_differential(factors(node.bottom), 0, _MARKS)
    ):
        return False
    mark = text_of(base_of(factors(node.bottom)[0]))
    top = factors(node.top)
    return text_of(base_of(top[0])) in (mark, "∂", "d") and not (
        len(top) > 1 and sign_of(top[1]) in ("·", "×")
    )


def fraction(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    """`∂f/∂x`, or `∂/∂x` with what follows it."""
    node = cast(Fraction, items[at])
    mark, *top = factors(node.top)
    variables = _variables(node, scripts_of(mark)[1])

    def apply(body: Expr) -> Expr:
        targets = [reader.expr(variable) for variable in variables]
        for target in targets[::-1] if not all(target.shape for target in targets) else targets:
            body = differentiate(reader, body, target, node)
        return body

    if top:
        return apply(reader.expr(run_of(tuple(top)))), at + 1
    return _applied(reader, items, at, apply)


def _variables(node: Fraction, order: Syntax | None) -> list[Syntax]:
    """One for each differentiation. The 2 of `∂σ²` is an order only if the numerator needs it."""
    if order is not None and not (
        isinstance(order, Number) and order.digits in map(str, range(1, _MOST_ORDERS))
    ):
        raise Unsupported("the order of a derivative must be a small number", node)
    bottom = factors(node.bottom)
    starts = [at for at in range(len(bottom)) if is_differential(bottom, at, _MARKS)]
    parts = [bottom[start + 1 : stop] for start, stop in zip(starts, [*starts[1:], len(bottom)], strict=True)]
    if not all(parts):
        raise IllFormed("has a derivative that names no variable", node)
    missing = (int(order.digits) if isinstance(order, Number) else 1) - len(parts)
    found: list[Syntax] = []
    for start, part in zip(starts, parts, strict=True):
        last, count = part[-1], 1
        sup = scripts_of(last)[1] or scripts_of(bottom[start])[1]
        if isinstance(sup, Number) and sup.digits.isdigit() and 0 < int(sup.digits) - 1 <= missing:
            count = int(sup.digits)
            if isinstance(last, Scripts) and last.sup:
                last = replace(last, sup=None) if last.sub or last.primes else last.base
        missing -= count - 1
        found += [run_of((*part[:-1], last))] * count
    if missing:
        raise IllFormed("has a derivative whose orders above and below the line differ", node)
    return found


def _applied(reader: Reader, items: Items, at: int, apply: Callable[[Expr], Expr]) -> tuple[Expr, int]:
    """It acts on all that follows; before a dot, or in a document, maybe just on one factor."""
    rest = operand(items, at)
    first, end = reader.unit(rest, 0)
    is_marked = end < len(rest) and sign_of(rest[end]) in ("·", "×")
    is_seam = is_marked or (reader.scope.lenient and end < len(rest) and not algebra.is_row(first))
    last = rest[end - 1]
    sup = scripts_of(last)[1]
    transposed = sup is not None and text_of(sup) in TRANSPOSES and not first.shape
    key = "derivative of a bracket" if is_bracket(base_of(rest[0])) else "derivative reach"
    options = "a derivative acts on all that follows it", "a derivative acts on the next factor only"
    if transposed:
        return transpose(apply(first)), at + 1 + end
    if end == len(rest) or (is_seam and reader.choose(key, *options)):
        return apply(first), at + 1 + end
    return apply(reader.expr(run_of(rest))), len(items)


def nabla(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    """∇ and ∂_x. Without a subscript, ∇f(a) is the gradient of f at a."""
    under, over = scripts_of(items[at])
    if over is not None and text_of(over) != "2":
        raise Unsupported("only the first and second gradient are known", items[at])
    rest = operand(items, at)
    if sign_of(rest[0]) in ("·", "×") or (under is None and sign_of(items[at]) == "∂"):
        raise Unsupported("this use of a derivative sign is beyond the checker", items[at])
    depth = next(
        count for count, item in enumerate((*rest, rest[0])) if sign_of(item) != "∇" or count == len(rest) - 1
    )
    # In ∇ ln(g) the g is no point at which a gradient is taken.
    is_named = reader.survey.ref(rest[depth]) and word_of(rest[depth]) not in FUNCTIONS
    call = arguments(rest[depth + 1]) if depth + 1 < len(rest) and is_named else None

    def apply(body: Expr) -> Expr:
        target = reader.expr(unwrapped(under)) if under else None
        point = _point(reader, body, call, target)
        var = fresh(Sym("u", dims=point.shape), all_names(body)) if point else None
        if point and var:
            body, target = rewrite(body, lambda part: var if part == point else None), var
        target = target or _usual_variable(reader, body, items[at])
        for _ in range(2 if over else 1):
            body = differentiate(reader, body, target, items[at])
        return Subs(var, body, point) if var and point else body

    return _applied(reader, items, at, apply)


def _point(reader: Reader, body: Expr, call: Group | None, target: Expr | None) -> Expr | None:
    """The argument at which a gradient is taken, unless that is its variable itself."""
    if call is None or (target and (not isinstance(target, Sym) or target.name in body.free)):
        return None
    args = [reader.expr(item) for item in call.items if "|" not in call.separators]
    fitting = [arg for arg in args if (algebra.rank(arg) == algebra.rank(target) if target else arg.shape)]
    if len(fitting or args) != 1:
        return None
    point = (fitting or args)[0]
    return None if isinstance(point, Sym) and not target else point


def _usual_variable(reader: Reader, body: Expr, where: Syntax) -> Expr:
    symbols = free_symbols(body)
    vectors = [symbol for symbol in symbols if algebra.rank(symbol) == 1 and not symbol.index]
    candidates = [symbol for symbol in symbols if symbol.name in reader.wrt] or vectors or symbols
    candidates.sort(key=lambda symbol: symbol.name not in "𝐰𝛉θw")
    if not candidates:
        raise Unsupported("it is not clear what this gradient is in: write ∇_w", where)
    options = [f"∇ is in {symbol.name}" for symbol in candidates]
    return candidates[reader.choose(f"∇ {options}", *options)]


def differentiate(reader: Reader, body: Expr, target: Expr, where: Syntax) -> Expr:
    if isinstance(target, Transpose):
        result = differentiate(reader, body, target.body, where)
        return result if body.shape else transpose(result)
    if body.shape and target.shape:
        if algebra.rank(body) == 2 or algebra.rank(target) == 2:
            raise Unsupported("a derivative with three or more indices is beyond the checker", where)
        layouts = "a Jacobian has a row for each output", "a Jacobian has a column for each output"
        flipped = reader.choose("Jacobian", *layouts, speculative=True) if reader.scope.lenient else 0
        result = _lowered(reader, transpose(body) if algebra.is_row(body) else body, target, where)
        return transpose(result) if algebra.is_row(body) != bool(flipped) else result
    return _lowered(reader, body, target, where)


def _lowered(reader: Reader, body: Expr, target: Expr, where: Syntax) -> Expr:
    if isinstance(target, Sym):
        return Derivative(body, target)
    if isinstance(target, Call | Prob):
        return _variation(body, target)
    epsilon = fresh(Sym("ε", dims=target.shape), all_names(body, target))
    if isinstance(target, Entry):
        row, column = (fresh(Sym(name, traits=INTEGER), all_names(body)) for name in "ij")
        unit = algebra.tabulate(sizes(target.body), lambda i, j: mul(Delta(i, row), Delta(j, column)))
        moved = _moved(reader, body, target.body, lambda old, on: add(old, mul(epsilon, on, unit)), where)
        moved = substitute(moved, {row.name: target.row, column.name: target.column})
    elif isinstance(target, Pow) and target.shape and target.exponent == MINUS_ONE:
        moved = _moved(
            reader, body, target.base, lambda old, on: inverse(add(inverse(old), mul(on, epsilon))), where
        )
    elif (
        isinstance(target, Pow | Apply)
        and not target.shape
        and len(inner := [c for c in target.children() if c.free]) == 1
        and isinstance(inner[0], Sym | Named | Pow)
    ):
        return div(_lowered(reader, body, inner[0], where), _lowered(reader, target, inner[0], where))
    else:
        moved = _moved(reader, body, target, lambda old, on: add(old, mul(on, epsilon)), where)
    return _slope(moved, epsilon)


def _slope(moved: Expr, epsilon: Sym) -> Expr:
    return Subs(epsilon, Derivative(moved, epsilon), zero_like(epsilon))


def _moved(
    reader: Reader, body: Expr, target: Expr, move: Callable[[Expr, Expr], Expr], where: Syntax
) -> Expr:
    """Moves each occurrence of the target; `move` also gets the deltas that single out a member."""
    if isinstance(target, Sym) and not target.index:
        return substitute(body, {target.name: move(target, ONE)})
    index = _index_of(target)
    marks = [fresh(Sym(f"m{at}", traits=INTEGER), all_names(body)) for at in range(len(index))]

    def change(node: Node) -> Node | None:
        if not isinstance(node, Expr) or _identity(node) != _identity(target):
            return None
        return move(
            node, mul(*(Delta(part, mark) for part, mark in zip(_index_of(node), marks, strict=True)))
        )

    moved = rewrite(body, change)
    if moved is body and body.free & target.free:
        raise Unsupported("what is differentiated is not written in terms of the variable", where)
    return substitute(moved, {mark.name: part for mark, part in zip(marks, index, strict=True)})


def _index_of(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, Named):
        return expr.args[: len(expr.label) - len(expr.label.rstrip("_"))]
    return expr.index if isinstance(expr, Sym) else ()


def _identity(expr: Expr) -> object:
    """What members of one family have in common."""
    if isinstance(expr, Named):
        return expr.label, expr.args[len(_index_of(expr)) :]
    return expr.name if isinstance(expr, Sym) else expr


def _arguments(expr: Call | Prob) -> tuple[Expr, ...]:
    return (
        (*expr.index, *expr.args)
        if isinstance(expr, Call)
        else tuple(e.value for e in expr.events + expr.given)
    )


def _is_same_function(node: Node, target: Call | Prob) -> bool:
    if isinstance(node, Call) and isinstance(target, Call):
        return node.name == target.name and len(node.args) == len(target.args)
    if isinstance(node, Prob) and isinstance(target, Prob):
        slots = [([e.slot for e in each.events], [e.slot for e in each.given]) for each in (node, target)]
        return node.measure == target.measure and slots[0] == slots[1]
    return False


def _coincide(left: Expr, right: Expr) -> Expr:
    """1 where two arguments are the same point. Different symbols are different points."""
    if left == right:
        return ONE
    if isinstance(left, Sym) and isinstance(right, Sym) and left.name == right.name and left.index:
        return mul(*(Delta(a, b) for a, b in zip(left.index, right.index, strict=True)))
    is_index = all(symbol.traits >= INTEGER for side in (left, right) for symbol in free_symbols(side))
    return Delta(left, right) if is_index and not left.shape else ZERO


def _variation(body: Expr, target: Call | Prob, in_integral: bool = False) -> Expr:
    """The derivative in one value of a function. Under an integral over its argument, the functional one."""
    epsilon = fresh(Sym("ε", dims=target.shape), all_names(body, target))
    body = _without_binding(body, target.free)

    def change(node: Node) -> Node | None:
        if isinstance(node, Call | Prob) and _is_same_function(node, target):
            same_order = (
                not isinstance(node, Call) or not isinstance(target, Call) or node.orders == target.orders
            )
            on = mul(*map(_coincide, _arguments(node), _arguments(target)))
            return add(node, mul(on, epsilon)) if same_order and ZERO not in (on, *on.children()) else node
        if isinstance(node, Expr) and (density := _at_argument(node, target)):
            return add(node, matmul(transpose(epsilon), _variation(density, target, in_integral=True)))
        return None

    result = _slope(rewrite(body, change), epsilon)
    if in_integral and isinstance(target, Call) and len(target.args) == 1 and isinstance(target.args[0], Sym):
        slope = replace(target, orders=(1,))
        if any(part == slope for part in body.walk()):
            return sub(result, Derivative(_variation(body, slope), target.args[0]))
    return result


def _without_binding(body: Expr, names: frozenset[str]) -> Expr:
    """Renames the binders that would hide these names."""

    def change(node: Node) -> Node | None:
        if isinstance(node, Sum | Integral) and node.var.name in names:
            var = fresh(node.var, all_names(body) | names)
            return replace(node, var=var, body=rewrite(substitute(node.body, {node.var.name: var}), change))
        return None

    return rewrite(body, change)


def _at_argument(node: Expr, target: Call | Prob) -> Expr | None:
    """If this integrates over an argument of the target, its integrand at the target's own."""
    over: Sequence[Expr] = ()
    if isinstance(node, Integral | Average) or (isinstance(node, Sum) and node.lower is None):
        over = [node.var]
    elif isinstance(node, Expect):
        over = [event.value for event in node.over]
    calls = (
        [part for part in node.walk() if isinstance(part, Call | Prob) and _is_same_function(part, target)]
        if over
        else []
    )
    pairs = (pair for call in calls for pair in zip(_arguments(call), _arguments(target), strict=True))
    var, point = next(((a, b) for a, b in pairs if a in over and isinstance(a, Sym)), (None, ZERO))
    if var is None:
        return None
    if isinstance(node, Expect):
        own = tuple(event for event in node.over if event.value == var)
        rest = tuple(event for event in node.over if event.value != var)
        inner = replace(node, over=rest, given=node.given + own) if rest else node.body
        integrand = mul(Prob(node.measure, own, node.given, node.parameters), inner)
    else:
        integrand = mul(node.law, node.body) if isinstance(node, Average) else cast(Integral, node).body
    return substitute(integrand, {var.name: point})
