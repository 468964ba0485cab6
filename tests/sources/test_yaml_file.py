from pathlib import Path

import jsonschema
import pytest
import yaml

from prml_check.sources.schema import json_schema
from prml_check.sources.yaml_file import looks_like_derivations, read_derivations

ROOT = Path(__file__).parents[2]


def read(text):
    derivations, problems = read_derivations(text, "notes/stem.yaml")
    assert problems == []
    (derivation,) = derivations
    return derivation


def texts(formulas):
    return [tex.text for tex in formulas]


def steps(text):
    return texts(step.tex for step in read(text).steps)


def test_every_key():
    derivation = read(r"""# a comment
id: 1.110
title: Step #2: the mean
symbols:
  \sigma, \tau: positive
given: a = 1
uses: [1.1, 1.10]
wrt: [\mathbf{w}, \mu]
steps:
  - x
  - tex: = y
    why: because: so
    wrt: x
    given: [p(x, y) = 1, b = \frac{1}{2}]
    premise: True
    for_all: x
    erratum: - y
""")
    assert (derivation.id, derivation.title, derivation.line) == ("1.110", "Step #2: the mean", 2)
    assert [(symbols.text, kind) for symbols, kind in derivation.symbols] == [(r"\sigma, \tau", "positive")]
    assert (texts(derivation.given), derivation.uses) == (["a = 1"], ("1.1", "1.10"))
    assert texts(derivation.wrt) == [r"\mathbf{w}", r"\mu"]
    step = derivation.steps[1]
    assert (step.tex.line, step.why, step.premise, step.erratum.text) == (11, "because: so", True, "- y")
    assert texts(step.given) == ["p(x, y) = 1", r"b = \frac{1}{2}"]
    assert texts(step.wrt) == texts(step.for_all) == ["x"]


def test_id_defaults_to_the_stem_and_empty_keys_are_absent():
    derivation = read("id:\ngiven:\nsymbols: ~\nuses: []\nsteps: [x]")
    assert (derivation.id, derivation.given, derivation.symbols) == ("stem", (), ())


@pytest.mark.parametrize("prefix", ["- ", "- tex: ", "-\xa0", "-\t"])
@pytest.mark.parametrize(
    "tex",
    [
        *("- x", "-x", "[a,b]", "[a+b]^2", "{x}", "{a+b}^2", "|x|", "|x|^2 = x^2", "> B", ">2", "&= x"),
        *("&x = y", "f: x", r"\{x : x > 0\}", r"a \: b", r"\text{case #1} + b", r"\#A", "f'(x)", "1.10"),
        *("no", "0x1F", "$x$", "σ² − 1", "x % a remark"),
    ],
)
def test_a_step_is_read_as_typed(prefix, tex):
    derivation = read(f"steps:\n{prefix}{tex}\n- = z\n")
    assert texts(step.tex for step in derivation.steps) == [tex, "= z"]
    assert derivation.steps[0].tex.locate(0) == (2, len(prefix) + 1)


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        (r'"\frac{a}{b}"', r"\frac{a}{b}"),
        (r'"\beta \nu \Phi \mu \, \xi"', r"\beta \nu \Phi \mu \, \xi"),
        (r'"\\frac{a}{b}\n+ \u03c3"', "\\frac{a}{b}\n+ σ"),
        ("'f''(x)'", "f'(x)"),
        ("a + b  # a remark", "a + b"),
        ("a +\n    b\n    - c", "a + b - c"),
        ("a % a remark\n    + b", "a % a remark\n+ b"),
        (">-\n    a\n    + b", "a + b"),
        ("| # a remark\n    - a: b #1\n    + b\n", "- a: b #1\n+ b"),
        (r"{tex: = \frac{a}{b}, wrt: [a, b]}", r"= \frac{a}{b}"),
    ],
)
def test_yaml_styles(typed, tex):
    assert steps(f"steps:\n  - {typed}") == [tex]


@pytest.mark.parametrize(
    ("typed", "position"),
    [
        ("a + Z", (2, 9)),
        ("a\n      + Z", (3, 9)),
        ("'f'''' + Z'", (2, 14)),
        ("'a\n\n    Z'", (4, 5)),
        (r'"\\mu\u03c3\n\x20Z"', (2, 22)),
        ('"a\\\n    \\ Z"', (3, 7)),
        (r'"\beta Z"', (2, 12)),
        ("|\n    a\n      Z", (4, 7)),
        ("> # Z\n\n    a\n    b Z", (5, 7)),
        ("𝐱σ Z", (2, 8)),
    ],
)
def test_positions(typed, position):
    tex = read(f"steps:\n  - {typed}\n").steps[0].tex
    assert tex.locate(tex.text.index("Z")) == position


