"""The forms that host or join a shared table, and the menu for a table that is already shared."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual import work
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.network.address import DEFAULT_PORT, listen_on, listening_interface, read_address
from craps_tui.network.client import fetch_setup
from craps_tui.network.games import (
    LISTEN_PREFERENCE,
    game_matches_join_code,
    new_guest_game,
    new_hosted_game,
    resume_shared_game,
    saved_listen_interface,
)
from craps_tui.network.guest import Guest
from craps_tui.network.host import Host
from craps_tui.network.live_session import LiveSession, parse_player_name
from craps_tui.network.session import membership_of
from craps_tui.network.tournament_host import create_host_session
from craps_tui.rules.money import signed_dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.tui.modes.friends import FriendsMode
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.table_questions import FormFieldSpec
from craps_tui.tui.widgets.text import TextBlock

_LONGEST_ADDRESS = 300
_WHO_CAN_CONNECT = {"": "My network", "127.0.0.1": "This computer"}


def start_network_session(table: TableScreen, play: PlayMode, session: LiveSession) -> None:
    """Show a shared game on the table's screen, and keep it connected in the background."""

    async def run() -> None:
        await session.run()
        if isinstance(session, Guest) and session.needs_new_game:
            table.app.call_next(table.app.push_screen, RejoinMenu(table, play, session.membership.url))

    table.mode = FriendsMode(play, session, table.redraw_soon)
    table.app.run_worker(run, "friends")  # type: ignore[arg-type]  # Textual's WorkType cannot be inferred
    table.redraw_soon()


class RejoinMenu(Menu):
    """The menu that offers a guest a new game when their saved rolls don't match the host's."""

    def __init__(self, table: TableScreen, play: PlayMode, url: str) -> None:
        about = (
            "The host's rolls don't match the rolls in your game, perhaps because the host restored a backup. "
            "Your game is safe, but it can't go back to that table."
        )
        items = [
            MenuItem("Join with a new game", "You start with a full bankroll.", partial(JoinForm, table, play, url)),
            MenuItem("Play this game alone", "", lambda: None),
        ]
        super().__init__("Different rolls", about, items)


class FriendsMenu(Menu):
    """The menu for a shared game: reconnect, read the chat, free a seat, step away or leave."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        session = play.session
        leave = partial(table.submit_call, "leave the table")
        if session.is_guest:
            leaving = MenuItem("Leave the table", "Give up your seat for good, and keep playing alone.", leave)
        else:
            leaving = MenuItem("Close the table", "End it permanently for everyone, and keep playing alone.", leave)
        chat = MenuItem("Read the chat", 'To talk, press / and type "say good luck".', partial(ChatPage, play))
        if not isinstance(session, LiveSession) or session.is_closed:
            back = MenuItem("Reconnect", "", partial(JoinForm if session.is_guest else HostForm, table, play))
            super().__init__("Friends", "This game isn't connected to its table.", [back, chat, leaving])
            return
        items = [MenuItem("Keep playing", "", lambda: None), chat]
        lines = [f"This table uses {session.dice_kind.description}."] if session.dice_kind else []
        if isinstance(session, Host):
            lines = [f"Friends join with:  craps join {session.join_address}", session.who_can_connect, *lines]
            for seat in () if session.has_tournament_started else session.game.others:
                about = f"Net {signed_dollars(seat.table.net)}. Someone else can then sit there."
                items.append(MenuItem(f"Free {seat.name}'s seat", about, partial(_free_seat, session, seat.name)))
        meanwhile = (
            "Your seat is kept, and your bets stay up." if session.is_guest else "The table pauses for everyone."
        )
        items += [] if session.has_tournament_started and not session.game.is_over else [leaving]
        items += [MenuItem("Step away", f"{meanwhile} Come back from this menu.", play.disconnect)]
        super().__init__("Friends", "\n".join(lines), items)


def _free_seat(session: Host, name: str) -> None:
    with suppress(Refusal):  # the guest left, or took another name, while the menu was open
        if not session.is_closed:
            session.free_seat(name)


class ChatPage(Page):
    """Everything that friends have said at this table, oldest first."""

    def __init__(self, play: PlayMode) -> None:
        lines = [Content.assemble((f"{name}: ", "bold"), text) for text, name in play.chat]
        super().__init__(
            "Chat", {"": [TextBlock(Content("\n").join(lines or [Content("Nobody has said anything yet.")]))]}
        )

    def on_mount(self) -> None:
        self.current_tab.scroll_end(animate=False)


class ConnectForm(Form):
    """A form that asks for the player's name, and then starts a session with `connect`."""

    def __init__(
        self, table: TableScreen, play: PlayMode, title: str, question: tuple[FormFieldSpec, str], finish: str
    ) -> None:
        self._table, self._play = table, play
        name = FormFieldSpec("name", "Your name"), str(play.profile.preference("name", ""))
        is_unanswered = name[1] and not question[1] and not question[0].choices
        super().__init__(title, (question, name) if is_unanswered else (name, question), finish)
        self._status = Static("" if play.session.is_shared else "This starts a new game.", id="about")

    def compose_contents(self) -> Iterator[Widget]:
        yield from (*self.questions.values(), self._status, self.button)

    async def connect(self, name: str) -> LiveSession:
        """Return the network session to start, or raise a Refusal that says why it can't start."""
        raise NotImplementedError

    def action_finish(self) -> None:
        self._status.update("Connecting…")
        self._start()

    @work(exclusive=True)
    async def _start(self) -> None:
        try:
            self._play.profile.save_preference("name", name := parse_player_name(self.questions["name"].answer))
            session = await self.connect(name)
        except (Refusal, UnusableFile) as problem:
            self._status.update(Content.styled(str(problem), "bold $error"))
        else:
            start_network_session(self._table, self._play, session)
            self.app.call_next(self._close)

    async def _close(self) -> None:
        if self.is_active:
            await self.app.run_action("finish")


