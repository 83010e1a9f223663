"""The classes used to declare a house rule: the type of its value, and how the "Make a table" form shows it.

A value type parses, validates and serializes a rule's value for table files, `--rule`, saved games and the form.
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

    SIGN = "Limits (on the table's sign)"
    FELT = "Rules printed on the felt"
    DEALER = "Rules to ask a dealer about"
    CENTER = "Bets in the center of the table"
    SIDE_BETS = "Side bets"
    BETS_OFFERED = "Bets this table offers"


class RuleValueType(ABC):
    """The kind of value that a house rule has."""

    choices: Mapping[str, str] = {}
    """The label of each value, if the form should offer a menu instead of a text field."""

    @abstractmethod
    def parse(self, written: object) -> Any:
        """Convert what a player wrote into the rule's value.

        If it is invalid, raise ValueError with a description of what was expected, such as "true or false".
        """

    def find_error(self, value: Any) -> str | None:
        """Return why a value is not allowed, such as "must be 12 or 2.", or None if it is valid."""
        return None

    def serialize(self, value: Any) -> object:
        """Convert a value to the form that is stored in TOML or JSON. This is the reverse of `parse`."""
        return list(value) if isinstance(value, tuple) else value


class HouseRule(NamedTuple):
    """The definition of one house rule: its default, its type, and how the "Make a table" form shows it."""

    default: Any
    """The value at the standard table.

    None means that the rule is optional, and another rule applies if it is unset.
    """
    type: RuleValueType
    section: FormSection
    label: str
    example: str
    """A valid value as TOML spells it, for error messages."""
    hint: str = ""
    key: str = ""
    """The rule's name in table files and after `--rule`, such as `field_twelve`."""


class OptionalBet(NamedTuple):
    """A bet that a table can choose not to offer, such as the Fire bet or all hop bets."""

    name: str
    """The name to list in the house rule `without`, such as "fire"."""
    label: str
    """The bet's label in the "Make a table" form."""
    words: tuple[str, ...]
    """The words that Tab completion stops suggesting at a table that does not offer the bet."""


class BadRule(ValueError):
    """A house rule has an unknown name or an invalid value. The message names the rule."""


class BadValue(BadRule):
    """A value that its house rule does not allow. The message ends with an example of a valid value."""

    def __init__(self, rule: HouseRule, fault: str) -> None:
        super().__init__(f"{rule.key} {fault} For example: {rule.key} = {rule.example}")
        self.key, self.fault = rule.key, fault


def normalize_word(written: object) -> str:
    """Return text in lowercase, with spaces and underscores replaced by hyphens: "On Win" gives "on-win"."""
    return re.sub(r"[ _]+", "-", str(written).strip().lower())


class WholeDollars(RuleValueType):
    """The type of a house rule that is an amount of money. It is written in whole dollars and stored in cents."""

    def parse(self, written: object) -> Cents:
        amount = parse_amount(str(written))
        if amount is None or amount % DOLLAR:
            raise ValueError("in whole dollars")
        return amount

    def find_error(self, value: Cents) -> str | None:
        return None if DOLLAR <= value <= LARGEST_AMOUNT else f"must be from $1 to {dollars(LARGEST_AMOUNT)}."

    def serialize(self, value: Cents) -> int:
        return value // DOLLAR


class YesOrNo(RuleValueType):
    """The type of a house rule that is either true or false."""

    choices = {"true": "Yes", "false": "No"}
    _SPELLINGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)

    def parse(self, written: object) -> bool:
        if (answer := self._SPELLINGS.get(str(written).strip().lower())) is None:
            raise ValueError("true or false")
        return answer


