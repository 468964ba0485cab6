"""Puts one relation to the numeric judge, under one choice of facts and every way to read it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from prml_check.check.document import assumptions
from prml_check.check.document.facts import Fact, as_syntax
from prml_check.check.document.outline import Chain
from prml_check.check.document.rewriting import with_values, with_wide_sums
from prml_check.check.document.section import Section
from prml_check.check.document.shapes import guess_ranks, shows_matrices
from prml_check.check.readings import Examiner
from prml_check.check.verdicts import Decision, test
from prml_check.latex.syntax import Syntax
from prml_check.meaning.claim import Claim
from prml_check.meaning.context import Context, Proposition, Question
from prml_check.meaning.errors import IllFormed, NoMeaning
from prml_check.meaning.expr import Apply, Integral, Num, Pow, Relation, Sym
from prml_check.meaning.givens import BadGiven
from prml_check.meaning.kinds import Kind
from prml_check.meaning.links import Link
from prml_check.model import Verdict
from prml_check.numeric.finding import Unsettled

Ranks = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Comparison:
    """Does `goal` hold at this `step`, or follow from `hypothesis`? `near` are the lines around it."""

    goal: Link
    step: int
    chain: Chain
    near: tuple[Syntax, ...]
    hypothesis: Link | None = None
    own: tuple[Syntax, ...] = ()  # the sides whose places in the text the claim should keep

    @property
    def sides(self) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
        """What it goes from, and what it goes to."""
        if self.hypothesis:
            return self.hypothesis[1:], self.goal[1:]
        return (self.goal.left,), (self.goal.right,)

    @property
    def trees(self) -> tuple[Syntax, ...]:
        return self.sides[0] + self.sides[1]


@dataclass(frozen=True)
class Trial:
    """A comparison, what it was tried under, and what the numeric judge made of it."""

    comparison: Comparison
    facts: tuple[Fact, ...]
    ranks: Ranks
    decision: Decision

    @property
    def holds(self) -> bool:
        return self.decision.verdict.holds

    @property
    def fails(self) -> bool:
        return self.decision.verdict is Verdict.BROKEN

    @property
    def is_ill_formed(self) -> bool:
        return isinstance(self.decision.fault, IllFormed)


class Bench:
    def __init__(self, section: Section) -> None:
        self.section = section

    def run(self, comparison: Comparison, facts: tuple[Fact, ...] = ()) -> Trial:
        """Under each guess at the shapes, until one holds."""
        trials = []
        for ranks in self._shapes(comparison, facts):
            trials.append(self.run_with(comparison, facts, ranks))
            if trials[-1].holds:
                return trials[-1]
        return next((trial for trial in trials if not trial.is_ill_formed), trials[0])

    def run_with(self, comparison: Comparison, facts: tuple[Fact, ...], ranks: Ranks) -> Trial:
        """A counterexample counts only if no plain reading escapes it."""
        context, question = self._pose(comparison, facts, ranks)
        examiner = Examiner(context, judge=_with_conventions)
        vectors = [name for name, rank in ranks if rank == 1]
        examiner.preferred = {f"entries of {name}": 1 for name in vectors if name + "_" not in vectors}
        try:
            decision = examiner.ask(question, proving=False)
        except BadGiven as error:
            decision = test(IllFormed(f"the given {error.given.source} {error}"))
        return Trial(comparison, facts, ranks, decision)

    def _pose(
        self, comparison: Comparison, facts: tuple[Fact, ...], ranks: Ranks
    ) -> tuple[Context, Question]:
        section, step = self.section, comparison.step
        values = {fact.key: fact.link.right for fact in facts if fact.is_value}

        def read(tree: Syntax) -> Syntax:
            tree = with_wide_sums(tree, section.survey)
            for _ in range(min(len(values), 2)):
                tree = with_values(tree, values)
            return tree

        def proposition(link: Link) -> Proposition:
            return Proposition((Link(link.sign, read(link.left), read(link.right)),))

        goal = proposition(comparison.goal)
        hypothesis = comparison.hypothesis and proposition(comparison.hypothesis)
        sides = [side for part in (goal, hypothesis) if part for side in part.links[0][1:]]
        lines = tuple(dict.fromkeys([*comparison.near, *sides]))
        givens = [*section.givens[step], *(fact.given for fact in facts if not fact.is_value)]
        typed = [side for link in (comparison.goal, comparison.hypothesis) if link for side in link[1:]]
        own = tuple(side for side, original in zip(sides, typed, strict=True) if original in comparison.own)
        start = comparison.chain.lines[0].tree
        question = Question(goal, hypothesis, own=own, wrt=section.wrt[step], start=start)
        return Context(self._declared(ranks), givens, lines, lenient=True), question

    def _declared(self, ranks: Ranks) -> list[tuple[Syntax, Kind]]:
        survey = self.section.survey
        guessed = [(self.section.mentions[name], Kind(rank=rank)) for name, rank in ranks if name[0] != "I"]
        return [
            entry
            for entry in guessed
            if survey.name(entry[0]) not in survey.declared or not self.section.declared
        ] + self.section.declared

    def _shapes(self, comparison: Comparison, facts: Sequence[Fact]) -> list[Ranks]:
        """From the lines nearby, then from the whole section, then none."""
        section = self.section
        if not section.ranks:
            return [()]
        said = [as_syntax(fact.link) for fact in facts]
        trees = [*comparison.trees, *said]
        names = set().union(*map(section.survey.lexicon.names, (*trees, *comparison.near)))
        links = [as_syntax(link) for link in (comparison.goal, comparison.hypothesis) if link]
        nearby = guess_ranks([*links, *said, *comparison.near], section.survey.lexicon)
        guesses = [nearby, section.ranks] if any(map(shows_matrices, trees)) else [nearby, section.ranks, {}]
        return list(dict.fromkeys(_completed(guess, names) for guess in guesses))


def _completed(guess: dict[str, int], names: set[str]) -> Ranks:
    """The mean of a vector's entries would otherwise be a vector too."""
    ranks = {name: rank for name, rank in guess.items() if name in names}
    means = {
        name: 0 for name in names if name.endswith("\u0304") and name[:-1] in ranks and name not in ranks
    }
    return tuple(sorted((ranks | means).items()))


def _with_conventions(claim: Claim | NoMeaning, doubts: tuple[str, ...]) -> Decision:
    convention = assumptions.positive(claim) if isinstance(claim, Claim) and _minds_signs(claim) else None
    if convention is None:
        return test(claim, doubts)
    narrow = replace(test(convention.claims[0], doubts), notes=(f"if {convention.words}",))
    if isinstance(narrow.finding, Unsettled) and narrow.finding.vacuous:
        return test(claim, doubts)
    is_cheap = narrow.verdict.holds and isinstance(claim, Claim) and not claim.hypothesis
    return general if is_cheap and (general := test(claim, doubts)).verdict.holds else narrow


def _minds_signs(claim: Claim) -> bool:
    """A rational identity that holds for positive numbers holds for all."""
    if claim.hypothesis or not isinstance(claim.goal, Relation) or claim.goal.sign != "=":
        return True
    return any(
        isinstance(node, Integral)
        or (isinstance(node, Sym) and node.name[0] in "ΣΛ")
        or (isinstance(node, Apply) and node.function != "exp")
        or (
            isinstance(node, Pow)
            and not (isinstance(node.exponent, Num) and node.exponent.value.denominator == 1)
        )
        for node in claim.goal.walk()
    )
