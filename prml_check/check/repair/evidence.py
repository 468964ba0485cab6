"""How well the neighbouring lines bear out a piece of this one. Authors copy, so typos stand out as new."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from prml_check.check.repair.edit import Edit
from prml_check.latex import symbols
from prml_check.latex.letters import styled
from prml_check.latex.lexemes import lex
from prml_check.latex.syntax import Unreadable
from prml_check.latex.tokens import tokenize
from prml_check.model import Span

_LAYOUT = frozenset({"{", "}", "gap", "·"})
_BRACKETS = {"open": "(", "close": ")"}
# How many letters of context, before and after a piece, a neighbour is asked to share. Each run widens.
_CONTEXTS = ((1, 1), (2, 2), (4, 4), (8, 8)), ((3, 0),), ((0, 3),)
_WEIGHT_OF_GIVENS = 0.5


@lru_cache(maxsize=4096)
def _letters(tex: str) -> tuple[str, tuple[int, ...]]:
    """The mathematics without its layout, and where in the LaTeX each letter of that starts."""
    try:
        lexemes = lex(tokenize(tex))
    except Unreadable:
        return tex, tuple(range(len(tex)))
    letters, starts = "", []
    for lexeme in lexemes:
        if lexeme.kind not in _LAYOUT and lexeme.text not in _LAYOUT - {"{", "}"}:
            is_known = lexeme.kind != "unknown" or lexeme.text in symbols.COMMANDS
            text = _BRACKETS.get(lexeme.kind) or (styled(lexeme.text, lexeme.style) if is_known else "?")
            letters += text
            starts += [lexeme.start] * len(text)
    return letters, tuple(starts)


class Evidence:
    """The witnesses to a place in a line are the lines around it, its other sides, and the givens."""

    def __init__(
        self, tex: str, operands: Sequence[Span], neighbours: Sequence[str], givens: Sequence[str]
    ) -> None:
        self._letters, self._starts = _letters(tex)
        self._above, self._below = (_letters(neighbour)[0] for neighbour in neighbours)
        self._givens = " ".join(_letters(given)[0] for given in givens)
        self._ends = [operand.end for operand in operands[:-1]]
        sides = [self._slice(operand) for operand in operands] or [""]
        self._witnesses = [
            (" ".join([self._above, *sides[:at]]), " ".join([*sides[at + 1 :], self._below]))
            for at in range(len(sides))
        ]
        self._known: dict[tuple[int, int, str | None], float] = {}

    def familiarity(self, span: Span) -> float:
        """From 0, if no witness has anything like this piece in its place, to 1 for each one that has."""
        return self._shared(span.start, span.end, None)

    def support(self, edit: Edit) -> float:
        """How much more familiar the edit makes the line."""
        gains = [
            self._shared(start, end, text) - self._shared(start, end, None)
            for start, end, text in edit.changes
        ]
        return sum(gains) / len(gains)

    def is_missed(self, tex: str) -> bool:
        """Whether a witness has this piece more often than the line does."""
        letters = _letters(tex)[0]
        counts = [side.count(letters) for side in self._witnesses[-1]]
        return max(counts) > self._letters.count(letters) - counts[0] + self._above.count(letters)

    def is_borne_out(self, span: Span) -> bool:
        """Whether the next line repeats this piece."""
        return self._slice(span).removeprefix("+") in self._below

    def _slice(self, span: Span) -> str:
        return self._letters[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def _shared(self, start: int, end: int, text: str | None) -> float:
        """The familiarity of the line between two offsets, or of other text there."""
        key = start, end, text
        if key not in self._known:
            first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
            letters = self._letters
            middle = letters[first:last] if text is None else _letters(text)[0]
            earlier, later = self._witnesses[bisect_left(self._ends, start)]
            found = 0.0
            for contexts in _CONTEXTS:
                for left, right in contexts:
                    window = letters[max(0, first - left) : first] + middle + letters[last : last + right]
                    weight = (
                        (window in earlier) + (window in later) + _WEIGHT_OF_GIVENS * (window in self._givens)
                    )
                    if not weight:
                        break
                    found += weight
            self._known[key] = found / sum(map(len, _CONTEXTS))
        return self._known[key]
