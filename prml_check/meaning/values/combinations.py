"""The number of combinations, where it is written with a C."""

import re

from prml_check.maths.expr import Apply, Expr
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.values.reader import Reader

_COUNT = re.compile(r"[NMijklmnrx\d]+([+−][NMijklmnrx\d]+)*")
_TOTAL = re.compile(r"2?[NMmn]([+−]\w)*")


def _is_larger(count: str, other: str) -> bool:
    """By the letters that people choose."""
    return bool(_TOTAL.fullmatch(count)) and not _TOTAL.fullmatch(other) and bool(_COUNT.fullmatch(other))


def binomial_coefficient(reader: Reader, ref: Ref) -> Expr | None:
    """C_n^k, as Chinese and Russian texts write it, or C^n_k."""
    survey, (total, chosen) = reader.survey, (ref.written.sub, ref.written.power)
    is_known = (
        ref.name in survey.declared or ref.name in survey.defined or ref.name in reader.variables.enumerated
    )
    if ref.written.stem != "C" or not total or not chosen or is_known:
        return None
    if _is_larger(text_of(chosen), text_of(total)):
        total, chosen = chosen, total
    if not _TOTAL.fullmatch(text_of(total)) or not _COUNT.fullmatch(text_of(chosen)):
        return None
    if reader.choose("C", "C_n^k is n choose k", "C_n^k is a power of C_n"):
        return None
    return Apply("binomial", (reader.expr(total), reader.expr(chosen)))
