"""The piece to blame when no repair shows it: where shapes clash, or where a step leaves the line above."""

from __future__ import annotations

from collections.abc import Sequence

from prml_check.check.repair.evidence import Evidence
from prml_check.check.repair.outline import Outline, outline_of
from prml_check.check.repair.suspect import Suspect
from prml_check.check.results import escaped
from prml_check.latex import syntax as s
from prml_check.meaning.names import forms
from prml_check.meaning.values.errors import IllFormed
from prml_check.model import Span


def ill_formed_piece(suspect: Suspect, line: Outline | None) -> Span | None:
    """None if the step is well-formed, or the fault was met in another line."""
    fault = suspect.outcome.decision.fault if suspect.outcome else None
    if not fault or not fault.where or not line:
        return None
    span, key = fault.where.span, forms.text_of(fault.where)
    is_here = any(node.span == span and forms.text_of(node) == key for node in line.row.walk())
    if not is_here:
        return None
    clash = fault.clash if isinstance(fault, IllFormed) else ()
    inside = [part for part in clash if span.start <= part.start and part.end <= span.end]
    is_product = isinstance(fault.where, s.Factors) and len(inside) > 1
    return Span(min(inside).start, max(part.end for part in inside)) if is_product else span


def escape(suspect: Suspect, line: Outline | None) -> tuple[Span, str] | None:
    """A variable that the line above binds, and the term in which it is free."""
    claim = suspect.outcome.decision.claim if suspect.outcome else None
    names = escaped(claim.goal) if claim else []
    if not line or not names or not line.operands:
        return None
    side = line.operands[-1].nodes[0]
    bodies = [term.body for term in side.items] if isinstance(side, s.Terms) else [side]
    terms = (term for term in map(line.piece, bodies) if term.value and names[0] in term.value.free)
    return next(((term.span, names[0]) for term in terms), None)


def differing_piece(suspect: Suspect, line: Outline, evidence: Evidence) -> tuple[Span, str]:
    """With the words to print under it."""
    above = outline_of(suspect.neighbours[0], suspect.derivation.macros)
    ours = [piece.nodes[0] for piece in line.operands]
    theirs = [piece.nodes[0] for piece in above.operands] if above else []
    if line.row.clauses[0].link and len(ours) == len(theirs):
        pairs = [pair for pair in zip(ours, theirs, strict=True) if _new([pair[0]], [pair[1]])]
    else:
        pairs = [(later, earlier) for earlier, later in zip(theirs[-1:] + ours, ours, strict=False)]
        pairs = pairs[-1:] if len(ours) == 1 else list(zip(ours[1:], ours, strict=False))
    failed = [pair for pair in pairs if pair[0].span in line.values] or pairs
    if not failed:
        return line.row.span, "this does not follow"
    pieces = _narrowed(*failed[-1])
    if all(isinstance(piece, s.Term) for piece in pieces):
        pieces = [piece for piece in pieces if not evidence.is_borne_out(piece.span)] or pieces
    noun = "term" if isinstance(pieces[0], s.Term) else "part"
    return forms.span_of(tuple(pieces)), f"this {noun} differs" if len(
        pieces
    ) == 1 else f"these {noun}s differ"


def _narrowed(ours: s.Syntax, theirs: s.Syntax) -> Sequence[s.Syntax]:
    """Goes down both trees for as long as they differ in one place."""
    ours, theirs = forms.unwrapped(ours), forms.unwrapped(theirs)
    is_alike = type(ours) is type(theirs) and bool(ours.parts())
    if not is_alike:
        return _new(ours.parts(), [theirs]) if isinstance(ours, s.Terms) else [ours]
    added, lost = _new(ours.parts(), theirs.parts()), _new(theirs.parts(), ours.parts())
    if len(added) == len(lost) == 1:
        return _narrowed(added[0], lost[0])
    return added or [ours]


def _new(parts: Sequence[s.Syntax], others: Sequence[s.Syntax]) -> list[s.Syntax]:
    known = {forms.text_of(other).removeprefix("+") for other in others}
    return [part for part in parts if forms.text_of(part).removeprefix("+") not in known]
