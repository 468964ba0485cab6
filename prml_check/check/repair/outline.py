"""A line of LaTeX as the places where a slip can be: its sums, products and symbols, each with its value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from prml_check.latex import syntax as s
from prml_check.latex.parser import parse
from prml_check.maths.expr import Expr, Num
from prml_check.meaning.names import forms
from prml_check.model import Macro, Span

_LONGEST_FACTOR = 8  # in items: a sum's body may be long, but is a product in its own right


class Piece(NamedTuple):
    """Neighbouring nodes that mean something together. `value` is None if it isn't known what."""

    nodes: tuple[s.Syntax, ...]
    span: Span
    text: str
    value: Expr | None
    is_bare_argument: bool  # one token that a script or a fraction takes without braces
    is_negated: bool = False  # a number that was read as one with the minus before it

    @property
    def key(self) -> str:
        """Equal for pieces that differ only in layout."""
        return "".join(map(forms.text_of, self.nodes))

    @property
    def is_sum(self) -> bool:
        return isinstance(self.nodes[0], s.Terms)

    @property
    def takes_a_power(self) -> bool:
        """Whether a superscript after it would apply to all of it."""
        first, last = self.nodes[0], self.nodes[-1]
        is_call = len(self.nodes) == 2 and forms.arguments(last) is not None and not forms.sign_of(first)
        return is_call or (len(self.nodes) == 1 and not isinstance(last, s.Fraction))


class Summand(NamedTuple):
    """`span` takes in the sign, if there is one."""

    sign: str
    span: Span
    body: Piece


class Sum(NamedTuple):
    """Any place where terms could stand, even if it holds only one."""

    whole: Piece
    terms: tuple[Summand, ...]


class Product(NamedTuple):
    whole: Piece
    factors: tuple[Piece, ...]


