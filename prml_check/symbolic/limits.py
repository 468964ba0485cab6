"""Values at a point, and limits."""

from __future__ import annotations

from dataclasses import replace

from prml_check.maths import build
from prml_check.maths.expr import ZERO, Derivative, Expr, Limit, Node, Subs, Sym, Trait
from prml_check.maths.substitute import rewrite, substitute
from prml_check.symbolic import binders, derivatives, engine, powers, signs, smoothness
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import INTEGER, Dummy, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Atom, Poly, Term, atom, plain, product, total
from prml_check.symbolic.world import Undefined, attempt, cite, spend

MOST_DERIVATIVES = 4
MOST_NODES = 60
ENGINE_COST = 3_000
POSITIVE = frozenset({Trait.POSITIVE, Trait.NONNEGATIVE, Trait.NONZERO})


def at_point(node: Subs) -> Poly:
    side = binders.infinite_side(node.point)
    if not side and not isinstance(node, Limit):
        if isinstance(node.body, Derivative) and node.body.var.name == node.var.name:
            return derivatives.evaluate(node.body, node.point)
        return forms.normal(substitute(node.body, {node.var.name: node.point}))
    # A sequence, such as sin(πn), may converge where no function does.
    traits = node.var.traits & INTEGER if side else frozenset()
    var = binders.stand_in(node.var, node.free, traits | POSITIVE if side > 0 else traits)
    body = forms.normal(substitute(node.body, {node.var.name: var}))
    cite(Rule.LIMIT)
    if side:
        return limit(body, var, None, side)
    directions = {"+": [1], "-": [-1]}.get(getattr(node, "side", ""), [1, -1])
    found, *others = (limit(body, var, forms.normal(node.point), direction) for direction in directions)
    if any(other != found for other in others):
        raise Undefined
    return found


def limit(poly: Poly, var: Sym, point: Poly | None, side: int) -> Poly:
    """The finite limit at a point, from above (`side` 1) or below (−1); without a point, at `side`·∞."""
    if var.dims:
        raise Undefined
    if point and (found := attempt(_by_derivatives, poly, var, point.expr)):
        return found
    t = Dummy(unused_name(poly.free | (point or NOUGHT).free), (), None, POSITIVE)
    if Trait.INTEGER in var.traits and not point:
        t = replace(t, traits=POSITIVE | {Trait.INTEGER})
    path = point + plain(atom(t), -1) * side if point else plain(atom(t)) * side
    parts = forms.put(poly, {var.name: path.expr}).by_dependence(t.name)
    fixed = parts.pop(Term(), NOUGHT)
    growths = {term: signs.sign(rate) for term in parts if (rate := _rate(term, t))}
    if not all(growth.positive or growth.negative for growth in growths.values()):
        raise Undefined  # it depends on a sign that nothing gives, and SymPy may never find that out
    vanishing = {term for term, growth in growths.items() if growth.negative}
    rest = total(scale * term.poly for term, scale in parts.items() if term not in vanishing)
    return fixed + _by_engine(rest, t) if rest.terms else fixed


def _by_derivatives(poly: Poly, var: Sym, point: Expr) -> Poly | None:
    """By continuity, or else by l'Hôpital's rule."""
    if smoothness.is_smooth_at(poly, var.name, point):
        return forms.put(poly, {var.name: point})
    if poly.is_matrix:
        return None
    number, factors = powers.factor(poly)
    top = product(powers.atom_power(base, k) for base, k in factors if k > 0) * number
    bottom = product(powers.atom_power(base, -k) for base, k in factors if k < 0)
    if not all(smoothness.is_smooth_at(part, var.name, point) for part in (top, bottom)):
        return None
    for _ in range(MOST_DERIVATIVES):
        above, below = (forms.put(part, {var.name: point}) for part in (top, bottom))
        if above.terms or below.terms:
            return above / below if signs.sign(below).nonzero else None
        top, bottom = (derivatives.differentiate(part, var, UNITY) for part in (top, bottom))
    return None


def _rate(term: Term, t: Dummy) -> Poly | None:
    """Negative if it vanishes as t grows. An exponential outweighs powers, and a power logarithms."""
    if term.word:
        return None
    growth = NOUGHT
    for base, k in term.scalars:
        if base.kind == "exp" or base is atom(t):
            growth += powers.log(plain(base)) * k
        elif not (k > 0 and _is_slow(base, t)):
            return None
    rates = growth.by_dependence(t.name)
    logarithm = powers.log(plain(atom(t))).ordered[0][0]
    if any(part != logarithm and part.without(atom(t)) != Term() for part in rates):
        return None
    speeds = {part: dict(part.scalars).get(atom(t), 0) for part in rates if part != Term()}
    fastest = max(speeds, key=lambda part: speeds[part], default=None)
    return rates[fastest] if fastest is not None and speeds[fastest] >= 0 else None


def _is_slow(part: Atom, t: Dummy) -> bool:
    return part.kind in ("sin", "cos", "erf", "atan") or (part.kind == "logabs" and part.node.args[0] == t)


def _by_engine(poly: Poly, t: Dummy) -> Poly:
    """SymPy's answer holds for generic constants, so one that may be zero is also tried at zero."""
    expr, constants = abstracted(poly, t)
    spend(ENGINE_COST)
    found = engine.limit_at_infinity(expr, engine.positive(engine.X))
    if found is None:
        raise Undefined
    result = forms.normal(substitute(found, constants))
    for name, value in constants.items():
        if not signs.sign(forms.normal(value)).nonzero:
            spend(ENGINE_COST)
            special = engine.limit_at_infinity(substitute(expr, {name: ZERO}), engine.positive(engine.X))
            if not special or forms.normal(build.sub(special, substitute(found, {name: ZERO}))).terms:
                raise Undefined
    return result


def abstracted(poly: Poly, var: Dummy) -> tuple[Expr, dict[str, Expr]]:
    """As an elementary function of the engine's variable, with symbols for constants; and their values."""
    symbols: dict[Expr, Sym] = {}

    def change(node: Node) -> Expr | None:
        if node == var:
            return engine.positive(engine.X) if signs.sign(plain(atom(var))).positive else engine.X
        if not isinstance(node, Expr) or node.shape:
            raise Undefined
        if var.name in node.free or type(node).__name__ in ("Num", "Constant"):
            if type(node).__name__ not in ("Num", "Constant", "Add", "Mul", "Pow", "Apply"):
                raise Undefined
            return None
        if not node.free and not any(
            type(part).__name__ in ("Call", "Sum", "Integral") for part in node.walk()
        ):
            return None
        symbol = Sym(f"#c{len(symbols)}")
        return symbols.setdefault(
            node, engine.positive(symbol) if signs.sign(forms.normal(node)).positive else symbol
        )

    expr = rewrite(poly.expr, change)
    if sum(1 for _ in expr.walk()) > MOST_NODES:
        raise Undefined
    return expr, {symbol.name: node for node, symbol in symbols.items()}
