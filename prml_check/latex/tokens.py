"""Cuts LaTeX into TeX's tokens."""

import re
from typing import NamedTuple

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|%[^\n]*|\s+|.", re.S)


class Token(NamedTuple):
    """A command with its backslash, one character, or " " for any run of white space."""

    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Every token but `%` comments."""
    return [
        Token(" " if match[0].isspace() else match[0], match.start(), match.end())
        for match in _TOKEN.finditer(text)
        if match[0][0] != "%"
    ]
