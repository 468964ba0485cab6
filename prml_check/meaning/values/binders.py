"""Sums, products, integrals, limits and evaluation bars."""

from collections.abc import Sequence
from dataclasses import replace

from prml_check.latex.syntax import Fraction, Group, Number, Relations, Scripts, Syntax, Term, Terms
from prml_check.maths.build import add, mul, neg, sub, zero_like
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Binder,
    Blocks,
    Call,
    Density,
    Derivative,
    Entry,
    Event,
    Expr,
    Integral,
    Limit,
    Maximum,
    Named,
    Prob,
    Product,
    Subs,
    Sum,
    Sym,
    Trait,
)
from prml_check.maths.kinds import INTEGER, POSITIVE, SIGNS
from prml_check.maths.substitute import free_symbols, fresh, substitute
from prml_check.meaning.names.forms import (
    INTEGRALS,
    base_of,
    factors,
    is_differential,
    listed,
    run_of,
    scripts_of,
    sign_of,
    span_of,
    text_of,
    unwrapped,
    word_of,
)
from prml_check.meaning.names.links import links_of
from prml_check.meaning.stochastic.listings import over_listed_values
from prml_check.meaning.values import algebra
from prml_check.meaning.values.algebra import only_if
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.impulses import sifted
from prml_check.meaning.values.patterns import all_names, isolate, solve_pattern
from prml_check.meaning.values.ranges import Range, condition, read_ranges, states_of
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.stretches import pieces_of, stretch_of
from prml_check.meaning.values.symbols import definition_of, plain_symbol, symbol

Items = tuple[Syntax, ...]
MINUS_INFINITY = neg(INFINITY)
_WHOLE_SPACES = frozenset("ℝR𝒳𝒴𝒵𝒯XYZΩΘ")


def operand(items: Items, at: int) -> Items:
    """All that follows an operator."""
    if at + 1 == len(items):
        raise Unsupported(f"nothing follows {text_of(base_of(items[at]))} for it to act on", items[at])
    return items[at + 1 :]


