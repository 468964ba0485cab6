"""Facts that authors leave unsaid, each as a change to a claim. A new one is a new function in a table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from prml_check.meaning.build import add, div, log, mul, number, sub
from prml_check.meaning.claim import Claim, Fact
from prml_check.meaning.expr import (
    ONE,
    ZERO,
    Add,
    Apply,
    Binder,
    Call,
    Derivative,
    Event,
    Expr,
    ForAll,
    Independent,
    Integral,
    Named,
    Node,
    Num,
    Relation,
    Statement,
    Sum,
    Sym,
    Trait,
    Traits,
)
from prml_check.meaning.kinds import ADJECTIVES, DEFINITE, INTEGER, POSITIVE, SIGNS, SQUARE
from prml_check.meaning.substitute import free_symbols, rewrite
from prml_check.meaning.symbols import shown

MAX_SYMBOLS = 6

_USUAL_SIZES = frozenset("DdMNnpqKkmv")


class Assumption(NamedTuple):
    """It rescues a step if all its `claims` hold. `words` go after "if"."""

    words: str
    claims: tuple[Claim, ...]


def changed(claim: Claim, change: Callable[[Node], Node | None]) -> Claim:
    facts = tuple(replace(fact, statement=rewrite(fact.statement, change)) for fact in claim.facts)
    return Claim(rewrite(claim.goal, change), facts, claim.hypothesis and rewrite(claim.hypothesis, change))


def _symbols(claim: Claim) -> list[Sym]:
    parts = [claim.goal, *filter(None, [claim.hypothesis])]
    found = {symbol.name: symbol for part in parts for symbol in free_symbols(part)}
    return [symbol for name, symbol in found.items() if "#" not in name]


def _listed(symbols: list[Sym]) -> str:
    names = [shown(symbol.name) for symbol in symbols]
    return f"{', '.join(names[:-1])} and {names[-1]} are" if len(names) > 1 else f"{names[0]} is"


def _with_traits(claim: Claim, symbols: list[Sym], traits: Traits) -> Claim:
    names = {symbol.name for symbol in symbols}

    def mark(node: Node) -> Node | None:
        if isinstance(node, Integral) and node.var.name in names:
            body = rewrite(
                node.body,
                lambda part: part if part == node.var else None if isinstance(part, Binder) else mark(part),
            )
            return replace(node.map(lambda child: rewrite(child, mark)), var=node.var, body=body)
        if isinstance(node, Sym) and node.name in names:
            return replace(node.map(lambda child: rewrite(child, mark)), traits=node.traits | traits)
        return None

    return changed(claim, mark)


def _is_square(symbol: Sym) -> bool:
    return symbol.dims is not None and symbol.dims.rows == symbol.dims.columns


def positive(claim: Claim) -> Assumption | None:
    """Scales are positive, and a covariance is positive definite, without anyone saying so."""
    scalars = [s for s in _symbols(claim) if not s.dims and not s.traits & (SIGNS - {Trait.NONZERO})]
    matrices = [s for s in _symbols(claim) if _is_square(s) and s.name[0] in "ΣΛ" and not s.traits & SQUARE]
    words = [
        f"{_listed(group)} {word}"
        for group, word in ((scalars, "positive"), (matrices, "positive definite"))
        if group
    ]
    marked = _with_traits(_with_traits(claim, scalars, POSITIVE), matrices, DEFINITE)
    return Assumption(" and ".join(words), (marked,)) if words else None


def definite(claim: Claim) -> Assumption | None:
    matrices = [s for s in _symbols(claim) if _is_square(s) and not s.traits & SQUARE]
    marked = _with_traits(claim, matrices, DEFINITE)
    return Assumption(f"{_listed(matrices)} symmetric and positive definite", (marked,)) if matrices else None


def _matrices(claim: Claim) -> Iterator[Assumption]:
    matrices = [s for s in _symbols(claim) if _is_square(s) and not s.traits & SQUARE][:MAX_SYMBOLS]
    for word in ("symmetric", "orthogonal"):
        for matrix in matrices:
            marked = _with_traits(claim, [matrix], frozenset(ADJECTIVES[word]))
            yield Assumption(f"{_listed([matrix])} {word}", (marked,))
    yield from filter(None, [definite(claim)])


def _ranges(claim: Claim) -> Iterator[Assumption]:
    reals = [s for s in _symbols(claim) if not s.dims and Trait.INTEGER not in s.traits]
    if reals:
        between = frozenset(ADJECTIVES["probability"])
        yield Assumption(f"{_listed(reals)} between 0 and 1", (_with_traits(claim, reals, between),))
        yield Assumption(f"{_listed(reals)} whole", (_with_traits(claim, reals, INTEGER | POSITIVE),))
    plain = [s for s in reals if not s.index][:4]
    for pair in combinations(plain, 2):
        for small, large in (pair, pair[::-1]):
            facts = (*claim.facts, Fact(Relation("<", small, large)))
            yield Assumption(f"{small.name} < {large.name}", (replace(claim, facts=facts),))


def _labels(claim: Claim) -> Iterator[Assumption]:
    """A class label is 0 or 1, or else −1 or 1."""
    varied = {node.var.name for node in claim.goal.walk() if isinstance(node, Derivative)}
    varied = varied.union(*(node.free for node in claim.goal.walk() if isinstance(node, Named)))
    for symbol in _symbols(claim):
        if (
            symbol.name[0] in "txyzXYZ"
            and not symbol.dims
            and symbol.name not in varied
            and not claim.hypothesis
        ):
            for values in ((0, 1), (-1, 1)):
                cases = tuple(_with_value(claim, symbol.name, number(value)) for value in values)
                yield Assumption(f"{shown(symbol.name)} is {values[0]} or {values[1]}", cases)


def _with_value(claim: Claim, name: str, value: Expr) -> Claim:
    def put(node: Node) -> Node | None:
        if isinstance(node, Event) or (isinstance(node, Binder) and node.var.name == name):
            return node
        return value if isinstance(node, Sym) and node.name == name else None

    return changed(claim, put)


def _totals(claim: Claim) -> Iterator[Assumption]:
    """Weights add up to 1, residuals to 0, and counts to their number."""
    families: dict[str, Sum] = {}
    for total in (node for node in claim.goal.walk() if isinstance(node, Sum)):
        for member in total.body.walk():
            if (
                isinstance(member, Sym | Call)
                and not member.dims
                and total.var in member.index
                and member.name not in families
            ):
                families[member.name] = replace(total, body=member)
    counts = [symbol for symbol in _symbols(claim) if symbol.name[0] in "NnMm" and not symbol.index]
    for name, total in list(families.items())[:MAX_SYMBOLS]:
        for value, words in [(ONE, "1"), (ZERO, "0"), *((count, count.name) for count in counts[:2])]:
            fact: Statement = Relation("=", total, value)
            for index in free_symbols(total.body):
                if Trait.INTEGER in index.traits and index.name not in claim.goal.free | {total.var.name}:
                    fact = ForAll(index, fact)
            yield Assumption(
                f"the {shown(name)} add up to {words}", (replace(claim, facts=(*claim.facts, Fact(fact))),)
            )


def _independence(claim: Claim) -> Iterator[Assumption]:
    slots = {node.slot.name: node.slot for node in claim.goal.walk() if isinstance(node, Event)}
    variables = list(slots.values())[:MAX_SYMBOLS]
    facts = [Independent((slot,), tuple(variables[:at])) for at, slot in enumerate(variables) if at]
    facts += [Independent((slot,), (slot,)) for slot in variables if slot.index]
    if facts:
        words = (
            f"{_listed(variables)} independent"
            if len(variables) > 1
            else f"the {shown(variables[0].name)} are independent"
        )
        yield Assumption(words, (replace(claim, facts=(*claim.facts, *map(Fact, facts))),))


def _logarithms(claim: Claim) -> Iterator[Assumption]:
    def in_base_ten(node: Node) -> Node | None:
        if isinstance(node, Apply) and node.function == "log":
            return div(node.map(lambda child: rewrite(child, in_base_ten)), log(number(10)))
        return None

    if any(in_base_ten(node) for node in claim.goal.walk()):
        yield Assumption("log has base 10", (changed(claim, in_base_ten),))


def rounded(claim: Claim, tolerance: Fraction, relative: bool = False) -> Claim | None:
    goal = claim.goal
    if not isinstance(goal, Relation) or goal.sign != "=" or goal.left.shape or claim.hypothesis:
        return None
    bound = mul(number(tolerance), add(Apply("Abs", (goal.left,)))) if relative else number(tolerance)
    return replace(claim, goal=Relation("≤", Apply("Abs", (sub(goal.left, goal.right),)), bound))


def to_the_digits_shown(claim: Claim) -> Iterator[Assumption]:
    """A side that is one decimal number may be off by one in its last digit."""
    sides = claim.goal.children() if isinstance(claim.goal, Relation) else []
    values = [side.terms[0] if isinstance(side, Add) and len(side.terms) == 1 else side for side in sides]
    for value in (side.value for side in values if isinstance(side, Num) and side.value.denominator > 1):
        unit = next((Fraction(1, 10**n) for n in range(1, 30) if (value * 10**n).denominator == 1), None)
        if unit and (near := rounded(claim, unit)):
            yield Assumption("to the digits shown", (near,))


def with_unit_sizes(claim: Claim) -> Claim:
    """For 1×1 matrices, a letter that may be their size is 1."""
    for symbol in _symbols(claim):
        if symbol.name in _USUAL_SIZES and Trait.INTEGER not in symbol.traits:
            claim = _with_value(claim, symbol.name, number(1))
    return claim


_RESCUES = (_matrices, _independence, _totals, _ranges, _labels, _logarithms)


def rescues(claim: Claim) -> Iterator[Assumption]:
    for propose in _RESCUES:
        yield from propose(claim)
