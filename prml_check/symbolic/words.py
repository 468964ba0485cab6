"""Products, transposes and traces of matrix letters.

A stretch of a word from a row to a column is a scalar, and becomes an atom that equals its own transpose.
"""

from dataclasses import replace
from fractions import Fraction

from prml_check.maths.expr import (
    ONE,
    Binder,
    Expr,
    Identity,
    MatMul,
    Mul,
    Num,
    Pow,
    Shape,
    Trace,
    Trait,
    Transpose,
)
from prml_check.symbolic import binders, blocks, inverses
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Embed
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly, Rational, Term, Word, atom, plain, product, total
from prml_check.symbolic.world import cite, remembered


def identity(size: Expr) -> Poly:
    return UNITY if size == ONE else plain(atom(Identity(Shape(size, size))))


def shape_of(poly: Poly) -> Shape:
    word = next(iter(poly.terms)).word
    return Shape(word[0].node.shape.rows, word[-1].node.shape.columns) if word else Shape(ONE, ONE)


def is_square(letter: Atom) -> bool:
    return bool(letter.node.shape.rows == letter.node.shape.columns)


def is_column(letter: Atom) -> bool:
    return bool(letter.node.shape.columns == ONE)


def has_trait(letter: Atom, trait: Trait) -> bool:
    """Of a symbol or a function's value, perhaps transposed or inverted."""
    node = letter.node
    while isinstance(node, Transpose | Pow):
        node = node.children()[0]
    return trait in getattr(node, "traits", ()) and not any(getattr(node, "orders", ()))


def letters_of(part: Atom) -> Word:
    """The word inside a scalar product or a trace."""
    node = part.node.body if part.kind == "Trace" else part.node
    return tuple(map(atom, node.factors)) if isinstance(node, MatMul) else (atom(node),)


def _node(word: Word) -> Expr:
    return MatMul(tuple(letter.node for letter in word)) if len(word) > 1 else word[0].node


def ranks(word: Word) -> list[int]:
    return [letter.rank for letter in word]


@remembered
def flip(letter: Atom) -> Atom:
    """The transposed letter."""
    node = letter.node
    if letter.kind == "Transpose":
        return atom(node.body)
    if letter.kind == "Identity":
        return letter
    if letter.kind == "Pow":
        base = forms.normal(node.base)
        turned = transpose(base)
        return letter if turned == base else atom(Pow(turned.expr, node.exponent))
    if has_trait(letter, Trait.SYMMETRIC) or (has_trait(letter, Trait.DIAGONAL) and is_square(letter)):
        return letter
    if letter.kind == "Named" and is_square(letter):
        return letter if _is_symmetric(node.value) else atom(Transpose(node))
    if isinstance(node, Binder) and (found := forms.normal(replace(node, body=Transpose(node.body))).lone):
        return found
    return atom(Transpose(node))


@remembered
def _is_symmetric(expr: Expr) -> bool:
    poly = forms.normal(expr)
    return transpose(poly) == poly


def flipped(word: Word) -> Word:
    return tuple(flip(letter) for letter in reversed(word))


def transpose(poly: Poly) -> Poly:
    return total(Poly({Term(term.scalars, flipped(term.word)): c}) for term, c in poly.terms.items())


def spell(word: Word) -> Poly:
    """The product of any number of letters."""
    return multiply(word) if len(word) > 1 else Term((), word).poly


@remembered
def multiply(word: Word) -> Poly:
    kept = tuple(letter for letter in word if letter.kind != "Identity") or word[:1]
    for i in range(len(kept) - 1):
        if (merged := _merge(kept[i], kept[i + 1])) is not None:
            return spell(kept[:i]) * merged * spell(kept[i + 2 :])
    if any(isinstance(letter.node, Binder) for letter in kept) and _closes(_flat(_node(kept))):
        return binders.within(kept, spell)
    if stretch := _closes([letter.node for letter in kept]):
        start, stop = stretch
        return spell(kept[:start] + kept[stop:]) * _scalar(kept[start:stop])
    return Term((), kept).poly


def _flat(node: Expr) -> list[Expr]:
    if isinstance(node, Binder):
        return _flat(node.body)
    if isinstance(node, Mul | MatMul):
        return [letter for factor in node.factors if factor.shape for letter in _flat(factor)]
    return [node]


def _closes(letters: list[Expr]) -> tuple[int, int] | None:
    """The first stretch from a row to a column."""
    start = None
    for i, letter in enumerate(letters):
        if letter.shape and letter.shape.rows == ONE:
            start = i
        elif letter.shape and letter.shape.columns == ONE and start is not None:
            return start, i + 1
    return None


def _scalar(word: Word) -> Poly:
    first, *middle, last = word
    picks = flip(first).kind == last.kind == "Embed" and flip(first) is not last
    if picks and middle and all(has_trait(letter, Trait.DIAGONAL) for letter in middle):
        one, other = sorted([flip(first), last], key=lambda letter: letter.rank)
        return multiply((flip(one), other)) * multiply((flip(one), *middle, one))
    return forms.unit(_node(min(word, flipped(word), key=ranks)))


def _as_power(letter: Atom) -> tuple[Expr, Rational]:
    node = letter.node
    return (
        (node.base, node.exponent.value)
        if isinstance(node, Pow) and isinstance(node.exponent, Num)
        else (node, 1)
    )


def _merge(left: Atom, right: Atom) -> Poly | None:
    """The product of two neighbours, if it is simpler than the pair."""
    if isinstance(right.node, Embed):
        return blocks.merge(left, right)
    if left.kind == "Pow" or right.kind == "Pow":
        (base, j), (other, k) = _as_power(left), _as_power(right)
        if base == other and (j * k < 0 or j % 1):
            cite(Rule.INVERSE)
            return inverses.power(forms.normal(base), UNITY * Fraction(j + k), left.node.shape)
    if has_trait(left, Trait.ORTHOGONAL) and is_square(left) and flip(left) is right:
        cite(Rule.INVERSE)
        return identity(left.node.shape.rows)
    diagonal = all(has_trait(letter, Trait.DIAGONAL) and is_square(letter) for letter in (left, right))
    if diagonal and _as_power(left)[0] != _as_power(right)[0] and _base_rank(left) > _base_rank(right):
        return multiply((right, left))
    return None


def _base_rank(letter: Atom) -> int:
    return atom(_as_power(letter)[0]).rank


def rotations(word: Word) -> list[Word]:
    return [word[i:] + word[:i] for i in range(len(word))]


def trace(poly: Poly) -> Poly:
    return total(scale * _trace(word) for word, scale in poly.by_word().items())


@remembered
def _trace(word: Word) -> Poly:
    if not word:
        return UNITY
    if word[0].kind == "Identity":
        return forms.normal(word[0].node.dims.rows)
    if any(isinstance(letter.node, Binder) for letter in word):
        return binders.within(word, lambda letters: trace(spell(letters)))
    if len(word) > 1:
        cite(Rule.TRACE)
    for turn in rotations(word)[1:]:
        if (simpler := spell(turn)) != Term((), turn).poly and not has_trait(turn[0], Trait.DIAGONAL):
            return trace(simpler)
    return forms.unit(Trace(_node(min(rotations(word) + rotations(flipped(word)), key=ranks))))


def entrywise(letters: Word, change: dict[Atom, Poly]) -> Poly:
    return product(change.get(letter) or plain(letter) for letter in letters)
