"""How letters and marks look, for the printers of Unicode and MathML alike."""

from __future__ import annotations

import unicodedata
from functools import cache
from typing import NamedTuple

from prml_check.latex import syntax as s


class Mark(NamedTuple):
    combining: str
    spacing: str


ACCENTS = {
    "hat": Mark("\u0302", "ˆ"),
    "bar": Mark("\u0304", "¯"),
    "tilde": Mark("\u0303", "˜"),
    "dot": Mark("\u0307", "˙"),
    "ddot": Mark("\u0308", "¨"),
    "check": Mark("\u030c", "ˇ"),
    "breve": Mark("\u0306", "˘"),
    "underline": Mark("\u0332", "_"),
}
BIG_OPERATORS = frozenset("∑∏∫∬∭")
LINK_WORDS = frozenset({"and", "or", "for"})

_ALPHABETS = {"bold": "BOLD", "script": "SCRIPT", "blackboard": "DOUBLE-STRUCK"}


@cache
def styled(text: str, font: str) -> str:
    """Unicode's own bold, script and double-struck letters: terminals and browsers keep no other kind."""
    alphabet = _ALPHABETS.get(font)
    return "".join(_in_alphabet(letter, alphabet) for letter in text) if alphabet else text


def _in_alphabet(letter: str, alphabet: str) -> str:
    words = unicodedata.name(letter, "").split()
    name = " ".join(word for word in words if word not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
    for prefix in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
        except KeyError:
            continue
    return letter


def is_spaced(before: s.Syntax, after: s.Syntax) -> bool:
    """Whether a typesetter parts two factors: around a word such as `ln`, and before a differential."""
    if _is_word(after) or (isinstance(after, s.Name) and (after.text, after.font) == ("d", "upright")):
        return not isinstance(before, s.Sign)
    bracketed = isinstance(after.base if isinstance(after, s.Scripts) else after, s.Group)
    return _is_word(before) and not bracketed


def _is_word(node: s.Syntax) -> bool:
    node = node.base if isinstance(node, s.Scripts) else node
    return isinstance(node, s.Name) and len(node.text) > 1
