"""Finding the saved game that belongs to a shared table, or starting a new one."""

import secrets
from collections.abc import Callable

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import new_code
from craps_tui.network.session import Membership, membership_of, save_membership
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.store.saved_games import SavedGames

LISTEN_PREFERENCE = "listen"
"""The preference that holds the interface that the player last chose to host on. Empty means every interface."""


def is_game_for_table(game: CrapsGame, code: str | None) -> bool:
    """Return whether this is a guest's game at the table with this code, or a host's game if the code is None."""
    membership = membership_of(game)
    return membership is not None and (membership.code if membership.is_guest else None) == code


def resume_shared_game(home: PlayerDatabase | None, name: str | None, code: str | None) -> CrapsGame | None:
    """Open the game with this name, or else the latest game that `belongs_at` the code. Return None if there is none.

    Raise NotAllowed if the named game belongs somewhere else.
    """

    def find(games: SavedGames) -> str | None:
        listing = games.find(name) if name else games.find_network_game(code)
        return listing.name if listing else None

    if not (home and (found := home.run_or_default(lambda db: find(SavedGames(db, home.storage)), None))):
        return None
    game = home.open_game(found, Setup)[0]
    if is_game_for_table(game, code):
        return game
    game.journal.close()
    if membership_of(game) or game.journal.length:
        raise NotAllowed(f"The game {quoted(found)} is not at this table. Give --game a new name, or leave it out.")
    return None


def new_hosted_game(start: Callable[[Setup], CrapsGame], setup: Setup) -> CrapsGame:
    """Start a game with a new table code. `start` creates and saves the game."""
    game = start(setup._replace(players=()))
    save_membership(game, Membership(new_code()))
    return game


def new_guest_game(start: Callable[[Setup], CrapsGame], code: str, setup: Setup, rolls_before: int) -> CrapsGame:
    """Start a game for the table with this code, with a new seat token. `start` creates and saves the game."""
    game = start(setup)
    save_membership(game, Membership(code, secrets.token_hex(16), rolls_before))
    return game


def remembered_interface(profile: Profile, game: CrapsGame | None) -> str:
    """Return the interface to host on. It is empty, for every interface, unless the player or table has a limit."""
    membership = membership_of(game) if game else None
    return str(profile.preference(LISTEN_PREFERENCE, "")) or (membership.interface if membership else "")
