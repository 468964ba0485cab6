"""Typos that show in the form of a line, even in a definition: there is nothing to compute."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from prml_check.check.document.outline import Chain, Line
from prml_check.check.document.rewriting import with_wide_sums
from prml_check.check.document.section import Section
from prml_check.check.document.spelling import letters_typed_together
from prml_check.latex.symbols import LETTERS
from prml_check.latex.syntax import Fraction, Name, Syntax
from prml_check.meaning.names.forms import (
    INTEGRALS,
    arguments,
    base_of,
    factors,
    is_differential,
    range_variables,
    run_of,
    runs,
    scripts_of,
    sides_of_bar,
    sign_of,
    span_of,
    text_of,
    written,
)
from prml_check.meaning.names.lexicon import is_ranging
from prml_check.meaning.names.notation import MEASURES
from prml_check.meaning.names.survey import head_of
from prml_check.model import Span, StepResult, Verdict

_INDICES = frozenset("ijklmn")
_DATA = re.compile("[txyz𝐭𝐱𝐲𝐳]")
_MEANS = re.compile("[E𝔼V𝕍]|[Vv]ar|[Cc]ov")


class Flaw(NamedTuple):
    """`fault` reads on from "it", and `label` from the culprit."""

    fault: str
    culprit: Span
    label: str
    advice: str

    @property
    def result(self) -> StepResult:
        message = f"is ill-formed: it {self.fault}"
        return StepResult(Verdict.BROKEN, message, culprit=self.culprit, label=self.label, advice=self.advice)


class _IdleSum(NamedTuple):
    """One whose index stands nowhere in its body."""

    operator: Syntax
    letter: str
    body: Syntax


def flaws(section: Section, chain: Chain, line: Line) -> Iterator[Flaw]:
    if line.tree is None:
        return
    at = chain.lines.index(line)
    above = chain.lines[at - 1].tree if at else None
    others = [other.tree for other in chain.lines[: max(at, 2)] if other.tree and other is not line]
    for total in _idle_sums(with_wide_sums(line.tree, section.survey)):
        yield from _over_the_wrong_index(section, total, line, others)
        yield from _of_one_member(section, total, line.tree, above) if above else ()
        yield from _normalising_nothing(total, line.tree)
    yield from _integrating_twice(line.tree)
    yield from _without_its_backslash(section, line.tree)
    if at == 1 and above and chain.signs[0] == "=":
        yield from _summing_out_its_own_variable(above, line.tree)


def _letters(*trees: Syntax) -> set[str]:
    return {node.text for tree in trees for node in tree.walk() if isinstance(node, Name)}


def _bound_by(operator: Syntax) -> list[str]:
    sub = scripts_of(operator)[0]
    return [text_of(variable) for variable in range_variables(sub)] if sub and is_ranging(operator) else []


def _idle_sums(tree: Syntax) -> Iterator[_IdleSum]:
    for run in runs(tree):
        for at, operator in enumerate(run[:-1]):
            indices, body = _bound_by(operator), run_of(run[at + 1 :])
            if sign_of(operator) and len(indices) == 1 and indices[0] not in "".join(_letters(body)):
                yield _IdleSum(operator, indices[0], body)


def _over_the_wrong_index(
    section: Section, total: _IdleSum, line: Line, others: list[Syntax]
) -> Iterator[Flaw]:
    """Σ_i x_j, where nothing says what j is."""
    assert line.tree
    bound = {index for node in line.tree.walk() for index in _bound_by(node)}
    known = bound | _letters(total.operator, *others) | section.survey.counts
    places = (place for ref in section.survey.lexicon.refs(total.body) for place in ref.index)
    for place in places if total.letter in _INDICES else ():
        letter = text_of(place)
        is_explained = any(0 < abs(step - line.step) < 1 for step in section.steps_with(letter))
        if letter in _INDICES - known and not is_explained:
            fault = f"runs over {total.letter}, but its terms have the index {letter}, which nothing binds"
            yield Flaw(fault, place.span, f"is not `{total.letter}`", "use one letter for both")


def _of_one_member(section: Section, total: _IdleSum, tree: Syntax, above: Syntax) -> Iterator[Flaw]:
    """Σ_i f(x), where the line above has x_i. Under a mean, x may stand for any one of the draws."""
    lexicon = section.survey.lexicon
    before, after = lexicon.names(above), lexicon.names(tree)
    for ref in lexicon.refs(total.body) if not _MEANS.search(text_of(tree)) else ():
        if _DATA.fullmatch(ref.name) and ref.name not in before and ref.name + "_" in before - after:
            fault = f"runs over {total.letter}, but its terms no longer have that index"
            advice = f"give it the index `{total.letter}`, as in the line above"
            yield Flaw(fault, ref.written.letter.span, "has lost its index", advice)


def _normalising_nothing(total: _IdleSum, tree: Syntax) -> Iterator[Flaw]:
    """e^{z_i} / Σ_j e^{z_i}."""
    for node in tree.walk():
        is_under = isinstance(node, Fraction) and factors(node.bottom)[0] is total.operator
        if is_under and text_of(node.parts()[0]) == text_of(total.body):
            fault = f"divides by a sum over {total.letter} whose terms have no {total.letter}"
            yield Flaw(fault, total.body.span, "is a copy of the numerator", f"write it in `{total.letter}`")


def _integrating_twice(tree: Syntax) -> Iterator[Flaw]:
    """∫∫ f(x, y) dx dx."""
    for run in (run for run in runs(tree) if len(run) > 5 and sign_of(run[0]) in INTEGRALS):
        first, second = map(text_of, (run[-3], run[-1]))
        is_double = is_differential(run, len(run) - 4) and is_differential(run, len(run) - 2)
        others = sorted({"x", "y", "z"} & _letters(*run[:-4]) - {first})
        if is_double and first == second and first in "xyz" and len(others) == 1:
            yield Flaw(f"is over {first} twice", run[-1].span, "is repeated", f"make one of them {others[0]}")


def _without_its_backslash(section: Section, tree: Syntax) -> Iterator[Flaw]:
    """`mu` for the `\\mu` that the section has. So short a word may be a product, if there is a u."""
    for run in runs(tree):
        words = [letters_typed_together(run[at:]) for at in range(len(run))]
        for at, word in enumerate(words):
            greek, end = LETTERS.get("\\" + word), at + len(word)
            is_whole = not (at and words[at - 1]) and not (end < len(run) and arguments(run[end]))
            if not (word and is_whole and greek and greek in _letters(*section.trees)):
                continue
            if len(word) > 2 or (word[-1] == "u" and _has_every_u(word, section)):
                span = span_of((run[at], base_of(run[end - 1])))
                fault = f"has the letters of `{word}` as a product, where {greek} is meant"
                yield Flaw(fault, span, "lacks its backslash", f"write `\\{word}`")


def _has_every_u(word: str, section: Section) -> bool:
    return not any("u" in text_of(tree).replace(word, "") for tree in section.trees)


def _summing_out_its_own_variable(left: Syntax, right: Syntax) -> Iterator[Flaw]:
    """p(x) = ∫ p(x, z) dx."""
    run, (head, call) = factors(right), head_of(left) or (left, None)
    is_integral = sign_of(run[0]) == "∫" and len(run) > 3 and is_differential(run, len(run) - 2)
    bound = [text_of(run[-1])] if is_integral else _bound_by(run[0])
    if not call or text_of(head) not in MEASURES or len(bound) != 1 or sum(map(bool, map(sign_of, run))) > 1:
        return
    variables = {
        text_of(item)
        for name, bracket in zip(run, map(arguments, run[1:]), strict=False)
        for item in (sides_of_bar(bracket)[0] if bracket and text_of(name) in MEASURES else ())
        if written(item)
    }
    own = set(map(text_of, sides_of_bar(call)[0]))
    spare = sorted(name for name in variables if name[0] not in text_of(left))
    if bound[0] in own & variables and len(spare) == 1:
        fault = f"runs over {bound[0]}, which the left side is a function of, and leaves {spare[0]} free"
        yield Flaw(
            fault, run[-1 if is_integral else 0].span, "is over the wrong variable", f"make it {spare[0]}"
        )
