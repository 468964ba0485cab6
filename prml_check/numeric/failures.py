"""Why an expression has no value in an instance."""

from prml_check.maths.expr import Node


class NoValueError(Exception):
    """The instance tells nothing."""


class UndefinedError(NoValueError):
    """Outside the domain of `node`, if it is known which."""

    def __init__(self, node: Node | None = None) -> None:
        self.node = node


class DivergentError(UndefinedError):
    """A sum, integral or limit that was seen to have no finite value. `sign` is that of ±∞, or else 0."""

    def __init__(self, reason: str, sign: int = 0) -> None:
        super().__init__()
        self.reason, self.sign = reason, sign


class StuckError(NoValueError):
    """There may be a value, but no method reached it. The message is for the author."""


class ImpreciseError(StuckError):
    def __init__(self) -> None:
        super().__init__("its values could not be computed precisely enough to compare")


class TooLargeError(StuckError):
    def __init__(self) -> None:
        super().__init__("a number in it is too large to compute")


class TooMuchError(Exception):
    """Out of work: a smaller instance may do."""


class OffTableError(Exception):
    """A density that is known only at the nodes of a table was wanted between them."""


class JointGrewError(Exception):
    """A joint took in one more member of a family, so whatever was computed from it is stale."""
