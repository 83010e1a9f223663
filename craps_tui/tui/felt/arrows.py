"""Where an arrow key leads from each spot."""

from collections.abc import Callable, Iterable
from math import inf

from craps_tui.rules.catalogue import BetId
from craps_tui.tui.felt.layout import ChipArea


class Arrows:
    """The stops of the arrow keys. The bets of one area stand in its order, whether or not they have chips."""

    def __init__(self, areas: Iterable[ChipArea], is_a_stop: Callable[[BetId], bool]) -> None:
        self._stops = {
            bet: (area.region.right - 3 - at * min(area.region.width / 4, 4), area.line)
            for area in areas
            for at, bet in enumerate(filter(is_a_stop, reversed(area.bets)))
        }

    def neighbour(self, bet: BetId, dx: int, dy: int) -> BetId:
        """The nearest stop in a direction, or the same one at the edge."""
        if bet not in self._stops:
            return next(iter(self._stops))
        x, y = self._stops[bet]

        def cost(other: BetId) -> float:
            across, down = self._stops[other][0] - x, self._stops[other][1] - y
            along = across * dx + down * dy
            if along <= 0:
                return inf
            return along + 10 * abs(down) if dx else 2 * along + abs(across)

        nearest = min(self._stops, key=cost)
        return nearest if cost(nearest) < inf else bet
