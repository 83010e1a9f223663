"""Widgets that keep score: the status line, the current hand and the standings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size
from textual.reactive import var

from craps_tui.game.journal import Hand, JournalEntry
from craps_tui.game.seat import YOU
from craps_tui.game.standings import Standings
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.prose import pluralize
from craps_tui.tui.felt.canvas import TextRun, fit_to_cells, text_runs_in_row, win_or_loss_style
from craps_tui.tui.felt.other_chips import player_dot, player_name_style
from craps_tui.tui.short_amounts import shorten_amount, shorten_signed_amount
from craps_tui.tui.widgets.drawn import CanvasWidget


class StatusLineState(NamedTuple):
    """What the status line shows."""

    titles: tuple[str, ...] = ()
    """The possible titles for the left side, longest first. The first that fits is shown."""
    rack: Cents = 0
    on_felt: Cents = 0
    net: Cents = 0
    badge: str = ""
    is_by_hand: bool = False
    """Whether the player is betting by hand, in which case the only amount shown is the rack."""
    shows_money: bool = True


class StatusLine(CanvasWidget):
    """The top line of the table, with a title and the player's money."""

    _heading = StatusLineState()

    def show(self, heading: StatusLineState) -> None:
        if heading != self._heading:
            self._heading = heading
            self.repaint_whole()  # faster: Textual then asks each widget for whole lines and crops nothing

    def draw(self, size: Size) -> list[TextRun]:
        titles, rack, on_felt, net, badge, is_by_hand, shows_money = self._heading
        money = [
            (f" {badge} " if badge else "", "chip-5"),
            ("  Rack ", "muted"),
            (shorten_amount(rack, 14), "strong"),
            ("  On table ", "muted"),
            (shorten_amount(on_felt, 14), "strong"),
            ("  Net ", "muted"),
            (shorten_signed_amount(net, 14), win_or_loss_style(net) if net else "strong"),
        ]
        if not shows_money:
            money = money[:1]
        elif is_by_hand:
            money = money[:3]
        start = size.width - 1 - sum(len(text) for text, _ in money)
        # A mark is one cell a character, so a table's name in wide characters is left out.
        title = next((title for title in titles if len(title) == cell_len(title) <= start - len(" CRAPS  ")), "")
        return [*text_runs_in_row(1, 0, [("CRAPS  ", "accent"), (title, "muted")]), *text_runs_in_row(start, 0, money)]


_LONG_HAND = 6


class HandRollsPanel(CanvasWidget):
    """The panel that lists the rolls of the current and the previous shooter, with what the player won on each turn."""

    def __init__(self) -> None:
        super().__init__()
        self._rolls: Sequence[JournalEntry] = ()
        self._hands: Sequence[Hand] = ()

    def show(self, rolls: Sequence[JournalEntry], hands: Sequence[Hand]) -> None:
        if rolls[-1:] != self._rolls[-1:]:
            self._rolls, self._hands = rolls, hands
            self.repaint()

    def draw(self, size: Size) -> Iterator[TextRun]:
        if size.height < 3:
            yield from self._line(0, f"{self._progress(size.width - 10) or 'Rolls'}:", self._hands[-1:], size.width)
        else:
            yield TextRun(1, 0, self._progress(size.width - 2), "accent")
            yield from self._line(1, "This hand", self._hands[-1:], size.width)
            yield from self._line(2, "Last hand", self._hands[-2:-1], size.width)

    def _progress(self, room: int) -> str:
        """Return the current shooter's count of rolls and points, but only after a point is made or many rolls."""
        hand = self._hands[-1] if self._hands else Hand()
        if not hand.points and hand.rolls < _LONG_HAND:
            return ""
        rolls = pluralize(hand.rolls, "roll")
        wordings = f"{rolls}, {pluralize(hand.points, 'point')}", f"{rolls}, {pluralize(hand.points, 'pt')}"
        return next((words for words in wordings if len(words) <= room), rolls)

    def _line(self, y: int, title: str, hands: Sequence[Hand], width: int) -> Iterator[TextRun]:
        for hand in hands:
            net = shorten_signed_amount(hand.net, 6)
            yield TextRun(width - 1 - len(net), y, net, win_or_loss_style(hand.net))
            totals = self._totals(hand, width - len(title) - len(net) - 3)
            yield from text_runs_in_row(1, y, [(f"{title} ", "muted"), *totals])

    def _totals(self, hand: Hand, room: int) -> list[tuple[str, str]]:
        """Return the text and style of as many of a hand's latest totals as fit."""
        totals: list[tuple[str, str]] = []
        for roll in reversed(self._rolls):
            if roll.throw and roll.counts.shooter == hand.shooter:
                kind = roll.events[-1].kind if roll.events else ""
                text = f"[{roll.throw.total}] " if kind == "point-set" else f"{roll.throw.total} "
                room -= len(text)
                if room < 0:
                    break
                ink = {"point-set": "accent", "point-made": "win", "seven-out": "loss"}.get(kind, "plain")
                totals.insert(0, (text, ink))
        return totals


_HEIGHTS = "▁▂▃▄▅▆"


class StandingsPanel(CanvasWidget):
    """The panel that ranks everyone at the table by net result."""

    standings = var(Standings(), init=False)

    def watch_standings(self) -> None:
        self.repaint()

    def draw(self, size: Size) -> Iterator[TextRun]:
        standings, top = self.standings, 1 if size.height > 7 else 0
        if not standings.scores:
            return
        length = size.width // 6
        line_x = size.width - 1 - length
        net_end, expected_end = line_x - 10, line_x - 1
        title = f"STANDINGS, {pluralize(standings.rolls, 'roll').upper()}"
        yield TextRun(1, top, title if len(title) < net_end - 4 else "STANDINGS", "muted")
        yield TextRun(net_end - 3, top, "net  average", "muted")
        nets = [net for score in standings.scores for net in standings.chart_points(score)]
        least, most = min(nets), max(nets)
        paper = "" if self.app.current_theme.dark else "shade"  # players' colors need a dark background
        for y, score in enumerate(standings.ranked, top + 1):
            is_you = score.position == YOU
            ink, under = ("strong", "") if is_you else (player_name_style(score.position), paper)
            if not is_you:
                yield from (
                    mark._replace(paper=under) for mark in player_dot(score.position, not self.app.no_color).at(1, y)
                )
            net, expected = (
                shorten_signed_amount(score.net, 7),
                shorten_signed_amount(round(score.expected / DOLLAR) * DOLLAR, 7),
            )
            yield TextRun(3, y, fit_to_cells(score.name, net_end - 10), "strong" if is_you else "plain")
            yield TextRun(net_end - len(net), y, net, win_or_loss_style(score.net))
            yield TextRun(expected_end - len(expected), y, expected, "muted")
            yield TextRun(line_x, y, _sparkline(standings.chart_points(score), length, least, most), ink, paper=under)
        below = top + 1 + len(standings.scores)
        yield TextRun(1, min(below + 1, size.height - 1), fit_to_cells(standings.leader_sentence, size.width - 2))


def _sparkline(nets: tuple[Cents, ...], length: int, least: Cents, most: Cents) -> str:
    """Return a sparkline on a scale that all players share. Textual's Sparkline does not accept a scale."""
    length = min(length, len(nets))
    shown = (nets[(at + 1) * len(nets) // length - 1] for at in range(length))
    return "".join(_HEIGHTS[(net - least) * (len(_HEIGHTS) - 1) // max(most - least, 1)] for net in shown)
