"""Sums and integrals: what every bound variable has in common.

A binder is split over the terms of its body, and factors free of its variable move out. A term that no rule
evaluates becomes an atom, together with the binders nested in it, under names that depend only on its form.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from prml_check.maths import build
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    ZERO,
    Binder,
    Call,
    Event,
    Expr,
    Integral,
    Prob,
    Product,
    Sum,
    Sym,
    Trait,
)
from prml_check.maths.substitute import substitute
from prml_check.symbolic import definite, integrals, signs, smoothness, sums, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import INTEGER, Dummy, rank, unused_name
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import Atom, Poly, Term, Word, atom, plain, total
from prml_check.symbolic.world import Undefined, attempt, cite, current, remembered

MOST_VARIABLES = 6
MOST_NAMINGS = 24
KINDS = ("Sum", "Integral")


def infinite_side(limit: Expr | None) -> int:
    """1 for ∞, −1 for −∞, and 0 otherwise."""
    if limit is None or limit.free or INFINITY not in limit.walk():
        return 0
    signed = (
        forms.normal(limit.map(lambda part: ONE if part == INFINITY else part)) if limit != INFINITY else None
    )
    return -1 if signed and signs.sign(signed).negative else 1


def _space(node: Binder) -> str:
    """Names the set of values that a sum without limits runs over."""
    name = node.var.name
    if not isinstance(node.var, Dummy):
        events = (part for part in node.body.walk() if isinstance(part, Event))
        name = next((event.slot.name for event in events if event.value == node.var), name)
    return name.partition("#")[0].rstrip("_")


def variable_of(node: Binder, taken: Iterable[str] = ()) -> Dummy:
    """The stand-in for a binder's variable. An infinite limit becomes None."""
    var, summed, taken = node.var, not isinstance(node, Integral), node.free.union(taken)
    lower, upper = node.lower, node.upper
    if lower is None and upper is None:
        traits = var.traits - {Trait.RANDOM}
        if summed or var.dims:
            name = unused_name(taken, _space(node) if summed else "")
            return Dummy(name, (), var.dims and forms.dimensions(var.dims), traits, summed=summed)
        lower = ZERO if Trait.NONNEGATIVE in traits else None
        upper = ONE if Trait.PROBABILITY in traits else ZERO if Trait.NEGATIVE in traits else None
    elif (
        infinite_side(lower) > 0
        or infinite_side(upper) < 0
        or (summed and (not lower or infinite_side(lower)))
    ):
        raise Undefined
    lower, upper = (None if not end or infinite_side(end) else forms.canonical(end) for end in (lower, upper))
    if summed and not all(signs.is_integer(forms.normal(end)) for end in (lower, upper) if end):
        raise Undefined
    return Dummy(unused_name(taken), (), None, INTEGER if summed else frozenset(), lower, upper, summed)


def ranging(like: Dummy, lower: Poly | None, upper: Poly | None, taken: Iterable[str]) -> Dummy:
    """A variable of the same kind with other limits."""
    names = frozenset(taken).union(*(end.free for end in (lower, upper) if end))
    return replace(
        like,
        name=unused_name(names),
        lower=lower.expr if lower else None,
        upper=upper.expr if upper else None,
    )


def limits_of(var: Dummy) -> tuple[Poly | None, Poly | None]:
    return forms.normal(var.lower) if var.lower else None, forms.normal(var.upper) if var.upper else None


def length_of(var: Dummy) -> Poly | None:
    """The number of terms, or the signed length of the interval."""
    lower, upper = limits_of(var)
    return upper - lower + int(var.summed) if lower and upper else None


def is_forward(var: Dummy) -> bool:
    length = None if var.summed else length_of(var)
    return length is None or signs.sign(length).nonnegative


