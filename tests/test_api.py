import json

import pytest
import sympy

import prml_check
from prml_check import Verdict


def test_steps_as_a_list_or_an_align_body():
    keys = {"given": r"\beta = 2", "symbols": {"x": "positive"}}
    listed = prml_check.check_steps([r"\sqrt{x^\beta}", "= x", "= 2x"], **keys)
    body = prml_check.check_steps("\\sqrt{x^\\beta} \\\\\n&= x \\\\\n&= 2x", **keys)
    assert listed.verdicts == body.verdicts
    assert listed.verdicts[1].holds and listed.verdicts[2] is Verdict.BROKEN and not listed.ok


def test_a_file_gives_what_the_command_prints(project):
    project.write("a.yaml", "steps:\n  - x + x\n  - = 3x\n")
    result = prml_check.check_file("a.yaml", cache=False)
    assert json.loads(result.to_json()) == json.loads(
        project.prml_check("check", "a.yaml", "--format=json").stdout
    )
    assert result.steps[1].position[0] == 3
    assert "a.yaml:3" in str(result) and "<math" in result._repr_html_()


def test_text_is_a_document_or_a_derivation_file(project):
    macros = project.write("macros.tex", r"\newcommand{\twice}[1]{2#1}")
    assert prml_check.check_text(r"So \[ x + x = \twice{x} \]", macros=[macros]).verdicts[0].holds
    assert prml_check.check_text("steps: [x + x = 2x]").verdicts[0].holds


def test_faulty_input_is_data():
    result = prml_check.check_text("step: [x]", "a.yaml")
    assert not result.ok and [(error.file, error.line) for error in result.errors] == [("a.yaml", 1)]


def test_to_sympy():
    expression = prml_check.to_sympy(r"\sqrt{x^2} + \frac12", {"x": "positive"})
    (x,) = expression.free_symbols
    assert expression == x + sympy.Rational(1, 2) and str(x) == "x"
    with pytest.raises(ValueError, match="mumu"):
        prml_check.to_sympy(r"x + \mumu")
