"""The names that have a meaning in probability. A new spelling is a new word in a row."""

from prml_check.latex.syntax import Syntax
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.meaning.names.forms import text_of, written

# Each spelling of a measure, and the joint that it is a part of.
MEASURES = {"p": "p", "P": "p", "Pr": "p", "ℙ": "p", "Prob": "p", "q": "q"}

_OPERATORS = {
    "mean": "𝔼 E 𝐄 ℰ",
    "variance": "var Var 𝕍 V",
    "covariance": "cov Cov ℂ",
    "correlation": "corr Corr cor Cor",
    "deviation": "sd SD std Std",
    "entropy": "H ℍ ℋ h",
    "information": "I 𝕀 MI",
    "divergence": "KL 𝒦ℒ D_KL 𝔻_KL 𝒟_KL",
}
OPERATORS = {spelling: meaning for meaning, row in _OPERATORS.items() for spelling in row.split()}
MOMENTS = frozenset({"mean", "variance", "covariance", "correlation", "deviation"})
INDICATORS = frozenset({"𝟙", "𝟏", "𝕀", "I", "𝐈"})
_DISTRIBUTIONS = frozenset(spelling for row in DISTRIBUTIONS.values() for spelling in row.spellings)


def distribution_name(head: Syntax) -> str:
    """The spelling of a distribution that this could be, or ""."""
    symbol = written(head)
    if symbol and symbol.stem == "χ" and (not symbol.power or text_of(symbol.power) != "2"):
        return ""
    plain = symbol and len(symbol.stem) == len(symbol.letter.text) and symbol.letter.font != "bold"
    return symbol.letter.text if symbol and plain and symbol.letter.text in _DISTRIBUTIONS else ""
