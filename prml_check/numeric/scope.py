"""Where an expression is evaluated: an instance, and the variables that are bound around it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from flint import arb

from prml_check.maths.expr import Cases, Expr, Node, Shape, Sym
from prml_check.numeric.balls import Value, integer, two_to
from prml_check.numeric.domains import Domain
from prml_check.numeric.failures import TooMuchError, UndefinedError
from prml_check.numeric.instance import Cell, Index, Instance

Lookup = Callable[["Scope", Sym, Index], Value]
Binding = Value | Lookup

FAINT = two_to(-24)


@dataclass
class Work:
    """Counts nodes evaluated, so that a verdict does not depend on the machine."""

    limit: int
    done: int = 0

    def __post_init__(self) -> None:
        self.allowed = self.limit  # in all; `limit` is lowered for each trial

    def spend(self, amount: int) -> None:
        """Refuses before the work is begun, and then charges nothing."""
        if self.done + amount > self.limit:
            raise TooMuchError
        self.done += amount


@dataclass
class Run:
    """One pass over an instance, during which no cell changes."""

    instance: Instance
    work: Work
    rules: Mapping[type, Callable[[Any, Scope], Value]]
    read: dict[Cell, None] = field(default_factory=dict)
    indices: set[int] = field(default_factory=set)
    known: dict[object, Any] = field(default_factory=dict)
    branches: set[tuple[Cases, int]] = field(default_factory=set)  # that were taken
    lost_bits: int = 0  # to the differences being taken around the current node
    sweeping: int = 0  # how many integrals, series and limits are around it
    faintest: arb = FAINT  # the smallest share that a term had in its sum: a wider tie may hide it
    pinned: Mapping[Cell, arb] = field(default_factory=dict)  # choices that override the instance's

    @contextmanager
    def sweep(self) -> Iterator[None]:
        """Far out in a range, terms vanish beside others as a matter of course."""
        self.sweeping += 1
        try:
            yield
        finally:
            self.sweeping -= 1

    def cell(self, cell: Cell, domain: Domain) -> arb:
        self.read[cell] = None
        value = self.instance.values.get(cell)
        return self.instance.add(cell, domain) if value is None else value


class Scope:
    """Binds one name. A value is remembered in the innermost scope that it depends on."""

    __slots__ = ("binding", "memo", "name", "parent", "run")

    def __init__(
        self, run: Run, parent: Scope | None = None, name: str = "", binding: Binding | None = None
    ) -> None:
        self.run, self.parent, self.name, self.binding = run, parent, name, binding
        self.memo: dict[object, Any] = {}

    def bind(self, name: str, binding: Binding) -> Scope:
        return Scope(self.run, self, name, binding)

    def find(self, name: str) -> Binding | None:
        scope = self
        while scope.parent is not None and scope.name != name:
            scope = scope.parent
        return scope.binding

    def value(self, node: Node) -> Value:
        scope = self
        if scope.parent is not None:
            free = node.free
            while scope.parent is not None and scope.name not in free:
                scope = scope.parent
        value: Value | None = scope.memo.get(id(node))
        if value is None:
            run = self.run
            run.work.done += 1
            if run.work.done > run.work.limit:
                raise TooMuchError
            try:
                value = scope.memo[id(node)] = run.rules[type(node)](node, scope)
            except UndefinedError as error:
                if error.node is None:
                    error.node = node
                raise
        return value

    def holds(self, statement: Node) -> bool:
        """A statement's value is 1 or 0."""
        return self.value(statement) == 1

    def scalar(self, node: Expr) -> arb:
        value = self.value(node)
        return value if isinstance(value, arb) else value[0, 0]

    def integer(self, node: Expr) -> int:
        return integer(self.scalar(node))

    def index(self, nodes: tuple[Expr, ...]) -> Index:
        if not nodes:
            return ()
        index = tuple([self.integer(node) for node in nodes])
        self.run.indices.update(index)
        return index

    def size(self, dims: Shape) -> tuple[int, int]:
        rows, columns = self.integer(dims.rows), self.integer(dims.columns)
        if rows < 1 or columns < 1:
            raise UndefinedError(dims.rows if rows < 1 else dims.columns)
        self.run.work.spend(rows * columns // 2)
        return rows, columns

    def function(self, var: Sym, body: Expr) -> Callable[[Value], Value]:
        return lambda point: self.bind(var.name, point).value(body)
