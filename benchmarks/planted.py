"""Counts the alarms in sound documents, and how many typos are found when each is planted alone.

    python benchmarks/planted.py [--list] FOLDER...

A folder's `typos.json` lists the typos: in `file`, the text `right` becomes `wrong`.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from prml_check import check_file
from prml_check.report.entries import Entry


class Typo(NamedTuple):
    file: str
    right: str
    wrong: str


def covers(entry: Entry, line: int) -> bool:
    tex = entry.step.tex
    return tex.line <= line <= tex.locate(len(tex.text) - 1)[0]


def score(folder: Path, listing: bool) -> Counter[str]:
    typos = [Typo(**typo) for typo in json.loads((folder / "typos.json").read_text("utf-8"))]
    sound = check_file(folder, cache=False).steps
    counts = Counter(entry.result.verdict.value for entry in sound)
    alarms = [entry for entry in sound if entry.result.verdict == "broken"]
    known = {(Path(entry.derivation.file).name, entry.step.tex.line) for entry in alarms}
    for file, line in sorted(known) if listing else ():
        print(f"false alarm {file}:{line}")
    with tempfile.TemporaryDirectory() as scratch:
        lines = []
        for number, typo in enumerate(typos):
            before, after = (folder / typo.file).read_text("utf-8").split(typo.right)
            Path(scratch, f"{number}-{typo.file}").write_text(before + typo.wrong + after, "utf-8")
            lines.append(before.count("\n") + 1)
        planted = check_file(scratch, cache=False).steps
    for number, (typo, line) in enumerate(zip(typos, lines, strict=True)):
        own = [entry for entry in planted if Path(entry.derivation.file).name == f"{number}-{typo.file}"]
        new = [e for e in own if e.result.verdict == "broken" and (typo.file, e.step.tex.line) not in known]
        outcome = "found" if any(covers(entry, line) for entry in new) else "elsewhere" if new else "missed"
        counts[outcome] += 1
        if listing and outcome != "found":
            messages = "; ".join(entry.result.message for entry in own if covers(entry, line))
            print(f"{outcome:12}{number} {typo.file}:{line}  {typo.wrong}  ({messages})")
    counts.update(files=len({typo.file for typo in typos}), typos=len(typos))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true", help="show each miss and each false alarm")
    options = parser.parse_args()
    for folder in options.folders:
        n = score(folder, options.list)
        holding = n["proved"] + n["tested"]
        print(
            f"{folder.name}: {n['found']} of {n['typos']} typos found,",
            f"{n['elsewhere']} blamed on another row;",
            f"{n['broken']} false alarms in {n['files']} files, where {holding} steps hold,",
            f"{n['undecided']} are undecided and {n['unreadable']} unreadable",
        )


if __name__ == "__main__":
    main()
