"""Edits for brackets that were forgotten, or that close in the wrong place."""

from __future__ import annotations

from collections.abc import Iterator

from prml_check.check.repair.edit import Change, Edit, around, becomes, insert, put, quoted
from prml_check.check.repair.outline import Outline, Sum
from prml_check.latex import syntax as s
from prml_check.maths.expr import Apply, Expr
from prml_check.meaning.names import forms
from prml_check.model import Span

_MOST_TERMS = 4  # that one forgotten bracket takes in


def forgotten(line: Outline) -> Iterator[Edit]:
    """`a b + c` for `a (b + c)`, `a + b c` for `(a + b) c`, and `a b^2` for `(a b)^2`."""
    for found in line.sums:
        for at, term in enumerate(found.terms):
            items = forms.factors(term.body.nodes[0])
            starts = [item.span.start for item in items[not term.sign.count("−") :]]
            for last in found.terms[at + 1 : at + _MOST_TERMS]:
                yield from (_enclosed(line, Span(start, last.span.end)) for start in starts[:4])
            for first in found.terms[max(0, at - _MOST_TERMS) : at]:
                start = first.span.start if first is found.terms[0] else first.body.span.start
                yield from (_enclosed(line, Span(start, item.span.end)) for item in items[:-1][:3])
            yield from _under_a_power(line, items)


def _under_a_power(line: Outline, items: tuple[s.Syntax, ...]) -> Iterator[Edit]:
    for at, item in enumerate(items):
        sup = forms.scripts_of(item)[1]
        if sup and not forms.sign_of(item) and line.script(sup).end == item.span.end:
            for first in items[max(0, at - 2) : at]:
                yield _enclosed(line, Span(first.span.start, line.script(sup).start))


def _enclosed(line: Outline, span: Span) -> Edit:
    changes = insert(span.start, "(") + insert(span.end, ")")
    advice = f"put {quoted(line.text[span.start : span.end])} in brackets"
    return Edit(changes, 2.2, span, "should be in brackets", advice)


def misplaced(line: Outline) -> Iterator[Edit]:
    """A bracket that ends a term should close one term earlier or later, or not be there at all."""
    for found in line.sums:
        for at, term in enumerate(found.terms):
            group = forms.factors(term.body.nodes[0])[-1]
            if isinstance(group, s.Group) and forms.is_bracket(group) and len(group.items) == 1:
                yield from _closed_elsewhere(line, group, found, at)


def _closed_elsewhere(line: Outline, group: s.Group, found: Sum, at: int) -> Iterator[Edit]:
    inside = group.items[0]
    closer = Span(inside.span.end, group.span.end)
    typed = line.text[closer.start : closer.end]
    places = [(term.span.end, "closes too early") for term in found.terms[at + 1 : at + 3]]
    if isinstance(inside, s.Terms):
        places += [(term.span.end, "closes too late") for term in inside.items[-3:-1]]
        opened = put(group.span, line.piece(inside).text)
        yield Edit(opened, 3.0, group.span, "should not be in brackets", "remove the brackets")
    for place, label in places:
        changes = (Change(*closer, ""), Change(place, place, typed))
        yield Edit(
            changes, 2.2, Span(closer.end - len(typed.lstrip()), closer.end), label, "move the bracket"
        )


def stray_powers(line: Outline) -> Iterator[Edit]:
    """`(a - b)^2` for `(a - b^2)`, and the reverse."""
    for node in line.row.walk():
        group = forms.base_of(node)
        if not isinstance(group, s.Group) or not forms.is_bracket(group) or len(group.items) != 1:
            continue
        inside = group.items[0]
        last = forms.factors(inside.items[-1].body if isinstance(inside, s.Terms) else inside)[-1]
        outer, inner = forms.scripts_of(node)[1], forms.scripts_of(last)[1]
        if last is not inside and (power := outer or inner) and not (outer and inner):
            script, place = line.script(power), last.span.end if outer else group.span.end
            typed = line.text[script.start : script.end]
            where = "inside" if outer else "outside"
            changes = put(script, "") + insert(place, typed)
            yield Edit(changes, 1.5, script, f"belongs {where} the bracket", f"move the {quoted(typed)}")


def bars(line: Outline) -> Iterator[Edit]:
    """An absolute value, as after a square root or a change of variable."""
    for product in line.products:
        for piece in {factor.span: factor for factor in (product.whole, *product.factors)}.values():
            if piece.value and not piece.value.shape and piece.value.free:
                label, advice = "can be negative", "take its absolute value"
                changes, swaps = around(piece, "|", "|"), becomes(piece, _absolute)
                yield Edit(changes, 1.9, piece.span, label, advice, swaps, takes_a_modulus=True)


def _absolute(value: Expr) -> Expr:
    return Apply("Abs", (value,))
