"""Says what a failed trial shows: a fact that may be missing, or how far it looks like a typo."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from unicodedata import normalize

from prml_check.check.assumptions import Assumption
from prml_check.check.document import conventions
from prml_check.check.document.difference import bound_names, cores, in_definitions, ingredients, unknowns
from prml_check.check.document.rewriting import as_scalars
from prml_check.check.document.shapes import transposed_in
from prml_check.check.document.trial import WORK, Bench, Trial
from prml_check.check.document.unsaid import plausible
from prml_check.check.repair.rescue import sufficient
from prml_check.check.verdicts import test
from prml_check.latex.syntax import Number
from prml_check.maths.build import mul, number, zero_like
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    PI,
    Add,
    AllOf,
    AnyOf,
    Apply,
    Cases,
    Derivative,
    Integral,
    Mul,
    Node,
    Num,
    Pow,
    Prob,
    Relation,
    Statement,
    Subs,
    Sym,
    Trait,
    UpToConstant,
)
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Link
from prml_check.meaning.names.survey import Survey
from prml_check.meaning.values.symbols import shown
from prml_check.model import Verdict

_LOOSE_CONSTANTS = frozenset({"C", "C_1", "C_2", "C′"})
_DECORATIONS = re.compile("[\u0300-\u036f′∗]")
_IDLE_FACTORS = 2, -1, -2, Fraction(1, 2), Fraction(-1, 2)
_ROUNDING = Fraction(1, 20)
_SMALL_CORE = 6  # nodes


@dataclass(frozen=True)
class Suspicion:
    """`strays` stand on one side only. `is_plain`: there is nowhere for an unstated fact to hide."""

    trial: Trial
    strays: frozenset[str] = frozenset()
    arrivals: frozenset[str] = frozenset()  # the strays of the later side
    is_plain: bool = False

    @property
    def departures(self) -> frozenset[str]:
        return self.strays - self.arrivals

    def concerns_an_index(self, survey: Survey) -> bool:
        """All that comes is one index, or one letter without the index that it has elsewhere."""
        if len(self.arrivals) != 1:
            return False
        (name,) = self.arrivals
        is_known = name in survey.lexicon.indices or name + "_" in survey.subscripts
        return is_known and self.strays <= {name, name + "_", *survey.lexicon.indices}

    @property
    def doubt(self) -> str:
        """What to say if it is not blamed."""
        if self.trial.is_ill_formed:
            return f"its shapes are unclear: as read, it {self.trial.decision.reason}"
        if self.trial.reservation:
            return self.trial.reservation
        if not self.strays:
            return "it is not true in general, so it may rest on a fact that is stated elsewhere or in words"
        names = sorted({shown(name) for name in self.strays})
        return f"it needs a fact about {', '.join(names)}, which only one of the two lines has"


def sides(claim: Claim) -> tuple[Node, Node] | None:
    """What a claim goes from, and what it goes to."""
    if claim.hypothesis:
        return claim.hypothesis, claim.goal
    goal: Statement = claim.goal.parts[0] if isinstance(claim.goal, AllOf | AnyOf) else claim.goal
    if not isinstance(goal, Relation | UpToConstant):
        return None
    return _before_the_limit(goal) or (goal.left, goal.right)


def _before_the_limit(goal: Relation | UpToConstant) -> tuple[Node, Node] | None:
    """Lines that end in O(…) are compared through a limit of their difference."""
    if not isinstance(goal.left, Subs) or goal.left.span or goal.right != zero_like(goal.left):
        return None
    gap = next((node for node in goal.left.walk() if isinstance(node, Add)), None)
    return (gap.terms[0], gap.terms[1]) if gap and len(gap.terms) == 2 else None


def suspect(trial: Trial) -> Suspicion:
    claim = trial.decision.claim
    found = sides(claim) if claim else None
    if not claim or not found:
        return Suspicion(trial)
    before, after = found
    old, new = ingredients([before]), ingredients([after])
    escaped = (new - old) & bound_names(before)
    strays = (old ^ new) - escaped
    strays -= {
        name
        for node in claim.goal.walk()
        if isinstance(node, Sym) and node.name in strays
        for index in node.index
        for name in index.free
    }
    if isinstance(claim.goal, UpToConstant):
        strays -= old - set(claim.goal.wrt)
    if any(strays <= fact.statement.free for fact in claim.facts if fact.source and _equates(fact.statement)):
        strays = set()
    if len(strays) <= 2 and not claim.hypothesis:
        strays = {name for name in strays if not _cancels(name, before if name in old else after, claim)}
    is_plain = not strays and not escaped and _is_plain(claim, before, after)
    return Suspicion(trial, frozenset(strays), frozenset(strays & new), is_plain)


def _equates(fact: Statement) -> bool:
    """Then it ties its symbols together as a definition would."""
    return isinstance(fact, Relation) and fact.sign == "="


def _cancels(name: str, side: Node, claim: Claim) -> bool:
    """Whether the side has the same value whatever this symbol's is."""
    symbol = next((symbol for symbol in free_symbols(side) if symbol.name == name), None)
    if symbol is None or Trait.INTEGER in symbol.traits or Trait.RANDOM in symbol.traits:
        return False
    other = substitute(side, {name: fresh(symbol, side.free)})
    return test(Claim(Relation("=", side, other), claim.facts)).verdict.holds  # type: ignore[arg-type]


def _is_plain(claim: Claim, before: Node, after: Node) -> bool:
    if (claim.facts and any(fact.source for fact in claim.facts)) or not isinstance(claim.goal, Relation):
        return False
    if claim.goal.sign != "=" or unknowns(before) != unknowns(after):
        return False
    ours, theirs = cores(before, after)
    names, others = ingredients(ours), ingredients(theirs)
    size = sum(1 for part in (*ours, *theirs) for _ in part.walk())
    is_open = any(_may_hide_a_fact(node) for part in (*ours, *theirs) for node in part.walk())
    has_a_whole = any(name.partition("_")[0] in names for name in names if "_" in name)  # N beside N_1
    is_related = has_kin(names) or has_a_whole
    return names == others and (not names or size > _SMALL_CORE) and not is_open and not is_related


def _may_hide_a_fact(node: Node) -> bool:
    """Prose may say what a symbol depends on, how things are related, or what values they take."""
    if isinstance(node, Sym):
        return bool(node.dims and node.index)
    return isinstance(node, Derivative | Prob | Cases) or (isinstance(node, Integral) and node.lower is None)


def has_kin(names: set[str]) -> bool:
    """Whatever m′ or m̂ is, it has to do with m."""
    stems = [_DECORATIONS.sub("", name) for name in names]
    means = {normalize("NFKC", name[0]) for name in names if conventions.BAR in name}
    is_averaged = any(normalize("NFKC", name[0]) in means for name in names if conventions.BAR not in name)
    return len(set(stems)) < len(stems) or is_averaged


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
    unit_sizes = decision.claim and conventions.with_unit_sizes(decision.claim)
    return decision.verdict is not Verdict.BROKEN or bool(unit_sizes and test(unit_sizes).verdict.holds)


def _has_decimals(trial: Trial) -> bool:
    return any(
        isinstance(node, Number) and "." in node.digits
        for tree in trial.comparison.trees
        for node in tree.walk()
    )
