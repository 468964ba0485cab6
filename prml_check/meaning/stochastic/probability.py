"""Reads p(…), E, var, cov, H, I and KL."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from prml_check.latex.syntax import Group, Relations, Syntax
from prml_check.maths.build import add, div, log, matmul, mul, neg, number, sqrt, sub, transpose
from prml_check.maths.expr import ONE, ZERO, Event, Expr, Named, Pow, Statement, Sym, Trait
from prml_check.maths.substitute import free_symbols
from prml_check.meaning.names.forms import (
    arguments,
    factors,
    listed,
    sides_of_bar,
    text_of,
    unwrapped,
)
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.notation import MEASURES, distribution_name
from prml_check.meaning.stochastic.densities import density_at, named_law
from prml_check.meaning.stochastic.events import Side, events_of, read_side, slot_of
from prml_check.meaning.stochastic.joint import Joint, random_symbols
from prml_check.meaning.values import algebra
from prml_check.meaning.values.algebra import only_if
from prml_check.meaning.values.binders import over_values
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import instantiate, isolate
from prml_check.meaning.values.reader import Law, Reader
from prml_check.meaning.values.symbols import plain_symbol, symbol


def joint(reader: Reader, measure: str, actual: dict[str, Expr], events: Sequence[Event] = ()) -> Joint:
    """The joint at these values of its parameters; the others keep their usual ones."""
    own_indices = {part for event in events for part in event.slot.index}
    values = []
    for key, mention in reader.variables.parameters(measure).items():
        ref = reader.survey.ref(mention)
        value = actual.get(key)
        if isinstance(value, Sym) and value.index and set(value.index) <= own_indices:
            value = None  # x_n in p(t_n | x_n): each t_n has its own distribution anyway
        if ref and ref.index:
            usual: Expr = Sym(f"{key}#", dims=plain_symbol(reader, ref).dims)
        else:
            with reader.elsewhere():
                usual = reader.expr(mention)
        values.append(value or usual)
    laws = [_with_parameters(reader, law, actual, events) for law in reader.laws() if law.measure == measure]
    laws = [
        law for law in laws if not any(reader.choose(f"abstract {v.name}", "", "") for v in law.variables)
    ]
    return Joint(reader, measure, laws, tuple(values))


def _with_parameters(reader: Reader, law: Law, actual: dict[str, Expr], events: Sequence[Event]) -> Law:
    """Parameters are matched by their letters, and in the law's own `p(...)` the rest by position."""
    listed_keys = dict(law.listed)
    pairs = [(pattern, actual[key]) for key, pattern in law.listed if key in actual]
    spare = [value for key, value in actual.items() if key not in listed_keys]
    missing = [pattern for key, pattern in law.listed if key not in actual]
    if len(spare) == len(missing) and {event.slot.name for event in events} == {
        v.name for v in law.variables
    }:
        pairs += zip(missing, spare, strict=True)
    else:
        unlisted = {symbol.name: symbol for symbol in free_symbols(law.formula)}
        for key, value in actual.items():
            if key in unlisted and key not in listed_keys:
                pairs.append(
                    (
                        instantiate(value, free_symbols(value)[:1], [unlisted[key]])
                        if _is_power(value)
                        else unlisted[key],
                        value,
                    )
                )
    member = next((event.slot for event in events if event.slot.name == law.variables[0].name), None)
    if member and member.index:
        own = law.variables[:1]
        law = replace(law, variables=(member,), formula=instantiate(law.formula, own, [member]))
        pairs = [(instantiate(pattern, own, [member]), value) for pattern, value in pairs]
    pairs = [
        (pattern, value)
        for pattern, value in pairs
        if pattern != value and algebra.fits(reader, pattern, value)
    ]
    return replace(law, formula=instantiate(law.formula, *zip(*pairs, strict=True))) if pairs else law


def _is_power(value: Expr) -> bool:
    return isinstance(value, Pow) and isinstance(value.base, Sym)


