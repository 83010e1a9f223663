"""The names of the drills and skills. Players' records are saved under these values, so they must never change."""

from enum import StrEnum


class DrillName(StrEnum):
    """The id of each drill, under which the player's results are saved."""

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


_DRILL_LABELS: dict[str, str] = {
    DrillName.PLACEMENT: "Making bets",
    DrillName.AMOUNTS: "Bet amounts",
    DrillName.PAYOUTS: "Payouts",
    DrillName.RULES: "Table rules",
    DrillName.STRATEGY: "Strategy",
    DrillName.REVIEW: "Past mistakes",
    DrillName.GAME: "How to play",
    DrillName.MONEY: "Your money",
    DrillName.BY_HAND: "Handling chips",
    DrillName.GUIDED_VISIT: "Guided practice visit",
    DrillName.VISIT_ALONE: "Solo practice visit",
}


def drill_label(name: str) -> str:
    """Return the title to show for a drill."""
    return _DRILL_LABELS.get(name, name)


class Skill(StrEnum):
    """One thing that a drill teaches. Its value is saved in the player's records, and printed in JSON."""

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


_SKILL_LABELS: dict[str, str] = {
    Skill.PASS_LINE: "Pass line",
    Skill.COME: "Come bets",
    Skill.DONT_LINES: "Don't bets",
    Skill.ODDS_4_10: "Odds on 4 and 10",
    Skill.ODDS_5_9: "Odds on 5 and 9",
    Skill.ODDS_6_8: "Odds on 6 and 8",
    Skill.ODDS_CRAPLESS: "Odds on 2/3/11/12",
    Skill.LAYING_ODDS: "Laying odds",
    Skill.LAID_ODDS: "Odds on Don't bets",
    Skill.PLACE_CRAPLESS: "Place 2/3/11/12",
    Skill.PLACE_OTHERS: "Other Place bets",
    Skill.GROUPS: "Inside and across",
    Skill.BUY: "Buy bets",
    Skill.LAY: "Lay bets",
    Skill.FIELD: "Field bets",
    Skill.PROPS: "Center bets",
    Skill.SPLITS: "Split bets",
    Skill.BUSY: "Many bets at once",
    Skill.PROPER_6_8: "Amounts for 6 and 8",
    Skill.PROPER_OTHERS: "Other Place amounts",
    Skill.BUY_PRICE: "Cost of a Buy bet",
    Skill.LAY_PRICE: "Cost of a Lay bet",
    Skill.WHAT_TO_SAY: "What to say",
    Skill.WHEN: "When you can bet",
    Skill.TAKING_DOWN: "Taking bets down",
    Skill.TURNING_OFF: "Turning bets off",
    Skill.WHO_HANDLES: "Who handles a bet",
    Skill.LINE_ROLLS: "When Pass bets win",
    Skill.NUMBER_ROLLS: "When Place bets win",
    Skill.DONT_ROLLS: "When Don't bets win",
    Skill.COUNTING: "Counting chips",
    Skill.PRESSING: "Pressing a bet",
    Skill.BETS_OFF: "Bets that are off",
    Skill.FOR_ONE: '"For 1" payouts',
    Skill.BOTH_PLACED: "Two Place bets",
    Skill.FLAT_AND_ODDS: "Pass line plus odds",
    Skill.HOURLY_COST: "Cost per hour",
    Skill.STOPPING: "When to stop",
    Skill.EXPENSIVE_BETS: "Bets to avoid",
    Skill.NOTHING_IS_DUE: "No number is due",
    Skill.OWN_PLAN: "Your plan",
    Skill.EVEN_AMOUNTS: "Whole-dollar wins",
    Skill.CHEAPER_BET: "Cheaper bets",
    Skill.ODDS_FIRST: "Taking odds first",
    Skill.KEEPING_A_DONT: "Keeping Don't bets",
    Skill.NO_PUT_BETS: "No late Pass bets",
}


def skill_label(name: str) -> str:
    """Return the title to show for a skill. A name that is not a `Skill`, such as a strategy's, is returned as is."""
    return _SKILL_LABELS.get(name, name)


_PAIRS = ((4, 10), (5, 9), (6, 8), (2, 3, 11, 12))
ODDS_NUMBERS = dict(zip((Skill.ODDS_4_10, Skill.ODDS_5_9, Skill.ODDS_6_8, Skill.ODDS_CRAPLESS), _PAIRS, strict=True))
"""The point numbers that each odds skill covers."""
PLACE_NUMBERS = dict(
    zip((Skill.PLACE_4_10, Skill.PLACE_5_9, Skill.PLACE_6_8, Skill.PLACE_CRAPLESS), _PAIRS, strict=True)
)
"""The box numbers that each Place bet skill covers."""
