"""The rules that evaluate one term of a sum, or bring its range to a standard form. Products too."""

from collections.abc import Iterator
from typing import NamedTuple

from prml_check.maths.expr import ONE, Add, Apply, Call, Event, Expr, Mul, Node, Pow, Product, Shape, Sym
from prml_check.maths.substitute import substitute
from prml_check.symbolic import binders, engine, functions, powers, probability, series, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, Embed, rank
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import (
    NOUGHT,
    UNITY,
    Atom,
    Poly,
    Rational,
    Term,
    atom,
    plain,
    product,
    total,
    unsigned,
)
from prml_check.symbolic.world import attempt, cite

MOST_WRITTEN = 24
MOST_SPLIT = 4


class Piece(NamedTuple):
    """Part of a sum or product: a body over a range, or one term of it. `sign` is −1 for one to take away."""

    sign: int
    var: Dummy | None
    body: Poly


def written_out(var: Dummy, body: Expr) -> list[Poly] | None:
    length = binders.length_of(var) if var.summed else None
    if var.lower is None or length is None or length.number is None or length.number > MOST_WRITTEN:
        return None
    if length.number > 1:
        cite(Rule.WRITING_OUT)
    points = (forms.normal(var.lower) + i for i in range(int(length.number)))
    return [forms.normal(substitute(body, {var.name: point.expr})) for point in points]


def _write_out(var: Dummy, term: Term) -> Poly | None:
    written = written_out(var, term.poly.expr)
    return None if written is None else total(written)


def _sum_of_powers(var: Dummy, term: Term) -> Poly | None:
    lower, upper = binders.limits_of(var)
    k = dict(term.scalars).get(atom(var), 0)
    if term.without(atom(var)) != Term() or k not in range(MOST_WRITTEN) or not lower or not upper:
        return None
    if not signs.sign(upper - lower + 1).nonnegative:
        return None
    cite(Rule.POWER_SUM if k else Rule.COUNTING)
    if not k:
        return upper - lower + 1
    closed = engine.power_sum(int(k))
    ends = (
        forms.normal(substitute(closed, {engine.X.name: end.expr})) for end in (upper, lower - 1) if closed
    )
    return next(ends) - next(ends)


def linear(poly: Poly, var: Sym) -> tuple[Poly, Poly] | None:
    """The slope and the intercept, if `poly` is linear in `var`."""
    parts = poly.by_power(atom(var))
    slope, intercept = parts.pop(1, None), parts.pop(0, NOUGHT)
    return (slope, intercept) if slope and not parts and var.name not in slope.free | intercept.free else None


def _sift(var: Dummy, term: Term) -> Poly | None:
    for base, _ in term.scalars:
        if base.kind != "Delta" or not (line := linear(forms.normal(base.node.left), var)):
            continue
        if line[0].number is None:
            continue
        point = -line[1] / line[0]
        if (present := _membership(var, point)) is not None:
            cite(Rule.DELTA)
            return (
                present.terms and present * forms.put(term.without(base).poly, {var.name: point.expr})
            ) or NOUGHT
    return None


def _membership(var: Dummy, point: Poly) -> Poly | None:
    """1 if the variable takes this value, else 0."""
    lower, upper = binders.limits_of(var)
    if not lower:
        other = point.lone
        return UNITY if other and _stem(other.node) == _stem(var) else None
    if not signs.is_integer(point):
        return None
    return functions.step(point - lower + 1) * (functions.step(upper - point + 1) if upper else UNITY)


def _stem(node: Expr) -> str | None:
    return node.name.partition("#")[0] if isinstance(node, Sym) and not node.index else None


def _contract(var: Dummy, term: Term) -> Poly | None:
    """Σ_i e_i·e_iᵀ is the identity, wherever in the term the two unit vectors stand."""
    if var.lower != ONE or var.upper is None:
        return None
    column = atom(Embed(var, Shape(var.upper, ONE)))
    row = words.flip(column)
    if any(base.kind != "MatMul" or k not in (1, 2) for base, k in term.scalars):
        return None
    factors = [words.letters_of(base) for base, k in term.scalars for _ in range(int(k))]
    factors += [term.word] if term.word else []
    uses = [letter for word in factors for letter in word if var.name in letter.free]
    if len(uses) != 2 or not all(letter in (row, column) for letter in uses):
        return None
    cite(Rule.ENTRIES)
    first = factors[0]
    if not term.scalars:
        return words.entrywise(first, {column: words.identity(var.upper), row: UNITY})
    if len(factors) == 1:
        return words.trace(words.spell(first[1:-1]))
    vector = words.spell(first[1:] if first[0] is row else words.flipped(first[:-1]))
    return words.entrywise(factors[1], {column: vector, row: words.transpose(vector)})