def probability(reader: Reader, head: Ref, call: Group, measure: str) -> Expr:
    if alias := reader.scope.aliases.get(measure + text_of(call)):
        with reader.elsewhere(reader.bound):
            return Named(head.name + text_of(call), (), reader.expr(alias[0]), alias[1])
    left, right = sides_of_bar(call)
    under = head.written.sub
    labels = reader.survey.lexicon.refs(under) if under else ()
    names = [ref for ref in labels if reader.variables.is_variable(ref.name)]
    over = read_side(reader, left, False, names[: len(left)])
    given = read_side(reader, right, True, names[len(left) :])
    if under and reader.variables.is_parameter_label(under):
        given.parameters[reader.variables.parameter_key(under)] = reader.expr(under)
    known = {event.slot: event.value for event in given.events}
    if any(known.get(event.slot, event.value) != event.value for event in over.events):
        raise Unsupported("one random variable stands on both sides of the bar", call)
    model = joint(reader, measure, given.parameters, over.events)
    density = model.probability(over.events, given.events) if over.events else ONE
    if not over.tests and not given.tests:
        return density

    def chance(tests: list[Statement], events: list[Event]) -> Expr:
        return _mean(reader, model, only_if(tests, ONE, ZERO), events)

    both = mul(density, chance(over.tests + given.tests, over.events + given.events))
    return div(both, chance(given.tests, given.events)) if given.tests else both


def _mean(
    reader: Reader, model: Joint, body: Expr, given: Sequence[Event], among: set[str] | None = None
) -> Expr:
    fixed = {event.slot.name for event in given if not event.slot.index}
    members = [event.slot for event in given if event.slot.index]
    occurring = [part for part in body.walk() if isinstance(part, Sym) and part not in members]
    over = [
        s for s in random_symbols(body) if s.name not in fixed and any(s.name == o.name for o in occurring)
    ]
    return model.mean(body, [symbol for symbol in over if among is None or symbol.name in among], given)


def mean_of(reader: Reader, body: Expr) -> Expr:
    """Under the distributions that the givens state."""
    model = joint(reader, "p", {})
    unknown = [symbol.name for symbol in random_symbols(body) if symbol.name not in model.law_of]
    if unknown or not random_symbols(body):
        raise Unsupported("nothing gives the distribution of what is random here")
    return _mean(reader, model, body, ())


@dataclass
class Averaging:
    """What the subscript of an E says."""

    measure: str
    among: set[str] | None = None
    given: Side = field(default_factory=Side)
    laws: list[Law] = field(default_factory=list)


def _usual_measure(reader: Reader) -> str:
    measures = [use.measure for use in reader.variables.uses]
    return (
        "p"
        if "p" in measures or not measures or any(law.measure == "p" for law in reader.laws())
        else measures[0]
    )


def _averaging(reader: Reader, under: Syntax | None) -> Averaging:
    """E_x, E_q, E_{q(z|x)}, E_{z ∼ q}, E_{x ∼ N(0, 1)}, E_{t|x} and E_θ."""
    how = Averaging(_usual_measure(reader))
    if under is None:
        return how
    items, conditions = (
        sides_of_bar(under) if isinstance(under, Group) and not under.opening else ((under,), ())
    )
    how.given = read_side(reader, conditions, True)
    variables: list[Syntax] = []
    for item in items:
        drawn = (
            list(listed(item.operands[0]))
            if isinstance(item, Relations) and item.signs[0].text == "∼"
            else []
        )
        source = item.operands[1] if isinstance(item, Relations) and drawn else item
        head, *rest = factors(source)
        ref, call = reader.survey.ref(head), arguments(rest[0]) if rest else None
        variables += drawn
        if drawn and (law := named_law(source)) and (own := reader.survey.ref(drawn[0])):
            slot = slot_of(reader, own)
            how.laws.append(Law(how.measure, (slot,), (), density_at(reader, law[0], slot, law[1]), ""))
        elif ref and (measure := _measure_named(reader, ref, call)):
            variables += _under_measure(reader, how, measure, ref, call, bool(drawn))
        elif not drawn:
            variables += factors(item)
        else:
            reader.doubt(f"it is not clear which distribution {text_of(source)} stands for")
    for variable in variables:
        ref = reader.survey.ref(variable)
        if ref and reader.variables.is_variable(ref.name):
            slots = [
                event.slot.name
                for event in events_of(reader, ref, symbol(reader, ref.unraised, variable), variable)
            ]
            how.among = (how.among or set()) | set(slots)
        elif ref and reader.variables.is_parameter_label(variable):
            how.given.parameters[reader.variables.parameter_key(variable)] = reader.expr(variable)
    return how


