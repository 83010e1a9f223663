"""The ways to a table of friends from the screen, and the host's menu once there."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual import work
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Shared
from craps_tui.network.address import PORT, listen_on, read_address
from craps_tui.network.games import belongs_at, game_before, new_guest_game, new_hosted_game
from craps_tui.network.guest import Guest, look
from craps_tui.network.host import PACE, Host
from craps_tui.network.session import Session, read_name
from craps_tui.rules.money import signed
from craps_tui.rules.refusal import Refusal
from craps_tui.tui.modes.friends import AmongFriends
from craps_tui.tui.modes.play import Play
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.table_questions import Ask

_LONGEST_ADDRESS = 300


def join(table: TableScreen, play: Play, session: Session) -> None:
    table.mode = AmongFriends(play, session, table.redraw_soon)
    table.app.run_worker(session.run, "friends")  # type: ignore[arg-type]  # Textual's WorkType cannot be inferred
    table.redraw_soon()


def friends_menu(table: TableScreen, play: Play) -> Menu:
    game, session = play.betting.game, table.mode.session if isinstance(table.mode, AmongFriends) else None
    if not session or session.is_over:
        back = partial(FriendsForm, table, play, is_host=not game.is_a_guests)
        return Menu("Friends", "This game is cut off from its table.", [MenuItem("Go back to it", "", back)])
    items = [MenuItem("Play on", "", lambda: None)]
    for seat in game.others if session.join_by else ():
        about = f"Net {signed(seat.table.net)}. Someone else can then sit there."
        items.append(MenuItem(f"Free {seat.name}'s place", about, partial(_free, session, seat.name)))
    meanwhile = "The table stops for everyone." if session.join_by else "Your place is kept, and your bets ride."
    items.append(MenuItem("Step away", f"{meanwhile} P brings you back.", play.part_from_friends))
    how = f"Friends join with:  craps join {session.join_by}\n" if session.join_by else ""
    return Menu("Friends", f'{how}Press / and "say good luck", or "pass the dice".', items)


def _free(session: Session, name: str) -> None:
    with suppress(Refusal):  # they have taken another name meanwhile
        session.free(name)


class FriendsForm(Form):
    """It asks for a name, and a guest for the address."""

    def __init__(self, table: TableScreen, play: Play, is_host: bool) -> None:
        self._table, self._play, shared = table, play, play.betting.game.shared
        asks = [(Ask("name", "Your name"), str(play.profile.preference("name", "")))]
        if not is_host:
            asks.append((Ask("address", "The host's address", longest=_LONGEST_ADDRESS), shared.url if shared else ""))
            asks.sort(key=lambda ask: bool(ask[1]))  # what is yet to be answered comes first
        title, finish = ("Open the table to friends", "open it") if is_host else ("Join friends", "join")
        super().__init__(title, asks, finish)
        self._news = Static("" if shared else "This starts a new game.", id="about")

    def contents(self) -> Iterator[Widget]:
        yield from (*self.questions.values(), self._news, self.button)

    def action_finish(self) -> None:
        self._news.update("Looking for the table…")
        self._sit()

    @work(exclusive=True)
    async def _sit(self) -> None:
        try:
            self._play.profile.remember("name", name := read_name(self.questions["name"].answer))
            session = await self._as_a_guest(name) if "address" in self.questions else self._as_the_host(name)
        except (Refusal, UnusableFile) as trouble:
            self._news.update(Content.styled(str(trouble), "bold $error"))
        else:
            join(self._table, self._play, session)
            self.app.simulate_key("escape")

    def _as_the_host(self, name: str) -> Host:
        game, profile = self._play.betting.game, self._play.profile
        before = game.shared or Shared("")
        try:
            listener = listen_on(before.interface, before.port or PORT)
        except Refusal:
            listener = listen_on(before.interface, 0)
        if not belongs_at(game, None):
            game = new_hosted_game(profile.new_game, game.setup._replace(dice=DiceSource()))
        return Host(game, name, listener, PACE if before.pace is None else before.pace, self._play.has_real_dice)

    async def _as_a_guest(self, name: str) -> Guest:
        address, game = read_address(self.questions["address"].answer), self._play.betting.game
        if not belongs_at(game, address.code):
            before = game_before(self._play.profile.home, None, address.code)
            game = before or new_guest_game(self._play.profile.new_game, address.code, *await look(address))
        return Guest(game, name, address)
