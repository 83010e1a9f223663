"""The two states of the game. A throw takes one to the next."""

from dataclasses import dataclass
from enum import Enum, auto

from craps_tui.rules.dice import BOX_NUMBERS, Throw


class Window(Enum):
    """When a bet can be made or raised."""

    ALWAYS = auto()
    COME_OUT = auto()
    POINT = auto()
    NEW_SHOOTER = auto()
    AFTER_SEVEN = auto()
    NEVER = auto()


@dataclass(frozen=True, slots=True)
class ComeOut:
    """The puck is OFF. The defaults are those of a new shooter, before the first roll."""

    new_shooter: bool = True
    after_seven: bool = True

    @property
    def point(self) -> None:
        return None

    def passes(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> bool | None:
        """Whether the throw wins for the shooter; None if it decides nothing."""
        return None if throw.total in numbers else throw.is_natural

    def after(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> "GameState":
        if throw.total in numbers:
            return Point(throw.total)
        return ComeOut(new_shooter=False, after_seven=throw.total == 7)

    def admits(self, window: Window) -> bool:
        if window is Window.NEW_SHOOTER:
            return self.new_shooter
        if window is Window.AFTER_SEVEN:
            return self.after_seven
        return window in (Window.ALWAYS, Window.COME_OUT)


@dataclass(frozen=True, slots=True)
class Point:
    """The puck is ON a number."""

    point: int

    def passes(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> bool | None:
        """Whether the throw wins for the shooter; None if it decides nothing."""
        return throw.total == self.point if throw.total in (self.point, 7) else None

    def after(self, throw: Throw, numbers: tuple[int, ...] = BOX_NUMBERS) -> "GameState":
        passes = self.passes(throw)
        return self if passes is None else ComeOut(new_shooter=not passes, after_seven=not passes)

    def admits(self, window: Window) -> bool:
        return window in (Window.ALWAYS, Window.POINT)


GameState = ComeOut | Point
