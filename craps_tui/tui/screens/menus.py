"""The short menus that open from the table."""

from functools import partial

from craps_tui.game.dice_source import DiceSource
from craps_tui.rules.money import dollars
from craps_tui.store.profile import Profile
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.input.keymap import PALETTE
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
            MenuItem(
                shortcut.first_key, shortcut.tooltip or shortcut.description, partial(table.run_shortcut, shortcut)
            )
            for shortcut in table.listed_shortcuts()
            if shortcut is not PALETTE
        ]
        super().__init__("Commands", "", items)


class ThemeMenu(Menu):
    """The menu of color themes."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        items = [MenuItem(name, about, partial(self._use, name)) for name, about in THEME_NOTES.items()]
        can_show_all = THEME_NOTES.keys() <= self.app.available_themes.keys()
        limit = "" if can_show_all else " This terminal can show only the last."
        super().__init__("Color theme", f"Your choice is remembered.{limit}", items)

    def _use(self, theme: str) -> None:
        self._profile.remember("theme", theme)
        if theme in self.app.available_themes:
            self.app.theme = theme


class NewGameMenu(Menu):
    """The menu that starts a new game at the same table, another table, or a table that the player makes."""

    def __init__(self, play: PlayMode) -> None:
        game = play.betting.game
        same = game.setup._replace(dice=DiceSource(), players=())
        tables, faults = play.profile.tables()
        form = partial(TableForm, same, tables, play.start_new_game, saves=play.profile.home is not None)
        items = [
            MenuItem("This table again", str(same.rules), partial(play.start_new_game, same)),
            MenuItem("Make a table", "Your own casino's limits and payouts.", form),
        ]
        for _, title, about, rules in tables:
            items.append(MenuItem(title, about, partial(play.start_new_game, same._replace(rules=rules, title=title))))
        kept = (
            'This game is kept: "craps games" lists it.' if game.journal.name else "This game is not saved, so it ends."
        )
        if game.journal.is_disposable:
            kept = "This game is empty, so it won't be kept."
        super().__init__(
            "New game", "\n".join([f"You start with {dollars(same.bankroll)}. {kept}", *faults[:3]]), items
        )


class AutoBetMenu(Menu):
    """The menu of strategies that can make the bets while the player rolls."""

    def __init__(self, play: PlayMode) -> None:
        strategies = play.profile.strategies(play.betting.table.rules, as_orders=True)
        items = [MenuItem(each.name, each.description, partial(play.set_auto_bet, each)) for each in strategies]
        super().__init__("Standing orders", "The dealer makes its bets after each roll. A ends them.", items)


class AutoplayMenu(Menu):
    """The menu of strategies that can both bet and roll for the player."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        strategies = play.profile.strategies(play.betting.table.rules)
        items = [
            MenuItem(each.name, each.description, partial(start_autoplay, table, play, each)) for each in strategies
        ]
        about = "Keep the dice, and have the dealer follow a strategy."
        auto_bet = MenuItem("Standing orders", about, partial(AutoBetMenu, play))
        super().__init__("Autoplay", "It bets with your rack, and rolls. Take over at any moment.", [auto_bet, *items])


def start_autoplay(table: TableScreen, play: PlayMode, strategy: Strategy) -> None:
    """Let a strategy bet and roll for the player. Raise NotAllowed with real dice or at a shared table."""
    play.check_autoplay()
    table.mode = AutoplayMode(play, strategy)