class OneOf(RuleValueType):
    """The type of a house rule that has a fixed set of choices. `choices` maps each value to its label in the form."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = choices

    def parse(self, written: object) -> str:
        return normalize_word(written)

    def find_error(self, value: str) -> str | None:
        return None if value in self.choices else f"can't be {_with_suggestion(value, list(self.choices))}"


class BarNumberType(RuleValueType):
    """The type of the `bar` house rule: which come-out roll, 12 or 2, is a tie for Don't bets."""

    choices = {"12": "12", "2": "2"}

    def parse(self, written: object) -> int:
        if (total := {"2": 2, "two": 2, "aces": 2, "12": 12, "twelve": 12}.get(normalize_word(written))) is None:
            raise ValueError("12 or 2")
        return total

    def find_error(self, value: int) -> str | None:
        return None if value in (2, 12) else "must be 12 or 2."


class OddsLimit(RuleValueType):
    """The type of the `odds` house rule, which limits odds bets: `10x`, `3-4-5x`, `full-double` or `none`."""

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
        forms = 'a limit such as "10x", "3-4-5x", "full-double" or "none"'
        return None if self._VALID.fullmatch(value) else f"can't be {quoted(value)}. Use {forms}."


class PayoutRangeType(RuleValueType):
    """The type of a house rule that is a payout, from `least` up to the bet's true odds.

    Payouts, including those two limits, can be written as `7`, `7.5`, `"6:5"` or `"8 for 1"`.
    """

    def __init__(self, least: Payout | str, true_odds: Payout | str) -> None:
        self._least, self._true_odds = _parse_payout(least), _parse_payout(true_odds)

    def parse(self, written: object) -> Payout:
        return _parse_payout(written)

    def find_error(self, value: Payout) -> str | None:
        if self._least <= value <= self._true_odds:
            return None
        least, most = (f"{bound.numerator}:{bound.denominator}" for bound in (self._least, self._true_odds))
        return f"must be between {least} and the true odds, {most}."

    def serialize(self, value: Payout) -> int | str:
        return value.numerator if value.denominator == 1 else f"{value.numerator}:{value.denominator}"


class WholePayoutRangeType(PayoutRangeType):
    """The type of a house rule that is a whole-number payout, from `least` up to the bet's true odds."""

    def parse(self, written: object) -> int:
        return _parse_whole_payout(written)


class PayoutList(RuleValueType):
    """The type of a house rule that lists a side bet's payouts, such as `[24, 249, 999]` for the Fire bet."""

    _LARGEST = 1_000_000

    def __init__(self, *lengths: int, rising: str = "") -> None:
        """Accept a list of payouts whose length is one of `lengths`.

        If `rising` is set, the payouts must increase. It is the noun for the error message, such as "points".
        """
        self._lengths, self._rising = lengths, rising

    def parse(self, written: object) -> tuple[int, ...]:
        parts = written if isinstance(written, list | tuple) else re.split(r"[,/ ]+", str(written).strip("[] "))
        try:
            return tuple(map(_parse_whole_payout, parts))
        except ValueError:
            raise ValueError("a list of whole numbers (to remove the bet, add it to the rule called without)") from None

    def find_error(self, value: tuple[int, ...]) -> str | None:
        if len(value) not in self._lengths or not all(1 <= each <= self._LARGEST for each in value):
            return f"must list {join_words(self._lengths, 'or')} payouts, each from 1 to {self._LARGEST:,}."
        if self._rising and list(value) != sorted(value):
            return f"must list the payout for the fewest {self._rising} first. Did you mean {sorted(value)}?"
        return None


class BetNameListType(RuleValueType):
    """The type of the `without` house rule: a list of the bets that a table does not offer, such as ["big", "fire"]."""

    def __init__(self, *names: str) -> None:
        self._names = names

    def parse(self, written: object) -> tuple[str, ...]:
        """Parse a list of bet names. Return them in a fixed order, so that equal lists compare as equal."""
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
        return f"can't include {_with_suggestion(unknown[0], list(self._names))}" if unknown else None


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
        raise ValueError("a payout such as 7 or 15:2")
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
    raise ValueError("a whole number (3 means that it pays 3 to 1)")
