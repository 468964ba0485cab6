"""Symbols that nothing defines, but that often have a well-known meaning: ζ(s), F_X(x), GELU(x).

The judges take them to be arbitrary. That is enough to prove a step, but not to refute one that changes them.
"""

from collections.abc import Callable, Sequence

from prml_check.maths.claim import Claim
from prml_check.maths.expr import Call, Expr, Node, Relation, Sym, Trait, UpToConstant
from prml_check.meaning.names.forms import factors, listed, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.values.reader import Reader

Resembles = Callable[[Reader, Ref, Sequence[Expr]], bool]


def _sub(ref: Ref) -> str:
    return text_of(ref.written.sub) if ref.written.sub else ""


def _is_word(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    return bool(args) and len(ref.written.letter.text) > 1


def _is_phrase(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    text = ref.written.letter.text
    return " " in text or (len(text) > 1 and not text.isascii())


def _is_special_function(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    is_incomplete = ref.name in ("Γ", "γ") and len(args) == 2
    return bool(args) and (
        ref.name in ("ζ", "δ") or is_incomplete or (ref.written.stem == "Γ" and ref.name != "Γ")
    )


def _is_of_a_matrix(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """λ_max(A), σ_1(A), ρ(A), κ(A)."""
    return ref.written.stem in "λσρκ" and any(
        arg.shape and arg.shape.rows == arg.shape.columns for arg in args
    )


def _is_of_a_random_variable(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """F_X(x) and M_X(t); D(X) and σ(X)."""
    if ref.written.stem in "FMSQGφϕ" and _sub(ref).isupper() and _sub(ref)[0] in "XYZTUVW":
        return bool(args)
    symbols = [part for arg in args for part in arg.walk() if isinstance(part, Sym)]
    is_random = any(Trait.RANDOM in part.traits or part.name.rstrip("_") in ("X", "Y") for part in symbols)
    return ref.name in ("D", "σ", "ρ", "C") and is_random and not any(part.dims for part in symbols)


def _is_partial_derivative(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """f_x and f_{xy}, of a function f(x, y)."""
    calls = reader.survey.calls.get(ref.written.stem, [])
    variables = {text_of(item) for call in calls for item in call.items}
    letters = [item for part in listed(ref.written.sub) for item in factors(part)] if ref.written.sub else []
    return bool(letters) and not ref.index and set(map(text_of, letters)) <= variables


def _is_slice(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """A_{:,j} and A_{i·}."""
    label = _sub(ref)
    is_marked = label.startswith((":", "·", "•")) or label.endswith((":", "·", "•"))
    return is_marked and reader.survey.kind(ref).rank == 2


def _is_marked_expression(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """A bar or hat over a formula."""
    return ref.written.is_compound


def _is_marked_matrix(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """A^+ and A^†; x^+ and x^−. A filter's x̂^− and P_k^− are mere names."""
    is_a_prediction = ref.written.stem.endswith("^−") and (bool(ref.index) or "\u0302" in ref.written.stem)
    return ref.written.stem.endswith(("^+", "^−", "^†")) and not is_a_prediction


def _is_a_conjugate(reader: Reader, ref: Ref, args: Sequence[Expr]) -> bool:
    """z̄ and z^* beside z, with no z_i for it to be the mean of; A^* beside A."""
    plain, survey = text_of(ref.written.letter), reader.survey
    is_marked = ref.name in (plain + "\u0304", plain + "^∗") and plain in survey.refs
    return is_marked and plain in ("z", "A", "𝐀") and plain + "_" not in survey.refs


_LOOKALIKES: tuple[tuple[Resembles, str], ...] = (
    (_is_phrase, "a quantity"),
    (_is_word, "a standard function"),
    (_is_special_function, "a special function"),
    (_is_of_a_matrix, "an eigenvalue or a norm"),
    (_is_of_a_random_variable, "a property of a distribution"),
    (_is_partial_derivative, "a partial derivative"),
    (_is_slice, "a row or a column"),
    (_is_marked_expression, "an average or an estimate"),
    (_is_a_conjugate, "a conjugate or an adjugate"),
    (_is_marked_matrix, "a pseudo-inverse or a positive part"),
)


def is_known_as_a_function(ref: Ref) -> bool:
    """Whether a bracket after this name more likely holds an argument than a factor."""
    return len(ref.written.letter.text) > 1 or ref.name in ("ζ", "δ", "D")


def note_lookalike(reader: Reader, ref: Ref, args: Sequence[Expr] = ()) -> None:
    if ref.name in reader.survey.declared or (ref.written.is_bare and not args and len(ref.name) == 1):
        return
    meaning = next((meaning for resembles, meaning in _LOOKALIKES if resembles(reader, ref, args)), "")
    if meaning:
        name = ref.name.rstrip("_")
        reader.lookalikes[ref.name] = (
            f"{name} may be {meaning} that the checker doesn't know: define it in a given"
        )


def lookalike_doubts(reader: Reader, claim: Claim) -> list[str]:
    """One that is merely copied down can't be what makes the step true."""
    pairs: list[tuple[Node, Node]] = [(claim.hypothesis, claim.goal)] if claim.hypothesis else []
    if reader.lookalikes and not pairs:
        relations = (part for part in claim.goal.walk() if isinstance(part, Relation | UpToConstant))
        pairs = [(relation.left, relation.right) for relation in relations]
    return [
        reason
        for name, reason in reader.lookalikes.items()
        if any(_uses(before, name) != _uses(after, name) for before, after in pairs)
    ]


def _uses(node: Node, name: str) -> set[Node]:
    return {part for part in node.walk() if isinstance(part, Call | Sym) and part.name == name}
