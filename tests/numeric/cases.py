"""Claims written as one line each: `goal ; clause ; clause`.

A clause is `if S` (the hypothesis), `wrt x`, `x, y : kind` (a declaration), or else a given.
"""

import pytest

from prml_check.numeric.finding import Held, Refuted
from prml_check.numeric.judge import examine, explain
from tests.support import claim


def read(line):
    goal, *clauses = line.split(" ; ")
    options = {"given": [], "symbols": {}, "wrt": []}
    for clause in clauses:
        if clause.startswith("if "):
            options["hypothesis"] = clause.removeprefix("if ")
        elif clause.startswith("wrt "):
            options["wrt"].append(clause.removeprefix("wrt "))
        elif " : " in clause:
            symbols, kind = clause.split(" : ")
            options["symbols"][symbols] = kind
        else:
            options["given"].append(clause)
    return claim(goal, **options)


def each(text):
    return pytest.mark.parametrize("line", [line.strip() for line in text.strip().splitlines()])


def assert_held(line):
    finding = examine(read(line))
    assert isinstance(finding, Held), finding


def assert_refuted(line):
    false = read(line)
    finding = examine(false)
    assert isinstance(finding, Refuted), finding
    assert explain(false, finding).left
