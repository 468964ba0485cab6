"""A derivation read into moves, with what each step adds to the givens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from prml_check.check.chain import Role
from prml_check.check.moves import Move, moves_of
from prml_check.latex.parser import parse
from prml_check.latex.syntax import Relations, Sign, Syntax, Unreadable
from prml_check.maths.kinds import Kind
from prml_check.meaning.calls import is_reserved_name
from prml_check.meaning.context import Context, Proposition
from prml_check.meaning.names.forms import factors, listed, text_of
from prml_check.meaning.names.links import EQUALS, Given, Link
from prml_check.meaning.names.survey import head_of
from prml_check.meaning.reading import read_declarations, read_given, read_symbols
from prml_check.meaning.stochastic.densities import named_law
from prml_check.model import Derivation, Span


@dataclass(frozen=True)
class Loan:
    """What a derivation hands to those that use it. `proved` are results that follow from the rest."""

    declared: tuple[tuple[Syntax, Kind], ...] = ()
    givens: tuple[Given, ...] = ()
    proved: tuple[tuple[Proposition, str], ...] = ()


@dataclass
class Entry:
    """One step. `definition` is what it defines, if its left side has no meaning yet."""

    moves: list[Move] = field(default_factory=list)
    error: Unreadable | None = None
    arrow_above: str = ""
    givens: list[Given] = field(default_factory=list)
    role: Role = field(default_factory=Role)
    definition: Given | None = None


def as_given(proposition: Proposition, source: str, conditions: tuple[Syntax, ...] = ()) -> Given:
    def relation(link: Link) -> Syntax:
        return Relations(link.right.span, (link.left, link.right), (Sign(link.right.span, link.sign),))

    statements = tuple(map(relation, proposition.links))
    return Given(statements, source, conditions, proposition.for_all, proposition.either)


def read_moves(tex: str, derivation: Derivation, arrow_above: str) -> tuple[list[Move], str]:
    """A step's moves and the arrow that ends it. Raises `Unreadable`."""
    row = parse(tex, derivation.macros)
    if not row.clauses:
        raise Unreadable("there is no mathematics in this step", Span(0, len(tex)))
    return moves_of(row, arrow_above), row.trailing_arrow


def _introduces(context: Context, link: Link, mentioned: set[str]) -> bool:
    """Whether it gives a new variable a distribution, or a value to `Δx` or to an acronym such as `MSE`."""
    names, parts = context.survey.lexicon.names(link.left), factors(link.left)
    if link.sign == "∼":
        return (
            bool(named_law(link.right) and context.survey.ref(listed(link.left)[0])) and not names & mentioned
        )
    is_word = all(before.span.end == after.span.start for before, after in pairwise(parts))
    is_acronym = (
        is_word and all(re.fullmatch("[A-Z]", text_of(part)) for part in parts) and set(names) != {"I"}
    )
    is_change = len(parts) == 2 and text_of(parts[0]) == "Δ" and context.survey.ref(parts[1]) is not None
    if link.sign not in EQUALS or len(parts) < 2 or not (is_acronym or is_change):
        return False
    unknown = {"Δ"} if is_change else names
    return bool(unknown - mentioned - context.survey.lexicon.names(link.right))


class Script:
    """Raises `InputError`."""

    def __init__(self, derivation: Derivation, loans: Sequence[Loan]) -> None:
        file, macros = derivation.file, derivation.macros
        self.declared = [pair for loan in loans for pair in loan.declared]
        self.declared += read_declarations(derivation.symbols, file, macros)
        borrowed = dict.fromkeys(given for loan in loans for given in loan.givens)
        self.givens = [*(read_given(tex, file, macros) for tex in derivation.given)]
        self.givens += [replace(given, imported=True) for given in borrowed]
        self.wrt = read_symbols(derivation.wrt, file, macros)
        self.entries: list[Entry] = []
        arrow = ""
        for step in derivation.steps:
            role = Role(
                step.premise,
                for_all=read_symbols(step.for_all, file, macros),
                wrt=read_symbols(step.wrt, file, macros),
            )
            entry = Entry(
                arrow_above=arrow, givens=[read_given(tex, file, macros) for tex in step.given], role=role
            )
            try:
                entry.moves, arrow = read_moves(step.tex.text, derivation, arrow)
            except Unreadable as error:
                entry.error, arrow = error, ""
            self.entries.append(entry)
        self.context = self._context()
        if self._find_definitions():
            self.context = self._context()

    def _context(self) -> Context:
        moves = [move for entry in self.entries for move in entry.moves]
        lines = [part for move in moves for part in move.statements + move.conditions]
        later = [given for entry in self.entries for given in (*entry.givens, entry.definition) if given]
        return Context(self.declared, self.givens, lines, later)

    def _find_definitions(self) -> bool:
        """A name has a meaning once a given or an earlier step mentions it."""
        context = self.context
        mentioned = context.names_in(self.givens)
        for number, entry in enumerate(self.entries, 1):
            mentioned |= context.names_in(entry.givens)
            first = entry.moves[0] if entry.moves else None
            link = (
                first.links[0] if first and first.links and not first.arrow and not first.continues else None
            )
            name = context.defines(link) if link and head_of(link.left) else ""
            if first and link and name and not is_reserved_name(factors(link.left)):
                is_new = name not in mentioned | context.survey.lexicon.names(link.right)
                is_new = is_new and name.rstrip("_′") not in {
                    other.rstrip("_") for other in mentioned if "′" in name
                }
                if is_new or link.sign == "≔":
                    entry.definition = as_given(
                        Proposition((link,)), f"the definition in step {number}", first.conditions
                    )
            if first and link and not name and _introduces(context, link, mentioned):
                entry.definition = as_given(Proposition((link,)), f"step {number}", first.conditions)
            for move in entry.moves:
                mentioned.update(*map(context.survey.lexicon.names, move.statements))
        return any(entry.definition for entry in self.entries)
