"""Givens about probability: a variable's distribution, a density, a factorisation, an independence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from prml_check.latex.syntax import Group, Relations, Syntax
from prml_check.maths.build import matmul, number, transpose
from prml_check.maths.claim import Fact
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import (
    Cases,
    Density,
    Event,
    ForAll,
    Independent,
    Pow,
    Relation,
    Statement,
    Sym,
    Trait,
)
from prml_check.maths.kinds import INTEGER
from prml_check.meaning.names.forms import (
    arguments,
    factors,
    is_compound_event,
    listed,
    sides_of_bar,
    sign_of,
    text_of,
)
from prml_check.meaning.names.links import EQUALS, Given, Link, has_dots
from prml_check.meaning.names.notation import MEASURES
from prml_check.meaning.names.variables import as_list
from prml_check.meaning.stochastic.densities import density_at, named_law
from prml_check.meaning.stochastic.events import read_side, slot_of
from prml_check.meaning.stochastic.joint import Joint
from prml_check.meaning.stochastic.probability import joint
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import instantiate
from prml_check.meaning.values.reader import Law, Reader
from prml_check.meaning.values.statements import all_of
from prml_check.meaning.values.symbols import plain_symbol, unknown_function


def register(reader: Reader, link: Link, given: Given) -> bool:
    """Whether the link is part of the probability model. It is read when a law is first asked for."""
    if link.sign in ("∼", "⊥"):
        read = _drawn if link.sign == "∼" else _independent
        reader.scope.pending_laws.insert(
            0 if link.sign == "⊥" else len(reader.scope.pending_laws), partial(read, link, given.source)
        )
        return True
    left = _probability(reader, factors(link.left)) if link.sign in EQUALS and not given.conditions else None
    if left and has_dots(left[1]) and text_of(left[1]) not in text_of(link.right):
        reader.scope.aliases[left[0] + text_of(left[1])] = link.right, given.source
        return True
    if not left or not all(_is_any_value(reader, item) for item in sides_of_bar(left[1])[0]):
        return False
    measure, call = left
    variables = set(map(text_of, sides_of_bar(call)[0]))
    runs = [factors(part) for part in link.right.walk()]
    inner = [
        found
        for run in runs
        for at in range(len(run) - 1)
        if (found := _probability(reader, run[at : at + 2]))
    ]
    if not any(
        name == measure and variables & set(map(text_of, sides_of_bar(each)[0])) for name, each in inner
    ):
        reader.scope.pending_laws.append(partial(_stated, measure, call, link.right, given.source))
        return True
    parts = [item for item in factors(link.right) if sign_of(item) not in ("·", "×")]
    network = [_probability(reader, parts[at : at + 2]) for at in range(0, len(parts), 2)]
    brackets = [found[1] for found in network if found and found[0] == measure]
    order = _parents_first(call, brackets) if len(brackets) == len(network) else None
    if order:
        reader.scope.pending_laws.insert(0, partial(_factorised, measure, call, order, given.source))
    return bool(order)


def _is_any_value(reader: Reader, item: Syntax) -> bool:
    """`x`, `z = k` and `C_k` stand for every value; `t = 1` and `C_1` for one, and so state a mere fact."""
    ref = reader.survey.ref(
        item.operands[-1] if isinstance(item, Relations) and item.signs[0].text == "=" else item
    )
    if ref and ref.name in reader.variables.enumerated:
        return reader.survey.ref(ref.index[0]) is not None
    return ref is not None and not is_compound_event(item) and ref.name not in reader.variables.events


def _probability(reader: Reader, items: Sequence[Syntax]) -> tuple[str, Group] | None:
    ref = reader.survey.ref(items[0])
    if len(items) != 2 or not ref or ref.written.power or not isinstance(items[1], Group):
        return None
    call = arguments(items[1])
    measure = reader.variables.measure(ref, call) if call else ""
    return (measure, call) if measure and call else None


def _variables(reader: Reader, items: Sequence[Syntax]) -> list[Event]:
    return read_side(reader, [item for each in items for item in listed(each)], is_condition=True).events


def _add_law(reader: Reader, law: Law) -> None:
    """The first law for a variable stands; a second one is a claim about it that can't be imposed."""
    names = {variable.name for variable in law.variables}
    rival = next(
        (
            old
            for old in reader.scope.laws
            if old.measure == law.measure and names & {v.name for v in old.variables}
        ),
        None,
    )
    if rival is None:
        reader.scope.laws.append(law)
    elif isinstance(rival.formula, Cases) and isinstance(law.formula, Cases) and len(law.formula.values) == 1:
        conditions, values = (
            old + new for old, new in zip(rival.formula.fields(), law.formula.fields(), strict=True)
        )
        reader.scope.laws[reader.scope.laws.index(rival)] = replace(rival, formula=Cases(conditions, values))
    elif rival.formula != law.formula:
        raise Unsupported(f"{rival.source} already gives this variable a distribution")
    if isinstance(law.formula, Density) and reader.choose(f"abstract {law.variables[0].name}", "", ""):
        reader.scope.facts += [Fact(fact, law.source) for fact in _moments(reader, law, law.formula)]
        if law.variables[0].index:
            _add_independence(reader, _mutual(law.variables[0], law.measure), law.source)


def _moments(reader: Reader, law: Law, density: Density) -> list[Statement]:
    """All that is used of a distribution when its variable may depend on others in any way."""
    value, facts = density.value, []
    table = Joint(reader, law.measure, (), joint(reader, law.measure, {}).parameters)
    powers = [value, matmul(value, transpose(value)) if value.shape else Pow(value, number(2))]
    for order, power in enumerate(powers, 1):
        known = DISTRIBUTIONS[density.family].moment(order, density.parameters)
        if known:
            fact: Statement = Relation("=", table.mean(power, law.variables, ()), known)
            for index in law.variables[0].index:
                fact = ForAll(index, fact) if isinstance(index, Sym) else fact
            facts.append(fact)
    return facts


