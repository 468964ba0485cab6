"""The numbers that one unknown may take, and ways of drawing them."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from math import ceil, exp, floor, inf
from random import Random
from typing import NamedTuple

from flint import arb

from prml_check.maths.expr import Trait, Traits


class Style(Enum):
    NEAR_ONE = auto()  # of either sign
    POSITIVE = auto()
    NEGATIVE = auto()
    UNIT = auto()  # between 0 and 1
    WIDE = auto()  # of any order of magnitude
    EXTREME = auto()  # vast or minute
    LANDMARK = auto()  # close to a number that the claim mentions
    FAR_BELOW = auto()  # beyond every such number
    FAR_ABOVE = auto()
    ZERO = auto()
    SPECIAL = auto()  # 0, ±1 and the like
    EQUAL = auto()  # all the same


DEGENERATE = frozenset({Style.ZERO, Style.SPECIAL, Style.EQUAL})
SPECIAL_VALUES = (0.0, 0.0, 0.0, 1.0, 1.0, -1.0, 2.0, -2.0, 0.5)


class Domain(NamedTuple):
    """An interval, whose ends are left out unless they are listed in `closed`."""

    low: float = -inf
    high: float = inf
    closed: tuple[float, ...] = ()
    integer: bool = False
    nonzero: bool = False

    def admits(self, x: arb | float) -> bool:
        inside = self.low < x < self.high or any(x == end for end in self.closed)
        return inside and (not self.nonzero or x != 0)

    def meet(self, other: "Domain") -> "Domain":
        ends = tuple(end for end in self.closed + other.closed if self.admits(end) and other.admits(end))
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Domain(low, high, ends, self.integer or other.integer, self.nonzero or other.nonzero)

    def room(self, x: arb) -> arb:
        """How far `x` may move: its own size, or less near an end."""
        here = float(x)
        return arb(min(here - self.low, self.high - here, max(abs(here), 1.0)) or 2.0**-10)

    def draw(self, style: Style, random: Random, landmarks: Sequence[float] = ()) -> float:
        x = _draw(Style.WIDE if self.integer and style is Style.EXTREME else style, random, landmarks)
        if self.integer:
            return self.nearest_integer(round(3 * x if abs(x) < 2.6 and style is not Style.SPECIAL else x))
        if style is Style.SPECIAL and self.closed and random.random() < 0.5:
            return random.choice(self.closed)
        return self.beside(x)

    def beside(self, x: float) -> float:
        """`x` if it is inside, and otherwise a number inside that is about as extreme."""
        if self.admits(x):
            return x
        size = abs(x) or 1.0
        if self.high == inf:
            return (self.low if self.low > -inf else 0.0) + size
        if self.low == -inf:
            return self.high - size
        return self.low + (self.high - self.low) * (size if x > 0 else 1.0) / (1 + size)

    def nearest_integer(self, n: int) -> int:
        """`n`, or else its reflection in the end that it is beyond."""
        low = -inf if self.low == -inf else floor(self.low) + (not self.admits(floor(self.low)))
        high = inf if self.high == inf else ceil(self.high) - (not self.admits(ceil(self.high)))
        if n < low:
            n = int(min(low + abs(n) % 5, high))
        elif n > high:
            n = int(max(high - abs(n) % 5, low))
        return n if n or not self.nonzero else 1 if high > 0 else -1


REAL, POSITIVE = Domain(), Domain(0.0)


def _draw(style: Style, random: Random, landmarks: Sequence[float]) -> float:
    chance = random.random()
    if style is Style.NEAR_ONE:
        return 2.8 * chance - 1.0 if chance > 0.5 else -0.4 - 2.8 * chance
    if style is Style.POSITIVE or style is Style.NEGATIVE:
        return (0.4 + 2.2 * chance) * (1 if style is Style.POSITIVE else -1)
    if style is Style.UNIT:
        return 0.05 + 0.9 * chance
    if style is Style.SPECIAL:
        return random.choice(SPECIAL_VALUES)
    if style is Style.EQUAL or style is Style.ZERO:
        return 0.75 if style is Style.EQUAL else 0.0
    if style is Style.FAR_BELOW or style is Style.FAR_ABOVE:
        return max([2.0, *landmarks]) * (1.1 + 3 * chance) * (1 if style is Style.FAR_ABOVE else -1)
    sign = random.choice((1, -1))
    if style is Style.EXTREME:
        return random.choice((1, 1, 1, -1)) * exp(sign * (5 + 690 * chance**2))
    if style is Style.LANDMARK and landmarks:
        landmark, offset = random.choice(landmarks), 2 * chance - 1
        return sign * (
            landmark + offset * random.choice((0, landmark, landmark / 8, min(landmark / 64, 1), 1))
        )
    return sign * exp(7.5 * chance - 3.5)


_BY_TRAIT = {
    Trait.POSITIVE: POSITIVE,
    Trait.NEGATIVE: Domain(high=0.0),
    Trait.NONNEGATIVE: Domain(0.0, closed=(0.0,)),
    Trait.PROBABILITY: Domain(0.0, 1.0),
    Trait.INTEGER: Domain(integer=True),
}


@cache
def domain_of(traits: Traits, scalar: bool = True) -> Domain:
    """Of a scalar, or of one entry of a vector or matrix."""
    found = Domain(nonzero=scalar and Trait.NONZERO in traits)
    for trait, domain in _BY_TRAIT.items():
        found = found.meet(domain) if trait in traits else found
    return found
