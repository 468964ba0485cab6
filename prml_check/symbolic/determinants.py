"""Determinants."""

from prml_check.maths.expr import Det, Trait
from prml_check.symbolic import blocks, definite, inverses, powers, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import rank
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly, Term, Word, plain, product
from prml_check.symbolic.world import cite, remembered


@remembered
def determinant(poly: Poly) -> Poly:
    if not poly.is_matrix:
        return poly
    if (by_blocks := blocks.determinant(poly)) is not None:
        return by_blocks
    groups = poly.by_word()
    if len(groups) == 1:
        ((word, scale),) = groups.items()
        before, middle, after = inverses.square_ends(word)
        core = [_opaque(Term((), middle).poly)] if middle else []
        if len(word) > 1:
            cite(Rule.DETERMINANT)
        return product([_scaled(scale, poly), *core, *map(_of_letter, before + after)])
    if update := inverses.rank_one_update(poly):
        cite(Rule.DETERMINANT_LEMMA)
        rest, column, row = update
        return determinant(rest) * (row * inverses.inverse(rest) * column + 1)
    if len(groups) == 2 and (found := _of_two_terms(groups)):
        return found
    scale, rest = inverses.without_scale(poly)
    return _scaled(scale, poly) * _opaque(rest)


def _scaled(scale: Poly, poly: Poly) -> Poly:
    if scale == UNITY:
        return UNITY
    cite(Rule.DETERMINANT)
    return powers.general_power(scale, forms.normal(words.shape_of(poly).rows))


def _opaque(poly: Poly) -> Poly:
    return forms.unit(Det(min(poly.expr, words.transpose(poly).expr, key=rank)))


def _of_letter(letter: Atom) -> Poly:
    if letter.kind == "Identity":
        return UNITY
    if letter.kind == "Pow":
        cite(Rule.DETERMINANT)
        base, exponent = map(forms.normal, letter.node.children())
        return powers.general_power(determinant(base), exponent)
    found = _opaque(plain(letter))
    if words.has_trait(letter, Trait.ORTHOGONAL):
        cite(Rule.DETERMINANT)
        return found / powers.magnitude(found)
    return found


def _of_two_terms(groups: dict[Word, Poly]) -> Poly | None:
    """|A + UV| is |A|·|I + A⁻¹UV|, and the word in the second may be rotated."""
    first, second = (scale * Term((), word).poly for word, scale in groups.items())
    found = []
    for base, update in ((first, second), (second, first)):
        if not definite.is_invertible(base) or len(ratio := (inverses.inverse(base) * update).by_word()) != 1:
            continue
        ((word, scale),) = ratio.items()
        for turn in words.rotations(word) + words.rotations(words.flipped(word)):
            inner = scale * words.spell(turn) + words.identity(turn[0].node.shape.rows)
            found.append((rank(inner.expr), inner, base))
    if not found:
        return None
    _, inner, base = min(found, key=lambda option: option[0])
    if inner != first + second:
        cite(Rule.DETERMINANT_LEMMA)
    is_settled = len(inner.by_word()) == 2
    return determinant(base) * (_opaque(inner) if is_settled else determinant(inner))
