"""Lines for a terminal: only text that it can show, at its width, printed in one go."""

from __future__ import annotations

import unicodedata
from functools import cache

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from prml_check.model import Verdict

Piece = str | tuple[str, str]  # text, or text and its style

VERDICT_STYLES = {
    Verdict.PROVED: "green",
    Verdict.TESTED: "cyan",
    Verdict.GIVEN: "dim",
    Verdict.BROKEN: "bold red",
    Verdict.UNDECIDED: "bold yellow",
    Verdict.UNREADABLE: "bold magenta",
}
CUT = "..."

_NARROWEST, _WIDEST = 40, 140
_IN_ASCII = {
    **{"−": "-", "±": "+-", "·": "*", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~=", "∼": "~"},
    **{"⇔": "<=>", "⇒": "=>", "⇐": "<=", "→": "->", "∝": "\\propto", "⊥": "\\perp", "∈": "in", "∞": "inf"},
    **{"∑": "sum", "∏": "prod", "∫": "int", "√": "sqrt", "∂": "d", "∇": "grad", "‖": "||", "′": "'"},
    **{"⁻": "^-", "…": "...", "\u0302": "^", "\u0303": "~", "\u0304": "_bar"},
}
_SCRIPT_MARKS = {"<sub>": "_", "<super>": "^"}


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._encoding = console.encoding
        self._segments: list[Segment] = []
        self.width = min(max(console.width, _NARROWEST), _WIDEST)
        self.has_unicode = self._encoding.startswith("utf")

    def safe(self, text: str) -> str:
        """The text without control characters, and with what the encoding lacks spelt out."""
        if text.isprintable() and (self.has_unicode or text.isascii()):
            return text
        return "".join(_shown(character, self._encoding) for character in text)

    def line(self, *pieces: Piece) -> None:
        for piece in pieces:
            text, style = (piece, "") if isinstance(piece, str) else piece
            self._segments.append(Segment(self.safe(text), Style.parse(style) if style else None))
        self._segments.append(Segment.line())

    def paragraph(self, lead: Piece, text: str, style: str = "", indent: int | None = None) -> None:
        """`lead`, then `text` wrapped at spaces; later lines are indented, by default as far as the first."""
        start = cell_len(lead if isinstance(lead, str) else lead[0])
        indent = start if indent is None else indent
        for row in _wrap(self.safe(text), self.width - start, self.width - indent):
            self.line(lead, (row, style))
            lead = " " * indent

    def fit(self, text: str, width: int) -> str:
        """The text padded, or cut, to a width."""
        text = self.safe(text)
        return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 3) + CUT

    def flush(self) -> None:
        self._console.print(Segments(self._segments), end="", soft_wrap=True)
        self._segments = []


def _wrap(text: str, first: int, later: int) -> list[str]:
    rows = [""]
    for word in text.split():
        room = first if len(rows) == 1 else later
        joined = f"{rows[-1]} {word}" if rows[-1] else word
        if cell_len(joined) <= room:
            rows[-1] = joined
        else:
            rows[-1:] = [rows[-1], *chop_cells(word, later)] if rows[-1] else chop_cells(word, max(room, 2))
    return rows


@cache
def _shown(character: str, encoding: str) -> str:
    if character.isspace():
        return " "
    if character.isprintable() and character.encode(encoding, "ignore"):
        return character
    if character in _IN_ASCII:
        return _IN_ASCII[character]
    plain = unicodedata.normalize("NFKD", character)
    if plain != character:
        mark = _SCRIPT_MARKS.get(unicodedata.decomposition(character).partition(" ")[0], "")
        return mark + "".join(_shown(part, encoding) for part in plain)
    name = unicodedata.name(character, "")
    if name.startswith("GREEK") and " LETTER " in name:
        letter = name.split()[-1].lower().replace("lamda", "lambda")
        return letter.title() if character.isupper() else letter
    return character.encode("unicode_escape").decode()
