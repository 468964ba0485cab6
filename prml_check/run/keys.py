"""Cache keys: a digest of everything that can change a verdict, and of nothing else."""

import hashlib
import json
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from prml_check.model import Macro, Tex
from prml_check.sources.library import Linked

# Every other field counts, including any that is added later.
_PRESENTATION = frozenset({"file", "line", "cell", "title", "why", "macros"})

# Reading these is much quicker than importing the package, or `importlib.metadata`.
_VERSION_FILES = {"sympy": "release.py", "flint": "__init__.py", "mpmath": "__init__.py"}


def keys_of(ordered: Iterable[Linked]) -> dict[Linked, str]:
    """Each derivation must come after those that it uses, since its key is made from theirs."""
    keys: dict[Linked, str] = {}
    macro_keys: dict[tuple[Macro, ...], str] = {}  # a whole book shares one long list
    for linked in ordered:
        derivation = linked.derivation
        if derivation.macros not in macro_keys:
            macro_keys[derivation.macros] = _digest(derivation.macros)
        content = _content(derivation)
        if derivation.from_document:
            del content["id"]  # it may name the display's line
        used = [keys[other] for other in linked.uses]
        keys[linked] = _digest([_checker_version(), content, macro_keys[derivation.macros], used])
    return keys


def _digest(data: object) -> str:
    text = json.dumps(data, default=lambda part: part.text if isinstance(part, Tex) else _content(part))
    return hashlib.sha256(text.encode()).hexdigest()


def _content(record: object) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if name not in _PRESENTATION}


@cache
def _checker_version() -> str:
    """The checker's own source rather than its version number, so that a checkout is never stale."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    for package, name in _VERSION_FILES.items():
        if (spec := find_spec(package)) and spec.origin:
            files.append(Path(spec.origin).with_name(name))
    digest = hashlib.sha256(sys.version.encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()
