"""Edits that undo a slip of the pen: each needs nothing but the line itself."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from prml_check.check.repair.edit import (
    Change,
    Edit,
    all_of,
    argument,
    around,
    becomes,
    insert,
    put,
    quoted,
    replaced,
)
from prml_check.check.repair.outline import Outline, Piece, Product, Sum, Summand, is_transpose
from prml_check.latex import syntax as s
from prml_check.maths.build import add, inverse, log, mul, neg, number, sqrt, transpose, zero_like
from prml_check.maths.expr import ONE, Expr, Identity, Pow, Sym, Trait, Transpose
from prml_check.meaning.names import forms
from prml_check.model import Span

TURNED = 1.4  # the cost of an inner product for an outer one

_OPPOSITE = {"": "-", "+": "-", "−": "+"}
_MISSING_POWERS = {
    "^2": (2, 1.1, "should be squared"),
    "^{-1}": (-1, 1.2, "should be inverted"),
    "^3": (3, 2.4, "should be cubed"),
}
_SURPLUS_POWERS = {"2": "should not be squared", "−1": "should not be inverted"}
_OTHER_POWERS = {"2": Fraction(2), "-1": Fraction(-1), "1/2": Fraction(1, 2), "-2": Fraction(-2)}
_LOGARITHM = re.compile(r"\\(ln|log)\b")
_COUNTS = frozenset("NMKDTnmk")
_CONFUSED = {
    "sin": ["\\cos"],
    "cos": ["\\sin"],
    "sinh": ["\\cosh"],
    "cosh": ["\\sinh"],
    "tan": ["\\cot", "\\tanh"],
    "min": ["\\max"],
    "max": ["\\min"],
    "exp": ["\\ln"],
    "ln": ["\\exp"],
    "∑": ["\\prod"],
    "∏": ["\\sum"],
}


def signs(line: Outline) -> Iterator[Edit]:
    for found in line.sums:
        terms = [term for term in found.terms if term.sign in _OPPOSITE]
        for term in terms:
            is_odd = not term.sign and len(terms) == 1 and found.whole.span in line.seldom_negated
            yield _flipped(found, [term], 1.0 if term.sign else 3.0 if is_odd else 1.3)
        if len(terms) > 1:
            yield _flipped(found, terms, 1.6)
        # A minus before a bracket is often not carried to the end of it.
        yield from (_flipped(found, terms[start:], 2.4) for start in range(1, len(terms) - 1))


def _flipped(found: Sum, terms: list[Summand], cost: float) -> Edit:
    changes = []
    for term in terms:
        start = term.span.start
        if term.sign == "−" and term is found.terms[0]:
            changes.append(Change(start, term.body.span.start, ""))
        else:
            changes.append(Change(start, start + len(term.sign), _OPPOSITE[term.sign]))
    if found.whole.is_bare_argument:
        changes = list(argument(found.whole, "-" + found.whole.text))
    culprit = Span(terms[0].span.start, terms[-1].span.end)
    if len(terms) > 1:
        label, advice = "these terms have the wrong signs", "reverse their signs"
    else:
        words = {"": "put a `-` before it", "+": "change the `+` to `-`", "−": "change the `-` to `+`"}
        is_leading = terms[0].sign == "−" and terms[0] is found.terms[0]
        label, advice = "has the wrong sign", "remove the `-`" if is_leading else words[terms[0].sign]
    return Edit(tuple(changes), cost, culprit, label, advice, all_of(becomes(t.body, neg) for t in terms))


def powers(line: Outline) -> Iterator[Edit]:
    for product in line.products:
        for factor in product.factors:
            sup = forms.scripts_of(factor.nodes[-1])[1]
            if sup is None:
                yield from _missing_power(factor)
            elif not is_transpose(factor.nodes[-1]):
                yield from _wrong_power(line, factor, sup)
            elif _may_be_square(factor):
                inverted = put(factor.span, f"({factor.text})^{{-1}}")
                yield Edit(
                    inverted, 2.0, factor.span, "should be inverted", "invert it", becomes(factor, inverse)
                )


def _missing_power(factor: Piece) -> Iterator[Edit]:
    if not factor.takes_a_power or not (_may_be_square(factor) or _is_scalar(factor)):
        return
    for script, (exponent, cost, label) in _MISSING_POWERS.items():
        swaps = becomes(factor, partial(_raised, Fraction(exponent)))
        changes = around(factor, "", script)
        yield Edit(
            changes,
            cost + isinstance(factor.nodes[0], s.Number),
            factor.span,
            label,
            f"add `{script}`",
            swaps,
        )


def _wrong_power(line: Outline, factor: Piece, sup: s.Syntax) -> Iterator[Edit]:
    if factor.value and not isinstance(factor.value, Pow) and len(factor.nodes) > 1:
        return
    script, exponent = line.script(sup), line.piece(sup)
    typed = quoted(line.text[script.start : script.end])
    label = _SURPLUS_POWERS.get(exponent.key, "should have no power")
    yield Edit(put(script, ""), 1.0, factor.span, label, f"remove the {typed}", becomes(factor, _base))
    for text, value in _OTHER_POWERS.items():
        if text.replace("-", "−") != exponent.key:
            swaps = becomes(exponent, partial(_instead, number(value)))
            advice = f"change the {typed} to `^{{{text}}}`"
            yield Edit(argument(exponent, text), 2.0, factor.span, "has the wrong power", advice, swaps)


def transposes(line: Outline) -> Iterator[Edit]:
    mark = line.transpose_mark
    has_vectors = any(map(is_transpose, line.row.walk()))
    for product in line.products:
        for factor in product.factors:
            if not _may_be_square(factor) and not (has_vectors and factor.value is None):
                continue
            sup = forms.scripts_of(factor.nodes[-1])[1]
            swaps = becomes(factor, transpose)
            if sup and is_transpose(factor.nodes[-1]):
                removed = put(line.script(sup), "")
                swaps = becomes(factor, _base)
                yield Edit(
                    removed,
                    1.0,
                    factor.span,
                    "should not be transposed",
                    "remove the transpose",
                    swaps,
                    transposes=True,
                )
            elif factor.takes_a_power:
                changes = put(factor.span, f"({factor.text}){mark}") if sup else insert(factor.span.end, mark)
                yield Edit(
                    changes, 1.1, factor.span, "should be transposed", f"add `{mark}`", swaps, transposes=True
                )


def inner_and_outer(line: Outline) -> Iterator[Edit]:
    """The transpose is on the wrong one of two vectors, which may have a matrix between them."""
    for product in line.products:
        items = forms.factors(product.whole.nodes[0])
        for pair in (*pairwise(items), *zip(items, items[2:], strict=False)):
            plain, marked = sorted(pair, key=is_transpose)
            sup = forms.scripts_of(marked)[1]
            if sup and is_transpose(marked) and _may_be_column(line.piece(plain)):
                changes = put(line.script(sup), "") + insert(plain.span.end, line.transpose_mark)
                label, advice = "has the transpose on the wrong factor", "move the transpose"
                yield Edit(changes, TURNED, forms.span_of(pair), label, advice, transposes=True)


def numbers(line: Outline) -> Iterator[Edit]:
    added = {term.body.span for found in line.sums if len(found.terms) > 1 for term in found.terms}
    for piece in line.numbers:
        if not piece.text.isdecimal() or len(piece.text) > 6:
            continue
        old = int(piece.text)
        others = dict.fromkeys([old - 1, old + 1, old * 2, old // 2 if old % 2 == 0 else old, *range(1, 10)])
        for rank, new in enumerate(value for value in others if value >= 0 and value != old):
            if (rank < 3 or piece.value) and (new or piece.span not in added):
                yield renumbered(piece, new, 1.0 + 0.15 * min(rank, 8))


def renumbered(piece: Piece, new: int, cost: float) -> Edit:
    swaps = becomes(piece, partial(_instead, number(new)))
    advice = f"change the `{piece.text}` to `{new}`"
    label, is_a_label = f"should be {new}", piece.value is None
    return Edit(argument(piece, str(new)), cost, piece.span, label, advice, swaps, substitutes=is_a_label)


def shifts(line: Outline) -> Iterator[Edit]:
    """A count or an index that is off by one."""
    whole = {found.whole.span for found in line.sums}
    for piece in line.symbols:
        is_count = isinstance(piece.value, Sym) and Trait.INTEGER in piece.value.traits
        if isinstance(piece.nodes[0], s.Name) and (is_count or piece.key in _COUNTS):
            for step in (-1, 1):
                text = f"{piece.text}{step:+}"
                text = text if piece.span in whole or piece.span in line.indices else f"({text})"
                swaps = becomes(piece, partial(add, number(step)))
                advice = f"change `{piece.text}` to `{text}`"
                yield Edit(argument(piece, text), 1.8, piece.span, "is off by one", advice, swaps)


def coefficients(line: Outline) -> Iterator[Edit]:
    for product in line.products:
        if not isinstance(product.whole.nodes[0], s.Number):
            yield scaled(product.whole, Fraction(2), 1.5)
            yield scaled(product.whole, Fraction(1, 2), 1.6)


def scaled(term: Piece, ratio: Fraction, cost: float) -> Edit:
    text = str(ratio) if ratio.denominator == 1 else rf"\frac{{{ratio.numerator}}}{{{ratio.denominator}}}"
    gap = (
        r" \cdot "
        if term.text[0].isdigit() or (ratio.denominator == 1 and term.text.startswith(r"\frac"))
        else ""
    )
    changes = around(term, text + gap, "")
    swaps = becomes(term, partial(mul, number(ratio)))
    return Edit(changes, cost, term.span, f"lacks a factor of {ratio}", f"multiply it by {ratio}", swaps)


def surplus(line: Outline) -> Iterator[Edit]:
    for product in line.products:
        for factor in product.factors:
            if factor.span != product.whole.span and (_is_scalar(factor) or _may_be_square(factor)):
                removed = put(_with_operator(product, factor), "")
                advice = f"remove the {quoted(factor.text)}"
                cost = 1.3 if isinstance(factor.nodes[0], s.Number) else 1.7
                yield Edit(
                    removed, cost, factor.span, "is one factor too many", advice, becomes(factor, _one)
                )
    for found in line.sums:
        first, *rest = found.terms
        spans = [term.span for term in rest]
        if rest:
            spans.insert(
                0, Span(first.span.start, (rest[0].body if rest[0].sign == "+" else rest[0]).span.start)
            )
        for term, span in zip(found.terms, spans, strict=False):
            swaps = becomes(term.body, zero_like)
            yield Edit(
                put(span, ""),
                1.1 if term.body.text == "1" else 1.9,
                term.span,
                "is one term too many",
                "remove the term",
                swaps,
                drops_a_term=True,
            )


def _with_operator(product: Product, factor: Piece) -> Span:
    """A factor together with the multiplication sign that would be left dangling."""
    items = forms.factors(product.whole.nodes[0])
    first, last = items.index(factor.nodes[0]), items.index(factor.nodes[-1])
    if first and forms.sign_of(items[first - 1]) in ("·", "×", "/"):
        return Span(items[first - 1].span.start, factor.span.end)
    if last + 1 < len(items) and forms.sign_of(items[last + 1]) in ("·", "×"):
        return Span(factor.span.start, items[last + 1].span.end)
    return factor.span


def orders(line: Outline) -> Iterator[Edit]:
    for product in line.products:
        matrices = [factor for factor in product.factors if _may_be_square(factor)]
        for at, first in enumerate(matrices):
            later = [factor for factor in matrices[at + 1 :] if factor.span.start >= first.span.end]
            for gap, second in enumerate(later[:2]):
                yield exchanged(first, second, 1.5 + gap, "are in the wrong order")
    for node in line.row.walk():
        if isinstance(node, s.Fraction) and not node.binomial:
            top, bottom = line.piece(node.top), line.piece(node.bottom)
            edit = exchanged(top, bottom, 1.5, "is upside down")
            swaps = becomes(line.piece(node), inverse)
            yield edit._replace(
                culprit=node.span, advice="exchange the numerator and the denominator", swaps=swaps
            )


def exchanged(first: Piece, second: Piece, cost: float, label: str) -> Edit:
    changes = argument(first, second.text) + argument(second, first.text)
    swaps = all_of([replaced(first, second), replaced(second, first)])
    advice = f"exchange {quoted(first.text)} and {quoted(second.text)}"
    return Edit(changes, cost, Span(first.span.start, second.span.end), label, advice, swaps)


def roots(line: Outline) -> Iterator[Edit]:
    for node in line.row.walk():
        if isinstance(node, s.Root):
            root, body = line.piece(node), line.piece(node.body)
            bare = put(root.span, f"({body.text})" if body.is_sum else body.text)
            yield Edit(bare, 1.6, root.span, "should not be a root", "remove the root", becomes(root, _base))
    for product in line.products:
        for factor in filter(_is_scalar, product.factors):
            inside = line.piece(forms.unwrapped(factor.nodes[0])) if len(factor.nodes) == 1 else factor
            rooted = put(factor.span, rf"\sqrt{{{inside.text}}}")
            yield Edit(
                rooted, 2.6, factor.span, "lacks a square root", "take its root", becomes(factor, sqrt)
            )


def logarithms(line: Outline, neighbours: Sequence[str]) -> Iterator[Edit]:
    """One that was left out, in the spelling of the lines around."""
    spelling = next(filter(None, map(_LOGARITHM.search, (line.text, *neighbours))), None)
    for product in line.products if spelling else ():
        items = forms.factors(product.whole.nodes[0])
        differentiated = {item for before, item in pairwise(items) if forms.sign_of(before) == "∇"}
        for factor in product.factors:
            if spelling and factor.value and not factor.value.shape and factor.value.free:
                changes, advice = around(factor, spelling[0] + " ", ""), f"put `{spelling[0]}` before it"
                cost = 1.1 if factor.nodes[0] in differentiated else 1.9
                yield Edit(changes, cost, factor.span, "lacks a logarithm", advice, becomes(factor, log))


def lookalikes(line: Outline) -> Iterator[Edit]:
    """One function or mark for another."""
    for node in line.row.walk():
        if isinstance(node, s.Name | s.Sign):
            for other in _CONFUSED.get(node.text, ()):
                yield Edit(put(node.span, other), 2.0, node.span, f"should be `{other}`", f"write `{other}`")
        if isinstance(node, s.Group) and node.opening:
            yield from _separators(node)
    for found in line.sums:
        for before, term in pairwise(found.terms):
            if term.sign == "+":
                mark = Span(term.span.start, term.body.span.start)
                both = Span(before.body.span.start, term.span.end)
                yield Edit(put(mark, ""), 2.8, both, "should be a product", "remove the `+`")
    for product in line.products:
        for item, factor in pairwise(forms.factors(product.whole.nodes[0])):
            if forms.word_of(factor) and not forms.sign_of(item) and not forms.word_of(item):
                changes = insert(factor.span.start, " + ")
                yield Edit(changes, 2.8, factor.span, "should be a term of its own", "put a `+` before it")


def _separators(group: s.Group) -> Iterator[Edit]:
    """A joint for a conditional, or a condition too many."""
    for (left, right), mark in zip(pairwise(group.items), group.separators, strict=True):
        if other := {",": "|", "|": ","}.get(mark):
            gap = Span(left.span.end, right.span.start)
            yield Edit(
                put(gap, f"{other} "), 2.2, gap, f"should be `{other}`", f"write `{other}` for `{mark}`"
            )
            last = right is group.items[-1]
            end = right.span.end if last else group.items[group.items.index(right) + 1].span.start
            removed = put(Span(left.span.end if last else right.span.start, end), "")
            yield Edit(removed, 2.2, right.span, "should not be here", "remove it")


def _is_scalar(piece: Piece) -> bool:
    return piece.value is None or piece.value.shape is None


def _may_be_square(piece: Piece) -> bool:
    """Where shapes are unknown, so is what fits: then anything bold is tried."""
    if piece.value is None:
        names = [part for node in piece.nodes for part in node.walk() if isinstance(part, s.Name)]
        return any(name.font == "bold" or name.text.isupper() for name in names) or is_transpose(
            piece.nodes[-1]
        )
    return piece.value.shape is not None and piece.value.shape.rows == piece.value.shape.columns


def _may_be_column(piece: Piece) -> bool:
    node = piece.nodes[0]
    if forms.scripts_of(node)[1] or not (forms.written(node) or forms.is_bracket(node)):
        return False
    return piece.value is None or (piece.value.shape is not None and piece.value.shape.columns == ONE)


def _raised(exponent: Fraction, base: Expr) -> Expr:
    return Pow(base, number(exponent))


def _base(raised: Expr) -> Expr | None:
    return raised.base if isinstance(raised, Pow) else raised.body if isinstance(raised, Transpose) else None


def _instead(new: Expr, _: Expr) -> Expr:
    return new


def _one(old: Expr) -> Expr:
    return Identity(old.shape) if old.shape else ONE
