"""Reads derivation files. What YAML would silently misread is refused, with its cause and cure."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

from prml_check.latex.rows import split_rows
from prml_check.model import Anchor, Declaration, Derivation, Problem, Span, Step, Tex
from prml_check.sources import limits
from prml_check.sources.schema import DERIVATION_KEYS, STEP_KEYS, Form, Key
from prml_check.sources.spelling import did_you_mean, nearest
from prml_check.sources.yaml_nodes import QUOTE_IT, Items, Node, Pairs, Refusal, Scalar, YamlText
from prml_check.sources.yaml_shield import is_balanced

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("", "~", "null")
_RELATION = r"(?:[=<>]|\\(?:sim|perp|propto|approx|[lg]eq?|\w*[rR]ightarrow|iff|implies)(?![A-Za-z]))"
_INDENTED_STATEMENT = re.compile(rf"\n *- (?:[^\n{{}}]|\{{[^\n{{}}]*\}})*?{_RELATION}")
_INDENTED_ITEM = re.compile(r"\n *- ")


def read_derivations(text: str, file: str) -> tuple[list[Derivation], list[Problem]]:
    """Every derivation of a file that can be read, and a problem for each one that can't."""
    source = YamlText(text)
    reader = _Reader(source, file)
    derivations, problems = [], []
    for start, end in source.documents():
        try:
            if not _is_empty(root := source.parse(start, end)):
                derivations.append(reader.derivation(root))
        except Refusal as refusal:
            problems.append(Problem(file, source.locate(refusal.offset)[0], refusal.message))
    return derivations, problems


def looks_like_derivations(text: str) -> bool:
    """Tells a derivation file, even a faulty one, from the other YAML in a project."""
    entries = re.findall(r"""^\{?([ \xa0]*+)["']?([\w-]+)["']?\s?:(.*)""", text, re.M)
    top = {key.lower(): value for indent, key, value in entries if indent == entries[0][0]}
    if top and re.search(r"""^[ \t]*+- +(tex:|["']?&?= )""", text, re.M):
        return True
    if "steps" not in top:
        return bool(top.keys() & {"id", "given"}) and all(nearest(key, DERIVATION_KEYS) for key in top)
    # Pipelines have `steps` too, and so have training runs.
    first_step = re.search(r"^steps:\s*+(?:#.*\s*)*+(?:- +)?([\w-]{2,}):\s", text, re.M)
    is_other = re.match(r" *[\d._]+\s*(#|$)", top["steps"]) or (
        first_step and not nearest(first_step[1], STEP_KEYS)
    )
    return "given" in top or not is_other


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.style and node.value in _NULLS


def _excerpt(tex: Tex, span: Span) -> Tex:
    first, last = (bisect_right(tex.anchors, edge, key=lambda anchor: anchor.offset) for edge in span)
    inner = (anchor._replace(offset=anchor.offset - span.start) for anchor in tex.anchors[first:last])
    return Tex(tex.text[span.start : span.end], (Anchor(0, *tex.locate(span.start)), *inner))


