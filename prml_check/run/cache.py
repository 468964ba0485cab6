"""Results on disk, one small file for each derivation. Whatever goes wrong here is only a miss."""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from prml_check.model import Counterexample, Span, StepResult, Verdict

MAX_ENTRIES = 20_000

Results = tuple[StepResult, ...]

_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\.\d+)?")
_MARKERS = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}


def default_folder() -> Path:
    if chosen := os.environ.get("PRML_CHECK_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("prml-check", appauthor=False)


class Cache:
    """Remembers results for as long as it lives and, given a folder, from one run to the next."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder / "results" if folder else None
        self._memory: dict[str, Results] = {}
        self._grown = False

    def get(self, key: str) -> Results | None:
        if key not in self._memory and self._folder:
            with suppress(OSError):
                seal, _, payload = (self._folder / key).read_bytes().partition(b"\n")
                if seal == _seal(key, payload):
                    self._memory[key] = tuple(map(_result, json.loads(payload)))
                    os.utime(self._folder / key)
        return self._memory.get(key)

    def put(self, key: str, results: Results) -> None:
        self._memory[key] = results
        if not self._folder:
            return
        payload = json.dumps(results, default=vars).encode()
        with suppress(OSError):
            if not self._grown:
                self._grown = True
                self._folder.mkdir(parents=True, exist_ok=True)
                for name, content in _MARKERS.items():
                    (self._folder / name).write_text(content, encoding="ascii")
            draft = self._folder / f"{key}.{os.getpid()}"
            draft.write_bytes(_seal(key, payload) + b"\n" + payload)
            draft.replace(self._folder / key)

    def prune(self) -> None:
        """Drops the entries used longest ago, with room to spare so that most runs only count them."""
        if not self._folder or not self._grown:
            return
        self._grown = False
        with suppress(OSError):
            entries = [entry for entry in os.scandir(self._folder) if _ENTRY_NAME.fullmatch(entry.name)]
            if len(entries) > MAX_ENTRIES:
                entries.sort(key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
                for entry in entries[MAX_ENTRIES * 3 // 4 :]:
                    os.unlink(entry)


def _seal(key: str, payload: bytes) -> bytes:
    return hashlib.sha256(key.encode() + payload).hexdigest().encode()


def _result(fields: dict[str, Any]) -> StepResult:
    fields = _frozen(fields)
    fields["verdict"] = Verdict(fields["verdict"])
    fields["culprit"] = fields["culprit"] and Span(*fields["culprit"])
    fields["counterexample"] = fields["counterexample"] and Counterexample(**fields["counterexample"])
    return StepResult(**fields)


def _frozen(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _frozen(value) for name, value in data.items()}
    return tuple(map(_frozen, data)) if isinstance(data, list) else data
