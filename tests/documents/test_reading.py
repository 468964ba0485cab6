import json
from pathlib import Path

import pytest

from prml_check.sources.documents import read_document


def read(text, name="notes.md", root=Path("/nowhere"), macro_files=()):
    derivations, problems = read_document(text, str(root / name), macro_files, root)
    assert problems == []
    return derivations


def steps(text, name="notes.md"):
    return [step for derivation in read(text, name) for step in derivation.steps]


def rows(text, name="notes.md"):
    return [step.tex.text for step in steps(text, name)]


@pytest.mark.parametrize("name", ["a.md", "a.qmd", "a.Rmd", "a.tex", "a.txt", "a.html", "<stdin>"])
@pytest.mark.parametrize(
    "display",
    [
        r"$$a &= b \\ &= c$$",
        r"\[ \begin{aligned} a &= b \\ &= c \end{aligned} \]",
        r"\begin{align*} a &= b \\ &= c \end{align*}",
        r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}",
        r"$\begin{aligned} a &= b \\ &= c \end{aligned}$",
        r"$$\color{#1F618D}{ \begin{eqnarray} a &= b \\ &= c \end{eqnarray} }$$",
        r"$$\begin{array}{rl} a &= b \\ &= c \end{array}$$",
        r"$$\left\{\begin{aligned} a &= b \\ &= c \end{aligned}\right.$$",
    ],
)
def test_displays_are_found_in_every_kind_of_file(display, name):
    assert rows(f"先に $x$ とおくと {display} となる.", name) == ["a &= b", "&= c"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "---\ntitle: $$x = 1$$\n---\n$$a = b$$"),
        ("a.md", "```python\n$$x = 1$$\n```\n$$a = b$$"),
        ("a.md", "~~~~\n~~~\n$$x = 1$$\n~~~~\n$$a = b$$"),
        ("a.md", "Type `$$x = 1$$` or ``$$`` for\n$$a = b$$"),
        ("a.md", "Code:\n\n    $$x = 1$$\n\n$$a = b$$"),
        ("a.md", "1. An item\n\n    $$a = b$$\n"),
        ("a.md", "<!-- $$x = 1$$ -->\n$$a = b$$"),
        ("a.md", "It costs $5 or $6, see \\[1\\]. $$a = b$$"),
        ("a.md", "A stray $$\n\nThen we have\n\n$$a = b$$"),
        ("a.md", "```math\na = b\n```"),
        ("a.md", "```{note}\nWords.\n```\n$$a = b$$\n```\n$$x = 1$$\n```"),
        ("a.md", "> $$\n> a = b\n> $$"),
        ("a.md", "$$x$$ is inline in $$a = b$$"),
        ("a.tex", "% $$x = 1$$\n5\\% of $$a = b$$"),
        ("a.tex", "\\begin{verbatim}\n$$x = 1$$\n\\end{verbatim} \\verb|$$| $$a = b$$"),
        ("a.tex", "\\iffalse $$x = 1$$ \\fi line\\\\[2pt] $$a = b$$ \\end{document} $$x = 1$$"),
        ("a.tex", "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n\\be a = b \\ee"),
        ("a.html", "<pre>$$x = 1$$</pre><script>'$$x = 1$$'</script><p>\\[a &#61; b\\]</p>"),
        ("a.html", '<script type="math/tex; mode=display">a = b</script>'),
    ],
)
def test_only_mathematics_is_read(name, text):
    assert rows(text, name) == ["a = b"]


def test_markdown_damage_is_undone():
    assert rows(r"$$x\_1 = y$$") == ["x_1 = y"]
    assert rows(r"$$\\alpha = 1 \\\\ = \\beta$$") == [r"\alpha = 1", r"= \beta"]
    assert rows(r"$$y = E\[R_\{t+1\}\]$$") == ["y = E[R_{t+1}]"]
    assert rows("$$`a = b`$$") == ["a = b"]
    assert rows(r"$$x = 2 \left\\{ a + b \right\\}$$") == [r"x = 2 \left\{ a + b \right\}"]


def test_a_system_before_a_brace_is_its_rows():
    assert rows(r"$$\left. \begin{matrix} a = 1 \cr b = 2 \end{matrix} \right\}$$") == ["a = 1", "b = 2"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "Words\r\n\r\n> $$\r\n> x\\_1 &= b \\\\\r\n> &= c +\r\n>   Q\r\n> $$"),
        ("a.html", "<p>\n\\[x &amp;= b \\\\<br>\n&amp;&lt; Q\\]"),
        ("a.tex", "\\begin{align} % note\n a &= b % more\n + Q \\end{align}"),
    ],
)
def test_positions_are_those_of_the_file(name, text):
    tex = steps(text, name)[-1].tex
    line, column = tex.locate(tex.text.index("Q"))
    assert text.splitlines()[line - 1][column - 1] == "Q"


