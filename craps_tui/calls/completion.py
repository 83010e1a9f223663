"""Finishing the word that a player is typing."""

import re

from craps_tui.calls.vocabulary import KNOWN_WORDS

_LIKELIEST = "pass place press parlay odds come dont down field buy lay hard horn across inside off roll rebet"
_WORDS = tuple(dict.fromkeys([*_LIKELIEST.split(), *(word for word in KNOWN_WORDS if word.isalpha())]))
_LAST_WORD = re.compile(r"[a-zA-Z'’]{1,20}$")


def completions(text: str) -> list[str]:
    """The words that the last one could become, likeliest first."""
    last = _LAST_WORD.search(text[-20:])
    start = re.sub("['’]", "", last[0].lower()) if last else ""
    return [word for word in _WORDS if word.startswith(start)] if start else []


def completed(text: str) -> str:
    words = completions(text)
    return _LAST_WORD.sub(f"{words[0]} ", text) if words else text
