"""Writes out what a run of factors leaves unsaid: the bracket of `E X`, the index of `∑ x_i`."""

import re
from dataclasses import replace
from itertools import pairwise

from prml_check.latex.syntax import (
    Factors,
    Fraction,
    Group,
    Name,
    Number,
    Relations,
    Scripts,
    Sign,
    Syntax,
    Terms,
)
from prml_check.model import Span

Items = list[Syntax]

_BIG_LETTERS = {"Σ": "∑", "Π": "∏"}
_MOMENTS = {("E", "blackboard"), ("V", "blackboard"), *((word, "upright") for word in ("E", "Var", "var"))}
_SLASHED_PARTIAL = re.compile("(∂x+)/((?:∂x)+)")  # x stands for any operand
_INDEX_LETTERS = frozenset("ijklmntℓ")


def written_out(items: Items) -> Items:
    items = _with_partials([_as_operator(item) for item in _with_open_integrands(items)])
    for at in reversed(range(len(items) - 1)):
        if (_is_moment(items[at]) or _spells_a_mean(*items[at : at + 2])) and not _opens(items[at + 1]):
            items = _with_bracket(items, at + 1)
        elif _sign(items[at]) in ("∑", "∏"):
            items[at] = _with_condition(items[at]) or _with_index(items, at)
        elif _is_an_indicator(*items[at : at + 2]):
            items[at] = Name(items[at].span, "1", "blackboard")
    return items


def _with_open_integrands(items: Items) -> Items:
    """The braces of `\\int{f(x) dx}` don't part the differential from its sign."""
    for at, (sign, item) in enumerate(pairwise(items), 1):
        is_braced = isinstance(item, Group) and not item.opening and len(item.items) == 1
        run = item.parts()[0] if is_braced and _sign(sign) == "∫" else None
        if isinstance(run, Factors) and any(
            isinstance(part, Name) and part.text == "d" for part in run.items
        ):
            return [*items[:at], *run.items, *_with_open_integrands(items[at + 1 :])]
    return items


def _with_partials(items: Items) -> Items:
    """`∂f/∂x`, as running text has it, is the fraction."""
    marks = "".join(_sign(item)[:1] or "x" for item in items)
    found = _SLASHED_PARTIAL.search(marks)
    if not found:
        return items
    top, bottom = (_run(items[slice(*found.span(part))]) for part in (1, 2))
    fraction = Fraction(Span(top.span.start, bottom.span.end), top, bottom)
    return [*items[: found.start()], fraction, *_with_partials(items[found.end() :])]


def _run(items: Items) -> Syntax:
    return (
        Factors(Span(items[0].span.start, items[-1].span.end), tuple(items)) if len(items) > 1 else items[0]
    )


def _base(node: Syntax) -> Syntax:
    return node.base if isinstance(node, Scripts) else node


def _sign(node: Syntax) -> str:
    base = _base(node)
    return base.text if isinstance(base, Sign) else ""


def _as_operator(node: Syntax) -> Syntax:
    """`\\Sigma_{i=1}^N` is a sum."""
    if not (isinstance(node, Scripts) and isinstance(node.base, Name) and isinstance(node.sub, Relations)):
        return node
    sign = _BIG_LETTERS.get(node.base.text) if node.base.font == "italic" else None
    return replace(node, base=Sign(node.base.span, sign)) if sign else node


def _is_moment(node: Syntax) -> bool:
    base = _base(node)
    return isinstance(base, Name) and (base.text, base.font) in _MOMENTS


def _spells_a_mean(letter: Syntax, operand: Syntax) -> bool:
    """`EX`, typed as one word, or with a bold E before a letter that is not bold."""
    if isinstance(letter, Name) and (letter.text, letter.font) == ("E", "bold"):
        variable = _base(operand)
        return isinstance(variable, Name) and variable.font == "italic" and variable.text in ("X", "Y", "Z")
    names = [
        node.text for node in (letter, _base(operand)) if isinstance(node, Name) and node.font == "italic"
    ]
    return "".join(names) in ("EX", "EY", "EZ") and letter.span.end == operand.span.start


def _opens(node: Syntax) -> bool:
    """Whether this is a bracket that could hold arguments, or a sign that no operand starts with."""
    base = _base(node)
    if isinstance(base, Group) and not base.opening:
        return _opens(base.items[0])
    if isinstance(base, Group):
        return base.opening in "([{"
    return _sign(node) not in ("", "∑", "∏", "∫", "∇", "∂")


def _with_bracket(items: Items, start: int) -> Items:
    """The operand reaches to the next mean or variance, unless that is all there is to it."""
    later = (at for at in range(start + 1, len(items)) if _is_moment(items[at]) or _sign(items[at]) == "/")
    stop = next(later, len(items))
    if _sign(items[stop - 1]) in ("·", "×"):
        stop -= 1
    elif any(_sign(item) for item in items[start:stop]) or _is_word(items[stop - 1]):
        stop = len(items)
    operand = _run(items[start:stop])
    return [*items[:start], Group(operand.span, "[", "]", (operand,)), *items[stop:]]


def _is_word(node: Syntax) -> bool:
    base = _base(node)
    return isinstance(base, Name) and len(base.text) > 1


def _is_an_indicator(one: Syntax, bracket: Syntax) -> bool:
    """`1\\{y = k\\}`."""
    is_a_statement = isinstance(bracket, Group) and all(isinstance(item, Relations) for item in bracket.items)
    return isinstance(one, Number) and one.digits == "1" and is_a_statement


def _with_condition(operator: Syntax) -> Syntax | None:
    """`∑_{y_i ≠ g(x_i)}` runs over those i."""
    if not isinstance(operator, Scripts) or operator.sup or not isinstance(test := operator.sub, Relations):
        return None
    indices = _index_letters(list(test.operands[:1]))
    if len(indices) != 1 or [sign.text for sign in test.signs] not in (["="], ["≠"]):
        return None
    return replace(operator, sub=Group(test.span, "", "", (Name(operator.span, indices.pop()), test), (":",)))


def _with_index(items: Items, at: int) -> Syntax:
    """`∑ x_i` and `∑_1^n x_i` run over the only index that no other sum has."""
    operator = items[at]
    lower, upper = (operator.sub, operator.sup) if isinstance(operator, Scripts) else (None, None)
    if lower and (not upper or not _is_limit(lower)):
        return operator
    parts = [part for item in items for part in item.walk()]
    taken = _index_letters([part for part in parts if _sign(part) in ("∑", "∏")])
    free = _index_letters([part for item in items[at + 1 :] for part in item.walk()]) - taken
    if len(free) != 1:
        return operator
    index: Syntax = Name(operator.span, free.pop())
    if lower:
        index = Relations(lower.span, (index, lower), (Sign(lower.span, "="),))
    return Scripts(operator.span, _base(operator), index, upper)


def _is_limit(node: Syntax) -> bool:
    return isinstance(node, Terms) or not any(isinstance(part, Name) for part in node.walk())


def _index_letters(nodes: list[Syntax]) -> set[str]:
    """Those in subscripts, and in raised brackets."""
    scripts = [
        script
        for node in nodes
        if isinstance(node, Scripts)
        for script in (node.sub, node.sup if isinstance(node.sup, Group) else None)
        if script
    ]
    names = (part for script in scripts for part in script.walk() if isinstance(part, Name))
    return {name.text for name in names if name.font == "italic"} & _INDEX_LETTERS
