"""The ways to go at a claim, cheapest first: which definitions to open, and which givens to assume."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from prml_check.maths.claim import Claim, Fact
from prml_check.maths.expr import (
    ONE,
    Block,
    Blocks,
    Call,
    Det,
    Entry,
    Event,
    Expr,
    Named,
    Node,
    Num,
    Pow,
    Relation,
    Statement,
    Sym,
    sizes,
)
from prml_check.maths.substitute import rewrite
from prml_check.symbolic import (
    blocks,
    facts,
    normal,  # noqa: F401  (The rules import each other; this is the way in.)
)
from prml_check.symbolic.facts import Clause

MOST_OPENINGS = 4


@dataclass(frozen=True)
class Plan:
    """`bounds` are the givens that compare, and `givens` the others. `choice` picks what to solve for."""

    goal: Statement
    hypothesis: Statement | None
    bounds: tuple[Clause, ...]
    givens: tuple[Clause, ...] = ()
    definitions: tuple[str, ...] = ()
    cuts: tuple[tuple[Expr, ...], ...] = ()
    pivot: int = 0
    choice: int = 0

    @property
    def statements(self) -> list[Statement]:
        return [self.goal, *([self.hypothesis] if self.hypothesis else [])]


def _visible(node: Node) -> list[Node]:
    """Every node that is not inside a definition."""
    known: list[Node] | None = node.__dict__.get("_visible")
    if known is None:
        found, stack = {}, [node]
        while stack:
            part = stack.pop()
            if id(part) not in found:
                found[id(part)] = part
                stack += part.args if isinstance(part, Named) and part.source else part.children()
        known = node.__dict__["_visible"] = list(found.values())
    return known


def _definitions(node: Node) -> dict[str, Named]:
    return {part.source: part for part in _visible(node) if isinstance(part, Named) and part.source}


def _depth(named: Named) -> int:
    known: int | None = named.__dict__.get("_depth")
    if known is None:
        known = named.__dict__["_depth"] = 1 + max(map(_depth, _definitions(named.value).values()), default=0)
    return known


def _opened(statement: Statement, sources: tuple[str, ...] | None) -> Statement:
    """With the definitions from these sources written out; with None, all."""

    def change(node: Node) -> Node | None:
        is_open = isinstance(node, Named) and node.source and (sources is None or node.source in sources)
        return rewrite(node.value, change) if isinstance(node, Named) and is_open else None

    return rewrite(statement, change)


def _opening(plan: Plan, sources: tuple[str, ...]) -> Plan:
    goal, hypothesis = _opened(plan.goal, sources), plan.hypothesis and _opened(plan.hypothesis, sources)
    return replace(plan, goal=goal, hypothesis=hypothesis, definitions=(*plan.definitions, *sources))


def _openings(plan: Plan) -> Iterator[Plan]:
    """Opens the latest definition that only one side mentions, and so on; at last all of them."""
    for _ in range(MOST_OPENINGS):
        yield plan
        sides = plan.statements if plan.hypothesis else plan.goal.children()
        mentioned = [_definitions(side) for side in sides]
        names = {source: named for side in mentioned for source, named in side.items()}
        if not names:
            return
        lopsided = [source for source in names if not all(source in side for side in mentioned)] or list(
            names
        )
        latest = max(_depth(names[source]) for source in lopsided)
        plan = _opening(plan, tuple(source for source in lopsided if _depth(names[source]) == latest))
    while sources := tuple(
        {source: None for statement in plan.statements for source in _definitions(statement)}
    ):
        plan = _opening(plan, sources)
    yield plan


def _cuts(plan: Plan) -> Iterator[Plan]:
    """The plan with matrices taken apart along the partitions that the claim shows."""
    nodes = [node for statement in plan.statements for node in _visible(statement)]
    found: dict[tuple[Expr, ...], None] = {}
    for node in nodes:
        if isinstance(node, Block | Blocks):
            found |= dict.fromkeys(
                (node.heights, node.widths) if isinstance(node, Block) else blocks.partitions(node)
            )
        elif isinstance(node, Entry):
            small = (
                size
                for size in sizes(node.body)
                if isinstance(size, Num) and size.value <= blocks.MOST_COFACTORS
            )
            found |= dict.fromkeys((ONE,) * int(size.value) for size in small)
    if cuts := tuple(parts for parts in found if len(parts) > 1):
        yield replace(plan, cuts=cuts, pivot=1)
        if any(isinstance(node, Det) or (isinstance(node, Pow) and node.shape) for node in nodes):
            yield replace(plan, cuts=cuts, pivot=0)


def _names(node: Node) -> set[str]:
    """Of the symbols, functions and random variables in it."""
    found = set(node.free)
    for part in node.walk():
        if isinstance(part, Call) or (isinstance(part, Sym) and not node.free):
            found.add(part.name)
        elif isinstance(part, Event):
            found.add(part.slot.name)
    return found


def _relevant(clauses: list[Clause], plan: Plan) -> tuple[Clause, ...]:
    names = set().union(*map(_names, plan.statements))
    own = [_names(clause.statement) for clause in clauses]
    names = names.union(*(some for some in own if some & names))
    return tuple(clause for clause, some in zip(clauses, own, strict=True) if some & names)


def is_bound(clause: Clause) -> bool:
    return (
        isinstance(clause.statement, Relation)
        and clause.statement.sign != "="
        and not clause.statement.left.shape
    )


def _clauses(given: tuple[Fact, ...]) -> list[Clause]:
    return [clause for fact in given for clause in facts.clauses(fact.statement, fact.source)]


def _written_out(clause: Clause) -> Clause:
    return clause._replace(statement=_opened(clause.statement, None))


def plans(claim: Claim) -> Iterator[Plan]:
    given = _clauses(claim.facts)
    bounds = [version for clause in given if is_bound(clause) for version in (clause, _written_out(clause))]
    folded = last = Plan(claim.goal, claim.hypothesis, tuple(dict.fromkeys(bounds)))
    for last in _openings(folded):
        yield last
    yield from _cuts(last)
    others = [clause for clause in given if not is_bound(clause)]
    tried: tuple[Clause, ...] = ()
    for clauses in (others, others + _clauses(claim.lemmas)):
        if (relevant := _relevant(clauses, last)) == tried:
            continue
        tried = relevant
        if last is not folded:
            yield replace(folded, givens=relevant)
        opened = replace(last, givens=tuple(map(_written_out, relevant)))
        yield opened
        yield from _cuts(opened)
        yield replace(opened, choice=1)
    if claim.hypothesis:
        yield replace(last, choice=1)
