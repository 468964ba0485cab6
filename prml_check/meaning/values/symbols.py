"""The value of a name: a symbol, a constant, an entry, or what it was defined to be."""

from collections.abc import Sequence
from dataclasses import replace

from prml_check.latex.letters import styled
from prml_check.latex.parser import parse
from prml_check.latex.syntax import Name, Number, Relations, Syntax, Terms
from prml_check.maths.build import div, inverse, mul, number, sqrt, transpose
from prml_check.maths.expr import (
    EULER,
    ONE,
    PI,
    ZERO,
    Call,
    Delta,
    Entry,
    Expr,
    Identity,
    Named,
    Shape,
    Sym,
    Trait,
    Zeros,
    shape_or_scalar,
)
from prml_check.maths.functions import positive_part
from prml_check.maths.kinds import INTEGER, Kind
from prml_check.maths.linear import offset, tidy
from prml_check.maths.substitute import substitute
from prml_check.meaning.names.forms import TRANSPOSES, factors, listed, text_of, unwrapped
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.notation import INDICATORS
from prml_check.meaning.values import algebra
from prml_check.meaning.values.combinations import binomial_coefficient
from prml_check.meaning.values.errors import IllFormed, Unsupported
from prml_check.meaning.values.habits import habitual, usual_range
from prml_check.meaning.values.lookalikes import note_lookalike
from prml_check.meaning.values.patterns import instantiate
from prml_check.meaning.values.reader import Definition, Reader, Slight
from prml_check.meaning.values.sizes import open_size

CONSTANT_WORDS = frozenset({"const", "constant", "Const", "cst", "Constant", "constants"})
_USUAL_CONSTANTS = frozenset("abcCkKαβλμσ")


def shown(name: str) -> str:
    return name.rstrip("_")


def _stated_size(reader: Reader, tex: str) -> Expr:
    if tex not in reader.stated_sizes:
        with reader.elsewhere():
            reader.stated_sizes[tex] = tidy(reader.sizes.value(reader.expr(parse(tex).clauses[0].body)))
    return reader.stated_sizes[tex]


def dims_of(reader: Reader, ref: Ref, kind: Kind) -> Shape | None:
    if not kind.rank:
        return None
    stated = [_stated_size(reader, size) for size in kind.sizes]
    owners = [ref.name, ref.name + "ᶜ"]
    label = [text_of(part) for part in factors(ref.written.sub)] if ref.written.sub else []
    if (
        ref.name in reader.survey.blocks
        and len(label) == kind.rank
        and (kind.rank == 1 or ref.written.letter.text in "ΣΛ")
    ):
        owners = label
    rows = stated[0] if stated else open_size(owners[0])
    if kind.rank == 1:
        return shape_or_scalar(rows, ONE)
    return shape_or_scalar(rows, stated[-1] if stated else rows if kind.square else open_size(owners[1]))


def indices(reader: Reader, parts: Sequence[Syntax]) -> tuple[Expr, ...]:
    return tuple(algebra.scalar(reader, _index(reader, part), "an index", part) for part in parts)


def _index(reader: Reader, part: Syntax) -> Expr:
    """Bold that spilled from `\\mathbf{x_n}` is ignored, and the name of a function is just a letter here."""
    ref = reader.survey.ref(part)
    if ref and ref.written.letter.font == "bold" and ref.written.is_bare:
        return reader.at(part.span, reader.expr(parse(ref.written.letter.text).clauses[0].body))
    if ref and ref.written.is_bare and ref.name in reader.survey.defined_functions - set(reader.bound):
        return reader.at(part.span, Sym(ref.name, traits=INTEGER))
    return reader.expr(part)