def range_of(var: Dummy) -> Iterator[signs.Bound]:
    """An integral does not see the ends of its interval."""
    lower, upper = limits_of(var)
    value, strictness = plain(atom(var)), signs.Sign.NONNEGATIVE if var.summed else signs.Sign.POSITIVE
    if is_forward(var):
        yield from (
            signs.Bound(gap, strictness) for gap in (lower and value - lower, upper and upper - value) if gap
        )


def opened(node: Binder, taken: Iterable[str] = ()) -> tuple[Dummy, Poly]:
    var = variable_of(node, taken)
    return var, forms.normal(substitute(node.body, {node.var.name: var}))


def sign_of(node: Binder) -> signs.Sign:
    var, body = opened(node)
    found, length = definite.form(body), length_of(var)
    if isinstance(node, Product):
        return found if found.nonnegative else signs.Sign.NONZERO if found.nonzero else signs.Sign.ANY
    if not is_forward(var):
        return signs.Sign.ANY
    is_filled = length is None or signs.sign(length).positive
    return found.plus(found).times(signs.Sign.POSITIVE if is_filled else signs.Sign.NONNEGATIVE)


def evaluate(node: Sum | Integral) -> Poly:
    if isinstance(node, Integral) and (infinite_side(node.lower) > 0 or infinite_side(node.upper) < 0):
        if infinite_side(node.lower) == infinite_side(node.upper):
            raise Undefined
        return -evaluate(Integral(node.var, node.body, node.upper, node.lower))
    var = variable_of(node)
    if (written := sums.written_out(var, substitute(node.body, {node.var.name: var}))) is not None:
        return total(written)
    if not isinstance(node.var, Dummy):
        cite(Rule.SUM_LINEARITY if var.summed else Rule.INTEGRAL_LINEARITY)
    return bind(*opened(node))


def bind(var: Dummy, body: Poly) -> Poly:
    return total(scale * _bind_term(var, term) for term, scale in body.by_dependence(var.name).items())


def bind_all(variables: Sequence[Dummy], body: Poly) -> Poly:
    for var in reversed(variables):
        body = bind(var, body)
    return body


def within(word: Word, change: Callable[[Word], Poly]) -> Poly:
    """Applies a linear map of words inside the first sum or integral among the letters."""
    i = next(i for i, letter in enumerate(word) if letter.kind in KINDS)
    var, body = opened(word[i].node, Term((), word).free)
    parts = body.by_word().items()
    return bind(var, total(scale * change(word[:i] + inner + word[i + 1 :]) for inner, scale in parts))


def open_atom(term: Term, part: Atom, taken: Iterable[str]) -> tuple[Dummy, Poly]:
    """The variable of one binder in a term, and the whole term moved under it."""
    var, body = opened(part.node, term.free.union(taken))
    if part in term.word:
        i = term.word.index(part)
        return var, Term(term.scalars, term.word[:i]).poly * body * words.spell(term.word[i + 1 :])
    k = dict(term.scalars)[part]
    return var, term.without(part).poly * body * plain(part) ** (k - 1)


def openable(term: Term) -> list[Atom]:
    """The sums and integrals that a term is linear in, one factor at a time."""
    scalars = [base for base, k in term.scalars if k > 0 and k.denominator == 1]
    return [part for part in (*scalars, *term.word) if part.kind in KINDS]


def _eliminate(var: Dummy, term: Term) -> Poly | None:
    rules = sums.RULES if var.summed else integrals.RULES
    return next((found for rule in rules if (found := attempt(rule, var, term))), None)


@remembered
def _bind_term(var: Dummy, term: Term) -> Poly:
    moving = [i for i, letter in enumerate(term.word) if var.name in letter.free]
    if moving and moving[-1] + 1 - moving[0] < len(term.word):
        start, stop = moving[0], moving[-1] + 1
        middle = _bind_term(var, Term(term.scalars, term.word[start:stop]))
        return words.spell(term.word[:start]) * middle * words.spell(term.word[stop:])
    return _eliminate(var, term) or _bind_together((var,), term)


