"""Turns a refutation into evidence for the author."""

from __future__ import annotations

from contextlib import suppress

from flint import arb, arb_mat

from prml_check.maths.expr import AllOf, AnyOf, Expr, ForAll, Relation, Statement, UpToConstant
from prml_check.model import Counterexample
from prml_check.numeric import wording
from prml_check.numeric.balls import Order, Value, compare, entries, has_zero, matrix, minus
from prml_check.numeric.describe import Line, describe
from prml_check.numeric.evaluate import precision, start
from prml_check.numeric.failures import NoValueError, OffTableError, StuckError, TooMuchError
from prml_check.numeric.finding import Refuted
from prml_check.numeric.instance import Instance
from prml_check.numeric.quantifiers import cases
from prml_check.numeric.scope import Scope, Work
from prml_check.numeric.shrink import Shrinker, cells_in_use
from prml_check.numeric.statements import Comparison, infinity, speaks_of_infinity, twin_scope
from prml_check.numeric.trial import Outcome, Plan, Trial

WORK = 600_000  # enough to evaluate again whatever a trial could
MOST_DIGITS = 30


def counterexample(refuted: Refuted) -> Counterexample:
    with precision(refuted.instance):
        instance = Shrinker(refuted.instance, diverges=bool(refuted.reason)).shrink().copy()
        instance.joints.clear()
        work = Work(WORK)
        cells, scope = cells_in_use(instance, work), start(instance, work)
        goal = instance.survey.goal
        statement, where, bound = (goal, scope, []) if refuted.reason else _failing_part(goal, scope)
        values = (*describe(cells, scope), *bound)
        if not isinstance(statement, Comparison):
            return Counterexample(values, "their joint", "the product of their marginals")
        if refuted.reason or speaks_of_infinity(statement):
            return Counterexample(
                values, _or_divergent(statement.left, where), _or_divergent(statement.right, where)
            )
        if isinstance(statement, UpToConstant):
            return _up_to_constant(statement, where, values)
        left, right = where.value(statement.left), where.value(statement.right)
        digits = _digits_to_tell(left, right)
        remark = _remark(refuted.instance, left, right) if statement is goal and statement.sign == "=" else ""
        if not remark and digits > 2 * wording.DIGITS:
            remark = f"by {wording.value(minus(right, left))}"
        return Counterexample(values, wording.value(left, digits), wording.value(right, digits), remark)


def _failing_part(statement: Statement, scope: Scope) -> tuple[Statement, Scope, list[Line]]:
    if isinstance(statement, AllOf | AnyOf):
        return _failing_part(next(part for part in statement.parts if not scope.holds(part)), scope)
    if isinstance(statement, ForAll):
        for value in cases(statement, scope):
            inner = scope.bind(statement.var.name, value)
            with suppress(NoValueError):
                if not inner.holds(statement.body):
                    part, where, bound = _failing_part(statement.body, inner)
                    return (
                        part,
                        where,
                        [(wording.member(statement.var.name, ()), wording.value(value)), *bound],
                    )
    return statement, scope, []


def _or_divergent(side: Expr, scope: Scope) -> str:
    try:
        return {1: "∞", -1: "−∞"}.get(infinity(side, scope)) or wording.value(scope.value(side))
    except StuckError:
        return "no finite value"


def _digits_to_tell(left: Value, right: Value) -> int:
    if compare(left, right) is Order.EQUAL:
        return wording.DIGITS
    pairs = list(zip(entries(left), entries(right), strict=True))
    for digits in range(wording.DIGITS, MOST_DIGITS):
        if any(abs(a - b) > (abs(a) + abs(b)) * 10.0 ** (1 - digits) for a, b in pairs):
            return digits
    return MOST_DIGITS


def _up_to_constant(statement: UpToConstant, scope: Scope, values: tuple[Line, ...]) -> Counterexample:
    places = scope, twin_scope(statement, scope)
    lefts, rights = ([place.value(side) for place in places] for side in (statement.left, statement.right))

    def in_turn(both: list[Value], digits: int = wording.DIGITS) -> str:
        return ", then ".join(wording.value(one, digits) for one in both)

    remark = ""
    if statement.sign == "+":
        gaps = [minus(right, left) for left, right in zip(lefts, rights, strict=True)]
        remark = f"by {in_turn(gaps, _digits_to_tell(*gaps))}"
    elif all(isinstance(left, arb) and not has_zero(left) for left in lefts):
        ratios = [right / entries(left)[0] for left, right in zip(lefts, rights, strict=True)]
        remark = f"by a factor of {in_turn(ratios, _digits_to_tell(*ratios))}"
    return Counterexample(values, in_turn(lefts), in_turn(rights), remark)


def _remark(original: Instance, left: Value, right: Value) -> str:
    """How the right side differs from the left, if it does so in the same way everywhere."""
    pairs = [(left, right), *_generic_sides(original)]
    if len(pairs) < 2:
        return ""
    top, bottom = max(zip(entries(right), entries(left), strict=True), key=lambda pair: pair[1].abs_lower())
    ratio, gap = top / bottom, minus(right, left)
    factor = wording.exactly(ratio) if ratio.is_finite() else None
    if factor not in (None, "0") and all(compare(a * ratio, b) is Order.EQUAL for a, b in pairs):
        return "by their sign" if factor == "-1" else f"by a factor of {factor}"
    if isinstance(gap, arb) and all(compare(minus(b, a), gap) is Order.EQUAL for a, b in pairs):
        return f"by {wording.number(abs(gap))}"
    if all(_is_transpose(a, b) for a, b in pairs):
        return "by a transpose"
    return ""


def _is_transpose(left: Value, right: Value) -> bool:
    square = isinstance(left, arb_mat) and left.nrows() == left.ncols()
    return square and compare(matrix(left).transpose(), right) is Order.EQUAL


def _generic_sides(original: Instance) -> list[tuple[Value, Value]]:
    survey, goal, found = original.survey, original.survey.goal, []
    assert isinstance(goal, Relation)
    for turn in 0, 1:
        trial = Trial(survey, original.rung, original.scale, Plan(-2 - turn, turn=turn), Work(WORK // 10))
        with suppress(NoValueError, TooMuchError, OffTableError):
            if trial.run() in (Outcome.AGREED, Outcome.DIFFERED):
                scope = start(trial.instance, trial.work)
                found.append((scope.value(goal.left), scope.value(goal.right)))
    return found
