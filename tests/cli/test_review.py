"""`craps review`, and the totals that `craps games` keeps."""

import sqlite3
from contextlib import closing

from craps_tui.store.saved_journal import SavedJournal

HAND = "roll 2 2; big 6 $11; roll 3 3; roll 3 4"  # Big 6 costs $1 each time, and Place 6 would cost a sixth of that


def totals(craps):
    [[game]] = craps("games", "--json").lines
    return game["cost_per_100_rolls"], game["savings_missed"]


def test_the_review_is_plain_sentences(craps):
    craps("run", "--game", "g", stdin=HAND)
    assert craps("review").out.splitlines() == [
        "g: 3 rolls and 1 shooter. Your net is $0.",
        "You broke even. These bets lose $2 on average, so you were lucky.",
        "",
        "What would save you the most, on average:",
        "     $1.67  Bet $12 on Place 6 instead of Big 6. You bet $22 there in all.",
    ]


def test_games_has_totals_that_follow_the_game_and_reads_finished_hands_once(craps, monkeypatch):
    craps("run", "--game", "g", stdin=f"{HAND}; roll 2 2; big 6 $11; roll 3 3")
    assert totals(craps) == totals(craps) == (100 * 3 / 5, 2.5)
    craps("run", "--game", "g", stdin="roll 3 4; roll 1 1; roll 1 1")
    assert totals(craps) == (100 * 4 / 8, 3.33)
    read, entries = [], SavedJournal.entries
    monkeypatch.setattr(SavedJournal, "entries", lambda *given: (read.append(it) or it for it in entries(*given)))
    assert "lose $50 per 100 rolls on average. Better bets would have saved $3.33." in craps("games").out
    assert [entry.call for entry in read] == ["roll 1 1", "roll 1 1"]


def test_a_game_with_gaps_gets_its_figures(craps, home):
    craps("run", "--game", "g", stdin=f"{HAND}; {HAND}")
    with closing(sqlite3.connect(home / "craps.db")) as db, db:
        db.execute("DELETE FROM journal WHERE position = 3")
    done = craps("review", "--json")
    assert (done.status, done.lines[0]["cost"], done.lines[0]["mistakes"][0]["times"]) == (0, 3, 3)
    assert "lost when the save file was damaged" in done.err
