"""The policy for documents, where nothing is declared and a missing fact is likelier than a typo."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from prml_check.check.chain import Outcome, given, worst
from prml_check.check.document.blame import Accusation, Blame
from prml_check.check.document.form import flaws
from prml_check.check.document.mending import outcome_of
from prml_check.check.document.section import Section
from prml_check.check.document.transitions import Tie, Transition, Walk
from prml_check.check.document.trial import Bench
from prml_check.check.results import result_of, unreadable
from prml_check.check.verdicts import Decision, with_proof
from prml_check.model import Derivation, StepResult, Verdict

_CLAIMS = (Tie.CONTINUES, Tie.LEAPS, Tie.FOLLOWS)


def check_document(
    derivation: Derivation, abandoned: Mapping[int, str], on_step: Callable[[int], None]
) -> tuple[StepResult, ...]:
    section = Section(derivation)
    ignored = {number for number, step in enumerate(derivation.steps, 1) if step.premise}
    walk = Walk(Bench(section), ignored | set(abandoned), on_step)
    walk.run()
    outcomes: list[list[Outcome]] = [[] for _ in derivation.steps]
    typos: dict[int, StepResult] = {}
    for transition in (each for transitions in walk.transitions.values() for each in transitions):
        step = transition.line.step
        if step + 1 not in walk.skipped:
            on_step(step + 1)
            found = _judged(walk, transition, typos)
            if isinstance(found, Accusation):
                typos.setdefault(found.step, found.result)
                found = Outcome(
                    Decision(Verdict.UNDECIDED, f"the typo in step {found.step + 1} is dropped here")
                )
            elif not transition.holds:
                _note_flaws(section, transition, typos)
            outcomes[step].append(found)

    def result(step: int) -> StepResult:
        if step + 1 in ignored:
            return StepResult(Verdict.GIVEN, "ignored, as its comment asks")
        if step + 1 in abandoned:
            return StepResult(Verdict.UNDECIDED, abandoned[step + 1])
        if step in section.errors:
            return unreadable(section.errors[step])
        return typos.get(step) or result_of(
            worst(outcomes[step] or [given("the start of a chain")]), step + 1
        )

    return tuple(map(result, range(len(derivation.steps))))


def _note_flaws(section: Section, transition: Transition, typos: dict[int, StepResult]) -> None:
    """One that is copied further down is blamed once."""
    chain = transition.chain
    for line in chain.lines[:2] if not transition.index else [transition.line]:
        flaw = next(flaws(section, chain, line), None)
        if flaw and not any(typo.message == flaw.result.message for typo in typos.values()):
            typos.setdefault(line.step, flaw.result)


def _judged(walk: Walk, transition: Transition, typos: Mapping[int, StepResult]) -> Outcome | Accusation:
    if not transition.attempts:
        return given("an approximation" if transition.sign == "≈" else "a definition or a statement")
    if transition.holds:
        attempt = transition.attempts[-1]
        outcome = outcome_of(attempt.trials[-1], attempt.before)
        used = tuple(f"using {fact.source}" for fact in attempt.trials[-1].facts)
        decision = outcome.decision if outcome.decision.proof else with_proof(outcome.decision)
        return replace(outcome, decision=replace(decision, notes=decision.notes + used))
    doubts = []
    for attempt in transition.attempts[
        : 1 if transition.attempts[0].tie in (Tie.CONTINUES, Tie.LEAPS) else None
    ]:
        if attempt.before.step in typos:
            doubts.append(f"it does not follow from step {attempt.before.step + 1}, which is broken")
            break
        found = Blame(walk).weigh(transition, attempt)
        if isinstance(found, Accusation):
            return found
        doubts.append(found)
    if transition.attempts[0].tie not in _CLAIMS and not transition.index and not transition.is_bypassed:
        return given("a definition or an equation")
    if transition.line.is_zero and transition.attempts[0].trials[0].fails:
        return given("an equation: set to zero")
    return Outcome(Decision(Verdict.UNDECIDED, doubts[0]))