def _places(node: Node, name: str) -> Iterator[tuple[tuple[int, str, int], Expr]]:
    """The expressions in a variable that could serve as the index, best first by their labels."""
    for part in node.walk():
        if name not in part.free:
            continue
        if isinstance(part, Embed):
            yield (0, "", 0), part.first
        elif isinstance(part, Sym | Call):
            yield from (((1, part.name, i), index) for i, index in enumerate(part.index))
        elif isinstance(part, Event):
            yield (2, part.slot.name, 0), part.value
        elif isinstance(part, Apply) and part.function not in ("exp", "step"):
            yield (3, part.function, 0), part.args[-1]
        if isinstance(part, Call):
            yield from (((2, part.name, i), arg) for i, arg in enumerate(part.args))
        elif isinstance(part, Mul | Pow):
            yield from (((4, "", 0), child) for child in part.children() if isinstance(child, Add | Dummy))


def _shifted(var: Dummy, body: Poly) -> Piece | None:
    """Re-indexes a finite range so that the first subscript in the body is the bare index."""
    lower, upper = binders.limits_of(var)
    anchors: list[tuple[tuple[int, str, int], int, Rational, Poly]] = []
    for label, expr in _places(body.expr, var.name):
        others = any(isinstance(node, Dummy) and node.name != var.name for node in expr.walk())
        if expr == var:
            anchors.append((label, -1, 0, NOUGHT))
            continue
        line = None if expr.shape or others else linear(forms.normal(expr), var)
        if line and line[0].number in (1, -1) and signs.is_integer(line[1]) and label[1] != "gamma":
            anchors.append((label, -int(line[0].offset), line[1].offset, line[1]))
    if not anchors or not lower or not upper:
        return None
    _, backwards, _, offset = min(anchors, key=lambda anchor: (*anchor[:2], len(anchor[3].free), anchor[2]))
    if backwards < 0 and not offset.terms:
        return None
    cite(Rule.SHIFT)
    ends = [end * -backwards + offset for end in (lower, upper)][::-backwards]
    new = binders.ranging(var, ends[0], ends[1], body.free - {var.name})
    return Piece(1, new, forms.put(body, {var.name: ((plain(atom(new)) - offset) * -backwards).expr}))


def _over(var: Dummy, body: Poly, lower: Poly, upper: Poly | None, sign: int = 1) -> Piece:
    new = binders.ranging(var, lower, upper, body.free - {var.name})
    return Piece(sign, new, forms.put(body, {var.name: new}))


def _terms_between(var: Dummy, body: Poly, old: Poly, new: Poly) -> list[Piece]:
    """What a sum up to `old` has more than one up to `new`."""
    gap = int((old - new).offset)
    points = (new + i for i in range(min(gap, 0) + 1, max(gap, 0) + 1))
    return [Piece(1 if gap > 0 else -1, None, forms.put(body, {var.name: point.expr})) for point in points]


def _standard_top(var: Dummy, body: Poly, upper: Poly) -> Poly:
    """The size of the vectors that the index picks from, or else the upper limit without its constant."""
    for node in body.expr.walk():
        size = node.dims.rows if isinstance(node, Embed) else node.states if isinstance(node, Event) else None
        if size and var.name in node.free and (forms.normal(size) - upper).number is not None:
            return forms.normal(size)
    return upper - upper.offset if upper.number is None else upper


