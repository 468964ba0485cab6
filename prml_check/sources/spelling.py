"""Suggestions for a name that was not found."""

from collections.abc import Iterable


def nearest(name: str, known: Iterable[str], count: int = 3) -> list[str]:
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    return [by_lower_case[match] for match in get_close_matches(name[:100].lower(), by_lower_case, count)]


def did_you_mean(name: str, known: Iterable[str], count: int = 3) -> str:
    """The end of a message, or nothing if no name is near."""
    matches = nearest(name, known, count)
    return f"; did you mean {' or '.join(f'`{match}`' for match in matches)}?" if matches else ""
