"""Walks down the rows of a derivation: what each claims of the lines above, and whom a typo blames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from prml_check.check.moves import APPROXIMATE, Move, weakest
from prml_check.check.readings import Examiner, combined, severity
from prml_check.check.solutions import as_alternatives
from prml_check.check.verdicts import Decision, test
from prml_check.latex.syntax import Syntax
from prml_check.meaning.context import Proposition, Question
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Link
from prml_check.meaning.stochastic.densities import named_law
from prml_check.meaning.values.errors import IllFormed
from prml_check.meaning.values.symbols import CONSTANT_WORDS
from prml_check.model import Verdict


@dataclass(frozen=True)
class Line:
    """An expression of step `step`, and its relation to the line that is being checked against it."""

    syntax: Syntax
    step: int
    sign: str = "="
    before_doubt: bool = False  # what came after it was not flagged, only undecided


@dataclass(frozen=True)
class Stated:
    """A statement of step `step`. An `identity` was seen to hold without any premise."""

    proposition: Proposition
    step: int
    arrow: str = "="
    identity: bool = False
    before_doubt: bool = False


@dataclass(frozen=True)
class Place:
    """Where a derivation stands after a row. `sound` and `sound_statements` came before a typo."""

    first: Line | None = None
    last: Line | None = None
    sound: tuple[Line, ...] = ()
    statement: Stated | None = None
    sound_statements: tuple[Stated, ...] = ()
    supposed: Proposition | None = None  # in an arrow chain, the statement that `= B` may rely on
    narrowed: bool = False
    excused: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Outcome:
    """`sign` and `against` say which relation to which step was decided; `reverse`, that it was ⇐ of ⇔."""

    decision: Decision
    sign: str = ""
    against: int | None = None
    reverse: bool = False
    skipped_typo: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.decision.verdict


@dataclass(frozen=True)
class Role:
    """What the surroundings make of a row's first statement."""

    premise: bool = False  # marked so
    leads_to_arrow: bool = False
    defines: bool = False
    for_all: tuple[Syntax, ...] = ()
    wrt: tuple[Syntax, ...] = ()


def given(reason: str) -> Outcome:
    return Outcome(Decision(Verdict.GIVEN, reason))


def worst(outcomes: Sequence[Outcome]) -> Outcome:
    """A definition or premise doesn't hide a claim beside it that was checked."""
    checked = [outcome for outcome in outcomes if outcome.verdict is not Verdict.GIVEN] or list(outcomes)
    found = max(checked, key=lambda outcome: severity(outcome.verdict))
    return replace(found, decision=combined([outcome.decision for outcome in checked], found.decision))


Settle = Callable[[Sequence[Question]], tuple[Decision, int]]


