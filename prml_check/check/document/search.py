"""Looks through what a document says for the facts under which a relation holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from prml_check.check.document.facts import MAX_FACTS, Fact
from prml_check.check.document.trial import Bench, Comparison, Trial
from prml_check.latex.syntax import Syntax
from prml_check.meaning.forms import text_of
from prml_check.meaning.notation import MEASURES, OPERATORS

MAX_ATTEMPTS = 8


def attempts(bench: Bench, comparison: Comparison) -> list[Trial]:
    """The relation on its own, then with each set of facts. If one holds, it is the last."""
    trials = []
    for facts in islice(_distinct(_Search(bench, comparison).candidates()), MAX_ATTEMPTS):
        trials.append(bench.run(comparison, facts))
        if trials[-1].holds:
            break
    return trials


def _distinct(candidates: Iterator[Sequence[Fact]]) -> Iterator[tuple[Fact, ...]]:
    seen: set[frozenset[Fact]] = set()
    for facts in candidates:
        if frozenset(facts) not in seen:
            seen.add(frozenset(facts))
            yield tuple(facts)


class _Search:
    def __init__(self, bench: Bench, comparison: Comparison) -> None:
        self.facts, self.comparison = bench.section.facts, comparison
        self.place = comparison.step

    def candidates(self) -> Iterator[Sequence[Fact]]:
        yield ()
        unfolded = self._unfolding([])
        yield unfolded
        names = set().union(*map(self.facts.names, self._trees(unfolded)))
        described = [fact for fact in self.facts.descriptions(names, self.place) if self._is_usable(fact)]
        if any(name.split("_")[0] in OPERATORS or name.split("_")[0] in MEASURES for name in names):
            laws = [fact for fact in described if fact.link.sign in "∼⊥"]
            if laws:
                yield [*(fact for fact in self._unfolding([], everything=True) if fact.is_definition), *laws]
        if len(unfolded) > 1:
            yield [fact for fact in unfolded if fact.is_definition]
            yield [fact for fact in unfolded if fact.is_value]
            yield unfolded[:1]
        yield self._unfolding([], everything=True)
        for fact in unfolded[:3]:
            for rival in self._rivals(fact)[:2]:
                yield self._unfolding([rival])
        yield [*unfolded, *(fact for fact in described if fact.link.sign not in "∼⊥")]
        yield from ([fact] for fact in unfolded[1:])

    def _trees(self, facts: Sequence[Fact]) -> list[Syntax]:
        return [*self.comparison.trees, *(fact.link.right for fact in facts)]

    def _is_usable(self, fact: Fact) -> bool:
        """A chain can't lean on what it has yet to show."""
        chain = self.comparison.chain
        if any(fact.link.right is tree or fact.link.left is tree for tree in self.comparison.sides[1]):
            return False
        if self.comparison.hypothesis and fact.owner is chain.before:
            return False
        is_restated = {text_of(side) for side in fact.link[1:]} == {
            text_of(side) for side in self.comparison.goal[1:]
        }
        return fact.place < self.place if fact.owner is chain or (is_restated and fact.owner) else True

    def _rivals(self, fact: Fact) -> list[Fact]:
        others = [other for other in self.facts.about(fact, self.place) if self._is_usable(other)]
        by_text = {text_of(other.link.right): other for other in reversed(others)}
        return [other for text, other in reversed(by_text.items()) if text != text_of(fact.link.right)]

    def _unfolding(self, chosen: list[Fact], everything: bool = False) -> list[Fact]:
        """Adds the nearest meaning of whatever only one side has, until nothing more can be unfolded."""
        chosen = list(chosen)
        while len(chosen) < MAX_FACTS:
            (before, left), (after, right) = (self._reach(trees, chosen) for trees in self.comparison.sides)
            options = [
                *(
                    facts
                    for ours, theirs in ((before, after), (after, before))
                    for facts in self._values(ours, theirs, everything)
                ),
                *(
                    self.facts.definitions(name, self.place)
                    for name in sorted(left | right if everything else left ^ right)
                ),
            ]
            taken = {fact.key for fact in chosen}
            usable = (next((fact for fact in facts if self._fits(fact, chosen)), None) for facts in options)
            fresh = [fact for fact in usable if fact and fact.key not in taken]
            if not fresh:
                break
            # What was defined last is built from what was defined earlier, so it unfolds first.
            chosen.append(min(fresh, key=lambda fact: (not fact.is_value, abs(fact.place - self.place))))
        return chosen

    def _values(
        self, ours: Sequence[Syntax], theirs: Sequence[Syntax], everything: bool
    ) -> Iterator[list[Fact]]:
        for tree in ours:
            for facts in self.facts.values(tree, self.place):
                if everything or not any(facts[0].key in text_of(other) for other in theirs):
                    yield facts

    def _fits(self, fact: Fact, chosen: Sequence[Fact]) -> bool:
        """Usable, and not part of a circle."""
        if not self._is_usable(fact) or any({*fact.link[1:]} == {*other.link[1:]} for other in chosen):
            return False
        trees, _ = self._reach([fact.link.right], chosen)
        if fact.is_value:
            return not any(fact.key in text_of(tree) for tree in trees)
        return not any(fact.key in self.facts.names(tree) for tree in trees)

    def _reach(self, start: Sequence[Syntax], chosen: Sequence[Fact]) -> tuple[list[Syntax], set[str]]:
        """The trees that these unfold into, and the names that are then left."""
        trees, names, pending = list(start), set(), list(chosen)
        for tree in trees:
            own = self.facts.names(tree)
            names |= own
            for fact in list(pending):
                if fact.key in (text_of(tree) if fact.is_value else own):
                    pending.remove(fact)
                    trees.append(fact.link.right)
        return trees, names - {fact.key for fact in chosen}
