"""Drawing everything that changes on the felt: highlights, racks, chips, the puck and the dice."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Offset, Region

from craps_tui.game.chips import chips_for
from craps_tui.game.seat import YOU
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import FACES
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import pluralize
from craps_tui.rules.settlement import is_working
from craps_tui.tui.felt.banner import draw_banner
from craps_tui.tui.felt.canvas import (
    DrawMode,
    Sprite,
    TextRun,
    fill_region,
    first_that_fits,
    join_horizontally,
    text_sprite,
)
from craps_tui.tui.felt.geometry import RACK_WIDTH, rightmost_columns
from craps_tui.tui.felt.layout import FeltLayout
from craps_tui.tui.felt.main_layout import DICE_WIDTH
from craps_tui.tui.felt.other_chips import crew_chip, other_player_chip
from craps_tui.tui.felt.pieces import (
    chip_outline,
    chip_row_sprite,
    die_sprite,
    puck_sprite,
    round_chip,
    small_chip,
    win_or_loss_label,
)
from craps_tui.tui.felt.racks import draw_other_rack, draw_own_rack, own_rack_label
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.side_bet_rows import draw_side_bet_hits
from craps_tui.tui.felt.view import ChipDestination, MovingChips
from craps_tui.tui.felt.whole_table import draw_whole_table
from craps_tui.tui.short_amounts import shorten_amount

_DIMMED = {"lettering": "faint", "red": "faint-red"}
_CAN_BE_CLOSED = ("pass", "dont-pass", "come", "dont-come", *(bet for bet, spot in SPOTS.items() if spot.side_bet))
_AT_THE_WALL = 0.62  # the fraction of the throw at which the dice hit the wall
_BOUNCING = 0.8  # the fraction of the throw at which the dice stop bouncing
_PAYOUT_RESTS = 0.35  # the fraction of its animation that a payout waits beside the bet


def draw_scene(scene: FeltScene) -> Iterator[TextRun]:
    """Yield the text runs to draw over the layout's backdrop. Later text runs cover earlier ones."""
    view, layout = scene.view, scene.layout
    if view.shows_whole_table:
        yield from draw_whole_table(scene.size)
        return
    yield from _closed_spots(scene)
    yield from draw_side_bet_hits(layout, view.table.bets)
    yield from scene.side_bet_progress
    yield from _highlights(scene)
    yield from draw_own_rack(
        layout.rail,
        (view.by_hand or view.table).rack,
        own_rack_label(layout.rail, view),
        view.has_the_dice,
        view.is_ready,
        view.seconds_left,
    )
    for player in view.others:
        yield from draw_other_rack(layout.rail, player, scene.has_color, view.seconds_left)
    yield from _panel_link(scene)
    if view.banner and layout.banner_region:
        yield from draw_banner(view.banner, layout)
    yield from scene.shortened_captions
    for bet in filter(None, dict.fromkeys([*sorted(view.lit), view.selected, view.pointed])):
        yield from _outline(scene, bet)
    for arrangement in scene.arrangements:
        for piece in arrangement.pieces:
            is_chosen = piece.stack.bet == view.selected or piece.stack.bet in view.lit
            yield from map(_underlined, piece.marks) if is_chosen else piece.marks
    yield from _notes(scene)
    yield from scene.other_player_and_crew_chips
    yield from scene.numbered_chips_for_quiz
    yield from _hand_pointer(scene)
    if not view.more_bets:
        yield from _puck(scene)
        yield from _dice(scene)
    for flight in view.motion.flights:
        yield from _in_flight(scene, flight)


def _hand_pointer(scene: FeltScene) -> Iterator[TextRun]:
    """Yield a ">" that marks the selected stack when the player is handling individual chips."""
    bet = scene.view.pointed
    if scene.view.by_hand and bet and (piece := scene.pieces.get(bet)) and piece.marks:
        left = min(each.region.x for area in scene.arrangements for each in area.pieces if each.stack.bet == bet)
        yield TextRun(left - 1, scene.layout.chip_areas_by_bet[bet].line, ">", "button")


def _underlined(mark: TextRun) -> TextRun:
    return mark._replace(pen=DrawMode.UNDERLINE) if mark.pen is DrawMode.TEXT and mark.ink.startswith("chip") else mark


