"""Statements as syntax: one relation between two sides, and the givens made of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from prml_check.latex.syntax import Blank, Clause, Group, Relations, Syntax
from prml_check.meaning.names.forms import listed, sign_of, unwrapped

EQUALS = frozenset("=≔≡")


class Link(NamedTuple):
    sign: str
    left: Syntax
    right: Syntax


def links_of(statement: Syntax) -> Iterator[Link]:
    """`0 < a, b < 1` is four links. The sides of ⊥ and ∼, and a range `i = 1, …, N`, stay whole."""
    statement = unwrapped(statement)
    if not isinstance(statement, Relations):
        return
    for at, sign in enumerate(statement.signs):
        left, right = statement.operands[at : at + 2]
        if sign.text == "⊥" or has_dots(left):
            yield Link(sign.text, left, right)
            continue
        rights = (right,) if sign.text in "∈∉∼" or has_dots(right) else _bare_list(right)
        yield from (Link(sign.text, one, other) for one in _bare_list(left) for other in rights)


def _bare_list(node: Syntax) -> tuple[Syntax, ...]:
    return listed(node) if isinstance(node, Group) and not node.opening else (node,)


def has_dots(node: Syntax) -> bool:
    return isinstance(node, Group) and any(sign_of(item) == "…" for item in node.items)


def is_range(link: Link) -> bool:
    """`i = 1, …, N` or `i ∈ {1, …, N}`."""
    bare = isinstance(link.right, Group) and link.right.opening in ("", "{")
    return link.sign in "=∈" and bare and has_dots(link.right) and not isinstance(link.left, Blank)


@dataclass(frozen=True, eq=False)
class Given:
    """Statements that hold, all of them or (with `either`) at least one, wherever the `conditions` do.

    `file` and `line` say where to report a fault in it. An `imported` given yields to a local one.
    """

    statements: tuple[Syntax, ...]
    source: str
    conditions: tuple[Syntax, ...] = ()
    for_all: tuple[Syntax, ...] = ()
    either: bool = False
    file: str = field(default="", kw_only=True)
    line: int = field(default=1, kw_only=True)
    imported: bool = field(default=False, kw_only=True)

    @property
    def links(self) -> list[Link]:
        return [link for statement in self.statements for link in links_of(statement)]


def split_conditions(clauses: tuple[Clause, ...]) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    """The statements of a row, and the conditions after them: `x_i = 0 \\quad (i ≠ j)`."""
    statements: list[Syntax] = []
    conditions: list[Syntax] = []
    for clause in clauses:
        is_condition = clause.link == "for" or (conditions and clause.link == "and")
        is_condition = statements and (is_condition or any(map(is_range, links_of(clause.body))))
        (conditions if is_condition else statements).append(clause.body)
    return tuple(statements), tuple(conditions)
