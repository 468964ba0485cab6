"""The keys of a derivation file: one table for the loader and for the JSON Schema."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Form(Enum):
    NAME = auto()
    NAMES = auto()
    PROSE = auto()
    FORMULA = auto()
    FORMULAS = auto()
    FLAG = auto()
    KINDS = auto()
    STEPS = auto()


class Key(NamedTuple):
    form: Form
    description: str
    required: bool = False


DERIVATION_KEYS = {
    "id": Key(Form.NAME, "The derivation's name, exactly as typed. By default, the file's stem."),
    "title": Key(Form.PROSE, "What the derivation shows."),
    "symbols": Key(Form.KINDS, "LaTeX symbols and their kinds, such as `positive` or `matrix N x D`."),
    "given": Key(Form.FORMULAS, "Definitions, distributions, independence and constraints that may be used."),
    "uses": Key(Form.NAMES, "Ids of derivations whose symbols, givens and result hold here."),
    "wrt": Key(Form.FORMULAS, r"The symbols that \propto and + const are about."),
    "steps": Key(Form.STEPS, "A list of steps, or one block holding an align body.", required=True),
}

STEP_KEYS = {
    "tex": Key(Form.FORMULA, "The step, in LaTeX.", required=True),
    "why": Key(Form.PROSE, "The reason for the step, for readers."),
    "wrt": Key(Form.FORMULAS, r"The symbols that this step's \propto or + const is about."),
    "given": Key(Form.FORMULAS, "Facts that hold from this step on."),
    "premise": Key(Form.FLAG, "The step is assumed, not claimed."),
    "for_all": Key(Form.FORMULAS, "The variables that a premise holds for."),
    "erratum": Key(Form.FORMULA, "The corrected LaTeX of a step that is knowingly kept wrong."),
}

Schema = dict[str, object]

# An editor takes `id: 1.10` and `- 0` for numbers; the loader reads them as typed.
_TEXT: Schema = {"type": ["string", "number"]}


def json_schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A prml-check derivation",
        **_mapping(DERIVATION_KEYS),
    }


def _mapping(keys: Mapping[str, Key]) -> Schema:
    return {
        "type": "object",
        "properties": {name: _property(key) for name, key in keys.items()},
        "required": [name for name, key in keys.items() if key.required],
        "additionalProperties": False,
    }


def _property(key: Key) -> Schema:
    left_empty = [] if key.required else [{"type": "null"}]
    return {"description": key.description, "anyOf": [*_alternatives(key.form), *left_empty]}


def _alternatives(form: Form) -> list[Schema]:
    match form:
        case Form.NAME | Form.PROSE | Form.FORMULA:
            return [_TEXT]
        case Form.NAMES | Form.FORMULAS:
            return [_TEXT, {"type": "array", "items": _TEXT}]
        case Form.FLAG:
            return [{"type": "boolean"}]
        case Form.KINDS:
            return [{"type": "object", "additionalProperties": {"type": "string"}}]
        case Form.STEPS:
            step = {"anyOf": [_TEXT, _mapping(STEP_KEYS)]}
            return [{"type": "string"}, {"type": "array", "items": step, "minItems": 1}]
