"""What an author says in `prml-check:` comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from prml_check.model import Declaration, InputError, Tex
from prml_check.sources.documents.positions import cut

MARK = "prml-check:"

_DIRECTIVE = re.compile(
    r"(?P<key>given|wrt|ignore|premise)\b:?\s*(?P<value>.*)|(?:(?:symbols?|kinds?)\b:?\s*)?(?P<symbols>[^:]+):(?P<kind>.+)"
)


@dataclass
class Directives:
    symbols: list[Declaration] = field(default_factory=list)
    given: list[Tex] = field(default_factory=list)
    wrt: list[Tex] = field(default_factory=list)
    ignore: bool = False

    def read(self, comment: Tex, file: str) -> None:
        """Takes in a comment that begins with the mark, one directive to a line."""
        if not comment.text.lstrip("% \t\n").startswith(MARK):
            return
        for line in re.finditer(rf"(?m)^[% \t]*(?:{MARK})?[ \t]*(.*)", comment.text):
            if line[1].strip():
                self._read_line(cut(comment, line.start(1), line.start(1) + len(line[1].rstrip())), file)

    def _read_line(self, line: Tex, file: str) -> None:
        def part(name: str) -> Tex:
            assert found is not None
            typed = found[name]
            start = found.start(name) + len(typed) - len(typed.lstrip("$ "))
            return cut(line, start, start + len(typed.strip("$ ")))

        found = _DIRECTIVE.fullmatch(line.text)
        if not found or (found["key"] in ("given", "wrt") and not part("value").text):
            expected = "`given FACT`, `SYMBOL: KIND`, `wrt SYMBOL` or `ignore`"
            raise InputError(file, line.line, f"after `{MARK}` comes {expected}, not `{line.text}`")
        if found["symbols"]:
            self.symbols.append(Declaration(part("symbols"), found["kind"].strip()))
        elif found["key"] == "given":
            self.given.append(part("value"))
        elif found["key"] == "wrt":
            self.wrt = [part("value")]
        else:
            self.ignore = True
