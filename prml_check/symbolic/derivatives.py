"""Differentiation. Everything is a derivative along a direction; a gradient sums those along unit vectors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prml_check.maths import build
from prml_check.maths.expr import ONE, Apply, Call, Derivative, Expr, Prob, Shape, Sym, Trait, Traits, sizes
from prml_check.maths.substitute import rewrite, substitute
from prml_check.symbolic import (
    binders,
    blocks,
    engine,
    functions,
    inverses,
    powers,
    probability,
    signs,
    words,
)
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import INTEGER, Dummy, Partial, Step, rank, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Atom, Poly, Term, Word, atom, plain, product, total
from prml_check.symbolic.world import Undefined, cite, remembered

# Traits that still hold when one entry moves a little.
OPEN_TRAITS = frozenset({Trait.POSITIVE, Trait.NEGATIVE, Trait.NONZERO, Trait.PROBABILITY})


def evaluate(node: Derivative, point: Expr | None = None) -> Poly:
    """It is taken in a copy of the variable, which no given or symmetry holds still."""
    cite(Rule.DERIVATIVE)
    point = point or node.var
    copy = binders.stand_in(node.var, node.free | point.free, _traits_around(point))
    found = gradient(forms.normal(substitute(node.body, {node.var.name: copy})), copy)
    if not copy.index:
        return forms.put(found, {copy.name: point})
    return forms.normal(_restored(found.expr, copy, node.var)) if found.terms else NOUGHT


def _traits_around(point: Expr) -> Traits:
    if isinstance(point, Sym) and (point.index or point.dims):
        return point.traits & OPEN_TRAITS
    if point.shape:
        return frozenset()
    value = forms.normal(point)
    known = signs.sign(value)
    traits = {trait for trait in OPEN_TRAITS & signs.OF_TRAITS.keys() if known.within(signs.OF_TRAITS[trait])}
    is_probability = known.positive and signs.sign(UNITY - value).positive
    return frozenset(traits | {Trait.PROBABILITY} if is_probability else traits)


def _restored(expr: Expr, copy: Sym, var: Sym) -> Expr:
    def member(node: object) -> Sym | None:
        if isinstance(node, Sym) and node.name == copy.name:
            return replace(var, index=node.index)
        return None

    return rewrite(expr, member)


def over_entries(shape: Shape, taken: frozenset[str], term: Callable[[Dummy, Dummy], Poly]) -> Poly:
    """The sum of `term(row, column)` over all the positions in a shape."""
    rows, columns = forms.dimensions(shape)
    taken |= rows.free | columns.free
    i = Dummy(unused_name(taken), (), None, INTEGER, ONE, rows, True)
    j = Dummy(unused_name(taken | {i.name}), (), None, INTEGER, ONE, columns, True)
    return binders.bind_all([var for var in (i, j) if var.upper != ONE], term(i, j))


def unit_matrix(i: Dummy, j: Dummy) -> Poly:
    left, right = (blocks.embed(var, ONE, var.upper or ONE) for var in (i, j))
    return left * words.transpose(right)


def gradient(poly: Poly, var: Sym) -> Poly:
    """Of a scalar, with the variable's shape; of a column by a column, the Jacobian."""
    if not var.dims or not poly.terms:
        return differentiate(poly, var, UNITY)
    if poly.is_matrix and (words.shape_of(poly).columns != ONE or var.dims.columns != ONE):
        raise Undefined

    def part(i: Dummy, j: Dummy) -> Poly:
        direction = unit_matrix(i, j)
        slope = differentiate(poly, var, direction)
        return slope * (words.transpose(direction) if poly.is_matrix else direction)

    return over_entries(var.dims, poly.free | var.free, part)


def differentiate(poly: Poly, var: Sym, along: Poly) -> Poly:
    results = []
    for term, c in poly.terms.items():
        for base, k in term.scalars:
            if var.name in base.free:
                rest = Poly({term.without(base): c * k})
                results.append(rest * powers.atom_power(base, k - 1) * _slope(base, var, along))
        if any(var.name in letter.free for letter in term.word):
            results.append(Poly({Term(term.scalars): c}) * _of_word(term.word, var, along))
    return total(results)


def _of_word(word: Word, var: Sym, along: Poly) -> Poly:
    return total(
        words.spell(word[:i]) * _slope(letter, var, along) * words.spell(word[i + 1 :])
        for i, letter in enumerate(word)
        if var.name in letter.free
    )


