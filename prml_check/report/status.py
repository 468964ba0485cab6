"""Which steps fail a run, and the exit status that follows."""

from __future__ import annotations

from prml_check.model import Derivation, Report, StepResult, Verdict


def fails(derivation: Derivation, result: StepResult, *, strict: bool, allow_errata: bool) -> bool:
    if allow_errata and result.excused:
        return False
    match result.verdict:
        case Verdict.BROKEN:
            return True
        case Verdict.UNREADABLE:
            # A document may hold any LaTeX at all, so there the fault is likelier the reader's.
            return strict or not derivation.from_document
        case Verdict.UNDECIDED:
            return strict
    return False


def exit_status(report: Report, *, strict: bool, allow_errata: bool) -> int:
    """0 if nothing is wrong, 1 if a step fails, 2 if a file could not be loaded."""
    if report.problems:
        return 2
    return int(
        any(
            fails(checked.derivation, result, strict=strict, allow_errata=allow_errata)
            for checked in report.derivations
            for result in checked.results
        )
    )
