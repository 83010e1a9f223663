"""House rules: where one casino's table differs from another's."""

from dataclasses import dataclass

from craps_tui.rules.dice import BOX_NUMBERS, CRAPLESS_NUMBERS, ways
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars
from craps_tui.rules.prose import did_you_mean, listed, quoted

CHOICES = {
    "vig": ("up-front", "on-win", "buy-on-win"),
    "rounding": ("dollar", "cent"),
    "hardways": ("working", "off"),
    "game": ("standard", "crapless"),
}
_MOST_PAID = 1_000_000
PAY_TABLES = {"fire": (3, 4), "small_tall_all": (3,), "repeater": (5,)}
"""The rules that are lists of payouts, and how long each may be."""
_RANGES = {
    "field_two": (1, 35),
    "field_twelve": (1, 35),
    "hard_hop": (10, 35),
    "easy_hop": (10, 17),
}


class BadRule(ValueError):
    """A house rule that makes no sense. The message names the key."""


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
    hard_hop: int = 30
    easy_hop: int = 15
    fire: tuple[int, ...] = (24, 249, 999)
    small_tall_all: tuple[int, ...] = (30, 30, 150)
    game: str = "standard"
    repeater: tuple[int, ...] = (39, 49, 64, 79, 89)

    def __post_init__(self) -> None:
        self._check_limits()
        self._check_payouts()
        for key, choices in CHOICES.items():
            if (value := getattr(self, key)) not in choices:
                hint = did_you_mean(value, choices, f"Use {listed(choices, 'or')}.")
                raise BadRule(f"{key} cannot be {quoted(value)}. {hint}")
        multiple = self.odds.removesuffix("x")
        whole = self.odds.endswith("x") and multiple.isascii() and multiple.isdigit() and len(multiple) <= 6
        if self.odds not in ("3-4-5x", "none") and not (whole and int(multiple)):
            raise BadRule(f'odds cannot be {quoted(self.odds)}. Use "3-4-5x", a whole multiple like "10x", or "none".')

    def _check_limits(self) -> None:
        for key in ("minimum", "maximum", "odds_minimum"):
            if not DOLLAR <= getattr(self, key) <= LARGEST_AMOUNT:
                raise BadRule(f"{key} must be from $1 to {dollars(LARGEST_AMOUNT)}.")
        for low, high in (("minimum", "maximum"), ("odds_minimum", "minimum")):
            least, most = getattr(self, low), getattr(self, high)
            if least > most:
                raise BadRule(f"{low} ({dollars(least)}) is above {high} ({dollars(most)}). Lower it, or raise {high}.")

    def _check_payouts(self) -> None:
        for key, (least, most) in _RANGES.items():
            if not least <= getattr(self, key) <= most:
                raise BadRule(f"{key} must be from {least} to {most}, the true odds.")
        for key, lengths in PAY_TABLES.items():
            pays = getattr(self, key)
            if len(pays) not in lengths or not all(1 <= each <= _MOST_PAID for each in pays):
                usual = list(getattr(HouseRules(), key))
                raise BadRule(
                    f"{key} must be {listed(lengths, 'or')} payouts from 1 to {_MOST_PAID:,}, such as {usual}."
                )
        if list(self.fire) != sorted(self.fire):
            raise BadRule(f"fire pays for the fewest points first. Did you mean {sorted(self.fire)}?")

    @property
    def crapless(self) -> bool:
        return self.game == "crapless"

    @property
    def numbers(self) -> tuple[int, ...]:
        """The box numbers on this felt."""
        return CRAPLESS_NUMBERS if self.crapless else BOX_NUMBERS

    @property
    def coin(self) -> Cents:
        """What wins and vig are rounded down to."""
        return DOLLAR if self.rounding == "dollar" else 1

    def odds_multiple(self, number: int) -> int:
        if self.odds == "3-4-5x":
            return ways(number)  # 3x on the 4, 4x on the 5, 5x on the 6: as many as there are ways to roll it
        return 0 if self.odds == "none" else int(self.odds.removesuffix("x"))

    @property
    def odds_in_words(self) -> str:
        return "no odds" if self.odds == "none" else f"{self.odds} odds"

    @property
    def in_words(self) -> str:
        """The limits and the odds, for a sentence or a screen reader."""
        return f"{dollars(self.minimum)} to {dollars(self.maximum)}, {self.odds_in_words}"

    def __str__(self) -> str:
        return f"{dollars(self.minimum)}–{dollars(self.maximum)} · {self.odds_in_words}"
