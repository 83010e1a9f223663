"""The mode in which a strategy bets and rolls for the player."""

from dataclasses import replace

from craps_tui.game.narration import narrate_strategy_stop, narrate_strategy_turn
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode, latest_dice_faces, table_title_variants
from craps_tui.tui.modes.play import STARTING_FACES, PlayMode
from craps_tui.tui.remarks import Remark, literal_remark, remark
from craps_tui.tui.table_state import TableState

_TAKE_OVER = Shortcut("escape", "", "Take over", key_display="esc", label="take over")


class _Stopped(NotAllowed):
    """The strategy's `stop` rule has run, so it makes no more bets."""

    def __init__(self, net: Cents) -> None:
        super().__init__(narrate_strategy_stop(net))
        self.net = net


class AutoplayMode(Mode):
    """A strategy playing the player's own game, one step at a time or continuously."""

    def __init__(self, play: PlayMode, strategy: Strategy) -> None:
        super().__init__(play.betting, play.profile)
        self._play, self._strategy = play, strategy
        self._has_bet = False
        self.betting.game.start_strategy(strategy)

    @property
    def controller(self) -> Controller:
        return self._play.controller

    @property
    def shortcuts(self) -> Shortcuts:
        run = Shortcut("enter", "", label="keep playing", run=self._run_or_pause)
        if self.is_running:
            return replace(run, key="space,enter", label="pause"), _TAKE_OVER
        return Shortcut("space", "", label="next step", run=self.step), run, _TAKE_OVER

    @property
    def has_something_to_cancel(self) -> bool:
        return True

    def mode_for_input(self, key: str = "") -> Mode:
        return self if key in ("space", "enter") else self._hand_back().mode_for_input(key)

    def _run_or_pause(self) -> None:
        self.is_running = not self.is_running

    def step(self) -> None:
        """Make the strategy's bets as one call, or roll if they have already been made."""
        if not self._has_bet:
            turn = self.betting.game.next_strategy_turn()
            if turn.stops:
                raise _Stopped(turn.after.table.net)
            if turn.changes:
                self.betting.play(str(combine_changes(turn.changes)))
                self.betting.message = literal_remark(self._strategy.name, narrate_strategy_turn(turn), "coach")
                self._has_bet = True
                return
        self.betting.play("roll")
        self._has_bet = False

    def _hand_back(self) -> Mode:
        self.betting.game.seat.plan = None
        return self._play

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        if isinstance(refusal, _Stopped):
            ink = "win" if refusal.net > 0 else "coach"
            self.betting.message = literal_remark(self._strategy.name, f"{refusal} You're in control again.", ink)
            return self._hand_back()
        return self._hand_back().show_refusal(refusal)

    def view(self) -> TableState:
        game = self.betting.game
        felt = self.build_felt_view(latest_dice_faces(game) or STARTING_FACES)
        return self._play.view()._replace(felt=felt, titles=table_title_variants(game.setup), talk=(self._talk(),))

    def _talk(self) -> Remark:
        if (message := self.betting.message) and self._has_bet:
            return message
        keys = "`Space` pauses" if self.is_running else "`Space` plays one step, `Enter` resumes"
        return remark(self._strategy.name, f"{keys}, and `Esc` lets you take over.", "coach")
