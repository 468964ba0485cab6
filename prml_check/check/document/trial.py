"""Puts one relation to the numeric judge, under one choice of facts and every way to read it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from prml_check.check.document import conventions
from prml_check.check.document.facts import Fact, as_syntax
from prml_check.check.document.outline import Chain
from prml_check.check.document.rewriting import with_wide_sums
from prml_check.check.document.section import Section
from prml_check.check.document.shapes import Ranks, guess_ranks, other_guesses, shows_matrices
from prml_check.check.document.stage import Stage
from prml_check.check.readings import Examiner, Judge
from prml_check.check.verdicts import Decision, test, with_proof
from prml_check.latex.syntax import Syntax
from prml_check.maths.claim import Claim
from prml_check.meaning.givens import BadGiven
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Link
from prml_check.meaning.values.errors import IllFormed, NoMeaning, Pointless
from prml_check.meaning.values.reader import Slight
from prml_check.meaning.values.symbols import shown
from prml_check.model import Verdict
from prml_check.numeric.finding import Unsettled

WORK = 60_000
_MOST_STAGES = 16
# The numeric work for one reading, and the number of readings, by whether the author surely made the claim.
_EFFORT = {True: (WORK, 12), False: (WORK // 5, 3)}


@dataclass(frozen=True)
class Comparison:
    """Does `goal` hold at this `step`, or follow from `hypothesis`? `near` are the lines around it."""

    goal: Link
    step: int
    chain: Chain
    near: tuple[Syntax, ...]
    hypothesis: Link | None = None
    is_claimed: bool = True  # rather than only perhaps meant
    own: tuple[Syntax, ...] = ()  # the sides whose places in the text the claim should keep
    edited_from: Comparison | None = None  # its symbols are then read as in that one

    @property
    def links(self) -> tuple[Link, ...]:
        return (self.goal, self.hypothesis) if self.hypothesis else (self.goal,)

    @property
    def sides(self) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
        """What it goes from, and what it goes to."""
        if self.hypothesis:
            return self.hypothesis[1:], self.goal[1:]
        return (self.goal.left,), (self.goal.right,)

    @property
    def below(self) -> tuple[Syntax, ...]:
        """The near lines that come after it."""
        return self.near[self.near.index(self.goal.right) + 1 :] if self.goal.right in self.near else ()

    @property
    def trees(self) -> tuple[Syntax, ...]:
        return self.sides[0] + self.sides[1]

    def trees_under(self, facts: Sequence[Fact]) -> tuple[Syntax, ...]:
        """With what these facts bring in."""
        return *self.trees, *(fact.link.right for fact in facts)


@dataclass(frozen=True, eq=False)
class Trial:
    """A comparison, what it was tried under, and what the numeric judge made of it.

    If there is a `reservation`, it fails only in a reading that has yet to be borne out.
    """

    comparison: Comparison
    facts: tuple[Fact, ...]
    ranks: Ranks
    decision: Decision
    reservation: str = ""

    @property
    def holds(self) -> bool:
        return self.decision.verdict.holds

    @property
    def fails(self) -> bool:
        return self.decision.verdict is Verdict.BROKEN

    @property
    def picks_a_case(self) -> bool:
        return any(fact.is_a_number for fact in self.facts)

    @property
    def is_out_of_step(self) -> bool:
        """A recurrence was put into the lines, but not into a definition that has the same member."""
        defined = " ".join(text_of(fact.link.right) for fact in self.facts if fact.is_definition)
        return any(fact.recurs and fact.key in defined for fact in self.facts)

    @property
    def is_ill_formed(self) -> bool:
        return isinstance(self.decision.fault, IllFormed)


class Bench:
    def __init__(self, section: Section) -> None:
        self.section = section
        self._stage = lru_cache(maxsize=_MOST_STAGES)(partial(Stage, section))

    def run(self, comparison: Comparison, facts: tuple[Fact, ...] = ()) -> Trial:
        """Under each guess at the shapes, until one holds."""
        trials = []
        for ranks in self._shapes(comparison, facts):
            trials.append(self.run_with(comparison, facts, ranks))
            if trials[-1].holds:
                return _as_scalars(trials[-1]) if trials[0].ranks and not ranks else trials[-1]
        for ranks in other_guesses(trials[0].ranks) if trials[0].is_ill_formed else ():
            if not all(trial.is_ill_formed for trial in trials):
                break
            trials.append(self.run_with(comparison, facts, ranks))
        return next((trial for trial in trials if not trial.is_ill_formed), trials[0])

    def run_with(
        self,
        comparison: Comparison,
        facts: tuple[Fact, ...],
        ranks: Ranks,
        judge: Judge | None = None,
        most_readings: int = 0,
    ) -> Trial:
        """A counterexample counts only if no plain reading escapes it."""
        work, readings = _EFFORT[comparison.is_claimed]

        def decided(widely: bool) -> Decision:
            typed = comparison.edited_from or comparison
            stage = self._stage(typed.step, typed.near, typed.links, facts, ranks, widely)
            start = comparison.chain.lines[0].tree
            question = stage.question(comparison.goal, comparison.hypothesis, comparison.own, start)
            examiner = Examiner(
                stage.context, judge or conventionally(_Tiring(work)), most_readings or readings
            )
            examiner.preferred = {f"entries of {name}": 1 for name in self._with_entries(comparison, ranks)}
            try:
                return examiner.ask(question, proving=False)
            except BadGiven as error:
                return test(IllFormed(f"the given {error.given.source} {error}"))

        decision = decided(widely=True)
        trees = comparison.trees_under(facts)
        widens = (with_wide_sums(tree, self.section.survey) is not tree for tree in trees)
        if (
            not decision.verdict.holds
            and any(widens)
            and self._has_a_free_index(comparison)
            and (narrow := decided(widely=False)).verdict.holds
        ):
            decision = narrow
        if isinstance(doubt := decision.reason, Slight):
            return Trial(
                comparison, facts, ranks, replace(decision, verdict=Verdict.BROKEN, reason=""), doubt
            )
        return Trial(comparison, facts, ranks, decision)

    def _has_a_free_index(self, comparison: Comparison) -> bool:
        """On the chain's left side. Only then may the second i of `Σ_i a_i + b_i` be free too."""
        survey, head = self.section.survey, comparison.chain.lines[0].tree
        return head is None or not survey.lexicon.summed.isdisjoint(survey.free_names(head))

    def _with_entries(self, comparison: Comparison, ranks: Ranks) -> list[str]:
        """The vectors and matrices whose letter, with an index, is likelier an entry than another symbol."""
        vectors = [name for name, rank in ranks if rank == 1]
        bold = [
            name
            for name in self.section.survey.lexicon.names(*comparison.trees)
            if len(name) == 1 and self.section.is_bold(name)
        ]
        return [
            *(name for name in vectors if name + "_" not in vectors),
            *(name for name in bold if name + "_" not in self.section.survey.refs),
        ]

    def _shapes(self, comparison: Comparison, facts: Sequence[Fact]) -> list[Ranks]:
        """From the lines nearby, then from the whole section, then none."""
        section = self.section
        if not section.ranks:
            return [()]
        said = [as_syntax(fact.link) for fact in facts]
        trees = [*comparison.trees, *said]
        names = section.survey.lexicon.names(*trees, *comparison.near)
        nearby = guess_ranks(
            [*map(as_syntax, comparison.links), *said, *comparison.near], section.survey.lexicon
        )
        are_sure = any(map(shows_matrices, trees)) and "T" not in section.survey.counts
        guesses = [nearby, section.ranks] if are_sure else [nearby, section.ranks, {}]
        return list(dict.fromkeys(_completed(guess, names) for guess in guesses))


