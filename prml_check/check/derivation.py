"""Checks one derivation: with what it uses, its repairs and its errata."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from prml_check.check.repair import diagnose
from prml_check.check.repair.suspect import Suspect
from prml_check.check.results import illustrated
from prml_check.check.script import Loan
from prml_check.check.walk import Walk
from prml_check.model import Derivation, StepResult, Verdict

_MOST_REMEMBERED = 128


@dataclass
class _Checked:
    walk: Walk
    results: list[StepResult]

    @cached_property
    def loan(self) -> Loan:
        return self.walk.loan()


_remembered: dict[tuple[Derivation, ...], _Checked] = {}


def _nothing(step: int) -> None:
    return None


def check_derivation(
    derivation: Derivation,
    library: Mapping[str, Derivation],
    abandoned: Mapping[int, str] | None = None,
    on_step: Callable[[int], None] = _nothing,
) -> tuple[StepResult, ...]:
    """`library` holds all that it uses. `on_step` hears of each step before work on it starts, 0 being the
    set-up; those in `abandoned` are left undecided, for the reason given there. The search for the repair of
    step n counts as step −n, so that to abandon it costs no verdict. Raises `InputError`.
    """
    abandoned = abandoned or {}
    if 0 in abandoned:
        return tuple(StepResult(Verdict.UNDECIDED, abandoned[0]) for _ in derivation.steps)
    on_step(0)
    if derivation.from_document:
        from prml_check.check.document import check_document

        return check_document(derivation, abandoned, on_step)
    checked = _checked(derivation, library, abandoned, on_step)
    return tuple(_with_errata(derivation, checked.walk.loans, checked.results, on_step))


def _checked(
    derivation: Derivation,
    library: Mapping[str, Derivation],
    abandoned: Mapping[int, str],
    on_step: Callable[[int], None],
) -> _Checked:
    def explained(number: int, suspect: Suspect) -> StepResult:
        if suspect.outcome:
            suspect = replace(suspect, result=illustrated(suspect.result, suspect.outcome.decision))
        on_step(-number)
        return suspect.result if -number in abandoned else diagnose(suspect)

    known = {step: StepResult(Verdict.UNDECIDED, reason) for step, reason in abandoned.items()}
    key = _with_all_used(derivation, library)
    if key in _remembered and not known:
        return _remembered[key]
    loans = [_checked(library[name], library, {}, lambda _: on_step(0)).loan for name in derivation.uses]
    walk = Walk(derivation, loans)
    checked = _Checked(walk, walk.results(known, on_step, explained))
    if not known:
        if len(_remembered) == _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
        _remembered[key] = checked
    return checked


def _with_all_used(derivation: Derivation, library: Mapping[str, Derivation]) -> tuple[Derivation, ...]:
    names = list(derivation.uses)
    for name in names:
        names += [other for other in library[name].uses if other not in names]
    return derivation, *(library[name] for name in names)


def _with_errata(
    derivation: Derivation,
    loans: Sequence[Loan],
    results: Sequence[StepResult],
    on_step: Callable[[int], None],
) -> list[StepResult]:
    """Checks the corrected steps, and each step after one that is flagged or may follow from it."""
    steps = derivation.steps
    corrected = {number for number, step in enumerate(steps, 1) if step.erratum}
    if not corrected:
        return list(results)
    again = corrected | {
        number + 1
        for number, (own, following) in enumerate(pairwise(results), 1)
        if number in corrected
        and (following.verdict.flagged or Verdict.GIVEN in (own.verdict, following.verdict))
    }
    known = {
        n: result
        for n, result in enumerate(results, 1)
        if n not in again or result.verdict is Verdict.UNDECIDED
    }
    amended = replace(derivation, steps=tuple(replace(step, tex=step.erratum or step.tex) for step in steps))
    after = Walk(amended, loans).results(known, on_step, lambda _, suspect: suspect.result, last=max(again))
    final = list(results)
    for number in sorted(again):
        verdict, result = after[number - 1].verdict, results[number - 1]
        if verdict is Verdict.GIVEN and number in corrected:
            is_premise = after[number - 1].message.startswith("a premise") and number + 1 in again
            verdict = after[number].verdict if is_premise else Verdict.TESTED
        whose = "its erratum" if number in corrected else "with the erratum above, it"
        if result.verdict.flagged or (number in corrected and not verdict.holds):
            notes = () if verdict.holds else (f"{whose} does not hold: {after[number - 1].message}",)
            final[number - 1] = replace(result, excused=verdict.holds, notes=result.notes + notes)
    return final
