"""The numbers and the groups of bets that have names."""

from craps_tui.rules.catalogue import bet_on
from craps_tui.rules.dice import BOX_NUMBERS, DISTINCT_THROWS, HARD_NUMBERS

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split(), 1)}
NUMBER_WORDS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)} | {"niner": 9}
PLURALS = {"fours": 4, "fives": 5, "sixes": 6, "sevens": 7, "eights": 8, "nines": 9, "tens": 10}
PROP_ON = {2: "two", 3: "three", 7: "any-7", 11: "yo", 12: "twelve"}
NUMBER_GROUPS = {"across": BOX_NUMBERS, "inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "even": (4, 6, 8, 10)}


def hop_group(total: int, is_easy: bool = False) -> str:
    return f"hop the easy {total}s" if is_easy else f"hop the {total}s"


# The groups whose amount is shared among their bets. Each name is a way to say it.
SHARED = {name: tuple(bet_on("place", n) for n in numbers) for name, numbers in NUMBER_GROUPS.items()} | {
    "three-way craps": ("two", "three", "twelve"),
    "hi-lo-yo": ("two", "twelve", "yo"),
    "small-tall-all": ("all-small", "all-tall", "make-em-all"),
    "hop the hardways": tuple(bet_on("hop", n // 2, n // 2) for n in HARD_NUMBERS),
    **{
        hop_group(total, is_easy): tuple(
            bet_on("hop", *throw.faces)
            for throw, _ in DISTINCT_THROWS
            if throw.total == total and not (is_easy and throw.is_hard)
        )
        for total in PLURALS.values()
        for is_easy in (False, True)
    },
}
