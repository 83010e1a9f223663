"""The Textual app: it picks the theme, opens screens, and handles keys and clicks strictly in order."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Console
from textual import constants, events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.errors import NoWidget
from textual.reactive import Reactive
from textual.screen import Screen

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.store.profile import Profile
from craps_tui.tui.betting import BettingState
from craps_tui.tui.felt.canvas import INKS
from craps_tui.tui.input.mouse import DoubleClickGuard, wait_for_messages, wait_until_drawn
from craps_tui.tui.input.router import route_input
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.table import EmptyFeltScreen, TableScreen
from craps_tui.tui.terminal import TerminalDriver
from craps_tui.tui.themes import DAY_INKS, NIGHT_INKS, stylesheet_paths, themes_for

if TYPE_CHECKING:
    from craps_tui.network.live_session import LiveSession

_RETRY_SAVING_SECONDS = 1


class TableApp(App[None]):
    """The app that shows the table.

    Screens are pushed and popped only between the app's own messages, never from inside a screen's handler.
    """

    TITLE = "Craps"
    CSS_PATH = stylesheet_paths("table", "inks")
    COMPONENT_CLASSES = {f"ink--{name}" for name in INKS}
    ansi_theme_dark = Reactive(NIGHT_INKS, init=False)
    ansi_theme_light = Reactive(DAY_INKS, init=False)
    SUSPENDED_SCREEN_CLASS = "-screen-suspended"  # which Textual dims where it has no colors to blend
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False  # ours lists the keys of the mode
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        game: CrapsGame | None = None,
        profile: Profile | None = None,
        first_screen: Callable[[], Screen[None]] | None = None,
        real_dice: bool = False,
        session: "LiveSession | None" = None,
    ) -> None:
        """Open the game's table. If `first_screen` is given, show that instead, and exit when it is closed."""
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)  # or colors would become grays
        profile = profile or Profile()
        self.play = PlayMode(BettingState(game or CrapsGame()), profile, real_dice)
        self._first_screen = first_screen
        self._first_session = session
        self._drawn: Screen[object] | None = None
        self._double_clicks = DoubleClickGuard()
        self.themes = themes_for(self.color_system())
        for theme in self.themes.values():
            self.register_theme(theme)
        preferred = str(profile.preference("theme"))
        self.theme = preferred if preferred in self.themes else next(iter(self.themes))

    def color_system(self) -> str | None:
        """Return Rich's name for the colors that the terminal supports, or None for no color."""
        return None if self.no_color else Console(force_terminal=True).color_system

    def get_driver_class(self) -> type[Driver]:
        return super().get_driver_class() if constants.DRIVER else TerminalDriver

    def get_default_screen(self) -> Screen[None]:
        if self._first_screen:
            return EmptyFeltScreen(self.play.betting.table)
        return TableScreen(self.play, tuple(self.play.profile.notices))

    async def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())
        if self.play.profile.home:
            self.set_interval(_RETRY_SAVING_SECONDS, self.retry_failed_saves)
        if self._first_screen:
            await self.push_screen(self._first_screen())
        elif self._first_session:
            from craps_tui.tui.screens.friends import start_network_session

            assert isinstance(self.screen, TableScreen)
            start_network_session(self.screen, self.play, self._first_session)

    def retry_failed_saves(self) -> None:
        """Retry any saves that failed, without waiting for the player's next bet or roll."""
        game, home = self.play.betting.game, self.play.profile.home
        trouble = game.journal.save_error
        if home:
            home.retry_failed_saves()
        if game.journal.save_error != trouble and isinstance(table := self.screen_stack[0], TableScreen):
            table.redraw_soon()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste | events.MouseDown | events.MouseUp) or event.is_forwarded:
            await super().on_event(event)
        elif self.return_code is None:
            await self._take(event)
            if self.return_code is not None:
                await asyncio.sleep(0)  # a worker that is cancelled before it has begun leaves a warning

    async def _take(self, event: events.Event) -> None:
        if self.screen is not self._drawn:
            self._drawn = self.screen
            await wait_until_drawn(self.screen)
        if not isinstance(event, events.MouseDown | events.MouseUp):
            self._double_clicks.forget_last_click()
            if not await route_input(self.screen, event):
                await super().on_event(event)
        elif not self._double_clicks.should_ignore(event, self.screen):
            await super().on_event(event)
            with suppress(NoWidget):
                await wait_for_messages(self.get_widget_at(event.screen_x, event.screen_y)[0])

    def simulate_key(self, key: str) -> None:
        """Act as if `key` was pressed, ahead of any waiting input. This is for clicks that stand for a key."""
        self.call_next(route_input, self.screen, events.Key(key, None))

    # Each screen is imported when it is first opened, because most launches open few of them.

    @property
    def table_screen(self) -> TableScreen:
        """The table screen that is nearest the top of the screen stack."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, TableScreen))

    async def action_main_menu(self) -> None:
        from craps_tui.tui.screens.main_menu import MainMenu, main_commands

        await self.push_screen(MainMenu(self.table_screen, "Craps", partial(main_commands, self.play)))

    async def action_help(self, tab: str = "") -> None:
        from craps_tui.tui.screens.help import HelpPage

        table = self.table_screen
        has_rolled = bool(self.play.betting.game.counts.roll or table.betting.game.counts.roll)
        tab = tab or ("Keys" if has_rolled else "How to play")
        await self.push_screen(HelpPage(table.listed_shortcuts(), table.betting.table.rules, tab))

    async def action_commands(self) -> None:
        from craps_tui.tui.screens.menus import CommandMenu

        await self.push_screen(CommandMenu(self.table_screen))

    async def action_themes(self) -> None:
        from craps_tui.tui.screens.menus import ThemeMenu

        await self.push_screen(ThemeMenu(self.play.profile))

    async def action_new_game(self) -> None:
        from craps_tui.tui.screens.menus import NewGameMenu

        await self.push_screen(NewGameMenu(self.play))

    async def action_tournament(self) -> None:
        from craps_tui.tui.screens.tournament import TournamentForm

        await self.push_screen(TournamentForm(self.table_screen, self.play))

    async def action_results(self) -> None:
        from craps_tui.tui.screens.tournament import ResultsPage

        self.play.betting.has_results_to_show = False
        await self.push_screen(ResultsPage(self.table_screen, self.play))

    async def action_autoplay(self) -> None:
        from craps_tui.tui.screens.menus import AutoBetMenu, AutoplayMenu

        can_roll_by_itself = not (self.play.has_real_dice or self.play.session.is_shared)
        menu = AutoplayMenu(self.table_screen, self.play) if can_roll_by_itself else AutoBetMenu(self.play)
        await self.push_screen(menu)

    async def action_auto_bet(self) -> None:
        from craps_tui.tui.screens.menus import AutoBetMenu

        await self.push_screen(AutoBetMenu(self.play))

    async def action_players(self) -> None:
        from craps_tui.tui.screens.players import PlayersMenu

        if self.play.session.is_shared:
            from craps_tui.tui.screens.friends import FriendsMenu

            await self.push_screen(FriendsMenu(self.table_screen, self.play))
        else:
            await self.push_screen(PlayersMenu(self.table_screen, self.play))

    async def action_odds(self) -> None:
        from craps_tui.tui.screens.odds import OddsPage

        await self.push_screen(OddsPage(self.play.betting.game.setup))

    async def action_review(self, has_colored_up: bool = False) -> None:
        from craps_tui.tui.screens.review import ReviewPage

        await self.push_screen(ReviewPage(self.play, is_the_end=has_colored_up))

    async def action_all_games(self) -> None:
        from craps_tui.tui.screens.review import ReviewPage

        await self.push_screen(ReviewPage(self.play, tab="All games"))

    async def action_replay(self, roll: int | None = None) -> None:
        from craps_tui.tui.screens.review import replay_screen

        await self.push_screen(replay_screen(self.play, roll))

    async def action_retry(self) -> None:
        from craps_tui.tui.modes.replay import ReplayMode
        from craps_tui.tui.screens.review import ReviewPage, retry_screen

        if isinstance(mode := self.table_screen.mode, ReplayMode):
            await self.push_screen(retry_screen(mode.current_mistake, mode.replay, self.play.profile))
        else:
            await self.push_screen(ReviewPage(self.play, then_retry=True))

    async def action_practice(self) -> None:
        from craps_tui.tui.screens.practice import PracticeScreens

        screens = PracticeScreens(self.play.profile, self.play.betting.game.setup.for_playing_alone())
        offer = screens.menu_for_newcomer() if isinstance(self.screen, TableScreen) else None
        await self.push_screen(screens.screen())
        if offer:
            await self.push_screen(offer)

    async def action_lab(self) -> None:
        from craps_tui.tui.screens.lab import LabPage

        await self.push_screen(LabPage(self.table_screen, self.play))

    async def action_builder(self) -> None:
        from craps_tui.tui.screens.lab import make_strategy_builder

        await self.push_screen(make_strategy_builder(self.table_screen, self.play))

    async def action_same_dice(self) -> None:
        from craps_tui.tui.screens.same_dice import SameDiceComparisonMenu

        await self.push_screen(SameDiceComparisonMenu(self.play))

    async def action_back_to_table(self) -> None:
        """Close every dialog that is over the table."""
        while isinstance(self.screen, Dialog):
            await self.pop_screen()

    async def start_game(self, setup: Setup) -> None:
        """Close every open menu and dialog, and start a new game."""
        self.play.start_new_game(setup)
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        if self._first_screen:  # the app opened on the course, so there is no table yet
            await self.push_screen(TableScreen(self.play))

    async def action_finish(self) -> None:
        """Close the top screen, and also the main menu if the screen was opened from it."""
        await self.action_leave()
        while isinstance(self.screen, Dialog) and self.screen.closes_with_its_screens:
            await self.pop_screen()

    async def action_leave(self) -> None:
        """Close the top screen, or exit if it is the last."""
        if len(self.screen_stack) > (2 if self._first_screen else 1):
            await self.pop_screen()
        else:
            self.exit()
