"""Where the notation leaves several readings, a step holds if one of them does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from prml_check.check.verdicts import Decision, decide, test, with_proof
from prml_check.maths.claim import Claim
from prml_check.meaning.context import Context, Posed, Question
from prml_check.meaning.givens import BadGiven
from prml_check.meaning.values.errors import NoMeaning, Pointless
from prml_check.meaning.values.reader import Choice, Choices
from prml_check.model import Verdict

Judge = Callable[[Claim | NoMeaning, tuple[str, ...]], Decision]

MOST_READINGS = 16
_SEVERITY = (
    Verdict.PROVED,
    Verdict.TESTED,
    Verdict.GIVEN,
    Verdict.UNDECIDED,
    Verdict.BROKEN,
    Verdict.UNREADABLE,
)


def severity(verdict: Verdict) -> int:
    return _SEVERITY.index(verdict)


class Examiner:
    """Settles the questions of one context, and tries first the readings that have served it so far."""

    def __init__(self, context: Context, judge: Judge = test, most_readings: int = MOST_READINGS) -> None:
        self.context, self.judge, self.most_readings = context, judge, most_readings
        self.preferred: Choices = {}

    def readings(self, question: Question) -> Iterator[tuple[Posed, bool]]:
        """Each reading, likeliest first, and whether it is only speculative. Raises `BadGiven`."""
        waiting: list[tuple[Choices, bool]] = [(self.preferred, False)]
        seen, fault, posed = {_key(self.preferred)}, None, None
        for count, (choices, speculative) in enumerate(waiting):
            if count == self.most_readings:
                break
            try:
                posed = self.context.pose(question, choices)
                consulted = posed.consulted
                yield posed, speculative
            except BadGiven as error:
                fault, consulted = fault or error, error.consulted
            for other, liberty in _neighbours(choices, consulted):
                if _key(other) not in seen:
                    seen.add(_key(other))
                    waiting.append((other, speculative or liberty))
        if fault and not posed:
            raise fault

    def settle(self, questions: Sequence[Question], proving: bool = True) -> tuple[Decision, int]:
        """The weakest decision among questions that must all hold, and which of them it is about."""
        decisions = []
        for question in questions:
            decisions.append(self.ask(question, proving))
            if decisions[-1].verdict is Verdict.BROKEN:
                break
        worst = max(range(len(decisions)), key=lambda at: severity(decisions[at].verdict))
        return combined(decisions, decisions[worst]), worst

    def ask(self, question: Question, proving: bool = True) -> Decision:
        """Without `proving`, the verdict is the numeric judge's alone."""
        failures: list[Decision] = []
        for posed, speculative in self.readings(question):
            claim, doubts = posed.claim, posed.doubts
            decision = decide(claim, doubts, speculative) if proving else self.judge(claim, doubts)
            if decision.verdict.holds:
                self.preferred = {
                    key: option for key, option in posed.choices.items() if not key.startswith("abstract")
                }
                return replace(decision, notes=posed.notes + _named(posed) + decision.notes)
            if not speculative or all(map(_is_pointless, failures)):
                failures.append(replace(decision, notes=posed.notes))
        failures = [failure for failure in failures if not _is_pointless(failure)] or failures
        best = min(failures, key=lambda failure: (severity(failure.verdict), failure.fault is not None))
        return with_proof(best) if proving and best.verdict is Verdict.BROKEN else best


def combined(decisions: Sequence[Decision], worst: Decision) -> Decision:
    """Proofs of the parts make a proof of the whole."""
    proofs = [decision.proof for decision in decisions if decision.proof]
    if worst.proof and len(proofs) > 1:
        rules = tuple(dict.fromkeys(rule for proof in proofs for rule in proof.rules))
        facts = tuple(dict.fromkeys(fact for proof in proofs for fact in proof.facts))
        worst = replace(worst, proof=type(worst.proof)(rules, facts))
    return replace(
        worst, notes=tuple(dict.fromkeys(note for decision in decisions for note in decision.notes))
    )


def _is_pointless(decision: Decision) -> bool:
    return isinstance(decision.fault, Pointless)


def _key(choices: Choices) -> frozenset[tuple[str, int]]:
    return frozenset(item for item in choices.items() if item[1])


def _neighbours(choices: Choices, consulted: dict[str, Choice]) -> Iterator[tuple[Choices, bool]]:
    """The readings that differ in one choice, or in all the speculative ones of a kind."""
    open_choices = {key: choice for key, choice in consulted.items() if not key.startswith("abstract")}
    for kind in ("entries", "call"):
        keys = [key for key in open_choices if key.startswith(kind)]
        if len(keys) > 1:
            yield {**choices, **dict.fromkeys(keys, 1)}, True
    for key, choice in sorted(open_choices.items(), key=lambda item: item[1].speculative):
        for option in range(len(choice.options)):
            yield {**choices, key: option}, choice.speculative and option > 0


def _named(posed: Posed) -> tuple[str, ...]:
    taken = ((choice, posed.choices.get(key, 0)) for key, choice in posed.consulted.items())
    words = [choice.options[option] for choice, option in taken if option and choice.options[option]]
    return (f"read so that {', and '.join(words)}",) if words else ()
