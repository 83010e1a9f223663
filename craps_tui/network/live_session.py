"""The behavior that the host's and the guests' sessions have in common."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import ceil
from time import monotonic

from craps_tui.calls.dealer import filter_refusal_suggestions, parse_call_in_context
from craps_tui.calls.lines import CHAT_COMMAND, LEAVE_TABLE, REMATCH
from craps_tui.calls.phrases import DealerQuestion, NonBettingRequest
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import JournalEntry
from craps_tui.game.seat import YOU, Friend, Seat
from craps_tui.game.tournament import TOURNAMENT_OVER
from craps_tui.network.messages import LONGEST_CHAT
from craps_tui.network.room import LONGEST_NAME, SEAT_COUNT
from craps_tui.network.session import (
    DiceKind,
    Notice,
    Session,
    SharedTableMembership,
    forget_membership,
    membership_of,
    save_membership,
)
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table, new_table


def parse_player_name(text: str) -> str:
    """Return a player's name with its spacing tidied. Raise NotUnderstood if it is empty or too long."""
    if not 0 < len(name := " ".join(printable(text).split())) <= LONGEST_NAME:
        raise NotUnderstood(f"Enter a name of 1 to {LONGEST_NAME} characters.")
    return name


class LiveSession(Session, ABC):
    """The base class of Host and Guest. To use one, set `play`, `on_notice` and `on_change`, and then await `run`."""

    has_real_dice = False
    """Whether this player throws real dice for the table."""
    join_address = ""
    """The address and code that friends join with. Only the host has one."""
    is_published = True
    """Whether every change has been sent to the other players."""
    lost_at: float | None = None
    """When a guest lost the connection to the host, or None while connected."""

    def __init__(self, game: CrapsGame, name: str) -> None:
        super().__init__(game)
        membership = membership_of(game)
        assert membership
        self.name, self.membership = name, membership
        self.on_notice: Callable[[Notice], None] = lambda notice: None
        self.on_change: Callable[[], None] = lambda: None
        self.replace_game: Callable[[Setup], CrapsGame] = CrapsGame
        """The function that closes the current game and starts the game for a rematch."""
        self.seat_number, self.is_ready = 0, False
        self.auto_roll_time: float | None = None
        """When the dice will roll without waiting for the players who are not ready."""
        self._throws: list[int] = []
        self._hand_starts = {0}
        """The number of this game's rolls that came before each hand."""
        for entry in game.journal.entries():
            self._remember_roll(entry)
        self._next_second: asyncio.TimerHandle | None = None
        self._closed = asyncio.Event()

    @property
    def roll(self) -> int:
        """The number of the latest roll that this player has played, counting from the host's first roll."""
        return self.membership.start + len(self._throws)

    @property
    def dice_kind(self) -> DiceKind | None:
        """The kind of dice in use, or None if a new guest has not been told yet."""
        return DiceKind(self.membership.dice) if self.membership.dice else None

    @property
    def seconds_left(self) -> int | None:
        return None if self.auto_roll_time is None else max(ceil(self.auto_roll_time - monotonic()), 0)

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def close(self) -> None:
        super().close()
        self._closed.set()

    def call(self, text: str) -> str | None:
        if self.is_closed or LEAVE_TABLE.fullmatch(text):
            return super().call(text)
        if to_friends := CHAT_COMMAND.fullmatch(text):
            self._speak(to_friends[1].lower(), printable(to_friends[2]).strip())
            return ""
        if REMATCH.fullmatch(text):
            self.start_rematch()
            return ""
        game, before = self.game, self.game.table
        with filter_refusal_suggestions(before, game.recent):
            phrase = parse_call_in_context(text, before, game.recent)
        if phrase == DealerQuestion("dice"):
            if game.shooter != YOU:
                self.on_notice(Notice("You can pass the dice only when you are the shooter."))
            self.pass_the_dice()
            return ""
        if phrase is NonBettingRequest.ROLL or isinstance(phrase, Roll):
            if game.is_over:
                raise NotAllowed(f'{TOURNAMENT_OVER} The host can say "rematch" to play again.')
            self.ask_to_roll(phrase)
            return None
        super().call(text)
        if game.table is not before:
            self.is_ready = False
            self.send_state_to_friends()
        return None

    def _speak(self, verb: str, text: str) -> None:
        if verb == "free":
            self.free_seat(text)
        elif 0 < len(text) <= LONGEST_CHAT:
            self.chat(text)
        else:
            raise NotUnderstood(f'Say up to {LONGEST_CHAT} characters, as in "say good luck".')

    def ask_to_roll(self, roll: Roll | NonBettingRequest) -> None:
        """Mark the player as ready for the next roll. Raise NotAllowed if they typed the dice themselves."""
        if isinstance(roll, Roll):
            raise NotAllowed('Only the host rolls the dice here. Say "roll" when you\'re ready.')
        self.is_ready = True
        self.send_state_to_friends()

    def free_seat(self, name: str) -> None:
        """Remove the guest with this name from the table. Raise NotAllowed for anyone but the host."""
        raise NotAllowed("Only the host can free a seat.")

    def start_rematch(self) -> None:
        """Start another tournament with the same players. Raise NotAllowed for anyone but the host."""
        raise NotAllowed("Only the host can start a rematch.")

    def _switch_to_rematch(self, rematches: int) -> None:
        """Start a new game for a tournament rematch, keeping the same seat. The finished game stays saved."""
        old = self.game
        forget_membership(old)
        self.game = self.replace_game(old.setup)
        self.game.dice = old.dice
        self._throws, self._hand_starts, self.is_ready = [], {0}, False
        self._save(self.membership._replace(has_started=False, rematches=rematches, bets=()))
        self.on_notice(Notice("The host has set up a rematch. Everyone has a full bankroll again."))

    def rail_position_of(self, seat_number: int) -> int:
        """Convert a seat number to a position on this player's screen, where they are always next to the stickman."""
        return (YOU + self.seat_number - seat_number) % SEAT_COUNT

    def seat_number_at(self, position: int) -> int:
        """Convert a position in the row of players on this screen to the seat number that the host uses.

        The two differ because every player sees themselves in the same position.
        """
        return (YOU + self.seat_number - position) % SEAT_COUNT

    def _save(self, membership: SharedTableMembership) -> None:
        self.membership = membership
        save_membership(self.game, membership)

    def _play_roll(self, call: str) -> None:
        """Apply a roll from the host to this player's game."""
        self.is_ready = False
        self.play(call)
        self._remember_roll(self.game.log[-1])

    def _remember_roll(self, entry: JournalEntry) -> None:
        if entry.throw:
            self._throws.append(THROWS.index(entry.throw))
            if any(event.kind == "seven-out" for event in entry.events):
                self._hand_starts.add(len(self._throws))

    def _update_friends(self, friends: Mapping[int, tuple[Friend, Table]], shooter: int) -> None:
        """Update the other players in the game to match `friends`, which is keyed by seat number."""
        game, wanted = self.game, {self.rail_position_of(number): each for number, each in friends.items()}
        for seat in () if game.setup.tournament and game.counts.roll else game.others[:]:
            if seat.position not in wanted or wanted[seat.position][0].name != seat.name:
                game.remove_player(seat)
        seats = {seat.position: seat for seat in game.others}
        for position, (friend, table) in wanted.items():
            if position not in seats:
                start = new_table(game.setup.rules, game.setup.bankroll) if game.setup.tournament else table
                game.add_seat(Seat([start], position, friend=friend))
                seats[position] = game.others[-1]
            seat = seats[position]
            seat.friend = friend
            if table != seat.table:
                game.standings = game.standings.with_net_adjusted(position, table.net - seat.table.net)
                seat.cursor = 0
                seat.push_table(table)
        for seat in game.seats:
            seat.number = self.seat_number_at(seat.position)
        game.shooter = self.rail_position_of(shooter)
        self._tick()

    def _tick(self) -> None:
        """Call `on_change` now, and then once a second while a countdown is running."""
        if self._next_second:
            self._next_second.cancel()
        if self.auto_roll_time and self.seconds_left:
            self._next_second = asyncio.get_running_loop().call_later(
                (self.auto_roll_time - monotonic()) % 1, self._tick
            )
        self.on_change()

    @abstractmethod
    def chat(self, text: str) -> None:
        """Send a line of chat to everyone at the table."""

    @abstractmethod
    def pass_the_dice(self) -> None:
        """Give the dice to the next player, if this player is the shooter."""

    @abstractmethod
    async def run(self) -> None:
        """Stay connected to the other players until the session is closed."""
