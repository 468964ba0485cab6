"""Waits for files to be saved. Polling a folder of notes costs little, and works on every file system."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from prml_check.model import InputError
from prml_check.settings import load_settings, project_root
from prml_check.sources.collection import YAML_SUFFIXES, all_suffixes, yaml_files_directly_in
from prml_check.sources.discovery import files_in

POLL_SECONDS = 0.2

_INCLUDED_SUFFIXES = (".sty", ".cls", ".def")

Stamps = dict[Path, tuple[int, int]]


def changes(paths: Sequence[Path]) -> Iterator[None]:
    """Yields at once, and again whenever a file has changed, come or gone since the last time."""
    root = project_root(Path.cwd())
    seen = None
    while True:
        started = time.monotonic()
        if (current := _stamps(paths, root)) != seen:
            time.sleep(0 if seen is None else POLL_SECONDS / 4)  # an editor saves in several writes
            seen = current
            yield
        else:
            time.sleep(max(POLL_SECONDS, 4 * (time.monotonic() - started)))


def _stamps(paths: Sequence[Path], root: Path) -> Stamps:
    """The paths themselves, and the files that they may draw on: `uses`, macros and settings."""
    files = {root / "pyproject.toml", *paths}
    with suppress(InputError):  # the run reports it
        files.update(load_settings(root).macros)
    folders: dict[Path, tuple[str, ...]] = {}
    for path in paths:
        if os.path.isdir(path):
            folders[path] = all_suffixes() + _INCLUDED_SUFFIXES
        elif path.suffix.lower() == ".tex":
            folders.setdefault(root, (".tex", *_INCLUDED_SUFFIXES))
    for folder in {path.parent for path in paths if path.suffix.lower() in YAML_SUFFIXES}:
        files.update(yaml_files_directly_in(folder))
    for folder, suffixes in folders.items():
        files.discard(folder)  # its own stamp changes with an editor's swap file
        files.update(files_in(folder, suffixes))
    stamps = {}
    for file in files:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = (status.st_mtime_ns, status.st_size)
    return stamps