class Outline:
    def __init__(self, text: str, row: s.Row, values: Mapping[Span, Expr]) -> None:
        self.text, self.row, self.values = text, row, values

    def piece(self, *nodes: s.Syntax) -> Piece:
        span = forms.span_of(nodes)
        negated = self._negated_numbers.get(span)
        value = negated or next(filter(None, map(self.values.get, _extents(nodes))), None)
        text = self.text[span.start : span.end]
        return Piece(nodes, span, text, value, span in self._bare_arguments, bool(negated))

    @cached_property
    def _negated_numbers(self) -> dict[Span, Expr]:
        terms = (node for node in self.row.walk() if isinstance(node, s.Term) and node.sign == "−")
        return {
            term.body.span: Num(-value.value, span=value.span)
            for term in terms
            if isinstance(value := self.values.get(term.span), Num)
        }

    @cached_property
    def operands(self) -> list[Piece]:
        """The expressions between the relations."""
        bodies = (clause.body for clause in self.row.clauses)
        nodes = (
            node for body in bodies for node in (body.parts() if isinstance(body, s.Relations) else [body])
        )
        return [self.piece(node) for node in nodes if not isinstance(node, s.Blank)]

    @property
    def starts_a_chain(self) -> bool:
        return len(self.operands) > 1 and not self.row.clauses[0].link

    def is_on_the_left(self, span: Span) -> bool:
        """Whether it is in the expression that a new chain sets out from."""
        return self.starts_a_chain and span.end <= self.operands[0].span.end

    @cached_property
    def _bare_arguments(self) -> frozenset[Span]:
        arguments: list[s.Syntax] = []
        for node in self.row.walk():
            if isinstance(node, s.Scripts | s.Fraction | s.Root):
                arguments += node.parts()[isinstance(node, s.Scripts) :]
        return frozenset(
            part.span for part in arguments if not self.text[: part.span.start].rstrip().endswith("{")
        )

    @cached_property
    def transpose_mark(self) -> str:
        """A transpose as this author spells it, unless that is a macro around its operand."""
        sups = (node.sup for node in self.row.walk() if isinstance(node, s.Scripts) and is_transpose(node))
        marks = (self.text[slice(*self.script(sup))] for sup in sups if sup)
        return next((mark for mark in marks if mark[0] == "^" or mark[1:].isalpha() or mark == "'"), "^T")

    @cached_property
    def sums(self) -> list[Sum]:
        return [self._sum(node) for parent in self.row.walk() for node in _slots(parent)]

    def _sum(self, node: s.Syntax) -> Sum:
        if not isinstance(node, s.Terms):
            return Sum(self.piece(node), (Summand("", node.span, self.piece(node)),))
        terms = tuple(Summand(term.sign, term.span, self.piece(term.body)) for term in node.items)
        return Sum(self.piece(node), terms)

    @cached_property
    def products(self) -> list[Product]:
        bodies = (term.body for found in self.sums for term in found.terms)
        return [Product(body, tuple(self._factors(forms.factors(body.nodes[0])))) for body in bodies]

    def _factors(self, items: tuple[s.Syntax, ...]) -> Iterator[Piece]:
        """Single items, and runs such as `f(x)` and `\\ln x`, so they may overlap."""
        for start, item in enumerate(items):
            for end in range(start + 1, min(len(items), start + _LONGEST_FACTOR) + 1):
                piece = self.piece(*items[start:end])
                if end == start + 1:
                    is_factor = not forms.sign_of(item) and bool(piece.value or not self.values)
                    is_factor = is_factor and not (start and self._is_call(items[start - 1], item))
                elif self.values:
                    is_part = end - start < len(items) or _leads(item, items[start + 1])
                    is_factor = is_part and piece.value is not None
                    is_factor = is_factor or (end == start + 2 and self._is_call(item, items[start + 1]))
                else:
                    is_factor = end == start + 2 and _leads(item, items[start + 1])
                if is_factor:
                    yield piece

    def _is_call(self, head: s.Syntax, tail: s.Syntax) -> bool:
        """As far as the values show: the name of a function has none."""
        is_named = bool(forms.written(head)) and isinstance(tail, s.Group) and forms.is_bracket(tail)
        return is_named and bool(self.values) and self.piece(head).value is None

    @cached_property
    def symbols(self) -> list[Piece]:
        """Every symbol, with its subscript and without, and every letter of a subscript."""
        transposes = {
            id(node.sup) for node in self.row.walk() if is_transpose(node) and isinstance(node, s.Scripts)
        }
        found = []
        for node in self.row.walk():
            symbol = forms.written(node)
            if symbol and not symbol.power and symbol.letter.font != "upright" and id(node) not in transposes:
                found.append(self.piece(node))
        return found

    @cached_property
    def powers(self) -> list[Piece]:
        """Every symbol that has a power, with that power."""
        nodes = (node for node in self.row.walk() if not is_transpose(node))
        return [self.piece(node) for node in nodes if (symbol := forms.written(node)) and symbol.power]

    @cached_property
    def offsets(self) -> frozenset[Span]:
        """Where the terms of an index such as t − 1 are."""
        sums = (found for found in self.sums if len(found.terms) > 1 and found.whole.span in self.indices)
        return frozenset(term.body.span for found in sums for term in found.terms)

    def is_a_label(self, piece: Piece) -> bool:
        """Part of a subscript that only names something."""
        return piece.span in self.indices and bool(self.values) and piece.value is None

    @cached_property
    def family_letters(self) -> frozenset[Span]:
        """Where a letter stands with an index or a label after it."""
        indexed = (node.base for node in self.row.walk() if isinstance(node, s.Scripts) and node.sub)
        return frozenset(part.span for base in indexed for part in base.walk())

    @cached_property
    def before_brackets(self) -> frozenset[Span]:
        """Where a symbol stands that is either called or multiplied."""
        pairs = (pair for run in forms.runs(self.row) for pair in pairwise(run))
        heads = (head for head, following in pairs if forms.arguments(following))
        return frozenset(part.span for head in heads for part in (head, forms.base_of(head)))

    @cached_property
    def indices(self) -> frozenset[Span]:
        """Where the nodes in subscripts are."""
        scripts = (node.sub for node in self.row.walk() if isinstance(node, s.Scripts) and node.sub)
        return frozenset(part.span for script in scripts for part in script.walk())

    @cached_property
    def seldom_negated(self) -> frozenset[Span]:
        """Denominators, the upper limits of sums, and the symbols in a list of arguments."""
        places: list[s.Syntax | None] = []
        for node in self.row.walk():
            if isinstance(node, s.Fraction):
                places.append(node.bottom)
            elif isinstance(node, s.Group) and node.separators:
                places += filter(forms.written, node.items)
            elif forms.sign_of(node) in ("∑", "∏"):
                places.append(forms.scripts_of(node)[1])
        return frozenset(place.span for place in places if place)

    @cached_property
    def numbers(self) -> list[Piece]:
        return [self.piece(node) for node in self.row.walk() if isinstance(node, s.Number)]

    def script(self, part: s.Syntax) -> Span:
        """A subscript or superscript together with its mark and braces."""
        start, end = part.span
        before = self.text[:start].rstrip("{ ")
        if not before.endswith(("^", "_")):
            return part.span
        for _ in range(self.text.count("{", len(before), start)):
            end = self.text.find("}", end) + 1 or end
        return Span(len(before) - 1, end)


