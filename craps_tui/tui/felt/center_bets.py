"""The layout of the center bets: hardways, one-roll bets, hops and side bets.

The main panel shows as many as fit. Pressing Tab opens the "more bets" panel, which shows the rest.
"""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id, offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.payouts import payout_for_bet
from craps_tui.tui.felt.canvas import (
    Sprite,
    TextRun,
    first_that_fits,
    join_horizontally,
    join_vertically,
    text_runs_in_row,
    text_sprite,
)
from craps_tui.tui.felt.geometry import (
    Box,
    allocate_space,
    build_felt_grid,
    middle_row,
    rightmost_columns,
    split_evenly,
)
from craps_tui.tui.felt.layout import ChipArea, ClickableBetZone, FeltLayout
from craps_tui.tui.felt.pieces import CHIP_WIDTH, die_sprite, small_dice
from craps_tui.tui.felt.side_bet_rows import GRID_COLUMNS, add_side_bet_grid, add_side_bet_rows, split_side_bets

_ROWS = {
    "seven": ("any-7",),
    "hard 6": ("hard-6", "hard-10"),
    "hard 8": ("hard-8", "hard-4"),
    "two": ("two", "twelve"),
    "three": ("three", "yo"),
    "horn": ("horn", "c-and-e"),
    "world": ("world", "hi-lo"),
    "craps": ("any-craps",),
}
_LEAST = dict.fromkeys(_ROWS, 1) | {"world": 0, "frame": 4, "rules": 0, "last rule": 0}
_LEAST |= {"hops": 0, "side bets": 0, "horn high": 0}
_RULE_UNDER = {"world": "last rule"}
_ALWAYS_RULED_OFF = ("seven", "hard 8", "craps")
_HOP_TOTALS = range(4, 11)
HOP_WIDTH = 7
HORN_HIGHS = [bet for bet, spot in SPOTS.items() if spot.family == "horn-high"]
_COVERS_IN_SHORT = {"horn": "craps+11", "c-and-e": "craps+11", "world": "horn+7"}
_SPLITS_IN_ONE_ROW = 42  # the width of a box that has their numbers beside their names
_SHORT_NAMES = {"two": "2", "three": "3", "twelve": "12", "any-7": "7", "any-craps": "C", "c-and-e": "CE"}
_SPLITS = ("horn", "world", "c-and-e", "hi-lo")


def add_center_bets(layout: FeltLayout, frame: Box, rules: HouseRules) -> None:
    """Add the center bets to the main panel, including as many optional rows as fit in the frame."""
    left, top, right, bottom = frame
    sides, _ = split_side_bets(rules)
    is_wide = right - left > HOP_WIDTH * len(_HOP_TOTALS)
    hardways, props = {"hard 6": 1, "hard 8": 1}, {"two": 1, "three": 1}
    panel_rows = {"side bets": len(sides) + 2}
    hops = {} if "hop" in rules.without else {"hops": 6}
    horn_highs = {"horn high": 1} if sides else {"horn high": 1, **panel_rows}
    wishes = [{"world": 1}, panel_rows if sides else {}, {"last rule": 1}, {"rules": 3}]
    splits = {"horn": 1, "world": 1}
    wishes += [hardways, props]
    if right - left < _SPLITS_IN_ONE_ROW:
        wishes += [splits, hardways, props]
    else:
        wishes += [hardways, props]
        wishes += [hops, horn_highs, splits] if is_wide else [splits]
    wishes += [{"seven": 2, "craps": 2}, splits]
    heights = allocate_space(_LEAST, wishes, bottom - top + 1)

    y = last_line = top
    for row, bets in _ROWS.items():
        if not heights[row]:
            continue
        is_ruled_off = row in _ALWAYS_RULED_OFF or bool(heights[_RULE_UNDER.get(row, "rules")] and row != "horn")
        spans = split_evenly(left, right, len(bets))
        for at, (bet, (start, end)) in enumerate(zip(bets, spans, strict=True)):
            cell = Region(start + 1, y + 1, end - start - 1, heights[row])
            if len(bets) > 1 and not heights["rules"]:  # with no divider, the left bet gets its column
                cell = cell.shrink((0, 0, 0, 1)) if at else cell.grow((0, 1, 0, 0))
            add_bet_cell(layout, bet, cell, rules)
        y += heights[row]
        if is_ruled_off:
            y += 1
            columns = spans if heights["rules"] else [(left, right)]
            layout.shapes += [(Box(start, last_line, end, y),) for start, end in columns]
            last_line = y
    if heights["hops"]:
        y = _add_hops(layout, Box(left, y + 1, right, y + heights["hops"]), rules)
    if heights["side bets"]:
        panel = Box(left, y + 1, right, y + heights["side bets"] + heights["horn high"])
        layout.shapes.append((panel,))
        add_side_bet_rows(layout, panel.inside._replace(height=len(sides)), rules)
        if heights["horn high"]:
            _add_horn_highs(layout, panel.inside._replace(y=panel.bottom - 1, height=1), rules)
        y = panel.bottom
    layout.panel_link = Region(left + 1, y, right - left - 1, 1)


