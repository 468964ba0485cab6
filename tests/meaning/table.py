"""Small derivations, one to a line: `verdicts :: step ;; step @@ given ;; symbol: kind ;; wrt symbol`."""

import pytest

from prml_check.check.derivation import check_derivation
from prml_check.model import Declaration, Derivation, Step, Tex


def results(line):
    steps, _, setting = line.partition(" @@ ")
    parts = setting.split(" ;; ") if setting else []
    derivation = Derivation(
        "test",
        "test.yaml",
        tuple(Step(Tex(step)) for step in steps.split(" ;; ")),
        symbols=tuple(
            Declaration(Tex(part.split(": ")[0]), part.split(": ")[1]) for part in parts if ": " in part
        ),
        given=tuple(Tex(part) for part in parts if ": " not in part and not part.startswith("wrt ")),
        wrt=tuple(Tex(part[4:]) for part in parts if part.startswith("wrt ")),
    )
    return check_derivation(derivation, {})


def table(text):
    """A test that each line gets its verdicts; `holds` stands for proved or tested."""

    @pytest.mark.parametrize("line", text.strip().splitlines(), ids=lambda line: line[:90])
    def test(line):
        expected, _, derivation = line.partition(" :: ")
        found = results(derivation)
        words = " ".join("holds" if result.verdict.holds else result.verdict for result in found)
        assert words == expected, [result.message for result in found]

    return test
