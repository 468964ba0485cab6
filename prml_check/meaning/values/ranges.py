"""Reads what a sum or product runs over."""

from dataclasses import dataclass, replace

from prml_check.latex.syntax import Group, Number, Relations, Syntax, Terms
from prml_check.maths.build import add, neg, number, sub
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    ZERO,
    Cases,
    Expr,
    Num,
    Relation,
    Statement,
    Sum,
    Sym,
    Trait,
)
from prml_check.maths.kinds import INTEGER, POSITIVE, SIGNS
from prml_check.maths.linear import tidy
from prml_check.meaning.names.forms import factors, listed, sign_of, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import Link, has_dots, links_of
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.habits import usual_range
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.symbols import plain_symbol

_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}


@dataclass
class Range:
    """Without limits, over the values of a random variable or a vector; with `values`, over just those."""

    var: Sym
    lower: Expr | None = None
    upper: Expr | None = None
    values: tuple[Expr, ...] = ()


def states_of(reader: Reader, name: str) -> tuple[Expr, Expr] | None:
    """The first and last value of a random variable that is known to take finitely many."""
    survey, variables = reader.survey, reader.variables
    if name + "_" in variables.enumerated:
        first = survey.subscripts[name + "_"]
        numbers = [
            int(place.digits)
            for ref in first
            if isinstance(place := ref.index[0], Number) and place.digits.isdigit()
        ]
        options = f"the {name} that are written are all there are", f"there may be more {name}"
        if len(numbers) == len(first) and not reader.choose(f"states {name}", *options):
            return number(min(1, *numbers)), number(max(*numbers, min(1, *numbers) + 1))
        return usual_range(
            reader, next((survey.name(ref.index[0]) for ref in first if survey.ref(ref.index[0])), name)
        )
    if name in variables.events:
        return ZERO, ONE
    values = variables.values_of(name)
    for value in (name, *(survey.name(value) for value in values)):
        if (
            value in survey.ranges
            or value in reader.scope.bounds
            or (value != name and value in survey.integers)
        ):
            lower, upper = usual_range(reader, value)
            return None if upper == INFINITY else (lower, upper)
    digits = {value.digits for value in values if isinstance(value, Number)}
    if digits in ({"0", "1"}, {"1"}, {"0"}) and not any(
        law.variables[0].name == name for law in reader.laws()
    ):
        options = f"{name} is 0 or 1", f"{name} may take other values"
        return None if reader.choose(f"binary {name}", *options) else (ZERO, ONE)
    return None


def read_ranges(reader: Reader, sub: Syntax, sup: Syntax | None) -> tuple[list[Range], list[Link]]:
    """The variables, outermost first, and the conditions that their limits can't express."""
    parts = sub.items if isinstance(sub, Group) and not sub.opening else (sub,)
    links = [link for part in parts for link in links_of(part)]
    refs = _variables(reader, sub, parts)
    if not refs or any(len(ref.written.letter.text) > 1 for ref in refs):
        raise Unsupported("it is not clear what this runs over", sub)
    ranges: list[Range] = []
    shared = [link for link in links if link.sign == "=" and sup and len(refs) > 1][-1:]  # as in i,j=1
    for at, ref in enumerate(refs):
        later = {other.name for other in refs[at + 1 :]}
        with reader.binding(*(earlier.var for earlier in ranges)):
            ranges.append(_range(reader, ref, links, shared, later, sup))
    return ranges, links


def _variables(reader: Reader, sub: Syntax, parts: tuple[Syntax, ...]) -> list[Ref]:
    survey = reader.survey
    found: dict[str, Ref] = {}
    after_colon = (
        sub.separators.index(":") + 1 if isinstance(sub, Group) and ":" in sub.separators else len(parts)
    )
    for part in parts[:after_colon]:
        if not isinstance(part, Relations):
            candidates = [item for member in listed(part) for item in factors(member)]
        elif found and survey.name(part.operands[0]) in found:
            candidates = []
        elif len(part.operands) > 2:
            candidates = [item for operand in part.operands[1:-1] for item in listed(operand)]
        else:
            candidates = list(listed(part.operands[0]))
            candidates += [part.operands[1]] if _binds_both(reader, part) else []
        found |= {text_of(item): ref for item in candidates if (ref := survey.ref(item))}
    return list(found.values())


def _binds_both(reader: Reader, relation: Relations) -> bool:
    """`i ≠ j` and `i < j` run over both, unless j is somebody else's."""
    other = reader.survey.name(relation.operands[1])
    if (
        relation.signs[0].text not in "≠<≤>"
        or other not in reader.survey.lexicon.indices
        or other in reader.bound
    ):
        return False
    options = f"the sum is over {other} too", f"{other} is fixed in the sum"
    is_free = other in reader.survey.free_indices
    return bool(reader.choose(f"pair {other}", *(options[::-1] if is_free else options))) == is_free


