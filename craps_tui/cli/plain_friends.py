"""A shared table without the screen: calls from standard input, and a line for all that happens."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Thread
from time import monotonic

from craps_tui.calls.lines import split_calls
from craps_tui.cli.flags import tell
from craps_tui.cli.output import print_json
from craps_tui.cli.replies import JsonReplies, TextReplies
from craps_tui.cli.run import script_lines
from craps_tui.friends.session import Notice, Session
from craps_tui.rules.refusal import Refusal
from craps_tui.store.text_files import UnusableFile

_LINES_AHEAD, _PATIENCE, _GLANCE = 10_000, 10, 0.5


class _Stranded(Exception):
    """There are calls to play, and no table to play them at."""


class PlainPlayer:
    def __init__(self, session: Session, as_json: bool) -> None:
        self._session, self._game, self._as_json = session, session.game, as_json
        self._replies = JsonReplies() if as_json else TextReplies(at_prompt=bool(sys.stdin and sys.stdin.isatty()))
        self._lines: asyncio.Queue[str | None] = asyncio.Queue(_LINES_AHEAD)
        self._changed = asyncio.Event()
        self._has_input_ended = self._was_refused = False
        self._trouble: str | None = None
        session.play, session.tell, session.changed = self._play, self._tell, self._changed.set

    async def run(self) -> int:
        if join_by := self._session.join_by:
            self._print({"join": join_by}, f"Friends join with:  craps join {join_by}")
        Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()
        keeping_in_touch, calling = asyncio.create_task(self._session.run()), asyncio.create_task(self._call())
        await asyncio.wait([keeping_in_touch, calling], return_when=asyncio.FIRST_COMPLETED)
        if self._game.shared and not calling.done():  # the table has refused this player, and has said why
            calling.cancel()
            await keeping_in_touch
            return 1
        try:
            await calling
        except _Stranded:
            tell("The host is not there, so this stops. Your game is saved: run the same command to go on.")
            return 1
        finally:
            self._session.end()
            await keeping_in_touch
        return int(self._was_refused or self._game.journal.trouble is not None)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        """Python cannot end while a thread is reading sys.stdin, so this has a reader of its own."""
        with suppress(RuntimeError, CancelledError):  # the program is ending
            try:
                for line in script_lines(open(sys.stdin.fileno(), "rb", closefd=False)) if sys.stdin else ():  # noqa: SIM115
                    if line.strip().lower() in ("quit", "exit", "q"):
                        break
                    asyncio.run_coroutine_threadsafe(self._lines.put(line), loop).result()
            except (OSError, UnusableFile) as error:
                tell(str(error))
            self._has_input_ended = True
            asyncio.run_coroutine_threadsafe(self._lines.put(None), loop).result()

    async def _call(self) -> None:
        session, number = self._session, 0
        await self._until(lambda: not self._game.is_cut_off, is_at_the_start=True)
        while (line := await self._lines.get()) is not None:
            number += 1
            for call in split_calls(line):
                await self._until(lambda: not self._game.is_cut_off)
                try:
                    if session.call(call) and self._as_json:
                        self._replies.set_up(self._game, call)
                except Refusal as refusal:
                    self._was_refused = True
                    self._replies.refused(self._game, call, refusal, number)
                    break
                await self._until(lambda: not (session.is_set and self._game.shared))
        await self._until(lambda: session.is_sent or not self._game.is_at_its_table)

    async def _until(self, is_so: Callable[[], bool], is_at_the_start: bool = False) -> None:
        await asyncio.sleep(0)  # friends are served between any two calls
        while not is_so():
            lost_at = self._session.lost_at
            has_calls = not is_at_the_start or self._lines.qsize() > 1
            if self._has_input_ended and lost_at and monotonic() >= lost_at + (_PATIENCE if has_calls else 0):
                raise _Stranded
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _GLANCE)

    def _play(self, call: str) -> None:
        entry = self._game.call(call)
        if self._game.journal.trouble != self._trouble:
            self._trouble = self._game.journal.trouble
            tell(self._trouble or "Saved again.")
        self._replies.accepted(self._game, entry)
        if entry.throw and (said := self._game.follow_orders()):
            self._tell(Notice(f"Standing orders: {said}"))

    def _tell(self, notice: Notice) -> None:
        if notice.name:
            self._print({"name": notice.name, "say": notice.text}, f"{notice.name} says: {notice.text}")
        else:
            self._print({"notice": notice.text}, notice.text)

    def _print(self, value: object, text: str) -> None:
        if self._as_json:
            print_json(value)
        else:
            print(text, flush=True)
