"""What the numeric judge can say of a claim."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prml_check.numeric.instance import Instance


@dataclass(frozen=True)
class _Finding:
    work: int = field(default=0, kw_only=True, repr=False, compare=False)  # that it took to reach


@dataclass(frozen=True)
class Held(_Finding):
    """True in this many instances. `narrowed`: in some other, only the left side was defined."""

    instances: int
    narrowed: bool = False


@dataclass(frozen=True)
class Refuted(_Finding):
    """False in `instance`. `reason` is "" for a plain counterexample, else e.g. "the integral diverges"."""

    reason: str
    instance: Instance = field(repr=False, compare=False)


@dataclass(frozen=True)
class Unsettled(_Finding):
    """`reason` tells the author what stopped the check.

    `vacuous`: no instance of the facts was found, or none in which both sides are defined, so a proof
    would be empty. `contradictory`: there can be none.
    """

    reason: str
    vacuous: bool = False
    contradictory: bool = False


Finding = Held | Refuted | Unsettled
