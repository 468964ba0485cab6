"""Sequences in time: other ways to write their index, and what a recurrence says one step on or back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from prml_check.check.document.rewriting import inside
from prml_check.latex.syntax import Factors, Group, Name, Number, Relations, Scripts, Syntax, Term, Terms
from prml_check.meaning.names.forms import base_of, is_bracket, run_of, scripts_of, span_of, text_of, written
from prml_check.meaning.names.notation import MEASURES, OPERATORS

_SAMPLE = re.compile(r"\[[ijklmnt\d+−]+\]")
_ANY_SAMPLE = re.compile(r"\[[ijklmnt]\]")
_ITERATION = re.compile(r"[kt]([+−]1)?")
_NEXT_ITERATION = re.compile(r"[kt]\+1")
_TIME = re.compile(r"([a-z])([+−]\d+)?")


class TimeIndices:
    """The n of a signal `x[n]`, and the k of an iterate `x^k`, which are neither factor nor power."""

    def __init__(self, nodes: Sequence[Syntax]) -> None:
        pairs = (pair for node in nodes if isinstance(node, Factors) for pair in pairwise(node.items))
        sampled = {_stem(head) for head, tail in pairs if _ANY_SAMPLE.fullmatch(text_of(base_of(tail)))}
        self._signals = sampled - {*MEASURES, *OPERATORS, ""}
        heads = (node.operands[0] for node in nodes if isinstance(node, Relations))
        self._iterates = {_stem(head) for head in heads if _is_raised_to(_NEXT_ITERATION, head)} - {"", "e"}

    def as_indices(self, node: Syntax) -> Syntax:
        if not self._signals and not self._iterates:
            return node
        node = inside(node, self.as_indices)
        if isinstance(node, Factors):
            return run_of(tuple(self._with_samples(node.items)))
        if isinstance(node, Scripts) and node.sup and _stem(node) in self._iterates:
            index = Group(node.sup.span, "(", ")", (node.sup,))
            return replace(node, sup=index) if _is_raised_to(_ITERATION, node) else node
        return node

    def _with_samples(self, items: tuple[Syntax, ...]) -> Iterator[Syntax]:
        while items:
            head, *rest = items
            is_sample = bool(rest) and _stem(head) in self._signals and _is_sample(rest[0])
            yield _sampled(head, rest[0]) if is_sample else head
            items = items[1 + is_sample :]


def _stem(node: Syntax) -> str:
    symbol = written(node)
    return symbol.stem if symbol and len(symbol.letter.text) == 1 else ""


def _is_raised_to(pattern: re.Pattern[str], node: Syntax) -> bool:
    sup = scripts_of(node)[1]
    return sup is not None and bool(pattern.fullmatch(text_of(sup)))


def _is_sample(node: Syntax) -> bool:
    return is_bracket(base_of(node), "[") and bool(_SAMPLE.fullmatch(text_of(base_of(node))))


def _sampled(head: Syntax, tail: Syntax) -> Scripts:
    """`x_k^2[n]` and `x_k[n]^2` are both `x_{k,n}^2`."""
    index, (sub, sup) = base_of(tail).parts()[0], scripts_of(head)
    both = Group(index.span, "", "", (sub, index), (",",)) if sub else index
    return Scripts(span_of((head, tail)), base_of(head), both, sup or scripts_of(tail)[1])


def _time_index(node: Syntax) -> re.Match[str] | None:
    symbol = written(node)
    script = symbol and (symbol.upper.parts()[0] if symbol.upper else symbol.sub)
    return _TIME.fullmatch(text_of(script)) if script else None


def time_of(node: Syntax) -> str:
    """The t of `x_t`, `x_{t+1}` or `x^{(t)}`, or ""."""
    return found[1] if (found := _time_index(node)) else ""


def is_a_step_on(node: Syntax) -> bool:
    """Like `x_{t+1}`."""
    return bool((found := _time_index(node)) and found[2])


def shifted(node: Syntax, time: str, steps: int, is_index: bool = False) -> Syntax:
    """With that many steps added to the letter `time`, as an author would write it."""
    found = _TIME.fullmatch(text_of(node)) if isinstance(node, Name | Terms) else None
    if not found or found[1] != time:
        return inside(node, lambda part: shifted(part, time, steps, isinstance(node, Scripts | Group)))
    span, offset = node.span, int((found[2] or "0").replace("−", "-")) + steps
    if not offset:
        return Name(span, time)
    gap = Term(span, "+" if offset > 0 else "−", Number(span, str(abs(offset))))
    moved = Terms(span, (Term(span, "", Name(span, time)), gap))
    return moved if is_index or isinstance(node, Terms) else Group(span, "(", ")", (moved,))
