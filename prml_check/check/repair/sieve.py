"""Tells cheaply which edits of a step can't be right, and has the numeric judge decide on the rest.

Each counterexample that the judge finds is kept, and turns away later edits at the price of one evaluation.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import TypeVar, cast

from prml_check.check.chain import Outcome
from prml_check.check.repair.edit import Rewrite, Swaps
from prml_check.check.repair.suspect import Suspect
from prml_check.check.verdicts import Decision, decide
from prml_check.maths.claim import Claim
from prml_check.maths.expr import Add, Expr, MatMul, Named, Node, Relation, Sym, sizes
from prml_check.meaning.values.errors import NoMeaning
from prml_check.meaning.values.sizes import is_open
from prml_check.model import Span, Verdict
from prml_check.numeric.finding import Refuted, Unsettled
from prml_check.numeric.judge import Probe

N = TypeVar("N", bound=Node)

# Work is counted as the numeric judge counts it, in nodes evaluated. These are the prices of other things.
WORK_PER_SEARCH = 40_000
WORK_FOR_READING = 16_000  # of that, for edits whose effect only their text can tell
WORK_FOR_GUESSING = 9_000  # of that, for edits that no other line bears out
_TO_SWAP = 12
_TO_READ = 100  # and one for each character
_TO_JUDGE = 2500

_MOST_PROBES = 4
_REJECTED = Decision(Verdict.BROKEN)


class MisfitError(Exception):
    """A swap would change a shape, so only reading the new text tells what it does."""


class ClashError(Exception):
    """A swap would give shapes that can't fit together."""


class Variants:
    """A claim, in which what was read from a span of the step can be replaced."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.values: dict[Span, Expr] = {}
        self._read_from: dict[Span, list[Node]] = defaultdict(list)
        self._parents: dict[int, list[Node]] = defaultdict(list)
        for root in filter(None, (claim.goal, claim.hypothesis)):
            for node in root.walk():
                self._note(node)

    def _note(self, node: Node) -> None:
        children = node.children()
        for child in children:
            self._parents[id(child)].append(node)
        if isinstance(node, Expr) and node.span and all(child.span != node.span for child in children):
            self.values.setdefault(node.span, node)
            self._read_from[node.span].append(node)

    def swapped(self, swaps: Swaps) -> Claim:
        """Only the nodes above the swaps are new, so the rest keep their values.

        Raises `MisfitError` or `ClashError`.
        """
        rewrites: dict[int, Rewrite] = {}
        above: list[Node] = []
        for span, rewrite in swaps:
            rewrites.update(dict.fromkeys(map(id, self._read_from[span]), rewrite))
            above += self._read_from[span]
        changing = set(rewrites)
        for node in above:
            parents = [parent for parent in self._parents[id(node)] if id(parent) not in changing]
            changing.update(map(id, parents))
            above += parents
        done: dict[int, Node] = {}
        reshaped: list[Node] = []

        def rewritten(old: Node) -> Expr:
            assert isinstance(old, Expr)
            new = rewrites[id(old)](old)
            if new is None or bool(new.shape) != bool(old.shape):
                raise MisfitError
            reshaped.extend([new] if new.shape != old.shape or _clashes(new) else [])
            return new

        def visit(node: N) -> N:
            key = id(node)
            if key in changing and key not in done:
                done[key] = rewritten(node) if key in rewrites else node.map(visit)
                if _is_stale(node, done[key]) or not isinstance(getattr(done[key], "var", None), Sym | None):
                    raise MisfitError
            return cast(N, done.get(key, node))

        goal, hypothesis = self.claim.goal, self.claim.hypothesis
        variant = replace(self.claim, goal=visit(goal), hypothesis=hypothesis and visit(hypothesis))
        if reshaped:
            raise ClashError if self._has_fixed_sizes and any(map(_clashes, done.values())) else MisfitError
        return variant

    @cached_property
    def _has_fixed_sizes(self) -> bool:
        """Those that the author left open are solved for again when the new text is read."""
        shapes = (node.shape for node in self.claim.goal.walk() if isinstance(node, Expr))
        return not any(is_open(part) for shape in shapes for size in shape or () for part in size.walk())


def _is_stale(old: Node, new: Node) -> bool:
    """A defined name that has other arguments now, and still the value that it had."""
    return isinstance(old, Named) and isinstance(new, Named) and new.value is old.value and new != old


def _clashes(node: Node) -> bool:
    if isinstance(node, MatMul):
        return any(sizes(left).columns != sizes(right).rows for left, right in pairwise(node.factors))
    parts = node.children() if isinstance(node, Add | Relation) else ()
    return len({part.shape for part in parts if isinstance(part, Expr)}) > 1


def values_in(suspect: Suspect, tex: str) -> dict[Span, Expr]:
    """What the pieces of some other LaTeX would mean in the step's place."""
    values: dict[Span, Expr] = {}

    def note(claim: Claim | NoMeaning, _: tuple[str, ...]) -> Decision:
        if isinstance(claim, Claim):
            values.update(Variants(claim).values)
        return Decision(Verdict.TESTED)

    suspect.retry(tex, note, 1)
    if not values:  # an expression that starts a chain claims nothing
        suspect.retry(f"{tex} = 0", note, 1)
    return values


