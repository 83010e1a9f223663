"""The parts that a house rule is declared with: its value's type, and how the table form asks for it.

A value type parses what a player wrote, checks the result, and writes it back. Table files, `--rule`, saved games and
the form all go through it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars, parse_amount
from craps_tui.rules.prose import did_you_mean, join_words, quoted

Payout = int | Fraction
"""What a bet pays to 1."""


class FormSection(StrEnum):
    """A heading in the "Make a table" form. The form shows them in this order."""

    SIGN = "On the sign"
    FELT = "On the felt"
    DEALER = "Ask a dealer"
    CENTER = "In the center"
    SIDE_BETS = "Side bets"
    BETS_OFFERED = "Bets that it takes"


class ValueType(ABC):
    """The kind of value that a house rule has."""

    choices: Mapping[str, str] = {}
    """The label of each value, if the form should offer a menu instead of a text field."""

    @abstractmethod
    def parse(self, written: object) -> Any:
        """Return the value that a player wrote. Raise ValueError with what was expected, such as "whole dollars"."""

    def find_error(self, value: Any) -> str | None:
        """Return why a parsed value is not allowed, as the rest of a sentence that starts with the key, or None."""
        return None

    def write(self, value: Any) -> object:
        """Return a value as TOML or JSON holds it. `parse` must read that back."""
        return list(value) if isinstance(value, tuple) else value


class HouseRule(NamedTuple):
    """The declaration of one house rule."""

    default: Any
    """The standard table's value. A default of None means that the rule follows another rule unless it is set."""
    type: ValueType
    section: FormSection
    label: str
    example: str
    """A valid value as TOML spells it, for error messages."""
    hint: str = ""
    key: str = ""
    """The rule's name in files and flags. A field of HouseRules takes this from its own name."""


class OptionalBet(NamedTuple):
    """A bet, or a family of bets, that the house rule `without` can take off the table."""

    name: str
    """What `without` calls it."""
    label: str
    """What the form calls it."""
    words: tuple[str, ...]
    """The words that Tab no longer completes at a table without it."""


class BadRule(ValueError):
    """A house rule that is unknown or not valid. The message names its key."""


class BadValue(BadRule):
    """A value that its house rule does not allow. The message ends with an example of a valid value."""

    def __init__(self, rule: HouseRule, fault: str) -> None:
        super().__init__(f"{rule.key} {fault} For example: {rule.key} = {rule.example}")
        self.key, self.fault = rule.key, fault


def normalize_word(written: object) -> str:
    """Return a key or a choice in lowercase, with hyphens for its spaces and underscores."""
    return re.sub(r"[ _]+", "-", str(written).strip().lower())


class WholeDollars(ValueType):
    """An amount that is written in whole dollars and kept in cents."""

    def parse(self, written: object) -> Cents:
        amount = parse_amount(str(written))
        if amount is None or amount % DOLLAR:
            raise ValueError("whole dollars")
        return amount

    def find_error(self, value: Cents) -> str | None:
        return None if DOLLAR <= value <= LARGEST_AMOUNT else f"must be from $1 to {dollars(LARGEST_AMOUNT)}."

    def write(self, value: Cents) -> int:
        return value // DOLLAR


class YesOrNo(ValueType):
    """True or false."""

    choices = {"true": "Yes", "false": "No"}
    _SPELLINGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)

    def parse(self, written: object) -> bool:
        if (answer := self._SPELLINGS.get(str(written).strip().lower())) is None:
            raise ValueError("true or false")
        return answer


class OneOf(ValueType):
    """One of a few words. `choices` maps each word to its label in the form."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = choices

    def parse(self, written: object) -> str:
        return normalize_word(written)

    def find_error(self, value: str) -> str | None:
        return None if value in self.choices else f"cannot be {_with_suggestion(value, list(self.choices))}"


class BarredNumber(ValueType):
    """The total that pushes a Don't bet on the come-out: 12 or 2."""

    choices = {"12": "12", "2": "2"}

    def parse(self, written: object) -> int:
        if (total := {"2": 2, "two": 2, "aces": 2, "12": 12, "twelve": 12}.get(normalize_word(written))) is None:
            raise ValueError("12 or 2")
        return total

    def find_error(self, value: int) -> str | None:
        return None if value in (2, 12) else "must be 12 or 2."


class OddsLimit(ValueType):
    """The most odds that a table allows, such as `10x`, `3-4-5x`, `full-double` or `none`."""

    _MULTIPLE = r"(?!0+\D)\d{1,6}"
    _VALID = re.compile(rf"none|full-double|{_MULTIPLE}(-{_MULTIPLE}-{_MULTIPLE})?x", re.ASCII)

    def parse(self, written: object) -> str:
        text = str(written).strip().lower().replace("×", "x").removesuffix("odds").strip()
        if re.fullmatch(r"3x?[-/ ,]*4x?[-/ ,]*5 ?x", text) or text in ("3-4-5", "3/4/5"):
            return "3-4-5x"
        if three := re.fullmatch(r"(\d+)x?[-/ ,]+(\d+)x?[-/ ,]+(\d+) ?x?", text, re.ASCII):
            return f"{'-'.join(each.lstrip('0') or '0' for each in three.groups())}x"
        if normalize_word(text) == "full-double":
            return "full-double"
        match = re.fullmatch(r"0*(\d+) ?x?", text, re.ASCII)
        return f"{match[1]}x" if match else {"single": "1x", "double": "2x", "triple": "3x"}.get(text, text)

    def find_error(self, value: str) -> str | None:
        forms = 'a whole multiple, three such as "3-4-5x", "full-double" or "none"'
        return None if self._VALID.fullmatch(value) else f"cannot be {quoted(value)}. Use {forms}."


