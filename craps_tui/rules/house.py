"""House rules: where one casino's table differs from another's."""

import re
from dataclasses import dataclass
from fractions import Fraction

from craps_tui.rules.dice import BOX_NUMBERS, CRAPLESS_NUMBERS, ways
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars
from craps_tui.rules.prose import did_you_mean, listed, quoted

Payout = int | Fraction
"""What a bet pays to 1."""

CHOICES = {
    "vig": ("up-front", "on-win", "buy-on-win", "4-10-on-win"),
    "vig_rounding": ("down", "nearest", "up"),
    "rounding": ("dollar", "cent"),
    "hardways": ("working", "off"),
    "game": ("standard", "crapless"),
}
OPTIONAL_BETS = ("big", "lose", "buy", "lay", "hop", "fire", "small-tall-all", "repeater")
"""What a table can be `without`."""
LIMITS = ("minimum", "maximum", "odds_minimum", "prop_minimum", "prop_maximum", "side_maximum")
_MOST_PAID = 1_000_000
PAY_TABLES = {"fire": (3, 4), "small_tall_all": (3,), "repeater": (5,)}
"""The rules that are lists of payouts, and how long each may be."""
PROP_PAYOUTS = {
    "hard_hop": (10, 35),
    "easy_hop": (10, 17),
    "any_seven": (4, 5),
    "any_craps": (6, 8),
    "hard_four": (6, 8),
    "hard_six": (8, 10),
    "two_twelve": (10, 35),
    "three_eleven": (10, 17),
}
"""The payouts that need not be whole: the least that each may be, and its true odds."""
_RANGES = {"field_two": (1, 35), "field_twelve": (1, 35), **PROP_PAYOUTS}
_MULTIPLE = r"(?!0+\D)\d{1,6}"
_ODDS = re.compile(rf"none|full-double|{_MULTIPLE}(-{_MULTIPLE}-{_MULTIPLE})?x", re.ASCII)
_EXAMPLES = {
    "minimum": "15",
    "maximum": "2000",
    "odds": '"10x"',
    "field_two": "2",
    "field_twelve": "3",
    "odds_minimum": "5",
    "vig": '"on-win"',
    "rounding": '"cent"',
    "put_bets": "false",
    "hardways": '"off"',
    "hard_hop": '"31 for 1"',
    "easy_hop": '"16 for 1"',
    "fire": "[24, 249, 999]",
    "small_tall_all": "[30, 30, 150]",
    "game": '"crapless"',
    "repeater": "[39, 49, 64, 79, 89]",
    "auto_buy": "true",
    "vig_rounding": '"nearest"',
    "bar": "2",
    "any_seven": '"5 for 1"',
    "any_craps": "7.5",
    "hard_four": '"15:2"',
    "hard_six": '"10 for 1"',
    "two_twelve": '"30 for 1"',
    "three_eleven": '"15 for 1"',
    "prop_minimum": "5",
    "prop_maximum": "100",
    "side_maximum": "25",
    "without": '["big", "fire"]',
}


class BadRule(ValueError):
    """A house rule that makes no sense. The message names the key."""


class BadValue(BadRule):
    """A value that its key cannot take. The message ends with an example of that key."""

    def __init__(self, key: str, fault: str) -> None:
        super().__init__(key, fault)
        self.key, self.fault = key, fault

    def __str__(self) -> str:
        return f"{self.key} {self.fault} For example: {self.key} = {_EXAMPLES[self.key]}"


