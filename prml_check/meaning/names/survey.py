"""What a whole derivation says of each symbol: its kind, and whether it is a value or a function."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from prml_check.latex.parser import parse
from prml_check.latex.syntax import Fraction, Grid, Group, Name, Relations, Syntax, Terms
from prml_check.maths.expr import Trait
from prml_check.maths.kinds import DEFINITE, INTEGER, POSITIVE, SIGNS, Kind
from prml_check.meaning.names.forms import (
    INTEGRALS,
    TRANSPOSES,
    arguments,
    base_of,
    factors,
    is_differential,
    listed,
    range_variables,
    scripts_of,
    sign_of,
    text_of,
    unwrapped,
    written,
)
from prml_check.meaning.names.lexicon import Lexicon, Ref, is_ranging
from prml_check.meaning.names.links import EQUALS, Given, Link, links_of
from prml_check.meaning.names.notation import MEASURES, OPERATORS
from prml_check.once import once

Declared = Sequence[tuple[Syntax, Kind]]
_NUMBER_SETS = {"ℝ": frozenset[Trait](), "ℤ": INTEGER, "ℕ": INTEGER | POSITIVE}
_EVEN_POWERS = frozenset({"2", "4", "6", "−2", "−4"})

_INTEGRATES = re.compile(r"[∫∬∭]|[|\])}]_|[𝔼EHV]|[Vv]ar")
_LOG_OF_COMPLEMENT = re.compile(r"(ln|log)\(1−π\)")


def head_of(side: Syntax) -> tuple[Syntax, Group | None] | None:
    """The name, and its bracket if any, if that is all there is: the left side of a definition."""
    head, *rest = factors(side)
    call = (
        rest[0] if len(rest) == 1 and isinstance(rest[0], Group) and rest[0].opening in ("(", "[") else None
    )
    return (head, call) if written(head) and (call or not rest) else None


def is_reserved(head: Syntax, call: Group) -> bool:
    """Whether an equation about this call states a fact, as one about `p(x)` or `E[x]` does."""
    symbol = written(head)
    if symbol is None or symbol.stem in MEASURES or symbol.primes:
        return True
    is_italic = symbol.letter.font == "italic" and call.opening == "("
    return symbol.stem in OPERATORS and not (
        is_italic and not any(text_of(item)[0].isupper() for item in call.items)
    )


def cells_of(side: Syntax) -> list[list[Syntax]]:
    """The rows of a matrix that is written out, or nothing."""
    grid = unwrapped(side)
    return [list(row) for row in grid.rows] if isinstance(grid, Grid) and not grid.cases else []


def stacked_in(side: Syntax) -> list[Syntax]:
    """The cells of a matrix or tuple that is written out."""
    inner = base_of(side)
    items = inner.items if isinstance(inner, Group) and inner.separators else ()
    return [*(cell for row in cells_of(inner) for cell in row), *items]


def stated_kind(link: Link) -> Kind | None:
    """`x ∈ ℝ^D`, `A ≻ 0` and `A = A^T` declare rather than constrain."""
    left, right = written(link.left), written(link.right)
    if not left or (left.power and link.sign not in EQUALS):
        return None
    if link.sign == "≻" and text_of(link.right) in ("0", "𝟎"):
        return Kind(DEFINITE, 2, square=True)
    if link.sign in EQUALS and right and left.stem == right.stem and not (left.sub or right.sub):
        powers = [text_of(power) for power in (left.power, right.power) if power]
        symmetric = len(powers) == 1 and powers[0] in TRANSPOSES
        return Kind(frozenset({Trait.SYMMETRIC}), 2, square=True) if symmetric else None
    numbers, (sub, sup) = text_of(base_of(link.right)), scripts_of(link.right)
    marks = [text_of(script) for script in (sub, sup) if script]
    if link.sign == "∈" and numbers == "𝕊" and sup and (not sub or marks[0] == "++"):
        return Kind(DEFINITE if sub else frozenset({Trait.SYMMETRIC}), 2, (text_of(sup),), square=True)
    if link.sign != "∈" or numbers not in _NUMBER_SETS:
        return None
    traits = _NUMBER_SETS[numbers] | (POSITIVE if {"+", "++", ">0"} & set(marks) else frozenset())
    if {"0", "≥0"} & set(marks):
        traits = (traits & INTEGER) | {Trait.NONNEGATIVE}
    sizes = tuple(text_of(sup).split("×")) if sup and text_of(sup) != "+" else ()
    return Kind(traits, len(sizes), sizes) if len(sizes) <= 2 else None


def _is_between_matrices(before: Syntax, mark: Syntax, after: Syntax) -> bool:
    power, symbol = scripts_of(before)[1], written(after)
    is_after_one = power is not None and text_of(power) in TRANSPOSES | {"−1"}
    return text_of(mark) == "d" and is_after_one and symbol is not None and symbol.letter.text.isupper()


class Survey:
    def __init__(self, declared: Declared, givens: Sequence[Given], lines: Sequence[Syntax]) -> None:
        links = [link for given in givens for link in given.links]
        stated = [(link.left, kind) for link in links if (kind := stated_kind(link))]
        self.trees = [*(part for given in givens for part in given.statements + given.conditions), *lines]
        sizes = [parse(size).clauses[0].body for _, kind in (*declared, *stated) for size in kind.sizes]
        letters = [(text_of(symbol), Trait.INTEGER in kind.traits) for symbol, kind in (*declared, *stated)]
        self.lexicon = Lexicon(
            self.trees,
            {letter for letter, is_integer in letters if is_integer},
            {letter for letter, is_integer in letters if not is_integer},
        )
        self.ref = self.lexicon.ref
        self.declared: dict[str, Kind] = {}
        for symbol, kind in declared:
            self.declared[self.name(symbol)] = kind
        for symbol, kind in stated:
            self.declared[self.name(symbol)] = self.declared.get(self.name(symbol), Kind()) | kind
        arrays = (
            self.ref(symbol) for symbol, kind in (*declared, *stated) if kind.rank and not kind.function
        )
        self.arrays = {ref.name: ref for ref in arrays if ref}  # declared, though only entries may be used
        self.equations = [link for link in links if link.sign in EQUALS]
        heads = [head for link in self.equations if (head := head_of(link.left))]
        self.defined = {self.name(head) for head, _ in heads}
        self.defined_functions = {
            self.name(head)
            for head, call in heads
            if call and all(map(head_of, call.items)) and not is_reserved(head, call)
        }
        # Functions whose own formula has their name as a plain symbol: the π of `π(a) = 1/√(2π) …`.
        self.doubled = {
            self.name(head)
            for link in self.equations
            for head, call in filter(None, [head_of(link.left)])
            if call and self.name(head) in self.lexicon.names(link.right) - self.called_in(link.right)
        }
        self.blocks = {self.name(cell) for link in links for cell in self._blocks(link)}

        self.values: set[str] = set()
        self._kinds: dict[tuple[str, str], Kind] = {}
        self.uncalled: set[str] = set()  # seen with no bracket of any kind after it
        self.refs: dict[str, Ref] = {}
        self.calls: dict[str, list[Group]] = {}
        self.not_squared: set[str] = set()
        self.integers: set[str] = set()
        self.counts: set[str] = set()
        self.subscripts: dict[str, list[Ref]] = {}
        self.ranges: dict[str, tuple[Syntax, Syntax]] = {}
        self.compared: list[set[str]] = []  # indices that a sum sets side by side, as in j ≠ i
        self.summed_whole: set[str] = set()
        self.sets: dict[str, Link] = {}  # each set that a sum runs over, with the `i ∈ S` under it
        self.after_prefix: dict[str, set[str]] = {prefix: set() for prefix in "dδΔ"}  # the x of dx
        self.has_differentials = False  # as in X⁻¹ dX, where nobody would put a factor d
        self.integrated: list[Syntax] = []
        self.differentiated: list[tuple[Syntax | None, Syntax]] = []
        for tree in self.trees:
            self._visit(tree)
        self.free_indices: set[str] = set().union(*(self.free_names(line, pairs=True) for line in lines))
        self.counts.update(*map(self._outer_names, sizes))
        self._lines = lines
        self.line_names = self.lexicon.names(*lines)
        self.has_matrices = any(self.kind(ref).rank for ref in self.refs.values())

    def name(self, symbol: Syntax) -> str:
        ref = self.ref(symbol)
        return ref.name if ref else ""

    def called_in(self, tree: Syntax) -> set[str]:
        """The names that stand before a bracket."""
        return {
            self.name(head)
            for part in tree.walk()
            for head, tail in pairwise(factors(part))
            if arguments(tail)
        }

    def _blocks(self, link: Link) -> list[Syntax]:
        """The cells of `x = (x_a; x_b)` that are named after the whole, or are bold and labelled."""
        cells = stacked_in(link.left) + stacked_in(link.right)
        refs = [(cell, self.ref(cell)) for cell in cells] if link.sign in EQUALS else []
        return [cell for cell, ref in refs if ref and ref.written.sub and not ref.index]

    def _visit(self, node: Syntax, call: Group | None = None, in_derivative: bool = False) -> None:
        ref = self.ref(node)
        if ref:
            self._note(ref, call)
            for part in (*ref.index, *filter(None, [ref.written.power])):
                self._visit(part)
        if is_ranging(node):
            self._note_range(node)
        elif ref:
            return
        is_derivative = isinstance(node, Fraction) and self._note_derivative(node)
        parts = node.parts()
        is_run = parts is factors(node)
        integrates = is_run and any(sign_of(part) in INTEGRALS for part in parts)
        for at, part in enumerate(parts):
            if integrates and is_differential(parts, at):
                self.integrated.append(parts[at + 1])
            elif is_run and isinstance(part, Name) and at + 1 < len(parts) and not in_derivative:
                self._note_prefix(part.text, parts[at + 1])
                self.has_differentials |= at > 0 and _is_between_matrices(*parts[at - 1 : at + 2])
            call = arguments(parts[at + 1]) if is_run and at + 1 < len(parts) else None
            self._visit(part, call, is_derivative)

    def _note_prefix(self, prefix: str, following: Syntax) -> None:
        if prefix in self.after_prefix and (name := self.name(following)):
            self.after_prefix[prefix].add(name)

    def _note(self, ref: Ref, call: Group | None) -> None:
        self.refs.setdefault(ref.name, ref)
        symbol = ref.written
        if call:
            self.calls.setdefault(ref.name, []).append(call)
        else:
            self.uncalled.add(ref.name)
        if not call or (call.opening != "(" and len(call.items) == 1 and len(symbol.letter.text) == 1):
            self.values.add(ref.name)
        if not symbol.power or text_of(symbol.power) not in _EVEN_POWERS:
            self.not_squared.add(ref.name)
        if ref.index:
            self.subscripts.setdefault(ref.name, []).append(ref)
            self.integers.update(*(self._outer_names(part) for part in ref.index))

    def _outer_names(self, node: Syntax) -> set[str]:
        ref = self.ref(node)
        return {ref.name} if ref else set().union(*map(self._outer_names, node.parts()))

    def free_names(self, node: Syntax, pairs: bool = False) -> set[str]:
        """The symbols that no sum or product binds; with `pairs`, one over `i ≠ j` binds both."""
        if self.ref(node):
            return self.lexicon.names(node)
        found: set[str] = set()
        for part in reversed(node.parts()):
            sub = scripts_of(part)[0] if is_ranging(part) else None
            found |= self.lexicon.names(part) if sub else self.free_names(part, pairs)
            if sub:
                found -= self._outer_names(sub) if pairs else set(map(self.name, range_variables(sub)))
        return found

    def _note_range(self, operator: Syntax) -> None:
        sub, sup = scripts_of(operator)
        if not sub:
            return
        names = [self.name(variable) for variable in range_variables(sub)]
        last = listed(sub)[-1]
        self.compared += [
            {self.name(link.left), self.name(link.right)} - {""}
            for link in links_of(last)
            if link.sign in "≠<>"
        ]
        self.sets |= {
            self.name(link.right): link
            for link in links_of(last)
            if link.sign == "∈" and self.ref(link.right)
        }
        spans = (part for part in listed(sub) if isinstance(part, Relations) and len(part.signs) > 1)
        for span in spans if sign_of(operator) else ():
            if {sign.text for sign in span.signs} <= {"<", "≤"}:
                self.counts |= self._outer_names(span.operands[-1])
        if sup and isinstance(last, Relations) and last.signs[0].text == "=":
            self.counts |= self._outer_names(sup)
            self.integers |= self._outer_names(last.operands[1])
            for name in names:
                self.ranges.setdefault(name, (last.operands[1], sup))
        elif sup:
            self.counts |= self._outer_names(sup)
        elif sign_of(operator) == "∑":
            self.summed_whole.update(names)

    def _note_derivative(self, fraction: Fraction) -> bool:
        """Returns whether it is one."""
        top, bottom = factors(fraction.top), factors(fraction.bottom)
        if text_of(base_of(top[0])) not in ("d", "∂") or not is_differential(bottom, 0, "d∂"):
            return False
        operand = top[1] if len(top) == 2 and written(top[1]) else None
        variables = (bottom[at + 1] for at in range(len(bottom)) if is_differential(bottom, at, "d∂"))
        self.differentiated += [(operand, variable) for variable in variables]
        return True

    @once
    def beside_integrals(self) -> set[str]:
        """The symbols of the terms that have no integral in them, nor a bar that evaluates one."""
        terms = (term for line in self._lines for term in (line.items if isinstance(line, Terms) else [line]))
        return self.lexicon.names(*(term for term in terms if not _INTEGRATES.search(text_of(term))))

    @once
    def complements_pi(self) -> bool:
        """ln(1 − π) has no value for the constant."""
        return any(_LOG_OF_COMPLEMENT.search(text_of(tree)) for tree in self.trees)

    def kind(self, ref: Ref) -> Kind:
        """What was declared, completed by the conventions."""
        key = ref.name, text_of(ref.written.sub) if ref.written.sub else ""
        if key not in self._kinds:
            self._kinds[key] = self._find_kind(ref)
        return self._kinds[key]

    def _find_kind(self, ref: Ref) -> Kind:
        symbol = ref.written
        letter, is_block = symbol.letter, ref.name in self.blocks
        kind = self.declared.get(ref.name)
        if kind is None and (whole := self.declared.get(symbol.stem)):
            kind = Kind(rank=whole.rank and (1 if letter.text.islower() else 2)) if is_block else whole
        if kind is None and not is_block and (plain := self.declared.get(text_of(letter))):
            kind = (
                replace(plain, traits=plain.traits - {Trait.RANDOM}, function=False) if plain.rank else None
            )
        kind = kind or Kind()
        if kind.rank is None:
            kind = replace(kind, rank=0 if letter.font != "bold" else 2 if letter.text.isupper() else 1)
        if letter.font == "bold" and letter.text in "ΣΛ" and self._is_conventional(ref, kind):
            kind = replace(kind, traits=kind.traits | DEFINITE, square=True)
        if kind.rank == 0 and (ref.name in self.counts or ref.name in self.integers):
            signed = kind.traits & SIGNS or ref.name not in self.counts or ref.name in self.lexicon.summed
            kind = replace(kind, traits=kind.traits | INTEGER | (frozenset() if signed else POSITIVE))
        return kind

    def _is_conventional(self, ref: Ref, kind: Kind) -> bool:
        """Whether a bold Σ or Λ is a covariance or precision, and not a block off the diagonal."""
        label = factors(ref.written.sub) if ref.written.sub else ()
        crossed = len(label) == 2 and text_of(label[0]) != text_of(label[1]) and text_of(label[0]).islower()
        overridden = kind.rank != 2 or kind.sizes or kind.traits - {Trait.RANDOM}
        return not (overridden or crossed or ref.name in self.blocks)

    def is_transposing(self, sup: Syntax) -> bool:
        """On a scalar, an italic T is a power if T is a number in this derivation."""
        is_letter = isinstance(sup, Name) and sup.font == "italic"
        return text_of(sup) in TRANSPOSES and not (is_letter and ("T" in self.counts or "T" in self.declared))
