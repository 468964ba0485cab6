import os
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PRML_CHECK_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))


@dataclass
class Project:
    """A user's folder, in which commands run as real processes."""

    root: Path
    cache: Path

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *command, stdin="", **environment):
        return subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | environment,
            timeout=600,
        )

    def prml_check(self, *arguments, **options):
        done = self.run("prml-check", *arguments, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def git(self, *arguments):
        done = self.run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path / "project", tmp_path / "cache")
    project.root.mkdir()
    monkeypatch.chdir(project.root)
    for name in list(os.environ):
        if name.startswith("GIT_") or name in ("FORCE_COLOR", "COLUMNS"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("PRML_CHECK_CACHE_DIR", str(project.cache))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    return project
