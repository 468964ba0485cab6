import os
from pathlib import Path

import pytest


@pytest.fixture
def snapshot():
    """Compares text with a file in snapshots/. UPDATE_SNAPSHOTS=1 rewrites the files, to review as a diff."""

    def compare(name, text):
        file = Path(__file__).with_name("snapshots") / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            file.write_text(text, encoding="utf-8")
        assert text == file.read_text(encoding="utf-8")

    return compare
