"""Finds the general term behind `a_1 + a_2 + … + a_N`, and checks it against every term shown."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from math import factorial, prod
from typing import NamedTuple
from zlib import crc32

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import add, mul, number, sub
from prml_check.maths.expr import (
    MINUS_ONE,
    ONE,
    Add,
    Apply,
    Call,
    Entry,
    Expr,
    Identity,
    MatMul,
    Mul,
    Node,
    Num,
    Pow,
    Sym,
    sizes,
)
from prml_check.maths.kinds import INTEGER
from prml_check.maths.linear import linear, tidy
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.values.algebra import REMAINDER
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import all_names
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.sizes import COUNT

FROM_DOTS = MINUS_ONE  # marks a remainder that was not written as one
ONLY_IN_EQUATIONS = "the dots were taken for terms of higher order, which says little outside an equation"
_MOST_GUESSES = 300
_MOST_TERMS = 60


class Pattern(NamedTuple):
    """`leading`, then `term` for `var` from `lower` to `upper`. Without `upper` the dots are open-ended."""

    leading: Sequence[Expr]
    var: Sym
    term: Expr
    lower: Expr
    upper: Expr | None
    descending: bool = False


def find_pattern(reader: Reader, before: Sequence[Expr], after: Sequence[Expr], where: Syntax) -> Pattern:
    k = fresh(Sym("k", traits=INTEGER), all_names(*before, *after))
    found = None
    if before and after:
        found = _closed(reader, k, before, after)
        mirrored = None if found else _closed(reader, k, after[::-1], before[::-1])
        found = found or (mirrored and mirrored._replace(descending=True))
    elif len(before) > 1:
        found = _open(k, before)
    if not found:
        raise Unsupported("the terms around the dots show no pattern that the checker can continue", where)
    if found.leading and found.upper is None:
        reader.doubt("the first terms don't follow the pattern that the checker gave the dots")
    return found


def _closed(reader: Reader, k: Sym, before: Sequence[Expr], after: Sequence[Expr]) -> Pattern | None:
    """The last term shows where the index stands: in some of the places of one symbol or number."""
    last = after[-1]
    earlier = [
        symbol for term in before for symbol in free_symbols(term) if not symbol.index and not symbol.dims
    ]
    starts = [*map(number, (1, 0, 2, -1, 3)), *(add(s, number(d)) for s in earlier for d in (0, 1, -1, 2))]
    ends: list[Expr] = [s for s in free_symbols(last) if not s.index and not s.dims]
    ends.sort(key=lambda end: end in earlier)
    ends += dict.fromkeys(part for part in _leaves(last) if isinstance(part, Num) and part.value > 2)
    shown, best = [_fingerprint(term) for term in before], None
    guesses = ((each, term) for each in ends for term in _generalised(last, each, k))
    for end, term in islice(guesses, _MOST_TERMS):
        if any(
            _at(term, k, sub(end, number(back))) != _fingerprint(after[-1 - back])
            for back in range(len(after))
        ):
            continue
        for start in (start for start in starts if not start.free & end.free):
            count = _matches(term, k, start, shown)
            if count and (best is None or count > len(before) - len(best.leading)):
                best = Pattern(
                    before[: len(before) - count], k, term, tidy(add(start, number(1 - count))), end
                )
        if best and not best.leading:
            break
    if best and best.upper:
        reader.imply(best.upper, COUNT)
        for part in best.lower.walk():
            if isinstance(part, Sym):
                reader.imply(part, INTEGER)
    return best


def _matches(term: Expr, k: Sym, last: Expr, shown: Sequence[Fraction]) -> int:
    """How many of the terms shown, counting back, fit if the last has the index `last`."""
    misfits = (
        back for back, value in enumerate(reversed(shown)) if _at(term, k, sub(last, number(back))) != value
    )
    return next(misfits, len(shown))


def _generalised(term: Expr, end: Expr, k: Sym) -> Iterator[Expr]:
    leaves = _leaves(term)
    places = [at for at, leaf in enumerate(leaves) if leaf == end]
    for count in range(len(places), 0, -1):
        for chosen in combinations(places, count):
            yield _with_leaves(term, iter(k if at in chosen else leaf for at, leaf in enumerate(leaves)))


def _open(k: Sym, before: Sequence[Expr]) -> Pattern | None:
    """Each integer in the last term shown either stays or moves in equal steps; the sign may alternate."""
    leaves, shown = _leaves(before[-1]), [_fingerprint(term) for term in before]
    steps = [
        (0, 1, 2, -1) if isinstance(leaf, Num) and leaf.value.denominator == 1 else (0,) for leaf in leaves
    ]
    guesses = sorted(islice(product(*steps), 1 << 14), key=lambda guess: sum(map(abs, guess)))
    last, best = len(before) - 1, None
    for guess in guesses[1 : 1 + _MOST_GUESSES]:
        earlier = (
            sub(leaf, number(step)) if step else leaf for leaf, step in zip(leaves, guess, strict=True)
        )
        value = _fingerprint(_with_leaves(before[-1], earlier))
        if abs(value) != abs(shown[-2]):
            continue  # as nearly all do, before the general term has been built
        sign = ONE if value == shown[-2] else Pow(MINUS_ONE, sub(k, number(last)))
        moved = (
            tidy(add(leaf, mul(number(step), sub(k, number(last))))) if step else leaf
            for leaf, step in zip(leaves, guess, strict=True)
        )
        term = mul(sign, _with_leaves(before[-1], moved))
        count = _matches(term, k, number(last), shown)
        if count > (len(before) - len(best.leading) if best else 1):
            best = Pattern(before[: len(before) - count], k, term, number(len(before) - count), None)
            if not best.leading:
                break
    return best


def higher_orders(before: Sequence[Expr]) -> Expr | None:
    """What open-ended dots stand for after rising powers of one symbol that follow no plain pattern."""
    k = fresh(Sym("k", traits=INTEGER), all_names(*before))
    if len(before) < 2 or ((found := _open(k, before)) and not found.leading):
        return None
    for symbol in free_symbols(before[-1]):
        degrees = [degree for term in before if (degree := _degree(term, symbol)) is not None]
        if not symbol.dims and len(degrees) == len(before) and degrees == sorted(set(degrees)):
            return Call(REMAINDER, (Pow(symbol, number(degrees[-1] + 1)), FROM_DOTS))
    return None


def _degree(term: Expr, symbol: Sym) -> int | None:
    """None unless the term is a whole power of the symbol, times something free of it."""
    match term:
        case _ if term == symbol or symbol.name not in term.free:
            return int(term == symbol)
        case Pow(base, Num(value)) if base == symbol and value.denominator == 1 and value >= 0:
            return int(value)
        case Mul(parts):
            degrees = [degree for part in parts if (degree := _degree(part, symbol)) is not None]
            return sum(degrees) if len(degrees) == len(parts) else None
    return None


def natural_end(reader: Reader, pattern: Pattern) -> Expr | None:
    """Where open-ended dots over the entries of a vector have to stop."""
    for part in pattern.term.walk():
        if isinstance(part, Entry) and linear(part.row).get(pattern.var) == 1:
            return tidy(add(sub(reader.sizes.value(sizes(part.body).rows), part.row), pattern.var))
    return None


def _is_leaf(node: Node) -> bool:
    return isinstance(node, Num) or (isinstance(node, Sym) and not node.index)


def _leaves(node: Node) -> list[Expr]:
    if isinstance(node, Expr) and _is_leaf(node):
        return [node]
    return [leaf for child in node.children() for leaf in _leaves(child)]


def _with_leaves(node: Expr, leaves: Iterator[Expr]) -> Expr:
    return next(leaves) if _is_leaf(node) else node.map(lambda child: _with_leaves(child, leaves))


def _at(term: Expr, k: Sym, index: Expr) -> Fraction:
    return _fingerprint(substitute(term, {k.name: index}))


def _fingerprint(node: Node) -> Fraction:
    """Exact arithmetic on arbitrary values, so that `x^1` matches `x` and `0!` matches 1."""
    if isinstance(node, Num | Identity):
        return node.value if isinstance(node, Num) else Fraction(1)
    parts = [_fingerprint(child) for child in node.children()]
    small = bool(parts) and parts[-1].denominator == 1 and abs(parts[-1]) < 200
    if isinstance(node, Add):
        return sum(parts, Fraction())
    if isinstance(node, Mul | MatMul):
        return prod(parts, start=Fraction(1))
    if isinstance(node, Pow) and small and parts[0] and parts[0].numerator.bit_length() < 4000:
        return parts[0] ** int(parts[1])
    if isinstance(node, Apply) and node.function == "factorial" and small and parts[0] >= 0:
        return Fraction(factorial(int(parts[0])))
    names = [field for field in node.fields() if isinstance(field, str)]
    digest = crc32(repr((type(node).__name__, names, [hash(part) for part in parts])).encode())
    return Fraction(digest % 149 + 23 if _is_leaf(node) else digest + 211)
