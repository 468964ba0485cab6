"""What a row does in a derivation, as far as its syntax tells: start, continue, or follow by an arrow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from prml_check.latex import symbols
from prml_check.latex.parser import parse
from prml_check.latex.syntax import Blank, Clause, Relations, Row, Syntax, Unreadable
from prml_check.meaning.context import Proposition
from prml_check.meaning.names.links import EQUALS, Link, links_of, split_conditions
from prml_check.model import Macro

ARROWS = frozenset(symbols.ARROWS.values())
APPROXIMATE = frozenset("≈→←≪≫∼")
_SIGN = re.compile(r"\\[a-zA-Z]+|.", re.S)


@dataclass(frozen=True)
class Move:
    """Statements side by side (with `either`, alternatives), and the arrow that leads to them, if any."""

    arrow: str
    statements: tuple[Syntax, ...]
    either: bool = False
    conditions: tuple[Syntax, ...] = ()

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(link for statement in self.statements for link in links_of(statement))

    @property
    def continues(self) -> bool:
        return bool(self.links) and isinstance(self.links[0].left, Blank)

    @property
    def follows(self) -> bool:
        """Whether it is a relation after an arrow."""
        return bool(self.arrow and self.links) and not self.continues

    @property
    def proposition(self) -> Proposition:
        return Proposition(self.links, self.either)

    @property
    def operands(self) -> tuple[Syntax, ...]:
        return tuple(side for link in self.links for side in (link.left, link.right)) or self.statements


def moves_of(row: Row, leading_arrow: str = "") -> list[Move]:
    """`leading_arrow` is one that ended the row above."""
    groups: list[list[Clause]] = []
    for clause in row.clauses:
        if not groups or clause.link in ARROWS:
            groups.append([])
        groups[-1].append(clause)
    moves: list[Move] = []
    for group in groups:
        statements, conditions = split_conditions(tuple(group))
        arrow = group[0].link if group[0].link in ARROWS else "" if moves else leading_arrow
        moves.append(Move(arrow, statements, any(clause.link == "or" for clause in group), conditions))
    return moves


def salvage(tex: str, macros: Sequence[Macro]) -> Move | None:
    """An unreadable row up to its first relation, which tells where it stands in the chain."""
    cuts = [
        match.end()
        for match in _SIGN.finditer(tex[:2000])
        if match[0] in symbols.RELATIONS or match[0] in symbols.ARROWS
    ]
    for cut in cuts[:8]:
        try:
            moves = moves_of(parse(tex[:cut] + " 0", macros))
        except Unreadable:
            continue
        if moves and (moves[0].arrow or isinstance(moves[0].statements[0], Relations)):
            return moves[0]
    return None


def weakest(*signs: str) -> str:
    """The relation across several steps, or "" if there is none. "+" is equality up to a constant."""
    return reduce(_then, ("=" if sign in EQUALS or sign == "⇔" else sign for sign in signs))


def _then(first: str, second: str) -> str:
    if "=" in (first, second):
        return second if first == "=" else first
    if first == second and first != "≠":
        return first
    return {frozenset("<≤"): "<", frozenset(">≥"): ">"}.get(frozenset((first, second)), "")
