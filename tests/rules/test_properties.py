"""What holds for any calls, at any table."""

from hypothesis import given
from hypothesis import strategies as st

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.rules.amounts import maximum_stake
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.refusal import Refusal
from tests.support import SCRIPTS, house_rules, try_calls

GAMES = st.builds(
    lambda rules, bankroll: CrapsGame(Setup(rules, bankroll * 100, dice=DiceSource(7))),
    house_rules(),
    st.sampled_from([30, 1000, 100_000]),
)


def accepted(game, calls):
    """Each accepted call, as the table before it and its entry. A refusal must change nothing."""
    for call in calls:
        before, held = game.table, (game.seat.steps[:], game.seat.cursor, game.dice, game.recent)
        try:
            entry = game.call(call)
        except Refusal as refusal:
            assert str(refusal).endswith((".", "?"))
            assert (game.seat.steps, game.seat.cursor, game.dice, game.recent) == held
        else:
            yield before, entry


def assert_chips_add_up(before, entry, after):
    """Count the chips as a dealer would: what is handed over, taken, and spent as vig."""
    handed = sum(event.amount for event in entry.events if event.kind in ("won", "rebuy"))
    taken = sum(before.bet(event.bet).price for event in entry.events if event.kind == "lost")
    spent = sum(before.bet(event.bet).vig for event in entry.events if event.kind == "won" and not event.stays)
    assert after.rack + after.on_felt == before.rack + before.on_felt + handed - taken - spent - tipped(entry)


def tipped(entry):
    return sum(event.amount for event in entry.events if event.kind == "tipped")


@given(GAMES, SCRIPTS)
def test_money_is_conserved_and_the_rack_is_never_negative(game, calls):
    for before, entry in accepted(game, calls):
        assert_chips_add_up(before, entry, game.table)
        assert game.table.rack >= 0
        assert entry.throw or game.table.net == before.net - tipped(entry)


@given(house_rules(), st.sampled_from(DISTINCT_THROWS), st.sampled_from(["", "roll 3 3"]))
def test_money_is_conserved_with_every_bet_up(rules, distinct, opening):
    game, ids = CrapsGame(Setup(rules, 10**8)), [spot.id for spot in offered_spots(rules)]
    try_calls(game, [*ids, opening, *ids])
    before, entry = game.table, game.call(f"roll {distinct[0].first} {distinct[0].second}")
    assert len(before.bets) > 25
    assert_chips_add_up(before, entry, game.table)


@given(GAMES, SCRIPTS)
def test_odds_always_stand_behind_a_flat_bet_and_within_their_limit(game, calls):
    for _ in accepted(game, calls):
        assert all(bet.stake <= maximum_stake(game.table, bet.id) for bet in game.table.bets if bet.spot.flat)


@given(GAMES, SCRIPTS)
def test_undo_restores_the_table_and_redo_the_change(game, calls):
    for before, entry in accepted(game, calls):
        if game.table != before and not entry.throw and entry.call not in set(NonBettingRequest):
            twin = game.copy()
            assert twin.run("undo").table == before
            assert twin.run("redo").table == game.table


@given(GAMES, SCRIPTS)
def test_every_action_prints_as_a_call_that_parses_back_to_it(game, calls):
    for call in calls:
        try:
            action = game.parse_call(call)
        except Refusal:
            continue
        assert game.parse_call(str(action)) == action
        try_calls(game, [call])
