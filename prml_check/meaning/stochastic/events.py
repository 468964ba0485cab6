"""Reads what stands inside p(…): which random variable takes which value, and what is a parameter."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from prml_check.latex.syntax import Syntax
from prml_check.maths.expr import Blocks, Event, Expr, Named, Statement, Sym, Trait
from prml_check.maths.kinds import INTEGER
from prml_check.maths.substitute import free_symbols
from prml_check.meaning.names.forms import conjuncts, is_compound_event, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import links_of
from prml_check.meaning.stochastic.joint import random_symbols
from prml_check.meaning.stochastic.outcomes import outcome
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.stretches import pieces_of, stretches_in
from prml_check.meaning.values.symbols import plain_symbol, shown

_CERTAINTIES = {"Ω": "the certain event", "∅": "the impossible event"}


@dataclass
class Side:
    """What stands on one side of a bar. `tests` are events such as X ≤ x and A ∪ B."""

    events: list[Event] = field(default_factory=list)
    parameters: dict[str, Expr] = field(default_factory=dict)
    tests: list[Statement] = field(default_factory=list)


def slot_of(reader: Reader, ref: Ref) -> Sym:
    """The random variable that this symbol is a value of."""
    if ref.name in reader.variables.enumerated:
        return Sym(ref.name[:-1], traits=INTEGER | {Trait.RANDOM})
    variable = reader.variables.slots.get(ref.name, ref)
    with reader.elsewhere(reader.bound):
        return plain_symbol(reader, replace(variable, index=ref.index if variable.index else ()))


def read_side(reader: Reader, items: Sequence[Syntax], is_condition: bool, names: Sequence[Ref] = ()) -> Side:
    """`names` are the variables of a subscript, as in p_X(x)."""
    side, variables = Side(), reader.variables
    stretches, items = stretches_in(reader.survey, conjuncts(items))
    for stretch in stretches:
        if variables.is_variable(stretch.name) or not is_condition:
            side.events += [Event(piece, piece) for piece in pieces_of(reader, stretch)]
    for position, item in enumerate(items):
        links = list(links_of(item))
        ref = reader.survey.ref(links[0].left if links else item)
        if text_of(item) in _CERTAINTIES:
            reader.doubt(f"{text_of(item)} may be {_CERTAINTIES[text_of(item)]}")
        key = variables.parameter_key(item, items) if is_condition else ""
        if is_compound_event(item) or (not links and ref and ref.name in variables.events):
            side.tests.append(outcome(reader, item))
        elif links and not (len(links) == 1 and links[0].sign == "=" and ref and not ref.written.power):
            side.tests += [reader.link(link) for link in links]
        elif links and isinstance(reader.expr(links[0].left), Named):
            side.tests.append(reader.link(links[0]))
        elif links and ref:
            side.events += events_of(reader, ref, reader.expr(links[0].right), item)
        elif key:
            side.parameters[key if key != "#" else f"#{position}"] = reader.expr(item)
        elif len(names) == len(items):
            side.events += events_of(reader, names[position], reader.expr(item), item)
        elif ref and variables.is_variable(ref.name):
            side.events += events_of(reader, ref, reader.expr(item), item)
        else:
            side.events += events_of(reader, _only_variable(reader, item), reader.expr(item), item)
    return side


def _only_variable(reader: Reader, item: Syntax) -> Ref:
    """The variable that `p(x + 1)` or `p(0)` is about."""
    refs, variables = reader.survey.refs, reader.variables
    inside = [name for name in sorted(reader.survey.lexicon.names(item)) if variables.is_variable(name)]
    names = [name for name in inside or sorted(variables.random) if name in refs]
    if len(names) != 1 or refs[names[0]].index:
        raise Unsupported("it is not clear which random variable takes this value: write p(x = …)", item)
    return refs[names[0]]


def events_of(reader: Reader, ref: Ref, value: Expr, where: Syntax) -> list[Event]:
    """One event, or one for each block of a partitioned vector."""
    is_defined = isinstance(value, Named) and value.label == ref.name
    if is_defined and isinstance(value, Named) and isinstance(value.value, Blocks):
        return [Event(replace(part, span=None), part) for part in free_symbols(value.value)]
    if is_defined and random_symbols(value) and not value.shape:
        name = shown(ref.name)
        raise Unsupported(
            f"the density of {name}, which is defined from random variables, is not known", where
        )
    if ref.written.power:
        raise Unsupported("the density of a power of a variable is beyond the checker", where)
    slot = slot_of(reader, ref)
    if isinstance(value, Sym) and value.name in reader.variables.enumerated:
        return [Event(replace(slot, dims=None, traits=INTEGER | {Trait.RANDOM}), value.index[0])]
    return [Event(slot, algebra.alike(reader, [slot, value], "equates", where)[1])]
