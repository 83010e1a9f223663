"""The second panel: the rarer bets."""

from functools import lru_cache

from textual.geometry import Offset, Region

from craps_tui.odds.edges import pays
from craps_tui.rules.catalogue import offered
from craps_tui.rules.house import HouseRules
from craps_tui.tui.felt.layouts import is_grand, main_plan, number_boxes, numeral
from craps_tui.tui.felt.plan import Berth, Plan, cuts, inline, row_of, tiles, titled
from craps_tui.tui.marks import Mark, centred


@lru_cache(maxsize=8)
def more_bets_plan(width: int, height: int, rules: HouseRules) -> Plan:
    plan, margin = Plan(width, height), int(is_grand(width, height))
    left, right, bottom = margin, width - 1 - margin, height - 1
    corner, boxes = number_boxes(plan, rules, Region(left, margin, right - left, 3 + 2 * margin), max(8, width // 11))
    for number, box in boxes.items():
        plan.numerals[number] = numeral(box, margin, number)
        if not rules.crapless:
            plan.add(inline(f"lose-{number}", row_of(box, box.height - 1), "lose"))
    for up, word in enumerate(() if rules.crapless else ("PLACE", "TO LOSE"), -2):
        plan.lettering.append(centred(corner.x, corner.width, corner.bottom + up, word, "title"))

    taken = main_plan(width, height, rules).berths.keys() | plan.berths.keys()
    rest = [spot for spot in offered(rules) if spot.id not in taken]
    hops = sorted((spot for spot in rest if spot.faces), key=lambda spot: spot.totals)
    sides = [spot for spot in rest if spot.kind.is_side_bet]
    others = sorted((spot for spot in rest if spot not in hops + sides), key=lambda spot: not spot.parts)
    hop_area, other_area, side_area = (
        _section(plan, title, left, top, right, end)
        for title, (top, end) in zip(
            (f"HOPS  {rules.easy_hop}:1, pairs {rules.hard_hop}:1", "SPLITS AND MORE", "SIDE BETS"),
            cuts(3 + 3 * margin, bottom, [6, 4, 4] if margin else [3, 2, 4]),
            strict=True,
        )
    )
    plan.add(
        *(titled(s.id, tile, s.name.removeprefix("Hop ")) for s, tile in zip(hops, tiles(hop_area, 7, 3), strict=True))
    )
    plan.add(*(titled(s.id, tile, s.name.upper()) for s, tile in zip(others, tiles(other_area, 4, 2), strict=False)))
    for spot, tile in zip(sides, tiles(side_area, 1, len(sides)), strict=True):
        row = row_of(tile, (tile.height - 1) // 2)
        odds = "/".join(map(str, rules.fire)) + ":1" if spot.id == "fire" else pays(spot, rules)
        lettering = (Mark(row.x, row.y, spot.name.upper(), "title"), Mark(row.right - len(odds), row.y, odds, "label"))
        slot = Region(row.x + 13, row.y, 14, 1)
        plan.add(Berth(spot.id, tile, slot, "", lettering, "centred", Offset(slot.right + 1, row.y)))
    plan.signpost = Region(left + 2, bottom, right - left - 3, 1)
    return plan.finish()


def _section(plan: Plan, title: str, left: int, top: int, right: int, bottom: int) -> Region:
    plan.lettering.append(Mark(left + 2, top, f" {title} ", "number"))
    return plan.box(left, top, right, bottom)
