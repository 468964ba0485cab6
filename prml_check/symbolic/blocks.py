"""Entries and blocks. Both are products with columns of the identity: A_ij is e_iᵀ·A·e_j."""

from collections.abc import Sequence

from prml_check.maths import build
from prml_check.maths.expr import ONE, Block, Blocks, Expr, Shape, Sum, Tabulate, sizes
from prml_check.symbolic import definite, determinants, functions, inverses, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Embed
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Atom, Poly, atom, plain, total
from prml_check.symbolic.world import cite, current

Grid = list[list[Poly]]
MOST_COFACTORS = 4


def embed(first: Expr, count: Expr, size: Expr) -> Poly:
    shape = forms.dimensions(Shape(size, count))
    if shape.rows == shape.columns:
        return words.identity(shape.rows)
    return plain(atom(Embed(forms.normal(first).expr, shape)))


def _embeddings(parts: Sequence[Expr]) -> list[Poly]:
    return [embed(build.add(ONE, *parts[:i]), part, build.add(*parts)) for i, part in enumerate(parts)]


def entry(poly: Poly, row: Expr, column: Expr, shape: Shape) -> Poly:
    return words.transpose(embed(row, ONE, shape.rows)) * poly * embed(column, ONE, shape.columns)


def tabulate(node: Tabulate) -> Poly:
    cite(Rule.ENTRIES)
    rows, columns = node.dims
    left = Embed(node.row, Shape(rows, ONE)) if rows != ONE else ONE
    right = build.transpose(Embed(node.column, Shape(columns, ONE))) if columns != ONE else ONE
    body = build.matmul(node.body, left, right)
    return cut(forms.normal(Sum(node.row, Sum(node.column, body, ONE, columns), ONE, rows)))


def block(node: Block) -> Poly:
    left, right = _embeddings(node.heights)[node.row], _embeddings(node.widths)[node.column]
    return words.transpose(left) * forms.normal(node.body) * right


def partitions(node: Blocks) -> tuple[tuple[Expr, ...], tuple[Expr, ...]]:
    heights = tuple(sizes(cell).rows for cell in node.cells[:: node.width])
    return heights, tuple(sizes(cell).columns for cell in node.cells[: node.width])


def assemble(node: Blocks) -> Poly:
    cite(Rule.BLOCKS)
    cells = [forms.normal(cell) for cell in node.cells]
    grid = [cells[i : i + node.width] for i in range(0, len(cells), node.width)]
    return _from_grid(grid, *partitions(node))


def _from_grid(grid: Grid, heights: Sequence[Expr], widths: Sequence[Expr]) -> Poly:
    rights = [words.transpose(right) for right in _embeddings(widths)]
    return total(
        left * cell * right
        for left, row in zip(_embeddings(heights), grid, strict=True)
        for cell, right in zip(row, rights, strict=True)
    )


def merge(left: Atom, right: Atom) -> Poly | None:
    """The product of a letter with an `Embed`, if that letter or its transpose is one too."""
    start, count = forms.normal(right.node.first), forms.normal(right.node.dims.columns)
    if left.kind == "Embed":
        return embed((start + forms.normal(left.node.first) - 1).expr, count.expr, left.node.dims.rows)
    if left.kind != "Transpose" or not isinstance(other := left.node.body, Embed):
        return None
    gap, length = start - forms.normal(other.first), forms.normal(other.dims.columns)
    if count == length == UNITY:
        return functions.delta(gap)
    if signs.sign(gap - length).nonnegative or signs.sign(gap + count).nonpositive:
        return NOUGHT
    if signs.sign(gap).nonnegative and signs.sign(gap + count - length).nonpositive:
        return embed((gap + 1).expr, count.expr, length.expr)
    if signs.sign(gap).nonpositive and signs.sign(gap + count - length).nonnegative:
        return words.transpose(embed((UNITY - gap).expr, length.expr, count.expr))
    return None


def _cut_of(size: Expr) -> tuple[Expr, ...] | None:
    return next((parts for parts in current().cuts if forms.normal(build.add(*parts)).expr == size), None)


def cut(poly: Poly) -> Poly:
    """Written as the sum of its blocks, along the cuts that are in force."""
    if not current().cuts or not poly.is_matrix:
        return poly

    def whole(size: Expr) -> Poly:
        parts = _cut_of(size)
        return total(part * words.transpose(part) for part in _embeddings(parts)) if parts else UNITY

    rows, columns = words.shape_of(poly)
    return whole(rows) * poly * whole(columns)


def cells(poly: Poly, parts: Sequence[Expr]) -> Grid:
    sides = _embeddings(parts)
    return [[words.transpose(left) * poly * right for right in sides] for left in sides]


def mirrored(grid: Grid) -> Grid:
    return [row[::-1] for row in grid[::-1]]


def complement(grid: Grid) -> Poly:
    """The Schur complement of the first of two diagonal blocks."""
    (a, b), (c, d) = grid
    return d - c * inverses.inverse(a) * b if b.terms and c.terms else d


def _pivoted(grid: Grid) -> tuple[Grid, bool] | None:
    """Two by two blocks, mirrored if need be, so that the first can be inverted."""
    if len(grid) == 2:
        for mirror in (bool(current().pivot), not current().pivot):
            (a, b), (c, _) = turned = mirrored(grid) if mirror else grid
            if not b.terms or not c.terms or definite.is_invertible(a):
                cite(Rule.SCHUR)
                return turned, mirror
    return None


def _is_written_out(parts: Sequence[Expr]) -> bool:
    return len(parts) <= MOST_COFACTORS and all(part == ONE for part in parts)


def _cofactor(grid: Grid, i: int, j: int) -> Poly:
    minor = [row[:j] + row[j + 1 :] for row in grid[:i] + grid[i + 1 :]]
    return (_expansion(minor) if minor else UNITY) * (-1 if (i + j) % 2 else 1)


def _expansion(grid: Grid) -> Poly:
    return total(cell * _cofactor(grid, 0, j) for j, cell in enumerate(grid[0]))


def determinant(poly: Poly) -> Poly | None:
    if not (parts := _cut_of(words.shape_of(poly).rows)):
        return None
    grid = cells(poly, parts)
    if _is_written_out(parts):
        cite(Rule.DETERMINANT)
        return _expansion(grid)
    if not (found := _pivoted(grid)):
        return None
    return determinants.determinant(found[0][0][0]) * determinants.determinant(complement(found[0]))


def inverse(poly: Poly) -> Poly | None:
    if not (parts := _cut_of(words.shape_of(poly).rows)):
        return None
    grid = cells(poly, parts)
    if _is_written_out(parts):
        cite(Rule.INVERSE)
        adjugate = [[_cofactor(grid, j, i) for j in range(len(grid))] for i in range(len(grid))]
        return _from_grid(adjugate, parts, parts) / _expansion(grid)
    if not (found := _pivoted(grid)):
        return None
    (a, b), (c, _) = found[0]
    first, rest = inverses.inverse(a), inverses.inverse(complement(found[0]))
    result = [[first + first * b * rest * c * first, -first * b * rest], [-rest * c * first, rest]]
    return _from_grid(mirrored(result) if found[1] else result, parts, parts)
