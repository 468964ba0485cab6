"""An author's own ways of writing, as far as a section shows them: primes, bare words and time indices."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import cast

from prml_check.check.document.aliases import Aliases
from prml_check.check.document.rewriting import inside
from prml_check.check.document.times import TimeIndices
from prml_check.latex.syntax import Factors, Group, Name, Relations, Row, Scripts, Sign, Syntax, Term, Terms
from prml_check.meaning.names.forms import INTEGRALS, base_of, factors, run_of, sign_of, span_of, text_of
from prml_check.model import Span

_CONSTANT = re.compile(r"[cC](′*|_\{\d\})")
_FUNCTIONS = frozenset("fghFϕφσℓ")


class Spelling:
    def __init__(self, rows: Sequence[Row]) -> None:
        nodes = [node for row in rows for node in row.walk()]
        self._primes_transpose = any(_has_a_transposing_prime(factors(node)) for node in nodes)
        self._t_transposes = _only_transposes(nodes, "t")
        self._words = {word for node in nodes if isinstance(node, Relations) for word in _named_by(node)}
        self._aliases = Aliases(rows)
        self._times = TimeIndices(nodes)
        self._constants = _loose_constants(nodes)

    def as_meant(self, row: Row) -> Row:
        timed = self._times.as_indices(self._with_constants(row) if self._constants else row)
        is_respelled = self._primes_transpose or self._t_transposes or self._words
        return cast(Row, self._aliases.resolved(self._respelled(timed) if is_respelled else timed))

    def _with_constants(self, node: Syntax) -> Syntax:
        if not isinstance(node, Term) and text_of(node) in self._constants:
            return Name(node.span, "const", "upright")
        return inside(node, self._with_constants)

    def _respelled(self, node: Syntax, following: Syntax | None = None) -> Syntax:
        if isinstance(node, Factors):
            items = tuple(self._with_words(node.items))
            return run_of(tuple(map(self._respelled, items, (*items[1:], None))))
        node = inside(node, self._respelled)
        if self._t_transposes and isinstance(node, Scripts) and node.sup and text_of(node.sup) == "t":
            return replace(node, sup=Sign(node.sup.span, "⊤"))
        if not self._primes_transpose or not _is_primed(node):
            return node
        if text_of(base_of(node)) in _FUNCTIONS and following and text_of(following).startswith("("):
            return node
        mark = Sign(Span(node.span.end - 1, node.span.end), "⊤")
        return replace(cast(Scripts, node), primes=0, sup=mark)

    def _with_words(self, items: tuple[Syntax, ...]) -> Iterator[Syntax]:
        while items:
            letters = letters_typed_together(items)
            word = max(filter(letters.startswith, self._words), key=len, default="")
            if not word:
                yield items[0]
            elif isinstance(last := items[len(word) - 1], Scripts):
                span = Span(items[0].span.start, last.base.span.end)
                yield replace(last, span=span_of(items[: len(word)]), base=Name(span, word, "upright"))
            else:
                yield Name(span_of(items[: len(word)]), word, "upright")
            items = items[len(word) or 1 :]


def _loose_constants(nodes: Sequence[Syntax]) -> set[str]:
    """`+ C_1` at the end of one line and `+ C_2` at the end of another, if they stand nowhere else."""
    sides = (side for node in nodes if isinstance(node, Relations) for side in node.operands)
    ends = [side.items[-1] for side in sides if isinstance(side, Terms) and side.items[-1].sign == "+"]
    names = [text_of(end.body) for end in ends if _CONSTANT.fullmatch(text_of(end.body))]
    letters = sum(isinstance(node, Name) and node.text in {name[0] for name in names} for node in nodes)
    integrates = any(sign_of(node) in INTEGRALS for node in nodes)
    return set(names) if len(set(names)) > 1 and letters == len(names) and not integrates else set()


def letters_typed_together(items: tuple[Syntax, ...]) -> str:
    """The Latin letters that are typed together at the start of a run. The last may have scripts."""

    def is_latin(item: Syntax) -> bool:
        return isinstance(item, Name) and item.font == "italic" and item.text.isascii()

    def goes_on(pair: tuple[Syntax, Syntax]) -> bool:
        return is_latin(pair[0]) and is_latin(base_of(pair[1])) and pair[0].span.end == pair[1].span.start

    joined = list(takewhile(goes_on, pairwise(items)))
    return "".join(text_of(base_of(item)) for item in items[: len(joined) + 1]) if joined else ""


def _named_by(relation: Relations) -> Iterator[str]:
    """`RSS(b) = …` names one thing, unless its letters turn up on the right, as those of a product would."""
    items = factors(relation.operands[0])
    word = letters_typed_together(items)
    rest = items[len(word) :]
    is_called = len(rest) == 1 and isinstance(rest[0], Group) and rest[0].opening == "("
    is_long = len(word) > 2 or word == "LL"
    if is_long and (is_called or not rest) and relation.signs[0].text in "=≔≡" and word[0] != "d":
        others = {
            part.text for side in relation.operands[1:] for part in side.walk() if isinstance(part, Name)
        }
        if 2 * len(others & set(word)) < len(word) and (is_called or not word.islower() or len(word) > 3):
            yield word


def _only_transposes(nodes: Sequence[Syntax], letter: str) -> bool:
    """Whether the letter stands only as in `w^t x`, and so is no power and counts no iterations."""
    raised = [
        node for node in nodes if isinstance(node, Scripts) and node.sup and text_of(node.sup) == letter
    ]
    mentions = sum(isinstance(node, Name) and node.text == letter for node in nodes)
    multiplied = {item for node in nodes if isinstance(node, Factors) for item in node.items}
    return len(raised) == mentions > 1 and all(
        node in multiplied and text_of(node.base) != "e" for node in raised
    )


def _is_primed(node: Syntax) -> bool:
    return isinstance(node, Scripts) and node.primes == 1 and not node.sup


def _has_a_transposing_prime(run: tuple[Syntax, ...]) -> bool:
    """As in `X'X` or `(y - Xb)'(y - Xb)`: one thing, primed and then plain, with a matrix in the product."""
    for at in (at for at, item in enumerate(run) if _is_primed(item)):
        plain, later = text_of(run[at]).replace("′", "", 1), list(map(text_of, run[at + 1 :]))
        is_an_outer_product = at > 0 and plain.startswith("(") and plain == text_of(run[at - 1])
        if is_an_outer_product and any(letter.isupper() for letter in plain):
            return True
        if plain in later and (later[0] == plain or not later[0].startswith("(")):
            names = (part for item in run[at : at + later.index(plain) + 2] for part in item.walk())
            if any(isinstance(name, Name) and (name.font == "bold" or name.text.isupper()) for name in names):
                return True
    return False
