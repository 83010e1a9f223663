from collections import Counter
from contextlib import closing

import pytest

from craps_tui.game.dice_source import DiceSource, OutOfDice
from craps_tui.game.narration import stickman_call
from craps_tui.game.statistics import compute_statistics
from craps_tui.rules.dice import Throw
from craps_tui.store.player_database import PlayerDatabase
from tests.support import play, stakes


def throws(dice, count):
    for _ in range(count):
        throw, dice = dice.throw()
        yield throw


def test_seeded_dice_are_fair():
    counts = Counter(throws(DiceSource(1), 36_000))
    assert len(counts) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6  # chi-squared, 35 degrees, p = 0.001


def test_a_seed_repeats_and_the_system_does_not():
    assert list(throws(DiceSource(5), 30)) == list(throws(DiceSource(5), 30)) != list(throws(DiceSource(6), 30))
    assert list(throws(DiceSource(), 30)) != list(throws(DiceSource(), 30))


def test_a_recording_runs_out_unless_told_to_go_on():
    first, dice = DiceSource(recorded=bytes([35])).throw()
    assert first == Throw(6, 6)
    with pytest.raises(OutOfDice):
        dice.throw()
    assert dice._replace(go_on=True).throw()[1].thrown == 2


def test_a_rebuy_can_be_undone():
    game = play("rebuy", bankroll=200)
    assert (game.table.rack, game.table.net) == (40_000, 0)
    assert game.run("undo").table.buy_ins == 20_000


def test_only_a_seven_out_brings_a_new_shooter():
    assert play("roll 3 4; roll 2 2; roll 2 2; roll 3 3").counts == (4, 1, 4)
    assert play("roll 2 2; roll 3 4; roll 3 3").counts == (3, 2, 1)


@pytest.mark.parametrize(
    ("calls", "call"),
    [
        ("roll 3 4", "Seven, a winner!"),
        ("roll 4 4", "Hard eight, mark it."),
        ("roll 4 4; roll 2 4", "Six, easy six."),
        ("roll 4 5; roll 4 5", "Winner, nine!"),
        ("roll 4 4; roll 3 4", "Seven out, line away."),
    ],
)
def test_the_stickman(calls, call):
    assert stickman_call(play(calls).log[-1]) == call


@pytest.mark.parametrize(("rules", "call"), [("", "Twelve craps, midnight."), ("game=crapless", "Twelve, midnight.")])
def test_a_total_that_moves_a_come_bet_is_not_called_craps(rules, call):
    assert stickman_call(play("all tall 1; roll 2 2; come 5; roll 6 6", rules).log[-1]) == call


def figures_of(calls):
    game = play(calls)
    return compute_statistics(game.journal.entries(), game.table.rules, game.setup.bankroll)


def test_a_games_figures():
    figures = figures_of("pass 495; roll 2 2; place 6 $66; roll 3 3; roll 2 2; rebuy; roll 4 4; roll 3 4; roll 1 1")
    assert (figures.rolls, len(figures.hands), figures.longest_hand) == (6, 2, 5)
    assert (figures.points_set, figures.points_made, figures.totals[4]) == (2, 1, 2)
    assert (figures.by_kind["Place"].wagered, figures.by_kind["Place"].net) == (13_200, 7700 - 6600)
    assert (figures.net, figures.expected, figures.luck) == (1100, -2 * 700 - 2 * 100, 2700)


def test_a_put_bet_is_expected_to_cost_its_own_edge():
    assert figures_of("roll 2 2; pass 30; roll 2 2").expected == -1000


def test_a_bet_that_is_taken_down_was_expected_to_cost_nothing():
    assert figures_of("place 6 $66; roll 2 2; down 6; roll 3 4").expected == 0


TWO_HANDS = "pass 10; roll 2 2; roll 1 3; roll 3 3; roll 3 4; field 5; roll 4 5; roll 1 6; pass 5; roll 5 6"


def test_past_shooters_are_listed_and_the_one_who_is_shooting_is_not(craps):
    craps("run", "--game", "x", stdin=TWO_HANDS)
    [figures] = craps("stats", "--json").lines
    # +10 and -10 on the line; then the Field wins 5 on the 9 and loses 5 on the 7.
    assert figures["shooters"] == [{"rolls": 4, "points": 1, "net": 0}, {"rolls": 2, "points": 0, "net": 0}]
    assert "Past shooters" in craps("stats").out


def test_a_hand_longer_than_the_log_is_resumed_whole(craps):
    craps("run", "--game", "x", stdin="field 5; " + "roll 1 2; " * 150)
    with closing(PlayerDatabase()) as home:
        game = home.run_on_saved_games(lambda games: games.read(games.require("x")))
    assert (game.hands[-1].rolls, game.hands[-1].net) == (150, 150 * 500)


def test_a_roll_is_told_in_a_dealers_order_and_its_json_is_not(craps):
    script = "yo 1; field 5; roll 3 3; hard 4 $1; place 4; put 4 $5; come 5; any 7 $1; field 5; roll 2 2"
    told = craps("run", stdin=script).out.split("hard four.\n")[1].splitlines()[:-1]
    assert [line.split(" wins")[0] for line in told] == [
        "Any Seven loses $1.", "Field", "Come moves to the 4.", "Place 4", "Come 4", "Hard 4",
    ]  # fmt: skip
    events = craps("run", "--json", stdin=script).lines[-1]["events"]
    assert [event["bet"] for event in events] == ["hard-4", "place-4", "come-4", "come", "any-7", "field"]


def test_line_odds_are_paid_before_the_flat_bet(craps):
    told = craps("run", stdin="pass 10; roll 2 2; odds 10; roll 1 3").out
    assert told.index("Pass odds wins") < told.index("Pass line wins")


def test_a_buy_moves_with_its_stake():
    assert stakes(play("buy 4 $25; move 4 to 5")) == {"buy-5": 26}
    assert stakes(play("buy 4 $20; place 4 $10; move buy 4 to 10")) == {"place-4": 10, "buy-10": 20}
