"""One choice of everything that a claim leaves open.

All of it is plain numbers in cells, drawn when first read: a symbol's entries, a function's coefficients,
the nodes and weights of a table. Solving, searching and shrinking only ever change cells.
"""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from flint import arb

from prml_check.numeric.domains import Domain, Style

if TYPE_CHECKING:
    from prml_check.numeric.joint import Joint
    from prml_check.numeric.survey import Survey

Index = tuple[int, ...]
Slot = tuple[str, Index]


class Role(StrEnum):
    VALUE = "value"  # of a symbol
    TWIN = "twin"  # a symbol's second value, for ∝ and + const
    COEFFICIENT = "coefficient"  # of an unknown function
    NODE = "node"  # a value that a random variable takes
    WIDTH = "width"  # the measure of a node, or the spread around it
    WEIGHT = "weight"  # of one combination of nodes in a joint
    CHOICE = "choice"  # which node a symbol stands at, or which alternative of a fact holds


class Cell(NamedTuple):
    name: str
    member: Index
    role: Role
    position: tuple[int | str, ...] = ()


class JointKey(NamedTuple):
    measure: str
    precision: int
    parameters: object


class Rung(Enum):
    """How integrals over a whole space are read, from the cheapest way to the most faithful."""

    ANY_MEASURE = 1  # all are sums over random nodes: agreement counts, disagreement does not
    TABLES = 2  # only those over an unknown density are
    SMOOTH = 3  # none is, and unknown densities are mixtures of smooth bumps


class Scale(NamedTuple):
    """The largest size, and the number of values of a random variable."""

    size: int
    states: int


@dataclass
class Instance:
    """`turn` rotates the sizes; None makes each 1. `window` is where a fact about every index is checked."""

    survey: Survey
    rung: Rung
    scale: Scale
    random: Random
    style: Style = Style.NEAR_ONE
    turn: int | None = 0
    accuracy: int = 128
    fixed_sizes: dict[str, int] = field(default_factory=dict)
    window: range = range(1, 4)
    values: dict[Cell, arb] = field(default_factory=dict)
    domains: dict[Cell, Domain] = field(default_factory=dict)
    slots: dict[str, tuple[Slot, ...]] = field(default_factory=dict)
    joints: dict[JointKey, Joint] = field(default_factory=dict)
    integers_drawn: int = 0

    def copy(self) -> Instance:
        other = copy(self)
        other.values, other.slots, other.joints = dict(self.values), dict(self.slots), dict(self.joints)
        return other

    def add(self, cell: Cell, domain: Domain) -> arb:
        if cell.role in (Role.VALUE, Role.TWIN, Role.NODE) and not cell.position[2:]:
            domain = self.survey.narrow(cell.name, domain, self.scale)
        self.domains[cell] = domain
        value = self.values[cell] = arb(self._first_draw(cell, domain))
        return value

    def set(self, cell: Cell, value: arb) -> None:
        self.values[cell] = value
        if cell.role is Role.WEIGHT or self.domains[cell].integer:
            self.joints.clear()

    def redraw(self, cell: Cell, style: Style, reach: int = 0) -> None:
        """`reach` lets sizes and indices grow past the usual."""
        domain = self.domains[cell]
        if domain.integer and self._counts(cell):
            count = self.fixed_sizes.get(cell.name) or self.random.randint(1, self.scale.size + reach)
            number: float = domain.nearest_integer(count)
        else:
            number = domain.draw(style, self.random, self.survey.landmarks)
        self.set(cell, arb(number))

    def nudge(self, cell: Cell) -> None:
        """Off whatever special value it has."""
        domain, number = self.domains[cell], float(self.values[cell]) + self.random.uniform(-1, 1) / 1024
        if not domain.integer and domain.admits(number):
            self.set(cell, arb(number))

    def _counts(self, cell: Cell) -> bool:
        return cell.role is Role.CHOICE or cell.name in self.survey.sizes or cell.name in self.survey.indices

    def _first_draw(self, cell: Cell, domain: Domain) -> float:
        if domain.integer and self._counts(cell):
            return domain.nearest_integer(self._draw_count(cell))
        is_alike = cell.role is Role.VALUE and not domain.integer and (self.turn or 0) % 2
        if is_alike and (labels := list(filter(domain.admits, self.survey.labels.get(cell.name, ())))):
            return self.random.choice(labels)
        style = self.style
        if cell.role is not Role.VALUE and (style is not Style.WIDE or cell.role is Role.COEFFICIENT):
            style = Style.NEAR_ONE
        return domain.draw(style, self.random, self.survey.landmarks)

    def _draw_count(self, cell: Cell) -> int:
        survey, largest = self.survey, self.scale.size
        if cell.role is not Role.VALUE:
            return self.random.randint(1, max(largest, self.scale.states))
        if self.turn is None or cell.name in self.fixed_sizes:
            return self.fixed_sizes.get(cell.name, 1)
        if cell.name not in survey.sizes:
            return 2 if self.style is Style.EQUAL else self.random.randint(1, 3)
        if cell.name not in survey.dimensions and self.style is Style.WIDE and largest > 3:
            return self.random.randint(5, 9)
        self.integers_drawn += 1
        return 2 + (self.integers_drawn + self.turn) % (largest - 1) if largest > 1 else 1
