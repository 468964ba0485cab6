"""What a step means: the typed tree that both judges read.

Trees are closed: a defined name carries its value, a named density its formula, and a symbol its shape and
traits, so a judge needs no table of declarations. Nodes are immutable and compare by structure. `span`
says which LaTeX a node came from, and takes no part in comparison.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple, Self

from prml_check.model import Span
from prml_check.once import once


class Trait(StrEnum):
    """Known of a symbol, or of each value of a function. Implied traits are always listed too."""

    INTEGER = "integer"
    POSITIVE = "positive"  # of a vector or matrix: every entry
    NEGATIVE = "negative"
    NONNEGATIVE = "nonnegative"
    NONZERO = "nonzero"  # of a vector or matrix: not all entries zero
    PROBABILITY = "probability"  # strictly between 0 and 1
    SYMMETRIC = "symmetric"
    DEFINITE = "positive definite"
    ORTHOGONAL = "orthogonal"
    DIAGONAL = "diagonal"
    RANDOM = "random"
    DISCRETE = "discrete"
    CONVEX = "convex"
    CONCAVE = "concave"
    DENSITY = "density"  # a positive function that integrates to 1


Traits = frozenset[Trait]


class Shape(NamedTuple):
    """Sizes are sums of integers and integer symbols. A column has `ONE` column; a scalar has no shape."""

    rows: Expr
    columns: Expr


@dataclass(eq=False, repr=False)
class Node:
    span: Span | None = field(default=None, kw_only=True)

    def fields(self) -> tuple[Any, ...]:
        return self._fields

    @once
    def _fields(self) -> tuple[Any, ...]:
        names: tuple[str, ...] = self.__match_args__
        return tuple([getattr(self, name) for name in names])

    @once
    def _hash(self) -> int:
        return hash((type(self).__name__, self._fields))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self) and self._hash == other._hash and self._fields == other._fields
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.fields()))})"

    def children(self) -> Sequence[Node]:
        """The nodes directly below, without the sizes in a `Shape`."""
        return self._children

    @once
    def _children(self) -> list[Node]:
        found: list[Node] = []
        for value in self._fields:
            if isinstance(value, Node):
                found.append(value)
            elif type(value) is tuple:
                found += [item for item in value if isinstance(item, Node)]
        return found

    def walk(self) -> Iterator[Node]:
        """Every node, parents first. A subtree that is shared comes once."""
        return chain((self,), self._descendants)

    @once
    def _descendants(self) -> list[Node]:
        stack, found = self._children[::-1], {}
        while stack:
            node = stack.pop()
            if id(node) not in found:
                found[id(node)] = node
                stack += node._children[::-1]
        return list(found.values())

    def map(self, change: Callable[[Any], Any]) -> Self:
        """This node with `change` applied to each child; the same object if none changed."""
        values, same = [], True
        for old in self._fields:
            new = old
            if isinstance(old, Node):
                new = change(old)
            elif type(old) is tuple and old and isinstance(old[0], Node):
                items = tuple([change(item) for item in old])
                new = old if all(a is b for a, b in zip(items, old, strict=True)) else items
            same = same and new is old
            values.append(new)
        return self if same else type(self)(*values, span=self.span)

    @once
    def free(self) -> frozenset[str]:
        """The names of the free symbols, without functions, measures and the sizes in a `Shape`."""
        return self._find_free()

    def _find_free(self) -> frozenset[str]:
        return _free_in(*self.children())


def _free_in(*nodes: Node | None) -> frozenset[str]:
    return frozenset().union(*[node.free for node in nodes if node is not None])


class Expr(Node):
    """A scalar, vector or matrix."""

    @once
    def shape(self) -> Shape | None:
        return self._find_shape()

    def _find_shape(self) -> Shape | None:
        return None


class Statement(Node):
    """Something true or false."""


# Leaves


@dataclass(eq=False, repr=False)
class Num(Expr):
    value: Fraction


ZERO, ONE, MINUS_ONE, HALF = Num(Fraction(0)), Num(Fraction(1)), Num(Fraction(-1)), Num(Fraction(1, 2))


@dataclass(eq=False, repr=False)
class Constant(Expr):
    """e, π, or ∞ (which stands only in a limit, perhaps negated)."""

    name: str


EULER, PI, INFINITY = Constant("e"), Constant("π"), Constant("∞")


@dataclass(eq=False, repr=False)
class Sym(Expr):
    """A symbol, or a member of an indexed family.

    The name is readable (`σ_ML`, `𝐰`). A family's ends in one underscore for each index, so `x` and `x_n`
    are unrelated, and it has a member at every integer. Names with `#` are made up: `#1` is a size that
    the author left open, `x#2` a renamed `x`.
    """

    name: str
    index: tuple[Expr, ...] = ()
    dims: Shape | None = None
    traits: Traits = frozenset()

    def _find_shape(self) -> Shape | None:
        return self.dims

    def _find_free(self) -> frozenset[str]:
        return _free_in(*self.index) | {self.name}


@dataclass(eq=False, repr=False)
class Call(Expr):
    """An unknown smooth function, differentiated `orders[i]` times in scalar argument i (empty: never).

    A family of functions, `φ_j(x)`, is named like a family of symbols. `traits` are the function's own,
    and say nothing of its derivatives' values.
    """

    name: str
    args: tuple[Expr, ...]
    index: tuple[Expr, ...] = ()
    orders: tuple[int, ...] = ()
    dims: Shape | None = None
    traits: Traits = frozenset()

    def _find_shape(self) -> Shape | None:
        return self.dims


@dataclass(eq=False, repr=False)
class Named(Expr):
    """A defined name (or var, cov, H, KL), with its value written out. It means exactly `value`.

    `args` are its indices and arguments, for telling uses apart. `source` is the given that defined it,
    or "" for a built-in.
    """

    label: str
    args: tuple[Expr, ...]
    value: Expr
    source: str = ""

    def _find_shape(self) -> Shape | None:
        return self.value.shape


# Arithmetic


@dataclass(eq=False, repr=False)
class Add(Expr):
    """Terms of one shape. `a − b` is `Add(a, Mul(−1, b))`."""

    terms: tuple[Expr, ...]

    def _find_shape(self) -> Shape | None:
        return self.terms[0].shape


@dataclass(eq=False, repr=False)
class Mul(Expr):
    """Scalars and at most one vector or matrix, in any order. `a / b` is `Mul(a, Pow(b, −1))`."""

    factors: tuple[Expr, ...]

    def _find_shape(self) -> Shape | None:
        return next((factor.shape for factor in self.factors if factor.shape), None)


@dataclass(eq=False, repr=False)
class Pow(Expr):
    """Of a square matrix: an integer power (−1 inverts), or a half-integer one if it is positive definite.

    `e^x` is always `Apply("exp", x)`, and a root is a power. An odd root of a negative number is real.
    """

    base: Expr
    exponent: Expr

    def _find_shape(self) -> Shape | None:
        return self.base.shape


@dataclass(eq=False, repr=False)
class Apply(Expr):
    """A built-in function of scalars, under its SymPy name: see `meaning/functions.py`."""

    function: str
    args: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Delta(Expr):
    """The Kronecker delta."""

    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class Cases(Expr):
    """The first value whose condition holds. One value more than conditions is the `otherwise`."""

    conditions: tuple[Statement, ...]
    values: tuple[Expr, ...]

    def _find_shape(self) -> Shape | None:
        return self.values[0].shape


# Matrices


def shape_or_scalar(rows: Expr, columns: Expr) -> Shape | None:
    return None if rows == ONE and columns == ONE else Shape(rows, columns)


def sizes(expr: Expr) -> Shape:
    """The shape, with a scalar as 1×1."""
    return expr.shape or Shape(ONE, ONE)


@dataclass(eq=False, repr=False)
class Identity(Expr):
    dims: Shape

    def _find_shape(self) -> Shape | None:
        return self.dims


@dataclass(eq=False, repr=False)
class Zeros(Expr):
    dims: Shape

    def _find_shape(self) -> Shape | None:
        return self.dims


@dataclass(eq=False, repr=False)
class MatMul(Expr):
    """Two or more vectors and matrices whose sizes fit. A 1×1 result is a scalar."""

    factors: tuple[Expr, ...]

    def _find_shape(self) -> Shape | None:
        return shape_or_scalar(sizes(self.factors[0]).rows, sizes(self.factors[-1]).columns)


@dataclass(eq=False, repr=False)
class Transpose(Expr):
    """Never of a scalar."""

    body: Expr

    def _find_shape(self) -> Shape | None:
        rows, columns = sizes(self.body)
        return Shape(columns, rows)


@dataclass(eq=False, repr=False)
class Trace(Expr):
    body: Expr


@dataclass(eq=False, repr=False)
class Det(Expr):
    body: Expr


@dataclass(eq=False, repr=False)
class Entry(Expr):
    """Rows and columns count from 1."""

    body: Expr
    row: Expr
    column: Expr


@dataclass(eq=False, repr=False)
class Tabulate(Expr):
    """The vector or matrix whose entry at (`row`, `column`), from 1, is the scalar `body`."""

    row: Sym
    column: Sym
    body: Expr
    dims: Shape

    def _find_shape(self) -> Shape | None:
        return self.dims

    def _find_free(self) -> frozenset[str]:
        return self.body.free - {self.row.name, self.column.name}


@dataclass(eq=False, repr=False)
class Blocks(Expr):
    """A matrix written out, `width` cells to a row. Cells are scalars or blocks whose sizes fit."""

    cells: tuple[Expr, ...]
    width: int
    dims: Shape

    def _find_shape(self) -> Shape | None:
        return self.dims


@dataclass(eq=False, repr=False)
class Block(Expr):
    """Block (`row`, `column`), from 0, of a matrix that is cut into these heights and widths."""

    body: Expr
    row: int
    column: int
    heights: tuple[Expr, ...]
    widths: tuple[Expr, ...]

    def _find_shape(self) -> Shape | None:
        return shape_or_scalar(self.heights[self.row], self.widths[self.column])


# Binders. A bound symbol never has an index, and hides any outer symbol of its name.


@dataclass(eq=False, repr=False)
class Binder(Expr):
    """Without limits it covers the variable's whole space, as its shape and traits describe it."""

    var: Sym
    body: Expr
    lower: Expr | None = None
    upper: Expr | None = None

    def _find_shape(self) -> Shape | None:
        return self.body.shape

    def _find_free(self) -> frozenset[str]:
        return (self.body.free - {self.var.name}) | _free_in(self.lower, self.upper)


