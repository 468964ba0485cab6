"""Finds the culprit of a flagged step, a repair for it, and the assumption that would rescue it.

It only proposes: a repair is offered once the judges have passed it, and no verdict changes here.
"""

from dataclasses import replace

from prml_check.check.repair.culprit import differing_piece
from prml_check.check.repair.edit import Edit
from prml_check.check.repair.rescue import rescue
from prml_check.check.repair.search import LONGEST_STEP, Search
from prml_check.check.repair.suspect import Suspect
from prml_check.internal_errors import describe_internal_error
from prml_check.meaning.values.symbols import shown
from prml_check.model import StepResult, Verdict

_PLAIN_SLIP = 1.0  # an edit that costs less explains the step better than any missing assumption
_CONSEQUENCES = {
    Verdict.PROVED: "; the step is then proved",
    Verdict.TESTED: "; the step then holds in random instances",
    Verdict.GIVEN: "; the next step then follows",
}


def diagnose(suspect: Suspect) -> StepResult:
    try:
        result, edit = repaired(suspect)
        return result if edit and edit.cost < _PLAIN_SLIP else _with_rescue(suspect, result)
    except Exception as error:  # the verdict is worth more than its explanation
        return replace(suspect.result, notes=(*suspect.result.notes, describe_internal_error(error)))


def repaired(suspect: Suspect) -> tuple[StepResult, Edit | None]:
    """The result with its culprit and suggestion, and the edit that makes the suggestion."""
    if len(suspect.tex) > LONGEST_STEP:
        return suspect.result, None
    search = Search(suspect)
    repair = search.best()
    if repair is None:
        return _with_culprit(suspect, search), None
    edit, result = repair.edit, replace(suspect.result, suggestion=repair.tex)
    return replace(
        result, culprit=edit.culprit, label=edit.label, advice=edit.advice + _CONSEQUENCES[repair.verdict]
    ), edit


def _with_rescue(suspect: Suspect, result: StepResult) -> StepResult:
    claim = suspect.outcome.decision.claim if suspect.outcome else None
    if claim and (assumption := rescue(suspect, claim)):
        advice = result.advice or "if that is meant, say so under `symbols` or `given`"
        return replace(result, message=f"{result.message}, but holds if {assumption}", advice=advice)
    return result


def _with_culprit(suspect: Suspect, search: Search) -> StepResult:
    result = suspect.result
    if search.undoing:
        return replace(result, culprit=search.undoing.culprit, label=search.undoing.label)
    if search.escape:
        return replace(result, culprit=search.fault, label=f"{shown(search.escape[1])} is free in this term")
    if search.fault:
        return replace(result, culprit=search.fault, label="the shapes don't fit here")
    if search.line:
        culprit, label = differing_piece(suspect, search.line, search.evidence)
        return replace(result, culprit=culprit, label=label)
    return result
