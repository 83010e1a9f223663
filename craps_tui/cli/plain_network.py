"""Playing with friends in plain text: bets are read from standard input, and everything that happens is printed."""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Queue
from threading import Thread
from time import monotonic

from craps_tui.calls.lines import LEAVE_TABLE, QUIT
from craps_tui.cli.call_loop import PlainTextGameLoop, ScriptSetupRefused
from craps_tui.cli.flags import Flags, print_notices
from craps_tui.cli.run import script_lines
from craps_tui.files.text_files import UnusableFile
from craps_tui.network.live_session import LiveSession
from craps_tui.network.session import Notice

_LINES_READ_AHEAD = 10_000
_SECONDS_TO_FIND_HOST = 10
_POLL_SECONDS = 0.5


class _HostMissing(Exception):
    """Raised when the input ends while some bets or rolls are still waiting for an unreachable host."""


class NetworkGameLoop(PlainTextGameLoop):
    """The plain-text input loop for a game with friends.

    It keeps the connection open, and waits for each shared roll.
    """

    def __init__(self, session: LiveSession, flags: Flags, as_json: bool) -> None:
        super().__init__(session, flags, True, as_json, at_prompt=bool(sys.stdin and sys.stdin.isatty()))
        self._live, self._as_json = session, as_json
        self._lines: Queue[str] = Queue(_LINES_READ_AHEAD)
        self._changed = asyncio.Event()
        self._has_input_ended = False
        self._output_error: OSError | None = None
        session.on_notice, session.on_change = self._print_notice, self._changed.set

    async def run(self) -> int:
        """Play all of standard input, and return the exit code."""
        if address := self._live.join_address:
            self._print({"join": address}, f"Friends join with:  craps join {address}")
        Thread(target=self._read_input, args=[asyncio.get_running_loop()], daemon=True).start()
        connection, playing = asyncio.create_task(self._live.run()), asyncio.create_task(self._play_input())
        try:
            await asyncio.wait([connection, playing], return_when=asyncio.FIRST_COMPLETED)
            # A player who chose to leave plays on. Anyone who was turned away has been told why.
            is_complete = (playing.done() or self._live.has_left) and await playing
        finally:
            playing.cancel()
            self._live.close()
            await connection
        if self._output_error:
            raise self._output_error
        self._save_backlog()
        return int(not is_complete or self.was_refused or self._game.journal.save_error is not None)

    def _read_input(self, loop: asyncio.AbstractEventLoop) -> None:
        """Put each line of standard input on the queue.

        It reads a separate file object, because Python can't exit while a thread is reading sys.stdin.
        """
        with suppress(RuntimeError):  # the loop has closed
            try:
                for line in script_lines(open(sys.stdin.fileno(), "rb", closefd=False)) if sys.stdin else ():  # noqa: SIM115
                    if QUIT.fullmatch(line.strip()):
                        break
                    self._lines.put(line)
                    loop.call_soon_threadsafe(self._changed.set)
            except (OSError, UnusableFile) as error:
                print_notices(str(error))
            self._has_input_ended = True
            loop.call_soon_threadsafe(self._changed.set)

    async def _play_input(self) -> bool:
        """Play the input, and return whether all of it was played."""
        session, has_played = self._live, False
        try:
            while not self.has_quit:
                await self._until(lambda: self._has_input_ended or not self._lines.empty())
                if self._lines.empty():
                    break
                for call in self.play_line(self._lines.get()):
                    has_played = True
                    await self._until(self._has_rolled)
                    if not LEAVE_TABLE.fullmatch(call):
                        await self._until(lambda: session.is_connected or session.has_left)
                await self._until(self._has_rolled)
            if not has_played:  # catch up on the missed rolls anyway
                await self._until(lambda: session.is_connected or session.has_left, has_calls=False)
        except _HostMissing:
            print_notices("Can't reach the host. Run the same command again to continue.")
            return False
        except ScriptSetupRefused:
            return False
        await self._until(lambda: session.is_published or not session.is_connected)
        return True

    def _has_rolled(self) -> bool:
        """Return whether the dice have rolled since the player last said "roll"."""
        return not (self._live.is_ready and self._live.is_shared)

    async def _until(self, condition: Callable[[], bool], has_calls: bool = True) -> None:
        await asyncio.sleep(0)  # friends are served between any two calls
        if self._output_error:
            raise self._output_error
        while not condition():
            lost_at, wait = self._live.lost_at, _SECONDS_TO_FIND_HOST if has_calls else 0
            if self._has_input_ended and lost_at and monotonic() >= lost_at + wait:
                raise _HostMissing
            self._save_backlog()
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._changed.wait()

    @contextmanager
    def _printing(self) -> Iterator[None]:
        """Catch an error from printing to a closed output, and end the session cleanly instead of raising it."""
        try:
            yield
        except OSError as error:
            self._output_error = error
            self._live.close()

    def _save_backlog(self) -> None:
        self._game.journal.retry_failed_saves()
        self.report_save_status()

    def _play(self, call: str) -> None:
        with self._printing():
            super()._play(call)

    def report_auto_bet(self, text: str) -> None:
        self._print_notice(Notice(text))

    def _print_notice(self, notice: Notice) -> None:
        if notice.name:
            self._print({"name": notice.name, "say": notice.text}, f"{notice.name} says: {notice.text}")
        else:
            self._print({"notice": notice.text}, notice.text)

    def _print(self, value: object, text: str) -> None:
        with self._printing():
            print(json.dumps(value) if self._as_json else text, flush=True)