def _measure_named(reader: Reader, ref: Ref, call: Group | None) -> str:
    if call:
        return reader.variables.measure(ref, call)
    known = [use.measure for use in reader.variables.uses]
    stem = MEASURES.get(ref.written.stem) or ("q" if ref.written.stem == "Q" else ref.written.stem)
    variant = f"{stem}_{text_of(ref.written.sub)}" if ref.written.sub else stem
    return variant if variant in known else stem if stem in known or stem in MEASURES else ""


def _under_measure(
    reader: Reader, how: Averaging, measure: str, ref: Ref, call: Group | None, has_variables: bool
) -> list[Syntax]:
    """Sets the measure and conditions, and returns the variables. A bare q is the q(…) written elsewhere."""
    how.measure = measure
    uses = [use for use in reader.variables.uses if use.measure == measure]
    over, given = sides_of_bar(call) if call else ((), ())
    if not call and uses and (measure != "p" or has_variables):
        over = tuple(item for use in uses for item in use.over)
        given = uses[0].given if all(use.given for use in uses) and measure != "p" else ()
    side = read_side(reader, given, True)
    how.given.events += side.events
    how.given.parameters |= side.parameters
    if ref.written.sub and reader.variables.is_parameter_label(ref.written.sub):
        how.given.parameters[reader.variables.parameter_key(ref.written.sub)] = reader.expr(ref.written.sub)
    return [] if has_variables else list(over)


def moment(reader: Reader, meaning: str, under: Syntax | None, call: Group) -> Expr:
    """The mean, variance, covariance, correlation or standard deviation."""
    how = _averaging(reader, under)
    items, conditions = sides_of_bar(call) if call.opening != "⟨" else (call.items, ())
    side = read_side(reader, conditions, True)
    given = how.given.events + side.events
    model = joint(reader, how.measure, how.given.parameters | side.parameters)
    model = Joint(reader, model.measure, [*how.laws, *model.laws], model.parameters)
    # The mean binds its own variables, whatever an integral around it does.
    outer, reader.bound = (
        reader.bound,
        {name: var for name, var in reader.bound.items() if Trait.RANDOM not in var.traits},
    )
    values = [reader.expr(item) for item in items]
    reader.bound = outer

    def mean(body: Expr) -> Expr:
        plain = _mean(reader, model, only_if(side.tests, body, mul(ZERO, body)), given, how.among)
        return (
            div(plain, _mean(reader, model, only_if(side.tests, ONE, ZERO), given)) if side.tests else plain
        )

    def covariance(left: Expr, right: Expr) -> Expr:
        if algebra.rank(left) == 2 or algebra.rank(right) == 2:
            raise Unsupported("the covariance of a matrix is beyond the checker", call)
        left, right = (transpose(value) if algebra.is_row(value) else value for value in (left, right))
        return mean(matmul(sub(left, mean(left)), transpose(sub(right, mean(right)))))

    if len(values) > (2 if meaning in ("covariance", "correlation") else 1):
        raise Unsupported(f"the {meaning} has too many arguments", call)
    if meaning == "mean":
        return mean(values[0])
    value = covariance(values[0], values[-1])
    if meaning == "correlation":
        value = div(
            value, sqrt(mul(*(algebra.scalar(reader, covariance(v, v), "a variance", call) for v in values)))
        )
    return Named(meaning, (), sqrt(value) if meaning == "deviation" else value)


