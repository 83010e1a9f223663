"""Finishing the word that a player is typing, with one that the forms allow there."""

import re
from functools import lru_cache

from craps_tui.calls.forms import grammar
from craps_tui.calls.lines import MOST_WORDS
from craps_tui.calls.sentence import Sentence
from craps_tui.calls.vocabulary import NUMBER_WORDS
from craps_tui.calls.words import words_of
from craps_tui.rules.dice import CRAPLESS_NUMBERS
from craps_tui.rules.refusal import Refusal

_LIKELIEST = "pass place press parlay odds come dont down field buy lay hard horn across inside off roll rebet the"
_LAST_WORD = re.compile(r"[a-zA-Z'’]{1,20}$")
_WORDS_FOR = {
    "big": ("big",),
    "lose": ("lose",),
    "buy": ("buy", "buying"),
    "lay": ("lay", "laying"),
    "hop": ("hop", "hops", "hopping", "sevens", "easy", "soft"),
    "fire": ("fire",),
    "small-tall-all": ("ats", "small", "smalls", "tall", "talls", "lows", "highs", "nothing"),
    "repeater": ("repeater", "repeaters"),
}
_OTHER_USE = {"big": "red", "buy": "in", "buying": "in", "lay": "odds"}
"""The next word, where one of those also begins a call that any table takes."""


def completions(text: str, without: tuple[str, ...] = ()) -> list[str]:
    """The words that the last one could become, likeliest first. `without` is the house rule."""
    if not (last := _LAST_WORD.search(text[-20:])):
        return []
    start, before = re.sub("['’]", "", last[0].lower()), re.split("[;+]", text.removesuffix(last[0]))[-1]
    unbooked = {word for name in without for word in _WORDS_FOR[name]}
    words = []
    for word in (word for word in _words_after(before) if start and word.startswith(start)):
        if word not in unbooked:
            words.append(word)
        elif word in _OTHER_USE and _OTHER_USE[word] in _words_after(f"{before} {word}"):
            words.append(f"{word} {_OTHER_USE[word]}")
    return words


@lru_cache(maxsize=4)
def _words_after(text: str) -> list[str]:
    try:
        sentence = Sentence(grammar(), words_of(text)[: MOST_WORDS + 1], CRAPLESS_NUMBERS)
        sentence.readings()
    except Refusal:
        return []
    expected = dict.fromkeys(word for word in sentence.expected if word.isalpha())
    return [*dict.fromkeys([*(word for word in _LIKELIEST.split() if word in expected), *expected, *NUMBER_WORDS])]


def completed(text: str, without: tuple[str, ...] = ()) -> str:
    words = completions(text, without)
    return _LAST_WORD.sub(f"{words[0]} ", text) if words else text
