"""What can be read off a claim before any number is drawn, and decides how its instances are made."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from prml_check.maths.expr import (
    AllOf,
    AnyOf,
    Apply,
    Average,
    Binder,
    Call,
    Cases,
    Delta,
    Derivative,
    Entry,
    Event,
    Expect,
    Expr,
    ForAll,
    Independent,
    Integral,
    Limit,
    Maximum,
    Node,
    Num,
    Pow,
    Product,
    Relation,
    Statement,
    Subs,
    Sum,
    Sym,
    Trait,
    UpToConstant,
)
from prml_check.maths.substitute import bound_symbols
from prml_check.numeric.domains import Domain
from prml_check.numeric.elementary import BRANCHED, KINKED
from prml_check.numeric.forms import is_infinite, is_positive, literal
from prml_check.numeric.instance import Scale
from prml_check.numeric.inventory import find, inventory
from prml_check.numeric.reach import far_sizes
from prml_check.numeric.spaces import Spaces
from prml_check.once import once

MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}
LARGEST_LANDMARK = 1e30
LABELS = 0.71875, 1.34375


class Roughness(IntEnum):
    """How little one instance says about the others."""

    ANALYTIC = 0
    BRANCHED = 1  # logs and roots of what may be negative
    PIECEWISE = 2  # kinks, cases, free integers, alternatives
    ORDERED = 3  # the goal is an inequality


def bound(fact: Statement) -> tuple[Sym | Call, Domain] | None:
    """The interval that a fact such as `a > 1` or `∀x f′(x) ≥ 0` gives a whole symbol or function."""
    while isinstance(fact, ForAll) and fact.condition is None:
        fact = fact.body
    if not isinstance(fact, Relation):
        return None
    sign, subject, number = fact.sign, fact.left, literal(fact.right)
    if number is None:
        sign, subject, number = MIRRORED[sign], fact.right, literal(fact.left)
    if number is None or abs(number) > LARGEST_LANDMARK or not isinstance(subject, Sym | Call):
        return None
    parts = subject.index + (subject.args if isinstance(subject, Call) else ())
    if subject.dims or sign in "=≠" or not all(isinstance(part, Sym) for part in parts):
        return None
    end = float(number)
    closed = (end,) if sign in "≤≥" and end == number else ()
    return subject, Domain(high=end, closed=closed) if sign in "<≤" else Domain(end, closed=closed)


def conjuncts(statement: Statement) -> Iterator[Statement]:
    if isinstance(statement, AllOf):
        for part in statement.parts:
            yield from conjuncts(part)
    elif isinstance(statement, ForAll) and isinstance(statement.body, AllOf | ForAll):
        for part in conjuncts(statement.body):
            yield ForAll(statement.var, part, statement.lower, statement.upper, statement.condition)
    else:
        yield statement


def leaves(statement: Statement) -> list[Statement]:
    """What it asserts, under its connectives and quantifiers."""
    if isinstance(statement, AllOf | AnyOf):
        return [leaf for part in statement.parts for leaf in leaves(part)]
    return leaves(statement.body) if isinstance(statement, ForAll) else [statement]


def _names(nodes: Iterator[Node | None]) -> frozenset[str]:
    return frozenset().union(*(node.free for node in nodes if node is not None))


class Survey:
    def __init__(self, goal: Statement, facts: tuple[Statement, ...], hypothesis: Statement | None) -> None:
        self.goal, self.facts, self.hypothesis = goal, facts, hypothesis
        self.assumptions = facts if hypothesis is None else (*facts, hypothesis)
        self.statements = (goal, *self.assumptions)
        self.dimensions = frozenset().union(*(inventory(part).dimensions for part in self.statements))
        ranges = self.find(Sum, Product, Maximum, ForAll)
        counted = _names(node.upper for node in ranges if Trait.INTEGER in node.var.traits)
        self.sizes = self.dimensions | counted | _names(event.states for event in self.find(Event))
        self.bounds: dict[str, Domain] = {}
        self.slopes: dict[str, int] = {}  # of the functions that are known to be monotonic
        self.curvatures: dict[str, int] = {}
        for fact in self.assumptions:
            for subject, domain in filter(None, map(bound, conjuncts(fact))):
                self._note_bound(subject, domain)

    def _note_bound(self, subject: Sym | Call, domain: Domain) -> None:
        orders = subject.orders if isinstance(subject, Call) else ()
        if not any(orders):
            met = self.bounds.get(subject.name, domain).meet(domain)
            self.bounds[subject.name] = met if met.low < met.high or met.closed else domain
        elif orders in ((1,), (2,)) and (domain.low >= 0 or domain.high <= 0):
            signs = self.slopes if orders == (1,) else self.curvatures
            signs[subject.name] = 1 if domain.low >= 0 else -1

    def find(self, *kinds: type) -> Iterator[Any]:
        return find(self.statements, *kinds)

    def has(self, *kinds: type) -> bool:
        return any(True for _ in self.find(*kinds))

    def narrow(self, name: str, domain: Domain, scale: Scale) -> Domain:
        """The domain, less what the facts plainly rule out. The facts are still checked."""
        known = self.bounds.get(name)
        if domain.integer and name in self.indices and self.spaces.has_open_sum:
            # A sum without limits covers every value of an index.
            known = Domain(0, scale.states + 1).meet(known or domain)
        met = domain.meet(known) if known else domain
        return met if met.low < met.high or met.closed else domain

    @once
    def indices(self) -> frozenset[str]:
        """The symbols that pick a member of a family, an entry or the start of a sum."""
        parts = [part for node in self.find(Sym, Call) for part in node.index]
        parts += [part for node in self.find(Entry) for part in (node.row, node.column)]
        parts += [part for node in self.find(Delta) for part in (node.left, node.right)]
        parts += [node.value for node in self.find(Event) if node.states]
        return _names(iter(parts))

    @once
    def labels(self) -> dict[str, list[float]]:
        """A few values for each symbol that an indicator compares: free draws are never equal."""
        found: dict[str, list[float]] = {}
        conditions = [part for node in self.find(Cases) for each in node.conditions for part in leaves(each)]
        comparisons = [part for part in conditions if isinstance(part, Relation) and part.sign in "=≠"]
        for node in (*self.find(Delta), *comparisons):
            sides = node.left, node.right
            numbers = [float(n) for n in map(literal, sides) if n is not None and abs(n) < LARGEST_LANDMARK]
            for name in (side.name for side in sides if isinstance(side, Sym)):
                found.setdefault(name, [*LABELS]).extend(numbers)
        return found

    @once
    def spaces(self) -> Spaces:
        return Spaces(self.statements, self.indices)

    @once
    def independences(self) -> list[Statement]:
        facts = (part for fact in self.assumptions for part in conjuncts(fact))
        return [fact for fact in facts if Independent in inventory(fact).nodes]

    @once
    def quantified_facts(self) -> list[ForAll]:
        return list(find(self.assumptions, ForAll))

    @once
    def wrt(self) -> frozenset[str]:
        return frozenset(name for node in find([self.goal], UpToConstant) for name in node.wrt)

    @once
    def landmarks(self) -> list[float]:
        numbers = {abs(node.value) for node in self.find(Num)}
        numbers |= {abs(value) for node in self.find(Pow) if (value := literal(node))}
        return sorted(float(n) for n in numbers if 1 / LARGEST_LANDMARK < n < LARGEST_LANDMARK and n != 1)

    @once
    def far_sizes(self) -> dict[str, int]:
        return far_sizes(self.goal, self.sizes)

    @once
    def fading(self) -> frozenset[str]:
        """The unknown functions that must die away, for some integral or sum over them to exist."""
        return frozenset(
            call.name
            for node in self.find(Integral, Sum)
            if _is_endless(node) and not self.spaces.is_tabular(node)
            for call in find([node.body], Call)
            if node.var.name in call.free
        )

    @once
    def nests_integrals(self) -> bool:
        return any(
            any(var.dims or var.index for var in bound_symbols(node))
            or len(bound_symbols(node)) > 1
            or any(find([node.body], Integral, Average, Expect))
            for node in self.find(Integral, Average, Expect)
        )

    @once
    def order(self) -> int:
        """Of the most deeply nested derivative."""
        calls = [node for node in self.find(Call) if node.orders]
        return max(map(_order, [*self.find(Derivative), *calls]), default=0)

    @once
    def order_over_estimates(self) -> int:
        """Of the derivatives around a value that quadrature or a series may have to estimate."""
        kinds = Integral, Average, Sum, Expect
        return max(
            (
                _order(node)
                for node in self.find(Derivative)
                if any(type(part) is not Sum or _is_endless(part) for part in find([node], *kinds))
            ),
            default=0,
        )

    @once
    def has_limit(self) -> bool:
        return self.has(Limit) or any(not node.point.free for node in self.find(Subs))

    @once
    def roughness(self) -> Roughness:
        if any(isinstance(part, Relation) and part.sign != "=" for part in leaves(self.goal)):
            return Roughness.ORDERED
        functions = {node.function for node in self.find(Apply)}
        free = inventory(self.goal).names - self.sizes
        if (
            functions & KINKED
            or self.has(Cases, Delta, Maximum, AnyOf)
            or any(node.name in free and Trait.INTEGER in node.traits for node in self.find(Sym))
        ):
            return Roughness.PIECEWISE
        branches = [node.args[0] for node in self.find(Apply) if node.function in BRANCHED]
        branches += [node.base for node in self.find(Pow) if not _is_integer(node.exponent)]
        if functions & (BRANCHED - {"log"}) or not all(map(is_positive, branches)) or self.has(Limit):
            return Roughness.BRANCHED
        return Roughness.ANALYTIC


def _is_integer(exponent: Expr) -> bool:
    return isinstance(exponent, Num) and exponent.value.denominator == 1


def _is_endless(node: Binder) -> bool:
    if node.lower is None or node.upper is None:
        return isinstance(node, Integral)
    return is_infinite(node.lower) or is_infinite(node.upper)


def _order(node: Node) -> int:
    known: int | None = node.__dict__.get("_order")
    if known is None:
        own = sum(node.orders) if isinstance(node, Call) else int(isinstance(node, Derivative))
        known = node.__dict__["_order"] = own + max(map(_order, node.children()), default=0)
    return known
