"""Changes of variable that turn an integral or a series, as the author wrote it, into one with other limits.

They are applied to a whole integrand only: its terms may diverge one by one.
"""

from collections.abc import Iterator
from itertools import islice

from prml_check.maths import build
from prml_check.maths.expr import Apply, Binder, Call, Expr, Integral, Node, Num, Pow, Sum
from prml_check.maths.substitute import bound_symbols, substitute
from prml_check.symbolic import binders, derivatives, limits, signs, smoothness, sums, zero
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Poly, atom, plain
from prml_check.symbolic.world import attempt, cite

MOST_MAPS = 10


def outermost(node: Node) -> Iterator[Sum | Integral]:
    """The scalar integrals and the series that are under no binder and no derivative."""
    if isinstance(node, Integral | Sum):
        if not node.var.shape and (isinstance(node, Integral) or binders.infinite_side(node.upper)):
            yield node
    elif not bound_symbols(node) and type(node).__name__ != "Derivative" and not getattr(node, "source", ""):
        for child in node.children():
            yield from outermost(child)


def _inner_functions(node: Binder, var: Dummy) -> list[Poly]:
    """The arguments and bases in a body, and then the functions and powers themselves."""
    body = substitute(node.body, {node.var.name: var})
    outer = [part for part in body.walk() if isinstance(part, Apply | Pow | Call) and var.name in part.free]
    parts = [*(child for part in outer for child in part.children()), *outer]
    usable = (
        part for part in parts if isinstance(part, Expr) and not part.shape and not isinstance(part, Num)
    )
    found = (
        attempt(forms.normal, part) for part in usable if var.name in part.free and part.free <= body.free
    )
    return list(dict.fromkeys([plain(atom(var)), *(poly for poly in found if poly)]))


def _maps(old: Binder, x: Dummy, new: Binder, u: Dummy) -> Iterator[Poly]:
    """Guesses at the old variable as a function of the new."""
    (a, b), (c, d), value = binders.limits_of(x), binders.limits_of(u), plain(atom(u))
    if a and c:
        yield value + a - c
    if x.summed:
        return
    if a and b and c and d and (d - c).terms:
        yield from (a + (value - c) * (b - a) / (d - c), b - (value - c) * (b - a) / (d - c))
    theirs = _inner_functions(new, u)
    for line in filter(None, (sums.linear(poly, x) for poly in _inner_functions(old, x))):
        yield from ((poly - line[1]) / line[0] for poly in theirs if signs.sign(line[0]).nonzero)
    yield -value


def _reaches(image: Poly, u: Dummy, side: int, target: Poly | None) -> bool:
    """Whether the map tends to `target`, or grows without bound, at the upper (1) or lower (−1) end."""
    end = binders.limits_of(u)[side > 0]
    found = limits.limit(image if target else image**-1, u, end, -side if end else side)
    return zero.is_zero(found - target if target else found)


def _transformed(old: Binder, x: Dummy, u: Dummy, image: Poly) -> Expr | None:
    body = substitute(old.body, {old.var.name: image.expr})
    if x.summed:
        cite(Rule.SHIFT)
        return binders.wrap(u, body)
    slope = derivatives.differentiate(image, u, UNITY)
    direction = signs.sign(slope)
    if not (direction.positive or direction.negative) or not smoothness.is_smooth_inside(image, u.name):
        return None
    order = 1 if direction.positive else -1
    ends = binders.limits_of(x)[::order]
    if not (_reaches(image, u, -1, ends[0]) and _reaches(image, u, 1, ends[1])):
        return None
    cite(Rule.SUBSTITUTION)
    return binders.wrap(u, build.mul(body, (slope * order).expr))


def variants(old: Binder, new: Binder) -> Iterator[Expr]:
    """Expressions equal to `old` that have the limits of `new`."""
    if type(old) is not type(new):
        return
    u = binders.variable_of(new, old.free)
    x = binders.variable_of(old, new.free | u.free)
    images = (image for image in _maps(old, x, new, u) if image != plain(atom(u)))
    for image in islice(dict.fromkeys(images), MOST_MAPS):
        if found := attempt(_transformed, old, x, u, image):
            yield found
