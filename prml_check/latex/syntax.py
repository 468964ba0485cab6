"""What the author typed, as a tree. Nothing here knows what a symbol means.

A product stays a flat run of factors: how far a sum or a logarithm reaches, and whether `a(b)` is a call,
are settled later, with the declarations in hand.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from prml_check.model import Span


class Unreadable(Exception):
    """The LaTeX is at fault. `replacement` is the likeliest text for `span`."""

    def __init__(self, message: str, span: Span, replacement: str | None = None) -> None:
        super().__init__(message)
        self.message, self.span, self.replacement = message, span, replacement


class TooLarge(Unreadable):
    """Past one of the reader's limits, which is no fault of the mathematics."""


@dataclass(slots=True, eq=False)
class Syntax:
    span: Span

    def parts(self) -> tuple[Syntax, ...]:
        return ()

    def walk(self) -> Iterator[Syntax]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.parts()))


@dataclass(slots=True, eq=False)
class Number(Syntax):
    digits: str


@dataclass(slots=True, eq=False)
class Name(Syntax):
    """A letter (`x`, `σ`) or a word (`ln`, `ML`). Fonts: italic, bold, upright, script, blackboard."""

    text: str
    font: str = "italic"


@dataclass(slots=True, eq=False)
class Sign(Syntax):
    """An operator or mark among factors: ∑ ∏ ∫ ∬ ∭ ∂ ∇ · × / ÷ ⊙ ⊗ ∘ ∞ … ∗ ⊤ † + − ∩ ∪ ∖ ¬ and the bar |."""

    text: str


@dataclass(slots=True, eq=False)
class Accent(Syntax):
    """Marks: hat, bar, tilde, dot, ddot, check, breve, underline."""

    mark: str
    body: Syntax

    def parts(self) -> tuple[Syntax, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False)
class Scripts(Syntax):
    base: Syntax
    sub: Syntax | None = None
    sup: Syntax | None = None
    primes: int = 0

    def parts(self) -> tuple[Syntax, ...]:
        return tuple(part for part in (self.base, self.sub, self.sup) if part)


@dataclass(slots=True, eq=False)
class Group(Syntax):
    """Items between brackets: ( [ { | ‖ ⟨ ⌊ ⌈, or "" for none. Separators: , ; | ‖ and :."""

    opening: str
    closing: str
    items: tuple[Syntax, ...]
    separators: tuple[str, ...] = ()

    def parts(self) -> tuple[Syntax, ...]:
        return self.items


@dataclass(slots=True, eq=False)
class Fraction(Syntax):
    """`binomial` for n choose k."""

    top: Syntax
    bottom: Syntax
    binomial: bool = False

    def parts(self) -> tuple[Syntax, ...]:
        return self.top, self.bottom


@dataclass(slots=True, eq=False)
class Root(Syntax):
    body: Syntax
    degree: Syntax | None = None

    def parts(self) -> tuple[Syntax, ...]:
        return (self.body, self.degree) if self.degree else (self.body,)


@dataclass(slots=True, eq=False)
class Factorial(Syntax):
    body: Syntax

    def parts(self) -> tuple[Syntax, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False)
class Factors(Syntax):
    """Two or more things side by side."""

    items: tuple[Syntax, ...]

    def parts(self) -> tuple[Syntax, ...]:
        return self.items


@dataclass(slots=True, eq=False)
class Term(Syntax):
    """`sign` is + − ± ∓, or "" for a first term without one. The span takes in the sign."""

    sign: str
    body: Syntax

    def parts(self) -> tuple[Syntax, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False)
class Terms(Syntax):
    items: tuple[Term, ...]

    def parts(self) -> tuple[Syntax, ...]:
        return self.items


@dataclass(slots=True, eq=False)
class Grid(Syntax):
    """The cells of a matrix, without its brackets; or of `cases`, as rows of value and condition."""

    rows: tuple[tuple[Syntax, ...], ...]
    cases: bool = False

    def parts(self) -> tuple[Syntax, ...]:
        return tuple(cell for row in self.rows for cell in row)


@dataclass(slots=True, eq=False)
class Relations(Syntax):
    """`operands[i] signs[i] operands[i + 1]`, with signs among = ≔ ≡ ≠ < ≤ > ≥ ∝ ≈ ∼ ⊥ ∈ ∉ → ← ≪ ≫ ≻ ⪰."""

    operands: tuple[Syntax, ...]
    signs: tuple[Sign, ...]

    def parts(self) -> tuple[Syntax, ...]:
        return self.operands


@dataclass(slots=True, eq=False)
class Blank(Syntax):
    """The missing left side of `= b`."""


@dataclass(slots=True, eq=False)
class Clause(Syntax):
    """One statement of a row. `link` says what joins it to the one before: "", ⇔, ⇒, ⇐, and, or, for."""

    link: str
    body: Syntax

    def parts(self) -> tuple[Syntax, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False)
class Row(Syntax):
    """A whole step. `trailing_arrow` leads on to the next row; `remarks` are the comments set aside."""

    clauses: tuple[Clause, ...]
    trailing_arrow: str = ""
    remarks: tuple[Span, ...] = ()

    def parts(self) -> tuple[Syntax, ...]:
        return self.clauses
