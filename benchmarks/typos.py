"""Single typos to plant in a step. It shares no code with the search that repairs them."""

import re
from collections.abc import Callable, Iterator
from random import Random

from prml_check.latex import syntax as s
from prml_check.latex.parser import parse
from prml_check.report.unicode import show

Slip = tuple[int, int, str]  # the text between two offsets becomes this


def plant(tex: str, kind: str, random: Random) -> str | None:
    """The step with one typo of a kind, if it has a place for one. The LaTeX stays readable."""
    row = parse(tex)
    slips = [slip for node in _visible(row) for slip in KINDS[kind](node, tex)]
    random.shuffle(slips)
    for start, end, text in slips:
        gap = " " if re.search(r"\\[a-zA-Z]+$", tex[:start]) else ""
        mutant = tex[:start] + gap + text + tex[end:]
        try:
            if show(parse(mutant)) != show(row):
                return mutant
        except s.Unreadable:
            continue
    return None


def _visible(node: s.Syntax) -> Iterator[s.Syntax]:
    """Every node but those in subscripts, which only the index typo touches."""
    yield node
    for part in node.parts():
        if not (isinstance(node, s.Scripts) and part is node.sub):
            yield from _visible(part)


def _power(node: s.Syntax) -> str:
    """What a symbol or bracket is raised to; an operator's upper limit is no power."""
    if isinstance(node, s.Scripts) and node.sup and not isinstance(node.base, s.Sign):
        return show(node.sup)
    return ""


def _without_power(node: s.Scripts, tex: str) -> Slip:
    start = tex.rindex("^", 0, node.sup.span.start)
    opened = tex.count("{", start, node.sup.span.start)
    return start, node.sup.span.end + re.match(rf"(\s*\}}){{{opened}}}|", tex[node.sup.span.end :]).end(), ""


def _is_bold(node: s.Syntax) -> bool:
    return any(isinstance(part, s.Name) and part.font == "bold" for part in node.walk())


def _sign(node: s.Syntax, tex: str) -> Iterator[Slip]:
    for n, term in enumerate(node.items) if isinstance(node, s.Terms) else ():
        at = term.span.start
        if tex[at] in "+-" and show(node) != "−1":
            yield at, at + 1, "-" if tex[at] == "+" else "+" if n else ""


def _exponent(node: s.Syntax, tex: str) -> Iterator[Slip]:
    if _power(node).isdigit():
        yield _without_power(node, tex)
        yield *node.sup.span, str(int(_power(node)) % 9 + 1)


def _factor(node: s.Syntax, tex: str) -> Iterator[Slip]:
    """A coefficient is off by one, or a leading scalar is lost."""
    for part in node.parts() if isinstance(node, s.Factors | s.Fraction) else ():
        if isinstance(part, s.Number) and part.digits in list("12345678"):
            yield *part.span, str(int(part.digits) + 1)
    if isinstance(node, s.Factors):
        first, second = node.items[:2]
        is_letter = isinstance(first, s.Name) and first.font == "italic" and first.text not in "dδ"
        is_call = isinstance(second.base if isinstance(second, s.Scripts) else second, s.Group)
        is_quotient = isinstance(first, s.Fraction) and not re.search("[∂dδ]", show(first))
        if (isinstance(first, s.Number) or is_quotient or (is_letter and not is_call)) and show(
            second
        ) != "·":
            yield *first.span, ""


def _index(node: s.Syntax, tex: str) -> Iterator[Slip]:
    """One index, or block label, for another; or a sum that starts one place off."""
    if not isinstance(node, s.Scripts) or not node.sub:
        return
    if isinstance(node.base, s.Sign):
        if isinstance(node.sub, s.Relations) and show(first := node.sub.operands[-1]) in ("0", "1"):
            yield *first.span, str(int(show(first)) + 1)
        return
    for part in node.sub.walk():
        if isinstance(part, s.Name) and (
            other := dict(zip("ijknmab", "jijmnba", strict=True)).get(part.text)
        ):
            yield *part.span, other


def _transpose(node: s.Syntax, tex: str) -> Iterator[Slip]:
    if _power(node) in ("T", "⊤"):
        yield _without_power(node, tex)
    for item in node.items if isinstance(node, s.Factors) else ():
        if isinstance(item, s.Name) and item.font == "bold" and item.text.isupper():
            yield item.span.end, item.span.end, "^T "


def _inverse(node: s.Syntax, tex: str) -> Iterator[Slip]:
    if _power(node) == "−1":
        yield _without_power(node, tex)
    for item in node.items if isinstance(node, s.Factors) else ():
        if not _power(item) and not isinstance(item, s.Group) and _is_bold(item) and show(item)[0].isupper():
            yield item.span.end, item.span.end, "^{-1}"


def _dropped_term(node: s.Syntax, tex: str) -> Iterator[Slip]:
    if isinstance(node, s.Terms):
        yield from ((*term.span, "") for term in node.items[1:])


KINDS: dict[str, Callable[[s.Syntax, str], Iterator[Slip]]] = {
    "sign": _sign,
    "exponent": _exponent,
    "factor": _factor,
    "index": _index,
    "transpose": _transpose,
    "inverse": _inverse,
    "dropped term": _dropped_term,
}
