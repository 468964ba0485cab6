"""Guesses from their use which plain letters are vectors and matrices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import combinations, pairwise
from typing import NamedTuple

from prml_check.latex.syntax import Factors, Fraction, Group, Relations, Scripts, Syntax, Term, Terms
from prml_check.meaning.names.forms import (
    TRANSPOSES,
    base_of,
    factors,
    is_bracket,
    is_differential,
    runs,
    scripts_of,
    sign_of,
    text_of,
    word_of,
    written,
)
from prml_check.meaning.names.lexicon import Lexicon, Ref
from prml_check.meaning.names.links import EQUALS, links_of
from prml_check.meaning.names.notation import OPERATORS, distribution_name
from prml_check.meaning.names.survey import stated_kind

_USUALLY_SIZES = frozenset("NMDKTZ")
_USUALLY_VECTORS = frozenset("xw")
_MAY_BE_OPTIMISED = frozenset("uvwxyzθβ")  # under a max, and so no index
_USUALLY_SCALARS = frozenset("αγηλρστ")
_MAY_BE_VECTORS = "YWXZB"
_MOST_DOUBTED = 4
_TAKES_MATRIX = frozenset({"tr", "Tr", "trace", "Trace", "det"})

Ranks = tuple[tuple[str, int], ...]


class Form(Enum):
    SCALAR, COLUMN, ROW, MATRIX = range(4)

    @property
    def transposed(self) -> Form:
        return {Form.COLUMN: Form.ROW, Form.ROW: Form.COLUMN}.get(self, self)


SCALAR, COLUMN, ROW, MATRIX = Form


class _Operand(NamedTuple):
    """A factor; for a call, `node` is the function and `call` its bracket."""

    node: Syntax
    call: Syntax | None = None


def is_transposed(node: Syntax) -> bool:
    """Also of `A^{-T}` and `x^{(i)T}`."""
    sup = scripts_of(node)[1]
    last = sup.items[0].body if isinstance(sup, Terms) and len(sup.items) == 1 else sup
    return last is not None and text_of(factors(last)[-1]) in TRANSPOSES and not sign_of(node)


def transposed_in(trees: Sequence[Syntax]) -> set[str]:
    return {text_of(base_of(node)) for tree in trees for node in tree.walk() if is_transposed(node)}


def shows_matrices(tree: Syntax) -> bool:
    return any(
        is_transposed(node) or word_of(node) in _TAKES_MATRIX or is_bracket(node, "‖") for node in tree.walk()
    )


def _has_a_vector_gaussian(tree: Syntax) -> bool:
    calls = (call for run in runs(tree) for head, call in pairwise(run) if distribution_name(head))
    points = (written(call.items[0]) for call in calls if isinstance(call, Group) and len(call.items) == 3)
    return any(point.letter.font == "bold" for point in points if point)


def guess_ranks(trees: Sequence[Syntax], lexicon: Lexicon) -> dict[str, int]:
    """1 for each plain symbol that is used as a vector, 2 for each that is used as a matrix."""
    guess = _Guess(lexicon)
    for tree in trees:
        guess.note_plain_facts(tree)
    if not guess.ranks and not any(shows_matrices(tree) or _has_a_vector_gaussian(tree) for tree in trees):
        return {}
    # Products come first: one that is only half understood would mislead the terms beside it.
    for guess.spreads in (False, False, True, True, True):
        for tree in trees:
            guess.form(tree, SCALAR)
    return guess.ranks


def other_guesses(ranks: Ranks) -> Iterator[Ranks]:
    """Many write Y for the vector of targets and W for that of weights; or a guess is simply wrong."""
    capitals = [name for letter in _MAY_BE_VECTORS for name, rank in ranks if name[0] == letter and rank == 2]
    for size in (1, 2):
        for chosen in combinations(capitals[:3], size):
            yield tuple((name, 1 if name in chosen else rank) for name, rank in ranks)
    for wrong, _ in ranks[:_MOST_DOUBTED]:
        yield tuple((name, rank) for name, rank in ranks if name != wrong)


class _Guess:
    def __init__(self, lexicon: Lexicon) -> None:
        self.ref = lexicon.ref
        self.ranks: dict[str, int] = {}
        self.spreads = False
        self.scalars = {"e", "π", "n"} | (lexicon.summed - _MAY_BE_OPTIMISED) | lexicon.limits
        self.shaped: dict[Syntax, Form] = {}  # what each sum and equation was found to be

    def note_plain_facts(self, tree: Syntax) -> None:
        for link in links_of(tree):
            kind, ref = stated_kind(link), self.ref(link.left)
            if kind and kind.rank and ref:
                self.ranks[ref.name] = kind.rank
        for node in tree.walk():
            ref = self.ref(node)
            power = ref.written.power if ref else None
            if ref and power and text_of(power) == "2" and not _is_capital(ref):
                self.scalars.add(ref.name)
            if isinstance(node, Fraction) and not _variable(node):
                self.scalars.update(ref.name for part in factors(node.bottom) if (ref := self.ref(part)))

    def form(self, node: Syntax, wanted: Form) -> Form:
        """What `node` is, after making it what its place wants if that can be done."""
        if ref := self.ref(node):
            if ref.written.power:
                self.form(ref.written.power, SCALAR)
            return self._symbol(ref, wanted, is_transposed(node))
        match node:
            case Relations() if not {sign.text for sign in node.signs} <= EQUALS:
                return self._scalar(node.operands)
            case Terms() | Relations():
                if self.spreads and wanted is SCALAR:
                    wanted = self.shaped.get(node, SCALAR)
                forms = [self.form(part, wanted) for part in node.parts()]
                found = next((form for form in forms if form is not SCALAR), SCALAR)
                self.shaped[node] = found
                return found
            case Term():
                return self.form(node.body, wanted)
            case Factors():
                return self._product(node.items, wanted)
            case Fraction():
                return self._fraction(node, wanted)
            case Scripts() if node.sub and text_of(node.base) == "1":
                return ROW if is_transposed(node) else COLUMN
            case Scripts() if is_transposed(node):
                inner = self.form(node.base, wanted.transposed)
                letters = self._letters(node.base) if inner is SCALAR and not self._has_shaped(node) else []
                if letters:
                    inner = self.form(node.base, MATRIX if all(map(_is_capital, letters)) else COLUMN)
                return inner.transposed
            case Scripts() if not node.sub and node.sup and text_of(node.sup) == "−1":
                return self.form(node.base, MATRIX if wanted is MATRIX else SCALAR)
            case Group() if len(node.items) == 1 and node.opening in ("|", "‖"):
                body = node.items[0]
                self.form(body, COLUMN if node.opening == "‖" or is_bracket(body, "|") else MATRIX)
                return SCALAR
            case Group() if len(node.items) == 1:
                return self.form(node.items[0], wanted)
        return self._scalar(node.parts())

    def _has_shaped(self, node: Syntax) -> bool:
        refs = filter(None, map(self.ref, node.walk()))
        return any(ref.name in self.ranks or ref.written.letter.font == "bold" for ref in refs)

    def _scalar(self, parts: Sequence[Syntax]) -> Form:
        for part in parts:
            self.form(part, SCALAR)
        return SCALAR

    def _symbol(self, ref: Ref, wanted: Form, transposed: bool) -> Form:
        letter, capital = ref.written.letter, _is_capital(ref)
        if letter.font == "bold":
            rank = 1 + capital
        else:
            fits = wanted is COLUMN or (wanted is MATRIX and capital)
            if (transposed and len(letter.text) == 1 and letter.text != "e") or (transposed and ref.index):
                self.ranks.setdefault(ref.name, 1 + capital)
            elif fits and self._is_open(ref) and (wanted is MATRIX or not ref.written.power):
                self.ranks[ref.name] = 2 if wanted is MATRIX else 1
            rank = self.ranks.get(ref.name, 0)
        return (SCALAR, ROW if transposed else COLUMN, MATRIX)[rank]

    def _is_open(self, ref: Ref) -> bool:
        is_letter = len(ref.written.letter.text) == 1 and ref.written.letter.font in ("italic", "upright")
        return (
            is_letter and ref.name not in self.ranks and ref.name not in self.scalars and len(ref.index) < 2
        )

    def _fraction(self, node: Fraction, wanted: Form) -> Form:
        variable = _variable(node)
        if variable is None:
            self.form(node.bottom, SCALAR)
            return self.form(node.top, wanted)
        top, bottom = self._product(factors(node.top)[1:], SCALAR), self.form(variable, SCALAR)
        return top if bottom is SCALAR else bottom if top is SCALAR else MATRIX

    def _operands(self, items: Sequence[Syntax]) -> list[_Operand]:
        """The factors that might not be scalars. The rest are visited here."""
        operands: list[_Operand] = []
        at = 0
        while at < len(items):
            item, following = items[at], items[at + 1] if at + 1 < len(items) else None
            ref, bracket = self.ref(item), base_of(following) if following else None
            at += 1
            if sign_of(item) or is_differential(tuple(items), at - 1):
                at += not sign_of(item)
            elif word_of(item) in _TAKES_MATRIX and following:
                self.form(following, MATRIX if self.ref(following) or word_of(item) == "det" else SCALAR)
                self._promote_capitals(following)
                at += 1
            elif isinstance(bracket, Group) and bracket.separators and distribution_name(item):
                self._distribution(bracket)
                at += 1
            elif (
                ref
                and following
                and is_bracket(bracket or item)
                and OPERATORS.get(ref.written.stem) == "mean"
            ):
                continue
            elif ref and following and len(ref.written.letter.text) > 1:
                self.form(following, SCALAR)
                at += 1
            elif ref and following and self._is_argument_list(bracket) and not is_transposed(item):
                operands.append(_Operand(item, following))
                at += 1
            else:
                operands.append(_Operand(item))
        return operands

    def _is_argument_list(self, bracket: Syntax | None) -> bool:
        if not isinstance(bracket, Group) or bracket.opening != "(":
            return False
        symbol = written(bracket.items[0])
        return bool(bracket.separators) or (symbol is not None and not symbol.power)

    def _promote_capitals(self, node: Syntax) -> None:
        for part in node.walk():
            if (ref := self.ref(part)) and ref.name not in _USUALLY_SIZES and ref.name not in OPERATORS:
                self._symbol(ref, MATRIX, transposed=False)

    def _distribution(self, call: Group) -> None:
        """A Gaussian of vectors has a matrix last."""
        *vectors, spread = call.items
        forms = [self.form(item, SCALAR) for item in call.items]
        if len(call.items) == 3 and (MATRIX in forms or COLUMN in forms[:1] or "Σ" in text_of(spread)):
            self.form(spread, MATRIX)
            for item in vectors:
                self.form(item, COLUMN)

    def _operand(self, operand: _Operand, wanted: Form) -> Form:
        ref = self.ref(operand.node)
        if operand.call is None or ref is None:
            return self.form(operand.node, wanted)
        is_probability = ref.written.stem in "pq" or (ref.written.stem == "P" and ref.name not in self.ranks)
        return SCALAR if is_probability else self._symbol(ref, wanted, is_transposed(operand.call))

    def _product(self, items: tuple[Syntax, ...], wanted: Form) -> Form:
        nablas = [at for at, item in enumerate(items) if sign_of(item) == "∇"]
        if nablas and len(items) - nablas[-1] <= 3 and (not nablas[0] or not self._has_shaped(items[0])):
            self._scalar(items[: nablas[0]] + items[nablas[-1] + 1 :])
            is_second = len(nablas) > 1 or scripts_of(items[nablas[0]])[1]
            return COLUMN if not is_second and wanted is not MATRIX else MATRIX if len(nablas) > 1 else wanted
        operands = self._operands(items)
        forms = [self._operand(operand, SCALAR) for operand in operands]
        for at, wish in self._wishes(operands, forms, wanted):
            forms[at] = self._operand(operands[at], wish)
        return _multiplied(forms)

    def _wishes(self, operands: list[_Operand], forms: list[Form], wanted: Form) -> list[tuple[int, Form]]:
        """A capital beside a vector or matrix is a matrix, and a row at the end wants a column."""
        shaped = [at for at, form in enumerate(forms) if form is not SCALAR]
        wishes: list[tuple[int, Form]] = []
        small: list[int] = []
        for at, operand in enumerate(operands):
            if forms[at] is not SCALAR or not (letters := self._letters(operand.node)):
                continue
            before, after = _multiplied(forms[:at]), _multiplied(forms[at + 1 :])
            capitals = [ref for ref in letters if _is_capital(ref)]
            if not _is_capital(letters[-1]):
                small += [at] if not shaped or at > shaped[-1] else []
            elif before in (ROW, MATRIX) or (
                (after in (COLUMN, MATRIX) or wanted in (COLUMN, MATRIX))
                and capitals[0].written.stem not in _USUALLY_SIZES
            ):
                wishes.append((at, COLUMN if wanted is COLUMN and len(operands) == 1 else MATRIX))
        whole = _multiplied(forms)
        ends_open = whole is not wanted and whole in (ROW, MATRIX) and wanted in (SCALAR, COLUMN)
        if small and (ends_open or (wanted is COLUMN and whole is SCALAR and not shaped)):
            order = small if shaped else small[::-1]
            habits = {at: self._vector_habit(operands[at].node) for at in order}
            likeliest = max(habits, key=habits.__getitem__)
            wishes += [(likeliest, COLUMN)] if ends_open or habits[likeliest] >= 0 else []
        return wishes

    def _vector_habit(self, node: Syntax) -> int:
        """1 if it has a letter that is usually a vector, and −1 if only those that seldom are."""
        letters = (ref.written.letter.text for ref in self._letters(node))
        return max((letter in _USUALLY_VECTORS) - (letter in _USUALLY_SCALARS) for letter in letters)

    def _letters(self, node: Syntax) -> list[Ref]:
        """The symbols in a factor that could still become a vector or matrix."""
        if ref := self.ref(node):
            return [ref] if self._is_open(ref) else []
        inside = (
            isinstance(node, Terms | Term | Factors | Scripts)
            or is_bracket(node)
            or text_of(node)[:1] not in "|‖"
        )
        parts = node.parts()[:1] if isinstance(node, Scripts | Fraction) else node.parts()
        return [ref for part in parts for ref in self._letters(part)] if inside and not sign_of(node) else []


def _is_capital(ref: Ref) -> bool:
    return ref.written.letter.text[0].isupper()


def _variable(fraction: Fraction) -> Syntax | None:
    """What a derivative is taken in."""
    bottom = factors(fraction.bottom)
    is_derivative = text_of(base_of(factors(fraction.top)[0])) in ("d", "∂") and is_differential(
        bottom, 0, "d∂"
    )
    return bottom[1] if is_derivative else None


def _multiplied(forms: Sequence[Form]) -> Form:
    whole = SCALAR
    for form in forms:
        if whole is SCALAR or form is SCALAR:
            whole = form if whole is SCALAR else whole
        else:
            has_rows, has_columns = whole is not ROW, form is not COLUMN
            whole = (MATRIX if has_columns else COLUMN) if has_rows else (ROW if has_columns else SCALAR)
    return whole
