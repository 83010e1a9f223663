"""The screens that open from the table. Each is imported as it is asked for, so the table opens at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.screen import Screen

from craps_tui.play.dice_source import DiceSource
from craps_tui.play.game import Game, Setup
from craps_tui.rules.money import dollars
from craps_tui.store.profile import Profile
from craps_tui.tui.commands import Command
from craps_tui.tui.themes import THEME_NOTES

if TYPE_CHECKING:
    from craps_tui.lab.strategy import Strategy


def help_screen(commands: Sequence[Command], setup: Setup, key: str) -> Screen[None]:
    from craps_tui.tui.help import help_page
    from craps_tui.tui.screens.page import PageScreen

    return PageScreen(help_page(commands, setup.rules), key)


def palette(commands: Sequence[Command], setup: Setup) -> Screen[None]:
    from craps_tui.tui.screens.menu import Choice, MenuScreen

    entries = [entry for command in commands if command.action != "palette" for entry in command.entries(setup.rules)]
    choices = [Choice(title, key, partial(str, key)) for title, key in entries]
    return MenuScreen("Commands", "Type to search.", choices, search=True)


def theme_menu(choose: Callable[[str], None]) -> Screen[None]:
    from craps_tui.tui.screens.menu import Choice, MenuScreen

    choices = [Choice(name, about, partial(choose, name)) for name, about in THEME_NOTES.items()]
    return MenuScreen("Colour theme", "Your choice is remembered.", choices)


def odds_page(setup: Setup, key: str) -> Screen[None]:
    from craps_tui.odds.edges import edges
    from craps_tui.reports.odds import odds_report
    from craps_tui.tui.screens.page import PageScreen

    return PageScreen(lambda: odds_report(edges(setup.rules), setup), key)


def stats_page(game: Game, key: str) -> Screen[None]:
    from craps_tui.play.statistics import statistics
    from craps_tui.reports.stats import stats_report
    from craps_tui.tui.screens.page import PageScreen

    rules, bankroll, *_ = game.setup
    return PageScreen(lambda: stats_report(statistics(game.journal.entries(), rules, bankroll), game), key)


def practice_menu(setup: Setup, profile: Profile) -> Screen[None]:
    from craps_tui.tui.practice import Practice

    return Practice(setup, profile).screen()


def new_game_menu(game: Game, sit_at: Callable[[Setup], None]) -> Screen[None]:
    from craps_tui.store.table_files import built_in_tables
    from craps_tui.tui.screens.menu import Choice, MenuScreen

    same = game.setup._replace(dice=DiceSource())
    choices = [Choice("This table again", str(same.rules), partial(sit_at, same))]
    for _, title, about, rules in built_in_tables():
        choices.append(Choice(title, about, partial(sit_at, same._replace(rules=rules, title=title))))
    kept = 'This game is kept: "craps games" lists it.' if game.journal.name else "This game is not saved, so it ends."
    return MenuScreen("New game", f"You start with {dollars(same.bankroll)}. {kept}", choices)


def autoplay_menu(setup: Setup, hand_over: "Callable[[Strategy], None]") -> Screen[None]:
    from craps_tui.lab.built_in import strategies_at
    from craps_tui.tui.screens.menu import Choice, MenuScreen

    choices = [Choice(each.name, each.description, partial(hand_over, each)) for each in strategies_at(setup.rules)]
    return MenuScreen("Autoplay", "It bets with your rack. Take over at any moment.", choices)
