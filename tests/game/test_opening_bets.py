from contextlib import closing

import pytest

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from tests.support import play, stakes
from tests.tui.player import playing

# The 8 opens at $18, while it is off. The 6 is changed before any roll, and the 5 comes up later.
HAND = (
    "pass 10; place 8 $18; roll 2 2; place 6 $6; press 6; odds 10; roll 4 4; press 8; odds 10; place 5 $5; "
    "roll 3 3; press 6; press 5; roll 3 4"
)
OPENING = {"pass": 10, "place-8": 18, "place-6": 12, "place-5": 5}
PRESSED = {"pass": 10, "place-8": 36, "place-6": 24, "place-5": 10}


@pytest.mark.parametrize(("call", "bets"), [("opening bets", OPENING), ("same layout", PRESSED), ("rebet", PRESSED)])
def test_the_calls_after_a_seven_out(call, bets):
    assert stakes(play(f"{HAND}; {call}")) == bets


def test_each_hand_has_its_own_opening_sizes():
    assert stakes(play(f"{HAND}; same layout; roll 2 2; roll 3 4; opening bets")) == PRESSED


async def test_the_key_uses_opening_sizes_only_for_what_a_seven_out_took():
    async with playing(play(HAND)) as player:
        await player.press("r r")
        assert stakes(player.game) == OPENING
        await player.say("pass to 25; roll 1 1")
        await player.press("r")
        assert stakes(player.game)["pass"] == 25


@pytest.mark.parametrize("is_old", [False, True])
def test_opening_sizes_are_saved_or_are_found_in_an_older_game(is_old):
    with closing(PlayerDatabase()) as home:
        home.open_game("g", Setup)[0].run(HAND)
        if is_old:
            script = "UPDATE games SET state = json_remove(state, '$.openings'); PRAGMA user_version = 3"
            home.run_or_default(lambda db: db.executescript(script), None)
    with closing(PlayerDatabase()) as home:
        assert stakes(home.open_game("g", Setup)[0].run("opening bets")) == OPENING
