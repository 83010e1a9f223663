"""A player's attention at one game: the spot that is selected, the panel on show, and the table's latest answer."""

from typing import NamedTuple

from craps_tui.game.game import Game
from craps_tui.game.journal import Entry
from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.rules.table import Table
from craps_tui.tui import remarks
from craps_tui.tui.remarks import Remark

_TRAVELED = {kinds.COME_POINT: "come", kinds.DONT_COME_POINT: "dont-come"}


class NewRoll(NamedTuple):
    """A roll that the player has yet to be shown."""

    before: Table
    entry: Entry
    is_thrown: bool
    shooter: int
    others: dict[int, Table]
    """The other players' tables before it, by position."""


class Betting:
    def __init__(self, game: Game) -> None:
        self.sit_at(game)

    def sit_at(self, game: Game) -> None:
        self.game = game
        self.selected: BetId = "pass"
        self.pointed: BetId | None = None
        self.pointed_player: int | None = None
        """The position of another player whose chips or rack are pointed at."""
        self.more_bets = False
        self.message: Remark | None = None
        """The answer to the latest move."""
        self.new_roll: NewRoll | None = None
        self.has_colored_up = False
        """Whether the latest move ended the session, so that the review should open."""

    @property
    def table(self) -> Table:
        return self.game.table

    def begin_move(self) -> None:
        self.message = self.pointed = self.pointed_player = self.new_roll = None
        self.has_colored_up = False

    def play(self, call: str, is_thrown: bool = False) -> Entry:
        """Make a call, and let the selection follow its chips."""
        before, shooter = self.table, self.game.shooter
        others = {seat.position: seat.table for seat in self.game.others}
        entry = self.game.call(call)
        self.message, self.new_roll = remarks.about(entry), None
        for event in entry.events:
            if event.kind == "staked" or (event.kind == "moved" and event.bet == self.selected):
                self.selected = event.to or event.bet
        flat = SPOTS[SPOTS[self.selected].flat or self.selected]
        if flat.kind in _TRAVELED and not self.table.stake(flat.id):
            self.selected = _TRAVELED[flat.kind]
        if entry.throw:
            self.new_roll, self.more_bets = NewRoll(before, entry, is_thrown or call == "roll", shooter, others), False
        return entry

    def select(self, bet: BetId) -> None:
        if is_offered(SPOTS[bet], self.table.rules):
            self.selected = bet
