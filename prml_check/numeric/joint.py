"""An unknown joint distribution: a table over the states of its variables, as generic as the facts allow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from operator import itemgetter
from typing import NamedTuple

from flint import arb, ctx

from prml_check.maths.expr import Expr, ForAll, Independent, Statement, Sym
from prml_check.numeric.balls import entries, fingerprint, two_to
from prml_check.numeric.derivatives import bits_lost
from prml_check.numeric.domains import POSITIVE, REAL
from prml_check.numeric.failures import JointGrewError, StuckError, TooMuchError
from prml_check.numeric.instance import Cell, JointKey, Role, Slot
from prml_check.numeric.quantifiers import cases
from prml_check.numeric.scope import Scope
from prml_check.numeric.tables import is_smooth, nodes

States = tuple[int, ...]
Masses = dict[States, arb]

LARGEST_TABLE = {2: 1100, 3: 250}  # by the number of states
MOST_SWEEPS = 300


class Independence(NamedTuple):
    left: tuple[Slot, ...]
    right: tuple[Slot, ...]
    given: tuple[Slot, ...]


@dataclass
class Joint:
    slots: tuple[Slot, ...]
    masses: Masses
    cells: dict[Cell, None] = field(default_factory=dict)  # that it was built from
    marginals: dict[States, Masses] = field(default_factory=dict)

    def marginal(self, positions: States) -> Masses:
        if positions not in self.marginals:
            sums: Masses = {}
            for key, mass in zip(self._keys(positions), self.masses.values(), strict=True):
                sums[key] = sums[key] + mass if key in sums else mass
            self.marginals[positions] = sums
        return self.marginals[positions]

    def _keys(self, positions: States) -> list[States]:
        if len(positions) > 1:
            return list(map(itemgetter(*positions), self.masses))
        return [tuple(states[i] for i in positions) for states in self.masses]

    def mass(self, states: dict[Slot, int]) -> arb:
        chosen = sorted([(self.slots.index(slot), state) for slot, state in states.items()])
        return self.marginal(tuple([i for i, _ in chosen]))[tuple([state for _, state in chosen])]

    def corrections(self, independence: Independence) -> list[arb]:
        """The factor for each mass that would make it hold, leaving the rest given these as it is."""

        def marginal(*groups: tuple[Slot, ...]) -> list[arb]:
            positions = tuple(sorted({self.slots.index(slot) for group in groups for slot in group}))
            sums = self.marginal(positions)
            return [sums[key] for key in self._keys(positions)]

        left, right, given = independence
        parts = marginal(left, given), marginal(right, given), marginal(given), marginal(*independence)
        return [a * b / (c * whole) for a, b, c, whole in zip(*parts, strict=True)]


def slot_of(symbol: Sym, scope: Scope) -> Slot:
    return symbol.name, scope.index(symbol.index)


def include(measure: str, slots: Sequence[Slot], scope: Scope) -> tuple[Slot, ...]:
    """The joint's variables. The members of a family join it when they are first met."""
    instance = scope.run.instance
    if any(name not in instance.survey.spaces.by_name for name, _ in slots):
        raise StuckError("a random variable is not in the joint")
    if measure not in instance.slots:
        known = instance.survey.spaces.slots.get(measure, {}).values()
        plain = [(slot.name, ()) for slot in known if not slot.index]
        instance.slots[measure] = tuple(dict.fromkeys([*plain, *slots]))
    present = instance.slots[measure]
    if any(slot not in present for slot in slots):
        instance.slots[measure] = tuple(dict.fromkeys([*present, *slots]))
        instance.joints.clear()
        raise JointGrewError
    return present


def joint(measure: str, needed: Sequence[Slot], parameters: tuple[Expr, ...], scope: Scope) -> Joint:
    run = scope.run
    slots = include(measure, needed, scope)
    values = [scope.value(parameter) for parameter in parameters]
    key = JointKey(measure, ctx.prec, fingerprint(values))
    found = run.instance.joints.get(key)
    if found is None:
        outside, run.read = run.read, {}
        try:
            found = _build(measure, slots, [x.atan() for value in values for x in entries(value)], scope)
            found.cells = run.read
        finally:
            run.read = outside | run.read
        run.instance.joints[key] = found
    elif key not in run.known:
        run.read.update(found.cells)
    run.known[key] = True
    return found


