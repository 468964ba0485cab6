"""Finds the assumption, if there is a usual one, under which a broken step holds as it stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from prml_check.check.assumptions import KINDS, Assumption
from prml_check.check.repair.suspect import Suspect
from prml_check.check.verdicts import Decision, test
from prml_check.maths.claim import Claim
from prml_check.meaning.values.errors import NoMeaning
from prml_check.numeric.finding import Held
from prml_check.numeric.judge import glance

_MOST_TESTS = 5
_GLANCES_WORTH = 5  # of work, for the claim under one assumption
_WORK_TO_SATISFY = 6_000  # an assumption, beyond what the claim itself takes
_WORK_PER_TEST = 60_000


def rescue(suspect: Suspect, claim: Claim) -> str | None:
    usual = (assumption for kind in KINDS for assumption in kind(claim))
    return sufficient(claim, usual, partial(_holds_under, suspect=suspect))


def sufficient(
    claim: Claim, assumptions: Iterable[Assumption], suffices: Callable[[Assumption], bool]
) -> str | None:
    """The words of the first assumption that is enough, or of a weaker one that is too."""

    unassumed = glance(claim)
    work = _WORK_TO_SATISFY + _GLANCES_WORTH * unassumed.work
    most = None if isinstance(unassumed, Held) else _MOST_TESTS  # or a glance rules out nothing

    def first(candidates: Iterable[Assumption]) -> Assumption | None:
        """One small instance rules out most."""
        promising = (each for each in candidates if isinstance(glance(each.apply(claim), work), Held))
        return next(filter(suffices, islice(promising, most)), None)

    strongest = first(assumptions)
    return (first(strongest.weaker) or strongest).words if strongest else None


def _holds_under(assumption: Assumption, suspect: Suspect) -> bool:
    """All that the step claims, and not only the part that failed first."""

    def judge(claim: Claim | NoMeaning, doubts: tuple[str, ...]) -> Decision:
        return test(assumption.apply(claim) if isinstance(claim, Claim) else claim, doubts, _WORK_PER_TEST)

    outcome = suspect.retry(suspect.tex, judge, 1)
    return outcome is not None and outcome.verdict.holds
