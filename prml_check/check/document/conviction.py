"""Whether a failed relation, with the repair that was found for it, is evidence enough of a typo."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from math import inf

from prml_check.check.document.difference import cores, ingredients
from prml_check.check.document.excuses import is_a_multiple
from prml_check.check.document.mending import Mending
from prml_check.check.document.outline import Line
from prml_check.check.document.suspicion import Suspicion, has_kin, sides, suspect
from prml_check.check.document.transitions import Attempt, Tie, Transition, Walk
from prml_check.check.document.trial import Trial
from prml_check.check.repair.relations import DESPERATE, HABITUAL
from prml_check.check.verdicts import test, with_proof
from prml_check.latex.syntax import Terms
from prml_check.maths.expr import Node, Relation
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import EQUALS
from prml_check.meaning.names.survey import head_of
from prml_check.numeric.finding import Refuted

# What makes a repair evidence of a typo: the most that it may cost, and the fewest nodes in which the two
# sides must still differ. The less sure it is that a relation was claimed, the more is asked.
_SLIPS: dict[Tie, tuple[float, float]] = {
    Tie.CONTINUES: (2.7, 1),
    Tie.LEAPS: (2.3, 4),
    Tie.FOLLOWS: (2.3, 4),
    Tie.COMPUTES: (2.3, 4),
    Tie.SOLVES: (1.7, 4),
    Tie.STACKS: (2.3, 4),
    Tie.RESUMES: (2.3, 4),
    Tie.REARRANGES: (1.7, 12),
    Tie.STANDS: (1.8, 10),
}
_NO_SYSTEM = 22  # nodes: one edit may well make two small equations of a system equivalent
_MORE_THAN_A_RENAMING = 10  # nodes
_COMMON_SLIP = 1.6
_SLIGHT_SLIP = 1.5  # past it, a relation on its own must have lost something, and be twice as large
PLAIN_SLIP = 1.7  # the most that it may cost under a doubtful choice of facts
_STRANGE_SLIP = 1.75  # the most that an edit may cost if it brings in or takes out a symbol
_MIX_UP = 2.15  # or if it puts one for another
_NO_SYMBOL = re.compile(r"(\\(log|ln|frac|cdot|top)|T|[^a-zA-Z])*")
_LONGEST_SLIP = 50  # characters
_MOST_PLACES = 4
_SHORTEST_COPY = 8  # letters
_NO_COINCIDENCE = 20  # nodes: a likely edit that makes so much come out right shows what was meant
_OVERWHELMING = 30  # nodes: and so does any edit
_SOME_WORK = 4  # nodes


def most_useful_cost(attempt: Attempt, suspicion: Suspicion) -> float:
    """Where only a likely edit would convince, there is no point in looking for another."""
    if suspicion.strays and not attempt.is_bypassed:
        return _MIX_UP
    needs_a_slip = not (attempt.is_bypassed or suspicion.is_plain or has_unedited_copy(attempt))
    return _SLIPS[attempt.tie][0] if needs_a_slip else inf


def rests_on_a_disputed_fact(walk: Walk, attempt: Attempt, trial: Trial) -> bool:
    """One of its facts has a rival, and no later line settles the matter."""
    pairs = ((fact.owner, rival.owner) for fact in trial.facts for rival in walk.section.facts.rivals(fact))
    return not attempt.is_bypassed and not all(walk.agree(*pair) for pair in pairs)


def is_convincing(
    walk: Walk, transition: Transition, attempt: Attempt, suspicion: Suspicion, mending: Mending
) -> bool:
    if suspicion.concerns_an_index(walk.section.survey) and _restores_an_index(
        walk, attempt, suspicion, mending
    ):
        return True
    if suspicion.strays and not attempt.is_bypassed and not _clears_strays(attempt, suspicion, mending):
        return False
    if _may_follow_the_chain_rule(attempt, mending) or _forces_the_line_above(attempt, suspicion, mending):
        return False
    if mending.edit and mending.edit.takes_a_modulus and suspicion.trial.facts:
        return False  # what is defined by its square is taken to be positive
    if (
        _takes_a_mean(attempt)
        and suspicion.trial.facts
        and not _leaves_symbols_alone(mending)
        and not attempt.is_bypassed
    ):
        return False
    if _copies_the_left_side(attempt, mending):
        return False
    if not mending.is_an_edit and _is_open_to_question(transition, attempt):
        return False
    finding = suspicion.trial.decision.finding
    if not mending.mended and isinstance(finding, Refuted) and finding.reason:
        return False  # it only diverges, which an arbitrary function or distribution soon does
    is_slip = _is_slip(attempt, mending)
    if suspicion.trial.reservation and not (
        is_slip and _does_some_work(mending) and _leaves_symbols_alone(mending)
    ):
        return False
    if mending.edit and mending.edit.weakens and mending.edit.cost < DESPERATE and not attempt.is_bypassed:
        return is_slip
    if rests_on_a_disputed_fact(walk, attempt, suspicion.trial):
        return is_slip and mending.cost <= PLAIN_SLIP
    has_plain_vectors = any(rank == 1 for _, rank in suspicion.trial.ranks)
    if suspicion.trial.is_ill_formed and (has_plain_vectors or not attempt.is_bypassed):
        return is_slip and mending.edit is not None and mending.edit.transposes
    if attempt.tie is Tie.COMPUTES and transition.chain.lines[-1].is_zero and is_a_multiple(suspicion.trial):
        return False
    if attempt.is_bypassed:
        is_strange = suspicion.strays if attempt.tie is Tie.STANDS else suspicion.arrivals
        if attempt.tie is Tie.STACKS and not mending.is_an_edit:
            return False  # it may be another equation of a system
        if attempt.tie is Tie.RESUMES and is_strange and not _clears_strays(attempt, suspicion, mending):
            return False  # it may start the proof of what was stated
        return not is_strange or (is_slip and _is_cheap_for_a_stray(mending))
    if attempt.tie is Tie.REARRANGES:
        return is_slip and mending.mended is not None and walk.is_reversible(mending.mended)
    if attempt.tie is Tie.STACKS and not _is_solving(walk, transition):
        return (
            is_slip
            and mending.mended is not None
            and difference(mending.mended) >= _NO_SYSTEM
            and not _changes_both_sides(attempt, mending)
            and walk.is_reversible(mending.mended)
        )
    if is_slip or (attempt.tie is Tie.CONTINUES and not suspicion.strays and has_unedited_copy(attempt)):
        return True
    if attempt.tie is Tie.RESUMES:
        head = transition.chain.lines[0].tree
        if head is None or head_of(head) or not attempt.after.tree:
            return False
        # A left side whose symbols are gone is being worked out in one case after another.
        is_general = walk.section.facts.names(head) <= walk.section.facts.names(attempt.after.tree)
        return suspicion.is_plain and not suspicion.trial.facts and is_general
    if attempt.tie is Tie.STANDS:
        return suspicion.is_plain and not any(map(walk.section.facts.names, suspicion.trial.comparison.trees))
    return attempt.tie is Tie.CONTINUES and suspicion.is_plain and not suspicion.trial.facts


def shows_what_was_meant(walk: Walk, attempt: Attempt, suspicion: Suspicion, mending: Mending) -> bool:
    """For two formulas that may have nothing to do with each other."""
    if suspicion.strays:
        return _restores_an_index(walk, attempt, suspicion, mending)
    if not mending.mended or mending.cost > _COMMON_SLIP or not _is_slip(attempt, mending):
        return False
    if mending.mended.comparison.goal.sign not in EQUALS:
        return False
    if mending.mended.comparison.hypothesis:
        return (
            difference(mending.mended) >= _NO_SYSTEM
            and not _changes_both_sides(attempt, mending)
            and walk.is_reversible(mending.mended)
        )
    return difference(mending.mended) >= _NO_COINCIDENCE


def _restores_an_index(walk: Walk, attempt: Attempt, suspicion: Suspicion, mending: Mending) -> bool:
    """In a step that does more than drop it, as one about identical draws might."""
    is_put_in = mending.edit is not None and mending.edit.substitutes and mending.line is attempt.after
    if not mending.mended or not is_put_in or not attempt.after.tree:
        return False
    claim = mending.mended.decision.claim
    is_gone = claim is not None and suspicion.arrivals.isdisjoint(ingredients([claim.goal]))
    (name,), section = suspicion.arrivals, walk.section
    is_a_stranger = len(section.steps_with(name)) == 1 and name.isascii()
    is_sure = (
        is_a_stranger
        and attempt.tie is Tie.CONTINUES
        and not section.facts.is_probabilistic(attempt.after.tree)
    )
    return is_gone and (attempt.is_bypassed or is_sure or _does_some_work(mending))


def _does_some_work(mending: Mending) -> bool:
    return mending.is_an_edit and mending.mended is not None and difference(mending.mended) >= _SOME_WORK


def _is_slip(attempt: Attempt, mending: Mending) -> bool:
    """One likely edit mends it, and what then holds is too much to be a coincidence."""
    if not mending.mended or not mending.edit or not (claim := mending.mended.decision.claim):
        return False
    if mending.growth > _LONGEST_SLIP or len(mending.edit.changes) > _MOST_PLACES:
        return False
    most_cost, least_size = _SLIPS[attempt.tie]
    if mending.edit.weakens:
        is_habitual = mending.edit.cost == HABITUAL and not has_kin(ingredients([claim.goal]))
        return attempt.tie in (Tie.CONTINUES, Tie.STANDS) and is_habitual
    if isinstance(claim.goal, Relation) and claim.goal.sign != "=" and not claim.hypothesis:
        # Nearly any edit can make a bound true, and a bound often rests on a theorem.
        return mending.edit.turns and attempt.tie is Tie.CONTINUES
    facts = mending.mended.facts
    is_an_instance = attempt.tie is Tie.STANDS and len(facts) == 1 and facts[0].is_definition
    if facts and mending.edit.cost <= _COMMON_SLIP and (attempt.tie is Tie.CONTINUES or is_an_instance):
        least_size = 0  # it then agrees with a definition
    if difference(mending.mended) >= _OVERWHELMING and not mending.mended.facts and not claim.hypothesis:
        most_cost = _SLIPS[Tie.CONTINUES][0]
    elif attempt.tie is Tie.STANDS and mending.edit.cost > _SLIGHT_SLIP:
        least_size = 2 * least_size if mending.growth > 0 else inf
    if attempt.tie is Tie.STANDS and mending.mended.facts and not with_proof(mending.mended.decision).proof:
        return False
    is_idle = claim.hypothesis is not None and test(replace(claim, hypothesis=None)).verdict.holds
    return mending.edit.cost <= most_cost and difference(mending.mended) >= least_size and not is_idle


def _takes_a_mean(attempt: Attempt) -> bool:
    """Then it needs a distribution, and without one an edit can only guess at the result."""
    bare = attempt.trials[0]
    return bare.fails and not bare.facts and "p(…)" in suspect(bare).departures


def _is_open_to_question(transition: Transition, attempt: Attempt) -> bool:
    """Some fact could not be tried; or the chain equals zero, so that any factor may go."""
    lines = transition.chain.lines
    return not all(trial.fails for trial in attempt.trials) or lines[0].is_zero or lines[-1].is_zero


def _may_follow_the_chain_rule(attempt: Attempt, mending: Mending) -> bool:
    """A derivative has a term too many if prose says that some symbol depends on its variable."""
    return attempt.before.differentiates and mending.edit is not None and mending.edit.drops_a_term


def _forces_the_line_above(attempt: Attempt, suspicion: Suspicion, mending: Mending) -> bool:
    """To strike out the symbol that goes, or write in the one that comes, is to guess at a missing fact."""
    edit, departures = mending.edit, suspicion.departures
    if not edit or not departures or not mending.changes(attempt.before):
        return False
    stays = mending.mended is not None and not departures.isdisjoint(ingredients(_differing(mending.mended)))
    return edit.drops_a_term or (edit.substitutes and bool(suspicion.arrivals) and stays)


def _copies_the_left_side(attempt: Attempt, mending: Mending) -> bool:
    """A repair that makes `Var(z) = c Var(z)` of a formula shows nothing."""
    if attempt.tie is not Tie.STANDS or not mending.mended or not is_a_substitution(mending):
        return False
    _, left, right = mending.mended.comparison.goal
    return text_of(right).endswith(text_of(left))


def _changes_both_sides(attempt: Attempt, mending: Mending) -> bool:
    """So one item of a list turns into another: E[X²] into E[X]."""
    seam = attempt.after.tree.span.start if attempt.after.tree else 0
    return mending.edit is not None and len({change.start < seam for change in mending.edit.changes}) > 1


def _is_solving(walk: Walk, transition: Transition) -> bool:
    """Whether an equation next to these two follows from its neighbour, so that they are no mere list."""
    chains = [transition.chain.before, walk.after.get(transition.chain)]
    chains += [chains[1] and walk.after.get(chains[1])]
    firsts = (old for chain in chains if chain for old in walk.transitions[chain][:1])
    return any(old.holds and old.attempts[-1].tie in (Tie.STACKS, Tie.FOLLOWS) for old in firsts)


def _is_cheap_for_a_stray(mending: Mending) -> bool:
    return mending.cost <= (_MIX_UP if mending.edit and mending.edit.substitutes else _STRANGE_SLIP)


def _clears_strays(attempt: Attempt, suspicion: Suspicion, mending: Mending) -> bool:
    """A small edit rids one side of the symbols that only it has, or puts back what was dropped.

    Any other edit guesses at a definition.
    """
    claim = mending.mended.decision.claim if mending.mended else None
    if shows_strays_to_cancel(attempt, mending):
        return True
    if claim is None or not _is_cheap_for_a_stray(mending):
        return False
    left, departures = ingredients([claim.goal]), suspicion.departures
    if _is_a_rearrangement(mending) or is_a_substitution(mending):
        return True
    return left.isdisjoint(suspicion.arrivals) or (bool(departures) and left.isdisjoint(departures))


def shows_strays_to_cancel(attempt: Attempt, mending: Mending) -> bool:
    """The later line is mended with no symbol touched, as in a step that multiplies by q/q."""
    return attempt.tie is Tie.CONTINUES and mending.changes(attempt.after) and _leaves_symbols_alone(mending)


def _leaves_symbols_alone(mending: Mending) -> bool:
    """It only changes signs, numbers, powers and the like."""
    changes = mending.edit.changes if mending.edit else ()
    written = (mending.tex[start:end] + text for start, end, text in changes)
    is_relabelled = mending.edit is not None and mending.edit.substitutes
    return mending.is_an_edit and not is_relabelled and all(_NO_SYMBOL.fullmatch(text) for text in written)


def _is_a_rearrangement(mending: Mending) -> bool:
    """It only moves what is there, so whatever one side alone has now cancels."""
    tex, changes = mending.tex, mending.edit.changes if mending.edit else ()
    moved = sorted(tex[start:end] for start, end, _ in changes)
    return len(changes) > 1 and moved == sorted(text for *_, text in changes)


def is_a_substitution(mending: Mending) -> bool:
    """One symbol for another, in one place, in a step that does more than rename it."""
    edit, mended = mending.edit, mending.mended
    return bool(edit and edit.substitutes and mended and difference(mended) >= _MORE_THAN_A_RENAMING)


def turns_a_product(mending: Mending) -> bool:
    """An inner product becomes an outer one, or the reverse. No convention excuses just one of them."""
    return bool(mending.mended and mending.edit and mending.edit.transposes and len(mending.edit.changes) > 1)


def difference(trial: Trial) -> int:
    """In how many nodes its two sides differ."""
    return sum(1 for part in _differing(trial) for _ in part.walk())


def _differing(trial: Trial) -> list[Node]:
    found = sides(trial.decision.claim) if trial.decision.claim else None
    return [part for core in cores(*found) for part in core] if found else []


def has_unedited_copy(attempt: Attempt) -> bool:
    """Whether a sum has newly got the same long term twice."""

    def copies(line: Line) -> set[str]:
        sums = [node for node in line.tree.walk() if isinstance(node, Terms)] if line.tree else []
        counts = [Counter((term.sign or "+") + text_of(term.body) for term in node.items) for node in sums]
        return {text for count in counts for text, n in count.items() if n > 1 and len(text) > _SHORTEST_COPY}

    return bool(copies(attempt.after)) and not copies(attempt.before)
