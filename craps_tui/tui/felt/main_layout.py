"""The main panel's layout: one end of a casino table, as a player at the rail sees it."""

from functools import lru_cache

from textual.geometry import Region, Size

from craps_tui.rules.catalog import SPOTS, BetId, is_offered, make_bet_id
from craps_tui.rules.house import HouseRules
from craps_tui.rules.payouts import field_payout
from craps_tui.tui.felt.canvas import (
    Sprite,
    first_that_fits,
    join_horizontally,
    join_vertically,
    large_text,
    text_sprite,
)
from craps_tui.tui.felt.center_bets import add_center_bets
from craps_tui.tui.felt.geometry import Box, FeltGrid, build_felt_grid, middle_row, rightmost_columns, split_evenly
from craps_tui.tui.felt.layout import ChipArea, ClickableBetZone, FeltLayout
from craps_tui.tui.felt.pieces import small_dice

# Each shape's boxes, by the lines at their left, top, right and bottom.
_SHAPES = {
    "pass": (("edge", "top", "arm", "pass line"), ("arm", "bar line", "end", "pass line")),
    "dont-come": (("arm", "top", "boxes", "front line"),),
    "dont-pass": (("arm", "front line", "boxes", "come line"), ("field", "field line", "end", "bar line")),
    "come": (("boxes", "front line", "end", "come line"),),
    "big-6": (("arm", "come line", "big", "bar line"),),
    "big-8": (("big", "come line", "field", "bar line"),),
    "field": (("field", "come line", "end", "field line"),),
}
_WITHOUT_BIG = {
    "dont-pass": (("arm", "front line", "boxes", "bar line"), ("boxes", "field line", "end", "bar line")),
    "field": (("boxes", "come line", "end", "field line"),),
}
_SPELLED = {6: "SIX", 9: "NINE"}  # so that no one across the table reads them upside down
DICE_WIDTH = 16
_ROOM_FOR_OTHERS = (0, 7, 0, 7)


@lru_cache(maxsize=4)
def main_layout(size: Size, rules: HouseRules) -> FeltLayout:
    """Return the layout of the main panel for this size and these house rules."""
    grid = build_felt_grid(size, rules)
    layout = FeltLayout(grid.rail)
    plan = _SHAPES | _WITHOUT_BIG if "big" in rules.without else _SHAPES
    shapes = {bet: tuple(grid.box(*box) for box in plan[bet]) for bet in plan if is_offered(SPOTS[bet], rules)}
    if rules.crapless:
        layout.puck_places[None] = grid.region_between(
            grid.columns["edge"] - 1, grid.columns["arm"] + 1, "top", "behind"
        )
    else:
        _add_dont_come(layout, grid, rules.bar, *shapes["dont-come"])
        _add_dont_pass(layout, rules.bar, *shapes["dont-pass"])
    layout.shapes += shapes.values()
    _add_pass_line(layout, grid, *shapes["pass"])
    _add_come(layout, grid, *shapes["come"])
    _add_field(layout, shapes["field"][0], rules)
    for bet in ("big-6", "big-8"):
        if bet in shapes:
            _add_big(layout, bet, shapes[bet][0].inside)
    _add_numbers(layout, grid, rules)
    add_center_bets(layout, grid.stickman, rules)
    return layout


def _spaced(words: str, ink: str = "lettering", gap: int = 1) -> Sprite:
    return text_sprite((" " * gap).join(words), ink)


def _at_your_position(strip: Region, *bets: BetId, width: int = 12) -> tuple[ChipArea, Region]:
    """Split a strip into the chip area at its right end, and the region that is left for printed text."""
    inset = 1 if strip.width < 60 else 4
    room = Region(strip.right - inset - width, strip.y - 1, width, strip.height + 1)
    line = strip.bottom - 2 if strip.height > 1 else strip.y
    return ChipArea(bets, room, line, strip), strip._replace(width=room.x - strip.x)


def _add_pass_line(layout: FeltLayout, grid: FeltGrid, arm: Box, line: Box) -> None:
    strip = line.inside.grow((0, 0, 0, 1))
    area, rest = _at_your_position(strip, "pass")
    words = *(large_text("PASS LINE", "lettering", gap, sits_low=True) for gap in (2, 1)), _spaced("PASS LINE")
    printing = first_that_fits(rest.shrink(_ROOM_FOR_OTHERS), *words).centered_in(rest)
    printing += join_vertically(*map(text_sprite, "PASS LINE")).centered_in(arm.inside)
    layout.add(
        ClickableBetZone("pass", (arm.inside, strip), printing), area._replace(others_region=strip.shrink((0, 0, 0, 2)))
    )
    apron = grid.region_between(line.left, line.right, "apron")
    behind = area.region._replace(y=apron.y - 1, height=min(apron.height, 2) + 1).grow((0, 0, 0, 4))
    layout.add(ClickableBetZone("pass-odds", (rightmost_columns(apron, apron.right - behind.x),), name="odds"))
    layout.areas.append(ChipArea(("pass-odds",), behind, apron.y, apron))
    layout.progress = Region.from_corners(arm.right, apron.y, behind.x, apron.y + 1)


