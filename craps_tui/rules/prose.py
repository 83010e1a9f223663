"""Small helpers for the sentences that players read."""

import difflib
from collections.abc import Iterable


def join_words(items: Iterable[object], joiner: str = "and") -> str:
    """Join items into a phrase, such as `4, 5 and 6`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def pluralize(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 roll` or `1,200 rolls`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Return text with its control characters replaced, so that it is safe to print in a terminal."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def quoted(text: str, room: int = 40) -> str:
    """Return a player's text in quotes, made printable and cut to `room` characters."""
    return f'"{printable(text[:room])}{"..." if len(text) > room else ""}"'


def did_you_mean(word: str, choices: Iterable[str], otherwise: str) -> str:
    """Return a sentence that suggests the closest choice, or `otherwise` if no choice is close."""
    matches = difflib.get_close_matches(word[:40], list(choices), 1, cutoff=0.68)
    return f'Did you mean "{matches[0]}"?' if matches else otherwise
