"""Edits of what a step claims rather than of its expressions: `=` for `∝`, `≤` for `≥`, `⇔` for `⇒`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_check.check.repair.edit import Edit, insert, put
from prml_check.check.repair.outline import Outline
from prml_check.latex import symbols
from prml_check.latex import syntax as s
from prml_check.latex.tokens import tokenize
from prml_check.maths.expr import Average, Expect
from prml_check.model import Span

_INEQUALITY = re.compile(r"\\[lg]eq?(?![a-zA-Z])|[<>≤≥]")
HABITUAL = 1.4  # the cost of dropping a constant, for an author who does so elsewhere
DESPERATE = 4.2
_TURNED = 0.6
_LONGEST_BOUND = 40  # letters
# A weaker claim is easily true, so it costs more than most slips in an expression.
_OTHER_SIGNS = {
    "≤": ((r"\ge", _TURNED),),
    "≥": ((r"\le", _TURNED),),
    "<": ((">", _TURNED), (r"\le", 0.5), (r"\ge", 1.2)),
    ">": (("<", _TURNED), (r"\ge", 0.5), (r"\le", 1.2)),
    "⇔": ((r"\Rightarrow", 1.8),),
    "⇒": ((r"\Leftarrow", DESPERATE),),
}


def relations(line: Outline, surroundings: str) -> Iterator[Edit]:
    """`surroundings` are the rest of the derivation: an author who drops constants there may do so here."""
    for clause in line.row.clauses:
        if isinstance(clause.body, s.Relations):
            for sign, right in zip(clause.body.signs, clause.body.operands[1:], strict=True):
                yield from _other_signs(line, sign.text, sign.span)
                if sign.text == "=":
                    yield from (
                        edit._replace(weakens=True) for edit in _loosened(line, sign, right, surroundings)
                    )
    for token in tokenize(line.text):
        if token.text in symbols.ARROWS:
            yield from _other_signs(line, symbols.ARROWS[token.text], Span(token.start, token.end))


def _other_signs(line: Outline, sign: str, span: Span) -> Iterator[Edit]:
    typed = line.text[span.start : span.end]
    for other, cost in _OTHER_SIGNS.get(sign, ()):
        other += "q" * (typed.endswith("eq") and other in (r"\le", r"\ge"))
        yield Edit(
            put(span, other),
            cost,
            span,
            f"should be `{other}`",
            f"change the `{typed}` to `{other}`",
            turns=cost == _TURNED,
        )


def _loosened(line: Outline, sign: s.Sign, right: s.Syntax, surroundings: str) -> Iterator[Edit]:
    def cost(*habits: str) -> float:
        return HABITUAL if any(habit in surroundings for habit in habits) else 2.3

    label, advice = "holds only up to a constant factor", r"change the `=` to `\propto`"
    # Away from densities nobody means it, and nearly any wrong factor would pass.
    if any(habit in surroundings for habit in (r"\propto", "∝", "p(", "exp", "e^")):
        yield Edit(put(sign.span, r"\propto"), cost(r"\propto", "∝"), sign.span, label, advice)
    if "const" not in line.text:
        label, advice = "holds only up to a constant term", r"add `+ \text{const}`"
        yield Edit(insert(right.span.end, r" + \text{const}"), cost("const"), sign.span, label, advice)
    if _may_be_a_bound(line, surroundings):
        for other in (r"\le", r"\ge"):
            advice = f"change the `=` to `{other}`"
            yield Edit(put(sign.span, other), DESPERATE, sign.span, "only an inequality holds", advice)
    if line.row.clauses[0].link and not isinstance(right, s.Terms):
        yield Edit(insert(right.span.start, r"\pm "), 1.45, right.span, "may have either sign", r"add `\pm`")


def _may_be_a_bound(line: Outline, surroundings: str) -> bool:
    """Any step that lost a square is an inequality, so it takes others nearby, or a short bound on a mean."""
    is_short = all(len(side.key) <= _LONGEST_BOUND for side in line.operands)
    has_mean = any(isinstance(value, Expect | Average) for value in line.values.values())
    return (is_short and has_mean) or _INEQUALITY.search(surroundings) is not None
