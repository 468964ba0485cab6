"""Draws the README's picture from the program's own output: `python docs/picture.py`."""

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

HERE = Path(__file__).parent
WIDTH = 100

report = subprocess.run(
    [sys.executable, "-m", "prml_check", "eq", "1.39"],
    cwd=HERE.parent,
    env=os.environ | {"FORCE_COLOR": "1", "COLUMNS": str(WIDTH), "PYTHONUTF8": "1"},
    capture_output=True,
    encoding="utf-8",
).stdout
console = Console(record=True, width=WIDTH, file=io.StringIO())
console.print(Text.from_ansi(report.strip()))
picture = console.export_svg(title="prml-check eq 1.39", unique_id="report")
# Rich's template fetches a web font, which a README has no need of.
start, end = picture.index("@font-face"), picture.index(".report-matrix")
(HERE / "report.svg").write_text(picture[:start] + picture[end:], encoding="utf-8")
