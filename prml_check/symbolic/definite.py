"""Which matrices are known to be definite or invertible. POSITIVE stands for symmetric positive definite."""

from prml_check.maths.expr import Binder, Trait
from prml_check.symbolic import binders, determinants, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.terms import Atom, Poly, Word, plain
from prml_check.symbolic.world import cite, current, remembered


@remembered
def form(poly: Poly) -> "signs.Sign":
    """The sign of xᵀ·poly·x for nonzero x, if `poly` is symmetric."""
    if not poly.is_matrix:
        return signs.sign(poly)
    groups = poly.by_word()
    found = signs.Sign.ZERO
    for word, scale in groups.items():
        found = found.plus(signs.sign(scale).times(_of_word(word)))
    for known in current().definite if not found.nonzero else ():
        word, unit = next(iter(known.by_word().items()))
        if word in groups and signs.sign(unit).nonzero and poly * unit == known * groups[word]:
            return signs.sign(groups[word]).times(signs.sign(unit))
    return found


@remembered
def _of_word(word: Word) -> "signs.Sign":
    if len(word) < 2:
        return _of_letter(word[0]) if word else signs.Sign.POSITIVE
    if words.flip(word[0]) is not word[-1]:
        return signs.Sign.ANY
    return _of_word(word[1:-1]).times(
        signs.Sign.POSITIVE if _is_injective(word[-1]) else signs.Sign.NONNEGATIVE
    )


def _is_injective(letter: Atom) -> bool:
    if words.is_column(letter) and words.has_trait(letter, Trait.NONZERO):
        return True
    return letter.kind == "Embed" or (words.is_square(letter) and is_invertible(plain(letter)))


def _of_letter(letter: Atom) -> "signs.Sign":
    node = letter.node
    positive_diagonal = words.has_trait(letter, Trait.DIAGONAL) and words.has_trait(letter, Trait.POSITIVE)
    if letter.kind == "Identity" or words.has_trait(letter, Trait.DEFINITE) or positive_diagonal:
        return signs.Sign.POSITIVE
    if plain(letter) in current().definite:
        return signs.Sign.POSITIVE
    if letter.kind == "Pow" and (base := form(forms.normal(node.base))).nonnegative:
        return signs.Sign.POSITIVE if signs.sign(forms.normal(node.exponent)).negative else base
    if letter.kind == "Named" and (found := form(forms.normal(node.value))) != signs.Sign.ANY:
        cite(node.source)
        return found
    return binders.sign_of(node) if isinstance(node, Binder) else signs.Sign.ANY


def sign_of(part: Atom) -> "signs.Sign":
    """Of a determinant, a trace or a scalar product."""
    if part.kind == "Det":
        body = forms.normal(part.node.body)
        if (letter := body.lone) and words.has_trait(letter, Trait.ORTHOGONAL):
            return signs.Sign.NONZERO
        return found if (found := form(body)).nonnegative else signs.Sign.ANY
    word = words.letters_of(part)
    for turn in words.rotations(word) if part.kind == "Trace" else [word]:
        if (found := _of_word(turn)).nonnegative:
            return found
    return signs.Sign.ANY


@remembered
def is_invertible(poly: Poly) -> bool:
    if not poly.terms:
        return False
    letter = poly.lone
    if letter and letter.kind == "Pow" and signs.sign(forms.normal(letter.node.exponent)).negative:
        return True
    if form(poly).nonzero:
        return True
    is_small = len(poly.by_word()) <= 2 or any(
        part.kind == "Det" for bound in current().bounds for part in bound.poly.atoms
    )
    return is_small and signs.sign(determinants.determinant(poly)).nonzero
