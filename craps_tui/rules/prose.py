"""Small helpers for the sentences that players read."""

import difflib
from collections.abc import Iterable


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Items as a phrase: `4, 5 and 6`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """A player's text without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def quoted(text: str, room: int = 40) -> str:
    return f'"{printable(text[:room])}{"..." if len(text) > room else ""}"'


def did_you_mean(word: str, choices: Iterable[str], otherwise: str) -> str:
    matches = difflib.get_close_matches(word[:40], list(choices), 1, cutoff=0.68)
    return f'Did you mean "{matches[0]}"?' if matches else otherwise
