"""What a claim tells of signs by being defined, and by how it is written."""

from dataclasses import replace
from typing import NamedTuple

from prml_check.maths.distributions import DEFINITE, DISTRIBUTIONS
from prml_check.maths.expr import (
    Add,
    AnyOf,
    Apply,
    Binder,
    Cases,
    Density,
    Det,
    Expr,
    ForAll,
    Integral,
    MatMul,
    Mul,
    Named,
    Node,
    Num,
    Pow,
    Product,
    Relation,
    Sum,
)
from prml_check.maths.substitute import bound_symbols, substitute
from prml_check.symbolic import binders, definite, determinants, facts, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy
from prml_check.symbolic.signs import Sign
from prml_check.symbolic.world import World, attempt, current, inside, remembered


class Requirement(NamedTuple):
    """Of a matrix, POSITIVE means definite and NONZERO invertible. It holds for all the `variables`."""

    expr: Expr
    sign: Sign
    variables: tuple[Dummy, ...] = ()


@remembered
def evident_sign(expr: Expr) -> Sign:
    """Sees the squares that multiplying out would hide."""
    found = Sign.ANY
    match expr:
        case Add(terms):
            found = Sign.ZERO
            for term in terms:
                found = found.plus(evident_sign(term))
        case Mul(factors):
            found = Sign.POSITIVE
            for factor in factors:
                found = found.times(evident_sign(factor))
        case Pow(base, Num(k)) if not base.shape and k.denominator == 1:
            found = evident_sign(base).raised(k)
        case MatMul((first, *middle, last)) if words.transpose(forms.normal(first)) == forms.normal(last):
            inner = (
                evident_sign(MatMul(tuple(middle)) if len(middle) > 1 else middle[0])
                if middle
                else Sign.POSITIVE
            )
            found = inner.times(Sign.NONNEGATIVE)
        case Named(source=""):
            found = evident_sign(expr.value)
        case Sum() | Integral() if binders.is_forward(var := binders.variable_of(expr)):
            found = evident_sign(substitute(expr.body, {expr.var.name: var})).times(Sign.NONNEGATIVE)
    return found if found.positive or found.negative else found.meet(definite.form(forms.normal(expr)))


def _own(node: Node) -> list[Requirement]:
    match node:
        case Apply("log", (inner,)):
            return [Requirement(inner, Sign.POSITIVE)]
        case Det(body):
            return [Requirement(body, Sign.ANY)]
        case Pow(base, Num(k)) if k.denominator % 2 == 0:
            return [Requirement(base, Sign.POSITIVE if k < 0 or base.shape else Sign.NONNEGATIVE)]
        case Pow(base, Num(k)) if k < 0:
            return [Requirement(base, Sign.NONZERO)]
        case Pow(base, exponent) if not isinstance(exponent, Num):
            return [Requirement(base, Sign.ANY)]
        case Density(family, value, parameters, _, conditions):
            row = DISTRIBUTIONS[family]
            pairs = zip((row.value, *row.parameters), (value, *parameters), strict=True)
            found = [Requirement(expr, Sign.POSITIVE) for argument, expr in pairs if argument == DEFINITE]
            for clause in (clause for condition in conditions for clause in facts.clauses(condition)):
                if isinstance(relation := clause.statement, Relation) and relation.sign != "=":
                    found.append(
                        Requirement(facts.gap_of(relation), signs.RELATIONS[relation.sign], clause.variables)
                    )
            return found
    return []


@remembered
def requirements(node: Node) -> tuple[Requirement, ...]:
    if isinstance(node, Cases | AnyOf | ForAll) or (isinstance(node, Named) and node.source):
        return ()
    if isinstance(node, Binder):
        return _under_binder(node)
    hidden = {var.name for var in bound_symbols(node)} | (node.var.free if hasattr(node, "law") else set())  # type: ignore[attr-defined]
    children = [node.value, *node.parameters] if isinstance(node, Density) else node.children()
    below = [found for child in children if not isinstance(child, Num) for found in requirements(child)]
    return tuple(dict.fromkeys(found for found in below + _own(node) if hidden.isdisjoint(found.expr.free)))


def _under_binder(node: Binder) -> tuple[Requirement, ...]:
    found = requirements(node.body)
    if not found or not (var := attempt(binders.variable_of, node)):
        return ()
    length = binders.length_of(var)
    is_filled = length is None or signs.sign(length).within(Sign.POSITIVE if var.summed else Sign.NONZERO)
    kept = []
    for expr, sign, variables in found:
        if node.var.name not in expr.free.union(*(other.free for other in variables)):
            kept += [Requirement(expr, sign, variables)] * is_filled
        elif (
            isinstance(node, Sum | Product)
            and var.lower
            and not any(node.var.name in v.free for v in variables)
        ):
            index = replace(var, name=f"#r{len(variables)}")
            kept.append(Requirement(substitute(expr, {node.var.name: index}), sign, (index, *variables)))
    return tuple(kept)


@remembered
def _assume(requirement: Requirement, nonzero: bool) -> World:
    expr, sign, variables = requirement
    world = current()
    poly = forms.normal(expr)
    known = definite.form(poly)
    if known.positive or not poly.terms:
        return world
    sign = sign.meet(evident_sign(expr))
    if expr.shape:
        if variables or sign == Sign.ANY:
            return world
        if sign.positive:
            return replace(world, definite=(*world.definite, poly))
        if sign.nonzero and not definite.is_invertible(poly):
            return facts.with_bound(determinants.determinant(poly), Sign.NONZERO)
        return world
    if known.within(sign) or sign in (Sign.ANY, Sign.NONE) or (sign == Sign.NONZERO and not nonzero):
        return world
    return facts.assume_sign(facts.Clause(Relation("=", expr, expr), "", variables), expr, sign)


def where_defined(node: Node, nonzero: bool) -> World:
    """Assumes that all of `node` is defined. Without `nonzero`, a denominator tells nothing."""
    world = current()
    for requirement in requirements(node):
        if nonzero or requirement.sign != Sign.NONZERO or requirement.expr.shape:
            with inside(world):
                world = attempt(_assume, requirement, nonzero) or world
    return world
