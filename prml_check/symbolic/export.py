"""Expressions as SymPy's own objects."""

from collections.abc import Callable
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from prml_check.maths import expr as tree
from prml_check.maths.expr import Node, Trait

_ASSUMPTIONS = (Trait.INTEGER, Trait.POSITIVE, Trait.NEGATIVE, Trait.NONNEGATIVE, Trait.NONZERO)
_CONSTANTS = {"e": sympy.E, "π": sympy.pi, "∞": sympy.oo}
_RELATIONS = {"=": sympy.Eq, "≠": sympy.Ne, "<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}


def to_sympy(expr: Node) -> sympy.Basic:
    """Sums, integrals, derivatives and limits stay unevaluated, and a defined name is written out.

    What SymPy has no class for is an undefined function with a readable name: `p(x|y)` is
    `Function("p(x|y)")` at the values of x and y, and a vector with an index or an argument is a
    `MatrixFunction`.
    """
    return _CONVERSIONS[type(expr)](expr)


def _all(nodes: tuple[Node, ...]) -> list[Any]:
    return [to_sympy(node) for node in nodes]


def _assumptions(traits: tree.Traits) -> dict[str, bool]:
    return {"real": True} | {trait.value: True for trait in _ASSUMPTIONS if trait in traits}


class MatrixFunction(sympy.MatrixExpr):  # type: ignore[misc]
    """A vector or matrix that depends on indices or arguments: a name, its sizes, and then those."""

    @property
    def shape(self) -> tuple[Any, Any]:
        return self.args[1], self.args[2]

    def _entry(self, i: Any, j: Any, **_: Any) -> Any:
        return sympy.Function(self.args[0].name, real=True)(*self.args[3:], i, j)

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0].name}({', '.join(map(printer.doprint, self.args[3:]))})"

    def _latex(self, printer: Any) -> str:
        return str(printer.doprint(sympy.Function(self.args[0].name)(*self.args[3:])))


def _applied(name: str, args: list[Any], shape: tree.Shape | None, **assumptions: bool) -> Any:
    if shape:
        return MatrixFunction(sympy.core.symbol.Str(name), *_all(shape), *args)
    return sympy.Function(name, **assumptions)(*args)


def _symbol(node: tree.Sym) -> Any:
    name = node.name.rstrip("_")
    if node.dims:
        return (
            _applied(name, _all(node.index), node.dims)
            if node.index
            else sympy.MatrixSymbol(name, *_all(node.dims))
        )
    if node.index:
        return sympy.IndexedBase(name, **_assumptions(node.traits))[tuple(_all(node.index))]
    return sympy.Symbol(name, **_assumptions(node.traits))


def _call(node: tree.Call) -> Any:
    name, index, args = node.name.rstrip("_"), _all(node.index), _all(node.args)
    if not any(node.orders):
        return _applied(name, index + args, node.dims, **_assumptions(node.traits))
    moving = [i for i, order in enumerate(node.orders) if order]
    places = [
        sympy.Dummy("u", real=True) if i in moving and not arg.is_Symbol else arg
        for i, arg in enumerate(args)
    ]
    places = [
        sympy.Dummy("u", real=True) if i in moving and sum(other.has(arg) for other in places) > 1 else arg
        for i, arg in enumerate(places)
    ]
    body = _applied(name, index + places, node.dims, **_assumptions(node.traits))
    found = sympy.Derivative(body, *((places[i], node.orders[i]) for i in moving))
    changed = [i for i in moving if places[i] != args[i]]
    return sympy.Subs(found, [places[i] for i in changed], [args[i] for i in changed]) if changed else found


def _as_scalar(value: Any, node: tree.Expr) -> Any:
    return sympy.Trace(value) if value.is_Matrix and not node.shape else value


def _as_matrix(value: Any) -> Any:
    return value if value.is_Matrix else sympy.ImmutableMatrix([[value]])


