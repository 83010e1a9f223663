"""Choosing the betting plan that a player can afford at their table."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules import kinds
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars, round_up
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.built_in import load_built_in_strategy
from craps_tui.strategy.runner import SessionLimits, StrategyRunner
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import StrategyTurnResult

if TYPE_CHECKING:
    from craps_tui.lab.risk_of_ruin import RiskOfRuin

ROLLS_IN_A_SESSION = 2 * ROLLS_AN_HOUR
ACCEPTABLE_CHANCE_OF_RUIN = 0.1
HIGHEST_PLAN_MINIMUM = 500 * DOLLAR
"""The highest table minimum that a plan can be made for. Above it, the exact calculation takes too long."""
PLAN_NAMES = {
    "pass": "the Pass line",
    "pass-single-odds": "the Pass line with single odds",
    "first-visit": "the Pass line, single odds, and the 6 and 8",
}
"""Each plan's strategy name and its bets in words, smallest plan first."""
_PLAINEST = "pass"
_A_POINT = 4


class BettingPlan(NamedTuple):
    """A strategy for a two-hour session at one table, with its risk and cost for one bankroll."""

    strategy: Strategy
    rules: HouseRules
    bankroll: Cents
    chance_of_ruin: float
    """The chance of running out of money during the session."""
    cost_per_hour: float
    bankroll_needed: Cents
    """The smallest bankroll that can afford this plan."""

    @property
    def is_affordable(self) -> bool:
        """Whether the chance of running out of money is acceptably low."""
        return self.chance_of_ruin <= ACCEPTABLE_CHANCE_OF_RUIN

    @property
    def description_text(self) -> str:
        """The plan's bets as a phrase, such as "the Pass line with single odds"."""
        return PLAN_NAMES[self.strategy.name]

    @property
    def rounded_hourly_cost(self) -> Cents:
        """The average cost of an hour, rounded to whole dollars and never less than $1."""
        return max(round(self.cost_per_hour / DOLLAR), 1) * DOLLAR

    @property
    def bet_ids(self) -> tuple[BetId, ...]:
        """The ids of the bets that the plan has on the table while a point is on, such as "pass" and "pass-odds"."""
        return tuple(bet.id for bet in self.table_with_point(_A_POINT).bets)

    @property
    def has_odds(self) -> bool:
        return "pass-odds" in self.bet_ids

    @property
    def has_place_bets(self) -> bool:
        return "place-6" in self.bet_ids

    def likely_net_range(self) -> tuple[Cents, Cents]:
        """Return the 5th and 95th percentiles of a session's net win or loss, in cents."""
        from craps_tui.lab.risk_of_ruin import likely_result_range  # NumPy is slow to import

        return likely_result_range(self.strategy, self.rules, SessionLimits(ROLLS_IN_A_SESSION, self.bankroll))

    def table_with_point(self, point: int | None) -> Table:
        """Return a table that has this point and the plan's bets for it. For None, return the come-out table."""
        return _first_turn(self.strategy, self.rules, point)[0].table

    def next_larger_plan(self) -> "BettingPlan | None":
        """Return the next plan with more bets, or None if this is the largest that the table allows."""
        names = plan_names_allowed_at(self.rules)
        later = names[names.index(self.strategy.name) + 1 :]
        return _evaluate_plan(later[0], self.rules, self.bankroll) if later else None


def describe_plan(strategy: Strategy, rules: HouseRules) -> str:
    """Return sentences that say what a plan's strategy bets and when, with the amounts."""
    coming_out, with_a_point = (_first_turn(strategy, rules, point)[0].table for point in (None, _A_POINT))
    bets = with_a_point.bets[1:]
    later = ["single odds" if bet.spot.flat else f"{dollars(bet.stake)} on the {bet.number}" for bet in bets]
    line = f"Bet {dollars(coming_out.on_felt)} on the Pass line when the puck is OFF"
    if not later:
        return f"{line}, and make no other bets."
    but = " (unless that number is the point)" if any(bet.spot.kind is kinds.PLACE for bet in bets) else ""
    return f"{line}. When it's ON, add {join_words(later)}{but}."


def check_minimum_allows_a_plan(rules: HouseRules) -> None:
    """Raise NotAllowed if the table's minimum is too high to make a plan for."""
    if rules.minimum > HIGHEST_PLAN_MINIMUM:
        raise NotAllowed(
            f"The course covers table minimums up to {dollars(HIGHEST_PLAN_MINIMUM)}. Choose a cheaper table."
        )


def choose_plan(rules: HouseRules, bankroll: Cents) -> BettingPlan:
    """Return the largest plan that the bankroll can afford, or the smallest plan if it can afford none."""
    check_minimum_allows_a_plan(rules)
    plan = _evaluate_plan(_PLAINEST, rules, bankroll)
    while plan.is_affordable and (fuller := plan.next_larger_plan()) and fuller.is_affordable:
        plan = fuller
    return plan


def plan_without_risk_or_cost(name: str, rules: HouseRules, bankroll: Cents) -> BettingPlan:
    """Return the named plan without calculating its risk and cost, which is slow. Those fields are set to zero."""
    return BettingPlan(load_built_in_strategy(name, rules), rules, bankroll, 0, 0, 0)


def plan_names_allowed_at(rules: HouseRules) -> tuple[str, ...]:
    """Return the names of the plans whose bets are all allowed at this table, smallest first."""
    return tuple(
        name for name in PLAN_NAMES if name == _PLAINEST or not _is_refused(load_built_in_strategy(name, rules), rules)
    )


def _is_refused(strategy: Strategy, rules: HouseRules) -> bool:
    turns = (_first_turn(strategy, rules, point)[1] for point in rules.numbers)
    return any(made.refusal for turn in turns if turn for made in turn.calls)


def _first_turn(
    strategy: Strategy, rules: HouseRules, point: int | None
) -> tuple[StrategyRunner, StrategyTurnResult | None]:
    """Play a strategy at a new table until it has bet on this point, or on the come-out roll if `point` is None.

    Return the strategy's runner and its latest turn.
    """
    runner, turn = StrategyRunner.at_session_start(strategy, new_table(rules, LARGEST_AMOUNT)).bet()
    return runner.roll(throw_with_total(point)).bet() if point else (runner, turn)


def throw_with_total(total: int) -> Throw:
    """Return a throw of the dice that has this total."""
    return next(throw for throw in THROWS if throw.total == total)


def _evaluate_plan(name: str, rules: HouseRules, bankroll: Cents) -> BettingPlan:
    ruin = _ruin(name, rules)
    bring = round_up(ruin.smallest_bankroll_for_risk(ACCEPTABLE_CHANCE_OF_RUIN), DOLLAR)
    cost = ruin.loss_per_roll * ROLLS_AN_HOUR
    return BettingPlan(
        load_built_in_strategy(name, rules), rules, bankroll, ruin.chance_of_going_broke(bankroll), cost, bring
    )


@lru_cache(maxsize=16)  # a tenth of a second each, and the course asks for each plan several times
def _ruin(name: str, rules: HouseRules) -> "RiskOfRuin":
    from craps_tui.lab.risk_of_ruin import risk_of_ruin  # NumPy is slow to import

    return risk_of_ruin(load_built_in_strategy(name, rules), rules, ROLLS_IN_A_SESSION)


def visit_result_key(strategy: Strategy, rules: HouseRules) -> str:
    """Return the key under which a practice visit's result is saved, such as "pass at $15"."""
    return f"{strategy.name} at {dollars(rules.minimum)}"
