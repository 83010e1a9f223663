"""A screen that the app hands its keys to."""

from collections.abc import Iterator

from textual.screen import Screen


class KeyedScreen(Screen[None]):
    async def take_key(self, key: str, character: str | None) -> bool:
        """Obey a key. False leaves it to Textual, which has the command palette and Ctrl-C."""
        raise NotImplementedError

    async def take_paste(self, text: str) -> None:
        """Pasted text must never run as keys."""

    def palette(self) -> Iterator[tuple[str, str]]:
        """Each command's title and key."""
        yield "Back", "escape"

    async def leave(self) -> None:
        if len(self.app.screen_stack) > 1:
            await self.app.pop_screen()
        else:
            self.app.exit()