def plain_symbol(reader: Reader, ref: Ref) -> Sym:
    """The symbol itself, whatever it may be defined as."""
    kind = reader.survey.kind(ref)
    traits = kind.traits
    if ref.name in reader.variables.random:
        is_summed = ref.name in reader.survey.summed_whole or ref.name in reader.survey.ranges
        traits |= {Trait.RANDOM, Trait.DISCRETE} if is_summed else {Trait.RANDOM}
        counted = any(
            reader.survey.name(value) in reader.survey.integers
            for value in reader.variables.values_of(ref.name)
        )
        traits |= INTEGER if counted or ref.name + "_" in reader.variables.enumerated else set()
    return Sym(ref.name, indices(reader, ref.index), dims_of(reader, ref, kind), traits)


def symbol(reader: Reader, ref: Ref, where: Syntax) -> Expr:
    """With its power, if it has one."""
    sup = ref.written.power
    if ref.name not in reader.bound and (found := definition_of(reader, ref, called=False)):
        return use(reader, found, ref, (), where)
    if combinations := binomial_coefficient(reader, ref):
        return combinations
    is_vector = reader.survey.kind(ref).rank == 1
    if sup and is_vector and _counts_iterations(reader, sup):
        ref = replace(ref, name=ref.name + "_", index=(*ref.index, sup))
        return plain_symbol(reader, ref)
    base = _base(reader, ref, where)
    return (
        raised(reader, reader.at(ref.written.letter.span, base) if not ref.index else base, sup, where)
        if sup
        else base
    )


def _counts_iterations(reader: Reader, sup: Syntax) -> bool:
    """A vector has no powers, so the superscript of 𝐰^{t+1} is an index."""
    if any(text_of(part) in TRANSPOSES for part in sup.walk()) or _may_transpose(reader, sup):
        return False
    return bool(reader.survey.lexicon.names(sup))


def raised(reader: Reader, base: Expr, sup: Syntax, where: Syntax) -> Expr:
    """`^2`, `^T`, `^{-T}`, `^{-1T}`."""
    negated = isinstance(sup, Terms) and len(sup.items) == 1 and sup.items[0].sign == "−"
    parts = factors(sup.items[0].body if negated and isinstance(sup, Terms) else sup)
    *before, mark = parts
    transposes = text_of(mark) in TRANSPOSES and (base.shape or reader.survey.is_transposing(mark))
    if transposes and list(map(text_of, before)) in ([], ["1"]):
        inverted = algebra.power(reader, base, number(-1), where) if negated else base
        if base.shape or reader.survey.has_matrices or text_of(mark) != "T" or _is_upright(mark):
            return transpose(inverted)
        if reader.choose("T", "^T on a scalar is a power", "^T on a scalar changes nothing"):
            return inverted
    if text_of(sup) == "∘" and not base.shape:
        return mul(base, div(PI, number(180)))
    if text_of(sup) == "+" and not base.shape:
        return positive_part(base)
    if base.shape and _may_transpose(reader, sup):
        return transpose(base)
    if text_of(sup) in ("∘", "†", "∗", "+", "−"):
        raise Unsupported(f"the superscript {text_of(sup)} has no meaning here", where)
    return algebra.power(reader, base, reader.expr(sup), where)


def _may_transpose(reader: Reader, sup: Syntax) -> bool:
    mark = text_of(sup)
    if mark not in ("t", "H"):
        return False
    return bool(reader.choose(f"raised {mark}", "", f"a raised {mark} transposes", speculative=True))


def _is_upright(letter: Syntax) -> bool:
    return isinstance(letter, Name) and letter.font == "upright"


def _base(reader: Reader, ref: Ref, where: Syntax) -> Expr:
    survey = reader.survey
    if ref.name + "_" in reader.variables.enumerated:
        state = reader.bound.get(ref.name) or plain_symbol(reader, ref)
        traits = survey.kind(survey.refs[ref.name + "_"]).traits - {Trait.RANDOM}
        return Sym(ref.name + "_", (Sym(state.name, traits=INTEGER | {Trait.RANDOM}),), state.dims, traits)
    if ref.name in reader.bound:
        return reader.bound[ref.name]
    if found := _builtin(reader, ref) or _entry(reader, ref, where):
        return found
    if ref.name in survey.defined_functions - survey.doubled or (
        survey.kind(ref).function and not ref.written.primes
    ):
        return _without_arguments(reader, ref, where)
    note_lookalike(reader, ref)
    usual = habitual(reader, ref, lambda other: symbol(reader, other, where), where)
    return usual or _dependent(reader, ref, where) or plain_symbol(reader, ref)


