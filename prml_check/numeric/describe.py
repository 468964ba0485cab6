"""Writes out an instance: each symbol's value, each function's formula, each joint's table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from prml_check.maths.expr import Call, Prob, Sym
from prml_check.numeric import wording
from prml_check.numeric.domains import domain_of
from prml_check.numeric.failures import NoValueError
from prml_check.numeric.functions import Recipe
from prml_check.numeric.instance import Cell, Index, Role
from prml_check.numeric.joint import Joint
from prml_check.numeric.scope import Scope
from prml_check.numeric.tables import coincide, free_value, is_smooth, nodes

Line = tuple[str, str]

LONGEST_TABLE = 16


def describe(cells: list[Cell], scope: Scope) -> Iterator[Line]:
    """Sizes first, then the rest in the order in which the claim reads it."""
    instance = scope.run.instance
    survey = instance.survey
    symbols = {node.name: node for node in survey.find(Sym)}
    calls = {node.name: node for node in survey.find(Call)}
    names = list(dict.fromkeys(cell.name for cell in cells))
    owners = {
        (cell.name, cell.member) for cell in cells if cell.role in (Role.VALUE, Role.CHOICE, Role.COEFFICIENT)
    }
    for name, member in sorted(
        owners, key=lambda pair: (pair[0] not in survey.sizes, names.index(pair[0]), pair[1])
    ):
        own = [cell for cell in cells if cell[:2] == (name, member)]
        with suppress(NoValueError):
            if any(cell.role is Role.COEFFICIENT for cell in own):
                yield _function(calls[name], member, scope)
            elif name.startswith("#") and name in survey.dimensions:
                continue  # the vectors and matrices show it
            elif name in symbols or name in survey.sizes:
                symbol = symbols.get(name, Sym(name))
                yield wording.member(name, member), _symbol(symbol, member, scope)
    for measure in names:
        if tables := [table for key, table in instance.joints.items() if key.measure == measure]:
            yield from _joint(measure, tables[0], scope)


def _symbol(symbol: Sym, member: Index, scope: Scope) -> str:
    first = free_value(scope, symbol, member)
    if symbol.name in scope.run.instance.survey.wrt:
        second = free_value(scope, symbol, member, Role.TWIN)
        if not coincide(first, second):
            return f"{wording.value(first)}, then {wording.value(second)}"
    return wording.value(first)


def _function(call: Call, member: Index, scope: Scope) -> Line:
    names = [argument.name.rstrip("_") if isinstance(argument, Sym) else "u" for argument in call.args]
    if len(set(names)) < len(names) or any("#" in name for name in names):
        names = [f"u{k + 1}" if len(names) > 1 else "u" for k in range(len(names))]
    inputs = []
    for name, argument in zip(names, call.args, strict=True):
        rows, columns = scope.size(argument.shape) if argument.shape else (0, 0)
        inputs += [wording.Formula(f"{name}[{k + 1}]") for k in range(rows * columns)] or [
            wording.Formula(name)
        ]

    def entry(*position: int) -> str:
        recipe = Recipe(scope, call.name, member, position, inputs)
        return recipe.build(call.traits, domain_of(call.traits, scalar=call.dims is None)).text

    head = f"{wording.member(call.name, member)}({', '.join(names)})"
    if call.dims is None:
        return head, entry()
    rows, columns = scope.size(call.dims)
    return head, wording.grid([[entry(i, j) for j in range(columns)] for i in range(rows)])


def _joint(measure: str, table: Joint, scope: Scope) -> Iterator[Line]:
    survey = scope.run.instance.survey
    spaces = [survey.spaces.by_name[name] for name, _ in table.slots]
    points = [nodes(space, member, scope) for space, (_, member) in zip(spaces, table.slots, strict=True)]
    names = [wording.member(*slot) for slot in table.slots]

    def place(states: tuple[int, ...]) -> str:
        values = [wording.value(own[state].value) for own, state in zip(points, states, strict=True)]
        return values[0] if len(values) == 1 else f"({', '.join(values)})"

    masses = [f"{wording.number(mass)} at {place(states)}" for states, mass in table.masses.items()]
    shown = ", ".join(masses[:LONGEST_TABLE]) + ", …" * (len(masses) > LONGEST_TABLE)
    yield f"{measure}({', '.join(names)})", f"mass {shown}"
    for name, space, own in zip(names, spaces, points, strict=True):
        if is_smooth(space, scope):
            yield f"each mass of {name}", "a smooth bump"
        elif not space.discrete and survey.has(Prob) and any(point.width != 1 for point in own):
            yield f"the widths of {name}'s masses", ", ".join(wording.number(point.width) for point in own)
