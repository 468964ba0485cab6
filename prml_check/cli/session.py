"""One run of a command, or under --watch one after another."""

import os
import re
import sys
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from prml_check.cli.options import Options
from prml_check.cli.output import announce_watching, clear_screen, progress_line, write_report
from prml_check.model import Derivation, InputError, Problem
from prml_check.report.status import exit_status
from prml_check.run.cache import Cache, default_folder
from prml_check.run.job import check_collection
from prml_check.settings import Settings, load_settings
from prml_check.sources.collection import YAML_SUFFIXES, Collection
from prml_check.sources.discovery import natural_order
from prml_check.sources.spelling import nearest


@dataclass(frozen=True)
class Target:
    """What a command was asked to check."""

    folder: Path | None = None  # of derivation files
    paths: Sequence[Path] = ()  # files or folders of any kind
    tracked: bool = False
    ids: Sequence[str] = ()
    macros: Sequence[Path] = ()


def equations_folder() -> Path:
    if Path("equations").is_dir():
        return Path("equations")
    package = Path(__file__).parents[1]
    # A wheel holds the shipped set inside the package; in a checkout it is beside it.
    return package / "equations" if (package / "equations").is_dir() else package.parent / "equations"


def run(target: Target, options: Options) -> NoReturn:
    cache = Cache(None if options.no_cache else default_folder())
    if options.watch:
        from prml_check.run.watch import changes

        for _ in changes([*filter(None, [target.folder]), *target.paths, *target.macros]):
            clear_screen()
            _run_once(target, options, cache)
            announce_watching()
    sys.exit(_run_once(target, options, cache))


def _run_once(target: Target, options: Options, cache: Cache) -> int:
    try:
        settings = load_settings(Path.cwd())
    except InputError as error:
        settings = Settings()
        collection = Collection(settings, problems=[error.problem])
        chosen = None
    else:
        collection = _collect(target, replace(settings, macros=(*settings.macros, *target.macros)))
        chosen = _choose(collection, target) if target.ids else None
    with progress_line() as on_progress:
        report = check_collection(collection, cache, only=chosen, jobs=options.jobs, on_progress=on_progress)
    strict = settings.strict if options.strict is None else options.strict
    allow_errata = settings.allow_errata if options.allow_errata is None else options.allow_errata
    write_report(report, collection.sources, replace(options, strict=strict, allow_errata=allow_errata))
    return exit_status(report, strict=strict, allow_errata=allow_errata)


def _collect(target: Target, settings: Settings) -> Collection:
    collection = Collection(settings, tracked_only=target.tracked)
    if target.folder and os.path.isdir(target.folder):
        collection.add_folder(target.folder, YAML_SUFFIXES)
    elif target.folder and not target.tracked:  # a commit may well leave no derivations at all
        message = f"no such folder: {target.folder}; for single files, use `prml-check check`"
        collection.problems.append(Problem(str(target.folder), 1, message))
    collection.add_paths(target.paths)
    return collection


def _choose(collection: Collection, target: Target) -> list[Derivation]:
    chosen = []
    for typed in target.ids:
        name = typed.strip("()")
        with_parts = re.compile(f"{re.escape(typed)}|{re.escape(name)}" + r"(-\d+)*")
        matches = [derivation for derivation in collection.derivations if with_parts.fullmatch(derivation.id)]
        if not matches and not any(Path(problem.file).stem == name for problem in collection.problems):
            nearby = _nearest_ids(name, [derivation.id for derivation in collection.derivations])
            message = f"no derivation has the id `{name}`" + (f"; the nearest are {nearby}" if nearby else "")
            collection.problems.append(Problem(str(target.folder), 1, message))
        chosen += matches
    return chosen


def _nearest_ids(name: str, ids: list[str]) -> str:
    """Those spelt most alike, and those on either side of where it would stand."""
    ids = sorted(set(ids), key=natural_order)
    place = bisect(ids, natural_order(name), key=natural_order)
    return ", ".join(dict.fromkeys([*nearest(name, ids, 2), *ids[max(0, place - 1) : place + 1]]))
