"""The labelled cases, and the shipped set."""

from pathlib import Path

import pytest

from benchmarks.score import judge, read_cases
from prml_check import check_file
from tests.support import check

ROOT = Path(__file__).parents[1]
CASES = [case for file in sorted(ROOT.glob("tests/cases/*.yaml")) for case in read_cases(file)]
FAULTS = {
    "broken": "1.39:3 1.63:4 1.67:2 1.69:1 1.69:14 1.69:29 1.88:1 1.90:4 2.70:3 2.84:3 2.92:3 2.102:3",
    "unreadable": "1.41:3 1.55:4",
    "undecided": "",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_labelled_case(case):
    results = check(case.body)
    steps = [{"n": n, "verdict": result.verdict} for n, result in enumerate(results, 1)]
    assert judge(case, steps) == "right", [(result.verdict, result.message) for result in results]


def test_the_shipped_set_has_its_known_faults_and_no_others():
    steps = check_file(ROOT / "equations", cache=False).steps

    def with_verdict(verdict):
        return [step for step in steps if step.result.verdict == verdict]

    for verdict, places in FAULTS.items():
        assert {f"{step.derivation.id}:{step.number}" for step in with_verdict(verdict)} == set(
            places.split()
        )
    assert all(step.result.excused and step.result.culprit for step in steps if step.result.verdict.flagged)
    assert len(with_verdict("proved")) >= 9 * len(with_verdict("tested"))
    assert 5 * len(with_verdict("given")) <= len(steps)
    repairs = {f"{step.derivation.id}:{step.number}": step for step in with_verdict("broken")}
    for place in ("1.69:1", "1.69:14", "1.69:29", "1.90:4"):
        suggestion, erratum = repairs[place].result.suggestion, repairs[place].step.erratum.text
        assert suggestion.replace(" ", "") == erratum.replace(" ", "")