def _mutual(member: Sym, measure: str) -> Independent:
    one, other = (
        tuple(Sym(f"{letter}#{at}", traits=INTEGER) for at in range(len(member.index))) for letter in "nm"
    )
    return Independent((replace(member, index=one),), (replace(member, index=other),), (), measure)


def _drawn(link: Link, source: str, reader: Reader) -> None:
    """`x ∼ N(μ, σ²)`, `y | x ∼ N(x, 1)`, `z ∼ q`."""
    values, conditions = sides_of_bar(as_list(link.left))
    law = named_law(link.right)
    if not law:
        return _drawn_from_table(reader, values[0], link.right, source)
    events = _variables(reader, values[:1])
    if not events:
        raise Unsupported("only a symbol can be given a distribution", link.left)
    if len(values) > 1 and not events[0].slot.index:
        raise Unsupported("several variables are given one distribution", link.left)
    slots = [event.slot for event in events]
    value = reader.expr(values[0]) if len(values) == 1 else slots[0]
    if len(values) > 1 and len(slots[0].index) == 1:  # x_1, …, x_N
        value = slots[0] = replace(slots[0], index=(Sym("n#0", traits=INTEGER),))
    if any(not isinstance(part, Sym) for part in slots[0].index):
        raise Unsupported("one member of a family can't have a distribution of its own", link.left)
    density = density_at(reader, law[0], value, law[1])
    listed_parameters = tuple(read_side(reader, conditions, True).parameters.items())
    variables = tuple(slots) if len(values) == 1 else (slots[0],)
    _add_law(reader, Law("p", variables, listed_parameters, density, source))


def _drawn_from_table(reader: Reader, drawn: Syntax, written: Syntax, source: str) -> None:
    """`z_l ∼ q(z)` or `z_l ∼ q`. Of a single z, `z ∼ p` says nothing new."""
    head, *rest = factors(written)
    ref, member = reader.survey.ref(head), reader.survey.ref(drawn)
    if ref and member and Trait.DENSITY in reader.survey.kind(ref).traits:
        slot = slot_of(reader, member)
        return _add_law(reader, Law("p", (slot,), (), unknown_function(reader, ref, [slot]), source))
    measure = MEASURES.get(ref.written.stem) if ref else None
    if not measure or not member or not (member.index or measure == "p"):
        raise Unsupported(f"the distribution {text_of(head)} is not known", head)
    if member.index:
        slot, value = slot_of(reader, member), plain_symbol(reader, member)
        value = replace(value, index=tuple(Sym(f"n#{at}", traits=INTEGER) for at in range(len(value.index))))
        density = (
            reader.expr(written) if rest else joint(reader, measure, {}).probability([Event(slot, slot)], [])
        )
        _add_law(reader, Law("p", (value,), (), instantiate(density, [slot], [value]), source))


def _stated(measure: str, call: Group, formula: Syntax, source: str, reader: Reader) -> None:
    over, given = sides_of_bar(call)
    events = read_side(reader, over, False).events
    value = algebra.scalar(reader, reader.expr(formula), "a density", formula)
    side = read_side(reader, given, True)
    moved = [event for event in events + side.events if not event.is_generic]
    plain = [event for event in moved if isinstance(event.value, Sym)]
    value = instantiate(value, [event.value for event in plain], [event.slot for event in plain])
    tests = [*side.tests, *(Relation("=", event.slot, event.value) for event in moved if event not in plain)]
    value = Cases((all_of(tests),), (value,)) if tests else value
    parameters = tuple(side.parameters.items())
    _add_law(reader, Law(measure, tuple(event.slot for event in events), parameters, value, source))


def _add_independence(reader: Reader, statement: Independent, source: str) -> None:
    if statement.left and statement.right:
        reader.scope.independences.append((statement, source))


def _independent(link: Link, source: str, reader: Reader) -> None:
    right, given = sides_of_bar(as_list(link.right))
    sides = (tuple(event.slot for event in _variables(reader, side)) for side in ((link.left,), right, given))
    left, others, conditions = sides
    _add_independence(reader, Independent(left, others, conditions), source)


def _parents_first(whole: Group, brackets: Sequence[Group]) -> list[Group] | None:
    """An order in which each factor depends on earlier ones only, if they cover the whole just once."""
    over = set(map(text_of, sides_of_bar(whole)[0]))
    owned = [text_of(item) for bracket in brackets for item in sides_of_bar(bracket)[0]]
    if sorted(owned) != sorted(over):
        return None
    order: list[Group] = []
    waiting = list(brackets)
    while waiting:
        unplaced = {text_of(item) for bracket in waiting for item in sides_of_bar(bracket)[0]}
        ready = next(
            (each for each in waiting if not unplaced & set(map(text_of, sides_of_bar(each)[1]))), None
        )
        if ready is None:
            return None
        order.append(ready)
        waiting.remove(ready)
    return order


def _factorised(measure: str, whole: Group, order: Sequence[Group], source: str, reader: Reader) -> None:
    """Each variable is independent of the earlier ones, given its parents."""
    earlier = [event.slot for event in _variables(reader, sides_of_bar(whole)[1])]
    for bracket in order:
        own, parents = (
            tuple(event.slot for event in _variables(reader, side)) for side in sides_of_bar(bracket)
        )
        others = tuple(slot for slot in earlier if slot not in parents)
        _add_independence(reader, Independent(own, others, parents, measure), source)
        earlier += own
