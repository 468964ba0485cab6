"""Puts a question about syntax, under a derivation's declarations and givens, as a claim for the judges."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from prml_check.latex.syntax import Syntax
from prml_check.maths.claim import Claim, Fact
from prml_check.maths.expr import AllOf, Derivative, Expr, Relation, Statement
from prml_check.meaning.elaborate import Elaborator
from prml_check.meaning.givens import BadGiven, Givens, defined_name, for_all
from prml_check.meaning.goals import goal
from prml_check.meaning.implicit import (
    generalised,
    independence_facts,
    index_ranges,
    inferred_wrt,
    labels,
    moment_doubts,
    named_sizes,
    singled_out,
    size_facts,
    wrt_names,
)
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Given, Link
from prml_check.meaning.names.survey import Declared, Survey
from prml_check.meaning.names.variables import Variables
from prml_check.meaning.stochastic.joint import Entangled
from prml_check.meaning.stochastic.transforms import is_distributed
from prml_check.meaning.values.algebra import ANY_CONSTANT
from prml_check.meaning.values.errors import IllFormed, NoMeaning, Unsupported
from prml_check.meaning.values.lookalikes import lookalike_doubts
from prml_check.meaning.values.reader import Choice, Choices, Reader, Scope, Slight
from prml_check.meaning.values.statements import all_of, any_of
from prml_check.meaning.values.symbols import shown

_MOST_LEMMAS = 8
_MOST_OPENINGS = 32


@dataclass(frozen=True)
class Proposition:
    """All of these relations, or with `either` at least one."""

    links: tuple[Link, ...]
    either: bool = False
    for_all: tuple[Syntax, ...] = ()


@dataclass(frozen=True)
class Question:
    """Does the `goal` hold, wherever the `hypothesis` and the `conditions` do?

    Only the syntax in `own` is of the step being checked, and leaves its spans on the claim. `start` is the
    chain's first expression, from which a missing `wrt` is inferred. `excused` holds the `text_of` each
    ill-formed piece that has been blamed already.
    """

    goal: Proposition
    hypothesis: Proposition | None = None
    conditions: tuple[Syntax, ...] = ()
    own: tuple[Syntax, ...] = ()
    wrt: tuple[Syntax, ...] = ()
    start: Syntax | None = None
    excused: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Posed:
    """One reading of a question: its claim, or why it has none.

    With `doubts`, a counterexample may be the checker's own misreading. `consulted` are the choices met.
    """

    claim: Claim | NoMeaning
    choices: Choices
    consulted: dict[str, Choice]
    doubts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Context:
    """`lines` are all the steps' statements: together with the givens they show what each symbol is.

    `known` are the givens that hold from the start, and `later` those that `assume` will add. A `lenient`
    context offers more readings, as prose documents need.
    """

    def __init__(
        self, declared: Declared, known: Sequence[Given], lines: Sequence[Syntax],
        later: Sequence[Given] = (), lenient: bool = False,
    ) -> None:  # fmt: skip
        self.survey = Survey(declared, [*known, *later], lines)
        self.variables = Variables(self.survey, [*known, *later])
        self.givens, self.lenient = list(known), lenient
        self.lemmas: list[Fact] = []
        self._mentioned = self.names_in(known)
        self._built: list[tuple[Choices, Givens]] = []
        self._openings: dict[object, Reader] = {}

    def assume(self, given: Given) -> None:
        """A given about new names only is added in place; any other may change how the earlier ones read."""
        defined = [self.defines(link) for link in given.links]
        is_new = all(defined) and not self._mentioned.intersection(defined)
        self.givens.append(given)
        self._openings.clear()
        self._mentioned |= self.names_in([given])
        if is_new:
            with suppress(BadGiven, Entangled):
                for _, built in self._built:
                    built.take([given])
                return
        self._built = []

    def names_in(self, givens: Sequence[Given]) -> set[str]:
        return self.survey.lexicon.names(*(part for given in givens for part in given.statements))

    def defines(self, link: Link) -> str:
        """The name that this link would define, or ""."""
        found = defined_name(Elaborator(Scope(self.survey, self.variables), {}), link)
        return found[0].name if found else ""

    def reader(self, choices: Choices) -> Reader:
        """One that knows the givens. Raises `BadGiven`."""
        base = self._base(choices)
        reader = Elaborator(base.scope, choices)
        reader.consulted, reader.sizes = dict(base.consulted), base.sizes.copy()
        reader.implied, reader.doubts, reader.vague = dict(base.implied), list(base.doubts), list(base.vague)
        return reader

    def _base(self, choices: Choices) -> Reader:
        for made_with, built in self._built:
            if all(made_with.get(key, 0) == choices.get(key, 0) for key in built.reader.consulted):
                return built.reader
        built = Givens(Elaborator(Scope(self.survey, self.variables, self.lenient), choices))
        try:
            built.take(self.givens)
        except Entangled as error:
            return self._base(_abstracting(choices, error))
        except BadGiven as error:
            error.consulted = built.reader.consulted
            raise
        self._built.append((choices, built))
        return built.reader

    def value(self, node: Syntax, choices: Choices) -> Expr:
        """Raises `NoMeaning` or `BadGiven`."""
        reader = self.reader(choices)
        return reader.sizes.resolve(reader.expr(node), reader.implied)

    def pose(self, question: Question, choices: Choices) -> Posed:
        """Raises `BadGiven`."""
        above = _line_above(question)
        key = above, frozenset(choices.items()), question.excused, question.wrt
        opened = self._openings.get(key)
        reader = opened.fork() if opened else self.reader(choices)
        notes: list[str] = []
        try:
            if not opened:
                _open(reader, question, above)
                self._keep_opening(key, reader)
            claim = self._claim(reader, question, notes)
        except Entangled as error:
            abstracted = _abstracting(choices, error)
            return (
                self.pose(question, abstracted)
                if abstracted != choices
                else Posed(error, choices, reader.consulted)
            )
        except NoMeaning as error:
            unknown = next(iter(reader.lookalikes.values()), "")  # nor is its shape known
            fault = Unsupported(unknown, error.where) if unknown and isinstance(error, IllFormed) else error
            return Posed(fault, choices, reader.consulted, tuple(reader.doubts))
        mentioned = self.survey.lexicon.names(*_sides(question))
        doubts = [*reader.doubts, *(reason for names, reason in reader.scope.unused if names & mentioned)]
        doubts += moment_doubts(claim, choices) + lookalike_doubts(reader, claim)
        doubts += reader.vague[:1] if reader.vague and _differentiates(claim) else []
        doubts.sort(key=lambda doubt: isinstance(doubt, Slight))
        random = [shown(name) for name in self.variables.inferred if name in mentioned]
        notes += [f"{', '.join(random)} taken to be random"] if random else []
        return Posed(claim, choices, reader.consulted, tuple(doubts), tuple(notes))

    def _keep_opening(self, key: object, reader: Reader) -> None:
        """Each repair that is tried is compared with the same line above, which is read only once."""
        if not reader.ahead:
            return
        if len(self._openings) == _MOST_OPENINGS:
            self._openings.clear()
        self._openings[key] = reader.fork()

    def _claim(self, reader: Reader, question: Question, notes: list[str]) -> Claim:
        wanted = _proposition(reader, question, question.goal, notes)
        assumed = [reader.statement(condition) for condition in question.conditions]
        hypothesis = question.hypothesis and _proposition(reader, question, question.hypothesis, notes)
        if hypothesis:
            hypothesis = generalised(reader, hypothesis, wanted)
        parts = [wanted, *assumed, *([hypothesis] if hypothesis else [])]
        named_sizes(reader, parts)
        labels(reader, parts)
        facts = [*reader.scope.facts, *(Fact(part, "the step's own condition") for part in assumed)]
        facts += independence_facts(reader)
        implied = {name: traits for name, traits in reader.implied.items() if name not in reader.ever_bound}
        whole = AllOf((wanted, hypothesis or wanted, *(fact.statement for fact in facts)))
        wanted, resolved, *statements = reader.sizes.resolve(whole, implied).parts
        facts = [replace(fact, statement=new) for fact, new in zip(facts, statements, strict=True)]
        facts += [
            Fact(part) for part in (*index_ranges(AllOf((wanted, resolved))), *size_facts(reader, implied))
        ]
        return Claim(
            wanted, tuple(facts), resolved if hypothesis else None, tuple(self.lemmas[-_MOST_LEMMAS:])
        )


def _line_above(question: Question) -> Syntax | None:
    """The side that is read first, if it is an expression from another step."""
    link = next(iter(question.goal.links), None)
    is_plain = link and link.sign not in ("∈", "∉", "∼") and link.left not in question.own
    return link.left if link and is_plain and set("±∓").isdisjoint(text_of(link.left)) else None


def _open(reader: Reader, question: Question, above: Syntax | None) -> None:
    reader.excused = question.excused
    reader.wrt = wrt_names(reader, question.wrt)
    if above:
        reader.ahead[above] = reader.expr(above)


def _differentiates(claim: Claim) -> bool:
    parts = [claim.goal, claim.hypothesis or claim.goal, *(fact.statement for fact in claim.facts)]
    return any(isinstance(node, Derivative) for part in parts for node in part.walk())


def _abstracting(choices: Choices, error: Entangled) -> Choices:
    return {**choices, **{f"abstract {name}": 1 for name in error.names}}


def _sides(question: Question) -> Iterator[Syntax]:
    for link in question.goal.links + (question.hypothesis.links if question.hypothesis else ()):
        yield from (link.left, link.right)


def _proposition(reader: Reader, question: Question, proposition: Proposition, notes: list[str]) -> Statement:
    parts = [_link(reader, question, link, notes) for link in proposition.links]
    statement = any_of(parts) if proposition.either else all_of(parts)
    return for_all(reader, statement, (), proposition.for_all) if proposition.for_all else statement


def _link(reader: Reader, question: Question, link: Link, notes: list[str]) -> Statement:
    if link.sign in ("∈", "∉"):
        return reader.link(link)
    if link.sign == "∼":
        return is_distributed(reader, link.left, link.right)

    def version(plus_minus: int) -> Statement:
        reader.plus_minus, sides = plus_minus, []
        for side in (link.left, link.right):
            reader.keeps_spans = side in question.own
            sides.append(reader.ahead.pop(side) if side in reader.ahead else reader.expr(side))
        reader.keeps_spans = False
        if not link.sign:  # only the shapes are asked about
            return Relation("=", sides[0], sides[0])
        is_loose = link.sign in ("+", "∝") or any(ANY_CONSTANT in side.free for side in sides)
        wrt = reader.wrt or (inferred_wrt(reader, question.start or link.left, sides) if is_loose else ())
        if wrt and not reader.wrt:
            notes.append(f"constants taken to be free of {', '.join(map(shown, wrt))}")
            sides, wrt = singled_out(reader, question.start or link.left, sides, wrt)
        return goal(reader, link.sign, sides[0], sides[1], link.right, wrt)

    reader.saw_plus_minus = False
    versions = [version(1)]
    versions += [version(-1)] if reader.saw_plus_minus else []
    reader.plus_minus = 1
    return any_of(versions) if question.hypothesis else all_of(versions)
