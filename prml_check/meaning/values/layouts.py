"""Things that are written out piece by piece: matrices, tuples, cases and runs with dots."""

from collections.abc import Sequence

from prml_check.latex.syntax import Grid, Group, Syntax
from prml_check.maths.build import add, sub, transpose
from prml_check.maths.expr import INFINITY, ONE, Cases, Entry, Expr, Product, Shape, Sum, sizes
from prml_check.maths.linear import tidy
from prml_check.maths.substitute import substitute
from prml_check.meaning.names.forms import sign_of, text_of
from prml_check.meaning.values import algebra
from prml_check.meaning.values.dots import ONLY_IN_EQUATIONS, find_pattern, higher_orders, natural_end
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.ranges import count_of
from prml_check.meaning.values.reader import Reader


def is_dots(node: Syntax) -> bool:
    return sign_of(node) == "…"


def _around_dots(parts: Sequence[Expr | None], where: Syntax) -> tuple[list[Expr], list[Expr]]:
    """None stands for the dots."""
    if sum(part is None for part in parts) > 1:
        raise Unsupported("there are several runs of dots in one expression", where)
    gap = list(parts).index(None)
    return [part for part in parts[:gap] if part], [part for part in parts[gap:] if part]


def dotted(
    reader: Reader, kind: type[Sum | Product], parts: Sequence[Expr | None], where: Syntax
) -> list[Expr]:
    """The terms or factors, with a binder in place of the run that the dots continue."""
    before, after = _around_dots(parts, where)
    if kind is Sum and not after and (remainder := higher_orders(before)):
        reader.doubt(ONLY_IN_EQUATIONS)
        return [*before, remainder]
    kept = len(after)
    while True:
        try:
            found = find_pattern(reader, before, after[:kept], where)
            break
        except Unsupported:
            kept -= 1  # the last one may be no part of the run
            if kept < 1:
                raise
    if kind is Product and found.term.shape:
        raise Unsupported("a product of matrices with dots is beyond the checker", where)
    upper = found.upper or natural_end(reader, found) or INFINITY
    return [*found.leading, kind(found.var, found.term, found.lower, upper), *after[kept:]]


def vector(reader: Reader, items: Sequence[Syntax], where: Syntax) -> Expr:
    """The column of these entries or blocks."""
    parts = [None if is_dots(item) else reader.expr(item) for item in items]
    if None not in parts:
        return algebra.blocks(reader, [[part] for part in parts if part], where)
    found = find_pattern(reader, *_around_dots(parts, where), where)
    if found.descending or (found.term.shape and algebra.rank(found.term) == 2):
        raise Unsupported("this list with dots is beyond the checker", where)
    upper = found.upper or natural_end(reader, found)
    length = count_of(found.lower, upper) if upper else reader.sizes.flexible()
    term = transpose(found.term) if algebra.is_column(found.term) else found.term

    def entry(row: Expr, column: Expr) -> Expr:
        member = substitute(term, {found.var.name: tidy(add(row, sub(found.lower, ONE)))})
        return Entry(member, ONE, column) if term.shape else member

    run = algebra.tabulate(Shape(length, sizes(term).columns), entry, term, found.lower)
    return algebra.blocks(reader, [[part] for part in (*found.leading, run)], where)


def row(reader: Reader, items: Sequence[Syntax], where: Syntax) -> Expr:
    if any(map(is_dots, items)):
        return transpose(vector(reader, items, where))
    return algebra.blocks(reader, [[reader.expr(item) for item in items]], where)


def listing(reader: Reader, group: Group, transposed: bool) -> Expr:
    """`(a, b)` is a row and `(a; b)` a column. Authors also stack columns as `(x, y)` or `(x, y)^T`."""
    if set(group.separators) == {";"}:
        value = vector(reader, group.items, group)
    elif set(group.separators) != {","} or group.closing != {"(": ")", "[": "]"}.get(group.opening):
        raise Unsupported("this list has no value of its own", group)
    elif not any(map(is_dots, group.items)) and all(
        algebra.is_column(reader.expr(item)) for item in group.items
    ):
        options = "(x, y) stacks its columns", "(x, y) sets its columns side by side"
        if not reader.choose("tuple", *options):
            return vector(reader, group.items, group)
        value = row(reader, group.items, group)
    elif transposed and not any(reader.expr(item).shape for item in group.items if not is_dots(item)):
        return vector(reader, group.items, group)
    else:
        value = row(reader, group.items, group)
    return transpose(value) if transposed else value


def grid(reader: Reader, node: Grid) -> Expr:
    if node.cases:
        return _cases(reader, node)
    if all(len(cells) == 1 for cells in node.rows):
        return vector(reader, [cells[0] for cells in node.rows], node)
    if len(node.rows) == 1:
        return row(reader, node.rows[0], node)
    if any(map(is_dots, node.parts())):
        raise Unsupported("a matrix with dots is beyond the checker", node)
    return algebra.blocks(reader, [[reader.expr(cell) for cell in cells] for cells in node.rows], node)


def _cases(reader: Reader, node: Grid) -> Expr:
    rows = [[cell for cell in cells if text_of(cell) not in ("otherwise", "else")] for cells in node.rows]
    if any(len(cells) < 2 for cells in rows[:-1]):
        raise Unsupported("a condition of these cases is in words", node)
    values = algebra.alike(reader, [reader.expr(cells[0]) for cells in rows], "chooses between", node)
    conditions = [
        Group(node.span, "", "", tuple(cells[1:]), (",",) * (len(cells) - 2)) for cells in rows if cells[1:]
    ]
    return Cases(tuple(map(reader.statement, conditions)), tuple(values))
