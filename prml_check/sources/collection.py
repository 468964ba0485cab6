"""Gathers the derivations of files and folders, and hands each file to its reader."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from prml_check.model import Derivation, InputError, Problem
from prml_check.settings import Settings
from prml_check.sources import decoding, limits
from prml_check.sources.decoding import STANDARD_INPUT, Decoded
from prml_check.sources.discovery import files_in
from prml_check.sources.yaml_file import looks_like_derivations, read_derivations

YAML_SUFFIXES = (".yaml", ".yml")


def all_suffixes() -> tuple[str, ...]:
    from prml_check.sources import documents

    return (*YAML_SUFFIXES, *(suffix.lower() for suffix in documents.SUFFIXES))


@dataclass
class Collection:
    settings: Settings
    tracked_only: bool = False  # in folders, only the files in git's index
    derivations: list[Derivation] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    sources: dict[str, Decoded] = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)

    def has(self, path: Path) -> bool:
        return os.path.realpath(path) in self._seen

    def add_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path != STANDARD_INPUT and path.is_dir():
                self.add_folder(path, all_suffixes())
            elif not self.settings.excludes(path):
                self.add_file(path)

    def add_folder(self, folder: Path, suffixes: tuple[str, ...]) -> None:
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
            self.problems.append(error.problem)
            return
        if not (skip_other_yaml and _is_yaml(name)) or looks_like_derivations(source.text):
            self.add_text(source, name)

    def add_text(self, source: Decoded, name: str) -> None:
        """The name's suffix picks the reader. Without one, the text itself does."""
        text = source.text
        self.sources[name] = source
        if _is_yaml(name) or (not Path(name).suffix and looks_like_derivations(text)):
            derivations, problems = read_derivations(text, name)
        else:
            derivations, problems = self._read_document(text, name)
        self.derivations += derivations
        self.problems += problems

    def _read_document(self, text: str, name: str) -> tuple[list[Derivation], list[Problem]]:
        from prml_check.sources.documents import read_document

        if Path(name).suffix and not name.lower().endswith(all_suffixes()):
            return [], [
                Problem(name, 1, f"unknown file type; the types read are {', '.join(all_suffixes())}")
            ]
        derivations, problems = read_document(text, name, self.settings.macros, self.settings.root)
        return list(derivations), list(problems)


def _is_yaml(name: str) -> bool:
    return name.lower().endswith(YAML_SUFFIXES)
