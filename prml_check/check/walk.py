"""Checks a derivation from the top, and keeps account of what its chains establish."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from prml_check.check.chain import Outcome, Place, Settle, Walker, after_unreadable, worst
from prml_check.check.moves import Move, salvage
from prml_check.check.readings import MOST_READINGS, Examiner, Judge
from prml_check.check.repair.suspect import Suspect
from prml_check.check.results import result_of, unreadable
from prml_check.check.script import Entry, Loan, Script, as_given, read_moves
from prml_check.check.verdicts import Decision, test
from prml_check.latex.syntax import Unreadable
from prml_check.maths.claim import Claim, Fact
from prml_check.maths.expr import Relation
from prml_check.meaning.context import Proposition, Question
from prml_check.meaning.givens import BadGiven
from prml_check.model import Derivation, InputError, StepResult, Verdict
from prml_check.numeric.finding import Unsettled


@dataclass
class _Run:
    """The steps since the last new chain."""

    start: int = 0
    premise: Proposition | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    reversible: bool = True


class Walk:
    def __init__(self, derivation: Derivation, loans: Sequence[Loan]) -> None:
        self.derivation, self.script = derivation, Script(derivation, loans)
        self.context = self.script.context
        self.examiner = Examiner(self.context)
        self.place, self.run, self.wrt = Place(), _Run(), self.script.wrt
        self.has_assumed = False
        self.loans = loans

    def results(
        self,
        known: Mapping[int, StepResult],
        on_step: Callable[[int], None],
        diagnose: Callable[[int, Suspect], StepResult],
        last: int | None = None,
    ) -> list[StepResult]:
        """Steps in `known` are taken as they are. Raises `InputError`."""
        try:
            self._require_readable_givens()
            for proposition, source in (pair for loan in self.loans for pair in loan.proved):
                self._add_lemma(proposition, source)
            results = []
            for number, entry in enumerate(self.script.entries[:last], 1):
                on_step(number)
                results.append(self._step(number, entry, known.get(number), diagnose))
        except BadGiven as error:
            message = f"the given `{error.given.source[:80]}` is ill-formed: it {error.cause.message}"
            raise InputError(error.given.file, error.given.line, message) from error
        return results

    def _require_readable_givens(self) -> None:
        next(self.examiner.readings(Question(Proposition(()))))

    def _step(
        self,
        number: int,
        entry: Entry,
        known: StepResult | None,
        diagnose: Callable[[int, Suspect], StepResult],
    ) -> StepResult:
        tex = self.derivation.steps[number - 1].tex.text
        opening = entry.moves[0] if entry.moves else salvage(tex, self.derivation.macros)
        if not opening or not (opening.continues or opening.arrow):
            self._close(number)
        for given in entry.givens:
            self.context.assume(given)
            self.has_assumed = True
        self.wrt = entry.role.wrt or self.wrt
        before, outcome = self.place, None
        if entry.error:
            result, self.place = unreadable(entry.error), after_unreadable(before, opening, number)
        elif known:
            settle: Settle = lambda _: (Decision(known.verdict), 0)  # noqa: E731
            result, self.place = known, self._take(before, number, entry.moves, settle, commit=True)[1]
        else:
            outcome, self.place = self._take(before, number, entry.moves, self.examiner.settle, commit=True)
            self._require_consistent_givens(outcome)
            result = result_of(outcome, number)
        self.run.verdicts.append(result.verdict)
        if not result.verdict.flagged or known:
            return known or result
        return diagnose(number, self._suspect(number, before, result, outcome, entry))

    def _take(
        self, place: Place, number: int, moves: Sequence[Move], settle: Settle, commit: bool = False
    ) -> tuple[Outcome, Place]:
        entry, outcomes = self.script.entries[number - 1], []
        for position, move in enumerate(moves):
            leads_on = self._follows(number, moves[position + 1 :])
            defines = bool(entry.definition) and not position
            role = replace(
                entry.role, leads_to_arrow=leads_on, defines=defines, wrt=entry.role.wrt or self.wrt
            )
            if commit and entry.definition and defines and not leads_on and not role.premise:
                self.context.assume(entry.definition)
                self.has_assumed = True
            outcome, place = Walker(self.examiner, settle, number, move, role).take(place)
            outcomes.append(outcome)
            if commit and place.statement and outcome.decision.reason.startswith("a premise"):
                self.run.premise = place.statement.proposition
            if commit and move.follows and move.arrow != "⇔":
                self.run.reversible = False
        return worst(outcomes), place

    def _follows(self, number: int, rest: Sequence[Move]) -> bool:
        """Whether an arrow to a relation comes next."""
        if rest or number == len(self.script.entries):
            return bool(rest) and rest[0].follows
        entry = self.script.entries[number]
        if entry.moves:
            return entry.moves[0].follows
        known = salvage(self.derivation.steps[number].tex.text, self.derivation.macros)
        return bool(known and known.arrow)

    def _suspect(
        self, number: int, before: Place, result: StepResult, outcome: Outcome | None, entry: Entry
    ) -> Suspect:
        def take(
            place: Place, at: int, moves: Sequence[Move], judge: Judge, most: int
        ) -> tuple[Outcome, Place]:
            examiner = Examiner(self.context, judge, most)
            examiner.preferred = self.examiner.preferred
            return self._take(place, at, moves, partial(examiner.settle, proving=False))

        def attempt(tex: str, judge: Judge, most_readings: int) -> tuple[Outcome, Place] | None:
            try:
                moves = read_moves(tex, self.derivation, entry.arrow_above)[0]
                return take(before, number, moves, judge, most_readings)
            except (Unreadable, BadGiven):
                return None

        def retry(tex: str, judge: Judge, most_readings: int) -> Outcome | None:
            found = attempt(tex, judge, most_readings)
            return found and found[0]

        def leads_on(tex: str) -> bool:
            moves = [move for below in self.script.entries[number : number + 1] for move in below.moves[:1]]
            is_tied = any(move.continues or move.follows for move in moves)
            found = attempt(tex, test, MOST_READINGS) if is_tied else None
            if not found:
                return False
            place = replace(found[1], sound=(), sound_statements=())
            return take(place, number + 1, moves, test, MOST_READINGS)[0].verdict.holds

        texts = [step.tex.text for step in self.derivation.steps]
        neighbours = (
            texts[(result.against or number - 1) - 1] if number > 1 else "",
            "".join(texts[number : number + 1]),
        )
        tex = texts[number - 1]
        return Suspect(tex, result, outcome, entry.error, retry, leads_on, neighbours, self.derivation)

    def _require_consistent_givens(self, outcome: Outcome) -> None:
        finding, claim = outcome.decision.finding, outcome.decision.claim
        if not (isinstance(finding, Unsettled) and finding.contradictory and claim) or claim.hypothesis:
            return
        stated = [given for given in self.context.givens if given.file]
        sources = {fact.source for fact in claim.facts} - {""}
        if stated and sources <= {given.source for given in stated}:
            raise InputError(
                stated[0].file, stated[0].line, f"the givens contradict each other: {finding.reason}"
            )

    def _result(self) -> Proposition | None:
        """What the chain that has just ended shows. After a flagged step, only if that holds directly."""
        statement, run = self.place.statement, self.run
        if statement is None or not all(link.sign in "=<≤>≥≠∈" for link in statement.proposition.links):
            return None
        if all(verdict.holds or verdict is Verdict.GIVEN for verdict in run.verdicts):
            return statement.proposition
        direct = self.examiner.ask(Question(statement.proposition, run.premise), proving=False)
        return statement.proposition if direct.verdict.holds else None

    def _is_proved(self) -> bool:
        verdicts = set(self.run.verdicts) - {Verdict.GIVEN}
        return verdicts == {Verdict.PROVED} and not self.place.narrowed and not self.run.premise

    def _close(self, number: int) -> None:
        """A premise and what followed from it hold from here on; a proved result may shorten later proofs."""
        run, source = self.run, f"the result of step {number - 1}"
        result = self._result() if run.premise or self._is_proved() else None
        if run.premise and not (result and run.reversible):
            self.context.assume(as_given(run.premise, f"the premise in step {run.start}"))
        if run.premise and result and (run.reversible or self.context.defines(result.links[0])):
            self.context.assume(as_given(result, source))
        elif result and not run.premise and not self._has_conditions(run.start, number):
            self._add_lemma(result, source)
        self.has_assumed = self.has_assumed or bool(run.premise)
        self.run, self.wrt = _Run(number), self.script.wrt

    def _has_conditions(self, start: int, stop: int) -> bool:
        return any(
            move.conditions
            for entry in self.script.entries[max(0, start - 1) : stop - 1]
            for move in entry.moves
        )

    def _add_lemma(self, proposition: Proposition, source: str) -> None:
        claim = self.context.pose(Question(proposition), self.examiner.preferred).claim
        if isinstance(claim, Claim) and isinstance(claim.goal, Relation):
            self.context.lemmas.append(Fact(claim.goal, source))

    def loan(self) -> Loan:
        """A result that rests on a step's own given or premise is lent as a given in their place."""
        script, source = self.script, f"({self.derivation.id})"
        result = self._result()
        givens, proved = list(script.givens), []
        if result and (self.has_assumed or self.run.premise):
            givens.append(as_given(result, source))
        elif (
            result and self._is_proved() and not self._has_conditions(self.run.start, len(script.entries) + 1)
        ):
            proved.append((result, source))
        return Loan(tuple(script.declared), tuple(givens), tuple(proved))
