"""Each kind of diagnostic, from a real check to the terminal."""

import pytest

from prml_check import check_steps, check_text

FILES = {
    "lost_square": r"""
steps:
  - (y - wx)^2
  - = y^2 - 2wxy + w^2 x
""",
    "factor": r"""
steps:
  - \frac{d}{dw} \sum_{n=1}^N (t_n - w x_n)^2 = -\sum_{n=1}^N (t_n - w x_n) x_n
""",
    "missing_assumption": r"""
steps:
  - \nabla_{\mathbf{x}} \mathbf{x}^T \mathbf{A} \mathbf{x} = 2 \mathbf{A} \mathbf{x}
""",
    "shapes": r"""
symbols:
  \mathbf{X}: matrix N x D
steps:
  - \|\mathbf{X} \mathbf{w}\|^2 = \mathbf{w}^T \mathbf{X} \mathbf{X} \mathbf{w}
""",
    "escape": r"""
steps:
  - \sum_{n=1}^N (x_n + c) = x_n + N c
""",
    "proportional": r"""
wrt: t
steps:
  - \exp(-(t - m)^2)
  - = \exp(-t^2 + 2tm)
  - \propto \exp(2tm) \exp(-t^2)
""",
    "unknown_macro": r"""
steps:
  - \mu + \mu = 2\mumu
""",
    "undecided": r"""
steps:
  - \zeta(2) + 0 = \pi^2 / 6
""",
}


@pytest.mark.parametrize("name", FILES)
def test_diagnostic(name, snapshot):
    snapshot(name, str(check_text(FILES[name].lstrip(), f"{name}.yaml")))


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_nothing(line_end):
    text = FILES["lost_square"].lstrip()
    assert str(check_text(text.replace("\n", line_end), "a.yaml")) == str(check_text(text, "a.yaml"))


@pytest.mark.parametrize(
    ("left", "right", "repaired"),
    [
        ("(a + b)^2", "a^2 + b^2", "a^2 + b^2 + 2 a b"),
        (r"\frac{d}{dx} x^2 e^x", "2x e^x", "2x e^x + x^2 e^x"),
        (
            r"\sum_{n=1}^N (x_n - m)^2",
            r"\sum_{n=1}^N x_n^2 + N m^2",
            r"\sum_{n=1}^N x_n^2 + N m^2 - 2 m \sum_{n=1}^{N} x_n",
        ),
    ],
)
def test_a_lost_term_is_put_back(left, right, repaired):
    assert check_steps([left, f"= {right}"]).steps[1].result.suggestion == f"= {repaired}"


@pytest.mark.parametrize(
    ("left", "right", "repaired"),
    [
        (r"(a - 1) t + \frac{t}{2}", "(a - 1) t", r"(a - \frac{1}{2}) t"),
        ("(x - 3)(x - 14)", "x^2 - 17 x + 41", "x^2 - 17 x + 42"),
        ("(x + 5)(x - 14)", "x^2 - 9 x - 45", "x^2 - 9 x - 70"),
    ],
)
def test_a_wrong_number_is_worked_out_whatever_its_sign(left, right, repaired):
    assert check_steps([left, f"= {right}"]).steps[1].result.suggestion == f"= {repaired}"
