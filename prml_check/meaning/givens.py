"""Sorts the givens into definitions, partitions, densities, independences and plain facts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from prml_check.latex.syntax import Group, Name, Syntax
from prml_check.maths.build import add, sub
from prml_check.maths.claim import Fact
from prml_check.maths.expr import (
    ONE,
    ZERO,
    Block,
    Call,
    Entry,
    Expr,
    ForAll,
    Named,
    Relation,
    Statement,
    Sym,
    Trait,
    Zeros,
    sizes,
)
from prml_check.maths.kinds import SIGNS, SQUARE
from prml_check.maths.linear import tidy
from prml_check.maths.substitute import free_symbols
from prml_check.meaning.names.forms import TRANSPOSES, base_of, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import EQUALS, Given, Link, has_dots, is_range, links_of
from prml_check.meaning.names.notation import MEASURES
from prml_check.meaning.names.survey import cells_of, head_of, stated_kind
from prml_check.meaning.stochastic import models
from prml_check.meaning.values import algebra, layouts
from prml_check.meaning.values.errors import IllFormed, NoMeaning, Unsupported
from prml_check.meaning.values.habits import usual_range
from prml_check.meaning.values.ranges import count_of
from prml_check.meaning.values.reader import Choice, Definition, Reader
from prml_check.meaning.values.sizes import COUNT
from prml_check.meaning.values.statements import all_of, any_of
from prml_check.meaning.values.symbols import dims_of, plain_symbol, shown, unfold
from prml_check.model import Span

_PLACE = Name(Span(0, 0), "place")  # the index of an entry that is defined by its position
_POWERS = {"−1": -1, "2": 2}
_GENERIC_LETTERS = frozenset("xyztuv𝐱𝐲𝐳")


class BadGiven(Exception):
    def __init__(self, given: Given, cause: NoMeaning) -> None:
        super().__init__(cause.message)
        self.given, self.cause = given, cause
        self.consulted: dict[str, Choice] = {}


def defined_name(reader: Reader, link: Link) -> tuple[Ref, Group | None] | None:
    """The name and arguments on the left, if the link has the form of a definition."""
    head = head_of(link.left) if link.sign in EQUALS and not is_range(link) else None
    ref = reader.survey.ref(head[0]) if head else None
    if not head or not ref or reader.variables.is_builtin(*head) or stated_kind(link):
        return None
    call, power = head[1], ref.written.power
    if (power and text_of(power) not in _POWERS) or (ref.written.primes and call) or ref.written.stem in "𝟎𝟏":
        return None
    signed = not reader.survey.kind(ref).traits & SIGNS and ref.name in reader.survey.not_squared
    if power and text_of(power) == "2" and (signed or reader.survey.kind(ref).rank):
        return None
    if call and not all(head_of(item) for item in call.items):
        return None
    return ref, call


class Givens:
    """Fills a reader's scope. Names are defined first, so the order of the givens doesn't matter."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.scope, self.survey = reader, reader.scope, reader.survey
        self.mentions: dict[tuple[str, bool], set[str]] = {}
        self.imported: set[int] = set()
        self.seen: set[tuple[str, ...]] = set()

    def take(self, givens: Sequence[Given]) -> None:
        later: list[tuple[Given, Callable[[], object]]] = []
        for given in sorted(givens, key=lambda given: given.imported):
            links = [] if given.either else given.links
            for link in links:
                text = (link.sign, text_of(link.left), text_of(link.right), *map(text_of, given.conditions))
                if text not in self.seen and not stated_kind(link):
                    self.seen.add(text)
                    later += [(given, task) for task in self._sort(link, given)]
            if not links:
                later.append((given, partial(self._either, given)))
        for given, task in later:
            try:
                task()
            except (IllFormed, Unsupported) as error:
                if isinstance(error, IllFormed) and given.file and not self.scope.lenient:
                    raise BadGiven(given, error) from error
                names = self.survey.lexicon.names(*given.statements)
                self.scope.unused.append((names, f"the given {given.source} was left out: {error.message}"))

    def _sort(self, link: Link, given: Given) -> list[Callable[[], object]]:
        """Registers the link, and returns what remains to be done once all names are known."""
        if models.register(self.reader, link, given):
            return [self.reader.laws]
        if link.sign in ("≤", "<") or is_range(link):
            self._note_bound(link)
        plain = all(is_range(each) for condition in given.conditions for each in links_of(condition))
        made = (
            (self._entries(link, given) or self._blocks(link, given) or self._define(link, given))
            if plain
            else None
        )
        if made is None:
            return [partial(self._fact, link, given)]
        return [partial(self._complete, definition, given) for definition in made]

    def _note_bound(self, link: Link) -> None:
        name = self.survey.name(link.left)
        if name in self.survey.lexicon.indices and link.sign != "<":
            ranged = isinstance(link.right, Group) and is_range(link)
            ends = (link.right.parts()[0], link.right.parts()[-1]) if ranged else (None, link.right)
            if not layouts.is_dots(ends[1]):
                self.scope.bounds.setdefault(name, ends)

    def _define(self, link: Link, given: Given) -> list[Definition] | None:
        found = defined_name(self.reader, link)
        if not found:
            return None
        ref, call = found
        survey, key = self.survey, (ref.name, call is not None)
        letters = [survey.name(part) for part in ref.index]
        mentioned = survey.lexicon.names(link.right) - (survey.lexicon.names(call) if call else set())
        generic = all(letter in survey.lexicon.indices or letter in mentioned for letter in letters)
        generic = generic and len(set(letters)) == len(letters) and "" not in letters
        index = tuple(map(text_of, ref.index))
        rivals = [
            old
            for old in self.scope.definitions.get(key, [])
            if (old.generic and generic) or tuple(map(text_of, old.index)) == index
        ]
        if rivals:
            return [] if given.imported and id(rivals[0]) not in self.imported else None
        if not self._may_define(ref, call, link.right, generic):
            return None
        self.mentions[key] = self.mentions.get(key, set()) | (mentioned - {ref.name})
        called = survey.called_in(link.right)
        refs = [each for item in (call.items if call else ()) if (each := survey.ref(item))]
        formal = tuple(
            each
            for each in refs
            if not each.index
            and not (
                each.name in called
                and (survey.kind(each).function or each.name in MEASURES or (call and call.opening == "["))
            )
        )
        power = _POWERS[text_of(ref.written.power)] if ref.written.power else 1
        label = ref.name if power == 1 else shown(ref.name) + {-1: "⁻¹", 2: "²"}[power] + "_" * len(ref.index)
        make = partial(self._body, ref, link.right)
        definition = Definition(
            label, given.source, ref.index, call.items if call else (), power, make, generic, formal
        )
        self.scope.definitions.setdefault(key, []).append(definition)
        self.imported.update([id(definition)] if given.imported else [])
        return [definition]

    def _may_define(self, ref: Ref, call: Group | None, body: Syntax, generic: bool) -> bool:
        """What would be circular, or would hide a member from a sum, stays a constraint."""
        survey = self.survey
        own = [other for other in survey.lexicon.refs(body) if other.name == ref.name]
        if ref.index:
            letters = [survey.lexicon.names(part) for other in own for part in other.index]
            if generic and any(letters):
                return False
            summed = (
                survey.lexicon.names(part) & survey.lexicon.summed
                for other in survey.subscripts[ref.name]
                for part in other.index
            )
            if not generic and (
                any(summed) or any(survey.lexicon.names(part) & survey.lexicon.indices for part in ref.index)
            ):
                return False
        elif own and (ref.name not in survey.doubled if call else ref.name not in survey.calls):
            return False
        is_integer = not call and not ref.index and (ref.name in survey.counts or ref.name in survey.integers)
        names = survey.lexicon.names(body) - (survey.lexicon.names(call) if call else set())
        if is_integer and not (names <= survey.counts and set(text_of(body)) & set("∑/(") == set()):
            return False
        reached, frontier = set(), names - {ref.name}
        while frontier:
            reached |= frontier
            frontier = {
                name for key, used in self.mentions.items() if key[0] in frontier for name in used
            } - reached
        return ref.name not in reached or (call is None and ref.name in survey.defined_functions)

    def _body(self, ref: Ref, body: Syntax, reader: Reader) -> Expr:
        value, kind = reader.expr(body), self.survey.kind(ref)
        dims = dims_of(reader, ref, kind)
        if dims and value == ZERO:
            return Zeros(dims)
        if dims and kind.sizes:
            algebra.alike(reader, [Zeros(dims), value], "equates", body)
        return value

    def _complete(self, definition: Definition, given: Given) -> None:
        """A sign that was declared for a defined name constrains what it is defined from."""
        try:
            value = unfold(self.reader, definition)
        except Unsupported:
            return  # Each use will say so.
        kind = self.survey.declared.get(definition.label) or self.survey.declared.get(shown(definition.label))
        if kind and not value.shape and not definition.arguments:
            named = Named(definition.label, definition.patterns, value, definition.source)
            signs = {Trait.POSITIVE: ">", Trait.NEGATIVE: "<", Trait.NONNEGATIVE: "≥", Trait.NONZERO: "≠"}
            bounds = [Relation(sign, named, ZERO) for trait, sign in signs.items() if trait in kind.traits][
                :1
            ]
            bounds += [Relation("<", named, ONE)] if Trait.PROBABILITY in kind.traits else []
            self.scope.facts += [Fact(self._closed(bound, given)) for bound in bounds]

    def _entries(self, link: Link, given: Given) -> list[Definition] | None:
        """`𝐰 = (w_0, …, w_M)^T` makes each w_j an entry of 𝐰."""
        survey, whole = self.survey, self.survey.ref(link.left)
        group, cells = base_of(link.right), cells_of(link.right)
        items = [row[0] for row in cells] if cells else group.items if isinstance(group, Group) else ()
        members = [survey.ref(item) for item in items if not layouts.is_dots(item)]
        first, last = (members[0], members[-1]) if len(members) > 1 else (None, None)
        if link.sign not in EQUALS or not whole or not first or not last or len(members) == len(items):
            return None
        is_family = all(
            m and m.name == first.name and len(m.index) == 1 and not m.written.power for m in members
        )
        is_taken = first.name in self.reader.variables.random or first.name in survey.defined
        if (
            not is_family
            or is_taken
            or whole.index
            or survey.kind(whole).rank != 1
            or survey.kind(first).rank
        ):
            return None
        if layouts.is_dots(items[-1]) or (first.name, False) in self.scope.definitions:
            return None

        def make(reader: Reader) -> Expr:
            vector, lower = plain_symbol(reader, whole), reader.expr(first.index[0])
            reader.imply(reader.expr(last.index[0]), COUNT)
            reader.imply(vector, survey.kind(first).traits)
            if not reader.sizes.unify(sizes(vector).rows, count_of(lower, reader.expr(last.index[0]))):
                raise IllFormed(f"lists another number of entries than {whole.name} has", link.right)
            return Entry(vector, tidy(add(sub(reader.expr(_PLACE), lower), ONE)), ONE)

        definition = Definition(first.name, given.source, (_PLACE,), (), 1, make)
        self.scope.definitions[first.name, False] = [definition]
        return [definition]

    def _blocks(self, link: Link, given: Given) -> list[Definition] | None:
        """The cells are cut from the whole where that is symmetric or has a meaning already."""
        survey = self.survey
        whole, written = (
            (link.right, link.left) if cells_of(link.left) and not cells_of(link.right) else link[1:]
        )
        rows, ref = cells_of(written), survey.ref(whole)
        named = [
            (i, j, cell)
            for i, row in enumerate(rows)
            for j, item in enumerate(row)
            if (cell := survey.ref(item))
        ]
        fresh = [(i, j, cell) for i, j, cell in named if not cell.written.power and not cell.index]
        names = [cell.name for _, _, cell in fresh]
        mirrored = [
            cell for _, _, cell in named if cell.written.power and text_of(cell.written.power) in TRANSPOSES
        ]
        is_symmetric = ref is not None and Trait.SYMMETRIC in survey.kind(ref).traits
        is_taken = (
            not ref
            or ref.written.power
            or self._has_other_definition(ref)
            or survey.kind(ref).traits & SQUARE
        )
        covered = len(fresh) + len(mirrored) * is_symmetric == sum(map(len, rows)) and len(set(names)) == len(
            names
        )
        if link.sign not in EQUALS or not rows or not is_taken or not covered or set(names) & survey.defined:
            return None
        if any((name, False) in self.scope.definitions for name in names):
            return None

        def make(row: int, column: int, reader: Reader) -> Expr:
            matrix = reader.expr(whole)
            heights = [reader.sizes.flexible() for _ in rows]
            widths = (
                heights
                if is_symmetric and len(rows) == len(rows[0])
                else [reader.sizes.flexible() for _ in rows[0]]
            )
            fitting = True
            for i, j, cell in fresh:
                own = sizes(plain_symbol(reader, cell))
                fitting &= reader.sizes.unify(heights[i], own.rows) and reader.sizes.unify(
                    widths[j], own.columns
                )
            cuts = [tuple(map(reader.sizes.value, parts)) for parts in (heights, widths)]
            totals = [algebra.total(reader, parts) for parts in cuts]
            if not (fitting and all(map(reader.sizes.unify, sizes(matrix), totals))):
                raise IllFormed(f"has blocks that don't add up to {reader.sizes.describe(matrix)}", written)
            return Block(matrix, row, column, *cuts)

        made = [Definition(cell.name, given.source, (), (), 1, partial(make, i, j)) for i, j, cell in fresh]
        for definition in made:
            self.scope.definitions[definition.label, False] = [definition]
            self.mentions[definition.label, False] = survey.lexicon.names(whole)
        return made

    def _has_other_definition(self, ref: Ref) -> bool:
        return any(
            self.survey.name(other.left) == ref.name and not cells_of(other.right)
            for other in self.survey.equations
        )

    def _either(self, given: Given) -> None:
        parts = [self.reader.statement(part) for part in given.statements]
        self.scope.facts.append(Fact(self._closed(any_of(parts), given), given.source))

    def _fact(self, link: Link, given: Given) -> None:
        if link.sign == "≈":
            return
        if has_dots(link.left):
            raise Unsupported("a list with dots can't be constrained", link.left)
        statement = self.reader.link(link)
        self.scope.facts.append(Fact(self._closed(statement, given), given.source))

    def _closed(self, statement: Statement, given: Given) -> Statement:
        return for_all(self.reader, statement, given.conditions, given.for_all)


