"""Derivatives that don't name their variable: `(x^2)'`, `y'`, `ẏ` and `d(x^2)`."""

from collections.abc import Callable, Sequence

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import add, mul, zero_like
from prml_check.maths.expr import ZERO, Derivative, Expr, Subs, Sym, Trait
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import all_names
from prml_check.meaning.values.reader import Reader


def derived(function: Callable[..., Expr], order: int, args: Sequence[Expr]) -> Expr:
    """A function's derivative in its first argument, at these arguments."""
    if not order:
        return function(*args)
    var = fresh(Sym("u", dims=args[0].shape), all_names(*args, function(*args)))
    return Subs(var, _repeatedly(function(var, *args[1:]), var, order), args[0])


def _repeatedly(body: Expr, var: Sym, order: int) -> Expr:
    for _ in range(order):
        body = Derivative(body, var)
    return body


def rate(reader: Reader, body: Expr, order: int, where: Syntax, usual: str = "xt") -> Expr:
    """In the first of the `usual` letters that it depends on, or else in any one of its symbols."""
    symbols = [s for s in free_symbols(body) if not (s.index or s.dims or Trait.INTEGER in s.traits)]
    candidates = [symbol for letter in usual for symbol in symbols if symbol.name == letter][:1] or symbols
    if not body.free:
        return zero_like(body)
    if not candidates:
        raise Unsupported("it is not clear what this is differentiated by: write d/dx", where)
    options = [f"the derivative is in {symbol.name}" for symbol in candidates]
    chosen = reader.choose(f"rate {options}", *options)
    return _repeatedly(body, candidates[chosen], order)


def increment(prefix: str, symbol: Sym) -> Sym:
    return Sym(prefix + symbol.name, symbol.index, symbol.dims)


def differential(reader: Reader, body: Expr) -> Expr:
    """The first-order change as each symbol that has a differential of its own moves by that."""
    if isinstance(body, Sym):
        return increment("d", body)
    moving = [s for s in free_symbols(body) if s.name in reader.survey.after_prefix["d"] and not s.index]
    step = fresh(Sym("ε"), all_names(body))
    moved = substitute(body, {s.name: add(s, mul(step, increment("d", s))) for s in moving})
    return Subs(step, Derivative(moved, step), ZERO)
