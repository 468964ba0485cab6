"""Events combined as sets, `A ∪ B^c`: each letter is a variable, 1 where it happens and else 0."""

from prml_check.latex.syntax import Accent, Scripts, Syntax
from prml_check.maths.expr import ONE, ZERO, AllOf, AnyOf, Relation, Statement
from prml_check.meaning.names.forms import factors, is_complement, run_of, sign_of, unwrapped
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.symbols import plain_symbol


def outcome(reader: Reader, event: Syntax, happens: bool = True) -> Statement:
    event = unwrapped(event)
    items = factors(event)
    for marks, is_union in (("∪∨", True), ("∩∧∖", False)):
        at = next(
            (at for at in range(len(items) - 2, 0, -1) if sign_of(items[at]) and sign_of(items[at]) in marks),
            0,
        )
        if at:
            left = outcome(reader, run_of(items[:at]), happens)
            right = outcome(reader, run_of(items[at + 1 :]), happens != (sign_of(items[at]) == "∖"))
            return AnyOf((left, right)) if is_union == happens else AllOf((left, right))
    if sign_of(items[0]) == "¬" and len(items) > 1:
        return outcome(reader, run_of(items[1:]), not happens)
    if is_complement(event) and isinstance(event, Accent | Scripts):
        inner = event.body if isinstance(event, Accent) else Scripts(event.span, event.base, event.sub)
        return outcome(
            reader, inner.base if isinstance(inner, Scripts) and not inner.sub else inner, not happens
        )
    ref = reader.survey.ref(event)
    if ref is None or ref.index:
        raise Unsupported("this kind of event is beyond the checker", event)
    return Relation("=", plain_symbol(reader, ref), ONE if happens else ZERO)
