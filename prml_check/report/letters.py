"""How letters and marks look, for the printers of Unicode and MathML alike."""

from __future__ import annotations

from collections.abc import Sequence

from prml_check.latex import syntax as s

SPACING_ACCENTS = {
    "hat": "ˆ", "bar": "¯", "tilde": "˜", "dot": "˙", "ddot": "¨",
    "check": "ˇ", "breve": "˘", "underline": "_",
}  # fmt: skip
_INTEGRALS = frozenset("∫∬∭∮")
BIG_OPERATORS = _INTEGRALS | frozenset("∑∏⋂⋃")
LINK_WORDS = frozenset({"and", "or", "for"})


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
