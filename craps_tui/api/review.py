"""A game's review, from Python."""

from craps_tui.api.game import Game, played_by
from craps_tui.training.review.review import review_of
from craps_tui.training.review.summary import ReviewFigures, figures_of


def review(game: Game) -> ReviewFigures:
    """The figures of `craps review` for a game so far: its luck, its cost and its mistakes. Money is in cents."""
    played = played_by(game)
    return figures_of(review_of(played.journal.entries(), played.setup))
