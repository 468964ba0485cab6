"""Numbers and formulas as plain text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from flint import arb

from prml_check.numeric.balls import Value, ball, fraction, has_zero

DIGITS = 4
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _ratio(exact: Fraction, unit: str = "") -> str:
    top = {1: "", -1: "-"}.get(exact.numerator, str(exact.numerator)) if unit else str(exact.numerator)
    return top + unit + (f"/{exact.denominator}" if exact.denominator > 1 else "")


def exactly(x: arb) -> str | None:
    """As a fraction, a short decimal, or a plain multiple of π or of a root."""
    if has_zero(x):
        return "0"
    if not abs(x) < 1e12:
        return None
    if (exact := fraction(x, 10**6)) is not None:
        is_decimal = exact.denominator > 8 and 10**6 % exact.denominator == 0 and exact.denominator % 5 == 0
        return f"{float(exact):.12g}" if is_decimal else _ratio(exact) if exact.denominator < 1000 else None
    units = {"π": arb.pi(), "e": arb.const_e(), "ln 2": arb(2).log()} | {
        f"√{n}": arb(n).sqrt() for n in (2, 3, 5)
    }
    for name, unit in units.items():
        if (exact := fraction(x / unit, 12)) is not None and abs(exact.numerator) < 100:
            return _ratio(exact, f"({name})" if " " in name and exact != 1 else name)
    return None


def number(x: arb, digits: int = DIGITS) -> str:
    return exactly(x) or x.mid().str(digits, radius=False)


def value(x: Value, digits: int = DIGITS) -> str:
    if isinstance(x, arb):
        return number(x, digits)
    return grid([[number(entry, digits) for entry in row] for row in x.tolist()])


def grid(rows: list[list[str]]) -> str:
    if all(len(row) == 1 for row in rows) and len(rows) > 1:
        return "(" + ", ".join(row[0] for row in rows) + ")ᵀ"
    return "[" + "; ".join(", ".join(row) for row in rows) + "]"


def member(name: str, index: tuple[int, ...]) -> str:
    """`x_` at 2 is `x_2`."""
    if name.startswith("#"):
        return "terms in a sum"
    stem = name.rstrip("_").partition("#")[0]
    return stem + "_" + ",".join(map(str, index)) if index else stem


class Binding(IntEnum):
    SUM = 0
    PRODUCT = 1
    ATOM = 2


@dataclass(frozen=True)
class Formula:
    """Text that can stand in for a ball in a function's recipe. What is constant is worked out."""

    text: str
    binding: Binding = Binding.ATOM
    constant: arb | None = None

    @staticmethod
    def of(x: Formula | arb) -> Formula:
        if isinstance(x, Formula):
            return x
        text = number(x)
        return Formula(text, Binding.ATOM if text.isalnum() else Binding.PRODUCT, x)

    def _is(self, n: int) -> bool:
        return self.constant is not None and self.constant.overlaps(ball(Fraction(n)))

    def _within(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def __add__(self, other: Formula | arb, /) -> Formula:
        other = Formula.of(other)
        if self.constant is not None and other.constant is not None:
            return Formula.of(self.constant + other.constant)
        if self._is(0) or other._is(0):
            return other if self._is(0) else self
        return Formula(f"{self.text} + {other.text}".replace("+ -", "- "), Binding.SUM)

    def __mul__(self, other: Formula | arb, /) -> Formula:
        other = Formula.of(other)
        if self.constant is not None:
            return other * self if other.constant is None else Formula.of(self.constant * other.constant)
        if other._is(0) or other._is(1):
            return other if other._is(0) else self
        if self.text == other.text:
            return self**2
        own = self._within(Binding.ATOM if self.text.startswith("-") else Binding.PRODUCT)
        return Formula(
            "-" + own if other._is(-1) else f"{other._within(Binding.PRODUCT)}·{own}", Binding.PRODUCT
        )

    def __pow__(self, exponent: int, /) -> Formula:
        if self.constant is not None:
            return Formula.of(self.constant**exponent)
        return Formula(self._within(Binding.ATOM) + str(exponent).translate(SUPERSCRIPTS), Binding.PRODUCT)

    def _apply(self, method: str, spelling: str) -> Formula:
        if self.constant is not None:
            return Formula.of(getattr(self.constant, method)())
        return Formula(f"{spelling}({self.text})")

    def exp(self) -> Formula:
        return self._apply("exp", "exp")

    def sin(self) -> Formula:
        return self._apply("sin", "sin")

    def atan(self) -> Formula:
        return self._apply("atan", "arctan")

    def log(self) -> Formula:
        return self._apply("log", "ln")

    def sqrt(self) -> Formula:
        return self._apply("sqrt", "√")
