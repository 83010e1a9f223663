"""Playing a strategy through one session, one roll at a time. The lab's faster engines are tested against this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from craps_tui.rules.bet import Bet
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import StrategyContext, StrategyTurnResult, initial_context, take_turn

DEFAULT_ROLLS = 200
MAX_ROLLS = 100_000
DEFAULT_RUNS = 100_000
MAX_RUNS = 100_000_000
EndReason = Literal["rolls", "goal", "stop", "broke"]


class SessionLimits(NamedTuple):
    """What ends a session: a number of rolls, running out of bankroll, or reaching a goal."""

    rolls: int
    bankroll: Cents
    goal: Cents | None = None


def must_stay_until_decided(bet: Bet, table: Table) -> bool:
    """Return whether a bet has to stay up after a session ends, until it wins or loses.

    That is true of a line or Come bet that has its point, and of a side bet in progress.
    """
    kind = bet.spot.kind
    return (
        not table.state.allows_bets_in(kind.window)
        if kind.is_side_bet
        else kind.rule == "line" and bet.number is not None
    )


def take_down_removable_bets(table: Table) -> Table:
    """Return the table with its bets taken down, except those that must stay, such as a Pass bet with a point."""
    kept = tuple(bet for bet in table.bets if must_stay_until_decided(bet, table))
    return replace(table, bets=kept, rack=table.rack + table.on_felt - sum(bet.price for bet in kept))


class StrategyRunner(NamedTuple):
    """An immutable snapshot of a strategy partway through a session. Methods that advance it return a new snapshot."""

    strategy: Strategy
    moment: StrategyContext
    ended: EndReason | None = None

    @classmethod
    def at_session_start(cls, strategy: Strategy, table: Table) -> "StrategyRunner":
        """Return a runner that has not yet taken a turn at this table."""
        return cls(strategy, initial_context(strategy, table))

    @property
    def table(self) -> Table:
        return self.moment.table

    def bet(self, goal: Cents | None = None) -> tuple["StrategyRunner", StrategyTurnResult | None]:
        """Let the strategy make its bets for the next roll.

        Return the new runner and a record of the turn, if there was one. The session ends instead if the goal is
        reached, the strategy says `stop`, or it can't afford its bets.
        """
        if self.ended:
            return self, None
        if goal is not None and self.table.net >= goal:
            return self.end("goal"), None
        turn = take_turn(self.strategy, self.moment)
        if turn.stops or turn.after.table.rack < 0:
            return self.end("stop" if turn.stops else "broke"), turn
        return self._replace(moment=turn.after), turn

    def end(self, why: EndReason) -> "StrategyRunner":
        """Return the runner with its session ended, and its removable bets taken down."""
        return StrategyRunner(
            self.strategy, self.moment._replace(table=take_down_removable_bets(self.table)), self.ended or why
        )

    def roll(self, throw: Throw) -> "StrategyRunner":
        """Return the runner after a throw."""
        rolled = self._replace(moment=self.moment.after_roll(throw)[0])
        return rolled.end(self.ended) if self.ended else rolled


class SessionRoll(NamedTuple):
    """One roll of a strategy's session: the bets made before it, the dice, and the state afterward."""

    turn: StrategyTurnResult | None
    throw: Throw | None
    """The dice, or None if the session ended before this roll with no bets left to settle."""
    after: StrategyRunner


def play_session(
    strategy: Strategy, rules: HouseRules, run: SessionLimits, throws: Iterable[Throw]
) -> Iterator[SessionRoll]:
    """Play a strategy for one session, and yield each roll.

    After the session ends, rolling continues until bets that can't be taken down are settled.
    """
    runner = StrategyRunner.at_session_start(strategy, new_table(rules, run.bankroll))
    for count, throw in enumerate(throws):
        was_playing = not runner.ended
        runner, turn = (runner.end("rolls"), None) if count == run.rolls else runner.bet(run.goal)
        if runner.ended and not runner.table.bets:
            yield from [SessionRoll(turn, None, runner)] if was_playing else []
            return
        runner = runner.roll(throw)
        yield SessionRoll(turn, throw, runner)


class RecordedDiceResult(NamedTuple):
    """The result of one session on recorded dice. `path` is the net over time, for a chart."""

    rolls: int
    net: Cents
    low: Cents
    high: Cents
    ended: EndReason
    path: list[Cents]


def rolls_per_chart_point(rolls: int) -> int:
    """Return how many rolls apart to record the net, so that a chart has at most 1,000 points."""
    return -(-rolls // 1000)


def play_recorded_dice(
    strategy: Strategy,
    rules: HouseRules,
    run: SessionLimits,
    throws: bytes,
    progress: Callable[[float], None] = lambda share: None,
) -> RecordedDiceResult:
    """Play one session on recorded throws, each an index into THROWS, and return its result."""
    rolls = net = low = high = 0
    ended: EndReason | None = None
    path, every = [0], rolls_per_chart_point(min(len(throws), run.rolls))
    for count, (_, _, runner) in enumerate(play_session(strategy, rules, run, map(THROWS.__getitem__, throws)), 1):
        net, ended = runner.table.net, runner.ended
        rolls, low, high = rolls + (not ended), min(low, net), max(high, net)
        if count % every == 0:
            path.append(net)
            progress(count / len(throws))
    return RecordedDiceResult(rolls, net, low, high, ended or "rolls", path if path[-1] == net else [*path, net])
