"""Cutting and editing text without losing track of where it stands in its file."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from prml_check.model import Anchor, Tex


def whole_file(text: str) -> Tex:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    return Tex(text, tuple(Anchor(offset, line, 1) for line, offset in enumerate(starts, 1)))


def cut(tex: Tex, start: int, end: int) -> Tex:
    first = bisect_right(tex.anchors, start, key=lambda anchor: anchor.offset)
    last = bisect_left(tex.anchors, end, key=lambda anchor: anchor.offset)
    inside = (Anchor(offset - start, line, column) for offset, line, column in tex.anchors[first:last])
    return Tex(tex.text[start:end], (Anchor(0, *tex.locate(start)), *inside))


def join(pieces: Iterable[Tex]) -> Tex:
    texts: list[str] = []
    anchors: list[Anchor] = []
    length = 0
    for piece in pieces:
        texts.append(piece.text)
        anchors += (Anchor(offset + length, line, column) for offset, line, column in piece.anchors)
        length += len(piece.text)
    return Tex("".join(texts), tuple(anchors)) if anchors else Tex("")


def substitute(tex: Tex, pattern: str, replacement: Callable[[str], str]) -> Tex:
    """Like `re.sub`. A replacement stands where the text that it replaces began."""
    pieces, position = [], 0
    for found in re.finditer(pattern, tex.text):
        pieces.append(cut(tex, position, found.start()))
        pieces.append(Tex(replacement(found[0]), (Anchor(0, *tex.locate(found.start())),)))
        position = found.end()
    if not pieces:
        return tex
    return join(piece for piece in [*pieces, cut(tex, position, len(tex.text))] if piece.text)