class Sieve:
    def __init__(self, suspect: Suspect) -> None:
        self._suspect = suspect
        self._probes: list[Probe] = []
        # Edits that differ only in where they write share their swaps.
        self._survivals: dict[Swaps | None, bool] = {}
        self._spent = self._to_read = self.reading = 0
        self.variants: Variants | None = None
        decision = suspect.outcome.decision if suspect.outcome else None
        if decision and decision.claim and isinstance(decision.finding, Refuted):
            self.variants = Variants(decision.claim)
            self._probes.append(Probe(decision.claim, decision.finding))

    @property
    def work(self) -> int:
        return self._spent + self.reading + sum(probe.work for probe in self._probes)

    def survives(self, swaps: Swaps | None) -> bool | None:
        """Whether the claim escapes its counterexamples with these swaps. None if they can't be made."""
        if swaps in self._survivals:
            return self._survivals[swaps]
        try:
            variant = self._variant(swaps)
            survives = self._survives(variant) if variant else None
        except ClashError:
            return False
        if survives is not None:
            self._survivals[swaps] = survives
        return survives

    def has_passed(self, swaps: Swaps | None) -> bool:
        return self._survivals.get(swaps, False)

    def charge_for_judging(self) -> None:
        self._spent += _TO_JUDGE

    def residual(self, swaps: Swaps | None) -> list[float] | None:
        """By how much the claim fails with these swaps, in its first counterexample."""
        variant = self._variant(swaps)
        return self._probes[0].residual(variant) if variant else None

    def outcome(self, tex: str, most_readings: int = 1, swaps: Swaps | None = None) -> Outcome | None:
        """What becomes of this LaTeX in its likeliest readings. None if it is unreadable."""
        self._to_read = _TO_READ + len(tex) + len(self._suspect.neighbours[0])
        self.reading += _TO_READ
        judge = partial(self._judge, is_sifted=self.has_passed(swaps))
        try:
            return self._suspect.retry(tex, judge, most_readings)
        except RecursionError:  # an edit may make a size depend on what it counts
            return None

    def _variant(self, swaps: Swaps | None) -> Claim | None:
        if swaps is None or self.variants is None:
            return None
        self._spent += _TO_SWAP
        try:
            return self.variants.swapped(swaps)
        except MisfitError:
            return None

    def _survives(self, claim: Claim) -> bool:
        return all(probe.survives(claim) for probe in self._probes)

    def _judge(self, claim: Claim | NoMeaning, doubts: tuple[str, ...], is_sifted: bool = False) -> Decision:
        if isinstance(claim, NoMeaning):
            self.reading += self._to_read // 2
            return decide(claim)
        self.reading += self._to_read
        if not is_sifted and not self._survives(claim):
            return _REJECTED
        decision = decide(claim, doubts)
        self._spent += WORK_PER_SEARCH // 3 if isinstance(decision.finding, Unsettled) else _TO_JUDGE
        if isinstance(decision.finding, Refuted) and len(self._probes) < _MOST_PROBES:
            self._probes.append(Probe(claim, decision.finding))
        return decision
