"""The plan that suits a player's table and money."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules import kinds
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars, round_up
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.built_in import built_in
from craps_tui.strategy.runner import Run, Runner
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import Turn

if TYPE_CHECKING:
    from craps_tui.lab.evening import Ruin

EVENING = 2 * ROLLS_AN_HOUR
MOST_BROKE = 0.1
HIGHEST_MINIMUM = 500 * DOLLAR
"""The highest table minimum that a plan is made for. Above it the exact figures take too long."""
_WORDINGS = {
    "pass": "the Pass line",
    "pass-single-odds": "the Pass line with single odds",
    "first-visit": "the Pass line, single odds, and the 6 and 8",
}
_PLAINEST = "pass"
_A_POINT = 4


class Plan(NamedTuple):
    """A strategy at one table, with one bankroll, for an evening."""

    strategy: Strategy
    rules: HouseRules
    bankroll: Cents
    broke: float
    cost_per_hour: float
    bring: Cents
    """The least bankroll that the plan fits."""

    @property
    def fits(self) -> bool:
        return self.broke <= MOST_BROKE

    @property
    def in_words(self) -> str:
        return _WORDINGS[self.strategy.name]

    @property
    def hourly(self) -> Cents:
        """The cost of an hour, to the nearest dollar and at least one."""
        return max(round(self.cost_per_hour / DOLLAR), 1) * DOLLAR

    @property
    def spots(self) -> tuple[BetId, ...]:
        return tuple(bet.id for bet in self.table_on(_A_POINT).bets)

    def usual_range(self) -> tuple[Cents, Cents]:
        """The nets that nine evenings in ten end between."""
        from craps_tui.lab.evening import usual_range  # with NumPy

        return usual_range(self.strategy, self.rules, Run(EVENING, self.bankroll))

    def table_on(self, point: int | None) -> Table:
        """The table with the plan's bets, when a new shooter is coming out, or has just set a point."""
        return _first_turn(self.strategy, self.rules, point)[0].table

    def fuller(self) -> "Plan | None":
        """The next plan up, if this table has one."""
        names = _plans_at(self.rules)
        later = names[names.index(self.strategy.name) + 1 :]
        return _priced(later[0], self.rules, self.bankroll) if later else None


def orders_of(strategy: Strategy, rules: HouseRules) -> str:
    """What one of the plans bets and when, with the amounts."""
    coming_out, with_a_point = (_first_turn(strategy, rules, point)[0].table for point in (None, _A_POINT))
    bets = with_a_point.bets[1:]
    later = ["single odds" if bet.spot.flat else f"{dollars(bet.stake)} on the {bet.number}" for bet in bets]
    line = f"{dollars(coming_out.on_felt)} on the Pass line at every come-out"
    if not later:
        return f"{line}, and nothing else."
    but = ", unless it is the point; once up, they stay" if any(bet.spot.kind is kinds.PLACE for bet in bets) else ""
    return f"{line}. With a point on, {listed(later)}{but}."


def check_minimum(rules: HouseRules) -> None:
    if rules.minimum > HIGHEST_MINIMUM:
        raise NotAllowed(f"A plan is made for a minimum of up to {dollars(HIGHEST_MINIMUM)}. Choose a cheaper table.")


def plan_for(rules: HouseRules, bankroll: Cents) -> Plan:
    """The fullest plan that fits, or the plainest if none does."""
    check_minimum(rules)
    plan = _priced(_PLAINEST, rules, bankroll)
    while plan.fits and (fuller := plan.fuller()) and fuller.fits:
        plan = fuller
    return plan


def _plans_at(rules: HouseRules) -> tuple[str, ...]:
    """The names of the plans whose every bet this table takes, the plainest first."""
    return tuple(name for name in _WORDINGS if name == _PLAINEST or not _is_refused(built_in(name, rules), rules))


def _is_refused(strategy: Strategy, rules: HouseRules) -> bool:
    turns = (_first_turn(strategy, rules, point)[1] for point in rules.numbers)
    return any(made.refusal for turn in turns if turn for made in turn.calls)


def _first_turn(strategy: Strategy, rules: HouseRules, point: int | None) -> tuple[Runner, Turn | None]:
    """The turn of a new shooter's come-out, or the one after that has set a point."""
    runner, turn = Runner.starting(strategy, new_table(rules, LARGEST_AMOUNT)).bet()
    return runner.roll(throw_of(point)).bet() if point else (runner, turn)


def throw_of(total: int) -> Throw:
    return next(throw for throw in THROWS if throw.total == total)


def _priced(name: str, rules: HouseRules, bankroll: Cents) -> Plan:
    ruin = _ruin(name, rules)
    bring = round_up(ruin.least_bankroll(MOST_BROKE), DOLLAR)
    cost = ruin.loss_per_roll * ROLLS_AN_HOUR
    return Plan(built_in(name, rules), rules, bankroll, ruin.chance_with(bankroll), cost, bring)


@lru_cache(maxsize=16)
def _ruin(name: str, rules: HouseRules) -> "Ruin":
    from craps_tui.lab.evening import ruin  # with NumPy

    return ruin(built_in(name, rules), rules, EVENING)


def visit_name(strategy: Strategy, rules: HouseRules) -> str:
    """What a visit is recorded under. At another minimum every amount is different."""
    return f"{strategy.name} at {dollars(rules.minimum)}"
