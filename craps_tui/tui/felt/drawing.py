"""A scene as marks, over its layout's backdrop."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Offset, Region

from craps_tui.game.chips import cut_out
from craps_tui.game.seat import YOU
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import FACES
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import counted
from craps_tui.rules.settlement import is_working
from craps_tui.tui.felt.banner import plaque
from craps_tui.tui.felt.canvas import Mark, Pen, Sprite, beside, filled, first_that_fits, text
from craps_tui.tui.felt.geometry import GROOVE, right_end
from craps_tui.tui.felt.layout import Layout
from craps_tui.tui.felt.main_layout import DICE_WIDTH
from craps_tui.tui.felt.other_chips import crew_chip, other_chip
from craps_tui.tui.felt.pieces import die, on_edge, outline, puck, result_tag, round_chip, small_chip
from craps_tui.tui.felt.racks import other_rack, your_rack
from craps_tui.tui.felt.scene import Scene
from craps_tui.tui.felt.side_bet_rows import lit_steps
from craps_tui.tui.felt.view import Flight, OffTheFelt
from craps_tui.tui.felt.whole_table import whole_table
from craps_tui.tui.short_amounts import shortened

_DIMMED = {"lettering": "faint", "red": "faint-red"}
_CAN_BE_CLOSED = ("pass", "dont-pass", "come", "dont-come", *(bet for bet, spot in SPOTS.items() if spot.side_bet))
_AT_THE_WALL = 0.62  # of the throw
_BOUNCING = 0.8  # of the throw
_PAYOUT_RESTS = 0.35  # of its flight, beside the bet


def draw(scene: Scene) -> Iterator[Mark]:
    view, layout = scene.view, scene.layout
    if view.shows_whole_table:
        yield from whole_table(scene.size)
        return
    yield from _closed_spots(scene)
    yield from lit_steps(layout, view.table.bets)
    yield from scene.progress
    yield from _washes(scene)
    yield from your_rack(
        layout.rail,
        (view.by_hand or view.table).rack,
        view.has_the_dice,
        view.counts_the_rack,
        view.is_set,
        view.seconds_left,
    )
    for player in view.others:
        yield from other_rack(layout.rail, player, scene.has_color, view.seconds_left)
    yield from _signpost(scene)
    if view.banner and layout.plaque:
        yield from plaque(view.banner, layout)
    yield from scene.underlay
    for bet in filter(None, dict.fromkeys([*sorted(view.lit), view.selected, view.pointed])):
        yield from _outline(scene, bet)
    for arrangement in scene.arrangements:
        for piece in arrangement.pieces:
            is_chosen = piece.stack.bet == view.selected or piece.stack.bet in view.lit
            yield from map(_underlined, piece.marks) if is_chosen else piece.marks
    yield from _notes(scene)
    yield from scene.small_chips
    yield from scene.line_up
    yield from _hand(scene)
    if not view.more_bets:
        yield from _puck(scene)
        yield from _dice(scene)
    for flight in view.motion.flights:
        yield from _in_flight(scene, flight)


def _hand(scene: Scene) -> Iterator[Mark]:
    """A pointer at the chosen stack, which by hand has no amount to underline."""
    bet = scene.view.pointed
    if scene.view.by_hand and bet and (piece := scene.pieces.get(bet)) and piece.marks:
        left = min(each.region.x for area in scene.arrangements for each in area.pieces if each.stack.bet == bet)
        yield Mark(left - 1, scene.layout.area_of[bet].line, ">", "button")


def _underlined(mark: Mark) -> Mark:
    return mark._replace(pen=Pen.UNDERLINE) if mark.pen is Pen.TEXT and mark.ink.startswith("chip") else mark


def _closed_spots(scene: Scene) -> Iterator[Mark]:
    table = scene.view.table
    for bet in _CAN_BE_CLOSED if scene.view.dims else ():
        is_open = table.state.admits(SPOTS[bet].kind.window) and not is_put_bet(table, bet)
        if bet in scene.layout.zones and not is_open and not table.stake(bet) and bet not in scene.view.lit:
            yield from _dimmed(scene.layout, bet)


@lru_cache(maxsize=16)
def _dimmed(layout: Layout, bet: BetId) -> list[Mark]:
    return [mark._replace(ink=_DIMMED[mark.ink]) for mark in layout.zones[bet].printing if mark.ink in _DIMMED]


def _washes(scene: Scene) -> Iterator[Mark]:
    view = scene.view
    for bet, ink in ((view.pointed, "selected"), *((bet, "lit") for bet in sorted(view.lit))):
        area = scene.layout.area_of.get(bet or "")
        zone = scene.layout.zones.get(area.bets[-1] if area and area.lender else bet or "")  # a Buy's is the whole box
        for region in zone.regions if zone else [area.region] if area else ():
            yield from filled(region, ink, Pen.WASH)


def signpost_sprite(scene: Scene) -> Sprite:
    """The way to the other panel, with the bets and the money that are there."""
    layout, bets = scene.layout, scene.elsewhere
    net = sum(result for bet, result in scene.view.results.items() if bet not in layout.area_of)
    key, won = text(" tab ", "number"), [result_tag(net)] if net else []
    if not bets:
        return beside(key, text("the table " if scene.view.more_bets else "more bets ", "faint"), *won, gap=0)
    money = sum(bet.stake for bet in bets)
    full, short = (text(f"{counted(len(bets), 'bet')} {shortened(money, width)} ") for width in (14, 5))
    wordings = (key, full, *won), (key, short, *won), (key, short)
    return first_that_fits(layout.signpost, *(beside(*each, gap=0) for each in wordings))


def signpost_region(scene: Scene) -> Region:
    return right_end(scene.layout.signpost, signpost_sprite(scene).width)


def _signpost(scene: Scene) -> list[Mark]:
    sprite, room = signpost_sprite(scene), scene.layout.signpost
    return sprite.at(room.right - sprite.width, room.y)


def _outline(scene: Scene, bet: BetId) -> list[Mark]:
    """An empty position's outline and name, in the first room that chips leave for it."""
    area, zone, stack = scene.layout.area_of.get(bet), scene.layout.zones.get(bet), scene.stacks.get(bet)
    name = zone.name if zone else "odds" if SPOTS[bet].flat else ""
    ink = "number" if bet in scene.view.lit else "faint"
    if scene.view.by_hand and bet not in scene.view.lit:
        name = ""
    is_sought = bet in scene.view.lit or bet == scene.view.pointed
    if scene.line_up or (scene.view.by_hand and bet in scene.pieces and scene.pieces[bet].marks):
        return []
    if not area or (stack and stack.stake) or not (is_sought or (name and not (stack and stack.result))):
        return []
    taken = [piece.region for each in scene.arrangements for piece in each.pieces if piece.marks]
    taken += [scene.puck_at(scene.view.table.point), *(mark.region for mark in scene.small_chips)]
    anchor = scene.room_in(area).anchor
    right = area.region.right - (5 if bet == "dont-pass-odds" else 0)
    for sprite in (outline(name, True, ink), outline(name, False, ink), text(name, ink)):
        columns = range(right - sprite.width, area.region.x - 1, -1)
        for x in columns if anchor is None else sorted(columns, key=lambda x: abs(x + sprite.width // 2 - anchor)):
            place = Region(x, area.line - sprite.height // 2, sprite.width, sprite.height)
            if area.region.contains_region(place) and not any(map(place.overlaps, taken)):
                return sprite.at(place.x, place.y)
    return []


def _notes(scene: Scene) -> Iterator[Mark]:
    """A word beside the Pass odds, and beside a bet that is off only for the come-out, for which there is no button."""
    table = scene.view.table
    for bet in table.bets if scene.view.dims else ():
        rests = bet.working is None and not is_working(bet, table.state, table.rules)
        word = "off" if rests else "odds " if bet.id == "pass-odds" else ""
        if word and (piece := scene.pieces.get(bet.id)):
            area = scene.layout.area_of[bet.id]
            others = [scene.pieces[other].region for other in area.bets if other in scene.pieces]
            others += (mark.region for mark in scene.small_chips if mark.y == area.line)
            for x in (piece.region.x - len(word), piece.region.right):
                place = Region(x, area.line, len(word), 1)
                if area.region.contains_region(place) and not any(map(place.overlaps, others)):
                    yield Mark(x, area.line, word, "faint")
                    break


def _eased(start: Offset, end: Offset, progress: float) -> Offset:
    return start.blend(end, progress * progress * (3 - 2 * progress))


def _puck(scene: Scene) -> list[Mark]:
    point, motion = scene.view.table.point, scene.view.motion
    place = scene.puck_at(point)
    start = scene.puck_at(motion.puck_from).offset if motion.puck < 1 else place.offset
    return puck(point is not None, place.height > 1).at(*_eased(start, place.offset, motion.puck))


def dice_region(scene: Scene) -> Region:
    """Where the dice rest: inside the Come, unless they would touch a chip there, and then a row lower."""
    if not scene.view.faces:
        return Region()
    lower = scene.layout.dice_lane._replace(width=DICE_WIDTH)
    above = Region(lower.x - 1, lower.y - 2, lower.width + 2, 2)
    chips = [piece.region for each in scene.arrangements for piece in each.pieces]
    chips += (mark.region for mark in scene.small_chips if above.y <= mark.y < lower.y)
    return lower if any(map(above.overlaps, chips)) else lower._replace(y=lower.y - 1)


def _dice(scene: Scene) -> Iterator[Mark]:
    """The dice. They come from the stickman's end, tumbling, and off the wall at the left."""
    lane, progress, wall = scene.layout.dice_lane, scene.view.motion.dice, scene.layout.rail.cloth.x
    row = dice_region(scene).y
    for at, face in enumerate(scene.view.faces or ()):
        x, y = lane.x + 1 + 8 * at, row
        if progress < 1:
            bounce, start = wall + 7 * at, lane.right - 14 + 7 * at
            if progress < _AT_THE_WALL:
                x = round(start + (bounce - start) * progress / _AT_THE_WALL)
            else:
                x = round(x - (x - bounce) * ((1 - progress) / (1 - _AT_THE_WALL)) ** 2)
            turn = int(progress * 9)
            face = FACES[(turn * (5 - 3 * at) + at + turn // 3) % 6]
            if progress < _BOUNCING:
                y -= (turn + at) % 2
        yield from _die_at(face, x, y)


@lru_cache(maxsize=4)
def _die_at(face: int, x: int, y: int) -> list[Mark]:
    return die(face).at(x, y)


def chips_at(scene: Scene, amount: Cents, middle: Offset) -> list[Mark]:
    """Chips that are being moved."""
    sprite = (round_chip if scene.layout.rail.rows > 1 else small_chip)(amount)
    return sprite.at(middle.x - sprite.width // 2, middle.y - sprite.height // 2)


def _in_flight(scene: Scene, flight: Flight) -> list[Mark]:
    rail, start, progress = scene.layout.rail, scene.place_of(flight.bet, flight.position), flight.progress
    is_yours = flight.position == YOU
    if flight.to is OffTheFelt.RAIL:
        start, end = (
            start - (6, 0) if is_yours else start - (0, 1),
            rail.place_of(flight.position).offset + Offset(GROOVE // 3, 0),
        )
        progress = max(progress - _PAYOUT_RESTS, 0) / (1 - _PAYOUT_RESTS)
    elif flight.to is OffTheFelt.DEALER:
        end = Offset(scene.layout.dice_lane.right, -2)
    else:
        end = scene.place_of(flight.to, flight.position)
    at = _eased(start, end, progress)
    if flight.is_the_crews:
        return crew_chip(flight.amount, scene.has_color).at(*at)
    if scene.view.by_hand:  # a payout is not to be seen until it can be checked
        return [] if flight.to is OffTheFelt.RAIL else on_edge(cut_out(flight.amount)).at(*at)
    if is_yours:
        return chips_at(scene, flight.amount, at)
    return other_chip(flight.position, flight.amount, scene.has_color).at(*at)
