"""Finds the culprit of a flagged step, and a repair for it."""

from prml_check.check.walk import Suspect
from prml_check.model import StepResult


def diagnose(suspect: Suspect) -> StepResult:
    return suspect.result