class Sum(Binder):
    """Over integers; without limits, over the values of a discrete variable. An empty sum is 0."""


class Product(Binder):
    """Of scalars."""


class Maximum(Binder):
    """Over the integers between its limits."""


class Integral(Binder):
    """Over a scalar, vector or matrix. One from −∞ to ∞ has no limits."""


@dataclass(eq=False, repr=False)
class Subs(Expr):
    """`body` at `var = point`; at ±∞, its limit there."""

    var: Sym
    body: Expr
    point: Expr

    def _find_shape(self) -> Shape | None:
        return self.body.shape

    def _find_free(self) -> frozenset[str]:
        return (self.body.free - {self.var.name}) | self.point.free


@dataclass(eq=False, repr=False)
class Limit(Subs):
    """`side` is "+" from above, "-" from below, or "" for both."""

    side: str = ""


@dataclass(eq=False, repr=False)
class Derivative(Expr):
    """In one symbol or one member of a family, each entry on its own (even of a symmetric matrix).

    A gradient has its variable's shape; a column by a column is the Jacobian, one row for each entry of
    `body`. Derivatives in σ², in an entry, in a defined name or in a function arrive in this form.
    """

    body: Expr
    var: Sym

    def _find_shape(self) -> Shape | None:
        top, bottom = self.body.shape, self.var.shape
        return Shape(top.rows, bottom.rows) if top and bottom else top or bottom


