"""The Session class, which wraps a game that may belong to a network table. This module opens no connections."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from craps_tui.calls.lines import CHAT_COMMAND, LEAVE_TABLE, REMATCH, split_calls
from craps_tui.game.game import CrapsGame
from craps_tui.rules.refusal import NotAllowed

DEFAULT_PACE = 15
"""The seconds that a shared table waits for other players once the shooter is ready."""
_SAVED_AS = "shared"


class DiceKind(StrEnum):
    """Where a shared table's rolls come from."""

    RANDOM = "random"
    CHOSEN = "chosen"
    REAL = "real"

    @property
    def label(self) -> str:
        return {"random": "random dice", "chosen": "host chose dice", "real": "real dice"}[self]

    @property
    def description(self) -> str:
        return {
            "random": "random dice",
            "chosen": "dice that the host chose, from a seed or a file",
            "real": "real dice that the host types in",
        }[self]


class SharedTableMembership(NamedTuple):
    """The details that a network game saves so that it can reconnect, such as the join code."""

    code: str
    secret: str = ""
    """The token that lets a guest reclaim their seat after reconnecting. The host's is empty."""
    start: int = 0
    """How many rolls the table had made before this game's first roll."""
    url: str = ""
    """The address at which a guest last found the table."""
    interface: str = ""
    """The address that the host last listened on, or empty for every address."""
    port: int = 0
    pace: float | None = None
    guests: tuple[tuple[str, str] | None, ...] = ()
    """In the host's game, the name and token of the guest in each seat."""
    dice: str = ""
    """The DiceKind that was last in use."""
    has_started: bool = False
    """Whether the table's tournament has started, so that nobody can join or leave."""
    rematches: int = 0
    """How many tournaments the table played before this one."""
    bets: Sequence[Mapping[str, Any]] = ()
    """In the host's tournament, the bet changes that counted before each roll, by seat number."""

    @property
    def is_guest(self) -> bool:
        return bool(self.secret)


def membership_of(game: CrapsGame) -> SharedTableMembership | None:
    """Return the details that a network game saved for reconnecting, or None for a solo game."""
    if not (saved := game.extras.get(_SAVED_AS)):
        return None
    return SharedTableMembership(
        **saved | {"guests": tuple(guest and (guest[0], guest[1]) for guest in saved["guests"])}
    )


def save_membership(game: CrapsGame, membership: SharedTableMembership) -> None:
    """Save the details for reconnecting with the game."""
    game.extras[_SAVED_AS] = membership._asdict()
    game.journal.save_state()


def forget_membership(game: CrapsGame) -> None:
    """Delete a game's details for reconnecting, which turns it into a solo game."""
    game.extras.pop(_SAVED_AS, None)
    game.journal.save_state()


class Notice(NamedTuple):
    """An announcement at a shared table, or a line of chat."""

    text: str
    name: str = ""
    """The speaker's name, if the notice is chat."""


class Disconnected(NotAllowed):
    """Raised when the player tries to bet or roll in a network game while disconnected."""


class Session:
    """A wrapper through which a user interface plays a game. It blocks changes to a disconnected network game.

    The subclasses Host and Guest add the connection. Assign a function to `play` to intercept every bet and roll.
    """

    is_connected = False
    """Whether the game is seated at its shared table and has played all of the table's rolls."""
    has_left = False
    """Whether the player chose to leave the shared table."""

    def __init__(self, game: CrapsGame) -> None:
        self.game = game
        self.play: Callable[[str], object] = lambda call: self.game.call(call)  # a rematch replaces the game

    @property
    def is_shared(self) -> bool:
        return _SAVED_AS in self.game.extras

    @property
    def is_guest(self) -> bool:
        membership = membership_of(self.game)
        return membership is not None and membership.is_guest

    @property
    def is_disconnected(self) -> bool:
        """Whether the game belongs to a shared table but is not connected to it."""
        return self.is_shared and not self.is_connected

    @property
    def has_tournament_started(self) -> bool:
        """Whether this is a tournament that has started, so that no more players can join."""
        if not self.game.setup.tournament:
            return False
        membership = membership_of(self.game)
        return membership is None or membership.has_started or self.game.counts.roll > 0

    def split(self, line: str) -> list[str]:
        """Split a line of input into separate requests. A friend's name is never split, even at `;` or `#`."""
        return split_calls(line, [seat.name for seat in self.game.others if seat.friend])

    def is_shared_table_call(self, call: str) -> bool:
        """Return whether the text is a network command (chat, leave or rematch) rather than a request to the dealer."""
        return self.is_shared and any(it.fullmatch(call) for it in (CHAT_COMMAND, LEAVE_TABLE, REMATCH))

    def call(self, text: str) -> str | None:
        """Carry out a bet, a roll or a network command, or raise a Refusal.

        Return the reply to a network command, which may be empty. Return None for anything else.
        """
        if self.is_shared and LEAVE_TABLE.fullmatch(text):
            return self.leave()
        if self.is_shared_table_call(text):
            raise NotAllowed("You aren't connected to your friends right now.")
        # A change now could be made with the missed rolls already known, and a roll would not be the table's.
        if self.is_disconnected and self.game.would_change(text):
            command = "join" if self.is_guest else "host"
            if self.has_tournament_started:
                raise NotAllowed(f'You aren\'t connected to this tournament. Run "craps {command}" to go back.')
            raise Disconnected(
                f'This game belongs to a table with friends. Run "craps {command}" to go back, '
                'or say "leave the table" to play on alone.'
            )
        self.play(text)
        return None

    def leave(self) -> str:
        """Leave a network game permanently, closing the table if this is the host. Return a message for the player."""
        if self.has_tournament_started and not self.game.is_over:
            raise NotAllowed("You can't give up your seat during a tournament. If you quit, your bets still play.")
        left = "You left your friends' table" if self.is_guest else "You closed your table"
        untold = "" if self.is_connected else " Your friends weren't told, because you weren't connected."
        self.has_left = True
        self._forget_table()
        return f"{left}, and now you're playing alone.{untold}"

    def _forget_table(self) -> None:
        keeps_standings = self.has_tournament_started
        forget_membership(self.game)
        if not keeps_standings:
            self.game.setup = self.game.setup.for_playing_alone()
            self.game.journal.save_setup()
            self.game.remove_other_players()
        self.close()

    def send_state_to_friends(self) -> None:
        """Send the player's chips, and whether they are ready, to any friends."""

    def close(self) -> None:
        """Close any network connection. The player can still rejoin later."""
        self.is_connected = False
