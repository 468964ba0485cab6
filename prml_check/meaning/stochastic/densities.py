"""Named distributions: `\\mathcal{N}(x \\mid \\mu, \\sigma^2)`."""

from collections.abc import Sequence
from dataclasses import replace

from prml_check.latex.syntax import Group, Syntax
from prml_check.maths.distributions import Argument, Rank, lookup
from prml_check.maths.expr import MINUS_ONE, ONE, ZERO, Density, Expr, Identity, Pow, Shape, Zeros, sizes
from prml_check.meaning.names.forms import arguments, factors, scripts_of, sides_of_bar
from prml_check.meaning.names.notation import distribution_name
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import IllFormed, Unsupported
from prml_check.meaning.values.reader import Reader


def is_density(reader: Reader, head: Syntax, call: Group) -> bool:
    """A single italic letter, as in `N(x - 1)`, needs a bar or semicolon to be a distribution."""
    ref = reader.survey.ref(head)
    if not ref or not distribution_name(head) or ref.name in reader.survey.defined_functions:
        return False
    if distribution_name(head) in ("B", "Γ", "t") and "|" not in call.separators:
        return False
    return bool(sides_of_bar(call)[1]) and not reader.survey.kind(ref).function


def named_law(written: Syntax) -> tuple[Syntax, tuple[Syntax, ...]] | None:
    """The name and parameters of what stands after a ∼: `N(0, 1)`, `N(x | 0, 1)`, `χ²_k`."""
    head, *rest = factors(written)
    call, degrees = arguments(rest[0]) if len(rest) == 1 else None, scripts_of(head)[0]
    if not distribution_name(head):
        return None
    if call:
        return head, sides_of_bar(call)[1] or call.items
    return (head, (degrees,)) if degrees and not rest else None


def density(reader: Reader, head: Syntax, call: Group) -> Density:
    values, parameters = sides_of_bar(call)
    if len(values) != 1:
        raise Unsupported("a distribution is evaluated at several values", call)
    return density_at(reader, head, reader.expr(values[0]), parameters)


def density_at(reader: Reader, head: Syntax, value: Expr, written: Sequence[Syntax]) -> Density:
    name, parameters = distribution_name(head), [reader.expr(item) for item in written]
    if value == ZERO and parameters[0].shape:
        value = Zeros(parameters[0].shape)
    if isinstance(value, Zeros):
        reader.sizes.unify(value.dims.columns, ONE)
        value = replace(value, dims=Shape(value.dims.rows, ONE))
    row = lookup(name, algebra.rank(value), len(parameters))
    if row is None:
        raise Unsupported(
            f"no distribution {name} of {reader.sizes.describe(value)} has {len(parameters)} parameters", head
        )
    if (
        len(parameters) == 2
        and row.parameters[0].rank > algebra.rank(parameters[0]) < algebra.rank(parameters[1]) == 1
    ):
        parameters.reverse()  # Mult(m | N, μ)
    size = sizes(value).rows
    value, *parameters = (
        _fitted(reader, argument, expr, size, head)
        for argument, expr in zip((row.value, *row.parameters), (value, *parameters), strict=True)
    )
    return row.at(value, parameters)


def _fitted(reader: Reader, argument: Argument, expr: Expr, size: Expr, where: Syntax) -> Expr:
    """Also notes what standing in this place implies of a symbol."""
    shape = {Rank.VECTOR: Shape(size, ONE), Rank.MATRIX: Shape(size, size)}.get(argument.rank)
    wanted = Zeros(shape) if shape else ZERO
    if expr == ZERO:
        return wanted
    if not algebra.fits(reader, expr, wanted):
        shapes = reader.sizes.describe(expr), reader.sizes.describe(wanted)
        raise IllFormed(f"gives a distribution {shapes[0]} where it takes {shapes[1]}", where, expr)
    reader.imply(expr.base if isinstance(expr, Pow) and expr.exponent == MINUS_ONE else expr, argument.traits)
    if isinstance(expr, Zeros | Identity):
        return replace(expr, dims=shape) if shape else ZERO if isinstance(expr, Zeros) else ONE
    return expr
