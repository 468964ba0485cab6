"""Runs the examples of each page, top to bottom, in an empty folder.

A fence with `title="NAME"` writes that file. In a `console` fence each `$ command` must print the lines
below it, where `...` stands for anything. A `pycon` fence is a doctest. Other fences are not run.
"""

import doctest
import re
from pathlib import Path

import pytest

from prml_check.sources.yaml_file import looks_like_derivations, read_derivations

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(
    r'^(?P<ticks>`{3,})(?P<language>\w*)(?: title="(?P<file>.*?)")?\n(?P<body>.*?)^(?P=ticks)$', re.M | re.S
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_examples(page, project):
    names = {}
    for fence in FENCE.finditer(page.read_text(encoding="utf-8")):
        body = fence["body"]
        if fence["file"]:
            project.write(fence["file"], body)
            if fence["language"] == "yaml" and looks_like_derivations(body):
                assert read_derivations(body, fence["file"])[1] == []
        elif fence["language"] == "console":
            run_session(body, project)
        elif fence["language"] == "pycon":
            session = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False).failed
            names = session.globs


def run_session(session, project):
    status = 0
    for exchange in re.split(r"^\$ ", session, flags=re.M)[1:]:
        command, _, expected = exchange.partition("\n")
        done = project.run("bash", "-c", f"exec 2>&1; (exit {status}); {command}")
        status = done.returncode
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), (
            f"$ {command}\n{done.stdout}"
        )


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    (command,) = re.findall(r"^python3 .*pytest.*", readme, re.M)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")
