"""Separating the lines of a dice file that contain rolls from its titles and comments."""

import re
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO

from craps_tui.calls.words import NUMBER_WORDS
from craps_tui.files.dice_files.errors import MONTH_PATTERN, BadThrow, LineErrors, NumberedLine, bad_throw_error
from craps_tui.files.dice_files.numbers import COMMENT_PATTERN
from craps_tui.rules.prose import quoted

LETTER_PATTERN = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"[\d⚀-⚅]")
_LABEL = r"(?:shooter|hand|game|session|table|round|week|day|night|page|part|sheet|trip|visit|set|video|episode)"
_DATE = r"(?<![\d/.-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/[12]\d)(?![\d/])"
_TIME = r"T?(?<!\d)\d\d?:\d\d(?::\d\d)?|\b\d\d? ?[ap]m\b"
_NO_THROW = re.compile(
    rf"""(?ix) \w+://\S+ | www\.\S+ | {_DATE} | {_TIME.replace(" ", "[ ]")} | \$[\d,.]+ | \b\d{{4}}\b | \b[\d-]+x\b
    | \b\d+(?:st|nd|rd|th)\b | \b{MONTH_PATTERN}\.?[ ]\d\d?\b | \b\d\d?[ ]{MONTH_PATTERN}(?=,?[ ]\d{{4}})
    | \b{_LABEL}[ ]?(?:\#|no\.)?[ ]?\d+\b | \b(?:table|week|page|session):[ ]?\d+\b """
)
_CLASSIC = re.compile(r"(?i)player rolled\b(.*)|point is \d+\W*|player (?:wins|loses)\W*")
_NAMED_DICE = re.compile(r"(?i)\bdic?e ?1\W+(\d+)\W+dic?e ?2\W+(\d+)(?:\W+(?:total|sum)\W+(\d+))?")
_LABELED = re.compile(rf"(?i)\W*(?:((?:{_LABEL}|roll|throw)\W{{0,2}}\d+)|([^\d:]{{1,40}}))\s*:(.*\d.*|.*[⚀-⚅].*)")
_NOT_A_SHOOTER = re.compile(r"(?i)\b(date|time|table|bets?|limits?|odds|points?|average|count|score|net|sevens)\b")
_SPOKEN = {*NUMBER_WORDS, "yo", "hard", "easy", "out"}
_LONGEST_TITLE = 500


def lines_containing_rolls(text: str, faults: LineErrors, passed_over: list[NumberedLine]) -> Iterator[NumberedLine]:
    """Yield the part of each line that holds throws. Add bad lines to `faults`, and titles to `passed_over`."""
    is_set_apart = True
    for number, line in enumerate(StringIO(text), 1):
        try:
            throws = _throws_in(line, is_set_apart)
        except BadThrow as misfit:
            faults.add(number, misfit)
            continue
        if throws is None:
            passed_over.append(NumberedLine(number, line.strip()))
        elif throws:
            yield NumberedLine(number, throws)
        is_set_apart = not throws


@lru_cache(maxsize=4096)
def _throws_in(line: str, is_set_apart: bool) -> str | None:
    """Return the part of a line that holds throws, an empty string for a blank line, or None for a title."""
    text = COMMENT_PATTERN.split(line, 1)[0].strip()
    if not _has_words(text):
        if not _DIGIT.search(text) and re.search("[?\ufffd]", text):
            raise bad_throw_error(text)
        return text if _DIGIT.search(text) else ""
    if classic := _CLASSIC.fullmatch(text.strip('"')):
        return classic[1] or ""
    if (dice := _NAMED_DICE.search(text)) and not _DIGIT.search(_NO_THROW.sub("", text[dice.end() :])):
        return f"{dice[1]}+{dice[2]}{f'={dice[3]}' if dice[3] else ''}"
    label = _LABELED.fullmatch(text)
    # One number after a name may be a count of throws, or anything else.
    is_a_hand = label and (label[1] or not (re.fullmatch(r"\W*\d+\W*", label[3]) or _NOT_A_SHOOTER.search(label[2])))
    if label and is_a_hand and not _has_words(label[3].strip()):
        return label[3].strip()
    check_line_is_skippable_title(text, is_set_apart)
    return None


def _has_words(text: str) -> bool:
    return bool(LETTER_PATTERN.search(text) or re.match(_DATE, text.lstrip('"')))


def check_line_is_skippable_title(text: str, is_set_apart: bool = True) -> None:
    """Raise BadThrow unless this line is clearly a title, which can be skipped without losing a roll.

    Pass `is_set_apart=False` if the previous line held rolls, to make the check stricter.
    """
    bare = _NO_THROW.sub("", text[:_LONGEST_TITLE])
    words = re.findall(r"[^\W\d_]+", bare.lower())
    if _DIGIT.search(bare) and words and not re.fullmatch(rf"(?i)\W*\d+\W*{MONTH_PATTERN}\W*", text):
        way_out = "If it is a roll, remove the words. If it is a title, put # in front of it."
        raise BadThrow(f"{quoted(text)} mixes words with a number that could be a roll", way_out)
    is_heading = is_set_apart or not words or re.search(rf"(?i)\b({_LABEL}|date|\w+day)\b|://", text)
    is_a_cell_error = re.search(r"(^|\W)#[A-Z]{1,5}[/!?]", text)
    may_be_a_throw = _DIGIT.search(bare) or len(text) > _LONGEST_TITLE or (words and _SPOKEN.issuperset(words))
    if may_be_a_throw or is_a_cell_error or not is_heading:
        raise bad_throw_error(text)
