"""One pass over a text that finds its mathematics, headings and comments, and skips its code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from prml_check.latex.definitions import DEFINER, read_definition
from prml_check.latex.rows import STACKING
from prml_check.model import Macro
from prml_check.sources.documents.markup import Markup

MAX_INLINE = 2_000

CITATION = (
    r"\\(?:eq|auto|[cC])?ref\{[^{}\n]*\}|(?::eqref:|\{eq\})`[^`\n]*`|@eq-[\w-]+|\\@ref\([^()\n]*\)"
    r"|[(（]\d+(?:[.-]\d+)*[a-z]?[)）]"
)
INCLUSION = (
    r"\\(?:input|include|subfile|usepackage|RequirePackage|documentclass|LoadClass|(?:sub)?import)"
    r"\s*(?:\[[^\[\]]*\]\s*)?(?:\{[^{}]*\}){1,2}|\\input +[\w./-]+|\{\{< *include +[^<>\n]+>\}\}"
)


class Kind(Enum):
    DISPLAY = auto()
    INLINE = auto()
    HEADING = auto()
    COMMENT = auto()
    DEFINITION = auto()
    INCLUSION = auto()
    CITATION = auto()
    LABEL = auto()  # of the display before it


class Piece(NamedTuple):
    """`start` and `end` leave out the delimiters of mathematics and of comments."""

    kind: Kind
    start: int
    end: int


_WHOLE = {
    Kind.LABEL: r":eqlabel:`[^`\n]*`|\{#eq-[\w-]+\}",
    Kind.CITATION: CITATION,
    Kind.INCLUSION: INCLUSION,
}
# Opening, closing (where `{0}` is the opening's group), and whether it always sets a display.
_MATHEMATICS = (
    (r"^[ \t>]*(```+|~~~+) *\{?math\}?[^\n]*\n(?:[ \t]*:\w+:[^\n]*\n)*", r"^[ \t>]*{0}", True),
    (r"\$\$()", r"(?<!\\)\$\$", False),
    (rf"\\begin\s*\{{((?:{STACKING})\*?)\}}", r"\\end\s*\{{{0}\}}", True),
    (r"\\\[()", r"(?<!\\)\\\]", True),
    (r"\\\(()", r"\\\)", False),
    (r"\$`()", r"`\$", False),
    (r"\$()", r"(?<!\\)\$", False),
    (r"<script\b[^<>]*math/tex; *mode=display[^<>]*>()", "</script>", True),
    (r"<(script|annotation)\b[^<>]*(?:math/|/x-)tex[^<>]*>", "</{0}>", False),
)
# Some Markdown engines eat one backslash of each pair.
_DOUBLED = ((r"(?<!\S)\\\\\[()(?!\d)", r"\\\\\]", True), (r"\\\\\(()", r"\\\\\)", False))
_PARAGRAPH_OF_PROSE = re.compile(r"\n[ \t>]*\n[ \t>]*(?:#+ |```|[^\W\d_]{2,},? [^\W\d_]{2,} |[぀-鿿]{2})")
_MATHEMATICAL = re.compile(r"[=\\^_<>]")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_INDENTED = r"(?<=\n\n)( {4}|\t)"
# MyST writes its theorems and notes as fences, and those hold prose.
_PROSE_FENCE = r"^[ \t]*(```+)\{(?:prf:\w+|note|admonition|exercise|solution|tip|hint|warning|important)\}"
# What is indented below one of these is more prose, not code.
_CONTAINER = re.compile(r"[ \t]*(?:[-*+] |\d+[.)] |!!!|\?\?\?|:::|===|<|\[\^)|[ \t]+\S")


class _Rule(NamedTuple):
    opening: str
    closing: str = ""
    kind: Kind | None = None


@cache
def _rules(markup: Markup, extra: tuple[_Rule, ...]) -> tuple[re.Pattern[str], dict[int, _Rule]]:
    """One pattern for all the openings, and the rule of each of its outer groups."""
    mathematics = _MATHEMATICS + (_DOUBLED if markup.is_markdown else ())
    rules = [
        *extra,
        _Rule(_PROSE_FENCE),
        _Rule(markup.heading, kind=Kind.HEADING),
        *(_Rule(pattern, kind=kind) for kind, pattern in _WHOLE.items()),
        *(_Rule(a, b, Kind.DISPLAY if always else Kind.INLINE) for a, b, always in mathematics),
        *(_Rule(*pair) for pair in markup.hidden),
        _Rule("%()" if markup.comments == "%" else "^[ \t]*%(?= *prml-check)()", "$", Kind.COMMENT),
        *([_Rule("<!--()", "-->", Kind.COMMENT)] if markup.comments == "<!--" else []),
        *([_Rule(_INDENTED, r"^(?! {{4}}|\t|$)|\Z")] if markup.is_markdown else []),
        _Rule(DEFINER, kind=Kind.DEFINITION),
        _Rule(r"\\[\\$%`]"),
    ]
    pattern = re.compile("|".join(f"(?P<r{n}>{rule.opening})" for n, rule in enumerate(rules)), re.MULTILINE)
    return pattern, {pattern.groupindex[f"r{n}"]: rule for n, rule in enumerate(rules)}


def scan(text: str, markup: Markup, macros: Mapping[str, Macro] | None = None) -> Iterator[Piece]:
    """`macros` are looked through for the author's own ways to open a display."""
    pattern, rules = _rules(markup, _own_delimiters(macros or {}))
    closings = _Closings(text)
    position = 0
    prose_fences: list[str] = []
    while found := pattern.search(text, position):
        group = found.lastindex or 0
        rule, position = rules[group], found.end()
        if rule.opening == _PROSE_FENCE:
            prose_fences.append(found[group + 1])
        elif prose_fences[-1:] == [found[0].strip()] and not text[position : position + 1].strip():
            prose_fences.pop()
            continue
        if rule.kind is Kind.DEFINITION:
            position = max(position, read_definition(text, found.start()).end)
        if rule.opening == _INDENTED and _follows_container(text, found.start()):
            continue
        if not rule.closing:
            if rule.kind:
                yield Piece(rule.kind, found.start(), position)
            continue
        closing = closings.next(rule.closing.format(re.escape(found[group + 1])), position)
        if closing is None or not _is_closed_by(found[0], text, position, closing.start(), markup):
            continue
        if rule.kind:
            start = found.start() if found[0].startswith(r"\begin") else position
            yield Piece(_kind(rule.kind, found, closing, markup), start, closing.start())
        position = closing.end()


