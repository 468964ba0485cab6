"""Reading the commands that an author defines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from prml_check.model import Macro

MAX_BODY = 1_000

DEFINER = (
    r"\\(?:(?:(?:re)?new|provide)(?:command|robustcmd)|DeclareRobustCommand|[gex]?def|let|bmdefine"
    r"|DeclareMathOperator|DeclarePairedDelimiter|(?:New|Renew|Declare|Provide)DocumentCommand)(?![a-zA-Z])"
)

_COMMAND = r"\\(?:[a-zA-Z@]+|[^a-zA-Z\s])"
_HEAD = re.compile(rf"(?P<how>{DEFINER})\*?\s*(\{{\s*)?(?P<name>{_COMMAND})\s*(?(2)\}}\s*)")
_SIGNATURE = re.compile(r"(?:\[\s*(\d)\s*\]\s*(?:\[([^\]]{0,200})\]\s*)?)?")
_PARAMETERS = re.compile(r"(?:#\d)*\s*(?=\{)")
_TARGET = re.compile(rf"=?\s*({_COMMAND}|\S)")
_ARGUMENT_TYPES = re.compile(r"\s*(?:O\{([^{}]*)\})?([\sm]*)")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
# A body that programs TeX says nothing of mathematics; the command then keeps any meaning that it had.
_PROGRAMMING = re.compile(
    r"@|\\(?:if(?!f\b)|If|csname|expandafter|mathpalette|[be]group|setbox|sbox|ooalign|raisebox|rlap|def\b|let\b)"
)


class Definition(NamedTuple):
    """`macro` is None if it can't be followed."""

    start: int
    end: int
    how: str = ""
    macro: Macro | None = None


def holds_definition(text: str) -> bool:
    return re.search(DEFINER, text) is not None


def define(macros: dict[str, Macro], text: str) -> None:
    """Applies the definitions in `text`, in order."""
    for _, _, how, macro in _definitions(text):
        if macro is None or (how.lower().startswith("provide") and macro.name in macros):
            continue
        if how == "let":
            # It copies today's meaning, which a later definition of the original doesn't change.
            macro = macros.get(macro.body, Macro("", 0, r"\noexpand" + macro.body))._replace(name=macro.name)
        macros[macro.name] = macro


def without_definitions(text: str) -> str:
    """The text with its definitions blanked, so that the rest stays in place."""
    characters = list(text)
    for start, end, _, _ in _definitions(text):
        characters[start:end] = re.sub(".", " ", text[start:end])
    return "".join(characters)


def read_definition(text: str, start: int) -> Definition:
    head = _HEAD.match(text, start)
    if not head:
        return Definition(start, start + 1)
    how = head["how"][1:]
    macro, end = _read(how, head["name"], text, head.end())
    if macro is None or _PROGRAMMING.search(macro.body):
        return Definition(start, end)
    return Definition(start, end, how, macro._replace(body=re.sub(r"(?<!\\)%.*\s*", "", macro.body)))


def _definitions(text: str) -> Iterator[Definition]:
    position = 0
    while head := _HEAD.search(text, position):
        yield (definition := read_definition(text, head.start()))
        position = definition.end


def _read(how: str, name: str, text: str, position: int) -> tuple[Macro | None, int]:
    arity, default = 0, None
    if how == "let":
        target = _TARGET.match(text, position)
        if not target or target[1] in (r"\relax", r"\undefined") or target[1][0] != "\\":
            return None, position
        return Macro(name, 0, target[1]), target.end()
    if how.endswith("def"):
        parameters = _PARAMETERS.match(text, position)
        if not parameters:
            return None, position
        arity, position = parameters[0].count("#"), parameters.end()
    elif signature := _SIGNATURE.match(text, position):
        arity, default, position = int(signature[1] or 0), signature[2], signature.end()
    body, position = _argument(text, position)
    if body is None:
        return None, position
    if how == "DeclareMathOperator":
        return Macro(name, 0, rf"\operatorname{{{body}}}"), position
    if how == "bmdefine":
        return Macro(name, 0, rf"\boldsymbol{{{body}}}"), position
    if how == "DeclarePairedDelimiter":
        closing, position = _argument(text, position)
        return Macro(name, 2, rf"\left{body} #2\right{closing or '.'} ", ""), position
    if how.endswith("DocumentCommand"):
        types = _ARGUMENT_TYPES.fullmatch(body)
        body, position = _argument(text, position)
        if not types or body is None:
            return None, position
        arity, default = types[2].count("m") + (types[1] is not None), types[1]
    return Macro(name, arity, body, default), position


def _argument(text: str, position: int) -> tuple[str | None, int]:
    """The group or single token at `position`, and where it ends."""
    first = _TARGET.match(text, position)
    if not first or first[1] != "{":
        return (first[1], first.end()) if first else (None, position)
    depth = 1
    for brace in _BRACE.finditer(text, first.end(), first.end() + MAX_BODY):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return text[first.end() : brace.start()], brace.end()
    return None, position
