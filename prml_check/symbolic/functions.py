"""Built-in functions, Kronecker deltas and cases."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor

from prml_check.maths import build
from prml_check.maths.expr import PI, ZERO, AllOf, AnyOf, Apply, Delta, Expr, Relation, Statement
from prml_check.maths.substitute import substitute
from prml_check.symbolic import engine, powers, signs
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import IMAGINARY
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import (
    NOUGHT,
    UNITY,
    Atom,
    Poly,
    atom,
    constant,
    plain,
    product,
    total,
    unsigned,
)
from prml_check.symbolic.world import Undefined, cite, remembered

# The function in terms of which each of these is written.
_BASES = {
    **dict.fromkeys(["sinh", "cosh", "tanh", "coth", "sech", "csch"], "exp"),
    **dict.fromkeys(["asinh", "atanh"], "log"),
    **dict.fromkeys(["factorial", "binomial"], "gamma"),
    "erfc": "erf",
    "acos": "asin",
}
# As powers of the sine and the cosine.
_RATIOS = {"tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0)}
_ODD = ("asin", "atan", "erf", "sign")
MOST_STEPS = 30


def apply(node: Apply) -> Poly:
    name = node.function
    if name in ("log", "logabs"):
        if name == "log" and not node.args[0].free and signs.sign(forms.normal(node.args[0])).nonpositive:
            raise Undefined
        return powers.log_of(node.args[0])
    return call(name, *map(forms.normal, node.args))


@remembered
def call(name: str, *args: Poly) -> Poly:
    last = args[-1]
    match name:
        case "exp":
            return powers.exp(last)
        case "Abs":
            cite(Rule.ABSOLUTE_VALUE)
            return powers.magnitude(last)
        case "step":
            return step(last)
        case "Max" | "Min" if len(args) > 1:
            cite(Rule.FUNCTION)
            rest = call(name, *args[:-1]) if len(args) > 2 else args[0]
            return (rest + last + powers.magnitude(rest - last) * (1 if name == "Max" else -1)) / 2
        case "sin" | "cos":
            return _wave(name, powers.cancelled(last))
        case "gamma":
            return _gamma(last)
        case "polygamma" if args[0].number is not None and args[0].number in range(MOST_STEPS):
            return _polygamma(int(args[0].number), last)
        case "floor" | "ceiling" if signs.is_integer(last - last.offset):
            return last - last.offset + (floor if name == "floor" else ceil)(last.offset)
        case "sign" if (known := signs.sign(last)).positive or known.negative:
            return constant(1 if known.positive else -1)
        case "binomial" if last.number is not None and last.number in range(MOST_STEPS):
            return product((args[0] - i) / (i + 1) for i in range(int(last.number)))
        case "binomial" if signs.is_integer(args[0]) and not signs.sign(args[0]).nonnegative:
            return _opaque(name, *args)
    if name in _RATIOS:
        cite(Rule.TRIGONOMETRY)
        return product(call(wave, last) ** k for wave, k in zip(("sin", "cos"), _RATIOS[name], strict=True))
    if name in _BASES and (definition := engine.definition(name, _BASES[name])):
        cite(Rule.FUNCTION)
        return forms.normal(substitute(definition, {engine.X.name: args[0].expr, engine.Y.name: last.expr}))
    if name in _ODD and _leads_with_minus(last):
        return -call(name, -last)
    return _opaque(name, *args)


def _leads_with_minus(poly: Poly) -> bool:
    return bool(poly.terms) and poly.ordered[-1][1] < 0


def _opaque(name: str, *args: Poly) -> Poly:
    node = Apply(name, tuple(powers.cancelled(arg).expr for arg in args))
    small = all(unsigned(c) <= 1000 and c.denominator <= 12 for arg in args for c in arg.terms.values())
    are_numbers = all(part.kind in ("Num", "Constant") for arg in args for part in arg.atoms)
    if small and are_numbers and (known := engine.value(node)):
        cite(Rule.FUNCTION)
        return forms.normal(known)
    return forms.unit(node)


def _wave(name: str, angle: Poly) -> Poly:
    """A sine or cosine, with whole quarter turns and a leading minus taken out."""
    pi = forms.normal(PI)
    turns = angle.terms.get(pi.ordered[0][0], 0)
    rest = angle - pi * turns
    if _leads_with_minus(rest):
        cite(Rule.TRIGONOMETRY)
        return _wave(name, -angle) * (-1 if name == "sin" else 1)
    if turns and rest.terms:
        cite(Rule.TRIGONOMETRY)
        sine, cosine = call("sin", pi * turns), call("cos", pi * turns)
        if name == "sin":
            return call("sin", rest) * cosine + call("cos", rest) * sine
        return call("cos", rest) * cosine - call("sin", rest) * sine
    if (inverse := angle.lone) and inverse.kind in ("asin", "atan"):
        cite(Rule.TRIGONOMETRY)
        x = powers.argument(inverse)
        if inverse.kind == "asin":
            return x if name == "sin" else (UNITY - x * x) ** Fraction(1, 2)
        return (x if name == "sin" else UNITY) * (UNITY + x * x) ** Fraction(-1, 2)
    return _opaque(name, angle)


def as_exponentials(poly: Poly) -> Poly:
    """By Euler's formula. The result is complex, and only good for comparing with zero."""
    i = plain(atom(IMAGINARY))

    def change(part: Atom) -> Poly | None:
        if part.kind not in ("sin", "cos") or any(k % 1 for k in poly.by_power(part)):
            return None
        turn = product(
            plain(atom(Apply("turn", (term.poly.expr,))), c) for term, c in powers.argument(part).ordered
        )
        return (turn + turn**-1) / 2 if part.kind == "cos" else (turn**-1 - turn) * i / 2

    return poly.replaced(change)


