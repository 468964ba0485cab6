"""Checks LaTeX derivations step by step, and points at the one that is wrong."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prml_check.api import Result, Verdict, check_file, check_steps, check_text, to_sympy

__version__ = "0.1.0"
__all__ = ["Result", "Verdict", "check_file", "check_steps", "check_text", "to_sympy"]


def __getattr__(name: str) -> object:
    """Loads the API on first use, since the command line starts through this file too."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from prml_check import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
