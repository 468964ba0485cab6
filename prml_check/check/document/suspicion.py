"""Says how far a failed trial looks like a typo: which symbols come or go, and where a fact could hide."""

from __future__ import annotations

import re
from dataclasses import dataclass
from unicodedata import normalize

from prml_check.check.document import conventions
from prml_check.check.document.difference import bound_names, cores, ingredients, unknowns
from prml_check.check.document.trial import Trial
from prml_check.check.verdicts import test
from prml_check.maths.build import zero_like
from prml_check.maths.claim import Claim
from prml_check.maths.expr import (
    Add,
    AllOf,
    AnyOf,
    Cases,
    Derivative,
    Integral,
    Node,
    Prob,
    Relation,
    Statement,
    Subs,
    Sym,
    Trait,
    UpToConstant,
)
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.names.survey import Survey
from prml_check.meaning.values.symbols import shown

_DECORATIONS = re.compile("[\u0300-\u036f′∗]")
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
