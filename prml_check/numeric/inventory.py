"""The nodes of a statement by type, and the names through which it is tied to other statements."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from prml_check.maths.expr import Block, Call, Event, Expect, Independent, Node, Prob, Shape, Statement


class Inventory(NamedTuple):
    nodes: dict[type, list[Any]]
    dimensions: frozenset[str]  # the symbols in shapes
    names: frozenset[str]  # of symbols, sizes, functions, random variables and joints


@lru_cache(maxsize=512)
def inventory(root: Node) -> Inventory:
    nodes: dict[type, list[Any]] = {}
    shapes: set[Shape] = set()
    for node in root.walk():
        nodes.setdefault(type(node), []).append(node)
        if dims := node.__dict__.get("dims"):
            shapes.add(dims)
    sizes = [size for shape in shapes for size in shape]
    sizes += [size for block in nodes.get(Block, ()) for size in block.heights + block.widths]
    dimensions = frozenset().union(*(size.free for size in sizes))
    names = {call.name for call in nodes.get(Call, ())} | {event.slot.name for event in nodes.get(Event, ())}
    names |= {node.measure for kind in (Prob, Expect, Independent) for node in nodes.get(kind, ())}
    return Inventory(nodes, dimensions, root.free | dimensions | names)


def find(roots: Sequence[Node], *kinds: type) -> Iterator[Any]:
    for root in roots:
        nodes = inventory(root).nodes
        for kind in kinds:
            yield from nodes.get(kind, ())


def connected(names: frozenset[str], facts: Sequence[Statement]) -> tuple[list[Statement], list[Statement]]:
    """The facts that are tied to these names, directly or through each other; then the rest."""
    while True:
        tied = [fact for fact in facts if not names.isdisjoint(inventory(fact).names)]
        reached = names.union(*(inventory(fact).names for fact in tied))
        if reached == names:
            return tied, [fact for fact in facts if names.isdisjoint(inventory(fact).names)]
        names = reached
