"""The plain data that flows through the pipeline: derivations in, verdicts out."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Span(NamedTuple):
    """Offsets into a piece of LaTeX; `end` is exclusive."""

    start: int
    end: int


class Anchor(NamedTuple):
    """The character at `offset` in a piece of LaTeX stands at this line and column (from 1) of its file."""

    offset: int
    line: int
    column: int


@dataclass(frozen=True)
class Tex:
    """LaTeX as the author typed it, with an anchor wherever it stops following the file letter by letter."""

    text: str
    anchors: tuple[Anchor, ...] = (Anchor(0, 1, 1),)

    @property
    def line(self) -> int:
        return self.anchors[0].line

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of a character in the file."""
        anchor = self.anchors[bisect_right(self.anchors, offset, key=lambda a: a.offset) - 1]
        return anchor.line, anchor.column + offset - anchor.offset


class Macro(NamedTuple):
    """An author's own command. `default` makes its first argument optional."""

    name: str
    arity: int
    body: str
    default: str | None = None


class Declaration(NamedTuple):
    """One or several comma-separated symbols, and their kind in plain words."""

    symbols: Tex
    kind: str


class Setting(NamedTuple):
    """What surrounds a document's step. Every formula is LaTeX."""

    opens_display: bool
    above: tuple[str, ...] = ()  # inline formulas since the step before
    below: tuple[str, ...] = ()  # those after it, if it is the last step
    cited: tuple[str, ...] = ()  # the displays that it, or the sentence before it, refers to
    earlier: tuple[str, ...] = ()  # the last equations of the sections above, if it is the first step


@dataclass(frozen=True)
class Step:
    tex: Tex
    why: str = ""
    wrt: tuple[Tex, ...] = ()
    given: tuple[Tex, ...] = ()
    premise: bool = False
    for_all: tuple[Tex, ...] = ()
    erratum: Tex | None = None
    cell: int | None = None
    setting: Setting | None = None


@dataclass(frozen=True)
class Derivation:
    id: str
    file: str
    steps: tuple[Step, ...]
    line: int = 1
    title: str = ""
    symbols: tuple[Declaration, ...] = ()
    given: tuple[Tex, ...] = ()
    uses: tuple[str, ...] = ()
    wrt: tuple[Tex, ...] = ()
    macros: tuple[Macro, ...] = ()
    from_document: bool = False


class Verdict(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    GIVEN = "given"
    BROKEN = "broken"
    UNDECIDED = "undecided"
    UNREADABLE = "unreadable"

    @property
    def holds(self) -> bool:
        return self in (Verdict.PROVED, Verdict.TESTED)

    @property
    def flagged(self) -> bool:
        return self in (Verdict.BROKEN, Verdict.UNREADABLE)


@dataclass(frozen=True)
class Counterexample:
    """Plain text that can be checked on paper: each name's value, then each side's."""

    values: tuple[tuple[str, str], ...]
    left: str
    right: str
    remark: str = ""  # how the sides differ: "by a factor of 2"


@dataclass(frozen=True)
class StepResult:
    """What became of one step. It holds no file positions, so it stays valid when the step moves."""

    verdict: Verdict
    message: str
    against: int | None = None  # the earlier step that it was compared with, from 1
    rules: tuple[str, ...] = ()
    givens_used: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    culprit: Span | None = None
    label: str = ""  # what to print under the culprit: "should not be squared"
    suggestion: str | None = None  # the whole step, repaired and checked
    advice: str = ""  # "remove the `^2`", "holds if A is symmetric"
    excused: bool = False  # its erratum holds, or it holds after the erratum above


@dataclass(frozen=True)
class Problem:
    """Why a file, or a derivation in it, can't be checked."""

    file: str
    line: int
    message: str


class InputError(Exception):
    """Raised to report a `Problem`."""

    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(file, line, message)
        self.problem = Problem(file, line, message)


@dataclass(frozen=True)
class Checked:
    """A derivation with one result for each of its steps."""

    derivation: Derivation
    results: tuple[StepResult, ...]


@dataclass(frozen=True)
class Report:
    derivations: tuple[Checked, ...]
    problems: tuple[Problem, ...] = ()
