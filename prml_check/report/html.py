"""The report as a small book: one page that needs no network and runs no script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from prml_check.model import Checked, Macro, Report, Span, Verdict
from prml_check.report import wording
from prml_check.report.entries import WORST_FIRST, Entry, entries, tally, worst
from prml_check.report.mathml import typeset
from prml_check.report.splices import differences

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Derivations, checked step by step</title>
<style>{style}</style>
</head>
<body class="prml-check book">
<header><h1>Derivations, checked step by step</h1>{summary}</header>
{index}
<main>
{chapters}
</main>
</body>
</html>
"""
_MEANINGS = {
    Verdict.PROVED: "shown for every value and every size",
    Verdict.TESTED: "held in every random instance",
    Verdict.GIVEN: "a start, definition, premise or approximation",
    Verdict.BROKEN: "false, or ill-formed",
    Verdict.UNDECIDED: "neither shown nor refuted",
    Verdict.UNREADABLE: "the LaTeX can't be read",
}


def render(report: Report) -> str:
    """A whole page, in ASCII so that no stream's encoding can spoil it."""
    chapters = (_chapter(checked, f"d{n}") for n, checked in enumerate(report.derivations, 1))
    page = _PAGE.format(
        style=_style(),
        summary=_summary(report) + _legend(tally(*report.derivations)),
        index=_index(report),
        chapters="\n".join(chapters),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def fragment(report: Report) -> str:
    """The derivations alone, with styles that reach nothing else: for a notebook."""
    chapters = "".join(_chapter(checked, None) for checked in report.derivations)
    return f'<div class="prml-check"><style>{_style()}</style>{chapters}{_summary(report)}</div>'


def _style() -> str:
    return files(__package__).joinpath("book.css").read_text(encoding="utf-8")


def _tag(name: str, kind: str, *content: str) -> str:
    """An element around HTML; nothing if there is none."""
    inside = "".join(content)
    return inside and (f'<{name} class="{kind}">{inside}</{name}>' if kind else f"<{name}>{inside}</{name}>")


def _prose(text: str) -> str:
    """Text in which backticks mark LaTeX."""
    parts = escape(text).split("`")
    if len(parts) % 2 == 0:
        return "`".join(parts)
    return "".join(_tag("code", "", part) if n % 2 else part for n, part in enumerate(parts))


def _formula(tex: str, macros: Sequence[Macro], marked: Sequence[Span] = ()) -> str:
    return typeset(tex, macros, marked) or _latex(tex, marked)


def _latex(tex: str, marked: Sequence[Span]) -> str:
    pieces, done = [], 0
    for start, end in marked:
        pieces += [escape(tex[done:start]), _tag("mark", "", escape(tex[start:end]))]
        done = end
    return _tag("code", "latex", *pieces, escape(tex[done:]))


def _badge(verdict: Verdict) -> str:
    return _tag("span", f"badge {verdict}", verdict)


# The front of the book


def _summary(report: Report) -> str:
    problems = (
        _tag(
            "li", "", _tag("code", "", escape(f"{problem.file}:{problem.line}")), " ", _prose(problem.message)
        )
        for problem in report.problems
    )
    return _tag("p", "totals", "<br>".join(wording.totals(report))) + _tag("ul", "problems", *problems)


def _legend(counts: Counter[Verdict]) -> str:
    meanings = (
        _tag("li", "", _badge(verdict), " ", _MEANINGS[verdict]) for verdict in Verdict if counts[verdict]
    )
    return _tag("ul", "legend", *meanings)


def _index(report: Report) -> str:
    verdicts = [worst(result.verdict for result in checked.results) for checked in report.derivations]
    sections: dict[str, list[str]] = {"To fix": [], "Undecided": [], "No fault found": []}
    to_fix, undecided, sound = sections.values()
    rank = [WORST_FIRST.index(verdict) if verdict.flagged else len(WORST_FIRST) for verdict in verdicts]
    for n in sorted(range(len(verdicts)), key=rank.__getitem__):
        verdict, checked = verdicts[n], report.derivations[n]
        dots = (f'<i class="{result.verdict}" title="{result.verdict}"></i>' for result in checked.results)
        link = f'<a href="#d{n + 1}">{_heading(checked)}{_tag("span", "dots", *dots)}</a>'
        section = to_fix if verdict.flagged else undecided if verdict is Verdict.UNDECIDED else sound
        section.append(_tag("li", "", link))
    lists = (f"<h2>{title}</h2>{_tag('ul', '', *items)}" for title, items in sections.items() if items)
    return _tag("nav", "", *lists)


def _heading(checked: Checked) -> str:
    derivation = checked.derivation
    return _tag("span", "id", escape(derivation.id)) + " " + _tag("span", "title", escape(derivation.title))


# One derivation


def _chapter(checked: Checked, anchor: str | None) -> str:
    derivation = checked.derivation
    place = _tag("p", "place", escape(f"{derivation.file}:{derivation.line}"))
    steps = _tag("ol", "steps", *map(_step, entries(checked)))
    opening = f'<section id="{anchor}">' if anchor else "<section>"
    return (
        f"{opening}<h2>{_heading(checked)}</h2>{place}{_terms('setting', _setting(checked))}{steps}</section>"
    )


def _terms(kind: str, rows: Iterable[tuple[str, str]]) -> str:
    return _tag("dl", kind, *(f"<dt>{term}</dt><dd>{value}</dd>" for term, value in rows if value))


def _setting(checked: Checked) -> Iterator[tuple[str, str]]:
    derivation = checked.derivation
    yield "Uses", escape(", ".join(f"({used})" for used in derivation.uses))
    kinds = (
        f"{_formula(names.text, derivation.macros)}: {escape(kind)}" for names, kind in derivation.symbols
    )
    yield "Symbols", "; ".join(kinds)
    yield (
        "Given",
        "".join(_tag("div", "", _formula(given.text, derivation.macros)) for given in derivation.given),
    )


def _step(entry: Entry) -> str:
    step, result, macros = entry.step, entry.result, entry.derivation.macros
    remarks = [_tag("p", "why", _prose(step.why))]
    remarks += [_tag("p", "reason", "from here on, ", _formula(given.text, macros)) for given in step.given]
    if entry.is_settled:
        using = ", ".join(_formula(given, macros) for given in result.givens_used)
        remarks.append(
            _tag("p", "reason", _prose(wording.justification(entry)), using and f"; using {using}")
        )
        remarks += [_tag("p", "reason", _prose(note)) for note in result.notes]
    else:
        remarks.append(
            _tag("div", "fault", _tag("p", "message", _prose(result.message)), _terms("", _fault(entry)))
        )
    formula = _tag(
        "div", "formula", _formula(step.tex.text, macros, [result.culprit] if result.culprit else [])
    )
    number = _tag("span", "number", str(entry.number))
    return _tag(
        "li",
        f"step {result.verdict}",
        number,
        formula,
        _badge(result.verdict),
        _tag("div", "remarks", *remarks),
    )


def _fault(entry: Entry) -> Iterator[tuple[str, str]]:
    result, tex = entry.result, entry.step.tex.text
    line, column = entry.position
    place = _tag("span", "place", escape(f"{entry.derivation.file}:{line}:{column}"))
    label = _tag("div", "", _prose(result.label))
    yield "Source", _latex(tex, [result.culprit] if result.culprit else []) + label + place
    evidence = [", ".join(wording.instance(entry)), *wording.sides(entry)]
    yield "Counterexample", _tag("div", "evidence", *(_tag("div", "", escape(line)) for line in evidence))
    advice = _tag("div", "", _prose(wording.advice(entry)))
    if result.suggestion is None:
        yield "Help", advice
    else:
        added = [Span(start, end) for start, end, _ in differences(result.suggestion, tex) if start < end]
        repaired = _tag("div", "formula", typeset(result.suggestion, entry.derivation.macros, added) or "")
        yield "Repair", _tag("div", "repair", advice, repaired, _latex(result.suggestion, added))
    yield "Note", "".join(_tag("div", "", _prose(note)) for note in wording.notes(entry))
