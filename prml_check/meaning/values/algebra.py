"""Builds sums, products and powers, and refuses those whose shapes don't fit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import add, div, inverse, matmul, mul, number, sqrt, sub, transpose
from prml_check.maths.expr import (
    EULER,
    ONE,
    ZERO,
    Add,
    AllOf,
    Apply,
    Blocks,
    Call,
    Cases,
    Delta,
    Entry,
    Expr,
    MatMul,
    Mul,
    Named,
    Pow,
    Shape,
    Statement,
    Sym,
    Tabulate,
    Trace,
    Zeros,
    shape_or_scalar,
    sizes,
)
from prml_check.maths.kinds import INTEGER
from prml_check.maths.linear import tidy
from prml_check.maths.substitute import fresh
from prml_check.meaning.values.errors import IllFormed, Unsupported
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.sizes import is_open

ANY_CONSTANT = "const#"
REMAINDER = "O#"  # a call of it holds the order, and whether the o is little


def is_column(expr: Expr) -> bool:
    return expr.shape is not None and expr.shape.columns == ONE


def is_row(expr: Expr) -> bool:
    return expr.shape is not None and expr.shape.rows == ONE


def rank(expr: Expr) -> int:
    return 0 if not expr.shape else 1 if ONE in expr.shape else 2


def fits(reader: Reader, left: Expr, right: Expr) -> bool:
    if left.shape == right.shape:
        return True
    return all(reader.sizes.unify(a, b) for a, b in zip(sizes(left), sizes(right), strict=True))


def alike(reader: Reader, parts: Sequence[Expr], verb: str, where: Syntax | None) -> list[Expr]:
    """The parts, if they have one shape. A plain 0, `const` and O(·) take any."""
    model = next((part for part in parts if part.shape), None)
    if model is None:
        return list(parts)
    result = [_shaped(part, sizes(model)) for part in parts]
    first = result[0]
    for part in result[1:]:
        if not fits(reader, first, part):
            shapes = reader.sizes.describe(first), reader.sizes.describe(part)
            raise IllFormed(f"{verb} {shapes[0]} and {shapes[1]}", where, first, part)
    return result


def _shaped(part: Expr, dims: Shape) -> Expr:
    if isinstance(part, Sym | Call) and part.name in (ANY_CONSTANT, REMAINDER):
        return replace(part, dims=dims)
    return Zeros(dims, span=part.span) if part == ZERO else part


def _is_entrywise(expr: Expr) -> bool:
    parts = expr.children()[-1:] if isinstance(expr, Mul | Named) else []
    is_own = isinstance(expr, Tabulate) and rank(expr) == 1
    return is_own or any(isinstance(part, Expr) and _is_entrywise(part) for part in parts)


def plus(reader: Reader, terms: Sequence[Expr], where: Syntax) -> Expr:
    """The 1 of `1 − σ(𝐳)` is taken entry by entry, as the function is."""
    if len(terms) == 2 and ONE in terms and (vector := next(filter(_is_entrywise, terms), None)):
        terms = [tabulate(sizes(vector), lambda *_: ONE) if term == ONE else term for term in terms]
    return Add(tuple(alike(reader, terms, "adds", where))) if len(terms) > 1 else terms[0]


def times(reader: Reader, factors: Sequence[Expr], where: Syntax | None) -> Expr:
    """A row that can't multiply what stands before it starts an inner product, which then scales the rest."""
    scalars: list[Expr] = []
    words: list[list[Expr]] = []
    for factor in factors:
        if not factor.shape:
            scalars.append(factor)
            continue
        if words and reader.sizes.unify(sizes(words[-1][-1]).columns, factor.shape.rows):
            if is_row(factor) and len(words) > 1:
                words.append([])
            words[-1].append(factor)
        elif not words or is_row(factor):
            words.append([factor])
        else:
            raise _mismatch(reader, words[-1][-1], factor, where)
        if is_row(words[-1][0]) and is_column(factor):
            scalars.append(_spanned(MatMul, words.pop()))
    if len(words) > 1:
        raise _mismatch(reader, words[0][-1], words[1][0], where)
    return _spanned(Mul, scalars + [_spanned(MatMul, word) for word in words])


