import multiprocessing
import os
import sys
import time

import pytest

from prml_check.model import Derivation, InputError, Problem, Step, StepResult, Tex, Verdict
from prml_check.run.pool import Pool
from prml_check.run.worker import Limits
from prml_check.sources.library import Linked


def obedient_checker(derivation, library, abandoned, on_step):
    """Each step names the way in which checking it goes wrong."""
    results = []
    for n, step in enumerate(derivation.steps, 1):
        on_step(n)
        if n in abandoned:
            results.append(StepResult(Verdict.UNDECIDED, abandoned[n]))
            continue
        match step.tex.text:
            case "raise":
                raise KeyError("x")
            case "abort":
                os.write(1, b"last words")
                os._exit(134)
            case "spin":
                sum(range(10**12))
            case "sleep":
                time.sleep(100)
            case "grow":
                bytearray(2**32)
            case "refuse":
                raise InputError(derivation.file, n, "unknown kind")
        results.append(StepResult(Verdict.PROVED, str(os.getpid())))
    return tuple(results)


def load():
    return obedient_checker


def linked(*steps):
    return Linked(Derivation("a", "a.yaml", tuple(Step(Tex(step)) for step in steps)))


def check(*derivations, seconds=5, **options):
    pool = Pool(load, Limits(step_seconds=seconds), **options)
    outcomes = {outcome.linked: outcome for outcome in pool.check(derivations)}
    assert multiprocessing.active_children() == []
    return [outcomes[derivation] for derivation in derivations]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("raise", "KeyError"),
        ("abort", "crashed"),
        ("spin", "time limit"),
        ("sleep", "time limit"),
        pytest.param(
            "grow", "memory", marks=pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
        ),
    ],
)
def test_a_fault_costs_one_step(fault, words, capfd):
    faulty, sound = check(linked("x", fault, "x"), linked("x"), seconds=0.15)
    assert [result.verdict for result in faulty.answer] == ["proved", "undecided", "proved"]
    assert words in faulty.answer[1].message
    assert (faulty.repeatable, sound.repeatable, sound.answer[0].verdict) == (False, True, "proved")
    assert capfd.readouterr() == ("", "")


def test_spawned_workers_recover_too():
    (outcome,) = check(linked("abort", "x"), start_method="spawn")
    assert [result.verdict for result in outcome.answer] == ["undecided", "proved"]


def test_a_derivation_is_given_up_after_three_faults():
    (outcome,) = check(linked("x", *["abort"] * 50))
    assert outcome.answer[0].verdict == "proved"
    assert ["crashed" in result.message for result in outcome.answer[1:]] == [True] * 3 + [False] * 47


def test_an_input_error_is_a_problem():
    assert check(linked("x", "refuse"))[0].answer == Problem("a.yaml", 2, "unknown kind")


@pytest.mark.parametrize(("derivations", "processes"), [(5, 1), (200, 3)])
def test_only_large_jobs_use_several_processes(derivations, processes):
    outcomes = check(*(linked("x") for _ in range(derivations)), jobs=3)
    assert len({outcome.answer[0].message for outcome in outcomes}) == processes


def test_a_process_is_replaced_before_it_grows_large():
    outcomes = check(*(linked(*["x"] * 800) for _ in range(3)), jobs=1)
    assert len({outcome.answer[0].message for outcome in outcomes}) == 2


def test_stopping_early_ends_a_busy_worker():
    outcomes = Pool(load, jobs=2).check([linked(*["spin"] * 40), linked("x")])
    assert next(outcomes).answer[0].verdict == "proved"
    outcomes.close()
    assert multiprocessing.active_children() == []
