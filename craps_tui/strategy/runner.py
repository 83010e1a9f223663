"""The plain runner: one run over the real engine. The fast paths are tested against it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from craps_tui.rules.bet import Bet
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import Moment, Turn, opening, take_turn

DEFAULT_ROLLS, MOST_ROLLS = 200, 100_000
DEFAULT_RUNS, MOST_RUNS = 100_000, 100_000_000
Ending = Literal["rolls", "goal", "stop", "broke"]


class Run(NamedTuple):
    rolls: int
    bankroll: Cents
    goal: Cents | None = None


def is_played_out(bet: Bet, table: Table) -> bool:
    """At the end of a run: a flat bet that has its number, or a side bet that is under way."""
    kind = bet.spot.kind
    return not table.state.admits(kind.window) if kind.is_side_bet else kind.rule == "line" and bet.number is not None


def closed(table: Table) -> Table:
    """With all else taken down, at its price."""
    kept = tuple(bet for bet in table.bets if is_played_out(bet, table))
    return replace(table, bets=kept, rack=table.rack + table.on_felt - sum(bet.price for bet in kept))


class Runner(NamedTuple):
    """A strategy at one moment of its run."""

    strategy: Strategy
    moment: Moment
    ended: Ending | None = None

    @classmethod
    def starting(cls, strategy: Strategy, table: Table) -> "Runner":
        return cls(strategy, opening(strategy, table))

    @property
    def table(self) -> Table:
        return self.moment.table

    def bet(self, goal: Cents | None = None) -> tuple["Runner", Turn | None]:
        """Test the goal, take the turn, honour `stop`, and test for going broke."""
        if self.ended:
            return self, None
        if goal is not None and self.table.net >= goal:
            return self.end("goal"), None
        turn = take_turn(self.strategy, self.moment)
        if turn.stops or turn.after.table.rack < 0:
            return self.end("stop" if turn.stops else "broke"), turn
        return self._replace(moment=turn.after), turn

    def end(self, why: Ending) -> "Runner":
        return Runner(self.strategy, self.moment._replace(table=closed(self.table)), self.ended or why)

    def roll(self, throw: Throw) -> "Runner":
        rolled = self._replace(moment=self.moment.after_roll(throw)[0])
        return rolled.end(self.ended) if self.ended else rolled


class Played(NamedTuple):
    """One roll of a run."""

    turn: Turn | None
    throw: Throw | None
    """None where the run ended with nothing to play out."""
    after: Runner


def play_run(strategy: Strategy, rules: HouseRules, run: Run, throws: Iterable[Throw]) -> Iterator[Played]:
    """The throws after the run's end play its bets out, as far as they go."""
    runner = Runner.starting(strategy, new_table(rules, run.bankroll))
    for count, throw in enumerate(throws):
        was_playing = not runner.ended
        runner, turn = (runner.end("rolls"), None) if count == run.rolls else runner.bet(run.goal)
        if runner.ended and not runner.table.bets:
            yield from [Played(turn, None, runner)] if was_playing else []
            return
        runner = runner.roll(throw)
        yield Played(turn, throw, runner)


class Replay(NamedTuple):
    rolls: int
    net: Cents
    low: Cents
    high: Cents
    ended: Ending
    path: list[Cents]


def replay(strategy: Strategy, rules: HouseRules, run: Run, throws: bytes, progress: Callable[[float], None]) -> Replay:
    """One run on recorded throws, each a place in THROWS."""
    rolls = net = low = high = 0
    ended: Ending | None = None
    path, every = [0], -(-min(len(throws), run.rolls) // 1000)
    for count, (_, _, runner) in enumerate(play_run(strategy, rules, run, map(THROWS.__getitem__, throws)), 1):
        net, ended = runner.table.net, runner.ended
        rolls, low, high = rolls + (not ended), min(low, net), max(high, net)
        if count % every == 0:
            path.append(net)
            progress(count / len(throws))
    return Replay(rolls, net, low, high, ended or "rolls", path if path[-1] == net else [*path, net])
