"""What a document says elsewhere, and which of it may bear on one relation."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from prml_check.check.document.outline import Chain
from prml_check.check.document.times import shifted, time_of
from prml_check.latex.syntax import Fraction, Number, Relations, Sign, Syntax
from prml_check.meaning.calls import is_function_name
from prml_check.meaning.names.forms import (
    INTEGRALS,
    TRANSPOSES,
    base_of,
    factors,
    is_differential,
    sign_of,
    text_of,
    word_of,
    written,
)
from prml_check.meaning.names.links import EQUALS, Given, Link, has_dots, is_range, links_of
from prml_check.meaning.names.notation import MEASURES, OPERATORS, distribution_name
from prml_check.meaning.names.survey import Survey, head_of, stated_kind

MAX_NEARBY = 6
MAX_FACTS = 8
OFTEN_PLAIN_FUNCTIONS = "EhHIV"  # though each also names an operator

_FEWEST_TO_REARRANGE = 3  # symbols
_NOT_VARIABLES = TRANSPOSES | {"d", "e", "π", "I", "𝐈", "𝟎", "lim"}
_DEFINABLE_POWERS = (None, "2", "−1")
_MARKS_OF_OPTIMA = frozenset("∗⋆\u0302")
_NORMS = re.compile(r"[01𝟎]|[I𝐈](_.*)?|δ_.*")


@dataclass(frozen=True, eq=False)
class Fact:
    """A relation that was stated at `place`, counted in steps.

    `key` is the name that it defines, or the text of the expression that it gives a value, or the first
    symbol that it describes. `owner` is the chain that it comes from.
    """

    link: Link
    source: str
    place: float
    key: str
    is_definition: bool = False
    owner: Chain | None = None
    constrains: bool = False  # it is to be satisfied, rather than put in
    recurs: bool = False  # it gives one member of a sequence in terms of another

    @property
    def is_value(self) -> bool:
        return self.link.sign == "=" and not (self.is_definition or self.constrains or stated_kind(self.link))

    @property
    def is_a_number(self) -> bool:
        """Like λ = 0, which may pick one case among several."""
        return self.is_definition and isinstance(self.link.right, Number)

    @property
    def given(self) -> Given:
        return Given((as_syntax(self.link),), self.source)


def as_syntax(link: Link) -> Relations:
    return Relations(link.right.span, (link.left, link.right), (Sign(link.right.span, link.sign),))


class Facts:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._definitions: dict[str, list[Fact]] = {}
        self._names: dict[Syntax, set[str]] = {}
        words = {name for name, ref in survey.refs.items() if is_function_name(ref.written.letter)}
        words |= {name for name in survey.calls if name in OPERATORS and name not in OFTEN_PLAIN_FUNCTIONS}
        self._no_symbols = words | survey.lexicon.summed | survey.counts | _NOT_VARIABLES
        self._values: dict[str, list[Fact]] = {}
        self._descriptions: dict[str, list[Fact]] = {}
        self._denials: dict[str, list[Fact]] = {}
        self._equations: dict[frozenset[str], list[Fact]] = {}  # by the symbols in them
        self._constraints: dict[str, list[Fact]] = {}

    def add(self, statement: Syntax, source: str, place: float, owner: Chain | None = None) -> None:
        """Places must not decrease from one call to the next."""
        links = list(links_of(statement))
        sides = statement.operands if isinstance(statement, Relations) else ()
        if len(sides) > 2 and all(link.sign in EQUALS for link in links):
            links.append(Link("=", sides[0], sides[-1]))
        for link in links:
            self.add_link(link, source, place, owner)

    def add_link(self, link: Link, source: str, place: float, owner: Chain | None = None) -> None:
        if _has_a_connective(link) or is_range(link) or has_dots(link.right) or _is_an_event(link):
            return
        if link.sign == "≠" and all(map(self.survey.ref, link[1:])):
            key = self._pair(link)
            self._denials.setdefault(key, []).append(Fact(link, source, place, key, owner=owner))
        if link.sign in "≈→←∝≠" or (link.sign in "∼∈" and not self._is_about_a_symbol(link)):
            return
        link = _without_reciprocal(link)
        if link.sign not in EQUALS or stated_kind(link):
            for name in sorted(self.names(link.left) or self.names(link.right))[:3]:
                self._descriptions.setdefault(name, []).append(Fact(link, source, place, name, owner=owner))
            return
        equation = Fact(link, source, place, "", owner=owner)
        self._equations.setdefault(self._symbols(*link[1:]), []).append(equation)
        for left, right in ((link.left, link.right), (link.right, link.left)):
            name = self.defined_by(left) if left is link.left or self._can_be_turned(link) else ""
            if name and name not in self.survey.lexicon.names(right):
                fact = Fact(Link("=", left, right), source, place, name, True, owner)
                self._definitions.setdefault(name, []).append(fact)
            elif name and left is link.left and time_of(left) and self._is_a_recurrence(link):
                self._add_recurrence(equation)
            elif left is link.left and self.names(left) and not self._is_a_plain_symbol(left):
                fact = Fact(Link("=", left, right), source, place, text_of(left), False, owner)
                self._values.setdefault(fact.key, []).append(fact)
                if _NORMS.fullmatch(text_of(right)) and not set("∂∇′") & set(fact.key):
                    self._constraints.setdefault(min(self.names(left)), []).append(
                        replace(fact, constrains=True)
                    )

    def _is_a_plain_symbol(self, side: Syntax) -> bool:
        """Unlike the a^l of a layer, which is read as a power."""
        ref = self.survey.ref(side)
        return ref is not None and (ref.written.power is None or isinstance(ref.written.power, Number))

    def _can_be_turned(self, link: Link) -> bool:
        """`m = f(x)` does not make f a constant."""
        _, call = head_of(link.right) or (None, None)
        return call is None or self.names(call) <= self.names(link.left)

    def _add_recurrence(self, equation: Fact) -> None:
        """As it stands, one step back and one step on."""
        time = time_of(equation.link.left)
        for steps in (0, -1, 1):
            moved = Link("=", *(shifted(side, time, steps) for side in equation.link[1:]))
            fact = replace(equation, link=moved, key=text_of(moved.left), recurs=True)
            self._values.setdefault(fact.key, []).append(fact)

    def _is_a_recurrence(self, link: Link) -> bool:
        """Rather than an update in place, or an equation to be solved."""
        ref = self.survey.ref(link.left)
        is_a_member = ref is not None and bool(ref.index) and not ref.written.power
        return is_a_member and text_of(link.left) not in text_of(link.right)

    def _is_about_a_symbol(self, link: Link) -> bool:
        is_known = link.sign == "∈" or distribution_name(factors(link.right)[0])
        return bool(self.survey.ref(link.left) and is_known)

    def defined_by(self, side: Syntax) -> str:
        """The name that `side = …` would define."""
        head, call = head_of(side) or (None, None)
        ref = self.survey.ref(head) if head else None
        if ref is None or ref.name in self.survey.lexicon.summed or ref.name in ("e", "π"):
            return ""
        power = ref.written.power and text_of(ref.written.power)
        if call is None:
            return ref.name if power in _DEFINABLE_POWERS else ""
        is_builtin = ref.written.stem in MEASURES or ref.written.stem in OPERATORS
        is_pattern = all(self.survey.ref(item) for item in call.items)
        is_plain_function = (
            ref.written.letter.font == "italic"
            and call.opening == "("
            and ref.written.stem in OFTEN_PLAIN_FUNCTIONS
        )
        return (
            ref.name
            if is_pattern and not power and not ref.written.primes and (not is_builtin or is_plain_function)
            else ""
        )

    def names(self, tree: Syntax) -> set[str]:
        """The free symbols, roughly, and without those that only count."""
        if tree not in self._names:
            runs = [factors(node) for node in tree.walk()]
            integrals = (run for run in runs if any(sign_of(item) in INTEGRALS for item in run))
            bound = {
                self.survey.name(run[at + 1])
                for run in integrals
                for at in range(len(run))
                if is_differential(run, at)
            }
            names = self.survey.lexicon.names(tree) - bound - self._no_symbols
            self._names[tree] = {
                name.replace("′", "") if name in self.survey.calls else name for name in names
            }
        return self._names[tree]

    def _symbols(self, *trees: Syntax) -> frozenset[str]:
        """As `names`, but x_t and x_{t-1} are two."""
        names = set().union(*map(self.names, trees))
        refs = (ref for tree in trees for ref in self.survey.lexicon.refs(tree) if ref.name in names)
        return frozenset(ref.name + ",".join(map(text_of, ref.index)) for ref in refs)

    def solved_by(self, link: Link, place: float) -> Fact | None:
        """The last equation in the very same symbols, if `link` is solved for one that it is not."""
        unknown, known = self._symbols(link.left), self._symbols(link.right)
        is_solved = link.sign == "=" and self.survey.ref(link.left) and unknown.isdisjoint(known)
        if not is_solved or len(unknown | known) < _FEWEST_TO_REARRANGE:
            return None
        for fact in reversed(self._equations.get(unknown | known, [])):
            is_implicit = unknown <= self._symbols(fact.link.right) or not self.defined_by(fact.link.left)
            if fact.place < place and is_implicit:
                return fact
        return None

    def is_probabilistic(self, tree: Syntax) -> bool:
        stems = (symbol.stem for node in tree.walk() if (symbol := written(node)))
        return any(stem in MEASURES or stem in OPERATORS for stem in stems)

    def definitions(self, name: str, place: float) -> list[Fact]:
        """A mere other name for it comes last."""
        nearest = _nearest(self._definitions.get(name, []), place)
        nearest = [fact for fact in nearest if not self._is_superseded(fact, place)]
        return sorted(nearest, key=lambda fact: self.survey.ref(fact.link.right) is not None)

    def _is_superseded(self, fact: Fact, place: float) -> bool:
        """The case i = j ends where the case i ≠ j begins."""
        if not self._denials or not self.survey.ref(fact.link.right):
            return False
        denials = self._denials.get(self._pair(fact.link), [])
        return any(denial.place <= place and not denial.place < fact.place <= place for denial in denials)

    def _pair(self, link: Link) -> str:
        """The two symbols that it relates, in either order."""
        return " ".join(sorted(map(self.survey.name, link[1:])))

    def denials(self, names: set[str], place: float) -> list[Fact]:
        """Each i ≠ j about these symbols that the text has just said."""
        said = (fact for key, facts in self._denials.items() if set(key.split()) <= names for fact in facts)
        return [fact for fact in said if place - MAX_NEARBY < fact.place <= place][-1:]

    def about(self, fact: Fact, place: float) -> list[Fact]:
        """The nearest facts with the same left side."""
        return _nearest((self._definitions if fact.is_definition else self._values).get(fact.key, []), place)

    def rivals(self, fact: Fact) -> Iterator[Fact]:
        """Whatever else nearby gives its left side another meaning."""
        for other in self.about(fact, fact.place):
            is_apart = other.owner is not fact.owner if other.owner else other.source != fact.source
            is_general = not _is_at_an_optimum(text_of(other.link.left)) or _is_at_an_optimum(fact.key)
            if is_apart and is_general and text_of(other.link.right) != text_of(fact.link.right):
                yield other

    def alternatives(self, fact: Fact) -> list[Fact]:
        """The other numbers that one sentence gives the same symbol."""
        rivals = self.rivals(fact)
        return [
            rival for rival in rivals if rival.is_a_number and not rival.owner and rival.place == fact.place
        ]

    def values(self, tree: Syntax, place: float) -> Iterator[list[Fact]]:
        """For each part of `tree` that was given a value, the nearest such facts."""
        for text in dict.fromkeys(_parts(tree)):
            if text in self._values:
                yield _nearest(self._values[text], place)

    def constraints(self, names: set[str], place: float) -> list[Fact]:
        """Such as UᵀU = I, about these symbols alone."""
        nearby = (fact for name in sorted(names) for fact in _nearest(self._constraints.get(name, []), place))
        return list({fact.key: fact for fact in nearby if self.names(fact.link.left) <= names}.values())

    def descriptions(self, names: Iterable[str], place: float) -> list[Fact]:
        """The nearest distribution, independence or bound of each kind for each name."""
        found: dict[tuple[str, str], Fact] = {}
        for name in sorted(names):
            for fact in _nearest(self._descriptions.get(name, []), place):
                found.setdefault((name, fact.link.sign), fact)
        return list({id(fact.link): fact for fact in found.values()}.values())[:MAX_FACTS]


def _is_at_an_optimum(text: str) -> bool:
    """f(x̂) = … is no other meaning of f."""
    return not _MARKS_OF_OPTIMA.isdisjoint(text)


def _without_reciprocal(link: Link) -> Link:
    """`1/s = a + b` defines s."""
    left = link.left
    if link.sign == "=" and isinstance(left, Fraction) and text_of(left.top) == "1" and written(left.bottom):
        return Link("=", left.bottom, Fraction(link.right.span, left.top, link.right))
    return link


def _has_a_connective(link: Link) -> bool:
    """The words in `a < x {\\rm and} y < b` are no factors."""
    return any(word_of(item) in ("and", "or") for side in link[1:] for item in factors(side))


def _is_an_event(link: Link) -> bool:
    """To condition on Y = y does not make Y a constant."""
    left = text_of(link.left)
    return link.sign == "=" and left.isupper() and left.lower() == text_of(link.right)


def _nearest(facts: Sequence[Fact], place: float) -> list[Fact]:
    """What stands above comes first, but a "where" just below beats what stands far above."""
    middle = bisect_left(facts, place, key=lambda fact: fact.place)
    nearby = facts[max(0, middle - MAX_NEARBY) : middle + MAX_NEARBY][::-1]
    return sorted(
        nearby, key=lambda fact: place - fact.place if fact.place <= place else 3 * (fact.place - place)
    )


def _parts(tree: Syntax) -> Iterator[str]:
    for node in tree.walk():
        yield text_of(node)
        items = [text_of(item) for item in factors(node)] if factors(node)[0] is not node else []
        yield from (text_of(a) + text_of(c) for a, b in pairwise(factors(node)) for c in (b, base_of(b)))
        yield from ("".join(items[start:]) for start in range(1, len(items) - 2))
