"""A shared table without the screen: calls from standard input, and a line for all that happens."""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import Queue
from threading import Thread
from time import monotonic

from craps_tui.calls.lines import QUIT, split_calls
from craps_tui.cli.flags import tell
from craps_tui.cli.replies import JsonReplies, TextReplies
from craps_tui.cli.run import script_lines
from craps_tui.files.text_files import UnusableFile
from craps_tui.network.session import Notice, Session
from craps_tui.rules.refusal import Refusal

_LINES_AHEAD, _PATIENCE, _GLANCE = 10_000, 10, 0.5


class _Stranded(Exception):
    """There are calls to play, and no table to play them at."""


class PlainPlayer:
    def __init__(self, session: Session, as_json: bool) -> None:
        self._session, self._game, self._as_json = session, session.game, as_json
        self._replies = JsonReplies() if as_json else TextReplies(at_prompt=bool(sys.stdin and sys.stdin.isatty()))
        self._lines: Queue[str] = Queue(_LINES_AHEAD)
        self._changed = asyncio.Event()
        self._has_input_ended = self._was_refused = False
        self._trouble: str | None = None
        self._failure: OSError | None = None
        session.play, session.tell, session.changed = self._play, self._tell, self._changed.set

    async def run(self) -> int:
        if join_by := self._session.join_by:
            self._print({"join": join_by}, f"Friends join with:  craps join {join_by}")
        Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()
        keeping_in_touch, calling = asyncio.create_task(self._session.run()), asyncio.create_task(self._call())
        try:
            await asyncio.wait([keeping_in_touch, calling], return_when=asyncio.FIRST_COMPLETED)
            # A table that refuses this player has said why. A game that has left its table plays on.
            is_whole = (calling.done() or not self._game.shared) and await calling
        finally:
            calling.cancel()
            self._session.end()
            await keeping_in_touch
        if self._failure:
            raise self._failure
        self._save_backlog()
        return int(not is_whole or self._was_refused or self._game.journal.trouble is not None)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        """Python cannot end while a thread is reading sys.stdin, so this has a reader of its own."""
        with suppress(RuntimeError):  # the loop has closed
            try:
                for line in script_lines(open(sys.stdin.fileno(), "rb", closefd=False)) if sys.stdin else ():  # noqa: SIM115
                    if QUIT.fullmatch(line.strip()):
                        break
                    self._lines.put(line)
                    loop.call_soon_threadsafe(self._changed.set)
            except (OSError, UnusableFile) as error:
                tell(str(error))
            self._has_input_ended = True
            loop.call_soon_threadsafe(self._changed.set)

    async def _call(self) -> bool:
        """Play the input, and say whether all of it was played."""
        try:
            await self._until(lambda: not self._game.is_cut_off, is_at_the_start=True)
            for number in count(1):
                await self._until(lambda: self._has_input_ended or not self._lines.empty())
                if self._lines.empty():
                    break
                await self._call_line(self._lines.get(), number)
        except _Stranded:
            tell("The host is not there, so this stops. Run the same command to go on.")
            return False
        await self._until(lambda: self._session.is_sent or not self._game.is_at_its_table)
        return True

    async def _call_line(self, line: str, number: int) -> None:
        for call in split_calls(line):
            await self._until(lambda: not self._game.is_cut_off)
            try:
                if self._session.call(call) and self._as_json:
                    self._replies.set_up(self._game, call)
            except Refusal as refusal:
                self._was_refused = True
                self._replies.refused(self._game, call, refusal, number)
                return
            await self._until(lambda: not (self._session.is_set and self._game.shared))

    async def _until(self, is_so: Callable[[], bool], is_at_the_start: bool = False) -> None:
        await asyncio.sleep(0)  # friends are served between any two calls
        if self._failure:
            raise self._failure
        while not is_so():
            lost_at = self._session.lost_at
            has_calls = not is_at_the_start or not self._lines.empty()
            if self._has_input_ended and lost_at and monotonic() >= lost_at + (_PATIENCE if has_calls else 0):
                raise _Stranded
            self._save_backlog()
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE):
                    await self._changed.wait()

    @contextmanager
    def _printing(self) -> Iterator[None]:
        """A closed pipe ends the session, but not in the middle of a roll, and is no fault of the network's."""
        try:
            yield
        except OSError as error:
            self._failure = error
            self._session.end()

    def _save_backlog(self) -> None:
        self._game.journal.save_backlog()
        self._tell_of_saving()

    def _tell_of_saving(self) -> None:
        if self._game.journal.trouble != self._trouble:
            self._trouble = self._game.journal.trouble
            tell(self._trouble or "Saved again.")

    def _play(self, call: str) -> None:
        entry = self._game.call(call)
        self._tell_of_saving()
        with self._printing():
            self._replies.accepted(self._game, entry)
        if entry.throw and (said := self._game.follow_orders()):
            self._tell(Notice(f"Standing orders: {said}"))

    def _tell(self, notice: Notice) -> None:
        if notice.name:
            self._print({"name": notice.name, "say": notice.text}, f"{notice.name} says: {notice.text}")
        else:
            self._print({"notice": notice.text}, notice.text)

    def _print(self, value: object, text: str) -> None:
        with self._printing():
            print(json.dumps(value) if self._as_json else text, flush=True)
