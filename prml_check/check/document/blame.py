"""Decides which failed relations are typos. A bare counterexample accuses nobody: it takes more evidence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from prml_check.check.assumptions import listed
from prml_check.check.document.conviction import (
    PLAIN_SLIP,
    difference,
    has_unedited_copy,
    is_a_substitution,
    is_convincing,
    most_useful_cost,
    rests_on_a_disputed_fact,
    shows_strays_to_cancel,
    shows_what_was_meant,
    turns_a_product,
)
from prml_check.check.document.excuses import excuse, holds_for_scalars
from prml_check.check.document.mending import Mending, mend
from prml_check.check.document.outline import Line
from prml_check.check.document.search import all_that_is_said, really_holds
from prml_check.check.document.shapes import transposed_in
from prml_check.check.document.suspicion import Suspicion, suspect
from prml_check.check.document.transitions import Attempt, Tie, Transition, Walk
from prml_check.check.document.trial import Trial
from prml_check.check.repair.slips import TURNED
from prml_check.check.results import illustrated
from prml_check.latex.syntax import Name
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import EQUALS
from prml_check.meaning.names.survey import head_of
from prml_check.model import StepResult
from prml_check.numeric.finding import Refuted

_SURELY_MEANT = Tie.CONTINUES, Tie.LEAPS, Tie.FOLLOWS, Tie.COMPUTES, Tie.SOLVES, Tie.REARRANGES
_MAY_BE_ILL_FORMED = Tie.CONTINUES, Tie.FOLLOWS, Tie.STANDS
_SHAPES_UNKNOWN = "it holds for scalars, and nothing says what the shapes of its symbols are"
_ROW_PLUS_COLUMN = re.compile(r"adds a (row.* and a column|column.* and a row)")
_MOST_DISPLAYS_APART = 6
_MOST_SETS_OF_FACTS = 3
_FOR_AN_OMISSION = 0.4
_LONGEST_CUT = 12  # characters


@dataclass(frozen=True)
class Accusation:
    step: int
    result: StepResult


class Blame:
    def __init__(self, walk: Walk) -> None:
        self.walk, self.bench, self.section = walk, walk.bench, walk.section

    def weigh(self, transition: Transition, attempt: Attempt) -> Accusation | str:
        """A typo, or why it may not be one."""
        trials = _well_informed(attempt)
        open_ended = next((trial for trial in trials if not trial.fails), None)
        if not trials or open_ended is trials[0]:
            return (trials or attempt.trials)[0].decision.reason
        failures = [trial for trial in trials if trial.fails]
        if not self._was_meant(transition, attempt):
            return self._on_the_off_chance(transition, attempt, failures) or Suspicion(failures[0]).doubt
        suspicions = sorted(
            map(suspect, failures), key=lambda each: (each.trial.is_ill_formed, len(each.strays))
        )
        if attempt.bypassed_by:
            suspicions = [self._without_lasting(each, attempt.bypassed_by) for each in suspicions]
        worthy = [each for each in suspicions if self._is_worth_a_look(attempt, each)]
        if not worthy or (worthy[0].strays and not suspicions[0].strays):
            return suspicions[0].doubt
        first = worthy[0]
        may_lack_a_fact = open_ended and first.strays and not attempt.is_bypassed
        if (may_lack_a_fact and attempt.tie is not Tie.COMPUTES) or not self._surely_fails(first.trial):
            return first.doubt
        # The step may need a fact as well as a repair.
        informed = [each for each in worthy[1:] if _is_general(each.trial) and each.strays <= first.strays]
        pursued = [first, *informed[:1]]
        for trial in dict.fromkeys([first.trial, *failures[1:2], pursued[-1].trial]):
            if reason := excuse(trial, attempt.is_bypassed, self.section.survey.refs.keys()):
                return reason
        for suspicion in (first, *informed[:_MOST_SETS_OF_FACTS]):
            most_cost = most_useful_cost(attempt, suspicion) if suspicion in pursued else PLAIN_SLIP
            if found := self._pursue(transition, attempt, suspicion, most_cost):
                return found
        return first.doubt

    def _on_the_off_chance(
        self, transition: Transition, attempt: Attempt, failures: Sequence[Trial]
    ) -> Accusation | str:
        """It may not have been claimed at all, so only a repair can show that it was."""
        survey = self.section.survey
        suspicions = (
            suspect(trial) for trial in failures[:2] if not trial.is_ill_formed and not trial.picks_a_case
        )
        is_tied = attempt.tie is not Tie.STANDS
        close = (
            each for each in suspicions if each.concerns_an_index(survey) or (is_tied and not each.strays)
        )
        suspicion = next(close, None)
        if not suspicion or transition.chain.is_a_case or suspicion.trial.is_out_of_step:
            return ""
        mending = mend(self.bench, suspicion.trial, attempt, attempt.after, PLAIN_SLIP)
        if not shows_what_was_meant(self.walk, attempt, suspicion, mending) or not self._surely_fails(
            suspicion.trial
        ):
            return ""
        return excuse(suspicion.trial, False, survey.refs.keys()) or self._accuse(suspicion.trial, mending)

    def _surely_fails(self, trial: Trial) -> bool:
        """What was only perhaps meant has had less of a trial so far."""
        comparison = trial.comparison
        return (
            comparison.is_claimed or self.bench.run(replace(comparison, is_claimed=True), trial.facts).fails
        )

    def _pursue(
        self, transition: Transition, attempt: Attempt, suspicion: Suspicion, most_cost: float
    ) -> Accusation | str:
        """A typo, or a reason to let the step be, or "" if the evidence falls short."""
        trial = suspicion.trial
        names = self.section.survey.lexicon.names(*trial.comparison.trees_under(trial.facts))
        is_guessed = any(rank and name in names for name, rank in trial.ranks)
        minds_shapes = trial.is_ill_formed and transposed_in(trial.comparison.sides[1])
        may_be_of_shape = is_guessed and not minds_shapes and len(suspicion.strays) < 2
        is_a_matter_of_shape = may_be_of_shape and holds_for_scalars(self.bench, trial)
        if is_a_matter_of_shape and not self.section.transposed_capitals:
            return _SHAPES_UNKNOWN
        must_turn = trial.is_ill_formed and not self._misfits_surely(attempt, trial)
        mending = self._mend(transition, attempt, suspicion, TURNED if must_turn else most_cost)
        if is_a_matter_of_shape and not self._transposes_a_matrix(mending):
            return _SHAPES_UNKNOWN
        is_put_right = is_a_substitution(mending) and mending.line is attempt.after
        is_put_right = is_put_right or suspicion.concerns_an_index(self.section.survey)
        is_put_right = is_put_right or shows_strays_to_cancel(attempt, mending)
        if self._is_a_mix_up(attempt, suspicion) and not is_put_right:
            return ""
        if must_turn and not turns_a_product(mending):
            return ""
        if not is_convincing(self.walk, transition, attempt, suspicion, mending):
            return ""
        return self._accuse(trial, mending)

    def _accuse(self, trial: Trial, mending: Mending) -> Accusation | str:
        comparison = replace(trial.comparison, is_claimed=True)
        said = all_that_is_said(self.bench, comparison)
        if set(said) - set(trial.facts) and really_holds(self.bench.run(comparison, said)):
            return f"it may rest on {listed([fact.source for fact in said])}"
        return Accusation(mending.line.step, illustrated(mending.result, mending.failure))

    def _transposes_a_matrix(self, mending: Mending) -> bool:
        """Whether the edit is to a capital that the section transposes elsewhere: then that is no guess."""
        if not mending.mended or not mending.edit or not mending.edit.transposes:
            return False
        start, nodes = mending.edit.culprit.start, mending.line.tree.walk() if mending.line.tree else ()
        letter = next(
            (text_of(node) for node in nodes if isinstance(node, Name) and node.span.end > start), ""
        )
        return letter in self.section.transposed_capitals

    def _without_lasting(self, suspicion: Suspicion, sound: Line) -> Suspicion:
        """A new symbol that the next sound line has too is no shorthand for what this line lacks."""
        kept = self.section.survey.lexicon.names(sound.tree) if sound.tree else set()
        return replace(
            suspicion,
            arrivals=frozenset(name for name in suspicion.arrivals if name.removesuffix("(…)") not in kept),
        )

    def _was_meant(self, transition: Transition, attempt: Attempt) -> bool:
        """Whether the author is likely to have claimed this at all."""
        chain, goal = transition.chain, attempt.trials[0].comparison.goal
        if attempt.is_bypassed or attempt.tie in _SURELY_MEANT:
            return True
        if attempt.tie is Tie.STACKS:
            return chain.is_under_its_neighbour
        if attempt.tie is Tie.RESUMES:
            earlier = self.walk.transitions[chain.resumes] if chain.resumes else []
            gap = chain.display - earlier[0].chain.display
            lists_solutions = (
                not any(map(self.section.facts.names, goal[1:])) and text_of(goal.left)[0] == "("
            )
            return not lists_solutions and gap <= _MOST_DISPLAYS_APART and any(old.holds for old in earlier)
        is_slight = any(
            head_of(side) and not self.section.facts.names(side) - {text_of(side)} for side in goal[1:]
        )
        is_slight = is_slight or _is_a_symmetry(text_of(goal.left), text_of(goal.right))
        return goal.sign in EQUALS and not is_slight and not chain.conditions and not chain.arrow

    def _is_worth_a_look(self, attempt: Attempt, suspicion: Suspicion) -> bool:
        trial = suspicion.trial
        is_set_to_zero = attempt.after.is_zero and not all(fact.is_definition for fact in trial.facts)
        if trial.is_out_of_step or is_set_to_zero:
            return False
        is_ambiguous = rests_on_a_disputed_fact(self.walk, attempt, trial)
        is_meant = attempt.tie in (*_SURELY_MEANT, Tie.STANDS)
        if is_ambiguous and (suspicion.strays or not is_meant or not _is_general(trial)):
            return False
        if trial.is_ill_formed:
            may_be_turned = attempt.tie in _SURELY_MEANT and not any(rank == 1 for _, rank in trial.ranks)
            may_be_turned = may_be_turned and bool(transposed_in(trial.comparison.trees))
            return may_be_turned or self._misfits_surely(attempt, trial)
        if not suspicion.strays or suspicion.concerns_an_index(self.section.survey):
            return True
        if attempt.is_bypassed:
            return len(suspicion.strays) <= 2 or not suspicion.arrivals
        if attempt.tie in (Tie.COMPUTES, Tie.SOLVES):
            return not suspicion.arrivals  # to differentiate is to lose symbols
        is_odd = self._is_stranger(attempt, suspicion) or self._is_a_mix_up(attempt, suspicion)
        return len(suspicion.strays) <= 2 and is_odd

    def _misfits_surely(self, attempt: Attempt, trial: Trial) -> bool:
        """Not through broadcasting, nor through another layout of a derivative."""
        is_inner = not trial.decision.reason.startswith(("compares", "adds"))
        is_inner = is_inner or (not trial.ranks and _ROW_PLUS_COLUMN.match(trial.decision.reason) is not None)
        is_sure = attempt.tie in _MAY_BE_ILL_FORMED or (attempt.is_bypassed and not trial.ranks)
        return is_sure and is_inner and not attempt.before.differentiates

    def _is_a_mix_up(self, attempt: Attempt, suspicion: Suspicion) -> bool:
        """One symbol goes, and any that comes had a meaning further up. A family may go into its mean."""
        if attempt.tie is not Tie.CONTINUES or attempt.is_bypassed or self._is_stranger(attempt, suspicion):
            return False
        step, departures = attempt.before.step, suspicion.departures
        are_old = all(min(self.section.steps_with(name), default=step) < step for name in suspicion.arrivals)
        are_single = all(name in self.section.survey.uncalled and name[-1] != "_" for name in departures)
        return are_old and are_single and len(departures) <= 1 and bool(suspicion.strays)

    def _is_stranger(self, attempt: Attempt, suspicion: Suspicion) -> bool:
        """A mistyped symbol comes from nowhere and goes nowhere, or comes in while nothing leaves."""
        is_near = attempt.tie is Tie.CONTINUES and not suspicion.trial.facts
        is_an_intruder = len(suspicion.strays) == len(suspicion.arrivals) == 1
        if is_an_intruder and attempt.tie is Tie.CONTINUES and attempt.after.tree:
            return is_near or suspicion.arrivals <= self.section.survey.lexicon.names(attempt.after.tree)
        is_a_lost_index = not suspicion.arrivals and suspicion.strays <= self.section.survey.lexicon.indices
        return is_near and (
            is_a_lost_index or any(len(self.section.steps_with(name)) == 1 for name in suspicion.strays)
        )

    def _mend(
        self, transition: Transition, attempt: Attempt, suspicion: Suspicion, most_cost: float
    ) -> Mending:
        """The later line is at fault, unless nothing vouches for the earlier and it is the likelier slip."""
        later = mend(self.bench, suspicion.trial, attempt, attempt.after, most_cost)
        below = self.walk.transitions[transition.chain][transition.index + 1 :][:1]
        is_built_on = any(new.vouches and new.attempts[-1].before is attempt.after for new in below)
        is_apart = attempt.tie is Tie.CONTINUES and attempt.before.step != attempt.after.step
        if (
            attempt.starts_soundly
            or not is_apart
            or attempt.is_bypassed
            or has_unedited_copy(attempt)
            or (later.is_an_edit and later.growth >= 0 and not is_built_on)
        ):
            return later
        earlier = mend(self.bench, suspicion.trial, attempt, attempt.before, most_cost)
        # People leave things out more often than they put them in.
        is_likelier = earlier.growth > 0 and earlier.cost <= later.cost + _FOR_AN_OMISSION
        is_likelier = is_likelier or (is_built_on and earlier.cost < later.cost)
        is_a_cut = earlier.edit is not None and earlier.edit.removes and earlier.growth < -_LONGEST_CUT
        is_a_cut = is_a_cut or (earlier.mended is not None and not difference(earlier.mended))
        return (
            earlier
            if earlier.is_an_edit and not is_a_cut and (not later.is_an_edit or is_likelier)
            else later
        )


def _is_general(trial: Trial) -> bool:
    """Whether it was made under facts, none of which picks one case."""
    return bool(trial.facts) and not trial.picks_a_case


def _is_a_symmetry(left: str, right: str) -> bool:
    """One side is the other with two letters exchanged: a condition, such as detailed balance."""
    pairs = {frozenset(pair) for pair in zip(left, right, strict=False) if pair[0] != pair[1]}
    return len(left) == len(right) and len(pairs) == 1 and set(left) == set(right)


def _well_informed(attempt: Attempt) -> list[Trial]:
    """Its trials, but for the first ones if they only lack a definition that a later one has."""
    first, *rest = trials = attempt.trials
    if attempt.tie is Tie.COMPUTES and not first.facts and (not first.fails or suspect(first).strays):
        trials = rest
    informed = list(dropwhile(_is_in_doubt, trials))
    return informed if informed and informed[0].fails else trials


def _is_in_doubt(trial: Trial) -> bool:
    """Over what its symbols mean, rather than for want of work."""
    return not trial.fails and (
        isinstance(trial.decision.finding, Refuted) or trial.decision.fault is not None
    )
