"""Macros that are defined in other files of the project."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from prml_check.latex.definitions import define, holds_definition
from prml_check.model import Macro
from prml_check.sources.documents.markup import BY_SUFFIX, LATEX
from prml_check.sources.documents.scanner import Kind, scan

MAX_FILE_BYTES = 5_000_000
MAX_INCLUSION_DEPTH = 20

_NAMED_ROOT = re.compile(r"(?im)^%+ *!\s*TEX root *= *(.+?) *$|\\documentclass\[([^\]]+)\]\{subfiles\}")
_SUFFIX_OF = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}


class Project:
    """Follows inclusions, each file once, and never out of `root`."""

    def __init__(self, root: Path, file: Path) -> None:
        self.root, self.file = root.resolve(), file.resolve()
        self.main = self.file
        self.seen = {self.file}

    def inherit(self, macros: dict[str, Macro], text: str) -> None:
        """Applies what the root document defines before it inputs this file."""
        named = _NAMED_ROOT.search(text)
        if not named and r"\documentclass" in text:
            return
        candidates = list(self._root_documents(named and (named[1] or named[2])))
        for main in candidates:
            trial = Project(self.root, self.file)
            trial.main, found = main, dict(macros)
            # A chapter that the only root document leaves out for now still uses its macros.
            if trial.load(found, main) or named or len(candidates) == 1:
                self.main, self.seen = main, trial.seen
                macros.update(found)
                return

    def load(self, macros: dict[str, Macro], path: Path, depth: int = 0) -> bool:
        """Applies a file's definitions. True if it was stopped by reaching the document itself."""
        if path in self.seen or depth > MAX_INCLUSION_DEPTH:
            return path == self.file
        self.seen.add(path)
        for kind, typed in _outline(path):
            if kind is Kind.INCLUSION:
                if self.include(macros, typed, path, depth + 1):
                    return True
            else:
                define(macros, typed)
        return False

    def include(self, macros: dict[str, Macro], command: str, source: Path, depth: int = 0) -> bool:
        return any(self.load(macros, path, depth) for path in self._targets(command, source))

    def _targets(self, command: str, source: Path) -> Iterator[Path]:
        verb = re.findall(r"\w+", command)[0]
        names = re.findall(r"\{([^{}<>]*)\}", command) or re.findall(r"(?:input|include) +([^ >]+)", command)
        for name in ("/".join(names) if verb.endswith("import") else "".join(names[:1])).split(","):
            spellings = (name.strip() + _SUFFIX_OF.get(verb, ".tex"), name.strip())
            folders = (self.main.parent, source.parent, self.root)
            paths = (self._inside(folder / spelling) for folder in folders for spelling in spellings)
            if path := next(filter(None, paths), None):
                yield path

    def _inside(self, path: Path) -> Path | None:
        try:
            path = path.resolve()
            return path if path.is_relative_to(self.root) and path.is_file() else None
        except (OSError, ValueError, RuntimeError):  # a name that no file can have, or a loop of links
            return None

    def _root_documents(self, named: str | None) -> Iterator[Path]:
        if named:
            paths = [self.file.parent / named, self.file.parent / f"{named}.tex"]
        else:
            folders = [folder for folder in self.file.parents if folder.is_relative_to(self.root)]
            paths = [path for folder in folders for path in sorted(folder.glob("*.tex"))]
        for path in filter(None, map(self._inside, paths)):
            if named or any(typed.startswith(r"\documentclass") for _, typed in _outline(path)):
                yield path


def _outline(path: Path) -> tuple[tuple[Kind, str], ...]:
    try:
        status = path.stat()
        return _read_outline(path, status.st_mtime_ns) if status.st_size <= MAX_FILE_BYTES else ()
    except OSError:
        return ()


@lru_cache(maxsize=1024)
def _read_outline(path: Path, _version: int) -> tuple[tuple[Kind, str], ...]:
    """A file's inclusions and whatever may hold a definition. Every chapter of a book asks for them."""
    text = path.read_text(encoding="utf-8", errors="replace")
    if not re.search(r"(?i)command|def|\\let|declare|input|include|import|subfile|package|class", text):
        return ()
    pieces = scan(text, BY_SUFFIX.get(path.suffix.lower(), LATEX))
    kept = (Kind.INCLUSION, Kind.DEFINITION, Kind.INLINE, Kind.DISPLAY)
    return tuple(
        (kind, typed)
        for kind, start, end in pieces
        if kind in kept and (typed := text[start:end]) and (kind is Kind.INCLUSION or holds_definition(typed))
    )
