"""Shares derivations out among worker processes. A crash or a hang in one costs a single step."""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import NamedTuple

from prml_check.model import InputError, Problem, StepResult, Verdict
from prml_check.run.worker import Checker, Failure, Limits, Request, load_checker, serve
from prml_check.sources.library import Linked

STEPS_PER_WORKER = 30  # fewer are done before another process has warmed up
MAX_FAILURES = 3  # in one derivation; each means starting it again
PATIENCE = 8  # a worker that waits without computing is given this many times the step's limit

_CAN_FORK = "fork" in multiprocessing.get_all_start_methods()


class Outcome(NamedTuple):
    linked: Linked
    answer: tuple[StepResult, ...] | Problem
    repeatable: bool  # no step was cut short, so another run would give the same


@dataclass
class _Task:
    linked: Linked
    abandoned: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Pool:
    load: Callable[[], Checker] = load_checker
    limits: Limits = field(default_factory=Limits)
    start_method: str = "fork" if _CAN_FORK else "spawn"
    jobs: int | None = None

    def check(self, derivations: Sequence[Linked]) -> Generator[Outcome, None, None]:
        """Yields outcomes as they arrive. Closing the iterator ends every worker."""
        if self.start_method == "fork":
            self.load()  # once, for all workers and their replacements
        waiting = deque(_Task(linked) for linked in sorted(derivations, key=_size, reverse=True))
        wanted = min(self.jobs or _cores(), 1 + sum(map(_size, derivations)) // STEPS_PER_WORKER)
        workers: list[_Worker] = []
        try:
            while waiting or any(worker.task for worker in workers):
                workers[:] = [worker for worker in workers if not worker.connection.closed]
                while len(workers) < min(wanted, len(waiting)):
                    workers.append(_Worker(self))
                for worker in workers:
                    if waiting and not worker.task:
                        yield from worker.begin(waiting.popleft())
                busy = [worker for worker in workers if worker.task]
                ready = wait([worker.connection for worker in busy], timeout=1 if busy else 0)
                for worker in busy:
                    if worker.connection in ready or time.monotonic() > worker.deadline:
                        yield from worker.attend(waiting)
        finally:
            for worker in workers:
                worker.stop()


class _Worker:
    def __init__(self, pool: Pool) -> None:
        context = multiprocessing.get_context(pool.start_method)
        self.limits = pool.limits
        self.task: _Task | None = None
        self.connection, far_end = context.Pipe()
        arguments = (far_end, self.connection, pool.load, pool.limits)
        self.process = context.Process(target=serve, args=arguments, daemon=True)  # type: ignore[attr-defined]
        self.process.start()
        far_end.close()
        self._reach(0)

    def begin(self, task: _Task) -> Iterator[Outcome]:
        try:
            request = Request(task.linked.derivation, task.linked.library(), task.abandoned)
        except InputError as error:
            yield Outcome(task.linked, error.problem, repeatable=False)
            return
        self.task = task
        self._reach(0)
        with suppress(OSError):  # a dead worker is noticed when it fails to answer
            self.connection.send(request)

    def attend(self, waiting: deque[_Task]) -> Iterator[Outcome]:
        """Takes the worker's next message, and puts its task back in the queue if that must start again."""
        message = self._receive()
        if isinstance(message, int):
            self._reach(message)
            return
        assert self.task
        task, self.task = self.task, None
        if not isinstance(message, Failure):
            yield Outcome(task.linked, message, repeatable=not task.abandoned)
            return
        if message.spoils_worker:
            self.stop()
        count = _size(task.linked)
        if self.step == 0 or self.step in task.abandoned or len(task.abandoned) > MAX_FAILURES:
            undecided = StepResult(Verdict.UNDECIDED, message.reason)
            yield Outcome(task.linked, (undecided,) * count, repeatable=False)
            return
        task.abandoned[self.step] = message.reason
        if len(task.abandoned) == MAX_FAILURES:
            reason = f"not checked: {MAX_FAILURES} steps above had to be given up"
            task.abandoned |= dict.fromkeys(range(self.step + 1, count + 1), reason)
        waiting.appendleft(task)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()

    def _reach(self, step: int) -> None:
        self.step = step
        self.deadline = time.monotonic() + self.limits.step_seconds * (PATIENCE if os.name == "posix" else 2)

    def _receive(self) -> int | tuple[StepResult, ...] | Problem | Failure:
        too_slow = Failure(f"the check was stopped at the time limit of {self.limits.step_seconds:g} s")
        try:
            return self.connection.recv() if self.connection.poll() else too_slow
        except (EOFError, OSError):
            self.stop()
        if os.name == "posix" and self.process.exitcode == -signal.SIGPROF:
            return too_slow
        return Failure("the check crashed, most likely on a number past the memory limit")


def _size(linked: Linked) -> int:
    return len(linked.derivation.steps)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
