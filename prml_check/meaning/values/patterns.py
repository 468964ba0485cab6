"""Puts arguments in place of the patterns of a definition: `x`, `x_n`, `σ²`, `Λ⁻¹` or a function `y(x)`."""

from __future__ import annotations

from collections.abc import Sequence

from prml_check.maths.build import inverse, number, sqrt
from prml_check.maths.expr import MINUS_ONE, Call, Derivative, Event, Expr, Node, Pow, Sym, Trait
from prml_check.maths.linear import offset
from prml_check.maths.substitute import N, bound_symbols, fresh, rewrite, substitute
from prml_check.meaning.values.errors import Unsupported


def all_names(*nodes: Node) -> set[str]:
    """Free and bound alike."""
    return {part.name for node in nodes for part in node.walk() if isinstance(part, Sym)}


def isolate(body: N, member: Sym) -> tuple[Sym, N]:
    """A plain symbol for one member of a family, and the body with that in the member's place."""
    if not member.index:
        return member, body
    plain = fresh(Sym(member.name, (), member.dims, member.traits), all_names(body, member))
    inner = {symbol.name for node in body.walk() for symbol in bound_symbols(node)}

    def change(node: Node) -> Node | None:
        if member.name not in node.free:
            return node
        if isinstance(node, Event):
            return Event(node.slot, rewrite(node.value, change), node.states)
        if isinstance(node, Sym) and node.name == member.name:
            if any(part.free & inner for part in node.index):
                raise Unsupported(f"one {member.name.rstrip('_')} is singled out from a sum over all of them")
            same = all(offset(a, b) == 0 for a, b in zip(node.index, member.index, strict=True))
            return plain if same else node
        return None

    return plain, rewrite(body, change)


def solve_pattern(pattern: Expr, value: Expr) -> tuple[Expr, Expr]:
    """From σ² = v to σ = √v, and from Λ⁻¹ = v to Λ = v⁻¹."""
    if not isinstance(pattern, Pow) or pattern.exponent not in (number(2), MINUS_ONE):
        return pattern, value
    if isinstance(value, Pow) and value.exponent == pattern.exponent:
        signs = [
            isinstance(side.base, Sym) and Trait.POSITIVE in side.base.traits for side in (pattern, value)
        ]
        if pattern.exponent == MINUS_ONE or signs[1] or not signs[0]:
            return pattern.base, value.base
    return pattern.base, inverse(value) if pattern.exponent == MINUS_ONE else sqrt(value)


def instantiate(body: Expr, patterns: Sequence[Expr], values: Sequence[Expr]) -> Expr:
    changes: dict[str, Expr] = {}
    for pattern, value in (solve_pattern(*pair) for pair in zip(patterns, values, strict=True)):
        if pattern == value:
            continue
        if isinstance(pattern, Call):
            body = _replace_function(body, pattern, value)
        elif not isinstance(pattern, Sym):
            raise Unsupported("a definition is used with an argument that it was not stated for")
        elif isinstance(value, Sym) and value.name == pattern.name and _are_symbols(pattern.index):
            changes |= {
                old.name: new
                for old, new in zip(pattern.index, value.index, strict=True)
                if isinstance(old, Sym)
            }
        else:
            plain, body = isolate(body, pattern)
            changes[plain.name] = value
    return substitute(body, changes)


def _are_symbols(parts: Sequence[Expr]) -> bool:
    return bool(parts) and all(isinstance(part, Sym) for part in parts)


def _replace_function(body: Expr, pattern: Call, value: Expr) -> Expr:
    """F[y] at y + εη: each y(u) becomes y(u) + εη(u)."""
    variables = [arg for arg in pattern.args if isinstance(arg, Sym)]

    def change(node: Node) -> Node | None:
        if not isinstance(node, Call) or node.name != pattern.name:
            return None
        result = value
        for variable, order in zip(variables, node.orders, strict=False):
            for _ in range(order):
                result = Derivative(result, variable)
        return instantiate(result, variables, [rewrite(arg, change) for arg in node.args])

    return rewrite(body, change)
