"""Unicode for fonts and accents. It names symbols, and prints them."""

import unicodedata
from functools import cache

COMBINING_ACCENTS = {
    "hat": "\u0302",
    "bar": "\u0304",
    "tilde": "\u0303",
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "breve": "\u0306",
    "underline": "\u0332",
}
_ALPHABETS = {"bold": "BOLD", "script": "SCRIPT", "blackboard": "DOUBLE-STRUCK"}


@cache
def styled(text: str, font: str) -> str:
    """Bold, script and double-struck letters are letters of their own; upright and italic are one."""
    alphabet = _ALPHABETS.get(font)
    return "".join(_in_alphabet(letter, alphabet) for letter in text) if alphabet else text


def _in_alphabet(letter: str, alphabet: str) -> str:
    """Underlined if Unicode has no such letter, so that it still differs from the plain one."""
    words = unicodedata.name(letter, "").split()
    name = " ".join(word for word in words if word not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
    for prefix in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
        except KeyError:
            continue
    return letter + COMBINING_ACCENTS["underline"]
