"""Time whole processes side by side, and print each ratio beside its target (Linux only).

    python benchmarks/speed.py              everything; the first run installs the peers in benchmarks/.venv
    python benchmarks/speed.py shipped edit only those parts

A time is the median wall time of several runs, after one that compiles the byte code. Memory is the
peak, over one more run, of the proportional set size of the process and its workers together.
"""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import score
import workloads

HERE = Path(__file__).resolve().parent
PRML_CHECK = Path(sys.executable).with_name("prml-check")
LONG_RUN_SECONDS = 15  # such a run is timed once

Command = Sequence[str | Path]


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


class Timing(NamedTuple):
    seconds: float
    output: str


@dataclass(frozen=True)
class Bench:
    folder: Path
    repeats: int

    @property
    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        return inherited | {"PRML_CHECK_CACHE_DIR": str(self.folder / "cache")}

    def once(self, command: Command) -> Timing:
        start = time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:
            sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return Timing(seconds, done.stdout)

    def timed(self, command: Command) -> Timing:
        if (first := self.once(command)).seconds > LONG_RUN_SECONDS:
            return first
        return Timing(
            statistics.median(self.once(command).seconds for _ in range(self.repeats)), first.output
        )

    def mebibytes(self, command: Command) -> float:
        peak = 0
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL
        ) as run:
            while run.poll() is None:
                with suppress(OSError):  # a process may end while it is looked at
                    peak = max(peak, kibibytes(run.pid))
                time.sleep(0.02)
        return peak / 1024


def kibibytes(pid: int) -> int:
    own = re.findall(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(int, own)) + sum(kibibytes(int(child)) for child in children)


def uncached(*paths: Path) -> Command:
    return [PRML_CHECK, "check", "--format", "json", "--no-cache", *paths]


def peers_python() -> Path:
    """Pip compiles what it installs, so no peer's time includes that."""
    python = HERE / ".venv/bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", HERE / ".venv"], check=True)
    subprocess.run([python, "-m", "pip", "-qq", "install", "-r", HERE / "peers-requirements.txt"], check=True)
    return python


def accuracy(cases: list[score.Case], output: str) -> str:
    steps = {derivation["id"]: derivation["steps"] for derivation in json.loads(output)["derivations"]}
    outcomes = Counter(score.judge(case, steps.get(f"c{i}", [])) for i, case in enumerate(cases))
    return f"{outcomes['right']}/{len(cases)} right, {outcomes['false alarm'] + outcomes['false pass']} wrong"


def coverage(output: str) -> str:
    totals = json.loads(output)["totals"]
    held = totals["proved"] + totals["tested"]
    return f"{held} of {sum(totals.values()) - totals['given']} claims hold"


def peers(bench: Bench) -> Iterator[Row]:
    python = peers_python()
    for name, target in (("basics", 5), ("book", 25)):
        cases = score.read_cases(HERE.parent / f"tests/cases/{name}.yaml")
        files = score.write_cases(cases, bench.folder)
        theirs = []
        for peer in ("sympy", "math-verify"):
            seconds, output = bench.timed([python, HERE / "peers.py", peer, *files])
            theirs.append(seconds)
            yield Row(f"{name}.yaml, {peer}", f"{seconds:.2f} s; {accuracy(cases, output)}")
        seconds, output = bench.timed(uncached(*files))
        ratio = min(theirs) / seconds
        measured = f"{seconds:.2f} s, {ratio:.1f}x the faster peer's speed; {accuracy(cases, output)}"
        yield Row(f"{name}.yaml, prml-check", measured, f"at least {target}x", ratio >= target)


def shipped(bench: Bench) -> Iterator[Row]:
    shutil.copytree(HERE.parent / "equations", bench.folder / "equations")
    bench.once(["git", "init"])
    bench.once(["git", "add", "equations"])
    unit = bench.timed([sys.executable, "-c", "import sympy"]).seconds
    yield Row("import sympy", f"{unit:.2f} s")
    for work, arguments, target in (
        ("all, no cache", "all --no-cache", 12),
        ("all, nothing changed", "all", 1),
        ("the hook, nothing changed", "hook --allow-errata", 1),
        ("eq 1.69, nothing changed", "eq 1.69", 1),
        ("--help", "--help", 1),
    ):
        seconds = bench.timed([PRML_CHECK, *arguments.split()]).seconds
        measured = f"{seconds:.2f} s, {seconds / unit:.2f}x import sympy"
        yield Row(work, measured, f"under {target}x", seconds < target * unit)


def edit(bench: Bench) -> Iterator[Row]:
    folder = workloads.write_derivations(bench.folder / "equations", 60)
    (folder / "user.yaml").write_text("uses: d0\nsteps:\n  - 2y = y + y\n")
    bench.once([PRML_CHECK, "all"])
    before = set((bench.folder / "cache").rglob("*"))
    (folder / "d0.yaml").write_text((folder / "d0.yaml").read_text().rstrip() + " + 0\n")
    seconds = bench.once([PRML_CHECK, "all"]).seconds
    again = len(set((bench.folder / "cache").rglob("*")) - before)
    measured = f"{seconds:.2f} s, {again} of 61 checked again"
    yield Row("all, one step edited", measured, "it and its one user", again == 2)


def book(bench: Bench) -> Iterator[Row]:
    command = uncached(workloads.write_book(bench.folder / "book", 5000))
    (seconds, output), memory = bench.timed(command), bench.mebibytes(command)
    measured = f"{seconds:.1f} s, {memory:.0f} MiB; {coverage(output)}"
    yield Row("5,000 displays, no cache", measured, "under 60 s, 500 MiB", seconds < 60 and memory < 500)


def scaling(bench: Bench) -> Iterator[Row]:
    for work, write, size, suffix in (
        ("derivations", workloads.write_derivations, 200, ""),
        ("steps in a chain", workloads.write_chain, 50, ".yaml"),
        ("displays in a file", workloads.write_document, 200, ".md"),
    ):
        small, large = (uncached(write(bench.folder / f"{n}{suffix}", n)) for n in (size, 10 * size))
        seconds, output = bench.timed(large)
        slower = seconds / bench.timed(small).seconds
        larger = bench.mebibytes(large) / bench.mebibytes(small)
        measured = f"{seconds:.1f} s, {slower:.1f}x the time, {larger:.1f}x the memory; {coverage(output)}"
        yield Row(f"{10 * size:,} {work} against {size}", measured, "at most 12x", max(slower, larger) <= 12)


PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    part.__name__: part for part in (peers, shipped, edit, book, scaling)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--repeats", type=int, default=5, help="runs to take the median of")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}\n")
    print("| work | measured | target | met |\n| --- | --- | --- | --- |")
    missed = False
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for row in PARTS[name](Bench(Path(folder), arguments.repeats)):
                met = {True: "yes", False: "no", None: ""}[row.met]
                print(f"| {row.work} | {row.measured} | {row.target} | {met} |", flush=True)
                missed |= row.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
