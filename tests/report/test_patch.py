import subprocess

import pytest
import yaml

from prml_check.model import Checked, Report, StepResult, Verdict
from prml_check.report import patch
from prml_check.sources.yaml_file import read_derivations


def repairing(derivations, old, new):
    def result(tex):
        return StepResult(Verdict.BROKEN, "", suggestion=tex.replace(old, new) if old in tex else None)

    return Report(tuple(Checked(d, tuple(result(step.tex.text) for step in d.steps)) for d in derivations))


@pytest.fixture
def patched(tmp_path, monkeypatch):
    """The file after `git apply`, when each `old` in a step is repaired to `new`."""
    monkeypatch.chdir(tmp_path)

    def run(text, old, new, name="a.yaml"):
        file = tmp_path / name
        file.write_bytes(text.encode())
        derivations = read(text.removeprefix("\ufeff").replace("\r\n", "\n"), str(file))
        diff = patch.render(repairing(derivations, old, new), {str(file): text})
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff.encode(), check=True)
        return file.read_bytes().decode()

    return run


def read(text, file):
    derivations, problems = read_derivations(text, file)
    assert not problems
    return derivations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("steps:\n  - y = x^3  # why\n", "steps:\n  - y = \\ln x'  # why\n"),
        ("steps:\n  - 'y'' = x^3'\n", "steps:\n  - 'y'' = \\ln x'''\n"),
        ('steps:\n  - "\\\\mu = x^3"\n', 'steps:\n  - "\\\\mu = \\\\ln x\'"\n'),
        ("steps:\n  - >\n    y =\n    x^3\n", "steps:\n  - >\n    y =\n    \\ln x'\n"),
        ("steps: |\n  y &= z \\\\\n  &= x^3\n", "steps: |\n  y &= z \\\\\n  &= \\ln x'\n"),
        ("steps: [y = z, = x^3]", "steps: [y = z, = \\ln x']"),
        ("\ufeffsteps: [x^3]\r\nid: a\r\n", "\ufeffsteps: [\\ln x']\r\nid: a\r\n"),
        ("steps:\r\n  - σ =\r\n    x^3\r\n", "steps:\r\n  - σ =\r\n    \\ln x'\r\n"),
        (
            "id: a\nsteps: [x^3]\n---\nid: b\nsteps:\n  - tex: x^3\n    why: x^3\n",
            "id: a\nsteps: [\\ln x']\n---\nid: b\nsteps:\n  - tex: \\ln x'\n    why: x^3\n",
        ),
    ],
)
def test_only_the_typo_changes_in_any_yaml_style(patched, text, expected):
    assert patched(text, "x^3", "\\ln x'") == expected


@pytest.mark.parametrize(
    ("text", "old", "new", "step"),
    [
        ("steps:\n  - < f'\n", "<", ">", "> f'"),
        ("steps:\n  - x = y\n", "x", "- x", "- x = y"),
        ("steps: [y = x^3]\n", "^3", "^{-1}", "y = x^{-1}"),
        ("steps:\n  - y = a +\n    b + c\n", "a + b + ", "", "y = c"),
    ],
)
def test_the_file_stays_valid_yaml(patched, text, old, new, step):
    (found,) = yaml.safe_load(patched(text, old, new))["steps"]
    assert " ".join(found.split()) == step


@pytest.mark.parametrize("name", ["two words.yaml", "ノート.yaml", 'quo"te.yaml'])
def test_awkward_file_names(patched, name):
    assert patched("steps: [a = b]\n", "b", "a", name) == "steps: [a = a]\n"


def test_no_repair_gives_no_patch():
    text = "steps: [a = b]\n"
    assert patch.render(repairing(read(text, "a.yaml"), "z", "y"), {"a.yaml": text}) == ""
