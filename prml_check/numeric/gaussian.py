"""Means under a Gaussian, and the Gaussian that an integrand turns out to be."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import factorial, inf, prod
from typing import NamedTuple

from flint import acb_poly, arb, arb_mat, ctx, fmpz_poly

from prml_check.numeric.balls import (
    Value,
    cholesky,
    column,
    has_zero,
    invert,
    magnitude,
    minus,
    total,
    two_to,
    widen,
)
from prml_check.numeric.failures import DivergentError, UndefinedError
from prml_check.numeric.quadrature import tolerance
from prml_check.numeric.scope import Run

OfColumn = Callable[[arb_mat], Value]

# Nodes per dimension, for a function that is not known to be a polynomial.
RULE_SIZES = (3, 4, 12, 18, 28)
MOST_NODES = 1800


class Gaussian(NamedTuple):
    """`mean + root·z` for standard normal z."""

    mean: arb_mat
    root: arb_mat


def fit(function: Callable[[arb_mat], arb], size: int) -> tuple[arb, Gaussian]:
    """The integral of a function that is the exponential of a quadratic, and the density in proportion."""

    def at(*steps: tuple[int, int]) -> arb:
        return function(column([arb(dict(steps).get(i, 0)) for i in range(size)]))

    origin = at()
    if has_zero(origin):
        raise UndefinedError
    ups = [(at((i, 1)) / origin).log() for i in range(size)]
    downs = [(at((i, -1)) / origin).log() for i in range(size)]
    precision = arb_mat(size, size)
    for i in range(size):
        precision[i, i] = -ups[i] - downs[i]
        for j in range(i):
            precision[i, j] = precision[j, i] = ups[i] + ups[j] - (at((i, 1), (j, 1)) / origin).log()
    lower = cholesky(precision)
    if lower is None:
        raise DivergentError("the integral diverges")
    root = invert(lower).transpose()
    pull = root.transpose() * column([(up - down) / 2 for up, down in zip(ups, downs, strict=True)])
    peak = origin * ((pull.transpose() * pull)[0, 0] / 2).exp()
    return peak * (2 * arb.pi()).sqrt() ** size * root.det(), Gaussian(root * pull, root)


@cache
def _hermite_rule(count: int, precision: int) -> list[tuple[arb, arb]]:
    """For the standard normal; exact up to degree 2·count − 1."""
    lower, polynomial = fmpz_poly([1]), fmpz_poly([0, 1])
    for k in range(1, count):
        lower, polynomial = polynomial, fmpz_poly([0, 1]) * polynomial - k * lower
    nodes = [root.real for root in acb_poly(polynomial).roots(tol=two_to(-precision))]
    return [(x, arb(factorial(count)) / (count * lower(x)) ** 2) for x in nodes]


def _grid(size: int, count: int) -> Iterator[tuple[list[arb], arb]]:
    for nodes in product(_hermite_rule(count, ctx.prec), repeat=size):
        yield [x for x, _ in nodes], prod((weight for _, weight in nodes), start=arb(1))


def _star(size: int) -> Iterator[tuple[list[arb], arb]]:
    """Two nodes on each axis are exact up to degree 3."""
    for axis, sign in product(range(size), (1, -1)):
        yield [arb(size).sqrt() * sign * (i == axis) for i in range(size)], 1 / arb(2 * size)


def mean_under(gaussian: Gaussian, function: OfColumn, degree: float, run: Run) -> Value | None:
    """None if Gauss-Hermite rules don't settle on a value."""
    size = gaussian.mean.nrows()

    def terms(rule: Iterator[tuple[list[arb], arb]]) -> list[Value]:
        return [function(gaussian.mean + gaussian.root * column(z)) * weight for z, weight in rule]

    if degree <= 1:
        return function(gaussian.mean)
    if degree <= 3:
        return total(terms(_star(size)))
    if degree < inf:
        count = int(degree) // 2 + 1
        run.work.spend(count**size)
        return total(terms(_grid(size, count)))
    old: Value | None = None
    with run.sweep():
        for count in (count for count in RULE_SIZES if count**size <= MOST_NODES):
            found = terms(_grid(size, count))
            new, mass = total(found), magnitude(total(map(magnitude, found)))
            if old is not None:
                change = magnitude(minus(new, old).mid())
                if change <= tolerance(run) * mass:
                    return widen(new, 4 * change)
                if count > RULE_SIZES[2] and change > mass / 2**16:
                    break
            old = new
    return None
