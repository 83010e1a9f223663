"""A tournament's rules, its opponents, and the lesson of its last bet."""

import random

import pytest

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.last_bet import review_last_bet
from craps_tui.game.tournament import ranks_by_dice_total
from craps_tui.game.tournament_narration import announce_new_leader
from craps_tui.rules.actions import Roll, Wager
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.strategy.built_in import tournament_opponents
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from tests.network.company import recorded
from tests.support import LONG, rules_of, stakes, strategy_named, try_calls

IDLE = "rolls < 0: field to min"


def tournament(rolls, *opponents, dice="", rules="", bankroll=1000, seed=1):
    house = rules_of(rules)
    players = tuple(parse_strategy(f"p{n}", text, house, in_tournament=True) for n, text in enumerate(opponents))
    source = recorded(*(map(int, faces) for faces in dice.split())) if dice else DiceSource(seed)
    return CrapsGame(Setup(house, bankroll * 100, dice=source, players=players, tournament=rolls))


def standings(game):
    return [(it.name, it.chips // 100, it.place) for _, it in game.tournament_standings()]


def test_bets_count_at_their_price_and_equal_chips_share_a_place():
    game = tournament(5, IDLE, "always: field to $20", dice="33").run("buy 4 $20; roll")
    assert standings(game) == [("You", 1000, 1), ("p0", 1000, 1), ("p1", 980, 3)]
    assert (game.table.rack, game.rolls_left) == (97_400, 4)


@pytest.mark.parametrize(
    ("calls", "bets"),
    [("", {"pass": 5}), ("dp 10", {"dont-pass": 10}), ("pass 7", {"pass": 7}), ("place 6 996", {"place-6": 996})],
)
def test_the_dealer_bets_pass_for_whoever_has_no_line_bet_and_can_afford_it(calls, bets):
    game = tournament(5, IDLE, dice="22").run(calls, "roll")
    assert (stakes(game), game.others[0].table.stake("pass")) == (bets, 500)


def test_no_pass_bet_is_forced_once_there_is_a_point():
    assert stakes(tournament(5, IDLE, dice="22 33").run("dp 5; roll; down dp; roll")) == {}


@pytest.mark.parametrize("call", ["rebuy", "tip 5", "two way yo", "roll 3 4"])
def test_what_a_tournament_refuses(call):
    with pytest.raises(NotAllowed, match="tournament"):
        tournament(5, IDLE).call(call)


def test_real_dice_are_typed_for_the_whole_tournament():
    game = CrapsGame(Setup(tournament=2, real_dice=True)).run("roll 3 4")
    assert game.table.net == 500
    with pytest.raises(NotAllowed, match="real dice"):
        game.call("roll")


@pytest.mark.parametrize("call", ["roll", "field 5", "down place 6", "undo", "rebuy"])
def test_the_result_is_final(call):
    game = tournament(1, IDLE, dice="22 22").run("place 6; roll; status")
    with pytest.raises(NotAllowed):
        game.call(call)


@pytest.mark.parametrize("rolls", [1, 2])
def test_the_last_bets_are_secret_and_then_count(rolls):
    game = tournament(rolls, "rolls left = 1: field to $100", dice="22 22").run(*["roll"] * (rolls - 1))
    assert game.others[0].table.stake("field") == 0
    assert game.run("roll").others[0].table.net == 10_000 + 500 * (rolls - 1)


def test_a_strategy_reads_its_lead_and_the_rolls_left():
    watcher = "let a = rolls left\nlet b = 0\nlet c = 0\nalways: b = rolls left; c = lead"
    game = tournament(9, watcher, dice="22").run("field 40; roll")
    assert game.others[0].plan.memory.variables == (9, 8, -40)


def test_a_strategy_that_watches_the_leader_needs_a_tournament_but_a_variable_named_lead_does_not():
    with pytest.raises(BadStrategy, match="tournament"):
        strategy_named("mine", "lead < 0: field to min")
    assert not strategy_named("mine", "let lead = 5\nlead > 0: field to $lead").needs_tournament


def test_a_change_of_leader_is_announced_once():
    game = tournament(9, IDLE, dice="22 55 33 33").run("field 10; roll")
    assert announce_new_leader(game, game.display_name) == "You take the lead by $10."
    assert announce_new_leader(game.run("roll"), game.display_name) is None
    assert announce_new_leader(game.run("field to 50; roll"), game.display_name) == "Gus takes the lead by $30."


def test_the_places_after_each_total_include_the_hard_way_and_the_forced_bet():
    game = tournament(9, IDLE).run("hard 8 $1; dp 5")
    places = ranks_by_dice_total({seat.position: seat.table for seat in game.seats})
    assert (places[7], places[3], places[6], places[8]) == ({2}, {1}, {1}, {1, 2})


def test_the_best_last_bet_by_arithmetic():
    # The leader is $100 ahead and has nothing but a Pass bet on the 4, as the player has. The Field wins on 16 throws.
    game = tournament(2, "rolls = 0: field to $100\nelse: down field", dice="22 33").run("roll; roll")
    assert review_last_bet(game.latest_roll) == (0, Wager("field", 10_000), 16)


def test_no_bet_is_suggested_to_a_player_who_cannot_lose():
    game = tournament(2, IDLE, dice="22 33").run("field 100; roll; field to 500; roll")
    assert review_last_bet(game.latest_roll) == (16, None, 36)


def wins_by_playing_every_throw(table, others):
    def chips(table, throw):
        if not (table.point or table.stake("pass") or table.stake("dont-pass")) and table.rack >= table.rules.minimum:
            table = apply(table, Wager("pass", table.rules.minimum))[0]
        after = apply(table, Roll(throw))[0]
        return after.rack + after.on_felt

    return sum(ways for throw, ways in DISTINCT_THROWS if all(chips(table, throw) >= chips(it, throw) for it in others))


@pytest.mark.long_run
@pytest.mark.parametrize("seed", range(120 if LONG else 3))
def test_the_best_last_bet_is_the_one_that_trying_every_amount_finds(seed):
    chance, rules = random.Random(seed), ["", "vig=on-win rounding=cent", "game=crapless auto_buy=true"][seed % 3]
    game = tournament(3, "always: field to $7", "point: odds 1x", rules=f"{rules} without=hop", bankroll=40, seed=seed)
    for _ in range(3):
        try_calls(game, [chance.choice(["come 5", "hard 6 $2", "place 8 $6", "lay 4 $10", "dp 5", "horn 5"]), "roll"])
    start, others = game.latest_roll.own_start, [game.latest_roll.tables[seat.position] for seat in game.others]
    wagers = (Wager(spot.id, 100 * n) for n in range(1, start.rack // 100 + 1) for spot in offered_spots(start.rules))
    tables = {None: start} | {wager: apply(start, wager)[0] for wager in wagers if is_allowed(start, wager)}
    wins = {wager: wins_by_playing_every_throw(table, others) for wager, table in tables.items()}
    best = max(wins, key=wins.get)
    assert review_last_bet(game.latest_roll)[1:] == (best, wins[best])


@pytest.mark.parametrize("rules", ["", "game=crapless", "minimum=25 maximum=100 odds=none without=lay"])
def test_each_default_opponent_chases_when_behind_and_sits_on_a_lead(rules):
    for opponent in tournament_opponents(rules_of(rules)):
        game = tournament(2, opponent.text, dice="66 33", rules=rules).run("twelve $20; roll")
        behind = -game.chip_lead_over_others(game.others[0])
        assert game.run("roll").latest_roll.tables[0].stake("field") >= min(behind, rules_of(rules).maximum) > 0
        game = tournament(2, opponent.text, dice="66 33", rules=rules).run("any 7 $100; hard 6 $1; roll; roll")
        assert game.latest_roll.tables[0].stake("field") == 0
