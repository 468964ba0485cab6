import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from prml_check.model import Report, StepResult, Verdict
from tests.report.samples import FILE, TEXT, flagged, printed, report_of, sample

SOURCES = {FILE: TEXT}


def one_fault(tex, culprit, repaired=None, title="t", **more):
    text = f"title: '{title}'\nsteps:\n  - '{tex}'\n"
    return report_of(text, (flagged(tex, culprit, repaired, **more),)), {FILE: text}


def underlined(output):
    """The cells of the source line that stand above the carets."""
    lines = output.splitlines()
    at = next(n for n, line in enumerate(lines) if re.match(r" *\| [^^]*\^", line))
    carets = re.search(r"\^+", lines[at])
    source = lines[at - 1]
    return "".join(c for n, c in enumerate(source) if carets.start() <= cell_len(source[:n]) < carets.end())


def test_overview(snapshot):
    snapshot("overview", printed(sample(), SOURCES))


def test_every_step(snapshot):
    snapshot("every_step", printed(sample(), SOURCES, every_step=True))


def test_without_the_file_the_step_itself_is_shown():
    assert underlined(printed(sample(), {})) == "2a^2b"


def test_a_document_gets_one_line_and_tells_only_of_typos():
    quiet = printed(sample(from_document=True), {})
    assert quiet.count(f"{FILE}: ") == 1
    assert "nothing is known of f" not in quiet
    assert "1 step could not be checked; --undecided" in quiet
    assert "nothing is known of f" in printed(sample(from_document=True), {}, list_undecided=True)


def test_known_faults_make_way_for_a_new_one():
    text = "steps:\n  - a = b\n  - c = d\n"
    known, new = (
        flagged("a = b", "b", message="old typo", excused=True),
        flagged("c = d", "d", message="new typo"),
    )
    both = printed(report_of(text, (known, new)), {}, allow_errata=True)
    assert "new typo" in both
    assert "old typo" not in both
    alone = printed(report_of(text, (known, StepResult(Verdict.GIVEN, ""))), {}, allow_errata=True)
    assert alone.startswith("erratum")
    assert "old typo" in alone


def test_nothing_to_check_says_so():
    assert printed(Report(()), {}) == "Found no derivation to check.\n"
    only_given = report_of("steps: [a]", (StepResult(Verdict.GIVEN, "starts a chain"),))
    assert "nothing was checked" in printed(only_given, {})


@pytest.mark.parametrize("width", [40, 80, 120])
@pytest.mark.parametrize(("before", "after"), [(0, 0), (0, 60), (60, 0), (60, 60), (13, 3)])
def test_a_long_line_is_cut_around_the_culprit(width, before, after):
    tex = "y = " + "a + " * before + "z^3" + " + b" * after
    output = printed(*one_fault(tex, "z^3", "z^2", label="should be squared"), width=width)
    assert underlined(output) == "z^3"
    assert "should be squared" in output
    assert max(map(cell_len, output.splitlines())) <= width
    removed, added = (line for line in output.splitlines() if re.match(r"3 [-+] ", line))
    assert removed.index("z^3") == added.index("z^2")


def test_carets_allow_for_wide_and_tab_characters():
    assert underlined(printed(*one_fault("\\text{平均}\t= x + y", "x + y"))) == "x + y"


def test_a_culprit_over_several_lines_is_marked_on_each():
    text = "steps:\n  - x = a\n    + b + c\n"
    output = printed(report_of(text, (flagged("x = a + b + c", "a + b"),)), {FILE: text})
    assert "2 |   - x = a\n  |         ^\n3 |     + b + c\n  |     ^^^\n" in output


@pytest.mark.parametrize("every_step", [False, True])
def test_user_text_is_never_markup(every_step):
    report, sources = one_fault(
        r"E[f] = [/x] \[ a", "[/x]", title="[bold]:smile:", message="bad \x1b[2J\u202e"
    )
    output = printed(report, sources, every_step=every_step)
    assert r"E[f] = [/x] \[ a" in output
    assert "[bold]:smile:" in output
    assert r"bad \x1b[2J\u202e" in output


@pytest.mark.parametrize("every_step", [False, True])
def test_a_legacy_terminal_gets_symbols_spelt_out(every_step):
    assert "needs sigma != 0" in printed(sample(), SOURCES, "cp1252", every_step=every_step)
    assert underlined(printed(*one_fault("σ = x₁ + y", "y"), "cp1252", every_step=every_step)) == "y"


def test_colour_adds_nothing_to_the_words():
    coloured = printed(sample(), SOURCES, colour=True)
    assert "\x1b[1;31m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == printed(sample(), SOURCES)


def test_a_notebook_step_names_its_cell():
    report, _ = one_fault("a = b", "b")
    (checked,) = report.derivations
    derivation = replace(checked.derivation, steps=(replace(checked.derivation.steps[0], cell=4),))
    assert f"{FILE}:3:10 (cell 4)" in printed(Report((replace(checked, derivation=derivation),)), {})
