"""Plants single typos in the sound steps of some derivations, and counts those caught, blamed and repaired.

    python benchmarks/mutations.py [--every 10] [--near] [--list] [FILE...]

Exit status 1 if a judge proves what the other refutes, or too few typos are caught or repaired.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from random import Random
from statistics import median

from typos import KINDS, plant

from prml_check.check.repair import diagnose
from prml_check.check.repair.suspect import Suspect
from prml_check.check.script import Loan
from prml_check.check.verdicts import JUDGES_DISAGREE
from prml_check.check.walk import Walk
from prml_check.latex.parser import parse
from prml_check.meaning.names.forms import text_of
from prml_check.model import Derivation, StepResult, Tex, Verdict
from prml_check.sources.yaml_file import read_derivations

SHIPPED = sorted(Path(__file__).parent.parent.glob("equations/*.yaml"))
TARGETS = {"caught": 0.99, "culprit": 0.9, "repaired": 0.9, "restored": 0.8}


class Fate(StrEnum):
    CAUGHT = "broken at that step only"
    SPREAD = "broken at that step and another"
    MISPLACED = "broken at another step only"
    UNDECIDED = "undecided"
    GIVEN = "taken as given"
    TESTED = "tested"
    DISPUTED = "proved by one judge, refuted by the other"
    PROVED = "still true, by both judges"


@dataclass(frozen=True)
class Mutant:
    derivation: Derivation
    number: int
    kind: str
    tex: str

    @property
    def original(self) -> str:
        return self.derivation.steps[self.number - 1].tex.text

    def planted(self) -> Derivation:
        steps = list(self.derivation.steps)
        steps[self.number - 1] = replace(steps[self.number - 1], tex=Tex(self.tex))
        return replace(self.derivation, steps=tuple(steps))


@dataclass(frozen=True)
class Record:
    mutant: Mutant
    fate: Fate
    result: StepResult
    seconds: float  # of CPU, spent on diagnosis

    @property
    def is_restored(self) -> bool:
        suggestion = self.result.suggestion
        return suggestion is not None and text_of(parse(suggestion)) == text_of(parse(self.mutant.original))


class Bench:
    """The derivations with their errata applied, and what they come to without a typo."""

    def __init__(self, files: list[Path]) -> None:
        self.library = {}
        for file in files:
            for derivation in read_derivations(file.read_text("utf-8"), str(file))[0]:
                steps = tuple(replace(s, tex=s.erratum or s.tex, erratum=None) for s in derivation.steps)
                self.library[derivation.id] = replace(derivation, steps=steps)
        self._walked: dict[str, tuple[list[StepResult], Loan]] = {}

    def walked(self, name: str) -> tuple[list[StepResult], Loan]:
        if name not in self._walked:
            walk = self._walk(self.library[name])
            self._walked[name] = walk.results({}, _unheard, lambda _, suspect: suspect.result), walk.loan()
        return self._walked[name]

    def _walk(self, derivation: Derivation) -> Walk:
        return Walk(derivation, [self.walked(name)[1] for name in derivation.uses])

    def mutants(self, seed: int) -> Iterator[Mutant]:
        """One of each kind for every step that holds, in the derivations that have no fault."""
        for name, derivation in self.library.items():
            results = self.walked(name)[0]
            if any(result.verdict.flagged for result in results):
                continue
            for number, (step, result) in enumerate(zip(derivation.steps, results, strict=True), 1):
                for kind in KINDS if result.verdict.holds else ():
                    if tex := plant(step.tex.text, kind, Random(f"{seed} {name} {number} {kind}")):
                        yield Mutant(derivation, number, kind, tex)

    def record(self, mutant: Mutant, near: bool) -> Record:
        seconds = []

        def timed(_: int, suspect: Suspect) -> StepResult:
            if suspect.tex != mutant.tex:
                return suspect.result
            start = time.process_time()
            result = diagnose(suspect)
            seconds.append(time.process_time() - start)
            return result

        sound = enumerate(self.walked(mutant.derivation.id)[0], 1)
        known = {n: result for n, result in sound if near and not 0 <= n - mutant.number <= 2}
        results = self._walk(mutant.planted()).results(known, _unheard, timed)
        return Record(mutant, _fate(results, mutant.number), results[mutant.number - 1], sum(seconds))


def _unheard(step: int) -> None:
    return None


def _fate(results: list[StepResult], number: int) -> Fate:
    own = results[number - 1]
    others = any(result.verdict.flagged for result in results if result is not own)
    if any(result.message == JUDGES_DISAGREE for result in results):
        return Fate.DISPUTED
    if own.verdict is Verdict.BROKEN:
        return Fate.SPREAD if others else Fate.CAUGHT
    if others and not own.verdict.holds:
        return Fate.MISPLACED
    fates = {Verdict.PROVED: Fate.PROVED, Verdict.TESTED: Fate.TESTED, Verdict.GIVEN: Fate.GIVEN}
    return fates.get(own.verdict, Fate.UNDECIDED)


def shares(records: list[Record]) -> dict[str, tuple[int, int]]:
    """A typo is taken to change the meaning unless both judges find the step still true."""
    changed = [record for record in records if record.fate is not Fate.PROVED]
    broken = [record for record in changed if record.result.verdict is Verdict.BROKEN]
    return {
        "caught": (sum(record.fate is Fate.CAUGHT for record in changed), len(changed)),
        "culprit": (sum(record.result.culprit is not None for record in broken), len(broken)),
        "repaired": (sum(record.result.suggestion is not None for record in broken), len(broken)),
        "restored": (sum(record.is_restored for record in broken), len(broken)),
    }


def print_table(records: list[Record]) -> None:
    print(f"{'typo':<14}{'planted':>8}" + "".join(f"{name:>10}" for name in TARGETS))
    for kind in [*KINDS, "all"]:
        own = [record for record in records if kind in (record.mutant.kind, "all")]
        cells = (f"{part / whole:>10.1%}" if whole else f"{'-':>10}" for part, whole in shares(own).values())
        print(f"{kind:<14}{len(own):>8}{''.join(cells)}")
    print()
    for fate, count in Counter(record.fate for record in records).most_common():
        print(f"{count:>6}  {fate}")
    if times := [1000 * record.seconds for record in records if record.seconds]:
        print(f"\nCPU for one diagnosis: median {median(times):.0f} ms, longest {max(times):.0f} ms")


def print_record(record: Record) -> None:
    mutant, result = record.mutant, record.result
    print(f"({mutant.derivation.id}) step {mutant.number}, {mutant.kind}: {record.fate}: {result.message}")
    print(f"  original  {mutant.original}\n  planted   {mutant.tex}\n  repaired  {result.suggestion}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=SHIPPED)
    parser.add_argument("--seed", type=int, default=0, help="chooses where in a step each typo goes")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth typo")
    parser.add_argument("--near", action="store_true", help="check only the typo's step and the next two")
    parser.add_argument("--list", action="store_true", help="show each typo that was not restored")
    options = parser.parse_args()
    bench, records = Bench(options.files), []
    for mutant in list(bench.mutants(options.seed))[:: options.every]:
        records.append(bench.record(mutant, options.near))
        if options.list and not (records[-1].fate is Fate.CAUGHT and records[-1].is_restored):
            print_record(records[-1])
    print_table(records)
    falls_short = any(part < TARGETS[name] * whole for name, (part, whole) in shares(records).items())
    return int(falls_short or any(record.fate is Fate.DISPUTED for record in records))


if __name__ == "__main__":
    sys.exit(main())
