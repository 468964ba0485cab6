"""The `[tool.prml-check]` table of the nearest pyproject.toml."""

import os
import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from prml_check.model import InputError
from prml_check.sources import decoding, limits
from prml_check.sources.spelling import did_you_mean

_ROOT_MARKS = ("pyproject.toml", ".git")
_TYPES = {"exclude": list, "macros": list, "strict": bool, "allow-errata": bool}


@dataclass(frozen=True)
class Settings:
    root: Path = field(default_factory=Path.cwd)  # the project's folder
    exclude: tuple[str, ...] = ()
    macros: tuple[Path, ...] = ()
    strict: bool = False
    allow_errata: bool = False

    def excludes(self, path: Path) -> bool:
        """A pattern with a slash is matched from the project's folder, one without at any depth."""
        if not self.exclude or not (absolute := Path(os.path.abspath(path))).is_relative_to(self.root):
            return False
        relative = absolute.relative_to(self.root)
        return any(
            fnmatchcase(part.as_posix() if "/" in pattern else part.name, spelling)
            for pattern in (pattern.rstrip("/") for pattern in self.exclude)
            for spelling in {re.sub(r"^\.?/", "", pattern), pattern.replace("**/", "")}
            for part in (relative, *relative.parents[:-1])
        )


def project_root(folder: Path) -> Path:
    """The nearest folder, from this one up, with a pyproject.toml or a repository; else this one."""
    marked = (up for up in (folder, *folder.parents) if any((up / mark).exists() for mark in _ROOT_MARKS))
    return next(marked, folder)


def load_settings(folder: Path) -> Settings:
    root = project_root(folder)
    return _read(root / "pyproject.toml") if (root / "pyproject.toml").is_file() else Settings(root)


def _read(file: Path) -> Settings:
    name = os.path.relpath(file)
    text = decoding.read(file, name, limits.YAML_BYTES).text
    table = _table(text, name)
    for key, value in table.items():
        if fault := _fault(key, value, file.parent):
            typed = re.compile(re.escape(key) + r"\W*=").search(text, text.find("tool.prml-check"))
            line = text.count("\n", 0, typed.start()) + 1 if typed else 1
            raise InputError(name, line, f"in [tool.prml-check], {fault}")
    return Settings(
        root=file.parent,
        exclude=tuple(table.get("exclude", ())),
        macros=tuple(file.parent / macros for macros in table.get("macros", ())),
        strict=table.get("strict", False),
        allow_errata=table.get("allow-errata", False),
    )


def _table(text: str, name: str) -> dict[str, Any]:
    if not re.search(r"""tool["']?\s*\.\s*["']?prml-check|^\s*\[tool\]""", text, re.M):
        return {}
    import tomllib

    try:
        table = tomllib.loads(text).get("tool", {}).get("prml-check", {})
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(name, int(line[1]) if line else 1, f"invalid TOML: {error}") from None
    if not isinstance(table, dict):
        raise InputError(name, 1, "[tool.prml-check] must be a table")
    return table


def _fault(key: str, value: Any, root: Path) -> str | None:
    if key not in _TYPES:
        return f"unknown key `{key}`" + (
            did_you_mean(key, _TYPES, 1) or f"; its keys are {', '.join(_TYPES)}"
        )
    if _TYPES[key] is bool:
        return None if isinstance(value, bool) else f"`{key}` must be true or false"
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        return f'`{key}` must be a list of strings, such as ["notes/draft.tex"]'
    missing = [item for item in value if key == "macros" and not (root / item).is_file()]
    return f"`macros` names {missing[0]}, which is no file" if missing else None
