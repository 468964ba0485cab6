"""The normal form: a sum of terms, each a number × powers of scalar atoms × a word of matrix letters.

An atom or letter is an expression that no rule takes apart, with its own parts in normal form. Only an atom
that cannot be negative has a fractional power.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from prml_check import symbolic
from prml_check.maths import build
from prml_check.maths.expr import MINUS_ONE, Apply, Expr, Pow
from prml_check.once import once
from prml_check.symbolic.nodes import IMAGINARY, rank
from prml_check.symbolic.world import spend

Rational = int | Fraction


class Atom:
    """There is one for each expression, so they compare by identity. `kind` is a function or a node type."""

    __slots__ = ("__weakref__", "free", "kind", "node", "rank", "reducible")

    def __init__(self, node: Expr) -> None:
        self.node: Any = node
        self.kind = node.function if isinstance(node, Apply) else type(node).__name__
        self.rank = rank(node)
        self.free = node.free
        self.reducible = (
            self.kind in ("Add", "Num", "Abs", "Delta", "step")
            or node is IMAGINARY
            or (isinstance(node, Pow) and node.base == MINUS_ONE)
        )

    def __repr__(self) -> str:
        return repr(self.node)


_atoms: WeakValueDictionary[Expr, Atom] = WeakValueDictionary()


def atom(node: Expr) -> Atom:
    found = _atoms.get(node)
    if found is None:
        found = _atoms[node] = Atom(node)
    return found


Powers = tuple[tuple[Atom, Rational], ...]
Word = tuple[Atom, ...]


def unsigned(value: Rational) -> Rational:
    return -value if value < 0 else value


def in_order(powers: Iterable[tuple[Atom, Rational]]) -> Powers:
    return tuple(sorted([pair for pair in powers if pair[1]], key=lambda pair: pair[0].rank))


class Term(NamedTuple):
    scalars: Powers = ()
    word: Word = ()

    @property
    def poly(self) -> Poly:
        return Poly({self: 1})

    @property
    def atoms(self) -> list[Atom]:
        return [*(base for base, _ in self.scalars), *self.word]

    @property
    def free(self) -> frozenset[str]:
        return frozenset().union(*[part.free for part in self.atoms])

    @property
    def order(self) -> tuple[Any, ...]:
        return [x.rank for x in self.word], [(base.rank, k) for base, k in reversed(self.scalars)]

    def without(self, *gone: Atom) -> Term:
        return Term(tuple([pair for pair in self.scalars if pair[0] not in gone]), self.word)

    def split(self, name: str) -> tuple[Term, Term]:
        """The factors that are free of a symbol, and the rest. The word goes to one side whole."""
        outside = tuple([pair for pair in self.scalars if name not in pair[0].free])
        within = tuple([pair for pair in self.scalars if name in pair[0].free])
        if any(name in letter.free for letter in self.word):
            return Term(outside), Term(within, self.word)
        return Term(outside, self.word), Term(within)


UNIT = Term()


class Poly:
    """Never changed once made. Zero has no terms, whatever its shape."""

    def __init__(self, terms: dict[Term, Rational]) -> None:
        self.terms = terms

    @once
    def _hash(self) -> int:
        return hash(frozenset(self.terms))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __repr__(self) -> str:
        return repr(self.expr)

    def __add__(self, other: Poly | Rational) -> Poly:
        return total([self, other if isinstance(other, Poly) else constant(other)])

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | Rational) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Rational) -> Poly:
        if not isinstance(other, Poly):
            if other == 1:
                return self
            return Poly({term: c * other for term, c in self.terms.items()} if other else {})
        spend(len(self.terms) * len(other.terms))
        terms: dict[Term, Rational] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                scale = b if a == 1 else a if b == 1 else a * b
                for term, c in _times(left, right):
                    _collect(terms, term, scale if c == 1 else scale * c)
        return Poly(terms)

    def __truediv__(self, other: Poly | Rational) -> Poly:
        return self * (other**-1 if isinstance(other, Poly) else 1 / Fraction(other))

    def __pow__(self, exponent: Rational) -> Poly:
        return symbolic.powers.power(self, exponent)

    @once
    def ordered(self) -> list[tuple[Term, Rational]]:
        return sorted(self.terms.items(), key=lambda item: item[0].order)

    @once
    def expr(self) -> Expr:
        return build.add(*(_term_expr(term, c) for term, c in self.ordered))

    @once
    def atoms(self) -> list[Atom]:
        """Those at the top level, smallest first."""
        return sorted({part: None for term in self.terms for part in term.atoms}, key=lambda part: part.rank)

    @once
    def free(self) -> frozenset[str]:
        return frozenset().union(*[part.free for part in self.atoms])

    @property
    def number(self) -> Rational | None:
        return None if len(self.terms) > (UNIT in self.terms) else self.offset

    @property
    def offset(self) -> Rational:
        return self.terms.get(UNIT, 0)

    @property
    def lone(self) -> Atom | None:
        """The atom or letter that this is, if it is no more than one."""
        if len(self.terms) == 1 and len(self.atoms) == 1 and self == plain(self.atoms[0]):
            return self.atoms[0]
        return None

    @property
    def is_matrix(self) -> bool:
        return any(term.word for term in self.terms)

    def by_power(self, base: Atom) -> dict[Rational, Poly]:
        """The coefficient of each power of a scalar atom."""
        return self.grouped(lambda term: (dict(term.scalars).get(base, 0), term.without(base)))

    def by_word(self) -> dict[Word, Poly]:
        return self.grouped(lambda term: (term.word, Term(term.scalars)))

    def by_dependence(self, name: str) -> dict[Term, Poly]:
        """The coefficient, free of a symbol, of each term in it."""
        return self.grouped(lambda term: term.split(name)[::-1])

    def grouped(self, take: Callable[[Term], tuple[Any, Term]]) -> dict[Any, Poly]:
        groups: dict[Any, dict[Term, Rational]] = {}
        for term, c in self.ordered:
            key, rest = take(term)
            groups.setdefault(key, {})[rest] = c
        return {key: Poly(terms) for key, terms in groups.items()}

    def pieces(self) -> Iterator[Poly]:
        return (Poly({term: c}) for term, c in self.ordered)

    def replaced(self, change: Callable[[Atom], Poly | None]) -> Poly:
        """With each top-level atom and letter for which `change` gives something replaced."""
        values = {part: value for part in self.atoms if (value := change(part)) is not None}
        if not values:
            return self
        results = []
        for term, c in self.terms.items():
            factors = [values[base] ** k for base, k in term.scalars if base in values]
            kept = term.without(*values)
            if any(letter in values for letter in term.word):
                factors += [values.get(letter) or plain(letter) for letter in term.word]
                kept = Term(kept.scalars)
            results.append(product([Poly({kept: c}), *factors]))
        return total(results)


def constant(value: Rational) -> Poly:
    return Poly({UNIT: int(value) if value.denominator == 1 else value} if value else {})


NOUGHT, UNITY = constant(0), constant(1)


def plain(part: Atom, exponent: Rational = 1) -> Poly:
    """An atom's power or a letter, as it stands."""
    return (Term((), (part,)) if part.node.shape else Term(((part, exponent),))).poly


