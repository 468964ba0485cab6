"""Carrying out a plan: assuming what it says to, and taking the goal apart."""

from dataclasses import replace

from prml_check.maths import build
from prml_check.maths.claim import Fact
from prml_check.maths.expr import (
    ZERO,
    AnyOf,
    Block,
    Expr,
    Independent,
    Relation,
    Statement,
    UpToConstant,
)
from prml_check.maths.substitute import substitute
from prml_check.symbolic import (
    blocks,
    definite,
    domain,
    equality,
    equations,
    facts,
    inequalities,
    powers,
    signs,
)
from prml_check.symbolic import normal as forms
from prml_check.symbolic.facts import Clause
from prml_check.symbolic.plans import Plan, is_bound
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.world import World, attempt, cite, current, inside, remembered

_ELEMENTARY = frozenset({"Relation", "Num", "Constant", "Sym", "Add", "Mul", "Pow", "Apply", "Derivative"})


def follows(plan: Plan) -> bool:
    world = _cutting(plan.cuts, plan.pivot) if plan.cuts else current()
    world = _assuming(world, plan.bounds)
    # In a plain identity a denominator never needs to be known nonzero, and claims then share their world.
    is_plain = not plan.hypothesis and not plan.givens and getattr(plan.goal, "sign", "") == "="
    is_plain = is_plain and all(type(node).__name__ in _ELEMENTARY for node in plan.goal.walk())
    for statement in (
        *plan.statements,
        *(clause.statement for clause in plan.givens if not clause.variables),
    ):
        with inside(world):
            world = domain.where_defined(statement, not is_plain)
    with inside(world):
        world = _with_complements(plan)
    world = _assuming(world, _ground(plan.givens, plan), plan.choice)
    with inside(world):
        return _under(plan.hypothesis, plan) if plan.hypothesis else holds(plan.goal)


@remembered
def _cutting(cuts: tuple[tuple[Expr, ...], ...], pivot: int) -> World:
    return replace(current(), cuts=cuts, pivot=pivot)


def _with_complements(plan: Plan) -> World:
    """The Schur complements of a positive definite matrix are positive definite."""
    world = current()
    nodes = (node for statement in plan.statements for node in statement.walk() if isinstance(node, Block))
    for body, parts in dict.fromkeys(
        (node.body, node.heights) for node in nodes if node.heights == node.widths
    ):
        with inside(world):
            found = attempt(_complements, body, parts)
        world = found or world
    return world


@remembered
def _complements(matrix: Expr, parts: tuple[Expr, ...]) -> World | None:
    with inside(_cutting((), 0)):
        if len(parts) != 2 or not definite.form(forms.normal(matrix)).positive:
            return None
    grid = blocks.cells(forms.normal(matrix), parts)
    found = (blocks.complement(grid), blocks.complement(blocks.mirrored(grid)))
    return replace(current(), definite=(*current().definite, *(poly for poly in found if poly.is_matrix)))


def _ground(clauses: tuple[Clause, ...], plan: Plan) -> list[Clause]:
    """Adds the instances of each general equation, at the claim's indices or else at 0, 1 and 2."""
    found = []
    for clause in clauses:
        found.append(clause)
        if not clause.variables or not isinstance(clause.statement, Relation):
            continue
        options = [
            values for part in plan.statements for values in facts.instances(clause, clause.statement, part)
        ]
        var, *others = clause.variables
        if (
            not options
            and not others
            and not clause.conditions
            and not (var.dims or var.traits or var.lower or var.upper)
        ):
            options = [{var.name: build.number(i)} for i in range(3)]
        found += [Clause(substitute(clause.statement, values), clause.source) for values in options]
    return found


def _assuming(world: World, clauses: "list[Clause] | tuple[Clause, ...]", choice: int = 0) -> World:
    for clause in clauses:
        with inside(world):
            found = attempt(_assume, clause, choice)
        world = found or world
    return world


@remembered
def _assume(clause: Clause, choice: int) -> World | None:
    statement, world = clause.statement, current()
    if isinstance(statement, Independent) and not clause.conditions:
        return replace(world, independences=(*world.independences, Fact(statement, clause.source)))
    if not isinstance(statement, Relation):
        return None
    if is_bound(clause):
        return facts.assume_sign(clause, facts.gap_of(statement), signs.RELATIONS[statement.sign])
    return equations.assume_equation(clause, choice) if statement.sign == "=" else None


def _alternatives(hypothesis: Statement) -> tuple[Statement, ...]:
    """Statements of which one holds if the hypothesis does."""
    if isinstance(hypothesis, AnyOf):
        return hypothesis.parts
    if isinstance(hypothesis, Relation) and hypothesis.sign == "=" and not hypothesis.left.shape:
        gap = forms.normal(facts.gap_of(hypothesis))
        if gap.terms and len(factors := equations.vanishing_factors(gap)) > 1:
            return tuple(Relation("=", factor.expr, ZERO) for factor in factors)
    return (hypothesis,)


def _under(hypothesis: Statement, plan: Plan) -> bool:
    if attempt(_is_restatement, hypothesis, plan.goal):
        return True
    cases = _alternatives(hypothesis)
    for case in cases:
        with inside(_assuming(current(), _ground(tuple(facts.clauses(case)), plan), plan.choice)):
            if not holds(plan.goal):
                return False
    if len(cases) > 1:
        cite(Rule.CASES)
    return True


def _is_restatement(hypothesis: Statement, goal: Statement) -> bool:
    """Whether the goal's gap is the hypothesis's, times something that is defined and keeps the relation."""
    if not (isinstance(hypothesis, Relation) and isinstance(goal, Relation)) or hypothesis.sign != goal.sign:
        return False
    old, new = forms.normal(facts.gap_of(hypothesis)), forms.normal(facts.gap_of(goal))
    if old == new:
        return True
    if old.is_matrix or new.is_matrix or not old.terms or not new.terms:
        return False
    ratio = signs.sign(powers.quotient(old, new))
    is_defined = signs.sign(powers.quotient(new, old)).nonzero
    cite(Rule.MULTIPLE)
    return is_defined and (ratio.nonzero if goal.sign in "=≠" else ratio.positive)


def holds(goal: Statement) -> bool:
    parts = facts.clauses(goal)
    return bool(parts) and all(map(_holds, parts))


def _holds(clause: Clause) -> bool:
    goal = clause.statement
    with inside(
        _assuming(current(), [part for condition in clause.conditions for part in facts.clauses(condition)])
    ):
        if isinstance(goal, AnyOf):
            gaps = [
                facts.gap_of(part) for part in goal.parts if isinstance(part, Relation) and part.sign == "="
            ]
            scalars = [gap for gap in gaps if not gap.shape]
            return any(attempt(holds, part) for part in goal.parts) or equality.equal(
                build.mul(*scalars), ZERO
            )
        if isinstance(goal, UpToConstant):
            return equality.up_to_constant(goal)
        if not isinstance(goal, Relation):
            return False
        if goal.sign == "=":
            return equality.equal(goal.left, goal.right)
        return not goal.left.shape and inequalities.has_sign(facts.gap_of(goal), signs.RELATIONS[goal.sign])
