"""Inverses and other powers of square matrices."""

from prml_check.maths.expr import HALF, MINUS_ONE, Pow, Shape, Trait
from prml_check.symbolic import blocks, definite, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly, Term, Word, plain, product, unsigned
from prml_check.symbolic.world import Undefined, cite, remembered

MOST_FACTORS = 12


def power(poly: Poly, exponent: Poly, shape: Shape) -> Poly:
    k = exponent.number
    if k is None or unsigned(k) > MOST_FACTORS or (2 * k) % 1:
        if not poly.terms:
            raise Undefined
        return forms.unit(Pow(poly.expr, exponent.expr))
    if k == 0:
        return blocks.cut(words.identity(shape.rows))
    base = poly if k > 0 else inverse(poly)
    return product([*[base] * int(unsigned(k)), *([_root(poly, k < 0)] if k % 1 else [])])


def _root(poly: Poly, inverted: bool) -> Poly:
    if not poly.terms:
        raise Undefined
    letter = poly.lone
    if letter and letter.kind == "Pow" and letter.node.exponent == MINUS_ONE:
        return _root(forms.normal(letter.node.base), not inverted)
    half = UNITY / (-2 if inverted else 2)
    (word, scale), *others = poly.by_word().items()
    if not others and word[0].kind == "Identity":
        return plain(word[0]) * scale**half.offset
    return forms.unit(Pow(poly.expr, half.expr if inverted else HALF))


@remembered
def inverse(poly: Poly) -> Poly:
    if not poly.is_matrix:
        return poly**-1
    if (by_blocks := blocks.inverse(poly)) is not None:
        return by_blocks
    groups = poly.by_word()
    if len(groups) == 1:
        ((word, scale),) = groups.items()
        return _of_word(word) / scale
    if update := rank_one_update(poly):
        cite(Rule.RANK_ONE)
        rest, column, row = update
        known = inverse(rest)
        return known - (known * column) * (row * known) / (row * known * column + 1)
    scale, poly = without_scale(poly)
    return forms.unit(Pow(poly.expr, MINUS_ONE)) / scale


def without_scale(poly: Poly) -> tuple[Poly, Poly]:
    """A nonzero scalar, and the matrix sum divided by it so that one of its coefficients is 1."""
    for scale in poly.by_word().values():
        if len(scale.terms) == 1 and signs.sign(scale).nonzero:
            return scale, poly / scale
    return UNITY, poly


def rank_one_update(poly: Poly) -> tuple[Poly, Poly, Poly] | None:
    """An invertible matrix, a column and a row, such that `poly` is the first plus the others' product."""
    thin: dict[Word, Poly] = {}
    for word, scale in poly.by_word().items():
        if cut := next((i + 1 for i, letter in enumerate(word) if words.is_column(letter)), 0):
            thin[word[cut:]] = scale * words.spell(word[:cut]) + thin.get(word[cut:], 0)
    for row_word, column in reversed(thin.items()):
        row = words.spell(row_word)
        rest = poly - column * row
        if definite.is_invertible(rest):
            return rest, column, row
    return None


def square_ends(word: Word) -> tuple[Word, Word, Word]:
    """The square letters at the start, the rest, and the square letters at the end."""
    oblong = [i for i, letter in enumerate(word) if not words.is_square(letter)]
    start, stop = (oblong[0], oblong[-1] + 1) if oblong else (len(word), len(word))
    return word[:start], word[start:stop], word[stop:]


def _of_word(word: Word) -> Poly:
    if len(word) > 1:
        cite(Rule.INVERSE)
    before, middle, after = square_ends(word)
    core = [forms.unit(Pow(Term((), middle).poly.expr, MINUS_ONE))] if middle else []
    return product([*map(_of_letter, reversed(after)), *core, *map(_of_letter, reversed(before))])


def _of_letter(letter: Atom) -> Poly:
    node = letter.node
    if letter.kind == "Identity":
        return plain(letter)
    if letter.kind == "Pow":
        return power(forms.normal(node.base), -forms.normal(node.exponent), node.shape)
    if words.has_trait(letter, Trait.ORTHOGONAL):
        cite(Rule.INVERSE)
        return plain(words.flip(letter))
    return forms.unit(Pow(node, MINUS_ONE))
