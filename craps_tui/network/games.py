"""The saved game that belongs at a shared table: the one that was there before, or else a new one."""

import secrets
from collections.abc import Callable

from craps_tui.game.game import Game, Setup, Shared
from craps_tui.network.address import new_code
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.home import Home
from craps_tui.store.saved_games import SavedGames


def belongs_at(game: Game, code: str | None) -> bool:
    """Whether it is a guest's at the table with this code, or with no code a host's."""
    return game.shared is not None and (game.shared.code if game.is_a_guests else None) == code


def game_before(home: Home | None, name: str | None, code: str | None) -> Game | None:
    """The saved game that belongs there: the one of that name, or with none the latest."""

    def find(games: SavedGames) -> str | None:
        listing = games.find(name) if name else games.find_shared(code)
        return listing.name if listing else None

    if not (home and (found := home.attempt(lambda db: find(SavedGames(db, home.storage)), None))):
        return None
    game = home.open_game(found, Setup)[0]
    if belongs_at(game, code):
        return game
    game.journal.close()
    if game.shared or game.journal.length:
        raise NotAllowed(f"The game {quoted(found)} is not at this table. Give --game a new name, or leave it out.")
    return None


def new_hosted_game(start: Callable[[Setup], Game], setup: Setup) -> Game:
    return _shared(start(setup._replace(players=())), Shared(new_code()))


def new_guest_game(start: Callable[[Setup], Game], code: str, setup: Setup, rolls_before: int) -> Game:
    return _shared(start(setup), Shared(code, secrets.token_hex(16), rolls_before))


def _shared(game: Game, shared: Shared) -> Game:
    game.shared = shared
    game.journal.keep_up()
    return game
