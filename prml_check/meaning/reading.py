"""From the LaTeX of declarations and givens to what a `Context` takes."""

from collections.abc import Mapping, Sequence

from prml_check.latex.parser import parse
from prml_check.latex.syntax import Group, Syntax, Unreadable
from prml_check.maths.expr import Expr
from prml_check.maths.kinds import Kind, read_kind
from prml_check.meaning.context import Context
from prml_check.meaning.names.forms import written
from prml_check.meaning.names.links import Given, links_of, split_conditions
from prml_check.meaning.names.survey import head_of
from prml_check.model import Declaration, InputError, Macro, Tex


def _statements(tex: Tex, file: str, macros: Sequence[Macro]) -> list[Syntax]:
    try:
        return [clause.body for clause in parse(tex.text, macros).clauses]
    except Unreadable as error:
        raise _unreadable(tex, file, error) from error


def _unreadable(tex: Tex, file: str, error: Unreadable) -> InputError:
    return InputError(file, tex.locate(error.span.start)[0], f"can't read `{tex.text[:80]}`: {error.message}")


def read_symbols(texts: Sequence[Tex], file: str, macros: Sequence[Macro] = ()) -> tuple[Syntax, ...]:
    """The symbols of a declaration, `wrt` or `for_all`, each of which may list several."""
    found: list[Syntax] = []
    for tex in texts:
        for body in _statements(tex, file, macros):
            items = body.items if isinstance(body, Group) and not body.opening else (body,)
            heads = [head_of(item) for item in items]
            if not all(heads):
                cure = "put commas between several, and `\\mathrm` around a word"
                raise InputError(file, tex.line, f"`{tex.text[:80]}` is not a symbol; {cure}")
            found += [head[0] for head in heads if head and written(head[0])]
    return tuple(found)


def read_declarations(
    declarations: Sequence[Declaration], file: str, macros: Sequence[Macro] = ()
) -> list[tuple[Syntax, Kind]]:
    declared = []
    for symbols, words in declarations:
        try:
            kind = read_kind(words)
        except ValueError as error:
            raise InputError(file, symbols.line, str(error)) from error
        for size in kind.sizes:
            if len(_statements(Tex(size, symbols.anchors[:1]), file, ())) != 1 or any(
                links_of(parse(size).clauses[0].body)
            ):
                raise InputError(file, symbols.line, f"unknown kind `{words}`: `{size}` is not a size")
        declared += [(symbol, kind) for symbol in read_symbols([symbols], file, macros)]
    return declared


def read_given(tex: Tex, file: str, macros: Sequence[Macro] = (), imported: bool = False) -> Given:
    try:
        clauses = parse(tex.text, macros).clauses
    except Unreadable as error:
        raise _unreadable(tex, file, error) from error
    statements, conditions = split_conditions(clauses)
    either = any(clause.link == "or" for clause in clauses)
    return Given(
        statements,
        " ".join(tex.text.split()),
        conditions,
        (),
        either,
        file=file,
        line=tex.line,
        imported=imported,
    )


def read_expression(tex: str, symbols: Mapping[str, str]) -> Expr:
    """Raises `Unreadable`, `NoMeaning`, or `InputError` for a faulty declaration."""
    row = parse(tex)
    if len(row.clauses) != 1:
        raise Unreadable("expected one expression", row.span)
    declared = read_declarations([Declaration(Tex(name), kind) for name, kind in symbols.items()], "<string>")
    return Context(declared, (), [row.clauses[0].body]).value(row.clauses[0].body, {})
