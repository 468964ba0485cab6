"""The options that every checking command takes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer
from typer import Option


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    HTML = "html"


@dataclass(frozen=True)
class Options:
    format: Annotated[Format, Option("--format", help="What to print on standard output.")] = Format.TEXT
    diff: Annotated[bool, Option("--diff", help="Print the repairs as a patch for `git apply`.")] = False
    strict: Annotated[
        bool | None, Option("--strict/--no-strict", help="Also fail on undecided and unreadable steps.")
    ] = None
    allow_errata: Annotated[
        bool | None,
        Option("--allow-errata/--no-allow-errata", help="Let a wrong step pass if its erratum holds."),
    ] = None
    undecided: Annotated[bool, Option("--undecided", help="List a document's undecided steps too.")] = False
    steps: Annotated[bool, Option("--steps", help="Show every step with its verdict.")] = False
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = False
    watch: Annotated[bool, Option("--watch", help="Check again whenever a file is saved.")] = False
    jobs: Annotated[
        int | None, Option("--jobs", "-j", min=1, metavar="N", help="Use at most N cores, not all.")
    ] = None


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of `Options` in place of the command's first parameter."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = inspect.signature(Options).parameters

    @wraps(command)
    def gather(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in shared})
        if options.diff and options.format is not Format.TEXT:
            raise typer.BadParameter(
                "a patch is a format of its own; leave out --format", param_hint="--diff"
            )
        command(options, **arguments)

    parameters = [*own, *shared.values()]
    gather.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gather.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gather
