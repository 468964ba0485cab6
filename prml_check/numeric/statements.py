"""Whether a statement is true in an instance."""

from flint import arb

from prml_check.maths.expr import AllOf, AnyOf, Expr, ForAll, Relation, Sym, UpToConstant
from prml_check.numeric.balls import CLEAR, Order, Value, entries, has_zero, like, magnitude, minus, ordered
from prml_check.numeric.failures import DivergentError, ImpreciseError, StuckError, UndefinedError
from prml_check.numeric.forms import is_infinite, unwrap
from prml_check.numeric.instance import Index, Role
from prml_check.numeric.limits import direction
from prml_check.numeric.quantifiers import cases, is_open, is_sampled
from prml_check.numeric.scope import FAINT, Binding, Run, Scope
from prml_check.numeric.tables import coincide, free_value

Comparison = Relation | UpToConstant

ALLOWED = {
    **dict.fromkeys("=∝+", (Order.EQUAL,)),
    "≠": (Order.LESS, Order.GREATER),
    "<": (Order.LESS,),
    "≤": (Order.LESS, Order.EQUAL),
    ">": (Order.GREATER,),
    "≥": (Order.GREATER, Order.EQUAL),
}
MOVED = "a twin differs from its symbol"


def twin(scope: Scope, symbol: Sym, index: Index) -> Value:
    """The second value of a symbol that a constant must not depend on."""
    value = free_value(scope, symbol, index, Role.TWIN)
    if not coincide(value, free_value(scope, symbol, index)):
        scope.run.known[MOVED] = True
    return value


def twins(names: tuple[str, ...] | frozenset[str]) -> tuple[tuple[str, Binding], ...]:
    return tuple((name, twin) for name in sorted(names))


def twin_scope(statement: UpToConstant, scope: Scope) -> Scope:
    if statement.wrt not in scope.memo:
        inner = scope
        for name, binding in twins(statement.wrt):
            inner = inner.bind(name, binding)
        scope.memo[statement.wrt] = inner
    found: Scope = scope.memo[statement.wrt]
    return found


def sides(statement: Comparison, scope: Scope) -> tuple[Value, Value]:
    """The two values to compare. Up to a constant: the twins test the constant that the symbols give."""
    left, right = scope.value(statement.left), scope.value(statement.right)
    if isinstance(statement, Relation):
        return left, right
    other = twin_scope(statement, scope)
    other_left, other_right = other.value(statement.left), other.value(statement.right)
    if MOVED not in scope.run.known:
        raise UndefinedError(statement)
    if statement.sign == "+":
        return minus(left, other_left), minus(right, other_right)
    top, bottom = max(zip(entries(left), entries(right), strict=True), key=lambda pair: pair[1].abs_lower())
    if has_zero(bottom) or all(map(has_zero, entries(other_right))):
        raise UndefinedError(statement)
    if isinstance(left, arb):
        return other_left / entries(other_right)[0], top / bottom
    both = [entries(left) + entries(other_left), entries(right) + entries(other_right)]
    model = type(left)(len(both[0]), 1)
    return like(model, both[0]), like(model, both[1]) * (top / bottom)


def order(left: Value, right: Value, run: Run) -> Order:
    """A tie counts only if it is narrower than the faintest term that went into it."""
    found = ordered(left, right)
    if found is Order.EQUAL and run.faintest < FAINT:
        width, size = magnitude(minus(left, right)), magnitude(left)
        if not width * CLEAR < run.faintest * (size if size > width * CLEAR else 1):
            raise ImpreciseError
    return found


def speaks_of_infinity(statement: Comparison) -> bool:
    return is_infinite(statement.left) or is_infinite(statement.right)


def infinity(side: Expr, scope: Scope) -> int:
    """1 if it is ∞, −1 if it is −∞, and 0 if it is finite."""
    try:
        return direction(side, scope)
    except DivergentError as error:
        if error.sign and error.node is unwrap(side):
            return error.sign
        raise StuckError(f"{error.reason}, but it was not shown whether the whole is ∞ or −∞") from None


def comparison(statement: Comparison, scope: Scope) -> Value:
    if speaks_of_infinity(statement):
        found = ordered(*(arb(infinity(side, scope)) for side in (statement.left, statement.right)))
    else:
        found = order(*sides(statement, scope), scope.run)
    return arb(int(found in ALLOWED[statement.sign]))


def all_of(statement: AllOf, scope: Scope) -> Value:
    return arb(int(all(map(scope.holds, statement.parts))))


def any_of(statement: AnyOf, scope: Scope) -> Value:
    missing = None
    for part in statement.parts:
        try:
            if scope.holds(part):
                return arb(1)
        except UndefinedError as error:
            missing = error
    if missing:
        raise missing
    return arb(0)


def for_all(statement: ForAll, scope: Scope) -> Value:
    """Where the variable has no bounds, the body need not be defined for all its values."""
    missing, checked = None, False
    for value in cases(statement, scope):
        try:
            if not scope.bind(statement.var.name, value).holds(statement.body):
                return arb(0)
            checked = True
        except UndefinedError as error:
            if not (is_sampled(statement) or is_open(statement)):
                raise
            missing = error
    if missing and not checked:
        raise missing
    return arb(1)