def _add_dont_pass(layout: FeltLayout, barred: int, arm: Box, bar: Box) -> None:
    area, rest = _at_your_position(bar.inside, "dont-pass-odds", "dont-pass", width=11 + bar.inside.width // 10)
    dice = small_dice(barred // 2, barred // 2)
    name = "DON'T PASS BAR"
    words = (
        join_horizontally(_spaced(name), dice, gap=2),
        join_horizontally(text_sprite(name), dice),
        text_sprite(f"{name} {barred}"),
    )
    printing = first_that_fits(rest.shrink(_ROOM_FOR_OTHERS), *words).centered_in(rest)
    printing += join_vertically(text_sprite("DON'T"), text_sprite("PASS")).centered_in(arm.inside)
    layout.add(ClickableBetZone("dont-pass", (arm.inside, bar.inside), printing), area)
    odds = Region(area.region.right - 11, bar.inside.y, 6, bar.inside.height)
    layout.add(ClickableBetZone("dont-pass-odds", (odds,), name="odds"))


def _add_dont_come(layout: FeltLayout, grid: FeltGrid, barred: int, box: Box) -> None:
    inside = box.inside
    puck = grid.region_between(box.left, box.right, "top", "behind")
    puck = puck if puck.height >= 3 and inside.height >= 10 else puck._replace(height=1)
    room = grid.region_between(box.left, box.right, "in box", "above front")
    if room.height > 3:
        room = room._replace(y=room.bottom - 3, height=3)
    rest = Region.from_corners(inside.x, puck.bottom, inside.right, room.y)
    name = text_sprite("DON'T"), text_sprite("COME")
    dice = small_dice(barred // 2, barred // 2)
    words = (
        join_vertically(*name, text_sprite("BAR"), dice),
        join_vertically(*name, text_sprite(f"BAR {barred}")),
        join_vertically(*name),
    )
    zone = ClickableBetZone("dont-come", (inside,), first_that_fits(rest, *words).centered_in(rest))
    layout.add(zone, ChipArea(("dont-come",), room, middle_row(room), inside))
    layout.puck_places[None] = puck


def _add_come(layout: FeltLayout, grid: FeltGrid, box: Box) -> None:
    strip = grid.region_between(box.left, box.right, "come")
    area, rest = _at_your_position(strip, "come", width=6 if strip.width < 50 else 10)
    rest = rest.shrink((0, 0, 0, DICE_WIDTH + 1))
    is_under_chips = not grid.heights["below front"]
    words = *(large_text("COME", "red", gap, is_under_chips) for gap in (3, 2, 1)), _spaced("COME", "red", 2)
    word = first_that_fits(rest.shrink((0, 1, 0, 1)), *words)
    lane = strip._replace(y=strip.y + 1, height=3)  # clear of Place chips, even if that is across the line
    printing = word.centered_in(rest._replace(height=3))
    area = area._replace(region=area.region.intersection(strip), others_region=strip.shrink((0, 0, 0, DICE_WIDTH + 1)))
    layout.add(ClickableBetZone("come", (box.inside,), printing), area)
    layout.dice_margin = lane._replace(width=DICE_WIDTH).grow((1, 1, 1, 1))
    layout.dice_lane, layout.banner_region = lane._replace(width=area.region.x - lane.x), rest._replace(height=3)


def _add_field(layout: FeltLayout, box: Box, rules: HouseRules) -> None:
    area, rest = _at_your_position(box.inside, "field", width=6 if box.inside.width < 42 else 10)
    low, *middle, high = SPOTS["field"].totals

    def ring(total: int) -> Sprite:
        rim = "─" * (len(str(total)) + 2)
        return join_vertically(*(text_sprite(row, "number") for row in (f"╭{rim}╮", f"│ {total} │", f"╰{rim}╯")))

    def pays(total: int) -> str:
        odds = field_payout(total, rules).odds
        return f"pays {odds}x" if odds > 1 else ""

    row = " · ".join(map(str, middle))
    numbers, name = text_sprite(row, "number"), _spaced("FIELD", gap=2)
    left, right = (join_vertically(ring(total), text_sprite(pays(total), "faint")) for total in (low, high))
    between_rings = join_vertically(
        numbers, name, text_sprite(pays(low) + pays(high).rjust(len(row) - len(pays(low))), "faint")
    )
    in_line = text_sprite(f"({low}) {' '.join(map(str, middle))} ({high})", "number")
    words = (
        join_horizontally(
            left, join_vertically(numbers, large_text("FIELD", "lettering", 2, sits_low=True)), right, gap=4
        ),
        join_horizontally(ring(low), between_rings, ring(high)),
        join_vertically(in_line, name),
        join_horizontally(_spaced("FIELD"), in_line, gap=3),
        join_horizontally(text_sprite("FIELD"), in_line),
    )
    layout.add(ClickableBetZone("field", (box.inside,), first_that_fits(rest, *words).centered_in(rest)), area)


def _add_big(layout: FeltLayout, bet: BetId, inside: Region) -> None:
    """Add Big 6 or Big 8, with its chips under the number."""
    number = str(SPOTS[bet].number)
    words = (
        join_vertically(text_sprite("BIG", "red"), large_text(number, "red", sits_low=True)),
        text_sprite(f"BIG {number}", "red"),
    )
    word = first_that_fits(inside.shrink((0, 0, 1, 0)), *words)
    rest = Region.from_corners(inside.x, inside.y + word.height, inside.right, inside.bottom + 1)
    zone = ClickableBetZone(bet, (inside,), word.centered_in(inside._replace(height=word.height)))
    layout.add(zone, ChipArea((bet,), rest, rest.y + (1 if rest.height > 2 else 0), inside))


def _add_numbers(layout: FeltLayout, grid: FeltGrid, rules: HouseRules) -> None:
    spans = split_evenly(grid.columns["boxes"], grid.columns["boxes end"], len(rules.numbers))
    room = grid.region_between(0, min(right - left for left, right in spans), "numeral")
    styles = (
        [large_text(_SPELLED.get(n, str(n)), "number") for n in rules.numbers],
        [large_text(str(n), "number") for n in rules.numbers],
        [text_sprite(_SPELLED.get(n, str(n)), "number") for n in rules.numbers],
    )
    numerals = next(style for style in styles if all(numeral.fits(room) for numeral in style))
    for number, numeral, (left, right) in zip(rules.numbers, numerals, spans, strict=True):
        _add_box(layout, grid, number, numeral, left, right, rules)
        if not rules.crapless:
            _add_behind(layout, grid, number, left, right, rules)


def _add_box(
    layout: FeltLayout, grid: FeltGrid, number: int, numeral: Sprite, left: int, right: int, rules: HouseRules
) -> None:
    top, front = grid.rows["top"], grid.rows["front line"]
    layout.shapes.append((Box(left, top, right, front),))
    if grid.heights["back line"]:
        layout.shapes.append((Box(left, top, right, grid.rows["back line"]),))
    layout.puck_places[number] = grid.region_between(left, right, "top", "behind")

    come = make_bet_id("come", number), make_bet_id("come-odds", number)
    inside = grid.region_between(left, right, "in box")
    line = inside.y + min(max(inside.height - 2, 0), 2)
    layout.areas.append(ChipArea(come, inside, line, grid.region_between(left, right, "numeral", "in box")))

    buy, place = make_bet_id("buy", number), make_bet_id("place", number)
    on_line = grid.region_between(left, right, "above front", "below front")
    box = grid.region_between(left, right, "numeral", "front line")
    printing = numeral.centered_in(grid.region_between(left, right, "numeral"))
    shared = grid.region_between(left, right, "above front", "front line")
    under_numeral = on_line.x + (on_line.width - numeral.width) // 2 + numeral.width // 2
    area = ChipArea((buy, place), on_line, front, shared, bets_above=come, anchor=under_numeral)
    layout.add(ClickableBetZone(place, (box,), printing, "place"), area)
    if is_offered(SPOTS[buy], rules):
        layout.add(ClickableBetZone(buy, (Region(on_line.x, front, max(on_line.width // 2 - 2, 1), 1),), name="buy"))


def _add_behind(layout: FeltLayout, grid: FeltGrid, number: int, left: int, right: int, rules: HouseRules) -> None:
    bets = tuple(make_bet_id(family, number) for family in ("lose", "lay", "dont-come-odds", "dont-come"))
    room = grid.region_between(left, right, "top", "behind")
    zone = ClickableBetZone(make_bet_id("lay", number), (grid.region_between(left, right, "behind"),), name="lay")
    layout.areas.append(ChipArea(bets, room, room.bottom - (2 if room.height > 2 else 1), zone.regions[0]))
    if is_offered(SPOTS[zone.bet], rules):
        layout.add(zone)
