"""One section of a document, read: its rows, its chains, and everything that it says in passing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from prml_check.check.document.conventions import BAR
from prml_check.check.document.facts import Facts, as_syntax
from prml_check.check.document.inheritance import inherited
from prml_check.check.document.outline import Chain, outline
from prml_check.check.document.shapes import guess_ranks, transposed_in
from prml_check.check.document.spelling import Spelling
from prml_check.latex.parser import parse
from prml_check.latex.rows import split_rows
from prml_check.latex.syntax import Blank, Relations, Row, Syntax, Unreadable
from prml_check.maths.kinds import Kind
from prml_check.meaning.names.forms import text_of
from prml_check.meaning.names.links import Given, Link
from prml_check.meaning.names.survey import Survey
from prml_check.meaning.reading import read_declarations, read_given, read_symbols
from prml_check.model import Derivation

_TEXT = re.compile(r"\\(?:text|mbox)\s*\{[^{}]*\}|[^\x00-\u2fff]+|^[\s&.]+|\\because")


class Section:
    def __init__(self, derivation: Derivation) -> None:
        """Raises `InputError` for a faulty `prml-check:` comment."""
        self.derivation = derivation
        file, macros = derivation.file, derivation.macros
        self.declared = read_declarations(derivation.symbols, file, macros)
        self.errors: dict[int, Unreadable] = {}
        rows = [self._row(number) for number in range(len(derivation.steps))]
        self._spelling = Spelling([row for row in rows if row])
        self.rows = [row and self._spelling.as_meant(row) for row in rows]
        self.chains = outline(derivation.steps, self.rows)
        self.givens: list[tuple[Given, ...]] = []  # what the author's comments give, at each step
        givens = tuple(read_given(tex, file, macros) for tex in derivation.given)
        for step in derivation.steps:
            givens += tuple(read_given(tex, file, macros) for tex in step.given)
            self.givens.append(givens)
        self.wrt = [read_symbols(step.wrt or derivation.wrt, file, macros) for step in derivation.steps]
        self._statements = sorted(self._everything_said(), key=lambda said: said[2])
        self._statements[:0] = self._inheritance()
        self.trees = [said[0] for said in self._statements]
        self.survey = Survey(self.declared, (), self.trees)
        self.facts = Facts(self.survey)
        for statement in self._conventions():
            self.facts.add(statement, text_of(statement), -len(self.rows))
        for said in self._statements:
            self.facts.add(*said)

    @cached_property
    def ranks(self) -> dict[str, int]:
        return guess_ranks(self.trees, self.survey.lexicon)

    @cached_property
    def transposed_capitals(self) -> set[str]:
        return {letter for letter in transposed_in(self.trees) if letter.isupper()}

    @cached_property
    def mentions(self) -> dict[str, Syntax]:
        """One mention of each symbol."""
        nodes = (node for tree in self.trees for node in tree.walk())
        return {self.survey.name(node): node for node in nodes}

    @cached_property
    def functions(self) -> list[tuple[Syntax, Kind]]:
        """A bold symbol that is called, as in 𝛟(x), is still that function where it stands alone."""
        survey = self.survey
        called = (
            name
            for name, calls in survey.calls.items()
            if any(call.opening == "(" and all(map(survey.ref, call.items)) for call in calls)
        )
        names = [
            name
            for name in called
            if self.is_bold(name)
            and name in survey.uncalled
            and survey.refs[name].written.letter.text in "ϕφψfgh"
        ]
        return [(self.mentions[name], Kind(function=True)) for name in names]

    @cached_property
    def _places(self) -> dict[str, set[float]]:
        places: dict[str, set[float]] = {}
        for line in (line for chain in self.chains for line in chain.lines):
            for name in self.survey.lexicon.names(line.tree) if line.tree else ():
                places.setdefault(name, set()).add(line.step)
        for tree, _, place, chain in self._statements:
            for name in self.survey.lexicon.names(tree) if chain is None else ():
                places.setdefault(name, set()).add(place - 0.1)
        return places

    def steps_with(self, name: str) -> set[float]:
        """Where a symbol is mentioned; between steps, if in passing."""
        return self._places.get(name, set())

    def is_bold(self, name: str) -> bool:
        return name in self.survey.refs and self.survey.refs[name].written.letter.font == "bold"

    def _row(self, number: int) -> Row | None:
        try:
            return parse(self.derivation.steps[number].tex.text, self.derivation.macros)
        except Unreadable as error:
            self.errors[number] = error
            return None

    def parse(self, tex: str) -> Row:
        """Other LaTeX by the same author. Raises `Unreadable`."""
        return self._spelling.as_meant(parse(tex, self.derivation.macros))

    def source(self, step: int, tree: Syntax) -> str:
        return " ".join(self.derivation.steps[step].tex.text[slice(*tree.span)].split())

    def _everything_said(self) -> Iterator[tuple[Syntax, str, float, Chain | None]]:
        """Each statement, with its LaTeX, its place and its chain."""
        for chain in self.chains:
            yield from self._said_by(chain)
        for number, (step, row) in enumerate(zip(self.derivation.steps, self.rows, strict=True)):
            assert step.setting is not None
            remarks = [step.tex.text[slice(*span)] for span in row.remarks] if row else []
            formulas = [
                (number - 0.5, step.setting.above),
                (number + 0.5, step.setting.below),
                (number, [part for remark in remarks for part in _TEXT.split(remark) if "=" in part]),
            ]
            for place, texts in formulas:
                yield from (
                    (tree, " ".join(text.split()), place, None) for text in texts for tree in self._read(text)
                )
            for display in step.setting.cited:
                yield from (
                    (tree, source, number - 0.25, None) for tree, source in self._read_display(display)
                )

    def _inheritance(self) -> Iterator[tuple[Syntax, str, float, None]]:
        setting = self.derivation.steps[0].setting
        assert setting is not None
        said = [tree for tree, *_ in self._statements]
        for formula in inherited(setting.earlier, said, self.derivation.macros):
            for tree in self._read(formula)[:1]:
                yield tree, " ".join(formula.split()), -len(self.rows), None

    def _said_by(self, chain: Chain) -> Iterator[tuple[Syntax, str, float, Chain | None]]:
        """Each relation, and for a chain of equalities its two ends."""
        lines, signs = chain.lines, chain.signs
        pairs = [(lines[at], sign, lines[at + 1]) for at, sign in enumerate(signs)]
        pairs += [(lines[0], "=", lines[-1])] if len(signs) > 1 and chain.is_equation else []
        for left, sign, right in pairs:
            if left.tree and right.tree:
                source = f"{self.source(left.step, left.tree)} {sign} {self.source(right.step, right.tree)}"
                yield as_syntax(Link(sign, left.tree, right.tree)), source, right.step, chain
        if not signs and lines[0].tree:
            yield lines[0].tree, "", lines[0].step, chain
        yield from ((tree, text_of(tree), lines[0].step, None) for tree in chain.conditions)

    def _read(self, text: str) -> list[Syntax]:
        with suppress(Unreadable):
            return [clause.body for clause in self.parse(text).clauses]
        return []

    def _read_display(self, display: str) -> Iterator[tuple[Syntax, str]]:
        """The statements of a cited display that stands in another section."""
        if any(
            display.startswith(step.tex.text)
            for step in self.derivation.steps
            if step.setting and step.setting.opens_display
        ):
            return
        head: Syntax | None = None
        for text in (display[slice(*span)] for span in split_rows(display)):
            for tree in self._read(text):
                if not isinstance(tree, Relations) or not isinstance(tree.operands[0], Blank):
                    head = tree.operands[0] if isinstance(tree, Relations) else tree
                    yield tree, " ".join(text.split())
                elif head:
                    yield (
                        Relations(tree.span, (head, *tree.operands[1:]), tree.signs),
                        f"{text_of(head)} {text}",
                    )

    def _conventions(self) -> Iterator[Syntax]:
        """μ_X is the mean of X, and a bar makes the mean of the family under it."""
        for name in self.survey.refs:
            if re.fullmatch("μ_[XYZ]", name) and name[-1] in self.survey.refs:
                yield from self._read(rf"{name} = \mathbb{{E}}[{name[-1]}]")
            members = (
                self.survey.subscripts.get(name.removesuffix(BAR) + "_", []) if name.endswith(BAR) else []
            )
            letters = (self.survey.name(member.index[0]) for member in members)
            index = next((letter for letter in letters if letter in self.survey.ranges), None)
            if index and text_of(self.survey.ranges[index][0]) == "1":
                count = text_of(self.survey.ranges[index][1])
                yield from self._read(
                    rf"{name} = \frac{{1}}{{{count}}} \sum_{{{index}=1}}^{{{count}}} {name[:-1]}_{{{index}}}"
                )
