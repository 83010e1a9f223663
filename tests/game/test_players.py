"""Other players at the rail."""

import json
import random
import sqlite3
import subprocess
from contextlib import closing

import pytest
from hypothesis import given

from craps_tui.game.seat import YOU
from craps_tui.game.standings import Score, Standings
from craps_tui.lab.study import hourly_cost
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotAllowed
from craps_tui.strategy.built_in import built_in_strategies
from tests.support import CRAPS, MIX, SCRIPTS, joined, play, share_of, strategy_named, try_calls

COUNTING = "let n = 0\nalways: n += 1\nn > 2: field to $n\nshooters > 3: stop\n"


def flags(names):
    return [word for name in names for word in ("--with", name)]


@pytest.fixture
def dice(tmp_path):
    chance, path = random.Random(5), tmp_path / "dice.txt"
    path.write_text("".join(f"{chance.randint(1, 6)} {chance.randint(1, 6)}\n" for _ in range(120)))
    return path


def lab_nets(craps, names, *table):
    return [craps("lab", name, *table, "--trace", "--json").lines[-1]["net"] for name in names]


@pytest.mark.long_run
@pytest.mark.parametrize(
    ("first", "bankroll"),
    [(first, each) for first in range(0, len(built_in_strategies()), 3) for each in share_of([90, 1000], first, 2)],
)
def test_each_net_is_the_labs_across_a_quit(craps, dice, first, bankroll):
    names, table = list(built_in_strategies())[first : first + 3], ("--dice", dice, "--bankroll", bankroll)
    craps("run", "--game", "g", *table, *flags(names), stdin="roll\n" * 47)
    last = craps("run", "--game", "g", "--json", stdin="roll\n" * 73).lines[-1]
    assert [player["net"] for player in last["players"]] == lab_nets(craps, names, *table)


