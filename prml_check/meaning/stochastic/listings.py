"""Sums over a list of all the values that a random variable takes: Σᵢ P(X = xᵢ) f(xᵢ)."""

from collections.abc import Iterator
from dataclasses import replace

from prml_check.maths.expr import Event, Expr, Mul, Named, Prob, Sum, Sym, Trait
from prml_check.maths.substitute import fresh, rewrite
from prml_check.meaning.values.patterns import all_names
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.symbols import shown


def over_listed_values(reader: Reader, index: Sym, body: Expr) -> Expr | None:
    """The same sum over the variable itself, or None if the xᵢ are not read as its values."""
    for event in _weights(body):
        member, slot = event.value, event.slot
        if isinstance(member, Sym) and member.index == (index,) and index.name not in slot.free:
            return _summed(reader, member, slot, body)
    return None


def _summed(reader: Reader, member: Sym, slot: Sym, body: Expr) -> Expr | None:
    traits = slot.traits | {Trait.RANDOM, Trait.DISCRETE}
    value = fresh(replace(member, index=(), traits=traits), all_names(body))
    general = rewrite(body, lambda node: value if node == member else None)
    words = f"the {shown(member.name)} are all the values of {shown(slot.name)}"
    if not general.free.isdisjoint(member.index[0].free):
        reader.doubt(f"it may be meant that {words}")
        return None
    is_arbitrary = reader.choose(f"values {member.name}", words, f"the {shown(member.name)} are any values")
    return None if is_arbitrary else Sum(value, general)


def _weights(body: Expr) -> Iterator[Event]:
    """The events of the probabilities that are factors of a term. Those under a logarithm are of data."""
    match body:
        case Prob():
            yield from body.events
        case Mul():
            yield from (event for factor in body.factors for event in _weights(factor))
        case Sum(body=inner) | Named(value=inner):
            yield from _weights(inner)
