"""House rules: the limits and payouts that vary between casinos.

Each rule is declared once, as a field of HouseRules. Its parsing, checks, form field, completion and saving all come
from that declaration. A side bet's pay table is declared on its class, in side_bets.py.
"""

from dataclasses import dataclass, field, fields, make_dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from craps_tui.rules.dice import BOX_NUMBERS, CRAPLESS_NUMBERS, ways_to_roll
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.rule_types import (
    BadValue,
    BarNumberType,
    BetNameListType,
    FormSection,
    HouseRule,
    OddsLimit,
    OneOf,
    OptionalBet,
    Payout,
    PayoutRangeType,
    RuleValueType,
    WholeDollars,
    WholePayoutRangeType,
    YesOrNo,
)
from craps_tui.rules.side_bets import SIDE_BETS

OPTIONAL_BETS = {
    bet.name: bet
    for bet in (
        OptionalBet("big", "Big 6 and 8", ("big",)),
        OptionalBet("lose", "Place to Lose", ("lose",)),
        OptionalBet("buy", "Buy", ("buy", "buying")),
        OptionalBet("lay", "Lay", ("lay", "laying")),
        OptionalBet("hop", "Hop bets", ("hop", "hops", "hopping", "sevens", "easy", "soft")),
        *(side_bet.option for side_bet in SIDE_BETS),
    )
}
"""The bets that a table can leave out by listing them in the house rule `without`, by name."""
_PAY_TABLES = {bet.pay_table.key: bet.pay_table for bet in SIDE_BETS if bet.pay_table}
_SIGN, _FELT, _DEALER, _CENTER = FormSection.SIGN, FormSection.FELT, FormSection.DEALER, FormSection.CENTER
_PAYOUT_HINT = "such as 7 to 1, 15:2 or 8 for 1"

# HouseRules inherits a field for each side bet's pay table. A type checker cannot see fields that are made this way.
if TYPE_CHECKING:

    class _PayTableFields: ...

else:
    _PayTableFields = make_dataclass(
        "_PayTableFields",
        [(key, tuple[int, ...], rule.default) for key, rule in _PAY_TABLES.items()],
        frozen=True,
        slots=True,
        kw_only=True,
    )