def _closed_spots(scene: FeltScene) -> Iterator[TextRun]:
    table = scene.view.table
    for bet in _CAN_BE_CLOSED if scene.view.dims_closed_spots else ():
        is_open = table.state.allows_bets_in(SPOTS[bet].kind.window) and not is_put_bet(table, bet)
        if bet in scene.layout.zones and not is_open and not table.stake(bet) and bet not in scene.view.lit:
            yield from _dimmed(scene.layout, bet)


@lru_cache(maxsize=16)
def _dimmed(layout: FeltLayout, bet: BetId) -> list[TextRun]:
    return [mark._replace(ink=_DIMMED[mark.ink]) for mark in layout.zones[bet].printing if mark.ink in _DIMMED]


def _highlights(scene: FeltScene) -> Iterator[TextRun]:
    view = scene.view
    for bet, ink in ((view.pointed, "selected"), *((bet, "lit") for bet in sorted(view.lit))):
        area = scene.layout.chip_areas_by_bet.get(bet or "")
        zone = scene.layout.zones.get(area.bets[-1] if area and area.bets_above else bet or "")  # Buy lights the box
        for region in zone.regions if zone else [area.region] if area else ():
            yield from fill_region(region, ink, DrawMode.WASH)


def panel_switch_sprite(scene: FeltScene) -> Sprite:
    """Return the label that switches to the other panel, showing any bets and results that are on that panel."""
    layout, bets = scene.layout, scene.bets_on_other_panel
    net = sum(result for bet, result in scene.view.results.items() if bet not in layout.chip_areas_by_bet)
    key, won = text_sprite(" tab ", "number"), [win_or_loss_label(net)] if net else []
    if not bets:
        return join_horizontally(
            key, text_sprite("the table " if scene.view.more_bets else "more bets ", "faint"), *won, gap=0
        )
    money = sum(bet.stake for bet in bets)
    full, short = (text_sprite(f"{pluralize(len(bets), 'bet')} {shorten_amount(money, width)} ") for width in (14, 5))
    wordings = (key, full, *won), (key, short, *won), (key, short)
    return first_that_fits(layout.panel_link, *(join_horizontally(*each, gap=0) for each in wordings))


def panel_switch_region(scene: FeltScene) -> Region:
    """Return the region where a click switches to the other panel."""
    return rightmost_columns(scene.layout.panel_link, panel_switch_sprite(scene).width)


def _panel_link(scene: FeltScene) -> list[TextRun]:
    sprite, room = panel_switch_sprite(scene), scene.layout.panel_link
    return sprite.at(room.right - sprite.width, room.y)


