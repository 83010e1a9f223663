"""The user interface's state for one game, such as the selected bet and the message being shown."""

from typing import NamedTuple

from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import JournalEntry
from craps_tui.game.seat import YOU
from craps_tui.network.session import Session
from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.rules.table import Table
from craps_tui.tui import remarks
from craps_tui.tui.remarks import Remark

_TRAVELED = {kinds.COME_POINT: "come", kinds.DONT_COME_POINT: "dont-come"}


class RollAwaitingAnimation(NamedTuple):
    """A roll that has been played but not animated yet."""

    before: Table
    entry: JournalEntry
    is_thrown: bool
    shooter: int
    others: dict[int, Table]
    """The other players' tables before the roll, by rail position."""


class BettingState:
    """A game, with the user interface's state for it: the selected bet, the open panel and the latest message."""

    def __init__(self, game: CrapsGame) -> None:
        self.switch_game(game)

    def switch_game(self, game: CrapsGame) -> None:
        """Switch to a game, and reset the selection."""
        self.game, self.session = game, Session(game)
        self.selected: BetId = "pass"
        self.pointed: BetId | None = None
        """The spot under the mouse, or the spot that the arrow keys just moved to."""
        self.pointed_player: int | None = None
        """The rail position of the other player whose chips or rack are under the mouse."""
        self.more_bets = False
        self.message: Remark | None = None
        """The reply to the player's latest move."""
        self.new_roll: RollAwaitingAnimation | None = None
        self.has_results_to_show = False
        """Whether a tournament has just ended, so that its results should open after the animation."""
        self.was_refused = False
        """Whether the latest move was refused."""
        self.has_colored_up = False
        """Whether the latest move ended the session, so that the review should open."""

    @property
    def table(self) -> Table:
        return self.game.table

    def prepare_for_input(self) -> None:
        """Clear the message and the other results of the previous key press or click."""
        self.message = self.pointed = self.pointed_player = self.new_roll = None
        self.has_colored_up = self.was_refused = False

    def play(self, call: str, is_thrown: bool = False) -> JournalEntry:
        """Carry out a request such as "pass 10", and select the bet that it changed."""
        before, shooter = self.table, self.game.shooter
        others = {seat.position: seat.table for seat in self.game.others}
        entry = self.game.call(call)
        self.message, self.new_roll = remarks.describe_call(entry), None
        for event in entry.events:
            if event.kind == "staked" or (event.kind == "moved" and event.bet == self.selected):
                self.selected = event.to or event.bet
        flat = SPOTS[SPOTS[self.selected].flat or self.selected]
        if flat.kind in _TRAVELED and not self.table.stake(flat.id):
            self.selected = _TRAVELED[flat.kind]
        if entry.throw:
            if roll := self.game.latest_roll:  # with the forced bets, and any secret bets
                before, others = roll.tables[YOU], dict(roll.tables)
            self.has_results_to_show = self.game.is_over
            self.new_roll, self.more_bets = (
                RollAwaitingAnimation(before, entry, is_thrown or call == "roll", shooter, others),
                False,
            )
        return entry

    def select(self, bet: BetId) -> None:
        """Select a bet's spot, if this table offers the bet."""
        if is_offered(SPOTS[bet], self.table.rules):
            self.selected = bet
