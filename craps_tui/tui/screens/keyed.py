"""A screen that the app hands its keys to."""

from textual.screen import Screen


class KeyedScreen(Screen[None]):
    async def take_key(self, key: str, character: str | None) -> None:
        """Obey a key, named as the commands name it."""
        raise NotImplementedError

    async def take_paste(self, text: str) -> None:
        """Pasted text must never run as keys."""

    async def leave(self) -> None:
        if len(self.app.screen_stack) > 1:
            await self.app.pop_screen()
        else:
            self.app.exit()