def _builtin(reader: Reader, ref: Ref) -> Expr | None:
    survey, (stem, _, sub, *_) = reader.survey, ref.written
    if ref.name in CONSTANT_WORDS:
        return Sym(algebra.ANY_CONSTANT)
    kind = survey.declared.get(ref.name)
    if (
        kind
        and kind.rank
        and not kind.traits
        and stem in ("𝟏", "𝟎", "𝐈", "I")
        and (dims := dims_of(reader, ref, kind))
    ):
        options = f"{stem} keeps its usual value", f"{stem} is any matrix"
        if stem == "I" and reader.choose("I", *options[::-1], speculative=True) == 0:
            return None
        return (
            Zeros(dims)
            if stem == "𝟎"
            else algebra.tabulate(dims, lambda *_: ONE)
            if stem == "𝟏"
            else Identity(dims)
        )
    if kind or ref.name in reader.variables.random:
        return None
    if ref.name in ("e", "π") and not any(survey.name(var) == ref.name for _, var in survey.differentiated):
        is_variable = ref.name == "π" and (
            survey.complements_pi or reader.choose("π", "π is 3.14…", "π is a variable", speculative=True)
        )
        return None if is_variable else EULER if ref.name == "e" else PI
    if stem in INDICATORS and sub and isinstance(unwrapped(sub), Relations):
        return algebra.only_if([reader.statement(sub)], ONE, ZERO)
    if stem in ("δ", "I", "𝐈") and sub and stem not in survey.declared:
        pair = listed(sub) if len(listed(sub)) == 2 else factors(sub)
        if len(pair) == 2 and (ref.index or stem == "δ") and "|" not in text_of(sub):
            return Delta(*indices(reader, pair))
    if stem in ("𝐈", "𝕀") or (stem == "I" and survey.has_matrices):
        size = _size(reader, sub)
        return Identity(Shape(size, size))
    if stem == "𝟎":
        return Zeros(Shape(reader.sizes.flexible(), reader.sizes.flexible()))
    if stem in ("𝟏", "𝟙"):
        return ones(reader, sub)
    return None


def ones(reader: Reader, sub: Syntax | None) -> Expr:
    size = _size(reader, sub) if sub else open_size(reader.sizes.flexible().name.replace("#?", "𝟏"))
    return algebra.tabulate(Shape(size, ONE), lambda *_: ONE)


def _size(reader: Reader, sub: Syntax | None) -> Expr:
    if sub is None:
        return reader.sizes.flexible()
    size = reader.expr(factors(sub)[0] if "×" in text_of(sub) else sub)
    for part in size.walk():
        if isinstance(part, Sym):
            reader.imply(part, open_size("").traits)
    return tidy(size)


