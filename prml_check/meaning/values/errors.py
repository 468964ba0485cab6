"""Why some LaTeX that was read has no value."""

from prml_check.latex.syntax import Syntax
from prml_check.maths.expr import Expr


class NoMeaning(Exception):
    """`where` is the smallest piece of syntax known to hold the cause."""

    def __init__(self, message: str, where: Syntax | None = None) -> None:
        super().__init__(message)
        self.message, self.where = message, where


class IllFormed(NoMeaning):
    """The mathematics is at fault, as when shapes don't fit.

    The message reads on from "it". `clash` are the places, in the step itself, of the parts that don't fit.
    """

    def __init__(self, message: str, where: Syntax | None = None, *parts: Expr) -> None:
        super().__init__(message, where)
        self.clash = tuple(part.span for part in parts if part.span)


class Unsupported(NoMeaning):
    """The mathematics may well be right, but it is beyond the checker."""


class Pointless(Unsupported):
    """In this reading there is nothing to check, so the author meant another, if there is one."""