@remembered
def _slope(part: Atom, var: Sym, along: Poly) -> Poly:
    node = part.node

    def of(expr: Expr) -> Poly:
        return differentiate(forms.normal(expr), var, along)

    match part.kind:
        case "Sym" | "Dummy" if node.name == var.name:
            same = (forms.normal(build.sub(a, b)) for a, b in zip(node.index, var.index, strict=True))
            return product(map(functions.delta, same)) * along
        case "Dummy":
            return NOUGHT
        case "Add":
            return of(node)
        case "Named":
            return differentiate(forms.unfolded(node), var, along)
        case "Transpose":
            return words.transpose(_slope(atom(node.body), var, along))
        case "MatMul":
            return _of_word(words.letters_of(part), var, along)
        case "Trace":
            return words.trace(_of_word(words.letters_of(part), var, along))
        case "Det":
            return plain(part) * words.trace(inverses.inverse(forms.normal(node.body)) * of(node.body))
        case "Pow" if not node.shape:
            base, exponent = forms.normal(node.base), forms.normal(node.exponent)
            growth = of(node.exponent)
            return plain(part) * (
                exponent * of(node.base) / base + (growth * powers.log(base) if growth.terms else 0)
            )
        case "Pow" if forms.normal(node.exponent).number == -1:
            return -plain(part) * of(node.base) * plain(part)
        case "Product":
            logarithm = powers.log_of(node)
            return plain(part) * differentiate(logarithm, var, along)
        case "Sum" | "Integral":
            return _of_binder(part, var, along)
        case "Call" | "Prob":
            return _chain(node, (), var, along)
        case "Partial":
            return _chain(node.body, node.steps, var, along)
        case "exp":
            return plain(part) * of(node.args[0])
        case "logabs":
            return of(node.args[0]) / powers.argument(part)
        case "Abs":
            return plain(part) * of(node.args[0]) / powers.argument(part)
        case "polygamma" if var.name not in node.args[0].free:
            order, z = map(forms.normal, node.args)
            return functions.call("polygamma", order + 1, z) * of(node.args[1])
    jumps = part.kind in ("step", "sign", "floor", "ceiling")
    if isinstance(node, Apply) and len(node.args) == 1 and not jumps and (slope := engine.slope(part.kind)):
        return forms.normal(substitute(slope, {engine.X.name: node.args[0]})) * of(node.args[0])
    raise Undefined


def _of_binder(part: Atom, var: Sym, along: Poly) -> Poly:
    bound, body = binders.opened(part.node, along.free | var.free)
    if not bound.summed:
        cite(Rule.LEIBNIZ)
        kinks = (node for node in body.expr.walk() if isinstance(node, Apply) and node.function == "Abs")
        if any({var.name, bound.name} <= kink.free for kink in kinks):
            raise Undefined
    results = [binders.bind(bound, differentiate(body, var, along))]
    for end, sign in zip(binders.limits_of(bound), (-1, 1), strict=True):
        if end and var.name in end.free:
            if bound.summed:
                raise Undefined
            results.append(forms.put(body, {bound.name: end.expr}) * differentiate(end, var, along) * sign)
    return total(results)


def _arguments(node: Call | Prob) -> dict[str, Expr]:
    if isinstance(node, Call):
        return {str(i): arg for i, arg in enumerate(node.args)}
    values = {event.slot.name: event.value for event in node.events}
    if len(values) < len(node.events) or any(event.slot.index for event in node.events):
        values = {f"{rank(event.slot)}": event.value for event in node.events}
    return values | {str(i): parameter for i, parameter in enumerate(node.parameters)}


def _chain(node: Call | Prob, steps: tuple[Step, ...], var: Sym, along: Poly) -> Poly:
    """The chain rule for an unknown function or density."""
    if isinstance(node, Call) and any(var.name in index.free for index in node.index):
        raise Undefined
    results = []
    for place, arg in _arguments(node).items():
        if var.name not in arg.free:
            continue
        change = differentiate(forms.normal(arg), var, along)

        def part(i: Dummy, j: Dummy, place: str = place, arg: Expr = arg, change: Poly = change) -> Poly:
            step = Step(place, *(ONE if index.upper == ONE else index for index in (i, j)))
            return blocks.entry(change, i, j, sizes(arg)) * partial(node, (*steps, step))

        results.append(over_entries(sizes(arg), node.free.union(change.free, *(s.free for s in steps)), part))
    return total(results)


def partial(node: Call | Prob, steps: tuple[Step, ...]) -> Poly:
    if isinstance(node, Prob):
        node = probability.joint_node(node.measure, node.events, node.parameters)
    else:
        orders = list(node.orders or [0] * len(node.args))
        for step in steps:
            orders[int(step.place)] += not node.args[int(step.place)].shape
        steps = tuple(step for step in steps if node.args[int(step.place)].shape)
        node = replace(node, orders=tuple(orders) if any(orders) else ())
        if not steps:
            return forms.normal(node)
        node = node.map(forms.canonical)
    return forms.unit(Partial(node, tuple(sorted((step.map(forms.canonical) for step in steps), key=rank))))
