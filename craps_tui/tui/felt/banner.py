"""The banner that marks a big win or the end of a hand, drawn in place of the word COME."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Hand, is_big_win
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.events import Event, net_profit_of
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import pluralize
from craps_tui.tui.felt.canvas import TextRun, fill_region, first_that_fits, join_vertically, text_sprite
from craps_tui.tui.felt.layout import FeltLayout
from craps_tui.tui.short_amounts import shorten_signed_amount


class SideBetWinBanner(NamedTuple):
    """The banner for a side bet that has just won."""

    win: Event


class BigWinBanner(NamedTuple):
    """The banner for a roll that won an unusually large amount."""

    net: Cents
    largest: Event


Banner = SideBetWinBanner | BigWinBanner | Hand
"""What a banner announces: a side bet's win, a big win, or a hand that has just ended."""


def current_banner(game: CrapsGame) -> Banner | None:
    """Return the banner for the latest roll, or None. A banner stays up until the player's next bet."""
    if game.seat.cursor > (game.auto_bet.step if game.auto_bet else 0) or not game.hands:
        return None
    events = game.recent.roll
    wins = sorted((event for event in events if event.kind == "won"), key=lambda event: -event.net)
    for win in wins:
        if SPOTS[win.bet].side_bet:
            return SideBetWinBanner(win)
    if is_big_win(events, game.seat.steps[0]):
        return BigWinBanner(net_profit_of(events), wins[0])
    return game.hands[-1] if game.hands[-1].is_over else None


def draw_banner(banner: Banner, layout: FeltLayout) -> Iterator[TextRun]:
    """Yield the text runs for a banner, which is gold for a win and dark for a seven-out."""
    is_a_win, room = isinstance(banner, SideBetWinBanner | BigWinBanner), layout.banner_region
    paper, inks = ("banner", ["banner"] * 3) if is_a_win else ("groove", ["number", "lettering", "lettering"])
    rows = (
        first_that_fits(room, *(text_sprite(words, ink) for words in wordings))
        for wordings, ink in zip(_rows(banner), inks, strict=True)
    )
    marks = join_vertically(*rows).centered_in(room)
    printed = [mark.region for mark in layout.zones["come"].printing if room.overlaps(mark.region)]
    plate = Region.from_union([*printed, *(mark.region for mark in marks)]).grow((0, 2, 0, 2))
    yield from fill_region(plate.intersection(room), paper)
    yield from (mark._replace(paper=paper) for mark in marks)


def _rows(banner: Banner) -> list[tuple[str, ...]]:
    """Return the possible wordings for each of a banner's three rows, longest first."""
    match banner:
        case SideBetWinBanner(win):
            name = SPOTS[win.bet].name.upper()
            return [(" ".join(name), name), (shorten_signed_amount(win.net, 10),), (f"pays {win.pays}", win.pays)]
        case BigWinBanner(net, largest):
            name = SPOTS[largest.bet].name
            bets = (
                f"{name} {shorten_signed_amount(largest.net, 8)}"
                if largest.net != net
                else f"{name} pays {largest.pays}"
            )
            return [("B I G   W I N", "BIG WIN"), (shorten_signed_amount(net, 10),), (bets, name, "this roll")]
    rolls, points, gain = (
        pluralize(banner.rolls, "roll"),
        pluralize(banner.points, "point"),
        shorten_signed_amount(banner.net, 7),
    )
    return [
        ("S E V E N   O U T", "SEVEN OUT"),
        (f"{rolls}, {points} made", f"{rolls}, {points}", rolls),
        (f"{gain} this hand", gain),
    ]