def _range(
    reader: Reader, ref: Ref, links: list[Link], shared: list[Link], later: set[str], sup: Syntax | None
) -> Range:
    """Takes out of `links` those that become limits."""
    survey, var = reader.survey, plain_symbol(reader, ref)
    lower, upper = None, reader.expr(sup) if sup else None
    if shared and not any(survey.name(link.left) == ref.name and link.sign == "=" for link in links):
        lower = reader.expr(shared[0].right)
    for link in list(links):
        sign, other = (
            (link.sign, link.right)
            if survey.name(link.left) == ref.name
            else (_MIRRORED.get(link.sign, ""), link.left)
        )
        if ref.name not in map(survey.name, (link.left, link.right)) or survey.lexicon.names(other) & later:
            continue
        if sign == "∈" and isinstance(other, Group) and other.opening == "{" and not has_dots(other):
            links.remove(link)
            return Range(var, values=tuple(map(reader.expr, other.items)))
        if sign == "=" and isinstance(other, Terms) and [term.sign for term in other.items] == ["±"]:
            links.remove(link)
            size = reader.expr(other.items[0].body)
            return Range(var, values=(size, neg(size)))
        if sign in "∈=" and sign and isinstance(other, Group) and has_dots(other):
            lower = reader.expr(other.items[0])
            upper = INFINITY if sign_of(other.items[-1]) == "…" else reader.expr(other.items[-1])
        elif (
            sign == "∈"
            and (reader.variables.is_variable(ref.name) or ref.name not in survey.integers)
            and _is_space(reader, ref, other)
        ):
            pass
        elif sign in ("=", "≥", ">") and lower is None:
            lower = _shifted(reader.expr(other), int(sign == ">"))
            upper = upper or (INFINITY if isinstance(lower, Num) and sign != "=" else None)
        elif sign in ("≤", "<") and (upper is None or (upper == INFINITY and not sup)):
            upper = _shifted(reader.expr(other), -int(sign == "<"))
        else:
            continue
        links.remove(link)
    return _completed(reader, ref, var, lower, upper)


def _shifted(limit: Expr, by: int) -> Expr:
    return tidy(add(limit, number(by))) if by else limit


def _is_space(reader: Reader, ref: Ref, space: Syntax) -> bool:
    """Whether the set is all that the variable ranges over, as 𝒳 is for x."""
    named = reader.survey.ref(space)
    return named is None or named.written.letter.text.lower() in (ref.written.letter.text.lower(), "ω")


def _completed(reader: Reader, ref: Ref, var: Sym, lower: Expr | None, upper: Expr | None) -> Range:
    if lower is None and upper is None and (reader.variables.is_variable(ref.name) or var.dims or var.index):
        slot = reader.variables.slots.get(ref.name, ref)
        states = states_of(reader, slot.name)
        if not states:
            return Range(replace(var, traits=var.traits | {Trait.DISCRETE}))
        lower, upper = states
    elif lower is None or upper is None:
        usual = usual_range(reader, ref.name)
        lower, upper = (
            lower or (ONE if upper and ref.name not in reader.survey.ranges else usual[0]),
            upper or usual[1],
        )
    least = lower.value if isinstance(lower, Num) else -1
    signs = POSITIVE if least >= 1 else {Trait.NONNEGATIVE} if least >= 0 else frozenset()
    return Range(replace(var, dims=None, traits=(var.traits - SIGNS) | INTEGER | signs), lower, upper)


def condition(reader: Reader, link: Link) -> Statement:
    """Membership of a set that nothing defines is decided by the sign of an unknown number."""
    members = reader.survey.ref(link.right)
    if link.sign in "∈∉" and members:
        index = (*(reader.expr(part) for part in members.index), *map(reader.expr, listed(link.left)))
        return Relation(
            ">" if link.sign == "∈" else "≤", Sym(f"∈{members.name}" + "_" * len(index), index), ZERO
        )
    return reader.link(link)


def cardinality(reader: Reader, members: Syntax) -> Expr | None:
    """`|S|`, if some sum runs over S."""
    ref = reader.survey.ref(members)
    link = reader.survey.sets.get(ref.name) if ref else None
    letter = reader.survey.ref(link.left) if link else None
    if not link or not letter:
        return None
    if _is_space(reader, letter, members) and letter.name not in reader.survey.integers:
        raise Unsupported(f"nothing says how many members {text_of(members)} has", members)
    over = _completed(reader, letter, plain_symbol(reader, letter), None, None)
    with reader.binding(over.var):
        test = condition(reader, link._replace(right=members))
    return Sum(over.var, Cases((test,), (ONE, ZERO)), over.lower, over.upper)


def count_of(lower: Expr, upper: Expr) -> Expr:
    return tidy(add(sub(upper, lower), ONE))
