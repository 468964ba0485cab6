"""Reads one row of LaTeX into a syntax tree. Whatever it can't place is an error, never dropped."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NoReturn

from prml_check.latex import symbols
from prml_check.latex.bars import assign_roles
from prml_check.latex.clauses import Piece, cut
from prml_check.latex.lexemes import MAX_NESTING, Lexeme, lex
from prml_check.latex.macros import expand
from prml_check.latex.shorthand import written_out
from prml_check.latex.spellings import ADDING, respelt
from prml_check.latex.syntax import (
    Accent,
    Blank,
    Clause,
    Factorial,
    Factors,
    Fraction,
    Grid,
    Group,
    Name,
    Number,
    Relations,
    Root,
    Row,
    Scripts,
    Sign,
    Syntax,
    Term,
    Terms,
    TooLarge,
    Unreadable,
)
from prml_check.latex.tokens import tokenize
from prml_check.model import Macro, Span

MAX_LENGTH = 20_000
MAX_DIGITS = 1_000

_INFIX = frozenset("·×/÷⊙⊗∘∗") | {"mod"}
_PREFIX = frozenset("∑∏∫∬∭∇")
_SEPARATORS = frozenset(",;:|")
_STARTS = frozenset(
    {"name", "word", "digit", "sign", "open", "{", "accent", "frac", "binom", "sqrt", "begin"}
)


def parse(tex: str, macros: Sequence[Macro] = ()) -> Row:
    """The tree is shared between callers, who must not change it."""
    return _parse(tex, tuple(macros) if "\\" in tex else ())


@lru_cache(maxsize=2048)
def _parse(tex: str, macros: tuple[Macro, ...]) -> Row:
    if len(tex) > MAX_LENGTH:
        raise TooLarge(f"the step is longer than {MAX_LENGTH:,} characters", Span(0, 1))
    pieces, remark = cut(respelt(lex(expand(tokenize(tex), macros))))
    remarks = [remark] if remark else []
    clauses: list[Clause] = []
    for piece in pieces:
        try:
            clauses += _clauses(piece) if piece.lexemes else []
        except Unreadable:
            if piece.link != "for" or not clauses:
                raise
            remarks.append(Span(piece.lexemes[0].start, piece.lexemes[-1].end))
    last = pieces[-1]
    trailing = last.link if not last.lexemes and last.link in symbols.ARROWS.values() else ""
    return Row(Span(0, len(tex)), tuple(clauses), trailing, tuple(remarks))


def _clauses(piece: Piece) -> list[Clause]:
    assign_roles(piece.lexemes)
    reader = _Reader(piece.lexemes)
    body = reader.relations(outermost=True)
    if reader.next.kind != "eof":
        reader.fail(reader.next)
    first, *others = _system(body) or [body]
    return [Clause(first.span, piece.link, first), *(Clause(other.span, "and", other) for other in others)]


def _system(body: Syntax) -> list[Syntax]:
    """The equations that a brace gathers, if that is all there is."""
    cells = list(body.parts()) if isinstance(body, Grid) and body.cases else []
    is_system = isinstance(body, Grid) and len(cells) == len(body.rows)
    return cells if is_system and all(isinstance(cell, Relations) for cell in cells) else []


def _is_operator(node: Syntax) -> bool:
    """Whether it waits for an operand, so that a minus after it negates: `\\sum_i -x_i`."""
    node = node.base if isinstance(node, Scripts) else node
    if isinstance(node, Name):
        return node.font == "upright" and "\\" + node.text in symbols.OPERATORS
    return isinstance(node, Sign) and (node.text in _INFIX or node.text in _PREFIX or node.text == "−")


class _Reader:
    def __init__(self, lexemes: list[Lexeme]) -> None:
        end = lexemes[-1].end
        self.lexemes = [*lexemes, Lexeme("eof", "", end, end)]
        self.at = self.depth = 0

    @property
    def next(self) -> Lexeme:
        return self.lexemes[self.at]

    def take(self) -> Lexeme:
        self.at += 1
        return self.lexemes[self.at - 1]

    def since(self, start: int) -> Span:
        return Span(start, max(start, self.lexemes[self.at - 1].end))

    def fail(self, found: Lexeme) -> NoReturn:
        if found.kind == "unknown" and found.text.startswith("\\"):
            nearest = get_close_matches(found.text, sorted(symbols.COMMANDS), 1, 0.7)
            raise Unreadable(f"unknown macro {found.text}", found.span, nearest[0] if nearest else None)
        if found.kind == "prose":
            raise Unreadable("words stand in the middle of the formula", found.span)
        before = self.lexemes[self.at - 1] if self.at else found
        if found.kind == "eof" or (before.kind in ("sign", "relation") and found.kind != "unknown"):
            raise Unreadable(f"nothing follows this {before.text}", before.span, "")
        if found.kind in ("close", "}", "end", "bar"):
            raise Unreadable(f"this {found.text} has no partner", found.span, "")
        raise Unreadable(f"{found.text} can't stand here", found.span)

    def relations(self, outermost: bool = False) -> Syntax:
        """Outside brackets each side may be a list (`x, y ⊥ z`); inside, each item a relation."""
        side = self.listing if outermost else self.terms
        start = self.next.start
        operands = [Blank(Span(start, start)) if outermost and self.next.kind == "relation" else side()]
        signs = []
        while self.next.kind == "relation":
            sign = self.take()
            signs.append(Sign(sign.span, sign.text))
            operands.append(side())
        return Relations(self.since(start), tuple(operands), tuple(signs)) if signs else operands[0]

    def items(self, may_relate: bool) -> tuple[tuple[Syntax, ...], tuple[str, ...]]:
        item = self.relations if may_relate else self.terms
        items, separators = [item()], []
        while self.next.kind in _SEPARATORS:
            separator = self.take().text
            if separator == "|" and self.next.kind == "|":
                self.take()
                separator = "‖"
            separators.append(separator)
            items.append(item())
        return tuple(items), tuple(separators)

    def listing(self, may_relate: bool = False) -> Syntax:
        start = self.next.start
        items, separators = self.items(may_relate)
        return Group(self.since(start), "", "", items, separators) if separators else items[0]

    def terms(self) -> Syntax:
        terms: list[Term] = []
        while not terms or (self.next.kind == "sign" and self.next.text in ADDING):
            start = self.next.start
            sign = self.take().text if self.next.kind == "sign" and self.next.text in ADDING else ""
            if sign and self.next.text == sign == "+":
                self.take()  # repeated across a line break
            body = self.factors()
            terms.append(Term(self.since(start), sign, body))
        if len(terms) == 1 and not terms[0].sign:
            return terms[0].body
        return Terms(self.since(terms[0].span.start), tuple(terms))

    def factors(self) -> Syntax:
        start = self.next.start
        items: list[Syntax] = []
        while self.next.kind in _STARTS or (
            self.next.kind == "." and self.lexemes[self.at + 1].kind == "digit"
        ):
            waiting = not items or _is_operator(items[-1])
            if (
                self.next.kind == "sign"
                and self.next.text in ADDING
                and not (waiting and self.next.text == "−")
            ):
                break
            braced = self.next.kind == "{" and self.next.style != "firm" and not (items and waiting)
            item = self.postfix(self.atom())
            if braced and isinstance(item, Group) and not item.opening and isinstance(item.items[0], Factors):
                items += item.items[0].items if not item.separators else (item,)
            else:
                items.append(item)
        last = items[-1] if items else None
        placeholder = len(items) == 1 and self.next.kind in ("close", "|", ",", ";", "}")
        if last is None or (isinstance(last, Sign) and last.text in _INFIX | {"−"} and not placeholder):
            self.fail(self.next)
        items = written_out(items) if len(items) > 1 else items
        return Factors(self.since(start), tuple(items)) if len(items) > 1 else items[0]

    def postfix(self, base: Syntax) -> Syntax:
        while self.next.kind in ("^", "_", "'", "!"):
            mark = self.take()
            if mark.kind == "!":
                base = Factorial(self.since(base.span.start), base)
                continue
            primes = 1 if mark.kind == "'" else self.raised_primes() if mark.kind == "^" else 0
            script = None if primes else self.script(mark)
            old = base if isinstance(base, Scripts) else Scripts(base.span, base)
            if (old.sub if mark.kind == "_" else old.sup) and (script or primes):
                old = Scripts(base.span, base)
            sub, sup = (script, old.sup) if mark.kind == "_" else (old.sub, script or old.sup)
            base = Scripts(self.since(base.span.start), old.base, sub, sup, old.primes + primes)
        return base

    def raised_primes(self) -> int:
        """Takes the primes of `^\\prime`, `^{\\prime\\prime}` and `^{\\prime 2}`."""
        if self.next.kind == "'":
            return bool(self.take())
        count = 0
        while self.next.kind == "{" and self.lexemes[self.at + 1 + count].kind == "'":
            count += 1
        if count and self.lexemes[self.at + 1 + count].kind == "}":
            self.at += count + 2
        elif count:
            self.lexemes[self.at + count - 1 : self.at + count + 1] = [self.lexemes[self.at - 1], self.next]
            self.at += count - 1
        return count

    def script(self, mark: Lexeme) -> Syntax:
        """A subscript that is no formula (`x_{<t}`, `x_{\\text{a b}}`) is a label, as is a raised sign."""
        start, depth = self.at, self.depth
        try:
            return self.argument(mark)
        except Unreadable:
            end, level = start + 1, int(self.lexemes[start].kind == "{")
            while level and end < len(self.lexemes) - 1:
                level += (self.lexemes[end].kind == "{") - (self.lexemes[end].kind == "}")
                end += 1
            inside = [lexeme for lexeme in self.lexemes[start:end] if lexeme.kind not in "{}"]
            is_label = mark.kind == "_" or len(inside) == 1 or (inside[:1] and inside[0].kind == "prose")
            unread = {lexeme.kind for lexeme in inside} & {"unknown", "eof", "close", "^"}
            if level or not inside or not is_label or unread or self.depth > MAX_NESTING:
                raise
        self.at, self.depth = end, depth
        return Name(Span(inside[0].start, inside[-1].end), "".join(part.text for part in inside), "upright")

    def argument(self, command: Lexeme) -> Syntax:
        """One TeX token, or a group without its braces."""
        if self.next.kind == "digit":
            digit = self.take()
            return Number(digit.span, digit.text)
        if self.next.kind == "{":
            return self.braces()
        if self.next.kind in _STARTS and self.next.kind != "open":
            return self.atom()
        if self.next.kind in ("unknown", "prose"):
            self.fail(self.next)
        raise Unreadable(f"this {command.text} lacks its argument", command.span)

    def descend(self, opening: Lexeme) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooLarge(f"brackets nest more than {MAX_NESTING} deep", opening.span)

    def close(self, opening: Lexeme, kind: str) -> Lexeme:
        if self.next.kind in ("eof", "}", "end") and self.next.kind != kind:
            raise Unreadable(f"this {opening.text} is never closed", opening.span)
        if self.next.kind != kind:
            self.fail(self.next)
        return self.take()

    def braces(self) -> Syntax:
        opening = self.take()
        self.descend(opening)
        body = self.listing(may_relate=True)
        if self.next.kind in ("over", "choose"):
            binomial = self.take().kind == "choose"
            bottom = self.terms()
            body = Fraction(self.since(body.span.start), body, bottom, binomial)
        self.close(opening, "}")
        self.depth -= 1
        return body

    def atom(self) -> Syntax:
        first = self.next
        if first.kind in ("digit", "."):
            return self.number()
        if first.kind == "{":
            body = self.braces()
            if isinstance(body, Factors | Terms | Relations) or first.style == "firm":
                return Group(self.since(first.start), "", "", (body,))
            body.span = self.since(first.start)
            return body
        self.take()
        if first.kind in ("name", "word"):
            return Name(first.span, first.text, first.style)
        if first.kind == "sign":
            return Sign(first.span, first.text)
        self.descend(first)
        compound = self.compound(first)
        self.depth -= 1
        return compound

    def compound(self, first: Lexeme) -> Syntax:
        if first.kind == "open":
            return self.bracket(first)
        if first.kind == "begin":
            return self.grid(first, first.text.endswith("cases"))
        if first.kind == "accent":
            body = self.argument(first)
            return Accent(self.since(first.start), first.text, body)
        if first.kind == "sqrt":
            degree = self.bracket(self.take()).parts()[0] if self.next.text == "[" else None
            body = self.atom() if self.next.kind == "open" else self.argument(first)
            return Root(self.since(first.start), body, degree)
        top, bottom = self.argument(first), self.argument(first)
        return Fraction(self.since(first.start), top, bottom, first.kind == "binom")

    def number(self) -> Number:
        start, digits = self.next.start, self.take().text
        while True:
            ahead = [lexeme.kind for lexeme in self.lexemes[self.at : self.at + 4]]
            touches = self.next.start <= self.lexemes[self.at - 1].end
            thousands = ahead[:3] == ["digit"] * 3 and ahead[3] != "digit"
            point = ahead[:2] == [".", "digit"] and "." not in digits
            if not (point or (ahead[0] == "digit" and (touches or thousands or digits.endswith(".")))):
                return Number(self.since(start), digits)
            digits += self.take().text
            if len(digits) > MAX_DIGITS:
                raise TooLarge(f"a number has more than {MAX_DIGITS:,} digits", self.since(start))

    def bracket(self, opening: Lexeme) -> Syntax:
        if opening.text == "{" and self.next.kind == "begin":
            cases = self.grid(self.take(), cases=True)
            cases.span = self.since(opening.start)
            return cases
        items, separators = self.items(may_relate=True)
        if self.next.kind == "choose":
            self.take()
            items = (Fraction(items[0].span, items[0], self.terms(), binomial=True),)
        closing = self.close(opening, "close")
        partner = symbols.PARTNERS[opening.text]
        if closing.text != partner and not (separators == (",",) and opening.text + closing.text in "[)(]"):
            raise Unreadable(f"this {closing.text} closes a {opening.text}", closing.span, partner)
        return Group(self.since(opening.start), opening.text, closing.text, items, separators)

    def grid(self, opening: Lexeme, cases: bool) -> Grid:
        rows: list[list[Syntax]] = [[]]
        while self.next.kind not in ("end", "eof"):
            if self.next.kind == "row":
                rows.append([])
            if self.next.kind in ("row", "cell") or self.is_layout_in_grid(cases):
                self.take()
            else:
                rows[-1].append(self.condition() if cases else self.terms())
        self.close(opening, "end")
        if not any(rows):
            raise Unreadable("this matrix is empty", opening.span)
        return Grid(self.since(opening.start), tuple(tuple(row) for row in rows if row), cases)

    def is_layout_in_grid(self, cases: bool) -> bool:
        ends_cell = self.lexemes[self.at + 1].kind in ("row", "cell", "end")
        if self.next.kind in (",", ".", ";"):
            return cases or ends_cell
        return cases and self.next.kind in ("prose", "word")

    def condition(self) -> Syntax:
        """A cell of `cases`; conditions joined by "or" are separated by ∨."""
        start = self.next.start
        items = [self.relations()]
        while self.next.kind == "prose" and symbols.LINKS.get(self.next.text) == "or":
            self.take()
            items.append(self.relations())
        separators = ("∨",) * (len(items) - 1)
        return Group(self.since(start), "", "", tuple(items), separators) if separators else items[0]
