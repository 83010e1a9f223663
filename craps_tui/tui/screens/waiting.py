"""The "please wait" dialog that is shown during a slow calculation."""

from collections.abc import Callable, Iterator

from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.tui.background import run_in_background
from craps_tui.tui.screens.dialog import Dialog

WORKING_IT_OUT = "Working it out…"


class WaitingDialog(Dialog):
    """A "Working it out" message that is shown during a slow calculation. The player can leave it with Esc."""

    def __init__(self, title: str, calculate: Callable[[], object], next_screen: Callable[[], Screen[None]]) -> None:
        """Build the dialog. It runs `calculate` in a thread, and then replaces itself with `next_screen()`."""
        super().__init__(title)
        self._calculate, self._next_screen = calculate, next_screen

    def compose_contents(self) -> Iterator[Widget]:
        yield Static(WORKING_IT_OUT)

    def on_mount(self) -> None:
        app = self.app

        def calculate() -> None:
            self._calculate()
            app.call_later(self._open_next_screen)

        run_in_background(self, calculate)

    async def _open_next_screen(self) -> None:
        if self.is_attached and self.is_active:  # otherwise the player has left
            await self.app.switch_screen(self._next_screen())
