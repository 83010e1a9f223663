"""The screen mode for a practice visit: a simulated trip to a casino that checks bets and etiquette."""

from dataclasses import replace
from functools import partial

from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.course import CourseStep
from craps_tui.training.practice_visit.instructions import (
    Hint,
    hint_for,
    plan_reminder,
    stickman_announcement,
    visit_instructions,
)
from craps_tui.training.practice_visit.visit import PracticeVisit, VisitStage
from craps_tui.tui import remarks
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.by_hand import BY_HAND_BADGE, ByHandController
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.view import by_hand_view
from craps_tui.tui.input.keymap import BY_HAND_KEYS, HELP, LEAVE, PALETTE, ROLL, SCROLL_TEXT_KEYS, Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode, latest_dice_faces
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

_OUT_SECONDS = 1.5
_GO_ON = replace(ROLL, description="Continue, or let the dice roll", label="continue")
_PLAN = Shortcut("i", "", "Show your plan", label="plan", rank=1, group=ROLL.group)
_END = replace(LEAVE, key="escape", description="Leave, and see your report card", rank=1)
_HINT = Shortcut("?", "", "Get a hint", label="hint", group=ROLL.group)
_MAKE_BETS = "Make your bets, then press `Space`. Press `/` to talk to the dealer."


class PracticeVisitMode(Mode):
    """The table screen's mode during a practice casino visit, in which the player handles their own chips."""

    def __init__(self, profile: Profile, visit: PracticeVisit, pace: float | None = None) -> None:
        """Start a visit. `pace` is the seconds allowed for betting before each roll, or None for no limit."""
        super().__init__(BettingState(visit.game), profile)
        self.visit, self._bettor = visit, visit.bettor
        self._by_hand = ByHandController(self.betting, visit.bettor, self._after_player_move)
        self._pace, self._waited = pace, 0.0
        self.is_running = pace is not None
        self._shows_plan = False
        self._hint: Hint | None = None
        """The hint being shown. It stays until the player moves chips or speaks."""

    @property
    def _is_reading(self) -> bool:
        return self._shows_plan or self.visit.is_showing_intro_text

    @property
    def controller(self) -> Controller:
        return Controller(None) if self._is_reading or self.visit.question else self._by_hand

    @property
    def shortcuts(self) -> Shortcuts:
        go_on, always = (
            _GO_ON.with_callback(self.handle_continue_key),
            (*SCROLL_TEXT_KEYS, *self._help, _END.with_callback(self._end)),
        )
        if query := self.visit.question:
            return (*map(self._answer_key, range(1, len(query.options) + 1)), *always)
        if self._is_reading:
            return (go_on, *always)
        return (go_on, *BY_HAND_KEYS, _PLAN.with_callback(self._show_plan), PALETTE, *always)

    @property
    def _help(self) -> Shortcuts:
        if self.visit.is_guided:
            return (_HINT.with_callback(self._ask_what_now),)
        return () if self.visit.is_solo_visit else (HELP,)

    def _ask_what_now(self) -> None:
        if self.visit.question:  # keep the question in view
            self.betting.message = remark("", str(hint_for(self.visit)))
        elif not self._is_reading:
            self._hint = hint_for(self.visit)

    def _answer_key(self, number: int) -> Shortcut:
        return Shortcut(str(number), "", f"Answer {number}", group=ROLL.group, run=partial(self._choose, number - 1))

    def _after_player_move(self) -> None:
        self._hint = None
        if self.visit.advance_if_bought_in():
            self.betting.selected = "pass"  # otherwise the first bet would land in the Come, where the cash was
        self.is_over = self._bettor.is_colored_up

    def handle_continue_key(self) -> None:
        """Handle the Space key: close the betting plan if it is showing, and otherwise take the visit's next step."""
        if self._shows_plan:
            self._shows_plan = False
            return
        self._waited, self._hint = 0, None
        said = self.visit.take_next_step(lambda roll: self.betting.play(str(roll), is_thrown=True))
        self.betting.message = remarks.literal_remark("Dealer", said, "loss") if said else None

    def is_auto_step_due(self, seconds: float) -> bool:
        if self._pace is None or self.visit.waits_for_player or self._shows_plan:
            return False
        self._waited += seconds
        return self._waited >= (_OUT_SECONDS if self._bettor.dice_are_out else self._pace)

    def step(self) -> None:
        self.handle_continue_key()

    def _choose(self, option: int) -> None:
        self.betting.message = remarks.literal_remark("", self.visit.answer(option))

    def handle_unbound_key(self, key: str) -> None:
        if self.visit.question:
            self.betting.message = remark("", "Press the number of your answer first.")
        elif key == HELP.first_key:
            self.betting.message = remark("", "There are no hints in a solo practice visit.")

    def _show_plan(self) -> None:
        self._shows_plan = True

    def _end(self) -> None:
        self.is_over = True

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.betting.message = remarks.literal_remark("Dealer", str(refusal))
        return self

    def view(self) -> TableState:
        game, line_up = self.visit.game, self.visit.question.bet_to_find if self.visit.question else None
        shooters, latest = (
            self.visit.dice_requirements.shooters,
            game.counts.shooter + (1 if game.recent.is_seven_out else 0),
        )
        shooter, lit = f"shooter {min(latest, shooters)} of {shooters}", self._hint.spot if self._hint else line_up
        name = (
            CourseStep.GUIDED_VISIT.label
            if self.visit.is_guided
            else CourseStep.VISIT_ALONE.label
            if self.visit.is_solo_visit
            else "Practice visit"
        )
        faces = None if self._bettor.dice_are_out else latest_dice_faces(game)
        felt = self.build_felt_view(faces, (lit,) if lit else (), shows_results=False)
        return TableState(
            felt._replace(by_hand=by_hand_view(self._bettor, line_up)),
            titles=(f"{name} · {game.setup.rules} · {shooter}", f"{name} · {shooter}"),
            talk=tuple(self._talk()),
            badge=BY_HAND_BADGE,
            card=self._card(),
            needs_chips=self.controller.takes_bets,
        )

    def _talk(self) -> list[Remark]:
        said = self.betting.message
        if query := self.visit.question:
            options = {str(number): option for number, option in enumerate(query.options, 1)}
            return [said or self._stickman_remark(), remarks.answer_choices_remark(options)]
        if self._is_reading:
            return [remark("Now", "Press `Space` to continue.", "win")]
        return [said or self._stickman_remark(), self._by_hand.chips_in_hand_remark(self._next_move())]

    def _stickman_remark(self) -> Remark:
        return remark("Stickman", stickman_announcement(self.visit), "loss" if self._bettor.dice_are_out else "accent")

    def _next_move(self) -> str:
        if self._bettor.dice_are_out:
            if self.visit.is_player_shooting:
                return "You have the dice. Press `Space` to throw them."
            is_timed = self._pace and not self.visit.waits_for_player
            return "Wait for the roll." if is_timed else "Press `Space` to watch the roll."
        if self.visit.is_solo_visit:
            return "Press `Space` when you're ready, or `/` to talk to the dealer."
        if self._bettor.cash:
            return (
                'Press `/`, type "change only", and press `Enter`.'
                if self._bettor.is_cash_down
                else "Use the arrow keys to reach COME, then press `Enter`."
            )
        if self._bettor.has_chips_to_collect:
            return "Move to your chips and press `Enter`, or press `/` to talk to the dealer."
        if self.visit.stage is VisitStage.LEAVING:
            return "Press `Enter` to pick up a bet, or `/` to talk to the dealer."
        return _MAKE_BETS

    def _card(self) -> tuple[str, ...]:
        if self._shows_plan:
            return plan_reminder(self.visit)
        return (str(self._hint),) if self._hint else visit_instructions(self.visit)
