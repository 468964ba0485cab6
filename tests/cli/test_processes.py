"""Pipes, terminals, signals and --watch."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

import pytest

from tests.cli.test_commands import BROKEN, SOUND

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses process groups and /proc")


@contextmanager
def running(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = ["timeout", "--foreground", "120", "prml-check", *arguments]
    with subprocess.Popen(command, text=True, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def write_long_job(project):
    project.write("a.yaml", "---\n".join(f"id: {n}\n{SOUND}".replace("2ab", f"{n}ab") for n in range(3000)))


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


@pytest.mark.parametrize("output", ["text", "json"])
def test_a_closed_pipe_keeps_the_exit_status(project, output):
    project.write("a.yaml", SOUND)
    with running("check", "a.yaml", "--format", output) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_terminal_shows_progress_and_ctrl_c_leaves_no_process(project):
    write_long_job(project)
    screen, terminal = os.openpty()
    with running("check", "a.yaml", stderr=terminal) as process:
        os.close(terminal)
        assert b"/6000 steps" in os.read(screen, 1000)
        (program,) = children(process.pid)
        workers = children(program)
        os.kill(int(program), signal.SIGINT)
        assert process.wait() == 130
        assert workers and not any(Path("/proc", worker).exists() for worker in workers)
    os.close(screen)


def test_runs_may_share_a_cache(project):
    project.write("a.yaml", BROKEN)
    with running("check", "a.yaml") as first, running("check", "a.yaml") as second:
        assert (
            first.communicate() == second.communicate() == (project.prml_check("check", "a.yaml").stdout, "")
        )


def test_watch_follows_a_used_file(project):
    project.write("base.yaml", "given: c = 2\nsteps: [c]")
    project.write("a.yaml", "uses: base\nsteps: [c^2, = 4]")

    def next_verdict():
        lines = iter(process.stdout.readline, "}\n")
        report = json.loads("".join(takewhile(bool, lines)) + "}")
        return report["derivations"][0]["steps"][1]["verdict"]

    with running("check", "a.yaml", "--watch", "--format", "json") as process:
        assert next_verdict() in ("proved", "tested")
        project.write("base.yaml", "given: c = 30\nsteps: [c]")
        assert next_verdict() == "broken"
