"""Shows that facts can't all hold, by eliminating the terms of those that are linear inequalities."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from prml_check.maths.expr import ONE, ZERO, Add, Apply, Expr, Mul, Named, Pow, Relation, Statement, Sym
from prml_check.numeric.domains import domain_of
from prml_check.numeric.forms import is_positive, literal
from prml_check.numeric.survey import conjuncts

MOST_INEQUALITIES = 200

# Each term with its coefficient. The constant is the coefficient of `ONE`.
Form = dict[Expr, Fraction]


class Inequality(NamedTuple):
    """`form` > 0, or ≥ 0."""

    form: Form
    strict: bool


def _combine(*parts: tuple[Form, Fraction | int]) -> Form:
    result: Form = {}
    for form, factor in parts:
        for term, coefficient in form.items():
            result[term] = result.get(term, Fraction(0)) + factor * coefficient
    return {term: coefficient for term, coefficient in result.items() if coefficient}


def _linear(node: Expr) -> Form:
    if (number := literal(node)) is not None:
        return {ONE: number}
    match node:
        case Named(value=value):
            return _linear(value)
        case Add(terms):
            return _combine(*((_linear(term), 1) for term in terms))
        case Mul((first, *rest)) if (number := literal(first)) is not None:
            return _combine((_linear(rest[0] if len(rest) == 1 else Mul(tuple(rest))), number))
    return {node: Fraction(1)}


def _stated(relation: Relation) -> Iterator[Inequality]:
    gap = _combine((_linear(relation.left), 1), (_linear(relation.right), -1))
    if relation.sign in ">≥=":
        yield Inequality(gap, relation.sign == ">")
    if relation.sign in "<≤=":
        yield Inequality(_combine((gap, -1)), relation.sign == "<")


def _implied(term: Expr) -> Iterator[Inequality]:
    """By what the term is."""
    match term:
        case Sym(traits=traits):
            domain = domain_of(traits)
            for end, sign in (domain.low, 1), (domain.high, -1):
                if abs(end) < float("inf"):
                    yield Inequality(
                        {term: Fraction(sign), ONE: -sign * Fraction(end)}, end not in domain.closed
                    )
        case Pow(_, exponent) if (power := literal(exponent)) and power.numerator % 2 == 0:
            yield Inequality({term: Fraction(1)}, False)
        case Apply("Abs", _):
            yield Inequality({term: Fraction(1)}, False)
        case Apply("exp", _) if is_positive(term):
            yield Inequality({term: Fraction(1)}, True)


def _is_infeasible(system: list[Inequality]) -> bool:
    """Fourier-Motzkin elimination."""
    terms = dict.fromkeys(term for form, _ in system for term in form if term != ONE)
    system = system + [known for term in terms for known in _implied(term)]
    for term in terms:
        above = [each for each in system if each.form.get(term, 0) > 0]
        below = [each for each in system if each.form.get(term, 0) < 0]
        system = [each for each in system if term not in each.form]
        system += [
            Inequality(_combine((a.form, -b.form[term]), (b.form, a.form[term])), a.strict or b.strict)
            for a in above
            for b in below
        ]
        del system[MOST_INEQUALITIES:]
    constants = ((form.get(ONE, ZERO.value), strict) for form, strict in system)
    return any(constant < 0 or (strict and constant == 0) for constant, strict in constants)


def contradict(facts: Sequence[Statement]) -> bool:
    relations = [
        part
        for fact in facts
        for part in conjuncts(fact)
        if isinstance(part, Relation) and not part.left.shape
    ]
    system = [inequality for relation in relations for inequality in _stated(relation)]
    unequal = [relation for relation in relations if relation.sign == "≠"]
    return _is_infeasible(system) or any(
        all(_is_infeasible([*system, *_stated(Relation(sign, each.left, each.right))]) for sign in "<>")
        for each in unequal
    )
