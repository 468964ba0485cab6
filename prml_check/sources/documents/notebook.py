"""The text cells of a Jupyter notebook, each placed in the raw JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from prml_check.model import InputError, Tex
from prml_check.sources.documents.positions import cut, join, substitute

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_ESCAPE = r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\."
_LATEX_MAGIC = re.compile(r"\s*%%(?:latex|markdown)\b")


def text_cells(raw: Tex, file: str) -> Iterator[tuple[int, Tex]]:
    """Each cell that holds prose, with its number from 1."""
    try:
        notebook = json.loads(raw.text)
    except json.JSONDecodeError as error:
        raise InputError(file, error.lineno, f"not a notebook: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(file, 1, "not a notebook: its JSON is nested too deeply, or too large") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise InputError(file, 1, "not a notebook of format 4: it has no list of `cells`")
    for number, (cell, strings) in enumerate(zip(cells, _sources(raw.text), strict=False), 1):
        is_magic = strings and _LATEX_MAGIC.match(raw.text, strings[0][0])
        if strings and (cell.get("cell_type") == "markdown" or is_magic):
            yield number, join(substitute(cut(raw, *span), _ESCAPE, _unescape) for span in strings)


def _unescape(escape: str) -> str:
    character: str = json.loads(f'"{escape}"')
    return character.encode(errors="replace").decode().replace("\r", " ")


def _sources(text: str) -> list[list[tuple[int, int]]]:
    """For each cell, where the strings of its `source` stand. `json` keeps no positions."""
    cells: list[list[tuple[int, int]]] = []
    keys: list[str] = []
    for token in re.finditer(rf"({_STRING})(\s*:)?|[\[\]{{}}]", text):
        if token[2]:
            keys[-1] = token[1]
        elif token[1]:
            if keys[:3] == ['"cells"', "", '"source"']:
                cells[-1].append((token.start() + 1, token.end() - 1))
        elif token[0] in "]}":
            keys.pop()
        else:
            if keys == ['"cells"', ""]:
                cells.append([])
            keys.append("")
    return cells
