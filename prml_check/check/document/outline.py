"""Lays a document's rows out as chains, and says what each relation might be claiming."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from prml_check.latex.syntax import Blank, Clause, Relations, Row, Syntax
from prml_check.meaning.names.forms import text_of, written
from prml_check.meaning.names.links import EQUALS, is_range, links_of, split_conditions
from prml_check.meaning.names.notation import distribution_name
from prml_check.meaning.names.survey import head_of
from prml_check.model import Step

_LARGEST_BOUND = 6  # nodes


class Role(Enum):
    OPENS = auto()  # the first relation of a chain: as likely a definition or an equation as an identity
    CONTINUES = auto()


@dataclass(frozen=True, eq=False)
class Line:
    """One side of a relation, and the step (from 0) where it stands. An unreadable one has no `tree`."""

    step: int
    tree: Syntax | None

    @property
    def is_zero(self) -> bool:
        return self.tree is not None and text_of(self.tree) in ("0", "𝟎")

    @property
    def differentiates(self) -> bool:
        return self.tree is not None and any(mark in text_of(self.tree) for mark in "∂∇")


@dataclass(eq=False)
class Chain:
    """`signs[i]` stands between `lines[i]` and `lines[i + 1]`."""

    lines: list[Line]
    display: int
    signs: list[str] = field(default_factory=list)
    conditions: tuple[Syntax, ...] = ()
    arrow: str = ""  # what leads to it from the chain before
    before: Chain | None = None  # the chain before it, if an arrow or only a line break is between
    resumes: Chain | None = None  # the last chain with the same left side

    @property
    def head(self) -> str:
        tree = self.lines[0].tree
        return text_of(tree) if tree and any(map(written, tree.walk())) and text_of(tree) != "𝟎" else ""

    def role(self, link: int) -> Role:
        """In `w = m = …` both relations only name things, and in `0 < x < 1` both only set a range."""
        is_in_one_row = self.lines[0].step == self.lines[link + 1].step
        is_naming = link == 0 or (link == 1 and is_in_one_row and all(map(_is_a_name, self.lines[:2])))
        is_list = any(line.tree and text_of(line.tree) in ("…", "∞", "−∞") for line in self.lines)
        is_range = is_in_one_row and (is_list or (link < 3 and set(self.signs[: link + 1]) <= set("<≤>≥")))
        return Role.OPENS if is_naming or is_range else Role.CONTINUES

    @property
    def is_a_range(self) -> bool:
        """Like `0 < x < 1`, which claims nothing."""
        sizes = (sum(1 for _ in line.tree.walk()) for line in self.lines if line.tree)
        return set(self.signs) <= set("<≤>≥") and all(size <= _LARGEST_BOUND for size in sizes)

    @property
    def is_a_case(self) -> bool:
        """Like `f(y) = z  if y = 0`: the same left side may have another value in the next row."""
        links = (link for condition in self.conditions for link in links_of(condition))
        return any(not is_range(link) for link in links)

    @property
    def is_under_its_neighbour(self) -> bool:
        """Whether the chain before it is in the same display."""
        return self.before is not None and self.before.display == self.display

    @property
    def is_equation(self) -> bool:
        return bool(self.signs) and set(self.signs) <= EQUALS


def _is_a_name(line: Line) -> bool:
    head, call = (line.tree and head_of(line.tree)) or (None, None)
    is_long = call is not None and any(sum(1 for _ in item.walk()) > _LARGEST_BOUND for item in call.items)
    return head is not None and not distribution_name(head) and not is_long


def outline(steps: Sequence[Step], rows: Sequence[Row | None]) -> list[Chain]:
    layout = _Layout()
    for number, (step, row) in enumerate(zip(steps, rows, strict=True)):
        layout.display += bool(step.setting and step.setting.opens_display)
        if row is None:
            layout.add_unreadable(number)
        else:
            layout.add(number, row)
    return layout.chains


class _Layout:
    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self.display = 0
        self.arrow = ""
        self.by_head: dict[str, Chain] = {}

    def add_unreadable(self, step: int) -> None:
        """It stands in a chain, so that no step leaps over it unawares."""
        last = self.chains[-1] if self.chains else None
        if last and last.display == self.display:
            last.signs.append("=")
            last.lines.append(Line(step, None))
        else:
            self.chains.append(Chain([Line(step, None)], self.display))
        self.arrow = ""

    def add(self, step: int, row: Row) -> None:
        statements, conditions = split_conditions(row.clauses)
        for clause in row.clauses:
            if clause.body in statements:
                self._add_clause(step, clause, clause is row.clauses[0])
                self.chains[-1].conditions += conditions
        self.arrow = row.trailing_arrow

    def _add_clause(self, step: int, clause: Clause, is_first: bool) -> None:
        body = clause.body
        operands = list(body.operands) if isinstance(body, Relations) else [body]
        signs = [sign.text for sign in body.signs] if isinstance(body, Relations) else []
        arrow = clause.link if clause.link in ("⇔", "⇒", "⇐") else self.arrow * is_first
        last = self.chains[-1] if self.chains else None
        if isinstance(operands[0], Blank) and last:
            chain = last
        elif last and arrow and not signs:
            chain, signs, operands = last, ["≈"], [body, body]
        else:
            chain = self._open(step, operands[0], arrow, last if is_first or arrow else None)
        chain.signs += signs
        chain.lines += [Line(step, operand) for operand in operands[1:]]
        if chain.head and chain.signs:
            self.by_head[chain.head] = chain

    def _open(self, step: int, left: Syntax, arrow: str, last: Chain | None) -> Chain:
        chain = Chain([Line(step, None if isinstance(left, Blank) else left)], self.display, arrow=arrow)
        chain.resumes = self.by_head.get(chain.head)
        chain.before = last if last and (arrow or self.display - last.display <= 1) else None
        self.chains.append(chain)
        return chain