def _spanned(kind: type[Mul | MatMul], factors: list[Expr]) -> Expr:
    spans = [factor.span for factor in factors if factor.span]
    span = min(spans)._replace(end=max(span.end for span in spans)) if spans else None
    return kind(tuple(factors), span=span) if len(factors) > 1 else factors[0]


def _mismatch(reader: Reader, left: Expr, right: Expr, where: Syntax | None) -> IllFormed:
    message = f"multiplies {reader.sizes.describe(left)} by {reader.sizes.describe(right)}"
    return IllFormed(message, where, left, right)


def scalar(reader: Reader, expr: Expr, role: str, where: Syntax | None) -> Expr:
    if expr.shape and not fits(reader, expr, ONE):
        raise IllFormed(f"has {reader.sizes.describe(expr)} as {role}, not a scalar", where, expr)
    return expr


def square_matrix(reader: Reader, expr: Expr, verb: str, where: Syntax | None) -> Expr:
    if expr.shape and not reader.sizes.unify(*expr.shape):
        raise IllFormed(f"{verb} {reader.sizes.describe(expr)}, which is not square", where, expr)
    return expr


def reciprocal(reader: Reader, expr: Expr, where: Syntax) -> Expr:
    return inverse(scalar(reader, expr, "the denominator", where))


def power(reader: Reader, base: Expr, exponent: Expr, where: Syntax) -> Expr:
    if base == EULER:
        if rank(exponent) == 2:
            reader.doubt("the exponential of a matrix was taken entry by entry")
        for part in exponent.walk():
            if isinstance(part, Sym) and part.name in ("i", "j") and not part.traits:
                reader.doubt(
                    f"{part.name} was taken to be a real number: complex ones are beyond the checker"
                )
        return elementwise(reader, lambda x: Apply("exp", (x,)), [exponent], where)
    scalar(reader, exponent, "the exponent", where)
    if rank(base) != 1:
        return Pow(square_matrix(reader, base, "takes a power of", where), exponent)
    if exponent != number(2):
        raise IllFormed(f"takes a power of {reader.sizes.describe(base)}", where, base)
    if reader.choose("vector squared", "a squared vector is its squared length", "squares are of each entry"):
        return elementwise(reader, lambda x: Pow(x, exponent), [base], where)
    return inner(reader, base, base, where)


def inner(reader: Reader, left: Expr, right: Expr, where: Syntax) -> Expr:
    left, right = alike(reader, [left, right], "takes the inner product of", where)
    product = matmul(left, transpose(right)) if is_row(left) else matmul(transpose(left), right)
    return Trace(product) if product.shape else product


def norm(reader: Reader, expr: Expr, where: Syntax) -> Expr:
    return sqrt(inner(reader, expr, expr, where)) if expr.shape else Apply("Abs", (expr,))


def only_if(conditions: Sequence[Statement], value: Expr, otherwise: Expr) -> Expr:
    if not conditions:
        return value
    return Cases((conditions[0] if len(conditions) == 1 else AllOf(tuple(conditions)),), (value, otherwise))


def counters(*nearby: Expr) -> tuple[Sym, Sym]:
    """Two indices that none of these expressions mentions."""
    taken = frozenset().union(*(expr.free for expr in nearby))
    return fresh(Sym("r", traits=INTEGER), taken), fresh(Sym("c", traits=INTEGER), taken)


def tabulate(dims: Shape, entry: Callable[[Expr, Expr], Expr], *nearby: Expr) -> Expr:
    row, column = counters(*nearby)
    body = entry(ONE if dims.rows == ONE else row, ONE if dims.columns == ONE else column)
    return Tabulate(row, column, body, dims) if shape_or_scalar(*dims) else body


