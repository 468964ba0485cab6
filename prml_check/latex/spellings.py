"""Rewrites runs of lexemes that spell one thing: `1{,}000`, `{}_nC_k`, `{}^tA`, braces that group nothing."""

import re

from prml_check.latex import symbols
from prml_check.latex.lexemes import Lexeme

ADDING = frozenset("+−±∓")
_ARGUMENTS = {"frac": 2, "binom": 2, "sqrt": 1, "accent": 1, "^": 1, "_": 1}
_OPERAND_ENDS = frozenset({"name", "digit", "close", "}", "'"})
_BEFORE_AN_OPERAND = frozenset({"", "{", "open", "relation"})
_BETWEEN_OPERANDS = ADDING | set("·×/")
_REMARK = re.compile(
    r"[(（\[]|(by|using|from|so|then|hence|thus|therefore|since|because|reference|qed)\b", re.I
)
_JOINED_WORDS = frozenset({("V", "ar"), ("C", "ov"), ("C", "orr"), ("P", "r")})


def respelt(lexemes: list[Lexeme]) -> list[Lexeme]:
    result: list[Lexeme] = []
    at = 0
    while at < len(lexemes):
        length, replacement = _respelling(lexemes, at, result[-1] if result else None)
        result += replacement
        at += length
    return _without_clear_braces(result)


def _respelling(lexemes: list[Lexeme], at: int, before: Lexeme | None) -> tuple[int, list[Lexeme]]:
    """How many lexemes make one thing here, and what stands for them."""
    first, ahead = lexemes[at], [lexeme.kind for lexeme in lexemes[at : at + 7]]
    behind = before.kind if before else ""
    if ahead[:6] == ["{", ",", "}", "digit", "digit", "digit"] and behind == "digit":
        return 3, []
    if ahead[:3] in (["{", "}", "_"], ["{", "}", "^"]) and (binomial := _combinations(lexemes, at, at + 3)):
        return binomial
    if (
        first.kind in ("_", "^")
        and behind in _BEFORE_AN_OPERAND
        and (binomial := _combinations(lexemes, at, at + 1))
    ):
        return binomial
    if ahead[:3] == ["{", "}", "^"] and (transposed := _transposed_from_the_left(lexemes, at)):
        return transposed
    if first.kind == "^" and [lexeme.text for lexeme in lexemes[at + 1 : at + 5]] == ["{", "T", "T", "}"]:
        return 5, [first, lexemes[at + 2], first, lexemes[at + 3]]
    if first.kind in ("^", "_") and ahead[1:3] == ["{", "}"]:  # as a macro leaves it for an empty argument
        return 3, []
    if first.kind == "." and behind == "digit" and ahead[1:2] in (["}"], ["close"]):  # the number 2.
        return 1, []
    if first.kind in ("^", "_") and behind in ("relation", "arrow"):  # a remark on the relation
        return _end_of_unit(lexemes, at + 1) - at, []
    if first.kind == "." and behind in _OPERAND_ENDS and _starts_a_factor(lexemes[at + 1 : at + 2]):
        return 1, [Lexeme("sign", "·", first.start, first.end)]
    texts = [lexeme.text for lexeme in lexemes[at : at + 3]] if first.text in ("arg", "·") else []
    if texts[:2] in (["arg", "max"], ["arg", "min"]):
        return 2, [Lexeme("name", "".join(texts[:2]), first.start, lexemes[at + 1].end, "upright")]
    if texts == ["·"] * 3:
        return 3, [Lexeme("sign", "…", first.start, lexemes[at + 2].end)]
    if first.kind == "prose" and (end := _end_of_phrase(lexemes, at, before)):
        words = "".join(lexeme.text for lexeme in lexemes[at:end])
        return end - at, [Lexeme("name", words, first.start, lexemes[end - 1].end, "upright")]
    if first.style == "blackboard" and ahead[1:2] == ["name"]:
        rest = lexemes[at + 1]
        if (first.text, rest.text) in _JOINED_WORDS:
            return 2, [Lexeme("name", first.text + rest.text, first.start, rest.end, "upright")]
    return 1, [first]


def _starts_a_factor(following: list[Lexeme]) -> bool:
    return any(
        lexeme.kind in ("name", "open", "frac", "sqrt", "{") or lexeme.text in "∑∏∫" for lexeme in following
    )


