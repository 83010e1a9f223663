"""Guessing at a mistyped word. Only a slip of the fingers counts: a word that is merely alike is another word."""

from collections.abc import Iterable, Iterator

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {letter: (x + y / 3, y) for y, row in enumerate(_KEYBOARD) for x, letter in enumerate(row)}
_SHORTEST = 4


def mistyped(word: str, known: Iterable[str]) -> str | None:
    alike = (
        each for each in known if len(each) >= _SHORTEST and abs(len(each) - len(word)) < 2 and each[0] in word[:2]
    )
    meant = sorted((each for each in alike if word in _slips(each)), key=len)
    # "sixs" may be "six" or "sixes". A slip from two unrelated words is no guide to either.
    return meant[0] if meant and all(each.startswith(meant[0]) for each in meant) else None


def _near(letter: str) -> Iterator[str]:
    x, y = _PLACES.get(letter, (-9, -9))
    return (other for other, (across, down) in _PLACES.items() if abs(across - x) <= 1 and abs(down - y) <= 1)


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped; one left out; or a key beside one struck as well, or instead. The first is seldom missed."""
    yield f"{word}s"
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before[:-1] + letter + before[-1] + after
        if len(word) > _SHORTEST or letter == before[-1]:
            yield before + after
        for other in _near(letter):
            yield from (before + other + after, before + other + letter + after, before + letter + other + after)
