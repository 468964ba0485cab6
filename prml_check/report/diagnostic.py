"""One faulty step, told as a compiler would: the place, the source with carets, the evidence, the repair."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len

from prml_check.model import Tex
from prml_check.report import wording
from prml_check.report.entries import Entry
from prml_check.report.screen import CUT, VERDICT_STYLES, Piece, Screen
from prml_check.report.splices import Source, Splice, apply, differences

_FRAME = "blue"
_MOST_LINES = 4  # of one culprit or one repair


class _Excerpt(NamedTuple):
    """A line of the file, of which `text[start:end]` matters."""

    number: int
    text: str
    start: int
    end: int


def draw(screen: Screen, entry: Entry, source: Source | None) -> None:
    _Diagnostic(screen, entry, source).draw()


class _Diagnostic:
    def __init__(self, screen: Screen, entry: Entry, source: Source | None) -> None:
        self.screen, self.entry, self.source = screen, entry, source
        self.style = VERDICT_STYLES[entry.result.verdict]
        tex = entry.step.tex
        self.gutter = len(str(tex.locate(len(tex.text))[0]))
        self.room = screen.width - self.gutter - len(" | ")

    def draw(self) -> None:
        screen, entry, result = self.screen, self.entry, self.entry.result
        headline = f"{wording.step_name(entry)}: {result.message}"
        screen.paragraph((f"{result.verdict}: ", self.style), headline, "bold", indent=4)
        line, column = entry.position
        cell = f" (cell {entry.step.cell})" if entry.step.cell is not None else ""
        screen.line((" " * self.gutter + "--> ", _FRAME), f"{entry.derivation.file}:{line}:{column}{cell}")
        self._source()
        self._counterexample()
        if advice := wording.advice(entry):
            screen.paragraph(("help: ", "bold cyan"), advice, indent=4)
        self._repair()
        for note in wording.notes(entry):
            screen.paragraph(("note: ", "bold"), note, indent=4)

    def _source(self) -> None:
        entry = self.entry
        culprit = self._excerpts(entry.step.tex, *entry.focus)[:_MOST_LINES]
        self._margin("", "|")
        if (earlier := self._earlier()) and earlier.number < culprit[0].number:
            self._margin(earlier.number, "| ", "".join(self._window(earlier)))
            if earlier.number + 1 < culprit[0].number:
                self._margin("", ":")
        for excerpt in culprit:
            before, marked, after = self._window(excerpt if entry.result.culprit else excerpt._replace(end=0))
            self._margin(excerpt.number, "| ", before, (marked, self.style), after)
            if entry.result.culprit:
                label = entry.result.label if excerpt is culprit[-1] else ""
                self._carets(cell_len(before), max(1, cell_len(marked)), self.screen.safe(label))
        self._margin("", "|")

    def _earlier(self) -> _Excerpt | None:
        """The step that this one was compared with, at the place that answers to the culprit."""
        entry = self.entry
        if entry.result.against is None:
            return None
        tex = entry.derivation.steps[entry.result.against - 1].tex
        at = entry.focus.start
        for start, end, text in differences(entry.step.tex.text, tex.text):
            if start < entry.focus.start:
                at += len(text) - (end - start) if end <= entry.focus.start else start - entry.focus.start
        at = max(0, min(at, len(tex.text) - 1))
        return self._excerpts(tex, at, min(len(tex.text), at + entry.focus.end - entry.focus.start))[0]

    def _excerpts(self, tex: Tex, start: int, end: int) -> list[_Excerpt]:
        """The lines that hold a piece of LaTeX. Without the file, the LaTeX itself stands in for them."""
        if self.source is None:
            return [_Excerpt(tex.line, tex.text, start, end)]
        (first, left), (last, right) = tex.locate(start), tex.locate(max(start, end - 1))
        excerpts = []
        for number in range(first, last + 1):
            text = self.source.line(number)
            begin = left - 1 if number == first else len(text) - len(text.lstrip())
            excerpts.append(_Excerpt(number, text, begin, right if number == last else len(text)))
        return excerpts

    def _window(self, excerpt: _Excerpt, lead: int | None = None) -> tuple[str, str, str]:
        """What stands before, in and after the part that matters, cut to fit one line."""
        _, text, start, end = excerpt
        end, room = max(start, end), self.room
        # Slicing first keeps the work small when the line is huge.
        parts = (
            text[max(0, start - 2 * room) : start],
            text[start:end][: 2 * room],
            text[end : end + 2 * room],
        )
        before, marked, after = map(self.screen.safe, parts)
        if lead is None:
            spare = room - cell_len(marked)
            lead = max(room // 5, spare - min(cell_len(after), max(spare // 3, len(CUT))))
        if cell_len(before) > lead:
            before = CUT + _first_cells(before[::-1], lead - len(CUT))[::-1]
        left = room - cell_len(before)
        if cell_len(marked + after) <= left:
            return before, marked, after
        kept = _first_cells(marked + after, left - len(CUT))
        return before, kept[: len(marked)], kept[len(marked) :] + CUT

    def _carets(self, indent: int, length: int, label: str) -> None:
        """The label goes after the carets, or where there is no room before or below them."""
        carets, needed = "^" * length, cell_len(label) + 1
        if not label or indent + length + needed <= self.room:
            self._margin("", "| ", " " * indent, (f"{carets} {label}".rstrip(), self.style))
        elif needed <= indent:
            self._margin("", "| ", " " * (indent - needed), (f"{label} {carets}", self.style))
        else:
            self._carets(indent, length, "")
            lead = " " * self.gutter + " | " + " " * max(0, min(indent, self.room - needed))
            self.screen.paragraph((lead, _FRAME), label, self.style)

    def _counterexample(self) -> None:
        if not self.entry.result.counterexample:
            return
        screen, values = self.screen, wording.instance(self.entry)
        lead, together = "counterexample: ", ", ".join(values) or "the sides are plain numbers"
        if cell_len(screen.safe(lead + together)) <= screen.width:
            screen.line((lead, "bold"), together)
        else:
            screen.line((lead.rstrip(), "bold"))
            for row in _packed([screen.safe(value) for value in values], screen.width - 4):
                screen.paragraph("  ", row, indent=6)
        for side in wording.sides(self.entry):
            screen.paragraph("    ", side, indent=8)

    def _repair(self) -> None:
        tex, suggestion, source = self.entry.step.tex, self.entry.result.suggestion, self.source
        if suggestion is None:
            return
        splices = source.repair(self.entry) if source else []
        if not source or not splices:
            self._change(tex.line, tex.text, differences(tex.text, suggestion), 0)
            return
        by_line: dict[int, list[Splice]] = {}
        for splice in splices:
            by_line.setdefault(source.line_at(splice.start), []).append(splice)
        for number in sorted(by_line)[:_MOST_LINES]:
            self._change(number, source.line(number), by_line[number], source.offset(number))

    def _change(self, number: int, old: str, splices: list[Splice], offset: int) -> None:
        """A line before and after, cut at the same place so that the change lines up."""
        if not splices:
            return
        new = apply(old, splices, offset)
        start = min(splice.start for splice in splices) - offset
        end = max(splice.end for splice in splices) - offset
        removed, added = (
            _Excerpt(number, old, start, end),
            _Excerpt(number, new, start, end + len(new) - len(old)),
        )
        lead = min(cell_len(self._window(excerpt)[0]) for excerpt in (removed, added))
        for sign, colour, excerpt in (("-", "red", removed), ("+", "green", added)):
            before, marked, after = self._window(excerpt, lead)
            self._margin(number, "", (f"{sign} ", colour), before, (marked, f"bold {colour}"), after)

    def _margin(self, number: int | str, bar: str, *pieces: Piece) -> None:
        self.screen.line((f"{number:>{self.gutter}} {bar}", _FRAME), *pieces)


def _first_cells(text: str, width: int) -> str:
    text = text[: max(0, width)]
    while cell_len(text) > max(0, width):
        text = text[:-1]
    return text


def _packed(values: list[str], width: int) -> list[str]:
    """Rows of as many whole values as fit."""
    rows: list[str] = []
    for value in values:
        if rows and cell_len(f"{rows[-1]}, {value}") <= width:
            rows[-1] += f", {value}"
        else:
            rows.append(value)
    return rows
