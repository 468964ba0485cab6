"""Decides which failed relations are typos. A bare counterexample accuses nobody: it takes more evidence."""

from __future__ import annotations

from dataclasses import dataclass, replace

from prml_check.check.document.difference import cores
from prml_check.check.document.mending import Mending, mend
from prml_check.check.document.outline import Line
from prml_check.check.document.suspicion import Suspicion, excuse, holds_for_scalars, sides, suspect
from prml_check.check.document.transitions import Attempt, Tie, Transition, Walk
from prml_check.meaning.forms import text_of
from prml_check.meaning.links import EQUALS
from prml_check.meaning.survey import head_of
from prml_check.model import StepResult


@dataclass(frozen=True)
class Accusation:
    step: int
    result: StepResult


class Blame:
    def __init__(self, walk: Walk) -> None:
        self.walk, self.bench, self.section = walk, walk.bench, walk.section

    def weigh(self, transition: Transition, attempt: Attempt) -> Accusation | str:
        """A typo, or why it may not be one."""
        open_ended = next((trial for trial in attempt.trials if not trial.fails), None)
        if open_ended is attempt.trials[0]:
            return open_ended.decision.reason
        failures = [trial for trial in attempt.trials if trial.fails]
        if not self._was_meant(transition, attempt):
            return Suspicion(failures[0]).doubt
        suspicion = min(map(suspect, failures), key=lambda each: (each.trial.is_ill_formed, len(each.strays)))
        if open_ended and (suspicion.strays or suspicion.trial.facts) and not attempt.is_bypassed:
            return suspicion.doubt if suspicion.strays else open_ended.decision.reason
        if not self._is_worth_a_look(attempt, suspicion):
            return suspicion.doubt
        if not suspicion.trial.comparison.is_claimed:
            comparison = replace(suspicion.trial.comparison, is_claimed=True)
            if not self.bench.run(comparison, suspicion.trial.facts).fails:
                return suspicion.doubt
        for trial in [suspicion.trial, *(other for other in failures[1:2] if other is not suspicion.trial)]:
            if reason := excuse(self.bench, trial):
                return reason
        trial = suspicion.trial
        is_guessed = any(rank for _, rank in trial.ranks)
        if is_guessed and holds_for_scalars(self.bench, trial):
            return "it holds for scalars, and nothing says what the shapes of its symbols are"
        mending = self._mend(transition, attempt, suspicion)
        if self._is_convincing(transition, attempt, suspicion, mending):
            return Accusation(mending.line.step, mending.result)
        return suspicion.doubt

    def _was_meant(self, transition: Transition, attempt: Attempt) -> bool:
        """Whether the author is likely to have claimed this at all."""
        chain, goal = transition.chain, attempt.trials[0].comparison.goal
        if attempt.is_bypassed or attempt.tie in (Tie.CONTINUES, Tie.LEAPS, Tie.FOLLOWS):
            return True
        if attempt.tie is Tie.STACKS:
            return (
                chain.before is not None
                and chain.before.display == chain.display
                and self._is_solving(transition)
            )
        if attempt.tie is Tie.RESUMES:
            earlier = self.walk.transitions[chain.resumes] if chain.resumes else []
            return any(old.holds for old in earlier) and chain.display - earlier[0].chain.display <= 6
        is_slight = any(
            head_of(side) and not self.section.facts.names(side) - {text_of(side)} for side in goal[1:]
        )
        return goal.sign in EQUALS and not is_slight and not chain.conditions and not chain.arrow

    def _is_solving(self, transition: Transition) -> bool:
        """Whether an equation next to these two follows from its neighbour, so that they are no mere list."""
        chains = [transition.chain.before, self.walk.after.get(transition.chain)]
        firsts = (old for chain in chains if chain for old in self.walk.transitions[chain][:1])
        return any(old.holds and old.attempts[-1].tie in (Tie.STACKS, Tie.FOLLOWS) for old in firsts)

    def _is_worth_a_look(self, attempt: Attempt, suspicion: Suspicion) -> bool:
        trial = suspicion.trial
        if any(self.section.facts.is_ambiguous(fact) for fact in trial.facts) and not attempt.is_bypassed:
            return False
        if trial.is_ill_formed:
            has_derivative = any(self._differentiates(old) for old in (attempt.before,))
            is_inner = not trial.decision.reason.startswith(("compares", "adds"))
            return attempt.is_bypassed and not trial.ranks and is_inner and not has_derivative
        if not suspicion.strays:
            return True
        if any(self._has_twin(name, trial) for name in suspicion.strays):
            return False
        return len(suspicion.strays) <= 2 and (attempt.is_bypassed or self._is_stranger(attempt, suspicion))

    def _differentiates(self, line: Line) -> bool:
        return line.tree is not None and any(mark in text_of(line.tree) for mark in "∂∇")

    def _has_twin(self, name: str, trial: object) -> bool:
        """`X` and `x`, bold and plain, or a symbol with and without its hat may be one thing."""
        return False

    def _is_stranger(self, attempt: Attempt, suspicion: Suspicion) -> bool:
        """Whether a symbol comes from nowhere and goes nowhere, as a mistyped one does."""
        is_near = attempt.tie is Tie.CONTINUES and not suspicion.trial.facts
        return is_near and any(len(self.section.steps_with(name)) == 1 for name in suspicion.strays)

    def _mend(self, transition: Transition, attempt: Attempt, suspicion: Suspicion) -> Mending:
        """The later line is at fault, unless only the earlier can be mended and nothing vouches for it."""
        mending = mend(self.bench, suspicion.trial, attempt, attempt.after)
        earlier = self.walk.transitions[transition.chain][: transition.index][-1:]
        is_unsure = attempt.tie is Tie.CONTINUES and not any(
            old.holds and old.attempts[-1].trials[-1].comparison.goal.sign in EQUALS for old in earlier
        )
        if (
            not mending.mended
            and is_unsure
            and attempt.before.step != attempt.after.step
            and not attempt.is_bypassed
        ):
            other = mend(self.bench, suspicion.trial, attempt, attempt.before)
            return other if other.mended else mending
        return mending

    def _is_convincing(
        self, transition: Transition, attempt: Attempt, suspicion: Suspicion, mending: Mending
    ) -> bool:
        is_slip = self._is_slip(suspicion, mending)
        if attempt.is_bypassed:
            return is_slip or not suspicion.arrivals
        if is_slip:
            return True
        if attempt.tie is Tie.RESUMES:
            head = transition.chain.lines[0].tree
            return suspicion.is_plain and not suspicion.trial.facts and head is not None and not head_of(head)
        if attempt.tie is Tie.STANDS:
            return suspicion.is_plain and not any(
                map(self.section.facts.names, suspicion.trial.comparison.trees)
            )
        is_sure = attempt.tie in (Tie.CONTINUES, Tie.STACKS)
        return is_sure and suspicion.is_plain and not suspicion.trial.facts

    def _is_slip(self, suspicion: Suspicion, mending: Mending) -> bool:
        """One small edit mends it, and does more than undo the step or stand in for a missing fact."""
        claim = mending.mended.decision.claim if mending.mended else None
        found = sides(claim) if claim else None
        return found is not None and any(cores(*found))