def _build(measure: str, slots: tuple[Slot, ...], features: list[arb], scope: Scope) -> Joint:
    run = scope.run
    spaces = run.instance.survey.spaces.by_name
    independences = _independences(measure, slots, scope)
    counts = [len(nodes(spaces[name], member, scope)) for name, member in slots]
    if prod(counts) > LARGEST_TABLE[min(run.instance.scale.states, 3)]:
        raise TooMuchError
    if any(is_smooth(spaces[name], scope) for known in independences for name, _ in known.given):
        raise StuckError("a smooth density with these conditional independences could not be built")
    run.work.spend(prod(counts) * (1 + len(features)))
    weights = {}
    for states in product(*map(range, counts)):
        weight = run.cell(Cell(measure, states, Role.WEIGHT), POSITIVE)
        for k, feature in enumerate(features):
            weight *= (feature * run.cell(Cell(measure, states, Role.WEIGHT, (k,)), REAL)).exp()
        weights[states] = weight
    whole = sum(weights.values(), arb(0))
    return _project(Joint(slots, {states: w / whole for states, w in weights.items()}), independences, scope)


def _project(table: Joint, independences: list[Independence], scope: Scope) -> Joint:
    """Imposes each independence in turn until all hold. Those of a Bayesian network need one sweep."""
    run = scope.run
    accuracy = run.instance.accuracy
    aim = two_to(-accuracy // 2 - 16 - bits_lost(accuracy, run.instance.survey.order))
    for sweep in range(MOST_SWEEPS):
        worst = arb(0)
        for independence in independences:
            run.work.spend(len(table.masses))
            factors = table.corrections(independence)
            error = max((factor - 1).abs_upper() for factor in factors)
            worst = max(worst, error)
            if error > aim:
                masses = zip(table.masses.items(), factors, strict=True)
                table = Joint(table.slots, {key: (mass * factor).mid() for (key, mass), factor in masses})
        if worst <= aim:
            slack = 1 + arb(0, worst * 256 * sweep)
            return Joint(table.slots, {key: mass * slack for key, mass in table.masses.items()})
    raise StuckError("no joint with all these independences was found")


def _independences(measure: str, slots: tuple[Slot, ...], scope: Scope) -> list[Independence]:
    root = Scope(scope.run)

    def unfold(fact: Statement, where: Scope) -> Iterator[Independence]:
        if isinstance(fact, ForAll):
            for value in cases(fact, where):
                yield from unfold(fact.body, where.bind(fact.var.name, value))
        elif isinstance(fact, Independent) and fact.measure == measure:
            if running := _running_index(fact, where):
                present = [k for _, member in slots for k in member]
                for k in range(min(present, default=1) - 1, max(present, default=1) + 2):
                    yield from unfold(fact, where.bind(running, arb(k)))
            else:
                yield from spell_out(fact, slots, where)

    indices = set(scope.run.indices)
    found = [one for fact in scope.run.instance.survey.independences for one in unfold(fact, root)]
    scope.run.indices = indices
    include(measure, [slot for one in found for slot in one.given], scope)
    return sorted(dict.fromkeys(found), key=lambda one: sum(map(len, one)))


def _running_index(fact: Independent, scope: Scope) -> str | None:
    """An unbound index that ties its parts together, as n does in `x_n ⊥ t_n | z_n`."""
    groups = (fact.left, fact.right, fact.given)
    names = [{name for slot in group for part in slot.index for name in part.free} for group in groups]
    tied = sorted(name for name in fact.free if sum(name in group for group in names) > 1)
    return None if _is_mutual(fact) else next((name for name in tied if scope.find(name) is None), None)


def spell_out(fact: Independent, slots: tuple[Slot, ...], scope: Scope) -> Iterator[Independence]:
    """What the fact says of the joint's variables. A slot whose index nothing binds is its whole family."""

    def is_family(symbol: Sym) -> bool:
        return any(scope.find(name) is None for part in symbol.index for name in part.free)

    def members(symbols: tuple[Sym, ...], all_of_them: bool = False) -> tuple[Slot, ...]:
        found: list[Slot] = []
        for symbol in symbols:
            whole = all_of_them or is_family(symbol)
            found += [slot for slot in slots if slot[0] == symbol.name] if whole else [slot_of(symbol, scope)]
        return tuple(found)

    given = members(fact.given)
    if _is_mutual(fact):
        family = [slot for slot in members(fact.left, all_of_them=True) if slot not in given]
        for member in dict.fromkeys(index for _, index in family):
            own = tuple(slot for slot in family if slot[1] == member)
            if earlier := tuple(slot for slot in family if slot[1] < member):
                yield Independence(own, earlier, given)
        return
    left, right = (
        tuple(slot for slot in members(side) if slot in slots and slot not in given)
        for side in (fact.left, fact.right)
    )
    if left and right and set(left).isdisjoint(right):
        yield Independence(left, right, given)


def _is_mutual(fact: Independent) -> bool:
    indices = [part for slot in fact.left + fact.right for part in slot.index]
    same = [slot.name for slot in fact.left] == [slot.name for slot in fact.right]
    return same and bool(indices) and all(isinstance(part, Sym) for part in indices)
