"""The total cost of a saved game's bets. Totals are cached, so only the newest rolls need to be reviewed."""

from craps_tui.game.game import CrapsGame
from craps_tui.game_review.review import build_review
from craps_tui.store.saved_games import GameListing, ReviewTotals, SavedGames


def review_totals(games: SavedGames, listing: GameListing, game: CrapsGame) -> ReviewTotals:
    """Return what a saved game's bets cost on average, and what better bets would have saved."""
    known = games.cached_review_totals(listing)
    has_gaps = game.journal.has_gaps()
    if has_gaps or known.entries > game.journal.length:
        known = ReviewTotals()
    review = build_review(game.journal.entries(known.entries), game.setup)
    latest, figures = review.hand_starts[-1], review.figures
    saved = {roll: sum(each.saving for each in misplays) for roll, misplays in review.by_roll.items()}
    if latest.position and not has_gaps:
        finished = ReviewTotals(
            known.entries + latest.position,
            known.cost - figures.expectations[latest.rolls - game.counts.roll - 1],
            known.savings + sum(saving for roll, saving in saved.items() if roll <= latest.rolls),
        )
        games.cache_review_totals(listing, finished)
    return ReviewTotals(game.journal.length, known.cost - figures.expected_so_far, known.savings + sum(saved.values()))
