"""A strategy playing the player's own game: a step at a time, or running."""

from collections.abc import Callable

from textual.timer import Timer

from craps_tui.lab.conditions import Moment
from craps_tui.lab.strategy import Strategy
from craps_tui.play.game import Game
from craps_tui.rules.actions import together
from craps_tui.tui.commands import Hint
from craps_tui.tui.remarks import Remark, remark

STEP_SECONDS = 0.9


class Autoplay:
    def __init__(self, strategy: Strategy, start_timer: Callable[[float], Timer]) -> None:
        self._strategy, self._start_timer = strategy, start_timer
        self._timer: Timer | None = None
        self._has_bet = False

    def next_call(self, game: Game) -> str:
        """This turn's bets as one call, and after them the roll."""
        if not self._has_bet:
            latest = game.log[-1].throw if game.log else None
            _, changes = self._strategy.turn(Moment(game.table, game.recent, latest.total if latest else None))
            if changes:
                self._has_bet = True
                return str(together(changes))
        self._has_bet = False
        return "roll"

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    def run(self, running: bool) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._start_timer(STEP_SECONDS) if running else None

    def remark(self) -> Remark:
        keys = "`space` pauses" if self.is_running else "`space` steps, `enter` runs"
        return remark(self._strategy.name, f"{keys}; any other key takes over.", "coach")

    def hints(self) -> list[Hint]:
        paused = [Hint("space", "step", "space"), Hint("enter", "run", "enter")]
        return [*([Hint("space", "pause", "space")] if self.is_running else paused), Hint("esc", "take over", "escape")]
