"""The Python interface. Its names are imported from `prml_check` itself."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from prml_check.model import Checked, InputError, Problem, Report, Verdict
from prml_check.report.entries import Entry, all_entries
from prml_check.report.status import exit_status
from prml_check.run.cache import Cache, default_folder
from prml_check.run.job import check_collection
from prml_check.settings import Settings, load_settings
from prml_check.sources.collection import Collection
from prml_check.sources.decoding import Decoded

if TYPE_CHECKING:
    import sympy

__all__ = ["Result", "Verdict", "check_file", "check_steps", "check_text", "to_sympy"]

StrPath = str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Result:
    """Verdicts as data. `print` gives the terminal's report, and Jupyter shows it typeset."""

    _report: Report
    _collection: Collection

    @property
    def derivations(self) -> tuple[Checked, ...]:
        return self._report.derivations

    @property
    def steps(self) -> list[Entry]:
        """Every step of every derivation, in order."""
        return all_entries(self._report)

    @property
    def verdicts(self) -> list[Verdict]:
        return [entry.result.verdict for entry in self.steps]

    @property
    def errors(self) -> tuple[Problem, ...]:
        """What could not be loaded. Faulty input is reported here, and raises nothing."""
        return self._report.problems

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0 under the project's settings."""
        settings = self._collection.settings
        return not exit_status(self._report, strict=settings.strict, allow_errata=settings.allow_errata)

    def to_json(self) -> str:
        from prml_check.report.json import render

        return render(self._report)

    def _repr_html_(self) -> str:
        from prml_check.report.html import fragment

        return fragment(self._report)

    def __repr__(self) -> str:
        return (
            f"<Result: {len(self.steps)} steps, {len(self.errors)} errors, {'ok' if self.ok else 'not ok'}>"
        )

    def __str__(self) -> str:
        from rich.console import Console

        from prml_check.report.text import print_report

        text = io.StringIO()
        print_report(
            self._report,
            Console(file=text, width=100, force_terminal=False, force_jupyter=False),
            every_step=True,
            list_undecided=True,
            allow_errata=self._collection.settings.allow_errata,
            sources={file: source.exact for file, source in self._collection.sources.items()},
        )
        return text.getvalue().rstrip("\n")


def check_file(*paths: StrPath, macros: Sequence[StrPath] = (), cache: bool = True) -> Result:
    """Checks files or folders, as `prml-check check` does."""
    collection = Collection(_settings(macros))
    collection.add_paths(map(Path, paths))
    return _checked(collection, cache)


def check_text(
    text: str, name: str = "<string>", *, macros: Sequence[StrPath] = (), cache: bool = True
) -> Result:
    """Checks a derivation file's or a document's text. A suffix in `name` says which it is."""
    collection = Collection(_settings(macros))
    collection.add_text(Decoded(text), name)
    return _checked(collection, cache)


def check_steps(
    steps: str | Sequence[str],
    *,
    given: str | Sequence[str] = (),
    symbols: Mapping[str, str] | None = None,
    wrt: str | Sequence[str] = (),
    cache: bool = True,
) -> Result:
    """Checks a list of steps, or an `align` body. The arguments are a derivation file's keys."""
    keys = {"id": "steps", "symbols": dict(symbols or {}), "given": given, "wrt": wrt, "steps": steps}
    return check_text(json.dumps(keys, ensure_ascii=False, indent=2), "<steps>.yaml", cache=cache)


def to_sympy(tex: str, symbols: Mapping[str, str] | None = None) -> sympy.Basic:
    """Reads LaTeX as the checker does. Raises `ValueError` rather than drop or guess any of it."""
    from prml_check.latex.syntax import Unreadable
    from prml_check.meaning.reading import read_expression
    from prml_check.meaning.values.errors import NoMeaning
    from prml_check.symbolic.export import to_sympy as export

    try:
        return export(read_expression(tex, symbols or {}))
    except InputError as error:
        raise ValueError(error.problem.message) from None
    except (Unreadable, NoMeaning) as error:
        raise ValueError(error.message) from None


def _settings(macros: Sequence[StrPath]) -> Settings:
    settings = load_settings(Path.cwd())
    return replace(settings, macros=(*settings.macros, *(Path(file).resolve(strict=True) for file in macros)))


def _checked(collection: Collection, cache: bool) -> Result:
    return Result(check_collection(collection, Cache(default_folder() if cache else None)), collection)
