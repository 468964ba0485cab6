"""Which files a folder holds, leaving out what git ignores."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

_NEVER_WALKED = ("node_modules", "__pycache__", "site-packages")


def files_in(folder: Path, suffixes: tuple[str, ...], *, tracked: bool = False) -> list[Path]:
    """In natural order. With `tracked`, only the files in git's index."""
    found = {path for path in _listing(folder, suffixes, tracked) if os.path.isfile(path)}
    return sorted(
        found, key=lambda path: [*map(natural_order, (*path.parent.parts, path.stem)), [path.suffix]]
    )


def natural_order(name: str) -> list[str]:
    """A sort key that puts 1.9 before 1.10, and 1.69 before 1.69-1."""
    return [*(part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)), name]


def _listing(folder: Path, suffixes: tuple[str, ...], tracked: bool) -> Iterator[Path]:
    untracked = [] if tracked else ["--others", "--exclude-standard"]
    listed = _git(folder, "ls-files", "-z", "--cached", *untracked)
    # An ignored folder is read after all when it was asked for by name.
    if listed is None or (not listed and not tracked and _git(folder, "check-ignore", ".")):
        yield from (path for path in _walk(folder) if path.name.lower().endswith(suffixes))
        return
    for name in listed.split("\0"):
        if name.lower().endswith(suffixes):
            if not any(map(_is_hidden, name.split("/"))):
                yield folder / name
        elif name.endswith("/") and name != "./":  # a repository of its own
            yield from _listing(folder / name, suffixes, tracked)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        yield from (Path(parent, name) for name in files if not _is_hidden(name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _NEVER_WALKED


def _git(folder: Path, *arguments: str) -> str | None:
    """What git prints, or None outside a repository and where git is not installed."""
    # Inside a hook these would make git take `folder` for the top of the work tree.
    environment = {
        name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")
    }
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout)
