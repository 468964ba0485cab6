"""Typos that show in the form of a line, with nothing to compute."""

import pytest

from prml_check import check_text

FLAWED = {
    r"L = \sum_{i=1}^N (t_n - y_n)^2": ("n", "runs over i, but its terms have the index n, which nothing binds"),
    r"\ell = \log \prod_i p(x_i) = -\sum_i (x - m)^2": ("x", "runs over i, but its terms no longer have that index"),
    r"s_i = \frac{e^{z_i}}{\sum_k e^{z_i}}": ("e^{z_i}", "divides by a sum over k whose terms have no k"),
    r"p(x) = \int p(x | z) p(z) dx": ("x", "runs over x, which the left side is a function of, and leaves z free"),
    r"I = \iint e^{-x^2 - y^2} dx dx": ("x", "is over x twice"),
    r"v = \mu (1 - mu)": ("mu", "has the letters of `mu` as a product, where μ is meant"),
}  # fmt: skip

SOUND = [
    r"g_k = \sum_{i=1}^N \mu_k",
    r"s = \sum_{i=1}^n \sum_{j=1}^n x_j",
    r"s = \sum_{i=1}^n a + x_i",
    r"s = \sum_{i=1}^n (\bar x_n - m)^2",
    r"m = \sum_i E[x_i] = \sum_i E[x]",
    r"s_i = \frac{e^{z_i}}{\sum_i e^{z_i}}",
    r"p(x) = \int p(x | z) p(z) dz",
    r"p = mu + \mu u",
    r"f = \beta \, beta(a, b)",
]


def results(*formulas):
    return [step.result for step in check_text("\n\n".join(f"$${tex}$$" for tex in formulas), "a.md").steps]


@pytest.mark.parametrize("tex", FLAWED)
def test_a_flaw_is_named_and_pointed_at(tex):
    (result,) = results(tex)
    culprit, fault = FLAWED[tex]
    assert (result.verdict, result.message) == ("broken", f"is ill-formed: it {fault}")
    assert tex[slice(*result.culprit)] == culprit


@pytest.mark.parametrize("tex", SOUND)
def test_what_only_looks_like_one_passes(tex):
    assert results(tex)[0].verdict != "broken"


def test_a_flaw_that_is_copied_is_blamed_once():
    found = results(r"L = \sum_{i=1}^N t_n", r"M = \sum_{i=1}^N y_n^2")
    assert [result.verdict for result in found] == ["broken", "given"]
