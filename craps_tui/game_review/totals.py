"""What a saved game's bets have cost in all. The totals of its finished hands are saved, so each is reviewed once."""

from craps_tui.game.game import Game
from craps_tui.game_review.review import review_of
from craps_tui.store.saved_games import Listing, SavedGames, Totals


def totals_of(games: SavedGames, listing: Listing, game: Game) -> Totals:
    """Return the cost and the missed savings of a whole saved game."""
    known = games.totals(listing)
    has_gaps = game.journal.has_gaps()
    if has_gaps or known.entries > game.journal.length:
        known = Totals()
    review = review_of(game.journal.entries(known.entries), game.setup)
    latest, figures = review.hand_starts[-1], review.figures
    saved = {roll: sum(each.saving for each in misplays) for roll, misplays in review.by_roll.items()}
    if latest.position and not has_gaps:
        finished = Totals(
            known.entries + latest.position,
            known.cost - figures.expectations[latest.rolls - game.counts.roll - 1],
            known.savings + sum(saving for roll, saving in saved.items() if roll <= latest.rolls),
        )
        games.save_totals(listing, finished)
    return Totals(game.journal.length, known.cost - figures.expected_so_far, known.savings + sum(saved.values()))
