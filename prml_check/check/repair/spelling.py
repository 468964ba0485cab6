"""Edits that make unreadable LaTeX readable: a macro spelt right, a bracket removed or given its partner."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from prml_check.check.repair.edit import Change, Edit, insert, put, quoted
from prml_check.latex import symbols
from prml_check.latex.syntax import Unreadable
from prml_check.model import Span

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_PIECE = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\.|\S", re.S)
_PARTNERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\langle": r"\rangle", r"\left": r"\right"}
_BARS = ("|", r"\|")
_LONGEST = 400  # pieces: beyond that, a bracket could be anywhere


def respellings(tex: str, error: Unreadable, neighbours: Sequence[str]) -> Iterator[Edit]:
    span = error.span
    typed = tex[span.start : span.end]
    if _COMMAND.fullmatch(typed) and typed not in symbols.COMMANDS:
        yield from _macros(tex, span, error.replacement, neighbours)
        return
    if error.replacement:
        yield _changed(tex, span, error.replacement, 1.0)
    yield Edit(put(span, ""), 1.0, span, "", f"remove the {quoted(typed)}")
    pieces = [(match[0], Span(*match.span())) for match in _PIECE.finditer(tex)]
    if len(pieces) <= _LONGEST:
        yield from _brackets(tex, pieces, span)


def _macros(tex: str, span: Span, nearest: str | None, neighbours: Sequence[str]) -> Iterator[Edit]:
    """Wherever it stands: one that the author uses nearby, any other, or one that a letter ran into."""
    typed = tex[span.start : span.end]
    nearby = sorted(set(_COMMAND.findall(" ".join([tex, *neighbours]))) & symbols.COMMANDS)
    guesses = [*filter(None, [nearest]), *get_close_matches(typed, nearby, 3, 0.5)]
    guesses += [
        f"{typed[:cut]} {typed[cut:]}" for cut in range(3, len(typed)) if typed[:cut] in symbols.COMMANDS
    ]
    guesses += get_close_matches(typed, sorted(symbols.COMMANDS))
    places = [match.span() for match in _COMMAND.finditer(tex) if match[0] == typed]
    for rank, guess in enumerate(dict.fromkeys(guesses)):
        changes = tuple(Change(start, end, guess) for start, end in places)
        yield _changed(tex, span, guess, 1.0 + rank / 10)._replace(changes=changes)


def _changed(tex: str, span: Span, text: str, cost: float) -> Edit:
    advice = f"change {quoted(tex[span.start : span.end])} to {quoted(text)}"
    return Edit(put(span, text), cost, span, f"should be {quoted(text)}", advice)


def _partner(piece: str) -> tuple[str, bool]:
    """The other bracket of a pair, or ""; and whether that is the closing one."""
    for opening, closing in _PARTNERS.items():
        for own, other in ((opening, closing), (closing, opening)):
            if piece == own:
                return other, own == opening
    if sized := re.match(r"\\(left|right)(?![a-zA-Z])\s*(.+)", piece, re.S):
        side, closes = _partner("\\" + sized[1])
        return side + (_partner(sized[2])[0] or sized[2]), closes
    return "", False


def _brackets(tex: str, pieces: list[tuple[str, Span]], blamed: Span) -> Iterator[Edit]:
    """The reader may blame any bracket that is left over, so each kind that doesn't pair up is suspect."""
    texts = [text for text, _ in pieces]
    for text in dict.fromkeys(texts):
        partner, closes = (text, True) if text in _BARS else _partner(text)
        surplus = texts.count(text) % 2 if text in _BARS else texts.count(text) - texts.count(partner)
        if not partner or surplus <= 0:
            continue
        own = [span for piece, span in pieces if piece == text]
        for span in own:
            yield Edit(put(span, ""), 1.4, span, "is one bracket too many", f"remove the {quoted(text)}")
        for piece, span in pieces:
            other, is_opening = _partner(piece)
            if (
                other
                and is_opening != closes
                and piece != partner
                and texts.count(piece) > texts.count(other)
            ):
                yield _changed(tex, span, partner, 1.0)
        for (before, left), (after, right) in pairwise([*pieces, ("", Span(len(tex), len(tex)))]):
            at = left.end if closes else right.start
            if text in _BARS or (at > own[0].start if closes else at < own[-1].start):
                cost = 1.1 if _is_a_joint(before, after, closes) else 1.8
                advice = f"put in {quoted(partner)} after {quoted(tex[max(0, left.end - 12) : left.end])}"
                yield Edit(insert(at, partner), cost, blamed, "", advice)


def _is_a_joint(before: str, after: str, closes: bool) -> bool:
    """Whether a bracket would naturally open or close between these two."""
    if before in ("^", "_"):
        return not closes
    edge = after if closes else before
    partner, is_opening = _partner(edge)
    return edge in ("", "+", "-", "^", *symbols.RELATIONS) or (bool(partner) and is_opening != closes)