# Probability


@dataclass(eq=False, repr=False)
class Event(Node):
    """The random variable `slot` takes `value`. The slot is a label: only its index is evaluated.

    `states` is set for a variable whose values are the integers 1..states, as in `p(C_k)`.
    """

    slot: Sym
    value: Expr
    states: Expr | None = None

    @property
    def is_generic(self) -> bool:
        """Whether the value is just the variable's own name, as in `p(x)`."""
        value, slot = self.value, self.slot
        return value == slot or (isinstance(value, Named) and value.label == slot.name and not value.args)

    def _find_free(self) -> frozenset[str]:
        return _free_in(*self.slot.index, self.value, self.states)


@dataclass(eq=False, repr=False)
class Prob(Expr):
    """A marginal or conditional of the unknown, positive joint `measure` ("p", "q").

    The joint depends smoothly on `parameters`, which every use of one measure lists in the same order.
    """

    measure: str
    events: tuple[Event, ...]
    given: tuple[Event, ...] = ()
    parameters: tuple[Expr, ...] = ()


@dataclass(eq=False, repr=False)
class Expect(Expr):
    """The mean of `body` under the unknown joint `measure`, conditional on `given`.

    Each of `over` binds the symbol that is its value. Where that has an index (a placeholder), it binds
    the whole family, whose members are as dependent as any other random variables.
    """

    measure: str
    over: tuple[Event, ...]
    body: Expr
    given: tuple[Event, ...] = ()
    parameters: tuple[Expr, ...] = ()

    def _find_shape(self) -> Shape | None:
        return self.body.shape

    def _find_free(self) -> frozenset[str]:
        bound = {event.value.name for event in self.over if isinstance(event.value, Sym)}
        return (self.body.free - bound) | _free_in(*self.given, *self.parameters)


