"""Edits that bring in a symbol, a factor or a term from this line or a neighbouring one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations, islice
from typing import TypeVar

from prml_check.check.repair.edit import (
    Edit,
    argument,
    around,
    bracketed,
    combined,
    insert,
    quoted,
    replaced,
)
from prml_check.check.repair.evidence import Evidence
from prml_check.check.repair.outline import Outline, Piece, Product, Sum
from prml_check.check.repair.slips import exchanged
from prml_check.latex import syntax as s
from prml_check.maths.build import add, div, mul, sub
from prml_check.maths.expr import ONE, Expr, MatMul, sizes
from prml_check.meaning.names import forms
from prml_check.model import Span

Place = TypeVar("Place", Piece, Product, Sum)

# Borrowing pairs places with pieces, so only the likeliest of each are taken.
_MOST_PLACES = 10
_MOST_PIECES = 10
_MOST_USES = 5
_FARTHEST_EXCHANGE = 30  # characters
_LONGEST_SUBSTITUTE = 16  # in letters: to put one long piece for another is to undo the step
_ONE = Piece((s.Number(Span(0, 0), "1"),), Span(0, 0), "1", ONE, False)


class Sort(Enum):
    """A symbol is mistaken only for one of its own sort."""

    INDEX = auto()
    QUANTITY = auto()
    FAMILY = auto()  # the x of x_n
    FUNCTION = auto()
    POWER = auto()  # σ², as a whole


class Borrower:
    def __init__(self, line: Outline, neighbours: Sequence[Outline], evidence: Evidence) -> None:
        self.line, self.evidence = line, evidence
        self.lines = [*neighbours, line]
        self._functions = {
            piece.key
            for each in self.lines
            for piece in (each.symbols if each.values else ())
            if piece.span in each.before_brackets - each.family_letters and not piece.value
        }

    def edits(self) -> Iterator[Edit]:
        yield from self._symbols()
        yield from self._throughout()
        yield from self._factors()
        yield from self._terms()

    def _suspects(self, places: Iterable[Place], most: int = _MOST_PLACES) -> list[Place]:
        def familiarity(place: Place) -> float:
            return self.evidence.familiarity(place.span if isinstance(place, Piece) else place.whole.span)

        return sorted(places, key=familiarity)[:most]

    def _stock(self, pieces: Iterable[Piece]) -> list[tuple[Piece, float]]:
        """Distinct pieces, each with a surcharge unless a neighbour has one more of it than this line."""
        distinct: dict[str, Piece] = {}
        for piece in (piece for piece in pieces if piece.text):
            if piece.key not in distinct or (piece.value and not distinct[piece.key].value):
                distinct[piece.key] = piece
        priced = [(piece, 0.0 if self.evidence.is_missed(piece.text) else 0.6) for piece in distinct.values()]
        priced.sort(key=lambda pair: pair[1])
        return priced[: max(_MOST_PIECES, min(3 * _MOST_PIECES, sum(not price for _, price in priced)))]

    def _sort(self, line: Outline, piece: Piece) -> Sort:
        if piece.span in line.indices:
            return Sort.INDEX
        if piece.span in line.family_letters:
            return Sort.FAMILY
        is_called = piece.span in line.before_brackets and piece.key in self._functions
        return Sort.FUNCTION if is_called else Sort.QUANTITY

    def _of_sort(self, sort: Sort, *lines: Outline) -> list[Piece]:
        if sort is Sort.POWER:
            return [piece for line in lines for piece in line.powers]
        return [
            piece
            for line in lines
            for piece in (line.symbols + line.numbers if sort is Sort.INDEX else line.symbols)
            if self._sort(line, piece) is sort
        ]

    def _symbols(self) -> Iterator[Edit]:
        """One for another of its sort."""
        for sort in Sort:
            stock = self._stock(self._of_sort(sort, *self.lines))
            stock += [(_ONE, 0.5)] if sort in (Sort.INDEX, Sort.QUANTITY) else []
            places = self._suspects(self._of_sort(sort, self.line), 2 * _MOST_PLACES)
            for place in places:
                for piece, surcharge in stock:
                    if piece.key != place.key and _alike(place, piece) and self._may_replace(place, piece):
                        yield _substituted(place, piece, (1.1 if sort is Sort.INDEX else 1.5) + surcharge)
            for first, second in combinations(sorted(places[:_MOST_PLACES], key=lambda p: p.span), 2):
                is_apart = (
                    first.span.end <= second.span.start
                    and second.span.start - first.span.end <= _FARTHEST_EXCHANGE
                )
                is_alike = _alike(first, second) and _power_of(first) == _power_of(second)
                if first.key != second.key and is_apart and is_alike:
                    yield exchanged(first, second, 2.3, "have changed places")

    def _may_replace(self, place: Piece, piece: Piece) -> bool:
        """Nobody means t − t for t − 1. Of two powers, it is the letters that are mistaken."""
        if isinstance(place.nodes[0], s.Number) and place.span in self.line.offsets:
            return bool(place.value)
        return _power_of(place) == _power_of(piece)

    def _throughout(self) -> Iterator[Edit]:
        """One symbol for another wherever it stands in a term, bound or free."""
        letters = self._stock(
            p for line in self.lines for p in line.symbols if isinstance(p.nodes[0], s.Name)
        )
        indices = {piece.key for line in self.lines for piece in line.symbols if piece.span in line.indices}
        for product in self._suspects(self.line.products):
            for uses in _repeated_letters(self.line, product.whole.span):
                is_index = uses[-1].span in self.line.indices
                for piece, surcharge in letters:
                    is_alike = (piece.key in self._functions) == (uses[0].key in self._functions)
                    if piece.key != uses[0].key and is_alike and is_index == (piece.key in indices):
                        yield _renamed(self.line, uses, piece, 2.2 + surcharge)

    def _factors(self) -> Iterator[Edit]:
        factors = (
            factor
            for line in self.lines
            for product in line.products
            for factor in product.factors
            if self._sort(line, factor) is not Sort.FUNCTION
        )
        limits = self._of_sort(Sort.QUANTITY, *self.lines)
        stock = self._stock(piece for piece in (*factors, *limits) if piece.key not in ("0", "1"))
        products = [p for p in self.line.products if not self.line.is_a_label(p.whole)]
        for product in self._suspects(p for p in products if p.whole.key not in ("0", "1")):
            for piece, surcharge in stock:
                yield from _multiplied(product, piece, 1.7 + surcharge)
        for place in self._suspects(factor for product in products for factor in product.factors):
            for piece, surcharge in stock:
                is_small = len(piece.key) <= _LONGEST_SUBSTITUTE and len(place.key) <= _LONGEST_SUBSTITUTE
                if is_small and not surcharge and piece.key != place.key and _alike(place, piece):
                    yield _substituted(place, piece, 2.6)

    def _terms(self) -> Iterator[Edit]:
        bodies = (
            t.body for line in self.lines for found in line.sums if len(found.terms) > 1 for t in found.terms
        )
        stock = [*self._stock(bodies), (_ONE, 0.3)]
        sums = (found for found in self.line.sums if not self.line.is_a_label(found.whole))
        for found in self._suspects(sums, 2 * _MOST_PLACES):
            for piece, surcharge in stock:
                if _alike(found.whole, piece):
                    yield from _extended(found, piece, 2.1 + surcharge)


def _power_of(piece: Piece) -> str:
    symbol = forms.written(piece.nodes[0])
    return forms.text_of(symbol.power) if symbol and symbol.power else ""


def _alike(place: Piece, piece: Piece) -> bool:
    """Whether one could stand for the other, as far as is known."""
    if not place.value or not piece.value:
        return True
    return [size == ONE for size in sizes(place.value)] == [size == ONE for size in sizes(piece.value)]


def counted(line: Outline, counts: Sequence[Outline]) -> Iterator[Edit]:
    """A sum of like terms is so many times one of them, and that factor is the one most often lost."""
    for product in line.products:
        if product.whole.value and product.whole.span not in line.indices:
            for count in counts:
                yield from islice(_multiplied(product, count.operands[0], 1.55), 1)


def rebound(line: Outline, term: Span, name: str) -> Iterator[Edit]:
    """A variable has escaped from a term, so its sum or integral may be over the wrong one."""
    escaped = next((piece for piece in line.symbols if piece.key == name), None)
    for uses in _repeated_letters(line, term):
        if escaped and uses[0].key != name:
            for start, end in combinations(range(len(uses)), 2):
                yield _renamed(line, uses[start : end + 1], escaped, 0.0)


def summed(lines: Sequence[Outline], term: Span, name: str) -> Iterator[Edit]:
    """Or else the term has lost the sum or product that another line has over that variable."""
    operators = (line.piece(node) for line in lines for node in line.row.walk() if _runs_over(node, name))
    for text in dict.fromkeys(piece.text for piece in operators):
        yield Edit(
            insert(term.start, text + " "),
            0.8,
            term,
            f"lacks its {quoted(text)}",
            f"put in the {quoted(text)}",
        )


def _runs_over(node: s.Syntax, name: str) -> bool:
    under = forms.scripts_of(node)[0] if forms.sign_of(node) in ("∑", "∏") else None
    return under is not None and name in map(forms.text_of, forms.range_variables(under))


def _repeated_letters(line: Outline, span: Span) -> list[list[Piece]]:
    uses = defaultdict(list)
    for piece in line.symbols:
        if isinstance(piece.nodes[0], s.Name) and span.start <= piece.span.start < span.end:
            uses[piece.key].append(piece)
    return [found for found in uses.values() if 1 < len(found) <= _MOST_USES]


def _renamed(line: Outline, uses: list[Piece], new: Piece, cost: float) -> Edit:
    """It is blamed from the call that holds the first use, if one does, to the last use."""
    first = uses[0].span.start
    factors = (factor for product in line.products for factor in product.factors if len(factor.nodes) == 2)
    start = max((f.span.start for f in factors if f.span.start < first < f.span.end), default=first)
    changes = tuple(change for use in uses for change in argument(use, new.text))
    advice = f"write {quoted(new.text)} for each {quoted(uses[0].text)} here"
    return Edit(changes, cost, Span(start, uses[-1].span.end), f"should be in {quoted(new.text)}", advice)


def _substituted(place: Piece, piece: Piece, cost: float) -> Edit:
    advice = f"change {quoted(place.text)} to {quoted(piece.text)}"
    label = f"should be {quoted(piece.text)}"
    return Edit(
        argument(place, piece.text), cost, place.span, label, advice, replaced(place, piece), substitutes=True
    )


def _multiplied(product: Product, piece: Piece, cost: float) -> Iterator[Edit]:
    """A scalar may go beside any factor; a matrix's place matters."""
    label, advice = f"lacks a factor {quoted(piece.text)}", f"put in the {quoted(piece.text)}"
    whole, text = product.whole, bracketed(piece)
    is_matrix = piece.value is not None and piece.value.shape is not None
    for factor in product.factors:
        if not is_matrix or factor.value is None:
            before = after = combined(factor, piece, mul) if not is_matrix else None
        elif factor.value.shape:
            before, after = combined(factor, piece, _before), combined(factor, piece, _after)
        else:
            continue
        gap = " " if " " in whole.text else ""
        if not factor.text[0].isdigit():
            yield Edit(around(factor, text + gap, ""), cost, whole.span, label, advice, before)
        if factor.span.end == whole.span.end and factor.takes_a_power and not text[0].isdigit():
            yield Edit(around(factor, "", gap + text), cost + 0.1, whole.span, label, advice, after)
    if not is_matrix:
        divided = around(whole, r"\frac{", f"}}{{{piece.text}}}")
        label, advice = f"should be divided by {quoted(piece.text)}", f"divide it by {quoted(piece.text)}"
        yield Edit(divided, cost + 1.0, whole.span, label, advice, combined(whole, piece, div))


def _before(old: Expr, new: Expr) -> Expr:
    return MatMul((new, old))


def _after(old: Expr, new: Expr) -> Expr:
    return MatMul((old, new))


def _extended(found: Sum, piece: Piece, cost: float) -> Iterator[Edit]:
    """The term goes after any other, with either sign."""
    gap = " " if " " in found.whole.text or " " in piece.text or len(found.terms) == 1 else ""
    first = found.terms[0]
    for sign, plain, negated in (("+", add, sub), ("-", sub, add)):
        swaps = combined(first.body, piece, negated if first.sign == "−" else plain)
        term = f"{sign}{gap}{piece.text}"
        label, advice = f"lacks the term {quoted(term)}", f"put in {quoted(term)}"
        for last in found.terms:
            yield Edit(around(last.body, "", gap + term), cost, found.whole.span, label, advice, swaps)