def add_bet_cell(layout: FeltLayout, bet: BetId, cell: Region, rules: HouseRules, name: str = "") -> None:
    """Add one bet's box to the layout. Chips go at the right, and the name, dice and payout are printed if they fit."""
    margin = 1 if cell.width > (len(name) + CHIP_WIDTH if name else 2 * CHIP_WIDTH) else 0
    room = cell.shrink((0, CHIP_WIDTH if cell.height >= 3 else CHIP_WIDTH - 1, 0, margin))
    caption = text_sprite(name) if name else first_that_fits(room, *_captions(bet, rules))
    centered = cell.x + (cell.width - caption.width) // 2
    x = centered if SPOTS[bet].family.startswith("any") and centered - cell.x > CHIP_WIDTH else room.x
    printing = caption.at(x, cell.y + (cell.height - caption.height) // 2)
    spot = SPOTS[bet]
    short = name or _SHORT_NAMES.get(bet) or (f"H{spot.number}" if spot.family == "hard" else spot.name[:2].upper())
    overflow = (cell.shrink((0, 0, 0, margin)), short) if cell.height < 3 else None
    chips = rightmost_columns(cell, cell.right - x - caption.width)
    layout.add(
        ClickableBetZone(bet, (cell,), printing), ChipArea((bet,), chips, middle_row(cell), cell, overflow=overflow)
    )


def _captions(bet: BetId, rules: HouseRules) -> list[Sprite]:
    """Return the possible captions for a bet, from the most detailed to the least."""
    spot = SPOTS[bet]
    name = text_sprite(
        {"yo": "YO 11"}.get(bet, spot.name.upper()), "red" if spot.family.startswith("any") else "lettering"
    )
    if bet in HORN_HIGHS:  # the numbers would run into the one in its name
        return [name]
    if spot.parts:
        totals = sorted({total for part in spot.parts for total in SPOTS[part].totals})
        numbers = " ".join(map(str, totals))
        covers = [text_sprite(words, "faint") for words in (numbers, _COVERS_IN_SHORT.get(bet, numbers))]
        ways = (
            way
            for each in covers
            for way in (join_vertically(name, each, centered=False), join_horizontally(name, each))
        )
        return [*ways, name]
    pays = text_sprite(payout_for_bet(bet, rules).ratio, "faint")
    faces = (spot.number // 2,) * 2 if spot.family == "hard" and spot.number else spot.faces
    if not faces or spot.family in ("hop", "lose"):
        return [join_horizontally(name, pays, gap=2), join_vertically(name, pays, centered=False), name]
    word = text_sprite("HARD" if spot.family == "hard" else {"two": "ACES", "yo": "YO"}.get(bet, str(sum(faces))))
    words, dice = join_vertically(word, text_sprite(""), pays, centered=False), small_dice(*faces)
    return [
        join_horizontally(join_horizontally(*(die_sprite(face, "pips") for face in faces), gap=0), words),
        join_horizontally(*(die_sprite(face, "pips", narrow=True) for face in faces), words),
        join_vertically(name, dice, pays, centered=False),
        join_vertically(name, pays, centered=False),
        name,
    ]


def _add_hops(layout: FeltLayout, panel: Box, rules: HouseRules) -> int:
    layout.shapes.append((panel,))
    layout.printing += draw_hop_bets_title(panel, rules)
    for total, (start, end) in zip(
        _HOP_TOTALS, split_evenly(panel.left + 2, panel.right, len(_HOP_TOTALS)), strict=True
    ):
        layout.printing.append(TextRun(start + 1, panel.top + 1, str(total), "number"))
        faces = [throw.faces for throw, _ in DISTINCT_THROWS if throw.total == total]
        for y, (low, high) in enumerate(faces, panel.top + 2):
            add_bet_cell(
                layout, make_bet_id("hop", low, high), Region(start, y, end - start, 1), rules, f"{low}-{high}"
            )
    return panel.bottom


def draw_hop_bets_title(panel: Box, rules: HouseRules) -> list[TextRun]:
    """Return the text runs for the title of the hop bets, with their payouts."""
    easy, hard = (payout_for_bet(make_bet_id("hop", 2, face), rules).ratio for face in (3, 2))
    return text_runs_in_row(panel.left + 2, panel.top, [(" HOPS ", "lettering"), (f"{easy}, pairs {hard} ", "faint")])


def _add_horn_highs(layout: FeltLayout, row: Region, rules: HouseRules) -> None:
    layout.printing.append(TextRun(row.x + 1, row.y, "HORN HIGH", "lettering"))
    for bet, (start, end) in zip(HORN_HIGHS, split_evenly(row.x + 13, row.right, len(HORN_HIGHS)), strict=True):
        total = SPOTS[SPOTS[bet].parts[-1]].totals[0]
        add_bet_cell(layout, bet, Region(start, row.y, end - start, 1), rules, str(total))


@lru_cache(maxsize=2)
def more_bets_layout(size: Size, rules: HouseRules) -> FeltLayout:
    """Return the layout of the "more bets" panel, which Tab opens. It has the bets that may not fit on the main one."""
    grid = build_felt_grid(size, rules)
    layout, spots = FeltLayout(grid.rail), offered_spots(rules)
    lose = [spot for spot in spots if spot.family == "lose"]
    hops = sorted((spot for spot in spots if spot.family == "hop"), key=lambda spot: spot.totals)
    in_rows, in_grid = split_side_bets(rules)
    count = max(len(in_rows), -(-len(in_grid) // GRID_COLUMNS))
    # Each section's rows, with the line under it.
    least = {"lose": 2 if lose else 0, "hops": 4 if hops else 0, "splits": 3, "side bets": count + 1 if count else 0}
    wishes = [{"hops": 2}, {"splits": 1}, {"lose": 2}, {"hops": 3}, {"hops": 3}, {"splits": 4}]
    wishes += [{"side bets": count}, {"side bets": count}]
    heights = allocate_space(least, (wish for wish in wishes if all(map(least.get, wish))), grid.rows["apron"] - 1)
    left, right, y = grid.columns["edge"], grid.stickman.right, 0
    boxes = {}
    for section, height in heights.items():
        boxes[section], y = Box(left, y, right, y + height), y + height

    if lose:
        wide = right - left > 100
        names = [
            f"{spot.number}  {payout_for_bet(spot.id, rules).ratio}" if wide else str(spot.number) for spot in lose
        ]
        _add_cells(layout, boxes["lose"], [[spot.id for spot in lose]], names, rules)
    if hops:
        rows = [hops[row::3] for row in range(3)]
        names = [spot.name.removeprefix("Hop ") for row in rows for spot in row]
        _add_cells(layout, boxes["hops"], [[spot.id for spot in row] for row in rows], names, rules)
        layout.printing += draw_hop_bets_title(boxes["hops"], rules)
    _add_cells(layout, boxes["splits"], [_SPLITS, HORN_HIGHS], [""] * 8, rules)
    middle = left + (right - left) * 7 // 16 if in_rows and in_grid else right if in_rows else left
    if in_rows:
        rows_box = boxes["side bets"]._replace(right=middle)
        layout.shapes.append((rows_box,))
        add_side_bet_rows(layout, rows_box.inside, rules)
    if in_grid:
        grid_box = boxes["side bets"]._replace(left=middle)
        add_side_bet_grid(layout, grid_box, rules)
        families = dict.fromkeys(f"{bet.kind.name.upper()}S" for bet in in_grid)
        layout.printing.append(TextRun(middle + 2, grid_box.top, f" {', '.join(families)} ", "lettering"))

    titles = ("lose", "PLACE TO LOSE", lose), ("splits", "SPLIT BETS", _SPLITS), ("side bets", "SIDE BETS", in_rows)
    for section, title, bets in titles:
        if bets:
            layout.printing.append(TextRun(left + 2, boxes[section].top, f" {title} ", "lettering"))
    layout.panel_link = Region(left + 1, y, right - left - 1, 1)
    return layout


def _add_cells(layout: FeltLayout, box: Box, rows: list[Sequence[BetId]], names: list[str], rules: HouseRules) -> None:
    """Add a grid of bets, with lines between its rows if there is room."""
    is_ruled = (box.bottom - box.top) % len(rows) == 0
    name = iter(names)
    for at, (bets, (top, bottom)) in enumerate(zip(rows, split_evenly(box.top, box.bottom, len(rows)), strict=True)):
        for bet, (left, right) in zip(bets, split_evenly(box.left, box.right, len(bets)), strict=True):
            frame = Box(left, top, right, bottom) if is_ruled else Box(left, box.top, right, box.bottom)
            cell = frame.inside if is_ruled else frame.inside._replace(y=box.top + 1 + at, height=1)
            layout.shapes.append((frame,))
            add_bet_cell(layout, bet, cell, rules, next(name))