@dataclass(eq=False, repr=False)
class Density(Expr):
    """A distribution of `meaning/distributions.py` at `value`: `formula`, defined where `conditions` hold."""

    family: str
    value: Expr
    parameters: tuple[Expr, ...]
    formula: Expr
    conditions: tuple[Statement, ...] = ()


@dataclass(eq=False, repr=False)
class Average(Expr):
    """The mean of `body` when `var` is drawn from `law`, whose `value` is `var`.

    Where `var` has an index (placeholders, which the law's parameters may use), every member of the
    family is bound, and they are drawn independently.
    """

    var: Sym
    law: Density
    body: Expr

    def _find_shape(self) -> Shape | None:
        return self.body.shape

    def _find_free(self) -> frozenset[str]:
        return (self.body.free - {self.var.name}) | (self.law.free - self.var.free)


# Statements


@dataclass(eq=False, repr=False)
class Relation(Statement):
    """`sign` is one of = ≠ < ≤ > ≥. Only = and ≠ compare vectors and matrices."""

    sign: str
    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class UpToConstant(Statement):
    """The sides' ratio (`sign` is ∝) or difference (`sign` is +) does not depend on the names in `wrt`."""

    sign: str
    left: Expr
    right: Expr
    wrt: tuple[str, ...]


@dataclass(eq=False, repr=False)
class AllOf(Statement):
    parts: tuple[Statement, ...]


@dataclass(eq=False, repr=False)
class AnyOf(Statement):
    parts: tuple[Statement, ...]


@dataclass(eq=False, repr=False)
class Independent(Statement):
    """Of slots under `measure`. A family against itself, as in `x_n ⊥ x_m`, means mutually independent."""

    left: tuple[Sym, ...]
    right: tuple[Sym, ...]
    given: tuple[Sym, ...] = ()
    measure: str = "p"

    def _find_free(self) -> frozenset[str]:
        return _free_in(*(part for slot in self.left + self.right + self.given for part in slot.index))


@dataclass(eq=False, repr=False)
class ForAll(Statement):
    """`body` for every value of `var` that meets `condition`.

    An index has limits where the derivation shows its range; without them it runs over all integers.
    """

    var: Sym
    body: Statement
    lower: Expr | None = None
    upper: Expr | None = None
    condition: Statement | None = None

    def _find_free(self) -> frozenset[str]:
        return (_free_in(self.body, self.condition) - {self.var.name}) | _free_in(self.lower, self.upper)
