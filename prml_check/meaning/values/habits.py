"""What authors often mean by a symbol, although by the rules it is one of its own: 𝐞_i, 𝐗′, ẏ, z_y.

Each is a speculative reading, which counts only if the step then holds.
"""

from collections.abc import Callable
from dataclasses import replace

from prml_check.latex.letters import COMBINING_ACCENTS
from prml_check.latex.syntax import Syntax
from prml_check.maths.build import transpose
from prml_check.maths.expr import ONE, Delta, Expr, Identity, Shape
from prml_check.maths.kinds import INTEGER
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.values import algebra, rates
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.sizes import open_size

# The value of another mention, with the same arguments if this one is a call.
Lookup = Callable[[Ref], Expr]
_IDENTITIES = ("E", "𝐄")
_DOTS = {COMBINING_ACCENTS["dot"]: 1, COMBINING_ACCENTS["ddot"]: 2}


def habitual(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    if ref.written.is_bare and len(ref.name) == 1 and ref.name not in _IDENTITIES:
        return None
    if ref.name in reader.survey.declared or ref.name in reader.variables.random:
        return None
    for habit in (_identity, _transposed, _unit_vector, _derivative, _member):
        if value := habit(reader, ref, lookup, where):
            return value
    return None


def _identity(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    others = (other for other in reader.survey.refs.values() if other.written.stem not in _IDENTITIES)
    if ref.written.stem not in _IDENTITIES or not any(reader.survey.kind(other).rank for other in others):
        return None
    if not _is_tried(reader, "E", f"{ref.written.stem} is the identity"):
        return None
    size = reader.sizes.flexible()
    return Identity(Shape(size, size))


def _is_tried(reader: Reader, key: str, meaning: str) -> bool:
    return bool(reader.choose(key, "", meaning, speculative=True))


def _unprimed(reader: Reader, ref: Ref) -> Ref:
    return reader.survey.lexicon.name(ref.written._replace(primes=0, power=None))


def _transposed(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    if ref.written.primes != 1 or not reader.survey.kind(ref).rank:
        return None
    is_tried = _is_tried(reader, "prime", "a prime transposes")
    return transpose(lookup(_unprimed(reader, ref))) if is_tried else None


def _unit_vector(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    sub = ref.written.sub
    if ref.written.letter.text != "e" or not sub or reader.survey.kind(ref).rank != 1:
        return None
    if not _is_tried(reader, "unit vectors", f"{ref.written.stem} with an index is a unit vector"):
        return None
    place, size = reader.expr(sub), open_size(reader.sizes.flexible().name.replace("#?", "𝐞"))
    return algebra.tabulate(Shape(size, ONE), lambda row, _: Delta(row, place), place)


def dots_over(reader: Reader, ref: Ref) -> tuple[Ref, int]:
    """The symbol without its dots, and how many there were."""
    stem = ref.written.stem
    if stem[-1] not in _DOTS:
        return ref, 0
    return reader.survey.lexicon.name(ref.written._replace(stem=stem[:-1])), _DOTS[stem[-1]]


def _derivative(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    survey = reader.survey
    plain, dots = dots_over(reader, _unprimed(reader, ref))
    order = dots + ref.written.primes
    varies = plain.name in survey.defined or survey.kind(plain).function or plain.name in survey.calls
    if not order or not varies or not _is_tried(reader, "rates", "a prime or a dot differentiates"):
        return None
    return rates.rate(reader, lookup(plain), order, where, "tx" if dots else "xt")


def _member(reader: Reader, ref: Ref, lookup: Lookup, where: Syntax) -> Expr | None:
    """Beside z_k, the y of z_y is an index too."""
    sub, family = ref.written.sub, ref.written.stem + "_"
    letter = reader.survey.ref(sub) if sub else None
    is_letter = letter is not None and letter.written.is_bare and len(letter.name) == 1
    if not sub or not is_letter or ref.index or ref.written.primes or family not in reader.survey.subscripts:
        return None
    if not _is_tried(reader, f"index {ref.name}", f"the subscript of {ref.name} is an index"):
        return None
    reader.imply(reader.expr(sub), INTEGER)
    return lookup(replace(ref.unraised, name=family, index=(sub,)))


def usual_range(reader: Reader, letter: str) -> tuple[Expr, Expr]:
    """The limits that an index has elsewhere, or else those of one that it stands in for or beside."""
    survey, related = reader.survey, [letter]
    for name in related:
        related += sorted(
            {other for pair in survey.compared if name in pair for other in pair} - set(related)
        )
        for refs in survey.subscripts.values():
            for position in range(len(refs[0].index)):
                letters = dict.fromkeys(survey.name(ref.index[position]) for ref in refs)
                related += [other for other in letters if name in letters and other and other not in related]
    for name in related:
        lower, upper = survey.ranges.get(name) or reader.scope.bounds.get(name) or (None, None)
        mentioned = {other for limit in (lower, upper) if limit for other in survey.lexicon.names(limit)}
        if upper and not mentioned & survey.lexicon.summed:
            with reader.elsewhere():
                return reader.expr(lower) if lower else ONE, reader.expr(upper)
    return ONE, open_size(min(related))
