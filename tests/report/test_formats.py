import json
import subprocess
import sys

import pytest

from prml_check.model import StepResult, Verdict
from prml_check.report import github
from prml_check.report import json as json_report
from prml_check.report.status import exit_status
from tests.report.samples import FILE, flagged, report_of, sample


def test_json_has_the_promised_fields():
    document = json.loads(json_report.render(sample()))
    assert [derivation["id"] for derivation in document["derivations"]] == ["square", "1.10", "open"]
    step = document["derivations"][0]["steps"][1]
    promised = {"n": 2, "line": 9, "verdict": "broken", "tex": "= a^2 + 2a^2b + b^2", "culprit": "2a^2b"}
    assert step.items() >= promised.items()
    assert step["suggestion"] == "= a^2 + 2ab + b^2"
    assert step["counterexample"] == {"values": {"a": "2", "b": "1"}, "left": "9", "right": "13"}
    assert document["errors"] == [{"file": "notes/bad.yaml", "line": 4, "message": "unknown key `step`"}]


def test_json_needs_no_rich():
    code = "import sys, prml_check.report.json, prml_check.report.status; sys.exit('rich' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("verdict", "from_document", "lenient", "strict"),
    [
        (Verdict.TESTED, False, 0, 0),
        (Verdict.GIVEN, False, 0, 0),
        (Verdict.BROKEN, False, 1, 1),
        (Verdict.BROKEN, True, 1, 1),
        (Verdict.UNREADABLE, False, 1, 1),
        (Verdict.UNREADABLE, True, 0, 1),
        (Verdict.UNDECIDED, False, 0, 1),
    ],
)
def test_exit_status(verdict, from_document, lenient, strict):
    report = report_of(
        "steps: [a = b]", (StepResult(verdict, "", excused=True),), from_document=from_document
    )
    assert exit_status(report, strict=False, allow_errata=False) == lenient
    assert exit_status(report, strict=True, allow_errata=False) == strict
    assert exit_status(report, strict=True, allow_errata=True) == 0


def test_a_file_that_cannot_be_loaded_outranks_a_broken_step():
    assert exit_status(sample(), strict=False, allow_errata=False) == 2


def test_github(snapshot):
    snapshot("github", github.render(sample(), strict=False, allow_errata=False))


def test_github_escapes_what_would_end_a_command():
    result = flagged("a = b", "b", message="100%\n::error::x")
    output = github.render(
        report_of("steps: [a = b]", (result,), file="a,b:c.yaml"), strict=False, allow_errata=False
    )
    assert output.startswith("::error file=a%2Cb%3Ac.yaml,line=1,col=13,endColumn=13,")
    assert "::100%25%0A::error::x" in output


def test_github_warns_of_an_allowed_fault_and_gives_no_columns_across_lines():
    report = report_of("steps:\n  - a =\n    b\n", (flagged("a = b", "= b", excused=True),))
    output = github.render(report, strict=False, allow_errata=True)
    assert output.startswith(f"::warning file={FILE},line=2,endLine=3,title=")
