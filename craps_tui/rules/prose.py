"""Small helpers for the sentences that players read."""

from collections.abc import Iterable


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`4, 5 and 6`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """A player's text without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def quoted(text: str, room: int = 40) -> str:
    return f'"{printable(text[:room])}{"..." if len(text) > room else ""}"'


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(word[:40], list(choices), 1, likeness)), None)


def did_you_mean(word: str, choices: Iterable[str], otherwise: str) -> str:
    match = nearest(word, choices)
    return f'Did you mean "{match}"?' if match else otherwise
