"""What `craps host` and `craps join` share: the player's name and home, and the way that they play."""

import asyncio
import signal
import sys
from typing import Any

from craps_tui.cli.flags import Flags, UsageError, tell
from craps_tui.cli.plain_friends import PlainPlayer
from craps_tui.cli.screen import why_no_screen
from craps_tui.cli.table import run_table
from craps_tui.friends.session import Session, read_name
from craps_tui.play.game import Game, Setup
from craps_tui.rules.refusal import Refusal
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile
from craps_tui.store.text_files import UnusableFile

_NAMELESS = "Player"


class Sitting:
    """A context in which a Refusal ends the command, with its sentence."""

    def __init__(self, name: str | None, plain: bool, as_json: bool, **given: Any) -> None:
        self.flags, self._as_json = Flags(**given), as_json
        self._is_plain = plain or as_json or bool(why_no_screen())
        self.home = None if self.flags.given.no_save else Home()
        self._profile = Profile(self.home, self.flags.notices)
        self.name = self._own_name(name)

    def _own_name(self, given: str | None) -> str:
        name = self._profile.preference("name") if given is None else given
        if name is None and not (sys.stdin and sys.stdin.isatty()):
            return _NAMELESS
        try:
            if name is None:
                print("What should your friends call you? ", end="", file=sys.stderr, flush=True)
                name = sys.stdin.readline().strip() or _NAMELESS
            self._profile.remember("name", name := read_name(str(name)))
        except Refusal as mistake:
            raise UsageError(f"--name: {mistake}") from None
        return name

    def __enter__(self) -> "Sitting":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self.home:
            self.home.close()
        if isinstance(error, Refusal):
            raise UnusableFile(str(error)) from None

    def new_game(self, setup: Setup) -> Game:
        return self.home.open_game(self.flags.given.game_name, lambda: setup, new=True)[0] if self.home else Game(setup)

    def play(self, session: Session) -> int:
        if self._is_plain:
            tell(*self.flags.notices, *(self.home.notices if self.home else ()))
            if callable(signal.getsignal(signal.SIGINT)):  # with this handler, asyncio stops between two calls
                signal.signal(signal.SIGINT, signal.default_int_handler)
            return asyncio.run(PlainPlayer(session, self._as_json).run())
        from craps_tui.tui.app import TableApp

        if session.join_by:
            print(f"Friends join with:  craps join {session.join_by}", flush=True)
        return run_table(TableApp(session.game, self._profile, session=session), self.home)
