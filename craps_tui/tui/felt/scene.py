"""One view on one layout: where every piece stands, and so what each cell means."""

from functools import cached_property, lru_cache

from textual.geometry import Offset, Region, Size

from craps_tui.play.chips import cut_out
from craps_tui.play.narration import standing
from craps_tui.play.seat import YOU
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, BetId, is_offered
from craps_tui.rules.table import Table
from craps_tui.tui.felt.arrangement import Arrangement, Piece, Stack, arrange
from craps_tui.tui.felt.canvas import Mark
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.main_layout import main_layout
from craps_tui.tui.felt.more_bets import more_bets_layout
from craps_tui.tui.felt.other_chips import Holding, Tag, places, tags
from craps_tui.tui.felt.pieces import chip_ink
from craps_tui.tui.felt.side_bet_rows import progress_in_short
from craps_tui.tui.felt.view import ByHand, FeltView, OtherPlayer

_BUTTONS = {kinds.BUY: ("BUY",), kinds.LAY: ("LAY",), kinds.LOSE: ("LOSE",)}
_CALLED = {"working": ("ON",), "off": ("OFF",), "": ()}
_ROUND_PUCK = Size(6, 3)
_ROOM_BESIDE_THE_PUCK = 16


class Scene:
    def __init__(self, size: Size, view: FeltView) -> None:
        self.size, self.view = size, view
        self.layout: Layout = (more_bets_layout if view.more_bets else main_layout)(size, view.table.rules)
        self.stacks = {bet: Stack(bet, result=net) for bet, net in view.results.items()}
        for bet in view.table.bets:
            self.stacks[bet.id] = Stack(bet.id, bet.stake, _buttons(bet, view.table), view.results.get(bet.id, 0))
            odds = ODDS_BEHIND.get(bet.id)
            if odds and bet.spot.number and not view.by_hand and is_offered(SPOTS[odds], view.table.rules):
                self.stacks.setdefault(odds, Stack(odds))
        self._loose: dict[BetId, list[Stack]] = {}
        if view.by_hand:
            self._count_out(view.by_hand)

    def _count_out(self, hand: ByHand) -> None:
        for bet, stack in self.stacks.items():
            chips = hand.stacks.get(bet, ())
            chips = chips if sum(chips) == stack.stake else cut_out(stack.stake)
            self.stacks[bet] = stack._replace(chips=chips, is_spelt=hand.is_spelt)
        for bet, stacks in hand.lying.items():
            self._loose[bet] = [
                Stack(bet, sum(chips), chips=chips, is_spelt=hand.is_spelt) for chips in stacks if chips
            ]
        if hand.cash:
            self._loose["come"] = [Stack("come", hand.cash, is_cash=True)]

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
        """Of each area that has something in it."""
        area_of = self.layout.area_of
        areas = dict.fromkeys(area_of[bet] for bet in (*self.stacks, *self._loose) if bet in area_of)
        return [
            arrange(self._room_of(area), self._stacks_in(area)) for area in areas if area is not self._lined_up_area
        ]

    def _stacks_in(self, area: ChipArea) -> tuple[Stack, ...]:
        if not self._loose:
            return tuple(filter(None, map(self.stacks.get, area.bets)))
        return tuple(stack for bet in area.bets for stack in (*self._loose.get(bet, ()), self.stacks.get(bet)) if stack)

    def _room_of(self, area: ChipArea) -> ChipArea:
        if area.lender and not any(bet in self.stacks for bet in area.lender):
            return area._replace(region=area.region.grow((1, 0, 0, 0)))
        if area.region != self.layout.puck_places.get(self.view.table.point):
            return area
        puck = self.puck_at(self.view.table.point)
        if puck.height > 1:
            return area._replace(region=area.region.shrink((0, 0, 0, puck.width)))
        return area._replace(region=area.region.shrink((1, 0, 0, 0)))

    def puck_at(self, point: int | None) -> Region:
        """The puck is round, unless chips behind its number need the room; then it stands on the line above them."""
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
        """The bets that a `+N` stands for share its piece."""
        pieces = {piece.stack.bet: piece for each in self.arrangements for piece in reversed(each.pieces)}
        return pieces | {bet: each.pieces[-1] for each in self.arrangements for bet in each.hidden}

    @cached_property
    def tags(self) -> list[Tag]:
        """Other players' chips, in the room that yours leave."""
        if not self.view.others:
            return []
        yours = (piece for each in self.arrangements for piece in each.pieces if piece.marks)
        # A dot right beside a result or a stack would seem to own it.
        taken = [p.region.grow((0, 0, 0, 1)) if p.stack.result or p.stack.chips else p.region for p in yours]
        taken += [mark.region for each in self.arrangements for mark in each.underlay]
        taken += [self.puck_at(self.view.table.point), *(mark.region for mark in self.progress)]
        is_spelt = self.view.by_hand.is_spelt if self.view.by_hand else None
        return _all_tags(self.layout, self.view.others, tuple(taken), is_spelt, self._lined_up_area)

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
        return _holdings(self.layout, self.view.others).get(area, ()) if area else ()

    @cached_property
    def progress(self) -> list[Mark]:
        return progress_in_short(self.layout, self.view.table.bets)

    @property
    def elsewhere(self) -> list[Bet]:
        """The bets that are up on the other panel."""
        return [bet for bet in self.view.table.bets if bet.id not in self.layout.area_of]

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
        return Offset(area.region.right - 3, area.line)

    def neighbour(self, bet: BetId, dx: int, dy: int) -> BetId:
        """The nearest spot in a direction, or the same one at the edge."""
        spots = self._spots
        if bet not in spots:
            return next(iter(spots))
        here = spots[bet]

        def cost(other: BetId) -> float:
            across, down = (spots[other][axis] - here[axis] for axis in (0, 1))
            along = across * dx + down * dy
            return (along + 10 * abs(down) if dx else 2 * along + abs(across)) if along > 0 else float("inf")

        nearest = min(spots, key=cost)
        return nearest if cost(nearest) < float("inf") else bet

    @cached_property
    def _spots(self) -> dict[BetId, tuple[float, float]]:
        """The bets of one area stand in its order, whether or not they have chips."""
        return {
            bet: (area.region.right - 3 - at * min(area.region.width / 4, 4), area.line)
            for area in self.layout.areas
            for at, bet in enumerate(filter(self.has, reversed(area.bets)))
        }


