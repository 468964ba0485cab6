"""Builds a value that has a symbol's shape and traits out of free numbers."""

from __future__ import annotations

from collections.abc import Callable

from flint import arb, arb_mat

from prml_check.maths.expr import Call, Sym, Trait
from prml_check.numeric.balls import Value, cholesky, has_zero, identity, invert
from prml_check.numeric.domains import POSITIVE, REAL, Domain, domain_of
from prml_check.numeric.failures import UndefinedError
from prml_check.numeric.instance import Cell, Index, Role
from prml_check.numeric.scope import Scope

# A position is () or (row, column) where the number is the entry itself, and longer where it is not.
Position = tuple[int | str, ...]
Source = Callable[[Position, Domain], arb]


def assemble(symbol: Sym | Call, scope: Scope, number: Source) -> Value:
    traits = symbol.traits
    if symbol.dims is None:
        return number((), domain_of(traits))
    rows, columns = scope.size(symbol.dims)
    domain = domain_of(traits, scalar=False)

    def fill(entry: Callable[[int, int], arb | int], height: int = rows, width: int = columns) -> arb_mat:
        return arb_mat(height, width, [entry(i, j) for i in range(height) for j in range(width)])

    def sign(i: int) -> int:
        return 1 if number((i, i, "sign"), REAL) > 0 else -1

    if Trait.DIAGONAL in traits:
        domain = domain.meet(POSITIVE) if Trait.DEFINITE in traits else domain
        unit = Trait.ORTHOGONAL in traits
        value = fill(lambda i, j: 0 if i != j else sign(i) if unit else number((i, j), domain))
    elif Trait.ORTHOGONAL in traits:
        size = max(rows, columns)
        upper = fill(lambda i, j: number((i, j, "angle"), REAL) if i < j else 0, size, size)
        skew = upper - upper.transpose()
        rotation = (identity(size) - skew) * invert(identity(size) + skew)
        signed = rotation * fill(lambda i, j: sign(i) if i == j else 0, size, size)
        whole = signed * rotation.transpose() if Trait.SYMMETRIC in traits else signed
        value = fill(lambda i, j: whole[i, j])
    elif Trait.DEFINITE in traits:
        root = fill(lambda i, j: 0 if i < j else number((i, j, "root"), POSITIVE if i == j else domain))
        value = root * root.transpose()
    elif Trait.SYMMETRIC in traits:
        value = fill(lambda i, j: number((max(i, j), min(i, j)), domain))
    else:
        value = fill(lambda i, j: number((i, j), domain))
    if Trait.NONZERO in traits and all(has_zero(entry) for entry in value.entries()):
        raise UndefinedError(symbol)
    return value


def stored(scope: Scope, symbol: Sym, index: Index, role: Role) -> Value:
    """What the instance's cells make of a symbol."""
    run, name = scope.run, symbol.name
    if symbol.dims is None:
        return run.cell(Cell(name, index, role), domain_of(symbol.traits))
    key = name, index, role
    if key not in run.known:
        run.known[key] = assemble(symbol, scope, lambda at, domain: run.cell(Cell(*key, at), domain))
    value: Value = run.known[key]
    return value


def disassemble(value: Value, cells: list[Cell]) -> list[arb] | None:
    """The numbers for a symbol's cells that would give it this value, where that is easy to say."""
    if isinstance(value, arb):
        return [value] * len(cells)
    kinds = {cell.position[2:] for cell in cells}
    source = value if kinds == {()} else cholesky(value) if kinds == {("root",)} else None
    if source is None:
        return None
    return [source[int(cell.position[0]), int(cell.position[1])] for cell in cells]
