"""How authors go from a derivative to an estimate: they set it to zero, and put a hat on the unknown."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace

from prml_check.check.document.rewriting import inside
from prml_check.latex.syntax import Accent, Factors, Fraction, Group, Name, Scripts, Sign, Syntax
from prml_check.meaning.names.forms import base_of, factors, scripts_of, sign_of, text_of, written
from prml_check.meaning.names.links import Link
from prml_check.meaning.values.derivatives import is_derivative

_STARS = frozenset("∗⋆")
_ESTIMATORS = frozenset({"ML", "MLE", "MAP", "LS", "OLS", "ml", "mle", "map"})


def variable_of(side: Syntax) -> str:
    """The letter that this side is a derivative in, or ""."""
    first, *rest = factors(side)
    variable = None
    if isinstance(first, Fraction) and is_derivative(first):
        variable = factors(first.bottom)[1]
    elif sign_of(first) == "∇":
        variable = scripts_of(first)[0]
    if (isinstance(first, Scripts) and first.primes) or (sign_of(first) == "∇" and not variable):
        variable = rest[-1].items[0] if rest and isinstance(rest[-1], Group) and rest[-1].items else None
    return letter_of(variable) if variable else ""


def differentiated(side: Syntax, names: Set[str]) -> list[str]:
    """Of the `names` in a side, those that it is a derivative of."""
    variable = variable_of(side)
    is_a_derivative = variable or sign_of(factors(side)[0]) == "∇"
    return sorted(name for name in names if name[0] != variable[:1]) if is_a_derivative else []


def letter_of(side: Syntax) -> str:
    """Of a symbol, whatever marks it has; or ""."""
    symbol = written(side)
    return text_of(symbol.letter) if symbol else ""


def gradient(objective: Syntax, estimate: Syntax) -> Syntax | None:
    """In θ, if `estimate` is θ̂ or θ* and the objective has that θ."""
    variable = _unmarked(estimate)
    if text_of(variable) == text_of(estimate) or text_of(variable) not in text_of(objective):
        return None
    span = objective.span
    return Factors(span, (Scripts(span, Sign(span, "∇"), variable), Group(span, "(", ")", (objective,))))


def _unmarked(node: Syntax) -> Syntax:
    if isinstance(node, Accent):
        return node.body if node.mark == "hat" else node
    if not isinstance(node, Scripts):
        return node
    sup = None if node.sup and text_of(node.sup) in _STARS else node.sup
    base = _unmarked(node.base)
    return replace(node, base=base, sup=sup) if sup or node.sub else base


def _estimates(link: Link) -> Iterator[tuple[str, Syntax]]:
    for node in (node for side in link[1:] for node in side.walk()):
        if isinstance(node, Accent) and node.mark == "hat" and isinstance(base_of(node.body), Name):
            yield text_of(base_of(node.body)), Accent(node.span, node.mark, base_of(node.body))
        elif isinstance(node, Scripts) and isinstance(node.base, Name):
            if node.sup and text_of(node.sup) in _STARS:
                yield text_of(node.base), Scripts(node.span, node.base, sup=node.sup)
            elif node.sub and text_of(node.sub) in _ESTIMATORS:
                yield text_of(node.base), Scripts(node.span, node.base, sub=node.sub)


def _labelled_solution(premise: Link, goal: Link) -> dict[str, Syntax]:
    """An equation in α may be solved as `α_m = …`."""
    letter = letter_of(goal.left)
    if not isinstance(goal.left, Scripts) or not goal.left.sub or goal.left.sup or goal.sign != "=":
        return {}
    before, after = (
        [symbol for side in sides for symbol in _symbols(side)] for sides in (premise[1:], [goal.right])
    )
    mentions = {text_of(node) for node in before if letter_of(node) == letter}
    is_solved = mentions == {letter} and letter not in map(letter_of, after)
    return {letter: goal.left} if is_solved else {}


def _symbols(node: Syntax) -> Iterator[Syntax]:
    """Each with its subscript, and without its power."""
    if (symbol := written(node)) is None:
        yield from (found for part in node.parts() for found in _symbols(part))
    else:
        yield node if symbol.sub else base_of(node)
        yield from _symbols(symbol.power) if symbol.power else ()


def at_the_estimates(premise: Link, goal: Link) -> Link:
    """The premise with θ̂ for θ, where only the goal has θ̂."""
    taken = dict(_estimates(premise))
    new = {letter: estimate for letter, estimate in _estimates(goal) if letter not in taken}
    new |= _labelled_solution(premise, goal)

    def renamed(node: Syntax) -> Syntax:
        if isinstance(node, Name):
            return new.get(text_of(node), node)
        return node if isinstance(node, Accent) else inside(node, renamed)

    return Link(premise.sign, renamed(premise.left), renamed(premise.right)) if new else premise
