import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from prml_check.sources.documents import SUFFIXES, read_document
from tests.fuzzing import fuzz

FRAGMENTS = [
    *[r"$", r"$$", r"\[", r"\]", r"\(", r"\)", r"\\", r"\\[", r"&", r"=", r"+", r"-", r"{", r"}", r"(", r")", r"[", r"]", r"#", r"#1", r"%", r"`", r"```", r"~~~", r">", r"---", r"\_", r"^", r"_", r"x", r"y", r"2", r"Q", r"&amp;", r"&#0;", r"<br>", r"<!--", r"-->"],
    *[r"\begin{align}", r"\end{align}", r"\begin{split}", r"\end{split}", r"\begin{array}{cc}", r"\end{array}", r"\left\{", r"\right."],
    *[r"\newcommand", r"\def", r"\let", r"\a", r"\b", r"\label{a}", r"\eqref{a}", r"\tag{1}", r"(1)", r"\input{", r"\section{", r"\verb", r"\iffalse", r"\pdv"],
    *["\n", "\n\n", "\r\n", " ", "    ", "# ", "<h1>", "</h1>", "<pre>", "```math\n", "```{note}\n", "式", "\0"],
    *["prml-check:", "% prml-check: ", "given ", "ignore", "wrt ", ": positive"],
]  # fmt: skip
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=60).map("".join)


@fuzz(300)
@given(texts, st.sampled_from([*sorted(SUFFIXES), ""]), st.booleans())
def test_any_text_is_read_and_every_letter_is_placed_where_it_stands(text, suffix, as_notebook):
    if as_notebook:
        cell = {"cell_type": "markdown", "source": text.splitlines(keepends=True)}
        text, suffix = json.dumps({"cells": [cell]}, indent=1), ".ipynb"
    derivations, _ = read_document(text, f"/nowhere/notes{suffix}", [], Path("/nowhere"))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for step in (step for derivation in derivations for step in derivation.steps):
        assert step.tex.text.strip()
        for offset, letter in enumerate(step.tex.text):
            line, column = step.tex.locate(offset)
            assert letter != "Q" or lines[line - 1][column - 1] == "Q"
