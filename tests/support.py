"""Short ways for tests to state a claim or check a derivation."""

from textwrap import dedent

from prml_check.check.derivation import check_derivation
from prml_check.check.moves import moves_of
from prml_check.latex.parser import parse
from prml_check.meaning.context import Context, Question
from prml_check.meaning.reading import read_declarations, read_given, read_symbols
from prml_check.meaning.values.errors import NoMeaning
from prml_check.model import Declaration, InputError, Tex
from prml_check.sources.yaml_file import read_derivations


def claim(goal, given=(), symbols=None, wrt=(), hypothesis=None):
    """The first reading of `goal`. Raises `NoMeaning` if it has none."""
    moves = [moves_of(parse(tex))[0] for tex in (goal, hypothesis) if tex]
    declared = read_declarations(
        [Declaration(Tex(name), kind) for name, kind in (symbols or {}).items()], "test"
    )
    givens = [read_given(Tex(tex), "test") for tex in given]
    context = Context(declared, givens, [statement for move in moves for statement in move.statements])
    question = Question(
        moves[0].proposition,
        moves[1].proposition if hypothesis else None,
        moves[0].conditions,
        moves[0].operands,
        read_symbols([Tex(tex) for tex in wrt], "test"),
    )
    found = context.pose(question, {}).claim
    if isinstance(found, NoMeaning):
        raise found
    return found


def check(text):
    """The results for the last derivation in some YAML, which may use the others."""
    derivations, problems = read_derivations(dedent(text), "test.yaml")
    if problems:
        raise InputError(problems[0].file, problems[0].line, problems[0].message)
    return check_derivation(derivations[-1], {each.id: each for each in derivations})


def verdicts(text):
    """One word for each step; `holds` stands for proved or tested."""
    return " ".join("holds" if result.verdict.holds else result.verdict for result in check(text))
