"""The sentences that every view shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from prml_check.model import Report, Verdict
from prml_check.report.entries import Entry, tally

NOTHING_FOUND = "Found no derivation to check."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def step_name(entry: Entry) -> str:
    """A document's derivations have no ids of the author's, so there the place in the file names a step."""
    if entry.derivation.from_document:
        return f"step {entry.number}"
    return f"({entry.derivation.id}) step {entry.number}"


def counted(counts: Counter[Verdict]) -> str:
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])


def totals(report: Report) -> list[str]:
    """How much there was, and how much of it was really checked."""
    counts = tally(*report.derivations)
    steps = counts.total()
    if not steps:
        return [NOTHING_FOUND]
    claims = steps - counts[Verdict.GIVEN]
    holding = counts[Verdict.PROVED] + counts[Verdict.TESTED]
    size = f"{plural(steps, 'step')}: {counted(counts)}."
    if not claims:
        return [size, "No step makes a claim, so nothing was checked."]
    decided = holding + counts[Verdict.BROKEN]
    checked = f"Checked {decided:,} of {plural(claims, 'claim')} ({100 * decided // claims}%)"
    where = f"in {plural(len(report.derivations), 'derivation')}"
    return [size, f"{checked} {where}; {holding:,} {'holds' if holding == 1 else 'hold'}."]


def instance(entry: Entry) -> list[str]:
    """The counterexample's values, as `x = 1`."""
    example = entry.result.counterexample
    return [f"{name} = {value}" for name, value in example.values] if example else []


def sides(entry: Entry) -> list[str]:
    """What the counterexample makes of each side."""
    example, against = entry.result.counterexample, entry.result.against
    if not example:
        return []
    names = (f"step {against}", f"step {entry.number}") if against else ("left side", "right side")
    values = zip(names, (example.left, example.right), strict=True)
    lines = [f"{name} = {value}" for name, value in values if value]
    return [*lines, example.remark] if example.remark else lines


def advice(entry: Entry) -> str:
    return entry.result.advice or ("this version holds" if entry.result.suggestion else "")


def notes(entry: Entry) -> Iterator[str]:
    yield from entry.result.notes
    if entry.result.excused:
        yield "a known fault: with the erratum, this step holds"


def justification(entry: Entry) -> str:
    """Why a step that is not at fault has its verdict."""
    result = entry.result
    return ", ".join(result.rules) if result.verdict is Verdict.PROVED and result.rules else result.message
