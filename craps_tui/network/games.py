"""Finding the saved game that belongs to a shared table, or starting a new one."""

import secrets
from collections.abc import Callable

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import new_join_code
from craps_tui.network.session import SharedTableMembership, membership_of, save_membership
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.store.saved_games import SavedGames

LISTEN_PREFERENCE = "listen"
"""The preference that holds the interface that the player last chose to host on. Empty means every interface."""


def game_matches_join_code(game: CrapsGame, code: str | None) -> bool:
    """Return whether this saved game is a guest's game with this join code. For None, return whether it is a host's."""
    membership = membership_of(game)
    return membership is not None and (membership.code if membership.is_guest else None) == code


def resume_shared_game(home: PlayerDatabase | None, name: str | None, code: str | None) -> CrapsGame | None:
    """Open the saved network game called `name`, or else the latest one with this join code. Return None if none.

    Raise NotAllowed if the named game is from a different table.
    """

    def find(games: SavedGames) -> str | None:
        listing = games.find(name) if name else games.find_network_game(code)
        return listing.name if listing else None

    if not (home and (found := home.run_or_default(lambda db: find(SavedGames(db, home.storage)), None))):
        return None
    game = home.open_game(found, Setup)[0]
    if game_matches_join_code(game, code):
        return game
    game.journal.close()
    if membership_of(game) or game.journal.length:
        raise NotAllowed(f"The game {quoted(found)} is not at this table. Give --game a new name, or leave it out.")
    return None


def new_hosted_game(start: Callable[[Setup], CrapsGame], setup: Setup) -> CrapsGame:
    """Start a game with a new table code. `start` creates and saves the game."""
    game = start(setup._replace(players=()))
    save_membership(game, SharedTableMembership(new_join_code()))
    return game


def new_guest_game(start: Callable[[Setup], CrapsGame], code: str, setup: Setup, rolls_before: int) -> CrapsGame:
    """Start a game for the table with this code, with a new seat token. `start` creates and saves the game."""
    game = start(setup)
    save_membership(game, SharedTableMembership(code, secrets.token_hex(16), rolls_before))
    return game


def saved_listen_interface(profile: Profile, game: CrapsGame | None) -> str:
    """Return the saved network interface to listen on, or an empty string to listen on all interfaces."""
    membership = membership_of(game) if game else None
    return str(profile.preference(LISTEN_PREFERENCE, "")) or (membership.interface if membership else "")