class _Reader:
    def __init__(self, source: YamlText, file: str) -> None:
        self.source = source
        self.file = file
        self.readers: dict[Form, Callable[[Node, str], object]] = {
            Form.NAME: self.name,
            Form.NAMES: self.names,
            Form.PROSE: self.prose,
            Form.FORMULA: self.formula,
            Form.FORMULAS: self.formulas,
            Form.FLAG: self.flag,
            Form.KINDS: self.kinds,
            Form.STEPS: self.steps,
        }

    def derivation(self, node: Node) -> Derivation:
        if not isinstance(node, Pairs):
            raise Refusal(node.start, "a derivation is a mapping; put its list of steps under `steps:`")
        fields = self.fields(node, DERIVATION_KEYS, "a derivation")
        fields.setdefault("id", PurePath(self.file).stem)
        return Derivation(file=self.file, line=self.source.locate(node.start)[0], **fields)

    def fields(self, node: Pairs, keys: Mapping[str, Key], owner: str) -> dict[str, Any]:
        fields = {}
        for name, (key, value) in self.entries(node).items():
            if name not in keys:
                cure = did_you_mean(name, keys, 1) or f"; its keys are {', '.join(keys)}"
                raise Refusal(key.start, f"unknown key `{name[:60]}` in {owner}{cure}")
            if not _is_empty(value):
                fields[name] = self.readers[keys[name].form](value, f"`{name}`")
        for name, rule in keys.items():
            if rule.required and not fields.get(name):
                raise Refusal(node.start, f"{owner} needs `{name}`, which is missing or empty")
        return fields

    def entries(self, node: Pairs) -> dict[str, tuple[Node, Node]]:
        entries: dict[str, tuple[Node, Node]] = {}
        for key, value in node.pairs:
            name = self.prose(key, "a key")
            if name in entries:
                first = self.source.locate(entries[name][0].start)[0]
                cure = "start a second derivation with `---`" if name in ("id", "steps") else "merge the two"
                raise Refusal(key.start, f"duplicate key `{name[:60]}`, repeated from line {first}; {cure}")
            entries[name] = key, value
        return entries

    def scalar(self, node: Node, what: str) -> Scalar:
        if not isinstance(node, Scalar):
            found = "list" if isinstance(node, Items) else "mapping"
            raise Refusal(node.start, f"{what} must be text, but YAML reads a {found} here; {QUOTE_IT}")
        return node

    def prose(self, node: Node, what: str) -> str:
        return self.scalar(node, what).value.strip()

    def name(self, node: Node, what: str) -> str:
        if not (name := self.prose(node, what)):
            raise Refusal(node.start, f"{what} is empty; write an id, or remove it")
        return name

    def names(self, node: Node, what: str) -> tuple[str, ...]:
        names = [self.name(item, f"an item of {what}") for item in self.list_items(node)]
        if isinstance(node, Scalar) and not node.style:
            names = re.split(r",\s+", names[0])
        return tuple(dict.fromkeys(names))

    def flag(self, node: Node, what: str) -> bool:
        if (word := self.prose(node, what).lower()) not in _FLAGS:
            raise Refusal(node.start, f"{what} must be `true` or `false`")
        return _FLAGS[word]

    def formula(self, node: Node, what: str) -> Tex:
        scalar = self.scalar(node, what)
        if not scalar.value.strip():
            raise Refusal(
                node.start, f"{what} is empty; remove it, or if it starts with `#` or `>`, {QUOTE_IT}"
            )
        self.check_length(scalar.value, node)
        if not scalar.style:
            self.check_extent(scalar)
        return self.source.tex(scalar)

    def check_length(self, text: str, node: Node, limit: int = limits.FORMULA_CHARACTERS) -> None:
        if len(text) > limit:
            message = f"LaTeX of {len(text):,} characters is past the limit of {limit:,}; split it"
            raise Refusal(node.start, message)

    def check_extent(self, plain: Scalar) -> None:
        """YAML ends unquoted text at ` #`, and lets it run on into a line that is indented further."""
        after = self.source.text[plain.end : plain.end + 200].partition("\n")[0].lstrip()
        unfinished = not is_balanced(plain.value) or plain.value[-1] in "=+-^_"
        if after.startswith("#") and (unfinished or after[1:2].strip("# ")):
            raise Refusal(
                plain.end,
                "` #` starts a YAML comment, which would cut this formula short; "
                r"write `\#` for the sign, or `# ` and a space after a complete formula for a comment",
            )
        suspect = _INDENTED_ITEM if plain.value.startswith("- ") else _INDENTED_STATEMENT
        if item := suspect.search(self.source.text, plain.start, plain.end):
            raise Refusal(
                item.end() - 1,
                "YAML joins this line to the item above, because it is indented further; "
                f"line up its `-` with the others, or if it is a minus sign, {QUOTE_IT}",
            )

    def list_items(self, node: Node) -> list[Node]:
        if not isinstance(node, Items):
            return [node]
        for item in node.items if node.inline else ():
            if isinstance(item, Scalar) and not item.style and not is_balanced(item.value):
                raise Refusal(item.start, f"in a `[...]` list YAML ends an item at every comma; {QUOTE_IT}")
        return node.items

    def formulas(self, node: Node, what: str) -> tuple[Tex, ...]:
        return tuple(self.formula(item, f"an item of {what}") for item in self.list_items(node))

    def kinds(self, node: Node, what: str) -> tuple[Declaration, ...]:
        if not isinstance(node, Pairs):
            raise Refusal(node.start, rf"{what} takes lines like `\sigma: positive`, with no `-` before them")
        declarations = []
        for name, (symbols, kind) in self.entries(node).items():
            if _is_empty(kind):
                raise Refusal(symbols.start, f"`{name[:60]}` has no kind; add one, such as `positive`")
            declarations.append(Declaration(self.formula(symbols, "a symbol"), self.prose(kind, "a kind")))
        return tuple(declarations)

    def steps(self, node: Node, what: str) -> tuple[Step, ...]:
        if isinstance(node, Items):
            return tuple(self.step(item) for item in self.list_items(node))
        if isinstance(node, Pairs) or not node.style:
            raise Refusal(
                node.start,
                f"{what} must be a list, with `- ` before each step, or an align body after `steps: |`",
            )
        self.check_length(node.value, node, limits.ALIGN_BODY_CHARACTERS)
        body = self.source.tex(node)
        rows = [_excerpt(body, span) for span in split_rows(body.text)]
        for row in rows:
            self.check_length(row.text, node)
        return tuple(map(Step, rows))

    def step(self, node: Node) -> Step:
        if isinstance(node, Pairs):
            return Step(**self.fields(node, STEP_KEYS, "a step"))
        return Step(self.formula(node, "a step"))
