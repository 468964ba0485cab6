"""The letters that statisticians use in place of p: `f_X(x)`, `f(x | θ)`, `π(θ)`, and `Q` beside `P`."""

from prml_check.meaning.names.forms import sides_of_bar, text_of
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.survey import Survey

_VARIABLE_LETTERS = frozenset("XYZUVWT")


def variables_in_label(survey: Survey, ref: Ref) -> list[Ref]:
    """The X and Y of `f_{Y|X}`."""
    named = list(survey.lexicon.refs(ref.written.sub)) if ref.written.sub else []
    return named if all(each.name in _VARIABLE_LETTERS for each in named) else []


def borrowed_measures(survey: Survey) -> dict[str, str]:
    """The joint that each such name is a part of. One that has any other meaning keeps it."""
    taken = survey.defined_functions | survey.values | set(survey.declared)
    free = {name: survey.refs[name] for name in survey.calls if name not in taken}
    measures = {
        name: "p"
        for name, ref in free.items()
        if ref.written.stem == "f" and not ref.written.primes and variables_in_label(survey, ref)
    }
    seen = _patterns(survey, "p") | _patterns(survey, "P")
    has_bars = any("|" in call.separators for calls in survey.calls.values() for call in calls)
    for letter in ("f", "π"):
        own = _patterns(survey, letter)
        is_conditional = any(given for _, given in own)
        is_prior = letter == "π" and has_bars and all(over.isalpha() for over, _ in own)
        # Two letters for the same conditional are two distributions.
        if letter in free and (is_conditional or is_prior) and not own & seen:
            measures[letter] = "p"
            seen |= own
    if (
        "Q" in survey.calls
        and "Q" not in survey.defined_functions
        and _patterns(survey, "Q") & _patterns(survey, "P")
    ):
        measures["Q"] = "q"
    return measures


def _patterns(survey: Survey, name: str) -> set[tuple[str, str]]:
    """What stands left and right of the bar in each of its calls."""
    sides = (sides_of_bar(call) for call in survey.calls.get(name, []))
    return {("".join(map(text_of, over)), "".join(map(text_of, given))) for over, given in sides}
