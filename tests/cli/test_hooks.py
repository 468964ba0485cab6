"""The published hooks under real pre-commit. They run this environment's program; test_install.py installs it."""

from pathlib import Path

import pytest
import yaml

from tests.cli.test_commands import BROKEN, BROKEN_DOCUMENT, EXCUSED

ROOT = Path(__file__).parents[2]


@pytest.fixture
def commit(project):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    config = {"repos": [{"repo": "local", "hooks": [hook | {"language": "system"} for hook in hooks]}]}
    project.write(".pre-commit-config.yaml", yaml.dump(config))
    project.git("init")
    project.git("config", "user.name", "test")
    project.git("config", "user.email", "test@example.org")
    assert project.run("pre-commit", "install").returncode == 0

    def commit(*paths):
        project.git("add", "--all", *paths)
        done = project.run("git", "commit", "--message", "Edit")
        return done.stdout + done.stderr if done.returncode else "accepted"

    return commit


def test_other_yaml_untracked_drafts_and_errata_pass(project, commit):
    project.write("elsewhere/a.yaml", BROKEN)
    assert commit() == "accepted"
    project.write("equations/known.yaml", EXCUSED)
    project.write("equations/draft.yaml", BROKEN)
    assert commit("equations/known.yaml") == "accepted"
    assert project.run("pre-commit", "run", "--files", "equations/draft.yaml").returncode == 1


def test_a_change_or_a_deletion_that_breaks_a_user_is_caught(project, commit):
    base = project.write("equations/base.yaml", "given: c = 2\nsteps: [c]")
    project.write("equations/user.yaml", "uses: base\nsteps: [c^2, = 4]")
    assert commit() == "accepted"
    project.write("equations/base.yaml", "given: c = 3\nsteps: [c]")
    assert "equations/user.yaml:2" in commit()
    base.unlink()
    assert "`uses` names `base`" in commit()


def test_documents(project, commit):
    project.write("README.md", "No mathematics, only $5 and $6.\n")
    project.write("my notes.Rmd", BROKEN_DOCUMENT)
    assert commit("README.md", ".pre-commit-config.yaml") == "accepted"
    assert "my notes.Rmd:1" in commit()
