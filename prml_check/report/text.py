"""The report for a terminal: an overview or every step, then the faults, then the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from rich.cells import cell_len
from rich.console import Console

from prml_check.model import Checked, Report, Verdict
from prml_check.report import diagnostic, wording
from prml_check.report.entries import Entry, all_entries, entries, tally, worst
from prml_check.report.screen import VERDICT_STYLES, Screen
from prml_check.report.splices import Source

_STATUS_WIDTH = len(Verdict.UNREADABLE)
_LONGEST_NAME = 32


def print_report(
    report: Report,
    console: Console,
    *,
    every_step: bool,
    list_undecided: bool,
    allow_errata: bool,
    sources: Mapping[str, str],
) -> None:
    """`sources` maps a file's name to its text. `list_undecided` tells of a document's open steps too."""
    screen = Screen(console)
    if every_step:
        for checked in report.derivations:
            _print_derivation(screen, checked)
    elif report.derivations:
        _print_overview(screen, report, allow_errata)

    unsettled = [entry for entry in all_entries(report) if not entry.is_settled]
    told = [entry for entry in unsettled if list_undecided or entry.stands_out]
    untold = len(unsettled) - len(told)
    if allow_errata and not every_step:
        # A new fault must not drown among the known ones.
        told = [entry for entry in told if not entry.result.excused] or told

    @cache
    def source(file: str) -> Source | None:
        return Source(sources[file]) if file in sources else None

    for entry in told:
        diagnostic.draw(screen, entry, source(entry.derivation.file))
        screen.line()
    for problem in report.problems:
        screen.paragraph(("error: ", "bold red"), problem.message, "bold", indent=4)
        screen.line((" --> ", "blue"), f"{problem.file}:{problem.line}")
        screen.line()
    for sentence in _closing(report, untold, allow_errata):
        screen.paragraph("", sentence)
    screen.flush()


def _closing(report: Report, untold: int, allow_errata: bool) -> Iterator[str]:
    if report.derivations or not report.problems:
        yield from wording.totals(report)
    if untold:
        yield f"{wording.plural(untold, 'step')} could not be checked; --undecided says why."
    if known := sum(entry.result.excused for entry in all_entries(report)):
        faults = f"{wording.plural(known, 'fault')} with an erratum that holds"
        yield f"Allowed {faults}." if allow_errata else f"--allow-errata would let pass {faults}."
    if report.problems:
        yield f"{wording.plural(len(report.problems), 'error')} kept some input from being checked."


# The overview


def _print_overview(screen: Screen, report: Report, allow_errata: bool) -> None:
    """A line for each derivation of a YAML file, and one for each document."""
    groups: dict[tuple[str, str], list[Checked]] = {}
    for checked in report.derivations:
        derivation = checked.derivation
        groups.setdefault((derivation.file, "" if derivation.from_document else derivation.id), []).append(
            checked
        )
    name_width = min(_LONGEST_NAME, max(cell_len(screen.safe(name)) for _, name in groups))
    for (file, name), group in groups.items():
        steps = [entry for checked in group for entry in entries(checked)]
        if group[0].derivation.from_document:
            status = _status([entry for entry in steps if entry.is_settled or entry.stands_out], allow_errata)
            screen.paragraph(status, f"{file}: {wording.counted(tally(*group))}")
            continue
        lead = screen.safe(name).ljust(name_width) + "  "
        outcome = _outcome(steps)
        room = screen.width - _STATUS_WIDTH - cell_len(lead) - len(outcome) - 3
        title = screen.fit(group[0].derivation.title, room) + "  " if room > 3 else ""
        screen.line(_status(steps, allow_errata), (lead, "bold"), title, (outcome, "dim"))
        _print_notes(screen, steps)
    screen.line()


def _status(steps: list[Entry], allow_errata: bool) -> tuple[str, str]:
    counted = [entry.result for entry in steps if not (allow_errata and entry.result.excused)]
    verdict = worst(result.verdict for result in counted)
    word, style = str(verdict), VERDICT_STYLES[verdict]
    if len(counted) < len(steps) and not verdict.flagged and verdict is not Verdict.UNDECIDED:
        word, style = "erratum", "yellow"
    elif verdict is Verdict.GIVEN:
        word = "unchecked"
    return word.ljust(_STATUS_WIDTH + 1), style


def _outcome(steps: list[Entry]) -> str:
    """Where the faults are, or else how the claims hold."""
    if faulty := [str(entry.number) for entry in steps if not entry.is_settled]:
        listed = ", ".join(faulty[:3] + ["..."] * (len(faulty) > 3))
        return f"at step{'s' * (len(faulty) > 1)} {listed}"
    holding = Counter(entry.result.verdict for entry in steps if entry.result.verdict.holds)
    return wording.counted(holding) or "no claim"


def _print_notes(screen: Screen, steps: list[Entry]) -> None:
    """What was inferred or narrowed in steps that hold, each said once."""
    numbers: dict[str, list[int]] = {}
    for entry in steps:
        for note in entry.result.notes if entry.is_settled else ():
            numbers.setdefault(note, []).append(entry.number)
    for note, found in numbers.items():
        where = f"step{'s' * (len(found) > 1)} {', '.join(map(str, found))}"
        screen.paragraph(" " * (_STATUS_WIDTH + 3), f"{where}: {note}", "dim")


# Step by step


def _print_derivation(screen: Screen, checked: Checked) -> None:
    from prml_check.report.unicode import readable  # an overview has no need of the parser

    derivation = checked.derivation

    def shown(tex: str) -> str:
        return readable(tex, derivation.macros) if screen.has_unicode else tex

    screen.paragraph("", f"({derivation.id}) {derivation.title}", "bold", indent=4)
    screen.line((f"{derivation.file}:{derivation.line}", "dim"))
    if derivation.uses:
        screen.paragraph(("  uses   ", "dim"), ", ".join(f"({used})" for used in derivation.uses))
    for symbols, kind in derivation.symbols:
        screen.paragraph(("  let    ", "dim"), f"{shown(symbols.text)}: {kind}")
    for given in derivation.given:
        screen.paragraph(("  given  ", "dim"), shown(given.text), indent=11)
    screen.line()
    width = len(str(len(derivation.steps))) + 2
    margin = " " * (width + 2)
    details = margin + " " * (_STATUS_WIDTH + 3)
    for entry in entries(checked):
        result = entry.result
        for given in entry.step.given:
            screen.paragraph((margin + "from here, ", "dim"), shown(given.text))
        style = VERDICT_STYLES[result.verdict] if result.verdict.flagged else ""
        screen.paragraph((f"{entry.number:>{width}}  ", "blue"), shown(entry.step.tex.text), style, width + 6)
        verdict = f"{margin}  {result.verdict:<{_STATUS_WIDTH}} ", VERDICT_STYLES[result.verdict]
        screen.paragraph(verdict, wording.justification(entry), "dim")
        for given_used in result.givens_used:
            screen.paragraph(details, f"using {shown(given_used)}", "dim", len(details) + 2)
        if entry.step.why:
            screen.paragraph(details, f"why: {entry.step.why}", "dim")
        for note in result.notes if entry.is_settled else ():
            screen.paragraph(details, f"note: {note}", "dim")
    screen.line()