@pytest.mark.parametrize("options", [{"indent": 1}, {"indent": 1, "ensure_ascii": False}, {}])
def test_a_notebook_step_has_its_cell_and_its_raw_position(options):
    cells = [
        {"cell_type": "code", "source": ["# $$x = 1$$"], "outputs": [{"source": ["$$x = 1$$"]}]},
        {"source": ['式 😀 "$$\n', "\\alpha &= b \\\\\n", "&= \\frac{1}{Q}$$"], "cell_type": "markdown"},
        {"cell_type": "markdown", "source": "$$c = d$$"},
    ]
    text = json.dumps({"cells": cells, "nbformat": 4}, **options)
    found = steps(text, "a.ipynb")
    assert [(step.cell, step.tex.text) for step in found] == [
        (2, r"\alpha &= b"),
        (2, r"&= \frac{1}{Q}"),
        (3, "c = d"),
    ]
    line, column = found[1].tex.locate(found[1].tex.text.index("Q"))
    assert text.splitlines()[line - 1][column - 1] == "Q"


@pytest.mark.parametrize(("text", "line"), [('{\n"cells": [,]}', 2), ("[]", 1), ("[" * 100_000, 1)])
def test_a_broken_notebook_is_a_problem(text, line):
    derivations, (problem,) = read_document(text, "a.ipynb", [], Path())
    assert (derivations, problem.line) == ([], line)
    assert "not a notebook" in problem.message


def test_each_section_is_a_derivation():
    found = read("# One\n$$a = b$$\n## Prose only\nWords\n\nTwo\n---\n$$c = d$$")
    assert [(d.id, d.title, d.line) for d in found] == [("notes.md#1", "One", 1), ("notes.md#2", "Two", 6)]


def test_a_step_knows_the_formulas_around_it_and_what_it_cites():
    text = r"$$a = b \label{first}$$ With $c = 1$ and \eqref{first}, $$d = e \\ = f$$ where $g = 2$."
    _, second, third = (step.setting for step in steps(text, "a.tex"))
    assert second == (True, ("c = 1",), (), (r"a = b \label{first}",), ())
    assert third == (False, (), ("g = 2",), (), ())


def test_comments_speak_for_their_section_and_those_below_it():
    first, second, third = read(
        "# A\n<!-- prml-check: given a = 1\n \\sigma: positive -->\n$$a = b$$\n"
        "<!-- prml-check: given b = 2 -->\n$$b = c$$\n## B\n<!-- prml-check: wrt w -->\n$$c = d$$\n# C\n$$d = e$$"
    )
    assert [tex.text for tex in first.given] == [tex.text for tex in second.given] == ["a = 1"]
    assert [(entry.symbols.text, entry.kind) for entry in second.symbols] == [(r"\sigma", "positive")]
    assert [[tex.text for tex in step.given] for step in first.steps] == [[], ["b = 2"]]
    assert [tex.text for tex in second.wrt] == ["w"]
    assert (third.given, third.symbols, third.wrt) == ((), (), ())


def test_ignore_covers_a_row_or_a_display():
    text = "% prml-check: ignore\n$$a \\\\ = b$$\n$$c \\\\\n= d \\\\ % prml-check: ignore\n= e$$\n$$f$$ % prml-check: ignore\n$$g$$"
    assert [step.premise for step in steps(text, "a.tex")] == [True, True, False, True, False, True, False]


def test_a_misspelt_comment_is_a_problem():
    _, (problem,) = read_document("\n<!-- prml-check: ignor -->", "a.md", [], Path())
    assert problem.line == 2
    assert "`ignor`" in problem.message


def macros_of(root, name, **options):
    return {m.name: m.body for d in read((root / name).read_text(), name, root, **options) for m in d.macros}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_macros_come_from_the_root_document_and_what_it_inputs(tmp_path):
    files = {
        "another.tex": r"\documentclass{article}\def\a{wrong}",
        "book.tex": r"\documentclass{book}\usepackage{amsmath,style}\input{parts/defs}\include{parts/one}\def\a{late}",
        "style.sty": "\\def\\a{old}\\def\\b{\\c}\n% \\def\\b{commented}\n\\def\\unused{}",
        "parts/defs.tex": r"\renewcommand{\a}{A}\def\c{C}\input{parts/defs}",
        "parts/one.tex": r"$$\a = \b$$",
    }
    write(tmp_path, files)
    assert macros_of(tmp_path, "parts/one.tex") == {r"\a": "A", r"\b": r"\c", r"\c": "C"}


def test_nothing_outside_the_project_is_read(tmp_path):
    write(
        tmp_path, {"outer.tex": r"\def\a{A}", "project/one.tex": r"\input{../outer}\input{link} $$\a = 1$$"}
    )
    (tmp_path / "project/link.tex").symlink_to(tmp_path / "outer.tex")
    assert macros_of(tmp_path / "project", "one.tex") == {}
    assert macros_of(tmp_path / "project", "one.tex", macro_files=[tmp_path / "outer.tex"]) == {r"\a": "A"}


def test_a_redefinition_holds_from_where_it_stands():
    first, second = read(r"$\def\a{1}$ $$x = \a$$ $$\renewcommand{\a}{2} y = \a$$")
    assert [(d.macros[0].body, d.steps[0].tex.text) for d in (first, second)] == [
        ("1", r"x = \a"),
        ("2", r"y = \a"),
    ]
