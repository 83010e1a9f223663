"""Textual's command palette, over the key map."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from inspect import isawaitable

from textual import events
from textual.command import Command, CommandInput, CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from craps_tui.rules.prose import printable
from craps_tui.tui.input.keymap import PALETTE, Shortcut
from craps_tui.tui.input.router import run_binding, type_into

_LONGEST_SEARCH = 30


class ShortcutProvider(Provider):
    def _commands(self) -> Iterator[tuple[str, Content, Callable[[], Awaitable[None]]]]:
        """Each one's title, key and what it does."""
        for palette in (screen for screen in self.app.screen_stack if isinstance(screen, Palette)):
            for each in palette.shortcuts:
                key = Content.styled(f"{each.first_key:>9}  ", "bold $accent")
                yield each.tooltip or each.description, key, partial(palette.obey, each)

    async def discover(self) -> Hits:
        for title, key, command in self._commands():
            yield DiscoveryHit(key + title, command, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, key, command in self._commands():
            if score := matcher.match(title):
                yield Hit(score, key + matcher.highlight(title), command, title)


class Palette(CommandPalette):
    """It searches in a worker, so the stock Enter, typed quickly, would run whatever was on top before."""

    def __init__(self, shortcuts: list[Shortcut], obey: Callable[[Shortcut], Awaitable[None]]) -> None:
        super().__init__([ShortcutProvider])
        self.shortcuts, self.obey = [each for each in shortcuts if each is not PALETTE], obey

    async def take_key(self, event: events.Key) -> None:
        field = self.query_one(CommandInput)
        if event.key == "escape":
            await self.app.pop_screen()
        elif event.key in ("enter", "up", "down", "pageup", "pagedown"):
            await self._search_done()
            if not await run_binding(self, CommandPalette.BINDINGS, event.key):
                await self._choose()
        elif len(field.value) < _LONGEST_SEARCH or not event.is_printable:
            await type_into(field, event)

    async def take_paste(self, text: str) -> None:
        field = self.query_one(CommandInput)
        field.insert_text_at_cursor(printable(text[: _LONGEST_SEARCH - len(field.value)]))

    async def _search_done(self) -> None:
        for node in self.query_one(CommandInput).ancestors_with_self[:-1]:
            await node.wait_for_refresh()
        for worker in [each for each in self.workers if each.node is self and not each.is_cancelled]:
            await worker.wait()

    async def _choose(self) -> None:
        if isinstance(option := self.query_one(CommandList).highlighted_option, Command):
            await self.app.pop_screen()
            if isawaitable(doing := option.hit.command()):
                await doing
