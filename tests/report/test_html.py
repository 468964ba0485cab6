import html as standard_html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from prml_check.model import Span
from prml_check.report import html
from prml_check.report.mathml import typeset
from tests.report.samples import flagged, report_of, sample

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
MEASURE = """<script>
const box = (selector) => document.querySelector(selector).getBoundingClientRect();
const style = (selector) => getComputedStyle(document.querySelector(selector));
document.title = JSON.stringify({
  stacked: box("mfrac > :first-child").bottom <= box("mfrac > :last-child").top,
  culprit: document.querySelector(".broken .formula .marked").textContent,
  highlighted: style(".marked").color !== style("body").color,
  overflows: document.documentElement.scrollWidth > innerWidth,
  deadLinks: [...document.links].filter((link) => !document.querySelector(link.hash)).length,
  brightness: Number(style("body").backgroundColor.match(/\\d+/)[0]),
});
</script>"""


def text_of(markup):
    return re.sub(r"<[^>]*>", "", markup)


def test_the_index_puts_broken_derivations_first():
    report = sample()
    page = html.render(replace(report, derivations=report.derivations[::-1]))
    assert re.findall(r'<a href="#d\d"><span class="id">(.*?)<', page) == ["square", "open", "1.10"]


def test_the_page_is_self_contained_ascii():
    page = html.render(sample())
    assert page.isascii()
    assert not re.search(r"https?:|src=|url\(|<script|<link", page)


def test_a_fault_has_its_evidence_and_repair():
    words = text_of(html.fragment(sample()))
    for expected in (
        "does not equal step 1",
        "a = 2, b = 1",
        "step 2 = 13",
        "= a^2 + 2ab + b^2",
        "unknown key",
    ):
        assert expected in words


def test_a_fragment_styles_nothing_outside_itself():
    style = re.search(r"<style>(.*?)</style>", html.fragment(sample()), re.S)[1]
    selectors = re.findall(r"^ *([^@\s/].*?) \{", style, re.M)
    assert selectors
    assert all(selector.startswith(".prml-check") for selector in selectors)


def test_user_text_stays_text():
    tag = "<img src=x>"
    tex = rf"x_{{\text{{{tag}}}}} < \{tag}"
    result = flagged(tex, tag, tag * 2, message=tag, label=f"`{tag}`", advice=tag, notes=(tag,))
    text = f"id: {tag}\ntitle: {tag}\ngiven:\n  - x_{{\\text{{{tag}}}}} < 1\nsteps:\n  - tex: {tex}\n    why: {tag}\n"
    page = html.render(report_of(text, (result,), file=tag))
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


@pytest.mark.parametrize(
    ("tex", "culprit", "marked"),
    [("a + 2b^3", "2b^3", "2b3"), ("a + 2b^3", "^3", "3"), ("a = b", "=", "="), (r"\frac{a - b}{c}", "- b", "−b"), ("a - b + c", "-", "−b")],
)  # fmt: skip
def test_the_culprit_is_marked_in_the_formula(tex, culprit, marked):
    start = tex.index(culprit)
    markup = typeset(tex, (), [Span(start, start + len(culprit))]).replace("<wbr>", "")
    found = ElementTree.fromstring(f"<p>{markup}</p>").findall(".//*[@class='marked']")
    assert "".join(text for element in found for text in element.itertext()) == marked


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 500)])
def test_in_chromium(tmp_path, scheme, width):
    # The page forbids scripts, so the copy that is measured goes without its policy.
    page = re.sub(r"<meta http-equiv.*>", "", html.render(sample())).replace("</body>", MEASURE + "</body>")
    (tmp_path / "book.html").write_text(page)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    options = [f"--user-data-dir={tmp_path / 'profile'}", f"--window-size={width},900"]
    options.append(f"--blink-settings=preferredColorScheme={int(scheme == 'light')}")
    command = [CHROMIUM, *FLAGS.split(), *as_root, *options, "--dump-dom", (tmp_path / "book.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    found = json.loads(standard_html.unescape(re.search(r"<title>(.*?)</title>", dom)[1]))
    assert (found.pop("brightness") > 128) == (scheme == "light")
    assert found == {
        "stacked": True,
        "culprit": "2a2b",
        "highlighted": True,
        "overflows": False,
        "deadLinks": 0,
    }
