"""From a display as it stands in a file to its rows of plain LaTeX."""

from __future__ import annotations

import html
import re

from prml_check.latex.rows import STACKING
from prml_check.model import Tex
from prml_check.sources.documents.markup import Markup
from prml_check.sources.documents.positions import cut, substitute

COMMENT = r"(?<!\\)%[^\n]*|<!--(?s:.{0,2000}?)-->"
LABEL = r"\\(?:label|tag)\*?\s*\{[^{}]*\}|\(\\#eq:[\w-]+\)"

_ENTITY = r"&(?:amp|lt|gt|nbsp|quot|#\d{1,6}|#x[0-9a-fA-F]{1,5});"
_TAG = r"</?(?:br|p|span|div)\b[^<>]*>|%? ?<!\[CDATA\[|%? ?\]\]>"
_ESCAPED_BRACES = r"\\(?:left|right)\\\\[{}]|(?<!\\)\\\\\{[^\n]*[^\s\\] ?\\\\\}"
_COLOURED = re.compile(
    rf"\s*(?:\\(?:text)?color\{{[^{{}}]*\}}|\\boxed|\\(?:small|large|Large))?\s*\{{\s*"
    rf"(?P<stack>\\begin\{{(?:{STACKING})\*?\}}.*\\end\{{\w+\*?\}})\s*\}}[\s.,]*",
    re.DOTALL,
)
# A table or a brace around the whole display only stacks its rows.
_WRAPPED = re.compile(
    rf"\s*(?:\\begin\{{(?:{STACKING})\*?\}}\s*|{LABEL}\s*)*"
    r"(?:\\left\s*(?:\\\{|\\lbrace|\.)\s*)?"
    r"\\begin\{(?P<name>array|cases|aligned|matrix(?=\}[^&]*=))\}(?:\{[lcr| ]*\})?"
    r"(?P<rows>(?:(?!\\end\{(?P=name)\}).)*)\\end\{(?P=name)\}"
    rf"(?:[\s.,]|\\right\s*(?:\.|\\\}}|\\rbrace)|{LABEL})*",
    re.DOTALL,
)


def undo_markup(formula: Tex, markup: Markup) -> Tex:
    """Takes out what the file's own syntax has put into the LaTeX."""
    if markup.comments == "%":
        return formula
    formula = substitute(formula, _TAG, lambda _: " ")
    formula = substitute(formula, _ENTITY, html.unescape)
    if markup.is_markdown:
        if _is_quoted(formula.text):
            formula = substitute(formula, r"(?<=\n)[ \t]*>(?:[ \t]*>)*", lambda _: "")
        if re.search(r"\\\\[a-zA-Z]{2}", formula.text) and not re.search(r"(?<!\\)\\[a-zA-Z]", formula.text):
            formula = substitute(formula, r"\\\\", lambda _: "\\")
        if re.search(_ESCAPED_BRACES, formula.text):
            formula = substitute(formula, r"(?<!\\)\\\\[{}]", lambda escaped: escaped[1:])
        formula = substitute(formula, r"(?<!\\)\\[_*\[\]]|`", lambda escaped: escaped[1:])
        formula = substitute(formula, r"(?<=[_^])\\\{[^{}]*\\\}", lambda script: "{" + script[2:-2] + "}")
    return formula


def _is_quoted(text: str) -> bool:
    later_lines = text.split("\n")[1:]
    return bool(later_lines) and all(line.lstrip().startswith(">") for line in later_lines)


def without_comments(display: Tex) -> Tex:
    return substitute(display, COMMENT, lambda comment: "\n" * comment.count("\n"))


def unwrap(display: Tex) -> Tex:
    if coloured := _COLOURED.fullmatch(display.text):
        display = cut(display, *coloured.span("stack"))
    found = _WRAPPED.fullmatch(display.text)
    display = cut(display, *found.span("rows")) if found else display
    return substitute(display, r"\(\\#eq:[\w-]+\)", lambda _: "")


def label_name(typed: str) -> str:
    """What a label and a reference to it have in common."""
    found = re.search(r"eq-[\w-]+$|eq-[\w-]+(?=\}$)|[^{}`()（）#]*(?=[}`)）]+$)", typed)
    return found[0].strip() if found else typed
