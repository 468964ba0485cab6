"""Integrals in one variable: Gauss's rule for polynomials, double-exponential rules for the rest."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

from flint import arb, ctx

from prml_check.numeric.balls import Value, entries, has_zero, magnitude, minus, plus, total, two_to, widen
from prml_check.numeric.derivatives import bits_lost
from prml_check.numeric.failures import DivergentError, NoValueError, StuckError, TooLargeError
from prml_check.numeric.limits import all_or_divergent, keeps_growing, sign_of
from prml_check.numeric.scope import Run

Integrand = Callable[[arb], Value]
End = arb | None  # None is infinite

FINEST_LEVEL = 8  # steps of 2⁻⁸
# In half steps: the reach that is always sampled, and the furthest that is.
SURE_REACH, FURTHEST_REACH = 6, 13


def tolerance(run: Run) -> arb:
    """The relative error to aim for. An integral inside another is computed very often, so it gets less."""
    accuracy, survey = run.instance.accuracy, run.instance.survey
    wanted = max(accuracy // 2 - (16 if survey.nests_integrals else 0), 48)
    return two_to(-wanted - bits_lost(accuracy, survey.order_over_estimates))


@cache
def _legendre_rule(count: int, precision: int) -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(count, k, weight=True) for k in range(count)]


def integrate_polynomial(function: Integrand, low: arb, high: arb, degree: int) -> Value:
    middle, half = (low + high) / 2, (high - low) / 2
    rule = _legendre_rule(degree // 2 + 1, ctx.prec)
    return total(function(middle + half * x) * (half * weight) for x, weight in rule)


@cache
def _node(finite: bool, t: float, precision: int) -> tuple[arb, arb]:
    """The distance from the end, and the weight: tanh-sinh over a length of 1, or exp-sinh."""
    sinh, cosh = arb(t).sinh_cosh()
    if finite:
        distance = 1 / (1 + (arb.pi() * abs(sinh)).exp())
        return distance.mid(), (arb.pi() * cosh * distance * (1 - distance)).mid()
    distance = (arb.pi() / 2 * sinh).exp()
    return distance.mid(), (arb.pi() / 2 * cosh * distance).mid()


@dataclass
class _Piece:
    """From `start` over `length`, which may be negative; without an `end`, onwards on that scale."""

    function: Integrand
    start: arb
    length: arb
    end: End
    oscillates: bool

    def sample(self, t: float) -> tuple[Value, arb]:
        """The weighted value, and the distance from the end that t is heading for over its weight."""
        distance, weight = _node(self.end is not None, t, ctx.prec)
        offset = self.length * distance
        point = self.end - offset if self.end is not None and t > 0 else self.start + offset
        return self.function(point) * (weight * abs(self.length)), distance / weight

    def reach(self, side: int, middle: Value, aim: arb) -> list[Value]:
        """The terms at half steps towards one end, until they no longer matter."""
        terms, tails, largest = [], [], magnitude(middle)
        for k in range(1, FURTHEST_REACH + 1):
            try:
                term, leverage = self.sample(side * k / 2)
            except NoValueError as error:
                if k < SURE_REACH - 1 and not isinstance(error, TooLargeError):
                    raise
                break
            if magnitude(term) > largest and all(map(has_zero, entries(term))):
                break
            terms.append(term)
            tails.append(term * leverage)
            largest = max(largest, magnitude(term))
            if k >= SURE_REACH and magnitude(term) <= aim * largest:
                break
        if terms and magnitude(terms[-1]) <= aim * largest * 256:
            while len(terms) > 1 and magnitude(terms[-2]) <= aim * largest and largest > 0:
                terms.pop()
            return terms
        # An oscillation looks like growth at a few points. More show a pole, but none show growth towards ∞.
        needed = 3 if not self.oscillates else 6 if self.end is not None else FURTHEST_REACH + 1
        if len(tails) >= needed and keeps_growing(tails[-needed:]):
            raise DivergentError("the integral diverges", sign_of(tails[-1]))
        raise StuckError("an integral does not converge, or too slowly to compute")

    def integrate(self, aim: arb) -> Value:
        middle, _ = self.sample(0.0)
        left, right = all_or_divergent(partial(self.reach, side, middle, aim / 256) for side in (-1, 1))
        terms = [*left, middle, *right]
        result, mass = total(terms) / 2, total(map(magnitude, terms)) / 2
        change = arb(1)
        for level in range(2, FINEST_LEVEL + 1):
            steps, per_half = 2**level, 2 ** (level - 1)
            odd = range(1 - len(left) * per_half, len(right) * per_half, 2)
            terms = [self.sample(k / steps)[0] for k in odd]
            old, result = result, plus(result / 2, total(terms) / steps)
            mass = plus(mass / 2, total(map(magnitude, terms)) / steps)
            size = magnitude(mass)
            if size.is_zero() and level > 3:
                return result
            before, change = change, magnitude(minus(result, old).mid()) / size
            # Each level doubles the digits, once the rule has been seen to.
            error = change * change.sqrt() if change < before * before.sqrt() else change
            if error <= aim and level > 2:
                return widen(result, (error + aim / 16) * size)
        raise StuckError("an integral could not be computed precisely")


def _scale(function: Integrand, start: arb, side: int) -> arb:
    """The distance from `start` at which the most mass seems to lie."""

    def mass(bits: int) -> arb:
        return magnitude(function(start + side * two_to(bits))) * two_to(bits)

    with suppress(NoValueError):
        bits, best = 0, mass(0)
        for stride in (2, -2):
            while abs(bits) < 40 and (found := mass(bits + stride)) > best:
                bits, best = bits + stride, found
            if 0 < abs(bits) < 40:
                return side * two_to(bits)
    return arb(side)


def integrate(
    function: Integrand, low: End, high: End, landmarks: Iterable[arb], run: Run, oscillates: bool = False
) -> Value:
    """With `low` below `high`. The range is cut at each landmark: a kink, a pole or a peak."""
    cuts = [] if low is None else [low]
    for point in sorted(landmarks, key=arb.mid):
        if (not cuts or point > cuts[-1]) and (high is None or point < high):
            cuts.append(point)
    cuts = [*cuts, high] if high is not None else cuts or [arb(0)]
    with run.sweep():
        pieces = [_Piece(function, start, end - start, end, oscillates) for start, end in pairwise(cuts)]
        for end, start, side in (low, cuts[0], -1), (high, cuts[-1], 1):
            if end is None:
                pieces.append(_Piece(function, start, _scale(function, start, side), None, oscillates))
        return total(all_or_divergent(partial(piece.integrate, tolerance(run)) for piece in pieces))
