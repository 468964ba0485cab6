"""One small change to the author's text, with the words for it and, where known, its effect on the tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from prml_check.check.repair.outline import Piece
from prml_check.maths.build import neg
from prml_check.maths.expr import Expr
from prml_check.model import Span

_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_LONGEST_QUOTE = 44

# What becomes of the subtree that was read from each span. None: its shape would not fit.
Rewrite = Callable[[Expr], Expr | None]
Swaps = tuple[tuple[Span, Rewrite], ...]


class Change(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """`cost` says how unlikely the slip is. Without `swaps`, only reading the new text tells its effect."""

    changes: tuple[Change, ...]
    cost: float
    culprit: Span
    label: str
    advice: str
    swaps: Swaps | None = None
    weakens: bool = False  # it changes what is claimed, and no expression
    turns: bool = False  # it reverses an inequality
    transposes: bool = False
    drops_a_term: bool = False
    takes_a_modulus: bool = False
    substitutes: bool = False  # it puts one piece for another

    @property
    def removes(self) -> bool:
        """Whether it takes out a whole term or factor."""
        return all(not change.text and change.start <= self.culprit.start for change in self.changes)

    def apply(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, new in sorted(self.changes):
            pieces += [text[done:start], new]
            done = end
        result = ""
        for piece in [*pieces, text[done:]]:
            result = _joined(result, piece)
        return result.strip()


def _joined(left: str, right: str) -> str:
    """Neither runs a command into a letter nor doubles a space."""
    if right[:1].isalpha() and _ENDS_IN_COMMAND.search(left[-30:]):
        return f"{left} {right}"
    if right.startswith(" ") and left.endswith((" ", "(", "[", "{")):
        return left + right[1:]
    return left.rstrip(" ") + right if right.startswith((")", "]", "}", "^")) else left + right


def put(span: Span, text: str) -> tuple[Change, ...]:
    return (Change(span.start, span.end, text),)


def insert(at: int, text: str) -> tuple[Change, ...]:
    return (Change(at, at, text),)


def argument(piece: Piece, text: str) -> tuple[Change, ...]:
    """Text in place of a piece, in braces if TeX would take only its first token."""
    return put(piece.span, f"{{{text}}}" if piece.is_bare_argument and len(text) > 1 else text)


def around(piece: Piece, before: str, after: str) -> tuple[Change, ...]:
    if piece.is_bare_argument:
        return argument(piece, before + piece.text + after)
    return insert(piece.span.start, before)[: bool(before)] + insert(piece.span.end, after)[: bool(after)]


def becomes(piece: Piece, rewrite: Rewrite) -> Swaps | None:
    def under_the_minus(old: Expr) -> Expr | None:
        new = rewrite(neg(old))
        return new and neg(new)

    span = piece.value and piece.value.span
    return ((span, under_the_minus if piece.is_negated else rewrite),) if span else None


def combined(piece: Piece, other: Piece, make: Callable[[Expr, Expr], Expr | None]) -> Swaps | None:
    value = other.value
    return becomes(piece, lambda old: make(old, value)) if value else None


def replaced(piece: Piece, other: Piece) -> Swaps | None:
    return combined(piece, other, lambda _, new: new)


def all_of(parts: Iterable[Swaps | None]) -> Swaps | None:
    swaps: Swaps = ()
    for part in parts:
        if part is None:
            return None
        swaps += part
    return swaps


def together(edits: Sequence[Edit], extra_cost: float) -> Edit:
    """One edit in several places. It is blamed on the first."""
    changes = tuple(change for edit in edits for change in edit.changes)
    cost = max(edit.cost for edit in edits) + extra_cost
    first = min(edits, key=lambda edit: edit.culprit)
    advice = f"{first.advice}, in {len(edits)} places"
    return Edit(changes, cost, first.culprit, first.label, advice, all_of(edit.swaps for edit in edits))


@lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[: _LONGEST_QUOTE - 3]}...`"


def bracketed(piece: Piece) -> str:
    """The text as a factor."""
    return f"({piece.text})" if piece.is_sum else piece.text
