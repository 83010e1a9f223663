"""The base class for the table screen's modes, such as play, quiz and replay."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.seat import YOU
from craps_tui.rules.catalog import BetId
from craps_tui.rules.events import net_profit_by_bet
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.tui import remarks
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.view import FeltView, OtherPlayer, other_players_in
from craps_tui.tui.input.keymap import Shortcuts
from craps_tui.tui.table_state import TableState


class Mode(ABC):
    """A mode of the table screen, such as play or replay. It decides which keys work and what is shown."""

    is_over = False
    is_running = False
    """Whether the screen should call `step` on a timer."""

    def __init__(self, betting: BettingState, profile: Profile) -> None:
        self.betting, self.profile = betting, profile
        self._others: tuple[OtherPlayer, ...] = ()

    @property
    @abstractmethod
    def controller(self) -> Controller:
        """The controller that handles the player's keys and clicks right now."""

    @property
    @abstractmethod
    def shortcuts(self) -> Shortcuts:
        """The keys that are active right now."""

    @abstractmethod
    def view(self) -> TableState:
        """Return what the screen should show right now."""

    @property
    def has_something_to_cancel(self) -> bool:
        """Whether something is in progress that Esc should cancel. If not, Esc runs its usual shortcut."""
        return False

    def build_felt_view(
        self, faces: tuple[int, int] | None, lit: Iterable[BetId] = (), shows_results: bool = True
    ) -> FeltView:
        """Return the view of the felt to draw, with the dice showing `faces` and the bets in `lit` highlighted."""
        betting, controller = self.betting, self.controller
        self._others = other_players_in(betting.game, self._others)
        return FeltView(
            betting.table,
            faces,
            results=net_profit_by_bet(betting.game.recent.roll) if shows_results else {},
            selected=betting.selected if controller.takes_bets else None,
            pointed=controller.outlined_bet if betting.pointed_player is None else None,
            lit=frozenset(controller.bets_to_pick_from or lit),
            dims_closed_spots=controller.shows_hints,
            more_bets=betting.more_bets,
            others=self._others,
            has_the_dice=bool(self._others) and betting.game.shooter == YOU,
        )

    def mode_for_input(self, key: str = "") -> "Mode":
        """Return the mode that should handle a key that was just pressed. `key` is empty for a click or a paste."""
        return self

    def handle_unbound_key(self, key: str) -> None:  # noqa: B027 - most modes ignore such keys
        """Handle a key that has no shortcut."""

    def is_auto_step_due(self, seconds: float) -> bool:
        """Return whether the next automatic move is due. `seconds` is the time since this was last called."""
        return True

    def step(self) -> None:  # noqa: B027 - only modes that run by themselves need it
        """Make the next automatic move."""

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> "Mode":
        """Show why a move was refused, and return the mode to continue in."""
        self.betting.message = remarks.explain_refusal(refusal)
        return self


def table_title_variants(setup: Setup) -> tuple[str, ...]:
    """Return the table's name and limits as a title in several lengths, longest first."""
    return f"{setup.title} · {setup.rules}", str(setup.rules), str(setup.rules).removesuffix(" odds")


def latest_dice_faces(game: CrapsGame) -> tuple[int, int] | None:
    """Return the two faces of the latest roll, or None before the first roll."""
    return (throw.first, throw.second) if game.log and (throw := game.log[-1].throw) else None
