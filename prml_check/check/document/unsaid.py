"""The facts that a document's prose might state to excuse a step. A new one is listed in `plausible`."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from prml_check.check.assumptions import (
    KINDS,
    MOST_SYMBOLS,
    Assumption,
    adding_up,
    changed,
    general_matrices,
    listed,
    matrices,
    minds_signs,
    of_kind,
    symbols_of,
    with_facts,
)
from prml_check.check.document.conventions import BAR, USUAL_SIZES, with_value
from prml_check.maths.build import add, div, log, number, sub
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    ZERO,
    AllOf,
    Apply,
    Delta,
    Derivative,
    Expect,
    Expr,
    Named,
    Node,
    Relation,
    Sum,
    Sym,
    Trait,
    Transpose,
    Zeros,
)
from prml_check.maths.substitute import free_symbols, rewrite
from prml_check.meaning.values.symbols import shown


def _whole_numbers(claim: Claim) -> Iterator[Assumption]:
    reals = [s for s in symbols_of(claim) if s.name in USUAL_SIZES and Trait.INTEGER not in s.traits]
    yield from of_kind(reals * minds_signs(claim), "integer")


def _labels(claim: Claim) -> Iterator[Assumption]:
    """A class label is 0 or 1, or else −1 or 1."""

    def in_both_cases(claim: Claim, name: str, values: tuple[int, int]) -> Claim:
        return replace(claim, goal=AllOf(tuple(with_value(claim, name, value).goal for value in values)))

    varied = {node.var.name for node in claim.goal.walk() if isinstance(node, Derivative)}
    varied = varied.union(*(node.free for node in claim.goal.walk() if isinstance(node, Named)))
    members = Counter(node.name for node in set(claim.goal.walk()) if isinstance(node, Sym))
    for symbol in symbols_of(claim) if not claim.hypothesis else ():
        is_a_label = symbol.name[0] in "txyzXYZ" and symbol.name != "t" and not symbol.dims
        if is_a_label and symbol.name not in varied and members[symbol.name] == 1:
            for values in ((0, 1), (-1, 1)):
                words = f"{shown(symbol.name)} is {values[0]} or {values[1]}"
                yield Assumption(words, partial(in_both_cases, name=symbol.name, values=values))


def _other_totals(claim: Claim) -> Iterator[Assumption]:
    """Residuals add up to 0, and counts to their number."""
    names = claim.goal.free.union(node.label for node in claim.goal.walk() if isinstance(node, Named))
    if not any(BAR in name for name in names):  # nobody writes a mean that is zero
        yield from adding_up(claim, ZERO, "0")
    for count in [s for s in symbols_of(claim) if s.name[0] in "NnMm" and not s.index and not s.dims][:2]:
        counts = adding_up(claim, count, count.name)
        yield from (each for each in counts if not each.words.startswith(("the x", "the X")))


def _means(claim: Claim) -> Iterator[Assumption]:
    """Prose often says that m is the mean of the xₙ."""
    centres = [s for s in symbols_of(claim) if _plain(s.name[0]) in "mμc" or BAR in s.name]
    for total in (node for node in claim.goal.walk() if isinstance(node, Sum)):
        counters = {total.var.name, *(total.upper.free if total.upper else ())}
        members = (s for s in free_symbols(total.body) if s.index == (total.var,))
        for member, centre in product(members, centres):
            if centre.dims == member.dims and centre.free.isdisjoint(counters):
                balance = replace(total, body=sub(member, centre))
                fact = Relation("=", balance, Zeros(member.dims) if member.dims else ZERO)
                words = f"{shown(centre.name)} is the mean of the {shown(member.name)}"
                yield Assumption(words, partial(with_facts, facts=[fact]))


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter)


def _distinct_indices(claim: Claim) -> Iterator[Assumption]:
    indices = [s for s in symbols_of(claim) if s.name in "ijkl" and Trait.INTEGER in s.traits]
    covers_both = any(isinstance(node, Delta) for node in claim.goal.walk())
    for first, second in combinations(indices, 2) if not covers_both else ():
        for sign in "≠=":
            facts = [Relation(sign, first, second)]
            yield Assumption(f"{first.name} {sign} {second.name}", partial(with_facts, facts=facts))


def _symmetric_families(claim: Claim) -> Iterator[Assumption]:
    """Of a_ij, where both indices have the same range."""

    def evened(node: Node, name: str) -> Node | None:
        if isinstance(node, Sym) and node.name == name:
            return div(add(node, replace(node, index=node.index[::-1])), number(2))
        return None

    ends: dict[Node, Expr | None] = {
        node.var: node.upper for node in claim.goal.walk() if isinstance(node, Sum)
    }
    pairs = (node for node in claim.goal.walk() if isinstance(node, Sym) and len(node.index) == 2)
    square = (s for s in pairs if not s.dims and all(i in ends for i in s.index))
    for name in dict.fromkeys(s.name for s in square if len({ends[i] for i in s.index}) == 1):
        yield Assumption(f"{shown(name)} is symmetric", partial(changed, change=partial(evened, name=name)))


def _constants(claim: Claim) -> Iterator[Assumption]:
    """What stands both inside an expectation and outside it may not be random at all."""

    def fixed(node: Node, names: Sequence[str]) -> Node | None:
        if not isinstance(node, Expect):
            return None
        body = rewrite(node.body, partial(fixed, names=names))
        over = tuple(event for event in node.over if event.slot.name not in names)
        return replace(node, body=body, over=over) if over else body

    events = (event for node in claim.goal.walk() if isinstance(node, Expect) for event in node.over)
    both = sorted({event.slot.name for event in events} & claim.goal.free)[:MOST_SYMBOLS]
    for names in (names for size in range(len(both)) for names in combinations(both, size + 1)):
        words = f"{listed([shown(name) for name in names])} {'are' if names[1:] else 'is'} not random"
        yield Assumption(words, partial(changed, change=partial(fixed, names=names)))


def _logarithms(claim: Claim) -> Iterator[Assumption]:
    def in_base(node: Node, base: int) -> Node | None:
        if isinstance(node, Apply) and node.function == "log":
            return div(node.map(lambda child: rewrite(child, partial(in_base, base=base))), log(number(base)))
        return None

    for base in (2, 10) if any(in_base(node, 2) for node in claim.goal.walk()) else ():
        yield Assumption(f"log has base {base}", partial(changed, change=partial(in_base, base=base)))


def _may_be_symmetric(claim: Claim) -> list[Sym]:
    """Not a matrix of data, nor one that is transposed both before the step and after it."""
    parts = (claim.hypothesis, claim.goal) if claim.hypothesis else claim.goal.children()
    transposed = [{node.body for node in part.walk() if isinstance(node, Transpose)} for part in parts]
    return [
        matrix
        for matrix in general_matrices(claim)
        if _plain(matrix.name[0]) not in "XΦ" and not all(matrix in side for side in transposed)
    ]


def plausible(claim: Claim, only_usual: bool) -> Iterator[Assumption]:
    symmetric = _may_be_symmetric(claim)
    yield from matrices(claim, symmetric)
    rarer = (
        _other_totals,
        _means,
        _distinct_indices,
        _symmetric_families,
        _constants,
        _whole_numbers,
        _labels,
        _logarithms,
    )
    for kind in KINDS if only_usual else (*KINDS, *rarer):
        yield from kind(claim) if kind is not matrices else ()
    yield from of_kind(symmetric, "positive definite")
