"""Works out a wrong coefficient from the counterexample, instead of guessing at it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import isclose, isfinite

from prml_check.check.repair.edit import Edit, argument, becomes, put
from prml_check.check.repair.outline import Outline, Piece
from prml_check.check.repair.sieve import Sieve
from prml_check.check.repair.slips import renumbered, scaled
from prml_check.maths.build import mul, number

_MOST_TERMS = 24
_LARGEST_DENOMINATOR = 5000
_TOLERANCE = 1e-10


def solved(line: Outline, sieve: Sieve) -> Iterator[Edit]:
    before = sieve.residual(())
    if not before:
        return
    for product in line.products[:_MOST_TERMS]:
        doubled = sieve.residual(becomes(product.whole, partial(mul, number(2))))
        ratio = _ratio(before, doubled) if doubled else None
        if ratio is not None and abs(ratio) not in (0, 1):
            yield from _rescaled(line, product.whole, ratio)


def _ratio(before: list[float], doubled: list[float]) -> Fraction | None:
    """The plain factor on a term that would close the gap, if the gap grows in step with the term."""
    gap, grown = max(zip(before, doubled, strict=True), key=lambda pair: abs(pair[1] - pair[0]))
    ratio = 1 - gap / (grown - gap) if grown != gap else 1.0
    if not isfinite(ratio):
        return None
    exact = Fraction(ratio).limit_denominator(_LARGEST_DENOMINATOR)
    return exact if isclose(exact, ratio, rel_tol=_TOLERANCE) else None


def _rescaled(line: Outline, term: Piece, ratio: Fraction) -> Iterator[Edit]:
    """One of its numbers takes the factor in, above or below the line; or else the factor is written out."""
    if ratio < 0:
        return
    for piece in (piece for piece in line.numbers if piece.text != "0"):
        if term.span.start <= piece.span.start < term.span.end and piece.text.replace(".", "", 1).isdecimal():
            for new in (Fraction(piece.text) * ratio, Fraction(piece.text) / ratio):
                if new == 1 and piece.span.start == term.span.start and piece.span != term.span:
                    yield Edit(
                        put(piece.span, ""),
                        0.9,
                        piece.span,
                        "should not be here",
                        f"remove the `{piece.text}`",
                    )
                elif new.denominator == 1:
                    old = Fraction(piece.text)
                    yield renumbered(
                        piece, int(new), 0.3 if new in (old - 1, old + 1, old * 2, old / 2) else 1.15
                    )
                elif piece.span == term.span or "." in piece.text:
                    yield _as_fraction(piece, new)
    yield scaled(term, ratio, 1.4)


def _as_fraction(piece: Piece, new: Fraction) -> Edit:
    is_decimal = "." in piece.text and 10**9 % new.denominator == 0
    text = (
        f"{float(new):.9f}".rstrip("0") if is_decimal else rf"\frac{{{new.numerator}}}{{{new.denominator}}}"
    )
    advice = f"change the `{piece.text}` to `{text}`"
    return Edit(argument(piece, text), 0.8, piece.span, f"should be {text if is_decimal else new}", advice)
