"""Reasons not to trust a counterexample: a fact that prose might state, or a habit of notation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Set
from dataclasses import replace
from fractions import Fraction
from functools import partial

from prml_check.check.assumptions import Assumption
from prml_check.check.document import conventions
from prml_check.check.document.difference import cores, in_definitions, ingredients
from prml_check.check.document.rewriting import as_scalars
from prml_check.check.document.shapes import transposed_in
from prml_check.check.document.suspicion import sides
from prml_check.check.document.trial import WORK, Bench, Trial
from prml_check.check.document.unsaid import plausible
from prml_check.check.repair.rescue import sufficient
from prml_check.check.verdicts import test
from prml_check.latex.syntax import Number, Terms
from prml_check.maths.build import mul, number, zero_like
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    PI,
    Add,
    Apply,
    Derivative,
    Entry,
    Mul,
    Num,
    Pow,
    Relation,
    Statement,
    Sym,
    Trait,
)
from prml_check.maths.substitute import free_symbols
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Link
from prml_check.meaning.names.survey import head_of
from prml_check.meaning.values.symbols import shown
from prml_check.model import Verdict

_LOOSE_CONSTANTS = frozenset({"C", "C_1", "C_2", "C′"})
_IDLE_FACTORS = 2, -1, -2, Fraction(1, 2), Fraction(-1, 2)
_ROUNDING = Fraction(1, 20)


def excuse(trial: Trial, only_usual: bool, mentioned: Set[str]) -> str:
    """A plausible fact under which it holds, or another reason not to trust the counterexample."""
    claim = trial.decision.claim
    if claim is None:
        return ""
    transposed = transposed_in(trial.comparison.below)
    if words := sufficient(
        claim, plausible(claim, only_usual, transposed, mentioned), partial(_rescues, claim)
    ):
        return f"it holds if {words}, which nothing here says"
    if any(re.search(r"…[^+−,·\w(\[{]|…$", text_of(tree)) for tree in trial.comparison.trees):
        return "its dots have no last term, so the checker may have continued them otherwise"
    if any("⟩·⟨" in text_of(tree) for tree in trial.comparison.trees):
        return "its angle brackets may list the entries of vectors"
    for slope in (node for node in claim.goal.walk() if isinstance(node, Derivative)):
        if slope.var.index and (whole := slope.var.name.rstrip("_")) in slope.body.free:
            return f"{shown(whole)} may be the vector of all the {shown(whole)}ᵢ"
    if _may_solve_for_its_left_side(trial):
        return "the line before has the left side in it, which this step may solve for"
    if index := _repeated_index(claim, trial):
        return f"the index {index} may be summed over, since it is repeated"
    found = sides(claim)
    names = ingredients(part for core in cores(*found) for part in core) if found else set()
    if found and not names and not cores(*found)[1] and any(PI in part.walk() for part in cores(*found)[0]):
        return "it drops a constant, which may be meant"
    symbols = [symbol for symbol in free_symbols(claim.goal) if symbol.name in names and not symbol.dims]
    reals = {symbol.name for symbol in symbols if Trait.INTEGER not in symbol.traits}
    if loose := sorted(_LOOSE_CONSTANTS & _outermost(claim.goal) & (reals - in_definitions(claim.goal))):
        return f"{loose[0]} may be another constant in each line"
    if operators := [symbol.name for symbol in symbols if symbol.name in "Δδ" and trial.facts]:
        return f"{operators[0]} may be an operator"
    factors = {
        part for node in claim.goal.walk() if isinstance(node, Mul | Add) for part in node.children()
    } | {node.base for node in claim.goal.walk() if isinstance(node, Pow)}
    if any(s.name in "ij" and Trait.INTEGER not in s.traits and s in factors for s in symbols):
        return "it may be about complex numbers"
    near = conventions.rounded(claim, _ROUNDING, relative=True) if _has_decimals(trial) else None
    if near and test(near).verdict.holds:
        return "it holds only roughly, so its numbers may be rounded"
    return ""


def _may_solve_for_its_left_side(trial: Trial) -> bool:
    """As `x = a + x/2 = 2a` does."""
    first = trial.comparison.chain.lines[0].tree
    if first is None or not head_of(first) or trial.comparison.hypothesis:
        return False
    head, (_, before, after) = text_of(first), trial.comparison.goal
    terms = before.items if isinstance(before, Terms) else ()
    return any(text_of(term.body).endswith(head) for term in terms) and head not in text_of(after)


def _repeated_index(claim: Claim, trial: Trial) -> str:
    """One of a matrix's entry that both sides leave free, though the chain's left side has others only."""
    head = trial.comparison.chain.head
    shared = frozenset.intersection(*(side.free for side in claim.goal.children()))
    for product in (node for node in claim.goal.walk() if isinstance(node, Mul) and "_" in head):
        entries = (part for part in product.factors if isinstance(part, Sym) and len(part.index) == 2)
        for index in sorted(
            shared & {name for entry in entries for place in entry.index for name in place.free}
        ):
            if index not in head and sum(index in factor.free for factor in product.factors) == 2:
                return index
    return ""


def _outermost(goal: Statement) -> set[str]:
    """The symbols that are a term or a factor of a whole side or exponent, and stand nowhere else."""
    parts = [part for side in goal.children() for part in (side, *side.children())]
    parts += [
        term
        for part in parts
        if isinstance(part, Apply)
        for arg in part.args
        for term in (arg, *arg.children())
    ]
    parts += [part.factors[1] for part in parts if isinstance(part, Mul) and isinstance(part.factors[0], Num)]
    uses = [Counter(node.name for node in side.walk() if isinstance(node, Sym)) for side in goal.children()]
    return {part.name for part in parts if isinstance(part, Sym) and all(use[part.name] < 2 for use in uses)}


def _rescues(claim: Claim, assumption: Assumption) -> bool:
    """Nobody assumes what makes all that they write zero."""
    if test(assumption.apply(claim), work=WORK).verdict is Verdict.BROKEN:
        return False
    goal = claim.goal
    if not isinstance(goal, Relation) or goal.sign != "=" or claim.hypothesis:
        return True
    if not (ingredients([goal.left]) and ingredients([goal.right])):
        return True
    nothing = replace(claim, goal=Relation("=", goal.right, zero_like(goal.right)))
    return not test(assumption.apply(nothing), work=WORK).verdict.holds


def is_a_multiple(trial: Trial) -> bool:
    """Whether one side is the other but for a sign, or a factor of 2."""
    claim = trial.decision.claim
    if not claim or not isinstance(goal := claim.goal, Relation):
        return False
    scaled = (replace(goal, right=mul(number(ratio), goal.right)) for ratio in _IDLE_FACTORS)
    return any(test(replace(claim, goal=each), work=WORK).verdict.holds for each in scaled)


def holds_for_scalars(bench: Bench, trial: Trial) -> bool:
    """Then nothing is wrong but the order or the shapes, and those may be the checker's guess."""

    def flattened(link: Link) -> Link:
        return Link(link.sign, as_scalars(link.left), as_scalars(link.right))

    comparison = trial.comparison
    flat = replace(
        comparison,
        goal=flattened(comparison.goal),
        hypothesis=comparison.hypothesis and flattened(comparison.hypothesis),
        near=(),
    )
    facts = tuple(replace(fact, link=flattened(fact.link)) for fact in trial.facts)
    names = bench.section.survey.lexicon.names(*flat.trees_under(facts))
    ranks = tuple((name, 0) for name in sorted(names) if bench.section.is_bold(name))
    decision = bench.run_with(flat, facts, ranks).decision
    if decision.verdict is Verdict.UNDECIDED and _has_entries(trial):
        return False  # it is the scalars that make no sense
    unit_sizes = decision.claim and conventions.with_unit_sizes(decision.claim)
    return decision.verdict is not Verdict.BROKEN or bool(unit_sizes and test(unit_sizes).verdict.holds)


def _has_entries(trial: Trial) -> bool:
    claim = trial.decision.claim
    return bool(claim and any(isinstance(node, Entry) for node in claim.goal.walk()))


def _has_decimals(trial: Trial) -> bool:
    return any(
        isinstance(node, Number) and "." in node.digits
        for tree in trial.comparison.trees
        for node in tree.walk()
    )
