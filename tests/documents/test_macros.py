import pytest

from prml_check.latex.definitions import define
from prml_check.latex.macros import expand
from prml_check.latex.syntax import Unreadable
from prml_check.latex.tokens import tokenize


def expanded(preamble, tex):
    macros = {}
    define(macros, preamble)
    return expand(tokenize(tex), list(macros.values()))


@pytest.mark.parametrize(
    ("preamble", "tex", "plain"),
    [
        (r"\newcommand{\half}{\frac12}", r"\half x", r"\frac12x"),
        (r"\newcommand\tp[1]{#1^T}", r"\tp{A}\tp B", "A^TB^T"),
        (r"\newcommand*{\p}[2][2]{#2^{#1}}", r"\p{x}+\p[3]{y}", "x^{2}+y^{3}"),
        (r"\def\f#1#2{#2-#1}", r"\f ab", "b-a"),
        (r"\def\v{a}\renewcommand{\v}{b}\providecommand{\v}{c}", r"\v", "b"),
        (r"\def\a{x}\let\b=\a\def\a{y}", r"\a\b", "yx"),
        (r"\let\old\sum\renewcommand{\sum}{\old\limits}", r"\sum_i", r"\sum\limits_i"),
        (r"\DeclareMathOperator*{\Var}{Var}", r"\Var", r"\operatorname{Var}"),
        (r"\DeclarePairedDelimiter\ceil{\lceil}{\rceil}", r"\ceil*{x}", r"\left\lceilx\right\rceil"),
        (r"\NewDocumentCommand{\E}{O{p} m}{E_#1[#2]}", r"\E{x}", "E_p[x]"),
        (r"\def\ab{ab}", r"x^\ab", "x^{ab}"),
        (r"\renewcommand{\left}{\mathopen{}\bgroup\original}", r"\left(", r"\left("),
        ("", r"\pdv{f}{x}", r"\frac{\partialf}{\partialx}"),
        ("", r"\pdv{x} f", r"\frac{\partial}{\partialx}f"),
        ("", r"\dv[2]{f}{x}", r"\frac{\mathrm{d}^{2}f}{\mathrm{d}x^{2}}"),
        ("", r"\qty(a)\abs{b}", r"(a)\left|b\right|"),
        (r"\newcommand{\abs}{z}", r"\abs", "z"),
    ],
)
def test_expansion(preamble, tex, plain):
    assert "".join(token.text for token in expanded(preamble, tex)).replace(" ", "") == plain


def test_a_body_takes_the_span_of_its_call_and_an_argument_keeps_its_own():
    tokens = expanded(r"\newcommand{\sq}[1]{#1^2}", r"\sq{x}+y")
    assert [tuple(token) for token in tokens[:3]] == [("x", 4, 5), ("^", 0, 6), ("2", 0, 6)]


@pytest.mark.parametrize("preamble", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{\b{x}}\def\b#1{\b{#1#1#1}}"])
def test_recursion_is_refused(preamble):
    with pytest.raises(Unreadable, match="recursive") as refusal:
        expanded(preamble, r"1+\a")
    assert refusal.value.span.start == 2


def test_a_missing_argument_is_named():
    with pytest.raises(Unreadable, match="takes 2 arguments"):
        expanded(r"\def\f#1#2{#1#2}", r"\f{a}")
