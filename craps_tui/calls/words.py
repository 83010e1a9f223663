"""Splitting what a player typed into words and numbers, and the names for numbers and for groups of bets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from craps_tui.rules.catalog import SPOTS, make_bet_id
from craps_tui.rules.dice import BOX_NUMBERS, DISTINCT_THROWS, HARD_NUMBERS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, dollars, parse_amount
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed, NotUnderstood

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split(), 1)}
NUMBER_WORDS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)} | {"niner": 9}
PLURALS = {"fours": 4, "fives": 5, "sixes": 6, "sevens": 7, "eights": 8, "nines": 9, "tens": 10}
PROP_BY_TOTAL = {2: "two", 3: "three", 7: "any-7", 11: "yo", 12: "twelve"}
NUMBER_GROUPS = {"across": BOX_NUMBERS, "inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "even": (4, 6, 8, 10)}


def hop_group_name(total: int, is_easy: bool = False) -> str:
    """Return the name for all the hop bets on one total, such as "hop the 8s"."""
    return f"hop the easy {total}s" if is_easy else f"hop the {total}s"


# The groups whose amount is divided among their bets. Each group's name can also be said in a call.
SHARED_AMOUNT_GROUPS = {
    name: tuple(make_bet_id("place", n) for n in numbers) for name, numbers in NUMBER_GROUPS.items()
} | {
    "three-way craps": ("two", "three", "twelve"),
    "hi-lo-yo": ("two", "twelve", "yo"),
    "small-tall-all": ("all-small", "all-tall", "make-em-all"),
    "hop the hardways": tuple(make_bet_id("hop", n // 2, n // 2) for n in HARD_NUMBERS),
    **{
        hop_group_name(total, is_easy): tuple(
            make_bet_id("hop", *throw.faces)
            for throw, _ in DISTINCT_THROWS
            if throw.total == total and not (is_easy and throw.is_hard)
        )
        for total in PLURALS.values()
        for is_easy in (False, True)
    },
}


_TIDY = str.maketrans(dict.fromkeys("’‘`ʼ", "'") | dict.fromkeys("\ufeff\u200b") | dict.fromkeys("‐‑–−", "-"))  # noqa: RUF001
_PIECE = re.compile(
    r"""
    (?P<word>  [a-z]+(?:-[a-z0-9]+)* | \ ?(?:(?:[4-9]|10)s\b | [23]-way | \d\d?(?:-\d\d?){1,5}(?![\d-])) )
  | (?P<figure> -?\$?\ ?-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:\$(?!\ ?\d))? )
  | (?P<and>   & | (?<=\d)/(?=\d) )
  | (?P<pause> , | [.!?](?!\d) | -(?=\ ) )
  | \s
  | (?P<other> \S+ )
    """,
    re.VERBOSE | re.ASCII,
)
# Names that could also be read as a bet and an amount, or as two bets.
_NAMES = {
    r"yo (eleven|11)": "yo", r"big red (seven|7)": "big red", r"craps (and |& )?eleven": "c-and-e",
    r"make (em|them) all": "make-em-all", r"(\d+)/(\d+)/(\d+)": r"\1 \2 \3",
}  # fmt: skip
_STATE = r"(?= (off|on|back|not|working)\b)"
_CONTRACTIONS = {
    rf"(?<!don't)(?<!what)'s{_STATE}": " is",
    rf"\b(everything|it|that)s{_STATE}": r"\1 is",
    r"'re\b": " are",
    r"\bwhat'll\b": "what will",
    r"\b(what|much)'ve\b": r"\1 have",
    r"\bwhat'?s(?= .* (pay|win)\b)": "what does",
    r"\b(is|are)n'?t(?= working)": r"\1 not",
}
_CENTS = re.compile(
    r"(?<![\w.])\.\d|\b(cents?|penny|pennies)\b|\d ?(cents?\b|¢)|\dc\b(?! ?(&|and|n) ?e)|\bhalf (a )?(dollar|buck)"
)
_SPELLED_OUT = ("two", "three", "twelve", "dont-pass", "dont-come")  # ids that are split into ordinary words
_FIGURED_PLURALS = {f"{number}s": word for word, number in PLURALS.items()}
_THOUSAND = ("thousand", "grand", "k")


class Word(NamedTuple):
    """One word or number in what the player typed."""

    text: str
    number: int | None = None
    is_money: bool = False
    is_spelled: bool = False
    """Whether the number was written in letters, such as "six", and not in digits."""
    follows_pause: bool = False
    """Whether a comma or other punctuation came before the word."""


def split_words(text: str) -> tuple[Word, ...]:
    """Split what a player typed into words, treating a number such as "twenty five" as one word.

    Raise a Refusal if the text has unknown symbols or an invalid amount.
    """
    text = " ".join(text.translate(_TIDY).lower().split())
    if _CENTS.search(text):
        raise NotUnderstood("Bets have to be in whole dollars. How many dollars do you want?")
    for contraction, in_full in _CONTRACTIONS.items():
        text = re.sub(contraction, in_full, text)
    text = text.replace("'", "")
    for name, meaning in _NAMES.items():
        text = re.sub(rf"\b{name}\b", meaning, text)
    words: list[Word] = []
    for word in _pieces(text):
        words.append(word)
        while joined := _trailing_number(words):
            length, number = joined
            first, said = words[-length], " ".join(each.text for each in words[-length:])
            words[-length:] = [first._replace(text=said, number=_within_limit(number))]
    return tuple(words)


def _pieces(text: str) -> Iterator[Word]:
    pause = False
    for piece in _PIECE.finditer(text):
        word = piece[0].replace(" ", "")
        if piece.lastgroup == "other":
            raise NotUnderstood(f"I don't understand {quoted(word)}.")
        if piece.lastgroup in ("pause", None):
            pause |= piece.lastgroup == "pause"
            continue
        is_whole = piece.lastgroup == "figure" or (word in SPOTS and word not in _SPELLED_OUT)
        for part in ["and"] if piece.lastgroup == "and" else [word] if is_whole else word.split("-"):
            yield _word(_FIGURED_PLURALS.get(part, part))._replace(follows_pause=pause)
            pause = False


def _word(text: str) -> Word:
    if any(map(str.isalpha, text)):
        number = NUMBER_WORDS.get(text) or {"hundred": 100, "thousand": 1000, "grand": 1000}.get(text)
        return Word(text, number, is_spelled=number is not None)
    if "-" in text:
        raise NotUnderstood("An amount can't be negative. To lower a bet, tell me the new total.")
    amount = parse_amount(text.strip("$"))
    whole = _within_limit(int(re.sub(r"[$,]|\..*", "", text)))
    if amount is None or amount % DOLLAR:
        raise NotUnderstood(f"Bets have to be in whole dollars. Try ${max(whole, 1)} or ${max(whole, 1) + 1}.")
    return Word(text, whole, is_money="$" in text or "." in text)


def _trailing_number(words: list[Word]) -> tuple[int, int] | None:
    """Check whether the last few words form one number, such as "twenty five".

    Return how many words it has and its value, or None.
    """
    last, length = words[-1], 3 if [word.text for word in words[-2:-1]] == ["and"] else 2
    if len(words) < length or (first := words[-length].number) is None or last.follows_pause:
        return None
    if length == 2 and (last.text == "hundred" or last.text in _THOUSAND):
        scale = 100 if last.text == "hundred" else 1000
        thousands = first - first % 1000 if scale == 100 else 0  # "a thousand two hundred"
        return length, thousands + (first - thousands) * scale
    if not (last.is_spelled and last.number and words[-length].is_spelled):
        return None
    is_units = length == 2 and first % 100 >= 20 and first % 10 == 0 and last.number < 10
    return (length, first + last.number) if is_units or (first % 100 == 0 and last.number < 100) else None


def _within_limit(number: int) -> int:
    if number * DOLLAR > LARGEST_AMOUNT:
        raise NotAllowed(f"That's too much. The limit is {dollars(LARGEST_AMOUNT)}.")
    return number