@lru_cache(maxsize=2)
def _holdings(layout: Layout, others: tuple[OtherPlayer, ...]) -> dict[ChipArea, tuple[Holding, ...]]:
    found: dict[ChipArea, tuple[Holding, ...]] = {}
    for position, table in ((player.position, player.table) for player in others):
        for area in dict.fromkeys(layout.area_of[bet.id] for bet in table.bets if bet.id in layout.area_of):
            bets = tuple(filter(table.stake, area.bets))
            found[area] = (*found.get(area, ()), Holding(position, bets, tuple(map(table.stake, bets))))
    return found


@lru_cache(maxsize=8)
def _all_tags(
    layout: Layout,
    others: tuple[OtherPlayer, ...],
    taken: tuple[Region, ...],
    is_spelt: bool | None,
    but: ChipArea | None,
) -> list[Tag]:
    areas = ((area, holdings) for area, holdings in _holdings(layout, others).items() if area is not but)
    return [
        tag
        for area, holdings in areas
        for tag in tags(layout, area, holdings, tuple(filter(area.shared.overlaps, taken)), is_spelt)
    ]


def _buttons(bet: Bet, table: Table) -> tuple[str, ...]:
    called = () if bet.working is None else _CALLED[standing(bet, table)]
    return called + _BUTTONS.get(bet.spot.kind, ())
