"""What goes without saying: the range of a free index, the variable of a ∝, the name of a size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, permutations

from prml_check.latex.syntax import Syntax
from prml_check.maths.claim import Claim, Fact
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    Add,
    Binder,
    Call,
    Cases,
    Delta,
    Derivative,
    Entry,
    Event,
    Expect,
    Expr,
    ForAll,
    Identity,
    Integral,
    MatMul,
    Mul,
    Named,
    Node,
    Num,
    Pow,
    Relation,
    Statement,
    Sum,
    Sym,
    Tabulate,
    Trait,
    Traits,
    Transpose,
    sizes,
)
from prml_check.maths.kinds import INTEGER
from prml_check.maths.linear import expression
from prml_check.maths.substitute import free_symbols, substitute
from prml_check.meaning.givens import for_all
from prml_check.meaning.names.forms import arguments, factors, sides_of_bar, text_of
from prml_check.meaning.names.variables import variable_of
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import isolate
from prml_check.meaning.values.reader import Choices, Reader
from prml_check.meaning.values.sizes import COUNT, is_open

_USUAL_SIZES = "DdMNnpKkm"


def wrt_names(reader: Reader, nodes: Sequence[Syntax]) -> tuple[str, ...]:
    """The symbols meant: a family for x_n, or for an x that occurs only with an index; the number of a class
    C_k; what a defined name is made of.
    """
    names: list[str] = []
    for node in nodes:
        value = reader.expr(node)
        if isinstance(value, Sym) and value.name in reader.variables.enumerated:
            value = value.index[0]
        symbols = free_symbols(value)
        names += [s.name for s in symbols if Trait.INTEGER not in s.traits or len(symbols) == 1]
        names += [value.name] if isinstance(value, Sym) else []
        if isinstance(value, Sym) and value.name not in reader.survey.refs:
            names.append(value.name + "_")
    return tuple(dict.fromkeys(names))


def inferred_wrt(reader: Reader, start: Syntax, sides: Sequence[Expr]) -> tuple[str, ...]:
    """What the chain's first density or function is of, or a derivative's variable, or the only symbol."""
    if over := _first_arguments(reader, start):
        return wrt_names(reader, over)
    variables = [part.var.name for side in sides for part in side.walk() if isinstance(part, Derivative)]
    symbols = {
        s.name
        for side in sides
        for s in free_symbols(side)
        if "#" not in s.name and Trait.INTEGER not in s.traits
    }
    return tuple(variables[:1]) or (tuple(symbols) if len(symbols) == 1 else ())


def _first_arguments(reader: Reader, start: Syntax) -> list[Syntax]:
    """What the first density in it is of, or else the first function."""
    survey, found = reader.survey, []
    for run in (factors(part) for part in start.walk()):
        for head, following in pairwise(run):
            ref, call = survey.ref(head), arguments(following)
            if ref and call and not reader.variables.operator(ref, call):
                over = [variable_of(item) for item in sides_of_bar(call)[0]]
                is_density = bool(reader.variables.measure(ref, call) or sides_of_bar(call)[1])
                if (all(map(survey.ref, over)) and len(ref.written.letter.text) == 1) or is_density:
                    found.append((not is_density, over))
    return min(found, key=lambda each: each[0])[1] if found else []


def singled_out(
    reader: Reader, start: Syntax, sides: list[Expr], wrt: tuple[str, ...]
) -> tuple[list[Expr], tuple[str, ...]]:
    """In `p(x_{t-1} | x_t)` it is that one member that varies, and x_t is among the constants."""
    over = _first_arguments(reader, start)
    member = reader.expr(over[0]) if len(over) == 1 else None
    if not isinstance(member, Sym) or not member.index or wrt != (member.name,):
        return sides, wrt
    if any(member.name in fact.statement.free for fact in reader.scope.facts):
        return sides, wrt  # they would no longer speak of it
    both = Relation("=", *sides)
    if all(part == member for part in both.walk() if isinstance(part, Sym) and part.name == member.name):
        return sides, wrt
    with suppress(Unsupported):
        plain, both = isolate(both, member)
        named = replace(plain, name=text_of(over[0]))
        return [substitute(side, {plain.name: named}) for side in (both.left, both.right)], (named.name,)
    return sides, wrt


def generalised(reader: Reader, hypothesis: Statement, goal: Statement) -> Statement:
    """A premise about x_k, from which something follows that has no k, is meant for every k."""
    indices = (hypothesis.free - goal.free) & reader.survey.lexicon.indices
    return for_all(reader, hypothesis, (), ()) if indices else hypothesis


def independence_facts(reader: Reader) -> list[Fact]:
    """Those among variables without a distribution: the others have gone into the formulas."""
    laws = reader.laws()
    explicit = {
        (law.measure, var.name)
        for law in laws
        for var in law.variables
        if not reader.choices.get(f"abstract {var.name}")
    }
    facts = []
    for statement, source in reader.scope.independences:
        sides = [
            tuple(s for s in side if (statement.measure, s.name) not in explicit)
            for side in statement.fields()[:3]
        ]
        if sides[0] and sides[1] and len(sides[2]) == len(statement.given):
            facts.append(Fact(type(statement)(sides[0], sides[1], sides[2], statement.measure), source))
    return facts


def moment_doubts(claim: Claim, choices: Choices) -> list[str]:
    """Of variables that may depend on each other in any way, only two moments are kept."""
    names = {
        key.removeprefix("abstract ") for key, on in choices.items() if on and key.startswith("abstract ")
    }
    means = [part for part in claim.goal.walk() if isinstance(part, Expect)] if names else []
    if any(_degree(mean.body, name) > 2 for mean in means for name in names):
        return [
            f"nothing says whether {' and '.join(sorted(name.rstrip('_') for name in names))} are independent"
        ]
    return []


def _degree(node: Node, name: str) -> int:
    if name not in node.free:
        return 0
    if isinstance(node, Pow) and isinstance(node.exponent, Num) and node.exponent.value in (1, 2):
        return int(node.exponent.value) * _degree(node.base, name)
    degrees = [_degree(child, name) for child in node.children()]
    if isinstance(node, Sym | Add | Transpose | Named | Sum):
        return max([1, *degrees])
    return sum(degrees) if isinstance(node, Mul | MatMul) else 3


def named_sizes(reader: Reader, parts: Sequence[Statement]) -> None:
    """Nothing ties the D of (2π)^{D/2} to a size, but it is worth a try."""
    symbols = [symbol for part in parts for symbol in free_symbols(part)]
    # A total that is also the number of its terms would leave only terms of 1, where much is true by chance.
    facts = (fact.statement for fact in reader.scope.facts)
    totals = {name for fact in facts if isinstance(fact, Relation) and fact.sign == "=" for name in fact.free}
    letters = [s for s in symbols if s.name in _USUAL_SIZES and not s.dims]
    letters = [s for s in letters if s.name not in reader.survey.integers | totals]
    if not letters:
        return
    owners = {
        reader.sizes.value(size): s.name.rstrip("_") for s in reversed(symbols) if s.dims for size in s.dims
    }
    grids = (part for each in parts for part in each.walk() if isinstance(part, Tabulate | Identity))
    owners = {reader.sizes.value(size): "𝟏 or 𝐈" for grid in grids for size in grid.dims} | owners
    limits = (part.upper for each in parts for part in each.walk() if isinstance(part, Binder) and part.upper)
    owners = {
        reader.sizes.value(limit): "the sums without limits" for limit in limits if is_open(limit)
    } | owners
    letters.sort(key=lambda letter: _USUAL_SIZES.index(letter.name))
    for size, owner in list(owners.items())[::-1]:
        if is_open(size):
            options = ["", *(f"{letter.name} is a size of {owner}" for letter in letters)]
            if chosen := reader.choose(f"size {size!r} {options}", *options, speculative=True):
                reader.sizes.unify(size, letters[chosen - 1])
                reader.imply(letters[chosen - 1], COUNT)


def labels(reader: Reader, parts: Sequence[Statement]) -> None:
    """What a condition equates with an index is an integer too. A real number would never meet it."""
    cases = (node for part in parts for node in part.walk() if isinstance(node, Cases))
    tests = (node for each in cases for condition in each.conditions for node in condition.walk())
    for test in (node for node in tests if isinstance(node, Relation) and node.sign in "=≠"):
        for label, index in permutations((test.left, test.right)):
            if isinstance(index, Sym) and Trait.INTEGER in index.traits and not label.shape:
                reader.imply(label, INTEGER)
            if isinstance(label, Sym) and Trait.RANDOM in label.traits and Trait.DISCRETE not in label.traits:
                reader.doubt(f"nothing says whether {label.name.rstrip('_')} is discrete")


def size_facts(reader: Reader, implied: dict[str, Traits]) -> list[Statement]:
    """A block of size D − M is not empty."""
    forms = [form for form in reader.sizes.solved.values() if any(weight < 0 for weight in form.values())]
    differences = dict.fromkeys(reader.sizes.resolve(expression(form), implied) for form in forms)
    return [Relation("≥", size, ONE) for size in differences]


def index_ranges(statement: Node) -> list[Statement]:
    """A free index lies in the range that its family is summed over."""
    indices = {s.name: s for s in free_symbols(statement) if Trait.INTEGER in s.traits and not s.index}
    if not indices:
        return []
    ranges: dict[object, tuple[Expr, Expr]] = {}
    uses: list[tuple[object, str]] = []
    limits: set[str] = set()
    seen: set[tuple[int, frozenset[str]]] = set()

    def visit(node: Node, bound: dict[str, tuple[Expr, Expr] | None]) -> None:
        if (id(node), frozenset(bound)) in seen:
            return
        seen.add((id(node), frozenset(bound)))
        for place, index, extent in _places(node):
            if isinstance(index, Sym) and index.name in bound:
                ranges.update({place: found} if (found := bound[index.name]) and place not in ranges else {})
            elif isinstance(index, Sym) and index.name in indices:
                uses.append((place, index.name))
                ranges.update({place: (ONE, extent)} if extent else {})
        if isinstance(node, Binder | ForAll) and not isinstance(node, Integral):
            ends = node.lower and node.upper and (node.lower, node.upper)
            mentioned = ends[0].free | ends[1].free if ends else frozenset()
            limits.update(mentioned)
            bound = bound | {node.var.name: ends if ends and not mentioned & set(bound) else None}
        for child in node.children():
            visit(child, bound)

    visit(statement, {})
    facts: dict[str, list[Statement]] = {}
    for place, name in uses:
        if place in ranges and name not in limits:
            lower, upper = ranges[place]
            bounds = [("≥", lower), ("≤", upper)]
            facts.setdefault(
                name,
                [Relation(sign, indices[name], end) for sign, end in bounds if INFINITY not in end.walk()],
            )
    return [fact for bounds in facts.values() for fact in bounds]


def _places(node: Node) -> Iterator[tuple[object, Expr, Expr | None]]:
    """Each index of this node, with what it is an index of, and its greatest value if that is fixed."""
    if isinstance(node, Sym | Call):
        yield from (((node.name, at), index, None) for at, index in enumerate(node.index))
    elif isinstance(node, Delta):
        yield from ((id(node), side, None) for side in (node.left, node.right))
    elif isinstance(node, Entry):
        yield from (
            (size, index, size) for index, size in zip((node.row, node.column), sizes(node.body), strict=True)
        )
    elif isinstance(node, Event) and node.states:
        yield node.slot.name, node.value, node.states
