"""The process that runs the checker. It announces each step, so that its death can be pinned on one."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple, TypeVar

from prml_check.internal_errors import describe_internal_error, is_debugging
from prml_check.model import Derivation, InputError, StepResult

Checker = Callable[
    [Derivation, Mapping[str, Derivation], Mapping[int, str], Callable[[int], None]], tuple[StepResult, ...]
]
Function = TypeVar("Function", bound=Callable[..., object])


class Limits(NamedTuple):
    """Backstops. The checker counts its own work, and normally stops long before either."""

    step_seconds: float = 8  # of processor time, so that a busy machine changes no verdict
    memory_bytes: int = 768 * 2**20


class Request(NamedTuple):
    derivation: Derivation
    library: Mapping[str, Derivation]
    abandoned: Mapping[int, str]


class Failure(NamedTuple):
    reason: str
    spoils_worker: bool = True


def load_checker() -> Checker:
    with _collector_paused():
        from prml_check.check.derivation import check_derivation
    return check_derivation


def load_sympy() -> None:
    """The checker would, once a step needs it. Done before forking, it is done once for all workers."""
    with _collector_paused():
        import_module("sympy")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Importing makes a great many objects and no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def serve(
    connection: Connection, parent_end: Connection, load: Callable[[], Checker], limits: Limits
) -> None:
    """Answers each `Request` with step numbers, and then with the results, a `Problem` or a `Failure`."""
    parent_end.close()  # so that the pipe ends when the parent does
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    check = load()
    gc.freeze()
    # New objects are looked at while the processor's cache still holds them. Old ones are seldom garbage.
    gc.set_threshold(2_000, 2_000)
    _confine(limits)

    def on_step(n: int) -> None:
        connection.send(n)
        if sys.platform != "win32":
            # Left unhandled, this signal ends the process even in the middle of a call into C.
            signal.setitimer(signal.ITIMER_PROF, limits.step_seconds)

    with suppress(EOFError, OSError):
        while True:
            request = connection.recv()
            on_step(0)
            connection.send(_answer(check, request, on_step, limits))


def _on_a_roomy_stack(function: Function) -> Function:
    """CPython keeps frames in chunks of 16 KiB, and maps and unmaps one whenever a call crosses the end of a
    chunk: much of a recursive evaluator's time. One huge frame gets a chunk with as much again to spare.
    """
    function.__code__ = function.__code__.replace(co_stacksize=2**17)
    return function


@_on_a_roomy_stack
def _answer(check: Checker, request: Request, on_step: Callable[[int], None], limits: Limits) -> object:
    try:
        return check(*request, on_step)
    except InputError as error:
        return error.problem
    except MemoryError:
        return Failure(f"the check needs more memory than the limit of {limits.memory_bytes // 2**20} MiB")
    except RecursionError:
        return Failure("the formula is nested past the limit of what can be checked")
    except Exception as error:
        return Failure(describe_internal_error(error), spoils_worker=False)


def _confine(limits: Limits) -> None:
    """FLINT prints its last words on standard output, where they would spoil the report."""
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    if not is_debugging():
        os.dup2(silence, 2)
    if sys.platform == "win32":
        return
    import resource

    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError):  # only Linux tells, and a tighter limit may already be set
        in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + limits.memory_bytes,) * 2)
