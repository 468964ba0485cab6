"""Writes labelled cases out as Markdown notes with nothing declared, and counts typos found and false alarms.

    python benchmarks/undeclared.py [--list] FILE...

Each case is written twice: with its givens as formulas in the text, and with them left unsaid.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from score import Case, read_cases

from prml_check import check_file
from prml_check.sources.yaml_file import read_derivations

ROW = "  "  # only the rows of the display are indented


def notes(case: Case, with_givens: bool) -> str:
    derivation = read_derivations(f"id: case\n{case.body}", case.name)[0][0]
    givens = [*derivation.given, *(given for step in derivation.steps for given in step.given)]
    sentences = [f"We have ${' '.join(given.text.split())}$." for given in givens if with_givens]
    rows = " \\\\\n".join(ROW + " ".join(step.tex.text.split()) for step in derivation.steps)
    return "\n".join([*sentences, "", "$$", r"\begin{aligned}", rows, r"\end{aligned}", "$$", ""])


def tally(cases: list[Case], with_givens: bool, listing: bool) -> Counter[str]:
    texts = [notes(case, with_givens) for case in cases]
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.md").write_text(text, encoding="utf-8")
        steps = check_file(folder, cache=False).steps
    counts: Counter[str] = Counter()
    for number, (case, text) in enumerate(zip(cases, texts, strict=True)):
        first = text[: text.index("\n" + ROW)].count("\n") + 1
        entries = (entry for entry in steps if Path(entry.derivation.file).stem == str(number))
        own = {entry.step.tex.line - first: entry.result for entry in entries}
        blamed = {row for row, result in own.items() if result.verdict == "broken"}
        outcomes = dict.fromkeys(blamed - {case.broken}, "wrong row" if case.broken else "false alarm")
        if case.broken and (case.broken in blamed or not blamed):
            outcomes[case.broken] = "found" if blamed else "missed"
        counts.update(outcomes.values())
        for row, outcome in outcomes.items() if listing else ():
            if outcome != "found":
                print(f"{outcome:12}{case.name}:{row}  {own[row].message if row in own else ''}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true", help="show each miss and each false alarm")
    options = parser.parse_args()
    cases = [case for file in options.files for case in read_cases(file)]
    typos = sum(case.broken is not None for case in cases)
    for with_givens in (True, False):
        counts = tally(cases, with_givens, options.list)
        print(
            f"givens {'stated' if with_givens else 'unsaid'}: {counts['found']} of {typos} typos found,",
            f"{counts['wrong row']} alarms on another row,",
            f"{counts['false alarm']} in the {len(cases) - typos} sound cases",
        )


if __name__ == "__main__":
    main()
