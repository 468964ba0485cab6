"""Replacing symbols without capturing any."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import TypeVar, cast

from prml_check.maths.expr import (
    Average,
    Binder,
    Derivative,
    Event,
    Expect,
    Expr,
    ForAll,
    Independent,
    Node,
    Subs,
    Sym,
    Tabulate,
)

N = TypeVar("N", bound=Node)


def fresh(like: Sym, taken: Iterable[str]) -> Sym:
    """A symbol of the same kind under a name that is not taken."""
    stem, used = like.name.rstrip("_").partition("#")[0] or "u", set(taken)
    names = (f"{stem}#{n}{'_' * len(like.index)}" for n in count(1))
    return Sym(next(name for name in names if name not in used), like.index, like.dims, like.traits)


def rewrite(node: N, change: Callable[[Node], Node | None]) -> N:
    """Replaces each outermost subtree for which `change` gives something. It knows nothing of scope."""
    done: dict[int, Node] = {}

    def visit(part: Node) -> Node:
        if id(part) not in done:
            done[id(part)] = change(part) or part.map(visit)
        return done[id(part)]

    return cast(N, visit(node))


def bound_symbols(node: Node) -> tuple[Sym, ...]:
    """The symbols that this node binds."""
    if isinstance(node, Binder | Subs | ForAll | Average):
        return (node.var,)
    if isinstance(node, Tabulate):
        return node.row, node.column
    if isinstance(node, Expect):
        return tuple(event.value for event in node.over if isinstance(event.value, Sym))
    return ()


def substitute(node: N, values: Mapping[str, Expr]) -> N:
    """Replaces free symbols all at once. A family can only be renamed: its members keep their indices."""
    values = {name: value for name, value in values.items() if name in node.free}
    return cast(N, _substitute(node, values)) if values else node


def _substitute(node: Node, values: Mapping[str, Expr]) -> Node:
    def inside(part: N) -> N:
        return substitute(part, values)

    def label(slot: Sym) -> Sym:
        return slot.map(inside)

    if isinstance(node, Sym):
        value = values.get(node.name)
        if value is None:
            return node.map(inside)
        return replace(node.map(inside), name=cast(Sym, value).name) if node.index else value
    if isinstance(node, Event):
        return Event(label(node.slot), inside(node.value), node.states and inside(node.states))
    if isinstance(node, Independent):
        return node.map(label)
    if isinstance(node, Derivative) and not node.var.index:
        return _substitute_in_derivative(node, values)
    return _substitute_under_binder(node, values) if bound_symbols(node) else node.map(inside)


def _incoming(values: Mapping[str, Expr]) -> frozenset[str]:
    return frozenset().union(*(value.free for value in values.values()))


def _substitute_in_derivative(node: Derivative, values: Mapping[str, Expr]) -> Expr:
    """Differentiation comes first, so a value for its variable becomes a point to evaluate at."""
    name = node.var.name
    if name not in values and name not in _incoming(values):
        return Derivative(substitute(node.body, values), node.var, span=node.span)
    var = fresh(node.var, node.free | _incoming(values))
    body = substitute(node.body, {**values, name: var})
    return Subs(var, Derivative(body, var), values.get(name, node.var), span=node.span)


def _substitute_under_binder(node: Node, values: Mapping[str, Expr]) -> Node:
    bound = list(bound_symbols(node))
    if isinstance(node, Average):
        bound += [part for part in node.var.index if isinstance(part, Sym)]
    incoming = _incoming(values)
    taken = set(incoming).union(*(child.free for child in node.children()))
    renamed: dict[str, Expr] = {}
    for var in bound:
        if var.name in incoming:
            renamed[var.name] = new = fresh(var, taken)
            taken.add(new.name)

    def scope(hidden: Iterable[Sym]) -> dict[str, Expr]:
        names = {var.name for var in hidden}
        kept = {name: value for name, value in values.items() if name not in names}
        return kept | {name: var for name, var in renamed.items() if name in names}

    in_body = scope(bound_symbols(node))
    scopes = {"var": renamed, "row": renamed, "column": renamed, "over": in_body, "law": scope(bound)}
    scopes |= {"body": in_body, "condition": in_body}
    fields: list[object] = []
    names: tuple[str, ...] = node.__match_args__
    for name, old in zip(names, node.fields(), strict=True):
        changes = scopes.get(name, values)
        if isinstance(old, Node):
            fields.append(substitute(old, changes))
        else:
            fields.append(tuple(substitute(item, changes) for item in old) if type(old) is tuple else old)
    return type(node)(*fields, span=node.span)


def free_symbols(node: Node) -> list[Sym]:
    """One occurrence of each free symbol or family, in the order written."""
    found: dict[str, Sym] = {}

    def visit(part: Node, wanted: frozenset[str]) -> None:
        wanted = (wanted & part.free).difference(found)
        if not wanted:
            return
        if isinstance(part, Sym) and part.name in wanted:
            found[part.name] = part
        for child in part.children():
            visit(child, wanted)

    visit(node, node.free)
    return list(found.values())
