"""From a file to its text."""

import json
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from prml_check.model import InputError

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Decoded:
    exact: str  # with its byte-order mark and line ends, as a patch needs it
    is_utf8: bool = True

    @cached_property
    def text(self) -> str:
        return self.exact.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def read(path: Path, name: str, limit: int) -> Decoded:
    try:
        if path == STANDARD_INPUT:
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as stream:
                content = stream.read(limit + 1)
    except OSError as error:
        raise InputError(name, 1, f"can't read {name}: {(error.strerror or '').lower()}") from None
    if len(content) > limit:
        raise InputError(name, 1, f"the file is past the size limit of {limit // 2**20} MiB; split it")
    encoding = json.detect_encoding(content).removesuffix("-sig")
    try:
        return Decoded(content.decode(encoding), encoding == "utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{content[error.start]:02X} is not {encoding.upper()}"
        raise InputError(name, line, f"{cause}: the file has another encoding; save it as UTF-8") from None
