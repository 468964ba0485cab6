"""The only place where a claim gets its verdict.

`proved` takes a proof, `broken` a counterexample or a fault of form. Everything else only proposes claims.
"""

from dataclasses import dataclass, replace

from prml_check.maths.claim import Claim
from prml_check.meaning.values.errors import IllFormed, NoMeaning
from prml_check.model import Verdict
from prml_check.numeric.examination import WORK_PER_CLAIM
from prml_check.numeric.finding import Finding, Held, Refuted, Unsettled
from prml_check.numeric.judge import examine, glance
from prml_check.symbolic.prove import BUDGET, Proof, prove

JUDGES_DISAGREE = "the two judges disagree, which is a bug in the checker"
# A counterexample is checked only against the short proofs, since the search for one is bound to fail.
BUDGET_AGAINST_COUNTEREXAMPLE = 3_000


@dataclass(frozen=True)
class Decision:
    """`reason` says why it is undecided or ill-formed, or what a counterexample shows beyond two values."""

    verdict: Verdict
    reason: str = ""
    claim: Claim | None = None
    finding: Finding | None = None
    proof: Proof | None = None
    fault: NoMeaning | None = None
    notes: tuple[str, ...] = ()

    @property
    def narrowed(self) -> bool:
        return isinstance(self.finding, Held) and self.finding.narrowed


def test(claim: Claim | NoMeaning, doubts: tuple[str, ...] = (), work: int = WORK_PER_CLAIM) -> Decision:
    """The numeric judge alone. With `doubts` about the reading, a counterexample convicts nobody."""
    if isinstance(claim, NoMeaning):
        verdict = Verdict.BROKEN if isinstance(claim, IllFormed) else Verdict.UNDECIDED
        return Decision(verdict, claim.message, fault=claim)
    return _by_instances(claim, examine(claim, work), doubts)


def _by_instances(claim: Claim, finding: Finding, doubts: tuple[str, ...]) -> Decision:
    if isinstance(finding, Held):
        return Decision(Verdict.TESTED, "", claim, finding)
    if isinstance(finding, Unsettled):
        return Decision(Verdict.UNDECIDED, finding.reason, claim, finding)
    if doubts:
        return Decision(Verdict.UNDECIDED, doubts[0], claim, finding)
    return Decision(Verdict.BROKEN, finding.reason, claim, finding)


def with_proof(tested: Decision) -> Decision:
    """Adds the symbolic judge. A proof counts unless it is empty, or the other judge contradicts it."""
    is_empty = isinstance(tested.finding, Unsettled) and tested.finding.vacuous
    is_refuted = isinstance(tested.finding, Refuted)
    budget = BUDGET_AGAINST_COUNTEREXAMPLE if is_refuted else BUDGET
    proof = prove(tested.claim, budget) if tested.claim and not is_empty else None
    if proof is None:
        return tested
    if is_refuted:
        return replace(tested, verdict=Verdict.UNDECIDED, reason=JUDGES_DISAGREE)
    return replace(tested, verdict=Verdict.PROVED, reason="", proof=proof)


def decide(claim: Claim | NoMeaning, doubts: tuple[str, ...] = (), far_fetched: bool = False) -> Decision:
    """Both judges, cheapest first. A counterexample is left for `with_proof` to check.

    Most steps need only a proof, and one small instance to show that it is not empty. A `far_fetched`
    reading gets no more than that instance, unless it holds there.
    """
    if isinstance(claim, NoMeaning):
        return test(claim)
    first = glance(claim)
    if isinstance(first, Held) and (proof := prove(claim)):
        return Decision(Verdict.PROVED, "", claim, first, proof)
    if far_fetched and not isinstance(first, Held):
        return _by_instances(claim, first, doubts)
    finding = examine(claim)
    if isinstance(first, Refuted) and not isinstance(finding, Refuted):
        finding = first
    tested = _by_instances(claim, finding, doubts)
    return tested if isinstance(first, Held) or isinstance(finding, Refuted) else with_proof(tested)