@dataclass(frozen=True, slots=True)
class HouseRules:
    """One table's limits and payouts. The defaults are those of the standard table, and limits are in cents."""

    minimum: Cents = 5 * DOLLAR
    maximum: Cents = 5000 * DOLLAR
    odds: str = "3-4-5x"
    field_two: int = 2
    field_twelve: int = 3
    odds_minimum: Cents = DOLLAR
    vig: str = "up-front"
    rounding: str = "dollar"
    put_bets: bool = True
    hardways: str = "working"
    hard_hop: Payout = 30
    easy_hop: Payout = 15
    fire: tuple[int, ...] = (24, 249, 999)
    small_tall_all: tuple[int, ...] = (30, 30, 150)
    game: str = "standard"
    repeater: tuple[int, ...] = (39, 49, 64, 79, 89)
    auto_buy: bool = False
    vig_rounding: str = "down"
    bar: int = 12
    any_seven: Payout = 4
    any_craps: Payout = 7
    hard_four: Payout = 7
    hard_six: Payout = 9
    two_twelve: Payout | None = None
    """None follows `hard_hop`."""
    three_eleven: Payout | None = None
    """None follows `easy_hop`."""
    prop_minimum: Cents = DOLLAR
    prop_maximum: Cents | None = None
    """None follows `maximum`."""
    side_maximum: Cents | None = None
    """None follows `maximum`."""
    without: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self._check_limits()
        self._check_payouts()
        for key, choices in CHOICES.items():
            _check_choice(key, "be", getattr(self, key), choices)
        for name in self.without:
            _check_choice("without", "have", name, OPTIONAL_BETS)
        if self.bar not in (2, 12):
            raise BadValue("bar", "must be 12 or 2.")
        if not _ODDS.fullmatch(self.odds):
            forms = 'a whole multiple, three such as "3-4-5x", "full-double" or "none"'
            raise BadValue("odds", f"cannot be {quoted(self.odds)}. Use {forms}.")

    def __hash__(self) -> int:
        # Settlement looks payouts up by the rules, and hashing all their fields would be much of its time.
        return hash((self.minimum, self.maximum, self.odds, self.game))

    def _check_limits(self) -> None:
        for key in LIMITS:
            if (limit := getattr(self, key)) is not None and not DOLLAR <= limit <= LARGEST_AMOUNT:
                raise BadValue(key, f"must be from $1 to {dollars(LARGEST_AMOUNT)}.")
        prop_limit = "prop_maximum" if self.prop_maximum else "maximum"
        for low, high in (("minimum", "maximum"), ("odds_minimum", "minimum"), ("prop_minimum", prop_limit)):
            least, most = getattr(self, low), getattr(self, high)
            if least > most:
                raise BadValue(low, f"({dollars(least)}) is above {high} ({dollars(most)}). Lower it, or raise {high}.")

    def _check_payouts(self) -> None:
        for key, (least, most) in _RANGES.items():
            if (pays := getattr(self, key)) is not None and not least <= pays <= most:
                raise BadValue(key, f"must be from {least} to {most}, the true odds.")
        for key, lengths in PAY_TABLES.items():
            pays = getattr(self, key)
            if len(pays) not in lengths or not all(1 <= each <= _MOST_PAID for each in pays):
                raise BadValue(key, f"must be {listed(lengths, 'or')} payouts from 1 to {_MOST_PAID:,}.")
        if list(self.fire) != sorted(self.fire):
            raise BadValue("fire", f"pays for the fewest points first. Did you mean {sorted(self.fire)}?")

    @property
    def crapless(self) -> bool:
        return self.game == "crapless"

    @property
    def numbers(self) -> tuple[int, ...]:
        """The box numbers on this felt."""
        return CRAPLESS_NUMBERS if self.crapless else BOX_NUMBERS

    @property
    def coin(self) -> Cents:
        """What wins and vig are rounded to."""
        return DOLLAR if self.rounding == "dollar" else 1

    def odds_multiple(self, number: int) -> int | Fraction:
        if self.odds == "none":
            return 0
        if self.odds == "3-4-5x":
            return ways(number)  # 3x on the 4, 4x on the 5, 5x on the 6: as many as there are ways to roll it
        if self.odds == "full-double":
            return Fraction(5, 2) if number in (6, 8) else 2
        multiples = self.odds.removesuffix("x").split("-")
        return int(multiples[max(ways(number) - ways(4), 0) if len(multiples) > 1 else 0])

    @property
    def odds_in_words(self) -> str:
        return {"none": "no odds", "full-double": "full double odds"}.get(self.odds, f"{self.odds} odds")

    @property
    def in_words(self) -> str:
        """The limits and the odds, for a sentence or a screen reader."""
        return f"{dollars(self.minimum)} to {dollars(self.maximum)}, {self.odds_in_words}"

    def __str__(self) -> str:
        return f"{dollars(self.minimum)}–{dollars(self.maximum)} · {self.odds_in_words}"


def _check_choice(key: str, verb: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        hint = did_you_mean(value, choices, f"Use {listed(choices, 'or')}.")
        raise BadValue(key, f"cannot {verb} {quoted(value)}. {hint}")
