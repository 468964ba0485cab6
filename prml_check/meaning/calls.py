"""Functions: the built-in ones, how far each reaches, and whether `a(b)` is a call at all."""

from collections.abc import Sequence
from dataclasses import replace

from prml_check.latex.syntax import Factorial, Group, Number, Relations, Scripts, Syntax, Terms
from prml_check.maths.build import div, log, number
from prml_check.maths.expr import (
    ONE,
    ZERO,
    Apply,
    Call,
    Expr,
    Named,
    Sym,
)
from prml_check.maths.functions import (
    BEFORE_A_BRACKET,
    FORMULAS,
    FUNCTIONS,
    LIKELY,
    LIKELY_INVERSES,
    POSSIBLE,
)
from prml_check.meaning.names.forms import (
    TRANSPOSES,
    arguments,
    base_of,
    run_of,
    scripts_of,
    sides_of_bar,
    sign_of,
    text_of,
    word_of,
)
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import has_dots
from prml_check.meaning.names.notation import INDICATORS, MOMENTS, distribution_name
from prml_check.meaning.stochastic import probability
from prml_check.meaning.stochastic.densities import density, is_density
from prml_check.meaning.values import algebra, layouts
from prml_check.meaning.values.algebra import only_if
from prml_check.meaning.values.arrays import KEEP_SCALARS, OF_ARRAYS, extreme_entry
from prml_check.meaning.values.binders import operand
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.habits import dots_over
from prml_check.meaning.values.inversion import preimage
from prml_check.meaning.values.lookalikes import is_known_as_a_function, note_lookalike
from prml_check.meaning.values.rates import derived
from prml_check.meaning.values.reader import Definition, Reader
from prml_check.meaning.values.symbols import (
    definition_of,
    raised,
    shown,
    symbol,
    unfold,
    unknown_function,
    use,
)

Items = tuple[Syntax, ...]


_BEYOND = frozenset(
    {"arg", "argmin", "argmax", "sup", "inf", "limsup", "liminf", "dim", "ker", "deg", "gcd", "rank"}
)


def is_function_name(node: Syntax) -> bool:
    word = word_of(node)
    return word in FUNCTIONS or word in FORMULAS or word in OF_ARRAYS or word in _BEYOND


def is_reserved_name(call: Items) -> bool:
    """Whether this name, with the bracket after it if any, has a meaning before anything is defined."""
    bracket = arguments(call[1]) if len(call) > 1 else None
    if bracket is None:
        return text_of(call[0]) in ("e", "π", "𝐈")
    is_law = bool(distribution_name(call[0]) and sides_of_bar(bracket)[1])
    return is_law or is_function_name(call[0]) or text_of(call[0]) in ("Γ", "ψ")


def builtin(reader: Reader, items: Items, at: int) -> tuple[Expr, int]:
    head = items[at]
    word, (under, over) = word_of(head), scripts_of(head)
    if word in _BEYOND:
        raise Unsupported(f"{word} is beyond the checker", head)
    if over and text_of(over) == "−1" and "a" + word in FUNCTIONS:
        word, over = "a" + word, None
    rest = operand(items, at)
    reach = _reach(reader, word, rest)
    bracket, outer = arguments(rest[0]) if reach == 1 else None, None
    inner = rest[0].items[0] if isinstance(rest[0], Group) and not rest[0].opening else rest[0]
    if bracket and isinstance(inner, Scripts) and _raises_argument(reader, word, inner):
        bracket = None
    elif bracket:
        outer = inner
    args = _arguments(reader, word, bracket) if bracket else [reader.expr(run_of(rest[:reach]))]
    order = head.primes if isinstance(head, Scripts) else 0
    value = derived(lambda *parts: _apply(reader, word, parts, head), order, args)
    if under and word == "log":
        value = div(value, log(reader.expr(under)))
    elif (
        word == "log"
        and reader.scope.lenient
        and reader.choose("log", "log is natural", "log has base 2", speculative=True)
    ):
        value = div(value, log(number(2)))
    elif under:
        raise Unsupported(f"a subscript on {word} is beyond the checker", head)
    value = raised(reader, value, over, head) if over else value
    return reader.scripted(value, outer) if outer else value, at + 1 + reach


def _arguments(reader: Reader, word: str, bracket: Group) -> list[Expr]:
    """A list with dots, or the list in `diag(a, b)`, is one vector."""
    if has_dots(bracket) or (word in OF_ARRAYS and len(bracket.items) > 1):
        return [layouts.vector(reader, bracket.items, bracket)]
    return [reader.expr(item) for item in bracket.items]


