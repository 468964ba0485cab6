"""Decides what each bar is: `|x|`, `p(a|b)` and `F|_a^b` are typed alike."""

from collections.abc import Iterator

from prml_check.latex.lexemes import Lexeme
from prml_check.latex.syntax import TooLarge

MAX_BARS = 200
OPENING = frozenset({"open", "{", "begin"})
CLOSING = frozenset({"close", "}", "end"})
_NO_OPERAND_BEFORE = OPENING | {"relation", "sign", ",", ";", "cell", "row", "prose", "^", "_"}
_NO_OPERAND_AFTER = CLOSING | {"relation", ",", ";", "cell", "row", "^", "_", "!"}

# The bars still open, whether a separator has been met, and the role of the last bar.
_State = tuple[str, bool, str]


def assign_roles(lexemes: list[Lexeme]) -> None:
    """Makes each bar an open, a close, a sign (of evaluation) or a "|" (separator), if a reading fits."""
    _free_unpaired(lexemes)
    conditional = any(lexeme.text in ("⊥", "∼") for lexeme in lexemes)
    levels: list[list[int]] = [[]]
    for position, lexeme in enumerate(lexemes):
        if lexeme.kind == "bar":
            levels[-1].append(position)
        elif lexeme.kind in OPENING:
            levels.append([])
        elif lexeme.kind in CLOSING and len(levels) > 1:
            _assign(lexemes, levels.pop(), may_separate=True)
    _assign(lexemes, levels[0], may_separate=conditional)


def _free_unpaired(lexemes: list[Lexeme]) -> None:
    """Many type `p(x \\lvert z)` and `KL(q \\rVert p)`, whatever side those bars are meant for."""
    for text in "|‖":
        sided = [lexeme for lexeme in lexemes if lexeme.text == text and lexeme.kind in ("open", "close")]
        if 2 * sum(lexeme.kind == "open" for lexeme in sided) != len(sided):
            for lexeme in sided:
                lexeme.kind = "bar"


def _assign(lexemes: list[Lexeme], bars: list[int], may_separate: bool) -> None:
    if len(bars) > MAX_BARS:
        raise TooLarge(f"more than {MAX_BARS} bars stand side by side", lexemes[bars[MAX_BARS]].span)
    dead_ends: set[tuple[int, _State]] = set()

    def search(count: int, state: _State) -> bool:
        if count == len(bars):
            return not state[0]
        if (count, state) not in dead_ends and len(state[0]) < 8:
            for role, after in _roles(lexemes, bars[count], state, may_separate):
                if search(count + 1, after):
                    lexemes[bars[count]].kind = role
                    return True
            dead_ends.add((count, state))
        return False

    search(0, ("", False, ""))


def _roles(lexemes: list[Lexeme], at: int, state: _State, may_separate: bool) -> Iterator[tuple[str, _State]]:
    """The roles that this bar can take, likeliest first."""
    still_open, separated, last_role = state
    bar, before = lexemes[at], lexemes[at - 1] if at else None
    following = lexemes[at + 1].kind if at + 1 < len(lexemes) else "close"
    doubled = before is not None and before.kind == "bar"
    if doubled:
        after_operand = last_role == "close"
    else:
        is_a_label = at > 1 and lexemes[at - 2].kind in ("^", "_")  # the + of Y^+
        after_operand = before is not None and (
            before.kind not in _NO_OPERAND_BEFORE
            or before.text in "∞…⊤∗·"
            or (is_a_label and before.kind == "sign")
        )
    before_operand = following not in _NO_OPERAND_AFTER
    continues = doubled and last_role == "|"
    separates = may_separate and not still_open and before_operand
    separates = separates and (continues or (after_operand and not separated))
    if separates and bar.style == "mid":
        yield "|", ("", True, "|")
    if after_operand and still_open.endswith(bar.text):
        yield "close", (still_open[:-1], separated, "close")
    if before_operand:
        yield "open", (still_open + bar.text, separated, "open")
    if after_operand and following in ("_", "^"):
        yield "sign", (still_open, separated, "close")
    if separates:
        yield "|", ("", True, "|")
