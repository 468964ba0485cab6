"""Walks down a section's chains and tries each relation, without yet blaming any."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from prml_check.check.document.outline import Chain, Line, Role
from prml_check.check.document.search import attempts
from prml_check.check.document.trial import Bench, Comparison, Trial
from prml_check.latex.syntax import Syntax
from prml_check.meaning.forms import text_of
from prml_check.meaning.links import EQUALS, Link

CHECKED_SIGNS = EQUALS - {"≔"} | set("∝<≤>≥")
MAX_CARRY = 8  # lines for which a typo may be carried before it is dropped
_NEAR = 3


class Tie(Enum):
    """Why two things are compared. The further down, the likelier that the author meant no such thing."""

    CONTINUES = auto()  # the next line of a chain
    LEAPS = auto()  # the same, over a sentence or an unreadable row
    FOLLOWS = auto()  # a statement after an arrow
    STACKS = auto()  # an equation under an equation
    RESUMES = auto()  # a left side that was worked on before
    STANDS = auto()  # a relation on its own


@dataclass(eq=False)
class Attempt:
    """`before` and `after` are the lines compared; for statements, their right sides."""

    tie: Tie
    before: Line
    after: Line
    trials: list[Trial]
    is_bypassed: bool = False  # a later line agrees with `before`, but not with its own predecessor

    @property
    def holds(self) -> bool:
        return self.trials[-1].holds


@dataclass(eq=False)
class Transition:
    """One relation of a chain, and each way in which it was tried. With no attempts it claims nothing."""

    chain: Chain
    index: int
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def line(self) -> Line:
        return self.chain.lines[self.index + 1]

    @property
    def sign(self) -> str:
        return self.chain.signs[self.index]

    @property
    def holds(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].holds


class Walk:
    def __init__(self, bench: Bench, skipped: Container[int], on_step: Callable[[int], None]) -> None:
        self.bench, self.section = bench, bench.section
        self.skipped, self.on_step = skipped, on_step
        self.transitions: dict[Chain, list[Transition]] = {}
        self.after = {chain.before: chain for chain in self.section.chains if chain.before}

    def run(self) -> None:
        for chain in self.section.chains:
            self.transitions[chain] = []
            for index in range(len(chain.signs)):
                transition = Transition(chain, index)
                self._try(transition)
                self.transitions[chain].append(transition)

    def _try(self, transition: Transition) -> None:
        line = transition.line
        if line.tree is None or line.step + 1 in self.skipped or transition.sign not in CHECKED_SIGNS:
            return
        self.on_step(line.step + 1)
        opens = transition.chain.role(transition.index) is Role.OPENS
        for attempt in self._opening(transition) if opens else self._continuing(transition):
            transition.attempts.append(attempt)
            if attempt.holds:
                return

    def _continuing(self, transition: Transition) -> Iterator[Attempt]:
        chain, index, line = transition.chain, transition.index, transition.line
        start = next((at for at in range(index, -1, -1) if chain.lines[at].tree), None)
        if start is None:
            return
        setting = self.section.derivation.steps[line.step].setting
        is_apart = setting is not None and setting.opens_display and chain.lines[start].step != line.step
        yield self._compare(Tie.LEAPS if is_apart or start < index else Tie.CONTINUES, chain, start, index)
        earlier = self.transitions[chain][max(0, start - MAX_CARRY) : start]
        failed = [
            old for old in earlier if old.attempts and not old.holds and not old.attempts[0].is_bypassed
        ]
        for old in failed[::-1][:2]:
            if set(chain.signs[old.index : index + 1]) <= EQUALS | {"∝"} and chain.lines[old.index].tree:
                attempt = self._compare(Tie.LEAPS, chain, old.index, index)
                is_made_use_of = chain.role(old.index) is Role.OPENS and attempt.trials[-1].facts
                old.attempts[0].is_bypassed = attempt.holds and not is_made_use_of
                yield attempt

    def _compare(self, tie: Tie, chain: Chain, start: int, index: int) -> Attempt:
        before, after = chain.lines[start], chain.lines[index + 1]
        assert before.tree and after.tree
        sign = "∝" if "∝" in chain.signs[start : index + 1] else chain.signs[index]
        comparison = Comparison(Link(sign, before.tree, after.tree), after.step, chain, _near(chain, index))
        return Attempt(tie, before, after, attempts(self.bench, comparison))

    def _opening(self, transition: Transition) -> Iterator[Attempt]:
        chain, index = transition.chain, transition.index
        left, right = chain.lines[index : index + 2]
        if left.tree is None or right.tree is None:
            return
        link, near = Link(transition.sign, left.tree, right.tree), _near(chain, index)
        is_name = bool(self.section.facts.defined_by(left.tree))
        if index == 0 and chain.arrow:
            yield from self._following(chain, link, near)
        if (
            index == 0
            and (old := chain.resumes)
            and set(old.signs) <= EQUALS
            and (last := old.lines[-1]).tree
        ):
            comparison = Comparison(
                Link(link.sign, last.tree, right.tree), right.step, chain, near + _near(old, len(old.signs))
            )
            is_next = old is chain.before and old.display == chain.display
            if not is_next or not is_name or self._resembles(last.tree, right.tree):
                yield Attempt(Tie.RESUMES, last, right, attempts(self.bench, comparison))
        if index == 0 and not chain.arrow:
            yield from self._following(chain, link, near)
        if not is_name or self._is_known(left.tree, right.step):
            yield Attempt(
                Tie.STANDS, left, right, attempts(self.bench, Comparison(link, right.step, chain, near))
            )

    def _following(self, chain: Chain, link: Link, near: tuple[Syntax, ...]) -> Iterator[Attempt]:
        """From the last relation of the chain before, or from its two ends."""
        before = chain.before
        if before is None or not before.signs or not set(before.signs) <= CHECKED_SIGNS - {"∝"}:
            return
        last = before.lines[-1]
        starts = [before.lines[-2], *before.lines[: int(len(before.signs) > 1 and before.is_equation)]]
        for start in starts:
            if not (start.tree and last.tree):
                continue
            premise = Link(before.signs[-1], start.tree, last.tree)
            if chain.arrow or self._resembles(*premise[1:], other=link[1:]):
                hypothesis, goal = (link, premise) if chain.arrow == "⇐" else (premise, link)
                comparison = Comparison(goal, chain.lines[1].step, chain, near, hypothesis)
                tie = Tie.FOLLOWS if chain.arrow else Tie.STACKS
                yield Attempt(tie, last, chain.lines[1], attempts(self.bench, comparison))

    def _resembles(self, *trees: Syntax, other: tuple[Syntax, ...] = ()) -> bool:
        """Whether two sides, or two statements, share most of their letters; else they are items of a list."""
        ours, theirs = (
            {name[0] for tree in part for name in self.section.facts.names(tree)}
            for part in ((trees, other) if other else (trees[:1], trees[1:]))
        )
        return 3 * len(ours & theirs) >= 2 * max(len(ours), len(theirs), 1)

    def _is_known(self, name: Syntax, step: int) -> bool:
        facts = self.section.facts
        return any(
            (fact.place < step - 0.4
            and text_of(fact.link.left) != text_of(name))
            or (fact.place < step and fact.owner is None)
            for fact in facts.definitions(facts.defined_by(name), step)
        )


def _near(chain: Chain, index: int) -> tuple[Syntax, ...]:
    """The lines that show what the symbols of this one are."""
    lines = [chain.lines[0], *chain.lines[max(1, index - _NEAR) : index + _NEAR]]
    return tuple(line.tree for line in lines if line.tree)
