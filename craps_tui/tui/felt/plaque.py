"""A banner as it is drawn, in the place of the word COME."""

from collections.abc import Iterator

from textual.geometry import Region

from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.prose import counted
from craps_tui.tui.felt.banner import Banner, BigWin, SideBetWin
from craps_tui.tui.felt.canvas import Mark, filled, first_that_fits, stacked, text
from craps_tui.tui.felt.layout import Layout
from craps_tui.tui.short_amounts import shortened_gain


def plaque(banner: Banner, layout: Layout) -> Iterator[Mark]:
    """A plate that is gold for a win, and dark for a seven-out."""
    is_a_win, room = isinstance(banner, SideBetWin | BigWin), layout.plaque
    paper, inks = ("banner", ["banner"] * 3) if is_a_win else ("groove", ["number", "lettering", "lettering"])
    rows = (
        first_that_fits(room, *(text(words, ink) for words in wordings))
        for wordings, ink in zip(_rows(banner), inks, strict=True)
    )
    marks = stacked(*rows).centred_in(room)
    printed = [mark.region for mark in layout.zones["come"].printing if room.overlaps(mark.region)]
    plate = Region.from_union([*printed, *(mark.region for mark in marks)]).grow((0, 2, 0, 2))
    yield from filled(plate.intersection(room), paper)
    yield from (mark._replace(paper=paper) for mark in marks)


def _rows(banner: Banner) -> list[tuple[str, ...]]:
    """Each row's wordings, the longest first."""
    match banner:
        case SideBetWin(win):
            name = SPOTS[win.bet].name.upper()
            return [(" ".join(name), name), (shortened_gain(win.net, 10),), (f"pays {win.pays}", win.pays)]
        case BigWin(net, largest):
            name = SPOTS[largest.bet].name
            bets = f"{name} {shortened_gain(largest.net, 8)}" if largest.net != net else f"{name} pays {largest.pays}"
            return [("B I G   W I N", "BIG WIN"), (shortened_gain(net, 10),), (bets, name, "this roll")]
    rolls, points, gain = counted(banner.rolls, "roll"), counted(banner.points, "point"), shortened_gain(banner.net, 7)
    return [
        ("S E V E N   O U T", "SEVEN OUT"),
        (f"{rolls}, {points} made", f"{rolls}, {points}", rolls),
        (f"{gain} this hand", gain),
    ]