@dataclass
class Walker:
    """Takes one move of step `step` from a place to the next. It changes nothing else."""

    examiner: Examiner
    settle: Settle
    step: int
    move: Move
    role: Role = field(default_factory=Role)

    def take(self, place: Place) -> tuple[Outcome, Place]:
        move, role = self.move, self.role
        if not move.links:
            line = Line(move.statements[0], self.step)
            outcome = self._well_formed(
                line.syntax, place, "an approximation" if move.arrow else "the start of a chain"
            )
            usable = None if outcome.verdict.flagged else line
            return outcome, self._after(outcome, Place(usable, line, excused=place.excused))
        if move.follows and not role.premise and (place.statement or place.sound_statements):
            return self._follow(place)
        if move.continues:
            return self._links(place, move.links)
        start = Line(move.links[0].left, self.step)
        fresh = Place(start, start, excused=place.excused)
        if role.premise or role.leads_to_arrow or move.follows or move.either:
            return self._premise(fresh)
        return self._links(fresh, move.links)

    def _question(self, place: Place, goal: Proposition, hypothesis: Proposition | None = None) -> Question:
        start = place.first.syntax if place.first else None
        return Question(
            goal, hypothesis, self.move.conditions, self.move.operands, self.role.wrt, start, place.excused
        )

    def _well_formed(self, syntax: Syntax, place: Place, reason: str) -> Outcome:
        """Nothing is claimed, but shapes must still fit in some reading."""
        question = self._question(place, Proposition((Link("", syntax, syntax),)))
        faults = []
        for posed, _ in self.examiner.readings(question):
            decision = test(posed.claim) if isinstance(posed.claim, IllFormed) else None
            if decision is None:
                return given(reason)
            faults.append(decision)
        return Outcome(faults[0])

    def _after(self, outcome: Outcome, place: Place) -> Place:
        """An ill-formed piece is blamed once."""
        fault = outcome.decision.fault
        if (
            outcome.verdict is Verdict.BROKEN
            and fault
            and fault.where
            and not fault.message.startswith("compares")
        ):
            return replace(place, excused=place.excused | {text_of(fault.where)})
        return place

    def _links(self, place: Place, links: Sequence[Link]) -> tuple[Outcome, Place]:
        outcomes = []
        for position, link in enumerate(links):
            if position and link.left is not links[position - 1].right:
                start = Line(link.left, self.step)
                place = Place(start, start, excused=place.excused)
            is_last = position == len(links) - 1
            if link.sign == "∼" and named_law(link.right):
                outcome = self._distributed(place, link)
            elif link.sign in APPROXIMATE:
                outcome = self._well_formed(link.right, place, "an approximation")
            elif (self.role.defines and not position) or (link.sign == "≔" and self.role.defines):
                outcome = self._well_formed(link.right, place, "a definition")
            elif self.role.premise:
                outcome = self._well_formed(link.right, place, "a premise")
            else:
                outcome = self._compare(place, link)
                if (
                    is_last
                    and self.role.leads_to_arrow
                    and text_of(link.right) in ("0", "𝟎")
                    and not outcome.verdict.holds
                ):
                    outcome = given("a premise: set to zero")
            outcomes.append(outcome)
            place = self._after(outcome, self._advanced(place, link, outcome))
        return worst(outcomes), place

    def _distributed(self, place: Place, link: Link) -> Outcome:
        if self.role.defines or self.role.premise or not place.last:
            return given("a distribution")
        goal = Proposition((Link("∼", place.last.syntax, link.right),))
        return Outcome(self.settle([self._question(place, goal)])[0], "∼", place.last.step)

    def _compare(self, place: Place, link: Link) -> Outcome:
        """With the line before, or else with the last one before a typo."""
        tries: list[Outcome] = []
        for line in filter(None, (place.last, *place.sound)):
            sign = weakest(line.sign, link.sign)
            if not sign:
                continue
            goal = Proposition((Link(sign, line.syntax, link.right),))
            decision = self.settle([self._question(place, goal)])[0]
            if place.supposed and not decision.verdict.holds:
                supposing = self.settle([self._question(place, goal, place.supposed)])[0]
                decision = min(decision, supposing, key=lambda each: severity(each.verdict))
            if line.before_doubt and not decision.verdict.holds:
                continue
            tries.append(Outcome(decision, sign, line.step, skipped_typo=line is not place.last))
            if decision.verdict.holds:
                return self._with_first(place, link, tries[-1])
        if not tries:
            return Outcome(Decision(Verdict.UNDECIDED, "there is no readable line above to compare it with"))
        return min(tries, key=lambda outcome: severity(outcome.verdict))

    def _with_first(self, place: Place, link: Link, outcome: Outcome) -> Outcome:
        """Once the domain has narrowed, what holds from line to line may fail from first to last."""
        sign = weakest(place.first.sign, link.sign) if place.first else ""
        if not place.narrowed or not place.first or not sign or sign in APPROXIMATE:
            return outcome
        decision = self.settle(
            [self._question(place, Proposition((Link(sign, place.first.syntax, link.right),)))]
        )[0]
        return Outcome(decision, sign, place.first.step) if decision.verdict is Verdict.BROKEN else outcome

    def _advanced(self, place: Place, link: Link, outcome: Outcome) -> Place:
        is_loose = any(text_of(part) in CONSTANT_WORDS for part in link.right.walk())
        sign = weakest(link.sign, "+") if is_loose and link.sign == "=" else link.sign
        flagged = outcome.verdict.flagged
        if flagged or (outcome.verdict is Verdict.UNDECIDED and place.sound):
            sound = (*filter(None, [place.last if flagged else None]), *place.sound)
        elif outcome.verdict is Verdict.UNDECIDED and place.last:
            # It may hide a typo, which must not be blamed on the line that drops it.
            sound = (replace(place.last, before_doubt=True),)
        else:
            sound = () if outcome.skipped_typo else place.sound
        sound = tuple(replace(line, sign=weakest(line.sign, sign)) for line in sound[:2])
        first = place.first and replace(place.first, sign=weakest(place.first.sign, sign))
        before = place.statement
        statement = None
        if first and first.sign and first.sign not in APPROXIMATE:
            holds = outcome.verdict.holds or outcome.decision.reason == "a definition"
            is_identity = holds and not place.supposed and (before is None or before.identity)
            statement = Stated(
                Proposition((Link(first.sign, first.syntax, link.right),)), self.step, identity=is_identity
            )
        kept = place.sound_statements or (before,) if before and flagged else place.sound_statements
        narrowed = (
            (place.narrowed or outcome.decision.narrowed)
            and not flagged
            and all(line.before_doubt for line in sound)
        )
        last = Line(link.right, self.step)
        return replace(
            place,
            first=first,
            last=last,
            sound=sound,
            statement=statement,
            sound_statements=kept,
            narrowed=narrowed,
        )

    def _at_statement(self, place: Place, stated: Stated, sound: tuple[Stated, ...] = ()) -> Place:
        links = stated.proposition.links
        is_run = all(link.left is before.right for before, link in pairwise(links))
        run = links if is_run else links[-1:]
        first = Line(run[0].left, self.step, weakest(*(link.sign for link in run)))
        supposed = None if stated.identity else stated.proposition
        return Place(
            first, Line(run[-1].right, self.step), (), stated, sound, supposed, excused=place.excused
        )

    def _premise(self, place: Place) -> tuple[Outcome, Place]:
        """Assumed, unless it is an identity."""
        proposition = replace(self.move.proposition, for_all=self.role.for_all)
        if any(link.sign in APPROXIMATE for link in proposition.links):
            return given("an approximation"), Place(excused=place.excused)
        if self.role.premise or self.role.defines:
            outcome = worst([self._well_formed(side, place, "a premise") for side in self.move.operands])
        else:
            decision = self.settle([self._question(place, proposition)])[0]
            keeps = decision.verdict.holds or isinstance(decision.fault, IllFormed)
            outcome = Outcome(decision, proposition.links[0].sign, self.step) if keeps else given("a premise")
        if outcome.verdict.flagged:
            return outcome, self._after(outcome, Place(excused=place.excused))
        return outcome, self._at_statement(
            place, Stated(proposition, self.step, identity=outcome.verdict.holds)
        )

    def _follow(self, place: Place) -> tuple[Outcome, Place]:
        goal = replace(self.move.proposition, for_all=self.role.for_all)
        if any(link.sign in APPROXIMATE for link in goal.links):
            return given("an approximation"), Place(excused=place.excused)
        goal = as_alternatives(goal, place.statement.proposition) if place.statement else goal
        tries: list[tuple[Outcome, Stated]] = []
        for before in filter(None, (place.statement, *place.sound_statements)):
            arrow = weakest(before.arrow, self.move.arrow)
            if not arrow:
                continue
            forward = (
                [self._question(place, goal, None if before.identity else before.proposition)]
                if arrow != "⇐"
                else []
            )
            backward = (
                [self._question(place, before.proposition, goal)]
                if arrow != "⇒" and not before.identity
                else []
            )
            decision, which = self.settle(forward + backward or [self._question(place, before.proposition)])
            if before.before_doubt and not decision.verdict.holds:
                continue
            sign, skipped = "⇔" if arrow == "=" else arrow, before is not place.statement
            tries.append((Outcome(decision, sign, before.step, which == len(forward), skipped), before))
            if decision.verdict.holds:
                break
        if not tries:
            return self._premise(place)
        outcome, before = min(tries, key=lambda each: severity(each[0].verdict))
        sound = () if outcome.verdict.holds and outcome.skipped_typo else place.sound_statements
        sound = (*filter(None, [place.statement]), *sound)[:2] if outcome.verdict.flagged else sound
        if outcome.verdict is Verdict.UNDECIDED and not sound:
            sound = (replace(before, before_doubt=True),)
        sound = tuple(replace(each, arrow=weakest(each.arrow, self.move.arrow)) for each in sound)
        stated = Stated(
            goal, self.step, identity=before.identity and outcome.verdict.holds and self.move.arrow != "⇐"
        )
        return outcome, self._after(outcome, self._at_statement(place, stated, sound))


def after_unreadable(place: Place, known: Move | None, step: int) -> Place:
    """`known` is as much of the row as could be read. The lines before it keep their second chance."""
    if known and known.arrow:
        sound = (*filter(None, [place.statement]), *place.sound_statements)[:2]
        kept = tuple(replace(each, arrow=weakest(each.arrow, known.arrow)) for each in sound)
        return Place(sound_statements=kept, excused=place.excused)
    if not known or not known.links:
        return Place(excused=place.excused)
    link = known.links[0]
    if not known.continues:
        start = Line(link.left, step)
        place = Place(start, start, excused=place.excused)
    lines = [
        replace(line, sign=weakest(line.sign, link.sign)) for line in filter(None, (place.last, *place.sound))
    ]
    first = place.first and replace(place.first, sign=weakest(place.first.sign, link.sign))
    return replace(place, first=first, last=None, sound=tuple(lines[:2]), statement=None)
