"""Puts an outcome into words."""

from dataclasses import replace

from prml_check.check.chain import Outcome
from prml_check.check.verdicts import Decision
from prml_check.latex.syntax import TooLarge, Unreadable
from prml_check.maths.expr import Binder, Relation, Statement, UpToConstant
from prml_check.meaning.values.symbols import shown
from prml_check.model import StepResult, Verdict
from prml_check.numeric.finding import Held, Refuted
from prml_check.numeric.judge import explain

# What a relation says of the later line, when it holds and when it fails.
_PHRASES = {
    "=": ("equals", "does not equal"),
    "+": ("differs by a constant from", "does not differ by a constant from"),
    "∝": ("is proportional to", "is not proportional to"),
    "≤": ("is at least", "can be less than"),
    "<": ("is more than", "is not always more than"),
    "≥": ("is at most", "can be more than"),
    ">": ("is less than", "is not always less than"),
    "≠": ("differs from", "can equal"),
    "∼": ("is the distribution of", "is not the distribution of"),
    "⇔": ("is equivalent to", "does not follow from"),
    "⇒": ("follows from", "does not follow from"),
    "⇐": ("implies", "does not imply"),
}


def unreadable(error: Unreadable) -> StepResult:
    if isinstance(error, TooLarge):
        return StepResult(Verdict.UNDECIDED, error.message)
    advice = f"did you mean `{error.replacement}`?" if error.replacement else ""
    return StepResult(Verdict.UNREADABLE, error.message, culprit=error.span, advice=advice)


def result_of(outcome: Outcome, step: int) -> StepResult:
    decision, verdict = outcome.decision, outcome.verdict
    notes = decision.notes
    if decision.narrowed:
        notes += ("it is defined for fewer values than the line before",)
    if outcome.skipped_typo and verdict.holds:
        notes += ("the typo above goes no further",)
    proof = decision.proof
    return StepResult(
        verdict,
        _message(outcome, step),
        outcome.against if outcome.against != step else None,
        proof.rules if proof else (),
        proof.facts if proof else (),
        notes,
    )


def illustrated(result: StepResult, decision: Decision) -> StepResult:
    """With its counterexample. To make one plain is dear, so it is left until the result is to be shown."""
    finding, claim = decision.finding, decision.claim
    if result.verdict is Verdict.BROKEN and claim and isinstance(finding, Refuted):
        return replace(result, counterexample=explain(claim, finding))
    return result


def _message(outcome: Outcome, step: int) -> str:
    decision = outcome.decision
    if decision.fault and outcome.verdict is Verdict.BROKEN:
        return f"is ill-formed: it {decision.reason}"
    if outcome.verdict in (Verdict.GIVEN, Verdict.UNDECIDED):
        return decision.reason
    goal = decision.claim.goal if decision.claim else None
    sign = goal.sign if isinstance(goal, UpToConstant) and outcome.sign not in "⇔⇒⇐" else outcome.sign
    if outcome.reverse and not outcome.verdict.holds:
        sign = "⇐"
    holds, fails = _PHRASES.get(sign, _PHRASES["="])
    other = "its left side" if outcome.against == step else f"step {outcome.against}"
    other = "the statement before it" if outcome.against == step and sign in "⇔⇒⇐" else other
    if isinstance(goal, UpToConstant):
        other += f", in {', '.join(map(shown, goal.wrt))}"
    if isinstance(decision.finding, Held) and outcome.verdict is Verdict.TESTED:
        count = decision.finding.instances
        return f"{holds} {other} in {count} random instance{'s' * (count != 1)}"
    if outcome.verdict.holds:
        return f"{holds} {other}"
    reason = decision.reason
    if not reason and goal and (names := escaped(goal)):
        reason = f"{shown(names[0])} has escaped from the sum or integral that bound it"
    return f"{fails} {other}" + (f": {reason}" if reason else "")


def escaped(goal: Statement) -> list[str]:
    """The variables that the left side binds, and the right side leaves free."""
    if not isinstance(goal, Relation | UpToConstant):
        return []
    bound = {part.var.name for part in goal.left.walk() if isinstance(part, Binder)}
    return sorted(bound & goal.right.free - goal.left.free)
