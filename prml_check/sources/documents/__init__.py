"""Markdown, LaTeX, notebook, text and HTML files, read as they are."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from prml_check.latex.packages import USUAL
from prml_check.model import Derivation, InputError, Problem
from prml_check.sources.documents.markup import BY_SUFFIX, guess_suffix
from prml_check.sources.documents.notebook import text_cells
from prml_check.sources.documents.positions import whole_file
from prml_check.sources.documents.project import Project
from prml_check.sources.documents.sections import Sections

SUFFIXES = frozenset(BY_SUFFIX)  # in lower case


def read_document(
    text: str, file: str, macro_files: Sequence[Path], root: Path
) -> tuple[list[Derivation], list[Problem]]:
    """One derivation for each section that has a display. Apart from `macro_files`, only `root` is read."""
    path = Path(file)
    suffix = path.suffix.lower() if path.suffix.lower() in SUFFIXES else guess_suffix(text)
    project = Project(root, path)
    macros = dict(USUAL)
    if path.suffix.lower() == ".tex":
        project.inherit(macros, text)
    for macro_file in macro_files:
        project.seen.discard(macro_file.resolve())
        project.load(macros, macro_file.resolve())
    sections = Sections(file, BY_SUFFIX[suffix], project, macros)
    source = whole_file(text)
    try:
        for cell, prose in text_cells(source, file) if suffix == ".ipynb" else [(None, source)]:
            sections.feed(prose, cell)
    except InputError as error:
        return [], [error.problem]
    return list(sections.derivations()), sections.problems
