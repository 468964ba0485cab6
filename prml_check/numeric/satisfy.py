"""Changes an instance until its facts and its hypothesis hold."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field

from flint import arb

from prml_check.maths.expr import Node, Relation, Sym
from prml_check.numeric.atoms import Atom, Reading, assumed_atoms
from prml_check.numeric.balls import snap
from prml_check.numeric.domains import Style
from prml_check.numeric.failures import NoValueError, UndefinedError
from prml_check.numeric.instance import Cell, Instance, Role
from prml_check.numeric.inventory import inventory
from prml_check.numeric.newton import Landscape, descend, solve
from prml_check.numeric.scope import Work
from prml_check.numeric.symbols import disassemble

ROUNDS = 24
MOST_UNKNOWNS = 40
# What to try, in turn, for the numbers in something that is undefined or false.
RETRY_STYLES = (
    *(Style.POSITIVE, Style.UNIT, Style.NEAR_ONE, Style.WIDE, Style.POSITIVE, Style.LANDMARK),
    *(Style.NEGATIVE, Style.UNIT, Style.WIDE, Style.SPECIAL, Style.NEAR_ONE, Style.LANDMARK),
    *(Style.FAR_ABOVE, Style.LANDMARK, Style.FAR_BELOW, Style.LANDMARK),
)


@dataclass
class Satisfier:
    """`unknown` is the name to solve the hypothesis for, from the far `start` if that is not 0."""

    instance: Instance
    work: Work
    unknown: str | None = None
    start: float = 0
    frozen: Set[Cell] = frozenset()
    extra: tuple[Atom, ...] = ()
    solved: set[Cell] = field(default_factory=set)
    retries: int = 0

    def satisfy(self, rounds: int = ROUNDS) -> bool:
        failures, assigned = 0, False
        for _ in range(rounds):
            try:
                atoms = [*assumed_atoms(self.instance, self.work), *self.extra]
            except UndefinedError as error:
                self.redraw(list(self.instance.values), error.node)
                continue
            readings = [atom.read(self.instance, self.work) for atom in atoms]
            failing = [reading for reading in readings if not reading.holds]
            if not failing:
                return True
            if not all(self._movable(reading.cells) for reading in failing):
                return False
            if basic := [
                reading for reading in failing if reading.undefined or not self._reals(reading.cells)
            ]:
                self._mend_by_chance(basic)
            elif inequalities := [reading for reading in failing if not reading.atom.is_equation]:
                for reading in inequalities:
                    self._mend_inequality(reading)
            elif not assigned and (assigned := sum(self._assign(each.atom) for each in failing) > 0):
                continue
            elif not self._solve(failing, readings, widely=failures > 0):
                failures += 1
                if failures > 3 or (self.unknown and any(reading.atom.assumed for reading in failing)):
                    return False
                if failures > 1:
                    self.redraw([cell for reading in failing for cell in reading.cells])
        return False

    def redraw(self, cells: list[Cell], culprit: Node | None = None) -> bool:
        """Draws these cells again, or only the culprit's among them. False if none can be."""
        cells = self._movable(cells)
        if culprit is not None and self.retries % 4 < 3:
            names = inventory(culprit).names
            cells = [cell for cell in cells if cell.name in names] or cells
        reals = self._reals(cells)
        if reals and self.retries % 3 < 2:
            cells = reals + [cell for cell in cells if cell.role is Role.CHOICE]
        style, random = RETRY_STYLES[self.retries % len(RETRY_STYLES)], self.instance.random
        for cell in cells:
            # From the second time round, some keep their values, so that styles mix.
            if self.retries < 3 or len(cells) == 1 or random.random() < 0.6:
                self.instance.redraw(cell, style, reach=self.retries // 2)
        self.retries += 1
        return bool(cells)

    def _movable(self, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in dict.fromkeys(cells) if cell not in self.frozen]

    def _reals(self, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in self._movable(cells) if not self.instance.domains[cell].integer]

    def _mend_by_chance(self, failing: list[Reading]) -> None:
        retries = self.retries
        for reading in failing:
            self.retries = retries
            if reading.undefined or not (reading.atom.is_equation and self._assign(reading.atom)):
                self.redraw(reading.cells, reading.undefined)
        self.retries = retries + 1

    def _mend_inequality(self, reading: Reading) -> None:
        instance, atom, cells = self.instance, reading.atom, self._reals(reading.cells)
        cells = instance.random.sample(cells, min(len(cells), instance.random.choice((1, 2, 8))))
        landscape = Landscape(instance, cells, lambda: atom.residuals(instance, self.work))
        if atom.statement.sign == "≠" or not descend(landscape, steps=8):
            self.redraw(reading.cells)

    def _assign(self, atom: Atom) -> bool:
        """Meets `symbol = value` by giving the symbol that value."""
        statement, instance = atom.statement, self.instance
        if not isinstance(statement, Relation):
            return False
        for target, source in (statement.left, statement.right), (statement.right, statement.left):
            if not isinstance(target, Sym) or (atom.assumed and self.unknown not in (None, target.name)):
                continue
            own, other = atom.scope(instance, self.work), atom.scope(instance, self.work)
            with suppress(NoValueError):
                own.value(target)
                cells = [
                    cell for cell in own.run.read if cell.name == target.name and cell.role is not Role.CHOICE
                ]
                numbers = disassemble(other.value(source), cells)
                if numbers and all(cell not in other.run.read and cell not in self.frozen for cell in cells):
                    if any(instance.domains[cell].integer for cell in cells):
                        numbers = [snap(number) for number in numbers]
                        if not all(number.is_integer() for number in numbers):
                            continue
                    if all(cell.role is not Role.NODE for cell in cells) and Landscape(
                        instance, cells, list
                    ).move(numbers):
                        self.solved.update(cells)
                        return True
        return False

    def _unknowns(self, readings: list[Reading], widely: bool) -> list[Cell]:
        cells = self._reals([cell for reading in readings for cell in reading.cells])
        cells = [cell for cell in cells if cell.role is not Role.WIDTH]
        count = sum(len(reading.atom.residuals(self.instance, self.work)) for reading in readings)
        if self.unknown and all(reading.atom.assumed for reading in readings):
            cells, most = [cell for cell in cells if cell.name == self.unknown], 2 * count - 1
        elif widely:
            most = max(MOST_UNKNOWNS, count)
        else:
            cells, most = [cell for cell in cells if cell.role is not Role.WEIGHT] or cells, 3 * count + 1
        return self.instance.random.sample(cells, most) if len(cells) > most else cells

    def _solve(self, failing: list[Reading], readings: list[Reading], widely: bool) -> bool:
        """The facts come first. Equations that hold already, and share an unknown, are solved again."""
        instance, work = self.instance, self.work
        system = [reading for reading in failing if not reading.atom.assumed] or failing
        cells = self._unknowns(system, widely)
        if self.start and system[0].atom.assumed and len(cells) == 1:
            domain = instance.domains[cells[0]]
            instance.set(cells[0], arb(domain.beside(self.start)))
        others = [each for each in readings if each.holds and each.atom.is_equation and not each.undefined]
        while tied := [each for each in others if not set(cells).isdisjoint(each.cells)]:
            others = [each for each in others if set(cells).isdisjoint(each.cells)]
            system, cells = system + tied, list(dict.fromkeys(cells + self._unknowns(tied, widely)))
        atoms = [reading.atom for reading in system]
        landscape = Landscape(
            instance, cells, lambda: [x for atom in atoms for x in atom.residuals(instance, work)]
        )
        before = landscape.here()
        if cells and solve(landscape) and all(atom.read(instance, work).holds for atom in atoms):
            self.solved.update(cells)
            return True
        landscape.move(before)
        return False
