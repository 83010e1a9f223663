"""Drawing side bets and their progress. Most get a row each, but sets such as the Repeater bets share a grid."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region

from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, offered_spots
from craps_tui.rules.house import HouseRules
from craps_tui.rules.side_bets import SIDE_BETS, SideBet
from craps_tui.tui.felt.canvas import TextRun, text_runs_in_row
from craps_tui.tui.felt.geometry import Box, middle_row, rightmost_columns, split_evenly
from craps_tui.tui.felt.layout import ChipArea, ClickableBetZone, FeltLayout
from craps_tui.tui.felt.pieces import CHIP_WIDTH

GRID_COLUMNS = 3
_LABEL_WIDTH = 6


def split_side_bets(rules: HouseRules) -> tuple[list[SideBet], list[SideBet]]:
    """Return the table's side bets as two lists: those that get a row each, and those that go in the grid."""
    bets = sorted(
        (it.side_bet for it in offered_spots(rules) if it.side_bet), key=lambda it: it.kind.handler != "stickman"
    )
    in_rows = [each for each in bets if SPOTS[each.id].family == each.id]
    return in_rows, [each for each in bets if each not in in_rows]


def add_side_bet_rows(layout: FeltLayout, inside: Region, rules: HouseRules) -> None:
    """Add one row for each side bet that is not in the grid."""
    bets = split_side_bets(rules)[0]
    inside, height = inside.shrink((0, 0, 0, 1 if inside.width > 22 else 0)), inside.height // max(len(bets), 1)
    for at, bet in enumerate(bets):
        cell = inside._replace(y=inside.y + at * height, height=height)
        _add_side_bet(layout, bet, cell, bet.label.ljust(_LABEL_WIDTH), rules, 34 if inside.width > 60 else 22)


def add_side_bet_grid(layout: FeltLayout, box: Box, rules: HouseRules) -> None:
    """Add the grid of numbered side bets."""
    bets, inside = split_side_bets(rules)[1], box.inside
    rows = -(-len(bets) // GRID_COLUMNS)
    height, spans = inside.height // max(rows, 1), split_evenly(box.left, box.right, GRID_COLUMNS)
    width = min(right - left - 1 for left, right in spans)
    layout.shapes += [(box._replace(left=left, right=right),) for left, right in spans]
    for at, bet in enumerate(bets):
        left = spans[at // rows][0]
        cell = Region(left + 1, inside.y + at % rows * height, width, height)
        _add_side_bet(layout, bet, cell, f"{bet.name.split()[-1]:>2} ", rules, 10)


def _steps(bet: SideBet, hits: frozenset[int]) -> list[tuple[str, str]]:
    """Return (text, style name) for each number that a side bet still needs or has already hit."""
    gap = " " if any(map(str.isalnum, bet.steps.values())) else ""
    return [
        piece
        for step, text in bet.steps.items()
        for piece in ((text, "hit" if step in hits else "faint"), (gap, "faint"))
    ]


def _add_side_bet(layout: FeltLayout, bet: SideBet, cell: Region, label: str, rules: HouseRules, odds_at: int) -> None:
    """Add one side bet to the layout. Its numbers and payout are printed only if that leaves room for chips."""
    y, last = middle_row(cell), cell.right - CHIP_WIDTH + 1
    printing = [TextRun(cell.x, y, label.rstrip(), "lettering")]
    tally = text_runs_in_row(cell.x + len(label), y, _steps(bet, frozenset()))[::2]
    tally = tally if tally[-1].region.right <= min(last, cell.x + odds_at) else []
    end = (tally or printing)[-1].region.right
    odds = bet.payouts_by_steps_completed(rules).values()
    pays = f"up to {max(odds)}:1" if len(odds) > 1 else f"{max(odds)}:1"
    for start in [cell.x + odds_at] if tally else [cell.x + odds_at, cell.x + len(label)]:
        if start + len(pays) < last:
            printing.append(TextRun(start, y, pays, "faint"))
            end = start + len(pays)
            break
    layout.add(
        ClickableBetZone(bet.id, (cell,), printing, tally=tally),
        ChipArea((bet.id,), rightmost_columns(cell, cell.right - end), y, cell),
    )


def draw_side_bet_hits(layout: FeltLayout, bets: Sequence[Bet]) -> Iterator[TextRun]:
    """Yield the text runs that highlight the numbers already rolled for each side bet.

    If a bet's numbers are not printed, they are highlighted in the rows of related bets instead.
    """
    for bet in (bet for bet in bets if bet.hits and bet.id in layout.zones):
        alike = (each.id for each in SIDE_BETS if each.kind is bet.spot.kind and each.id in layout.zones)
        for other in [bet.id] if layout.zones[bet.id].tally else alike:
            side_bet = SPOTS[other].side_bet
            steps = zip(side_bet.steps if side_bet else (), layout.zones[other].tally, strict=False)
            yield from (mark._replace(ink="hit") for step, mark in steps if step in bet.hits)


def draw_side_bet_progress(layout: FeltLayout, bets: Sequence[Bet]) -> list[TextRun]:
    """Return the text runs that show the progress of side bets that are not on the visible panel.

    A single bet shows its numbers if they fit. Otherwise each bet shows a count, such as 2/6.
    """
    x, y, width, _ = layout.progress
    away = [(bet.spot.side_bet, bet.hits) for bet in bets if bet.spot.side_bet and bet.id not in layout.zones]
    counts = [[(f"{bet.label} ", "lettering"), (f"{len(hits)}/{len(bet.steps)} ", "number")] for bet, hits in away]
    wordings = [[counts[0][0], *_steps(*away[0])]] if len(away) == 1 else []
    for shown in range(len(away), 0, -1):
        more = [("…", "faint")] if shown < len(away) else []
        wordings.append([piece for count in counts[:shown] for piece in count] + more)
    for pieces in wordings:
        if (spare := width - sum(len(text) for text, _ in pieces)) >= -1:
            return text_runs_in_row(x + max(spare, 0) // 2, y, (piece for piece in pieces if piece[0]))
    return []
