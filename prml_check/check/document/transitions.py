"""Walks down a section's chains and tries each relation, without yet blaming any."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import islice

from prml_check.check.document.optima import (
    at_the_estimates,
    differentiated,
    gradient,
    letter_of,
    variable_of,
)
from prml_check.check.document.outline import Chain, Line, Role
from prml_check.check.document.search import MAX_ATTEMPTS, attempts
from prml_check.check.document.trial import Bench, Comparison, Trial
from prml_check.latex.syntax import Number, Syntax
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import EQUALS, Link

CHECKED_SIGNS = EQUALS - {"≔"} | set("∝<≤>≥")
MAX_CARRY = 8  # lines for which a typo may be carried before it is dropped
_NEAR = 3
_MOST_CHAINS_BACK = 5


class Tie(Enum):
    """Why two things are compared. The further down, the likelier that the author meant no such thing."""

    CONTINUES = auto()  # the next line of a chain
    LEAPS = auto()  # the same, over a sentence or an unreadable row
    FOLLOWS = auto()  # a statement after an arrow
    COMPUTES = auto()  # a derivative of what is defined
    SOLVES = auto()  # a value for the variable of the derivative above
    STACKS = auto()  # an equation under an equation
    RESUMES = auto()  # a left side that was worked on before
    REARRANGES = auto()  # an equation from further up, solved for another of its symbols
    STANDS = auto()  # a relation on its own


@dataclass(eq=False)
class Attempt:
    """`before` and `after` are the lines compared; for statements, their right sides."""

    tie: Tie
    before: Line
    after: Line
    trials: list[Trial]
    bypassed_by: Line | None = None  # a later line that agrees with `before`, but not with the one above it
    starts_soundly: bool = False  # `before` was shown to equal the line above it

    @property
    def is_bypassed(self) -> bool:
        return self.bypassed_by is not None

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

    @property
    def is_bypassed(self) -> bool:
        return any(attempt.is_bypassed for attempt in self.attempts)

    @property
    def vouches(self) -> bool:
        """Whether it shows its line to be right. A copy of a line from further up shows nothing."""
        if not self.holds:
            return False
        goal = self.attempts[-1].trials[-1].comparison.goal
        return goal.sign in EQUALS and text_of(goal.left) != text_of(goal.right)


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
        if transition.chain.is_a_range and not transition.chain.arrow:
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
        failed = [old for old in earlier if old.attempts and not old.holds and not old.is_bypassed]
        for old in failed[::-1][:2]:
            if set(chain.signs[old.index : index + 1]) <= EQUALS | {"∝"} and chain.lines[old.index].tree:
                most = 2 if chain.role(old.index) is Role.OPENS else 3
                attempt = self._compare(Tie.LEAPS, chain, old.index, index, most)
                is_general = attempt.holds and not attempt.trials[-1].picks_a_case and not line.is_zero
                for passed in old.attempts if is_general else ():
                    if passed.before is attempt.before or passed.tie is Tie.RESUMES:
                        passed.bypassed_by = line
                yield attempt
            yield from self._past_a_resumption(old, transition)

    def _past_a_resumption(self, old: Transition, transition: Transition) -> Iterator[Attempt]:
        """From the line that a chain took up, over the first line of the chain."""
        resumed = old.attempts[0]
        if resumed.tie is Tie.RESUMES and not resumed.is_bypassed and transition.line.tree:
            failed = resumed.trials[0].comparison
            goal = Link(transition.sign, failed.goal.left, transition.line.tree)
            comparison = replace(failed, goal=goal, step=transition.line.step)
            for attempt in self._attempt(Tie.LEAPS, resumed.before, transition.line, comparison):
                resumed.bypassed_by = transition.line if attempt.holds else None
                yield attempt

    def _compare(self, tie: Tie, chain: Chain, start: int, index: int, most: int = MAX_ATTEMPTS) -> Attempt:
        before, after = chain.lines[start], chain.lines[index + 1]
        assert before.tree and after.tree
        sign = "∝" if "∝" in chain.signs[start : index + 1] else chain.signs[index]
        comparison = Comparison(Link(sign, before.tree, after.tree), after.step, chain, _near(chain, index))
        is_sound = any(old.vouches for old in self.transitions[chain][:start][-1:])
        return Attempt(tie, before, after, attempts(self.bench, comparison, most), starts_soundly=is_sound)

    def _opening(self, transition: Transition) -> Iterator[Attempt]:
        chain, index = transition.chain, transition.index
        left, right = chain.lines[index : index + 2]
        if left.tree is None or right.tree is None:
            return
        link, near = Link(transition.sign, left.tree, right.tree), _near(chain, index)
        alone = Comparison(link, right.step, chain, near, is_claimed=False)
        if index == 0 and chain.arrow:
            yield from self._following(alone)
        elif index == 0 and chain.before:
            yield from self._solving(alone, chain.before)
        if self._is_computed(link, right.step):
            yield from self._attempt(Tie.COMPUTES, left, right, replace(alone, is_claimed=True))
        if index == 0 and chain.resumes and not chain.is_a_case and not chain.resumes.is_a_case:
            yield from self._resuming(alone, chain.resumes)
            yield from self._resuming_further_up(alone, chain.resumes)
        if index == 0 and not chain.arrow and chain.before is not chain.resumes:
            yield from self._following(alone)
        if (
            index == 0
            and not chain.arrow
            and all(attempt.tie is not Tie.SOLVES for attempt in transition.attempts)
        ):
            yield from self._setting_to_zero(alone)
        idle = (Tie.RESUMES,) if chain.is_under_its_neighbour else (Tie.RESUMES, Tie.STACKS)
        if index == 0 and all(attempt.tie in idle for attempt in transition.attempts):
            yield from self._rearranging(alone)
        if not self.section.facts.defined_by(left.tree) or self._is_known(left.tree, right.step):
            # Where it contradicts what it follows on from, another copy of it must not vouch for it.
            if not any(self._is_contradiction(attempt) for attempt in transition.attempts):
                yield from self._attempt(Tie.STANDS, left, right, alone)
            else:
                yield Attempt(Tie.STANDS, left, right, [self.bench.run(alone)])

    def _is_computed(self, link: Link, step: int) -> bool:
        facts = self.section.facts
        others = differentiated(link.left, facts.names(link.left))
        if link.sign != "=" or not others or not facts.names(link.right):
            return False
        said = [*(facts.definitions(name, step) for name in others), *facts.values(link.left, step)]
        return any(fact.place < step and fact.key != text_of(link.left) for found in said for fact in found)

    def _solving(self, alone: Comparison, before: Chain) -> Iterator[Attempt]:
        """Prose says that a derivative is set to zero, if no row does; or that the line above is least."""
        head, unknown = before.lines[0].tree, letter_of(alone.goal.left)
        is_explicit = unknown not in map(letter_of, alone.goal.right.walk()) and alone.goal.sign == "="
        if not (head and unknown and is_explicit and before.is_equation):
            return
        last = before.lines[-2] if before.lines[-1].is_zero else before.lines[-1]
        if not last.tree or last.tree is head:
            return
        slope = last.tree if variable_of(head) == unknown else gradient(last.tree, alone.goal.left)
        if slope:
            premise = at_the_estimates(Link("=", slope, Number(slope.span, "0")), alone.goal)
            comparison = replace(alone, hypothesis=premise, is_claimed=slope is last.tree)
            yield from self._attempt(Tie.SOLVES, last, alone.chain.lines[1], comparison)

    def _setting_to_zero(self, alone: Comparison) -> Iterator[Attempt]:
        """An equation in just the letters of a derivative that was worked out a little above."""
        if alone.goal.sign != "=" or any(map(variable_of, alone.goal[1:])):
            return
        letters = self._letters(*alone.goal[1:])
        for old in islice(reversed(self.transitions), 1, _MOST_CHAINS_BACK):
            head, last = old.lines[0].tree, old.lines[-2 if old.lines[-1].is_zero else -1]
            is_a_slope = head and old.is_equation and variable_of(head) in letters and last.tree is not head
            is_named = head is not None and any(text_of(head) in text_of(side) for side in alone.goal[1:])
            if is_a_slope and not is_named and last.tree and self._letters(last.tree) == letters:
                premise = at_the_estimates(Link("=", last.tree, Number(last.tree.span, "0")), alone.goal)
                comparison = replace(alone, hypothesis=premise)
                yield from self._attempt(Tie.SOLVES, last, alone.chain.lines[1], comparison)

    def _letters(self, *trees: Syntax) -> set[str]:
        return {name[0] for tree in trees for name in self.section.facts.names(tree)}

    def _rearranging(self, alone: Comparison) -> Iterator[Attempt]:
        if source := self.section.facts.solved_by(alone.goal, alone.step):
            before = Line(int(source.place) if source.owner else alone.step, source.link.right)
            comparison = replace(alone, hypothesis=source.link)
            yield from self._attempt(Tie.REARRANGES, before, alone.chain.lines[1], comparison)

    def _is_contradiction(self, attempt: Attempt) -> bool:
        trial = attempt.trials[0]
        before, after = (
            set().union(*map(self.section.facts.names, trees)) for trees in trial.comparison.sides
        )
        return (
            trial.fails
            and before == after
            and (attempt.tie is not Tie.RESUMES or trial.comparison.is_claimed)
        )

    def _attempt(self, tie: Tie, before: Line, after: Line, comparison: Comparison) -> Iterator[Attempt]:
        if trials := attempts(self.bench, comparison):
            yield Attempt(tie, before, after, trials)

    def _resuming(self, alone: Comparison, old: Chain) -> Iterator[Attempt]:
        """A left side that comes again takes up the chain where it was left."""
        last = old.lines[-1]
        if last.tree and set(old.signs) <= EQUALS:
            comparison = replace(
                alone,
                goal=alone.goal._replace(left=last.tree),
                near=alone.near + _near(old, len(old.signs)),
                is_claimed=self.is_derivation(old),
            )
            yield from self._attempt(Tie.RESUMES, last, alone.chain.lines[1], comparison)

    def _resuming_further_up(self, alone: Comparison, old: Chain) -> Iterator[Attempt]:
        """Where each row repeats the left side, a typo in one of them is passed over."""
        passed = [
            attempt for first in self.transitions[old] for attempt in first.attempts[:1] if not first.holds
        ]
        if old.resumes and len(old.signs) == 1 and passed and passed[0].tie is Tie.RESUMES:
            for attempt in (attempt for attempt in self._resuming(alone, old.resumes) if attempt.holds):
                passed[0].bypassed_by = attempt.after if old.display == alone.chain.display else None
                yield attempt

    def is_derivation(self, chain: Chain) -> bool:
        """Whether some relation of it was shown to hold, so that it is no mere definition."""
        return any(transition.holds for transition in self.transitions[chain])

    def agree(self, first: Chain | None, second: Chain | None) -> bool:
        """Whether one takes up the other's left side, and every relation from there on holds."""
        for old, new in ((first, second), (second, first)):
            found = self.transitions[new] if new and old and new.resumes is old else []
            if found and all(each.holds for each in found) and found[0].attempts[-1].tie is Tie.RESUMES:
                return True
        return False

    def _following(self, alone: Comparison) -> Iterator[Attempt]:
        """From the statement before; or else, if that one did not follow, from the one before it."""
        before = alone.chain.before
        yield from self._following_from(alone, before)
        passed = (
            [
                old
                for first in self.transitions[before][:1]
                for old in first.attempts
                if old.tie in (Tie.FOLLOWS, Tie.STACKS) and not first.holds
            ]
            if before
            else []
        )
        for attempt in self._following_from(alone, before.before) if before and passed else ():
            # A system of equations has such gaps too, so only an equivalent statement shows a typo.
            if attempt.holds:
                passed[0].bypassed_by = attempt.after if self.is_reversible(attempt.trials[-1]) else None
                yield attempt

    def is_reversible(self, trial: Trial) -> bool:
        comparison = trial.comparison
        assert comparison.hypothesis
        converse = replace(comparison, goal=comparison.hypothesis, hypothesis=comparison.goal)
        return self.bench.run_with(converse, trial.facts, trial.ranks).holds

    def _following_from(self, alone: Comparison, before: Chain | None) -> Iterator[Attempt]:
        """From the last relation of a chain, or from its two ends."""
        chain = alone.chain
        if before is None or not before.signs or not set(before.signs) <= CHECKED_SIGNS - {"∝"}:
            return
        last = before.lines[-1]
        ends = [before.lines[0]] if len(before.signs) > 1 and before.is_equation else []
        starts = ends if ends and self.transitions[before][-1].holds else [before.lines[-2], *ends]
        for start in starts:
            if not (start.tree and last.tree):
                continue
            premise = at_the_estimates(Link(before.signs[-1], start.tree, last.tree), alone.goal)
            if chain.arrow or self._resembles(premise, alone.goal, is_near=before.display == chain.display):
                hypothesis, goal = (alone.goal, premise) if chain.arrow == "⇐" else (premise, alone.goal)
                comparison = replace(alone, goal=goal, hypothesis=hypothesis, is_claimed=bool(chain.arrow))
                yield from self._attempt(
                    Tie.FOLLOWS if chain.arrow else Tie.STACKS, last, chain.lines[1], comparison
                )

    def _resembles(self, first: Link, second: Link, is_near: bool) -> bool:
        """Whether two statements share most of their letters; else they are items of a list."""
        facts = self.section.facts
        if (
            variable_of(first.left)
            and variable_of(second.left)
            and text_of(first.left) != text_of(second.left)
        ):
            return False
        ours, theirs = (self._letters(*link[1:]) for link in (first, second))
        if not is_near:
            return ours == theirs and not any(map(facts.is_probabilistic, second[1:]))
        return 3 * len(ours & theirs) >= 2 * max(len(ours), len(theirs), 1)

    def _is_known(self, name: Syntax, step: int) -> bool:
        facts = self.section.facts
        return any(
            (fact.place < step - 0.4 and text_of(fact.link.left) != text_of(name))
            or (fact.place < step and fact.owner is None)
            for fact in facts.definitions(facts.defined_by(name), step)
        )


def _near(chain: Chain, index: int) -> tuple[Syntax, ...]:
    """The lines that show what the symbols of this one are."""
    earlier = [
        *(chain.resumes.lines[-MAX_CARRY:] if chain.resumes else ()),
        *chain.lines[max(0, index - 2 * MAX_CARRY) : index],
    ]
    integrals = [line for line in earlier if line.tree and "∫" in text_of(line.tree)][-1:]
    lines = [chain.lines[0], *integrals, *chain.lines[max(1, index - _NEAR) : index + _NEAR]]
    return tuple(dict.fromkeys(line.tree for line in lines if line.tree))
