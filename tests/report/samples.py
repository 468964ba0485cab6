"""Reports with stated results, so that a view is tested apart from the judges."""

import io
from dataclasses import replace

from rich.console import Console

from prml_check.model import Checked, Counterexample, Problem, Report, Span, StepResult, Verdict
from prml_check.report.text import print_report
from prml_check.sources.yaml_file import read_derivations

FILE = "notes/algebra.yaml"
TEXT = r"""id: square
title: The square of a sum
symbols:
  \sigma: positive
given:
  - s = a + b
steps:
  - s^2 = (a + b)^2
  - = a^2 + 2a^2b + b^2
  - tex: = a^2 + b^2 + 2ab
    why: addition commutes
---
id: 1.10
title: A title that is far too long for the room that one line of eighty columns leaves it
steps:
  - \frac{\mathbf{w}^T \mathbf{x}}{\sigma^2}
  - = \frac{\mathbf{x}^T \mathbf{w}}{\sigma^2}
---
id: open
steps:
  - \mumu = 1
  - \int_0^1 f(x) dx = 1
"""


def flagged(tex, culprit, repaired=None, verdict=Verdict.BROKEN, message="does not hold", **more):
    start = tex.index(culprit)
    suggestion = None if repaired is None else tex.replace(culprit, repaired, 1)
    return StepResult(
        verdict, message, culprit=Span(start, start + len(culprit)), suggestion=suggestion, **more
    )


RESULTS = (
    (
        StepResult(Verdict.PROVED, "holds", rules=("definition", "algebra"), givens_used=("s = a + b",)),
        flagged(
            "= a^2 + 2a^2b + b^2",
            "2a^2b",
            "2ab",
            message="does not equal step 1",
            against=1,
            counterexample=Counterexample((("a", "2"), ("b", "1")), "9", "13"),
            label="should not be squared",
            advice="remove the `^2`",
            notes=("step 3 follows from step 1, so the typo goes no further",),
        ),
        StepResult(Verdict.PROVED, "holds", against=1, rules=("algebra",)),
    ),
    (
        StepResult(Verdict.GIVEN, "starts a chain"),
        StepResult(Verdict.TESTED, "held in 8 random instances", against=1, notes=("needs σ ≠ 0",)),
    ),
    (
        flagged(r"\mumu = 1", r"\mumu", r"\mu", Verdict.UNREADABLE, r"unknown macro \mumu"),
        StepResult(Verdict.UNDECIDED, "nothing is known of f", advice="add a given for f"),
    ),
)


def report_of(text, *results, file=FILE, **changes):
    derivations, problems = read_derivations(text, file)
    assert not problems
    pairs = zip(derivations, results, strict=True)
    return Report(tuple(Checked(replace(derivation, **changes), found) for derivation, found in pairs))


def sample(**changes):
    report = report_of(TEXT, *RESULTS, **changes)
    return replace(report, problems=(Problem("notes/bad.yaml", 4, "unknown key `step`"),))


def printed(report, sources, encoding="utf-8", width=80, colour=False, **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    console = Console(
        file=stream,
        width=width,
        force_terminal=colour,
        color_system="standard" if colour else None,
        no_color=False,
    )
    defaults = {"every_step": False, "list_undecided": False, "allow_errata": False}
    print_report(report, console, sources=sources, **defaults | options)
    stream.seek(0)
    return stream.read()
