"""One player's part at a shared table: all that a host and a guest have in common."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import ceil
from time import monotonic
from typing import NamedTuple

from craps_tui.calls.dealer import advising, hear
from craps_tui.calls.lines import TO_FRIENDS
from craps_tui.calls.phrases import Question, Request
from craps_tui.game.game import Game
from craps_tui.game.seat import YOU, Friend, Seat
from craps_tui.network.messages import LONGEST_CHAT
from craps_tui.network.room import LONGEST_NAME, PLACES
from craps_tui.rules.actions import Roll
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table


class Notice(NamedTuple):
    text: str
    name: str = ""
    """Who said it, if it is chat."""


def read_name(text: str) -> str:
    if not 0 < len(name := " ".join(printable(text).split())) <= LONGEST_NAME:
        raise NotUnderstood(f"A name is 1 to {LONGEST_NAME} characters. Give a short one.")
    return name


class Session(ABC):
    """Whoever shows it sets `play`, `tell` and `changed`, and then awaits `run`."""

    has_real_dice = False
    join_by = ""
    """The address for friends, which only the host knows."""
    is_sent = True
    """Whether the others have been told all that there is to tell."""
    lost_at: float | None = None
    """When a guest first missed the host, if it has not been found since."""

    def __init__(self, game: Game, name: str) -> None:
        assert game.shared
        self.game, self.name, self.shared = game, name, game.shared
        self.play: Callable[[str], object] = game.call
        self.tell: Callable[[Notice], None] = lambda notice: None
        self.changed: Callable[[], None] = lambda: None
        self.place, self.is_set = 0, False
        self.dice_go_at: float | None = None
        self._next_second: asyncio.TimerHandle | None = None
        self._ended = asyncio.Event()

    @property
    def roll(self) -> int:
        """How many of the table's rolls this game has played, or came after."""
        return self.shared.start + self.game.counts.roll

    @property
    def seconds_left(self) -> int | None:
        return None if self.dice_go_at is None else max(ceil(self.dice_go_at - monotonic()), 0)

    @property
    def is_over(self) -> bool:
        return self._ended.is_set()

    def end(self) -> None:
        self.game.is_at_its_table = False
        self._ended.set()

    def call(self, text: str) -> bool:
        """Play a call, or raise a Refusal. True for one to the friends, which the dealer does not answer."""
        game, before = self.game, self.game.table
        if not game.shared:  # it has gone on alone
            self.play(text)
            return False
        if to_friends := TO_FRIENDS.fullmatch(text):
            self._speak(to_friends[1].lower(), printable(to_friends[2]).strip())
            return True
        with advising(before, game.recent):
            phrase = hear(text, before, game.recent)
        if phrase == Question("dice"):
            if game.shooter != YOU:
                self.tell(Notice("You do not have the dice. Say it when they reach you."))
            self.pass_the_dice()
            return True
        if phrase is Request.ROLL or isinstance(phrase, Roll):
            self.be_set(phrase)
        else:
            self.play(text)
            if game.table is not before:
                self.is_set = False
                self.publish()
        return False

    def _speak(self, verb: str, text: str) -> None:
        if verb == "free":
            self.free(text)
        elif 0 < len(text) <= LONGEST_CHAT:
            self.chat(text)
        else:
            raise NotUnderstood(f'Say up to {LONGEST_CHAT} characters, as in "say good luck".')

    def be_set(self, roll: Roll | Request) -> None:
        if isinstance(roll, Roll):
            raise NotAllowed('The dice are the host\'s, so no throw can be entered. "roll" says that you are set.')
        self.is_set = True
        self.publish()

    def free(self, name: str) -> None:
        raise NotAllowed("Only the host can free a place.")

    def position_of(self, place: int) -> int:
        """Where a place is along this player's rail, so that the dice go round it as they do alone."""
        return (YOU + self.place - place) % PLACES

    def mirror(self, friends: Mapping[int, tuple[Friend, Table]], shooter: int) -> None:
        """Make the game's other seats those of these friends, by their places."""
        game, wanted = self.game, {self.position_of(place): each for place, each in friends.items()}
        for seat in game.others[:]:
            if seat.position not in wanted or wanted[seat.position][0].name != seat.name:
                game.dismiss(seat)
        seats = {seat.position: seat for seat in game.others}
        for position, (friend, table) in wanted.items():
            if position not in seats:
                game.add_seat(Seat([table], position, friend=friend))
                continue
            seat = seats[position]
            seat.friend = friend
            if table != seat.table:
                game.standings = game.standings.corrected(position, table.net - seat.table.net)
                seat.cursor = 0
                seat.step_to(table)
        game.shooter = self.position_of(shooter)
        self._tick()

    def _tick(self) -> None:
        """Show the change, and each second of a countdown."""
        if self._next_second:
            self._next_second.cancel()
        if self.dice_go_at and self.seconds_left:
            self._next_second = asyncio.get_running_loop().call_later((self.dice_go_at - monotonic()) % 1, self._tick)
        self.changed()

    @abstractmethod
    def publish(self) -> None:
        """Let the others know this player's chips, and whether they are set."""

    @abstractmethod
    def chat(self, text: str) -> None: ...

    @abstractmethod
    def pass_the_dice(self) -> None: ...

    @abstractmethod
    async def run(self) -> None:
        """Keep in touch with the others until `end`."""
