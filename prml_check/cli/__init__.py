"""The command line."""

import gc
import io
import signal
import sys


def main() -> None:
    # Most runs are over in a moment; collecting garbage among the imports would be a good part of it.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from prml_check.cli.commands import app

        app(prog_name="prml-check")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # nor is there any point in collecting on the way out