class PayoutBetween(ValueType):
    """A payout from `least` to the bet's true odds, written as `7`, `7.5`, `15:2` or `8 for 1`."""

    def __init__(self, least: int, true_odds: int) -> None:
        self._least, self._true_odds = least, true_odds

    def parse(self, written: object) -> Payout:
        return _parse_payout(written)

    def find_error(self, value: Payout) -> str | None:
        is_in_range = self._least <= value <= self._true_odds
        return None if is_in_range else f"must be from {self._least} to {self._true_odds}, the true odds."

    def write(self, value: Payout) -> int | str:
        return value.numerator if value.denominator == 1 else f"{value.numerator}:{value.denominator}"


class WholePayoutBetween(PayoutBetween):
    """A payout from `least` to the bet's true odds, which must be a whole number."""

    def parse(self, written: object) -> int:
        return _parse_whole_payout(written)


class PayoutList(ValueType):
    """A side bet's pay table: a list of whole payouts, with one of the given lengths."""

    _LARGEST = 1_000_000

    def __init__(self, *lengths: int, rising: str = "") -> None:
        """If the payouts must be in rising order, `rising` names what they count, such as "points"."""
        self._lengths, self._rising = lengths, rising

    def parse(self, written: object) -> tuple[int, ...]:
        parts = written if isinstance(written, list | tuple) else re.split(r"[,/ ]+", str(written).strip("[] "))
        try:
            return tuple(map(_parse_whole_payout, parts))
        except ValueError:
            raise ValueError("a list of whole payouts (to have no such bet, name it in without)") from None

    def find_error(self, value: tuple[int, ...]) -> str | None:
        if len(value) not in self._lengths or not all(1 <= each <= self._LARGEST for each in value):
            return f"must be {join_words(self._lengths, 'or')} payouts from 1 to {self._LARGEST:,}."
        if self._rising and list(value) != sorted(value):
            return f"pays for the fewest {self._rising} first. Did you mean {sorted(value)}?"
        return None


class BetNames(ValueType):
    """Any number of the given names of optional bets."""

    def __init__(self, *names: str) -> None:
        self._names = names

    def parse(self, written: object) -> tuple[str, ...]:
        """Return the names in a fixed order, so that two tables without the same bets are equal."""
        if isinstance(written, list | tuple):
            names = set(map(normalize_word, written))
        else:
            text = str(written).lower()
            for name in self._names:  # "small, tall, all" is one name
                text = re.sub(name.replace("-", "[ _,]+"), name, text)
            names = set(re.findall(r"[^\s,\[\]\"']+", text)) - {"none"}
        return (*(name for name in self._names if name in names), *sorted(names.difference(self._names)))

    def find_error(self, value: tuple[str, ...]) -> str | None:
        unknown = [name for name in value if name not in self._names]
        return f"cannot have {_with_suggestion(unknown[0], list(self._names))}" if unknown else None


def _with_suggestion(word: str, choices: list[str]) -> str:
    hint = did_you_mean(word, choices, f"Use {join_words(choices, 'or')}.")
    return f"{quoted(word)}. {hint}"


_PAYOUT = re.compile(
    r"(?P<pays>(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,2})?)"
    r"(?:[ -]?(?P<word>:|/|to|for)[ -]?(?P<per>[1-9]\d{0,3})|x)?",
    re.ASCII,
)
_LARGEST_DENOMINATOR = 9999  # a payout is saved as "15:2", and the pattern reads four digits after the colon
_MULTIPLES = {"double": 2, "triple": 3}


def _parse_payout(written: object) -> Payout:
    text = " ".join(str(written).lower().split())
    if text in _MULTIPLES:
        return _MULTIPLES[text]
    if not (match := _PAYOUT.fullmatch(text)):
        raise ValueError("a payout")
    odds = Fraction(match["pays"].replace(",", "")) / int(match["per"] or 1)
    if match["word"] == "for":  # "8 for 1" includes the bet itself, so it is 7 to 1
        odds -= 1
    if odds.denominator > _LARGEST_DENOMINATOR:
        raise ValueError("a simpler payout")
    return odds.numerator if odds.denominator == 1 else odds


def _parse_whole_payout(written: object) -> int:
    with suppress(ValueError):
        if isinstance(odds := _parse_payout(written), int):
            return odds
    raise ValueError("a whole number, what it pays to 1")
