import os

import pytest

from prml_check.model import Counterexample, Span, StepResult, Verdict
from prml_check.run import cache, pool
from prml_check.run.cache import Cache
from prml_check.run.job import check_collection
from prml_check.run.keys import keys_of
from prml_check.settings import Settings
from prml_check.sources.collection import Collection
from prml_check.sources.decoding import Decoded
from prml_check.sources.library import Linker
from tests.run.test_pool import load

KEY = "a" * 64
RESULTS = (
    StepResult(Verdict.GIVEN, "a start"),
    StepResult(
        Verdict.BROKEN,
        "σ differs",
        against=1,
        rules=("sum rule",),
        counterexample=Counterexample((("x", "1"),), "1", "2", "by a factor of 2"),
        culprit=Span(2, 4),
        suggestion="= x",
    ),
)
TEXT = "id: a\nsteps:\n  - tex: x\n---\nid: b\nuses: a\nsteps: [y]\n---\nid: c\nsteps: [z]\n"


def collection(text, name="a.yaml"):
    collected = Collection(Settings())
    collected.add_text(Decoded(text), name)
    return collected


def keys(*arguments):
    collected = collection(*arguments)
    linker = Linker(collected)
    linker.link(collected.derivations)
    return list(keys_of(linker.order).values())


def test_results_come_back_as_they_were(tmp_path):
    Cache(tmp_path).put(KEY, RESULTS)
    assert Cache(tmp_path).get(KEY) == RESULTS
    assert Cache(tmp_path).get(KEY)[1].culprit.end == 4
    assert (tmp_path / "results/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data.replace(b"broken", b"proved")]
)
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    Cache(tmp_path).put(KEY, RESULTS)
    entry = tmp_path / "results" / KEY
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache(tmp_path).get(KEY) is None


def test_a_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    unwritable = Cache(tmp_path / "file")
    unwritable.put(KEY, RESULTS)
    unwritable.prune()
    assert Cache(tmp_path / "file").get(KEY) is None


def test_the_entries_used_longest_ago_go_first(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 4)
    writer, names = Cache(tmp_path), [str(n) * 64 for n in range(5)]
    for age, name in enumerate(names):
        writer.put(name, RESULTS)
        os.utime(tmp_path / "results" / name, (age, age))
    Cache(tmp_path).get(names[0])
    writer.prune()
    assert [bool(Cache(tmp_path).get(name)) for name in names] == [True, False, False, True, True]


def test_moving_and_prose_change_no_key():
    moved = "# a comment\ntitle: New\n" + TEXT.replace("tex: x", "tex: 'x'\n    why: so")
    assert keys(moved, "elsewhere/b.yaml") == keys(TEXT)
    assert keys("Intro.\n\n$$x = x$$", "a.md") == keys("$$x = x$$", "b.md")


@pytest.mark.parametrize(
    "edit",
    ["tex: w", *(f"tex: x\n    {key}" for key in ("wrt: x", "given: x > 0", "premise: true", "erratum: w"))]
    + [f"tex: x\n{key}" for key in ("wrt: x", "given: x > 0", "symbols: {x: positive}")],
)
def test_an_edit_changes_the_key_of_the_derivation_and_its_users(edit):
    edited = keys(TEXT.replace("tex: x", edit))
    assert [old == new for old, new in zip(keys(TEXT), edited, strict=True)] == [False, False, True]


def test_macros_are_in_the_key():
    text = "\\newcommand{\\a}{BODY}\n\\[ \\a = x \\]"
    assert keys(text.replace("BODY", "x"), "a.tex") != keys(text.replace("BODY", "y"), "a.tex")


def test_a_step_that_was_cut_short_is_checked_again(tmp_path, monkeypatch):
    real_pool = pool.Pool
    monkeypatch.setattr(pool, "Pool", lambda jobs: real_pool(load))
    totals = set()
    for run in range(2):
        collected = collection(TEXT.replace("[z]", "[abort]"))
        check_collection(
            collected, Cache(tmp_path), on_progress=lambda _, total, run=run: totals.add((run, total))
        )
    assert totals == {(0, 3), (1, 1)}
