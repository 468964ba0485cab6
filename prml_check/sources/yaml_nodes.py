"""YAML as a small tree that remembers where every character was typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from prml_check.model import Anchor, Tex
from prml_check.sources import limits
from prml_check.sources.schema import STEP_KEYS
from prml_check.sources.yaml_shield import shield, unescaped_command, unshield


class Scalar(NamedTuple):
    value: str
    style: str  # "" when plain, else its quote or block indicator
    start: int
    end: int


class Items(NamedTuple):
    items: list[Node]
    start: int
    inline: bool


class Pairs(NamedTuple):
    pairs: list[tuple[Node, Node]]
    start: int


Node = Scalar | Items | Pairs


class Refusal(Exception):
    """What is wrong at an offset of the file, and how to cure it."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(offset, message)
        self.offset = offset
        self.message = message


QUOTE_IT = "put the whole text in single quotes (a prime is then written '')"

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# The last range is of private characters, which stand in for punctuation while YAML is parsed.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\U0010ff00-\U0010ffff]")
_NO_CONTENT = re.compile(r"(?:\s|---|\.\.\.|[#%].*)*+")

# What each visible character of a quoted value looks like in the file. Other styles keep whole words.
_SPELLING = {
    "'": re.compile(r"''|\S"),
    '"': re.compile(r"\\(?:x(..)|u(....)|U(.{8})|(?P<blank>[\snrt_])|.)|\S"),
}
_CHARACTER = re.compile(r"\S")
_WORD = re.compile(r"\S+")

_TOO_DEEP = f"it is nested past the limit of {limits.YAML_DEPTH} levels; if this is LaTeX, {QUOTE_IT}"

# A syntax error is explained by the first pattern that fits its line, with the parser's complaint below it.
_SYNTAX_CURES = (
    (r"\n.*nesting depth", _TOO_DEEP),
    (r"^ *\t", "YAML does not allow a tab in the indentation; indent with spaces"),
    (
        rf"^ +({'|'.join(STEP_KEYS)}):",
        "a step with keys starts with `- tex:`, and its keys line up under `tex`",
    ),
    (r'".*\\|\n.*escape', "in double quotes YAML takes a backslash for an escape; use single quotes"),
    (r"^\s*(- +)?(\w+: +)?'.*'.*'", "a prime ends single quotes; write it as ''"),
    (r"^\s*(-[^\s-]|[a-z_]+:\S)", "YAML needs a space after a list's `-` and after a key's `:`"),
    (r"^\s*(- +)?(\w+: +)?[\[{]", f"close every bracket; if `[` or `{{` starts a formula, {QUOTE_IT}"),
    (r"^\s*(- +)?(\w+: +)?[&|>*%@!`]", f"YAML gives the first character a meaning of its own; {QUOTE_IT}"),
    (r"", f"check the indentation, brackets and quotes; if a formula holds `: `, {QUOTE_IT}"),
)