def for_all(
    reader: Reader, statement: Statement, conditions: Sequence[Syntax], named: Sequence[Syntax]
) -> Statement:
    """Quantifies over the free indices, the `named` symbols, and the arguments in a rule for a function."""
    survey = reader.survey
    parts = list(statement.walk())
    in_index = {name for part in parts for place in _index_places(part) for name in place.free}
    calls = [part for part in parts if isinstance(part, Call)]
    in_calls = {name for part in calls for arg in part.args for name in arg.free}
    is_rule = len({part.name for part in calls}) < len(set(calls))
    bound_below = {survey.name(variable) for variable in survey.integrated} | survey.lexicon.summed
    tests = [reader.statement(condition) for condition in conditions]
    wanted = set(map(survey.name, named))
    variables = [
        symbol
        for symbol in free_symbols(statement)
        if symbol.name in wanted
        or (symbol.name in in_index and symbol.name in survey.lexicon.indices and not symbol.index)
        or (
            symbol.name in in_calls & _GENERIC_LETTERS
            and (is_rule or symbol.name in bound_below or symbol.name not in survey.line_names)
        )
    ]
    if tests and not variables:
        return all_of([statement, *tests])
    for position, var in enumerate(reversed(variables)):
        lower, upper = usual_range(reader, var.name) if _has_plain_range(reader, var, parts) else (None, None)
        statement = ForAll(
            replace(var, span=None),
            statement,
            lower,
            upper,
            all_of(tests) if tests and not position else None,
        )
    return statement


def _index_places(node: object) -> tuple[Expr, ...]:
    if isinstance(node, Named):
        return node.args[: len(node.label) - len(node.label.rstrip("_"))]
    if isinstance(node, Entry):
        return node.row, node.column
    return node.index if isinstance(node, Sym | Call) else ()


def _has_plain_range(reader: Reader, var: Sym, parts: Sequence[object]) -> bool:
    """Whether the derivation reaches no member outside the index's usual range."""
    survey = reader.survey
    if Trait.INTEGER not in var.traits:
        return False
    if var.name in reader.scope.bounds or any(isinstance(part, Entry) for part in parts):
        return True
    families = {part.name for part in parts if isinstance(part, Sym) and var.name in part.free and part.index}
    letters = {
        survey.name(place)
        for family in families
        for ref in survey.subscripts.get(family, [])
        for place in ref.index
    }
    return letters <= survey.lexicon.summed | {var.name} and bool(letters & survey.lexicon.summed)
