"""Tournaments in `craps run`, saved games and the Python API."""

import pytest

from craps_tui import new_game


@pytest.fixture
def run(craps, tmp_path):
    (dice := tmp_path / "dice.txt").write_text("2 2\n3 3\n5 5\n")
    flags = ("--tournament", 3, "--dice", dice, "--with", "pass", "--json")
    return lambda script, *more: craps("run", *flags, *more, stdin=script)


def test_each_reply_has_the_standings_and_the_last_has_the_lesson(run):
    *_, second, bet, last, refused = run("field 20; roll; down field; roll; field 50; roll; field 5").lines
    standings = [{"name": "You", "chips": 1020, "place": 1}, {"name": "pass", "chips": 1000, "place": 2}]
    assert second["tournament"] == bet["tournament"] == {"rolls_left": 1, "standings": standings}
    assert last["tournament"]["standings"][0] == {"name": "You", "chips": 1070, "place": 1}
    assert (last["tournament"]["winning_throws"], last["tournament"]["best"]) == (
        16,
        {"call": None, "winning_throws": 36},
    )
    assert (refused["ok"], refused["tournament"]) == (False, last["tournament"])


def test_a_tournament_resumes_after_every_call(craps, run):
    calls = ["field 20", "roll", "place 6", "roll", "horn 8", "roll", "status"]
    whole = run("; ".join(calls)).lines
    first = run(calls[0], "--game", "cup").lines
    assert first + [craps("run", "--game", "cup", "--json", stdin=call).lines[0] for call in calls[1:]] == whole


def test_all_games_counts_tournaments_and_leaves_out_their_chips(craps, run):
    run("field 20; roll; down field; roll; roll", "--game", "won")
    run("horn 400; roll; roll; roll", "--game", "lost")
    run("roll", "--game", "unfinished")
    craps("run", "--game", "plain", stdin="pass 10; roll 3 4")
    record = craps("stats", "--all", "--json").lines[0]
    assert [record[key] for key in ("tournaments", "tournaments_won", "games", "net")] == [2, 1, 1, 10]
    assert craps("review", "--game", "lost", "--json").lines[0]["advice"] == []


def test_an_exported_tournament_replays_with_its_forced_bets(craps, run):
    net = run("field 20; roll; roll; roll", "--game", "cup").lines[-1]["net"]
    replayed = craps("run", "--json", stdin=craps("export", "--game", "cup").out).lines[-1]
    assert (replayed["net"], replayed["bets"]) == (net, {"pass": 5})


@pytest.mark.parametrize("rolls", [0, 501, "many"])
def test_the_number_of_rolls_has_limits(craps, rolls):
    assert craps("run", "--tournament", rolls).status == 2
    with pytest.raises(ValueError, match="from 1 to 500"):
        new_game(tournament=rolls)


def test_the_lab_says_why_it_cannot_test_an_opponent_but_shows_its_text(craps):
    done = craps("lab", "tournament-line")
    assert (done.status, "can't be tested or played alone" in done.err) == (1, True)
    assert "rolls left" in craps("lab", "tournament-line", "--show").out


def test_a_program_plays_a_tournament_against_three_opponents():
    game = new_game(tournament=1, dice=[(1, 1)])
    assert (game.rolls_left, [player.table.bets for player in game.players]) == (1, [(), (), ()])
    game.call("two 100")
    game.call("roll")
    assert (game.rolls_left, game.standings[0]) == (0, ("You", 399_500, 1))
