"""Which values each random variable ranges over, and when a table of nodes may stand in for an integral."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from prml_check.maths.expr import ONE as FIRST
from prml_check.maths.expr import (
    Add,
    Apply,
    Binder,
    Call,
    Cases,
    Density,
    Derivative,
    Event,
    Expect,
    Expr,
    Independent,
    Integral,
    MatMul,
    Maximum,
    Mul,
    Named,
    Node,
    Pow,
    Prob,
    Product,
    Statement,
    Subs,
    Sum,
    Sym,
    Trace,
    Trait,
    Transpose,
)
from prml_check.numeric.forms import literal
from prml_check.numeric.inventory import find


@dataclass
class Space:
    """The values of `slot`, and of the other random variables that one symbol stands for as well."""

    slot: Sym
    discrete: bool = False
    whole: bool = False  # its values are consecutive integers
    limits: tuple[Expr, Expr] | None = None
    constants: list[Expr] = field(default_factory=list)  # values that the claim names, as in p(y = 1)
    shared: bool = False  # the members of a family have the same values


class Spaces:
    def __init__(self, statements: Sequence[Statement], indices: frozenset[str]) -> None:
        self.by_name: dict[str, Space] = {}  # of a slot, or of a symbol that is its value
        self.slots: dict[str, dict[str, Sym]] = {}  # by measure and name
        self._statements = statements
        for node in find(statements, Prob, Expect, Independent):
            self._add_uses(node, indices)
        for node in find(statements, Sum, Product, Maximum):
            if (space := self.by_name.get(node.var.name)) and _is_event_value(node.var.name, node.body):
                space.discrete = True
                if node.lower and node.upper and not space.limits:
                    space.whole, space.limits = True, (node.lower, node.upper)
        integrated = [self.by_name.get(node.var.name) for node in find(statements, Integral)]
        for space in self.by_name.values():
            space.discrete |= bool(space.constants) and not any(space is other for other in integrated)
        open_sums = [node for node in find(statements, Sum, Product, Maximum) if node.lower is None]
        self.has_open_sum = any(self.of(node.var).whole for node in open_sums)

    def _add_uses(self, node: Prob | Expect | Independent, indices: frozenset[str]) -> None:
        if isinstance(node, Independent):
            for slot in node.left + node.right + node.given:
                self._add_slot(node.measure, slot)
            return
        averaged = node.over if isinstance(node, Expect) else ()
        for event in (node.over if isinstance(node, Expect) else node.events) + node.given:
            space, value = self._add_slot(node.measure, event.slot), event.value
            space.shared |= event not in averaged
            if event.states:
                space.limits = FIRST, event.states
            if isinstance(value, Sym):
                space = self._join(space, value)
            elif literal(value) is not None and value not in space.constants:
                space.constants.append(value)
            if event.states or (isinstance(value, Sym) and _is_label(value, indices)):
                space.discrete = space.whole = True

    def _add_slot(self, measure: str, slot: Sym) -> Space:
        self.slots.setdefault(measure, {}).setdefault(slot.name, slot)
        whole = Trait.INTEGER in slot.traits and slot.dims is None
        discrete = not slot.traits.isdisjoint({Trait.DISCRETE, Trait.INTEGER})
        return self.by_name.setdefault(slot.name, Space(slot, discrete, whole))

    def _join(self, space: Space, value: Sym) -> Space:
        first = self.by_name.setdefault(value.name, space)
        if first is space or first.slot.dims != space.slot.dims or first.limits != space.limits:
            return space
        first.constants += [constant for constant in space.constants if constant not in first.constants]
        first.discrete, first.whole = first.discrete or space.discrete, first.whole or space.whole
        first.shared = True
        self.by_name = {name: first if old is space else old for name, old in self.by_name.items()}
        return first

    def of(self, var: Sym) -> Space:
        """What a sum without limits covers. Renaming its variable changes nothing."""
        for name in var.name, var.name.partition("#")[0].rstrip("′'"):
            if (space := self.by_name.get(name)) and space.slot.dims == var.dims:
                return space
        if var.dims is None and Trait.INTEGER in var.traits and Trait.RANDOM not in var.traits:
            return Space(var, discrete=True, whole=True)
        alike = (space for space in self.by_name.values() if space.discrete and space.slot.dims == var.dims)
        return next(alike, Space(Sym("Σ", (), var.dims, var.traits), discrete=True, whole=var.dims is None))

    def measured(self, node: Integral) -> Space:
        """The nodes that stand in for an integral's range."""
        var = node.var
        if var.name in self.by_name and _is_event_value(var.name, node.body):
            return self.by_name[var.name]
        kind = " ".join(sorted(var.traits - {Trait.RANDOM}))
        return Space(Sym("∫" + kind, (), var.dims, var.traits))

    @staticmethod
    def is_tabular(node: Binder) -> bool:
        """Whether a table gives what the integral does, for some unknown density that is close to it."""
        return isinstance(node, Integral) and node.lower is None and _is_tabular(node)

    def widths_matter(self) -> bool:
        """Whether an inequality could turn on how wide the nodes are, compared with where they lie.

        A table is a density made of narrow spikes, whose entropy is low. Its widths are not narrow.
        """
        integrals = [node for node in find(self._statements, Integral) if self.is_tabular(node)]
        variables = [node.var for node in integrals]
        variables += [event.value for node in find(self._statements, Expect) for event in node.over]
        nonlinear = any(
            _density_degree(part.base if isinstance(part, Pow) else part.args[0], var.name)
            for var in variables
            if not self.of(var).discrete
            for part in find(self._statements, Apply, Pow)
            if not (isinstance(part, Pow) and literal(part.exponent) == -1)
        )
        bodies = [node.body for node in find(self._statements, Integral, Expect)]
        return nonlinear and any(_is_bare(var.name, body) for var in variables for body in bodies)


