"""The player's own seat, given a strategy: a step at a time, or running."""

from craps_tui.lab.language.syntax import Strategy
from craps_tui.rules.actions import together
from craps_tui.rules.refusal import NotAllowed, Refusal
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
        self._has_bet, game = False, self.betting.game
        game.seat.follow(strategy, sum(play.faces or ()) if game.log else 0)

    @property
    def shortcuts(self) -> Shortcuts:
        return _RUNNING if self.is_running else _PAUSED

    def interrupted(self, key: str = "") -> Mode:
        return self if key in ("space", "enter") else self._hand_back().interrupted(key)

    def go_on(self) -> None:
        self.is_running = not self.is_running

    def step(self) -> None:
        """This turn's bets as one call, and after them the roll."""
        if not self._has_bet:
            turn = self.betting.game.seat.next_turn()
            if turn.stops:
                raise NotAllowed(f"{self._strategy.name} stops here. The game is yours again.")
            if turn.changes:
                self.say(str(together(turn.changes)))
                self._has_bet = True
                return
        self.say("roll")
        self._has_bet = False

    def _hand_back(self) -> Mode:
        self.betting.game.seat.plan = None
        return self._play

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        return self._hand_back().refuse(refusal)

    def talk(self) -> list[Remark]:
        keys = "`space` pauses" if self.is_running else "`space` steps, `enter` runs"
        message = self.betting.message
        if message and self._has_bet:
            return [message._replace(title=self._strategy.name, ink="coach")]
        return [remark(self._strategy.name, f"{keys}; any other key takes over.", "coach")]

    @property
    def faces(self) -> tuple[int, int] | None:
        return self._play.faces
