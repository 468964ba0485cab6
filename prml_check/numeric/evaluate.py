"""The value of each kind of node."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from itertools import accumulate
from typing import Any, TypeVar

from flint import arb, arb_mat, ctx

from prml_check.maths import expr as tree
from prml_check.maths.distributions import DEFINITE, DISTRIBUTIONS
from prml_check.numeric import averages, functions, integrals, limits, probability, statements, sums
from prml_check.numeric.balls import (
    Order,
    Value,
    ball,
    cholesky,
    entries,
    identity,
    matrix,
    ordered,
    snap,
)
from prml_check.numeric.derivatives import bits_lost, derivative
from prml_check.numeric.elementary import FUNCTIONS, PLATEAUS, matrix_power, power
from prml_check.numeric.failures import NoValueError, StuckError, TooLargeError, UndefinedError
from prml_check.numeric.instance import Cell, Index, Instance
from prml_check.numeric.scope import Run, Scope, Work
from prml_check.numeric.tables import free_value

N = TypeVar("N", bound=tree.Node)
Rule = Callable[[N, Scope], Value]

CONSTANTS = {"e": arb.const_e, "π": arb.pi, "∞": arb.pos_inf}


def working_bits(instance: Instance) -> int:
    """Enough for the instance's accuracy to survive its claim's differences and limits."""
    accuracy, survey = instance.accuracy, instance.survey
    bits = max(2 * accuracy, accuracy + 64 + bits_lost(accuracy, survey.order))
    return bits + 5 * accuracy * survey.has_limit


def precision(instance: Instance) -> AbstractContextManager[None]:
    return ctx.workprec(working_bits(instance))


def start(instance: Instance, work: Work, pinned: Mapping[Cell, arb] | None = None) -> Scope:
    return Scope(Run(instance, work, RULES, pinned=pinned or {}))


def _lookup(scope: Scope, symbol: tree.Sym, index: Index) -> Value:
    binding = scope.find(symbol.name)
    if binding is None:
        return free_value(scope, symbol, index)
    return binding(scope, symbol, index) if callable(binding) else binding


def _finite(value: arb) -> arb:
    if not value.is_finite():
        raise UndefinedError if value.is_nan() else TooLargeError
    return value


def _extreme(node: tree.Expr, value: arb, scope: Scope) -> arb:
    """Sums inside a sweep are not watched for faint terms, so a tiny or huge constant counts as one."""
    run = scope.run
    if run.sweeping and not node.free and value != 0:
        run.faintest = min(run.faintest, value.abs_upper(), (1 / value).abs_upper())
    return value


def _multiply(node: tree.Mul, scope: Scope) -> Value:
    factors = iter(node.factors)
    result: Any = scope.value(next(factors))
    for factor in factors:
        value = scope.value(factor)
        try:
            result = result * value
        except ValueError:
            raise StuckError("a matrix stands where a number has to") from None
    return result  # type: ignore[no-any-return]


def _power(node: tree.Pow, scope: Scope) -> Value:
    base, exponent = scope.value(node.base), scope.scalar(node.exponent)
    if isinstance(base, arb):
        return _extreme(node, _finite(power(base, exponent)), scope)
    scope.run.work.spend(base.nrows() ** 3 // 8)
    return matrix_power(base, exponent)


def _apply(node: tree.Apply, scope: Scope) -> Value:
    arguments = [scope.scalar(argument) for argument in node.args]
    value, run = _finite(FUNCTIONS[node.function](*arguments)), scope.run
    if node.function in PLATEAUS and not run.sweeping and arguments[0] != 0:
        gap = abs(value) - PLATEAUS[node.function]
        if gap.abs_upper() < run.faintest:
            run.faintest = gap.abs_lower()
    return _extreme(node, value, scope)


def _cases(node: tree.Cases, scope: Scope) -> Value:
    taken = next((at for at, test in enumerate(node.conditions) if scope.holds(test)), len(node.conditions))
    if taken == len(node.values):
        raise UndefinedError
    scope.run.branches.add((node, taken))
    return scope.value(node.values[taken])


def _delta(node: tree.Delta, scope: Scope) -> Value:
    return arb(int(ordered(scope.value(node.left), scope.value(node.right)) is Order.EQUAL))


def _shaped(node: tree.Expr, value: arb_mat) -> Value:
    return value if node.shape else value[0, 0]


def _matmul(node: tree.MatMul, scope: Scope) -> Value:
    result = matrix(scope.value(node.factors[0]))
    for factor in node.factors[1:]:
        right = matrix(scope.value(factor))
        if result.ncols() != right.nrows():
            raise UndefinedError
        result = result * right
    scope.run.work.done += result.nrows() * result.ncols() // 4
    return _shaped(node, result)


def _square(node: tree.Trace | tree.Det, scope: Scope) -> arb_mat:
    value = matrix(scope.value(node.body))
    if value.nrows() != value.ncols():
        raise UndefinedError
    return value


def _entry(node: tree.Entry, scope: Scope) -> Value:
    body, (row, column) = matrix(scope.value(node.body)), scope.index((node.row, node.column))
    if not (1 <= row <= body.nrows() and 1 <= column <= body.ncols()):
        raise UndefinedError(node.row if not 1 <= row <= body.nrows() else node.column)
    return body[row - 1, column - 1]


def _tabulate(node: tree.Tabulate, scope: Scope) -> Value:
    height, width = scope.size(node.dims)
    rows = (scope.bind(node.row.name, arb(i + 1)) for i in range(height))
    cells = [row.bind(node.column.name, arb(j + 1)).scalar(node.body) for row in rows for j in range(width)]
    return arb_mat(height, width, cells)


def _blocks(node: tree.Blocks, scope: Scope) -> Value:
    cells = [matrix(scope.value(cell)).tolist() for cell in node.cells]
    bands = (cells[i : i + node.width] for i in range(0, len(cells), node.width))
    try:
        return arb_mat(
            [[x for part in row for x in part] for band in bands for row in zip(*band, strict=True)]
        )
    except ValueError:
        raise UndefinedError from None


def _block(node: tree.Block, scope: Scope) -> Value:
    def extent(sizes: tuple[tree.Expr, ...], k: int) -> slice:
        edges = [0, *accumulate(map(scope.integer, sizes))]
        if edges[k + 1] <= edges[k]:
            raise UndefinedError(sizes[k])
        return slice(edges[k], edges[k + 1])

    rows, columns = extent(node.heights, node.row), extent(node.widths, node.column)
    return _shaped(node, arb_mat([row[columns] for row in matrix(scope.value(node.body)).tolist()[rows]]))


def _density(node: tree.Density, scope: Scope) -> Value:
    row = DISTRIBUTIONS[node.family]
    for argument, part in zip((row.value, *row.parameters), (node.value, *node.parameters), strict=True):
        if isinstance(part, tree.Sym) and argument.traits <= part.traits:
            continue
        # Differences move one entry at a time, which leaves no matrix symmetric.
        if argument is DEFINITE and not scope.run.lost_bits and cholesky(matrix(scope.value(part))) is None:
            raise UndefinedError(part)
        if tree.Trait.INTEGER in argument.traits and not all(
            snap(x).is_integer() for x in entries(scope.value(part))
        ):
            raise UndefinedError(part)
    for condition in node.conditions:
        if not scope.holds(condition):
            raise UndefinedError(condition)
    return scope.value(node.formula)


def _shared(rule: Rule[N]) -> Rule[N]:
    """For costly nodes: an equal node, as on the other side of a step, is not computed again.

    Nor is one that turned out to have no value.
    """

    def remembered(node: N, scope: Scope) -> Value:
        if node not in scope.memo:
            try:
                scope.memo[node] = rule(node, scope)
            except NoValueError as error:
                scope.memo[node] = error
        found: Value | NoValueError = scope.memo[node]
        if isinstance(found, NoValueError):
            raise found.with_traceback(None)
        return found

    return remembered


RULES: dict[type, Rule[Any]] = {
    tree.Num: lambda node, scope: _extreme(node, ball(node.value), scope),
    tree.Constant: lambda node, scope: CONSTANTS[node.name](),
    tree.Sym: lambda node, scope: _lookup(scope, node, scope.index(node.index)),
    tree.Call: functions.call,
    tree.Named: _shared(lambda node, scope: scope.value(node.value)),
    tree.Add: lambda node, scope: sums.add_up([scope.value(term) for term in node.terms], scope.run),
    tree.Mul: _multiply,
    tree.Pow: _power,
    tree.Apply: _apply,
    tree.Delta: _delta,
    tree.Cases: _cases,
    tree.Identity: lambda node, scope: identity(scope.size(node.dims)[0]),
    tree.Zeros: lambda node, scope: arb_mat(*scope.size(node.dims)),
    tree.MatMul: _matmul,
    tree.Transpose: lambda node, scope: matrix(scope.value(node.body)).transpose(),
    tree.Trace: lambda node, scope: _square(node, scope).trace(),
    tree.Det: lambda node, scope: _square(node, scope).det(),
    tree.Entry: _entry,
    tree.Tabulate: _tabulate,
    tree.Blocks: _blocks,
    tree.Block: _block,
    tree.Sum: sums.summation,
    tree.Product: sums.multiplication,
    tree.Maximum: sums.maximum,
    tree.Integral: _shared(integrals.integral),
    tree.Subs: limits.substitution,
    tree.Limit: _shared(limits.limit),
    tree.Derivative: _shared(lambda node, scope: derivative(node, scope, _lookup)),
    tree.Prob: _shared(probability.probability),
    tree.Expect: _shared(probability.expectation),
    tree.Density: _density,
    tree.Average: _shared(averages.average),
    tree.Relation: statements.comparison,
    tree.UpToConstant: statements.comparison,
    tree.AllOf: statements.all_of,
    tree.AnyOf: statements.any_of,
    tree.Independent: probability.independence,
    tree.ForAll: statements.for_all,
}
