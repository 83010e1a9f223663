"""What a saved game's bets have cost in all. Its finished hands are totaled once, and kept among the preferences."""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple

from craps_tui.game.game import Game


class Totals(NamedTuple):
    """The cost and the savings missed, in cents, of a game's first entries."""

    entries: int = 0
    cost: float = 0
    savings: float = 0


def _key(game_id: int) -> str:
    return f"totals {game_id}"


def totals_of(db: sqlite3.Connection, game_id: int, game: Game) -> Totals:
    from craps_tui.game_review.review import review_of  # which a short script need not wait for

    known = _stored(db, game_id, game)
    review = review_of(game.journal.entries(known.entries), game.setup)
    latest, figures = review.hand_starts[-1], review.figures
    saved = {roll: sum(each.saving for each in misplays) for roll, misplays in review.by_roll.items()}
    if latest.position and not game.journal.has_gaps():
        finished = Totals(
            known.entries + latest.position,
            known.cost - figures.expectations[latest.rolls - game.counts.roll - 1],
            known.savings + sum(saving for roll, saving in saved.items() if roll <= latest.rolls),
        )
        with suppress(sqlite3.OperationalError):  # where nothing can be written, it is only slower
            db.execute("REPLACE INTO preferences VALUES (?, ?)", (_key(game_id), json.dumps(finished)))
    return Totals(game.journal.length, known.cost - figures.expected_so_far, known.savings + sum(saved.values()))


def _stored(db: sqlite3.Connection, game_id: int, game: Game) -> Totals:
    row = db.execute("SELECT value FROM preferences WHERE key = ?", (_key(game_id),)).fetchone()
    with suppress(TypeError, ValueError):
        entries, cost, savings = json.loads(row[0])
        if entries <= game.journal.length and not game.journal.has_gaps():
            return Totals(int(entries), float(cost), float(savings))
    return Totals()


def forget_totals(db: sqlite3.Connection, game_id: int) -> None:
    db.execute("DELETE FROM preferences WHERE key = ?", (_key(game_id),))
