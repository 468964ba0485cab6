"""The facts that a document's prose might state to excuse a step. A new one is listed in `plausible`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from prml_check.check.assumptions import (
    MOST_SYMBOLS,
    Assumption,
    Kinds,
    adding_up,
    changed,
    curvatures,
    general_matrices,
    independences,
    listed,
    listed_by_value,
    matrices,
    minds_signs,
    of_kind,
    plain_letter,
    ranges,
    summed_families,
    symbols_of,
    with_facts,
)
from prml_check.check.document.conventions import BAR, USUAL_SIZES, variables_of
from prml_check.check.document.difference import in_definitions
from prml_check.maths.build import add, div, log, matmul, number, sub, zero_like
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    ONE,
    ZERO,
    Apply,
    Cases,
    Delta,
    Derivative,
    Event,
    Expect,
    Expr,
    Named,
    Node,
    Num,
    Pow,
    Prob,
    Product,
    Relation,
    Shape,
    Sum,
    Sym,
    Trait,
    Transpose,
    UpToConstant,
)
from prml_check.maths.substitute import free_symbols, rewrite
from prml_check.meaning.values.symbols import shown


def _whole_numbers(claim: Claim) -> Iterator[Assumption]:
    reals = [s for s in symbols_of(claim) if s.name in USUAL_SIZES and Trait.INTEGER not in s.traits]
    places = (
        node.exponent if isinstance(node, Pow) else node
        for node in claim.goal.walk()
        if isinstance(node, Pow | Apply)
    )
    counting = set().union(*(place.free for place in places))
    yield from of_kind([s for s in reals if s.name in counting] * minds_signs(claim), "integer")


def _labels(claim: Claim) -> Iterator[Assumption]:
    """A class label is 0 or 1, or else −1 or 1."""

    def binary(node: Node, letter: str, lowest: int) -> Node | None:
        if isinstance(node, Event) or any(name[0] == letter for name in variables_of(node)):
            return node
        if not isinstance(node, Sym) or node.name[0] != letter or node.dims:
            return None
        sign = Apply("sign", (replace(node, traits=frozenset({Trait.NONZERO})),))
        return sign if lowest else div(add(ONE, sign), number(2))

    varied = {node.var.name for node in claim.goal.walk() if isinstance(node, Derivative)}
    varied |= (in_definitions(claim.goal) - {"y_"}) | listed_by_value(claim)
    is_an_identity = not claim.hypothesis and not (
        isinstance(claim.goal, Relation) and claim.goal.sign != "="
    )
    letters = "txyzXYZ" if is_an_identity else "y"
    labels = (s for s in symbols_of(claim) if s.name[0] in letters and s.name != "t" and not s.dims)
    varied |= _still_raised(claim)
    varied |= set(claim.goal.wrt if isinstance(claim.goal, UpToConstant) else ())
    labels = (label for label in labels if "_" in label.name or _is_about_chances(claim, label))
    # An equation such as Σ αᵢyᵢ = 0 would leave most labels one value, and then anything holds.
    constrained = {name[0] for fact in claim.facts if fact.source for name in fact.statement.free}
    for letter in dict.fromkeys(label.name[0] for label in labels if label.name not in varied):
        for lowest in (0, -1) if letter not in constrained else (-1,) * (letter in "yt"):
            change = partial(binary, letter=letter, lowest=lowest)
            yield Assumption(f"{letter} is {lowest} or 1", partial(changed, change=change))


def _is_about_chances(claim: Claim, label: Sym) -> bool:
    """In school algebra an x or a y is no label."""
    return any(
        isinstance(node, Expect | Prob | Cases)
        or (isinstance(node, Apply) and node.function != "exp")
        or (isinstance(node, Pow) and label.name in node.exponent.free)
        or (isinstance(node, Sym) and node.dims is not None)
        for node in claim.goal.walk()
    )


def _still_raised(claim: Claim) -> set[str]:
    """Nobody goes on squaring a label, nor squares one in an exponential."""
    later = claim.goal if claim.hypothesis else claim.goal.children()[-1]
    exponentials = [node for node in claim.goal.walk() if isinstance(node, Apply) and node.function == "exp"]
    powers = (node for part in (later, *exponentials) for node in part.walk() if isinstance(node, Pow))
    squares = (node.base for node in powers if isinstance(node.exponent, Num) and node.exponent.value > 1)
    return {base.name for base in squares if isinstance(base, Sym)}


def _nested_counts(claim: Claim) -> Iterator[Assumption]:
    """A sum from q + 1 to p takes it for granted that q ≤ p."""
    for total in (node for node in claim.goal.walk() if isinstance(node, Sum | Product)):
        ends = [end for end in (total.lower, total.upper) if end and end.free and end.free <= claim.goal.free]
        if len(ends) == 2:
            words = f"{listed(sorted(ends[0].free))} is less than {listed(sorted(ends[1].free))}"
            yield Assumption(words, partial(with_facts, facts=[Relation("≤", *ends)]))


def _still_summed(claim: Claim) -> set[str]:
    """The letters of the families whose sum the later side has. Nobody writes out a sum that is known."""
    later = claim.goal if claim.hypothesis else claim.goal.children()[-1]
    return {name[0] for name, total in summed_families(claim).items() if total in later.walk()}


def _adding_up_to_one(claim: Claim) -> Iterator[Assumption]:
    return adding_up(claim, but=_still_summed(claim))


def _other_totals(claim: Claim, mentioned: Set[str]) -> Iterator[Assumption]:
    """Residuals add up to 0, and counts to their number. Beside an N_k, N is another total."""
    names = claim.goal.free.union(node.label for node in claim.goal.walk() if isinstance(node, Named))
    if not any(BAR in name for name in names):  # nobody writes a mean that is zero
        yield from adding_up(claim, ZERO, "0", but=_still_summed(claim))
    for count in [s for s in symbols_of(claim) if s.name[0] in "NnMm" and not s.index and not s.dims][:2]:
        if count.name + "_" not in mentioned:
            yield from adding_up(claim, count, count.name, but={*"xXytμπpθ", *_still_summed(claim)})


def _all_adding_up(claim: Claim) -> Iterator[Assumption]:
    """A one-hot vector and its probabilities both do."""
    each = list(_adding_up_to_one(claim))
    if len(each) == 2:
        first, second = each
        yield Assumption(f"{first.words} and {second.words}", lambda old: second.apply(first.apply(old)))


def _parts_of_a_whole(claim: Claim) -> Iterator[Assumption]:
    symbols = {s.name: s for s in symbols_of(claim) if not s.index and not s.dims}
    for name in "NnMm":
        parts = [symbol for other, symbol in symbols.items() if other.startswith(name + "_")]
        if name in symbols and len(parts) > 1:
            words = f"{name} = {' + '.join(part.name for part in parts)}"
            yield Assumption(words, partial(with_facts, facts=[Relation("=", symbols[name], add(*parts))]))


def _projections(claim: Claim) -> Iterator[Assumption]:
    """The hat matrix and the centring matrix are their own squares."""

    def projecting(node: Node, matrix: Sym) -> Node | None:
        assert matrix.dims
        u = Sym("#u", dims=Shape(matrix.dims.rows, ONE))
        return div(matmul(u, Transpose(u)), matmul(Transpose(u), u)) if node == matrix else None

    square = (s for s in symbols_of(claim) if s.dims and s.dims.rows == s.dims.columns)
    for matrix in (s for s in square if plain_letter(s) in "HPMJ" and not s.index):
        change = partial(projecting, matrix=matrix)
        yield Assumption(f"{shown(matrix.name)} is a projection", partial(changed, change=change))


def _means(claim: Claim) -> Iterator[Assumption]:
    """Prose often says that m is the mean of the xₙ. If they are on one side only, any letter may be."""
    symbols = symbols_of(claim)
    usual = [s for s in symbols if plain_letter(s) in "mμc" or BAR in s.name]
    others = [s for s in symbols if s not in usual and not s.index][:MOST_SYMBOLS]
    named = (node for node in claim.goal.walk() if isinstance(node, Named) and BAR in node.label)
    averaged = {name for mean in named for name in mean.free}
    sides = () if claim.hypothesis else claim.goal.children()
    for total in (node for node in claim.goal.walk() if isinstance(node, Sum)):
        counters = {total.var.name, *(total.upper.free if total.upper else ())}
        members = (s for s in free_symbols(total.body) if s.index == (total.var,) and s.name not in averaged)
        for member, centre in product(members, usual + others):
            is_candidate = centre in usual or not all(member.name in side.free for side in sides)
            is_candidate = is_candidate and centre.name + "_" != member.name
            if is_candidate and centre.dims == member.dims and centre.free.isdisjoint(counters):
                balance = replace(total, body=sub(member, centre))
                fact = Relation("=", balance, zero_like(member))
                words = f"{shown(centre.name)} is the mean of the {shown(member.name)}"
                yield Assumption(words, partial(with_facts, facts=[fact]))


def _distinct_indices(claim: Claim) -> Iterator[Assumption]:
    """That i = j is no reason to bring in a j."""
    earlier = (claim.hypothesis or claim.goal.children()[0]).free
    indices = [s for s in symbols_of(claim) if s.name in "ijkl" and Trait.INTEGER in s.traits]
    covers_both = any(isinstance(node, Delta) for node in claim.goal.walk())
    for first, second in combinations(indices, 2) if not covers_both else ():
        for sign in "≠=" if {first.name, second.name} <= earlier else "≠":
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


def _fixed(node: Node, names: Sequence[str]) -> Node | None:
    """A mean that is not over these variables."""
    if not isinstance(node, Expect):
        return None
    body = rewrite(node.body, partial(_fixed, names=names))
    over = tuple(event for event in node.over if event.slot.name not in names)
    return replace(node, body=body, over=over) if over else body


def _alike_members(claim: Claim) -> Iterator[Assumption]:
    """A sum, or its mean, may be written as so many times its first term."""

    def levelled(node: Node, first: Sym) -> Node | None:
        return replace(node, index=first.index) if isinstance(node, Sym) and node.name == first.name else None

    def alike(claim: Claim, first: Sym) -> Claim:
        return changed(changed(claim, partial(_fixed, names=[first.name])), partial(levelled, first=first))

    sides = (list(side.walk()) for side in claim.goal.children())
    unsummed = (node for side in sides if not any(isinstance(part, Sum) for part in side) for node in side)
    firsts = (node for node in unsummed if isinstance(node, Sym) and node.index in ((ZERO,), (ONE,)))
    for first in {node.name: node for node in firsts if node.name in summed_families(claim)}.values():
        yield Assumption(f"the {shown(first.name)} are all alike", partial(alike, first=first))


def _constants(claim: Claim) -> Iterator[Assumption]:
    """What stands both inside an expectation and outside it may not be random at all."""
    events = (event for node in claim.goal.walk() if isinstance(node, Expect) for event in node.over)
    both = sorted({event.slot.name for event in events} & claim.goal.free)[:MOST_SYMBOLS]
    for names in (names for size in range(len(both)) for names in combinations(both, size + 1)):
        words = f"{listed([shown(name) for name in names])} {'are' if names[1:] else 'is'} not random"
        yield Assumption(words, partial(changed, change=partial(_fixed, names=names)))


def _logarithms(claim: Claim) -> Iterator[Assumption]:
    def in_base(node: Node, base: int) -> Node | None:
        if isinstance(node, Apply) and node.function == "log":
            return div(node.map(lambda child: rewrite(child, partial(in_base, base=base))), log(number(base)))
        return None

    for base in (2, 10) if any(in_base(node, 2) for node in claim.goal.walk()) else ():
        yield Assumption(f"log has base {base}", partial(changed, change=partial(in_base, base=base)))


def _may_be_symmetric(claim: Claim, transposed_below: Set[str]) -> list[Sym]:
    """Not a matrix of data, nor one that is transposed both before the step and after it, or further down."""
    parts = (claim.hypothesis, claim.goal) if claim.hypothesis else claim.goal.children()
    transposed = [{node.body for node in part.walk() if isinstance(node, Transpose)} for part in parts]
    return [
        matrix
        for matrix in general_matrices(claim)
        if plain_letter(matrix) not in "XΦ"
        and matrix.name not in transposed_below
        and not all(matrix in side for side in transposed)
    ]


def _keeps_their_covariance(claim: Claim) -> bool:
    """Nobody goes on writing the covariance of two variables that are independent."""
    variables = {node.slot.name for node in claim.goal.walk() if isinstance(node, Event)}
    later = (node for side in claim.goal.children()[-1:] for node in side.walk())
    return len(variables) == 2 and any(
        isinstance(node, Named) and node.label == "covariance" for node in later
    )


def plausible(
    claim: Claim, only_usual: bool, transposed_below: Set[str], mentioned: Set[str]
) -> Iterator[Assumption]:
    symmetric = _may_be_symmetric(claim, transposed_below)
    yield from matrices(claim, symmetric)
    rarer: Kinds = (
        partial(_other_totals, mentioned=mentioned),
        _all_adding_up,
        _parts_of_a_whole,
        _projections,
        _means,
        _distinct_indices,
        _symmetric_families,
        _alike_members,
        _constants,
        _nested_counts,
        _whole_numbers,
        _labels,
        _logarithms,
    )
    usual: Kinds = (independences, ranges, curvatures, _adding_up_to_one)
    for kind in usual if only_usual else (*usual, *rarer):
        if kind is not independences or not _keeps_their_covariance(claim):
            yield from kind(claim)
    yield from of_kind(symmetric, "positive definite")
