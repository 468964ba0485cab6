"""The sound documents of the benchmark."""

from pathlib import Path

import pytest

from prml_check import check_file

NOTES = Path(__file__).parents[2] / "benchmarks" / "notes"


@pytest.mark.parametrize("folder", sorted(folder.name for folder in NOTES.iterdir()))
def test_sound_notes_raise_no_alarm(folder):
    result = check_file(NOTES / folder)
    assert not result.errors
    assert [entry.step.tex.text for entry in result.steps if entry.result.verdict == "broken"] == []
    assert not any("internal error" in entry.result.message for entry in result.steps)
