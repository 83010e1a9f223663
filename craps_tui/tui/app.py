"""The app only wires: it picks the theme, opens screens, and gives each key to the router."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.reactive import Reactive
from textual.screen import Screen

from craps_tui.play.game import Game
from craps_tui.store.profile import Profile
from craps_tui.tui.betting import Betting
from craps_tui.tui.felt.canvas import INKS
from craps_tui.tui.input.router import route
from craps_tui.tui.modes.play import Play
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.themes import NIGHT_INKS, themes_for


class TableApp(App[None]):
    TITLE = "Craps"
    CSS_PATH = styles("table", "inks")
    COMPONENT_CLASSES = {f"ink--{name}" for name in INKS}
    ansi_theme_dark = Reactive(NIGHT_INKS, init=False)
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False  # the key map opens it, with the commands of the mode
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        game: Game | None = None,
        profile: Profile | None = None,
        first_screen: Callable[[], Screen[None]] | None = None,
        real_dice: bool = False,
    ) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)  # or colours would become greys
        profile = profile or Profile()
        self.play = Play(Betting(game or Game()), profile, real_dice)
        self._first_screen = first_screen or (lambda: TableScreen(self.play, tuple(profile.notices)))
        self.themes = themes_for(self.colour_system())
        for theme in self.themes.values():
            self.register_theme(theme)
        preferred = str(profile.preference("theme"))
        self.theme = preferred if preferred in self.themes else next(iter(self.themes))

    def colour_system(self) -> str | None:
        return None if self.no_color else Console(force_terminal=True).color_system

    def get_default_screen(self) -> Screen[None]:
        screen = self._first_screen()
        self.stylesheet.read_all(screen.css_path)  # Textual does this only for screens that are pushed
        return screen

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())
        # These signals would skip Textual's clean-up, and leave the terminal raw.
        for name in () if self.is_headless else ("SIGHUP", "SIGTERM", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    async def on_event(self, event: events.Event) -> None:
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded and self.screen_stack
        if not (is_typed and (self.return_code is not None or await route(self.screen, event))):
            await super().on_event(event)

    async def action_open(self, name: str, *details: object) -> None:
        from craps_tui.tui.screen_factories import SCREEN_FACTORIES  # with the reports and their charts

        if isinstance(self.screen, TableScreen):
            await self.push_screen(SCREEN_FACTORIES[name](self.screen, self.play, *details))

    async def action_leave(self) -> None:
        if len(self.screen_stack) > 1:
            await self.pop_screen()
        else:
            self.exit()