def _own_delimiters(macros: Mapping[str, Macro]) -> tuple[_Rule, ...]:
    """For the likes of `\\newcommand{\\be}{\\begin{equation}}`."""
    openings, closings = (
        "|".join(
            re.escape(macro.name) + r"\b"
            for macro in macros.values()
            if re.fullmatch(rf"\s*(?:\\{end}\{{(?:{STACKING})\*?\}}\s*)+", macro.body)
        )
        for end in ("begin", "end")
    )
    return (_Rule(f"(?:{openings})()", closings, Kind.DISPLAY),) if openings and closings else ()


class _Closings:
    """Remembers each search, so that many openings that never close cost one pass and not one each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found: dict[str, re.Match[str] | None] = {}

    def next(self, pattern: str, position: int) -> re.Match[str] | None:
        known = self.found.get(pattern)
        if pattern not in self.found or (known and known.start() < position):
            known = self.found[pattern] = re.compile(pattern, re.MULTILINE).search(self.text, position)
        return known


def _is_closed_by(opening: str, text: str, start: int, end: int, markup: Markup) -> bool:
    """A stray opening must not pair with the delimiter of some later formula."""
    if opening in ("$", r"\(", r"\\(", "$`") or opening.strip("`") == "":
        if end - start > MAX_INLINE or _BLANK_LINE.search(text, start, end):
            return False
        is_price = text[start : start + 1].isdigit() and re.match(r"[\d$]", text[end + 1 : end + 2])
        return opening != "$" or markup.comments == "%" or not (is_price and text[end - 1].isspace())
    if opening == r"\[" and markup.is_markdown and not _MATHEMATICAL.search(text, start, end):
        return False  # an escaped bracket, as in \[1\]
    is_display = opening in ("$$", r"\[", r"\\[") or re.match(rf"\\begin\s*\{{(?:{STACKING})", opening)
    return not (is_display and _PARAGRAPH_OF_PROSE.search(text, start, end))


def _kind(kind: Kind, opening: re.Match[str], closing: re.Match[str], markup: Markup) -> Kind:
    """Stacked rows, or a chain on its own line, are a display. In Markdown a slight `$$x$$` is not."""
    if kind is Kind.INLINE and opening[0] == "$$" and not markup.is_markdown:
        return Kind.DISPLAY
    if kind is not Kind.INLINE:
        return kind
    text, start, end = opening.string, opening.end(), closing.start()
    body = text[start:end]
    if re.search(rf"\\begin\s*\{{(?:{STACKING})", body):
        return Kind.DISPLAY
    before = text[max(0, opening.start() - 80) : opening.start()].rpartition("\n")[2]
    after = text[closing.end() : closing.end() + 80].partition("\n")[0]
    stands_alone = not (before + after).strip(" \t>.,")
    if opening[0] == "$$":
        return Kind.DISPLAY if stands_alone or "\n" in body or "=" in body or len(body) > 40 else kind
    return Kind.DISPLAY if stands_alone and (body.count("=") > 1 or body.lstrip().startswith("=")) else kind


def _follows_container(text: str, position: int) -> bool:
    """Whether an indented block goes on with a list item or the like."""
    paragraph = text[max(0, position - MAX_INLINE) : position].rstrip().rpartition("\n\n")[2]
    return any(_CONTAINER.match(line) for line in paragraph.splitlines())