def total(polys: Iterable[Poly]) -> Poly:
    terms: dict[Term, Rational] = {}
    for poly in polys:
        if not terms:
            terms = dict(poly.terms)
            continue
        for term, c in poly.terms.items():
            _collect(terms, term, c)
    return Poly(terms)


def product(polys: Iterable[Poly]) -> Poly:
    result = UNITY
    for poly in polys:
        result = poly if result is UNITY else result * poly
    return result


def _collect(terms: dict[Term, Rational], term: Term, c: Rational) -> None:
    known = terms.get(term)
    if known is None or (c := c + known):
        terms[term] = c
    else:
        del terms[term]


def _times(left: Term, right: Term) -> Iterable[tuple[Term, Rational]]:
    extras = []
    scalars = left.scalars or right.scalars
    if left.scalars and right.scalars:
        merged = dict(left.scalars)
        for base, k in right.scalars:
            if base not in merged:
                merged[base] = k
            elif base.reducible:
                extras.append(symbolic.powers.atom_power(base, merged.pop(base) + k))
            else:
                merged[base] += k
        scalars = in_order(merged.items())
    word = left.word or right.word
    if left.word and right.word:
        extras.append(symbolic.words.multiply(left.word + right.word))
        word = ()
    if extras:
        return product([Term(scalars, word).poly, *extras]).terms.items()
    return ((Term(scalars, word), 1),)


def _term_expr(term: Term, c: Rational) -> Expr:
    scalars = (base.node if k == 1 else Pow(base.node, build.number(k)) for base, k in term.scalars)
    return build.matmul(build.number(c), *scalars, *(letter.node for letter in term.word))
