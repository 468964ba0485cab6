"""The built-in functions of a whole vector or matrix. A new one is a new row."""

from collections.abc import Callable

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import add, div, exp, inverse, log, mul, neg, number, sub, transpose
from prml_check.maths.expr import ONE, Apply, Det, Entry, Expr, Maximum, Shape, Sum, Trace, sizes
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.reader import Reader

OfArray = Callable[[Reader, Expr, Syntax], Expr]


def _trace(reader: Reader, matrix: Expr, where: Syntax) -> Expr:
    return Trace(algebra.square_matrix(reader, matrix, "takes the trace of", where))


def _determinant(reader: Reader, matrix: Expr, where: Syntax) -> Expr:
    return Det(algebra.square_matrix(reader, matrix, "takes the determinant of", where))


def _sum_of_exponentials(x: Expr) -> Expr:
    i, j = algebra.counters(x)
    rows, columns = sizes(x)
    if algebra.is_row(x):
        return Sum(j, exp(Entry(x, ONE, j)), ONE, columns)
    return Sum(i, exp(Entry(x, i, ONE)), ONE, rows)


def _softmax(reader: Reader, x: Expr, where: Syntax) -> Expr:
    if algebra.rank(x) == 2:
        raise Unsupported("it is not clear whether this softmax is of rows or of columns", where)
    total = _sum_of_exponentials(x)
    return algebra.tabulate(sizes(x), lambda i, j: div(exp(Entry(x, i, j)), total), x, *algebra.counters(x))


def _log_sum_exp(reader: Reader, x: Expr, where: Syntax) -> Expr:
    if algebra.rank(x) == 2:
        raise Unsupported("it is not clear whether this sum is of rows or of columns", where)
    return log(_sum_of_exponentials(x))


def _stacked_columns(reader: Reader, matrix: Expr, where: Syntax) -> Expr:
    rows, columns = sizes(matrix)

    def entry(position: Expr, _: Expr) -> Expr:
        column, row = algebra.block_and_place(position, rows)
        return Entry(matrix, row, column)

    return algebra.tabulate(Shape(mul(columns, rows), ONE), entry, matrix)


def extreme_entry(word: str, x: Expr, where: Syntax) -> Expr:
    """The max or min of a vector."""
    if algebra.rank(x) != 1:
        raise Unsupported(f"it is not clear what this {word} is over", where)
    column, k = x if algebra.is_column(x) else transpose(x), algebra.counters(x)[0]
    if word == "max":
        return Maximum(k, Entry(column, k, ONE), ONE, sizes(column).rows)
    return neg(Maximum(k, neg(Entry(column, k, ONE)), ONE, sizes(column).rows))


def cross_product(left: Expr, right: Expr) -> Expr:
    def entry(row: Expr, _: Expr) -> Expr:
        j, k = (add(Apply("Mod", (add(row, number(ahead)), number(3))), ONE) for ahead in (0, 1))
        return sub(*(mul(Entry(left, a, ONE), Entry(right, b, ONE)) for a, b in ((j, k), (k, j))))

    return algebra.tabulate(sizes(left), entry, left, right)


OF_ARRAYS: dict[str, OfArray] = {
    **dict.fromkeys(["Tr", "tr", "trace", "Trace"], _trace),
    **dict.fromkeys(["det", "Det"], _determinant),
    **dict.fromkeys(["diag", "Diag"], lambda reader, x, where: algebra.diagonal(x)),
    **dict.fromkeys(["softmax", "Softmax"], _softmax),
    **dict.fromkeys(["logsumexp", "LSE"], _log_sum_exp),
    "logdet": lambda reader, x, where: log(_determinant(reader, x, where)),
    "adj": lambda reader, x, where: mul(_determinant(reader, x, where), inverse(x)),
    "vec": _stacked_columns,
}
# Those that leave a scalar as it is.
KEEP_SCALARS = frozenset({"Tr", "tr", "trace", "Trace", "det", "Det", "diag", "Diag", "vec"})
