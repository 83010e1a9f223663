"""The main felt, laid out as a real table is: compact for 80×24, and grand where there is room."""

from functools import lru_cache

from textual.geometry import Offset, Region

from craps_tui.odds.edges import pays
from craps_tui.rules.catalogue import SPOTS, is_offered
from craps_tui.rules.house import HouseRules
from craps_tui.rules.payouts import field_outcome
from craps_tui.tui.felt.plan import Berth, Plan, cuts, inline, row_of, tiles, titled
from craps_tui.tui.marks import Mark, centred

GRAND_WIDTH, GRAND_HEIGHT = 110, 27

_HARDWAYS = {"hard-6": "HARD 6", "hard-10": "HARD 10", "hard-8": "HARD 8", "hard-4": "HARD 4"}
_ONE_ROLL = {"two": "TWO", "twelve": "TWELVE", "three": "THREE", "yo": "YO 11", "horn": "HORN", "c-and-e": "C & E"}
_CENTRE = (
    *("HARDWAYS", "hard-6 hard-10", "hard-8 hard-4"),
    *("ONE ROLL", "any-7", "two twelve", "three yo", "horn c-and-e", "any-craps"),
)
_SPELLED = {6: "SIX", 9: "NINE"}  # as on a real felt, where players stand on both sides
_DIGITS = {
    "0": ("╭─╮", "│ │", "╰─╯"), "1": ("╶╮ ", " │ ", "╶┴╴"), "2": ("╶─╮", "╭─╯", "╰─╴"),
    "3": ("╶─╮", " ─┤", "╶─╯"), "4": ("╷ ╷", "╰─┤", "  ╵"), "5": ("╭─╴", "╰─╮", "╶─╯"),
    "6": ("╭─╴", "├─╮", "╰─╯"), "8": ("╭─╮", "├─┤", "╰─╯"), "9": ("╭─╮", "╰─┤", "╶─╯"),
}  # fmt: skip


def is_grand(width: int, height: int) -> bool:
    return width >= GRAND_WIDTH and height >= GRAND_HEIGHT


@lru_cache(maxsize=8)
def main_plan(width: int, height: int, rules: HouseRules) -> Plan:
    plan = Plan(width, height)
    (_grand if is_grand(width, height) else _compact)(plan, rules)
    if rules.crapless:  # with no Don't Come box to rest in, the puck that is OFF lies in the Come
        come = plan.berths["come"].region
        plan.puck[None] = Offset(come.right - 4, come.y)
    plan.berths = {bet: berth for bet, berth in plan.berths.items() if bet in SPOTS and is_offered(SPOTS[bet], rules)}
    return plan.finish()


