"""Names the symbols of a derivation: which subscripts are indices, and which are labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prml_check.latex.syntax import Factors, Group, Name, Number, Scripts, Sign, Syntax, Terms
from prml_check.meaning.names.forms import (
    Written,
    arguments,
    base_of,
    factors,
    range_variables,
    scripts_of,
    sign_of,
    text_of,
    word_of,
    written,
)
from prml_check.model import Span

_USUAL_INDICES = frozenset("ijklmntℓ")
_ALSO_REAL = frozenset("mt")
CLASSES = frozenset("C𝒞ABHMℳω")  # p(C_k) is of one variable in its k-th state
_USUAL_VARIABLES = frozenset("xyXYZ")


@dataclass(frozen=True, slots=True)
class Ref:
    """One mention of a symbol. `name` is that of its `Sym`."""

    name: str
    index: tuple[Syntax, ...]
    written: Written

    @property
    def unraised(self) -> "Ref":
        return replace(self, written=self.written._replace(power=None))


def is_ranging(node: Syntax) -> bool:
    """Whether this operator binds what is under it."""
    return sign_of(node) in ("∑", "∏") or word_of(node) in ("max", "min")


def _letter(node: Syntax) -> str:
    """The name of a plain letter, primes and all. Bold is ignored: `\\mathbf{x_n}` spills it on the index."""
    symbol = written(node)
    if not symbol or symbol.sub or symbol.upper or symbol.power or len(symbol.letter.text) > 1:
        return ""
    return (symbol.letter.text if symbol.letter.font == "bold" else symbol.stem) + "′" * symbol.primes


def _letters(node: Syntax) -> set[str]:
    """The letters in an expression, without those in subscripts."""
    if letter := _letter(node):
        return {letter}
    return set() if written(node) and scripts_of(node)[0] else set().union(*map(_letters, node.parts()))


class Lexicon:
    def __init__(self, trees: Sequence[Syntax], integers: set[str], reals: set[str]) -> None:
        """`integers` and `reals` are the letters declared so."""
        self.summed: set[str] = set()
        self.limits: set[str] = set()
        self.values: set[str] = set()  # stems seen other than before a round bracket
        self._computed: set[str] = set()
        self._families: set[tuple[str, str, int]] = set()
        self._refs: dict[Syntax, Ref | None] = {}
        self._names: dict[Syntax, set[str]] = {}
        self._mentions: list[Written] = []
        self._dotted: list[Written] = []
        for tree in trees:
            start, self._has_dots = len(self._mentions), False
            self._visit(tree)
            self._dotted += self._mentions[start:] if self._has_dots else []
        usual = _USUAL_INDICES - reals - (self.values & _ALSO_REAL)
        self.indices = (self.summed - _USUAL_VARIABLES) | usual | ((integers | self._computed) - self.limits)
        self.indices |= self._summed_variables_that_index()
        self._find_families()

    def _visit(self, node: Syntax, called: bool = False) -> None:
        symbol = written(node)
        sub, sup = scripts_of(node)
        if is_ranging(node) and sub:
            self.summed |= {_letter(variable) for variable in range_variables(sub)} - {""}
            self.limits |= _letters(sup) if sup else set()
            self._computed |= _letters(sub) & _USUAL_INDICES
        elif symbol:
            self._mentions += [symbol] if symbol.sub or symbol.upper else []
            if not called and not symbol.sub:
                self.values.add(symbol.stem + "′" * symbol.primes)
            for script in (symbol.sub, symbol.upper):
                for part in script.walk() if script else ():
                    if isinstance(part, Terms) and not part.items[0].sign:
                        self._computed |= _letters(part)
                    elif part is not script or isinstance(part, Scripts):
                        self._mentions += [inner] if (inner := written(part)) and inner.sub else []
            if symbol.power:
                self._visit(symbol.power)
            return
        self._has_dots = self._has_dots or (isinstance(node, Sign) and node.text == "…")
        parts = node.parts()
        if isinstance(node, Scripts) and isinstance(node.base, Group) and sub and not sup:
            self._computed |= _letters(sub) & _USUAL_INDICES
        for at, part in enumerate(parts):
            group = arguments(parts[at + 1]) if isinstance(node, Factors) and at + 1 < len(parts) else None
            if group and text_of(part) in ("p", "P", "Pr"):
                self._note_classes(group)
            self._visit(part, called=group is not None and group.opening == "(")

    def _note_classes(self, call: Group) -> None:
        """C_1 and C_2 in `p(C_1 | x)` and `p(C_2)` are of one family."""
        for symbol in filter(None, map(written, call.items)):
            if symbol.stem in CLASSES - {"A", "B"} and isinstance(symbol.sub, Number):
                self._families.add((symbol.stem, "", 1))

    def _summed_variables_that_index(self) -> set[str]:
        """In `\\sum_x p(x)(x - \\mu_x)` the subscript is a label; in `\\sum_x p_x` it is an index."""
        letters = self.summed & _USUAL_VARIABLES
        return letters.intersection(
            part
            for symbol in self._mentions
            if symbol.stem not in "μσΣ𝛍𝚺"
            for part in map(_letter, self._parts(symbol))
        ) - {
            letter
            for symbol in self._mentions
            if symbol.stem in "𝔼EfF"
            for letter in map(_letter, self._parts(symbol))
        }

    def _parts(self, symbol: Written) -> list[Syntax]:
        """The subscript, cut into what might each be one index."""
        parts: list[Syntax] = []
        for script in (symbol.sub, symbol.upper):
            is_list = isinstance(script, Group) and (script is symbol.upper or not script.opening)
            if isinstance(script, Group) and ":" in script.separators:
                parts.append(script)
                continue
            for part in script.items if isinstance(script, Group) and is_list else [script] if script else []:
                items = factors(part)
                scaled = isinstance(items[0], Number) and items[0].digits not in "01" and len(items) == 2
                simple = all(_letter(item) or isinstance(item, Number) for item in items)
                parts += items if simple and not (scaled and not self._is_numbered(symbol.stem)) else [part]
        return parts

    def _is_numbered(self, stem: str) -> bool:
        """Whether `x_{1i}` occurs, so that `x_{2i}` has two indices."""
        subs = (factors(other.sub) for other in self._mentions if other.sub and other.stem == stem)
        return any(len(items) == 2 and text_of(items[0]) in "01" for items in subs)

    def _strength(self, part: Syntax) -> int:
        """2 for an index, 1 for what is one in a family (`x_1`, `x_N`), 0 for a label."""
        if isinstance(part, Number) or _letter(part) in self.limits - self.indices:
            return 1
        if letter := _letter(part):
            upright = isinstance(part, Name) and part.font == "upright" and letter not in self.summed
            return 2 * (letter in self.indices and not upright)
        if isinstance(part, Terms):
            return 0 if part.items[0].sign else 2
        if isinstance(part, Group) and ":" in part.separators:
            return 0
        inner = written(part)
        if inner and inner.sub:
            return max(map(self._strength, self._parts(inner)))
        is_marked = isinstance(base_of(part), Name) or any(isinstance(node, Sign) for node in part.walk())
        return 0 if is_marked else 2 * bool(_letters(part) & (self.indices | self.limits))

    def _split(self, symbol: Written) -> tuple[str, list[Syntax], bool]:
        """The label, what would be the indices, and whether any of those surely is one."""
        parts = self._parts(symbol)
        strengths = [self._strength(part) for part in parts]
        is_word = isinstance(symbol.sub, Factors) and 0 in strengths
        if is_word and (len(parts) > 2 or not {_letter(part) for part in parts} & self.summed):
            strengths = [0] * len(factors(symbol.sub or parts[0])) + strengths[
                len(factors(symbol.sub or parts[0])) :
            ]
        pairs = list(zip(parts, strengths, strict=False))
        label = "".join(text_of(part) for part, strength in pairs if not strength)
        return label, [part for part, strength in pairs if strength], 2 in strengths

    def _find_families(self) -> None:
        numbered = [s.stem for s in self._dotted if all(isinstance(part, Number) for part in self._parts(s))]
        for symbol in self._dotted:
            if symbol.stem in numbered:
                self.limits |= {_letter(part) for part in self._parts(symbol)} - self.summed - {""}
        self.indices -= self.limits - self.summed
        for symbol in self._mentions:
            label, index, sure = self._split(symbol)
            if isinstance(symbol.sub, Group) and symbol.sub.separators == (":",):
                self._families.add((symbol.stem, "", 1))
            if index and (sure or (symbol in self._dotted and symbol.stem in numbered)):
                self._families.add((symbol.stem, label, len(index)))

    def ref(self, node: Syntax) -> Ref | None:
        if node not in self._refs:
            symbol = written(node)
            self._refs[node] = symbol and self.name(symbol)
        return self._refs[node]

    def name(self, symbol: Written) -> Ref:
        stem = symbol.stem + "′" * symbol.primes
        if not symbol.sub and not symbol.upper:
            return Ref(stem, (), symbol)
        label, index, sure = self._split(symbol)
        only = index[0] if len(index) == 1 else None
        if isinstance(only, Number) and (symbol.stem, label, len(only.digits)) in self._families:
            index = [
                Number(Span(only.span.start + at, only.span.start + at + 1), d)
                for at, d in enumerate(only.digits)
            ]
        if index and (sure or (symbol.stem, label, len(index)) in self._families):
            return Ref(stem + (f"_{label}" if label else "") + "_" * len(index), tuple(index), symbol)
        upper = f"^{text_of(symbol.upper)}" if symbol.upper else ""
        sub = f"_{text_of(symbol.sub).replace('_', '')}" if symbol.sub else ""
        return Ref(stem + sub + upper, (), symbol)

    def refs(self, tree: Syntax) -> Iterator[Ref]:
        """Every mention of a symbol, bound or not."""
        ref = self.ref(tree)
        if ref:
            yield ref
        for part in (*ref.index, *filter(None, [ref.written.power])) if ref else tree.parts():
            yield from self.refs(part)

    def names(self, *trees: Syntax) -> set[str]:
        for tree in trees:
            if tree not in self._names:
                self._names[tree] = {ref.name for ref in self.refs(tree)}
        return set().union(*map(self._names.__getitem__, trees))
