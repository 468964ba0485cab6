"""Cutting the body of a display into the rows that are its steps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prml_check.model import Span

# Environments that only stack rows. Any other (a matrix, `cases`) keeps its `\\` to itself.
STACKING = (
    "align|alignat|aligned|alignedat|displaymath|dmath|eqnarray|equation|flalign|gather|gathered"
    "|IEEEeqnarray|multline|multlined|split"
)

_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_PIECE = re.compile(
    rf"""(?P<skip>%[^\n]*|\s+)
    |(?P<wrapper>\\begin\s*\{{(?:alignat|alignedat|IEEEeqnarray)\*?\}}\s*{_GROUP}
        |\\(?:begin|end)\s*\{{(?:{STACKING})\*?\}}(?:\[[tbc]\])?)
    |(?P<newline>\\\\\*?(?:\[\s*-?[\d.]+\s*(?:[a-z]{{2}}|\\[a-z]+)\s*\])?|\\(?:cr|newline)(?![a-zA-Z])
        |\\(?:short)?intertext\s*{_GROUP})
    |(?P<label>\\(?:label|tag)\*?\s*{_GROUP})
    |(?P<layout>\\(?:[hv]?phantom|[hv]space)\*?\s*{_GROUP}|\\[,;:!\s]|[&~]
        |\\(?:nonumber|notag|q?quad|displaystyle|displaybreak|qedhere|[bB]igg?[lr]?)(?![a-zA-Z])
        |\\(?:left|right)\s*\.|\\(?:mbox|text)\{{\s*\}}|(?<![\w}}])\{{\}})
    |(?P<opening>\\begin\s*\{{[^{{}}]*\}}|\{{)
    |(?P<closing>\\end\s*\{{[^{{}}]*\}}|\}})
    |(?P<mark>\\[a-zA-Z]+|\\.|.)""",
    re.VERBOSE | re.DOTALL,
)


def _commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


_RELATIONS = set("=<>≤≥≠≈∝≡∼") | _commands(
    "le leq leqq leqslant ge geq geqq geqslant lt gt ne neq approx simeq sim equiv propto coloneqq "
    "triangleq doteq overset stackrel"
)
_ARROWS = set("⇔⇒⟺⟹") | _commands(
    "Leftrightarrow Rightarrow Longleftrightarrow Longrightarrow iff implies therefore"
)
_OPERATORS = set("+×·/") | _commands("times cdot pm mp otimes odot div")
_MINUS = set("-−")
_BRACES = _commands("{ lbrace")
_OPENERS = set("([") | _commands("{ lbrace lbrack langle")
_CLOSERS = set(")]") | _commands("} rbrace rbrack rangle")


@dataclass
class _Line:
    """What stands between two `\\\\`, as far as joining needs to know it."""

    start: int
    end: int
    first: str = ""
    last: str = ""
    first_start: int = 0
    last_start: int = 0
    open_brackets: int = 0
    has_relation: bool = False


def split_rows(text: str) -> list[Span]:
    """The non-empty rows of an `align` body. A row that only continues the one above is joined to it."""
    rows: list[_Line] = []
    for line in _lines(text):
        if not line.first:
            continue
        if rows and _continues(rows[-1], line):
            row = rows[-1]
            row.end, row.last, row.last_start = line.end, line.last, line.last_start
            row.open_brackets += line.open_brackets
            row.has_relation |= line.has_relation
            continue
        if rows and rows[-1].last == line.first in _RELATIONS and rows[-1].last_start > rows[-1].first_start:
            # Some typographers repeat the sign on both sides of the break.
            rows[-1].end = len(text[: rows[-1].last_start].rstrip())
        rows.append(line)
    return [Span(row.start, row.end) for row in rows]


def _continues(row: _Line, line: _Line) -> bool:
    if line.first in _RELATIONS or line.first in _ARROWS:
        return False
    if row.last in _OPERATORS or row.last in _MINUS or row.last in _RELATIONS or line.first in _OPERATORS:
        return True
    if row.open_brackets > 0 and (line.open_brackets < 0 or not line.has_relation):
        return True
    return line.first in _MINUS and not line.has_relation and row.last not in (",", ".")


def _lines(text: str) -> Iterator[_Line]:
    pieces = [piece for piece in _PIECE.finditer(text) if piece.lastgroup != "skip"]
    partners = _partners(pieces)
    line: _Line | None = None
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        index = partners.get(index, index) + 1
        if piece.lastgroup == "newline":
            if line:
                yield line
            line = None
        elif piece.lastgroup in ("wrapper", "label") and not (line and line.first):
            line = None
        elif piece.lastgroup != "wrapper" or pieces[index - 1] is not piece:
            line = line or _Line(piece.start(), piece.end())
            line.end = pieces[index - 1].end()
            if piece.lastgroup not in ("layout", "label"):
                _note(line, piece)
    if line:
        yield line


def _note(line: _Line, piece: re.Match[str]) -> None:
    mark = piece[0]
    if not line.first:
        line.first, line.first_start = mark, piece.start()
    line.last, line.last_start = mark, piece.start()
    line.open_brackets += (mark in _OPENERS) - (mark in _CLOSERS)
    line.has_relation |= line.open_brackets <= 0 and (mark in _RELATIONS or mark in _ARROWS)


def _partners(pieces: list[re.Match[str]]) -> dict[int, int]:
    """Where each group or environment closes. One that never closes must not swallow the rows below it."""
    partners: dict[int, int] = {}
    braces: list[int] = []
    environments: list[int] = []
    for index, piece in enumerate(pieces):
        waiting = braces if len(piece[0]) == 1 else environments
        if piece.lastgroup == "opening" or (piece.lastgroup == "wrapper" and "begin" in piece[0]):
            waiting.append(index)
        elif waiting and (piece.lastgroup == "closing" or piece.lastgroup == "wrapper"):
            opening = waiting.pop()
            # Rows stacked behind a brace are cases, not steps.
            if pieces[opening].lastgroup != "wrapper" or (opening and pieces[opening - 1][0] in _BRACES):
                partners[opening] = index
    return partners
