"""What is assumed while a proof is sought, and the account of its work.

Results are remembered for each `World`, across claims. Each keeps what it cost and what it rested on, and is
paid for once in every claim that needs it, so neither a verdict nor its reasons depend on what came before.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from prml_check.symbolic.rules import Rule

if TYPE_CHECKING:
    from prml_check.maths.claim import Fact
    from prml_check.maths.expr import Expr
    from prml_check.symbolic.equations import Rewrite
    from prml_check.symbolic.facts import GeneralBound
    from prml_check.symbolic.signs import Bound
    from prml_check.symbolic.terms import Poly

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

RESULT_COST = 4  # A remembered result, in units of one product of two terms.
MOST_RESULTS = 60_000


class Undefined(Exception):
    """A rule met a pole, or something that it has no normal form for."""


class OutOfBudget(Exception):
    pass


@dataclass(frozen=True, eq=False)
class World:
    """`cuts` are the partitions that matrices are taken apart along, and `pivot` the block inverted first."""

    bounds: tuple[Bound, ...] = ()
    general_bounds: tuple[GeneralBound, ...] = ()
    definite: tuple[Poly, ...] = ()
    rewrites: tuple[Rewrite, ...] = ()
    relations: tuple[tuple[Poly, str], ...] = ()
    independences: tuple[Fact, ...] = ()
    cuts: tuple[tuple[Expr, ...], ...] = ()
    pivot: int = 0
    results: dict[Any, Result] = field(default_factory=dict, init=False, repr=False)


class Result:
    __slots__ = ("cost", "grounds", "value")

    def __init__(self) -> None:
        self.value: Any = None
        self.cost = 0
        self.grounds: list[Result | Rule | str] = []

    def reasons(self) -> list[Rule | str]:
        """The rules and sources behind the value. A search that found nothing lends none."""
        found: dict[Result | Rule | str, None] = {}
        stack: list[Result | Rule | str] = [self]
        while stack:
            item = stack.pop()
            if item not in found:
                found[item] = None
                if isinstance(item, Result) and item.value is not None and item.value is not False:
                    stack.extend(reversed(item.grounds))
        return [item for item in found if item and not isinstance(item, Result)]


class Ledger:
    """The work on one claim."""

    root = World()
    results_kept = 0

    def __init__(self, budget: int) -> None:
        if Ledger.results_kept > MOST_RESULTS:
            Ledger.root, Ledger.results_kept = World(), 0
        self.world = Ledger.root
        self.left = budget
        self.floor = 0
        self.open = Result()
        self.paid: set[Result] = set()

    def pay(self, result: Result) -> None:
        stack = [result]
        while stack:
            item = stack.pop()
            if item not in self.paid:
                self.paid.add(item)
                self.left -= item.cost
                stack += [ground for ground in item.grounds if type(ground) is Result]
        if self.left < self.floor:
            raise OutOfBudget

    def run(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Result:
        outer, result = self.open, Result()
        outer.grounds.append(result)
        self.paid.add(result)
        self.open = result
        try:
            spend(RESULT_COST)
            result.value = function(*args)
        finally:
            self.open = outer
        return result


_ledger: ContextVar[Ledger] = ContextVar("ledger")


def justify(search: Callable[[], bool], budget: int) -> list[Rule | str] | None:
    """The reasons for which `search` succeeds, if it does within the budget."""
    ledger = Ledger(budget)
    token = _ledger.set(ledger)
    try:
        result = ledger.run(search, ())
    except (OutOfBudget, Undefined, RecursionError):
        return None
    finally:
        _ledger.reset(token)
    return result.reasons() if result.value else None


def remembered(function: F) -> F:
    @wraps(function)
    def recall(*args: Any) -> Any:
        ledger = _ledger.get()
        results, key = ledger.world.results, (function, args)
        result = results.get(key)
        if result is None:
            result = results[key] = ledger.run(function, args)
            Ledger.results_kept += 1
        else:
            if result not in ledger.paid:
                ledger.pay(result)
            ledger.open.grounds.append(result)
        return result.value

    return cast(F, recall)


def attempt(function: Callable[..., T], *args: Any) -> T | None:
    """The function's value, or None if it meets something undefined. A failure lends no reasons."""
    try:
        return cast(T, _ledger.get().run(function, args).value)
    except Undefined:
        return None


def attempt_within(budget: int, search: Callable[[], bool]) -> bool | None:
    """Like `attempt`, but a search that runs away gives None, and leaves budget for the next."""
    ledger = _ledger.get()
    floor = ledger.floor
    ledger.floor = max(floor, ledger.left - budget)
    try:
        return bool(attempt(search))
    except (OutOfBudget, RecursionError):
        ledger.left = ledger.floor
        return None
    finally:
        ledger.floor = floor


def spend(work: int) -> None:
    ledger = _ledger.get()
    ledger.open.cost += work
    ledger.left -= work
    if ledger.left < ledger.floor:
        raise OutOfBudget


def cite(*reasons: Rule | str) -> None:
    """Notes rules, and the sources of givens, as grounds for the result being worked out."""
    _ledger.get().open.grounds.extend(reasons)


def current() -> World:
    return _ledger.get().world


@contextmanager
def inside(world: World) -> Iterator[None]:
    ledger = _ledger.get()
    outer, ledger.world = ledger.world, world
    try:
        yield
    finally:
        ledger.world = outer
