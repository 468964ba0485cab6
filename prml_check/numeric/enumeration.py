"""Means over several variables, of which only those that an expression turns out to read are visited."""

from collections.abc import Callable, Iterable

from prml_check.maths.expr import Expr, Sym
from prml_check.numeric.balls import Value
from prml_check.numeric.instance import Index, Slot
from prml_check.numeric.scope import Scope

Chosen = dict[Slot, Value]


class _UnchosenError(Exception):
    def __init__(self, asker: object, variable: Slot) -> None:
        self.asker, self.variable = asker, variable


def value_or_missing(body: Expr, names: Iterable[str], chosen: Chosen, scope: Scope) -> Value | Slot:
    """The value of `body` where `names` take the chosen values, or the first variable that has none yet."""

    def lookup(_: Scope, symbol: Sym, index: Index) -> Value:
        if (symbol.name, index) not in chosen:
            raise _UnchosenError(lookup, (symbol.name, index))
        return chosen[symbol.name, index]

    for name in names:
        scope = scope.bind(name, lookup)
    try:
        return scope.value(body)
    except _UnchosenError as error:
        if error.asker is not lookup:
            raise
        return error.variable


Averager = Callable[[Slot, Callable[[Value], Value]], Value]


def independent_mean(body: Expr, name: str, mean_over: Averager, scope: Scope) -> Value:
    """Over the independent members of a family. `mean_over` averages a function of one of them."""

    def given(chosen: Chosen) -> Value:
        found = value_or_missing(body, [name], chosen, scope)
        if not isinstance(found, tuple):
            return found
        return mean_over(found, lambda value: given({**chosen, found: value}))

    return given({})