class MatrixBinder(sympy.MatrixExpr):  # type: ignore[misc]
    """Lets a sum, integral or derivative of matrices, which SymPy takes for a scalar, join other matrices."""

    @property
    def shape(self) -> tuple[Any, Any]:
        return self.args[1], self.args[2]

    def doit(self, **hints: Any) -> Any:
        found = self.args[0].doit(**hints)
        return (
            found
            if isinstance(found, sympy.MatrixExpr | sympy.MatrixBase)
            else MatrixBinder(found, *self.shape)
        )

    def _sympystr(self, printer: Any) -> str:
        return str(printer.doprint(self.args[0]))

    _latex = _sympystr


def _shaped(value: Any, node: tree.Expr) -> Any:
    return MatrixBinder(value, *_all(node.shape)) if node.shape else value


def _binder(kind: Any) -> Callable[[tree.Binder], Any]:
    def convert(node: tree.Binder) -> Any:
        var, body = to_sympy(node.var), to_sympy(node.body)
        if node.lower and node.upper:
            ends = _all((node.lower, node.upper))
        elif kind is sympy.Integral and not node.var.dims:
            traits = node.var.traits
            top = 1 if Trait.PROBABILITY in traits else 0 if Trait.NEGATIVE in traits else sympy.oo
            ends = [0 if Trait.NONNEGATIVE in traits else -sympy.oo, top]
        else:
            return _applied(f"{type(node).__name__}OverAll", [sympy.Lambda(var, body)], node.shape)
        if kind is None:
            return sympy.Function(type(node).__name__)(sympy.Lambda(var, body), *ends)
        return _shaped(kind(body, (var, *ends)), node)

    return convert


def _events(node: tree.Prob | tree.Expect, events: tuple[tree.Event, ...]) -> str:
    sides = (",".join(str(to_sympy(event.slot)) for event in side) for side in (events, node.given))
    return f"{node.measure}({'|'.join(filter(None, sides))})"


def _probability(node: tree.Prob) -> Any:
    values = [event.value for event in node.events + node.given]
    return sympy.Function(_events(node, node.events), positive=True)(*_all((*values, *node.parameters)))


def _expectation(node: tree.Expect) -> Any:
    conditions = _all((*(event.value for event in node.given), *node.parameters))
    return _applied(f"E[{_events(node, node.over)}]", [to_sympy(node.body), *conditions], node.shape)


def _average(node: tree.Average) -> Any:
    name = f"E[{to_sympy(node.var)} ~ {node.law.family}]"
    return _applied(name, _all((node.body, *node.law.parameters)), node.shape)


def _blocks(node: tree.Blocks) -> Any:
    cells = _all(node.cells)
    rows = [cells[i : i + node.width] for i in range(0, len(cells), node.width)]
    if not any(cell.shape for cell in node.cells):
        return sympy.ImmutableMatrix(rows)
    return sympy.BlockMatrix([list(map(_as_matrix, row)) for row in rows])


def _block(node: tree.Block) -> Any:
    spans = (
        (sum(_all(parts[:i])), sum(_all(parts[: i + 1])))
        for parts, i in ((node.heights, node.row), (node.widths, node.column))
    )
    return _as_scalar(sympy.MatrixSlice(to_sympy(node.body), *spans), node)


def _tabulate(node: tree.Tabulate) -> Any:
    row, column = _all((node.row, node.column))
    body = to_sympy(node.body).xreplace({row: row + 1, column: column + 1})
    return sympy.FunctionMatrix(*_all(node.dims), sympy.Lambda((row, column), body))


def _cases(node: tree.Cases) -> Any:
    return _shaped(
        sympy.Piecewise(*zip(_all(node.values), [*_all(node.conditions), True], strict=False)), node
    )


def _function(node: tree.Apply) -> Any:
    if node.function == "logabs":
        return sympy.log(abs(to_sympy(node.args[0])))
    return getattr(sympy, node.function)(*_all(node.args))


def _power(node: tree.Pow) -> Any:
    base, exponent = _all((node.base, node.exponent))
    if (
        not node.shape
        and exponent.is_Rational
        and exponent.q % 2
        and exponent.q > 1
        and not base.is_nonnegative
    ):
        return sympy.real_root(base, exponent.q) ** exponent.p
    return base**exponent


