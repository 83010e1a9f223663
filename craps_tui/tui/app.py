"""The app only wires: it holds the game, picks the theme, and hands each key to the screen in order."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme

from craps_tui.play.game import Game
from craps_tui.store.profile import Profile
from craps_tui.tui.commands import key_name
from craps_tui.tui.marks import INKS
from craps_tui.tui.screens.keyed import KeyedScreen
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.themes import CASINO, NIGHT_INKS, SIXTEEN, THEMES

_APP_KEYS = ("ctrl+c", "ctrl+q", "ctrl+z")


class CrapsApp(App[None]):
    """`CrapsApp(Game().run("pass 10; roll 3 3"))` is the table at that moment, saving nothing."""

    TITLE = "Craps"
    COMPONENT_CLASSES = {f"ink--{name}" for name in INKS.split()}  # styled once, for all the widgets
    ansi_theme_dark = Reactive(NIGHT_INKS, init=False)
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False  # ours is a MenuScreen, which keeps keys in order
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        game: Game | None = None,
        profile: Profile | None = None,
        first_screen: Callable[[Game, Profile], Screen[None]] = TableScreen,
    ) -> None:
        profile = profile or Profile()
        self._make_first_screen = partial(first_screen, game or Game(), profile)
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # empty means unset, but not to Textual
        plain = "NO_COLOR" in os.environ or Console(force_terminal=True).color_system in ("standard", "windows")
        self._first_theme = SIXTEEN if plain else THEMES.get(str(profile.preference("theme")), CASINO)
        super().__init__(css_path=styles("layout", "inks", *(["no-colour"] if "NO_COLOR" in os.environ else [])))
        self.set_reactive(App.theme, self._first_theme.name)

    @property
    def available_themes(self) -> dict[str, Theme]:
        return THEMES

    def get_theme(self, theme_name: str) -> Theme:
        # Textual asks for a theme of its own while starting. Answering with ours saves styling everything twice.
        return THEMES.get(theme_name, self._first_theme)

    def get_default_screen(self) -> Screen[None]:
        self.first_screen = self._make_first_screen()
        self.stylesheet.read_all(self.first_screen.css_path)  # Textual does this only for screens that are pushed
        return self.first_screen

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())
        # These signals would skip Textual's clean-up, and leave the terminal raw.
        for name in ("SIGHUP", "SIGTERM", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    async def on_event(self, event: events.Event) -> None:
        """Keys are obeyed here, one at a time. Queued on a screen, those in a burst could reach the wrong one."""
        is_input = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        screen = self.screen if is_input and self.screen_stack else None
        if not isinstance(screen, KeyedScreen) or (isinstance(event, events.Key) and event.key in _APP_KEYS):
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            await screen.take_paste(event.text)
        elif isinstance(event, events.Key) and self.return_code is None:
            await screen.take_key(key_name(event.key, event.character), event.character)
