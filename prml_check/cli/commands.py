"""The commands and their help. The machinery is imported only once one of them runs."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from prml_check import __version__
from prml_check.cli.options import Options, with_options

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 if nothing is wrong, 1 if a step is, 2 for a wrong call or a faulty file.",
)

_DEFAULT_FOLDER = "By default ./equations, or else the set that ships with prml-check."


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"prml-check {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check LaTeX derivations step by step, and point at the one that is wrong."""


@app.command("all")
@with_options
def check_all(
    options: Options,
    folder: Annotated[Path | None, Argument(metavar="DIR", help=_DEFAULT_FOLDER)] = None,
) -> None:
    """Check every derivation in a folder."""
    from prml_check.cli.session import Target, equations_folder, run

    run(Target(folder or equations_folder()), options)


@app.command("eq")
@with_options
def check_ids(
    options: Options,
    ids: Annotated[list[str], Argument(metavar="ID", help="1.69 also takes in 1.69-1, 1.69-2, ...")],
    folder: Annotated[Path | None, Option("--dir", metavar="DIR", help=_DEFAULT_FOLDER)] = None,
) -> None:
    """Show derivations step by step, with each verdict."""
    from prml_check.cli.session import Target, equations_folder, run

    run(Target(folder or equations_folder(), ids=ids), replace(options, steps=True))


@app.command("check")
@with_options
def check_paths(
    options: Options,
    paths: Annotated[
        list[Path], Argument(metavar="PATH", readable=False, help="Files or folders; - is standard input.")
    ],
    macros: Annotated[
        list[Path] | None,
        Option(
            "--macros",
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="LaTeX macros to expand; repeatable.",
        ),
    ] = None,
) -> None:
    """Check YAML, Markdown, LaTeX, notebook or text files."""
    from prml_check.cli.session import Target, run

    if options.watch and Path("-") in paths:
        raise typer.BadParameter("standard input can't be watched", param_hint="--watch")
    run(Target(paths=paths, macros=macros or ()), options)


@app.command("hook")
@with_options
def check_commit(
    options: Options,
    paths: Annotated[list[Path] | None, Argument(metavar="FILE", help="The files being committed.")] = None,
    folder: Annotated[Path, Option("--dir", metavar="DIR", help="Where the derivations are.")] = Path(
        "equations"
    ),
) -> None:
    """Check a commit: its files, and every derivation that git tracks."""
    from prml_check.cli.session import Target, run

    run(Target(folder, paths or (), tracked=True), options)


@app.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of derivation files, for editors."""
    import json

    from prml_check.sources.schema import json_schema

    print(json.dumps(json_schema(), indent=2))
