"""Unknown distributions. A conditional is a ratio of joints, and a joint is an atom."""

from __future__ import annotations

from collections.abc import Iterable

from prml_check.maths import build
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import ONE, ZERO, Density, Event, Expr, Independent, Prob, Relation, Sym, Trait
from prml_check.symbolic import derivatives, facts, functions, signs
from prml_check.symbolic import normal as forms
from prml_check.symbolic.nodes import Dummy, Partial, rank
from prml_check.symbolic.rules import Rule
from prml_check.symbolic.terms import NOUGHT, UNITY, Poly, Term, product
from prml_check.symbolic.world import Undefined, cite, current, remembered

_DOMAIN = frozenset(
    {Trait.POSITIVE, Trait.NEGATIVE, Trait.NONNEGATIVE, Trait.PROBABILITY, Trait.SYMMETRIC, Trait.DEFINITE}
)


def support(node: Density) -> Poly:
    """A sum or an integral may run past the support of a density, which is zero there."""
    if node.value.shape or not any(isinstance(part, Dummy) for part in node.value.walk()):
        return UNITY
    lower, upper = DISTRIBUTIONS[node.family].support(node.parameters)
    ends = [Relation(sign, node.value, end) for sign, end in (("≥", lower), ("≤", upper)) if end]
    return product(map(functions.indicator, ends))


def conditional(node: Prob) -> Poly:
    if node.given:
        cite(Rule.PRODUCT_RULE)
    both = joint(node.measure, node.events + node.given, node.parameters)
    return both / joint(node.measure, node.given, node.parameters)


def joint_node(measure: str, events: Iterable[Event], parameters: tuple[Expr, ...]) -> Prob:
    values: dict[Sym, Event] = {}
    for event in events:
        slot = event.slot.map(forms.canonical)
        found = Event(slot, forms.canonical(event.value), event.states and forms.canonical(event.states))
        if values.setdefault(slot, found) != found:
            raise Undefined
    in_order = sorted(values.values(), key=lambda event: rank(event.slot))
    return Prob(measure, tuple(in_order), (), tuple(map(forms.canonical, parameters)))


@remembered
def joint(measure: str, events: tuple[Event, ...], parameters: tuple[Expr, ...]) -> Poly:
    if not events:
        return UNITY
    node = joint_node(measure, events, parameters)
    for fact in current().independences:
        if parts := _independent_parts(node, facts.unquantified(fact.statement)):
            cite(Rule.INDEPENDENCE, fact.source)
            left, right, given = (joint(measure, part, parameters) for part in parts)
            return left * right / given
    return forms.unit(node)


def is_mutual(statement: Independent) -> bool:
    """Whether it sets a family against itself."""
    left, right = statement.left, statement.right
    return len(left) == len(right) == 1 and left[0].name == right[0].name and left[0].index != right[0].index


def _independent_parts(node: Prob, statement: object) -> tuple[tuple[Event, ...], ...] | None:
    """The events of each side with those of the condition, and those of the condition alone."""
    if not isinstance(statement, Independent) or statement.measure != node.measure:
        return None

    def among(slots: tuple[Sym, ...]) -> tuple[Event, ...]:
        labels = [(slot.name, slot.map(forms.canonical).index) for slot in slots]
        return tuple(event for event in node.events if (event.slot.name, event.slot.index) in labels)

    left, right, given = among(statement.left), among(statement.right), among(statement.given)
    if is_mutual(statement) and any(index.free for index in statement.left[0].index):
        members = tuple(event for event in node.events if event.slot.name == statement.left[0].name)
        left, right = members[:1], members[1:]
        if not all(_differ(left[0].slot, event.slot) for event in right):
            return None
    covers = len(given) == len(statement.given) and len(left + right + given) == len(
        set(left + right + given)
    ) == len(node.events)
    return (left + given, right + given, given) if left and right and covers else None


def _differ(one: Sym, other: Sym) -> bool:
    return any(
        signs.sign(forms.normal(build.sub(a, b))).nonzero for a, b in zip(one.index, other.index, strict=True)
    )


def _covers(var: Dummy, event: Event) -> bool:
    """Whether the variable runs over exactly the values of the event's random variable."""
    traits = event.slot.traits
    if event.states:
        return var.summed and var.lower == ONE and var.upper == event.states
    if var.summed:
        return not var.lower and var.name.partition("#")[0] == event.slot.name.partition("#")[0].rstrip("_")
    if var.dims:
        return var.traits & _DOMAIN == traits & _DOMAIN and Trait.DISCRETE not in traits
    lower = ZERO if Trait.NONNEGATIVE in traits else None
    upper = ONE if Trait.PROBABILITY in traits else ZERO if Trait.NEGATIVE in traits else None
    return (var.lower, var.upper) == (lower, upper) and Trait.DISCRETE not in traits


def marginalise(var: Dummy, term: Term) -> Poly | None:
    """The sum rule. Several joints count as one if independence split it into just those."""
    if term.word or not term.scalars:
        return None
    if (part := term.poly.lone) and isinstance(part.node, Partial) and isinstance(part.node.body, Prob):
        return _under_derivative(var, part.node.body, part.node)
    if any(base.kind != "Prob" for base, _ in term.scalars):
        return None
    first: Prob = term.scalars[0][0].node
    events = tuple({event: None for base, _ in term.scalars for event in base.node.events})
    rest = _without(var, first, events)
    if rest is None:
        return None
    scale = term.poly / joint(first.measure, events, first.parameters)
    if var.name in scale.free:
        return None
    cite(Rule.SUM_RULE)
    return scale * joint(first.measure, rest, first.parameters)


def _without(var: Dummy, node: Prob, events: tuple[Event, ...]) -> tuple[Event, ...] | None:
    own = [event for event in events if var.name in event.free]
    if len(own) != 1 or own[0].value != var or not _covers(var, own[0]):
        return None
    if any(var.name in expr.free for expr in (*node.parameters, *own[0].slot.index)):
        return None
    return tuple(event for event in events if event is not own[0])


def _under_derivative(var: Dummy, body: Prob, node: Partial) -> Poly | None:
    """A derivative in a parameter commutes with the sum rule."""
    rest = _without(var, body, body.events)
    places = [str(i) for i in range(len(body.parameters))]
    if rest is None or any(step.place not in places or var.name in step.free for step in node.steps):
        return None
    cite(Rule.SUM_RULE, Rule.LEIBNIZ)
    return derivatives.partial(Prob(body.measure, rest, (), body.parameters), node.steps) if rest else NOUGHT
