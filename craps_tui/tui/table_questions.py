"""What "Make a table" asks, in the words of a casino's sign and felt, and how its answers become house rules."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from craps_tui.files.rule_values import read_rules, rule_values
from craps_tui.odds.edges import edge_of
from craps_tui.rules.amounts import least_stake, proper
from craps_tui.rules.catalog import SPOTS, is_offered
from craps_tui.rules.house import BadRule, BadValue, HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.table import Table


class Ask(NamedTuple):
    key: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}
    """The wording of each value, where there are only a few."""
    longest: int = 40


_YES_NO = {"true": "Yes", "false": "No"}
_PAYS = "7 to 1, 15:2 or 8 for 1"
_BETS_TAKEN = {
    "big": "Big 6 and 8", "lose": "Place to Lose", "buy": "Buy", "lay": "Lay",
    "hop": "Hops", "fire": "Fire Bet", "small-tall-all": "Small, Tall, All", "repeater": "Repeaters",
}  # fmt: skip
_TAKES = {f"takes-{bet}": bet for bet in _BETS_TAKEN}
"""The questions whose answers together are the rule `without`."""
SECTIONS = {
    "On the sign": (
        Ask("minimum", "Minimum bet", "dollars"),
        Ask("maximum", "Maximum bet", "dollars"),
        Ask("odds", "Odds", "3-4-5x, 10x, full double, none"),
    ),
    "On the felt": (
        Ask("field_two", "The Field's 2 pays", "double, or triple"),
        Ask("field_twelve", "The Field's 12 pays", "double, or triple"),
        Ask("bar", "Don't Pass bar", choices={"12": "12", "2": "2"}),
        Ask("game", "The game", choices={"standard": "Craps", "crapless": "Crapless craps"}),
    ),
    "Ask a dealer": (
        Ask(
            "vig",
            "The vig is paid",
            choices={
                "up-front": "Up front",
                "on-win": "On a win",
                "buy-on-win": "Buys on a win",
                "4-10-on-win": "Buy 4/10 on win",
            },
        ),
        Ask("vig_rounding", "The vig is rounded", choices={"down": "Down", "nearest": "To the nearest", "up": "Up"}),
        Ask("auto_buy", "Automatic buys", "a Place bet gets the better pay", _YES_NO),
        Ask("put_bets", "Put bets", choices=_YES_NO),
        Ask("hardways", "Hardways, coming out", choices={"working": "Work", "off": "Are off"}),
        Ask("rounding", "Wins are paid", choices={"dollar": "To the dollar", "cent": "To the cent"}),
        Ask("odds_minimum", "Least odds", "dollars"),
    ),
    "In the center": (
        Ask("prop_minimum", "Minimum", "dollars, on a hardway or a prop"),
        Ask("prop_maximum", "Maximum", "empty: the table's"),
        Ask("any_seven", "Any Seven pays", "4 to 1, or 5 for 1"),
        Ask("any_craps", "Any Craps pays", _PAYS),
        Ask("hard_four", "Hard 4 and 10 pay", _PAYS),
        Ask("hard_six", "Hard 6 and 8 pay", "9 to 1, or 10 for 1"),
        Ask("two_twelve", "2 and 12 pay", "empty: as a hard hop does"),
        Ask("three_eleven", "3 and 11 pay", "empty: as an easy hop does"),
        Ask("hard_hop", "A hard hop pays", "30 to 1, or 31 for 1"),
        Ask("easy_hop", "An easy hop pays", "15 to 1, or 16 for 1"),
    ),
    "Side bets": (
        Ask("side_maximum", "Maximum", "empty: the table's"),
        Ask("fire", "The Fire Bet pays", "for the fewest points first"),
        Ask("small_tall_all", "Small, Tall, All pay", "30, 30, 150"),
        Ask("repeater", "Repeaters pay", "from the 2 to the 6"),
    ),
    "Bets that it takes": tuple(Ask(key, _BETS_TAKEN[bet], choices=_YES_NO) for key, bet in _TAKES.items()),
}
_COMMON_BETS = {"dont-pass": 0, "place-4": 25, "buy-4": 30, "field": 0, "hard-8": 0, "any-craps": 10}


def answers_for(rules: HouseRules) -> dict[str, str]:
    def written(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value).lower()

    values = rule_values(rules) | {key: bet not in rules.without for key, bet in _TAKES.items()}
    return {ask.key: written(values.get(ask.key)) for asks in SECTIONS.values() for ask in asks}


def rules_of(answers: Mapping[str, str], start: HouseRules) -> tuple[HouseRules | None, dict[str, str]]:
    """The rules that some answers make, or else the mistake in each. An empty answer is the standard rule."""
    values = read_rules([("without", [bet for key, bet in _TAKES.items() if answers.get(key) == "false"])])
    mistakes = {}
    for key, answer in answers.items():
        try:
            values |= read_rules([(key, answer)] if answer.strip() and key not in _TAKES else [])
        except BadValue as mistake:
            mistakes[key] = f"This {mistake.fault}"
    try:
        return None if mistakes else HouseRules(**values), mistakes
    except BadValue as mistake:
        changed = [key for key, value in values.items() if value != getattr(start, key)]
        blamed = (key for key in changed if _mistake_in(values | {key: getattr(start, key)}) != str(mistake))
        key = next(blamed, mistake.key)
        subject = "This" if key == mistake.key else f"The {mistake.key}"
        return None, {key: f"{subject} {mistake.fault}".replace("_", " ")}


def _mistake_in(values: dict[str, Any]) -> str:
    try:
        HouseRules(**values)
    except BadRule as mistake:
        return str(mistake)
    return ""


def common_costs(rules: HouseRules) -> Iterator[tuple[str, Fraction | None]]:
    """The edge on a few bets that the rules change, or None for one that is not booked."""
    table = Table(rules)
    for bet, usual in _COMMON_BETS.items():
        stake = proper(table, bet, max(usual * DOLLAR, least_stake(table, bet)))
        name = f"{dollars(stake)} {SPOTS[bet].name}" if SPOTS[bet].kind.rule == "number" else SPOTS[bet].name
        yield name, edge_of(make_bet(bet, stake, rules), rules) if is_offered(SPOTS[bet], rules) else None
