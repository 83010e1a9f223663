"""The second panel: the rarer bets."""

from functools import lru_cache

from textual.geometry import Offset, Region

from craps_tui.odds.edges import pays
from craps_tui.rules.catalogue import Spot, offered
from craps_tui.rules.house import HouseRules
from craps_tui.tui.felt.layouts import is_grand, main_plan, number_boxes, numeral
from craps_tui.tui.felt.plan import Berth, Plan, cuts, inline, row_of, tiles, titled
from craps_tui.tui.marks import Mark, centred


@lru_cache(maxsize=8)
def more_bets_plan(width: int, height: int, rules: HouseRules) -> Plan:
    plan, grand = Plan(width, height), is_grand(width, height)
    left, right, bottom = int(grand), width - 1 - grand, height - 1
    top = _place_to_lose(plan, rules, Region(left, grand, right - left, 5 if grand else 3))

    taken = main_plan(width, height, rules).berths.keys() | plan.berths.keys()
    rest = [spot for spot in offered(rules) if spot.id not in taken]
    hops = sorted((spot for spot in rest if spot.faces), key=lambda spot: spot.totals)
    sides = [spot for spot in rest if spot.kind.is_side_bet]
    others = sorted((spot for spot in rest if spot not in hops + sides), key=lambda spot: not spot.parts)

    titles = (f"HOPS  {rules.easy_hop}:1, pairs {rules.hard_hop}:1", "SPLITS AND MORE", "SIDE BETS")
    sections = []
    for title, (start, end) in zip(titles, cuts(top, bottom, [8, 3, 4] if grand else [3, 2, 4]), strict=True):
        plan.lettering.append(Mark(left + 2, start, f" {title} ", "number"))
        sections.append(plan.box(left, start, right, end))
    for spots, section, rows in ((hops, sections[0], 3), (others, sections[1], 1 if grand else 2)):
        columns = len(spots) // rows
        cells = _boxes(plan, section, columns, rows) if grand else tiles(section, columns, rows)
        for spot, cell in zip(spots, cells, strict=True):
            plan.add(titled(spot.id, cell, spot.name.removeprefix("Hop ").upper()))
    plan.add(*(_side_bet(*each, rules) for each in zip(sides, tiles(sections[2], 1, len(sides)), strict=True)))
    plan.signpost = Region(left + 2, bottom, right - left - 3, 1)
    return plan.finish()


def _place_to_lose(plan: Plan, rules: HouseRules, area: Region) -> int:
    """The numbers stay in sight, for the puck. Returns the row of the wall under them."""
    corner, boxes = number_boxes(plan, rules, area, max(8, plan.width // 11))
    for number, box in boxes.items():
        plan.numerals[number] = numeral(box, area.y, number)
        if not rules.crapless:
            plan.add(inline(f"lose-{number}", row_of(box, box.height - 1), "lose"))
    for up, word in enumerate(() if rules.crapless else ("PLACE", "TO LOSE"), -2):
        plan.lettering.append(centred(corner.x, corner.width, corner.bottom + up, word, "title"))
    return area.bottom


def _boxes(plan: Plan, section: Region, columns: int, rows: int) -> list[Region]:
    across, down = cuts(section.x - 1, section.right, [0] * columns), cuts(section.y - 1, section.bottom, [0] * rows)
    return [plan.box(left, top, right, bottom) for top, bottom in down for left, right in across]


def _side_bet(spot: Spot, tile: Region, rules: HouseRules) -> Berth:
    row = row_of(tile, (tile.height - 1) // 2)
    odds = "/".join(map(str, rules.fire)) + ":1" if spot.id == "fire" else pays(spot, rules)
    lettering = (Mark(row.x, row.y, spot.name.upper(), "title"), Mark(row.right - len(odds), row.y, odds, "label"))
    slot = Region(row.x + 13, row.y, 14, 1)
    return Berth(spot.id, tile, slot, "", lettering, "centred", Offset(slot.right + 1, row.y))
