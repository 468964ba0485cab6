"""Turns a repaired step into changes to the file that it came from, quoted as that file needs."""

from __future__ import annotations

import html
import io
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

import yaml

from prml_check.model import Tex
from prml_check.report.entries import Entry
from prml_check.sources.yaml_nodes import Items, Scalar, YamlText

_WORD = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)

Quote = Callable[[str], str]


def _in_double_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _in_single_quotes(text: str) -> str:
    return text.replace("'", "''")


def _in_html(text: str) -> str:
    return html.escape(text, quote=False)


_YAML_QUOTES: dict[str, Quote] = {"'": _in_single_quotes, '"': _in_double_quotes}
_DOCUMENT_QUOTES: dict[str, Quote] = {".ipynb": _in_double_quotes, ".html": _in_html, ".htm": _in_html}


class Splice(NamedTuple):
    """Puts `text` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class _Scalar(NamedTuple):
    start: int
    end: int
    style: str
    in_flow: bool


def apply(text: str, splices: Iterable[Splice], offset: int = 0) -> str:
    """`text` is the part of the file from `offset` on."""
    pieces, done = [], 0
    for start, end, new in sorted(splices):
        pieces += [text[done : start - offset], new]
        done = end - offset
    return "".join([*pieces, text[done:]])


def differences(old: str, new: str) -> list[Splice]:
    """The changes that make `new` of `old`, never cutting a macro in two."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    offsets = [0, *accumulate(map(len, before))]
    # Matching what the two ends share first is quick, and keeps one edit in one piece.
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    return [
        Splice(offsets[head + i], offsets[head + j], "".join(after[k:m]))
        for change, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
    ]


def _shared(left: list[str], right: list[str]) -> int:
    unequal = (n for n, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(unequal, min(len(left), len(right)))


class Source:
    """A file's text. Offsets, like columns, don't count a byte order mark."""

    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\ufeff")
        self._starts = [0, *accumulate(map(len, io.StringIO(self.text, newline="").readlines()))]

    def offset(self, line: int, column: int = 1) -> int:
        return self._starts[min(line, len(self._starts)) - 1] + column - 1

    def line_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._starts) - 1)

    def line(self, number: int) -> str:
        return self.text[self.offset(number) : self.offset(number + 1)].rstrip("\r\n")

    def repair(self, entry: Entry) -> list[Splice]:
        """The changes that put a step's suggestion in its place; none if the file doesn't show the step."""
        tex, suggestion = entry.step.tex, entry.result.suggestion
        if suggestion is None:
            return []
        if entry.derivation.from_document:
            quote = _DOCUMENT_QUOTES.get(PurePath(entry.derivation.file).suffix.lower(), str)
            return self._edit(tex, suggestion, quote)
        if not self._find(tex, 0, str):
            return []
        scalar = self._scalar_at(*tex.locate(0))
        splices = self._edit(tex, suggestion, _YAML_QUOTES.get(scalar.style, str))
        if scalar.style or not splices:
            return splices
        repaired = apply(self.text[scalar.start : scalar.end], splices, scalar.start)
        if _is_plain(repaired, scalar.in_flow):
            return splices
        return [Splice(scalar.start, scalar.end, f"'{_in_single_quotes(repaired)}'")]

    def _edit(self, tex: Tex, new: str, quote: Quote) -> list[Splice]:
        """Goes letter by letter, so that line breaks and layout between the letters stay."""
        splices = []
        for start, end, text in differences(tex.text, new):
            letters = [self._find(tex, at, quote) for at in range(start, end)]
            if any(not found and not tex.text[at].isspace() for at, found in enumerate(letters, start)):
                return []
            removed = [found for found in letters if found]
            before = self._find(tex, start - 1, quote) if start else None
            place = removed[0].start if removed else before.end if before else self.offset(*tex.locate(start))
            splices += [Splice(place, place, quote(text.replace("\n", " "))), *removed]
        return splices

    def _find(self, tex: Tex, at: int, quote: Quote) -> Splice | None:
        """The splice that removes one character of the LaTeX, however the file spells it."""
        start, character = self.offset(*tex.locate(at)), tex.text[at]
        if character == "\n":
            return None
        for spelling in (quote(character), json.dumps(character)[1:-1], character):
            if self.text.startswith(spelling, start):
                return Splice(start, start + len(spelling), "")
        return None

    @cached_property
    def _yaml(self) -> tuple[YamlText, list[tuple[int, int]]]:
        text = YamlText(io.StringIO(self.text, newline=None).read())
        return text, list(text.documents())

    def _scalar_at(self, line: int, column: int) -> _Scalar:
        """The YAML scalar that holds a place."""
        text, documents = self._yaml

        def here(offset: int) -> int:
            return self.offset(*text.locate(offset))

        place = self.offset(line, column)
        node = text.parse(*documents[bisect_right(documents, place, key=lambda extent: here(extent[0])) - 1])
        in_flow = False
        while not isinstance(node, Scalar):
            in_flow = in_flow or self.text[here(node.start)] in "[{"
            children = node.items if isinstance(node, Items) else [value for _, value in node.pairs]
            node = children[bisect_right(children, place, key=lambda child: here(child.start)) - 1]
        return _Scalar(here(node.start), here(node.end), node.style, in_flow)


def _is_plain(text: str, in_flow: bool) -> bool:
    """Whether YAML reads the text, without quotes, as itself."""
    text = " ".join(text.split())
    try:
        return bool(yaml.load(f"[{text}]" if in_flow else f"- {text}", yaml.BaseLoader) == [text])
    except yaml.YAMLError:
        return False
