"""Advice after a game on which bets to change or avoid, ranked by how much each change would save on average."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from craps_tui.game_review.mistakes import SEVEN_HOPS, BetMistake, BetMistakeKind, BetUnderReview, find_betting_mistakes
from craps_tui.odds.expectation import expected_value, expected_value_when_made
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import make_bet

HIGHEST_FAIR_EDGE = 0.05
"""A bet whose house edge is above this is better skipped."""
LEAST_SAVING: Cents = 50
_ROUNDING_ERROR = 1e-9
_GROUP_NAMES = {
    "hard": "the hardways", "hop": "the hop bets", "horn": "the Horn", "horn-high": "the Horn", "field": "the Field",
    "world": "the World bet", "fire": "the Fire Bet", "repeater": "the Repeater bets",
    **dict.fromkeys(("all-small", "all-tall", "make-em-all"), "Small, Tall and All"),
    **dict.fromkeys(("two", "three", "yo", "twelve", "hi-lo"), "the one-roll bets on 2, 3, 11 and 12"),
    **dict.fromkeys(("pass", "come"), "Pass and Come bets"),
}  # fmt: skip


class BetRecommendation(NamedTuple):
    """What the player should have done about one bet, and what that would have saved on average."""

    bet: BetId
    price: Cents
    """What the bet cost to make, including any vig."""
    saving: float
    fix: BetMistake | None = None
    """The mistake to fix, or None if the bet should be skipped."""
    is_put_bet: bool = False


@dataclass
class Advice:
    """One piece of advice, covering every bet in a group such as the hardways."""

    group: str
    """A name for the group of bets, or empty if it is clearer to list them."""
    first_roll: int
    bets: dict[BetId, None] = field(default_factory=dict)
    """The player's bets that this is about, in the order that they were first decided."""
    amount_bet: Cents = 0
    saved: float = 0
    fix: BetMistake | None = None
    """The costliest example of the mistake to fix, or None if the advice is to skip these bets."""

    @property
    def saving(self) -> Cents:
        """What following the advice would have saved on average, rounded to a cent."""
        return round(self.saved)


class AdviceCollector:
    """A collector that combines the recommendations for single bets into advice for each group of bets."""

    def __init__(self) -> None:
        self._groups: dict[object, Advice] = {}

    def add(self, verdict: BetRecommendation, roll: int) -> None:
        """Add the recommendation for a bet that won or lost on this roll."""
        spot, fix = SPOTS[verdict.bet], verdict.fix
        group = "put bets" if verdict.is_put_bet else _GROUP_NAMES.get(spot.family, "")
        key = (fix.kind, spot.family, SPOTS[fix.better_bet].family) if fix else group or spot.family
        advice = self._groups.get(key) or self._groups.setdefault(key, Advice(group, roll, fix=fix))
        advice.bets[verdict.bet] = None
        advice.amount_bet += verdict.price
        advice.saved += verdict.saving
        if fix and advice.fix and fix.saving > advice.fix.saving:
            advice.fix = fix

    def ranked(self) -> list[Advice]:
        """Return the advice that saves at least LEAST_SAVING, largest saving first."""
        worthwhile = (advice for advice in self._groups.values() if advice.saved + _ROUNDING_ERROR >= LEAST_SAVING)
        return sorted(worthwhile, key=lambda advice: -advice.saved)


@lru_cache(maxsize=4096)
def judge_bets(bets: tuple[BetUnderReview, ...], rules: HouseRules) -> tuple[BetRecommendation, ...]:
    """Return a recommendation for each of these bets that should have been changed or not made at all."""
    return tuple(_verdicts(bets, rules))


def _verdicts(bets: tuple[BetUnderReview, ...], rules: HouseRules) -> Iterator[BetRecommendation]:
    fixes = {misplay.bet: (misplay, misplay.saving) for misplay in find_betting_mistakes(bets, rules)}
    if hops := fixes.get(SEVEN_HOPS[0]):  # one mistake covers all three hop bets
        fixes |= dict.fromkeys(SEVEN_HOPS, (hops[0], hops[1] / len(SEVEN_HOPS)))
    for bet, number, stake, put, is_judged in bets:
        if not is_judged:
            continue
        price = make_bet(bet, stake, rules, number).price
        loss = -expected_value_when_made(bet, number, stake - put, rules) if stake > put else 0
        loss -= expected_value(bet, number, put, rules) if put else 0
        fix, saving = fixes.get(bet, (None, 0))
        # The fix for a put bet also replaces the odds behind it.
        fixed_price = max(price, fix.stake) if fix and fix.kind is BetMistakeKind.PUT_BET else price
        if fix and (loss - saving) / fixed_price <= HIGHEST_FAIR_EDGE + _ROUNDING_ERROR:
            yield BetRecommendation(bet, price, saving, fix)
        elif loss / price > HIGHEST_FAIR_EDGE + _ROUNDING_ERROR:
            yield BetRecommendation(bet, price, loss, is_put_bet=put > 0)