def number_boxes(plan: Plan, rules: HouseRules, area: Region, corner: int) -> tuple[Region, dict[int, Region]]:
    """The row of boxes and the puck's places. `corner` is the width of the box to their left, if there is one."""
    left, top, right, bottom = area.corners
    start = left if rules.crapless else left + corner
    across = cuts(start, right, [0] * len(rules.numbers))
    boxes = {number: plan.box(x, top, end, bottom) for number, (x, end) in zip(rules.numbers, across, strict=True)}
    plan.puck = {number: Offset(box.x + box.width // 2, top) for number, box in boxes.items()}
    plan.puck[None] = Offset(right - 6, bottom) if rules.crapless else Offset(left + (corner + 1) // 2, top)
    return Region() if rules.crapless else plan.box(left, top, start, bottom), boxes


def numeral(box: Region, row: int, number: int) -> list[Mark]:
    return [centred(box.x, box.width, box.y + row, _SPELLED.get(number, str(number)), "number")]


def _compact(plan: Plan, rules: HouseRules) -> None:
    right, bottom = plan.width - 1, plan.height - 1
    bands = _bands(rules)
    grown = (plan.height - 16) // 4
    middle = bottom - 8 - 4 * grown
    corner, boxes = number_boxes(plan, rules, Region(0, 0, right, middle), max(7, plan.width // 11))
    for number, box in boxes.items():
        last = box.height - 1
        plan.numerals[number] = numeral(box, 0 if rules.crapless else (last - 1) // 2, number)
        plan.add(inline(f"lay-{number}", row_of(box, 0), "lay"))
        if rules.crapless:
            plan.add(*_stacked("come", number, "come", box, last - 3))
        else:
            plan.add(*_shared("dont-come", number, "dc", row_of(box, 1)))
            plan.add(*_shared("come", number, "come", row_of(box, last - 2)))
        plan.add(*_place_and_buy(number, box))
    _dont_come(plan, corner)

    divide = right - max(30, plan.width // 3)
    for bet, (top, end) in zip(bands, cuts(middle, bottom, [1] * len(bands)), strict=True):
        plan.add(*_compact_band(bet, plan.box(0, top, divide, end)))
    tall = (bottom - middle - 2) // 6  # the same for every bet, so that they all look alike
    (top, between), (_, end) = cuts(middle, bottom, [2 * tall, 4 * tall])
    for titles, region in (
        (_HARDWAYS, plan.box(divide, top, right, between)),
        ({"any-7": "SEVEN", "any-craps": "CRAPS"} | _ONE_ROLL, plan.box(divide, between, right, end)),
    ):
        cells = [tile._replace(height=tall) for tile in tiles(region, 2, len(titles) // 2)]
        plan.add(*map(titled, titles, cells, titles.values()))
    plan.signpost = Region(2, bottom, right - 3, 1)


def _bands(rules: HouseRules) -> list[str]:
    return [bet for bet in ("come", "field", "dont-pass", "pass") if is_offered(SPOTS[bet], rules)]


def _compact_band(bet: str, band: Region) -> list[Berth]:
    x, y = band.x + 1, band.y + (band.height - 1) // 2
    title = {"come": "COME", "field": "FIELD", "dont-pass": "DON'T PASS", "pass": "PASS LINE"}[bet]
    aside = {"field": Mark(x + 7, y, "2 3 4 9 10 11 12", "number"), "dont-pass": Mark(x + 11, y, "bar 12", "label")}
    lettering = (Mark(x, y, title, "red" if bet == "come" else "title"), *([aside[bet]] if bet in aside else []))
    if not bet.endswith("pass"):
        return [Berth(bet, band, Region(x + 24, y, band.width - 26, 1), "", lettering, "centred")]
    odds = Region(band.right - 16, y, 15, 1)
    flat = Berth(bet, band, Region(x + 18, y, odds.x - x - 19, 1), "", lettering)
    return [flat, Berth(f"{bet}-odds", odds, odds, "odds", look="beside")]


def _shared(line: str, number: int, label: str, row: Region) -> list[Berth]:
    flat, odds = row.split_vertical(row.width - 4)
    return [
        Berth(f"{line}-{number}", flat, row, label, look="shared"),
        Berth(f"{line}-odds-{number}", odds, row, look="shared"),
    ]


def _stacked(line: str, number: int, label: str, box: Region, row: int) -> list[Berth]:
    return [
        inline(f"{line}-{number}", row_of(box, row), label),
        inline(f"{line}-odds-{number}", row_of(box, row + 1), "odds"),
    ]


def _place_and_buy(number: int, box: Region) -> list[Berth]:
    return [inline(f"{bet}-{number}", row_of(box, box.height - up), bet) for bet, up in (("buy", 2), ("place", 1))]


def _dont_come(plan: Plan, box: Region) -> None:
    top = (box.height - 5) // 2 + 1
    words = (("DON'T", "title"), ("COME", "title"), ("bar 12", "label"))
    lettering = tuple(centred(box.x, box.width, box.y + top + row, *word) for row, word in enumerate(words))
    plan.add(Berth("dont-come", box, row_of(box, top + 3), "", lettering, "centred"))


def _grand(plan: Plan, rules: HouseRules) -> None:
    bottom, edge = plan.height - 1, plan.width - 2
    right = edge - max(33, plan.width * 3 // 11)
    middle = 14 + (plan.height - GRAND_HEIGHT) % 4
    corner, boxes = number_boxes(plan, rules, Region(1, 1, right - 1, middle - 1), (right - 1) // 7)
    for number, box in boxes.items():
        digits = ["".join(rows) for rows in zip(*map(_DIGITS.__getitem__, str(number)), strict=True)]
        top = box.y + (3 if rules.crapless else 5) + (middle - 14) // 2
        plan.numerals[number] = [centred(box.x, box.width, top + at, row, "number") for at, row in enumerate(digits)]
        if not rules.crapless:
            plan.box(box.x - 1, 1, box.right, box.y + 4)
            plan.add(inline(f"lay-{number}", row_of(box, 1), "lay"), *_stacked("dont-come", number, "don't", box, 2))
        plan.add(*_stacked("come", number, "come", box, box.height - 4), *_place_and_buy(number, box))
    _dont_come(plan, corner)

    bands = _bands(rules)
    for bet, (top, end) in zip(bands, cuts(middle, bottom, [2] * len(bands)), strict=True):
        if bet == bands[-2]:
            (_, stop), *bigs = cuts(1, right, [right - 26, 10, 10])
            for number, (x, past) in zip((6, 8), bigs, strict=True):
                plan.add(titled(f"big-{number}", plan.box(x, top, past, end), f"BIG {number}", ink="red"))
        plan.add(*_grand_band(bet, plan.box(1, top, stop if bet == bands[-2] else right, end), rules))
    _centre_bets(plan, right + 2, edge, rules)
    plan.signpost = Region(right // 2 + 14, bottom, edge - right // 2 - 15, 1)


def _grand_band(bet: str, band: Region, rules: HouseRules) -> list[Berth]:
    if bet == "come":
        return [titled(bet, band, "C  O  M  E", ink="red")]
    if bet == "field":
        return [_grand_field(band, rules)]
    if bet == "pass":
        # Odds go behind the line, off the printed felt.
        behind = Region(band.x + band.width // 2 - 9, band.bottom, 18, 1)
        return [
            titled(bet, band, "P  A  S  S     L  I  N  E"),
            Berth("pass-odds", behind, behind, " odds ", (), "centred"),
        ]
    flat = titled(bet, band, "DON'T PASS", " bar 12")
    odds = Region(band.right - 18, flat.slot.y, 17, 1)
    slot = Region(band.x + 19, flat.slot.y, band.width - 38, 1)
    return [
        Berth(bet, band, slot, "", flat.lettering, "centred"),
        Berth("dont-pass-odds", odds, odds, "odds", look="beside"),
    ]


def _grand_field(band: Region, rules: HouseRules) -> Berth:
    y = band.y + (band.height - 2) // 2
    numbers = centred(band.x, band.width, y, "(2) · 3 · 4 ·  F I E L D  · 9 · 10 · 11 · (12)", "number")
    lettering = [numbers, Mark(numbers.x + numbers.text.index("F"), y, "F I E L D", "title")]
    for total, x in ((2, numbers.x - 4), (12, numbers.x + len(numbers.text) - 8)):
        outcome = field_outcome(total, rules)
        word = {2: "double", 3: "triple"}.get(int(outcome.odds), outcome.ratio)
        lettering.append(centred(x, 11, y + 1, f"pays {word}", "label"))
    slot = Region(band.x + band.width // 2 - 11, y + 1, 22, 1)
    return Berth("field", band, slot, "", tuple(lettering), "centred")


def _centre_bets(plan: Plan, left: int, right: int, rules: HouseRules) -> None:
    titles = _HARDWAYS | _ONE_ROLL | {"any-7": "ANY SEVEN", "any-craps": "ANY CRAPS"}
    heights = [1 if row.isupper() else 2 for row in _CENTRE]
    for row, (top, bottom) in zip(_CENTRE, cuts(1, plan.height - 1, heights), strict=True):
        if row.isupper():
            box = plan.box(left, top, right, bottom)
            plan.lettering.append(centred(box.x, box.width, box.y + (box.height - 1) // 2, row, "number"))
            continue
        bets = row.split()
        for bet, (x, end) in zip(bets, cuts(left, right, [0] * len(bets)), strict=True):
            odds = "" if SPOTS[bet].parts else pays(SPOTS[bet], rules)
            plan.add(titled(bet, plan.box(x, top, end, bottom), titles[bet], odds, "red" if "any" in bet else "title"))