def information(reader: Reader, meaning: str, under: Syntax | None, call: Group) -> Expr:
    """Entropy, cross-entropy, mutual information and KL divergence."""
    if meaning == "divergence" or _distribution(reader, call.items[0]):
        return Named(meaning, (), _in_units(reader, _between_distributions(reader, meaning, call)))
    bar = call.separators.index("|") + 1 if "|" in call.separators else len(call.items)
    split = call.separators.index(";") + 1 if ";" in call.separators else 1
    parts = [call.items[:split], call.items[split:bar]] if meaning == "information" else [call.items[:bar]]
    sides = [
        read_side(reader, [item for each in part for item in listed(each)], False).events for part in parts
    ]
    conditions = read_side(reader, call.items[bar:], True)
    fixed = [event for event in conditions.events if event.value != event.slot]
    model = joint(reader, _averaging(reader, under).measure, conditions.parameters)

    def surprise(events: list[Event]) -> Expr:
        return log(model.probability(events, conditions.events))

    body = neg(surprise(sides[0]))
    if meaning == "information":
        body = sub(surprise(sides[0] + sides[1]), add(surprise(sides[0]), surprise(sides[1])))
    return Named(meaning, (), _in_units(reader, _mean(reader, model, body, fixed)))


def _in_units(reader: Reader, nats: Expr) -> Expr:
    """Nats, or bits if that suits a derivation with logarithms to the base 2."""
    has_bits = "log_2" in reader.survey.refs
    if has_bits and reader.choose("bits", "", "information is in bits", speculative=True):
        return div(nats, log(number(2)))
    return nats


def _distribution(reader: Reader, item: Syntax) -> bool:
    head, *rest = factors(item)
    ref = reader.survey.ref(head)
    return bool(rest and arguments(rest[-1])) or (
        ref is not None
        and not reader.variables.is_variable(ref.name)
        and bool(_measure_named(reader, ref, None))
    )


def _holds(items: Sequence[Syntax], call: Group) -> bool:
    return any(node is call for item in items for node in item.walk())


def _between_distributions(reader: Reader, meaning: str, call: Group) -> Expr:
    """KL(q ‖ p), H(q) and H(q, p), over the variables that either names, or else that q is elsewhere over."""
    if len(call.items) > 2 or (meaning == "divergence" and len(call.items) != 2) or meaning == "information":
        raise Unsupported("it is not clear which distributions are meant", call)
    heads = [factors(unwrapped(item)) for item in call.items]
    brackets = [arguments(parts[1]) if len(parts) > 1 else None for parts in heads]
    first = reader.survey.ref(heads[0][0])
    measure = (
        _measure_named(reader, first, brackets[0]) if first and not distribution_name(heads[0][0]) else ""
    )
    shown_at = [
        sides_of_bar(b)[0]
        for b, parts in zip(brackets, heads, strict=True)
        if b and (not distribution_name(parts[0]) or sides_of_bar(b)[1])
    ]
    uses = [use for use in reader.variables.uses if not _holds(use.over + use.given, call)]
    usual = [use for use in uses if use.measure == measure] or uses
    over = shown_at[0] if shown_at else usual[0].over if usual else ()
    refs = [ref for item in over if (ref := reader.survey.ref(item))]
    variables = [plain_symbol(reader, ref) for ref in refs] if len(refs) == len(over) else []
    if not variables:
        mean = reader.expr(brackets[0].items[0]) if brackets[0] else ZERO
        variables = [Sym("x#0", dims=mean.shape, traits=frozenset({Trait.RANDOM}))]

    def value(item: Syntax, parts: Sequence[Syntax], bracket: Group | None) -> Expr:
        ref = reader.survey.ref(parts[0])
        if bracket and len(parts) == 2 and distribution_name(parts[0]) and not sides_of_bar(bracket)[1]:
            return density_at(reader, parts[0], variables[0], bracket.items)
        if len(parts) > 1 or not ref or not (name := _measure_named(reader, ref, None)):
            return reader.expr(item)
        alike = [
            use
            for use in uses
            if use.measure == name and list(map(text_of, use.over)) == list(map(text_of, over))
        ]
        given = read_side(reader, alike[0].given if alike and all(use.given for use in alike) else (), True)
        events = read_side(reader, over, False).events if over else [Event(v, v) for v in variables]
        return joint(reader, name, given.parameters, events).probability(events, given.events)

    densities = [value(*each) for each in zip(call.items, heads, brackets, strict=True)]
    body = mul(densities[0], log(div(*densities)) if meaning == "divergence" else neg(log(densities[-1])))
    for var in reversed(variables):
        body = over_values(reader, *isolate(body, var))
    return body
