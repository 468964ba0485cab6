"""Unknown functions: smooth formulas with free coefficients, built so that they have their traits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic, Protocol, Self, TypeVar

from flint import arb

from prml_check.maths.expr import Call, Trait, Traits
from prml_check.numeric.balls import Value, entries
from prml_check.numeric.derivatives import partial
from prml_check.numeric.domains import POSITIVE, REAL, Domain
from prml_check.numeric.failures import StuckError, UndefinedError
from prml_check.numeric.instance import Cell, Index, Role
from prml_check.numeric.scope import Scope
from prml_check.numeric.symbols import Position, assemble

NONNEGATIVE = Domain(0.0, closed=(0.0,))


class Number(Protocol):
    """A ball, or the text of a formula: one recipe both computes a function and prints it."""

    def __add__(self, other: Self | arb, /) -> Self: ...
    def __mul__(self, other: Self | arb, /) -> Self: ...
    def __pow__(self, exponent: int, /) -> Self: ...
    def exp(self) -> Self: ...
    def sin(self) -> Self: ...
    def atan(self) -> Self: ...
    def log(self) -> Self: ...
    def sqrt(self) -> Self: ...


N = TypeVar("N", bound=Number)


@dataclass
class Recipe(Generic[N]):
    """One entry of a function's value, at the numbers `inputs`."""

    scope: Scope
    name: str
    index: Index
    position: Position
    inputs: Sequence[N]

    def __post_init__(self) -> None:
        key = Role.COEFFICIENT, self.name, self.index, self.position
        self._known: dict[tuple[str, int], arb] = self.scope.run.known.setdefault(key, {})

    def coefficient(self, label: str, domain: Domain = REAL, k: int = 0) -> arb:
        found = self._known.get((label, k))
        if found is None:
            cell = Cell(self.name, self.index, Role.COEFFICIENT, (*self.position, label, k))
            found = self._known[label, k] = self.scope.run.cell(cell, domain)
        return found

    def linear(self, label: str, domain: Domain = REAL) -> N:
        result = self.inputs[0] * self.coefficient(label, domain)
        for k in range(1, len(self.inputs)):
            result += self.inputs[k] * self.coefficient(label, domain, k)
        return result

    def affine(self, label: str, domain: Domain = REAL) -> N:
        return self.linear(label, domain) + self.coefficient(label + " offset")

    def build(self, traits: Traits, domain: Domain) -> N:
        survey = self.scope.run.instance.survey
        self.scope.run.work.spend(6 + 3 * len(self.inputs))
        if Trait.DENSITY in traits:
            return self._density()
        if self.name in survey.bounds:
            domain = domain.meet(survey.bounds[self.name])
        if curvature := (Trait.CONVEX in traits) - (Trait.CONCAVE in traits) or survey.curvatures.get(
            self.name
        ):
            return self._curved(curvature, domain)
        if slope := survey.slopes.get(self.name):
            return self._squash(self._increasing() * arb(slope), domain)
        value = self.affine("line") + self.linear("left") * self.linear("right")
        value += self.affine("wave").sin() * self.coefficient("amplitude")
        value = self._confine(value, domain)
        return value * self._bell("fade") if self.name in survey.fading else value

    def _confine(self, value: N, domain: Domain) -> N:
        if domain == REAL:
            return value
        return _within(value**2 + self.coefficient("floor", POSITIVE), domain)

    def _squash(self, value: N, domain: Domain) -> N:
        """Into the domain, keeping the order."""
        if domain.low == -inf and domain.high == inf:
            return value
        return _within((value * arb(1 if domain.high == inf else -1)).exp(), domain)

    def _bell(self, label: str) -> N:
        """exp(−½‖(x − centre)·sharpness‖²)"""
        squares = [
            ((x + self.coefficient(label + " centre", k=k)) * self.coefficient(label, POSITIVE, k)) ** 2
            for k, x in enumerate(self.inputs)
        ]
        return (sum(squares[1:], squares[0]) * arb(-0.5)).exp()

    def _density(self) -> N:
        def normal(label: str) -> N:
            height = arb(1)
            for k in range(len(self.inputs)):
                height *= self.coefficient(label, POSITIVE, k) / (2 * arb.pi()).sqrt()
            return self._bell(label) * height

        share = self.coefficient("share", Domain(0.0, 1.0, closed=(0.0,)))
        return normal("first") * (1 - share) + normal("second") * share

    def _curved(self, sign: int, domain: Domain) -> N:
        """Convex if `sign` is 1, else concave."""
        bowl = self.affine("bowl") ** 2
        bowl += (self.affine("ramp").exp() + arb(1)).log() * self.coefficient("amplitude", NONNEGATIVE)
        if domain.low == -inf and domain.high == inf:
            # The bowl may be sunk deep, since nothing says that a convex function is positive.
            return self.affine("line") + (bowl + self.coefficient("depth") * 12) * arb(sign)
        if domain.low > -inf and domain.high < inf:
            raise StuckError(f"no bounded {self.name} that curves one way could be built")
        if (sign > 0) == (domain.high == inf):
            return _within(bowl + self.coefficient("floor", POSITIVE), domain)
        # Concave and positive: no such function but a constant is defined on the whole line.
        return _within(self.linear("root", POSITIVE).sqrt(), domain)

    def _increasing(self) -> N:
        step = self.affine("step", POSITIVE).atan() * self.coefficient("amplitude", NONNEGATIVE)
        return self.affine("line", POSITIVE) + step


def _within(positive: N, domain: Domain) -> N:
    """Maps the positive numbers onto the domain: in order if it has no upper end, else in reverse."""
    if domain.high == inf:
        return positive + arb(domain.low if domain.low > -inf else 0)
    if domain.low == -inf:
        return positive * arb(-1) + arb(domain.high)
    return (positive + arb(1)) ** -1 * arb(domain.high - domain.low) + arb(domain.low)


def call(node: Call, scope: Scope) -> Value:
    index = scope.index(node.index)

    def at(arguments: list[Value]) -> Value:
        inputs = [entry for argument in arguments for entry in entries(argument)]

        def entry(position: Position, domain: Domain) -> arb:
            value = Recipe(scope, node.name, index, position, inputs).build(node.traits, domain)
            if not value.is_finite():
                raise UndefinedError
            return value

        return assemble(node, scope, entry)

    return partial(at, [scope.value(argument) for argument in node.args], node.orders, scope.run)
