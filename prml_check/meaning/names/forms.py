"""Recognises the shapes that notation takes in a syntax tree, before anything has a value."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from prml_check.latex.letters import COMBINING_ACCENTS, styled
from prml_check.latex.syntax import (
    Accent,
    Factors,
    Fraction,
    Group,
    Name,
    Number,
    Relations,
    Scripts,
    Sign,
    Syntax,
    Term,
    Terms,
)
from prml_check.model import Span

_RAISED_LABELS = frozenset({"old", "new", "max", "min", "opt", "ML", "MAP", "MLE", "true"})
TRANSPOSES = frozenset({"T", "⊤", "𝐓", "𝒯"})
INTEGRALS = {"∫": 1, "∬": 2, "∭": 3}


class Written(NamedTuple):
    """A symbol as it was typed. The `stem` is its letter with font, accents and raised labels."""

    stem: str
    letter: Name
    sub: Syntax | None = None
    upper: Syntax | None = None  # an index in brackets, as in x^{(i)}
    power: Syntax | None = None
    primes: int = 0
    is_compound: bool = False  # an accent over a whole formula

    @property
    def is_bare(self) -> bool:
        return not (self.sub or self.upper or self.power or self.primes)


@lru_cache(maxsize=1 << 16)
def written(node: Syntax) -> Written | None:
    if isinstance(node, Name):
        return Written(styled(node.text, node.font), node)
    if isinstance(node, Accent):
        return _accented(node)
    inner = written(node.base) if isinstance(node, Scripts) else None
    if not isinstance(node, Scripts) or not inner or inner.power or (inner.sub and node.sub):
        return None
    inner = inner._replace(sub=inner.sub or node.sub, primes=inner.primes + node.primes)
    return _raised(inner, node.sup) if node.sup else inner


def _accented(node: Accent) -> Written | None:
    """A hat over σ² is σ̂², but a bar over x² or over xy makes a new symbol."""
    inner, mark = written(node.body), COMBINING_ACCENTS[node.mark]
    if inner and (not inner.power or node.mark != "bar"):
        return inner._replace(stem=inner.stem + mark)
    letter = next((part for part in node.body.walk() if isinstance(part, Name)), None)
    if letter is None or is_compound_event(node.body):
        return None
    return Written(f"({text_of(node.body)}){mark}", letter, is_compound=True)


def _raised(symbol: Written, sup: Syntax) -> Written:
    """A superscript is a label, an index or a power; the first two may have a power after them."""
    first, *rest = factors(sup)
    if text_of(sup) in _RAISED_LABELS:
        return symbol._replace(stem=f"{symbol.stem}^{text_of(sup)}")
    if len(rest) > 1 or (rest and text_of(rest[0]) not in TRANSPOSES and not isinstance(first, Sign)):
        return symbol._replace(power=sup)
    power = rest[0] if rest else None
    inside = first.items[0] if is_bracket(first, "(") and isinstance(first, Group) else first
    is_word = isinstance(inside, Name) and inside.font == "upright" and inside.text not in TRANSPOSES
    is_mark = isinstance(first, Sign) and first.text in "∗†∘+−"
    if is_mark or text_of(inside) in _RAISED_LABELS or (is_word and text_of(inside) != "e"):
        return symbol._replace(stem=f"{symbol.stem}^{text_of(inside)}", power=power)
    is_index = all(not isinstance(part, Fraction) and text_of(part) != "/" for part in inside.walk())
    negated = isinstance(inside, Terms) and inside.items[0].sign
    if inside is not first and is_index and not negated and symbol.stem != "e":
        return symbol._replace(upper=first, power=power)
    return symbol._replace(power=sup)


@lru_cache(maxsize=1 << 16)
def text_of(node: Syntax) -> str:
    """Equal for syntax that differs only in layout."""
    match node:
        case Name():
            return styled(node.text, node.font)
        case Number():
            return node.digits
        case Sign():
            return node.text
        case Term():
            return node.sign + text_of(node.body)
        case Factors() | Terms():
            return "".join(text_of(item) for item in node.items)
        case Accent():
            return text_of(node.body) + COMBINING_ACCENTS[node.mark]
        case Scripts():
            scripts = [
                f"{mark}{{{text_of(part)}}}" for mark, part in (("_", node.sub), ("^", node.sup)) if part
            ]
            return text_of(node.base) + "′" * node.primes + "".join(scripts)
        case Group():
            return node.opening + _joined(node.items, node.separators) + node.closing
        case Relations():
            return _joined(node.operands, tuple(sign.text for sign in node.signs))
    return f"{type(node).__name__}({','.join(text_of(part) for part in node.parts())})"


def _joined(items: tuple[Syntax, ...], separators: tuple[str, ...]) -> str:
    return "".join(text_of(item) + mark for item, mark in zip(items, (*separators, ""), strict=True))


def factors(node: Syntax) -> tuple[Syntax, ...]:
    return node.items if isinstance(node, Factors) else (node,)


def run_of(items: tuple[Syntax, ...]) -> Syntax:
    return Factors(span_of(items), items) if len(items) > 1 else items[0]


def span_of(items: tuple[Syntax, ...]) -> Span:
    return Span(items[0].span.start, items[-1].span.end)


def listed(node: Syntax) -> tuple[Syntax, ...]:
    """The items of `a, b, c`, with or without round brackets."""
    if isinstance(node, Group) and node.opening in ("", "(", "{") and set(node.separators) == {","}:
        return node.items
    return (node,)


def base_of(node: Syntax) -> Syntax:
    return node.base if isinstance(node, Scripts) else node


def scripts_of(node: Syntax) -> tuple[Syntax | None, Syntax | None]:
    return (node.sub, node.sup) if isinstance(node, Scripts) else (None, None)


def sign_of(node: Syntax) -> str:
    """The sign that this is, scripts aside, or ""."""
    base = base_of(node)
    return base.text if isinstance(base, Sign) else ""


def word_of(node: Syntax) -> str:
    """The upright word that this is, scripts aside, or ""."""
    base = base_of(node)
    return base.text if isinstance(base, Name) and base.font == "upright" else ""


def is_bracket(node: Syntax, openings: str = "([{") -> bool:
    return isinstance(node, Group) and bool(node.opening) and node.opening in openings


def arguments(node: Syntax | None) -> Group | None:
    """The bracket that this is, scripts and invisible braces aside."""
    base = base_of(node) if node else None
    if isinstance(base, Group) and not base.opening and len(base.items) == 1:
        return arguments(base.items[0])
    return base if isinstance(base, Group) and is_bracket(base) else None


def unwrapped(node: Syntax) -> Syntax:
    """Without the brackets that only group it."""
    while isinstance(node, Group) and node.opening in ("", "(", "[", "{") and len(node.items) == 1:
        node = node.items[0]
    return node


def sides_of_bar(group: Group) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    """The items before and after the first `|`, `‖` or `;`."""
    cuts = (at + 1 for at, mark in enumerate(group.separators) if mark in "|‖;")
    cut = next(cuts, len(group.items))
    return group.items[:cut], group.items[cut:]


def conjuncts(items: Sequence[Syntax]) -> tuple[Syntax, ...]:
    """`A ∩ B` is the list `A, B`."""
    found: list[Syntax] = []
    for item in items:
        parts = factors(item)
        joined = len(parts) > 2 and all(sign_of(part) == "∩" for part in parts[1::2])
        found += parts[::2] if joined else [item]
    return tuple(found)


def is_complement(node: Syntax) -> bool:
    """`A^c`, or a bar over one of the letters that events go by."""
    if isinstance(node, Accent):
        return node.mark == "bar" and text_of(node.body) in ("A", "B", "C", "D", "E", "F", "H")
    sup = scripts_of(node)[1]
    return sup is not None and text_of(sup) in ("c", "C")


def is_compound_event(node: Syntax) -> bool:
    node = unwrapped(node)
    return is_complement(node) or any(
        sign_of(part) in ("∪", "∩", "¬", "∖", "∧", "∨") for part in factors(node)
    )


def is_differential(items: tuple[Syntax, ...], at: int, marks: str = "d") -> bool:
    """Whether `d x` starts here."""
    base = base_of(items[at])
    text = (
        base.text
        if isinstance(base, Sign) or (isinstance(base, Name) and base.font in ("italic", "upright"))
        else ""
    )
    if not text or text not in marks or scripts_of(items[at])[0] or at + 1 == len(items):
        return False
    doubled = text == "d" and text_of(items[at + 1]) == "d" and at + 2 < len(items)
    return not doubled and not sign_of(items[at + 1]) and not isinstance(items[at + 1], Number)


def runs(tree: Syntax) -> Iterator[tuple[Syntax, ...]]:
    """Every run of two or more factors."""
    return (node.items for node in tree.walk() if isinstance(node, Factors))


def range_variables(sub: Syntax) -> list[Syntax]:
    """What the subscript of a sum may bind: `i=1`, `i,j`, `ij`, `i<j`, `1≤i≤N`, `x∈X`."""
    found: list[Syntax] = []
    for part in sub.items if isinstance(sub, Group) and not sub.opening else (sub,):
        if not isinstance(part, Relations):
            found += factors(part)
        elif len(part.operands) > 2:
            found += part.operands[1:-1]
        else:
            found += listed(part.operands[0])
    return [node for node in found if written(node)]
