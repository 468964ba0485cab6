"""The repairs as a patch for `git apply`."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import unified_diff
from pathlib import PurePath

from prml_check.model import Report
from prml_check.report.entries import Entry, all_entries
from prml_check.report.splices import Source, apply


def render(report: Report, sources: Mapping[str, str]) -> str:
    """`sources` keep their line ends and byte order mark. A file that is not among them is left out."""
    repaired: dict[str, list[Entry]] = defaultdict(list)
    for entry in all_entries(report):
        if entry.result.suggestion is not None and entry.derivation.file in sources:
            repaired[entry.derivation.file].append(entry)
    return "".join(line for file, found in repaired.items() for line in _diff(file, sources[file], found))


def _diff(file: str, old: str, repaired: list[Entry]) -> Iterator[str]:
    source = Source(old)
    splices = {splice for entry in repaired for splice in source.repair(entry)}
    new = old.removesuffix(source.text) + apply(source.text, splices)
    path = PurePath(os.path.relpath(file)).as_posix()
    for line in unified_diff(_lines(old), _lines(new), _quoted(f"a/{path}"), _quoted(f"b/{path}")):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _lines(text: str) -> list[str]:
    """Lines with their ends. For git, only a line feed ends one."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _quoted(path: str) -> str:
    """A path as git writes one that holds a space, a quote or a control character."""
    if path.isprintable() and not set(path) & set(' "\\'):
        return path
    safe = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
        for byte in os.fsencode(path)
    )
    return f'"{"".join(safe)}"'
