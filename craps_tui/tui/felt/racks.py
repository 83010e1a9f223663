"""Drawing the racks in the rail: each player's chips and name, and who has the dice."""

from functools import lru_cache
from itertools import pairwise

from textual.geometry import Region

from craps_tui.game.seat import YOU
from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import DrawMode, TextRun, fit_to_cells, text_runs_in_row
from craps_tui.tui.felt.geometry import RACK_WIDTH, Rail
from craps_tui.tui.felt.other_chips import player_dot
from craps_tui.tui.felt.pieces import chip_style
from craps_tui.tui.felt.view import FeltView, OtherPlayer, PlayerActivity
from craps_tui.tui.short_amounts import shorten_amount, shorten_signed_amount

_A_DIE = ("::", "die")
_ON_EDGE = {"chip-100": "edge-100"}  # a black chip would not show in the dark rack
_DOING = {
    PlayerActivity.SHOOTING: "shooting",
    PlayerActivity.STOPPED: "stopped",
    PlayerActivity.BROKE: "broke",
    PlayerActivity.AWAY: "away",
}
_DOING_IN_SHORT = {PlayerActivity.STOPPED: "done", PlayerActivity.BROKE: "broke", PlayerActivity.AWAY: "away"}


def _readiness(is_ready: bool, is_shooting: bool, seconds_left: int | None) -> str:
    """Return the countdown for the shooter, "ready" for a player who is ready, or an empty string."""
    return f"{seconds_left}s" if is_shooting and seconds_left is not None else "ready" if is_ready else ""


def _net_label(net: Cents, rows: int) -> str:
    """Return a player's net result. Zero is "even", because "$0" beside a name looks like an empty rack."""
    return shorten_signed_amount(net, 6 if rows > 1 else 5) if net else "even"


@lru_cache(maxsize=4)
def draw_own_rack(
    rail: Rail, money: Cents, figure: str, is_shooting: bool, is_ready: bool, seconds_left: int | None
) -> list[TextRun]:
    """Return the text runs for the player's own rack, with `figure` beside their name."""
    x, y, _, rows = place = rail.rack_region(YOU)
    ready = _readiness(is_ready, is_shooting, seconds_left)
    label = " ".join(filter(None, ["You", figure])) + " "
    if rows == 1:
        extra = len(label) - len("You ")
        place = place._replace(x=x + extra, width=place.width - extra)
    marks = _groove(place, money, len(ready) + 2 if ready else 0)
    if ready:
        marks.append(TextRun(x + RACK_WIDTH - 3 - len(ready), y, ready, "number", paper="groove"))
    if rows > 1:
        return [*marks, TextRun(x - 1, y + 1, f" {label} shooting " if is_shooting else f" {label}", "lettering")]
    marks.append(TextRun(x - len("You "), y, label, "lettering"))
    return [*marks, TextRun(x + RACK_WIDTH - 2, y, *_A_DIE)] if is_shooting else marks


def own_rack_label(rail: Rail, view: FeltView) -> str:
    """Return the amount to show beside "You": the player's winnings if others are playing, or else their chips."""
    if view.others and not view.by_hand:
        return _net_label(view.table.net, rail.rows)
    return shorten_amount((view.by_hand or view.table).rack, 12) if view.shows_rack_total and rail.rows > 1 else ""


@lru_cache(maxsize=16)
def draw_other_rack(rail: Rail, player: OtherPlayer, has_color: bool, seconds_left: int | None) -> list[TextRun]:
    """Return the text runs for another player's name and net result, under their chips if the rail has two rows."""
    place = rail.rack_region(player.position)
    marks: list[TextRun] = []
    after = [(f" {_net_label(player.table.net, place.height)}", "lettering")]
    is_shooting = player.doing is PlayerActivity.SHOOTING
    ready = _readiness(player.is_ready, is_shooting, seconds_left)
    if place.height > 1:
        groove = place._replace(width=min(place.width - 2, RACK_WIDTH))
        doing = f"{_DOING.get(player.doing, '')} {ready}".strip()
        marks = _groove(groove, player.table.rack, len(doing))
        marks.append(TextRun(groove.right - len(doing), place.y, doing, "number", paper="groove"))
    elif word := ready or _DOING_IN_SHORT.get(player.doing):
        after = after if player.table.net else []  # there is no room for both "even" and the word
        after += [(" ", "lettering"), (word, "die" if is_shooting else "lettering")]
    elif is_shooting:
        after += [(" ", "lettering"), _A_DIE]
    room = max(place.width - place.height - len("● ") - sum(len(word) for word, _ in after), 0)
    name = fit_to_cells(player.name, room)
    label = [(f" {name}", "line"), *after, (" ", "lettering")]
    y = place.bottom - 1
    return [*marks, *player_dot(player.position, has_color).at(place.x, y), *text_runs_in_row(place.x + 1, y, label)]


def _groove(place: Region, money: Cents, kept_clear: int = 0) -> list[TextRun]:
    counts = [min(count, RACK_WIDTH) for count in chips_in_rack(money)]
    while sum(counts) > max(place.width - 3 - kept_clear, 0):
        counts[counts.index(max(counts))] -= 1
    piles = [("▊" * count, _ON_EDGE.get(ink, ink)) for ink, count in zip(map(chip_style, CHIPS), counts, strict=True)]
    chips = (
        mark._replace(pen=DrawMode.BLOCK, paper="groove") for mark in text_runs_in_row(place.x + 1, place.y, piles)
    )
    return [TextRun(place.x, place.y, " " * place.width, "groove"), *chips]


def chips_in_rack(rack: Cents) -> list[int]:
    """Return how many chips of each value to draw for this much money, including some small chips for realism."""
    counts = []
    for chip, larger in pairwise(CHIPS):
        kept = rack % larger + (larger if rack >= larger and chip > DOLLAR else 0)
        counts.append(kept // chip)
        rack -= kept
    return [*counts, rack // CHIPS[-1]]