def outline_of(
    tex: str, macros: Sequence[Macro], values: Mapping[Span, Expr] | None = None
) -> Outline | None:
    """None if there is no readable mathematics in it."""
    try:
        row = parse(tex, macros)
    except s.Unreadable:
        return None
    return Outline(tex, row, values or {}) if row.clauses else None


def is_transpose(node: s.Syntax) -> bool:
    sup = forms.scripts_of(node)[1]
    return sup is not None and forms.text_of(sup) in forms.TRANSPOSES


def _extents(nodes: tuple[s.Syntax, ...]) -> Iterator[Span]:
    """Where a piece's value may have been read from: brackets at its ends widen it, but not the value."""
    yield forms.span_of(nodes)
    if len(nodes) == 1:
        inner = forms.unwrapped(nodes[0])
        yield inner.span
        nodes = forms.factors(inner)
    for first in _inwards(nodes[0], 0) if len(nodes) > 1 else ():
        yield from (forms.span_of((first, last)) for last in _inwards(nodes[-1], -1))


def _inwards(node: s.Syntax, side: int) -> Iterator[s.Syntax]:
    """A factor, what is in its brackets, the factor at that side of it, and so on."""
    yield node
    if (inner := forms.unwrapped(node)) is not node:
        yield inner
        yield from _inwards(forms.factors(inner)[side], side) if isinstance(inner, s.Factors) else ()


def _leads(item: s.Syntax, following: s.Syntax) -> bool:
    """Whether it may apply to what follows, rather than multiply it."""
    is_name = forms.written(item) is not None
    return bool(forms.sign_of(item) or forms.word_of(item) or (is_name and forms.arguments(following)))


def _slots(node: s.Syntax) -> tuple[s.Syntax, ...]:
    """The parts of a node that are expressions of their own."""
    match node:
        case s.Scripts():
            is_limit = bool(forms.sign_of(node)) and (node.sup or not node.sub or not forms.written(node.sub))
            parts = [node.sub if is_limit or isinstance(node.sub, s.Terms) else None]
            parts.append(None if is_transpose(node) else node.sup)
        case s.Clause() | s.Relations() | s.Group() | s.Fraction() | s.Root() | s.Grid():
            parts = list(node.parts())
        case _:
            parts = []
    return tuple(part for part in parts if part and not isinstance(part, s.Relations | s.Blank | s.Grid))