def _outline(scene: FeltScene, bet: BetId) -> list[TextRun]:
    """Return the outline and name of an empty betting position, placed where no chips are in the way."""
    area, zone, stack = scene.layout.chip_areas_by_bet.get(bet), scene.layout.zones.get(bet), scene.stacks.get(bet)
    name = zone.name if zone else "odds" if SPOTS[bet].flat else ""
    ink = "number" if bet in scene.view.lit else "faint"
    if scene.view.by_hand and bet not in scene.view.lit:
        name = ""
    is_sought = bet in scene.view.lit or bet == scene.view.pointed
    if scene.numbered_chips_for_quiz or (scene.view.by_hand and bet in scene.pieces and scene.pieces[bet].marks):
        return []
    if not area or (stack and stack.stake) or not (is_sought or (name and not (stack and stack.result))):
        return []
    taken = [piece.region for each in scene.arrangements for piece in each.pieces if piece.marks]
    taken += [scene.puck_region(scene.view.table.point), *(mark.region for mark in scene.other_player_and_crew_chips)]
    anchor = scene.area_left_for_chips(area).anchor
    right = area.region.right - (5 if bet == "dont-pass-odds" else 0)
    for sprite in (chip_outline(name, True, ink), chip_outline(name, False, ink), text_sprite(name, ink)):
        columns = range(right - sprite.width, area.region.x - 1, -1)
        for x in columns if anchor is None else sorted(columns, key=lambda x: abs(x + sprite.width // 2 - anchor)):
            place = Region(x, area.line - sprite.height // 2, sprite.width, sprite.height)
            if area.region.contains_region(place) and not any(map(place.overlaps, taken)):
                return sprite.at(place.x, place.y)
    return []


def _notes(scene: FeltScene) -> Iterator[TextRun]:
    """Yield the small labels beside chips: "odds" for the Pass odds, and "off" for a bet that sits out the come-out."""
    table = scene.view.table
    for bet in table.bets if scene.view.dims_closed_spots else ():
        rests = bet.working is None and not is_working(bet, table.state, table.rules)
        word = "off" if rests else "odds " if bet.id == "pass-odds" else ""
        if word and (piece := scene.pieces.get(bet.id)):
            area = scene.layout.chip_areas_by_bet[bet.id]
            others = [scene.pieces[other].region for other in area.bets if other in scene.pieces]
            others += (mark.region for mark in scene.other_player_and_crew_chips if mark.y == area.line)
            for x in (piece.region.x - len(word), piece.region.right):
                place = Region(x, area.line, len(word), 1)
                if area.region.contains_region(place) and not any(map(place.overlaps, others)):
                    yield TextRun(x, area.line, word, "faint")
                    break


def _eased(start: Offset, end: Offset, progress: float) -> Offset:
    return start.blend(end, progress * progress * (3 - 2 * progress))


def _puck(scene: FeltScene) -> list[TextRun]:
    point, motion = scene.view.table.point, scene.view.motion
    place = scene.puck_region(point)
    start = scene.puck_region(motion.puck_from).offset if motion.puck < 1 else place.offset
    return puck_sprite(point is not None, place.height > 1).at(*_eased(start, place.offset, motion.puck))


def dice_region(scene: FeltScene) -> Region:
    """Return the region where the dice land: in the Come box, or one row lower if chips are in the way."""
    if not scene.view.faces:
        return Region()
    lower = scene.layout.dice_lane._replace(width=DICE_WIDTH)
    above = Region(lower.x - 1, lower.y - 2, lower.width + 2, 2)
    chips = [piece.region for each in scene.arrangements for piece in each.pieces]
    chips += (mark.region for mark in scene.other_player_and_crew_chips if above.y <= mark.y < lower.y)
    return lower if any(map(above.overlaps, chips)) else lower._replace(y=lower.y - 1)


def _dice(scene: FeltScene) -> Iterator[TextRun]:
    """Yield the text runs for the dice. During a throw they tumble in from the right and bounce off the left wall."""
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
def _die_at(face: int, x: int, y: int) -> list[TextRun]:
    return die_sprite(face).at(x, y)


def draw_moving_chips(scene: FeltScene, amount: Cents, middle: Offset) -> list[TextRun]:
    """Return the text runs for chips that are being dragged or are sliding, centered on a point."""
    sprite = (round_chip if scene.layout.rail.rows > 1 else small_chip)(amount)
    return sprite.at(middle.x - sprite.width // 2, middle.y - sprite.height // 2)


def _in_flight(scene: FeltScene, flight: MovingChips) -> list[TextRun]:
    rail, start, progress = scene.layout.rail, scene.chip_center(flight.bet, flight.position), flight.progress
    is_yours = flight.position == YOU
    if flight.to is ChipDestination.RAIL:
        start, end = (
            start - (6, 0) if is_yours else start - (0, 1),
            rail.rack_region(flight.position).offset + Offset(RACK_WIDTH // 3, 0),
        )
        progress = max(progress - _PAYOUT_RESTS, 0) / (1 - _PAYOUT_RESTS)
    elif flight.to is ChipDestination.DEALER:
        end = Offset(scene.layout.dice_lane.right, -2)
    else:
        end = scene.chip_center(flight.to, flight.position)
    at = _eased(start, end, progress)
    if flight.belongs_to_crew:
        return crew_chip(flight.amount, scene.has_color).at(*at)
    if scene.view.by_hand:  # don't show a payout until the player can count it
        return [] if flight.to is ChipDestination.RAIL else chip_row_sprite(chips_for(flight.amount)).at(*at)
    if is_yours:
        return draw_moving_chips(scene, flight.amount, at)
    return other_player_chip(flight.position, flight.amount, scene.has_color).at(*at)
