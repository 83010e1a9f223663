"""On these dice: everyone's net beside what their bets were expected to cost, with a line over time."""

from collections.abc import Iterator

from textual.geometry import Size
from textual.reactive import var

from craps_tui.play.seat import YOU
from craps_tui.play.standings import Standings
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.prose import counted
from craps_tui.tui.felt.canvas import Mark, ink_of_gain, one_cell_each
from craps_tui.tui.felt.other_chips import dot, ink_of
from craps_tui.tui.short_amounts import shortened_gain
from craps_tui.tui.widgets.drawn import Drawn

_HEIGHTS = "▁▂▃▄▅▆"


class StandingsPanel(Drawn):
    standings = var(Standings(), init=False)

    def watch_standings(self) -> None:
        self.repaint()

    def draw(self, size: Size) -> Iterator[Mark]:
        standings, top = self.standings, 1 if size.height > 7 else 0
        if not standings.scores:
            return
        length = size.width // 6
        line_x = size.width - 1 - length
        net_end, expected_end = line_x - 10, line_x - 1
        title = f"ON THESE DICE, {counted(standings.rolls, 'roll').upper()}"
        yield Mark(1, top, title if len(title) < net_end - 4 else "ON THESE DICE", "muted")
        yield Mark(net_end - 3, top, "net expected", "muted")
        nets = [net for score in standings.scores for net in standings.line(score)]
        least, most = min(nets), max(nets)
        paper = "" if self.app.current_theme.dark else "shade"  # their colours are made for the felt
        for y, score in enumerate(standings.ranked, top + 1):
            is_you = score.position == YOU
            ink, under = ("strong", "") if is_you else (ink_of(score.position), paper)
            if not is_you:
                yield from (mark._replace(paper=under) for mark in dot(score.position, not self.app.no_color).at(1, y))
            net, expected = shortened_gain(score.net, 7), shortened_gain(round(score.expected / DOLLAR) * DOLLAR, 7)
            yield Mark(3, y, one_cell_each(score.name, net_end - 10), "strong" if is_you else "plain")
            yield Mark(net_end - len(net), y, net, ink_of_gain(score.net))
            yield Mark(expected_end - len(expected), y, expected, "muted")
            yield Mark(line_x, y, _sparkline(standings.line(score), length, least, most), ink, paper=under)
        below = top + 1 + len(standings.scores)
        yield Mark(1, min(below + 1, size.height - 1), one_cell_each(standings.lead, size.width - 2))


def _sparkline(nets: tuple[Cents, ...], length: int, least: Cents, most: Cents) -> str:
    """A line of nets, on a scale that all players share. Textual's Sparkline cannot be given one."""
    length = min(length, len(nets))
    shown = (nets[(at + 1) * len(nets) // length - 1] for at in range(length))
    return "".join(_HEIGHTS[(net - least) * (len(_HEIGHTS) - 1) // max(most - least, 1)] for net in shown)