def _may_exchange(variables: Sequence[Dummy], term: Term) -> bool:
    unbounded = [var for var in variables if not var.summed or (var.lower and not var.upper)]
    if len(unbounded) < 2:
        return True
    names = {var.name for var in unbounded}
    for part in term.atoms:
        if any(isinstance(node, Call | Prob) and node.free & names for node in part.node.walk()):
            return True
    return all(var.lower and var.upper for var in unbounded) and smoothness.is_entire(term.poly, names)


def _bind_together(variables: tuple[Dummy, ...], term: Term) -> Poly:
    """Each variable occurs in the term, and none in another's limits."""
    names = {var.name for var in variables}
    for part in openable(term) if len(variables) < MOST_VARIABLES else ():
        limits = (end.free for end in (part.node.lower, part.node.upper) if end)
        if part.free.isdisjoint(names) or not all(names.isdisjoint(free) for free in limits):
            continue
        inner, body = open_atom(term, part, frozenset().union(*(var.free for var in variables)))
        if len(body.terms) == 1 and _may_exchange((*variables, inner), body.ordered[0][0]):
            return _bind_together((*variables, inner), body.ordered[0][0]) * body.ordered[0][1]
    for var in variables if len(variables) > 1 else ():
        outside, moving = term.split(var.name)
        if found := _eliminate(var, moving) or _as_known_atom(var, moving, outside):
            cite(Rule.FUBINI)
            return bind_all([other for other in variables if other is not var], outside.poly * found)
    return _named(variables, term)


def _as_known_atom(var: Dummy, term: Term, outside: Term) -> Poly | None:
    """The inner binder on its own, if a given has its value or it cancels a denominator."""
    below = [base for base, k in outside.scalars if k < 0 and base.kind in KINDS]
    if term.word or not (below or current().rewrites):
        return None
    found = _named((var,), term)
    is_bound = found.lone is not None and found.lone.kind in KINDS
    return found if not is_bound or found.lone in below else None


def wrap(var: Dummy, body: Expr, kind: type[Binder] | None = None) -> Binder:
    lower, upper = var.lower, var.upper
    if lower or upper:
        lower, upper = lower or build.neg(INFINITY), upper or INFINITY
    return (kind or (Sum if var.summed else Integral))(var, body, lower, upper)


def renamed(var: Dummy, taken: Iterable[str]) -> Dummy:
    return replace(var, name=unused_name(taken, var.name.partition("#")[0]))


def _named(variables: tuple[Dummy, ...], term: Term) -> Poly:
    """The atom, under whichever order and naming of the variables ranks lowest."""
    outer = term.free.union(*(var.free for var in variables)) - {var.name for var in variables}

    def signature(var: Dummy) -> tuple[int, int]:
        return rank(renamed(var, outer)), sum(var.name in part.free for part in term.atoms)

    in_order = sorted(variables, key=signature)
    keys = {var.name: signature(var) for var in variables}
    orders = (p for p in permutations(in_order) if [keys[var.name] for var in p] == sorted(keys.values()))
    options = []
    for order in islice(orders, MOST_NAMINGS):
        new: list[Dummy] = []
        for var in order:
            new.append(renamed(var, outer.union(other.name for other in new)))
        changes = {old.name: var for old, var in zip(order, new, strict=True) if old != var}
        options.append((new, forms.put(term.poly, changes)))
    new, body = min(options, key=lambda option: rank(option[1].expr))
    results = []
    for piece, c in body.ordered:
        node = piece.poly.expr
        for var in reversed(new):
            node = wrap(var, node)
        results.append(forms.unit(node) * c)
    return total(results)


def stand_in(like: Sym, taken: Iterable[str], traits: frozenset[Trait] = frozenset()) -> Sym:
    """A symbol or family that no given mentions."""
    return Sym(unused_name(taken, "", len(like.index)), like.index, like.dims, traits)
