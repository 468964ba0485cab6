"""How letters and marks look, for the printers of Unicode and MathML alike."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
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
_INTEGRALS = frozenset("∫∬∭∮")
BIG_OPERATORS = _INTEGRALS | frozenset("∑∏⋂⋃")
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


def head(node: s.Syntax) -> str:
    """The text of a name or sign, scripts aside."""
    node = node.base if isinstance(node, s.Scripts) else node
    return node.text if isinstance(node, s.Name | s.Sign) else ""


def is_spaced(items: Sequence[s.Syntax], at: int) -> bool:
    """Whether a typesetter sets a factor apart: around a word such as `ln`, before a differential."""
    before, after = items[at - 1], items[at]
    if len(head(after)) > 1 or (head(after) == "d" and any(head(item) in _INTEGRALS for item in items[:at])):
        return not isinstance(before, s.Sign)
    bracketed = isinstance(after.base if isinstance(after, s.Scripts) else after, s.Group)
    return len(head(before)) > 1 and not bracketed