def fold(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    """Σ, Π, and max or min over an index."""
    operator, (under, over) = items[at], scripts_of(items[at])
    if under is None:
        raise Unsupported("it is not clear what this runs over", operator)
    name = sign_of(operator) or word_of(operator)
    stretch = stretch_of(reader.survey, under)
    ranges, links = (
        ([*map(Range, pieces_of(reader, stretch))], []) if stretch else read_ranges(reader, under, over)
    )
    body = operand(items, at)
    body = body[: _product_reach(reader, body, ranges)] if name == "∏" else body
    outer = reader.uppers
    reader.uppers = outer | {each.var.name: each.upper for each in ranges if each.upper and each.lower == ONE}
    with reader.binding(*(each.var for each in ranges if not each.var.index)):
        value = reader.expr(run_of(body))
        conditions = [condition(reader, link) for link in links]
    reader.uppers = outer
    if name != "∑" and value.shape:
        raise Unsupported("only scalars can be multiplied or maximised over an index", operator)
    if name in ("max", "min"):
        if conditions or not all(_takes_few_values(reader, each.var, value) for each in ranges):
            raise Unsupported(f"{name} over a variable is beyond the checker", operator)
    elif any(each.var.dims and each.var.name not in value.free for each in ranges):
        reader.doubt(f"nothing says what values {text_of(under)} takes")
    value = only_if(conditions, value, ONE if name == "∏" else zero_like(value))
    value = neg(value) if name == "min" else value
    kind = {"∑": Sum, "∏": Product}.get(name, Maximum)
    for each in reversed(ranges):
        value = _folded(reader, kind, each, value)
    return neg(value) if name == "min" else value, at + 1 + len(body)


def _takes_few_values(reader: Reader, var: Sym, body: Expr) -> bool:
    """Whether it is an index, or like the action in `max_a Q(s, a)` only ever picks an unknown value."""
    parts = list(body.walk())
    if any(
        isinstance(part, Sym | Call) and any(var.name in place.free for place in part.index) for part in parts
    ):
        return True
    if any(isinstance(part, Entry) and var.name in part.row.free | part.column.free for part in parts):
        return True
    if (
        any(var in part.children() and not isinstance(part, Call | Event | Named) for part in parts)
        or body == var
    ):
        return False
    calls = [
        reader.survey.calls.get(part.name, [])
        for part in parts
        if isinstance(part, Call) and var in part.args
    ]
    if var.name in reader.survey.free_indices or any(len(set(map(text_of, each))) > 1 for each in calls):
        reader.doubt(f"nothing says what values {var.name} takes")
    return True


def _product_reach(reader: Reader, body: Items, ranges: Sequence[Range]) -> int:
    """By the rules all of it; but `∏ a_i ∏ b_j` and `∏ a_i · c` are often meant apart."""
    survey, names = reader.survey, {each.var.name for each in ranges}
    for cut in range(1, len(body)):
        is_call = cut + 1 < len(body) and survey.ref(body[cut]) and isinstance(base_of(body[cut + 1]), Group)
        is_seam = is_call or reader.scope.lenient or sign_of(body[cut]) in ("∏", "∑", "∫", "·", "×", "/")
        before, after = (survey.free_names(run_of(part)) & names for part in (body[:cut], body[cut:]))
        if is_seam and before and not after:
            options = "a product takes in all that follows it", "a product ends with its index"
            return cut if reader.choose("product reach", *options) else len(body)
    return len(body)


def _folded(reader: Reader, kind: type[Binder], over: Range, body: Expr) -> Expr:
    var, body = isolate(body, over.var)
    if over.values:
        parts = [substitute(body, {var.name: value}) for value in over.values]
        return add(*parts) if kind is Sum else mul(*parts) if kind is Product else Apply("Max", tuple(parts))
    body = _agreeing(var, body)
    if kind is Sum and (total := over_listed_values(reader, var, body)):
        return total
    if over.lower is None:
        return whole_space(var, body, discrete=True) if kind is Sum else kind(var, body)
    is_abstract = any(
        isinstance(part, Prob) and any(event.value == var for event in part.events) for part in body.walk()
    )
    if kind is Sum and over.upper == INFINITY and over.lower in (ZERO, ONE) and is_abstract:
        return Sum(var, body)
    return kind(var, body, over.lower, over.upper)


def _agreeing(var: Sym, body: Expr) -> Expr:
    """Definitions that were unfolded in the body know the variable by its traits outside the binder."""
    differs = any(isinstance(part, Sym) and part.name == var.name and part != var for part in body.walk())
    return substitute(body, {var.name: var}) if differs else body


def over_values(reader: Reader, var: Sym, body: Expr) -> Expr:
    """The integral or sum over all the values of a variable."""
    name = reader.variables.slots[var.name].name if var.name in reader.variables.slots else var.name
    states = states_of(reader, name) if name in reader.variables.random else None
    if not states:
        return whole_space(var, body)
    var = replace(var, traits=var.traits | INTEGER)
    return Sum(var, _agreeing(var, body), *states)


def whole_space(var: Sym, body: Expr, discrete: bool = False) -> Expr:
    """A named density limits its variable to its support."""
    law = next((part for part in body.walk() if isinstance(part, Density) and part.value == var), None)
    row = DISTRIBUTIONS[law.family] if law else None
    kind = Sum if discrete or Trait.DISCRETE in var.traits or (row and row.discrete) else Integral
    lower, upper = row.support(law.parameters) if row and law else (None, None)
    if lower is None and upper is None:
        return kind(var, body)
    var = replace(var, traits=var.traits | (row.value.traits if row else frozenset()))
    return kind(var, _agreeing(var, body), lower or MINUS_INFINITY, upper or INFINITY)


def _differential_length(items: Items, at: int) -> int:
    """2 for `dx`, 1 for `\\frac{dx}{x}`, else 0."""
    if is_differential(items, at):
        return 2
    item = items[at]
    top = (
        factors(item.top)
        if isinstance(item, Fraction) and not is_differential(factors(item.bottom), 0)
        else ()
    )
    return int(len(top) > 1 and is_differential(top, len(top) - 2))


def _owed(items: Items) -> int:
    """Integral signs less differentials."""
    return sum(
        INTEGRALS.get(sign_of(item), 0) - bool(_differential_length(items, at))
        for at, item in enumerate(items)
    )


def with_integrands_joined(terms: Sequence[Term]) -> list[Term]:
    """Brackets the sum in `∫ f + g dx`."""
    for first, term in enumerate(terms):
        items = factors(term.body)
        if not any(sign_of(item) in INTEGRALS for item in items) or _owed(items) <= 0:
            continue
        last = next((at for at in range(first + 1, len(terms)) if _owed(factors(terms[at].body)) < 0), None)
        start = max(at for at, item in enumerate(items) if sign_of(item) in INTEGRALS) + 1
        if last is None or start == len(items):
            continue
        ending = factors(terms[last].body)
        stop = next((at for at in range(1, len(ending)) if is_differential(ending, at)), len(ending))
        inside = (Term(span_of(items[start:]), "", run_of(items[start:])), *terms[first + 1 : last])
        inside += (Term(terms[last].span, terms[last].sign, run_of(ending[:stop])),)
        integrand = Group(span_of(inside), "", "", (Terms(span_of(inside), inside),))
        joined = Term(
            span_of((term, terms[last])), term.sign, run_of((*items[:start], integrand, *ending[stop:]))
        )
        return [*terms[:first], *with_integrands_joined([joined, *terms[last + 1 :]])]
    return list(terms)


def integral(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    sign = items[at]
    if at + 1 < len(items) and is_differential(items, at + 1):
        end = at + 1
        while end < len(items) and is_differential(items, end):
            end += 2
        return _integrated(reader, sign, items[at + 2 : end : 2][::-1], items[end:]), len(items)
    depth = 1
    for end in range(at + 1, len(items)):
        length = _differential_length(items, end)
        depth += INTEGRALS.get(sign_of(items[end]), 0) - bool(length)
        item = items[end]
        if depth == 0 and isinstance(item, Fraction):
            *top, _, variable = factors(item.top)
            rest = Fraction(item.span, run_of(tuple(top)) if top else Number(item.top.span, "1"), item.bottom)
            return _integrated(
                reader, sign, (variable,), (*items[at + 1 : end], rest, *items[end + 1 :])
            ), len(items)
        if depth == 0:
            stop = end
            while stop < len(items) and is_differential(items, stop):
                stop += 2
            return _integrated(reader, sign, items[end + 1 : stop : 2], items[at + 1 : end]), stop
    raise Unsupported("this integral has no differential", sign)


def _integrated(reader: Reader, sign: Syntax, variables: Items, integrand: Items) -> Expr:
    """`variables` are innermost first, and the limits are the last one's."""
    if len(variables) == 1 and _is_formula(reader, variables[0], has_limits=any(scripts_of(sign))):
        return _in_a_formula(reader, sign, variables[0], integrand)
    symbols = [part for variable in variables for part in _integration_variables(reader, variable)]
    lower, upper = scripts_of(sign)
    is_whole = lower and text_of(lower) == "−∞" and symbols[-1].name in reader.variables.random
    if lower and upper and not is_whole:
        symbols[-1] = replace(symbols[-1], traits=symbols[-1].traits - SIGNS - {Trait.INTEGER})
    with reader.binding(*(var for var in symbols if not var.index)):
        body = reader.expr(run_of(integrand)) if integrand else ONE
        if lower and not upper:
            body = _within(reader, lower, symbols, body)
    for variable in variables:
        ref = reader.survey.ref(unwrapped(variable))
        if ref and ref.written.power:
            body = _in_square(reader, ref.name, symbols, body, variable)
    for position, member in enumerate(symbols):
        var, body = isolate(body, member)
        body = _agreeing(var, body)
        if lower and upper and position == len(symbols) - 1:
            body = _between(reader, var, body, _limit(reader, lower), _limit(reader, upper))
        else:
            body = sifted(var, body) or _antiderivative(reader, var, body) or over_values(reader, var, body)
    return body


def _is_formula(reader: Reader, variable: Syntax, has_limits: bool) -> bool:
    """dσ² is over a variable of its own, but the d(x²) of an antiderivative is 2x dx."""
    ref = reader.survey.ref(unwrapped(variable))
    if ref is None or ref.written.power is None:
        return ref is None
    return ref.name == "e" or (not has_limits and _seems_indefinite(reader, ref.name))


def _seems_indefinite(reader: Reader, variable: str) -> bool:
    return reader.scope.lenient and variable in reader.survey.beside_integrals


def _in_a_formula(reader: Reader, sign: Syntax, formula: Syntax, integrand: Items) -> Expr:
    """`∫ f d(g)` is `∫ f g' dx`, where the limits can only be those of x."""
    inner, body = reader.expr(formula), reader.expr(run_of(integrand)) if integrand else ONE
    symbols = [symbol for symbol in free_symbols(inner) if not (symbol.index or symbol.dims)]
    usual = [symbol for symbol in symbols if symbol.name in "xyztu"] or symbols
    lower, upper = scripts_of(sign)
    if len(usual) != 1 or inner.shape or (lower and not upper):
        raise Unsupported("it is not clear which variable this integral is over", formula)
    var = replace(usual[0], traits=usual[0].traits - SIGNS)
    body = _agreeing(var, mul(body, Derivative(inner, usual[0])))
    if not lower or not upper:
        return _antiderivative(reader, var, body) or whole_space(var, body)
    ends = _limit(reader, lower), _limit(reader, upper)
    if ends != (MINUS_INFINITY, INFINITY):
        reader.doubt(f"the limits were taken to be those of {var.name}, not of {text_of(formula)}")
    return _between(reader, var, body, *ends)


def _integration_variables(reader: Reader, variable: Syntax) -> list[Sym]:
    """A vector that is made of blocks is integrated block by block."""
    ref = reader.survey.ref(unwrapped(variable))
    if ref is None:
        raise Unsupported("only a symbol can be integrated over", variable)
    if stretch := stretch_of(reader.survey, variable):
        return pieces_of(reader, stretch)
    if definition_of(reader, ref, called=False):
        value = symbol(reader, ref.unraised, variable)
        if isinstance(value, Named) and isinstance(value.value, Blocks):
            return free_symbols(value.value)
    return [plain_symbol(reader, ref)]


def _in_square(reader: Reader, name: str, symbols: list[Sym], body: Expr, where: Syntax) -> Expr:
    """dσ² integrates over the square, which takes σ's place among the variables."""
    position = next(at for at, var in enumerate(symbols) if var.name == name)
    square = fresh(Sym(name, traits=POSITIVE), all_names(body))
    with reader.binding(symbols[position]):
        old, value = solve_pattern(reader.expr(unwrapped(where)), square)
    if not isinstance(old, Sym) or old.index or old.dims:
        raise Unsupported("only a symbol or its square can be integrated over", where)
    symbols[position] = square
    return substitute(body, {name: value})


def _limit(reader: Reader, node: Syntax) -> Expr:
    value = reader.expr(node.operands[-1] if isinstance(node, Relations) else node)
    return algebra.scalar(reader, value, "a limit", node)


def _within(reader: Reader, region: Syntax, symbols: Sequence[Sym], body: Expr) -> Expr:
    """The subscript of an integral without an upper limit."""
    links = list(links_of(region))
    space = text_of(base_of(links[0].right if links and links[0].sign == "∈" else region))
    is_labelled = scripts_of(region)[0] is not None and not links
    if (space in _WHOLE_SPACES and not is_labelled) or reader.survey.name(region) in {
        var.name for var in symbols
    }:
        return body
    if links and links[0].sign != "∈":
        return only_if([reader.link(link) for link in links], body, zero_like(body))
    reader.doubt(f"nothing says what the region {text_of(region)} is")
    ref = reader.survey.ref(links[0].right if links else region)
    name, index = (ref.name, tuple(map(reader.expr, ref.index))) if ref else (text_of(region), ())
    return mul(Call(f"∈{name}", tuple(symbols), index, traits=POSITIVE | {Trait.PROBABILITY}), body)


def _between(reader: Reader, var: Sym, body: Expr, lower: Expr, upper: Expr) -> Expr:
    if (lower, upper) == (MINUS_INFINITY, INFINITY):
        return sifted(var, body) or whole_space(var, body)
    if var.dims:
        raise Unsupported("an integral over a vector has limits")
    whole = whole_space(var, body)
    if isinstance(whole, Integral) and whole.lower and whole.upper:
        lower, upper = (
            whole.lower if lower == MINUS_INFINITY else lower,
            whole.upper if upper == INFINITY else upper,
        )
    return Integral(var, body, lower, upper)


def _antiderivative(reader: Reader, var: Sym, body: Expr) -> Expr | None:
    """Stands for F(x) by its tangent at a: the sides' slopes are then compared at a = x."""
    has_density = any(isinstance(part, Prob | Density) for part in body.walk())
    if var.dims or has_density or var.name in reader.bound or var.name not in reader.survey.line_names:
        return None
    options = [
        "an integral without limits is over the whole line",
        "an integral without limits is an antiderivative",
    ]
    is_likelier = _seems_indefinite(reader, var.name)
    key = f"antiderivative {is_likelier}"
    if (
        bool(reader.choose(key, *(options[::-1] if is_likelier else options), speculative=True))
        == is_likelier
    ):
        return None
    point = replace(var, name=var.name + "#at")
    reader.antiderivative = var, point
    slope = substitute(body, {var.name: point})
    return add(Call("∫", (slope,)), mul(sub(var, point), slope))


def limit(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    under = scripts_of(items[at])[0]
    link = next(links_of(under), None) if under else None
    ref = reader.survey.ref(link.left) if link and link.sign == "→" else None
    if not link or not ref or ref.index:
        raise Unsupported("it is not clear what this limit is in", items[at])
    target, side = link.right, ""
    if isinstance(target, Scripts) and target.sup and text_of(target.sup) in ("+", "−"):
        side = text_of(target.sup).replace("−", "-")
        target = replace(target, sup=None) if target.sub else target.base
    var, point = plain_symbol(reader, ref), reader.expr(target)
    side = side or ("+" if point == ZERO and Trait.NONNEGATIVE in var.traits else "")
    with reader.binding(var):
        return Limit(var, reader.expr(run_of(operand(items, at))), point, side), len(items)


def evaluated(
    reader: Reader, inside: Syntax, under: Syntax | None, over: Syntax | None, where: Syntax
) -> Expr:
    """`F|_{x=a}`, `F|_a` and `[F]_a^b`."""
    if under is None:
        raise Unsupported("it is not clear where this is evaluated", where)
    links = [link for part in listed(under) for link in links_of(part) if link.sign == "="]
    if over is None and links:
        body = reader.expr(inside)
        for link in links:
            body = _at(reader, body, reader.expr(link.left), reader.expr(link.right), where)
        return body
    named = reader.expr(links[0].left) if links else None
    body = reader.expr(inside)
    var = named or _evaluation_variable(reader, body, over is None, where)
    if over is None:
        return _at(reader, body, var, reader.expr(under), where)
    if isinstance(var, Sym) and not var.index:
        var = replace(var, traits=var.traits - SIGNS)
        body = _agreeing(var, body)
    ends = [
        _at(reader, body, var, _limit(reader, end), where, side) for end, side in ((over, "-"), (under, "+"))
    ]
    return sub(*ends)


def _at(reader: Reader, body: Expr, target: Expr, point: Expr, where: Syntax, side: str = "") -> Expr:
    var, point = solve_pattern(target, point)
    if not isinstance(var, Sym):
        raise Unsupported("only a symbol that nothing defines can be set to a value", where)
    point = algebra.alike(reader, [var, point], "equates", where)[1]
    var, body = isolate(body, var)
    has_log = any(isinstance(part, Apply) and part.function == "log" for part in body.walk())
    return (
        Limit(var, body, point, side) if side and has_log and point in (ZERO, ONE) else Subs(var, body, point)
    )


def _evaluation_variable(reader: Reader, body: Expr, is_point: bool, where: Syntax) -> Expr:
    """That of a derivative in it, else that of an integral nearby, else its only one."""
    symbols = {var.name: var for var in free_symbols(body)}
    names = [part.var.name for part in body.walk() if isinstance(part, Derivative) and is_point]
    names += [reader.survey.name(variable) for variable in reversed(reader.survey.integrated)]
    found = list(dict.fromkeys(name for name in names if name in symbols)) or list(symbols)
    if not found or (len(found) > 1 and not set(found) & set(names)):
        raise Unsupported("it is not clear which variable is evaluated: name it, as in x=a", where)
    options = [f"the bar evaluates {name}" for name in found]
    return symbols[found[reader.choose(f"bar {found}", *options)]]
