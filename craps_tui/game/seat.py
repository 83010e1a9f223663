"""A player's seat: their bets, their undo history, and any strategy that is betting for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from craps_tui.calls.history import RecentRolls
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.strategy.memory import StrategyMemory
from craps_tui.strategy.runner import EndReason, StrategyRunner
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import StrategyContext, StrategyTurnResult, TournamentContext, initial_context, take_turn

YOU = 3
"""The player's own position on the rail. Positions count toward the stickman, and this is the closest."""
OTHER_POSITIONS = range(YOU)


@dataclass
class ActiveStrategy:
    """A strategy that is being played, with everything that it remembers."""

    strategy: Strategy
    memory: StrategyMemory
    net_at_start: Cents = 0
    ended: EndReason | None = None
    is_auto_bet: bool = False
    """Whether the strategy is auto-betting for the player, who can still make bets too."""
    is_due: bool = False
    """Whether auto-bet has not taken its turn since the latest roll."""
    is_paused: bool = False
    """Whether auto-bet skips its turns, because the rolls that come next have already been thrown."""
    step: int = 0
    """The position in the undo history of the table that auto-bet's turn left."""
    renewed: tuple[BetId, ...] = ()
    """Bets that the strategy took down and put back in one turn, so their count of hits starts again."""
    renewed_at: int = 0
    """The position in the undo history from which the `renewed` bets count as new."""
    refused: frozenset[str] = frozenset()
    """The strategy's calls that have already been reported as refused."""


class Friend(NamedTuple):
    """Another person in a network game, whose bets arrive from their own computer."""

    name: str
    is_here: bool = False
    is_ready: bool = False


@dataclass
class Seat:
    """One player's money, bets and undo history."""

    steps: list[Table]
    """The table after each call since the latest roll. Undo and redo move `cursor` along this list."""
    position: int = YOU
    cursor: int = 0
    recent: RecentRolls = RecentRolls()  # noqa: RUF009 - it is immutable
    plan: ActiveStrategy | None = None
    friend: Friend | None = None
    number: int = 0
    """The seat's number at a shared table, which is the same in every player's program."""
    tournament: TournamentContext = TournamentContext()  # noqa: RUF009 - it is immutable

    @property
    def table(self) -> Table:
        return self.steps[self.cursor]

    @property
    def name(self) -> str:
        if self.friend:
            return self.friend.name
        return self.plan.strategy.name if self.plan and self.position != YOU else "You"

    @property
    def ended(self) -> EndReason | None:
        """Why the seat's strategy stopped betting, or None if it has not."""
        return self.plan.ended if self.plan else None

    def push_table(self, table: Table) -> None:
        """Make `table` the current state and add it to the undo history. This clears the redo history."""
        self.cursor += 1
        if self.plan and self.cursor <= self.plan.renewed_at < len(self.steps):  # that turn was undone
            self.plan.renewed = ()
        self.steps[self.cursor :] = [table]

    def reset_undo_history(self, table: Table) -> None:
        """Make this table current, with nothing to undo or redo."""
        if self.plan:
            self.plan.memory, self.plan.renewed, self.plan.renewed_at = self._memory(self.plan), (), 0
        self.steps, self.cursor = [table], 0

    def settle(self, roll: Roll) -> Events:
        """Settle the seat's bets on a roll, and return the events."""
        table, events = apply(self.table, roll)
        openings = self.recent.openings.after({bet.id: bet.stake for bet in self.table.bets}, events)
        self.recent = self.recent.after(events)._replace(openings=openings)
        self.reset_undo_history(table)
        if self.plan:
            self.plan.memory = self.plan.memory.after(roll.throw, events, table)
            self.plan.is_due, self.plan.step = self.plan.is_auto_bet and not self.plan.is_paused, 0
        return events

    def start_strategy(self, strategy: Strategy, rolls: Sequence[tuple[Throw, Events]] = ()) -> ActiveStrategy:
        """Start playing a strategy. It sees the given recent rolls, but its net and roll count start at zero."""
        self.plan = ActiveStrategy(strategy, StrategyMemory(), self.table.net)
        start = initial_context(strategy, self._view(self.plan).table, rolls, self.tournament)
        self.plan.memory = start.memory
        return self.plan

    def _view(self, plan: ActiveStrategy) -> StrategyContext:
        table = replace(self.table, buy_ins=self.table.buy_ins + plan.net_at_start)
        return StrategyContext(table, self.recent, self._memory(plan), self.tournament)

    def _memory(self, plan: ActiveStrategy) -> StrategyMemory:
        """Return the strategy's memory, dropping the win counts of bets that were taken down since the last roll."""
        renewed = plan.renewed if self.cursor >= plan.renewed_at else ()
        steps, bets = self.steps[: self.cursor + 1], dict(plan.memory.hits or ())
        return plan.memory.with_win_counts_only_for(
            [bet for bet in bets if bet not in renewed and all(it.stake(bet) for it in steps)]
        )

    def next_strategy_turn(self) -> StrategyTurnResult:
        """Return the bets that the strategy wants next, and update its memory. The caller must make those bets."""
        assert self.plan
        start = self._view(self.plan)
        turn = take_turn(self.plan.strategy, start)
        table, kept = turn.after.table, dict(turn.after.memory.hits or ())
        self.plan.memory = turn.after.memory._replace(hits=self.plan.memory.hits)
        renewed = tuple(bet for bet, _ in start.memory.hits or () if bet not in kept and table.stake(bet))
        if renewed and table.rack >= 0:
            is_a_step = set(table.bets) != set(self.table.bets)
            self.plan.renewed, self.plan.renewed_at = renewed, self.cursor + 1 if is_a_step else self.cursor
        return turn

    def bet(self) -> None:
        """Take a computer player's turn."""
        assert self.plan
        runner = StrategyRunner(self.plan.strategy, self._view(self.plan), self.plan.ended)
        runner = runner.end(runner.ended) if runner.ended else runner.bet()[0]
        self.plan.memory, self.plan.ended = runner.moment.memory, runner.ended
        self.push_table(runner.table)