def _raises_argument(reader: Reader, word: str, bracket: Scripts) -> bool:
    """Whether the power in `ln(x)^2` belongs to x."""
    if bracket.sup and text_of(bracket.sup).lstrip("−") in TRANSPOSES and word in ("Tr", "tr"):
        return True
    if bracket.sub or FUNCTIONS.get(word) not in ("log", "sin", "cos", "tan", "tanh"):
        return False
    options = f"{word}(a)^n is ({word} a)^n", f"{word}(a)^n is {word}(a^n)"
    is_log = FUNCTIONS[word] == "log"
    return bool(reader.choose(f"{word} power", *(options[::-1] if is_log else options))) != is_log


def _reach(reader: Reader, word: str, rest: Items) -> int:
    """How many items are its argument: a bracket alone, or else all up to the next function."""
    first = base_of(rest[0])
    if arguments(rest[0]) or (isinstance(first, Group) and not first.opening):
        goes_on = len(rest) > 1 and (scripts_of(rest[0])[1] or arguments(rest[1]) or word in OF_ARRAYS)
        options = "a function ends with its bracket", "a function goes on after its bracket"
        is_wide = (goes_on or (len(rest) > 1 and reader.scope.lenient)) and FUNCTIONS.get(word) == "log"
        return len(rest) if is_wide and reader.choose("bracket reach", *options, speculative=True) else 1
    ends = [0]
    while ends[-1] < len(rest) and not (ends[-1] and is_function_name(rest[ends[-1]])):
        is_mark = sign_of(rest[ends[-1]]) in ("·", "×", "/", "÷", "−", "∗")
        ends.append(ends[-1] + 1 if is_mark else reader.unit(rest, ends[-1])[1])
    while len(ends) > 2 and sign_of(rest[ends[-2]]) in ("·", "×", "/", "÷", "∗"):
        ends.pop()
    seams = [end for end in ends[1:-1] if sign_of(rest[end]) in ("·", "×", "/", "÷", "∑", "∫")]
    seams = seams or [
        end for end in ends[1:-1] if reader.scope.lenient and not isinstance(rest[end - 1], Number)
    ]
    reaches = {"a function takes in the factors after it": ends[-1]}
    if seams:
        reaches["a function ends at the next operator"] = seams[0]
    if ends[-1] < len(rest) and word_of(rest[ends[-1]]) == "exp" and FUNCTIONS.get(word) == "log":
        wide = {"a logarithm takes in the exponential after it": len(rest)}
        reaches = wide | reaches if reader.scope.lenient else reaches | wide
    key = f"function reach {[*reaches]}"
    return list(reaches.values())[reader.choose(key, *reaches)]


def _apply(reader: Reader, word: str, args: Sequence[Expr], where: Syntax) -> Expr:
    if len(args) != 1 and word not in ("min", "max"):
        raise Unsupported(f"{word} takes one argument", where)
    if word in OF_ARRAYS:
        if args[0].shape:
            return OF_ARRAYS[word](reader, args[0], where)
        if word not in KEEP_SCALARS:
            reader.doubt(f"it is not clear which vector or matrix this {word} is of")
        return args[0] if word in KEEP_SCALARS else Call(word, tuple(args))
    if any(algebra.rank(arg) == 2 for arg in args):
        reader.doubt(f"{word} of a matrix was taken entry by entry")
    if word in ("min", "max") and len(args) == 1:
        return extreme_entry(word, args[0], where)
    apply = FORMULAS.get(word) or (lambda *parts: Apply(FUNCTIONS[word], parts))
    return algebra.elementwise(reader, apply, args, where)


def call(reader: Reader, ref: Ref, head: Syntax, tail: Syntax) -> Expr | None:
    """A name with the bracket after it, or None if that is a product."""
    inner = tail.items[0] if isinstance(tail, Group) and not tail.opening else tail
    bracket = arguments(tail.body if isinstance(tail, Factorial) else tail)
    is_plain = len(ref.written.letter.text) == 1 and ref.written.letter.font == "italic" and ref.index
    if (
        is_plain
        and scripts_of(inner)[0]
        and not reader.survey.kind(ref).function
        and ref.name not in reader.survey.defined_functions
    ):
        return None  # a coefficient before an entry, as in a_i (A)_{ij}
    if bracket and _averages_the_power(reader, ref, bracket, inner):
        return _call(reader, ref, head, Group(inner.span, "[", "]", (inner,)))
    value = bracket and _call(reader, ref, head, bracket)
    if not value:
        return None
    return reader.scripted(value, inner)