def _as_scalars(trial: Trial) -> Trial:
    notes = *trial.decision.notes, "read so that what is not bold is a scalar"
    return replace(trial, decision=replace(trial.decision, notes=notes))


def _completed(guess: dict[str, int], names: set[str]) -> Ranks:
    """The mean of a vector's entries would otherwise be a vector too."""
    ranks = {name: rank for name, rank in guess.items() if name in names}
    means = {
        name: 0
        for name in names
        if name.endswith(conventions.BAR) and name[:-1] in ranks and name not in ranks
    }
    return tuple(sorted((ranks | means).items()))


def conventionally(judge: Judge, all_definite: bool = False) -> Judge:
    """The judge, under the conventions that go without saying."""

    def decide(claim: Claim | NoMeaning, doubts: tuple[str, ...]) -> Decision:
        if isinstance(claim, NoMeaning):
            return judge(claim, doubts)
        if variable := conventions.idle_variable(claim):
            name = "its variable" if "#" in variable else shown(variable)
            return test(Pointless(f"nothing says what depends on {name}, and how: define it"))
        narrow, silent = claim, conventions.silent(claim, all_definite)
        for convention in silent:
            narrow = convention.apply(narrow)
        decision = replace(judge(narrow, doubts), notes=tuple(f"if {each.words}" for each in silent))
        is_empty = isinstance(decision.finding, Unsettled) and decision.finding.vacuous
        if silent and is_empty and conventions.may_have_any_signs(claim):
            return judge(claim, doubts)
        if decision.verdict is Verdict.BROKEN and (plain := conventions.with_an_identity(narrow)):
            decision = replace(judge(plain, doubts), notes=decision.notes)
        if decision.verdict is Verdict.BROKEN and (counts := conventions.with_natural_counts(narrow)):
            natural = replace(
                judge(counts.apply(narrow), doubts), notes=(*decision.notes, f"if {counts.words}")
            )
            decision = natural if natural.verdict.holds else decision
        for near in conventions.to_the_digits_shown(narrow) if decision.verdict is Verdict.BROKEN else ():
            if (rounded := test(near)).verdict.holds:
                return replace(rounded, notes=("to the digits shown",))
        return decision

    return decide


@dataclass
class _Tiring:
    """A judge that gives less and less work to readings, once it has met one that it can't compute."""

    work: int

    def __call__(self, claim: Claim | NoMeaning, doubts: tuple[str, ...]) -> Decision:
        decision = test(claim, doubts, self.work)
        if isinstance(decision.finding, Unsettled):
            self.work //= 2 if decision.finding.vacuous else 8
            return with_proof(decision) if self.work == WORK // 8 else decision
        return decision
