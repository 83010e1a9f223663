"""The moment that the felt marks with a banner."""

from craps_tui.play.game import Game
from craps_tui.play.hands import Hand

Banner = Hand


def banner_of(game: Game) -> Banner | None:
    """From a seven-out until the next bet."""
    return game.hands[-1] if game.hands and game.hands[-1].is_over and not game.seat.cursor else None
