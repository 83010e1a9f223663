"""The main menu and its submenus, from which everything on screen can be reached."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from craps_tui.game.tournament import DEFAULT_TOURNAMENT_ROLLS
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import printable
from craps_tui.tui.felt.animation import speed_name_or_default
from craps_tui.tui.input import keymap
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.practice import course_progress_note
from craps_tui.tui.screens.table import TableScreen


class Command(NamedTuple):
    """A row of the main menu or of a submenu."""

    title: str
    about: str
    shortcut: Shortcut | None
    """The table's key for this row. Choosing the row does what the key does, unless `instead` is given."""
    instead: "str | Callable[[], Sequence[Command]]" = ""
    """An app action to run, or a function that returns the rows of a submenu."""


class MainMenu(Menu):
    """The main menu or a submenu. It stays open behind any screen that it opens, so that Esc returns to it."""

    closes_with_its_screens = True

    def __init__(self, table: TableScreen, title: str, commands: Callable[[], Sequence[Command]]) -> None:
        self._table, self._commands = table, commands
        super().__init__(title, "", self._menu_items())
        keys = [command.shortcut for command in commands() if command.shortcut and command.shortcut is not keymap.MENU]
        direct = (Shortcut(key.first_key, f"shortcut({key.first_key!r})") for key in keys)
        self.shortcuts = (*direct, *(replace(BACK, key="escape") if key is BACK else key for key in self.shortcuts))

    def _menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(it.title, it.about, lambda: None, key=it.shortcut.display_text if it.shortcut else "")
            for it in self._commands()
        ]

    def on_screen_resume(self) -> None:
        self.replace_items(self._menu_items())

    async def action_choose(self) -> None:
        command = self._commands()[self.highlighted]
        if callable(command.instead):
            await self.app.push_screen(MainMenu(self._table, command.title, command.instead))
        elif command.instead:
            await self.app.run_action(command.instead)
        elif command.shortcut:
            await self.action_shortcut(command.shortcut.first_key)

    async def action_shortcut(self, key: str) -> None:
        """Run the table's shortcut for `key`. Close the menu unless that opens a screen or changes a setting."""
        shortcut = next(each for each in self._table.mode.shortcuts if each.first_key == key)
        if not (shortcut.action.startswith("app.") or key in (keymap.COACH.key, keymap.SPEED.key)):
            await self.app.run_action("finish")
        await self._table.run_shortcut(shortcut)
        if self.is_active and self._table.betting.was_refused:  # the reason is shown under the felt
            await self.app.run_action("finish")
        elif self.is_active:
            self.on_screen_resume()


def main_commands(play: PlayMode) -> list[Command]:
    """Return the rows of the main menu."""
    game = play.betting.game
    net, name = game.table.net, printable(game.journal.name or "this game")[:24]
    result = f"{'up' if net > 0 else 'down'} {dollars(abs(net))}" if net else "even"
    return [
        Command("Back to the table", f"{name}, {result}", keymap.MENU, "finish"),
        Command("Learn to play", course_progress_note(play.profile), keymap.LEARN),
        Command("New game", "choose a table and your money", keymap.NEW_GAME),
        Command("Tournament", f"{DEFAULT_TOURNAMENT_ROLLS} rolls, most chips wins", None, "tournament"),
        Command("Play with others", "friends or computer players", keymap.PLAYERS),
        Command("How am I doing?", "review this game, or all your games", keymap.REVIEW, _review_commands),
        Command("Strategies", "build, test or use a betting plan", keymap.LAB, partial(_strategy_commands, play)),
        Command("Bets and chips", "undo, buy chips, or make any bet", keymap.PALETTE),
        Command("Help", "rules, odds, glossary and keys", keymap.HELP, _help_commands),
        Command("Settings", "coach, speed, colors, real dice", None, partial(_setting_commands, play)),
        Command("Quit", "your game is saved" if game.journal.name and not game.journal.save_error else "", keymap.QUIT),
    ]


def _review_commands() -> list[Command]:
    return [
        Command("Review this game", "your result, advice and statistics", keymap.REVIEW),
        Command("All games", "your lifetime result and records", keymap.REVIEW, "all_games"),
        Command("Replay this game", "step through it roll by roll", keymap.REPLAY),
        Command("Practice your mistakes", "find better bets than the ones you made", None, "retry"),
        Command("Compare a strategy", "see how it would have done on your dice", None, "same_dice"),
        Command("Next roll", "what each number would pay you", keymap.NEXT_ROLL),
    ]


def _strategy_commands(play: PlayMode) -> list[Command]:
    build = Command("Build a strategy", "fill in a form, and see what it costs", None, "builder")
    test = Command("Test a strategy", "compare strategies, or change your own", keymap.LAB)
    if auto_bet := play.betting.game.auto_bet:
        return [
            build,
            test,
            Command("Stop auto-bet", f"{printable(auto_bet.strategy.name)} is betting for you", keymap.AUTOPLAY),
        ]
    return [
        build,
        test,
        Command("Auto-bet", "you roll, and a strategy makes the bets", keymap.AUTOPLAY, "auto_bet"),
        Command("Autoplay", "watch a strategy bet and roll", keymap.AUTOPLAY),
    ]


def _help_commands() -> list[Command]:
    return [
        Command("How to play", "the rules in three steps", keymap.HELP, "help('How to play')"),
        Command("Odds of every bet", "what each bet pays, and its house edge", keymap.ODDS),
        Command("Glossary", "look up any casino word", keymap.HELP, "help('Glossary')"),
        Command("Keys", "the keyboard and the mouse", keymap.HELP, "help('Keys')"),
        Command("What's on the table", "the chips, the puck and the markers", keymap.HELP, "help('On the table')"),
    ]


def _setting_commands(play: PlayMode) -> list[Command]:
    coach = "on: explains bets and gives tips" if play.is_coached else "off"
    return [
        Command("Coach", coach, keymap.COACH),
        Command("Animation speed", speed_name_or_default(play.profile.preference("speed")), keymap.SPEED),
        Command("Color theme", "green, blue or light", keymap.THEMES),
        Command("Real dice", "on" if play.has_real_dice else "off: turn on to roll your own dice", keymap.REAL_DICE),
    ]
