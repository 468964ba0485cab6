"""Probabilities and means under one joint, of which some conditionals are given and the rest is unknown.

The given densities form a Bayesian network, whose roots may be abstract. A query is answered by the sum
and product rules, so the judges only meet integrals of formulas and tables.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from prml_check.maths.build import add, div, mul, sub
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import (
    ONE,
    Add,
    Average,
    Block,
    Blocks,
    Density,
    Event,
    Expect,
    Expr,
    MatMul,
    Mul,
    Named,
    Node,
    Prob,
    Sum,
    Sym,
    Trait,
    Transpose,
    sizes,
)
from prml_check.maths.kinds import INTEGER
from prml_check.maths.linear import tidy
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.stochastic.draws import mean_over_draws
from prml_check.meaning.values.binders import over_values
from prml_check.meaning.values.errors import NoMeaning, Unsupported
from prml_check.meaning.values.patterns import all_names, instantiate, isolate
from prml_check.meaning.values.ranges import states_of
from prml_check.meaning.values.reader import Law, Reader
from prml_check.meaning.values.symbols import shown


class Entangled(NoMeaning):
    """These variables each have a distribution, but nothing says how they depend on each other."""

    def __init__(self, names: set[str]) -> None:
        super().__init__(f"nothing says whether {' and '.join(map(shown, sorted(names)))} are independent")
        self.names = names


def random_symbols(expr: Node) -> list[Sym]:
    return [symbol for symbol in free_symbols(expr) if Trait.RANDOM in symbol.traits]


def _names(symbols: Iterable[Sym]) -> set[str]:
    return {symbol.name for symbol in symbols}


class Joint:
    def __init__(
        self, reader: Reader, measure: str, laws: Sequence[Law], parameters: tuple[Expr, ...]
    ) -> None:
        self.reader, self.measure, self.parameters = reader, measure, parameters
        self.laws = laws
        self.law_of = {variable.name: law for law in reversed(laws) for variable in law.variables}

    def parents(self, law: Law) -> list[Sym]:
        return [symbol for symbol in random_symbols(law.formula) if symbol.name not in _names(law.variables)]

    def ancestry(self, slots: Iterable[Sym]) -> list[Sym]:
        """The slots and all that their laws mention, children before parents."""
        order: dict[str, Sym] = {}
        entered: set[str] = set()

        def visit(slot: Sym) -> None:
            if slot.name not in entered:
                law = self.law_of.get(slot.name)
                entered.update(_names(law.variables) if law else [slot.name])
                for parent in self.parents(law) if law else ():
                    visit(parent)
                order.update((variable.name, variable) for variable in (law.variables if law else [slot]))

        for slot in slots:
            visit(slot)
        return list(order.values())[::-1]

    def probability(self, events: Sequence[Event], given: Sequence[Event]) -> Expr:
        slots, conditions = [event.slot for event in events], [event.slot for event in given]
        if not _names(slots + conditions) & set(self.law_of):
            return self._table(events, given)
        result = self._stated(slots, conditions)
        if result is None:
            self._require_determined(slots + conditions)
            own = [slot for slot in slots if slot.name not in self.law_of]
            table = self._table(_at_self(own), _at_self(self._abstract(conditions))) if own else ONE
            result = self._ratio(table, slots, conditions)
        return self._at(result, [*events, *given])

    def mean(self, body: Expr, over: Sequence[Sym], given: Sequence[Event]) -> Expr:
        conditions = [event.slot for event in given]
        held = _names(self.ancestry(over)) - _names(over) - _names(conditions)
        conditions += [symbol for symbol in random_symbols(body) if symbol.name in held]
        if not _names([*over, *conditions]) & set(self.law_of):
            return self._expect(self._at(body, given), over, given)
        if _names(over) & _names(conditions):
            raise Unsupported("a mean given another draw from the same distribution is beyond the checker")
        self._require_determined([*over, *conditions], body, _names(conditions))
        return self._at(self._ratio(body, (), conditions, over), given)

    def _abstract(self, slots: Iterable[Sym]) -> list[Sym]:
        return [slot for slot in slots if slot.name not in self.law_of]

    def _stated(self, slots: Sequence[Sym], conditions: Sequence[Sym]) -> Expr | None:
        """A given density itself, if all that it depends on is known and nothing that depends on it."""
        for law in self.laws:
            if _names(law.variables) != _names(slots) or len(slots) != len(law.variables):
                continue
            formula = self._factor(law, slots[0])
            needed = _names(self.parents(law)) <= _names(conditions)
            others = [slot for slot in conditions if slot.name not in _names([*slots, *self.parents(law)])]
            if needed and not _names(slots) & _names(self.ancestry(others)):
                return None if any(self._undetermined(slots[0], other) for other in others) else formula
        return None

    def _factor(self, law: Law, slot: Sym) -> Expr:
        formula = instantiate(law.formula, law.variables[:1], [slot]) if slot.index else law.formula
        return Named(
            f"{self.measure}({','.join(shown(v.name) for v in law.variables)})", (), formula, law.source
        )

    def _ratio(
        self, body: Expr, slots: Sequence[Sym], conditions: Sequence[Sym], over: Sequence[Sym] = ()
    ) -> Expr:
        """Bayes' rule. A condition's own density cancels unless it involves something that is not known."""
        unknown = _names(self.ancestry([*slots, *conditions, *over])) - _names(conditions)
        evidence = [
            slot for slot in conditions if (law := self.law_of.get(slot.name)) and law.formula.free & unknown
        ]
        top = self._marginal(body, [*slots, *evidence], [*slots, *conditions], over)
        return div(top, self._marginal(ONE, evidence, conditions, ())) if evidence else top

    def _marginal(
        self, body: Expr, weighed: Sequence[Sym], known: Sequence[Sym], over: Sequence[Sym]
    ) -> Expr:
        """The body times the densities of the `weighed`, summed over all that is not `known`."""
        laws = [(law, slot) for slot in weighed if (law := self.law_of.get(slot.name))]
        if any(_is_chain(law) for law, _ in laws):
            raise Unsupported("only the stated conditional of a chain of variables is known")
        body = mul(body, *dict.fromkeys(self._factor(law, slot) for law, slot in laws))
        used = [law for law, _ in laws]
        hidden: list[Sym] = []
        for slot in self.ancestry([*weighed, *over]):
            law = self.law_of.get(slot.name)
            if slot.name in _names(known) or slot.name not in body.free:
                continue
            if law is None:
                hidden.append(slot)
            elif law in used:
                body = over_values(self.reader, slot, body)
            else:
                body = _average(self.reader, law, body)
        return self._expect(body, hidden, _at_self(self._abstract(known)))

    def _table(self, events: Sequence[Event], given: Sequence[Event]) -> Expr:
        return Prob(
            self.measure,
            tuple(map(self._numbered, events)),
            tuple(map(self._numbered, given)),
            self.parameters,
        )

    def _numbered(self, event: Event) -> Event:
        """A variable with finitely many values is in state 1, 2, … to the judges."""
        states = states_of(self.reader, event.slot.name)
        if not states:
            return event
        return Event(event.slot, _from_one(event.value, states[0]), _from_one(states[1], states[0]))

    def _expect(self, body: Expr, over: Sequence[Sym], given: Sequence[Event]) -> Expr:
        events = []
        for slot in over:
            states = states_of(self.reader, slot.name)
            if states and slot.index and states[0] != ONE:
                raise Unsupported(f"the values of {shown(slot.name)} must be counted from 1 here")
            placeholders = tuple(Sym(f"n#{at}", traits=INTEGER) for at in range(len(slot.index)))
            value = replace(slot, index=placeholders, span=None)
            if states and states[0] != ONE:
                body = substitute(body, {slot.name: tidy(add(value, sub(states[0], ONE)))})
            events.append(Event(value, value, states and _from_one(states[1], states[0])))
        if not events:
            return body
        return Expect(self.measure, tuple(events), body, tuple(map(self._numbered, given)), self.parameters)

    def _at(self, expr: Expr, events: Sequence[Event]) -> Expr:
        moved = [event for event in events if not event.is_generic]
        return instantiate(expr, [event.slot for event in moved], [event.value for event in moved])

    def _undetermined(self, one: Sym, other: Sym) -> bool:
        first, second = _names(self.ancestry([one])), _names(self.ancestry([other]))
        if first & second or len(self._abstract([one, other])) == 2:
            return False
        for statement, _ in self.reader.scope.independences:
            left, right = _names(statement.left), _names(statement.right)
            if (left & first and right & second) or (left & second and right & first):
                return False
        return not any(law.formula.free & first and law.formula.free & second for law in self.laws)

    def _require_determined(
        self, slots: Sequence[Sym], body: Expr | None = None, known: Iterable[str] = ()
    ) -> None:
        for one, other in combinations(slots, 2):
            pair = {one.name, other.name}
            if self._undetermined(one, other) and (not body or pair & set(known) or _mixes(body, pair)):
                if body is None:
                    raise Unsupported(Entangled(pair).message)
                raise Entangled(pair)


def _from_one(value: Expr, first: Expr) -> Expr:
    return value if first == ONE else tidy(add(sub(value, first), ONE))


def _at_self(slots: Iterable[Sym]) -> list[Event]:
    return [Event(slot, slot) for slot in slots]


def _is_chain(law: Law) -> bool:
    own = law.variables[0]
    return any(
        isinstance(part, Sym) and part.name == own.name and part.index != own.index
        for part in law.formula.walk()
    )


def _mixes(body: Node, pair: set[str]) -> bool:
    """Whether the mean needs more than each variable's own distribution."""
    involved = [child for child in body.children() if child.free & pair]
    if not pair <= body.free:
        return False
    if isinstance(body, Add) or (isinstance(body, Mul | MatMul | Sum | Transpose) and len(involved) == 1):
        return any(_mixes(child, pair) for child in involved)
    return _mixes(body.value, pair) if isinstance(body, Named) else True


def _average(reader: Reader, law: Law, body: Expr) -> Expr:
    density, var = law.formula, law.variables[0]
    if isinstance(density, Density) and density.value == var and not _is_chain(law):
        return Average(var, density, body)
    whole = density.value if isinstance(density, Density) else None
    if isinstance(density, Density) and isinstance(whole, Named) and isinstance(whole.value, Blocks):
        draw = fresh(Sym(whole.label, dims=whole.shape, traits=var.traits), all_names(body, density))
        heights = tuple(sizes(cell).rows for cell in whole.value.cells)
        parts = [Block(draw, row, 0, heights, (ONE,)) for row in range(len(heights))]
        body = instantiate(body, law.variables, parts)
        return Average(draw, DISTRIBUTIONS[density.family].at(draw, density.parameters), body)
    if _is_chain(law):
        raise Unsupported("only the stated conditional of a chain of variables is known")
    if var.index:

        def single(member: Sym, part: Expr) -> Expr:
            return over_values(reader, *isolate(mul(instantiate(density, [var], [member]), part), member))

        return mean_over_draws(body, var.name, single)
    body = mul(Named(f"{law.measure}({shown(var.name)})", (), density, law.source), body)
    for variable in law.variables:
        body = over_values(reader, variable, body)
    return body
