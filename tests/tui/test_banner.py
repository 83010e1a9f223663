"""Which rolls get a banner, and what it says."""

import pytest
from textual.geometry import Size

from craps_tui.tui.felt.banner import BigWinBanner, SideBetWinBanner, current_banner
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import FeltView
from tests.support import play
from tests.tui.test_felt import drawn

ALL_SMALL = "all small $1; roll 1 1; roll 1 2; roll 2 2; roll 2 3; roll 3 3"


@pytest.mark.parametrize(
    ("calls", "kind"),
    [
        (ALL_SMALL, SideBetWinBanner),  # $30 is only six minimums
        ("any 7 $25; roll 3 4", BigWinBanner),  # $100 is twenty minimums
        ("any 7 $24; roll 3 4", type(None)),
        ("field 100; roll 1 1", type(None)),  # just twice the bet
        ("field 100; roll 6 6", BigWinBanner),
        ("roll 2 2; field 100; place 6 $48; roll 6 6", BigWinBanner),  # $300 against $148
        ("roll 2 2; field 100; place 5 $50; roll 6 6", type(None)),
        ("twelve $10; field 5; yo $80; roll 6 6", BigWinBanner),  # $235 against $95, most of which lost
        ("twelve $10; field 5; yo $95; roll 6 6", type(None)),  # $220 against $110
        ("any 7 $25; roll 3 4; pass 5", type(None)),
        ("any 7 $25; roll 3 4; roll 2 2", type(None)),
    ],
)
def test_a_side_bet_or_a_large_win_gets_a_banner_until_the_next_bet_or_roll(calls, kind):
    assert type(current_banner(play(calls))) is kind


@pytest.mark.parametrize("size", [Size(80, 17), Size(120, 32)])
@pytest.mark.parametrize(
    ("calls", "said"),
    [
        (ALL_SMALL, ("ALLSMALL", "+$30", "pays30:1")),
        ("hard 8 $20; roll 4 4", ("BIGWIN", "+$180", "Hard8pays9:1")),
        ("pass 10; roll 2 2; roll 3 4", ("SEVENOUT", "2rolls,0points", "-$10thishand")),
    ],
)
def test_a_banner_says_what_happened(calls, said, size):
    game = play(calls)
    scene = FeltScene(size, FeltView(game.table, (4, 4), banner=current_banner(game)))
    x, y, width, height = scene.layout.banner_region
    rows = [line[x : x + width].replace(" ", "") for line in drawn(scene, size)[y : y + height]]
    assert all(row.startswith(words) for row, words in zip(rows, said, strict=True)), rows
