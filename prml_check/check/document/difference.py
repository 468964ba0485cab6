"""Where two expressions differ, and what each is made of there."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from prml_check.maths.expr import (
    ONE,
    Add,
    Average,
    Call,
    Derivative,
    Expect,
    MatMul,
    Mul,
    Named,
    Node,
    Num,
    Prob,
    Sym,
)

Parts = Sequence[Node]


def cores(left: Node, right: Node) -> tuple[Parts, Parts]:
    """What is left of each once the terms, factors and surroundings that they share are taken away."""
    left, right = _plain(left), _plain(right)
    if left == right:
        return (), ()
    for kind in (Add, Mul, MatMul):
        if isinstance(left, kind) or isinstance(right, kind):
            ours, theirs = _unshared(_flat(left, kind), _flat(right, kind), commutes=kind is not MatMul)
            is_stuck = ours == [left] or theirs == [right] if len(ours) == len(theirs) == 1 else True
            return (ours, theirs) if is_stuck else cores(ours[0], theirs[0])
    if type(left) is type(right) and _own_fields(left) == _own_fields(right) and not isinstance(left, Sym):
        pairs = [pair for pair in zip(left.children(), right.children(), strict=False) if pair[0] != pair[1]]
        if len(pairs) == 1 and len(left.children()) == len(right.children()):
            inner = cores(*pairs[0])
            is_bare = any(inner) and all(isinstance(part, Num) for parts in inner for part in parts)
            return ([left], [right]) if is_bare else inner
    return [left], [right]


def _plain(node: Node) -> Node:
    return _plain(node.value) if isinstance(node, Named) else node


def _own_fields(node: Node) -> list[object]:
    return [value for value in node.fields() if isinstance(value, str | int)]


def _flat(node: Node, kind: type[Node]) -> list[Node]:
    node = _plain(node)
    if isinstance(node, kind):
        return [part for child in node.children() for part in _flat(child, kind)]
    return [] if kind is Mul and node == ONE else [node]


def _unshared(ours: list[Node], theirs: list[Node], commutes: bool) -> tuple[list[Node], list[Node]]:
    if commutes:
        kept = []
        for part in ours:
            theirs.remove(part) if part in theirs else kept.append(part)
        return kept, theirs
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return ours, theirs


def ingredients(parts: Iterable[Node]) -> set[str]:
    """The free symbols, unknown functions and distributions. Sizes that the author left open don't count."""
    found: set[str] = set()
    for part in parts:
        found |= part.free
        for node in part.walk():
            if isinstance(node, Call):
                found.add(node.name)
            elif isinstance(node, Sym) and node.dims:
                found |= node.dims.rows.free | node.dims.columns.free
            elif isinstance(node, Prob | Expect):
                found.add(f"{node.measure}(…)")
            if isinstance(node, Expect):
                found |= node.body.free & {event.slot.name for event in node.over}
    return {name for name in found if "#" not in name}


def in_definitions(node: Node) -> set[str]:
    """The symbols that its defined names depend on."""
    return set().union(*(part.free for part in node.walk() if isinstance(part, Named)))


def bound_names(node: Node) -> set[str]:
    return {part.name for part in node.walk() if isinstance(part, Sym)} - node.free


def unknowns(node: Node) -> set[Node]:
    """The values of unknown functions, sequences and distributions. Prose may relate any two of them."""
    members = (
        part for part in node.walk() if isinstance(part, Sym) and part.index and part.free <= node.free
    )
    slopes = (
        part for part in node.walk() if isinstance(part, Derivative) and part.var.name not in part.body.free
    )
    return {
        *members,
        *slopes,
        *(part for part in node.walk() if isinstance(part, Call | Prob | Expect | Average)),
    }
