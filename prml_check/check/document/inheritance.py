"""The definitions that a section takes over from the sections before it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from prml_check.check.document.facts import OFTEN_PLAIN_FUNCTIONS
from prml_check.check.document.optima import variable_of
from prml_check.check.document.times import is_a_step_on
from prml_check.latex.parser import parse
from prml_check.latex.syntax import Name, Relations, Row, Syntax, Unreadable
from prml_check.meaning.names.forms import written
from prml_check.meaning.names.links import EQUALS
from prml_check.meaning.names.notation import MEASURES, OPERATORS
from prml_check.meaning.names.survey import head_of
from prml_check.model import Macro

_BUILT_IN = {*MEASURES, *OPERATORS} - set(OFTEN_PLAIN_FUNCTIONS)


def inherited(earlier: Sequence[str], said: Sequence[Syntax], macros: Sequence[Macro]) -> list[str]:
    """Of `earlier` formulas, the latest that defines each letter which is used here and not defined."""
    latest = {}
    for formula in earlier:
        with suppress(Unreadable):
            row = parse(formula.partition("=")[0].rstrip("&: "), macros)
            is_stated = len(row.clauses) == 1 and not row.clauses[0].link  # after an arrow, it was solved for
            latest[_defined_by(row.clauses[0].body) if is_stated else ""] = formula
    heads = [
        tree.operands[0] for tree in said if isinstance(tree, Relations) and tree.signs[0].text in EQUALS
    ]
    updated = {_defined_by(head) for head in heads if is_a_step_on(head)}  # which leaves r_k open
    defined = {_defined_by(head) for head in heads if not is_a_step_on(head)}
    known = {"", *defined} - _differentiated_first(said)
    wanted, taken = list(_stems(said)), set()
    for stem in wanted:
        if stem in latest and stem not in known:
            known.add(stem)
            with suppress(Unreadable):
                row = parse(latest[stem], macros)
                is_an_update = stem in updated and is_a_step_on(row.clauses[0].body.parts()[0])
                if _is_general(row) and not is_an_update:
                    taken.add(latest[stem])
                    wanted += _stems([row])
    return [formula for formula in dict.fromkeys(earlier) if formula in taken]


def _is_general(row: Row) -> bool:
    """A number or a mere letter is the value in one example."""
    body = row.clauses[0].body
    if not isinstance(body, Relations) or not all(sign.text in EQUALS for sign in body.signs):
        return False
    return not written(body.operands[-1]) and any(isinstance(part, Name) for part in body.operands[-1].walk())


def _defined_by(side: Syntax) -> str:
    head, call = head_of(side) or (None, None)
    symbol = written(head) if head else None
    if not symbol or symbol.primes:
        return ""
    arguments = [written(item) for item in call.items] if call else []
    is_special = not all(each and not each.sub for each in arguments)
    return "" if is_special or (call and symbol.stem in _BUILT_IN) else symbol.stem


def _differentiated_first(said: Sequence[Syntax]) -> set[str]:
    """The letters whose first mention is in a derivative on the left, which takes them to be defined."""
    first = {stem: tree for tree in reversed(said) for stem in _stems([tree])}
    lefts = {stem: tree.operands[0] for stem, tree in first.items() if isinstance(tree, Relations)}
    return {stem for stem, left in lefts.items() if variable_of(left) and stem in _stems([left])}


def _stems(trees: Iterable[Syntax]) -> Iterator[str]:
    return (symbol.stem for tree in trees for node in tree.walk() if (symbol := written(node)))