def test_an_align_body_is_cut_into_rows():
    derivation = read("steps: |\n  a &= b \\\\\n  \\\\\n    &= c\n  + Z \\\\ &= d\n")
    assert texts(step.tex for step in derivation.steps) == ["a &= b", "&= c\n+ Z", "&= d"]
    assert [step.tex.locate(0) for step in derivation.steps] == [(2, 3), (4, 5), (5, 10)]
    assert derivation.steps[1].tex.locate(7) == (5, 5)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("id: a\nstep:\n  - x", 2, "did you mean `steps`"),
        ("Steps:\n  - x", 1, "did you mean `steps`"),
        ("steps:\n  - tex: x\n    colour: red", 3, "its keys are tex, why"),
        ("steps:\n  - why: so", 2, "needs `tex`"),
        ("id: a", 1, "needs `steps`"),
        ("steps: []", 1, "needs `steps`"),
        ("steps: x = y", 1, "must be a list"),
        ("- x\n- = x", 1, "under `steps:`"),
        ("given: a\nsteps: [x]\ngiven: b", 3, "duplicate key `given`, repeated from line 1"),
        ("steps: [x]\nsteps: [y]", 2, "`---`"),
        ("symbols:\n  a: real\n  a: positive\nsteps: [x]", 3, "duplicate key `a`"),
        ("symbols:\n  - a: real\nsteps: [x]", 2, "with no `-`"),
        ("symbols: {a, b: real}\nsteps: [x]", 1, "`a` has no kind"),
        ("steps:\n  - tex: x\n    premise: maybe", 3, "`true` or `false`"),
        ("steps:\n  - x\n  -\n", 3, "is empty"),
        ("steps:\n  - a #b", 2, "starts a YAML comment"),
        ("steps:\n  - (a + # b)", 2, "starts a YAML comment"),
        ("steps:\n  - x\n   - = y", 3, "joins this line to the item above"),
        ("given:\n  - a = 1\n    - b = 2\nsteps: [x]", 3, "joins this line"),
        ("steps:\n  - - a\n    - b", 3, "joins this line"),
        ("steps:\n  - x\n    why: so", 3, "starts with `- tex:`"),
        ("steps:\n\t- x", 2, "indent with spaces"),
        ("steps:\n  - x\n  -= y\n  - z", 3, "needs a space"),
        ("steps:\n  - 'f'(x)'", 2, "write it as ''"),
        ("id: a\nsteps: [x, y\ntitle: b", 2, "close every bracket"),
        ("steps: [p(x,\n  y)]", 1, "at every comma"),
        ('steps:\n  - "\\\\frac{a}{\\beta}"', 2, r"`\beta`"),
        ('steps:\n  - "a +\n    \\mu"', 2, "use single quotes"),
        ("steps:\n  - &first x\n  - *first", 2, "anchor or alias"),
        ("steps: &a [*a]", 1, "anchor or alias"),
        ("steps:\n  - !!python/name:os.getcwd ''", 2, "tag"),
        ("steps:\n  - x\n  - = \x08eta", 3, "U+0008"),
        pytest.param("steps: " + "[" * 20_000, 1, "limit of 16 levels", id="deep"),
        pytest.param("steps:\n  - " + "x+" * 500_000 + "x", 2, "limit of 50,000", id="long"),
    ],
)
def test_refusals_name_line_and_cure(text, line, words):
    derivations, (problem,) = read_derivations(text, "a.yaml")
    assert derivations == []
    assert words in problem.message
    assert (problem.file, problem.line) == ("a.yaml", line)


def test_a_faulty_document_spares_the_others_and_empty_ones_are_skipped():
    text = "%YAML 1.2\n---\nid: a\nsteps: [x]\n...\n---\n# nothing\n---\nsteps: [\n--- # last\nid: b\nsteps: [y]\n---\n"
    derivations, problems = read_derivations(text, "a.yaml")
    assert [(derivation.id, derivation.line) for derivation in derivations] == [("a", 3), ("b", 11)]
    assert [problem.line for problem in problems] == [9]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("steps:\n  - x", True),
        ("  steps: |\n    x", True),
        ("id: a\nSteps: [", True),
        ("stpes:\n  - x\n  - = x", True),
        ("id: a\ntitle: no steps yet", True),
        ("steps:\n  - why: so\n    tex: x", True),
        ("title: My site", False),
        ("id: a\nversion: 2", False),
        ("on: push\njobs:\n  test:\n    steps:\n      - uses: a/b", False),
        ("steps:\n  # build\n  - script: make", False),
        ("rate: 0.1\nsteps: 10_000", False),
        ("", False),
    ],
)
def test_other_yaml_is_told_apart(text, expected):
    assert looks_like_derivations(text) is expected


def test_the_schema_accepts_the_cases():
    validator = jsonschema.Draft7Validator(json_schema())
    validator.check_schema(json_schema())
    for file in [*ROOT.glob("equations/*.yaml"), ROOT / "tests/cases/book.yaml"]:
        for document in yaml.load_all(file.read_text(encoding="utf-8"), yaml.CSafeLoader):
            validator.validate(document)


@pytest.mark.parametrize("text", ["id: a", "steps: []", "{steps: [x], given2: y}", "steps: [{why: so}]"])
def test_the_schema_refuses_what_the_loader_does(text):
    assert read_derivations(text, "a.yaml")[1]
    assert not jsonschema.Draft7Validator(json_schema()).is_valid(yaml.safe_load(text))