def _entry(reader: Reader, ref: Ref, where: Syntax) -> Expr | None:
    """`A_{ij}` of a matrix A; and `x_i` of 𝐱, if the step holds only so."""
    sub, letter = ref.written.sub, ref.written.letter
    parts = ref.index
    if not parts and isinstance(sub, Number) and sub.digits.isdecimal():
        parts = tuple(Number(sub.span, digit) for digit in sub.digits)
    if not parts or ref.name in reader.survey.declared or ref.name in reader.survey.blocks:
        return None
    accents = ref.written.stem[len(text_of(letter)) :]
    spellings = [
        ref.written.stem,
        *(styled(case, "bold") + accents for case in (letter.text, letter.text.upper())),
    ]
    for spelling in (*spellings, letter.text.upper() + accents):
        whole = reader.survey.refs.get(spelling) if spelling in reader.survey.uncalled else None
        whole = whole or (reader.survey.arrays.get(spelling) if letter.font != "bold" else None)
        if not whole or reader.survey.kind(whole).rank != len(parts):
            continue
        is_own = spelling == ref.written.stem
        if is_own and letter.font == "bold" and len(parts) == 1 and not reader.scope.lenient:
            continue
        starts = (reader.survey.ranges.get(reader.survey.name(part)) for part in parts)
        if any(start and text_of(start[0]) == "0" for start in starts):
            reader.doubt(f"the entries of {spelling} may be counted from 0")
        indexed = f"{shown(ref.name)} with an index"
        options = f"{indexed} is a symbol of its own", f"{indexed} is an entry of {spelling}"
        is_in_a_law = spelling in reader.variables.in_laws and ref.name not in reader.variables.in_laws
        sure = (is_own and len(parts) == 2) or (
            is_in_a_law and ref.name not in reader.survey.defined and letter.font != "bold"
        )
        if sure or reader.choose(f"entries of {spelling}", *options, speculative=True):
            return algebra.entry_of(
                reader, symbol(reader, whole.unraised, where), indices(reader, parts), where
            )
    return None


def _without_arguments(reader: Reader, ref: Ref, where: Syntax) -> Expr:
    """A function named alone stands for its usual call: φ for φ(x)."""
    found = definition_of(reader, ref, called=True)
    calls = [call.items for call in reader.survey.calls.get(ref.name, [])]
    calls.sort(key=lambda items: any(ref.index for ref in filter(None, map(reader.survey.ref, items))))
    usual = found.arguments if found else next((c for c in calls if all(map(reader.survey.ref, c))), None)
    if usual is None and ref.name + "′" in reader.survey.refs:
        return unknown_function(reader, ref, [Sym("x")])
    if usual is None:
        return plain_symbol(reader, ref)
    with reader.elsewhere(reader.bound):
        args = [reader.expr(part) for part in usual]
    return use(reader, found, ref.unraised, args, where) if found else unknown_function(reader, ref, args)


def _dependent(reader: Reader, ref: Ref, where: Syntax) -> Expr | None:
    """A symbol that is differentiated, as in dy/dx, and that nothing defines, is an unknown function."""
    survey = reader.survey
    variables = [
        survey.ref(var) for top, var in survey.differentiated if top and survey.name(top) == ref.name
    ]
    others = [var.unraised for var in variables if var and var.name != ref.name]
    if not others or (ref.name in survey.counts and any(var.index for var in others)):
        return None
    if ref.name in _USUAL_CONSTANTS:
        options = f"{ref.name} is an unknown function", f"{ref.name} is a constant"
        if reader.choose(f"constant {ref.name}", *options, speculative=True):
            return None
    # Bound meanwhile, in case both dy/dx and dx/dy occur.
    with reader.elsewhere(reader.bound | {ref.name: plain_symbol(reader, ref)}):
        args = {var.name: _whole_family(reader, var, where) for var in others}
    if any(ref.name in arg.free for arg in args.values()):
        raise Unsupported(f"{shown(ref.name)} and its variable are each differentiated by the other", where)
    # It depends on what is defined last, and through that on the rest.
    direct = [
        arg
        for name, arg in args.items()
        if isinstance(arg, Call)
        or not any(_mentions(other, name) for other in args.values() if other is not arg)
    ]
    if any(var.index for var in others) and (ref.index or len(direct) > 1 or len(others) == 1):
        reader.vague.append(Slight(f"nothing says how {shown(ref.name)} depends on its variables: define it"))
    return unknown_function(reader, ref, direct)


def _mentions(expr: Expr, name: str) -> bool:
    return name in expr.free or any(isinstance(part, Named) and part.label == name for part in expr.walk())


