"""The report as JSON, for other programs."""

from __future__ import annotations

import json
from dataclasses import asdict

from prml_check.model import Checked, Counterexample, Report, Verdict
from prml_check.report.entries import Entry, entries, tally


def render(report: Report) -> str:
    """Pure ASCII, so that it survives any terminal's encoding."""
    counts = tally(*report.derivations)
    document = {
        "derivations": [_derivation(checked) for checked in report.derivations],
        "errors": [asdict(problem) for problem in report.problems],
        "totals": {verdict.value: counts[verdict] for verdict in Verdict},
    }
    return json.dumps(document, indent=2) + "\n"


def _derivation(checked: Checked) -> dict[str, object]:
    derivation = checked.derivation
    return {
        "id": derivation.id,
        "title": derivation.title,
        "file": derivation.file,
        "line": derivation.line,
        "steps": [_step(entry) for entry in entries(checked)],
    }


def _step(entry: Entry) -> dict[str, object]:
    step, result = entry.step, entry.result
    line, column = step.tex.locate(0)
    always = {
        "n": entry.number,
        "line": line,
        "column": column,
        "verdict": result.verdict.value,
        "tex": step.tex.text,
        "message": result.message,
    }
    where_known = {
        "cell": step.cell,
        "why": step.why or None,
        "against": result.against,
        "rules": result.rules or None,
        "givens_used": result.givens_used or None,
        "notes": result.notes or None,
        "culprit": entry.culprit,
        "culprit_span": result.culprit and _culprit_span(entry),
        "label": result.label or None,
        "counterexample": result.counterexample and _counterexample(result.counterexample),
        "suggestion": result.suggestion,
        "advice": result.advice or None,
        "erratum": step.erratum and step.erratum.text,
        "excused": result.excused or None,
    }
    return always | {key: value for key, value in where_known.items() if value is not None}


def _culprit_span(entry: Entry) -> dict[str, int]:
    line, column = entry.position
    return {"start": entry.focus.start, "end": entry.focus.end, "line": line, "column": column}


def _counterexample(counterexample: Counterexample) -> dict[str, object]:
    sides = {
        "values": dict(counterexample.values),
        "left": counterexample.left,
        "right": counterexample.right,
    }
    return sides | {"remark": counterexample.remark} if counterexample.remark else dict(sides)
