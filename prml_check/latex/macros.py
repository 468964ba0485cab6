"""Expanding the author's own commands, and those of common packages."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from prml_check.latex.packages import COMMANDS, OVERLOADED
from prml_check.latex.syntax import Unreadable
from prml_check.latex.tokens import Token, tokenize
from prml_check.model import Macro, Span

MAX_EXPANDED_TOKENS = 50_000

# A command that stands after one of these is a single argument, however many tokens it expands to.
_TAKES_ONE_TOKEN = frozenset({"^", "_", r"\frac", r"\sqrt"})
_CLOSING = {"{": "}", "[": "]", "(": ")"}


def expand(tokens: list[Token], macros: Sequence[Macro]) -> list[Token]:
    """Tokens from a macro's body take the span of its call; arguments keep their own."""
    own = {macro.name: macro for macro in macros}
    if not any(token.text in own or token.text in COMMANDS or token.text in OVERLOADED for token in tokens):
        return tokens
    done: list[Token] = []
    pending = tokens[::-1]
    budget = MAX_EXPANDED_TOKENS
    while pending:
        call = pending.pop()
        macro = own.get(call.text)
        if call.text == r"\noexpand" and pending:
            call, macro = pending.pop(), None
        if not macro and call.text not in COMMANDS and call.text not in OVERLOADED:
            done.append(call)
            continue
        reader = _Call(call, pending)
        macro = macro or COMMANDS.get(call.text)
        expansion = reader.apply(macro) if macro else reader.apply_overloaded(OVERLOADED[call.text])
        if len(expansion) > 1 and done and done[-1].text in _TAKES_ONE_TOKEN:
            expansion = [reader.token("{"), *expansion, reader.token("}")]
        budget -= len(expansion) + 1
        if budget < 0:
            message = f"`{call.text}` expands to more than {MAX_EXPANDED_TOKENS:,} tokens: is it recursive?"
            raise Unreadable(message, Span(call.start, call.end))
        pending.extend(reversed(expansion))
    return done


@lru_cache(maxsize=4096)
def _template(body: str) -> tuple[str | int, ...]:
    """A body's tokens, with each `#n` as the index of its argument."""
    parts: list[str | int] = []
    for token in tokenize(body):
        if parts and parts[-1] == "#" and token.text in set("123456789"):
            parts[-1] = int(token.text) - 1
        else:
            parts.append(token.text)
    return tuple(parts)


class _Call:
    """One use of a command. It takes its arguments off `pending`, whose next token is its last."""

    def __init__(self, call: Token, pending: list[Token]) -> None:
        self.name, self.start, self.end = call.text, call.start, call.end
        self.pending = pending

    def token(self, text: str) -> Token:
        return Token(text, self.start, self.end)

    def apply(self, macro: Macro) -> list[Token]:
        arguments = []
        if macro.arity and self._next_is("*"):
            self._take()
        if macro.default is not None:
            arguments.append(self._group() if self._next_is("[") else self._fill(macro.default, []))
        while len(arguments) < macro.arity:
            arguments.append(self._argument(macro.arity))
        return self._fill(macro.body, arguments)

    def apply_overloaded(self, forms: dict[str, str]) -> list[Token]:
        """Takes as many bracketed arguments as some form has."""
        if self._next_is("*"):
            self._take()
        form, arguments = "", []
        while opening := next((b for b in _CLOSING if self._opens(form + b, forms)), ""):
            form += opening
            arguments.append(self._group())
        if form not in forms:
            raise Unreadable(f"`{self.name}` lacks an argument", Span(self.start, self.end))
        return self._fill(forms[form], arguments)

    def _opens(self, form: str, forms: dict[str, str]) -> bool:
        return self._next_is(form[-1]) and any(known.startswith(form) for known in forms)

    def _fill(self, body: str, arguments: list[list[Token]]) -> list[Token]:
        filled: list[Token] = []
        for part in _template(body):
            if isinstance(part, str):
                filled.append(self.token(part))
            elif part < len(arguments) and len(filled) <= MAX_EXPANDED_TOKENS:
                filled.extend(arguments[part])
        return filled

    def _next_is(self, text: str) -> bool:
        return next((token.text for token in reversed(self.pending) if token.text != " "), "") == text

    def _take(self) -> Token | None:
        while self.pending:
            token = self.pending.pop()
            if token.text != " ":
                self.end = max(self.end, token.end)
                return token
        return None

    def _argument(self, arity: int) -> list[Token]:
        if self._next_is("{"):
            return self._group()
        token = self._take()
        if token is None or token.text == "}":
            plural = "s" if arity > 1 else ""
            raise Unreadable(f"`{self.name}` takes {arity} argument{plural}", Span(self.start, self.end))
        return [token]

    def _group(self) -> list[Token]:
        """What stands between the next bracket and its partner."""
        opening = self._take()
        assert opening is not None
        inside: list[Token] = []
        depth = 1
        while self.pending:
            token = self.pending.pop()
            depth += (token.text == opening.text) - (token.text == _CLOSING[opening.text])
            if depth == 0:
                self.end = max(self.end, token.end)
                return inside
            inside.append(token)
        raise Unreadable(f"this `{opening.text}` is never closed", Span(opening.start, opening.end))
