"""Finds the culprit of a flagged step, a repair for it, and the assumption that would rescue it.

It only proposes: a repair is offered once the numeric judge has passed it, and no verdict changes here.
"""

from dataclasses import replace

from prml_check.check.repair.culprit import differing_piece
from prml_check.check.repair.search import LONGEST_STEP, Search
from prml_check.check.repair.suspect import Suspect
from prml_check.model import StepResult


def diagnose(suspect: Suspect) -> StepResult:
    result = suspect.result
    if len(suspect.tex) > LONGEST_STEP or suspect.derivation.from_document:
        return result
    search = Search(suspect)
    if repair := search.best():
        edit = repair.edit
        return replace(
            result, culprit=edit.culprit, label=edit.label, advice=edit.advice, suggestion=repair.tex
        )
    if search.fault:
        return replace(
            result,
            culprit=search.fault,
            label="the shapes don't fit here" if search.sieve.variants is None else "it is free in this term",
        )
    if search.line:
        culprit, label = differing_piece(suspect, search.line, search.evidence)
        return replace(result, culprit=culprit, label=label)
    return result
