"""A cheap filter for repairs: one instance, in which the parts that variants share are evaluated once."""

from contextlib import suppress

from prml_check.maths.claim import Claim
from prml_check.maths.expr import Node
from prml_check.numeric.balls import entries, minus
from prml_check.numeric.evaluate import precision, start
from prml_check.numeric.failures import (
    ImpreciseError,
    JointGrewError,
    NoValueError,
    OffTableError,
    TooMuchError,
)
from prml_check.numeric.finding import Refuted
from prml_check.numeric.scope import FAINT, Work
from prml_check.numeric.statements import Comparison, sides
from prml_check.numeric.survey import Survey
from prml_check.numeric.trial import Outcome, Plan, Trial

MOST_WORK = 30_000  # for one variant
# A variant that is right is as easy to compute as the other side. Dear ones tend to diverge.
WORK_BEYOND_THE_CLAIM, TIMES_THE_CLAIM = 500, 3
SIZE = 2  # the cheapest at which matrices don't commute
FAILURES = NoValueError, TooMuchError, OffTableError


class Probe:
    """The instance is a generic one in which the claim fails, or else the refutation's own."""

    def __init__(self, claim: Claim, refuted: Refuted) -> None:
        self._hypothesis, self._instance = claim.hypothesis, refuted.instance.copy()
        self._work = Work(MOST_WORK)
        # With every fact, since a variant may bring in symbols that the claim has nothing to do with.
        survey = Survey(claim.goal, tuple(fact.statement for fact in claim.facts), claim.hypothesis)
        scale = self._instance.scale._replace(size=min(self._instance.scale.size, SIZE))
        trial = Trial(survey, self._instance.rung, scale, Plan(seed=0), self._work)
        with suppress(*FAILURES):
            if not refuted.reason and trial.run() is Outcome.DIFFERED:
                self._instance = trial.instance
        self._scope = start(self._instance, self._work)
        self._seen: list[Claim] = []  # kept alive, since values are remembered by the identity of their nodes
        self._allowed, before = MOST_WORK, self.work
        self.survives(claim)
        self._allowed = min(MOST_WORK, WORK_BEYOND_THE_CLAIM + TIMES_THE_CLAIM * (self.work - before))

    @property
    def work(self) -> int:
        """Nodes evaluated so far: about a microsecond or two each."""
        return self._work.done

    def survives(self, variant: Claim) -> bool:
        """False if the variant fails in the instance, or has no value there."""
        self._begin(variant)
        with precision(self._instance), suppress(*FAILURES):
            premise = variant.hypothesis
            if premise is not None and premise is not self._hypothesis and not self._holds(premise):
                return True
            try:
                return self._holds(variant.goal)
            except ImpreciseError:
                return True
        return False

    def residual(self, variant: Claim) -> list[float] | None:
        """The entries of left − right, which are zero if the goal is an equation that holds."""
        self._begin(variant)
        if isinstance(variant.goal, Comparison):
            with precision(self._instance), suppress(*FAILURES):
                self._holds(variant.goal)
                return [float(gap) for gap in entries(minus(*sides(variant.goal, self._scope)))]
        return None

    def _begin(self, variant: Claim) -> None:
        self._seen.append(variant)
        self._work.limit = self._work.done + self._allowed
        self._scope.run.faintest = FAINT

    def _holds(self, statement: Node) -> bool:
        while True:
            try:
                return self._scope.holds(statement)
            except JointGrewError:
                self._scope = start(self._instance, self._work)
