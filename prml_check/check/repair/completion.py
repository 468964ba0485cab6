"""Edits that put in a term or a factor which no line shows, written with the author's own symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from prml_check.check.repair.edit import Edit, around, insert, quoted
from prml_check.check.repair.outline import Outline, Piece
from prml_check.maths.build import mul, number
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    PI,
    Add,
    Apply,
    Expr,
    MatMul,
    Mul,
    Num,
    Pow,
    Relation,
    Sum,
    Sym,
    Trace,
    Transpose,
)
from prml_check.maths.substitute import substitute
from prml_check.meaning.names.forms import written
from prml_check.symbolic.shortfall import missing_factor, missing_terms

# Any step can be completed, so this is the last thing to be tried, and is no evidence of a typo.
COST = 3.2
_ALWAYS_SHORT = 30  # characters. More than that, and than the row itself, would rewrite it
_COMMANDS = {name: name for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")} | {"log": "ln"}


class _NoSpellingError(Exception):
    pass


def completions(claim: Claim, line: Outline, sources: Sequence[Outline]) -> Iterator[Edit]:
    goal = claim.goal
    if not isinstance(goal, Relation) or goal.sign != "=" or claim.hypothesis:
        return
    side = next((side for side in line.operands if side.value is goal.right), None)
    if side is None:
        return
    writer = _Writer(goal, [line, *sources])
    longest = max(_ALWAYS_SHORT, len(line.text))
    with suppress(_NoSpellingError):
        if (factor := missing_factor(goal.left, goal.right)) and len(text := writer.text(factor)) < longest:
            changes = around(side, f"{text} (", ")") if side.is_sum else around(side, text + " ", "")
            yield Edit(
                changes, COST, side.span, f"lacks a factor {quoted(text)}", f"put in the {quoted(text)}"
            )
    with suppress(_NoSpellingError):
        if 0 < len(text := " ".join(map(writer.term, missing_terms(goal.left, goal.right)))) < longest:
            yield Edit(
                insert(side.span.end, " " + text),
                COST,
                side.span,
                f"lacks {quoted(text)}",
                f"put in {quoted(text)}",
            )


class _Writer:
    def __init__(self, goal: Relation, lines: Sequence[Outline]) -> None:
        self.mark = lines[0].transpose_mark
        self.sums = [node for node in goal.walk() if isinstance(node, Sum)]
        pieces = [factor for line in lines for product in line.products for factor in product.factors]
        pieces += [symbol for line in lines for symbol in line.symbols]
        self.known = {piece.value: piece.text for piece in reversed(pieces) if _is_a_unit(piece)}

    def term(self, expr: Expr) -> str:
        weight, rest = _weighted(expr)
        return f"{'-' if weight < 0 else '+'} {self.text(mul(number(abs(weight)), *rest))}"

    def text(self, expr: Expr) -> str:
        if expr in self.known:
            return self.known[expr]
        match expr:
            case Num(value) if value.denominator == 1:
                return str(value)
            case Num() | Mul():
                return self._product(*_weighted(expr))
            case MatMul(factors):
                return " ".join(map(self._factor, factors))
            case Add(terms):
                return " ".join(map(self.term, terms)).removeprefix("+ ")
            case Transpose(body):
                return self._factor(body) + self.mark
            case Trace(body):
                return rf"\operatorname{{tr}}({self.text(body)})"
            case Pow(base, exponent):
                power = self.text(exponent)
                return f"{self._factor(base)}^{power if len(power) == 1 else f'{{{power}}}'}"
            case Apply(function, (argument,)) if function in _COMMANDS:
                return rf"\{_COMMANDS[function]}({self.text(argument)})"
            case Sum():
                return self._sum(expr)
            case _ if expr == PI:
                return r"\pi"
        raise _NoSpellingError

    def _factor(self, expr: Expr) -> str:
        return f"({self.text(expr)})" if isinstance(expr, Add) else self.text(expr)

    def _product(self, weight: Fraction, factors: Sequence[Expr]) -> str:
        above, below = [str(abs(weight.numerator))], [str(weight.denominator)]
        for factor in sorted(factors, key=lambda factor: (bool(factor.shape), isinstance(factor, Sum))):
            if (
                isinstance(factor, Pow)
                and not factor.shape
                and isinstance(power := factor.exponent, Num)
                and power.value < 0
            ):
                below.append(
                    self._factor(factor.base if power.value == -1 else Pow(factor.base, number(-power.value)))
                )
            else:
                above.append(self._factor(factor))
        top, bottom = (" ".join(part for part in parts if part != "1") or "1" for parts in (above, below))
        return "-" * (weight < 0) + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")

    def _sum(self, total: Sum) -> str:
        """Over the index of one of the author's sums that has the same limits."""
        model = next((own for own in self.sums if (own.lower, own.upper) == (total.lower, total.upper)), None)
        if not model or not model.lower or not model.upper:
            raise _NoSpellingError
        limits = f"_{{{model.var.name}={self.text(model.lower)}}}^{{{self.text(model.upper)}}}"
        return rf"\sum{limits} {self._factor(substitute(total.body, {total.var.name: model.var}))}"


def _is_a_unit(piece: Piece) -> bool:
    """A symbol or a call, which reads the same wherever it is put."""
    is_symbol = isinstance(piece.value, Sym) or len(piece.nodes) == 2
    return is_symbol and piece.value is not None and written(piece.nodes[0]) is not None


def _weighted(expr: Expr) -> tuple[Fraction, list[Expr]]:
    """The numeric coefficient, and the other factors."""
    if isinstance(expr, Num):
        return expr.value, []
    if not isinstance(expr, Mul):
        return Fraction(1), [expr]
    weight, others = Fraction(1), []
    for own, rest in map(_weighted, expr.factors):
        weight *= own
        others += rest
    return weight, others
