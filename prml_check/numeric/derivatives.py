"""Derivatives, by central differences at high precision."""

import functools
from collections.abc import Callable, Sequence
from contextlib import nullcontext

from flint import arb, arb_mat

from prml_check.maths.expr import Derivative
from prml_check.numeric.balls import Value, entries, has_zero, like, magnitude, minus, plus, two_to, widen
from prml_check.numeric.failures import UndefinedError
from prml_check.numeric.scope import Lookup, Run, Scope


def step_bits(accuracy: int, lost: int) -> int:
    """A step of 2⁻ᵇ errs by 2⁻²ᵇ, which the differences around this one magnify by 2^`lost`."""
    return (accuracy + lost) // 2


def bits_lost(accuracy: int, order: int) -> int:
    lost = 0
    for _ in range(order):
        lost += step_bits(accuracy, lost)
    return lost


def slope(function: Callable[[arb], Value], run: Run) -> Value:
    """At 0. Two step lengths give an estimate of the error, and show a kink."""
    bits = step_bits(run.instance.accuracy, run.lost_bits)
    step = two_to(-bits)
    run.lost_bits += bits
    try:
        up, down, far_up, far_down = (function(step * k) for k in (1, -1, 2, -2))
    finally:
        run.lost_bits -= bits
    near, far = minus(up, down) / (2 * step), minus(far_up, far_down) / (4 * step)
    bend = minus(plus(far_up, far_down), plus(up, down)) / step
    if max(entry.abs_lower() for entry in entries(bend)) > two_to(-bits // 2) * (1 + magnitude(near)):
        raise UndefinedError
    return widen(near, magnitude(minus(near, far).mid()))


def partial(
    function: Callable[[list[Value]], Value], point: list[Value], orders: Sequence[int], run: Run
) -> Value:
    """`function` differentiated `orders[i]` times in its scalar argument i."""
    i = next((i for i, order in enumerate(orders) if order), None)
    if i is None:
        return function(point)
    lower = [*orders[:i], orders[i] - 1, *orders[i + 1 :]]
    return slope(
        lambda h: partial(function, [*point[:i], plus(point[i], h), *point[i + 1 :]], lower, run), run
    )


def derivative(node: Derivative, scope: Scope, lookup: Lookup) -> Value:
    """`lookup` gives the other members of the variable's family."""
    var, index = node.var, scope.index(node.var.index)
    point = scope.value(var)
    numbers = entries(point)

    def moved(k: int, step: arb) -> Value:
        there = like(point, [*numbers[:k], numbers[k] + step, *numbers[k + 1 :]])
        if not index:
            return scope.bind(var.name, there).value(node.body)
        family = scope.bind(
            var.name, lambda _, member, at: there if at == index else lookup(scope, member, at)
        )
        return family.value(node.body)

    # At zero, the step itself is the faint term in every sum that the variable is in.
    with scope.run.sweep() if any(map(has_zero, numbers)) else nullcontext():
        slopes = [slope(functools.partial(moved, k), scope.run) for k in range(len(numbers))]
    if isinstance(point, arb):
        return slopes[0]
    if node.body.shape is None:
        return like(point, [entries(part)[0] for part in slopes])
    return arb_mat([entries(part) for part in slopes]).transpose()
