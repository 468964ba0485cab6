"""Input past a limit gets a refusal or `undecided`, and the other files are still checked."""

import json

import pytest


def step(tex):
    return "huge.yaml", f"steps:\n  - {tex}\n"


LAUGHS = "".join(
    f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]\n" for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)
HUGE = {
    "nested brackets": step("y + " + "(" * 20_000 + "x" + ")" * 20_000 + " = x"),
    "nested brackets in a document": ("huge.md", "$$ y = " + "{" * 20_000 + "x" + "}" * 20_000 + " $$"),
    "a megabyte on one line": step("x + " * 250_000 + "x = 1"),
    "a megabyte in a document": ("huge.md", "$$" + "x + " * 250_000 + "x = 1$$"),
    "aliases": ("huge.yaml", f"a: &a [x]\n{LAUGHS}steps: *j\n"),
    "a recursive macro": ("huge.tex", r"\newcommand{\a}{\a\a} \[ \a = 1 \]"),
    "a tower": step("10^{10^{10^{10}}} + 1 = 1 + 10^{10^{10^{10}}}"),
    "a factorial": step(r"(10^{12})! = 10^{12} \cdot (10^{12} - 1)!"),
    "a power": step("(a+b+c+d+f+g+h+k)^{400} = (k+h+g+f+d+c+b+a)^{399} (a+b+c+d+f+g+h+k)"),
    "a long sum": step(r"\sum_{n=1}^{10^{15}} \sin(n^2) = \sum_{n=0}^{10^{15}} \sin(n^2)"),
}


@pytest.mark.parametrize("name", HUGE)
def test_huge_input(name, project):
    project.write(*HUGE[name])
    project.write("small.yaml", "steps:\n  - x + x = 2x\n")
    report = json.loads(project.prml_check("check", "--format", "json", HUGE[name][0], "small.yaml").stdout)
    *huge, small = report["derivations"]
    assert small["steps"][0]["verdict"] == "proved"
    assert huge or report["errors"]
    for told in [*report["errors"], *(step for derivation in huge for step in derivation["steps"])]:
        assert told.get("verdict") != "broken"
        assert "internal error" not in told["message"]
