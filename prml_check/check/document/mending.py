"""Asks for the culprit and the repair of one line of a failed trial."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from math import inf

from prml_check.check.assumptions import general_matrices
from prml_check.check.chain import Outcome
from prml_check.check.document.outline import Line
from prml_check.check.document.search import is_zero_on_both_sides
from prml_check.check.document.transitions import Attempt, Tie
from prml_check.check.document.trial import WORK, Bench, Comparison, Trial, conventionally
from prml_check.check.readings import Judge
from prml_check.check.repair import completion, repaired
from prml_check.check.repair.edit import Edit
from prml_check.check.repair.suspect import Suspect
from prml_check.check.results import result_of
from prml_check.check.verdicts import Decision, test
from prml_check.latex.syntax import Relations, Row, Syntax, Unreadable
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Link
from prml_check.model import StepResult

_READINGS = 3
_BRIEFLY = partial(test, work=WORK)


@dataclass(frozen=True)
class Mending:
    """`mended` is the trial with the suggestion in the line's place."""

    line: Line
    tex: str
    result: StepResult
    failure: Decision
    mended: Trial | None
    edit: Edit | None

    @property
    def is_an_edit(self) -> bool:
        """Rather than a weaker claim, a completion, or no repair at all."""
        return bool(self.mended and self.edit and not self.edit.weakens and self.cost < completion.COST)

    def changes(self, line: Line) -> bool:
        """Several lines may stand in one row."""
        if not self.edit or not line.tree or line.step != self.line.step:
            return False
        return line.tree.span.start <= self.edit.culprit.start < line.tree.span.end

    @property
    def cost(self) -> float:
        return self.edit.cost if self.edit else inf

    @property
    def growth(self) -> int:
        """How many characters longer the suggestion is."""
        return sum(len(text) - (end - start) for start, end, text in self.edit.changes) if self.edit else 0


def outcome_of(trial: Trial, against: Line) -> Outcome:
    sign = "⇒" if trial.comparison.hypothesis else trial.comparison.goal.sign
    return Outcome(trial.decision, sign, against.step + 1)


def mend(bench: Bench, trial: Trial, attempt: Attempt, line: Line, most_cost: float) -> Mending:
    """A line that is wrong even for definite matrices may be right only for those, once it is mended."""
    mending = _mend(bench, trial, attempt, line, most_cost, all_definite=False)
    claim = trial.decision.claim
    if not mending.mended and claim and any(matrix.name[0] not in "ΣΛ" for matrix in general_matrices(claim)):
        other = _mend(bench, trial, attempt, line, most_cost, all_definite=True)
        return other if other.mended else mending
    return mending


def _mend(
    bench: Bench, trial: Trial, attempt: Attempt, line: Line, most_cost: float, all_definite: bool
) -> Mending:
    section = bench.section
    other = attempt.before if line is attempt.after else attempt.after
    row, steps = section.rows[line.step], section.derivation.steps
    assert row is not None

    def retried(
        tex: str, judge: Judge = _BRIEFLY, most_readings: int = _READINGS, afresh: bool = False
    ) -> Trial | None:
        try:
            edited = section.parse(tex)
        except Unreadable:
            return None
        operands = _operands(edited)
        if len(operands) != len(_operands(row)):
            return None
        comparison = _with(trial.comparison, dict(zip(_operands(row), operands, strict=True)))
        changes_the_left = text_of(comparison.goal.left) != text_of(trial.comparison.goal.left)
        if changes_the_left and (attempt.tie is Tie.COMPUTES or attempt.starts_soundly):
            return None  # it is the result that is in doubt, not what it comes from
        if sign := _changed_sign(row, edited, trial.comparison.goal):
            comparison = replace(comparison, goal=comparison.goal._replace(sign=sign))
        comparison = replace(comparison, edited_from=None if afresh else trial.comparison)
        judge = conventionally(judge, all_definite)
        return bench.run_with(comparison, trial.facts, trial.ranks, judge, most_readings)

    def retry(tex: str, judge: Judge = _BRIEFLY, most_readings: int = _READINGS) -> Outcome | None:
        again = retried(tex, judge, most_readings)
        return outcome_of(again, other) if again else None

    tex = steps[line.step].tex.text
    outcome = retry(tex)
    outcome = outcome if outcome and outcome.verdict.flagged else outcome_of(trial, other)
    following = steps[line.step + 1].tex.text if line.step + 1 < len(steps) else ""
    neighbours = steps[other.step].tex.text if other.step != line.step else "", following
    result = result_of(outcome, line.step + 1)
    result, edit = repaired(
        Suspect(tex, result, outcome, None, retry, lambda _: False, neighbours, section.derivation, most_cost)
    )
    mended = retried(result.suggestion, afresh=True) if result.suggestion else None
    is_mended = mended is not None and mended.holds and not is_zero_on_both_sides(mended)
    return Mending(line, tex, result, outcome.decision, mended if is_mended else None, edit)


def _operands(row: Row) -> list[Syntax]:
    bodies = [clause.body for clause in row.clauses]
    return [part for body in bodies for part in (body.operands if isinstance(body, Relations) else [body])]


def _changed_sign(row: Row, edited: Row, goal: Link) -> str:
    """The sign that now stands before the goal's right side, if it is another."""
    for old, new in zip(row.clauses, edited.clauses, strict=False):
        if isinstance(old.body, Relations) and isinstance(new.body, Relations):
            for operand, before, after in zip(
                old.body.operands[1:], old.body.signs, new.body.signs, strict=False
            ):
                if operand is goal.right and before.text != after.text:
                    return after.text
    return ""


def _with(comparison: Comparison, new: dict[Syntax, Syntax]) -> Comparison:
    def edited(link: Link) -> Link:
        return Link(link.sign, new.get(link.left, link.left), new.get(link.right, link.right))

    return replace(
        comparison,
        goal=edited(comparison.goal),
        hypothesis=comparison.hypothesis and edited(comparison.hypothesis),
        near=tuple(new.get(tree, tree) for tree in comparison.near),
        own=tuple(new.values()),
    )
