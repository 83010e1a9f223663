"""The base controller, and the controller for typed answers."""

from collections.abc import Callable

from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.tui.remarks import Remark


class Controller:
    """A controller that only watches. Each of the others overrides what it can do."""

    takes_bets = False
    gives_clues = False
    """Whether the felt dims what cannot be bet now, and lists what it has no room to show."""
    asks = False
    """Whether the bar stays open, for an answer."""
    invitation = ""
    """What the empty bar says."""

    def __init__(self, chip: Cents | None = CHIPS[1]) -> None:
        self.chip = chip

    def begin_move(self, key: str) -> bool:
        """Get ready for a key, or with none for a click. True if that key goes on with one that is half typed."""
        return False

    def press(self, key: str) -> None:
        """Obey a key of its own."""

    def touch(self, bet: BetId) -> None:
        """Obey a click on a spot, or Enter."""

    def take_back(self, bet: BetId) -> None:
        """Obey a right click on a spot, or Backspace."""

    def drag(self, bet: BetId, onto: BetId | None) -> None:
        """Obey a bet's being dropped on a spot, or with none on the rail."""

    def touch_chip(self, chip: Cents, is_right_button: bool) -> None:
        """Obey a click on one of the chips under the rail."""

    def touch_rail(self) -> None:
        """Obey a click on the rail."""

    def calls_in(self, text: str) -> list[str]:
        """A line from the bar, as the things to say one after another."""
        return []

    def say(self, call: str) -> None:
        """Obey one of those, or an offer that was clicked."""

    @property
    def pointed(self) -> BetId | None:
        """The spot to outline on the felt."""
        return None

    @property
    def choices(self) -> list[BetId]:
        """The spots that the next key chooses among."""
        return []

    def talk(self, typed: str | None) -> tuple[Remark, ...]:
        """Return any lines to show instead of the mode's. `typed` is the call bar's text, or None if it is closed."""
        return ()


class Answering(Controller):
    asks = True
    invitation = "Your answer"

    def __init__(self, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer = answer

    def calls_in(self, text: str) -> list[str]:
        return [text.strip("; ")]

    def say(self, call: str) -> None:
        self._answer(call)
