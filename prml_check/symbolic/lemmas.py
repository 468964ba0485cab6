"""Instances of classical inequalities, read off an expression's shape. Each is something nonnegative."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from prml_check.maths import build
from prml_check.maths.expr import (
    ONE,
    Add,
    Apply,
    Average,
    Call,
    Expect,
    Expr,
    Integral,
    MatMul,
    Mul,
    Named,
    Num,
    Pow,
    Sum,
    Trait,
)
from prml_check.maths.substitute import substitute
from prml_check.symbolic import binders, domain, expectations, powers, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import Poly, plain, total

Lemma = tuple[Expr, Rule]
Mean = Callable[[Expr], Expr]


def _curvature(expr: Expr) -> tuple[int, Expr, Mean] | None:
    """1 for a convex function and −1 for a concave one, its argument, and the function."""
    match expr:
        case Apply("log" | "exp" | "Abs" as name, (inner,)):
            return -1 if name == "log" else 1, inner, lambda x: Apply(name, (x,))
        case Pow(base, Num(k)) if not base.shape and (
            (k > 0 and k % 2 == 0) or domain.evident_sign(base).positive
        ):
            return -1 if 0 < k < 1 else 1, base, lambda x: Pow(x, Num(k))
        case Call(args=(inner,)) if not any(expr.orders) and expr.traits & {Trait.CONVEX, Trait.CONCAVE}:
            return 1 if Trait.CONVEX in expr.traits else -1, inner, lambda x: replace(expr, args=(x,))
    return None


def _factors(expr: Expr) -> list[Expr]:
    return [part for factor in expr.factors for part in _factors(factor)] if isinstance(expr, Mul) else [expr]


def _weight(factors: list[Expr]) -> Expr | None:
    """The absolute value of their product, if its sign is known."""
    weight = build.mul(*factors)
    known = domain.evident_sign(weight)
    return weight if known.nonnegative else build.neg(weight) if known.nonpositive else None


def _opened(expr: Expr) -> tuple[Expr, Mean] | None:
    """The body of a sum, integral or mean, and the same operation on another body."""
    if isinstance(expr, Expect) and not any(map(expectations.is_family, expr.over)):
        return _opened(expectations.as_integral(expr))
    if isinstance(expr, Average) and not expr.var.index:
        draw = binders.stand_in(expr.var, expr.free, expr.var.traits)
        law = replace(expr.law, value=draw)
        return substitute(expr.body, {expr.var.name: draw}), lambda body: Average(draw, law, body)
    if isinstance(expr, Sum | Integral) and binders.is_forward(var := binders.variable_of(expr)):
        return substitute(expr.body, {expr.var.name: var}), lambda body: binders.wrap(var, body)
    return None


def _of_mean(body: Expr, mean: Mean) -> Iterator[Lemma]:
    if nested := _opened(body):
        inner, inner_mean = nested
        yield from _of_mean(inner, lambda part: mean(inner_mean(part)))
    factors = _factors(body)
    for i, factor in enumerate(factors):
        curved = _curvature(factor)
        if curved and (weight := _weight(factors[:i] + factors[i + 1 :])):
            bend, x, function = curved
            mass = mean(weight)
            if signs.sign(forms.normal(mass)).positive:
                at_mean = build.mul(mass, function(build.div(mean(build.mul(weight, x)), mass)))
                yield (
                    build.mul(build.number(bend), build.sub(mean(build.mul(weight, factor)), at_mean)),
                    Rule.JENSEN,
                )
    for i in range(len(factors)):
        for j in range(i):
            if weight := _weight([part for k, part in enumerate(factors) if k not in (i, j)]):
                a, b, both = (
                    mean(build.mul(weight, factors[m], factors[n])) for m, n in ((i, i), (j, j), (i, j))
                )
                yield build.sub(build.mul(a, b), build.square(both)), Rule.CAUCHY_SCHWARZ


def in_expression(expr: Expr) -> Iterator[Lemma]:
    if expr.shape:
        return
    match expr:
        case Named(source=""):
            yield from in_expression(expr.value)
        case Add(terms):
            yield from (lemma for term in terms for lemma in in_expression(term))
        case Mul(factors):
            for i, factor in enumerate(factors):
                found = list(in_expression(factor))
                if weight := found and _weight([*factors[:i], *factors[i + 1 :]]):
                    yield from ((build.mul(weight, lemma), rule) for lemma, rule in found)
                else:
                    yield from found
        case Apply("log", (u,)):
            yield build.sub(build.sub(u, ONE), expr), Rule.TANGENT
            yield build.add(expr, build.sub(build.inverse(u), ONE)), Rule.TANGENT
        case Apply("exp", (u,)):
            yield build.sub(expr, build.add(ONE, u)), Rule.TANGENT
        case Pow() | MatMul() | Apply():
            if domain.evident_sign(expr).nonnegative and not signs.sign(forms.normal(expr)).nonnegative:
                yield expr, Rule.SQUARE
            for child in expr.children():
                yield from in_expression(child)  # type: ignore[arg-type]
        case _ if opened := _opened(expr):
            body, mean = opened
            yield from _of_mean(body, mean)
            yield from ((mean(lemma), rule) for lemma, rule in in_expression(body))


def one_logarithm(body: Poly) -> Expr | None:
    """w·ln u, if that is what the normal form of a body has taken apart."""
    weights = body.grouped(lambda term: (term.without(*(x for x in term.atoms if x.kind == "logabs")), term))
    if len(weights) != 1 or not any(part.kind == "logabs" for part in body.atoms):
        return None
    weight = next(iter(weights)).poly
    return build.mul(weight.expr, build.log(powers.exp(body / weight).expr))


def in_normal_form(poly: Poly) -> Iterator[signs.Bound]:
    for part in poly.atoms:
        word = words.letters_of(part) if part.kind == "MatMul" and min(poly.by_power(part)) >= 0 else ()
        for i in range(1, len(word)):
            row, column = words.spell(word[:i]), words.spell(word[i:])
            lengths = (row * words.transpose(row)) * (words.transpose(column) * column)
            if (gap := lengths - plain(part, 2)).terms:
                yield signs.Bound(gap, source=Rule.CAUCHY_SCHWARZ)
    yield from _of_unknown_convex(poly)


def _of_unknown_convex(poly: Poly) -> Iterator[signs.Bound]:
    """Jensen's inequality for the values of one convex function that have a positive coefficient."""
    groups: dict[str, list[tuple[Poly, Expr, Expr]]] = {}
    for part in poly.atoms:
        weight = poly.by_power(part).get(1) if part.kind == "Call" and not part.node.shape else None
        if weight and (curved := _curvature(part.node)) and signs.sign(weight * curved[0]).nonnegative:
            groups.setdefault(repr(curved[2](ONE)), []).append((weight, part.node, curved[1]))
    for members in groups.values():
        mass = total(weight for weight, _, _ in members)
        if len(members) > 1 and signs.sign(mass).nonzero:
            centre = total(weight * forms.normal(x) for weight, _, x in members) / mass
            values = total(weight * forms.normal(call) for weight, call, _ in members)
            at_centre = forms.normal(replace(members[0][1], args=(centre.expr,)))  # type: ignore[call-arg]
            yield signs.Bound(values - mass * at_centre, source=Rule.JENSEN)
