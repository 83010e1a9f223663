"""What the table's screen asks of a mode."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from craps_tui.game.game import Game, Setup
from craps_tui.rules.catalog import BetId
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.banner import Banner
from craps_tui.tui.felt.view import ByHand
from craps_tui.tui.input.keymap import Shortcuts
from craps_tui.tui.remarks import LogNote, Remark


class Display(NamedTuple):
    """All that a mode has to show, beside its game."""

    titles: tuple[str, ...]
    """Wordings for the top line, longest first."""
    talk: tuple[Remark, ...]
    """What the table says, a line each."""
    faces: tuple[int, int] | None = None
    card: tuple[str, ...] = ()
    """A lesson's or a drill's text, which takes the place of the log."""
    needs_chips: bool = True
    """Whether the chips to bet with matter more than room for the card."""
    lit: tuple[BetId, ...] = ()
    shows_results: bool = True
    shows_money: bool = True
    """Whether the rack is counted. A drill's is bottomless."""
    shows_whole_table: bool = False
    banner: Banner | None = None
    by_hand: ByHand | None = None
    badge: str = ""
    """A word for the top line, where this could be taken for the live table."""
    notes: tuple[LogNote, ...] = ()
    is_set: bool = False
    seconds_left: int | None = None


class Mode(ABC):
    """A use of the felt. Its own keys are Shortcuts that run its methods."""

    is_over = False
    is_running = False
    """Whether it moves by itself, through `step`."""
    opens: str | None = None
    """The name of a screen that the latest move is to open."""

    def __init__(self, betting: Betting, profile: Profile) -> None:
        self.betting, self.profile = betting, profile

    @property
    @abstractmethod
    def controller(self) -> Controller:
        """The way that bets are made just now."""

    @property
    @abstractmethod
    def shortcuts(self) -> Shortcuts:
        """The keys that mean something just now."""

    @abstractmethod
    def display(self) -> Display:
        """What to show just now."""

    def interrupted(self, key: str = "") -> "Mode":
        """The mode that deals with a key, or with a click or paste, that has just come."""
        return self

    def other_key(self, key: str) -> None:  # noqa: B027 - most modes let it pass
        """Answer a key that has no shortcut."""

    def is_due(self, seconds: float) -> bool:
        """Whether to step, told how long it has been since it was last asked."""
        return True

    def step(self) -> None:  # noqa: B027 - only for a mode that runs
        """Make one move of its own."""

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> "Mode":
        """Say why not, and give the mode to go on in."""
        self.betting.message = remarks.refused(refusal)
        return self


def titles_of(setup: Setup) -> tuple[str, ...]:
    return f"{setup.title} · {setup.rules}", str(setup.rules), str(setup.rules).removesuffix(" odds")


def latest_faces(game: Game) -> tuple[int, int] | None:
    return (throw.first, throw.second) if game.log and (throw := game.log[-1].throw) else None
