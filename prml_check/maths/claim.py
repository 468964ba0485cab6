"""The question that is put to a judge."""

from dataclasses import dataclass

from prml_check.maths.expr import Statement


@dataclass(frozen=True)
class Fact:
    """`source` is the LaTeX that stated it, or "" for one that goes without saying (an index's range)."""

    statement: Statement
    source: str = ""


@dataclass(frozen=True)
class Claim:
    """`goal` is true wherever the `facts` and the `hypothesis` are, and everything in them is defined.

    A ⇒ B has the hypothesis A and the goal B; A ⇔ B is two claims. `lemmas` are already proved from the
    facts: they may shorten a proof, and constrain nothing.
    """

    goal: Statement
    facts: tuple[Fact, ...] = ()
    hypothesis: Statement | None = None
    lemmas: tuple[Fact, ...] = ()
