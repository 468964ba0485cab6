"""Printing a syntax tree and reading it back changes nothing."""

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prml_check.latex import syntax as s
from prml_check.latex.parser import parse
from prml_check.model import Macro, Span
from prml_check.report.unicode import readable, show

HERE = Span(0, 0)
FONTS = {"italic": "{}", "bold": r"\mathbf{{{}}}", "script": r"\mathcal{{{}}}", "upright": r"\{} "}
BRACKETS = {"(": ("(", ")"), "[": (r"\left[", r"\right]"), "⌊": (r"\lfloor ", r"\rfloor ")}
SIGNS = {"−": "-", "≤": r"\le ", "∝": r"\propto ", "∑": r"\sum ", "∫": r"\int "}

letters = st.sampled_from([("x", "italic"), ("σ", "italic"), ("N", "italic"), ("w", "bold"), ("Σ", "bold"), ("L", "script")]).map(lambda pair: s.Name(HERE, *pair))  # fmt: skip
numbers = st.sampled_from(["0", "2", "17", "0.5"]).map(lambda digits: s.Number(HERE, digits))


def formulas(fractions):
    def grow(smaller):
        def group(opening, item):
            return s.Group(HERE, opening, {"(": ")", "[": "]", "⌊": "⌋"}[opening], (item,))

        def terms(signs, bodies):
            return s.Terms(HERE, tuple(s.Term(HERE, *pair) for pair in zip(signs, bodies, strict=True)))

        groups = st.builds(group, st.sampled_from(list(BRACKETS)), smaller)
        accents = st.builds(s.Accent, st.just(HERE), st.sampled_from(["hat", "bar", "tilde"]), letters)
        bases = letters | accents | groups
        scripted = st.builds(s.Scripts, st.just(HERE), bases, st.none() | smaller, smaller) | st.builds(s.Scripts, st.just(HERE), bases, smaller)  # fmt: skip
        factors = bases | scripted | st.builds(s.Factorial, st.just(HERE), bases)
        if fractions:
            factors |= st.builds(s.Fraction, st.just(HERE), smaller, smaller, st.booleans())
            factors |= st.builds(s.Root, st.just(HERE), smaller, st.none() | numbers)
        leaders = numbers | factors | st.sampled_from([s.Name(HERE, "exp", "upright"), s.Sign(HERE, "∑"), s.Sign(HERE, "∫")])  # fmt: skip
        products = st.builds(lambda first, rest: s.Factors(HERE, (first, *rest)), leaders, st.lists(factors, min_size=1, max_size=2))  # fmt: skip
        signs = st.tuples(st.sampled_from(["", "−"]), st.sampled_from("+−"))
        return factors | products | st.builds(terms, signs, st.tuples(*[numbers | factors | products] * 2))

    return st.recursive(letters | numbers, grow, max_leaves=8)


def latex(node):
    match node:
        case s.Number():
            return node.digits
        case s.Name():
            return FONTS[node.font].format(node.text.replace("σ", r"\sigma ").replace("Σ", r"\Sigma "))
        case s.Sign():
            return SIGNS[node.text]
        case s.Accent():
            return rf"\{node.mark}{{{latex(node.body)}}}"
        case s.Scripts():
            scripts = (
                f"{mark}{{{latex(part)}}}" for mark, part in (("_", node.sub), ("^", node.sup)) if part
            )
            return latex(node.base) + "".join(scripts)
        case s.Group():
            return latex(node.items[0]).join(BRACKETS[node.opening])
        case s.Fraction():
            return rf"\{'binom' if node.binomial else 'frac'}{{{latex(node.top)}}}{{{latex(node.bottom)}}}"
        case s.Root():
            return rf"\sqrt{f'[{latex(node.degree)}]' if node.degree else ''}{{{latex(node.body)}}}"
        case s.Factorial():
            return latex(node.body) + "!"
        case s.Term():
            return SIGNS.get(node.sign, node.sign) + latex(node.body)
    return " ".join(map(latex, node.items))


def structure(node):
    """The tree without its spans."""
    if isinstance(node, s.Syntax):
        return type(node).__name__, *(
            structure(getattr(node, field.name)) for field in dataclasses.fields(node)[1:]
        )
    return tuple(map(structure, node)) if isinstance(node, tuple) else node


def read(text):
    (clause,) = parse(text).clauses
    return structure(clause.body)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(formulas(fractions=True))
def test_latex_reads_back_as_the_same_tree(tree):
    assert read(latex(tree)) == structure(tree)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(formulas(fractions=False))
def test_unicode_reads_back_as_the_same_tree(tree):
    assert read(show(tree)) == structure(tree)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{a+b}{c+d}", "(a + b)/(c + d)"),
        (r"\frac{1}{2\sigma^2} x", "(1/(2σ²))x"),
        (r"\frac{\sum_i x_i}{N}", "(∑ᵢ xᵢ)/N"),
        (r"\frac{\partial L}{\partial \mathbf{w}} = \boldsymbol{\Phi}^\top \mathbf{t}", "∂L/∂𝐰 = 𝚽ᵀ𝐭"),
        (r"\propto \int p(t|w) \ln w \, dw", "∝ ∫ p(t | w) ln w dw"),
        (r"\sum_{n=1}^N \mathbb{E}[x_n^2] \le \sqrt[3]{\mu_{ML}}", "∑ₙ₌₁ᴺ 𝔼[xₙ²] ≤ ∛(μ_{ML})"),
        (r"x^23", "x² 3"),
        (r"{a+b}^2 {c - d}", "(a + b)²(c − d)"),
        (r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}^{-1}", "(a, b; c, d)⁻¹"),
        (r"\begin{cases} 1 & i = j \\ 0 & \text{otherwise} \end{cases}", "{1 if i = j; 0 otherwise}"),
        (r"\iff \binom{n}{k} > 0", "⇔  (n choose k) > 0"),
        (r"\mumu + (", r"\mumu + ("),
    ],
)
def test_readable(tex, expected):
    assert readable(tex) == expected


def test_an_authors_macros_are_expanded():
    assert readable(r"\v{x}", [Macro(r"\v", 1, r"\mathbf{#1}")]) == "𝐱"
