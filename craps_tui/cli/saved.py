"""What the commands about saved games share."""

from collections.abc import Callable
from typing import TypeVar

from craps_tui.cli.flags import tell
from craps_tui.play.game import Game
from craps_tui.store.home import Home
from craps_tui.store.saved_games import SavedGames

T = TypeVar("T")


def with_saved_games(work: Callable[[SavedGames], T], no_save: bool) -> T:
    home = Home()
    try:
        return home.games(work, no_save)
    finally:
        tell(*home.notices)
        home.close()


def saved_game(name: str | None, no_save: bool = False) -> Game:
    """A game to look at, even while another program plays it."""
    game = with_saved_games(lambda games: games.read(games.require(name)), no_save)
    if game.journal.has_gaps():
        tell("Part of this game's history was lost to damage, so this is incomplete.")
    return game
