"""Why some LaTeX that was read has no value."""

from prml_check.latex.syntax import Syntax


class NoMeaning(Exception):
    """`where` is the smallest piece of syntax known to hold the cause."""

    def __init__(self, message: str, where: Syntax | None = None) -> None:
        super().__init__(message)
        self.message, self.where = message, where


class IllFormed(NoMeaning):
    """The mathematics is at fault, as when shapes don't fit."""


class Unsupported(NoMeaning):
    """The mathematics may well be right, but it is beyond the checker."""
