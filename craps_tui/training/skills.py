"""The names of the drills and skills. Players' records are saved under these values, so they must never change."""

from enum import StrEnum


class DrillName(StrEnum):
    """The name that a drill's records are saved under."""

    PLACEMENT = "placement"
    AMOUNTS = "amounts"
    PAYOUTS = "payouts"
    RULES = "rules"
    STRATEGY = "strategy"
    REVIEW = "review"
    GAME = "the game"
    MONEY = "the money"
    BY_HAND = "chips by hand"
    GUIDED_VISIT = "a guided visit"
    VISIT_ALONE = "a visit alone"


class Skill(StrEnum):
    """One thing that a drill teaches. Its value is both shown to the player and saved in their records."""

    PASS_LINE = "the Pass line"
    COME = "Come"
    DONT_LINES = "Don't Pass and Don't Come"
    ODDS_4_10 = "odds on 4 and 10"
    ODDS_5_9 = "odds on 5 and 9"
    ODDS_6_8 = "odds on 6 and 8"
    ODDS_CRAPLESS = "odds on 2, 3, 11 and 12"
    LAYING_ODDS = "laying odds"
    LAID_ODDS = "laid odds"
    PLACE_4_10 = "Place 4 and 10"
    PLACE_5_9 = "Place 5 and 9"
    PLACE_6_8 = "Place 6 and 8"
    PLACE_CRAPLESS = "Place 2, 3, 11 and 12"
    PLACE_OTHERS = "the other Place bets"
    GROUPS = "inside and across"
    BUY = "Buy"
    LAY = "Lay"
    FIELD = "the Field"
    PROPS = "hardways and one-roll bets"
    SPLITS = "split bets"
    BUSY = "a busy layout"

    PROPER_6_8 = "proper on 6 and 8"
    PROPER_OTHERS = "proper on the others"
    BUY_PRICE = "the price of a Buy"
    LAY_PRICE = "the price of a Lay"
    WHAT_TO_SAY = "what to say"

    WHEN = "when bets can be made"
    TAKING_DOWN = "taking bets down"
    TURNING_OFF = "turning bets off"
    WHO_HANDLES = "who handles a bet"
    LINE_ROLLS = "rolls on Pass and Come"
    NUMBER_ROLLS = "rolls on the numbers"
    DONT_ROLLS = "rolls on the Don't side"

    COUNTING = "counting chips"
    PRESSING = "pressing"
    BETS_OFF = "bets that are off"
    FOR_ONE = '"for one"'
    BOTH_PLACED = "the 6 beside the 8"
    FLAT_AND_ODDS = "a flat bet with odds"

    HOURLY_COST = "what an hour costs"
    STOPPING = "when to stop"
    EXPENSIVE_BETS = "bets to leave alone"
    NOTHING_IS_DUE = "no number is due"
    OWN_PLAN = "your plan"

    EVEN_AMOUNTS = "even amounts"
    CHEAPER_BET = "the cheaper bet"
    ODDS_FIRST = "odds first"
    KEEPING_A_DONT = "keeping a Don't"
    NO_PUT_BETS = "no put bets"


_PAIRS = ((4, 10), (5, 9), (6, 8), (2, 3, 11, 12))
ODDS_NUMBERS = dict(zip((Skill.ODDS_4_10, Skill.ODDS_5_9, Skill.ODDS_6_8, Skill.ODDS_CRAPLESS), _PAIRS, strict=True))
"""The point numbers that each odds skill covers."""
PLACE_NUMBERS = dict(
    zip((Skill.PLACE_4_10, Skill.PLACE_5_9, Skill.PLACE_6_8, Skill.PLACE_CRAPLESS), _PAIRS, strict=True)
)
"""The box numbers that each Place bet skill covers."""
