"""Where every piece is on the felt at one moment, for drawing and for finding what is under the mouse."""

from functools import cached_property

from textual.geometry import Offset, Region, Size

from craps_tui.game.seat import YOU
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.tui.felt.arrangement import (
    BetStack,
    PlacedStack,
    StackArrangement,
    arrange_stacks,
    loose_stacks,
    stacks_by_bet,
)
from craps_tui.tui.felt.canvas import DrawMode, TextRun
from craps_tui.tui.felt.center_bets import more_bets_layout
from craps_tui.tui.felt.layout import ArrowKeyMap, ChipArea, FeltLayout
from craps_tui.tui.felt.main_layout import main_layout
from craps_tui.tui.felt.other_chips import (
    CrewChip,
    OtherPlayerBets,
    OtherPlayerChipStyle,
    PositionedOtherPlayerBets,
    lay_out_other_players_chips,
    other_bets_by_area,
    place_crew_chips,
    preferred_chip_cells,
)
from craps_tui.tui.felt.pieces import chip_style
from craps_tui.tui.felt.side_bet_rows import draw_side_bet_progress
from craps_tui.tui.felt.view import FeltView

_ROUND_PUCK = Size(6, 3)
_ROOM_BESIDE_THE_PUCK = 16
_CHIP_INSET_WITH_OTHERS = 4  # columns from a box's right edge to the center of the player's chip


