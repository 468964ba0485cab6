"""Installs the project as users do. That takes minutes and a package index, so only `pytest -m install` runs it."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.cli.test_commands import BROKEN, BROKEN_DOCUMENT

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.install


@pytest.fixture
def repository(project, tmp_path):
    """What a clone would hold, including changes that are not committed yet."""
    copy = tmp_path / "repository"
    for folder in ("prml_check", "equations"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / file, copy)
    for command in (["init"], ["add", "."], ["commit", "--message", "Release"]):
        project.git("-C", copy, *command)
    return copy


def test_a_wheel_and_a_git_url_bring_the_shipped_set(project, repository, tmp_path):
    scripts = tmp_path / "venv/bin"
    project.run(sys.executable, "-m", "venv", scripts.parent).check_returncode()
    project.run(scripts / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, repository).check_returncode()
    for source in (*tmp_path.glob("*.whl"), f"git+{repository.as_uri()}"):
        project.run(scripts / "pip", "install", source).check_returncode()
        done = project.run(scripts / "prml-check", "all", "--allow-errata", "--format", "json")
        files = {Path(derivation["file"]) for derivation in json.loads(done.stdout)["derivations"]}
        assert {file.name for file in files} == {file.name for file in ROOT.glob("equations/*.yaml")}
        assert done.returncode == 0 and all(file.is_relative_to(scripts.parent) for file in files)
        assert "<math" in project.run(scripts / "prml-check", "eq", "1.39", "--format", "html").stdout
        project.run(scripts / "pip", "uninstall", "--yes", "prml-check").check_returncode()


def test_pre_commit_installs_both_hooks(project, repository):
    project.git("init")
    project.write("equations/a.yaml", BROKEN)
    project.write("notes.md", BROKEN_DOCUMENT)
    project.git("add", ".")
    done = project.run("pre-commit", "try-repo", repository, "--all-files")
    assert done.returncode == 1
    assert "equations/a.yaml:3" in done.stdout
    assert "notes.md:1" in done.stdout