def elementwise(reader: Reader, apply: Callable[..., Expr], operands: Sequence[Expr], where: Syntax) -> Expr:
    """A function of scalars, on each entry of its operands that are not scalars."""
    arrays = alike(reader, [operand for operand in operands if operand.shape], "pairs the entries of", where)
    if not arrays:
        return apply(*operands)

    def entry(row: Expr, column: Expr) -> Expr:
        return apply(*(Entry(operand, row, column) if operand.shape else operand for operand in operands))

    return tabulate(sizes(arrays[0]), entry, *operands)


def entry_of(reader: Reader, matrix: Expr, index: Sequence[Expr], where: Syntax) -> Expr:
    """An index that runs over all it can makes its sum as long as the matrix."""
    if len(index) != rank(matrix):
        raise Unsupported(f"{reader.sizes.describe(matrix)} is given {len(index)} indices", where)
    place = tuple(index) if len(index) == 2 else (ONE, index[0]) if is_row(matrix) else (index[0], ONE)
    for position, size in zip(place, sizes(matrix), strict=True):
        reader.imply(position, INTEGER)
        upper = reader.uppers.get(position.name) if isinstance(position, Sym) else None
        if upper and (is_open(reader.sizes.value(upper)) or is_open(reader.sizes.value(size))):
            reader.sizes.unify(size, upper)
    return Entry(matrix, *place)


def diagonal(expr: Expr) -> Expr:
    """A vector on the diagonal of a matrix, or a matrix's diagonal as a vector."""
    rows, columns = sizes(expr)
    if rank(expr) == 2:
        return tabulate(Shape(rows, ONE), lambda row, _: Entry(expr, row, row), expr)
    column = expr if is_column(expr) else transpose(expr)
    length = columns if is_row(expr) else rows
    return tabulate(Shape(length, length), lambda i, j: mul(Delta(i, j), Entry(column, i, ONE)), expr)


def block_and_place(position: Expr, size: Expr) -> tuple[Expr, Expr]:
    """Which block of this size a position is in, and where in it. All count from 1."""
    count = Apply("floor", (div(sub(position, ONE), size),))
    return add(count, ONE), sub(position, mul(count, size))


def kronecker(left: Expr, right: Expr) -> Expr:
    if not left.shape or not right.shape:
        return mul(left, right)
    outer, block = left.shape, right.shape

    def entry(row: Expr, column: Expr) -> Expr:
        (i, k), (j, m) = block_and_place(row, block.rows), block_and_place(column, block.columns)
        return mul(Entry(left, i, j), Entry(right, k, m))

    dims = Shape(mul(outer.rows, block.rows), mul(outer.columns, block.columns))
    return tabulate(dims, entry, left, right)


def blocks(reader: Reader, rows: Sequence[Sequence[Expr]], where: Syntax) -> Expr:
    if len({len(row) for row in rows}) > 1:
        raise IllFormed("has a matrix whose rows differ in length", where)
    if any(cell.shape for row in rows for cell in row):
        flexible = reader.sizes.flexible
        rows = [
            [Zeros(Shape(flexible(), flexible())) if cell == ZERO else cell for cell in row] for row in rows
        ]
    heights, widths = [sizes(row[0]).rows for row in rows], [sizes(cell).columns for cell in rows[0]]
    for row, height in zip(rows, heights, strict=True):
        for cell, width in zip(row, widths, strict=True):
            if not (
                reader.sizes.unify(sizes(cell).rows, height)
                and reader.sizes.unify(sizes(cell).columns, width)
            ):
                message = f"has {reader.sizes.describe(cell)} as a block that doesn't fit its neighbours"
                raise IllFormed(message, where, cell)
    dims = Shape(*(total(reader, parts) for parts in (heights, widths)))
    cells = tuple(cell for row in rows for cell in row)
    return Blocks(cells, len(widths), dims) if len(cells) > 1 else cells[0]


def total(reader: Reader, parts: Sequence[Expr]) -> Expr:
    return tidy(add(*(reader.sizes.value(part) for part in parts)))
