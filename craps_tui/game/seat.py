"""One player's place at the table. A strategy may play it: always another player's, and your own in autoplay.

The lab is imported only where a strategy plays, so that a table without one opens sooner.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from craps_tui.calls.history import Recent
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table

if TYPE_CHECKING:
    from craps_tui.strategy.memory import Memory
    from craps_tui.strategy.runner import Ending
    from craps_tui.strategy.syntax import Strategy
    from craps_tui.strategy.turn import Moment, Turn

YOU = 3
"""Your position. They count along the rail towards the stickman, and yours is next to him."""
OTHER_POSITIONS = range(YOU)


@dataclass
class Plan:
    """A strategy as one seat is playing it."""

    strategy: "Strategy"
    memory: "Memory"
    net_at_start: Cents = 0
    ended: "Ending | None" = None
    is_standing: bool = False
    """Whether it is your own standing orders, which the dealer follows between your bets."""
    is_due: bool = False
    """Whether those have yet to take their turn since the latest roll."""
    step: int = 0
    """The step of the table that their turn made."""
    renewed: tuple[BetId, ...] = ()
    """The bets with hits that its turn took down and put up again, which no step of the table shows."""
    renewed_at: int = 0
    """The step from which they are new bets."""
    refused: frozenset[str] = frozenset()
    """The calls of standing orders that the dealer has said that he cannot make."""


class Friend(NamedTuple):
    """A person at a shared table, whose bets are made in a program of their own."""

    name: str
    is_here: bool = False
    is_set: bool = False


@dataclass
class Seat:
    steps: list[Table]
    """The tables since the latest roll; undo and redo move the cursor along them."""
    position: int = YOU
    cursor: int = 0
    recent: Recent = Recent()  # noqa: RUF009 - it is immutable
    plan: Plan | None = None
    friend: Friend | None = None

    @property
    def table(self) -> Table:
        return self.steps[self.cursor]

    @property
    def name(self) -> str:
        if self.friend:
            return self.friend.name
        return self.plan.strategy.name if self.plan and self.position != YOU else "You"

    @property
    def ended(self) -> "Ending | None":
        return self.plan.ended if self.plan else None

    def step_to(self, table: Table) -> None:
        self.cursor += 1
        if self.plan and self.cursor <= self.plan.renewed_at < len(self.steps):  # that turn was undone
            self.plan.renewed = ()
        self.steps[self.cursor :] = [table]

    def stand_at(self, table: Table) -> None:
        """Make this table the only step, so that nothing before it can be undone."""
        if self.plan:
            self.plan.memory, self.plan.renewed, self.plan.renewed_at = self._memory(self.plan), (), 0
        self.steps, self.cursor = [table], 0

    def settle(self, roll: Roll) -> Events:
        table, events = apply(self.table, roll)
        self.stand_at(table)
        self.recent = self.recent.after(events)
        if self.plan:
            self.plan.memory = self.plan.memory.after(roll.throw, events, table)
            self.plan.is_due, self.plan.step = self.plan.is_standing, 0
        return events

    def follow(self, strategy: "Strategy", throws: Sequence[Throw] = ()) -> Plan:
        """Begin to play a strategy. It sees the game's latest throws, but its net and its counts start now."""
        from craps_tui.strategy.memory import Memory
        from craps_tui.strategy.turn import opening

        self.plan = Plan(strategy, Memory(), self.table.net)
        start = opening(strategy, self._moment(self.plan).table, throws, self.recent.roll)
        self.plan.memory = start.memory
        return self.plan

    def _moment(self, plan: Plan) -> "Moment":
        from craps_tui.strategy.turn import Moment

        table = replace(self.table, buy_ins=self.table.buy_ins + plan.net_at_start)
        return Moment(table, self.recent, self._memory(plan))

    def _memory(self, plan: Plan) -> "Memory":
        """A plan keeps its hits as the roll left them, since an undo can bring back a bet that has come down."""
        renewed = plan.renewed if self.cursor >= plan.renewed_at else ()
        steps, bets = self.steps[: self.cursor + 1], dict(plan.memory.hits or ())
        return plan.memory.with_hits_of(
            [bet for bet in bets if bet not in renewed and all(it.stake(bet) for it in steps)]
        )

    def next_turn(self) -> "Turn":
        """What the strategy would do now, for a player whose bets have to be made as calls."""
        from craps_tui.strategy.turn import take_turn

        assert self.plan
        start = self._moment(self.plan)
        turn = take_turn(self.plan.strategy, start)
        table, kept = turn.after.table, dict(turn.after.memory.hits or ())
        self.plan.memory = turn.after.memory._replace(hits=self.plan.memory.hits)
        renewed = tuple(bet for bet, _ in start.memory.hits or () if bet not in kept and table.stake(bet))
        if renewed and table.rack >= 0:
            is_a_step = set(table.bets) != set(self.table.bets)
            self.plan.renewed, self.plan.renewed_at = renewed, self.cursor + 1 if is_a_step else self.cursor
        return turn

    def bet(self) -> None:
        """Take another player's turn, as the lab's runner takes it."""
        from craps_tui.strategy.runner import Runner

        assert self.plan
        runner = Runner(self.plan.strategy, self._moment(self.plan), self.plan.ended)
        runner = runner.end(runner.ended) if runner.ended else runner.bet()[0]
        self.plan.memory, self.plan.ended = runner.moment.memory, runner.ended
        self.step_to(runner.table)
