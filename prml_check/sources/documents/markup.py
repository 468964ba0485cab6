"""How each kind of file marks what is not prose. A new kind is a new row."""

from __future__ import annotations

import re
from typing import NamedTuple


class Markup(NamedTuple):
    """Patterns. `hidden` pairs an opening with its closing, in which `{0}` is the opening's group."""

    hidden: tuple[tuple[str, str], ...]
    heading: str
    comments: str = "<!--"
    is_markdown: bool = False
    is_html: bool = False


_HTML_HIDDEN = (r"<(pre|code|script|style|textarea)\b(?![^<>]*math/tex)[^<>]*>", "</{0}>")
_HTML_HEADING = r"<h[1-6]\b[^<>]*>[^\n]{0,300}?</h[1-6]>"
_LATEX_HEADING = (
    r"\\(?:part|chapter|(?:sub){0,2}section|frametitle)\*?\s*(?:\[[^\]\n]*\])?\{(?:[^{}]|\{[^{}]*\})*\}"
)

LATEX = Markup(
    hidden=(
        (
            r"\\begin\{((?:[vV]erbatim|lstlisting|minted|comment|alltt|tikzpicture|filecontents)\*?)\}",
            r"\\end\{{{0}\}}",
        ),
        (r"\\(?:verb\*?|lstinline)([^a-zA-Z\s{\[])", r"{0}|\n"),
        (r"\\iffalse\b()", r"\\(?:fi|else)\b"),
        (r"\\end\{document\}()", r"\Z"),
        (r"^<<[^\n]*>>=()", r"^@"),
    ),
    heading=_LATEX_HEADING,
    comments="%",
)
MARKDOWN = Markup(
    hidden=(
        (r"\A\s*(---)[ \t]*\n(?=[\w-]+:)", r"^(?:{0}|\.\.\.)[ \t]*$"),
        (r"^[ \t>]*(?:[-*+] +|\d+\. +)?(```+(?![^\n]*`)|~~~+)", r"^[ \t>]*{0}[`~]*[ \t]*$|\Z"),
        (r"(?<!`)(`+)(?!`)", r"(?<!`){0}(?!`)"),
        (r"\{% *(highlight|comment)\b", r"\{{% *end{0} *%\}}"),
        _HTML_HIDDEN,
    ),
    heading=rf"^ {{0,3}}#{{1,6}}[ \t][^\n]*|^[^\W\d][^\n$\\]*\n(?:===+|---+)[ \t]*$|{_HTML_HEADING}",
    is_markdown=True,
)
HTML = Markup(hidden=(_HTML_HIDDEN,), heading=_HTML_HEADING, is_html=True)
TEXT = Markup(
    hidden=MARKDOWN.hidden[1:2],
    heading=rf"(?:\A|(?<=\n\n))(?:#+|\d+\.[\d.]*)[ \t][^\n]{{1,400}}$|{_LATEX_HEADING}",
)

BY_SUFFIX = {
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".qmd": MARKDOWN,
    ".rmd": MARKDOWN,
    ".ipynb": MARKDOWN,
    ".tex": LATEX,
    ".txt": TEXT,
    ".html": HTML,
    ".htm": HTML,
}

_SIGNS_OF = {
    ".ipynb": r'\A\s*\{\s*"(?:cells|metadata|nbformat)"',
    ".html": r"(?i)\A\s*<(?:!doctype html|html)",
    ".tex": r"(?m)^[ \t]*(?:\\(?:documentclass|chapter|(?:sub)*section|begin\{document\})|%)",
}
_LEVELS = ["part", "chapter", "section", "subsection", "subsubsection", "frametitle"]


def guess_suffix(text: str) -> str:
    """For text that comes without a file name."""
    return next((suffix for suffix, sign in _SIGNS_OF.items() if re.search(sign, text)), ".md")


def read_heading(typed: str) -> tuple[int, str]:
    """Its level, from 1, and its title."""
    typed = typed.strip()
    if found := re.fullmatch(r"\\(\w+)[^{]*\{(.*)\}", typed, re.DOTALL):
        return _LEVELS.index(found[1]) + 1 if found[1] in _LEVELS else 1, found[2]
    if found := re.match(r"<h(\d)", typed):
        return int(found[1]), re.sub(r"<[^<>]*>", "", typed)
    if found := re.match(r"#+", typed):
        return found.end(), typed.strip("# \t")
    title, _, underline = typed.partition("\n")
    return 2 if underline.startswith("-") else 1, title
