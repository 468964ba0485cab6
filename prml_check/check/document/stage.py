"""The setting in which a document's relation is read: some of its facts, and one guess at its shapes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_check.check.document.facts import Fact
from prml_check.check.document.rewriting import with_values, with_wide_sums
from prml_check.check.document.section import Section
from prml_check.check.document.shapes import Ranks
from prml_check.latex.syntax import Syntax
from prml_check.maths.kinds import Kind
from prml_check.meaning.context import Context, Proposition, Question
from prml_check.meaning.names.links import Link


class Stage:
    """It is dear to set up, and then serves for each repair that is tried."""

    def __init__(
        self, section: Section, step: int, near: Sequence[Syntax], links: Sequence[Link],
        facts: Sequence[Fact], ranks: Ranks, has_wide_sums: bool,
    ) -> None:  # fmt: skip
        self._section, self._step, self._has_wide_sums = section, step, has_wide_sums
        facts = [
            replace(fact, link=fact.link._replace(right=self._widened(fact.link.right))) for fact in facts
        ]
        self._values = {fact.key: fact.link.right for fact in facts if fact.is_value}
        self._read: dict[Syntax, Syntax] = {}
        sides = [self._as_read(side) for link in links for side in link[1:]]
        givens = [*section.givens[step], *(fact.given for fact in facts if not fact.is_value)]
        lines = tuple(dict.fromkeys([*near, *sides]))
        self.context = Context(self._declared(ranks), givens, lines, lenient=True)

    def question(
        self, goal: Link, hypothesis: Link | None, own: Sequence[Syntax], start: Syntax | None
    ) -> Question:
        return Question(
            self._proposition(goal),
            hypothesis and self._proposition(hypothesis),
            own=tuple(map(self._as_read, own)),
            wrt=self._section.wrt[self._step],
            start=start,
        )

    def _proposition(self, link: Link) -> Proposition:
        return Proposition((Link(link.sign, self._as_read(link.left), self._as_read(link.right)),))

    def _as_read(self, tree: Syntax) -> Syntax:
        if tree not in self._read:
            self._read[tree] = with_values(self._widened(tree), self._values)
        return self._read[tree]

    def _widened(self, tree: Syntax) -> Syntax:
        return with_wide_sums(tree, self._section.survey) if self._has_wide_sums else tree

    def _declared(self, ranks: Ranks) -> list[tuple[Syntax, Kind]]:
        """What the author declared comes last, and so wins. A plain I is left to be the identity."""
        mentions = self._section.mentions
        guessed = [
            (mentions[name], Kind(rank=rank)) for name, rank in ranks if name[0] != "I" and name in mentions
        ]
        return [*self._section.functions, *guessed, *self._section.declared]
