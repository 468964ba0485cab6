"""A step together with its result: what every view of a report is made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from prml_check.model import Checked, Derivation, Report, Span, Step, StepResult, Verdict

WORST_FIRST = (
    Verdict.BROKEN,
    Verdict.UNREADABLE,
    Verdict.UNDECIDED,
    Verdict.TESTED,
    Verdict.PROVED,
    Verdict.GIVEN,
)


@dataclass(frozen=True, slots=True)
class Entry:
    derivation: Derivation
    number: int
    step: Step
    result: StepResult

    @property
    def culprit(self) -> str | None:
        span = self.result.culprit
        return self.step.tex.text[span.start : span.end] if span else None

    @property
    def focus(self) -> Span:
        """Where to look: the culprit, or else the whole step."""
        return self.result.culprit or Span(0, len(self.step.tex.text))

    @property
    def position(self) -> tuple[int, int]:
        return self.step.tex.locate(self.focus.start)

    @property
    def is_settled(self) -> bool:
        """It holds, or claims nothing."""
        return self.result.verdict.holds or self.result.verdict is Verdict.GIVEN

    @property
    def stands_out(self) -> bool:
        """Worth telling unasked. In a document, only what is surely a typo is."""
        if self.derivation.from_document:
            return self.result.verdict is Verdict.BROKEN or (
                self.result.verdict is Verdict.UNREADABLE and self.result.suggestion is not None
            )
        return not self.is_settled


def entries(checked: Checked) -> list[Entry]:
    pairs = zip(checked.derivation.steps, checked.results, strict=True)
    return [Entry(checked.derivation, number, *pair) for number, pair in enumerate(pairs, 1)]


def all_entries(report: Report) -> list[Entry]:
    return [entry for checked in report.derivations for entry in entries(checked)]


def tally(*derivations: Checked) -> Counter[Verdict]:
    return Counter(result.verdict for checked in derivations for result in checked.results)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict that speaks for several steps."""
    return min(verdicts, key=WORST_FIRST.index, default=Verdict.GIVEN)
