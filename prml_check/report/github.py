"""The report as GitHub Actions workflow commands, which annotate a pull request."""

from __future__ import annotations

from prml_check.model import Report, Verdict
from prml_check.report import wording
from prml_check.report.entries import Entry, all_entries
from prml_check.report.status import fails

_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A", "\x1b": "\\x1b"}
_IN_MESSAGE = str.maketrans(_MESSAGE_ESCAPES)
_IN_PROPERTY = str.maketrans(_MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"})


def render(report: Report, *, strict: bool, allow_errata: bool) -> str:
    """An error for whatever fails the run, a warning for other faults, a notice for undecided YAML steps."""
    lines = [
        _command("error", problem.message, file=problem.file, line=problem.line, title="cannot be checked")
        for problem in report.problems
    ]
    for entry in all_entries(report):
        if fails(entry.derivation, entry.result, strict=strict, allow_errata=allow_errata):
            lines.append(_annotation("error", entry))
        elif entry.stands_out:
            lines.append(
                _annotation("notice" if entry.result.verdict is Verdict.UNDECIDED else "warning", entry)
            )
    return "\n".join([*lines, *wording.totals(report)]) + "\n"


def _annotation(level: str, entry: Entry) -> str:
    line, column = entry.position
    end_line, end_column = entry.step.tex.locate(max(entry.focus.start, entry.focus.end - 1))
    # GitHub refuses columns on an annotation of several lines.
    extent = {"col": column, "endColumn": end_column} if end_line == line else {"endLine": end_line}
    title = f"{entry.result.verdict}: {wording.step_name(entry)}"
    return _command(level, _explanation(entry), file=entry.derivation.file, line=line, **extent, title=title)


def _explanation(entry: Entry) -> str:
    result = entry.result
    lines = [result.message]
    if entry.culprit:
        lines.append(f"`{entry.culprit}` {result.label}".rstrip())
    if result.counterexample:
        lines.append(f"counterexample: {', '.join(wording.instance(entry))}".rstrip())
        lines += [f"    {side}" for side in wording.sides(entry)]
    if advice := wording.advice(entry):
        lines.append(f"help: {advice}")
    if result.suggestion:
        lines.append(f"    {result.suggestion}")
    return "\n".join([*lines, *(f"note: {note}" for note in wording.notes(entry))])


def _command(level: str, message: str, **properties: str | int) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"
