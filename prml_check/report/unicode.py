"""A syntax tree as one line of Unicode mathematics, with brackets wherever the line would mislead."""

from __future__ import annotations

import re
from collections.abc import Sequence

from prml_check.latex import syntax as s
from prml_check.latex.letters import COMBINING_ACCENTS, styled
from prml_check.latex.parser import parse
from prml_check.model import Macro
from prml_check.report.letters import BIG_OPERATORS, LINK_WORDS, head, is_spaced

_SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀ",
        strict=True,
    )
)
_SUBSCRIPTS = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ROOTS = {"": "√", "3": "∛", "4": "∜"}
_INFIX = frozenset("·×÷⊙⊗∘∩∪∖")
_DIFFERENTIALS = frozenset("∂dδ")
_REACHING = BIG_OPERATORS | frozenset("∇/÷")
_ENDS_IN_SCRIPT = re.compile(r"[_^][^\s{}()]$")


def readable(tex: str, macros: Sequence[Macro] = ()) -> str:
    """LaTeX that can't be read comes back as it is."""
    try:
        return show(parse(tex, macros))
    except s.Unreadable:
        return tex


def show(node: s.Syntax, *, tight: bool = False) -> str:
    """`tight` leaves out the spaces around signs, as in a script."""
    gap = "" if tight else " "
    match node:
        case s.Number():
            return node.digits
        case s.Name():
            return styled(node.text, node.font)
        case s.Sign():
            return node.text
        case s.Accent():
            return _operand(node.body) + COMBINING_ACCENTS[node.mark]
        case s.Scripts():
            return _scripts(node)
        case s.Group():
            return _group(node, tight)
        case s.Fraction(binomial=True):
            return f"({show(node.top)} choose {show(node.bottom)})"
        case s.Fraction():
            return _quotient(node)
        case s.Root():
            sign = _ROOTS.get(show(node.degree) if node.degree else "")
            if node.degree and not sign:
                return f"({_operand(node.body)}^{{1/{_operand(node.degree)}}})"
            is_round = isinstance(node.body, s.Group) and node.body.opening == "("
            return f"{sign}{show(node.body)}" if is_round else f"{sign}({show(node.body)})"
        case s.Factorial():
            return _operand(node.body) + "!"
        case s.Factors():
            return _factors(node.items, tight)
        case s.Terms():
            first, *rest = node.items
            later = (f"{gap}{term.sign}{gap}{show(term.body, tight=tight)}" for term in rest)
            return first.sign + show(first.body, tight=tight) + "".join(later)
        case s.Grid(cases=True):
            rows = (" if ".join(map(show, row)) + " otherwise" * (len(row) == 1) for row in node.rows)
            return f"{{{'; '.join(rows)}}}"
        case s.Grid():
            return "; ".join(", ".join(map(show, row)) for row in node.rows)
        case s.Relations():
            later = (
                f"{gap}{sign.text}{gap}{show(operand, tight=tight)}"
                for sign, operand in zip(node.signs, node.operands[1:], strict=True)
            )
            return (show(node.operands[0], tight=tight) + "".join(later)).strip()
        case s.Clause():
            link = f" {node.link} " if node.link in LINK_WORDS else node.link and f" {node.link}  "
            return link + show(node.body)
        case s.Row():
            return " ".join([*map(show, node.clauses), node.trailing_arrow]).strip()
    return ""


def _unwrapped(node: s.Syntax) -> s.Syntax:
    while isinstance(node, s.Group) and not node.opening and not node.closing and len(node.items) == 1:
        node = node.items[0]
    return node


def _operand(node: s.Syntax) -> str:
    """In brackets, unless it is plainly one thing."""
    node = _unwrapped(node)
    several = isinstance(node, s.Terms | s.Factors | s.Relations) or _is_quotient(node)
    return f"({show(node)})" if several else show(node)


def _is_quotient(node: s.Syntax) -> bool:
    return isinstance(node, s.Fraction) and not node.binomial


def _scripts(node: s.Scripts) -> str:
    base = _unwrapped(node.base)
    text = f"({show(base)})" if isinstance(base, s.Scripts | s.Root | s.Factorial) else _operand(base)
    return (
        text + "′" * node.primes + _script(node.sub, "_", _SUBSCRIPTS) + _script(node.sup, "^", _SUPERSCRIPTS)
    )


def _script(node: s.Syntax | None, mark: str, small: dict[str, str]) -> str:
    if node is None:
        return ""
    text = show(node, tight=True)
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if len(text) == 1 else f"{{{text}}}")


def _group(node: s.Group, tight: bool) -> str:
    pieces = [show(item, tight=tight) for item in node.items]
    for n, separator in enumerate(node.separators, 1):
        spaced = separator if tight else f"{separator} " if separator in ",;" else f" {separator} "
        pieces[n - 1] += spaced
    # Here curly brackets delimit scripts.
    opening, closing = ("(", ")") if node.opening == "{" else (node.opening, node.closing)
    return opening + "".join(pieces) + closing


def _factors(items: Sequence[s.Syntax], tight: bool) -> str:
    text = ""
    for at, item in enumerate(items):
        plain = _unwrapped(item)
        # Braces that gather several factors for a function or a `/` would be invisible.
        gathers = isinstance(plain, s.Terms | s.Factors) or _is_quotient(plain)
        shown = _operand(plain) if gathers else show(item, tight=tight)
        if at and (_needs_space(items, at, tight) or (_ENDS_IN_SCRIPT.search(text) and shown[:1].isalnum())):
            text += " "
        text += shown
    return text


def _needs_space(items: Sequence[s.Syntax], at: int, tight: bool) -> bool:
    before, after = items[at - 1], items[at]
    if isinstance(after.parts()[0] if isinstance(after, s.Scripts | s.Factorial) else after, s.Number):
        return not isinstance(before, s.Sign) or head(before) in _INFIX | BIG_OPERATORS
    if head(before) in BIG_OPERATORS or is_spaced(items, at):
        return True
    return not tight and (head(after) in BIG_OPERATORS or head(before) in _INFIX or head(after) in _INFIX)


def _quotient(node: s.Fraction) -> str:
    """A plain product on top, a derivative and a probability below can do without brackets."""
    top, bottom = (part.items if isinstance(part, s.Factors) else (part,) for part in (node.top, node.bottom))
    is_derivative = head(top[0]) in _DIFFERENTIALS and head(bottom[0]) in _DIFFERENTIALS
    is_probability = len(bottom) == 2 and head(bottom[0]) in ("p", "q") and isinstance(bottom[1], s.Group)
    is_plain = len(top) > 1 and not any(len(head(item)) > 1 or head(item) in _REACHING for item in top)
    above = show(node.top) if is_plain else _operand(node.top)
    return f"{above}/{show(node.bottom) if is_derivative or is_probability else _operand(node.bottom)}"
