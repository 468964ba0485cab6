"""The numeric judge's questions: does this claim hold, why not, and would this variant of it do better?"""

from dataclasses import replace
from functools import lru_cache

from prml_check.maths.claim import Claim
from prml_check.maths.expr import AllOf, Integral, Statement
from prml_check.model import Counterexample
from prml_check.numeric.contradiction import contradict
from prml_check.numeric.examination import WORK_PER_CLAIM, WORK_PER_GLANCE, Examination, Glance, Witness
from prml_check.numeric.explanation import counterexample
from prml_check.numeric.failures import OffTableError
from prml_check.numeric.finding import Finding, Held, Refuted, Unsettled
from prml_check.numeric.instance import Rung
from prml_check.numeric.inventory import connected, inventory
from prml_check.numeric.probe import Probe
from prml_check.numeric.scope import Work
from prml_check.numeric.survey import Roughness, Survey

__all__ = ["Probe", "examine", "explain", "glance"]

NOTHING = AllOf(())
CONTRADICTORY = Unsettled("the givens contradict each other", vacuous=True, contradictory=True)


def examine(claim: Claim, work: int = WORK_PER_CLAIM) -> Finding:
    return _judge(claim, Examination, work)


def glance(claim: Claim, work: int = WORK_PER_GLANCE) -> Finding:
    """Enough to show that a proof is not empty, and to check it; too little to call the claim tested."""
    return _judge(claim, Glance, min(work, WORK_PER_GLANCE))


def _judge(claim: Claim, method: type[Examination], work: int) -> Finding:
    asserted = [claim.goal] if claim.hypothesis is None else [claim.goal, claim.hypothesis]
    names = frozenset().union(*(inventory(statement).names for statement in asserted))
    facts, others = connected(names, [fact.statement for fact in claim.facts])
    if obstacle := _obstacle(tuple(others)):
        return obstacle
    finding = _climb(Survey(claim.goal, tuple(facts), claim.hypothesis), method, work)
    return (
        CONTRADICTORY if isinstance(finding, Unsettled) and finding.vacuous and contradict(facts) else finding
    )


def explain(claim: Claim, refuted: Refuted) -> Counterexample:
    """The refutation, shrunk until it can be checked on paper."""
    return counterexample(refuted)


@lru_cache(maxsize=256)
def _obstacle(facts: tuple[Statement, ...]) -> Unsettled | None:
    """Facts that have nothing to do with the goal need only be satisfiable, each group on its own."""
    if not facts:
        return None
    group, rest = connected(inventory(facts[0]).names, facts[1:])
    if rest:
        return _obstacle((facts[0], *group)) or _obstacle(tuple(rest))
    if isinstance(finding := _climb(Survey(NOTHING, facts, None), Witness), Unsettled) and finding.vacuous:
        is_closed = not any(inventory(fact).names for fact in facts)
        false = is_closed and isinstance(_climb(Survey(facts[0], (), None), Examination), Refuted)
        return CONTRADICTORY if false or contradict(facts) else finding
    return None


def _climb(survey: Survey, method: type[Examination], allowed: int = WORK_PER_CLAIM) -> Finding:
    """Reads whole-space integrals in the cheapest way that can settle the claim."""
    work = Work(allowed)
    ordered = survey.roughness is Roughness.ORDERED
    explicit = any(
        node.lower is None and not survey.spaces.is_tabular(node) for node in survey.find(Integral)
    )
    rungs = [Rung.ANY_MEASURE] * (explicit and not ordered)
    rungs += [Rung.TABLES] * (not (ordered and survey.spaces.widths_matter()))
    for rung in rungs:
        try:
            finding = method(survey, rung, work).run()
        except OffTableError:
            continue
        if isinstance(finding, Held) or rung is Rung.TABLES:
            return replace(finding, work=work.done)
    return replace(method(survey, Rung.SMOOTH, work).run(), work=work.done)