def _averages_the_power(reader: Reader, ref: Ref, bracket: Group, scripted: Syntax) -> bool:
    """Whether `E(X - μ)^2` is the mean of a square."""
    is_sum = (
        (bracket.opening == "(" or reader.scope.lenient)
        and len(bracket.items) == 1
        and isinstance(bracket.items[0], Terms)
    )
    if not is_sum or not scripts_of(scripted)[1] or reader.variables.operator(ref, bracket) != "mean":
        return False
    if bracket.opening != "(":
        return bool(reader.choose("power of a mean", "", "E[a + b]^n is E[(a + b)^n]"))
    return not reader.choose("mean of a power", "E(a + b)^n is E[(a + b)^n]", "E(a + b)^n is (E[a + b])^n")


def _call(reader: Reader, ref: Ref, head: Syntax, bracket: Group) -> Expr | None:
    variables, power = reader.variables, ref.written.power
    if ref.name in reader.bound and len(bracket.items) == 1:
        return None
    if (found := definition_of(reader, ref, called=True)) and (
        bracket.opening != "{" or len(bracket.items) > 1
    ):
        args = [reader.expr(item) for item in bracket.items]
        return _inverse_of_defined(reader, ref, found, args) or use(reader, found, ref, args, bracket)
    if ref.written.stem in INDICATORS and all(isinstance(item, Relations) for item in bracket.items):
        return only_if([reader.statement(item) for item in bracket.items], ONE, ZERO)
    meaning = variables.operator(ref, bracket)
    if meaning and (meaning != "variance" or isinstance(power, Number | None)):  # V^π(s) is a value function
        read = probability.moment if meaning in MOMENTS else probability.information
        value = read(reader, meaning, ref.written.sub, bracket)
    elif is_density(reader, head, bracket):
        value = density(reader, head, bracket)
    elif measure := variables.measure(ref, bracket):
        value = probability.probability(reader, ref, bracket, measure)
    else:
        return _function(reader, ref, bracket)
    return raised(reader, value, power, head) if power else value


def _function(reader: Reader, ref: Ref, bracket: Group) -> Expr | None:
    survey, power = reader.survey, ref.written.power
    underived = survey.lexicon.name(ref.written._replace(primes=0))
    is_declared = survey.kind(ref).function or underived.name in survey.defined_functions
    is_free = not is_declared and ref.name not in survey.declared and ref.name not in survey.defined
    formula = (
        BEFORE_A_BRACKET.get((ref.name, len(bracket.items))) if is_free and bracket.opening == "(" else None
    )
    if not is_declared and not formula:
        if isinstance(bracket.items[0], Relations) or (bracket.opening != "(" and len(bracket.items) == 1):
            return None
        reading = _reading(reader, ref, bracket, is_free)
        if reading == "product":
            return None
        if reading == "name":
            return symbol(reader, ref, bracket)
        formula = (LIKELY | POSSIBLE)[ref.written.stem][1] if reading == "likely" else None
    args = _arguments(reader, "", bracket)
    if formula:
        order = ref.written.primes if ref.written.stem in LIKELY else 0
        value = algebra.elementwise(reader, lambda *parts: derived(formula, order, parts), args, bracket)
    elif power and text_of(power) == "−1" and len(args) == 1 and not survey.kind(ref).rank:
        return _inverse_function(reader, ref, args[0])
    else:
        value = _unknown(reader, ref, underived, args, bracket)
    return raised(reader, value, power, bracket) if power else value


