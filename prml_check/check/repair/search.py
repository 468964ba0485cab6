"""Tries the edits of a step, likeliest first, until one holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from math import inf
from operator import itemgetter
from typing import NamedTuple

from prml_check.check.repair import brackets, slips
from prml_check.check.repair.borrowing import Borrower, counted, rebound, summed
from prml_check.check.repair.completion import COST, completions
from prml_check.check.repair.culprit import escape, ill_formed_piece
from prml_check.check.repair.edit import Edit, together
from prml_check.check.repair.evidence import Evidence
from prml_check.check.repair.idleness import idle_parts
from prml_check.check.repair.outline import Outline, outline_of
from prml_check.check.repair.relations import HABITUAL, relations
from prml_check.check.repair.sieve import (
    WORK_FOR_GUESSING,
    WORK_FOR_READING,
    WORK_PER_SEARCH,
    Sieve,
    values_in,
)
from prml_check.check.repair.solving import solved
from prml_check.check.repair.spelling import respellings
from prml_check.check.repair.suspect import Suspect
from prml_check.maths.expr import Named, Sum, Sym
from prml_check.maths.kinds import read_kind
from prml_check.meaning.values.sizes import COUNT
from prml_check.model import Span, Verdict

# Each of these needs nothing but the line itself. A new kind of typo is a new entry.
_SLIPS = (
    slips.signs,
    slips.powers,
    slips.transposes,
    slips.inner_and_outer,
    slips.numbers,
    slips.shifts,
    slips.surplus,
    slips.orders,
    slips.roots,
    slips.lookalikes,
    brackets.forgotten,
    brackets.misplaced,
    brackets.stray_powers,
    brackets.bars,
)
LONGEST_STEP = 3000  # characters

# An edit's score is its cost, less the support of the lines around it, plus these.
_PER_SUPPORT = 1.6
_PER_OBJECTION = 0.7
_ON_THE_LEFT = 0.8
_AWAY_FROM_THE_FAULT = 1.5
_COPIED = 0.8
_REPEATED = 1.2
_COMMONEST = 1.3  # the cost below which a slip may be made twice in a line
# A slip with a score below this is tried before anything is borrowed from other lines.
_OBVIOUS = 0.4
# How much worse a repair may score, if the next step follows from it.
_FOR_AGREEMENT = 1.0
_SECOND_CHANCES = 3
_OTHER_READINGS = 3
_MOST_TO_PAIR = 6


class Repair(NamedTuple):
    edit: Edit
    tex: str
    verdict: Verdict


class Search:
    def __init__(self, suspect: Suspect) -> None:
        self.suspect, self.sieve = suspect, Sieve(suspect)
        values = self.sieve.variants.values if self.sieve.variants else {}
        self.line = outline_of(suspect.tex, suspect.derivation.macros, values)
        self.escape = escape(suspect, self.line)
        self.fault = self.escape[0] if self.escape else ill_formed_piece(suspect, self.line)
        operands = [piece.span for piece in self.line.operands] if self.line else []
        self.evidence = Evidence(suspect.tex, operands, suspect.neighbours, self._givens)
        self.undoing: Edit | None = None  # it would make the step hold, but only as a copy of a line
        self._tried = {suspect.tex}
        self._likeliest: list[Edit] = []

    def best(self) -> Repair | None:
        """Of several that hold, one from which the next step follows."""
        first: Repair | None = None
        worst_score, limit = inf, self.sieve.work + WORK_PER_SEARCH
        for score, edit in self._ranked_edits():
            if self.sieve.work > limit or score > worst_score:
                break
            if edit.cost > self.suspect.most_cost or not self._is_worth_reading(edit, score):
                continue
            # What passes the sieve holds in the step's own reading, which need not be the first.
            repair = self._checked(edit, _OTHER_READINGS if self.sieve.has_passed(edit.swaps) else 1)
            if repair and (score < _OBVIOUS or self._is_agreed_with(repair)):
                return repair
            if (repair or self.undoing) and worst_score == inf:
                # A copy of a line has all the support there is, so its score is no standard for others.
                worst_score = (score if repair else edit.cost) + _FOR_AGREEMENT
                limit = min(limit, self.sieve.work + WORK_PER_SEARCH // 4)
            first = first or repair
        if first is None or self._is_a_poor_repair(first.edit):
            first = self._completed() or first
        return first or (None if self.undoing else self._last_resort())

    def _is_worth_reading(self, edit: Edit, score: float) -> bool:
        """Reading is dear, so past a point only edits that have passed the sieve are read."""
        survives = self.sieve.survives(edit.swaps)
        if survives is None:
            survives = self.sieve.reading < (WORK_FOR_READING if score < edit.cost else WORK_FOR_GUESSING)
        return survives and edit.apply(self.suspect.tex) not in self._tried

    def _last_resort(self) -> Repair | None:
        """A weaker claim, or one of the likeliest edits in another reading of the notation."""
        limit = self.sieve.work + WORK_PER_SEARCH // 3
        weaker = [(edit, 1) for _, edit in self._relations if edit.apply(self.suspect.tex) not in self._tried]
        likeliest = [(edit, _OTHER_READINGS) for edit in self._likeliest]
        for edit, most_readings in [*weaker, *likeliest]:
            is_affordable = self.sieve.work < limit and edit.cost <= self.suspect.most_cost
            if is_affordable and (repair := self._checked(edit, most_readings)):
                return repair
        return None

    def _is_a_poor_repair(self, edit: Edit) -> bool:
        """In a document, though, a constant is often dropped on purpose."""
        is_unasked = edit.weakens and edit.cost > HABITUAL and not self.suspect.derivation.from_document
        return is_unasked or edit.cost > COST

    def _completed(self) -> Repair | None:
        if not self.line or not self.sieve.variants or self.undoing or self.suspect.most_cost < COST:
            return None
        edits = completions(self.sieve.variants.claim, self.line, self._sources)
        return next(filter(None, map(self._checked, edits)), None)

    def _checked(self, edit: Edit, most_readings: int = 1) -> Repair | None:
        tex = edit.apply(self.suspect.tex)
        self._tried.add(tex)
        outcome = self.sieve.outcome(tex, most_readings, edit.swaps)
        if outcome and outcome.verdict is Verdict.GIVEN:
            # A premise or a first line claims nothing, so there the next step must follow from it.
            is_sound = self.sieve.variants is None and self.suspect.leads_on(tex)
            return Repair(edit, tex, outcome.verdict) if is_sound else None
        if not outcome or not outcome.verdict.holds:
            return None
        if idle_parts(outcome) > self._idle_as_typed:
            return None
        if self._repeats_a_line(tex):
            self.undoing = self.undoing or edit
            return None
        return Repair(edit, tex, outcome.verdict)

    @cached_property
    def _idle_as_typed(self) -> int:
        return idle_parts(self.suspect.outcome)

    def _repeats_a_line(self, tex: str) -> bool:
        macros = self.suspect.derivation.macros
        lines = outline_of(tex, macros), self.line, outline_of(self.suspect.neighbours[0], macros)
        ours, typed, theirs = ([piece.key for piece in line.operands] if line else [] for line in lines)
        return len(ours) - len(set(ours)) > len(typed) - len(set(typed)) or ours == theirs[-len(ours) :]

    def _is_agreed_with(self, repair: Repair) -> bool:
        """Whether the next step follows. If all repairs equal the line above, it can't tell them apart."""
        outcome = self.suspect.outcome
        is_equal = outcome is not None and outcome.sign in ("=", "⇔")
        is_determined = is_equal and self.line is not None and not self.line.starts_a_chain
        if is_determined or not self.suspect.neighbours[1] or repair.verdict is Verdict.GIVEN:
            return True
        self.sieve.charge_for_judging()
        return self.suspect.leads_on(repair.tex)

    def _ranked_edits(self) -> Iterator[tuple[float, Edit]]:
        suspect, line = self.suspect, self.line
        if line is None:
            assert suspect.error
            yield from self._ranked(respellings(suspect.tex, suspect.error, suspect.neighbours))
            return
        own = self._ranked(edit for kind in _SLIPS for edit in kind(line)) + self._relations
        if self.escape:
            own += self._ranked([*rebound(line, *self.escape), *summed([*self._sources, line], *self.escape)])
        own.sort(key=itemgetter(0))
        self._likeliest = [edit for _, edit in own[:_SECOND_CHANCES]]
        yield from (pair for pair in own if pair[0] < _OBVIOUS)
        numeric = self._ranked(solved(line, self.sieve))
        yield from (pair for pair in numeric if pair[0] < _OBVIOUS)
        borrowed = [*counted(line, self._sizes), *Borrower(line, self._sources, self.evidence).edits()]
        rest = [pair for pair in own + numeric if pair[0] >= _OBVIOUS]
        lost = [*slips.coefficients(line), *slips.logarithms(line, suspect.neighbours), *borrowed]
        yield from sorted(rest + self._ranked(lost), key=itemgetter(0))

    @cached_property
    def _bystanders(self) -> list[Span]:
        """In a row of several relations, the sides that have no part in the one that fails."""
        sides = [side.span for side in self.line.operands] if self.line and self.line.values else []
        known = self.line.values if self.line else {}
        return [side for side in sides if not any(side.start <= span.start < side.end for span in known)]

    @cached_property
    def _relations(self) -> list[tuple[float, Edit]]:
        """A relation is no likelier for standing in the lines around it."""
        surroundings = " ".join(step.tex.text for step in self.suspect.derivation.steps)
        surroundings += r" \propto" if self.suspect.derivation.wrt else ""
        edits = relations(self.line, surroundings) if self.line else ()
        return sorted(((edit.cost, edit) for edit in edits), key=itemgetter(0))

    def _ranked(self, edits: Iterable[Edit]) -> list[tuple[float, Edit]]:
        singles = [
            edit
            for edit in edits
            if edit.cost <= self.suspect.most_cost
            and not any(side.start <= edit.culprit.start < side.end for side in self._bystanders)
        ]
        scored = [(self._score(edit), edit) for edit in (*singles, *self._repeated(singles))]
        return sorted(scored, key=itemgetter(0))

    def _repeated(self, edits: list[Edit]) -> Iterator[Edit]:
        """The same slip in several places: wherever the same piece stands, or everywhere, or twice."""
        kinds: dict[str, dict[Span, Edit]] = defaultdict(dict)
        for edit in edits:
            if edit.cost < 2:
                kinds[edit.advice].setdefault(edit.culprit, edit)
        for places in (list(kind.values()) for kind in kinds.values() if len(kind) > 1):
            if places[0].removes and self._straddles_a_relation(places):
                continue  # to strike something from both sides is to make another claim
            copies = defaultdict(list)
            for edit in places:
                copies[self.suspect.tex[slice(*edit.culprit)]].append(edit)
            yield from (together(found, _COPIED) for found in copies.values() if len(found) > 1)
            if len(copies) > 1 and places[0].cost < _COMMONEST:
                yield together(places, _REPEATED)
                if 2 < len(places) <= _MOST_TO_PAIR:
                    yield from (together(pair, _REPEATED + _COPIED) for pair in combinations(places, 2))

    def _straddles_a_relation(self, edits: list[Edit]) -> bool:
        return self.line is not None and len({self.line.is_on_the_left(edit.culprit) for edit in edits}) > 1

    def _score(self, edit: Edit) -> float:
        support = self.evidence.support(edit)
        score = edit.cost - support * (_PER_SUPPORT if support > 0 else _PER_OBJECTION)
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

    @cached_property
    def _sizes(self) -> list[Outline]:
        """From declarations and limits: a trace, a determinant or a sum may bring one in."""
        kinds = (read_kind(declared.kind) for declared in self.suspect.derivation.symbols)
        nodes = self.sieve.variants.claim.goal.walk() if self.sieve.variants else ()
        limits = (node.upper.name for node in nodes if isinstance(node, Sum) and isinstance(node.upper, Sym))
        sizes = dict.fromkeys([*(size for kind in kinds for size in kind.sizes), *limits])
        found = (
            outline_of(size, (), {Span(0, len(size)): Sym(size, traits=COUNT)})
            for size in sizes
            if size.isalpha() and size.isascii()
        )
        return list(filter(None, found))

    @cached_property
    def _sources(self) -> list[Outline]:
        """The lines to borrow from."""
        suspect, macros = self.suspect, self.suspect.derivation.macros
        found = [
            outline_of(tex, macros, values_in(suspect, tex) if self.sieve.variants else {})
            for tex in suspect.neighbours
            if 0 < len(tex) <= LONGEST_STEP
        ]
        return list(filter(None, [*found, *self._sizes, *(outline_of(tex, macros) for tex in self._givens)]))
