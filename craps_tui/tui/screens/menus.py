"""The short menus that open from the table."""

from functools import partial

from craps_tui.game.dice_source import DiceSource
from craps_tui.rules.money import dollars
from craps_tui.store.profile import Profile
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.input.keymap import PALETTE, key_label
from craps_tui.tui.modes.autoplay import AutoplayMode
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.screens.table_form import TableForm
from craps_tui.tui.themes import THEME_NOTES


class CommandMenu(Menu):
    """A searchable list of the table's keys, which runs the one that is chosen."""

    def __init__(self, table: TableScreen) -> None:
        items = [
            MenuItem(it.tooltip or it.description, "", partial(table.run_shortcut, it), key=key_label(it.first_key))
            for it in table.listed_shortcuts()
            if it is not PALETTE
        ]
        if table.controller.shows_hints:
            calls = {"Take down all of your bets": "down all", "Color up and leave": "color up"}
            items += [MenuItem(title, "", partial(table.submit_call, call)) for title, call in calls.items()]
        super().__init__("Bets, chips and other commands", "", items)


class ThemeMenu(Menu):
    """The menu of color themes."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        items = [
            MenuItem(name.replace("-colours", " colors").capitalize(), about, partial(self._use, name))
            for name, about in THEME_NOTES.items()
        ]
        can_show_all = THEME_NOTES.keys() <= self.app.available_themes.keys()
        limit = "" if can_show_all else " This terminal can show only the sixteen-color theme."
        super().__init__("Color theme", f"Your choice is remembered.{limit}", items)

    def _use(self, theme: str) -> None:
        self._profile.save_preference("theme", theme)
        if theme in self.app.available_themes:
            self.app.theme = theme


class NewGameMenu(Menu):
    """The menu that starts a new game at the same table, another table, or a table that the player makes."""

    def __init__(self, play: PlayMode) -> None:
        game = play.betting.game
        same = game.setup.for_playing_alone()._replace(dice=DiceSource())
        tables, faults = play.profile.tables()
        form = partial(TableForm, same, tables, play.start_new_game, saves=play.profile.home is not None)
        items = [
            MenuItem("Same table", str(same.rules), partial(play.start_new_game, same)),
            MenuItem("Make a table", "Set your own limits, payouts and bankroll.", form),
        ]
        for _, title, about, rules in tables:
            items.append(MenuItem(title, about, partial(play.start_new_game, same._replace(rules=rules, title=title))))
        kept = (
            "Your current game stays saved."
            if game.journal.name
            else "Your current game isn't being saved, so it will end."
        )
        if game.journal.is_disposable:
            kept = "Your current game is empty, so it won't be kept."
        super().__init__(
            "New game", "\n".join([f"You start with {dollars(same.bankroll)}. {kept}", *faults[:3]]), items
        )


class AutoBetMenu(Menu):
    """The menu of strategies that can make the bets while the player rolls."""

    def __init__(self, play: PlayMode) -> None:
        strategies = play.profile.strategies(
            play.betting.table.rules, for_auto_bet=True, in_tournament=play.is_in_tournament
        )
        items = [MenuItem(each.name, each.description, partial(play.set_auto_bet, each)) for each in strategies]
        super().__init__("Auto-bet", "You roll, and the strategy makes the bets. Press Shift+A to stop it.", items)


class AutoplayMenu(Menu):
    """The menu of strategies that can both bet and roll for the player."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        strategies = play.profile.strategies(play.betting.table.rules, in_tournament=play.is_in_tournament)
        items = [
            MenuItem(each.name, each.description, partial(start_autoplay, table, play, each)) for each in strategies
        ]
        about = "You roll, and your strategy makes the bets."
        auto_bet = MenuItem("Auto-bet instead", about, partial(AutoBetMenu, play))
        super().__init__(
            "Autoplay",
            "The strategy bets your chips and rolls the dice. You can take over at any time.",
            [auto_bet, *items],
        )


def start_autoplay(table: TableScreen, play: PlayMode, strategy: Strategy) -> None:
    """Let a strategy bet and roll for the player. Raise NotAllowed with real dice or at a shared table."""
    play.check_autoplay_allowed()
    table.mode = AutoplayMode(play, strategy)