class FeltScene:
    """The position of every chip and of the puck, for one `FeltView` at one screen size."""

    def __init__(self, size: Size, view: FeltView, has_color: bool = True) -> None:
        self.size, self.view, self.has_color = size, view, has_color
        self.layout: FeltLayout = (more_bets_layout if view.more_bets else main_layout)(size, view.table.rules)
        self.stacks = stacks_by_bet(view)
        self._loose = loose_stacks(view.by_hand) if view.by_hand else {}

    @property
    def _lined_up_area(self) -> ChipArea | None:
        return self.layout.chip_areas_by_bet.get(self.view.by_hand.line_up or "") if self.view.by_hand else None

    @cached_property
    def numbered_chips_for_quiz(self) -> list[TextRun]:
        """The text runs that draw each player's bet as a numbered chip, for a "which bet is yours?" question."""
        if not (self.view.by_hand and (bet := self.view.by_hand.line_up) and (area := self._lined_up_area)):
            return []
        stakes = {each.position: each.table.stake(bet) for each in self.view.others} | {YOU: self.view.table.stake(bet)}
        x, _, width, _ = area.region
        return [
            TextRun(x + position * (width - 2) // YOU, area.line, f"{number} ", chip_style(stakes[position]))
            for number, position in enumerate(filter(stakes.get, stakes), 1)
        ]

    @cached_property
    def arrangements(self) -> list[StackArrangement]:
        """The positions of the chip stacks in each area of the felt that has any."""
        area_of = self.layout.chip_areas_by_bet
        areas = dict.fromkeys(area_of[bet] for bet in (*self.stacks, *self._loose) if bet in area_of)
        return [
            arrange_stacks(self.area_left_for_chips(area), self._stacks_in(area))
            for area in areas
            if area is not self._lined_up_area
        ]

    def _stacks_in(self, area: ChipArea) -> tuple[BetStack, ...]:
        if not self._loose:
            return tuple(filter(None, map(self.stacks.get, area.bets)))
        return tuple(stack for bet in area.bets for stack in (*self._loose.get(bet, ()), self.stacks.get(bet)) if stack)

    def area_left_for_chips(self, area: ChipArea) -> ChipArea:
        """Return the part of a chip area that the player's chips can use now.

        The puck and other players' chips may take up some of it.
        """
        if area.anchor is not None and (self.view.others or any(bet.id in area.bets for bet in self.view.table.crew)):
            area = area._replace(anchor=max(area.anchor, area.region.right - _CHIP_INSET_WITH_OTHERS))
        if area.bets_above and not any(bet in self.stacks for bet in area.bets_above):
            return area._replace(region=area.region.grow((1, 0, 0, 0)))
        if area.region != self.layout.puck_places.get(self.view.table.point):
            return area
        puck = self.puck_region(self.view.table.point)
        if puck.height > 1:
            return area._replace(region=area.region.shrink((0, 0, 0, puck.width)))
        return area._replace(region=area.region.shrink((1, 0, 0, 0)))

    def puck_region(self, point: int | None) -> Region:
        """Return the puck's region for a point. It is one row high if chips behind the number need the space."""
        place = self.layout.puck_places.get(point)
        if not place:
            return Region()
        width = _ROUND_PUCK.width - (point is None)
        middle = Region(place.x + (place.width - width) // 2, place.y, width, 1)
        shares = any(bet in self.stacks for area in self.layout.areas if area.region == place for bet in area.bets)
        if place.height < _ROUND_PUCK.height or (shares and place.width < _ROOM_BESIDE_THE_PUCK):
            return middle
        return Region(place.x if shares else middle.x, place.bottom - _ROUND_PUCK.height, width, _ROUND_PUCK.height)

    @cached_property
    def pieces(self) -> dict[BetId, PlacedStack]:
        """The positioned stack for each bet. A bet that did not fit maps to its area's "2 more" label."""
        pieces = {piece.stack.bet: piece for each in self.arrangements for piece in reversed(each.pieces)}
        return pieces | {bet: each.pieces[-1] for each in self.arrangements for bet in each.hidden}

    @cached_property
    def _taken(self) -> tuple[Region, ...]:
        """The regions that small chips must avoid: the player's chips, the puck, side bet progress and any banner."""
        yours = (piece for each in self.arrangements for piece in each.pieces if piece.marks)
        taken = list(map(_with_margin, yours))
        taken += [mark.region for each in self.arrangements for mark in each.shortened_captions if mark.text.strip()]
        taken += [self.puck_region(self.view.table.point), *(mark.region for mark in self.side_bet_progress)]
        if self.view.banner:
            taken.append(self.layout.banner_region)
        return tuple(taken)

    @cached_property
    def crew_chips(self) -> list[CrewChip]:
        """The crew's chips, placed around the player's own."""
        bets = self.view.table.crew
        return place_crew_chips(self.layout, bets, self._taken, self.has_color) if bets else []

    @property
    def shortened_captions(self) -> list[TextRun]:
        """The text runs that redraw cells with shorter captions, to make room for chips."""
        yours = [mark for each in self.arrangements for mark in each.shortened_captions]
        return yours + [mark for chip in self.crew_chips for mark in chip.shortened_captions]

    @cached_property
    def other_chips(self) -> list[PositionedOtherPlayerBets]:
        """The other players' chips, placed in the space that is left."""
        if not self.view.others:
            return []
        crew = (mark for chip in self.crew_chips for mark in chip.marks)
        taken = (*self._taken, *(mark.region for mark in (*self.shortened_captions, *crew)))
        manner = OtherPlayerChipStyle(self.has_color, self.view.by_hand is not None)
        return lay_out_other_players_chips(self.layout, self.view.others, taken, manner, self._lined_up_area)

    @property
    def other_player_and_crew_chips(self) -> list[TextRun]:
        """The text runs for all of the other players' chips and the crew's chips."""
        return [
            *(mark for tag in self.other_chips for mark in tag.marks),
            *(mark for chip in self.crew_chips for mark in chip.marks),
        ]

    def other_player_bets_at(self, x: int, y: int) -> OtherPlayerBets | None:
        """Return the bets of whichever other player has chips at (x, y), or None.

        For a cell in a player's rack, return that player with no bets. When betting by hand, always return None.
        """
        if self.view.by_hand:
            return None
        for player in self.view.others:
            if self.layout.rail.rack_region(player.position).contains(x, y):
                return OtherPlayerBets(player.position, (), ())
        return next((tag.holding for tag in self.other_chips for mark in tag.marks if mark.region.contains(x, y)), None)

    def other_players_bets_beside(self, bet: BetId) -> tuple[OtherPlayerBets, ...]:
        """Return the other players' bets that are in the same area as this bet."""
        area = self.layout.chip_areas_by_bet.get(bet)
        return other_bets_by_area(self.layout, self.view.others).get(area, ()) if area else ()

    @cached_property
    def side_bet_progress(self) -> list[TextRun]:
        """The text runs that show the progress of side bets that are not on the visible panel."""
        return draw_side_bet_progress(self.layout, self.view.table.bets)

    @property
    def bets_on_other_panel(self) -> list[Bet]:
        """The bets that are not on this panel, with the crew's before the player's."""
        return [
            bet for bet in (*self.view.table.crew, *self.view.table.bets) if bet.id not in self.layout.chip_areas_by_bet
        ]

    def bets_in_crowded_area(self, bet: BetId | None) -> list[BetId]:
        """Return all the bets in the same area as this bet if some are hidden, and otherwise an empty list."""
        area = self.layout.chip_areas_by_bet.get(bet or "")
        if area and any(each.hidden and each.hidden[0] in area.bets for each in self.arrangements):
            return [other for other in area.bets if self.view.table.stake(other)]
        return []

    def is_hidden(self, bet: BetId) -> bool:
        """Return whether a bet is left out of the drawing because its area is full."""
        return any(bet in each.hidden for each in self.arrangements)

    def bet_at(self, x: int, y: int) -> BetId | None:
        """Return the bet that a click on this cell means, or None."""
        for each in self.arrangements:
            for piece in each.pieces:
                is_only_a_result = piece.stack.result and not piece.stack.stake
                if piece.region.contains(x, y) and not is_only_a_result:
                    return piece.stack.bet
        bet = None if self.puck_region(self.view.table.point).contains(x, y) else self.layout.bet_at(x, y)
        return bet if bet and is_offered(SPOTS[bet], self.view.table.rules) else None

    def is_selectable(self, bet: BetId) -> bool:
        """Return whether the arrow keys can stop on a bet on this panel."""
        stack = self.stacks.get(bet)
        stands = bool(stack and bet in self.pieces and (stack.stake or not stack.result))
        stands |= not self.view.by_hand and any(bet in holding.bets for holding in self.other_players_bets_beside(bet))
        return stands or (bet in self.layout.zones and is_offered(SPOTS[bet], self.view.table.rules))

    def chip_center(self, bet: BetId, position: int = YOU) -> Offset:
        """Return the center of a bet's chips, or of where they would go."""
        area = self.layout.chip_areas_by_bet.get(bet)
        if not area:
            return Offset(self.layout.panel_link.right - 3, self.layout.panel_link.y)
        if position != YOU:
            return Offset(*preferred_chip_cells(self.layout, area)[position])
        if piece := self.pieces.get(bet):
            return Offset(piece.region.x + piece.region.width // 2, area.line)
        return Offset(self.area_left_for_chips(area).center_column, area.line)

    def neighbor(self, bet: BetId, dx: int, dy: int) -> BetId:
        """Return the nearest selectable bet in a direction, or the same bet if there is none that way."""
        return self._arrows.neighbor(bet, dx, dy)

    @cached_property
    def _arrows(self) -> ArrowKeyMap:
        return ArrowKeyMap(self.layout.areas, self.is_selectable)


def _with_margin(piece: PlacedStack) -> Region:
    """Return a stack's region with one blank cell added on each open side, so that other chips can't touch it."""
    x, y, width, height = piece.region
    left, right = x, x + width
    for mark in piece.marks:
        if mark.pen is DrawMode.TEXT:
            left, right = min(left, mark.x - 1), max(right, mark.x + len(mark.text) + 1)
    return Region(left, y, right - left, height)
