"""Runs of a sequence, `x_{1:t}` and `x_1, …, x_t`, cut wherever the derivation cuts any of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from prml_check.latex.parser import parse
from prml_check.latex.syntax import Group, Name, Number, Syntax
from prml_check.maths.build import add, sub
from prml_check.maths.expr import ONE, Expr, Sym, Trait
from prml_check.maths.linear import linear, offset, tidy
from prml_check.meaning.names.forms import sign_of, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.survey import Survey
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.reader import Reader
from prml_check.meaning.values.sizes import size_text
from prml_check.meaning.values.symbols import plain_symbol


class Stretch(NamedTuple):
    """`name` is that of the symbol that was written."""

    name: str
    ref: Ref
    first: Syntax
    last: Syntax


def stretch_of(survey: Survey, item: Syntax) -> Stretch | None:
    ref = survey.ref(item)
    label = ref and (ref.written.sub or ref.written.upper)
    if ref and isinstance(label, Group) and label.separators == (":",):
        return Stretch(ref.name, ref, *label.items)
    if ref and isinstance(label, Name) and len(label.text) == 2 and label.text[0] in "<≤":
        last = parse(label.text[1] + ("-1" if label.text[0] == "<" else "")).clauses[0].body
        return Stretch(ref.name, ref, Number(label.span, "1"), last)
    return None


def stretches_in(survey: Survey, items: Sequence[Syntax]) -> tuple[list[Stretch], list[Syntax]]:
    """The stretches among the arguments of a `p(...)`, and the other arguments."""
    stretches: list[Stretch] = []
    others = list(items)
    while dots := [at for at, item in enumerate(others) if sign_of(item) == "…"]:
        ends = [survey.ref(item) for item in others[max(0, dots[0] - 1) : dots[0] + 2 : 2]]
        first, last = ends if len(ends) == 2 else (None, None)
        if not first or not last or first.name != last.name or len(first.index) != 1:
            raise Unsupported("it is not clear which variables these dots stand for", others[dots[0]])
        stretches.append(Stretch(first.name, first, first.index[0], last.index[0]))
        del others[dots[0] - 1 : dots[0] + 2]
    found = [stretch_of(survey, item) for item in others]
    return stretches + [each for each in found if each], [
        o for o, each in zip(others, found, strict=True) if not each
    ]


def pieces_of(reader: Reader, stretch: Stretch) -> list[Sym]:
    """A piece of one member is that member; a longer one is a random variable of its own."""
    survey, stem = reader.survey, stretch.ref.written.stem
    spans = [(stretch.first, stretch.last)]
    for use in reader.variables.uses:
        stretches, others = stretches_in(survey, use.over + use.given)
        spans += [(each.first, each.last) for each in stretches if each.ref.written.stem == stem]
        members = (ref for item in others if (ref := survey.ref(item)) and ref.name == stem + "_")
        spans += [(ref.index[0], ref.index[0]) for ref in members]
    with reader.elsewhere(reader.bound):
        ends = [(tidy(reader.expr(first)), tidy(add(reader.expr(last), ONE))) for first, last in spans]
        member = plain_symbol(reader, replace(stretch.ref, name=stem + "_", index=(stretch.first,)))
    cuts = sorted({cut for pair in ends for cut in pair}, key=lambda cut: _position(reader, cut))
    start, stop = sorted(map(cuts.index, ends[0]))
    if any(cut.free & survey.lexicon.summed for cut in cuts) or reader.variables.shifts_givens(stem):
        reader.doubt(
            f"the checker can't follow {text_of(stretch.ref.written.letter)} along its whole sequence"
        )
    member = replace(member, traits=member.traits | {Trait.RANDOM})
    return [
        replace(member, index=(first,))
        if offset(following, first) == 1
        else replace(
            member, name=f"{stem}_{size_text(first)}:{size_text(tidy(sub(following, ONE)))}", index=()
        )
        for first, following in pairwise(cuts[start : stop + 1])
    ]


def _position(reader: Reader, cut: Expr) -> tuple[int, list[str], int]:
    """Numbers come before a running index, and that before the length of the sequence."""
    running = cut.free & reader.survey.lexicon.indices
    return 0 if not cut.free else 1 if running else 2, sorted(cut.free), linear(cut).get(ONE, 0)
