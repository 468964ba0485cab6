"""Other ways to read a line, as changes to its syntax."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from prml_check.latex.syntax import Factors, Group, Name, Number, Scripts, Syntax, Term, Terms
from prml_check.meaning.names.forms import (
    TRANSPOSES,
    base_of,
    factors,
    range_variables,
    run_of,
    scripts_of,
    sign_of,
    span_of,
    text_of,
)
from prml_check.meaning.names.survey import Survey

_LONGEST_RUN = 12


def inside(node: Syntax, change: Callable[[Syntax], Syntax]) -> Syntax:
    """The node with each of its parts changed; itself if none did."""

    def apply(value: Any) -> Any:
        if isinstance(value, Syntax):
            return change(value)
        return tuple(map(apply, value)) if type(value) is tuple else value

    old = {field.name: getattr(node, field.name) for field in fields(node)}
    new = {name: apply(value) for name, value in old.items()}
    return node if new == old else replace(node, **new)


def with_values(node: Syntax, values: Mapping[str, Syntax]) -> Syntax:
    """Each expression whose text is in `values`, replaced by that value, and so on within the value."""
    if not any(text in text_of(node) for text in values):
        return node
    if text_of(node) in values and not isinstance(node, Term):
        return _value(text_of(node), values, node)
    if not isinstance(node, Factors):
        return inside(node, lambda part: with_values(part, values))
    items: list[Syntax] = []
    at = 0
    while at < len(node.items):
        item, at = _longest_value(node.items, at, values)
        items.append(item)
    return node if tuple(items) == node.items else run_of(tuple(items))


def _longest_value(items: tuple[Syntax, ...], at: int, values: Mapping[str, Syntax]) -> tuple[Syntax, int]:
    """A sum reaches to the end of its run, so no shorter stretch of it may be replaced."""
    is_a_differential = at > 0 and text_of(items[at - 1]) == "d" and text_of(items[at]).isupper()
    longest = 1 if is_a_differential else _LONGEST_RUN  # dX X⁻¹ is not d(X X⁻¹)
    for end in range(min(len(items), at + longest), at + 1, -1):
        *front, last = items[at:end]
        is_whole = end == len(items) or not any(sign_of(item) in ("∑", "∏") for item in front)
        text = "".join(map(text_of, front))
        if is_whole and text + text_of(last) in values:
            return _value(text + text_of(last), values, last), end
        if isinstance(last, Scripts) and isinstance(last.base, Group) and text + text_of(last.base) in values:
            return replace(last, base=_value(text + text_of(last.base), values, last)), end
    return with_values(items[at], values), at + 1


def _value(text: str, values: Mapping[str, Syntax], place: Syntax) -> Group:
    others = {other: value for other, value in values.items() if other != text}
    return Group(place.span, "", "", (with_values(values[text], others),))


def with_wide_sums(node: Syntax, survey: Survey) -> Syntax:
    """In `\\sum_i a_i + b_i` the sum takes in the terms after it that use its index."""
    if "∑" not in text_of(node):
        return node
    node = inside(node, lambda part: with_wide_sums(part, survey))
    if not isinstance(node, Terms):
        return node
    terms = list(node.items)
    for first, term in enumerate(terms):
        items = factors(term.body)
        start = next((at for at, item in enumerate(items) if sign_of(item) == "∑"), len(items))
        while start < len(items) and sign_of(items[start]) == "∑":
            start += 1
        subs = [sub for item in items[:start] if sign_of(item) == "∑" and (sub := scripts_of(item)[0])]
        indices = {survey.name(variable) for sub in subs for variable in range_variables(sub)}
        later = [at for at in range(first + 1, len(terms)) if indices & survey.free_names(terms[at])]
        if later and start < len(items):
            taken = (
                Term(span_of(items[start:]), "", run_of(items[start:])),
                *terms[first + 1 : later[-1] + 1],
            )
            body = Group(span_of(taken), "", "", (Terms(span_of(taken), taken),))
            terms[first : later[-1] + 1] = [
                Term(span_of((term, body)), term.sign, run_of((*items[:start], body)))
            ]
    return node if len(terms) == len(node.items) else Terms(node.span, tuple(terms))


def as_scalars(node: Syntax) -> Syntax:
    """The line for 1×1 matrices: without transposes, with 1 for each identity, and nothing bold."""
    if (
        isinstance(node, Scripts)
        and text_of(base_of(node)) in ("I", "𝐈")
        and len(factors(node.sub or node)) < 2
    ):
        return Number(node.span, "1")
    if isinstance(node, Name) and text_of(node) in ("I", "𝐈", "𝟏", "𝟎"):
        return Number(node.span, "0" if node.text == "0" else "1")
    if isinstance(node, Scripts) and node.sup and not sign_of(node) and text_of(node.sup) in TRANSPOSES:
        node = replace(node, sup=None) if node.sub or node.primes else node.base
    return inside(node, as_scalars)
