"""What the shape of an expression shows about how it depends on some variables."""

from fractions import Fraction
from functools import lru_cache
from math import inf, prod

from prml_check.maths.expr import (
    INFINITY,
    Add,
    Apply,
    Average,
    Block,
    Blocks,
    Call,
    Cases,
    Constant,
    Delta,
    Density,
    Det,
    Entry,
    Expect,
    Expr,
    Integral,
    MatMul,
    Mul,
    Named,
    Node,
    Num,
    Pow,
    Prob,
    Product,
    Sum,
    Sym,
    Tabulate,
    Trace,
    Trait,
    Transpose,
)
from prml_check.numeric.elementary import KINKED
from prml_check.numeric.inventory import find

Names = frozenset[str]


def unwrap(node: Expr) -> Expr:
    while isinstance(node, Named | Density):
        node = node.value if isinstance(node, Named) else node.formula
    return node


def depends(names: Names, *nodes: Node | None) -> bool:
    return any(node is not None and not names.isdisjoint(node.free) for node in nodes)


@lru_cache(maxsize=4096)
def degree(node: Expr, names: Names) -> float:
    """A bound on its degree as a polynomial in `names`; ∞ if it may be none."""
    if not depends(names, node):
        return 0
    match node:
        case Sym(index=index):
            return inf if depends(names, *index) else 1
        case Named(value=body) | Transpose(body) | Trace(body) | Block(body) | Tabulate(body=body):
            return degree(body, names)
        case Entry(body, row, column) if not depends(names, row, column):
            return degree(body, names)
        case Add(parts) | Blocks(parts):
            return max(degree(part, names) for part in parts)
        case Cases(conditions, parts) if not depends(names, *conditions):
            return max(degree(part, names) for part in parts)
        case Mul(parts) | MatMul(parts):
            return sum(degree(part, names) for part in parts)
        case Pow(Pow(base, Num(inner)), Num(outer)) if inner * outer == 1 and outer == 2:
            return degree(base, names)
        case Pow(base, Num(exponent)) if exponent.denominator == 1 and 0 < exponent < 100:
            return degree(base, names) * int(exponent)
        case Sum(var, body, lower, upper) | Integral(var, body, lower, upper):
            return inf if depends(names, lower, upper) else degree(body, names - {var.name})
        case Expect(body=body) if not depends(names, *node.given, *node.parameters):
            return degree(body, names & node.free)
        case Average(var, law, body):
            return _degree_of_average(var, law, body, names)
        case Apply("log", (argument,)) if is_gaussian(argument, names):
            return 2
    return inf


def _degree_of_average(var: Sym, law: Density, body: Expr, names: Names) -> float:
    if not depends(names, *law.parameters):
        return degree(body, names - {var.name})
    mean, *others = law.parameters
    if law.family.endswith("Gaussian") and not depends(names, *others):
        return degree(body, names | {var.name}) * degree(mean, names)
    return inf


@lru_cache(maxsize=4096)
def is_gaussian(node: Expr, names: Names) -> bool:
    """Whether it is a constant times the exponential of a quadratic in `names`."""
    if not depends(names, node):
        return True
    match unwrap(node):
        case Apply("exp", (argument,)):
            return degree(argument, names) <= 2
        case Mul(factors):
            return node.shape is None and all(is_gaussian(factor, names) for factor in factors)
        case Pow(base, exponent) if not depends(names, exponent):
            return is_gaussian(base, names)
        case Product(var, body, lower, upper) if not depends(names, lower, upper):
            return is_gaussian(body, names - {var.name})
        case Integral(var, body, None, None):
            return is_unbounded(var) and is_gaussian(body, names | {var.name})
        case Average(var, law, body) if law.family.endswith("Gaussian"):
            return is_gaussian(law, names | {var.name}) and is_gaussian(body, names | {var.name})
    return False


def is_unbounded(var: Sym) -> bool:
    return var.traits <= {Trait.RANDOM, Trait.NONZERO}


def applies(functions: frozenset[str], names: Names, node: Node) -> bool:
    """Whether one of these built-in functions is applied to something that holds the variables."""
    return any(part.function in functions and depends(names, part) for part in find([node], Apply))


def is_kinked(node: Node, names: Names) -> bool:
    return applies(KINKED, names, node) or depends(names, *find([node], Cases, Delta))


def is_gentle(node: Node, names: Names) -> bool:
    """Whether it has no kink, pole or peak that a few nodes could miss."""
    for part in find([node], Apply, Pow, Cases, Delta, Prob):
        match part:
            case Apply("exp" | "sin" | "cos" | "sinh" | "cosh", (argument,)) if degree(argument, names) <= 1:
                pass
            case Pow(base, exponent) if is_whole(exponent) or not depends(names, base):
                pass
            case _ if depends(names, part):
                return False
    return True


def is_whole(exponent: Expr) -> bool:
    return isinstance(exponent, Num) and exponent.value.denominator == 1 and exponent.value >= 0


def is_infinite(end: Expr) -> bool:
    """Whether it is written as ±∞."""
    return any(map(is_infinite, end.factors)) if isinstance(end, Mul) else end == INFINITY


def is_positive(node: Expr) -> bool:
    """Plainly so, wherever it is defined."""
    match node:
        case Num(value):
            return value > 0
        case Constant() | Density() | Prob() | Apply("exp" | "cosh" | "factorial", _):
            return True
        case Sym(traits=traits) | Call(traits=traits, orders=()):
            return not traits.isdisjoint({Trait.POSITIVE, Trait.DEFINITE})
        case Add(parts) | Mul(parts) | Apply("gamma", parts):
            return all(map(is_positive, parts))
        case Pow(body) | Named(value=body) | Det(body) | Sum(body=body) | Product(body=body):
            return is_positive(body)
    return False


def literal(node: Expr) -> Fraction | None:
    """The value of a plain number, such as −½ or 10³."""
    match node:
        case Num(value):
            return value
        case Mul(factors) if not node.free:
            values = [value for value in map(literal, factors) if value is not None]
            return prod(values, start=Fraction(1)) if len(values) == len(factors) else None
        case Pow(Num(base), exponent) if base and (power := literal(exponent)) and power.denominator == 1:
            return base ** int(power) if abs(power) <= 64 else None
    return None