def _steps_from_first(z: Poly) -> tuple[Poly, int]:
    """z as base + steps, where the base's constant term lies in (0, 1]."""
    steps = ceil(z.offset) - 1
    if z.number is not None and z.number <= 0 and z.number.denominator == 1:
        raise Undefined
    if not 0 < unsigned(steps) <= MOST_STEPS:
        return z, 0
    cite(Rule.GAMMA)
    return z - steps, steps


def _gamma(z: Poly) -> Poly:
    base, steps = _steps_from_first(z)
    rising = (base + i for i in range(steps))
    falling = ((base + i) ** -1 for i in range(steps, 0))
    return product([_opaque("gamma", base), *rising, *falling])


def _polygamma(order: int, z: Poly) -> Poly:
    base, steps = _steps_from_first(z)
    scale = product(constant(-i) for i in range(1, order + 1)) * (1 if steps > 0 else -1)
    gaps = ((base + i) ** (-order - 1) for i in range(min(steps, 0), max(steps, 0)))
    return _opaque("polygamma", constant(order), base) + total(gaps) * scale


@remembered
def delta(gap: Poly) -> Poly:
    """1 where the gap is zero, else 0."""
    if not gap.terms:
        return UNITY
    if signs.sign(gap).nonzero:
        return NOUGHT
    return forms.unit(Delta((gap / gap.ordered[-1][1]).expr, ZERO))


@remembered
def step(gap: Poly) -> Poly:
    """1 where the gap is positive, else 0."""
    known = signs.sign(gap)
    if known.positive or known.nonpositive:
        return constant(int(known.positive))
    if _leads_with_minus(gap):
        return UNITY - step(-gap) - delta(gap)
    return forms.unit(Apply("step", ((gap / gap.ordered[-1][1]).expr,)))


def indicator(condition: Statement) -> Poly:
    match condition:
        case AllOf(parts):
            return product(map(indicator, parts))
        case AnyOf(parts):
            return UNITY - product(UNITY - indicator(part) for part in parts)
        case Relation(relation, left, right) if not left.shape:
            gap, allowed = forms.normal(build.sub(left, right)), signs.RELATIONS[relation]
            if signs.sign(gap).within(allowed):
                return UNITY
            below, at, above = (bool(allowed & bit) for bit in (1, 2, 4))
            return step(-gap) * below + delta(gap) * at + step(gap) * above
    raise Undefined


def cases(conditions: tuple[Statement, ...], values: tuple[Expr, ...]) -> Poly:
    if not values:
        raise Undefined
    holds = indicator(conditions[0]) if conditions else UNITY
    if not holds.terms:
        return cases(conditions[1:], values[1:])
    if holds == UNITY or len(values) == 1:
        return forms.normal(values[0])
    return holds * forms.normal(values[0]) + (UNITY - holds) * cases(conditions[1:], values[1:])