def _limit(node: tree.Subs) -> Any:
    body, var, point = _all((node.body, node.var, node.point))
    if isinstance(node, tree.Limit) or point.is_infinite:
        return _shaped(sympy.Limit(body, var, point, getattr(node, "side", "") or "+-"), node)
    return _shaped(sympy.Subs(body, var, point), node)


def _for_all(node: tree.ForAll) -> Any:
    var = to_sympy(node.var)
    ends = [
        relation(var, to_sympy(end))
        for relation, end in ((sympy.Ge, node.lower), (sympy.Le, node.upper))
        if end
    ]
    premise = sympy.And(*ends, *_all((node.condition,) if node.condition else ()))
    return sympy.Function("ForAll")(var, sympy.Implies(premise, to_sympy(node.body)))


def _up_to_constant(node: tree.UpToConstant) -> Any:
    left, right = _all((node.left, node.right))
    constant = (
        sympy.Symbol("const")
        if node.sign == "∝" or not node.left.shape
        else sympy.MatrixSymbol("const", *left.shape)
    )
    return sympy.Eq(left, constant * right if node.sign == "∝" else right + constant, evaluate=False)


def _independent(node: tree.Independent) -> Any:
    return sympy.Function("Independent")(
        *(sympy.Tuple(*_all(side)) for side in (node.left, node.right, node.given))
    )


def _product(node: tree.Mul | tree.MatMul) -> Any:
    return _as_scalar(
        (sympy.MatMul if any(f.shape for f in node.factors) else sympy.Mul)(*_all(node.factors)), node
    )


_CONVERSIONS: dict[type[Node], Callable[[Any], Any]] = {
    tree.Num: lambda node: sympy.Rational(node.value.numerator, node.value.denominator),
    tree.Constant: lambda node: _CONSTANTS[node.name],
    tree.Sym: _symbol,
    tree.Call: _call,
    tree.Named: lambda node: to_sympy(node.value),
    tree.Add: lambda node: (sympy.MatAdd if node.shape else sympy.Add)(*_all(node.terms)),
    tree.Mul: _product,
    tree.Pow: _power,
    tree.Apply: _function,
    tree.Delta: lambda node: sympy.KroneckerDelta(*_all((node.left, node.right))),
    tree.Cases: _cases,
    tree.Identity: lambda node: sympy.Identity(to_sympy(node.dims.rows)),
    tree.Zeros: lambda node: sympy.ZeroMatrix(*_all(node.dims)),
    tree.MatMul: _product,
    tree.Transpose: lambda node: sympy.Transpose(to_sympy(node.body)),
    tree.Trace: lambda node: sympy.Trace(_as_matrix(to_sympy(node.body))),
    tree.Det: lambda node: sympy.Determinant(_as_matrix(to_sympy(node.body))),
    tree.Entry: lambda node: MatrixElement(
        to_sympy(node.body), to_sympy(node.row) - 1, to_sympy(node.column) - 1
    ),
    tree.Tabulate: _tabulate,
    tree.Blocks: _blocks,
    tree.Block: _block,
    tree.Sum: _binder(sympy.Sum),
    tree.Product: _binder(sympy.Product),
    tree.Integral: _binder(sympy.Integral),
    tree.Maximum: _binder(None),
    tree.Subs: _limit,
    tree.Limit: _limit,
    tree.Derivative: lambda node: _shaped(sympy.Derivative(*_all((node.body, node.var))), node),
    tree.Prob: _probability,
    tree.Expect: _expectation,
    tree.Density: lambda node: to_sympy(node.formula),
    tree.Average: _average,
    tree.Relation: lambda node: _RELATIONS[node.sign](*_all((node.left, node.right)), evaluate=False),
    tree.UpToConstant: _up_to_constant,
    tree.AllOf: lambda node: sympy.And(*_all(node.parts)),
    tree.AnyOf: lambda node: sympy.Or(*_all(node.parts)),
    tree.Independent: _independent,
    tree.ForAll: _for_all,
}
