"""Facts, spelt out as the single comparisons that an instance has to meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from flint import arb

from prml_check.maths.expr import (
    Add,
    AllOf,
    AnyOf,
    Expect,
    ForAll,
    Integral,
    Node,
    Prob,
    Relation,
    Statement,
    Sum,
    Sym,
    UpToConstant,
)
from prml_check.maths.substitute import bound_symbols
from prml_check.numeric.balls import entries, minus
from prml_check.numeric.domains import Domain
from prml_check.numeric.evaluate import start
from prml_check.numeric.failures import ImpreciseError, StuckError, UndefinedError
from prml_check.numeric.forms import is_positive
from prml_check.numeric.instance import Cell, Instance, Role
from prml_check.numeric.inventory import find
from prml_check.numeric.quantifiers import SAMPLES, cases, is_open, is_sampled
from prml_check.numeric.scope import Binding, Scope, Work
from prml_check.numeric.statements import Comparison, sides, twins
from prml_check.numeric.survey import bound
from prml_check.numeric.tables import is_smooth
from prml_check.once import once

Bindings = tuple[tuple[str, Binding], ...]


@dataclass(frozen=True, eq=False)
class Atom:
    statement: Comparison
    bindings: Bindings = ()
    pinned: dict[Cell, arb] = field(default_factory=dict)
    optional: bool = False  # it is one of many cases, and need not be defined
    assumed: bool = False  # it comes from the hypothesis

    @property
    def is_equation(self) -> bool:
        return self.statement.sign in "=∝+"

    @once
    def is_ratio(self) -> bool:
        """Whether it equates products of positive factors, which are closer to linear in logs."""
        parts = self.statement.left, self.statement.right
        products = all(is_positive(part) and not isinstance(part, Add | Sum | Sym) for part in parts)
        return self.statement.sign == "=" and products

    def scope(self, instance: Instance, work: Work) -> Scope:
        return within(self.bindings, start(instance, work, self.pinned))

    def residuals(self, instance: Instance, work: Work) -> list[arb]:
        """Zero where an equation holds, and negative where an inequality does."""
        left, right = sides(self.statement, self.scope(instance, work))
        if self.is_ratio and isinstance(left, arb) and isinstance(right, arb) and left > 0 and right > 0:
            return [(left / right).log()]
        return entries(minus(right, left) if self.statement.sign in ">≥" else minus(left, right))

    def read(self, instance: Instance, work: Work) -> Reading:
        scope = self.scope(instance, work)
        try:
            return Reading(self, scope.holds(self.statement), list(scope.run.read))
        except UndefinedError as error:
            return Reading(self, self.optional, list(scope.run.read), error.node or self.statement)
        except ImpreciseError:
            return Reading(self, False, list(scope.run.read), self.statement)


class Reading(NamedTuple):
    atom: Atom
    holds: bool
    cells: list[Cell]
    undefined: Node | None = None


def within(bindings: Bindings, scope: Scope) -> Scope:
    for name, binding in bindings:
        scope = scope.bind(name, binding)
    return scope


def unfold(statement: Statement, scope: Scope, samples: int = SAMPLES) -> Iterator[Atom]:
    """An independence gives no atoms: joints are built to have it."""

    def walk(part: Statement, bindings: Bindings, optional: bool, sample: int | None) -> Iterator[Atom]:
        match part:
            case Relation() | UpToConstant():
                yield Atom(part, bindings, optional=optional)
            case AllOf(parts):
                for inner in parts:
                    yield from walk(inner, bindings, optional, sample)
            case AnyOf(parts):
                place = tuple(int(float(value)) for _, value in bindings if isinstance(value, arb))
                cell = Cell(" ".join(sorted(part.free)), place, Role.CHOICE, ("alternative", len(parts)))
                choice = scope.run.cell(cell, Domain(0, len(parts) + 1, integer=True))
                yield from walk(parts[int(float(choice)) - 1], bindings, optional, sample)
            case ForAll(var, body):
                values = list(enumerate(cases(part, within(bindings, scope), samples)))
                # Real variables are sampled together, not in every combination.
                paired = is_sampled(part) and len(values) > samples // 2
                for k, value in [values[sample % len(values)]] if paired and sample is not None else values:
                    loose = optional or is_sampled(part) or is_open(part)
                    yield from walk(body, (*bindings, (var.name, value)), loose, k if paired else sample)

    return walk(statement, (), False, None)


def assumed_atoms(instance: Instance, work: Work, samples: int = SAMPLES) -> list[Atom]:
    """Of the facts and the hypothesis."""
    survey, scope, atoms = instance.survey, start(instance, work), []
    for statement in survey.assumptions:
        own = list(unfold(statement, scope, samples))
        if statement is survey.hypothesis:
            own = [replace(atom, assumed=True) for atom in own]
        if random := _random_names(statement, instance):
            own = [case for atom in own for case in _at_every_node(atom, random, instance, work)]
        atoms += own
        if not survey.wrt.isdisjoint(statement.free - random):
            atoms += [replace(atom, bindings=twins(survey.wrt) + atom.bindings) for atom in own]
    return atoms


def _random_names(statement: Statement, instance: Instance) -> frozenset[str]:
    """The random variables of which it speaks for every value: `x > 0` is a fact about 𝔼[x] too."""
    survey = instance.survey
    spaces = survey.spaces.by_name
    names = frozenset(name for name in statement.free if name in spaces)
    if not names or any(not _is_slot(name, instance) for name in names):
        return frozenset()
    if statement is not survey.hypothesis and any(find([statement], Prob, Expect)):
        return names
    binders = find([survey.goal], Integral, Sum, Expect)
    averaged = [spaces.get(var.name) for node in binders for var in bound_symbols(node)]
    return names if any(spaces[name] is space for name in names for space in averaged) else frozenset()


def _is_slot(name: str, instance: Instance) -> bool:
    return any(name in slots for slots in instance.survey.spaces.slots.values())


def _at_every_node(atom: Atom, names: frozenset[str], instance: Instance, work: Work) -> list[Atom]:
    spaces, scope = instance.survey.spaces.by_name, atom.scope(instance, work)
    if any(is_smooth(spaces[name], scope) for name in names) and not bound(atom.statement):
        raise StuckError("a smooth density that meets the givens could not be built")
    cells = [
        cell for cell in atom.read(instance, work).cells if cell.role is Role.CHOICE and cell.name in names
    ]
    choices = [[arb(k) for k in range(1, int(instance.domains[cell].high))] for cell in cells]
    return [replace(atom, pinned=dict(zip(cells, choice, strict=True))) for choice in product(*choices)]
