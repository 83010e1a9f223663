"""The screens that open from the table, by the key map's names. The large ones are imported only when wanted."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from craps_tui.game.dice_source import DiceSource
from craps_tui.rules.money import dollars
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.input.keymap import PALETTE
from craps_tui.tui.modes.autoplay import Autoplay
from craps_tui.tui.modes.play import Play
from craps_tui.tui.modes.replay import ReplayMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.odds import OddsPage
from craps_tui.tui.screens.review import ReviewPage, retry_from
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.themes import THEME_NOTES


def _help(table: TableScreen, play: Play) -> Screen[None]:
    from craps_tui.tui.screens.help import help_page

    has_rolled = bool(play.betting.game.counts.roll or table.betting.game.counts.roll)
    return help_page(table.listed_shortcuts(), table.betting.table.rules, has_rolled, not table.app.no_color)


def _palette(table: TableScreen, play: Play) -> Screen[None]:
    shortcuts = (each for each in table.listed_shortcuts() if each is not PALETTE)
    items = [MenuItem(it.first_key, it.tooltip or it.description, partial(table.run_shortcut, it)) for it in shortcuts]
    return Menu("Commands", "", items)


def _players(table: TableScreen, play: Play) -> Screen[None]:
    from craps_tui.tui.screens.players import PlayersMenu

    def form(is_host: bool) -> Screen[None]:
        from craps_tui.tui.screens.friends import FriendsForm

        return FriendsForm(table, play, is_host)

    if play.betting.game.shared:
        from craps_tui.tui.screens.friends import friends_menu

        return friends_menu(table, play)
    friends = [
        MenuItem("Open to friends", "Up to three people, each in their own terminal.", partial(form, True)),
        MenuItem("Join friends", "At a table that one of them has opened.", partial(form, False)),
    ]
    return PlayersMenu(play.betting.game, play.profile.strategies(play.betting.table.rules), friends)


def _practice(table: TableScreen, play: Play) -> Screen[None]:
    from craps_tui.tui.screens.practice import Practice

    return Practice(play.profile, play.betting.game.setup).screen()


def _themes(table: TableScreen, play: Play) -> Screen[None]:
    def wear(theme: str) -> None:
        play.profile.remember("theme", theme)
        if theme in table.app.available_themes:
            table.app.theme = theme

    items = [MenuItem(name, about, partial(wear, name)) for name, about in THEME_NOTES.items()]
    limit = "" if THEME_NOTES.keys() <= table.app.available_themes.keys() else " This terminal can show only the last."
    return Menu("Color theme", f"Your choice is remembered.{limit}", items)


def _new_game(table: TableScreen, play: Play) -> Screen[None]:
    game = play.betting.game
    same = game.setup._replace(dice=DiceSource(), players=())
    tables, faults = play.profile.tables()

    def make_a_table() -> Screen[None]:
        from craps_tui.tui.screens.table_form import TableForm

        return TableForm(same, tables, play.start_new_game, saves=play.profile.home is not None)

    items = [
        MenuItem("This table again", str(same.rules), partial(play.start_new_game, same)),
        MenuItem("Make a table", "Your own casino's limits and payouts.", make_a_table),
    ]
    for _, title, about, rules in tables:
        items.append(MenuItem(title, about, partial(play.start_new_game, same._replace(rules=rules, title=title))))
    kept = 'This game is kept: "craps games" lists it.' if game.journal.name else "This game is not saved, so it ends."
    if game.journal.is_disposable:
        kept = "This game is empty, so it won't be kept."
    return Menu("New game", "\n".join([f"You start with {dollars(same.bankroll)}. {kept}", *faults[:3]]), items)


def _retry(table: TableScreen, play: Play) -> Screen[None]:
    assert isinstance(table.mode, ReplayMode)
    return retry_from(table.mode.finding, table.mode.replay, play.profile)


def _hand_over(table: TableScreen, play: Play, strategy: Strategy) -> None:
    play.check_autoplay()
    table.mode = Autoplay(play, strategy)


def _lab(table: TableScreen, play: Play) -> Screen[None]:
    from craps_tui.tui.screens.drills import Drills
    from craps_tui.tui.screens.lab import LabPage

    game = play.betting.game
    return LabPage(game, play.profile, partial(_hand_over, table, play), Drills(game.setup.rules, play.profile).follow)


def _autoplay(table: TableScreen, play: Play) -> Screen[None]:
    rules = play.betting.table.rules

    def orders() -> Screen[None]:
        strategies = play.profile.strategies(rules, as_orders=True)
        items = [MenuItem(each.name, each.description, partial(play.give_orders, each)) for each in strategies]
        return Menu("Standing orders", "The dealer makes its bets after each roll. A ends them.", items)

    if play.has_real_dice or play.betting.game.shared:  # where nothing can roll by itself
        return orders()
    watched = play.profile.strategies(rules)
    items = [MenuItem(each.name, each.description, partial(_hand_over, table, play, each)) for each in watched]
    give = MenuItem("Standing orders", "Keep the dice, and have the dealer follow a strategy.", orders)
    return Menu("Autoplay", "It bets with your rack, and rolls. Take over at any moment.", [give, *items])


SCREEN_FACTORIES: dict[str, Callable[[TableScreen, Play], Screen[None]]] = {
    "help": _help,
    "palette": _palette,
    "odds": lambda table, play: OddsPage(play.betting.game.setup),
    "review": lambda table, play: ReviewPage(play),
    "end of the evening": lambda table, play: ReviewPage(play, is_the_end=True),
    "retry": _retry,
    "practice": _practice,
    "themes": _themes,
    "new game": _new_game,
    "players": _players,
    "lab": _lab,
    "autoplay": _autoplay,
}
