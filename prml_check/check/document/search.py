"""Looks through what a document says for the facts under which a relation holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from prml_check.check.document.facts import MAX_FACTS, Fact
from prml_check.check.document.optima import differentiated
from prml_check.check.document.rewriting import with_values
from prml_check.check.document.trial import WORK, Bench, Comparison, Trial
from prml_check.check.verdicts import test
from prml_check.latex.syntax import Number, Syntax, Terms
from prml_check.maths.build import zero_like
from prml_check.maths.expr import Derivative, Num, Relation, Zeros
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import EQUALS
from prml_check.numeric.finding import Unsettled

MAX_ATTEMPTS = 6
MAX_CONSTRAINTS = 2


class _Side(NamedTuple):
    """One side of a comparison with some facts applied: its trees, and the symbols that are then left."""

    trees: list[Syntax]
    names: set[str]


def attempts(bench: Bench, comparison: Comparison, most: int = MAX_ATTEMPTS) -> list[Trial]:
    """The relation on its own, then with each promising set of facts. If one holds, it is the last."""
    trials = []
    for facts in islice(_Search(bench, comparison).promising(), most):
        trial = _in_every_case(bench, bench.run(comparison, facts))
        if trial.holds and not really_holds(trial):
            continue
        trials.append(trial)
        if trials[-1].holds or (isinstance(trials[-1].decision.finding, Unsettled) and len(trials) > 1):
            break
    return trials


def _in_every_case(bench: Bench, trial: Trial) -> Trial:
    """One sentence may say that δ = 1 for an event and δ = 0 otherwise. Then neither is enough."""
    for fact in (fact for fact in trial.facts if fact.is_a_number and trial.holds):
        for rival in bench.section.facts.alternatives(fact):
            facts = tuple(rival if each is fact else each for each in trial.facts)
            if (other := bench.run(trial.comparison, facts)).fails:
                return other
    return trial


def really_holds(trial: Trial) -> bool:
    return trial.holds and not (trial.facts and is_zero_on_both_sides(trial))


def is_zero_on_both_sides(trial: Trial) -> bool:
    """With a typo or without, a gradient is zero at a root found further down, or if no fact links it up."""
    claim, comparison = trial.decision.claim, trial.comparison
    is_ahead = any(fact.owner and fact.place > comparison.step for fact in trial.facts)
    if not claim or claim.hypothesis or not isinstance(goal := claim.goal, Relation):
        return False
    if not is_ahead and not any(isinstance(node, Derivative) for node in goal.walk()):
        return False
    if goal.sign != "=" or isinstance(goal.right, Num | Zeros):
        return False
    return test(replace(claim, goal=replace(goal, right=zero_like(goal.right))), work=WORK).verdict.holds


def all_that_is_said(bench: Bench, comparison: Comparison) -> tuple[Fact, ...]:
    """Every definition and constraint that bears on it, promising or not."""
    return _Search(bench, comparison).everything()


class _Search:
    def __init__(self, bench: Bench, comparison: Comparison) -> None:
        self.facts, self.comparison, self.place = bench.section.facts, comparison, comparison.step

    @cached_property
    def _summed(self) -> set[str]:
        survey, trees = self.facts.survey, self.comparison.trees
        return set().union(*(survey.lexicon.names(tree) - survey.free_names(tree) for tree in trees))

    def promising(self) -> Iterator[tuple[Fact, ...]]:
        """Trials are dear, so facts are tried only if they leave the two sides with much the same symbols."""
        seen: set[frozenset[Fact]] = set()
        for facts, is_likely in self._candidates():
            if frozenset(facts) in seen:
                continue
            seen.add(frozenset(facts))
            before, after = (side.names for side in self._sides(facts))
            if (
                (is_likely and (self.comparison.is_claimed or before <= after or after <= before))
                or before == after
                or (self.comparison.is_claimed and after < before and len(before - after) == 1)
            ):
                yield tuple(facts)

    def _candidates(self) -> Iterator[tuple[Sequence[Fact], bool]]:
        yield (), True
        if not self.comparison.hypothesis:
            yield self._of_what_is_differentiated(), self.comparison.is_claimed
        unfolded = self._unfolding([])
        yield unfolded, True
        definitions = self._unfolding([], everything=True, values=False)
        names = self._names(definitions)
        described = [fact for fact in self.facts.descriptions(names, self.place) if self._is_usable(fact)]
        laws = [fact for fact in described if fact.link.sign in "∼⊥"]
        if laws and any(map(self.facts.is_probabilistic, self.comparison.trees)):
            yield [*definitions, *laws], True
        if constraints := self._constraints(names):
            yield [*(self._unfolding([], values=False) or definitions), *constraints], True
        yield self._unfolding([], values=False), False
        yield definitions, False
        yield self._unfolding([], everything=True), False
        for fact in unfolded[:3]:
            yield [fact], False
            for rival in self._rivals(fact)[:2]:
                yield self._unfolding([rival]), False
        bounds = [fact for fact in described if fact not in laws]
        yield [*unfolded, *bounds], self.comparison.is_claimed and self.comparison.goal.sign not in EQUALS

    def _of_what_is_differentiated(self) -> list[Fact]:
        """Its definition alone: what is said of its variables often holds only at the optimum."""
        left = self.comparison.goal.left
        names = differentiated(left, self.facts.names(left))
        options = (self.facts.definitions(name, self.place) for name in names)
        return list(filter(None, (self._first_that_fits(facts, []) for facts in options)))[:1]

    def _first_that_fits(self, facts: Sequence[Fact], chosen: Sequence[Fact]) -> Fact | None:
        return next((fact for fact in facts if self._fits(fact, chosen)), None)

    def everything(self) -> tuple[Fact, ...]:
        definitions = self._unfolding([], everything=True, values=False)
        return (*definitions, *self._constraints(self._names(definitions)))

    def _names(self, definitions: Sequence[Fact]) -> set[str]:
        return set().union(*map(self.facts.names, self.comparison.trees_under(definitions)))

    def _constraints(self, names: set[str]) -> list[Fact]:
        indices = self.facts.survey.lexicon.names(*self.comparison.trees)
        stated = self.facts.denials(indices, self.place) + self.facts.constraints(names, self.place)
        return list(filter(self._is_usable, stated))[:MAX_CONSTRAINTS]

    def _is_usable(self, fact: Fact) -> bool:
        """A relation can't lean on itself, nor on a claim that is made later and may well copy its typo."""
        comparison, owner = self.comparison, fact.owner
        is_copy = {*map(text_of, fact.link[1:])} == {*map(text_of, comparison.goal[1:])}
        if is_copy and comparison.hypothesis:
            return False
        if owner is None:
            return not is_copy or fact.place != self.place
        if fact.recurs:
            return fact.place < self.place and not (
                comparison.hypothesis and owner is comparison.chain.before
            )
        if owner is comparison.chain:
            earlier = takewhile(lambda line: line.tree not in comparison.sides[1], owner.lines[:3])
            return fact.is_definition and {*fact.link[1:]} <= {line.tree for line in earlier}
        if comparison.hypothesis and owner is comparison.chain.before:
            return False
        if text_of(fact.link.right) == comparison.chain.head and not self.facts.survey.ref(fact.link.right):
            return False  # an earlier result for what is now being worked out again
        is_where = fact.is_definition and fact.link.left is owner.lines[0].tree and not owner.resumes
        is_where = is_where and not owner.arrow
        return fact.place < self.place or (is_where and not is_copy and len(owner.signs) < 3)

    def _rivals(self, fact: Fact) -> list[Fact]:
        others = [other for other in self.facts.about(fact, self.place) if self._fits(other, [])]
        by_text = {text_of(other.link.right): other for other in reversed(others)}
        return [other for text, other in reversed(by_text.items()) if text != text_of(fact.link.right)]

    def _unfolding(self, chosen: list[Fact], everything: bool = False, values: bool = True) -> list[Fact]:
        """Adds the nearest meaning of whatever only one side has, until the sides are made of the same."""
        while len(chosen) < MAX_FACTS:
            before, after = self._sides(chosen)
            if chosen and before.names == after.names and not everything and not chosen[-1].is_value:
                break
            names = before.names | after.names if everything else before.names ^ after.names
            options = [self.facts.definitions(name, self.place) for name in sorted(names)]
            for ours, theirs in ((before, after), (after, before)) if values else ():
                found = (facts for tree in ours.trees for facts in self.facts.values(tree, self.place))
                shared = "" if everything else " ".join(map(text_of, theirs.trees))
                options += [facts for facts in found if facts[0].key not in shared]
            kept = before.names & after.names
            general = ([fact for fact in facts if not self._is_special(fact, kept)] for facts in options)
            fresh = list(filter(None, (self._first_that_fits(facts, chosen) for facts in general)))
            if not fresh:
                break
            # What was defined last is built from what was defined earlier, so it unfolds first.
            chosen = [*chosen, min(fresh, key=lambda fact: (not fact.is_value, abs(fact.place - self.place)))]
        return chosen

    def _is_special(self, fact: Fact, kept: set[str]) -> bool:
        """λ = 0 picks one case, as do A = I and p = q. A step that keeps those symbols is about them all."""
        is_an_identity = fact.is_definition and text_of(fact.link.right) in ("I", "𝐈")
        renamed = self._renamed(fact)
        if is_an_identity or (renamed and renamed <= kept - self.facts.survey.lexicon.indices):
            return fact.key in kept
        if fact.is_a_number:
            return fact.key in kept and not self.facts.alternatives(fact)
        is_an_end = isinstance(fact.link.left, Terms) and len(self.facts.names(fact.link.left)) == 1
        return is_an_end and isinstance(fact.link.right, Number) and self.facts.names(fact.link.left) <= kept

    def _fits(self, fact: Fact, chosen: Sequence[Fact]) -> bool:
        """Usable, new, and not part of a circle."""
        is_known = any(fact.key == other.key or {*fact.link[1:]} == {*other.link[1:]} for other in chosen)
        if is_known or not self._is_usable(fact):
            return False
        if self._renamed(fact) and any(self._renamed(fact) & self._renamed(other) for other in chosen):
            return False  # "put z = x" and "put z = y" don't make x equal y
        if fact.is_definition and text_of(fact.link.right) in self._summed:
            return False  # "when i = j" is about no j that a sum here runs over
        reached = self._side([fact.link.right], chosen)
        return fact.key not in (" ".join(map(text_of, reached.trees)) if fact.is_value else reached.names)

    def _renamed(self, fact: Fact) -> set[str]:
        """Both symbols, if it only gives one another name."""
        names = {self.facts.survey.name(side) for side in fact.link[1:]}
        return names if fact.is_definition and "" not in names else set()

    def _sides(self, chosen: Sequence[Fact]) -> list[_Side]:
        return [self._side(trees, chosen) for trees in self.comparison.sides]

    def _side(self, trees: Sequence[Syntax], chosen: Sequence[Fact]) -> _Side:
        values = {fact.key: fact.link.right for fact in chosen if fact.is_value}
        trees = [with_values(tree, values) for tree in trees]
        definitions = {fact.key: fact for fact in chosen if fact.is_definition}
        names = list(set().union(*map(self.facts.names, trees)))
        for name in names:
            if fact := definitions.get(name):
                names += self.facts.names(fact.link.right) - self.facts.names(fact.link.left) - set(names)
        return _Side(trees, set(names) - set(definitions))
