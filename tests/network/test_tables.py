"""A friend's table: every honest one is accepted, and every accepted one is harmless."""

import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console
from textual.geometry import Size

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.narration import describe_player
from craps_tui.game.seat import Friend, Seat
from craps_tui.network import messages
from craps_tui.network.messages import (
    BadMessage,
    encode_message,
    encode_setup_for_guests,
    encode_table,
    read_setup,
    read_table,
)
from craps_tui.reports.stats import standings_report
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.money import LARGEST_AMOUNT
from craps_tui.store import codec
from craps_tui.tui.felt.drawing import draw_scene
from craps_tui.tui.felt.other_chips import PLAYER_SYMBOLS
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import FeltView, other_players_in
from craps_tui.tui.other_players import other_player_remark
from tests.support import SCRIPTS, house_rules, play, try_calls

MOST = 10**15
FEWER = settings(max_examples=settings().max_examples // 3 + 1)  # a full felt is slow to price and to lay out


def sent(table):
    return json.loads(json.dumps(encode_table(table)))


@given(house_rules(), st.sampled_from([3000, 10**7, LARGEST_AMOUNT]), st.booleans(), SCRIPTS)
def test_any_table_that_a_game_can_reach_is_read_as_it_is(rules, bankroll, has_every_bet, calls):
    game = CrapsGame(Setup(rules, bankroll, dice=DiceSource(7)))
    every = [spot.id for spot in offered_spots(rules)] if has_every_bet else []
    for call in (*every, "roll 3 3", *every, *calls):
        table = try_calls(game, [call]).table
        assert read_table(sent(table), replace(table, bets=())) == replace(table, crew=())


@given(house_rules())
def test_guests_get_the_rules_and_the_bankroll_and_not_the_dice(rules):
    data = encode_setup_for_guests(Setup(rules, 25_000, "Strip", DiceSource(987654321, b"\1\2")))
    assert read_setup(data) == Setup(rules, 25_000, "Strip")
    assert "987654321" not in json.dumps(data)


def test_a_tables_title_loses_its_escapes():
    assert read_setup(encode_setup_for_guests(Setup(title="\x1b[2JStrip"))).title == "?[2JStrip"


def test_a_rack_too_large_to_show_is_shown_as_the_largest():
    table = play().table
    assert read_table(sent(replace(table, rack=10**30)), table).rack == MOST


def test_the_fullest_tables_and_the_longest_chat_fit_their_messages():
    table = play("roll 5 5").table
    bets = [
        [spot.id, MOST, 10, "off-come-out", list(spot.side_bet.steps) if spot.side_bet else []]
        for spot in offered_spots(table.rules)
    ]
    fullest, emoji = {"rack": MOST, "buy_ins": MOST, "bets": bets}, "\N{GAME DIE}"
    assert len(encode_message("me", roll=MOST, ready=False, table=fullest)) < messages.LARGEST_FROM_GUEST
    assert len(encode_message("say", text=emoji * messages.LONGEST_CHAT)) < messages.LARGEST_FROM_GUEST
    assert (
        len(encode_message("room", players=[[0, emoji * 20, False, False, fullest]] * 4)) + 100
        < messages.LARGEST_FROM_HOST
    )


@st.composite
def games_with_a_strange_friend(draw):
    """The friend has as many of some made-up bets as `read_table` will take."""
    game, chance = CrapsGame(Setup(draw(house_rules()))), draw(st.randoms(use_true_random=True))
    game.run(draw(st.sampled_from(["", "roll 3 3", "roll 2 2", "roll 3 4", "roll 1 1"])))
    data = {"rack": chance.choice([0, 1, MOST]), "buy_ins": chance.choice([0, 1, MOST]), "bets": []}
    spots = offered_spots(game.table.rules)
    for spot in chance.choices(spots, k=chance.choice([5, 40, 300])):
        steps = list(spot.side_bet.steps) if spot.side_bet else []
        stake, working = (
            chance.choice([1, 100, 150, 700, MOST]),
            chance.choice([None, None, True, False, "off-come-out"]),
        )
        bet = [
            spot.id,
            stake,
            game.table.number_of(spot.id),
            working,
            chance.sample(steps, chance.randint(0, len(steps))),
        ]
        try:
            read_table(data | {"bets": [*data["bets"], bet]}, game.table)
        except BadMessage:
            continue
        data["bets"].append(bet)
    game.add_seat(Seat([read_table(data, game.table)], 0, friend=Friend("Ann", True)))
    return game


@given(games_with_a_strange_friend())
def test_an_accepted_table_is_accepted_after_any_roll_so_it_cannot_get_the_host_dropped(game):
    for throw, _ in DISTINCT_THROWS:
        rolled = apply(game.others[0].table, Roll(throw))[0]
        assert read_table(sent(rolled), rolled).bets == rolled.bets


@FEWER
@given(games_with_a_strange_friend(), st.integers(0, 1000))
def test_an_accepted_table_is_rolled_ranked_saved_and_loaded(game, seed):
    game.dice, friend = DiceSource(seed), game.others[0]
    before = friend.table.net
    for _ in range(6):
        game.call("roll")
        loaded = CrapsGame(game.setup)
        codec.restore_state(loaded, codec.dump_state(game))
        assert loaded.others[0].table == friend.table
    assert game.standings.scores[1].net == friend.table.net - before
    with (console := Console(width=80)).capture() as report:
        console.print(standings_report(game.standings, PLAYER_SYMBOLS))
    assert "Ann" in report.get()
    assert "Ann" in describe_player(friend)


@FEWER
@given(games_with_a_strange_friend(), st.sampled_from([Size(80, 17), Size(120, 32)]), st.booleans())
def test_an_accepted_table_is_drawn_and_pointed_at(game, size, more_bets):
    scene = FeltScene(size, FeltView(game.table, others=other_players_in(game), more_bets=more_bets))
    assert all(size.region.contains_region(mark.region) for mark in draw_scene(scene) if mark.text)
    for holding in {scene.other_player_bets_at(x, y) for x in range(size.width) for y in range(size.height)} - {None}:
        assert "Ann" in str(other_player_remark(scene.view.others[0], [holding]))