def test_a_kill_in_mid_hand_loses_nothing_though_the_file_has_gone(craps, dice, tmp_path):
    (mine := tmp_path / "Counting.txt").write_text(COUNTING)
    names = [mine, *MIX[:2]]
    nets = lab_nets(craps, names, "--dice", dice)
    command = [*CRAPS, "run", "--json", "--game", "g", "--dice", dice, *flags(names)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        print("roll\n" * 9, file=program.stdin, flush=True)
        assert [json.loads(program.stdout.readline()) for _ in range(9)][-1]["point"]
        program.kill()
    mine.unlink()
    players = craps("run", "--game", "g", "--json", *flags(names), stdin="roll\n" * 111).lines[-1]["players"]
    assert [(each["name"], each["net"]) for each in players] == list(zip(["counting", *MIX[:2]], nets, strict=True))


@given(SCRIPTS)
def test_your_game_is_the_same_with_or_without_them(script):
    alone, in_company = try_calls(play(), script), try_calls(joined(play(), *MIX), script)
    assert (in_company.seat, in_company.dice) == (alone.seat, alone.dice)
    assert list(in_company.journal.entries()) == list(alone.journal.entries())


def test_a_rolls_line_has_their_bets_as_it_left_them(craps):
    lines = craps("run", "--json", "--with", "pass-odds", stdin="status; roll 2 2; status; come; nonsense").lines
    flat, with_odds = {"pass": 5}, {"pass": 5, "pass-odds": 15}
    assert [line["players"][0]["bets"] for line in lines] == [flat, flat, with_odds, with_odds, with_odds]
    assert lines[2]["players"] == [{"name": "pass-odds", "rack": 980, "net": 0, "bets": with_odds}]


def test_a_scripts_own_table_is_theirs_too(craps):
    [*_, last] = craps("run", "--json", "--with", "pass", stdin="table minimum=25; bankroll 200; status").lines
    assert last["players"] == [{"name": "pass", "rack": 175, "net": 0, "bets": {"pass": 25}}]


@pytest.mark.parametrize(
    ("names", "status", "said"),
    [(["field", "pass"], 0, ""), (["pass"], 2, "has pass and field at the table"), (["pass"] * 4, 2, "room for 3")],
)
def test_a_resumed_game_keeps_its_players(craps, names, status, said):
    craps("run", "--game", "g", *flags(["pass", "field"]), stdin="roll")
    done = craps("run", "--game", "g", *flags(names), stdin="status")
    assert (done.status, said in done.err) == (status, True)


def test_a_strategy_that_is_not_there_starts_no_game(craps):
    assert 'Did you mean "iron-cross"' in craps("run", "--game", "g", "--with", "iron-cros").err
    assert craps("games", "--json").lines == [[]]


def test_a_run_counts_from_when_they_join():
    game = play("roll 2 2; roll 3 4; roll 2 2; roll 1 1")
    game.add_computer_player(strategy_named("mine", "rolls = 1 and shooters = 1 and shooter rolls = 1: field to $7"))
    assert game.others[0].table.bets == ()
    assert game.run("roll 3 3").others[0].table.stake("field") == 700


def test_one_who_stops_plays_out_the_line_and_bets_no_more():
    game = play()
    game.add_computer_player(strategy_named("mine", "rolls = 2: stop\ncome-out: pass to 10\npoint: place 6 to 12"))
    [seat] = game.run("roll 2 2; roll 2 3").others
    assert (seat.ended, [bet.id for bet in seat.table.bets]) == ("stop", ["pass"])
    game.run("roll 2 2; roll 5 6")
    assert (seat.table.rack, seat.table.bets) == (101_000, ())


def test_the_dice_go_left_and_pass_over_one_who_is_broke():
    game, shooters = joined(play(), "pass"), []
    game.add_computer_player(strategy_named("broke", "always: field to $5000"))
    joined(game, "field")
    for _ in range(4):
        shooters.append(game.run("roll 3 4; roll 2 2; roll 3 4").shooter)
    assert shooters == [2, 0, YOU, 2]
    game.remove_player(game.others[2])
    assert game.shooter == 0


def test_a_fourth_is_refused_and_a_newcomer_takes_the_free_position():
    game = joined(play(), *MIX)
    with pytest.raises(NotAllowed, match="Remove someone"):
        joined(game, "pass")
    game.remove_player(game.others[0])
    assert [(seat.name, seat.position) for seat in joined(game, "pass").others] == [
        (MIX[1], 1),
        (MIX[2], 2),
        ("pass", 0),
    ]


def test_the_standings_start_again_when_someone_joins():
    game = joined(joined(play(), "pass").run("field 10; roll 5 6"), "field").run("roll 4 5")
    assert [(score.name, score.net) for score in game.standings.ranked] == [("You", 1000), ("field", 500), ("pass", 0)]
    assert game.standings.scores[0].expected == pytest.approx(-1000 / 36)


def test_a_long_game_keeps_a_short_line():
    standings = joined(play(), "field").run(*["roll 5 6"] * 1001).standings
    assert standings.chart_points(standings.scores[1]) == (*range(0, 500_001, 8 * 500), 500_500)


@pytest.mark.parametrize(
    ("expected", "said"),
    [(-900, "which is just luck."), (-200, "explain $3 of that, and the rest is luck."), (600, "lower house edge.")],
)
def test_a_lead_is_called_luck_unless_the_bets_explain_it(expected, said):
    assert Standings((Score(YOU, "You", 0, -500), Score(0, "pass", 1000, expected))).lead_explanation.endswith(said)


def test_the_cost_of_an_hour():
    assert hourly_cost(strategy_named("field"), HouseRules(), 10**5) == (round(100 * 500 / 36), True)
    by_the_net = strategy_named("mine", "net > -100000: field to $5")
    assert hourly_cost(by_the_net, HouseRules(), 10**5) == (round(100 * 500 / 36), False)


def test_a_player_who_cannot_bet_here_is_spoken_of(craps):
    assert "refuses every bet that dont-pass makes" in craps("run", "--table", "crapless", "--with", "dont-pass").err


def test_a_saved_player_whose_call_is_no_longer_understood_skips_it_and_the_game_says_so_once(craps, home, tmp_path):
    (tmp_path / "mine").write_text("always: yo to $1; field to $5\nwon yo: stop")
    craps("run", "--game", "g", "--with", tmp_path / "mine", stdin="pass 5")
    with closing(sqlite3.connect(home / "craps.db")) as db, db:
        db.execute("UPDATE games SET state = replace(state, 'yo to $1', '$30 dice up')")
        db.execute("PRAGMA user_version = 2")
    first, second = (craps("run", "--game", "g", "--json", stdin=calls) for calls in ("status", "roll 2 3; status"))
    assert ('mine will skip "$30 dice up"' in first.err, second.err) == (True, "")
    assert (first.lines[0]["bets"], second.lines[1]["players"][0]["bets"]) == ({"pass": 5}, {"field": 5})
