"""The screens that open from the table, by the names that the key map gives them."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from craps_tui.lab.language.syntax import Strategy
from craps_tui.odds.edges import edges
from craps_tui.play.dice_source import DiceSource
from craps_tui.play.statistics import statistics
from craps_tui.reports.odds import odds_report
from craps_tui.reports.standings import standings_report
from craps_tui.reports.stats import stats_report
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.table_files import built_in_tables
from craps_tui.tui.felt.other_chips import DOTS
from craps_tui.tui.modes.autoplay import Autoplay
from craps_tui.tui.modes.play import Play
from craps_tui.tui.screens.help import help_screen
from craps_tui.tui.screens.lab import LabScreen
from craps_tui.tui.screens.menu import MenuItem, MenuScreen
from craps_tui.tui.screens.palette import Palette
from craps_tui.tui.screens.players import PlayersMenu
from craps_tui.tui.screens.practice import Practice
from craps_tui.tui.screens.report import ReportScreen, SlowPassage
from craps_tui.tui.screens.roll import RollScreen
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.themes import THEME_NOTES
from craps_tui.tui.widgets.passage import Passage


def _help(table: TableScreen, play: Play) -> Screen[None]:
    return help_screen(table.listed_shortcuts(), table.betting.table.rules)


def _palette(table: TableScreen, play: Play) -> Screen[None]:
    return Palette(table.listed_shortcuts(), table.run_shortcut)


def _roll(table: TableScreen, play: Play, number: int = 0) -> Screen[None]:
    if not (rolls := list(table.betting.game.log)):
        raise NotAllowed("There has been no roll yet. Press space for one.")
    return RollScreen(rolls, next((at for at, roll in enumerate(rolls) if roll.counts.roll == number), len(rolls) - 1))


def _odds(table: TableScreen, play: Play) -> Screen[None]:
    setup = play.betting.game.setup
    return ReportScreen(SlowPassage(lambda: odds_report(edges(setup.rules), setup)))


def _stats(table: TableScreen, play: Play) -> Screen[None]:
    game = play.betting.game
    rules, bankroll, *_ = game.setup
    yours = SlowPassage(lambda: stats_report(statistics(game.journal.entries(), rules, bankroll), game))
    return ReportScreen(*[Passage(standings_report(game.standings, DOTS))] if game.others else [], yours)


def _players(table: TableScreen, play: Play) -> Screen[None]:
    return PlayersMenu(play.betting.game, play.profile.strategies(play.betting.table.rules))


def _practice(table: TableScreen, play: Play) -> Screen[None]:
    return Practice(play.betting.game.setup, play.profile).screen()


def _themes(table: TableScreen, play: Play) -> Screen[None]:
    def wear(theme: str) -> None:
        play.profile.remember("theme", theme)
        if theme in table.app.available_themes:
            table.app.theme = theme

    items = [MenuItem(name, about, partial(wear, name)) for name, about in THEME_NOTES.items()]
    return MenuScreen("Colour theme", "Your choice is remembered.", items)


def _new_game(table: TableScreen, play: Play) -> Screen[None]:
    game = play.betting.game
    same = game.setup._replace(dice=DiceSource(), players=())
    items = [MenuItem("This table again", str(same.rules), partial(play.start_new_game, same))]
    for _, title, about, rules in built_in_tables():
        items.append(MenuItem(title, about, partial(play.start_new_game, same._replace(rules=rules, title=title))))
    kept = 'This game is kept: "craps games" lists it.' if game.journal.name else "This game is not saved, so it ends."
    return MenuScreen("New game", f"You start with {dollars(same.bankroll)}. {kept}", items)


def _hand_over(table: TableScreen, play: Play, strategy: Strategy) -> None:
    play.check_autoplay()
    table.mode = Autoplay(play, strategy)


def _lab(table: TableScreen, play: Play) -> Screen[None]:
    game = play.betting.game
    return LabScreen(game, play.profile, partial(_hand_over, table, play), Practice(game.setup, play.profile).follow)


def _autoplay(table: TableScreen, play: Play) -> Screen[None]:
    play.check_autoplay()
    strategies = play.profile.strategies(play.betting.table.rules)
    items = [MenuItem(each.name, each.description, partial(_hand_over, table, play, each)) for each in strategies]
    return MenuScreen("Autoplay", "It bets with your rack. Take over at any moment.", items)


SCREEN_FACTORIES: dict[str, Callable[..., Screen[None]]] = {
    "help": _help,
    "palette": _palette,
    "roll": _roll,
    "odds": _odds,
    "stats": _stats,
    "practice": _practice,
    "themes": _themes,
    "new game": _new_game,
    "players": _players,
    "lab": _lab,
    "autoplay": _autoplay,
}
