"""The panel behind `tab`: the bets that a smaller table has no room to print."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from craps_tui.rules.catalog import BetId, offered
from craps_tui.rules.house import HouseRules
from craps_tui.rules.payouts import outcome_of
from craps_tui.tui.felt.canvas import Mark
from craps_tui.tui.felt.geometry import Box, cuts, grid_for, spend
from craps_tui.tui.felt.layout import Layout
from craps_tui.tui.felt.side_bet_rows import GRID_COLUMNS, add_side_bet_grid, add_side_bets, side_bets
from craps_tui.tui.felt.stickman_box import HORN_HIGHS, add_captioned, hops_title

_SPLITS = ("horn", "world", "c-and-e", "hi-lo")


@lru_cache(maxsize=2)
def more_bets_layout(size: Size, rules: HouseRules) -> Layout:
    grid = grid_for(size, rules)
    layout, spots = Layout(grid.rail), offered(rules)
    lose = [spot for spot in spots if spot.family == "lose"]
    hops = sorted((spot for spot in spots if spot.family == "hop"), key=lambda spot: spot.totals)
    in_rows, in_grid = side_bets(rules)
    count = max(len(in_rows), -(-len(in_grid) // GRID_COLUMNS))
    # Each section's rows, with the line under it.
    least = {"lose": 2 if lose else 0, "hops": 4 if hops else 0, "splits": 3, "side bets": count + 1 if count else 0}
    wishes = [{"hops": 2}, {"splits": 1}, {"lose": 2}, {"hops": 3}, {"hops": 3}, {"splits": 4}]
    wishes += [{"side bets": count}, {"side bets": count}]
    heights = spend(least, (wish for wish in wishes if all(map(least.get, wish))), grid.rows["apron"] - 1)
    left, right, y = grid.columns["edge"], grid.stickman.right, 0
    boxes = {}
    for section, height in heights.items():
        boxes[section], y = Box(left, y, right, y + height), y + height

    if lose:
        wide = right - left > 100
        names = [f"{spot.number}  {outcome_of(spot.id, rules).ratio}" if wide else str(spot.number) for spot in lose]
        _add_cells(layout, boxes["lose"], [[spot.id for spot in lose]], names, rules)
    if hops:
        rows = [hops[row::3] for row in range(3)]
        names = [spot.name.removeprefix("Hop ") for row in rows for spot in row]
        _add_cells(layout, boxes["hops"], [[spot.id for spot in row] for row in rows], names, rules)
        layout.printing += hops_title(boxes["hops"], rules)
    _add_cells(layout, boxes["splits"], [_SPLITS, HORN_HIGHS], [""] * 8, rules)
    middle = left + (right - left) * 7 // 16 if in_rows and in_grid else right if in_rows else left
    if in_rows:
        rows_box = boxes["side bets"]._replace(right=middle)
        layout.shapes.append((rows_box,))
        add_side_bets(layout, rows_box.inside, rules)
    if in_grid:
        grid_box = boxes["side bets"]._replace(left=middle)
        add_side_bet_grid(layout, grid_box, rules)
        families = dict.fromkeys(f"{bet.kind.name.upper()}S" for bet in in_grid)
        layout.printing.append(Mark(middle + 2, grid_box.top, f" {', '.join(families)} ", "lettering"))

    titles = ("lose", "PLACE TO LOSE", lose), ("splits", "SPLIT BETS", _SPLITS), ("side bets", "SIDE BETS", in_rows)
    for section, title, bets in titles:
        if bets:
            layout.printing.append(Mark(left + 2, boxes[section].top, f" {title} ", "lettering"))
    layout.signpost = Region(left + 1, y, right - left - 1, 1)
    return layout


def _add_cells(layout: Layout, box: Box, rows: list[Sequence[BetId]], names: list[str], rules: HouseRules) -> None:
    """A grid of bets, with lines between its rows if there is room for them."""
    is_ruled = (box.bottom - box.top) % len(rows) == 0
    name = iter(names)
    for at, (bets, (top, bottom)) in enumerate(zip(rows, cuts(box.top, box.bottom, len(rows)), strict=True)):
        for bet, (left, right) in zip(bets, cuts(box.left, box.right, len(bets)), strict=True):
            frame = Box(left, top, right, bottom) if is_ruled else Box(left, box.top, right, box.bottom)
            cell = frame.inside if is_ruled else frame.inside._replace(y=box.top + 1 + at, height=1)
            layout.shapes.append((frame,))
            add_captioned(layout, bet, cell, rules, next(name))
