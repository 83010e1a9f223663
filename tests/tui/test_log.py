"""The lines of the log, at every width that it can have."""

import re

import pytest

from craps_tui.game.narration import stickman_call
from craps_tui.tui.widgets.roll_log import draw_roll_line
from tests.support import play

WIDTHS = range(40, 100)
ROLLS = list(
    play(
        "roll 6 6; roll 1 2; dp 5; roll 3 3; dc 5000; roll 5 5; odds all max; lose 10 $4400; field 5; roll 2 3; "
        "place 8 $12; hard 8 $5; roll 4 4; roll 3 4",
        bankroll=100_000,
    ).log
)


def words(text):
    return re.findall(r"[\w']+", text)


@pytest.mark.parametrize("width", WIDTHS[::5])
def test_the_columns_line_up_and_do_not_touch(width):
    lines = [draw_roll_line(roll, width) for roll in ROLLS]
    assert len({(dice.x, call.x, bets.x, net.region.right) for dice, call, bets, net in lines}) == 1
    for _, call, bets, net in lines:
        assert not call.text or call.region.right < bets.x
        assert bets.region.right < net.x


def test_the_largest_win_is_always_named_in_full():
    # $30,000 laid against the 10 wins half as much.
    assert all(re.match(r"Don't Come 10 odds \+\$15000", draw_roll_line(ROLLS[-1], width)[2].text) for width in WIDTHS)


def test_the_call_gives_way_word_by_word():
    for roll in ROLLS:
        whole = words(stickman_call(roll))
        calls = [words(draw_roll_line(roll, width)[1].text) for width in WIDTHS]
        assert (calls[0], calls[-1]) == ([], whole)
        is_hard = "hard" in stickman_call(roll).lower()
        assert all(
            call in ([], whole, words(f"Hard {roll.throw.total}")) if is_hard else call == whole[: len(call)]
            for call in calls
        )
