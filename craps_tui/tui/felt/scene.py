"""One view on one layout: where every piece stands, and so what each cell means."""

from functools import cached_property

from textual.geometry import Offset, Region, Size

from craps_tui.game.seat import YOU
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.tui.felt.arrangement import Arrangement, Piece, Stack, arrange, loose_stacks, stacks_of
from craps_tui.tui.felt.canvas import Mark, Pen
from craps_tui.tui.felt.center_bets import more_bets_layout
from craps_tui.tui.felt.layout import Arrows, ChipArea, Layout
from craps_tui.tui.felt.main_layout import main_layout
from craps_tui.tui.felt.other_chips import CrewChip, Holding, Manner, Tag, crew_chips, holdings_by_area, places, tags
from craps_tui.tui.felt.pieces import chip_ink
from craps_tui.tui.felt.side_bet_rows import progress_in_short
from craps_tui.tui.felt.view import FeltView

_ROUND_PUCK = Size(6, 3)
_ROOM_BESIDE_THE_PUCK = 16
_IN_COMPANY = 4  # columns from a box's right line to the middle of your chip, which leaves a cell of that line bare


class Scene:
    def __init__(self, size: Size, view: FeltView, has_color: bool = True) -> None:
        self.size, self.view, self.has_color = size, view, has_color
        self.layout: Layout = (more_bets_layout if view.more_bets else main_layout)(size, view.table.rules)
        self.stacks = stacks_of(view)
        self._loose = loose_stacks(view.by_hand) if view.by_hand else {}

    @property
    def _lined_up_area(self) -> ChipArea | None:
        return self.layout.area_of.get(self.view.by_hand.line_up or "") if self.view.by_hand else None

    @cached_property
    def line_up(self) -> list[Mark]:
        """Each player's bet as a numbered chip, at their position."""
        if not (self.view.by_hand and (bet := self.view.by_hand.line_up) and (area := self._lined_up_area)):
            return []
        stakes = {each.position: each.table.stake(bet) for each in self.view.others} | {YOU: self.view.table.stake(bet)}
        x, _, width, _ = area.region
        return [
            Mark(x + position * (width - 2) // YOU, area.line, f"{number} ", chip_ink(stakes[position]))
            for number, position in enumerate(filter(stakes.get, stakes), 1)
        ]

    @cached_property
    def arrangements(self) -> list[Arrangement]:
        """The arrangement of each area that has something in it."""
        area_of = self.layout.area_of
        areas = dict.fromkeys(area_of[bet] for bet in (*self.stacks, *self._loose) if bet in area_of)
        return [arrange(self.room_in(area), self._stacks_in(area)) for area in areas if area is not self._lined_up_area]

    def _stacks_in(self, area: ChipArea) -> tuple[Stack, ...]:
        if not self._loose:
            return tuple(filter(None, map(self.stacks.get, area.bets)))
        return tuple(stack for bet in area.bets for stack in (*self._loose.get(bet, ()), self.stacks.get(bet)) if stack)

    def room_in(self, area: ChipArea) -> ChipArea:
        """An area as it is now: the puck can take room from it, and others' chips move yours to the right."""
        if area.anchor is not None and (self.view.others or any(bet.id in area.bets for bet in self.view.table.crew)):
            area = area._replace(anchor=max(area.anchor, area.region.right - _IN_COMPANY))
        if area.lender and not any(bet in self.stacks for bet in area.lender):
            return area._replace(region=area.region.grow((1, 0, 0, 0)))
        if area.region != self.layout.puck_places.get(self.view.table.point):
            return area
        puck = self.puck_at(self.view.table.point)
        if puck.height > 1:
            return area._replace(region=area.region.shrink((0, 0, 0, puck.width)))
        return area._replace(region=area.region.shrink((1, 0, 0, 0)))

    def puck_at(self, point: int | None) -> Region:
        """The puck's place. It is round, unless chips behind its number need the room; then it is on the line above."""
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
    def pieces(self) -> dict[BetId, Piece]:
        """Each bet's piece. The bets that a count stands for share its piece."""
        pieces = {piece.stack.bet: piece for each in self.arrangements for piece in reversed(each.pieces)}
        return pieces | {bet: each.pieces[-1] for each in self.arrangements for bet in each.hidden}

    @cached_property
    def _taken(self) -> tuple[Region, ...]:
        """The room that your chips, the puck and the like have."""
        yours = (piece for each in self.arrangements for piece in each.pieces if piece.marks)
        taken = list(map(_with_margin, yours))
        taken += [mark.region for each in self.arrangements for mark in each.underlay if mark.text.strip()]
        taken += [self.puck_at(self.view.table.point), *(mark.region for mark in self.progress)]
        if self.view.banner:
            taken.append(self.layout.plaque)
        return tuple(taken)

    @cached_property
    def crew(self) -> list[CrewChip]:
        """The crew's chips, in the room that yours leave."""
        bets = self.view.table.crew
        return crew_chips(self.layout, bets, self._taken, self.has_color) if bets else []

    @property
    def underlay(self) -> list[Mark]:
        """The cells that are printed again, to make room for chips."""
        yours = [mark for each in self.arrangements for mark in each.underlay]
        return yours + [mark for chip in self.crew for mark in chip.underlay]

    @cached_property
    def tags(self) -> list[Tag]:
        """Other players' chips, in the room that is left."""
        if not self.view.others:
            return []
        crew = (mark for chip in self.crew for mark in chip.marks)
        taken = (*self._taken, *(mark.region for mark in (*self.underlay, *crew)))
        manner = Manner(self.has_color, self.view.by_hand is not None)
        return tags(self.layout, self.view.others, taken, manner, self._lined_up_area)

    @property
    def small_chips(self) -> list[Mark]:
        """All the chips that are not yours."""
        return [
            *(mark for tag in self.tags for mark in tag.marks),
            *(mark for chip in self.crew for mark in chip.marks),
        ]

    def holding_at(self, x: int, y: int) -> Holding | None:
        """Another player's chips; or in the rail, that player with none. By hand, nothing tells whose chips are."""
        if self.view.by_hand:
            return None
        for player in self.view.others:
            if self.layout.rail.place_of(player.position).contains(x, y):
                return Holding(player.position, (), ())
        return next((tag.holding for tag in self.tags for mark in tag.marks if mark.region.contains(x, y)), None)

    def holdings_beside(self, bet: BetId) -> tuple[Holding, ...]:
        area = self.layout.area_of.get(bet)
        return holdings_by_area(self.layout, self.view.others).get(area, ()) if area else ()

    @cached_property
    def progress(self) -> list[Mark]:
        return progress_in_short(self.layout, self.view.table.bets)

    @property
    def elsewhere(self) -> list[Bet]:
        """The bets that are up on the other panel: the crew's, and then yours."""
        return [bet for bet in (*self.view.table.crew, *self.view.table.bets) if bet.id not in self.layout.area_of]

    def crowd_of(self, bet: BetId | None) -> list[BetId]:
        """All the bets that share this one's area, if it cannot show them all."""
        area = self.layout.area_of.get(bet or "")
        if area and any(each.hidden and each.hidden[0] in area.bets for each in self.arrangements):
            return [other for other in area.bets if self.view.table.stake(other)]
        return []

    def is_hidden(self, bet: BetId) -> bool:
        return any(bet in each.hidden for each in self.arrangements)

    def bet_at(self, x: int, y: int) -> BetId | None:
        for each in self.arrangements:
            for piece in each.pieces:
                is_only_a_result = piece.stack.result and not piece.stack.stake
                if piece.region.contains(x, y) and not is_only_a_result:
                    return piece.stack.bet
        bet = None if self.puck_at(self.view.table.point).contains(x, y) else self.layout.bet_at(x, y)
        return bet if bet and is_offered(SPOTS[bet], self.view.table.rules) else None

    def has(self, bet: BetId) -> bool:
        """Whether the bet can be pointed at here."""
        stack = self.stacks.get(bet)
        stands = bool(stack and bet in self.pieces and (stack.stake or not stack.result))
        stands |= not self.view.by_hand and any(bet in holding.bets for holding in self.holdings_beside(bet))
        return stands or (bet in self.layout.zones and is_offered(SPOTS[bet], self.view.table.rules))

    def place_of(self, bet: BetId, position: int = YOU) -> Offset:
        """The middle of a bet's chips, or of where they would go."""
        area = self.layout.area_of.get(bet)
        if not area:
            return Offset(self.layout.signpost.right - 3, self.layout.signpost.y)
        if position != YOU:
            return Offset(*places(self.layout, area)[position])
        if piece := self.pieces.get(bet):
            return Offset(piece.region.x + piece.region.width // 2, area.line)
        return Offset(self.room_in(area).home, area.line)

    def neighbor(self, bet: BetId, dx: int, dy: int) -> BetId:
        """The nearest spot in a direction, or the same one at the edge."""
        return self._arrows.neighbor(bet, dx, dy)

    @cached_property
    def _arrows(self) -> Arrows:
        return Arrows(self.layout.areas, self.has)


def _with_margin(piece: Piece) -> Region:
    """A piece of yours, and the cell that others' chips leave bare on a side where it has no rim."""
    x, y, width, height = piece.region
    left, right = x, x + width
    for mark in piece.marks:
        if mark.pen is Pen.TEXT:
            left, right = min(left, mark.x - 1), max(right, mark.x + len(mark.text) + 1)
    return Region(left, y, right - left, height)
