"""The two states of the game: the come-out, and a point being on."""

from dataclasses import dataclass
from enum import Enum, auto

from craps_tui.rules.dice import BOX_NUMBERS, Throw


class BettingWindow(Enum):
    """The times at which a bet can be made or raised."""

    ALWAYS = auto()
    COME_OUT = auto()
    POINT = auto()
    NEW_SHOOTER = auto()
    AFTER_SEVEN = auto()
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class ComeOut:
    """The state in which the puck is OFF. The defaults describe a new shooter who has not rolled yet."""

    new_shooter: bool = True
    after_seven: bool = True

    @property
    def point(self) -> None:
        return None

    def passes(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> bool | None:
        """Return True if the throw wins for the Pass line, False if it loses, and None if it decides nothing."""
        return None if throw.total in numbers else throw.is_natural

    def after(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> "GameState":
        """Return the state after a throw. `numbers` are the totals that can become a point."""
        if throw.total in numbers:
            return Point(throw.total)
        return ComeOut(new_shooter=False, after_seven=throw.total == 7)

    def allows_bets_in(self, window: BettingWindow) -> bool:
        """Return whether a bet that is limited to the times in `window` can be made now."""
        if window is BettingWindow.NEW_SHOOTER:
            return self.new_shooter
        if window is BettingWindow.AFTER_SEVEN:
            return self.after_seven
        return window in (BettingWindow.ALWAYS, BettingWindow.COME_OUT)


@dataclass(frozen=True, slots=True)
class Point:
    """The state in which the puck is ON a number."""

    point: int

    def passes(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> bool | None:
        """Return True if the throw wins for the Pass line, False if it loses, and None if it decides nothing."""
        return throw.total == self.point if throw.total in (self.point, 7) else None

    def after(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> "GameState":
        """Return the state after a throw."""
        passes = self.passes(throw)
        return self if passes is None else ComeOut(new_shooter=not passes, after_seven=not passes)

    def allows_bets_in(self, window: BettingWindow) -> bool:
        """Return whether a bet that is limited to the times in `window` can be made now."""
        return window in (BettingWindow.ALWAYS, BettingWindow.POINT)


GameState = ComeOut | Point
