"""Telling a line of words that can be passed over from one that has throws in it."""

import re

from craps_tui.calls.vocabulary import NUMBER_WORDS
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.numbers import Misfit

_LETTER = re.compile(r"[^\W\d_]")
_DATE = re.compile(r"(?<![\d/.-])(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/[12]\d)(?![\d/])")
_TIME_OR_MONEY = re.compile(r"T?\b\d\d?:\d\d(:\d\d)?\b|\$[\d,.]+|\b\d{4}\b|3-4-5x")
_CLASSIC = re.compile(r"player rolled\b(.*)|point is \d+\W*|player (?:wins|loses)\W*", re.IGNORECASE)
_HEADING = re.compile(r"\b(shooter|game|session|table|hand|round|week|page|date|\w*day)\b", re.IGNORECASE)
_LABEL = re.compile(
    r"\W*((?:shooter|game|hand|round|roll|throw)\W{0,2}\d+|rolls|throws|dice|\w+day)\s*:(.*)", re.IGNORECASE
)
_COUNT = re.compile(r"\W{0,9}(rolls|throws|\w{3,6}day)\s{0,9}:\W{0,9}\d{1,9}\W{0,9}", re.IGNORECASE)
_SPOKEN = {*NUMBER_WORDS, "yo", "hard", "easy", "out"}
_LONGEST_TITLE = 500


def has_words(text: str) -> bool:
    return bool(_LETTER.search(text) or (len(text) > 6 and _DATE.match(text.lstrip('"'))))


def throws_among_words(text: str, set_apart: bool) -> str | None:
    """What a line of words has that may be throws; None if it is a title.

    `set_apart` says that it stands before the throws, or after a gap in them.
    """
    if classic := _CLASSIC.fullmatch(text.strip('"')):
        return classic[1] or ""
    if _COUNT.fullmatch(text):
        raise Misfit(f"{quoted(text)} may be a count of throws, not a throw")
    if (label := _LABEL.fullmatch(text)) and not has_words(label[2].strip()) and re.search(r"[\d⚀-⚅]", label[2]):
        return label[2]  # "Shooter 2: 5-4, 4-4"
    bare = _TIME_OR_MONEY.sub("", _DATE.sub("", text[:_LONGEST_TITLE]))
    words, is_heading = re.findall(r"[^\W\d_]+", bare.lower()), _HEADING.search(bare)
    may_be_a_throw = (
        len(text) > _LONGEST_TITLE
        or re.search(r"[⚀-⚅]|\d\W{1,9}\d", bare)
        or re.match(r"\W*\d\d?(?!\d|st|nd|rd|th)", bare)
        or (
            re.search(r"[:=]\W{0,9}\d", bare)
            and not re.match(r"\W*(table|date|week|page|session)", bare, re.IGNORECASE)
        )
        or (words and _SPOKEN.issuperset(words))
        or (re.search(r"\d", bare) and all(len(word) < 2 for word in words))
    )
    if may_be_a_throw or not (set_apart or is_heading or not words) or re.search(r"(^|\W)#[A-Z]{1,5}[/!?]", text):
        raise Misfit(f"cannot read {quoted(text)} as throws")
    return None
