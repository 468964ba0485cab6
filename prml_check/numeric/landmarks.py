"""Where an integrand may have a kink, a pole or a peak, so that quadrature can cut its range there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise

from flint import arb, ctx

from prml_check.maths.expr import (
    Apply,
    Call,
    Density,
    Event,
    Expr,
    Mul,
    Node,
    Pow,
    Product,
    Relation,
    Sum,
    Sym,
)
from prml_check.maths.substitute import bound_symbols
from prml_check.numeric.balls import has_zero, two_to
from prml_check.numeric.failures import NoValueError
from prml_check.numeric.forms import degree, is_whole
from prml_check.numeric.quadrature import End
from prml_check.numeric.scope import Scope

Curve = Callable[[arb], arb]
# A function of the variable whose zeros matter, and its degree as a polynomial.
Switch = tuple[Curve, float]

MOST_TERMS = 12
SCAN_POINTS = 24
# Functions that break where this function of their argument is zero.
BREAKS: dict[str, Curve] = {
    **dict.fromkeys(["tan", "sec"], arb.cos),
    **dict.fromkeys(["cot", "csc", "sin"], arb.sin),
    **dict.fromkeys(["floor", "ceiling"], arb.sin_pi),
}
HARMLESS = frozenset({"sin", "cos", "gamma", "factorial", "binomial", "polygamma"})


def landmarks(body: Expr, var: Sym, scope: Scope, low: End, high: End) -> list[arb]:
    found: list[arb] = []
    for curve, order in _switches(body, var.name, scope, frozenset(), set()):
        with suppress(NoValueError):
            found += _polynomial_landmarks(curve) if order <= 2 else _roots(curve, low, high)
    return [point for point in found if point.is_finite()]


def _switches(
    node: Node, name: str, scope: Scope, hidden: frozenset[str], seen: set[Node]
) -> Iterator[Switch]:
    """`hidden` are bound further in, and have no value here."""
    if name not in node.free or node in seen:
        return
    seen.add(node)

    def switch(left: Expr, right: Expr | None = None, through: Curve | None = None) -> Iterator[Switch]:
        parts = [left] if right is None else [left, right]
        if any(part.shape or hidden & part.free for part in parts) or not any(name in p.free for p in parts):
            return

        def curve(x: arb) -> arb:
            inner = scope.bind(name, x)
            value = inner.scalar(left) - (0 if right is None else inner.scalar(right))
            return through(value) if through else value

        yield curve, 3 if through else max(degree(part, frozenset({name})) for part in parts)

    match node:
        case Sum(var, body, lower, upper) | Product(var, body, lower, upper) if (
            lower and upper and not (hidden | {name}) & (lower.free | upper.free)
        ):
            with suppress(NoValueError):
                for k in range(scope.integer(lower), scope.integer(upper) + 1)[:MOST_TERMS]:
                    yield from _switches(body, name, scope.bind(var.name, arb(k)), hidden, set())
            return
        case Density(formula=formula):
            yield from _switches(formula, name, scope, hidden, seen)
            return
        case Pow(base, exponent) if not is_whole(exponent) or degree(base, frozenset({name})) == 1:
            for factor in _vanishing_factors(base):
                yield from switch(factor)
        case Apply("Min" | "Max", arguments):
            for i, argument in enumerate(arguments):
                for other in arguments[:i]:
                    yield from switch(argument, other)
        case Apply(function, (argument, *_)) if function not in HARMLESS:
            if function != "exp" or degree(argument, frozenset({name})) <= 2:
                yield from switch(argument, through=BREAKS.get(function))
        case Relation(_, left, right):
            yield from switch(left, right)
        case Call(args=(argument,)) | Event(value=argument):
            yield from switch(argument)
    hidden |= {var.name for var in bound_symbols(node)}
    for child in node.children():
        yield from _switches(child, name, scope, hidden, seen)


def _vanishing_factors(node: Expr) -> list[Expr]:
    """A square is zero without changing sign, so its base is watched instead."""
    if isinstance(node, Mul):
        return [part for factor in node.factors for part in _vanishing_factors(factor)]
    return _vanishing_factors(node.base) if isinstance(node, Pow) else [node]


def _polynomial_landmarks(curve: Curve) -> list[arb]:
    """The zeros and the vertex of a line or parabola."""
    left, c, right = (curve(arb(x)) for x in (-1, 0, 1))
    a, b = (left + right) / 2 - c, (right - left) / 2
    if has_zero(a):
        return [-c / b]
    vertex, spread = -b / (2 * a), (b * b - 4 * a * c).sqrt() / (2 * a)
    return [vertex - spread, vertex, vertex + spread]


def _roots(curve: Curve, low: End, high: End) -> list[arb]:
    """Those that a scan shows as a change of sign."""
    if low is not None and high is not None:
        grid = [low + (high - low) * ((k + 0.37) / SCAN_POINTS) for k in range(SCAN_POINTS)]
        grid = [low + (high - low) / 4096, *grid, high - (high - low) / 4096]
    else:
        steps = [two_to(k) * 1.1 for k in range(-4, 9)]
        start = low if low is not None else high if high is not None else arb(0)
        grid = [start - step for step in reversed(steps)] * (low is None)
        grid += [start + step for step in steps] * (high is None)
    samples = []
    for x in grid:
        with suppress(NoValueError):
            samples.append((x.mid(), curve(x.mid())))
    return [_refine(curve, *a, *b) for a, b in pairwise(samples) if a[1] * b[1] < 0]


def _refine(curve: Curve, a: arb, at_a: arb, b: arb, at_b: arb) -> arb:
    """The Illinois variant of false position."""
    for _ in range(60):
        x = (b - at_b * (b - a) / (at_b - at_a)).mid()
        at_x = curve(x)
        if has_zero(at_x) or abs(x - b) < abs(x) * two_to(16 - ctx.prec):
            break
        a, at_a = (b, at_b) if at_x * at_b < 0 else (a, at_a / 2)
        b, at_b = x, at_x.mid()
    return x + arb(0, abs(x) * two_to(24 - ctx.prec))