def _whole_family(reader: Reader, ref: Ref, where: Syntax) -> Expr:
    """The symbol; or for a member of a family, the vector or matrix of all members."""
    if not ref.index:
        return symbol(reader, ref, where)
    letters = [Sym(reader.survey.name(part), traits=INTEGER) for part in ref.index]
    with reader.binding(*letters):
        member = symbol(reader, ref, where)
    names = {letter.name for letter in letters} - {""}
    ranges = [usual_range(reader, name) for name in (letter.name for letter in letters)]
    if (
        member.shape
        or len(names) != len(letters)
        or len(letters) > 2
        or any(lower != ONE for lower, _ in ranges)
    ):
        raise Unsupported(f"nothing says what depends on {shown(ref.name)}, and how: define it", where)
    dims = Shape(ranges[0][1], ranges[1][1] if len(ranges) > 1 else ONE)
    return algebra.tabulate(
        dims,
        lambda *at: substitute(member, dict(zip((letter.name for letter in letters), at, strict=False))),
        member,
    )


def unknown_function(reader: Reader, ref: Ref, args: Sequence[Expr], orders: tuple[int, ...] = ()) -> Call:
    kind = reader.survey.kind(ref)
    traits = kind.traits - {Trait.INTEGER} if not kind.function else kind.traits
    return Call(ref.name, tuple(args), indices(reader, ref.index), orders, dims_of(reader, ref, kind), traits)


def definition_of(reader: Reader, ref: Ref, called: bool) -> Definition | None:
    """One stated for exactly these indices comes before one for all."""
    clauses = [found for found in reader.scope.definitions.get((ref.name, called), []) if not found.unfolding]
    if not clauses or (len(clauses) == 1 and clauses[0].generic):
        return clauses[0] if clauses else None
    index = indices(reader, ref.index)
    for clause in clauses:
        with reader.elsewhere():
            stated = indices(reader, clause.index)
        if all(offset(a, b) == 0 for a, b in zip(stated, index, strict=True)):
            return clause
    return next((clause for clause in clauses if clause.generic), None)


def unfold(reader: Reader, definition: Definition) -> Expr:
    if definition.value is None:
        definition.unfolding = True
        try:
            with reader.elsewhere({ref.name: plain_symbol(reader, ref) for ref in definition.formal}):
                definition.patterns = (
                    *indices(reader, definition.index),
                    *map(reader.expr, definition.arguments),
                )
                definition.value = definition.make(reader)
        finally:
            definition.unfolding = False
    return definition.value


def use(reader: Reader, definition: Definition, ref: Ref, args: Sequence[Expr], where: Syntax) -> Expr:
    """The defined name, at these arguments and with the power that it is written with."""
    body = unfold(reader, definition)
    index = indices(reader, ref.index)
    formal = definition.patterns[len(index) :]
    if len(formal) != len(args):
        raise Unsupported(
            f"{definition.label} is defined with {len(formal)} arguments, not {len(args)}", where
        )

    def named(*actual: Expr) -> Expr:
        skipped = 0 if definition.generic else len(index)
        value = instantiate(body, definition.patterns[skipped:], (*index, *actual)[skipped:])
        return (
            value
            if isinstance(body, Entry)
            else Named(definition.label, (*index, *actual), value, definition.source)
        )

    if not body.shape and not any(pattern.shape for pattern in formal):
        result = algebra.elementwise(reader, named, args, where)
    else:
        for pattern, arg in zip(formal, args, strict=True):
            if not algebra.fits(reader, pattern, arg):
                shapes = reader.sizes.describe(arg), reader.sizes.describe(pattern)
                message = f"gives {definition.label} {shapes[0]} where it takes {shapes[1]}"
                raise IllFormed(message, where, arg)
        result = named(*args)
    sup = ref.written.power
    if definition.power != 1 and sup and text_of(sup) == str(definition.power).replace("-", "−"):
        return result
    result = {1: result, -1: inverse(result), 2: sqrt(result)}[definition.power]
    return raised(reader, result, sup, where) if sup else result
