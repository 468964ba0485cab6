"""Makes a counterexample plain enough to check on paper."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from prml_check.maths.expr import Relation
from prml_check.numeric.atoms import assumed_atoms
from prml_check.numeric.balls import ball
from prml_check.numeric.evaluate import start
from prml_check.numeric.failures import (
    DivergentError,
    JointGrewError,
    NoValueError,
    OffTableError,
    TooMuchError,
)
from prml_check.numeric.instance import Cell, Instance, Role
from prml_check.numeric.satisfy import Satisfier
from prml_check.numeric.scope import Work
from prml_check.numeric.trial import reads_within_window, surely_assumed

WORK = 60_000
HALF = Fraction(1, 2)
PLAIN = (1, 0, 2, -1, 3, -2, HALF, HALF / 2, 4, -HALF)
SPARSE = (0, 1, -1, 2, HALF)  # for entries and coefficients, where a zero saves the reader work


def cells_in_use(instance: Instance, work: Work) -> list[Cell]:
    scope = start(instance, work)
    goal = instance.survey.goal
    for part in (goal, *goal.children()) if isinstance(goal, Relation) else (goal,):
        with suppress(NoValueError):
            scope.value(part)
    readings = [atom.read(instance, work) for atom in assumed_atoms(instance, work)]
    return list(dict.fromkeys([*scope.run.read, *(cell for reading in readings for cell in reading.cells)]))


@dataclass
class Shrinker:
    """Greedy: each cell in turn takes the plainest number with which the claim still fails, and keeps it."""

    instance: Instance
    diverges: bool
    work: Work = field(default_factory=lambda: Work(WORK))
    settled: set[Cell] = field(default_factory=set)

    def shrink(self) -> Instance:
        with suppress(TooMuchError):
            self._shrink_sizes()
            self._shrink_tables()
            while cells := [
                cell for cell in cells_in_use(self.instance, self.work) if cell not in self.settled
            ]:
                for cell in sorted(cells, key=self._turn):
                    self._shrink_cell(cell)
        return self.instance

    def _turn(self, cell: Cell) -> tuple[bool, bool]:
        """What was solved for comes last, since it follows from the rest; so do the terms of first order."""
        return not self.instance.values[cell].is_exact(), "line" in cell.position or cell.role is Role.VALUE

    def _shrink_sizes(self) -> None:
        sizes = self.instance.survey.sizes
        for cell in [cell for cell in self.instance.values if cell.name in sizes and cell.role is Role.VALUE]:
            any(self._try(cell, size) for size in range(1, min(int(float(self.instance.values[cell])), 5)))

    def _shrink_tables(self) -> None:
        if any(cell.role in (Role.NODE, Role.WEIGHT) for cell in self.instance.values):
            other = self.instance.copy()
            other.scale, other.joints = other.scale._replace(states=2), {}
            other.values = {
                cell: value for cell, value in other.values.items() if cell.role is not Role.CHOICE
            }
            other.domains = dict(other.domains)
            self._accept(other, self.settled)

    def _shrink_cell(self, cell: Cell) -> None:
        value = self.instance.values[cell]
        rounded = [Fraction(f"{float(value):.{digits}g}") for digits in (1, 2, 3, 4, 6) if abs(value) < 1e300]
        sparse = cell.role is Role.COEFFICIENT or (cell.position and cell.role is not Role.CHOICE)
        any(self._try(cell, number) for number in dict.fromkeys([*(SPARSE if sparse else PLAIN), *rounded]))
        self.settled.add(cell)

    def _try(self, cell: Cell, number: Fraction | int) -> bool:
        domain, value = self.instance.domains[cell], ball(Fraction(number))
        if not domain.admits(value) or (domain.integer and not value.is_integer()):
            return False
        other = self.instance.copy()
        other.set(cell, value)
        return self._accept(other, self.settled | {cell})

    def _accept(self, other: Instance, frozen: set[Cell]) -> bool:
        with suppress(NoValueError, JointGrewError, OffTableError):
            if Satisfier(other, self.work, frozen=frozen).satisfy(rounds=4) and self._fails(other):
                self.instance = other
                return True
        return False

    def _fails(self, instance: Instance) -> bool:
        scope, goal = start(instance, self.work), instance.survey.goal
        if not self.diverges:
            return (
                not scope.holds(goal) and reads_within_window(scope) and surely_assumed(instance, self.work)
            )
        divergent = 0
        for side in goal.children():
            try:
                scope.value(side)
            except DivergentError:
                divergent += 1
        return divergent == 1
