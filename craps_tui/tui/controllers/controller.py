"""The base controller, and the controller for typed answers."""

from collections.abc import Callable

from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.tui.remarks import Remark


class Controller:
    """The base input handler for the table. It ignores all input, and subclasses override what they support."""

    takes_bets = False
    shows_hints = False
    """Whether the felt dims bets that can't be made now, and lists chips that it has no room to show."""
    wants_answer = False
    """Whether the call bar stays open for the player to type an answer."""
    placeholder = ""
    """The placeholder text in the empty call bar."""

    def __init__(self, chip: Cents | None = CHIPS[1]) -> None:
        self.chip = chip

    def prepare_for_input(self, key: str) -> bool:
        """Prepare for a key, or for a click if `key` is empty.

        Return whether it continues a half-typed key sequence.
        """
        return False

    def handle_key(self, key: str) -> None:
        """Handle a key press that is in this controller's shortcuts."""

    def click_spot(self, bet: BetId) -> None:
        """Handle a click on a spot, or Enter on the selected spot."""

    def remove_chip(self, bet: BetId) -> None:
        """Handle a right click on a spot, or Backspace on the selected spot."""

    def drag(self, bet: BetId, onto: BetId | None) -> None:
        """Handle a bet that is dragged onto another spot, or onto the rail if `onto` is None."""

    def click_chip(self, chip: Cents, is_right_button: bool) -> None:
        """Handle a click on one of the chips below the rail."""

    def click_rail(self) -> None:
        """Handle a click on the rail."""

    def split_into_calls(self, text: str) -> list[str]:
        """Split a line that the player typed into separate requests to the dealer."""
        return []

    def submit_call(self, call: str) -> None:
        """Carry out a request to the dealer, such as "pass 10", that the player typed or clicked."""

    @property
    def outlined_bet(self) -> BetId | None:
        """The spot to outline on the felt."""
        return None

    @property
    def bets_to_pick_from(self) -> list[BetId]:
        """The bets that the player can pick with the next key press."""
        return []

    def prompt_remarks(self, typed: str | None) -> tuple[Remark, ...]:
        """Return any prompts to show in place of the dealer's usual messages.

        `typed` is the text in the input bar, or None if the bar is closed.
        """
        return ()


class TypedAnswerController(Controller):
    """A controller that only passes a typed answer to a function."""

    wants_answer = True
    placeholder = "Your answer"

    def __init__(self, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer = answer

    def split_into_calls(self, text: str) -> list[str]:
        return [text.strip("; ")]

    def submit_call(self, call: str) -> None:
        self._answer(call)
