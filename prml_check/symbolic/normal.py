"""From an expression to its normal form, which equals it wherever it is defined."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from prml_check.maths import expr as tree
from prml_check.maths.expr import Expr, Node, Shape
from prml_check.maths.substitute import substitute
from prml_check.symbolic import (
    binders,
    blocks,
    derivatives,
    determinants,
    equations,
    expectations,
    functions,
    inverses,
    limits,
    nodes,
    powers,
    probability,
    sums,
    words,
)
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Poly, atom, constant, plain, product, total
from prml_check.symbolic.world import Undefined, cite, current, remembered


@remembered
def normal(expr: Expr) -> Poly:
    return _FORMS[type(expr)](expr)


def canonical(expr: Expr) -> Expr:
    """One spelling for an index, a size or an argument."""
    poly = powers.cancelled(normal(expr))
    return tree.Zeros(dimensions(expr.shape)) if expr.shape and not poly.terms else poly.expr


def dimensions(shape: Shape) -> Shape:
    return Shape(normal(shape.rows).expr, normal(shape.columns).expr)


def unit(node: Expr) -> Poly:
    """An expression that no rule takes apart, unless an assumed equation gives its value."""
    found = atom(node)
    return (current().rewrites and equations.rewritten(found)) or plain(found)


def put(poly: Poly, values: Mapping[str, Expr]) -> Poly:
    """The normal form after a substitution."""
    return poly.replaced(
        lambda part: None if part.free.isdisjoint(values) else normal(substitute(part.node, values))
    )


def unfolded(node: tree.Named) -> Poly:
    cite(node.source)
    return normal(node.value)


def _leaf(node: Any) -> Poly:
    node = node.map(canonical)
    if node.shape:
        node = replace(node, dims=dimensions(node.dims))
    if isinstance(node, tree.Call) and not any(node.orders):
        node = replace(node, orders=())
    return blocks.cut(unit(node))


def _constant(node: tree.Constant) -> Poly:
    if node == tree.INFINITY:
        raise Undefined
    return powers.exp(UNITY) if node == tree.EULER else plain(atom(node))


def _named(node: tree.Named) -> Poly:
    """A defined name stays folded: which definitions to open is the search's choice."""
    return blocks.cut(unit(node)) if node.source else normal(node.value)


def _power(node: tree.Pow) -> Poly:
    if node.shape:
        return inverses.power(normal(node.base), normal(node.exponent), dimensions(node.shape))
    return powers.power_of(node.base, normal(node.exponent))


def _density(node: tree.Density) -> Poly:
    cite(Rule.DENSITY)
    return probability.support(node) * normal(node.formula)


def _transpose(node: tree.Transpose) -> Poly:
    if not isinstance(node.body, tree.Sym | tree.Call | tree.Named | nodes.Embed):
        cite(Rule.TRANSPOSE)
    return words.transpose(normal(node.body))


def _maximum(node: tree.Maximum) -> Poly:
    var = binders.variable_of(node)
    return unit(
        tree.Maximum(var, canonical(substitute(node.body, {node.var.name: var})), var.lower, var.upper)
    )


_FORMS: dict[type[Node], Callable[[Any], Poly]] = {
    tree.Num: lambda node: constant(node.value),
    tree.Constant: _constant,
    tree.Sym: _leaf,
    tree.Call: _leaf,
    tree.Named: _named,
    tree.Add: lambda node: total(map(normal, node.terms)),
    tree.Mul: lambda node: product(map(normal, node.factors)),
    tree.Pow: _power,
    tree.Apply: lambda node: functions.apply(node),
    tree.Delta: lambda node: functions.delta(normal(node.left) - normal(node.right)),
    tree.Cases: lambda node: functions.cases(node.conditions, node.values),
    tree.Identity: lambda node: blocks.cut(words.identity(dimensions(node.dims).rows)),
    tree.Zeros: lambda node: NOUGHT,
    tree.MatMul: lambda node: product(map(normal, node.factors)),
    tree.Transpose: _transpose,
    tree.Trace: lambda node: words.trace(normal(node.body)),
    tree.Det: lambda node: determinants.determinant(normal(node.body)),
    tree.Entry: lambda node: blocks.entry(normal(node.body), node.row, node.column, tree.sizes(node.body)),
    tree.Tabulate: lambda node: blocks.tabulate(node),
    tree.Blocks: lambda node: blocks.assemble(node),
    tree.Block: lambda node: blocks.block(node),
    tree.Sum: lambda node: binders.evaluate(node),
    tree.Integral: lambda node: binders.evaluate(node),
    tree.Product: lambda node: sums.multiply_over(node),
    tree.Maximum: _maximum,
    tree.Subs: lambda node: limits.at_point(node),
    tree.Limit: lambda node: limits.at_point(node),
    tree.Derivative: lambda node: derivatives.evaluate(node),
    tree.Prob: lambda node: probability.conditional(node),
    tree.Expect: lambda node: expectations.expect(node),
    tree.Density: _density,
    tree.Average: lambda node: expectations.average(node),
    nodes.Dummy: lambda node: blocks.cut(plain(atom(node))),
    nodes.Embed: lambda node: blocks.embed(node.first, node.dims.columns, node.dims.rows),
    nodes.Partial: lambda node: derivatives.partial(node.body, node.steps),
}
