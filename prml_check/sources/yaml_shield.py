r"""Shields LaTeX from YAML's punctuation, wherever the author can only have meant LaTeX.

To YAML, `- - x` is a list, `- |x|` an error and `"\beta"` a backspace. Each such character is swapped for a
private-use stand-in before parsing, and swapped back in the values, so no position moves. What could mean
two things is left alone, for the loader to refuse.
"""

import re
import string
from collections.abc import Iterator

from prml_check.sources.schema import DERIVATION_KEYS, STEP_KEYS, Form

_STAND_IN = {mark: chr(0x10FF00 + ord(mark)) for mark in string.punctuation}
_ORIGINAL = str.maketrans({stand_in: mark for mark, stand_in in _STAND_IN.items()})
_KEYS = DERIVATION_KEYS | STEP_KEYS

_LINE = re.compile(
    r"^(?P<indent>[ \xa0]*)(?P<dash>-[ \t\xa0]+)?(?:(?P<key>[A-Za-z][A-Za-z_-]+)[ \xa0]?:(?:[ \t\xa0]+|$))?"
    r"(?P<value>.*)(?=\n(?P<next_indent> *)|\Z)",
    re.M,
)
_BLOCK_HEADER = re.compile(r"[|>][+-]?(?P<digit>[1-9])?[+-]?(\s+#.*)?\s*")
_ANCHOR_OR_TAG = re.compile(r"&[A-Za-z0-9][\w-]*(\s*$|\s+[^\s=+<>^_-])|!!")
_FLOW_MAPPING = re.compile(r"""\{\s*["']?[A-Za-z_]{2,}["']?\s*:""")
_FLOW_OPENING = re.compile(rf"^.|(?<=: )\[|(?<=[\[,\s]){_FLOW_MAPPING.pattern}")
_QUOTED_ITEM = re.compile(r"""[\[{,:]\s*["']""")
_DOUBLE_QUOTED = re.compile(r'(?<![^\s\[{,])"(?:[^"\\\n]|\\.)*+"')
_ESCAPE = re.compile(
    r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[nrt](?![A-Za-z])|[\\\s\"/_]|([A-Za-z]+|.))"
)
_DOUBLED_BACKSLASH = re.compile(r"\\\\[A-Za-z]{2}")


def shield(text: str) -> str:
    return _LINE.sub(_shield_line, _DOUBLE_QUOTED.sub(_shield_backslashes, text))


def unshield(text: str) -> str:
    return text if text.isascii() else text.translate(_ORIGINAL)


def unescaped_command(double_quoted: str) -> str | None:
    """The first LaTeX command that YAML would take for an escape."""
    return next((escape[0] for escape in _ESCAPE.finditer(double_quoted) if escape[1]), None)


def is_balanced(text: str) -> bool:
    return sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))


def _shield_backslashes(quoted: re.Match[str]) -> str:
    if unescaped_command(quoted[0]) and not _DOUBLED_BACKSLASH.search(quoted[0]):
        return quoted[0].replace("\\", _STAND_IN["\\"])
    return quoted[0]


def _shield_line(line: re.Match[str]) -> str:
    value = line["value"]
    lead = line[0].removesuffix(value).replace("\xa0", " ").replace("\t", " ")
    if line["key"] in _KEYS:
        form = _KEYS[line["key"]].form
    elif line["dash"] and not line["key"]:
        form = Form.FORMULA
    else:
        return lead + value.replace(":\xa0", ": ")
    if not value or value[0] in "'\"#" or _opens_block(line):
        return lead + value
    characters = list(value)
    for index in _flow_marks(value) if _is_flow(value, form) else _plain_marks(value, form):
        characters[index] = _STAND_IN[value[index]]
    return lead + "".join(characters)


def _opens_block(line: re.Match[str]) -> bool:
    header = _BLOCK_HEADER.fullmatch(line["value"])
    has_body = len(line["next_indent"] or "") > len(line["indent"])
    return header is not None and (has_body or not header["digit"])  # `- >2` alone is an inequality


def _is_flow(value: str, form: Form) -> bool:
    """Whether a leading bracket opens one of YAML's own lists or mappings."""
    match form:
        case Form.PROSE:
            return False
        case Form.FORMULA:
            return bool(_FLOW_MAPPING.match(value))
        case Form.FORMULAS:
            return value[0] == "[" and _is_one_group(value)  # not so `[a + b]^2 = c`
    return value[0] in "[{"


def _is_one_group(value: str) -> bool:
    depth = 0
    for bracket in re.finditer(r"[][]", value):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return value[bracket.end() :].lstrip()[:1] in ("", "#")
    return True


def _flow_marks(value: str) -> Iterator[int]:
    r"""In `[p(x, y), \mathbf{w}]`, the brackets and commas that belong to an item."""
    if _QUOTED_ITEM.search(value) or not is_balanced(value):
        return
    depth = 0
    for mark in re.finditer(r"[][(){},:]", value):
        if mark[0] in "([{" and (depth or not _FLOW_OPENING.match(value, mark.start())):
            depth += 1
        if depth:
            yield mark.start()
            depth -= mark[0] in ")]}"


def _plain_marks(value: str, form: Form) -> Iterator[int]:
    """The characters that would keep YAML from reading `value` as one piece of text."""
    balanced = is_balanced(value)
    indicators = "-&|>%@`!,?" + "[{" * balanced + "*" * (form is Form.PROSE)
    if value[0] in indicators and not _ANCHOR_OR_TAG.match(value):
        yield 0
    braces = 0
    for mark in re.finditer(r"[{}]|:(?=\s|$)|(?<=\s)#", value):
        braces += (mark[0] == "{") - (mark[0] == "}")
        if mark[0] == "#":
            numbers = form in (Form.PROSE, Form.NAME) and value[mark.end() : mark.end() + 1].isdigit()
            if not numbers and not (braces > 0 and balanced):
                return  # a comment
        if mark[0] in ":#":
            yield mark.start()
