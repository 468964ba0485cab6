"""Shares derivations out among worker processes. A crash or a hang in one costs a single step."""

import itertools
import multiprocessing
import os
import re
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from prml_check.model import InputError, Problem, StepResult, Verdict
from prml_check.run.worker import Checker, Failure, Limits, Request, load_checker, load_sympy, serve
from prml_check.sources.library import Linked

STEPS_PER_WORKER = 30  # fewer are done before another process has warmed up
STEPS_PER_PROCESS = 1500  # then a fresh one takes over, since what the checker remembers only grows
LOOKAHEAD = 64  # tasks
MAX_FAILURES = 3  # in one derivation; each means starting it again
# By the clock, a step gets this many times its limit. Windows has no timer for processor time.
PATIENCE = 2 if os.name == "nt" else 8
POLL_SECONDS = 0.25

_FOR_SYMPY = re.compile(r"\\(sin|cos|tan|Gamma|binom|lim(?!its)|infty)")
_CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
_earlier_jobs = itertools.count()  # in this process, under --watch or the Python API


class Outcome(NamedTuple):
    linked: Linked
    answer: tuple[StepResult, ...] | Problem
    repeatable: bool  # no step was cut short, so another run would give the same


@dataclass(eq=False)
class _Task:
    linked: Linked
    abandoned: dict[int, str] = field(default_factory=dict)

    @cached_property
    def may_need_sympy(self) -> bool:
        """A guess, which decides only who does it. The import takes as long as a dozen derivations."""
        return any(_FOR_SYMPY.search(step.tex.text) for step in self.linked.derivation.steps)


@dataclass(frozen=True)
class Pool:
    load: Callable[[], Checker] = load_checker
    limits: Limits = field(default_factory=Limits)
    start_method: str = "fork" if _CAN_FORK else "spawn"
    jobs: int | None = None

    def check(
        self,
        derivations: Sequence[Linked],
        on_progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Generator[Outcome, None, None]:
        """Yields outcomes as they arrive, and counts progress in steps. Closing it ends every worker."""
        waiting = deque(_Task(linked) for linked in sorted(derivations, key=_size, reverse=True))
        done, total = 0, sum(map(_size, derivations))
        wanted = min(self.jobs or _cores(), len(waiting), 1 + total // STEPS_PER_WORKER)
        if self.start_method == "fork":
            self.load()  # once, for all workers and their replacements
            # In a short job, one worker gets on while another imports SymPy, if any has to.
            if next(_earlier_jobs) or total > STEPS_PER_PROCESS:
                load_sympy()
        workers = [_Worker(self, waiting) for _ in range(wanted)]
        try:
            while waiting or any(worker.task for worker in workers):
                for outcome in _advance(workers):
                    done += _size(outcome.linked)
                    yield outcome
                on_progress(done + sum(abs(worker.step) for worker in workers if worker.task), total)
        finally:
            for worker in workers:
                worker.stop()


def _advance(workers: list["_Worker"]) -> Iterator[Outcome]:
    """Gives the idle ones work, then waits a moment for news from the busy ones."""
    for worker in workers:
        yield from worker.take_task(workers)
    busy = {worker.connection: worker for worker in workers if worker.task}
    started = time.monotonic()
    ready = wait(list(busy), timeout=POLL_SECONDS if busy else 0)
    waited = min(time.monotonic() - started, POLL_SECONDS)  # more means that the whole job was suspended
    for connection, worker in busy.items():
        worker.patience -= waited
        if connection in ready or worker.patience < 0:
            yield from worker.attend()


class _Worker:
    """Takes tasks from the queue. Its process starts with the first one, and again after each death."""

    connection: Connection
    patience: float  # seconds left for the current step

    def __init__(self, pool: Pool, waiting: deque[_Task]) -> None:
        self.pool = pool
        self.waiting = waiting
        self.process: BaseProcess | None = None
        self.task: _Task | None = None
        self.step = 0
        self.steps_taken = 0
        self.walked: set[int] = set()  # the identity of each derivation that it has checked or drawn on
        self.has_sympy = False

    def take_task(self, workers: Sequence["_Worker"]) -> Iterator[Outcome]:
        if self.task or not self.waiting:
            return
        task = self._next_task(workers)
        self.waiting.remove(task)
        try:
            request = Request(task.linked.derivation, task.linked.library(), task.abandoned)
        except InputError as error:
            yield Outcome(task.linked, error.problem, repeatable=False)
            return
        if not self.process or self.steps_taken >= STEPS_PER_PROCESS:
            self.stop()
            self._start()
        self.steps_taken += _size(task.linked)
        self.walked.update(map(id, (request.derivation, *request.library.values())))
        self.has_sympy = self.has_sympy or task.may_need_sympy
        self.task = task
        self._reach(0)
        with suppress(OSError):  # a dead worker is noticed when it fails to answer
            self.connection.send(request)

    def _next_task(self, workers: Sequence["_Worker"]) -> _Task:
        """The longest, but a task is left to the worker that is better prepared, while there are others."""

        def is_begun_elsewhere(task: _Task) -> bool:
            needed = {id(linked.derivation) for linked in (task.linked, *task.linked.uses)} - self.walked
            return any(needed & worker.walked for worker in workers)

        is_for_sympy = self.has_sympy or not any(worker.has_sympy for worker in workers)

        def reluctance(task: _Task) -> tuple[bool, bool]:
            return is_begun_elsewhere(task), task.may_need_sympy != is_for_sympy

        return min(itertools.islice(self.waiting, LOOKAHEAD), key=reluctance)

    def attend(self) -> Iterator[Outcome]:
        """Takes the next message, and puts the task back in the queue if it must start again."""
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
            task.abandoned |= dict.fromkeys(range(abs(self.step) + 1, count + 1), reason)
        self.waiting.appendleft(task)

    def stop(self) -> int | None:
        """Returns the process's exit code."""
        process, self.process = self.process, None
        if not process:
            return None
        process.kill()
        process.join()
        self.connection.close()
        return process.exitcode

    def _start(self) -> None:
        context: Any = multiprocessing.get_context(self.pool.start_method)
        self.connection, far_end = context.Pipe()
        arguments = (far_end, self.connection, self.pool.load, self.pool.limits)
        process = context.Process(target=serve, args=arguments, daemon=True)
        process.start()
        self.process, self.steps_taken, self.walked = process, 0, set()
        far_end.close()

    def _reach(self, step: int) -> None:
        self.step = step
        self.patience = self.pool.limits.step_seconds * PATIENCE

    def _receive(self) -> int | tuple[StepResult, ...] | Problem | Failure:
        try:
            if self.connection.poll():
                return self.connection.recv()  # type: ignore[no-any-return]
        except (EOFError, OSError):
            if self.stop() != -getattr(signal, "SIGPROF", 0):
                return Failure("the check crashed, most likely on a number past the memory limit")
        return Failure(f"the check was stopped at the time limit of {self.pool.limits.step_seconds:g} s")


def _size(linked: Linked) -> int:
    return len(linked.derivation.steps)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
