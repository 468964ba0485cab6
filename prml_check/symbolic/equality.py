"""Showing that two expressions are equal, or differ by a constant."""

from collections import Counter
from dataclasses import replace
from itertools import islice, product

from prml_check.maths import build
from prml_check.maths.expr import (
    ONE,
    Add,
    Apply,
    Average,
    Binder,
    Call,
    Derivative,
    Det,
    Expect,
    Expr,
    MatMul,
    Mul,
    Named,
    Pow,
    Sym,
    Trace,
    Trait,
    Transpose,
    UpToConstant,
)
from prml_check.maths.substitute import bound_symbols, free_symbols, rewrite, substitute
from prml_check.symbolic import binders, derivatives, powers, signs, splits, substitution, zero
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import Poly
from prml_check.symbolic.world import attempt, cite, remembered

MOST_SPLITS = 3
MOST_PAIRS = 4


@remembered
def equal(left: Expr, right: Expr, splits_left: int = MOST_SPLITS) -> bool:
    if left == right:
        return True
    pairs = attempt(_differing_parts, left, right)
    if pairs is not None and attempt(lambda: all(equal(a, b, splits_left) for a, b in pairs)):
        return True
    gap = attempt(_gap, left, right)
    if gap and zero.is_zero(gap):
        return True
    if attempt(_by_substitution, left, right) or (
        gap and attempt(_by_induction, build.sub(left, right), gap)
    ):
        return True
    return bool(
        gap and splits_left and splits.in_every_case(gap, lambda: equal(left, right, splits_left - 1))
    )


def _gap(left: Expr, right: Expr) -> Poly:
    return forms.normal(left) - forms.normal(right)


def _without_common(ours: tuple[Expr, ...], theirs: tuple[Expr, ...]) -> tuple[list[Expr], list[Expr]]:
    a, b = Counter(ours), Counter(theirs)
    return list((a - b).elements()), list((b - a).elements())


def _differing_parts(left: Expr, right: Expr) -> list[tuple[Expr, Expr]] | None:
    """Smaller pairs whose equality is enough, when both sides have the same outer form."""
    pairs = None
    if isinstance(left, Named) and not left.source:
        return [(left.value, right)]
    if isinstance(right, Named) and not right.source:
        return [(left, right.value)]
    if type(left) is not type(right):
        return None
    if isinstance(left, Add | Mul):
        ours, theirs = _without_common(left.fields()[0], right.fields()[0])
        join = build.add if isinstance(left, Add) else build.mul
        if not ours and not theirs:
            return []
        if ours and theirs and len(ours) < len(left.fields()[0]):
            pairs = [(join(*ours), join(*theirs))]
    elif isinstance(left, MatMul) and isinstance(right, MatMul):
        pairs = _middles(list(left.factors), list(right.factors))
    elif isinstance(left, Apply | Pow | Det | Trace | Transpose | Call):
        if left.map(lambda _: ONE) == right.map(lambda _: ONE):
            pairs = list(zip(left.children(), right.children(), strict=True))  # type: ignore[arg-type]
    else:
        pairs = _bodies(left, right)
    return pairs if pairs and all(a.shape == b.shape for a, b in pairs) else None


def _middles(ours: list[Expr], theirs: list[Expr]) -> list[tuple[Expr, Expr]] | None:
    length = len(ours)
    for end in (0, -1):
        while len(ours) > 1 and len(theirs) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return [(build.matmul(*ours), build.matmul(*theirs))] if len(ours) < length else None


def _bodies(left: Expr, right: Expr) -> list[tuple[Expr, Expr]] | None:
    taken = left.free | right.free
    if isinstance(left, Binder) and isinstance(right, Binder):
        var = binders.variable_of(left, taken)
        if var != binders.variable_of(right, taken):
            return None
        if left.var.name != right.var.name:
            cite(Rule.RENAMING)
        return [(substitute(left.body, {left.var.name: var}), substitute(right.body, {right.var.name: var}))]
    if isinstance(left, Derivative) and isinstance(right, Derivative) and left.var == right.var:
        copy = {left.var.name: binders.stand_in(left.var, taken, left.var.traits & derivatives.OPEN_TRAITS)}
        return [(substitute(left.body, copy), substitute(right.body, copy))]
    if isinstance(left, Expect | Average) and isinstance(right, Expect | Average):
        if replace(left, body=right.body) != right:
            return None
        copies: dict[str, Expr] = {}
        for old in bound_symbols(left):
            copies[old.name] = binders.stand_in(
                old, taken.union(*(new.free for new in copies.values())), old.traits
            )
        return [(substitute(left.body, copies), substitute(right.body, copies))]
    return None


def _by_substitution(left: Expr, right: Expr) -> bool:
    ours, theirs = _without_common(*(tuple(substitution.outermost(side)) for side in (left, right)))
    for one, other in islice(product(ours, theirs), MOST_PAIRS):
        for old, new, side, goal in ((one, other, left, right), (other, one, right, left)):
            assert isinstance(old, Binder) and isinstance(new, Binder)
            for variant in substitution.variants(old, new):
                changed = _replaced(side, old, variant)
                if attempt(lambda a=changed, b=goal: zero.is_zero(_gap(a, b))):
                    return True
    return False


def _replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    return rewrite(expr, lambda node: new if node is old else None)


def _by_induction(difference: Expr, gap: Poly) -> bool:
    """On the upper limit of a sum that has no closed form of its own."""
    part = next((part for part in gap.atoms if part.kind == "Sum" and part.node.upper), None)
    top = part and forms.normal(part.node.upper).lone
    if not part or not top or not isinstance(top.node, Sym) or top.node.index:
        return False
    if not signs.sign_of_atom(top).positive or any(
        getattr(node, "shape", None) for node in difference.walk()
    ):
        return False
    scale = gap.by_power(part).get(1)
    if not scale:
        return False
    if top.node.name in scale.free:
        difference = build.div(difference, scale.expr)
    n = binders.stand_in(
        top.node, difference.free, frozenset({Trait.INTEGER, Trait.POSITIVE, Trait.NONNEGATIVE})
    )
    first, now, following = (
        forms.normal(substitute(difference, {top.node.name: at})) for at in (ONE, n, build.add(n, ONE))
    )
    cite(Rule.INDUCTION)
    return zero.is_zero(first) and zero.is_zero(following - now)


def up_to_constant(statement: UpToConstant) -> bool:
    """The ratio or difference has lost the variables, or is the same at two values of them."""
    left, right = forms.normal(statement.left), forms.normal(statement.right)
    if statement.sign == "∝" and (not left.terms or not right.terms):
        return False
    cite(Rule.CONSTANT)
    if statement.sign == "+":
        rest = left - right
    elif left.is_matrix:
        (word, scale), others = next(iter(right.by_word().items())), left.by_word()
        rest = powers.cancelled(others[word] / scale) if word in others else left
        return rest.free.isdisjoint(statement.wrt) and zero.is_zero(left - rest * right)
    else:
        rest = powers.quotient(left, right)
    if rest.free.isdisjoint(statement.wrt):
        return True
    copies: dict[str, Expr] = {}
    for var in free_symbols(rest.expr):
        if var.name in statement.wrt:
            taken = rest.free.union(*(copy.free for copy in copies.values()))
            copies[var.name] = binders.stand_in(var, taken, var.traits)
    return zero.is_zero(rest - forms.put(rest, copies))
