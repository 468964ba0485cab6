import pytest

from prml_check.latex.rows import split_rows

# fmt: off
BODIES = {
    "empty rows": (r"a &= b \\ \\ &= c \\ & \nonumber \\", ["a &= b", "&= c"]),
    "spacing after the break": (r"a = b \\[2pt] = c \\* = d", ["a = b", "= c", "= d"]),
    "a bracket after the break": (r"a = b \\ [c] = d", ["a = b", "[c] = d"]),
    "wrappers": (r"\label{x} \begin{split} a &= b \\ &= c \end{split}", ["a &= b", "&= c"]),
    "a matrix": (r"a = \begin{pmatrix} b \\ c \end{pmatrix} \\ = d", [r"a = \begin{pmatrix} b \\ c \end{pmatrix}", "= d"]),
    "a stack under a sum": (r"\sum_{\substack{i \\ j}} a \\ = d", [r"\sum_{\substack{i \\ j}} a", "= d"]),
    "cases behind a brace": (r"f = \left\{\begin{aligned} 1 & x = 0 \\ 0 & x = 1 \end{aligned}\right.", None),
    "a comment": ("a = b % not \\\\ here\n \\\\ = c", ["a = b", "= c"]),
    "a leading plus": (r"a &= b \\ &\quad + c \\ &= d", [r"a &= b \\ &\quad + c", "&= d"]),
    "a leading minus": (r"a &= b \\ &- c", None),
    "a new equation with a minus": (r"a &= b \\ -a &= -b", ["a &= b", "-a &= -b"]),
    "a dangling operator": (r"a = b \times \\ c", None),
    "a dangling operator before a relation": (r"a = b + \\ = c", ["a = b +", "= c"]),
    "an open bracket": (r"a = \left( b \right. \\ \left. c \right)", None),
    "a left side alone": (r"f(x) \\ = b", ["f(x)", "= b"]),
    "a sign on both sides of the break": (r"a = b = \\ = c", ["a = b", "= c"]),
    "the same in every row": (r"a = b = \\ = c = \\ = d", ["a = b", "= c", "= d"]),
    "a trailing arrow": (r"a = b \Rightarrow \\ c = d", [r"a = b \Rightarrow", "c = d"]),
    "a brace that never closes": (r"a = \frac{b \\ = c", [r"a = \frac{b", "= c"]),
    "text between rows": (r"a = b \\ \intertext{so} = c", ["a = b", "= c"]),
}
# fmt: on


@pytest.mark.parametrize(("body", "rows"), BODIES.values(), ids=BODIES)
def test_rows(body, rows):
    assert [body[start:end] for start, end in split_rows(body)] == (rows or [body])