def _end_of_phrase(lexemes: list[Lexeme], at: int, before: Lexeme | None) -> int | None:
    """Where prose ends that stands for a quantity, as in `\\text{total time} = ...`."""
    end = next((stop for stop in range(at, len(lexemes)) if lexemes[stop].kind != "prose"), len(lexemes))
    after = next((lexeme for lexeme in lexemes[end:] if lexeme.kind != "gap"), None)
    if _REMARK.match(lexemes[at].text) or lexemes[at].text.lower().strip(" ,:") in symbols.LINKS:
        return None
    if before is None:
        return end if after and after.kind == "relation" else None
    is_bounded = after is None or after.kind in ("relation", "close", "}") or after.text in _BETWEEN_OPERANDS
    return (
        end
        if is_bounded and (before.kind == "relation" or before.text in _BETWEEN_OPERANDS | {"{", "("})
        else None
    )


def _end_of_unit(lexemes: list[Lexeme], start: int) -> int:
    """Past one lexeme, or past a bracket with all that it holds."""
    depth = 0
    for at in range(start, len(lexemes)):
        depth += (lexemes[at].kind in ("{", "open")) - (lexemes[at].kind in ("}", "close"))
        if depth <= 0:
            return at + 1
    return len(lexemes)


def _combinations(lexemes: list[Lexeme], at: int, total: int) -> tuple[int, list[Lexeme]] | None:
    """`total` is where the n of `{}_nC_k` starts."""
    letter = _end_of_unit(lexemes, total)
    if [lexeme.text for lexeme in lexemes[letter : letter + 2]] != ["C", "_"]:
        return None
    binomial = Lexeme("binom", "binom", lexemes[at].start, lexemes[total - 1].end)
    return letter + 2 - at, [binomial, *lexemes[total:letter]]


def _transposed_from_the_left(lexemes: list[Lexeme], at: int) -> tuple[int, list[Lexeme]] | None:
    start = _end_of_unit(lexemes, at + 3)
    mark = [lexeme.text for lexeme in lexemes[at + 3 : start] if lexeme.kind not in "{}"]
    if mark != ["t"] or start == len(lexemes) or lexemes[start].kind not in ("name", "open"):
        return None
    stop = _end_of_unit(lexemes, start)
    end = lexemes[stop - 1].end
    return stop - at, [*lexemes[start:stop], Lexeme("^", "^", end, end), Lexeme("sign", "⊤", end, end)]


def _without_clear_braces(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Drops the braces that group nothing: `{}`, `{=}`, `a {\\color{red} + b}`."""
    dropped: set[int] = set()
    opened: list[tuple[int, int]] = []
    owed = 0  # arguments that a command before this point still waits for
    for at, lexeme in enumerate(lexemes):
        if lexeme.kind == "{":
            opened.append((at, owed))
            owed = 0
        elif lexeme.kind == "}" and opened:
            start, owed = opened.pop()
            if not owed and _groups_nothing(lexemes, start, at):
                dropped |= {start, at}
            owed = max(0, owed - 1)
        else:
            owed = max(0, owed - 1) + _ARGUMENTS.get(lexeme.kind, 0)
    return [lexeme for at, lexeme in enumerate(lexemes) if at not in dropped]


def _groups_nothing(lexemes: list[Lexeme], opening: int, closing: int) -> bool:
    first, style = lexemes[opening + 1], lexemes[opening].style
    is_empty = closing == opening + 1
    is_scripted = closing + 1 < len(lexemes) and lexemes[closing + 1].kind in ("^", "_", "'")
    # In print the T of `\mathbf{UV}^T` is on the V alone.
    are_letters = style == "clear" and all(lexeme.kind == "name" for lexeme in lexemes[opening + 1 : closing])
    if style == "firm" or (is_scripted and not is_empty and not are_letters):
        return False
    is_radicand = opening > 0 and lexemes[opening - 1].text == "]"
    is_loose = style == "clear" or is_empty or first.kind in ("relation", ",")
    is_loose = is_loose or (first.kind == "^" and opening > 0 and lexemes[opening - 1].kind in _OPERAND_ENDS)
    return is_loose or (first.text in ADDING and not is_radicand)
