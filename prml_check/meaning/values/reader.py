"""The state of turning syntax into expressions: what is known, what is bound, and what was guessed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeVar

from prml_check.latex.syntax import Syntax
from prml_check.maths.claim import Fact
from prml_check.maths.expr import Expr, Independent, Statement, Sym, Traits
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import Link
from prml_check.meaning.names.survey import Survey
from prml_check.meaning.names.variables import Variables
from prml_check.meaning.values.sizes import Sizes
from prml_check.model import Span

E = TypeVar("E", bound=Expr)

# The option taken at each point where the notation leaves several; the first, where none is listed.
Choices = Mapping[str, int]


class Slight(str):
    """A doubt about a reading that is lifted if a small repair makes the step hold in that very reading."""


class Choice(NamedTuple):
    """A `speculative` option is a liberty, tried only to see whether the step then holds."""

    options: tuple[str, ...]
    speculative: bool = False


@dataclass
class Definition:
    """`name^power = value`. Indices and arguments are patterns. `make` runs once, on first use."""

    label: str
    source: str
    index: tuple[Syntax, ...]
    arguments: tuple[Syntax, ...]
    power: int
    make: Callable[[Reader], Expr]
    generic: bool = True  # for every index, rather than just this one
    formal: tuple[Ref, ...] = ()  # the arguments that hide other meanings of their names
    value: Expr | None = None
    patterns: tuple[Expr, ...] = ()
    unfolding: bool = False


@dataclass(frozen=True)
class Law:
    """A given density of `variables`. `listed` are the parameters right of its bar, each with its key."""

    measure: str
    variables: tuple[Sym, ...]
    listed: tuple[tuple[str, Expr], ...]
    formula: Expr
    source: str


@dataclass
class Scope:
    """What the declarations and givens amount to. Definitions go by name and by whether it is a call."""

    survey: Survey
    variables: Variables
    lenient: bool = False
    definitions: dict[tuple[str, bool], list[Definition]] = field(default_factory=dict)
    pending_laws: list[Callable[[Reader], None]] = field(default_factory=list)
    laws: list[Law] = field(default_factory=list)
    # What `p(x_1, …, x_N)` was given as, and where.
    aliases: dict[str, tuple[Syntax, str]] = field(default_factory=dict)
    independences: list[tuple[Independent, str]] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    bounds: dict[str, tuple[Syntax | None, Syntax]] = field(default_factory=dict)
    # The names in each given that is left out, and why it is.
    unused: list[tuple[set[str], str]] = field(default_factory=list)


class Reader(ABC):
    def __init__(self, scope: Scope, choices: Choices) -> None:
        self.scope, self.survey, self.variables = scope, scope.survey, scope.variables
        self.choices = choices
        self.consulted: dict[str, Choice] = {}
        self.sizes = Sizes()
        self.stated_sizes: dict[str, Expr] = {}  # by their LaTeX in the declarations
        self.implied: dict[str, Traits] = {}
        self.doubts: list[str] = []  # why a counterexample might be the checker's misreading
        self.lookalikes: dict[str, str] = {}  # the same, for a step that changes the symbol of this name
        self.vague: list[str] = []  # the same, for a step that differentiates
        self.bound: dict[str, Sym] = {}
        self.uppers: dict[str, Expr] = {}  # of each bound index that counts from 1
        self.ever_bound: set[str] = set()
        self.units: dict[object, tuple[Expr, int, object]] = {}
        self.ahead: dict[Syntax, Expr] = {}  # a side that was read before the question was put
        self.keeps_spans = False
        self.excused: frozenset[str] = frozenset()  # ill-formed pieces that have been blamed already
        self.wrt: tuple[str, ...] = ()
        self.plus_minus = 1
        self.saw_plus_minus = False
        self.antiderivative: tuple[Sym, Sym] | None = None

    @abstractmethod
    def expr(self, node: Syntax) -> Expr: ...

    @abstractmethod
    def unit(self, items: tuple[Syntax, ...], at: int) -> tuple[Expr, int]:
        """The factor that starts here, and where the next one does."""

    @abstractmethod
    def scripted(self, value: Expr, node: Syntax) -> Expr:
        """The value of a bracket, with whatever scripts and factorial the node puts on it."""

    @abstractmethod
    def statement(self, node: Syntax) -> Statement: ...

    @abstractmethod
    def link(self, link: Link) -> Statement: ...

    def fork(self) -> Self:
        """One that goes on from here by itself."""
        other = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | list | set | Sizes):
                setattr(other, name, value.copy())
        return other

    def choose(self, key: str, *options: str, speculative: bool = False) -> int:
        """A key always goes with the same options."""
        if len(options) == 1:
            return 0
        self.consulted.setdefault(key, Choice(options, speculative))
        return self.choices.get(key, 0)

    def doubt(self, reason: str) -> None:
        if reason not in self.doubts:
            self.doubts.append(reason)

    def imply(self, symbol: Expr, traits: Traits) -> None:
        if isinstance(symbol, Sym) and symbol.name not in self.bound and not traits <= symbol.traits:
            self.implied[symbol.name] = self.implied.get(symbol.name, frozenset()) | traits

    def at(self, span: Span, expr: E) -> E:
        """The same expression, known to come from this part of the step."""
        if not self.keeps_spans or expr.span:
            return expr
        return type(expr)(*expr.fields(), span=span)

    @contextmanager
    def binding(self, *symbols: Sym) -> Iterator[None]:
        outer = self.bound
        self.bound = outer | {symbol.name: symbol for symbol in symbols}
        self.ever_bound.update(symbol.name for symbol in symbols)
        try:
            yield
        finally:
            self.bound = outer

    @contextmanager
    def elsewhere(self, bound: dict[str, Sym] | None = None) -> Iterator[None]:
        """For syntax from another row, which sees only the binders named here."""
        outer = self.bound, self.keeps_spans
        self.bound, self.keeps_spans = bound or {}, False
        try:
            yield
        finally:
            self.bound, self.keeps_spans = outer

    def laws(self) -> list[Law]:
        while self.scope.pending_laws:
            with self.elsewhere():
                self.scope.pending_laws.pop(0)(self)
        return self.scope.laws
