"""Cuts a row into its statements, and sets its remarks aside."""

from dataclasses import dataclass, field

from prml_check.latex import symbols
from prml_check.latex.bars import CLOSING, OPENING
from prml_check.latex.lexemes import Lexeme
from prml_check.model import Span

_PUNCTUATION = frozenset({",", ".", ";", ":", "gap"})
_CONNECTIVES = {"∨": "or", "∧": "and"}
_CONTINUING = frozenset({"+", "−", "±", "∓", "·", "×", "/", "÷"})


@dataclass
class Piece:
    link: str
    lexemes: list[Lexeme] = field(default_factory=list)
    has_relation: bool = False

    @property
    def is_complete(self) -> bool:
        """Whether it could end here."""
        last = self.lexemes[-1] if self.lexemes else None
        return last is not None and last.kind != "relation" and last.text not in _CONTINUING


def cut(lexemes: list[Lexeme]) -> tuple[list[Piece], Span | None]:
    """The statements (an empty last one stands for a trailing arrow) and the remark after them."""
    units = _units(lexemes)
    while units and units[-1][0].kind in _PUNCTUATION:
        units.pop()
    pieces, remark = [Piece("")], None
    for position, unit in enumerate(units):
        piece = pieces[-1]
        link = _link(piece, units, position) if len(unit) == 1 else None
        if not position and len(units) > 1 and _is_an_aside(unit):
            continue
        if link == "remark" or (unit is units[-1] and piece.is_complete and _is_an_aside(unit)):
            remark = Span(unit[0].start, units[-1][-1].end)
            break
        if link is None:
            piece.lexemes += [lexeme for lexeme in unit if lexeme.kind != "gap"]
            piece.has_relation = piece.has_relation or unit[0].kind == "relation"
        elif link and piece.lexemes:
            pieces.append(Piece(link))
        elif link:
            piece.link = piece.link if piece.link in symbols.ARROWS.values() else link
    for piece in pieces:
        while piece.lexemes and piece.lexemes[-1].kind in _PUNCTUATION:
            piece.lexemes.pop()
    return pieces, remark


def _is_an_aside(unit: list[Lexeme]) -> bool:
    """Words in brackets, in a script that sets no space before them."""
    words = (lexeme.text for lexeme in unit if lexeme.kind == "prose")
    return unit[0].text == "(" and any(not word.isascii() for word in words)


def _units(lexemes: list[Lexeme]) -> list[list[Lexeme]]:
    """Each lexeme outside brackets alone, and each outermost bracket with all that it holds."""
    units: list[list[Lexeme]] = []
    depth = 0
    for position, lexeme in enumerate(lexemes):
        if depth:
            units[-1].append(lexeme)
        else:
            units.append([lexeme])
        follows = lexemes[position + 1].kind if position + 1 < len(lexemes) else ""
        if lexeme.kind in OPENING and not (
            lexeme.text == "{" and follows == "begin" and lexeme.kind == "open"
        ):
            depth += 1
        elif lexeme.kind in CLOSING:
            depth = max(0, depth - 1)
    return units


def _link(piece: Piece, units: list[list[Lexeme]], at: int) -> str | None:
    """The link that this lexeme starts, "remark", "" if it is layout, or None if it is mathematics."""
    lexeme = units[at][0]
    if lexeme.kind == "arrow":
        return lexeme.text
    if lexeme.text == "→" and (not piece.lexemes or (piece.has_relation and _relates(units, at + 1))):
        return "⇒"
    if lexeme.kind == "prose" or (lexeme.kind == "word" and _is_comment(piece, units, at)):
        link = symbols.LINKS.get(lexeme.text.lower().strip(" ,:"))
        if link and _relates(units, at + 1):
            return link
        if not piece.lexemes and piece.link not in ("and", "or", "for"):
            return ""
        return "remark" if piece.is_complete or not piece.lexemes else None
    if lexeme.text in _CONNECTIVES and piece.has_relation and _relates(units, at + 1):
        return _CONNECTIVES[lexeme.text]
    if lexeme.kind == "gap":
        return _after_gap(piece, units, at)
    if lexeme.kind in (",", ";") and not piece.lexemes:
        return ""
    if lexeme.kind in (",", ";") and piece.has_relation and _relates(units, at + 1):
        return None if _inside_list(units, at) else "for" if piece.link == "for" else "and"
    return None


def _after_gap(piece: Piece, units: list[list[Lexeme]], at: int) -> str:
    following = next(unit for unit in units[at:] if unit[0].kind != "gap")
    first = following[0]
    if not piece.is_complete or first.kind in ("relation", "arrow") or first.text in _CONTINUING:
        return ""
    if first.text in _CONNECTIVES:
        return ""
    if units[at][0].text == "&":
        if piece.has_relation and _relates(units, at + 1) and units[at + 1][0].text != "&":
            return "and"
        return "remark" if piece.has_relation or units[at + 1][0].text == "&" else ""
    if first.text in ("(", "[") and following is units[-1]:
        kinds = {lexeme.kind for lexeme in following[1:-1]}
        if kinds & {"prose", "word"} or kinds <= {"digit", "."} or following[1].kind == "relation":
            return "remark"
        if "relation" in kinds:
            return "for"
    if first.text == "…" and not any(unit[0].text in _CONTINUING for unit in units[at:]):
        return "remark"
    return "and" if piece.has_relation and _relates(units, at + 1) else ""


def _relates(units: list[list[Lexeme]], start: int) -> bool:
    """Whether the statement that would start here has a relation."""
    begun = False
    for unit in units[start : start + 200]:
        kind = unit[0].kind
        if kind == "relation":
            return begun
        if kind in ("arrow", "prose") or (begun and unit[0].text == "quad"):
            return False
        begun = begun or kind != "gap"
    return False


def _inside_list(units: list[list[Lexeme]], comma: int) -> bool:
    """Whether the comma is one of `1, 2, …, N`."""
    before, after = units[comma - 1][0], [unit[0].text for unit in units[comma + 1 : comma + 4]]
    return before.text == "…" or after[:1] == ["…"] or after[1:] == [",", "…"]


def _is_comment(piece: Piece, units: list[list[Lexeme]], at: int) -> bool:
    """Whether one word in \\text comments on the mathematics, rather than names something in it."""
    word = units[at][0].text
    following = units[at + 1][0].kind if at + 1 < len(units) else "gap"
    before = units[at - 1][0] if at else None
    if not piece.is_complete or before is None or before.kind in ("^", "_"):
        return False
    if before.text == "quad" and following != "relation":
        return True
    return following == "gap" and len(word) > 3 and word[1:].islower()
