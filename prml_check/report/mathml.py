"""A syntax tree as MathML Core, with the culprit marked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from prml_check.latex import syntax as s
from prml_check.latex.letters import styled
from prml_check.latex.parser import parse
from prml_check.model import Macro, Span
from prml_check.report.letters import BIG_OPERATORS, LINK_WORDS, SPACING_ACCENTS, head, is_spaced

_THIN_SPACE = '<mspace width="0.17em"></mspace>'
_IDENTIFIERS = frozenset("∞…⊤†∂∇")
_LIMITS_BELOW = frozenset({"∑", "∏", "lim", "max", "min"})


def typeset(tex: str, macros: Sequence[Macro] = (), marked: Sequence[Span] = ()) -> str | None:
    """HTML for a formula, or None if it can't be read.

    Browsers break no line inside `<math>`, so each relation and term is an element of its own.
    """
    try:
        row = parse(tex, macros)
    except s.Unreadable:
        return None
    printer = _Printer({id(node) for span in marked for node in _nodes_at(row, span)})
    return "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in printer.pieces(row) if piece)


def _nodes_at(root: s.Syntax, span: Span) -> list[s.Syntax]:
    """The outermost nodes inside a span; failing those, the innermost one around it."""
    inside, around, stack = [], root, [root]
    while stack:
        node = stack.pop()
        if span.start <= node.span.start < node.span.end <= span.end:
            inside.append(node)
            continue
        if node.span.start <= span.start and span.end <= node.span.end:
            around = node
        stack += [*node.parts(), *(node.signs if isinstance(node, s.Relations) else ())]
    return inside or [around]


def _operator(text: str, attributes: str = "") -> str:
    return f"<mo{attributes}>{escape(text)}</mo>" if text else ""


def _infix(text: str) -> str:
    return _operator(text, ' form="infix"')


def _is_tall(node: s.Syntax) -> bool:
    return any(
        isinstance(part, s.Fraction | s.Grid) or (isinstance(part, s.Sign) and part.text in BIG_OPERATORS)
        for part in node.walk()
    )


class _Printer:
    def __init__(self, marked: set[int]) -> None:
        self._marked = marked

    def pieces(self, node: s.Syntax) -> Iterator[str]:
        """The node in runs that may go on separate lines."""
        for piece in self._pieces(node):
            yield f'<mrow class="marked">{piece}</mrow>' if piece and id(node) in self._marked else piece

    def element(self, node: s.Syntax) -> str:
        """The node as exactly one element."""
        pieces = list(self.pieces(node))
        alone = len(pieces) == 1 and isinstance(node, s.Number | s.Name | s.Sign | s.Scripts | s.Fraction)
        return pieces[0] if alone else f"<mrow>{''.join(pieces)}</mrow>"

    def _pieces(self, node: s.Syntax) -> Iterable[str]:
        match node:
            case s.Row():
                clauses = (self._clause(clause, first=not n) for n, clause in enumerate(node.clauses))
                return [*(piece for clause in clauses for piece in clause), _infix(node.trailing_arrow)]
            case s.Relations():
                pieces = list(self.pieces(node.operands[0]))
                for sign, operand in zip(node.signs, node.operands[1:], strict=True):
                    marked = ' class="marked"' if id(sign) in self._marked else ""
                    pieces += _led_by(_operator(sign.text, f' form="infix"{marked}'), self.pieces(operand))
                return pieces
            case s.Terms():
                return [piece for n, term in enumerate(node.items) for piece in self._term(term, first=not n)]
            case s.Factors():
                return self._factors(node.items)
        return [self._whole(node)]

    def _clause(self, clause: s.Clause, *, first: bool) -> list[str]:
        if clause.link in LINK_WORDS or (not clause.link and not first):
            link = f'<mtext class="link">{clause.link}</mtext>'
        else:
            link = _infix(clause.link)
        return self._inside(clause, _led_by(link, self.pieces(clause.body)))

    def _term(self, term: s.Term, *, first: bool) -> list[str]:
        sign = _operator(term.sign, ' form="prefix"') if first else _infix(term.sign)
        return self._inside(term, _led_by(sign, self.pieces(term.body)))

    def _inside(self, node: s.Syntax, pieces: list[str]) -> list[str]:
        return (
            [f'<mrow class="marked">{piece}</mrow>' for piece in pieces]
            if id(node) in self._marked
            else pieces
        )

    def _factors(self, items: Sequence[s.Syntax]) -> list[str]:
        """A line may break after a bracket, but never between `f` and `(x)`."""
        pieces = [self.element(items[0])]
        for at, item in enumerate(items[1:], 1):
            space = _THIN_SPACE if is_spaced(items, at) else ""
            if isinstance(items[at - 1], s.Group) and head(item):
                pieces.append("")
            pieces[-1] += space + self.element(item)
        return pieces

    def _whole(self, node: s.Syntax) -> str:
        match node:
            case s.Number():
                return f"<mn>{escape(node.digits)}</mn>"
            case s.Name():
                upright = node.font == "upright" or "Α" <= node.text <= "Ω"
                variant = ' mathvariant="normal"' if upright else ""
                return f"<mi{variant}>{escape(styled(node.text, node.font))}</mi>"
            case s.Sign(text="/" | "|"):
                return _operator(node.text, ' lspace="0" rspace="0"')
            case s.Sign():
                return (
                    f'<mi mathvariant="normal">{node.text}</mi>'
                    if node.text in _IDENTIFIERS
                    else _operator(node.text)
                )
            case s.Accent():
                tag, attribute = (
                    ("munder", "accentunder") if node.mark == "underline" else ("mover", "accent")
                )
                mark = _operator(SPACING_ACCENTS[node.mark])
                return f'<{tag} {attribute}="true">{self.element(node.body)}{mark}</{tag}>'
            case s.Scripts():
                return self._scripts(node)
            case s.Group():
                return self._group(node)
            case s.Fraction():
                parts = self.element(node.top) + self.element(node.bottom)
                if node.binomial:
                    return f'<mrow><mo>(</mo><mfrac linethickness="0">{parts}</mfrac><mo>)</mo></mrow>'
                return f"<mfrac>{parts}</mfrac>"
            case s.Root():
                if node.degree:
                    return f"<mroot>{self.element(node.body)}{self.element(node.degree)}</mroot>"
                return f"<msqrt>{self.element(node.body)}</msqrt>"
            case s.Factorial():
                return self.element(node.body) + _operator("!", ' form="postfix"')
            case s.Grid():
                return self._grid(node)
        return ""

    def _grid(self, node: s.Grid) -> str:
        rows = []
        for row in node.rows:
            cells = [self.element(cell) for cell in row]
            if node.cases and len(cells) == 1:
                cells.append("<mtext>otherwise</mtext>")
            rows.append(f"<mtr><mtd>{'</mtd><mtd>'.join(cells)}</mtd></mtr>")
        opening = '<mo>{</mo><mtable class="cases">' if node.cases else "<mtable>"
        return f"{opening}{''.join(rows)}</mtable>"

    def _scripts(self, node: s.Scripts) -> str:
        above = "<mo>′</mo>" * node.primes + (self.element(node.sup) if node.sup else "")
        below = self.element(node.sub) if node.sub else ""
        stacked = head(node) in _LIMITS_BELOW
        lower, upper, both = ("munder", "mover", "munderover") if stacked else ("msub", "msup", "msubsup")
        tag = both if above and below else upper if above else lower
        return f"<{tag}>{self.element(node.base)}{below}{above and f'<mrow>{above}</mrow>'}</{tag}>"

    def _group(self, node: s.Group) -> str:
        """Brackets grow only around what is tall: a superscript is no reason."""
        stretchy = f' stretchy="{str(_is_tall(node)).lower()}" symmetric="true"'
        pieces = [_operator(node.opening, f' form="prefix"{stretchy}')]
        for item, separator in zip(node.items, [*node.separators, ""], strict=False):
            spacing = "" if separator in ",;" else f'{stretchy} lspace="0.17em" rspace="0.17em"'
            pieces += [self.element(item), _operator(separator, spacing)]
        return "".join([*pieces, _operator(node.closing, f' form="postfix"{stretchy}')])


def _led_by(lead: str, pieces: Iterable[str]) -> list[str]:
    first, *rest = list(pieces) or [""]
    return [lead + first, *rest]
