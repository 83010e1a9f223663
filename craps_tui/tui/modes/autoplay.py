"""A strategy playing the player's own game: a step at a time, or running."""

from craps_tui.lab.conditions import Moment
from craps_tui.lab.strategy import Strategy
from craps_tui.rules.actions import together
from craps_tui.rules.refusal import Refusal
from craps_tui.tui.input.keymap import Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark

_TAKE_OVER = Shortcut("escape", "", "Take over", key_display="esc", label="take over")
_PAUSED = (Shortcut("space", "mode('step')", label="step"), Shortcut("enter", "mode('go_on')", label="run"), _TAKE_OVER)
_RUNNING = (Shortcut("space,enter", "mode('go_on')", label="pause"), _TAKE_OVER)


class Autoplay(Mode):
    def __init__(self, play: Mode, strategy: Strategy) -> None:
        super().__init__(play.betting, play.profile)
        self._play, self._strategy = play, strategy
        self._has_bet = False

    @property
    def shortcuts(self) -> Shortcuts:
        return _RUNNING if self.is_running else _PAUSED

    def interrupted(self, key: str = "") -> Mode:
        return self if key in ("space", "enter") else self._play.interrupted(key)

    def go_on(self) -> None:
        self.is_running = not self.is_running

    def step(self) -> None:
        """This turn's bets as one call, and after them the roll."""
        game, changes = self.betting.game, None
        if not self._has_bet:
            latest = game.log[-1].throw if game.log else None
            _, changes = self._strategy.turn(Moment(game.table, game.recent, latest.total if latest else None))
        self._has_bet = bool(changes)
        self.say(str(together(changes)) if changes else "roll")

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        return self._play.refuse(refusal)

    def talk(self) -> list[Remark]:
        keys = "`space` pauses" if self.is_running else "`space` steps, `enter` runs"
        message = self.betting.message
        if message and self._has_bet:
            return [message._replace(title=self._strategy.name, ink="coach")]
        return [remark(self._strategy.name, f"{keys}; any other key takes over.", "coach")]

    @property
    def faces(self) -> tuple[int, int] | None:
        return self._play.faces
