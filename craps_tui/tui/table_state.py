"""The frozen state that the table's screen draws."""

from typing import NamedTuple

from craps_tui.game.journal import Hand, JournalEntry
from craps_tui.game.standings import Standings
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.input.keymap import Shortcuts
from craps_tui.tui.remarks import LogNote, Remark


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
    # The screen fills in the rest, because no mode knows them.
    chip: Cents | None = None
    shortcuts: Shortcuts = ()
    is_typing: bool = False
    next_roll_in_full: bool = False
