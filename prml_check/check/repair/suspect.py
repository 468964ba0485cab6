"""What the search for a repair is told of a flagged step."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from prml_check.check.chain import Outcome
from prml_check.check.readings import Judge
from prml_check.latex.syntax import Unreadable
from prml_check.model import Derivation, StepResult


@dataclass(frozen=True)
class Suspect:
    """`outcome` is None if the step is unreadable (then see `error`).

    `retry` checks other LaTeX in its place, with some judge and in at most so many readings, and gives None
    if that is unreadable. `leads_on` says whether the next step would then follow. `neighbours` are the
    LaTeX of the step that it was compared with and of the next.
    """

    tex: str
    result: StepResult
    outcome: Outcome | None
    error: Unreadable | None
    retry: Callable[[str, Judge, int], Outcome | None]
    leads_on: Callable[[str], bool]
    neighbours: tuple[str, str]
    derivation: Derivation
    most_cost: float = inf  # of an edit that is of any use
