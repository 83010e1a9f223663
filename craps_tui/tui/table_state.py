"""The immutable description of everything that the table screen draws."""

from collections.abc import Mapping
from typing import NamedTuple

from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Hand, JournalEntry
from craps_tui.game.standings import Standings
from craps_tui.game.tournament import Standing
from craps_tui.game.tournament_narration import describe_lead, describe_rolls_left
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.input.keymap import Shortcuts
from craps_tui.tui.remarks import LogNote, Remark

_LAST_ROLLS = 5


class Scoreboard(NamedTuple):
    """What the table's screen shows of a tournament."""

    rolls_left: str
    standings: tuple[tuple[int, Standing], ...]
    """Each player's rail position and standing, best first."""
    lead: str
    tables: Mapping[int, Table]
    """Everyone's table by rail position during the last five rolls, and otherwise empty."""
    is_last_roll: bool


def scoreboard_of(game: CrapsGame) -> Scoreboard | None:
    """Return the scoreboard of a tournament, or None for an ordinary game."""
    if (left := game.rolls_left) is None:
        return None
    standings = tuple(
        (seat.position, it._replace(name=game.display_name(seat))) for seat, it in game.tournament_standings()
    )
    tables = {seat.position: seat.table for seat in game.seats} if 0 < left <= _LAST_ROLLS else {}
    return Scoreboard(describe_rolls_left(game), standings, describe_lead(game), tables, left == 1)


class TableState(NamedTuple):
    """Everything on the table's screen at one moment."""

    felt: FeltView
    titles: tuple[str, ...]
    """Wordings for the top line, longest first. The first that fits is shown."""
    talk: tuple[Remark, ...]
    """The lines under the felt, where the dealer speaks."""
    badge: str = ""
    """A warning in the top line, such as REPLAY or NOT SAVED."""
    card: tuple[str, ...] = ()
    """The text of a lesson or a question, shown in place of the roll log."""
    needs_chips: bool = True
    """Whether to show the chips to bet with even if that leaves less room for the card."""
    rolls: tuple[JournalEntry, ...] = ()
    notes: tuple[LogNote, ...] = ()
    hands: tuple[Hand, ...] = ()
    standings: Standings = Standings()
    scoreboard: Scoreboard | None = None
    # The screen fills in the rest, because no mode knows them.
    chip: Cents | None = None
    shortcuts: Shortcuts = ()
    is_typing: bool = False
    next_roll_in_full: bool = False
