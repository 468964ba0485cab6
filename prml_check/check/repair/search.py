"""Tries the edits of a step, likeliest first, until one holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from prml_check.check.chain import Outcome
from prml_check.check.repair import brackets, slips
from prml_check.check.repair.borrowing import Borrower
from prml_check.check.repair.culprit import ill_formed_piece
from prml_check.check.repair.edit import Edit, together
from prml_check.check.repair.evidence import Evidence
from prml_check.check.repair.outline import Outline, outline_of
from prml_check.check.repair.relations import relations
from prml_check.check.repair.sieve import WORK_PER_SEARCH, Sieve, values_in
from prml_check.check.repair.solving import solved
from prml_check.check.repair.spelling import respellings
from prml_check.check.repair.suspect import Suspect
from prml_check.meaning.expr import Named, Relation
from prml_check.model import Span, Verdict

# Each of these needs nothing but the line itself. A new kind of typo is a new entry.
_SLIPS = (
    slips.signs,
    slips.powers,
    slips.transposes,
    slips.numbers,
    slips.shifts,
    slips.coefficients,
    slips.surplus,
    slips.orders,
    slips.roots,
    slips.lookalikes,
    brackets.forgotten,
    brackets.misplaced,
    brackets.bars,
    relations,
)
LONGEST_STEP = 3000  # characters

# An edit's score is its cost, less the support of the lines around it, plus these.
_PER_SUPPORT = 1.6
_ON_THE_LEFT = 0.5
_AWAY_FROM_THE_FAULT = 1.5
_REPEATED = 0.5
# A slip with a score below this is tried before anything is borrowed from other lines.
_OBVIOUS = 0.4
# How much worse a repair may score, if the next step follows from it.
_FOR_LEADING_ON = 1.0
_WORK_FOR_LEADING_ON = 40_000
_SECOND_CHANCES = 6


class Repair(NamedTuple):
    edit: Edit
    tex: str
    score: float


class Search:
    def __init__(self, suspect: Suspect) -> None:
        self.suspect, self.sieve = suspect, Sieve(suspect)
        values = self.sieve.variants.values if self.sieve.variants else {}
        self.line = outline_of(suspect.tex, suspect.derivation.macros, values)
        self.fault = ill_formed_piece(suspect, self.line)
        operands = [piece.span for piece in self.line.operands] if self.line else []
        self.evidence = Evidence(suspect.tex, operands, suspect.neighbours, self._givens)
        self._tried = {suspect.tex}
        self._read: list[Repair] = []

    def best(self) -> Repair | None:
        """Of several that hold, one from which the next step follows."""
        first: Repair | None = None
        limit = WORK_PER_SEARCH
        for score, edit in self._ranked_edits():
            if self.sieve.work > limit or (first and score > first.score + _FOR_LEADING_ON):
                break
            repair = self._checked(edit, score)
            if repair and (self._is_the_only_value(repair) or self.suspect.leads_on(repair.tex)):
                return repair
            if repair and not first:
                first, limit = repair, min(limit, self.sieve.work + _WORK_FOR_LEADING_ON)
        return first or self._in_another_reading()

    def _checked(self, edit: Edit, score: float) -> Repair | None:
        if self.sieve.rules_out(edit.swaps):
            return None
        tex = edit.apply(self.suspect.tex)
        if tex in self._tried:
            return None
        self._tried.add(tex)
        repair, outcome = Repair(edit, tex, score), self.sieve.outcome(tex)
        if outcome and outcome.verdict.flagged:
            self._read.append(repair)
        return repair if self._accepts(tex, outcome) else None

    def _in_another_reading(self) -> Repair | None:
        limit = self.sieve.work + WORK_PER_SEARCH // 4
        for repair in sorted(self._read, key=lambda each: each.score)[:_SECOND_CHANCES]:
            if self.sieve.work < limit and self._accepts(
                repair.tex, self.sieve.outcome_in_any_reading(repair.tex)
            ):
                return repair
        return None

    def _accepts(self, tex: str, outcome: Outcome | None) -> bool:
        """A premise or a first line claims nothing, so there the next step must follow from it."""
        if outcome is None:
            return False
        if outcome.verdict is Verdict.GIVEN:
            return self.sieve.variants is None and self.suspect.leads_on(tex)
        return outcome.verdict.holds and not self._repeats_a_line(tex)

    def _repeats_a_line(self, tex: str) -> bool:
        macros = self.suspect.derivation.macros
        edited, above = outline_of(tex, macros), outline_of(self.suspect.neighbours[0], macros)
        ours, theirs = ([piece.key for piece in line.operands] if line else [] for line in (edited, above))
        return len(set(ours)) < len(ours) or ours == theirs[-len(ours) :]

    def _is_the_only_value(self, repair: Repair) -> bool:
        """Whether the next step can't tell it from other repairs, as when all equal the line above."""
        if not self.suspect.neighbours[1] or not self.line:
            return not self.suspect.neighbours[1]
        goal = self.sieve.variants.claim.goal if self.sieve.variants else None
        is_equation = goal is None or (isinstance(goal, Relation) and goal.sign == "=")
        return is_equation and len(self.line.operands) == 1

    def _ranked_edits(self) -> Iterator[tuple[float, Edit]]:
        suspect, line = self.suspect, self.line
        if line is None:
            assert suspect.error
            yield from self._ranked(respellings(suspect.tex, suspect.error, suspect.neighbours))
            return
        own = self._ranked([edit for kind in _SLIPS for edit in kind(line)])
        yield from (pair for pair in own if pair[0] < _OBVIOUS)
        more = [*solved(line, self.sieve), *Borrower(line, self._sources(), self.evidence).edits()]
        rest = [pair for pair in own if pair[0] >= _OBVIOUS] + self._ranked(more)
        yield from sorted(rest, key=lambda pair: pair[0])

    def _ranked(self, edits: Iterable[Edit]) -> list[tuple[float, Edit]]:
        singles = list(edits)
        scored = [(self._score(edit), edit) for edit in (*singles, *self._repeated(singles))]
        return sorted(scored, key=lambda pair: pair[0])

    def _repeated(self, edits: list[Edit]) -> Iterator[Edit]:
        """A slip that was copied within the line is undone in every place."""
        alike: dict[tuple[str, str], dict[Span, Edit]] = defaultdict(dict)
        for edit in edits:
            if edit.cost < 2:
                alike[self.suspect.tex[slice(*edit.culprit)], edit.advice].setdefault(edit.culprit, edit)
        for places in alike.values():
            if len(places) > 1:
                found = list(places.values())
                yield together(found, _REPEATED, f"{found[0].advice}, in {len(found)} places")

    def _score(self, edit: Edit) -> float:
        score = edit.cost - _PER_SUPPORT * self.evidence.support(edit)
        if self.line and self.line.is_on_the_left(edit.culprit):
            score += _ON_THE_LEFT
        if self.fault and (edit.culprit.end <= self.fault.start or edit.culprit.start >= self.fault.end):
            score += _AWAY_FROM_THE_FAULT
        return score

    @cached_property
    def _givens(self) -> list[str]:
        """The LaTeX of the facts that the step draws on."""
        found = [given.text for given in self.suspect.derivation.given]
        if self.sieve.variants:
            found += [
                node.source for node in self.sieve.variants.claim.goal.walk() if isinstance(node, Named)
            ]
        return [text for text in dict.fromkeys(found) if "=" in text or "\\sim" in text]

    def _sources(self) -> list[Outline]:
        """The lines to borrow from."""
        suspect, macros = self.suspect, self.suspect.derivation.macros
        found = [
            outline_of(tex, macros, values_in(suspect, tex) if self.sieve.variants else {})
            for tex in suspect.neighbours
            if 0 < len(tex) <= LONGEST_STEP
        ]
        return list(filter(None, [*found, *(outline_of(tex, macros) for tex in self._givens)]))
