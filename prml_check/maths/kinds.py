"""Kinds in plain words: `positive definite matrix D`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from prml_check.maths.expr import Trait, Traits

POSITIVE = frozenset({Trait.POSITIVE, Trait.NONNEGATIVE, Trait.NONZERO})
DEFINITE = frozenset({Trait.DEFINITE, Trait.SYMMETRIC, Trait.NONZERO})
INTEGER = frozenset({Trait.INTEGER})
SIGNS = POSITIVE | {Trait.NEGATIVE, Trait.PROBABILITY}
SQUARE = frozenset({Trait.SYMMETRIC, Trait.ORTHOGONAL, Trait.DIAGONAL})

ADJECTIVES: dict[str, set[Trait] | Traits] = {
    "positive definite": DEFINITE,
    "positive": POSITIVE,
    "negative": {Trait.NEGATIVE, Trait.NONZERO},
    "nonnegative": {Trait.NONNEGATIVE},
    "nonzero": {Trait.NONZERO},
    "invertible": {Trait.NONZERO},
    "probability": POSITIVE | {Trait.PROBABILITY},
    "symmetric": {Trait.SYMMETRIC},
    "orthogonal": {Trait.ORTHOGONAL, Trait.NONZERO},
    "diagonal": {Trait.DIAGONAL, Trait.SYMMETRIC},
    "random": {Trait.RANDOM},
    "discrete": {Trait.DISCRETE},
    "convex": {Trait.CONVEX},
    "concave": {Trait.CONCAVE},
    "integer": INTEGER,
    "density": POSITIVE | {Trait.DENSITY},
}
RANKS = {"real": 0, "scalar": 0, "vector": 1, "matrix": 2}
_FILLERS = ("function", "constant", "variable", "number", "square")
_WORD = re.compile(r"\s*(positive definite|[a-z]{2,})\b[\s,]*")
_BY = re.compile(r"\s+(?:x|by)\s+|\s*(?:×|\\times)\s*|(?<=[A-Z0-9)])x(?=[A-Z0-9(])")


@dataclass(frozen=True)
class Kind:
    """`rank` is 0, 1 or 2, or None to go by the font. `sizes` are LaTeX."""

    traits: Traits = frozenset()
    rank: int | None = None
    sizes: tuple[str, ...] = ()
    function: bool = False
    square: bool = False
    constant: bool = False

    def __or__(self, other: "Kind") -> "Kind":
        return Kind(
            self.traits | other.traits,
            self.rank if other.rank is None else other.rank,
            other.sizes or self.sizes,
            self.function or other.function,
            self.square or other.square,
            self.constant or other.constant,
        )


def read_kind(text: str) -> Kind:
    """Raises ValueError, with a message for the author."""
    rest = re.sub(r"\bnon[- ]", "non", text.replace("positive-definite", "positive definite"))
    words: list[str] = []
    sizes = ""
    while rest.strip():
        if match := _WORD.match(rest):
            words.append(match[1])
            rest = rest[match.end() :]
        elif {"vector", "matrix"} & set(words) and not sizes:
            sizes, rest, _ = rest.partition("function")
        else:
            words.append(rest.split()[0])
            break
    known = [*ADJECTIVES, *RANKS, *_FILLERS]
    for word in words:
        if word not in known:
            nearest = get_close_matches(word.lower(), known, 1)
            hint = f"did you mean `{nearest[0]}`?" if nearest else f"the words are {', '.join(known)}"
            raise ValueError(f"unknown kind `{text}`: {hint}")
    traits = frozenset[Trait]().union(*(ADJECTIVES.get(word, ()) for word in words))
    square = bool(traits & SQUARE or {"square", "invertible"} & set(words))
    rank = max((RANKS[word] for word in words if word in RANKS), default=None)
    parts = tuple(part.strip() for part in _BY.split(sizes.strip()) if sizes.strip())
    if len(parts) > (rank or 0) or {Trait.NONNEGATIVE, Trait.NEGATIVE} <= traits or (square and rank == 1):
        raise ValueError(f"unknown kind `{text}`: its parts don't fit together")
    function = "function" in words or bool(traits & {Trait.CONVEX, Trait.CONCAVE, Trait.DENSITY})
    return Kind(traits, 2 if square else rank, parts, function, square, "constant" in words)