def _is_label(value: Sym, indices: frozenset[str]) -> bool:
    return value.dims is None and (Trait.INTEGER in value.traits or value.name in indices)


def _is_event_value(name: str, body: Expr) -> bool:
    return any(isinstance(event.value, Sym) and event.value.name == name for event in find([body], Event))


@lru_cache(maxsize=256)
def _is_tabular(node: Integral) -> bool:
    name = node.var.name
    return _is_event_value(name, node.body) and (
        _density_degree(node.body, name) > 0 or not _is_bare(name, node.body)
    )


def _is_bare(name: str, node: Node) -> bool:
    """Whether the variable occurs outside unknown densities and functions."""
    if name not in node.free or isinstance(node, Event | Call):
        return False
    if isinstance(node, Named | Density):
        return _is_bare(name, node.value if isinstance(node, Named) else node.formula)
    return isinstance(node, Sym) or any(_is_bare(name, child) for child in node.children())


def _density_degree(node: Expr, name: str) -> float:
    """The least power, in any term, of an unknown density over the variable."""
    if name not in node.free:
        return 0
    match node:
        case Prob(events=events):
            return float(any(isinstance(event.value, Sym) and event.value.name == name for event in events))
        case Mul(parts) | MatMul(parts):
            return sum(_density_degree(part, name) for part in parts)
        case Add(parts) | Cases(values=parts):
            return min((_density_degree(part, name) for part in parts if literal(part) != 0), default=0)
        case Pow(base, exponent):
            power = literal(exponent)
            return _density_degree(base, name) * (1 if power is None else float(power))
        case Named(value=body) | Transpose(body) | Trace(body) | Derivative(body) | Apply("Abs", (body,)):
            return _density_degree(body, name)
        case Sum(body=body) | Integral(body=body) | Subs(body=body) | Expect(body=body):
            return _density_degree(body, name)
    return 0
