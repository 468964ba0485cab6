"""Gathering a document's displays into derivations, one for each section."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from prml_check.latex.definitions import define, holds_definition, without_definitions
from prml_check.latex.rows import split_rows
from prml_check.model import Derivation, InputError, Macro, Problem, Setting, Span, Step, Tex
from prml_check.sources.documents.directives import MARK, Directives
from prml_check.sources.documents.display import (
    COMMENT,
    LABEL,
    label_name,
    undo_markup,
    unwrap,
    without_comments,
)
from prml_check.sources.documents.markup import Markup, read_heading
from prml_check.sources.documents.positions import cut
from prml_check.sources.documents.project import Project
from prml_check.sources.documents.scanner import CITATION, Kind, scan

# A longer section is cut, so that it spreads over cores and an edit rechecks little.
MAX_DISPLAYS = 60
MAX_INHERITED = 30  # equations
MAX_CITED_LENGTH = 4_000
MAX_DISPLAY_LENGTH = 200_000  # a longer one is left whole, for the parser to refuse

_DEFINITION = re.compile(r"[^=]{1,60}=.{1,600}", re.S)


@dataclass
class _Row:
    tex: Tex
    cell: int | None
    opens_display: bool = False
    above: list[str] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    directives: Directives = field(default_factory=Directives)


@dataclass
class _Section:
    title: str
    line: int
    headings: list[tuple[int, Directives]]  # what was said under each enclosing heading, by level
    rows: list[_Row] = field(default_factory=list)
    displays: int = 0
    below: list[str] = field(default_factory=list)
    macros: dict[str, Macro] = field(default_factory=dict)
    earlier: tuple[str, ...] = ()


class Sections:
    """Is fed a document's texts in order, then hands over its derivations."""

    def __init__(self, file: str, markup: Markup, project: Project, macros: dict[str, Macro]) -> None:
        self.file, self.markup, self.project, self.macros = file, markup, project, macros
        self.problems: list[Problem] = []
        self._sections = [_Section("", 1, [(0, Directives())])]
        self._labelled: dict[str, str] = {}
        self._equations: deque[str] = deque(maxlen=MAX_INHERITED)
        self._last_display = ""
        self._last_display_end = (0, 0)  # its cell and line
        self._cites: list[str] = []
        self._pending = Directives()

    def feed(self, source: Tex, cell: int | None = None) -> None:
        macros = dict(self.macros)
        define(macros, source.text)
        for kind, start, end in scan(source.text, self.markup, macros):
            typed = source.text[start:end]
            if kind is Kind.DISPLAY:
                self._add_display(self._define(undo_markup(cut(source, start, end), self.markup)), cell)
                self._last_display_end = (cell or 0, source.locate(end)[0])
            elif kind is Kind.INLINE:
                formula = self._define(undo_markup(Tex(typed), self.markup)).text.strip()
                self._sections[-1].below += [formula] if formula else []
                self._equations += [formula] if _DEFINITION.fullmatch(formula) else []
                self._cites += re.findall(CITATION, formula) if "ref" in formula else []
            elif kind is Kind.HEADING:
                self._open_section(*read_heading(typed), source.locate(start)[0])
            elif kind is Kind.COMMENT and MARK in typed:
                self._add_comment(cut(source, start, end), cell)
            elif kind is Kind.DEFINITION:
                self._define(Tex(typed))
            elif kind is Kind.INCLUSION:
                self.project.include(self.macros, typed, self.project.file)
            elif kind is Kind.CITATION:
                self._cites.append(typed)
            elif kind is Kind.LABEL:
                self._labelled[label_name(typed)] = self._last_display

    def derivations(self) -> Iterator[Derivation]:
        stem = PurePath(self.file).name
        sections = [section for section in self._sections if section.rows]
        for number, section in enumerate(sections, 1):
            said = [directives for _, directives in section.headings]
            said += [Directives(symbols=row.directives.symbols) for row in section.rows]
            steps = tuple(self._step(row, section) for row in section.rows)
            given = tuple(fact for directives in said for fact in directives.given)
            symbols = tuple(entry for directives in said for entry in directives.symbols)
            wrt = next((tuple(directives.wrt) for directives in reversed(said) if directives.wrt), ())
            texts = [tex.text for tex in (*given, *wrt, *(entry.symbols for entry in symbols))]
            for step in steps:
                assert step.setting is not None
                texts += [tex.text for tex in (step.tex, *step.given, *step.wrt)]
                texts += [
                    *step.setting.above,
                    *step.setting.below,
                    *step.setting.cited,
                    *step.setting.earlier,
                ]
            yield Derivation(
                id=f"{stem}#{number}" if len(sections) > 1 else stem,
                file=self.file,
                steps=steps,
                line=section.line,
                title=" ".join(section.title.split()),
                symbols=symbols,
                given=given,
                wrt=wrt,
                macros=_used(self.macros | section.macros, " ".join(texts)),
                from_document=True,
            )

    def _step(self, row: _Row, section: _Section) -> Step:
        cited = (self._labelled.get(label_name(typed), "") for typed in row.cites)
        below = section.below if row is section.rows[-1] else []
        earlier = section.earlier if row is section.rows[0] else ()
        return Step(
            row.tex,
            wrt=tuple(row.directives.wrt),
            given=tuple(row.directives.given),
            premise=row.directives.ignore,
            cell=row.cell,
            setting=Setting(
                row.opens_display, tuple(row.above), tuple(below), tuple(dict.fromkeys(cited)), earlier
            ),
        )

    def _open_section(self, level: int, title: str, line: int) -> None:
        outer = [entry for entry in self._sections[-1].headings if entry[0] < level]
        self._sections.append(
            _Section(title, line, [*outer, (level, Directives())], earlier=tuple(self._equations))
        )
        self._cites, self._pending = [], Directives()

    def _go_on_in_new_section(self, line: int) -> None:
        old = self._sections[-1]
        carried = Directives()
        for row in old.rows:
            carried.symbols += row.directives.symbols
            carried.given += row.directives.given
        headings = [*old.headings, (old.headings[-1][0], carried)]
        self._sections.append(
            _Section(old.title, line, headings, below=list(old.below), earlier=tuple(self._equations))
        )

    def _define(self, formula: Tex) -> Tex:
        if not holds_definition(formula.text):
            return formula
        formula = without_comments(formula)
        define(self.macros, formula.text)
        return Tex(without_definitions(formula.text), formula.anchors)

    def _read(self, directives: Directives, comment: Tex) -> None:
        try:
            directives.read(comment, self.file)
        except InputError as error:
            self.problems.append(error.problem)

    def _add_comment(self, comment: Tex, cell: int | None) -> None:
        said = Directives()
        self._read(said, comment)
        section = self._sections[-1]
        if said.ignore and self._last_display_end == (cell or 0, comment.line):
            for row in reversed(section.rows):
                row.directives.ignore = True
                if row.opens_display:
                    break
        else:
            self._pending.ignore |= said.ignore
        standing = section.headings[-1][1]
        standing.symbols += said.symbols
        # Before a section's first display it speaks for the whole section, later only for what follows.
        target = self._pending if section.rows else standing
        target.given += said.given
        target.wrt = said.wrt or target.wrt

    def _add_display(self, display: Tex, cell: int | None) -> None:
        plain = without_comments(display)
        body = unwrap(plain)
        spans = split_rows(body.text) if len(body.text) <= MAX_DISPLAY_LENGTH else [Span(0, len(body.text))]
        rows = [_Row(cut(body, *span), cell) for span in spans]
        if not rows:
            return
        self._place_comments(display, rows, [body.locate(span.end - 1)[0] for span in spans])
        self._remember(plain.text, rows)
        section = self._sections[-1]
        used = _used(self.macros, body.text)
        if section.displays >= MAX_DISPLAYS or any(section.macros.get(m.name, m) != m for m in used):
            self._go_on_in_new_section(rows[0].tex.line)
            section = self._sections[-1]
        section.macros.update((macro.name, macro) for macro in used)
        first = rows[0]
        first.opens_display, first.above, first.cites = True, section.below, self._cites
        first.directives.given[:0] = self._pending.given
        for row in rows:
            row.cites += re.findall(CITATION, re.sub(r"(?<=[a-zA-Z}^])\(\d+\)", "", row.tex.text))
            row.directives.ignore |= self._pending.ignore
            row.directives.wrt = row.directives.wrt or self._pending.wrt
        section.rows += rows
        section.displays += 1
        self._equations += filter(_DEFINITION.fullmatch, _equations_in(rows))
        section.below, self._cites, self._pending = [], [], Directives(wrt=self._pending.wrt)

    def _place_comments(self, display: Tex, rows: list[_Row], last_lines: list[int]) -> None:
        """A comment speaks of the row that ends on its line, else of the next one."""
        for found in re.finditer(COMMENT, display.text) if MARK in display.text else ():
            margins = (4, 3) if found[0].startswith("<!--") else (1, 0)
            comment = cut(display, found.start() + margins[0], found.end() - margins[1])
            index = bisect_right(last_lines, comment.line) - 1
            if index < 0 or last_lines[index] < comment.line:
                index = min(index + 1, len(rows) - 1)
            self._read(rows[index].directives, comment)

    def _remember(self, display: str, rows: list[_Row]) -> None:
        joined = r" \\ ".join(row.tex.text for row in rows)
        self._last_display = joined if len(joined) <= MAX_CITED_LENGTH else ""
        for typed in re.findall(LABEL, display):
            self._labelled[label_name(typed)] = self._last_display


def _equations_in(rows: list[_Row]) -> Iterator[str]:
    """Of a chain, only its first row and its last."""
    first = equation = ""
    parts = (part for row in rows for part in re.split(r",\s*\\q?quad", row.tex.text))
    for text in (part.lstrip("& \t\n") for part in parts):
        if not text.startswith("="):
            yield equation
            first = equation = text
        else:
            equation = f"{first} {text}"
    yield equation


def _used(macros: Mapping[str, Macro], text: str) -> tuple[Macro, ...]:
    """Only these can change a verdict, so only these belong in the derivation."""
    found: dict[str, Macro] = {}
    pending = [text] if macros else []
    while pending:
        for name in re.findall(r"\\(?:[a-zA-Z]+|.)", pending.pop()):
            if name in macros and name not in found:
                found[name] = macros[name]
                pending.append(f"{macros[name].body} {macros[name].default}")
    return tuple(found.values())
