"""Facts that authors leave unsaid, each as a change to a claim. A new one is a new function in `KINDS`."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple
from unicodedata import normalize

from prml_check.maths.build import matmul
from prml_check.maths.claim import Claim, Fact
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    AnyOf,
    Apply,
    Binder,
    Call,
    Cases,
    Density,
    Event,
    Expr,
    ForAll,
    Identity,
    Independent,
    Integral,
    Limit,
    Node,
    Num,
    Pow,
    Relation,
    Shape,
    Statement,
    Sum,
    Sym,
    Trait,
    Traits,
    Transpose,
    UpToConstant,
)
from prml_check.maths.kinds import ADJECTIVES, SIGNS, SQUARE
from prml_check.maths.substitute import free_symbols, rewrite
from prml_check.meaning.values.symbols import shown

MOST_SYMBOLS = 4  # of one kind, that are assumed something of one by one

_SMOOTH = frozenset({"exp", "sin", "cos", "tanh", "sinh", "cosh"})
_AS_INEQUALITIES = {
    "positive": "{} > 0",
    "nonzero": "{} ≠ 0",
    "probability": "0 < {} < 1",
    "integer": "{} ∈ ℤ",
}


class Assumption(NamedTuple):
    """`words` go after "if". It implies each of the `weaker` ones, so none of them helps unless it does."""

    words: str
    apply: Callable[[Claim], Claim]
    weaker: Sequence[Assumption] = ()


def changed(claim: Claim, change: Callable[[Node], Node | None]) -> Claim:
    facts = tuple(replace(fact, statement=rewrite(fact.statement, change)) for fact in claim.facts)
    return Claim(rewrite(claim.goal, change), facts, claim.hypothesis and rewrite(claim.hypothesis, change))


def with_facts(claim: Claim, facts: Sequence[Statement]) -> Claim:
    return replace(claim, facts=(*claim.facts, *map(Fact, facts)))


def with_traits(claim: Claim, symbols: Sequence[Sym | Call], traits: Traits) -> Claim:
    names = {symbol.name for symbol in symbols}

    def mark(node: Node, names: set[str]) -> Node | None:
        if isinstance(node, Binder) and node.var.name in names:
            inside = partial(mark, names=names - {node.var.name})
            return node.map(lambda child: rewrite(child, inside))
        if isinstance(node, Sym | Call) and node.name in names:
            inside = partial(mark, names=names)
            return replace(node.map(lambda child: rewrite(child, inside)), traits=node.traits | traits)
        return None

    return changed(claim, partial(mark, names=names))


def symbols_of(claim: Claim) -> list[Sym]:
    """The free ones that the author named. Not those that stand for membership of a set."""
    parts = filter(None, [claim.goal, claim.hypothesis])
    found = {symbol.name: symbol for part in parts for symbol in free_symbols(part)}
    return [symbol for name, symbol in found.items() if "#" not in name and "∈" not in name]


def listed_by_value(claim: Claim) -> set[str]:
    """The symbols of facts such as y ∈ {0, 1}."""
    facts = (fact.statement for fact in claim.facts)
    return {
        name for fact in facts if any(isinstance(part, AnyOf) for part in fact.walk()) for name in fact.free
    }


def plain_letter(symbol: Sym) -> str:
    """Its first letter, without the font."""
    return normalize("NFKC", symbol.name[0])


def general_matrices(claim: Claim) -> list[Sym]:
    """The square ones of which nothing is known."""
    matrices = (symbol for symbol in symbols_of(claim) if not symbol.traits & SQUARE)
    return [matrix for matrix in matrices if matrix.dims and matrix.dims.rows == matrix.dims.columns]


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def are(symbols: Sequence[Sym | Call], adjective: str) -> str:
    names = [shown(symbol.name) for symbol in symbols]
    if adjective in _AS_INEQUALITIES:
        return listed([_AS_INEQUALITIES[adjective].format(name) for name in names])
    return f"{listed(names)} {'are' if len(names) > 1 else 'is'} {adjective}"


def of_kind(symbols: Sequence[Sym | Call], adjective: str) -> Iterator[Assumption]:
    """That all are so; or, weaker, that one or two are."""

    def assumed(some: Sequence[Sym | Call]) -> Assumption:
        traits = frozenset(ADJECTIVES[adjective])
        return Assumption(are(some, adjective), partial(with_traits, symbols=some, traits=traits))

    if symbols:
        sizes = range(1, min(3, len(symbols)))
        few = [some for size in sizes for some in combinations(symbols[:MOST_SYMBOLS], size)]
        yield assumed(symbols)._replace(weaker=[assumed(some) for some in few])


def _stating(words: str, *facts: Statement) -> Assumption:
    return Assumption(words, partial(with_facts, facts=facts))


def _is_equation(claim: Claim) -> bool:
    goal = claim.goal
    return not claim.hypothesis and isinstance(goal, Relation | UpToConstant) and goal.sign in "=∝+"


def minds_signs(claim: Claim) -> bool:
    """An identity of smooth functions that holds for positive numbers holds for all."""
    return not _is_equation(claim) or any(
        isinstance(node, Integral | Limit | Density)
        or (isinstance(node, Relation) and node.sign in "<≤>≥")
        or node == INFINITY
        or (isinstance(node, Apply) and node.function not in _SMOOTH)
        or (isinstance(node, Pow) and not (isinstance(node.exponent, Num) and node.exponent.value % 1 == 0))
        for node in claim.goal.walk()
    )


def matrices(claim: Claim, may_be_symmetric: Sequence[Sym] | None = None) -> Iterator[Assumption]:
    general = general_matrices(claim)
    symmetric = general if may_be_symmetric is None else may_be_symmetric
    yield from of_kind(symmetric, "symmetric")
    parts = filter(None, [claim.goal, claim.hypothesis])
    transposed = {node.body for part in parts for node in part.walk() if isinstance(node, Transpose)}
    yield from of_kind([matrix for matrix in general if matrix in transposed], "orthogonal")
    for tall in (s for s in symbols_of(claim) if s in transposed and s not in general):
        is_a_basis = plain_letter(tall) in "UVQWP" and not tall.index and not tall.traits
        if is_a_basis and tall.dims and ONE not in tall.dims:
            gram = Relation("=", matmul(Transpose(tall), tall), Identity(Shape(*[tall.dims.columns] * 2)))
            yield _stating(f"the columns of {shown(tall.name)} are orthonormal", gram)
    if minds_signs(claim):
        square = [s for s in symbols_of(claim) if s in symmetric or Trait.SYMMETRIC in s.traits]
        yield from of_kind([s for s in square if Trait.DEFINITE not in s.traits], "positive definite")
    if len(general) == 2 and general[0].dims == general[1].dims and not any(s.index for s in general):
        commutation = Relation("=", matmul(*general), matmul(*reversed(general)))
        yield _stating(f"{listed([shown(s.name) for s in general])} commute", commutation)


def ranges(claim: Claim) -> Iterator[Assumption]:
    if not minds_signs(claim):
        return
    reals = [s for s in symbols_of(claim) if not s.dims and not s.traits & {Trait.INTEGER, Trait.RANDOM}]
    chosen = listed_by_value(claim)
    reals = [s for s in reals if s.name not in chosen]
    unsigned = [s for s in reals if not s.traits & (SIGNS - {Trait.NONZERO})]
    if not _is_equation(claim):
        yield from of_kind([s for s in reals if Trait.NONZERO not in s.traits], "nonzero")
    yield from of_kind(unsigned, "positive")
    fractions = [s for s in reals if not s.traits & {Trait.PROBABILITY, Trait.NEGATIVE}]
    yield from of_kind(fractions, "probability")
    if len(reals) == 2 and not any(s.index for s in reals):
        for small, large in permutations(reals):
            yield _stating(f"{small.name} < {large.name}", Relation("<", small, large))


def curvatures(claim: Claim) -> Iterator[Assumption]:
    calls = {node.name: node for node in claim.goal.walk() if isinstance(node, Call) and not node.dims}
    if not _is_equation(claim) and not claim.hypothesis and len(calls) == 1:
        for adjective in ("convex", "concave"):
            yield from of_kind([call for call in calls.values() if not call.traits], adjective)


def independences(claim: Claim) -> Iterator[Assumption]:
    slots = {node.slot.name: node.slot for node in claim.goal.walk() if isinstance(node, Event)}
    variables = list(slots.values())[:MOST_SYMBOLS]
    weaker = []
    for first, second in combinations(variables, 2):
        words = are([first, second], "independent")
        others = tuple(variable for variable in variables if variable not in (first, second))
        weaker.append(_stating(words, Independent((first,), (second,))))
        if others:
            words += f" given {listed([shown(other.name) for other in others])}"
            weaker.append(_stating(words, Independent((first,), (second,), others)))
    facts = [Independent((slot,), tuple(variables[:at])) for at, slot in enumerate(variables) if at]
    facts += [Independent((slot,), (slot,)) for slot in variables if slot.index]
    if len(variables) > 1:
        yield _stating(are(variables, "independent"), *facts)._replace(weaker=weaker)
    elif facts:
        yield _stating(f"the {shown(variables[0].name)} are independent", *facts)


def summed_families(claim: Claim) -> dict[str, Sum]:
    """For each family of scalars that a sum runs over, the sum of that family alone."""
    families: dict[str, Sum] = {}
    for total in (node for node in claim.goal.walk() if isinstance(node, Sum)):
        for member in total.body.walk():
            if isinstance(member, Sym | Call) and not member.dims and total.var in member.index:
                families.setdefault(member.name, replace(total, body=member))
    return {name: total for name, total in families.items() if not _is_a_label(total.body, claim)}


def _is_a_label(member: Expr, claim: Claim) -> bool:
    """It names a class, as in z_j = k, and is no quantity."""
    tests = (test for node in claim.goal.walk() if isinstance(node, Cases) for test in node.conditions)
    return any(member in test.children() and all(side.free for side in test.children()) for test in tests)


def adding_up(
    claim: Claim, value: Expr = ONE, words: str = "1", but: Container[str] = ()
) -> Iterator[Assumption]:
    """For each family whose letter is not in `but`."""
    slots = {node.slot.name for node in claim.goal.walk() if isinstance(node, Event)} - claim.goal.free
    for name, total in list(summed_families(claim).items())[:MOST_SYMBOLS]:
        if name[0] in but or name in slots:
            continue
        fact: Statement = Relation("=", total, value)
        for index in free_symbols(total.body):
            if Trait.INTEGER in index.traits and index.name not in claim.goal.free | {total.var.name}:
                fact = ForAll(index, fact)
        yield _stating(f"the {shown(name)} add up to {words}", fact)


Kinds = tuple[Callable[[Claim], Iterator[Assumption]], ...]
KINDS: Kinds = (matrices, independences, ranges, curvatures, adding_up)
