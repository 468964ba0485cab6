"""Turns tokens into lexemes: layout goes, fonts are applied, and each thing gets one spelling."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from itertools import dropwhile

from prml_check.latex import symbols
from prml_check.latex.syntax import TooLarge, Unreadable
from prml_check.latex.tokens import Token
from prml_check.model import Span

MAX_NESTING = 50


@dataclass(slots=True)
class Lexeme:
    """Kinds: name, digit, sign, relation, arrow, open, close, bar, accent, prose, gap, unknown, begin, end,
    cell, row, the TeX braces { and }, and each of `symbols.MARKS`.

    `style` is a name's font. A brace's is "clear" if it only carries a font or colour, a bar's is "mid" if
    it was typed as a separator, and a word from \\text has the kind "word" until the row is cut up.
    """

    kind: str
    text: str
    start: int
    end: int
    style: str = ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


_PLAIN = {
    spelling: (kind or meaning, meaning)
    for kind, table in {
        "sign": symbols.SIGNS,
        "relation": symbols.RELATIONS,
        "arrow": symbols.ARROWS,
        "open": symbols.OPENERS,
        "close": symbols.CLOSERS,
        "bar": symbols.BARS,
        "accent": symbols.ACCENTS,
        "prose": symbols.PROSE_SIGNS,
        "": symbols.MARKS,
    }.items()
    for spelling, meaning in table.items()
}
_PAIRS = {(":", "="): "≔", ("=", ":"): "=", ("<", "="): "≤", (">", "="): "≥", ("⊥", "⊥"): "⊥"}
_SPACES = frozenset({"\\,", "\\:", "\\;", "\\ ", "~"})
_NEGATED = {"=": "≠", "∈": "∉"}
_UNICODE_FONTS = {"BOLD": "bold", "SCRIPT": "script", "DOUBLE-STRUCK": "blackboard"}
_TEXT_STYLES = {
    *symbols.TEXTS,
    *symbols.FONT_SWITCHES,
    *(name for name in symbols.IGNORED if name[1:].isalpha()),
}
_RUN_TOGETHER = re.compile(r".?(log|ln|exp).?")  # typed without its backslash, as in `plogp`
_DEFINING = re.compile(r"def|Delta|triangle", re.I)
_ONE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9-]*\.?")


def _is_relation(*spellings: str) -> bool:
    return any(spelling in symbols.RELATIONS for spelling in spellings)


def lex(tokens: list[Token]) -> list[Lexeme]:
    lexer = _Lexer(tokens, "italic", 0)
    lexer.run()
    return lexer.out


class _Lexer:
    def __init__(self, tokens: list[Token], font: str, depth: int) -> None:
        if depth > MAX_NESTING:
            raise TooLarge(
                f"commands nest more than {MAX_NESTING} deep", Span(tokens[0].start, tokens[0].end)
            )
        self.tokens, self.at, self.font, self.depth = tokens, 0, font, depth
        self.out: list[Lexeme] = []
        self.braces: list[tuple[Lexeme, str]] = []  # each open brace, and the font outside it
        self.environments: list[str] = []
        self.lefts: list[tuple[int, Token] | None] = []  # where each open `\left.` stands

    def run(self) -> None:
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            self.at += 1
            if token.text not in symbols.IGNORED:
                self.read(token)

    def emit(self, kind: str, text: str, token: Token, style: str = "") -> None:
        """The lexeme runs from `token` to the last token read."""
        end = max(token.end, self.tokens[self.at - 1].end)
        last = self.out[-1] if self.out else None
        if last and kind in ("relation", ":") and (pair := _PAIRS.get((last.text, text))):
            self.out[-1] = Lexeme("relation", pair, last.start, end)
        elif last and last.text == "\\not" and text in _NEGATED:
            self.out[-1] = Lexeme(kind, _NEGATED[text], last.start, end)
        elif last and kind == "." and last.text in ("const", "Const"):
            return  # an abbreviation
        elif kind == "." and [lexeme.kind for lexeme in self.out[-2:]] == [".", "."]:
            self.out[-2:] = [Lexeme("sign", "…", self.out[-2].start, end)]
        elif last and kind == "accent" and unicodedata.combining(token.text[0]):
            self.out.insert(-1, Lexeme(kind, text, last.start, last.start))
            last.end = end
        else:
            self.out.append(Lexeme(kind, text, token.start, end, style))

    def read(self, token: Token) -> None:
        text = token.text
        if text in ("_", "^") and self.at > 1 and self.tokens[self.at - 2].text in _SPACES:
            self.out += [Lexeme(brace, brace, token.start, token.start) for brace in "{}"]  # as TeX does
        if text in _PLAIN:
            self.emit(*_PLAIN[text], token, "mid" if text == "\\mid" else "")
        elif text in symbols.LETTERS:
            self.emit("name", symbols.LETTERS[text], token, self.font)
        elif text.isascii() and text.isalpha():
            self.letters(token)
        elif text.isascii() and text.isdigit():
            special = self.font in ("bold", "blackboard") and text in "01" and not self.is_in_a_script()
            self.emit("name" if special else "digit", text, token, self.font)
        elif text == "{":
            self.emit("{", text, token)
            self.braces.append((self.out[-1], self.font))
        elif text == "}":
            self.font = self.braces.pop()[1] if self.braces else self.font
            self.emit("}", text, token)
        elif text in ("&", "\\\\", "\\cr"):
            self.alignment(token)
        elif text.startswith("\\"):
            self.command(token)
        else:
            self.character(token)

    def is_in_a_script(self) -> bool:
        """At its start. The bold of `\\mathbf{A^{-1}}` spills over."""
        before = (lexeme.kind for lexeme in reversed(self.out[-3:]) if lexeme.text not in ("{", "−"))
        return next(before, "") in ("^", "_")

    def peek(self) -> str:
        while self.at < len(self.tokens) and self.tokens[self.at].text == " ":
            self.at += 1
        return self.tokens[self.at].text if self.at < len(self.tokens) else ""

    def argument(self, command: Token, opening: str = "{", closing: str = "}") -> list[Token]:
        """The tokens of the next argument, without its braces."""
        if not self.peek():
            raise Unreadable(f"{command.text} lacks its argument", Span(command.start, command.end))
        first, depth = self.at, 0
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            self.at += 1
            depth += (token.text == opening) - (token.text == closing)
            if depth <= 0:
                break
        if depth:
            brace = self.tokens[first]
            raise Unreadable(f"this {brace.text} has no partner", Span(brace.start, brace.end))
        if self.at > first + 1:
            return self.tokens[first + 1 : self.at - 1]
        if token.text in symbols.FONTS or token.text in symbols.ACCENTS:
            self.argument(token)
        return self.tokens[first : self.at]

    def skip_options(self, command: Token) -> None:
        if self.peek() == "*":
            self.at += 1
        if self.peek() == "[":
            self.argument(command, "[", "]")

    def nested(self, tokens: list[Token], font: str) -> list[Lexeme]:
        lexer = _Lexer(tokens, font, self.depth + 1 if tokens else 0)
        lexer.run()
        return lexer.out

    def group(self, command: Token, inside: list[Lexeme], style: str = "clear") -> None:
        """Adds a command's argument as one unit that spans the whole command."""
        end = max(command.end, self.tokens[self.at - 1].end)
        if len(inside) == 1:
            self.out.append(Lexeme(inside[0].kind, inside[0].text, command.start, end, inside[0].style))
        else:
            self.out += [Lexeme("{", "{", command.start, command.end, style), *inside]
            self.out.append(Lexeme("}", "}", end - 1, end))

    def letters(self, first: Token) -> None:
        """Upright letters make a word; italic ones only if they spell a built-in name."""
        start = end = self.at - 1
        while end < len(self.tokens) and (text := self.tokens[end].text).isascii() and text.isalpha():
            end += 1
        word = "".join(token.text for token in self.tokens[start:end])
        follows = self.tokens[end].text if end < len(self.tokens) else ""
        in_subscript = [lexeme.kind for lexeme in self.out[-2:]] == ["_", "{"]
        if self.font == "italic" and not in_subscript and (found := _RUN_TOGETHER.fullmatch(word)):
            end = start + (found.start(1) or found.end(1))
            word = word[: end - start]
        if word in symbols.WORDS:
            is_word = len(word) > 2 or self.font == "upright" or follows in ("(", "[", "\\left")
            is_word = is_word or (word == "ln" and not in_subscript)
        else:
            is_word = self.font == "upright" and not re.fullmatch("d.", word)
        self.at = end
        if is_word:
            self.emit("name", word, first, "upright")
        else:
            self.out += [Lexeme("name", *token, self.font) for token in self.tokens[start:end]]

    def character(self, token: Token) -> None:
        """Pasted Unicode: superscripts, bold letters, accented letters, and prose in other scripts."""
        description = unicodedata.name(token.text, "")
        plain = unicodedata.normalize("NFKD", token.text)
        parts = [Token(character, token.start, token.end) for character in plain]
        script = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(token.text).split(" ")[0])
        if script:
            if self.out and self.out[-1].style == script and self.out[-1].end == token.start:
                self.out.pop()
            else:
                self.emit(script, script, token)
                self.emit("{", "{", token)
            self.out += self.nested(parts, "italic")
            self.emit("}", "}", token, script)
        elif description.startswith("GREEK") and plain == token.text:
            self.emit("name", token.text, token, self.font)
        elif plain != token.text and not description.startswith(("HIRAGANA", "KATAKANA", "HANGUL")):
            font = next((font for word, font in _UNICODE_FONTS.items() if word in description), self.font)
            self.group(token, self.nested(parts, font))
        else:
            self.emit("prose" if token.text.isalpha() else "unknown", token.text, token)

    def alignment(self, token: Token) -> None:
        if token.text == "\\\\" and self.tokens[self.at : self.at + 1] and self.tokens[self.at].text == "[":
            self.skip_options(token)
        if self.environments and self.environments[-1] in symbols.GRIDS:
            if token.text == "&" and _is_relation(self.peek(), self.out[-1].text):
                return  # it only aligns the equations of a system
            self.emit("cell" if token.text == "&" else "row", token.text, token)
        elif token.text == "&" and not (self.out and self.out[-1].kind == ":" and self.peek() == "="):
            self.emit("gap", "&", token)

    def command(self, token: Token) -> None:
        name = token.text
        if name in symbols.FONTS:
            self.at += self.peek() == "*"
            font = "bold" if self.font == "bold" else symbols.FONTS[name]
            self.group(token, self.nested(self.argument(token), font))
        elif name in symbols.SIZES:
            self.delimiter(token)
        elif name in symbols.OPERATORS:
            self.emit("name", name[1:], token, "upright")
        elif name in symbols.TEXTS:
            self.text(token)
        elif name in symbols.FONT_SWITCHES:
            self.font = symbols.FONT_SWITCHES[name]
        elif name in symbols.GAPS:
            self.emit("gap", "quad", token)
        elif name in ("\\begin", "\\end"):
            self.environment(token)
        else:
            self.decoration(token)

    def decoration(self, token: Token) -> None:
        name = token.text
        if name in symbols.IGNORED_WITH_ARGUMENT or name == "\\color":
            self.skip_options(token)
            self.argument(token)
            if name == "\\color" and self.braces and self.out[-1] is self.braces[-1][0]:
                self.out[-1].style = "clear"
        elif name in symbols.IGNORED_WITH_OPTION:
            self.skip_options(token)
        elif name in symbols.REFERENCES:
            self.argument(token)
            self.emit("prose", "reference", token)
        elif name in symbols.WRAPPERS:
            for _ in range(symbols.WRAPPERS[name]):
                self.argument(token)
            inside = [t._replace(text=",") if t.text == "\\\\" else t for t in self.argument(token)]
            self.group(token, self.nested(inside, self.font))
        elif name in symbols.BRACES:
            body = self.nested(self.argument(token), self.font)
            if self.peek() in ("_", "^"):
                self.at += 1
                self.argument(token)
            self.group(token, body, "")
        elif name in symbols.STACKS:
            self.stack(token)
        elif name in symbols.LABELLED_ARROWS:
            self.skip_options(token)
            self.argument(token)
            self.emit(*_PLAIN[symbols.LABELLED_ARROWS[name]], token)
        else:
            self.emit("unknown", name, token)

    def stack(self, token: Token) -> None:
        """What is set over a relation is a remark; under an operator, its limit."""
        label = self.argument(token)
        body = self.nested(self.argument(token), self.font)
        if [lexeme.text for lexeme in body] == ["="] and _DEFINING.search("".join(t.text for t in label)):
            body[0].text = "≔"
        self.group(token, body)
        if body and (body[-1].style == "upright" or body[-1].text in "∑∏∫" or body[-1].style == "blackboard"):
            script = symbols.STACKS[token.text]
            self.emit(script, script, token)
            self.group(token, self.nested(label, self.font), "")

    def delimiter(self, size: Token) -> None:
        side, text = symbols.SIZES[size.text], self.peek()
        self.at += bool(text)
        left = self.lefts.pop() if size.text == "\\right" and self.lefts else None
        if size.text == "\\left":
            self.lefts.append((len(self.out), size) if text == "." else None)
        if text == ".":
            return
        kind, meaning = {"<": ("open", "⟨"), ">": ("close", "⟩")}.get(text) or _PLAIN.get(text, ("", ""))
        if not kind:
            raise Unreadable(f"{size.text} needs a bracket after it", Span(size.start, size.end))
        if meaning == "|" and left and self.peek() in ("_", "^"):
            self.out.insert(left[0], Lexeme("{", "{", left[1].start, left[1].end, "firm"))
            self.out.append(Lexeme("}", "}", size.start, size.start))
            kind = "sign"
        elif kind == "bar" and size.text in ("\\left", "\\right"):
            kind = side
        self.emit(kind, meaning, size)

    def text(self, command: Token) -> None:
        tokens, font = self.argument(command), symbols.TEXTS[command.text]
        spelt = [token.text for token in tokens if token.text not in " {}"]
        if len(spelt) > 1 and spelt[0] in ("\\boldmath", "$") and spelt[-1] == "$" and spelt.count("$") == 2:
            self.group(command, self.nested(tokens, "bold" if "\\boldmath" in spelt[:2] else "italic"))
            return
        if spelt and spelt[0] in _TEXT_STYLES:
            font = "bold" if spelt[0] in ("\\bf", "\\textbf") else font
            tokens = list(dropwhile(lambda token: token.text in _TEXT_STYLES | {" ", "{"}, tokens))
            tokens = [token for token in tokens if token.text not in "{}"]
        content = "".join(token.text for token in tokens)
        word = content.strip()
        if word.rstrip(".") in symbols.WORDS:
            self.emit("name", word.rstrip("."), command, "upright")
        elif word in symbols.LINKS or (word != content and len(word) > 1):
            self.prose(command, tokens)
        elif len(word) <= 1 or re.fullmatch("d.|[0-9.]+", word) or (font == "bold" and len(word) <= 3):
            self.group(command, self.nested(tokens, "bold" if self.font == "bold" else font))
        elif _ONE_WORD.fullmatch(word):
            self.emit("word", word, command, "upright")
        else:
            self.prose(command, tokens)

    def prose(self, command: Token, tokens: list[Token]) -> None:
        """Mathematics between dollars inside it is kept: `\\text{if $x > 0$}`."""
        pieces: list[list[Token]] = [[]]
        for token in tokens:
            if token.text == "$":
                pieces.append([])
            else:
                pieces[-1].append(token)
        for position, piece in enumerate(pieces):
            words = "".join(token.text for token in piece).strip()
            if position % 2:
                self.out += self.nested(piece, "italic")
            elif words:
                self.emit("prose", words, command)

    def environment(self, token: Token) -> None:
        name = "".join(part.text for part in self.argument(token)).strip(" *")
        if name not in symbols.GRIDS and name not in symbols.ALIGNMENTS:
            self.emit("unknown", f"{token.text}{{{name}}}", token)
            return
        if token.text == "\\end" and self.environments:
            name = self.environments.pop()
        bracket = symbols.GRIDS.get(name)
        if token.text == "\\end":
            if bracket is not None:
                self.emit("end", name, token)
            if bracket:
                self.emit("close", symbols.PARTNERS[bracket], token)
            return
        if name in ("array", "subarray", "alignat", "alignedat"):
            self.skip_options(token)
            self.argument(token)
        if name in symbols.ALIGNMENTS and self.out and self.out[-1].kind == "open":
            name, bracket = ("cases", "") if self.out[-1].text == "{" else (name, None)
        self.environments.append(name)
        if bracket:
            self.emit("open", bracket, token)
        if bracket is not None:
            self.emit("begin", name, token)
