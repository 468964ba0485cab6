import json
import sys

import pytest

from prml_check import __version__
from prml_check.report.wording import NOTHING_FOUND

SOUND = "steps:\n  - (a + b)^2\n  - = a^2 + 2ab + b^2\n"
BROKEN = SOUND.replace("2ab", "3ab")
EXCUSED = "steps:\n  - (a + b)^2\n  - tex: = a^2 + b^2\n    erratum: = a^2 + 2ab + b^2\n"
BROKEN_DOCUMENT = "So $$(a + b)^2 = (a + b)(a + b) = a^2 + 3ab + b^2$$ holds.\n"
UNREADABLE_DOCUMENT = "$$a + a = 2\\mumu{a$$\n"


def verdicts(done):
    return {d["id"]: [step["verdict"] for step in d["steps"]] for d in json.loads(done.stdout)["derivations"]}


@pytest.mark.parametrize(
    ("name", "text", "options", "status"),
    [
        ("a.yaml", SOUND, ["--strict"], 0),
        ("a.yaml", BROKEN, ["--allow-errata"], 1),
        ("a.yaml", EXCUSED, [], 1),
        ("a.yaml", EXCUSED, ["--allow-errata"], 0),
        ("a.yaml", "symbols: {a: purple}\n" + SOUND, [], 2),
        ("a.md", UNREADABLE_DOCUMENT, [], 0),
        ("a.md", UNREADABLE_DOCUMENT, ["--strict"], 1),
        ("a.yaml", SOUND, ["--format", "pdf"], 2),
        ("a.yaml", SOUND, ["--format", "json", "--diff"], 2),
        ("a.yaml", SOUND, ["--macros", "none.tex"], 2),
    ],
)
def test_exit_status(project, name, text, options, status):
    project.write(name, text)
    assert project.prml_check("check", name, *options).returncode == status


def test_an_option_overrides_its_setting(project):
    project.write("pyproject.toml", "[tool.prml-check]\nallow-errata = true")
    project.write("equations/a.yaml", EXCUSED)
    assert project.prml_check("all").returncode == 0
    assert project.prml_check("all", "--no-allow-errata").returncode == 1


def test_an_error_in_a_used_derivation_is_told_once_and_names_its_users(project):
    project.write("base.yaml", "symbols: {a: purple}\n" + SOUND)
    project.write("user.yaml", "uses: base\n" + SOUND)
    errors = json.loads(project.prml_check("check", ".", "--format", "json").stdout)["errors"]
    assert [(error["file"], error["line"]) for error in errors] == [("base.yaml", 1), ("user.yaml", 1)]


def test_a_missing_file_spares_the_others(project):
    project.write("a.yaml", BROKEN)
    done = project.prml_check("check", "none.yaml", "a.yaml", "--format", "json")
    assert (done.returncode, verdicts(done)) == (2, {"a": ["given", "broken"]})
    assert [error["file"] for error in json.loads(done.stdout)["errors"]] == ["none.yaml"]


@pytest.mark.parametrize("text", [BROKEN, BROKEN_DOCUMENT])
def test_standard_input(project, text):
    done = project.prml_check("check", "-", stdin=text)
    assert done.returncode == 1 and "<stdin>:" in done.stdout


@pytest.mark.parametrize("options", [[], ["--format", "json"], ["--format", "github"], ["--diff"]])
def test_nothing_to_check_says_so(project, options):
    done = project.prml_check("check", ".", *options)
    assert done.returncode == 0 and NOTHING_FOUND in done.stdout + done.stderr


def test_eq_takes_in_parts_and_suggests_ids(project):
    for name in ("1.6", "1.6-1", "1.6-10", "1.69", "2.1"):
        project.write(f"book/{name}.yaml", SOUND)
    done = project.prml_check("eq", "2.1", "(1.6)", "--dir", "book", "--format", "json")
    assert list(verdicts(done)) == ["2.1", "1.6", "1.6-1", "1.6-10"]
    done = project.prml_check("eq", "1.70", "--dir", "book")
    assert done.returncode == 2 and "1.69" in done.stdout


def test_without_an_equations_folder_the_shipped_set_is_used(project):
    assert verdicts(project.prml_check("eq", "1.39", "--format", "json"))["1.39"][2] == "broken"


def test_a_cached_run_prints_the_same_and_imports_no_mathematics(project):
    project.write("equations/a.yaml", BROKEN)
    uncached = project.prml_check("all", "--no-cache")
    assert not project.cache.exists()
    project.prml_check("all")
    for arguments in (["--help"], ["eq", "a"], ["all"]):
        done = project.run(sys.executable, "-X", "importtime", "-m", "prml_check", *arguments)
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert "typer" in imported and not imported & {"sympy", "flint", "mpmath", "prml_check.check"}
    assert done.stdout == uncached.stdout


def test_the_number_of_workers_changes_nothing(project):
    for n in range(24):
        project.write(f"equations/{n}.yaml", SOUND.replace("2ab", f"{n}ab"))
    one, two = (project.prml_check("all", "--no-cache", "--format", "json", "-j", jobs) for jobs in "12")
    assert one.stdout == two.stdout and len(verdicts(one)) == 24


@pytest.mark.parametrize("output", ["text", "json", "github", "html"])
def test_a_cp1252_terminal(project, output):
    project.write("σ.yaml", "title: 平均\n" + BROKEN.replace("a", "σ"))
    done = project.prml_check("check", ".", "--steps", "--format", output, PYTHONIOENCODING="cp1252")
    assert done.returncode == 1 and done.stdout


def test_version_schema_and_completion(project):
    assert project.prml_check("--version").stdout == f"prml-check {__version__}\n"
    assert json.loads(project.prml_check("schema").stdout)["required"] == ["steps"]
    words = {
        "_PRML_CHECK_COMPLETE": "complete_bash",
        "COMP_WORDS": "prml-check all --no-c",
        "COMP_CWORD": "2",
    }
    assert project.prml_check(**words).stdout.split() == ["--no-cache"]
