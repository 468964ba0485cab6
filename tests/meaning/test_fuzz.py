"""Whatever is typed as a step gets a verdict, or its derivation a clear error."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prml_check import check_steps
from prml_check.check.derivation import check_derivation
from prml_check.latex.parser import parse
from prml_check.latex.syntax import Unreadable
from prml_check.model import Derivation, InputError, Setting, Step, Tex
from prml_check.report.mathml import typeset
from prml_check.report.unicode import show
from tests.fuzzing import fuzz

ATOMS = [*"xyNnipeI012", r"\mathbf{x}", r"\mathbf{A}", r"\mathbf{I}", r"\sigma ", r"\infty ", r"\ldots ", "x_n", "0.5", r"\text{const}"]  # fmt: skip
MARKS = [
    *"{}()[]|^_+-=<,;:!'/&.%$#² ",
    *[
        r"\frac",
        r"\sqrt",
        r"\sum",
        r"\prod",
        r"\int",
        r"\partial",
        r"\nabla",
        r"\ln",
        r"\exp",
        r"\lim",
        r"\left",
        r"\right",
        r"\hat",
        r"\mathbf",
        r"\text",
        r"\|",
        r"\\",
        r"\quad",
    ],
    *[
        r"\mid",
        r"\le",
        r"\propto",
        r"\sim",
        r"\in",
        r"\to",
        r"\iff",
        r"\pm",
        r"\cdot",
        r"\binom",
        r"\mathbb{E}",
        r"\mathcal{N}",
        r"\begin{pmatrix}",
        r"\end{pmatrix}",
    ],
    *[
        r"\begin{cases}",
        r"\end{cases}",
        r"\underbrace",
        r"\overset",
        r"\mumu",
        r"\max",
        r"\mathrm{Tr}",
        r"\mathrm{d}",
        r"\{",
        r"\}",
    ],
]
FORMS = r"""
@+@ @-@ @@ \frac{@}{@} {@}^{@} {@}_{@} (@) |@| \|@\| (@)^T (@)^{-1} \sqrt{@} (@)! \ln(@) \exp(@) f(@) f'(@) p(@|@) p(@,@) p(@=@)
\sum_{n=1}^{@}@ \sum_{@}@ \prod_{i<@}@ \int{@}dx \int_{@}^{@}@\,dy \frac{\partial{@}}{\partial{@}} \nabla_{@}@ \lim_{x\to{@}}@
\mathbb{E}[@] \mathbb{E}_{@}[@|@] \mathrm{cov}[@,@] H[@] \mathrm{KL}(@\|@) \mathcal{N}(@|@,@) \mathrm{Gam}(@|@,@) \mathrm{Tr}(@)
\begin{pmatrix}@&@\\@&@\end{pmatrix} (@,\ldots,@)^T \max(@,@) \max_{@}@ \binom{@}{@} [@]_{@}^{@} \delta_{@@} O(@) \bar{@}
""".split()  # noqa: SIM905
RELATIONS = ["=", "=", "=", r"\le ", r"\propto ", r"\sim ", r"\in ", r"\perp ", r"\ne "]


def filled(form, parts):
    return "".join(
        piece + part for piece, part in zip(form.split("@"), [*parts[: form.count("@")], ""], strict=True)
    )


scraps = st.lists(st.sampled_from(ATOMS + MARKS) | st.characters(), max_size=14).map(" ".join)
formulas = st.recursive(
    st.sampled_from(ATOMS),
    lambda smaller: st.builds(filled, st.sampled_from(FORMS), st.lists(smaller, min_size=4, max_size=4)),
    max_leaves=12,
)
statements = st.tuples(formulas, st.sampled_from(RELATIONS), formulas).map("".join)
steps = statements | formulas.map("= {}".format) | statements.map(r"\Rightarrow {}".format) | scraps


@fuzz(300)
@given(scraps | statements)
def test_any_text_is_parsed_and_printed_or_refused_at_a_place(tex):
    try:
        row = parse(tex)
    except Unreadable as error:
        assert error.message
        assert 0 <= error.span.start <= error.span.end <= len(tex)
    else:
        assert all(0 <= node.span.start <= node.span.end <= len(tex) for node in row.walk())
        assert isinstance(show(row), str)
        assert "<script" not in (typeset(tex) or "")


@fuzz(120)
@given(st.lists(steps, min_size=1, max_size=2), st.lists(statements, max_size=1), st.booleans())
def test_any_step_gets_a_verdict(texts, givens, in_document):
    rows = tuple(Step(Tex(text), setting=Setting(False) if in_document else None) for text in texts)
    derivation = Derivation("a", "a.yaml", rows, given=tuple(map(Tex, givens)), from_document=in_document)
    with suppress(InputError):
        for text, result in zip(texts, check_derivation(derivation, {}), strict=True):
            assert "internal error" not in " ".join([result.message, *result.notes])
            assert "judges disagree" not in result.message
            assert result.culprit is None or result.culprit.end <= len(text)


@pytest.mark.parametrize(
    "steps", [[r"\mathbf{A} + O(\mathbf{A})", r"= \mathbf{A}"], ["x = I", r"= \mathrm{KL}(\mathbf{I} \| x)"]]
)
def test_a_matrix_in_the_place_of_a_number_is_no_internal_error(steps):
    result = check_steps(steps).steps[-1].result
    assert (result.verdict, result.message) == ("broken", "does not equal step 1")  # already at size 1