def standard_range(var: Dummy, body: Poly) -> list[Piece] | None:
    """One move towards a range from 1 to a standard upper limit."""
    lower, upper = binders.limits_of(var)
    if shifted := _shifted(var, body):
        return [shifted]
    if not lower or (upper and not signs.sign(upper - lower + 1).nonnegative):
        return None
    pieces = None
    if lower.number is None:
        if signs.sign(lower - 1).nonnegative:
            pieces = [_over(var, body, UNITY, upper), _over(var, body, UNITY, lower - 1, -1)]
    elif lower != UNITY:
        if unsigned(lower.number) <= MOST_SPLIT and (not upper or signs.sign(upper).nonnegative):
            pieces = [_over(var, body, UNITY, upper), *_terms_between(var, body, NOUGHT, lower - 1)]
    elif upper:
        top = _standard_top(var, body, upper)
        if 0 < unsigned((upper - top).offset) <= MOST_SPLIT and signs.sign(top).nonnegative:
            pieces = [_over(var, body, UNITY, top), *_terms_between(var, body, upper, top)]
    if pieces:
        cite(Rule.SPLITTING)
    return pieces


def _standardise(var: Dummy, term: Term) -> Poly | None:
    pieces = standard_range(var, term.poly)
    if not pieces:
        return None
    return total((binders.bind(new, body) if new else body) * sign for sign, new, body in pieces)


def _is_triangle(part: Atom, var: Dummy) -> bool:
    return part.kind == "Sum" and part.node.lower == ONE and part.node.upper == var


def _triangle(var: Dummy, term: Term) -> Poly | None:
    """The sum below the diagonal is the whole square's, less the mirror image's, plus the diagonal's."""
    inner = [part for part in binders.openable(term) if _is_triangle(part, var)]
    if len(inner) != 1 or var.lower != ONE or var.upper is None:
        return None
    low, body = binders.open_atom(term, inner[0], ())
    if any(_is_triangle(part, var) for part in body.atoms):
        return None
    outer = term.free - {var.name}
    i = binders.renamed(var, outer)
    j = binders.renamed(var, outer | {i.name})
    straight, mirror = (forms.put(body, {var.name: a, low.name: b}) for a, b in ((i, j), (j, i)))
    mirrored = binders.bind(low, forms.put(body, {var.name: low, low.name: var}))
    is_simpler = not any(_is_triangle(part, var) for part in mirrored.atoms)
    if not is_simpler and rank(mirror.expr) > rank(straight.expr):
        return None
    cite(Rule.TRIANGLE)
    both = binders.bind_all([i, j], straight) + binders.bind(var, forms.put(body, {low.name: var}))
    if mirror == straight:
        return both / 2
    return both - binders.bind(var, mirrored) if is_simpler or mirror.expr != straight.expr else None


RULES = (
    _write_out,
    _sum_of_powers,
    _sift,
    _contract,
    lambda var, term: probability.marginalise(var, term),
    lambda var, term: series.closed_form(var, term),
    _standardise,
    _triangle,
)


def multiply_over(node: Product) -> Poly:
    var = binders.variable_of(node)
    body = substitute(node.body, {node.var.name: var})
    if (written := written_out(var, body)) is not None:
        return product(written)
    cite(Rule.PRODUCT)
    return _product(var, forms.normal(body))


def _product(var: Dummy, body: Poly) -> Poly:
    number, factors = powers.factor(body)
    outside, moving = Term(factors).split(var.name)
    fixed = product(powers.atom_power(base, k) for base, k in outside.scalars) * number
    results = [powers.general_power(fixed, binders.bind(var, UNITY))] if fixed != UNITY else []
    for base, k in moving.scalars:
        value = powers.atom_power(base, 1)
        if signs.sign_of_atom(base).positive:
            results.append(powers.exp(binders.bind(var, powers.log(value)) * k))
        elif base.kind == "Pow" and var.name not in base.node.base.free:
            exponent = binders.bind(var, forms.normal(base.node.exponent))
            results.append(powers.general_power(forms.normal(base.node.base), exponent) ** k)
        elif (pieces := attempt(standard_range, var, value)) and all(piece.sign > 0 for piece in pieces):
            results += [(_product(new, part) if new else part) ** k for _, new, part in pieces]
        else:
            new = binders.renamed(var, (base.free | var.free) - {var.name})
            results.append(
                forms.unit(binders.wrap(new, forms.put(value, {var.name: new}).expr, Product)) ** k
            )
    return product(results)
