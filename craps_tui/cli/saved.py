"""What the commands about saved games share."""

from collections.abc import Callable
from typing import TypeVar

from craps_tui.cli.flags import tell
from craps_tui.play.game import Game
from craps_tui.store.home import Home
from craps_tui.store.saved_games import SavedGames

T = TypeVar("T")


def with_saved_games(work: Callable[[SavedGames], T]) -> T:
    home = Home()
    try:
        return home.games(work)
    finally:
        tell(*home.notices)
        home.close()


def saved_game(name: str | None) -> Game:
    """A game to look at, even while another program plays it."""
    game = with_saved_games(lambda games: games.read(games.require(name)))
    if game.journal.has_gaps():
        tell("Part of this game's history was lost to damage, so this is incomplete.")
    return game
