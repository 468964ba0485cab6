"""What goes without saying in a document."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from prml_check.check.assumptions import (
    Assumption,
    changed,
    general_matrices,
    listed_by_value,
    minds_signs,
    of_kind,
    symbols_of,
    with_facts,
)
from prml_check.maths.build import mul, number, sub
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    ZERO,
    Add,
    Apply,
    Call,
    Cases,
    Derivative,
    Event,
    Mul,
    Named,
    Node,
    Num,
    Relation,
    Sym,
    Trait,
)
from prml_check.maths.kinds import SIGNS
from prml_check.maths.substitute import bound_symbols

BAR = "\u0304"
_USUAL_CONSTANTS = frozenset("abckC")
_OF_COUNTS = ("binomial", "factorial")
USUAL_SIZES = frozenset("DdMNnpqKkmv")


def silent(claim: Claim, all_definite: bool = False) -> list[Assumption]:
    """Scales are positive, and a covariance is positive definite, without anyone saying so."""
    unsigned = [s for s in symbols_of(claim) if not s.dims and not s.traits & (SIGNS - {Trait.NONZERO})]
    scalars: list[Sym | Call] = [*_not_shown_to_be_small(unsigned, claim)]
    if _compares(claim):
        calls = (node for node in claim.goal.walk() if isinstance(node, Call))
        scalars += {call.name: call for call in calls if not (call.dims or call.traits)}.values()
    matrices = [matrix for matrix in general_matrices(claim) if all_definite or matrix.name[0] in "ΣΛ"]
    return [*of_kind(scalars * minds_signs(claim), "positive"), *of_kind(matrices, "positive definite")]


def may_have_any_signs(claim: Claim) -> bool:
    """Where positive numbers won't do. `ax + b = 0` has no positive root, and is solved all the same."""
    parts = (claim.goal, claim.hypothesis) if claim.hypothesis else ()
    return not any(minds_signs(Claim(part)) for part in parts)


def with_natural_counts(claim: Claim) -> Assumption | None:
    """Whoever chooses from N − b things has b ≤ N."""
    calls = (node for node in claim.goal.walk() if isinstance(node, Apply) and node.function in _OF_COUNTS)
    gaps = (arg for call in calls for arg in call.args if isinstance(arg, Add) and len(arg.free) > 1)
    facts = [Relation("≥", gap, ZERO) for gap in dict.fromkeys(gaps) if gap.free <= claim.goal.free]
    return Assumption("no count is negative", partial(with_facts, facts=facts)) if facts else None


def idle_variable(claim: Claim) -> str:
    """The variable of derivatives that are zero only because nothing says what depends on it."""
    slopes = [node for node in claim.goal.walk() if isinstance(node, Derivative)]
    idle = [slope for slope in slopes if slope.body.free and slope.var.name not in slope.body.free]
    is_meant = len(idle) < len(slopes) and not any(_is_unknown(slope.body) for slope in idle)
    is_meant = is_meant or (ZERO in claim.goal.children() and not any(map(_is_a_name, idle)))
    return idle[0].var.name if idle and not is_meant else ""


def _is_a_name(slope: Derivative) -> bool:
    """Of a function, as in ∂L/∂b = 0, rather than of a constant."""
    body = slope.body
    return isinstance(body, Named | Call) or (isinstance(body, Sym) and body.name not in _USUAL_CONSTANTS)


def _is_unknown(body: Node) -> bool:
    """A name may be a run of capitals, such as CE."""
    is_a_word = isinstance(body, Mul) and all(
        isinstance(part, Sym) and part.name.isupper() for part in body.factors
    )
    return is_a_word or isinstance(body, Sym) or any(isinstance(part, Call) for part in body.walk())


def _not_shown_to_be_small(symbols: list[Sym], claim: Claim) -> list[Sym]:
    """By a case such as v < −c, by |t|, or by y ∈ {0, 1}. To take it as positive would leave that out."""
    conditions = (part for node in claim.goal.walk() if isinstance(node, Cases) for part in node.conditions)
    bounded = {part.left for part in conditions if isinstance(part, Relation) and part.sign in "<≤"}
    bars = (node for node in claim.goal.walk() if isinstance(node, Apply) and node.function == "Abs")
    bounded |= {bar.args[0] for bar in bars if isinstance(bar.args[0], Sym) and bar.args[0].name.islower()}
    chosen = listed_by_value(claim)
    return [s for s in symbols if s not in bounded and s.name not in chosen]


def _compares(claim: Claim) -> bool:
    return any(isinstance(node, Apply) and node.function in ("Min", "Max") for node in claim.goal.walk())


def variables_of(node: Node) -> list[str]:
    """The names that it binds or differentiates in, which no value can replace."""
    return [var.name for var in ((node.var,) if isinstance(node, Derivative) else bound_symbols(node))]


def _with_value(claim: Claim, name: str, value: int) -> Claim:
    def put(node: Node) -> Node | None:
        if isinstance(node, Event) or name in variables_of(node):
            return node
        return number(value) if isinstance(node, Sym) and node.name == name else None

    return changed(claim, put)


def rounded(claim: Claim, tolerance: Fraction, relative: bool = False) -> Claim | None:
    goal = claim.goal
    if not isinstance(goal, Relation) or goal.sign != "=" or goal.left.shape or claim.hypothesis:
        return None
    bound = mul(number(tolerance), Apply("Abs", (goal.left,))) if relative else number(tolerance)
    return replace(claim, goal=Relation("≤", Apply("Abs", (sub(goal.left, goal.right),)), bound))


def to_the_digits_shown(claim: Claim) -> Iterator[Claim]:
    """A side that is one decimal number may be off by one in its last digit."""
    sides = claim.goal.children() if isinstance(claim.goal, Relation) else []
    values = [side.terms[0] if isinstance(side, Add) and len(side.terms) == 1 else side for side in sides]
    for value in (side.value for side in values if isinstance(side, Num) and side.value.denominator > 1):
        unit = next((Fraction(1, 10**n) for n in range(1, 30) if (value * 10**n).denominator == 1), None)
        if unit and (near := rounded(claim, unit)):
            yield near


def with_an_identity(claim: Claim) -> Claim | None:
    """Where nothing shows the shapes, all is read as scalar, and then I is 1."""
    has_one = any(symbol.name == "I" and not symbol.dims for symbol in symbols_of(claim))
    sides = *claim.goal.children(), *(claim.hypothesis.children() if claim.hypothesis else ())
    is_a_name = any(isinstance(side, Sym) and side.name == "I" for side in sides)
    return _with_value(claim, "I", 1) if has_one and not is_a_name else None


def with_unit_sizes(claim: Claim) -> Claim:
    """For 1×1 matrices, a letter that may be their size is 1."""
    for symbol in symbols_of(claim):
        if symbol.name in USUAL_SIZES and Trait.INTEGER not in symbol.traits:
            claim = _with_value(claim, symbol.name, 1)
    return claim
