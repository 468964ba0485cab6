"""Plain letters that a section uses for something else: E for the mean, D for the variance, μ for 𝛍."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prml_check.check.document.rewriting import inside
from prml_check.latex.shorthand import written_out
from prml_check.latex.syntax import Factors, Group, Name, Row, Scripts, Syntax
from prml_check.meaning.names.forms import arguments, base_of, factors, run_of, scripts_of, sign_of, text_of

_RANDOM = frozenset("XYZξ")
_MINIMISED = frozenset({"w", "𝐰", "W", "𝐖", "θ", "𝛉"})  # so that E(w) may be an error
_GREEK_VECTORS = frozenset("μθβφϕ")


class Aliases:
    def __init__(self, rows: Sequence[Row]) -> None:
        pairs = [pair for row in rows for node in row.walk() for pair in pairwise(factors(node))]
        calls = [(text_of(head), bracket) for head, tail in pairs if (bracket := arguments(tail))]
        heads = {head for head, _ in calls}
        is_differentiated = any(sign_of(mark) in ("∂", "∇") and text_of(name) == "E" for mark, name in pairs)
        self._e_averages = not is_differentiated and any(_is_a_mean(*call) for call in calls)
        is_about_moments = self._e_averages or not heads.isdisjoint({"𝔼", "Cov", "cov"})
        self._d_spreads = (
            is_about_moments and "G" not in heads and any(_is_a_variance(*call) for call in calls)
        )
        self._bold = {letter for row in rows for letter in _both_bold_and_plain(row)}

    def resolved(self, node: Syntax) -> Syntax:
        if not (self._e_averages or self._d_spreads or self._bold):
            return node
        if isinstance(node, Name) and node.font == "italic" and node.text in self._bold:
            return replace(node, font="bold")
        if isinstance(node, Scripts) and node.sub and isinstance(node.base, Name):
            return replace(node, sup=self.resolved(node.sup)) if node.sup else node  # an entry stays plain
        node = inside(node, self.resolved)
        if not isinstance(node, Factors):
            return node
        items = [*(self._operator(*pair) for pair in pairwise(node.items)), node.items[-1]]
        return node if tuple(items) == node.items else run_of(tuple(written_out(items)))

    def _operator(self, head: Syntax, tail: Syntax) -> Syntax:
        bracket = arguments(tail)
        if text_of(head) == "D" and self._d_spreads and bracket and not bracket.separators:
            return Name(head.span, "Var", "upright")
        is_applied = text_of(bracket.items[0]) not in _MINIMISED if bracket else sign_of(tail) in ("∫", "∑")
        if text_of(head) == "E" and self._e_averages and is_applied:
            return Name(head.span, "E", "blackboard")
        return head


def _has_a_random_variable(bracket: Group) -> bool:
    return any(isinstance(node, Name) and text_of(node) in _RANDOM for node in bracket.walk())


def _is_a_mean(head: str, bracket: Group) -> bool:
    power = scripts_of(bracket.items[0])[1]
    is_of_a_square = power is not None and text_of(power) == "2"
    return head == "E" and (bracket.opening == "[" or is_of_a_square or _has_a_random_variable(bracket))


def _is_a_variance(head: str, bracket: Group) -> bool:
    return head == "D" and not bracket.separators and _has_a_random_variable(bracket)


def _both_bold_and_plain(row: Row) -> Iterator[str]:
    """`\\mathbf` leaves a Greek letter as it is in print, so authors don't see that they mix the two."""
    scripted = {base_of(node) for node in row.walk() if scripts_of(node)[0]}
    names = [node for node in row.walk() if isinstance(node, Name) and node not in scripted]
    plain, bold = ({name.text for name in names if name.font == font} for font in ("italic", "bold"))
    return iter(plain & bold & _GREEK_VECTORS)
