"""Matrix identities that follow from P·P⁻¹ = I and from assumed equations.

Each equation rewrites its longest word. Where two such words overlap, rewriting both ways gives a new
equation: this is Buchberger's algorithm for letters that do not commute, cut off after a few rules. It finds
the Woodbury and push-through identities without being told of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count

from prml_check.maths.expr import Trait
from prml_check.symbolic import definite, inverses, powers, signs, words
from prml_check.symbolic import normal as forms
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import UNITY, Atom, Poly, Term, Word, plain, total, unsigned
from prml_check.symbolic.world import cite, current, spend

MOST_RULES = 36
MOST_LETTERS = 14

# A sum of words that are never multiplied out. The identity is the empty word.
Element = dict[Word, Poly]
Rules = dict[Word, Element]


def _order(word: Word) -> tuple[int, list[int]]:
    return len(word), words.ranks(word)


def _element(poly: Poly) -> Element:
    return {tuple(x for x in word if x.kind != "Identity"): c for word, c in poly.by_word().items()}


def _around(left: Word, element: Element, right: Word) -> Element:
    return {left + word + right: c for word, c in element.items()}


def _minus(one: Element, other: Element) -> Element:
    return one | {word: -c + one.get(word, 0) for word, c in other.items()}


def _find(word: Word, rules: Rules) -> tuple[int, Word] | None:
    for lead in rules:
        for i in range(len(word) - len(lead) + 1):
            if word[i] is lead[0] and word[i : i + len(lead)] == lead:
                return i, lead
    return None


def _reduced(element: Element, rules: Rules) -> Element:
    todo, done = dict(element), {}
    while todo:
        spend(len(todo) + len(rules) // 4)
        word = max(todo, key=_order)
        c = todo.pop(word)
        if not powers.numerator(c).terms:
            continue
        if not (found := _find(word, rules)):
            done[word] = c
            continue
        i, lead = found
        for new, d in _around(word[:i], rules[lead], word[i + len(lead) :]).items():
            todo[new] = c * d + todo.get(new, 0)
    return done


def _letters(polys: Iterable[Poly]) -> dict[Atom, None]:
    found: dict[Atom, None] = {}
    for poly in polys:
        for part in poly.atoms:
            word = (
                words.letters_of(part)
                if part.kind in ("MatMul", "Trace")
                else (part,) * bool(part.node.shape)
            )
            for letter in word + words.flipped(word) if word != (part,) else word:
                found[letter] = None
                if letter.kind == "Pow":
                    found |= _letters([forms.normal(letter.node.base)])
    return found


def _defining(letter: Atom) -> Iterator[Element]:
    """The equations that say what an inverse or a root is."""
    one: Element = {(): UNITY}
    if letter.kind == "Pow":
        base, k = _element(forms.normal(letter.node.base)), forms.normal(letter.node.exponent).number
        if k == -1:
            yield from (_minus(_around((letter,), base, ()), one), _minus(_around((), base, (letter,)), one))
        elif k is not None and unsigned(k) * 2 == 1:
            yield (
                _minus({(letter, letter): UNITY}, base)
                if k > 0
                else _minus(_around((letter, letter), base, ()), one)
            )
            yield _minus(_around((letter,), base, ()), _around((), base, (letter,)))
            if k < 0:
                yield _minus(_around((letter,), base, (letter,)), one)
    elif words.has_trait(letter, Trait.ORTHOGONAL) and words.is_square(letter):
        yield from (
            _minus({pair: UNITY}, one)
            for pair in ((letter, words.flip(letter)), (words.flip(letter), letter))
        )


def _overlaps(one: Word, other: Word, rules: Rules) -> Iterator[Element]:
    for shared in range(1, min(len(one), len(other))):
        if one[-shared:] == other[:shared] and len(one) + len(other) - shared <= MOST_LETTERS:
            yield _minus(_around((), rules[one], other[shared:]), _around(one[:-shared], rules[other], ()))


def _completed(equations: list[Element]) -> Iterator[Rules]:
    """The rules so far, from when all the equations are in and after each further one."""
    rules: Rules = {}
    queue: list[tuple[int, int, Element]] = []
    ticket = count()

    def push(element: Element, priority: int | None = None) -> None:
        if element:
            heappush(queue, (max(map(len, element)) if priority is None else priority, next(ticket), element))

    for equation in equations:
        push(equation, 0)
    made = 0
    while queue and made < MOST_RULES + len(equations):
        element = _reduced(heappop(queue)[2], rules)
        lead = max(element, key=_order, default=())
        if lead and signs.sign(scale := element.pop(lead)).nonzero:
            made += 1
            for old in [old for old in rules if _find(old, {lead: {}})]:
                push(_minus({old: UNITY}, rules.pop(old)), 0)
            rules[lead] = {word: powers.cancelled(-c / scale) for word, c in element.items()}
            for other in list(rules):
                for pair in {(lead, other): None, (other, lead): None}:
                    for overlap in _overlaps(*pair, rules):
                        push(overlap)
            if queue and queue[0][0]:
                yield rules
    yield rules


def _spelled(element: Element, like: Word) -> Poly:
    return total(
        c * (words.spell(word) if word else words.identity(like[0].node.shape.rows))
        for word, c in element.items()
    )


def _rewritten(poly: Poly, rules: Rules) -> Poly:
    def reduce(word: Word) -> Poly:
        return _spelled(_reduced(_element(Term((), word).poly), rules), word)

    def scalar(part: Atom) -> Poly | None:
        if part.kind == "MatMul":  # The mean of a word and its transpose does not depend on which was kept.
            word = words.letters_of(part)
            return (reduce(word) + reduce(words.flipped(word))) / 2
        if part.kind == "Trace":
            word = words.letters_of(part)
            for turn in words.rotations(word) + words.rotations(words.flipped(word)):
                if _find(turn, rules):
                    found = words.trace(reduce(turn))
                    if all(other.rank < part.rank for other in found.atoms if other.kind == "Trace"):
                        return _rewritten(found, rules)
        return None

    return total(c * (reduce(word) if word else UNITY) for word, c in poly.by_word().items()).replaced(scalar)


def reduces_to_zero(poly: Poly) -> bool:
    assumed = [(relation, source) for relation, source in current().relations if relation.is_matrix]
    relations = [side for relation, _ in assumed for side in (relation, words.transpose(relation))]
    letters = _letters([poly])
    if not letters or not (
        assumed or any(x.kind == "Pow" and not forms.normal(x.node.base).lone for x in letters)
    ):
        return False
    cancellable = [x for x in _letters(relations) if words.is_square(x) and definite.is_invertible(plain(x))]
    letters |= _letters([*relations, *(inverses.inverse(plain(letter)) for letter in cancellable)])
    equations = [
        *(equation for letter in letters for equation in _defining(letter)),
        *map(_element, relations),
    ]
    for rules in _completed(equations):
        if not powers.numerator(_rewritten(poly, rules)).terms:
            cite(Rule.MATRIX_EQUATIONS, *(source for _, source in assumed))
            return True
    return False