def _reading(reader: Reader, ref: Ref, bracket: Group, is_free: bool) -> str:
    """Of an undeclared name before a bracket: "product", "call", "likely", or "name" with idle arguments."""
    if text_of(bracket) == "(0)" and ref.name not in LIKELY and ref.name not in reader.survey.values:
        return "call"
    survey, name = reader.survey, shown(ref.name)
    unprimed = survey.lexicon.name(ref.written._replace(primes=0))

    def has_plain_arguments(group: Group) -> bool:
        return all((inner := survey.ref(item)) and not inner.written.power for item in group.items)

    readings = {"product": f"{name}(…) is a product", "call": f"{name}(…) is a call"}
    if definition_of(reader, ref, called=False):
        if not has_plain_arguments(bracket):
            return "product"
        places = {text_of(call) for call in survey.calls.get(ref.name, []) if has_plain_arguments(call)}
        if len(places) > 1 and reader.scope.lenient:
            raise Unsupported(f"{name} is defined without its arguments, and taken at several", bracket)
        readings = {"name": f"{name}(…) is {name}", "product": readings["product"]}
    elif len(bracket.items) > 1:
        is_row = (
            ref.name in survey.values
            and set(bracket.separators) == {","}
            and not has_plain_arguments(bracket)
        )
        return "product" if is_row and survey.kind(ref).rank else "call"
    elif ref.written.primes and survey.values.isdisjoint({ref.name, unprimed.name}):
        return "likely" if ref.written.stem in LIKELY else "call"
    elif (
        ref.name in survey.values
        or ref.name in survey.counts
        or ref.name in survey.integers
        or ref.name in ("e", "π")
    ):
        may_be_called = ref.name in LIKELY and reader.scope.lenient and not ref.written.power
        if not has_plain_arguments(bracket) and not may_be_called:
            return "product"
        readings = dict(reversed(readings.items()))
    elif is_free and (
        is_known_as_a_function(ref)
        or (ref.name == "f" and reader.scope.lenient)
        or any(map(has_plain_arguments, survey.calls.get(ref.name, [])))
    ):
        readings = dict(reversed(readings.items()))
        if reader.scope.lenient:
            del readings["product"]
    if ref.name in LIKELY and is_free and not ref.written.power:
        readings = {"likely": f"{name} is {LIKELY[ref.name][0]}"} | readings
    elif (
        ref.name in POSSIBLE and is_free and (ref.name == "Ψ" or "Φ" in survey.calls or "Φ′" in survey.calls)
    ):
        readings["likely"] = f"{name} is {POSSIBLE[ref.name][0]}"
    key = f"call {ref.name} {[*readings]}"
    return list(readings)[reader.choose(key, *readings.values(), speculative=True)]


def _unknown(reader: Reader, ref: Ref, underived: Ref, args: Sequence[Expr], where: Syntax) -> Expr:
    """Primes, or a number in a raised bracket, differentiate in the first argument."""
    order, upper = ref.written.primes, ref.written.upper
    if isinstance(upper, Group) and isinstance(upper.items[0], Number) and len(upper.items[0].digits) == 1:
        order, underived = (
            int(upper.items[0].digits),
            reader.survey.lexicon.name(underived.written._replace(upper=None)),
        )
    undotted, dots = dots_over(reader, underived)
    if dots and reader.choose("rates", "", "a prime or a dot differentiates", speculative=True):
        order, underived = order + dots, undotted
    if not order or ref.name in reader.survey.declared:
        note_lookalike(reader, ref, args)
        return _undone(unknown_function(reader, ref, args))
    if found := definition_of(reader, underived, called=True):
        return derived(lambda *parts: use(reader, found, underived.unraised, parts, where), order, args)
    if args[0].shape:
        return derived(lambda *parts: unknown_function(reader, underived, parts), order, args)
    return unknown_function(reader, underived, args, (order, *[0] * (len(args) - 1)))


def _inverse_of_defined(
    reader: Reader, ref: Ref, definition: Definition, args: Sequence[Expr]
) -> Expr | None:
    """None unless this is `g^{-1}(y)`, of a scalar function, in the reading where that is no reciprocal."""
    power, name = ref.written.power, ref.name
    if not power or text_of(power) != "−1" or definition.power != 1 or len(args) != 1 or args[0].shape:
        return None
    formula = unfold(reader, definition)
    if formula.shape or reader.choose(f"inverse of {name}", "", f"{name}⁻¹ is 1/{name}"):
        return None
    formal = definition.patterns[-1]
    value = preimage(formula, formal, args[0]) if isinstance(formal, Sym) and not ref.index else None
    return (
        Named(name + "⁻¹", (args[0],), value, definition.source)
        if value
        else _inverse_function(reader, ref, args[0])
    )


def _inverse_function(reader: Reader, ref: Ref, arg: Expr) -> Expr:
    meaning, formula = LIKELY_INVERSES.get(ref.name, ("", None))
    is_free = ref.name not in reader.survey.declared and ref.name not in reader.survey.defined
    if formula and is_free and not reader.choose(f"inverse {ref.name}", f"{ref.name}⁻¹ is {meaning}", ""):
        return formula(arg)
    reader.doubt(f"the checker knows little of the inverse of {shown(ref.name)}")
    inverted = unknown_function(reader, ref, [arg])
    return _undone(replace(inverted, name=ref.name + "⁻¹", traits=frozenset()))


def _undone(outer: Call) -> Expr:
    """f⁻¹(f(x)) and f(f⁻¹(x)) are x."""
    inner = outer.args[0] if len(outer.args) == 1 else None
    if isinstance(inner, Call) and not inner.orders and inner.name != outer.name:
        return inner.args[0] if inner.name.removesuffix("⁻¹") == outer.name.removesuffix("⁻¹") else outer
    return outer
