"""The ways to list the solutions of an equation: `x = 2, 3`, `x_1 = 2, x_2 = 3`, `x_{1,2} = ±1`."""

from dataclasses import replace

from prml_check.latex.syntax import Group, Number, Scripts, Syntax
from prml_check.meaning.context import Proposition
from prml_check.meaning.names.forms import listed, text_of


def as_alternatives(goal: Proposition, before: Proposition) -> Proposition:
    """The goal, with "or" between its equations if they list values of one earlier unknown."""
    mentioned = {text_of(part) for link in before.links for side in link[1:] for part in side.walk()}
    unknowns = [_unnumbered(link.left, mentioned) for link in goal.links]
    if len(set(map(text_of, unknowns))) != 1 or any(link.sign != "=" for link in goal.links):
        return goal
    links = tuple(link._replace(left=unknown) for link, unknown in zip(goal.links, unknowns, strict=True))
    is_numbered = len(links) > 1 or isinstance(getattr(goal.links[0].left, "sub", None), Group)
    return replace(goal, links=links, either=len(links) > 1) if is_numbered else goal


def _unnumbered(name: Syntax, mentioned: set[str]) -> Syntax:
    if not isinstance(name, Scripts) or not name.sub or name.sup or text_of(name) in mentioned:
        return name
    is_numbered = all(isinstance(part, Number) for part in listed(name.sub))
    return name.base if is_numbered and text_of(name.base) in mentioned else name
