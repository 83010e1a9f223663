"""What is in the rail: each player's chips on edge, their name, and who has the dice."""

from functools import lru_cache
from itertools import pairwise

from textual.geometry import Region

from craps_tui.play.seat import YOU
from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import Mark, Pen, in_a_row, one_cell_each
from craps_tui.tui.felt.other_chips import DOTS, ink_of
from craps_tui.tui.felt.pieces import ON_EDGE, chip_ink
from craps_tui.tui.felt.rail import GROOVE, Rail
from craps_tui.tui.felt.view import OtherPlayer
from craps_tui.tui.short_amounts import shortened, shortened_gain

_A_DIE = ("::", "die")


@lru_cache(maxsize=4)
def your_rack(rail: Rail, money: Cents, is_shooting: bool) -> list[Mark]:
    x, y, _, rows = place = rail.place_of(YOU)
    marks = _groove(place, money)
    if rows == 1:
        return [*marks, Mark(x - 4, y, "You ", "lettering"), *[Mark(x + GROOVE - 2, y, *_A_DIE)] * is_shooting]
    label = [(f" You {shortened(money, 12)} ", "lettering"), (" shooting " * is_shooting, "number")]
    return [*marks, *in_a_row(x - 1, y + 1, label)]


@lru_cache(maxsize=16)
def other_rack(rail: Rail, player: OtherPlayer) -> list[Mark]:
    """A rail of one row has no room for their chips."""
    place = rail.place_of(player.position)
    marks, doing = list[Mark](), list[tuple[str, str]]()
    if place.height > 1:
        groove = place._replace(width=min(place.width - 2, GROOVE))
        marks = _groove(groove, player.table.rack, len(player.doing))
        marks.append(Mark(groove.right - len(player.doing), place.y, player.doing, "number"))
    elif player.doing:
        doing = [
            (" ", "number"),
            _A_DIE if player.doing == "shooting" else (player.doing.replace("stopped", "done"), "number"),
        ]
    net = f" {shortened_gain(player.table.net, 6 if place.height > 1 else 5)}"
    dot = f"{DOTS[player.position]} "
    room = max(place.width - place.height - len(dot + net) - sum(len(word) for word, _ in doing), 0)
    name = one_cell_each(player.name, room)
    label = [(dot + name, ink_of(player.position)), (net, "lettering"), *doing, (" ", "lettering")]
    return [*marks, *in_a_row(place.x, place.bottom - 1, label)]


def _groove(place: Region, money: Cents, kept_clear: int = 0) -> list[Mark]:
    counts = [min(count, GROOVE) for count in colour_up(money)]
    while sum(counts) > max(place.width - 3 - kept_clear, 0):
        counts[counts.index(max(counts))] -= 1
    piles = [("▊" * count, ON_EDGE.get(ink, ink)) for ink, count in zip(map(chip_ink, CHIPS), counts, strict=True)]
    chips = (mark._replace(pen=Pen.BLOCK, paper="groove") for mark in in_a_row(place.x + 1, place.y, piles))
    return [Mark(place.x, place.y, " " * place.width, "groove"), *chips]


def colour_up(rack: Cents) -> list[int]:
    """How many of each chip. Like a player, it keeps some small chips to bet with."""
    counts = []
    for chip, larger in pairwise(CHIPS):
        kept = rack % larger + (larger if rack >= larger and chip > DOLLAR else 0)
        counts.append(kept // chip)
        rack -= kept
    return [*counts, rack // CHIPS[-1]]
