"""Gathers the derivations of files and folders, and hands each file to its reader."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from prml_check.internal_errors import describe_internal_error
from prml_check.model import Derivation, InputError, Macro, Problem
from prml_check.settings import Settings, project_root
from prml_check.sources import decoding, limits
from prml_check.sources.decoding import STANDARD_INPUT, Decoded
from prml_check.sources.discovery import files_in
from prml_check.sources.yaml_file import looks_like_derivations, read_derivations

YAML_SUFFIXES = (".yaml", ".yml")


def all_suffixes() -> tuple[str, ...]:
    from prml_check.sources import documents

    return (*YAML_SUFFIXES, *sorted(documents.SUFFIXES))


def yaml_files_directly_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if _is_yaml(path.name) and os.path.isfile(path))


@dataclass
class Collection:
    settings: Settings
    tracked_only: bool = False  # in folders, only the files in git's index
    derivations: list[Derivation] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    sources: dict[str, Decoded] = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)
    _folders: list[Path] = field(default_factory=list)

    def has(self, path: Path) -> bool:
        return os.path.realpath(path) in self._seen

    def add_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path != STANDARD_INPUT and os.path.isdir(path):
                self.add_folder(path, all_suffixes())
            elif not self.settings.excludes(path):
                self.add_file(path)

    def add_folder(self, folder: Path, suffixes: tuple[str, ...]) -> None:
        self._folders.append(Path(os.path.abspath(folder)))
        for path in files_in(folder, suffixes, tracked=self.tracked_only):
            if not self.settings.excludes(path):
                self.add_file(path, skip_other_yaml="equations" not in (folder.name, path.parent.name))

    def add_file(self, path: Path, *, skip_other_yaml: bool = False) -> None:
        name = "<stdin>" if path == STANDARD_INPUT else path.as_posix()
        if (identity := os.path.realpath(path)) in self._seen:
            return
        self._seen.add(identity)
        try:
            source = decoding.read(path, name, limits.YAML_BYTES if _is_yaml(name) else limits.DOCUMENT_BYTES)
        except InputError as error:
            if not (skip_other_yaml and _is_yaml(name)) or _begins_like_derivations(path):
                self.problems.append(error.problem)
            return
        if not (skip_other_yaml and _is_yaml(name)) or looks_like_derivations(source.text):
            self.add_text(source, name)

    def add_text(self, source: Decoded, name: str) -> None:
        """The name's suffix picks the reader. Without one, the text itself does."""
        self.sources[name] = source
        is_yaml = _is_yaml(name) or (not Path(name).suffix and looks_like_derivations(source.text))
        try:
            derivations, problems = (self._read_yaml if is_yaml else self._read_document)(source.text, name)
        except Exception as error:  # a fault in a reader costs one file
            derivations, problems = [], [Problem(name, 1, describe_internal_error(error))]
        self.derivations += derivations
        self.problems += problems

    def _read_yaml(self, text: str, name: str) -> tuple[list[Derivation], list[Problem]]:
        derivations, problems = read_derivations(text, name)
        return [replace(derivation, macros=self._macros) for derivation in derivations], problems

    def _read_document(self, text: str, name: str) -> tuple[list[Derivation], list[Problem]]:
        from prml_check.sources.documents import read_document

        if Path(name).suffix and not name.lower().endswith(all_suffixes()):
            return [], [Problem(name, 1, f"unknown file type; those read are {', '.join(all_suffixes())}")]
        return read_document(text, name, self.settings.macros, self._root_of(Path(os.path.abspath(name))))

    def _root_of(self, document: Path) -> Path:
        """A document that lies outside this project may draw on the files of its own."""
        if document.is_relative_to(self.settings.root):
            return self.settings.root
        return project_root(next(filter(document.is_relative_to, self._folders), document.parent))

    @cached_property
    def _macros(self) -> tuple[Macro, ...]:
        if not self.settings.macros:
            return ()
        from prml_check.sources.documents.project import Project

        macros: dict[str, Macro] = {}
        project = Project(self.settings.root, self.settings.root)
        for file in self.settings.macros:
            project.load(macros, file.resolve())
        return tuple(macros.values())


def _is_yaml(name: str) -> bool:
    return name.lower().endswith(YAML_SUFFIXES)


def _begins_like_derivations(path: Path) -> bool:
    """Someone else's YAML may be too large or in any encoding, and is still none of our business."""
    try:
        with path.open(encoding="ascii", errors="replace") as stream:
            return looks_like_derivations(stream.read(2**16))
    except OSError:
        return True
