"""How a terminal's columns and rows are shared among the table's lines."""

from typing import NamedTuple

from textual.geometry import Region, Size

from craps_tui.rules.house import HouseRules
from craps_tui.tui.felt.geometry import Box, between, spend
from craps_tui.tui.felt.rail import GROOVE, Rail

SMALLEST, LARGEST = Size(80, 17), Size(190, 39)
_ROOM_FOR_THREE = 66  # other players, to the left of your rack
_BOX_WIDTH = 11  # two round chips and a line

# Rows from the far side to the rail. A band named for a line is that line's own row.
_BANDS = {
    "top": 1, "behind": 1, "back line": 0, "numeral": 1, "in box": 1, "above front": 0, "front line": 1,
    "below front": 0, "come": 3, "come line": 1, "field": 1, "field line": 1, "bar": 1, "bar line": 1,
    "pass": 1, "pass line": 1, "apron": 1, "rail": 1,
}  # fmt: skip
_WITHOUT_THE_BAR = {"field": 3, "field line": 0, "bar": 0}
_MORE_ROWS: tuple[dict[str, int], ...] = (
    {"numeral": 2},
    {"pass": 2},
    {"back line": 1},
    {"in box": 2},
    {"above front": 1, "below front": 1},
    {"field": 2},
    *({band: 1} for band in ("apron", "rail", "behind", "bar")),
    *({band: 1} for band in ("behind", "bar", "above front", "field", "come", "apron", "in box", "come", "apron")),
)
_NO_USE_WITHOUT_THE_BAR = ({"field": 2}, {"bar": 1})


class Grid(NamedTuple):
    columns: dict[str, int]
    """Where each upright line is."""
    rows: dict[str, int]
    """Where each band begins."""
    heights: dict[str, int]
    stickman: Box
    rail: Rail

    def box(self, left: str, top: str, right: str, bottom: str) -> Box:
        return Box(self.columns[left], self.rows[top], self.columns[right], self.rows[bottom])

    def band(self, left: int, right: int, first: str, last: str = "") -> Region:
        """What lies between two upright lines, from one band through another."""
        last = last or first
        return Region.from_corners(left + 1, self.rows[first], right, self.rows[last] + self.heights[last])


def grid_for(size: Size, rules: HouseRules) -> Grid:
    least, wishes = _BANDS, _MORE_ROWS
    if rules.crapless:
        least = least | _WITHOUT_THE_BAR
        wishes = tuple(wish for wish in wishes if wish not in _NO_USE_WITHOUT_THE_BAR)
    heights = spend(least, wishes, size.height)
    heights["apron"] += size.height - sum(heights.values())
    rows = {band: sum(list(heights.values())[:at]) for at, band in enumerate(heights)}

    width = min(size.width, LARGEST.width)
    margin = (size.width - width) // 2

    def across(small: int, middling: int, large: int) -> int:
        return between(width, {80: small, 120: middling, 190: large})

    edge = margin + across(2, 5, 7)
    arm = edge + across(4, 5, 7)
    corner = across(7, 9, 11)
    boxes = arm if rules.crapless else arm + corner
    right = margin + width - 1 - across(0, 1, 1)
    centre = right - between(width, {80: 23, 120: 30, 160: 46, 190: 52})
    end = centre - across(1, 3, 3)
    # The stickman's box is beside the numbers if that leaves them room, and otherwise under them.
    is_beside = end - boxes >= _BOX_WIDTH * len(rules.numbers)
    stickman = Box(centre, 0 if is_beside else rows["come"], right, rows["rail"] - 1)
    columns = {"edge": edge, "arm": arm, "boxes": boxes, "big": arm + corner, "field": arm + 2 * corner}
    columns |= {"end": end, "boxes end": end if is_beside else right}

    side = across(1, 2, 3)
    cloth = Region.from_corners(margin + side, 0, size.width, rows["rail"])
    rack_x = max(end - GROOVE // 2 - 2, margin + min(width - GROOVE - 1, _ROOM_FOR_THREE))
    return Grid(
        columns, rows, heights, stickman, Rail(cloth, side, heights["rail"], min(heights["apron"], 3) + 1, rack_x)
    )
