"""What the commands write: the report on standard output, and progress on a terminal's standard error."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from prml_check.cli.options import Format, Options
from prml_check.model import Report
from prml_check.report.wording import NOTHING_FOUND
from prml_check.run.job import OnProgress
from prml_check.sources.decoding import Decoded

QUIET_SECONDS = 0.5  # a run that is over by then shows no progress
BAR_WIDTH = 24


def write_report(report: Report, sources: Mapping[str, Decoded], options: Options) -> None:
    try:
        if options.diff:
            _write_patch(report, sources)
        elif options.format is Format.TEXT:
            _write_text(report, sources, options)
        else:
            sys.stdout.write(_rendered(report, options))
        sys.stdout.flush()
        if report == Report(()) and (options.diff or options.format in (Format.JSON, Format.HTML)):
            print(NOTHING_FOUND, file=sys.stderr)
    except OSError as error:
        # Python would complain again when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # which only means that the reader has seen enough
            print(f"error: can't write the report: {error.strerror}", file=sys.stderr)
            sys.exit(2)
        if options.watch:
            sys.exit(0)


def _write_text(report: Report, sources: Mapping[str, Decoded], options: Options) -> None:
    from rich.console import Console

    from prml_check.report.text import print_report

    class PipeSafeConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which here means a broken step

    print_report(
        report,
        PipeSafeConsole(),
        every_step=options.steps,
        list_undecided=options.undecided or bool(options.strict),
        allow_errata=bool(options.allow_errata),
        sources={file: source.exact for file, source in sources.items()},
    )


def _write_patch(report: Report, sources: Mapping[str, Decoded]) -> None:
    from prml_check.report import patch

    patchable = {file: source.exact for file, source in sources.items() if source.is_utf8}
    sys.stdout.buffer.write(patch.render(report, patchable).encode(errors="surrogateescape"))
    for problem in report.problems:
        print(ascii(f"{problem.file}:{problem.line}: {problem.message}")[1:-1], file=sys.stderr)


def _rendered(report: Report, options: Options) -> str:
    if options.format is Format.GITHUB:
        from prml_check.report import github

        return github.render(report, strict=bool(options.strict), allow_errata=bool(options.allow_errata))
    if options.format is Format.HTML:
        from prml_check.report import html

        return html.render(report)
    from prml_check.report import json

    return json.render(report)


@contextmanager
def progress_line() -> Iterator[OnProgress]:
    """Drawn by hand: Rich's live display has a thread, and workers are forked while it would run."""
    next_drawing = time.monotonic() + QUIET_SECONDS
    line = ""

    def draw(done: int, total: int) -> None:
        nonlocal next_drawing, line
        if time.monotonic() >= next_drawing and sys.stderr.isatty():
            next_drawing = time.monotonic() + 0.1
            line = f"checking [{'=' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {done}/{total} steps"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def clear_screen() -> None:
    from rich.console import Console

    Console().clear()


def announce_watching() -> None:
    print(f"[{time.strftime('%H:%M:%S')}] watching for changes; Ctrl-C stops", file=sys.stderr, flush=True)
