import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from prml_check.sources.yaml_file import looks_like_derivations, read_derivations
from tests.fuzzing import fuzz

LATEX = [*"xy2=+-|&><[]{}(),:#%*!?'\"^_@`~$σ𝐱 ", " ", r"\beta", r"\nu", r"\frac", r"\,", "\\\\", ": ", " - "]
YAML = [
    *("steps:", "given:", "symbols:", "uses:", "id:", "tex:", "why:", "wrt:", "erratum:", "premise:"),
    *("\n", "\n  ", "\n  - ", "\n    ", "\n---\n", "\n...\n", "\t", "\xa0", "\ufeff", "\u2028", "\\u", "\\x"),
    *("\\U00110000", "\\ud800", "%YAML 1.1", "!!", "\\n"),
]
formulas = st.lists(st.sampled_from(LATEX), min_size=1, max_size=12).map("".join).map(str.strip).filter(bool)
scraps = st.lists(st.sampled_from(LATEX + YAML) | st.characters(), max_size=30).map("".join)


def assert_anchored(tex, lines):
    for offset, character in enumerate(tex.text):
        if not character.isspace():
            line, column = tex.locate(offset)
            assert lines[line - 1][column - 1] in (character, "\\")


@fuzz(200)
@example("steps:\n  - ", "\U0010ff21")
@given(st.sampled_from(["", "steps:\n  - ", "steps: |\n  ", "steps: [x]\n", 'steps:\n  - "']), scraps)
def test_any_text_gives_derivations_or_problems(start, scrap):
    text = start + scrap.replace("\r", "\n")
    looks_like_derivations(text)
    derivations, problems = read_derivations(text, "a.yaml")
    lines = text.split("\n")
    assert all(1 <= problem.line <= len(lines) and problem.message for problem in problems)
    for step in (step for derivation in derivations for step in derivation.steps):
        assert_anchored(step.tex, lines)


@fuzz(200)
@given(st.lists(formulas, min_size=1, max_size=3), st.sampled_from([None, "'", '"', "|", ">"]), st.booleans())
def test_what_a_yaml_library_writes_is_read_back_or_refused(steps, style, narrow):
    text = yaml.dump({"steps": steps}, default_style=style, width=10 if narrow else 999, allow_unicode=narrow)
    derivations, problems = read_derivations(text, "a.yaml")
    if problems:
        assert narrow and "joins this line" in problems[0].message
        return
    for step, written in zip(derivations[0].steps, steps, strict=True):
        assert step.tex.text.replace("\n", " ") == written
        assert_anchored(step.tex, text.split("\n"))


@fuzz(200)
@given(formulas.filter(lambda tex: tex[0] not in "'\"" and " # " not in f" {tex} " and " ##" not in tex))
def test_an_unquoted_step_is_read_as_typed_or_refused(tex):
    derivations, problems = read_derivations(f"steps:\n  - {tex}\n  - = z\n", "a.yaml")
    assert problems or [step.tex.text for step in derivations[0].steps] == [tex, "= z"]
