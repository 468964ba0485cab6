"""Sizes follow from use: those that the author left open are solved for as shapes meet."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar, cast

from prml_check.maths.build import matmul, transpose
from prml_check.maths.expr import (
    ONE,
    ZERO,
    Blocks,
    Call,
    Expr,
    Identity,
    MatMul,
    Mul,
    Node,
    Num,
    Shape,
    Sym,
    Tabulate,
    Traits,
    Transpose,
    Zeros,
    shape_or_scalar,
    sizes,
)
from prml_check.maths.kinds import INTEGER, POSITIVE
from prml_check.maths.linear import Linear, combine, expression, linear
from prml_check.maths.substitute import rewrite
from prml_check.meaning.values.errors import Unsupported

N = TypeVar("N", bound=Node)
COUNT = INTEGER | POSITIVE


def open_size(owner: str) -> Sym:
    """A size above 1, so that a column never passes for a row."""
    return Sym(f"#{owner}", traits=COUNT)


def is_open(size: Node) -> bool:
    return isinstance(size, Sym) and size.name.startswith("#")


def _is_flexible(size: Expr) -> bool:
    return isinstance(size, Sym) and size.name.startswith("#?")


def _is_product(size: Expr) -> bool:
    """As the size of a Kronecker product is."""
    return isinstance(size, Mul) and not any(isinstance(factor, Num) for factor in size.factors)


class Sizes:
    def __init__(self) -> None:
        self.solved: dict[Expr, Linear] = {}
        self.flexible_count = 0

    def copy(self) -> Sizes:
        other = Sizes()
        other.solved, other.flexible_count = dict(self.solved), self.flexible_count
        return other

    def flexible(self) -> Sym:
        """A size that is whatever its place needs, even 1."""
        self.flexible_count += 1
        return open_size(f"?{self.flexible_count}")

    def form(self, size: Expr) -> Linear:
        return combine(*((weight, self.solved.get(atom, {atom: 1})) for atom, weight in linear(size).items()))

    def value(self, size: Expr) -> Expr:
        if size == ONE or (isinstance(size, Sym) and size not in self.solved):
            return size
        return expression(self.form(size))

    def unify(self, left: Expr, right: Expr) -> bool:
        if left == right:
            return True
        if _is_product(left) and _is_product(right):
            pairs = zip(left.children(), right.children(), strict=False)
            if all(self.unify(cast(Expr, one), cast(Expr, other)) for one, other in pairs):
                return True
            raise Unsupported("the checker can't tell whether two products of sizes are equal")
        difference = combine((1, self.form(left)), (-1, self.form(right)))
        unknowns = [atom for atom in reversed(difference) if is_open(atom) and abs(difference[atom]) == 1]

        def solution(atom: Expr) -> Linear:
            return combine((-difference[atom], difference), (1, {atom: 1}))

        def awkwardness(atom: Expr) -> tuple[bool, bool]:
            return not _is_flexible(atom), any(weight < 0 for weight in solution(atom).values())

        for atom in sorted(unknowns, key=awkwardness):
            value = solution(atom)
            least = 1 if _is_flexible(atom) else 2
            if value.get(ONE, 0) >= least or any(weight > 0 for key, weight in value.items() if key != ONE):
                self.solved = {
                    other: combine((1, form), (form[atom], value), (-form[atom], {atom: 1}))
                    if atom in form
                    else form
                    for other, form in self.solved.items()
                } | {atom: value}
                return True
        return not difference

    def describe(self, expr: Expr) -> str:
        """A shape in words."""
        rows, columns = (self.value(size) for size in sizes(expr))
        if rows == ONE == columns:
            return "a scalar"
        if ONE in (rows, columns):
            length = size_text(columns if rows == ONE else rows)
            return ("a row" if rows == ONE else "a column") + ("" if "#" in length else f" of {length}")
        text = f"{size_text(rows)}×{size_text(columns)}"
        return ("a square matrix" if rows == columns else "a matrix") if "#" in text else f"a matrix {text}"

    def resolve(self, node: N, implied: dict[str, Traits]) -> N:
        """Writes in the sizes that were found, and the traits that use has implied."""
        done: dict[int, Node] = {}

        def visit(part: Node) -> Node:
            if id(part) not in done:
                done[id(part)] = part if isinstance(part, Num) else settle(part.map(visit))
            return done[id(part)]

        def size(old: Expr) -> Expr:
            return rewrite(self.value(old), lambda part: marked(part) if isinstance(part, Sym) else None)

        def marked(part: Node) -> Node:
            extra = implied.get(part.name) if isinstance(part, Sym) else None
            if isinstance(part, Sym) and extra and not extra <= part.traits:
                return replace(part, traits=part.traits | extra)
            return part

        def settle(part: Node) -> Node:
            if isinstance(part, Sym) and is_open(part):
                return size(part)
            if isinstance(part, Sym | Call | Identity | Zeros | Tabulate | Blocks) and part.dims:
                rows, columns = (size(old) for old in part.dims)
                if isinstance(part, Zeros) and _is_flexible(columns):
                    columns = ONE
                if isinstance(part, Identity | Zeros) and not shape_or_scalar(rows, columns):
                    return ONE if isinstance(part, Identity) else ZERO
                part = part if (rows, columns) == part.dims else replace(part, dims=Shape(rows, columns))
            elif isinstance(part, Transpose) and not part.body.shape:
                return transpose(part.body)
            elif isinstance(part, MatMul) and not all(factor.shape for factor in part.factors):
                return matmul(*part.factors)
            return marked(part)

        return cast(N, visit(node)) if self.solved or implied or self.flexible_count else node


def size_text(size: Expr) -> str:
    terms = [
        f"{weight:+}"
        if atom == ONE
        else f"{weight:+}".replace("1", "", abs(weight) == 1) + getattr(atom, "name", "#")
        for atom, weight in linear(size).items()
    ]
    text = "".join(terms).lstrip("+").replace("-", "−")
    return f"({text})" if len(terms) > 1 else text