class YamlText:
    """One file's text. Every offset counts characters from its start."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._shielded = shield(text.replace("\ufeff", " "))  # the parser would skip it uncounted
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def rest_of_line(self, offset: int) -> str:
        end = self.text.find("\n", offset)
        return self.text[offset : end if end >= 0 else None]

    def documents(self) -> Iterator[tuple[int, int]]:
        """The extent of each non-empty document, so that a fault in one spares the others."""
        markers = (marker.start() for marker in re.finditer(r"^---(?=\s|\Z)", self.text, re.M))
        for start, end in pairwise([0, *markers, len(self.text)]):
            if not _NO_CONTENT.fullmatch(self.text, start, end):
                yield start, end

    def parse(self, start: int, end: int) -> Node:
        if unprintable := _UNPRINTABLE.search(self.text, start, end):
            code = f"U+{ord(unprintable[0]):04X}"
            raise Refusal(unprintable.start(), f"YAML does not allow the control character {code}; delete it")
        events = yaml.parse(self._shielded[start:end], _LOADER)
        try:
            roots = [
                self._node(event, events, start, 0) for event in events if isinstance(event, yaml.NodeEvent)
            ]
        except yaml.MarkedYAMLError as error:
            raise self._explain(error, start, end) from None
        return roots[0] if roots else Scalar("", "", start, start)

    def tex(self, scalar: Scalar) -> Tex:
        """A scalar's text without surrounding space, anchored to the file."""
        text = scalar.value.strip()
        body = scalar.start
        if scalar.style in ("|", ">"):
            body += len(self.rest_of_line(body))
        elif scalar.style:
            body += 1
        if "\n" not in text and scalar.style != '"' and self.text.startswith(text, body):
            return Tex(text, (Anchor(0, *self.locate(body)),))
        anchors: list[Anchor] = []
        shift = None
        typed = self._visible_offsets(scalar.style, body, scalar.end)
        pieces = (_CHARACTER if scalar.style in _SPELLING else _WORD).finditer(text)
        for piece, offset in zip(pieces, typed, strict=False):
            line, column = self.locate(offset)
            if shift != (line, column - piece.start()):
                shift = (line, column - piece.start())
                anchors.append(Anchor(piece.start(), line, column))
        return Tex(_unfolded(text, anchors), tuple(anchors) or (Anchor(0, *self.locate(scalar.start)),))

    def _visible_offsets(self, style: str, start: int, end: int) -> Iterator[int]:
        for spelt in _SPELLING.get(style, _WORD).finditer(self._shielded, start, end):
            if spelt.lastgroup == "blank":
                continue
            if not (spelt.lastindex and chr(int(spelt[spelt.lastindex], 16)).isspace()):
                yield spelt.start()

    def _node(self, event: Any, events: Iterator[Any], base: int, depth: int) -> Node:
        start = base + event.start_mark.index
        if event.anchor is not None:
            sign = "*" if isinstance(event, yaml.AliasEvent) else "&"
            raise Refusal(
                start,
                f"`{sign}{event.anchor[:40]}` is a YAML anchor or alias, and those are not read; "
                f"share givens through `uses`, or if this is LaTeX, {QUOTE_IT}",
            )
        if event.tag is not None:
            raise Refusal(start, f"`!` starts a YAML tag, and those are not read; remove it, or {QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            end = base + event.end_mark.index  # type: ignore[union-attr]
            if event.style == '"' and (command := unescaped_command(self._shielded[start:end])):
                raise Refusal(
                    start,
                    f"in double quotes YAML takes the backslash of `{command[:40]}` for an escape; "
                    "use single quotes, or double every backslash",
                )
            return Scalar(unshield(event.value), event.style or "", start, end)
        if depth == limits.YAML_DEPTH:
            raise Refusal(start, f"invalid YAML: {_TOO_DEEP}")
        children = []
        while not isinstance(child := next(events), yaml.CollectionEndEvent):
            children.append(self._node(child, events, base, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(children, start, bool(event.flow_style))
        return Pairs(list(zip(children[::2], children[1::2], strict=True)), start)

    def _explain(self, error: yaml.MarkedYAMLError, start: int, end: int) -> Refusal:
        # An unclosed bracket or quote, or a key without a colon, is noticed only some lines later.
        began_earlier = re.search("flow (seq|map)|quoted scalar|simple key", error.context or "")
        mark = error.context_mark if began_earlier else error.problem_mark
        offset = min(start + (mark.index if mark else 0), start + len(self.text[start:end].rstrip()) - 1)
        line = self.rest_of_line(self.text.rfind("\n", 0, offset) + 1)[:500]
        cure = next(cure for pattern, cure in _SYNTAX_CURES if re.search(pattern, f"{line}\n{error.problem}"))
        return Refusal(offset, f"invalid YAML ({error.problem}): {cure}")


def _unfolded(text: str, anchors: list[Anchor]) -> str:
    """YAML joins lines with a space, and a LaTeX comment would then swallow the lines below it."""
    if "%" not in text:
        return text
    characters = list(text)
    for above, anchor in pairwise(anchors):
        if anchor.line > above.line and re.fullmatch(r"\S ", text[anchor.offset - 2 : anchor.offset]):
            characters[anchor.offset - 1] = "\n"
    return "".join(characters)