class HostForm(ConnectForm):
    """The form that opens a table to friends."""

    def __init__(self, table: TableScreen, play: PlayMode, tournament: Setup | None = None) -> None:
        """Create the form. With `tournament`, it opens a new table for that tournament."""
        self._tournament = tournament
        interface = saved_listen_interface(play.profile, play.betting.game)
        choices = _WHO_CAN_CONNECT | {interface: _WHO_CAN_CONNECT.get(interface, interface)}
        question = FormFieldSpec("listen", "Who can connect", "friends also need your code", choices), interface
        super().__init__(table, play, "Host a table for friends", question, "open the table")

    async def connect(self, name: str) -> Host:
        game, profile = self._play.betting.game, self._play.profile
        listener = self._listen()
        profile.save_preference(LISTEN_PREFERENCE, listening_interface(listener))
        if game_matches_join_code(game, None) and not self._tournament:
            return create_host_session(game, name, listener)
        setup = self._tournament or game.setup.for_playing_alone()._replace(dice=DiceSource())
        return create_host_session(
            new_hosted_game(profile.new_game, setup), name, listener, real_dice=self._play.has_real_dice
        )

    def _listen(self) -> socket.socket:
        interface, membership = self.questions["listen"].answer, membership_of(self._play.betting.game)
        with suppress(Refusal):
            return listen_on(interface, (membership and membership.port) or DEFAULT_PORT)
        return listen_on(interface, 0)


class JoinForm(ConnectForm):
    """The form that joins a friend's table."""

    def __init__(self, table: TableScreen, play: PlayMode, url: str = "") -> None:
        membership = membership_of(play.betting.game)
        question = (
            FormFieldSpec("address", "The host's address", longest=_LONGEST_ADDRESS),
            membership.url if membership else url,
        )
        super().__init__(table, play, "Join a friend's table", question, "join")

    async def connect(self, name: str) -> Guest:
        address, game, profile = (
            read_address(self.questions["address"].answer),
            self._play.betting.game,
            self._play.profile,
        )
        if not game_matches_join_code(game, address.code):
            saved = resume_shared_game(profile.home, None, address.code)
            game = saved or new_guest_game(profile.new_game, address.code, *await fetch_setup(address))
        return Guest(game, name, address)
