"""The expressions that only the prover makes, and a fixed order on all expressions."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from zlib import crc32

from prml_check.maths.expr import Call, Constant, Expr, Node, Prob, Shape, Sym, Trait

IMAGINARY = Constant("i")
INTEGER = frozenset({Trait.INTEGER})


@dataclass(eq=False, repr=False)
class Dummy(Sym):
    """A bound variable, taken out of its binder. It carries its range, and no given can mention it."""

    lower: Expr | None = None
    upper: Expr | None = None
    summed: bool = False

    def _find_free(self) -> frozenset[str]:
        return frozenset({self.name}).union(*(child.free for child in self.children()))


@dataclass(eq=False, repr=False)
class Embed(Expr):
    """The columns of the identity from the one numbered `first`. A single one is a unit vector."""

    first: Expr
    dims: Shape

    def _find_shape(self) -> Shape | None:
        return self.dims


@dataclass(eq=False, repr=False)
class Step(Node):
    """One differentiation, in an entry of the argument called `place`."""

    place: str
    row: Expr
    column: Expr


@dataclass(eq=False, repr=False)
class Partial(Expr):
    """A partial derivative of an unknown function or joint density."""

    body: Call | Prob
    steps: tuple[Step, ...]

    def _find_shape(self) -> Shape | None:
        return self.body.shape


def unused_name(taken: Iterable[str], stem: str = "", indices: int = 0) -> str:
    names = (f"{stem}#v{level}{'_' * indices}" for level in count(1))
    return next(name for name in names if name not in taken)


def rank(node: Node) -> int:
    """Orders nodes by size, then arbitrarily but alike in every run."""
    known: int | None = node.__dict__.get("_rank")
    if known is None:
        ranks = [rank(child) for child in node.children()]
        own = [
            sorted(value) if isinstance(value, frozenset) else str(value)
            for value in node.fields()
            if not isinstance(value, Node | tuple)
        ]
        size = 1 + sum(child >> 32 for child in ranks)
        known = node.__dict__["_rank"] = size << 32 | crc32(f"{type(node).__name__}{own}{ranks}".encode())
    return known