def _rule(
    default: Any, value_type: RuleValueType, section: FormSection, label: str, example: str, hint: str = ""
) -> Any:
    """Return a dataclass field that also holds a house rule's type, form label and example. See HouseRule."""
    return field(default=default, metadata={"rule": HouseRule(default, value_type, section, label, example, hint)})


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules(_PayTableFields):
    """One table's limits and payouts. The defaults are those of the standard table, and limits are in cents.

    Raises BadValue if a rule has a value that it does not allow.
    """

    minimum: Cents = _rule(5 * DOLLAR, WholeDollars(), _SIGN, "Minimum bet", example="15", hint="in dollars")
    maximum: Cents = _rule(5000 * DOLLAR, WholeDollars(), _SIGN, "Maximum bet", example="2000", hint="in dollars")
    odds: str = _rule("3-4-5x", OddsLimit(), _SIGN, "Maximum odds", example='"10x"', hint="such as 3-4-5x, 10x or none")

    field_two: int = _rule(
        2, WholePayoutRangeType(1, 35), _FELT, "Field pays on a 2", example="2", hint="2 for double, 3 for triple"
    )
    field_twelve: int = _rule(
        3, WholePayoutRangeType(1, 35), _FELT, "Field pays on a 12", example="3", hint="2 for double, 3 for triple"
    )
    bar: int = _rule(12, BarNumberType(), _FELT, "Don't Pass ties on", example="2", hint="printed as BAR 12 or BAR 2")
    game: str = _rule(
        "standard",
        OneOf({"standard": "Craps", "crapless": "Crapless craps"}),
        _FELT,
        "Type of game",
        example='"crapless"',
    )

    vig: str = _rule(
        "up-front",
        OneOf(
            {
                "up-front": "Up front",
                "on-win": "Only on a win",
                "buy-on-win": "Buy bets: on a win",
                "4-10-on-win": "Buy 4/10: on a win",
            }
        ),
        _DEALER,
        "The fee (vig) is due",
        example='"on-win"',
        hint="Buy and Lay bets have a 5% fee",
    )
    vig_rounding: str = _rule(
        "down",
        OneOf({"down": "Down", "nearest": "To nearest $1", "up": "Up"}),
        _DEALER,
        "The fee is rounded",
        example='"nearest"',
    )
    auto_buy: bool = _rule(
        False, YesOrNo(), _DEALER, "Automatic buys", example="true", hint="Place bets can pay as Buy bets"
    )
    put_bets: bool = _rule(
        True, YesOrNo(), _DEALER, "Put bets allowed", example="false", hint="Pass bets made after the point"
    )
    hardways: str = _rule(
        "working", OneOf({"working": "Working", "off": "Off"}), _DEALER, "Hardways on come-out", example='"off"'
    )
    rounding: str = _rule(
        "dollar", OneOf({"dollar": "To the dollar", "cent": "To the cent"}), _DEALER, "Wins are paid", example='"cent"'
    )
    odds_minimum: Cents = _rule(DOLLAR, WholeDollars(), _DEALER, "Minimum odds bet", example="5", hint="in dollars")

    prop_minimum: Cents = _rule(
        DOLLAR, WholeDollars(), _CENTER, "Minimum bet here", example="5", hint="for hardways and one-roll bets"
    )
    prop_maximum: Cents | None = _rule(
        None, WholeDollars(), _CENTER, "Maximum bet here", example="100", hint="leave blank for the table max"
    )
    any_seven: Payout = _rule(
        4, PayoutRangeType(4, 5), _CENTER, "Any Seven pays", example='"5 for 1"', hint="such as 4 to 1, or 5 for 1"
    )
    any_craps: Payout = _rule(7, PayoutRangeType(6, 8), _CENTER, "Any Craps pays", example="7.5", hint=_PAYOUT_HINT)
    hard_four: Payout = _rule(
        7, PayoutRangeType(6, 8), _CENTER, "Hard 4 and 10 pay", example='"15:2"', hint=_PAYOUT_HINT
    )
    hard_six: Payout = _rule(
        9, PayoutRangeType(8, 10), _CENTER, "Hard 6 and 8 pay", example='"10 for 1"', hint="such as 9 to 1, or 10 for 1"
    )
    two_twelve: Payout | None = _rule(
        None,
        PayoutRangeType(10, 35),
        _CENTER,
        "2 and 12 pay",
        example='"30 for 1"',
        hint="leave blank to match a hard hop",
    )
    three_eleven: Payout | None = _rule(
        None,
        PayoutRangeType(10, 17),
        _CENTER,
        "3 and 11 pay",
        example='"15 for 1"',
        hint="leave blank to match an easy hop",
    )
    hard_hop: Payout = _rule(
        30,
        PayoutRangeType(10, 35),
        _CENTER,
        "A hard hop pays",
        example='"31 for 1"',
        hint="a one-roll bet on dice like 3-3",
    )
    easy_hop: Payout = _rule(
        15,
        PayoutRangeType(10, 17),
        _CENTER,
        "An easy hop pays",
        example='"16 for 1"',
        hint="a one-roll bet on dice like 2-3",
    )

    side_maximum: Cents | None = _rule(
        None,
        WholeDollars(),
        FormSection.SIDE_BETS,
        "Maximum side bet",
        example="25",
        hint="leave blank for the table max",
    )

    # The form asks for this as one yes-or-no question for each optional bet.
    without: tuple[str, ...] = _rule(
        (), BetNameListType(*OPTIONAL_BETS), FormSection.BETS_OFFERED, "", example='["big", "fire"]'
    )

    def __post_init__(self) -> None:
        for key, rule in HOUSE_RULES.items():
            value = getattr(self, key)
            if value != rule.default and (error := rule.type.find_error(value)):
                raise BadValue(rule, error)
        prop_limit = "prop_maximum" if self.prop_maximum else "maximum"
        for low, high in (("minimum", "maximum"), ("odds_minimum", "minimum"), ("prop_minimum", prop_limit)):
            least, most = getattr(self, low), getattr(self, high)
            if least > most:
                error = f"is {dollars(least)}, which is more than the {high} ({dollars(most)}). Change one of them."
                raise BadValue(HOUSE_RULES[low], error)

    def __hash__(self) -> int:
        # Cached payouts are looked up by the rules, and hashing every field would take much of a roll's time.
        return hash((self.minimum, self.maximum, self.odds, self.game))

    @property
    def crapless(self) -> bool:
        return self.game == "crapless"

    @property
    def numbers(self) -> tuple[int, ...]:
        """The totals that can become a point at this table."""
        return CRAPLESS_NUMBERS if self.crapless else BOX_NUMBERS

    @property
    def rounding_unit(self) -> Cents:
        """The amount that wins and vig are rounded to: a dollar or a cent."""
        return DOLLAR if self.rounding == "dollar" else 1

    def odds_multiple(self, number: int) -> int | Fraction:
        """Return the odds limit on this point, as a multiple of the line bet: 5 for the 6 at a 3-4-5x table."""
        if self.odds == "none":
            return 0
        if self.odds == "3-4-5x":
            return ways_to_roll(number)  # 3x on the 4, 4x on the 5, 5x on the 6: as many as there are ways to roll it
        if self.odds == "full-double":
            return Fraction(5, 2) if number in (6, 8) else 2
        multiples = self.odds.removesuffix("x").split("-")
        return int(multiples[max(ways_to_roll(number) - ways_to_roll(4), 0) if len(multiples) > 1 else 0])

    @property
    def odds_in_words(self) -> str:
        return {"none": "no odds", "full-double": "full double odds"}.get(self.odds, f"{self.odds} odds")

    @property
    def description_text(self) -> str:
        """The limits and odds as text for a sentence, such as "$5 to $5,000, 3-4-5x odds"."""
        return f"{dollars(self.minimum)} to {dollars(self.maximum)}, {self.odds_in_words}"

    def __str__(self) -> str:
        return f"{dollars(self.minimum)}–{dollars(self.maximum)} · {self.odds_in_words}"


def _declared_rules() -> dict[str, HouseRule]:
    own = [each.metadata["rule"]._replace(key=each.name) for each in fields(HouseRules) if each.metadata]
    rules = [*own, *_PAY_TABLES.values()]
    return {rule.key: rule for section in FormSection for rule in rules if rule.section is section}


HOUSE_RULES = _declared_rules()
"""The definition of every house rule by its name, in the order that the "Make a table" form shows them."""
