"""Runs trials on a claim until it is refuted, or has held in enough of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from typing import ClassVar, NamedTuple

from prml_check.maths.expr import (
    Average,
    Call,
    Cases,
    Derivative,
    Expect,
    Integral,
    Limit,
    Maximum,
    Prob,
    Product,
    Relation,
    Sum,
    Sym,
    Trait,
    UpToConstant,
)
from prml_check.numeric.domains import Style
from prml_check.numeric.failures import TooMuchError
from prml_check.numeric.finding import Finding, Held, Refuted, Unsettled
from prml_check.numeric.instance import Instance, Rung, Scale
from prml_check.numeric.inventory import inventory
from prml_check.numeric.scope import Work
from prml_check.numeric.survey import Roughness, Survey, leaves
from prml_check.numeric.trial import Outcome, Plan, Trial

# Work is counted in nodes evaluated, at a few microseconds each.
WORK_PER_CLAIM = 400_000
WORK_PER_GLANCE = 40_000
WORK_WITHOUT_RESULT = 30_000


class Effort(NamedTuple):
    """Once a claim has held often enough, further trials are made up to this much work and this number."""

    work: int
    trials: int


EFFORT = {
    Roughness.ANALYTIC: Effort(0, 0),
    Roughness.BRANCHED: Effort(700, 10),
    Roughness.PIECEWISE: Effort(2500, 36),
    Roughness.ORDERED: Effort(9000, 60),
}
EFFORT_ON_HYPOTHESIS = Effort(3500, 24)
EFFORT_AT_A_GLANCE = Effort(500, 7)
MOST_FRUITLESS_TRIALS = 14
LARGEST_SIZE = 64
EXTREME_TRIALS = 10

# From the largest down, each with the most work that one trial on it may take.
SCALES = (
    (Scale(4, 3), 8_000),
    (Scale(3, 3), 8_000),
    (Scale(3, 2), 16_000),
    (Scale(2, 2), 160_000),
    (Scale(1, 2), 60_000),
)
SCALES_AT_A_GLANCE = ((Scale(2, 3), 4_000), (Scale(1, 2), 20_000))
LATER_STYLES = (
    *(Style.NEGATIVE, Style.FAR_BELOW, Style.WIDE, Style.FAR_ABOVE, Style.ZERO, Style.LANDMARK),
    *(Style.SPECIAL, Style.EQUAL, Style.UNIT, Style.WIDE, Style.POSITIVE, Style.NEAR_ONE),
    *(Style.LANDMARK, Style.SPECIAL, Style.WIDE, Style.NEAR_ONE, Style.LANDMARK),
)
FAR_STARTS = (-7.3, 7.3, 0.05)
TOO_MUCH = "it takes more work to compute than one step is allowed"


@dataclass
class Examination:
    ENOUGH: ClassVar[int] = 2  # agreements that are telling
    LEAST_SIZE: ClassVar[int] = 2  # for one to be

    survey: Survey
    rung: Rung
    work: Work
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    telling: int = 0  # agreements in instances with nothing special about them
    reason: str = ""
    satisfied: bool = False
    narrowed: bool = False
    oversized_work: int = 0
    went_far: bool = False  # it held at the far sizes, or the givens rule them out
    divergences: list[tuple[str, Instance]] = field(default_factory=list)
    finite_sides: set[int] = field(default_factory=set)
    branches: set[tuple[Cases, int]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.scales = self._scales()
        self.began = self.work.done

    def _scales(self) -> list[tuple[Scale, int]]:
        costly = any(node.var.dims for node in self.survey.find(Integral, Average))
        members = any(event.slot.index for node in self.survey.find(Expect) for event in node.over)
        scales = list(SCALES)[bool(costly or members or self.survey.has(Prob)) :]
        return scales if self.survey.sizes else [scales[0], scales[-2]]

    def run(self) -> Finding:
        required = list(self._required_plans())
        for number, plan in enumerate(self._plans(required)):
            if not self.scales or (number >= len(required) and self._has_done_enough(number - len(required))):
                break
            before = self.work.done
            trial, outcome = self._try(plan)
            self.oversized_work += self.work.done - before if plan.sizes else 0
            if outcome is Outcome.DIFFERED:
                return Refuted("", trial.instance)
            self._record(trial, outcome)
            if not trial.instance.values:
                return self._conclude(needed=1)
            if self.rung is Rung.ANY_MEASURE and not self.telling and number > 1:
                break
        return self._conclude(needed=1 if self.reason == TOO_MUCH else self.ENOUGH)

    def _try(self, plan: Plan) -> tuple[Trial, Outcome]:
        """A trial that is too much work is made again on a smaller scale."""
        while True:
            scale, most = self.scales[0]
            scale = scale._replace(states=2) if plan.binary else scale
            self.work.limit = min(self.work.allowed, self.work.done + min(most, self.work.allowed // 2))
            trial = Trial(self.survey, self.rung, scale, plan, self.work)
            try:
                return trial, trial.run()
            except TooMuchError:
                if plan.sizes and self.work.done < self.work.allowed:
                    return trial, Outcome.STUCK
                trial.reason = TOO_MUCH
                if self.telling >= self.ENOUGH or self.work.done >= self.work.allowed:
                    self.scales.clear()
                elif plan.style is not Style.WIDE:
                    del self.scales[0]
                if not self.scales or plan.style is Style.WIDE:
                    return trial, Outcome.STUCK

    def _record(self, trial: Trial, outcome: Outcome) -> None:
        self.outcomes[outcome] += 1
        shrunken = trial.scale.size < self.LEAST_SIZE and bool(self.survey.sizes)
        self.telling += outcome is Outcome.AGREED and trial.is_generic and not shrunken
        self.reason = TOO_MUCH if shrunken else trial.reason or self.reason
        is_far = dict(trial.plan.sizes) == self.survey.far_sizes
        self.went_far |= is_far and outcome in (Outcome.AGREED, Outcome.UNSATISFIED)
        self.satisfied |= trial.satisfied
        self.narrowed |= trial.narrowed
        self.divergences += trial.divergences
        self.finite_sides |= trial.finite_sides
        self.branches |= trial.branches if trial.is_generic else set()

    def _unknowns(self) -> list[str | None]:
        """What an equation in the hypothesis is solved for: each name in turn, then all at once."""
        hypothesis = self.survey.hypothesis
        equations = [
            part
            for part in (leaves(hypothesis) if hypothesis else ())
            if isinstance(part, UpToConstant) or (isinstance(part, Relation) and part.sign == "=")
        ]
        names = frozenset().union(*(inventory(part).names for part in equations)) - self.survey.sizes
        return [*sorted(names), None] if equations else []

    def _required_plans(self) -> Iterator[Plan]:
        unknowns = self._unknowns()
        for seed, unknown in enumerate(unknowns or [None, None]):
            yield Plan(seed, turn=seed % 3, unknown=unknown)
        if self.survey.sizes:
            yield Plan(-1, turn=None)
        if any(node.lower is None for node in self.survey.find(Sum, Product)):
            yield Plan(-2, binary=True)
        if 0 < max(self.survey.far_sizes.values(), default=0) <= LARGEST_SIZE:
            far = tuple(self.survey.far_sizes.items())
            yield from (Plan(-10, style, sizes=far) for style in (Style.NEAR_ONE, Style.UNIT))
        if self.survey.roughness is Roughness.ORDERED:
            yield from self._extreme_plans()
        if any(map(_ties, self.survey.find(Cases))):  # these styles draw integers from a few values only
            yield from (Plan(-3 - at, style) for at, style in enumerate((Style.UNIT, Style.SPECIAL) * 3))

    def _extreme_plans(self) -> Iterator[Plan]:
        """A bound may fail only far out. Calculus is left out, since its error is not known there."""
        survey = self.survey
        if survey.has(Integral, Average, Expect, Prob, Derivative, Limit) or survey.hypothesis:
            return
        for size in (12, LARGEST_SIZE) if survey.sizes else ():
            yield Plan(-20, Style.UNIT, sizes=tuple((name, size) for name in sorted(survey.sizes)))
        if not survey.has(Call, Sum, Product, Maximum):
            yield from (Plan(-30 - at, Style.EXTREME) for at in range(EXTREME_TRIALS))

    def _far_plans(self) -> Iterator[Plan]:
        """An equation may have other roots than the nearest."""
        for start in FAR_STARTS:
            for seed, unknown in enumerate(self._unknowns()[:-1]):
                yield Plan(seed, turn=seed % 3, unknown=unknown, start=start)

    def _plans(self, required: list[Plan]) -> Iterator[Plan]:
        yield from required
        yield from self._far_plans()
        unknowns = self._unknowns()
        ordered = self.survey.roughness is Roughness.ORDERED
        rough = self.survey.roughness >= Roughness.PIECEWISE or self.survey.hypothesis is not None
        signs = {part.sign for part in leaves(self.survey.goal) if isinstance(part, Relation)}
        closed = any(each.sign in "≤≥" for each in self.survey.find(Relation)) and bool(
            self.survey.assumptions
        )
        if signs & set("<>≠"):
            yield Plan(95, Style.ZERO)
        for seed, style, unknown in zip(count(96), cycle(LATER_STYLES), cycle(unknowns or [None])):
            yield Plan(seed, style, seed, unknown)
            if seed % 4 == 0 and signs & set("<>≠"):
                yield Plan(seed + 2000, turn=seed, tie=True)
            if seed % 4 == 2 and rough and closed:
                yield Plan(seed + 3000, turn=seed, on_boundary=True)
            if ordered and seed % 3 == 2:
                yield Plan(seed + 1000, Style.WIDE if seed % 2 else Style.NEAR_ONE, 2, unknown, descend=True)

    def _has_done_enough(self, extra_trials: int) -> bool:
        spent = self.work.done - self.began - self.oversized_work
        if self.telling < self.ENOUGH:
            fruitless = extra_trials >= MOST_FRUITLESS_TRIALS * (1 + len(self._unknowns()))
            return fruitless or spent > WORK_WITHOUT_RESULT * (1 + 2 * self.telling)
        effort = self._effort()
        return extra_trials >= effort.trials or spent > effort.work

    def _effort(self) -> Effort:
        effort = EFFORT[self.survey.roughness]
        return effort if self.survey.hypothesis is None else max(effort, EFFORT_ON_HYPOTHESIS)

    def _blind_spot(self) -> str:
        """What the instances in which it held say nothing about."""
        if self.survey.far_sizes and not self.went_far:
            return "it could be tested only at sizes too small for all of its terms to count"
        if self._has_missed_a_tie():
            return "no random instance met one of its conditions with an equals sign"
        return ""

    def _has_missed_a_tie(self) -> bool:
        """A real y never equals g(x) by chance, so an indicator of that has hidden whatever it multiplies."""
        counts = Counter(node for node, _ in self.branches)
        return any(_has_a_formula(tie) for node, count in counts.items() if count == 1 for tie in _ties(node))

    def _conclude(self, needed: int) -> Finding:
        agreed, goal = self.outcomes[Outcome.AGREED], self.survey.goal
        if self.telling >= needed:
            return Unsettled(reason) if (reason := self._blind_spot()) else Held(agreed, self.narrowed)
        stuck = self.outcomes[Outcome.STUCK]
        always_diverges = len(self.finite_sides) == 1 and len(self.divergences) > 4 * stuck and not agreed
        if always_diverges and isinstance(goal, Relation | UpToConstant) and goal.sign in "=∝+":
            return Refuted(*self.divergences[0])
        if not self.satisfied and self.survey.assumptions:
            what = "givens" if self.survey.hypothesis is None else "premise and the givens"
            why = f": {self.reason}" if self.reason else ""
            return Unsettled(f"no values were found that satisfy the {what}{why}", vacuous=True)
        if self.reason:
            return Unsettled(self.reason)
        if agreed:
            return Unsettled("it could be tested only at special values")
        if self.divergences:
            return Unsettled(self.divergences[0][0], vacuous=True)
        return Unsettled("no values were found at which both sides are defined", vacuous=True)


def _ties(cases: Cases) -> list[Relation]:
    parts = (part for test in cases.conditions for part in test.walk())
    return [part for part in parts if isinstance(part, Relation) and part.sign in "=≠"]


def _has_a_formula(tie: Relation) -> bool:
    """Special values bring about a tie between plain symbols, and chance one between integers."""
    parts = (part for side in tie.children() if not isinstance(side, Sym) for part in side.walk())
    return any(isinstance(part, Sym | Call) and Trait.INTEGER not in part.traits for part in parts)


class Glance(Examination):
    """One small instance, and a few cheap ones at the edges of the domain. It is all that a proof needs."""

    ENOUGH = 1
    LEAST_SIZE = 1

    def _scales(self) -> list[tuple[Scale, int]]:
        return list(SCALES_AT_A_GLANCE)

    def _required_plans(self) -> Iterator[Plan]:
        yield Plan(seed=7)

    def _far_plans(self) -> Iterator[Plan]:
        return iter(())

    def _blind_spot(self) -> str:
        return ""

    def _effort(self) -> Effort:
        return min(super()._effort(), EFFORT_AT_A_GLANCE)


class Witness(Examination):
    """Of facts alone: one instance shows that they can hold."""

    ENOUGH = 1

    def _required_plans(self) -> Iterator[Plan]:
        yield Plan(seed=0)

    def _blind_spot(self) -> str:
        return ""

    def _effort(self) -> Effort:
        return Effort(0, 0)
