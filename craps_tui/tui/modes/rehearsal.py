"""A first visit, by hand."""

from dataclasses import replace
from functools import partial

from craps_tui.play.stickman import stickman_call
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.rehearsal.script import SHOOTERS
from craps_tui.training.rehearsal.visit import Stage, Visit
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.by_hand import ByHand
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import BY_HAND, HELP, LEAVE, PALETTE, ROLL, SCROLL_CARD, Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Display, Mode, as_in_a_casino, latest_faces
from craps_tui.tui.remarks import Remark, remark

_OUT_SECONDS = 1.5
_GO_ON = replace(ROLL, description="Go on: let the dice go", label="go on")
_PLAN = Shortcut("i", "", "The plan again", label="plan", rank=1, group=ROLL.group)
_END = replace(LEAVE, key="escape", description="Leave, and see the card", rank=1)
_WELCOME = (
    "A first visit, with {cash}, two hands and a voice. The arrows move your hand, and "
    "enter sets down or picks up; or click. w, r, g and b take a white, red, green or black chip. / speaks. "
    "Your chips go at the right of each area; chips beside a dot are other players'."
)
_AT_STAGE = {
    Stage.BUYING_IN: 'When the dice are in the middle, lay your cash in the area marked COME, and say "change only".',
    Stage.PLAYING: "Set line bets and their odds down yourself. For a number, set the chips in COME and then say it: "
    '"place the six".',
    Stage.LEAVING: 'Time to go. Pick up your own bets, tell the dealer "take down all" for the rest, '
    'and say "color up".',
}
_PAID = (
    "You are paid to the left of your bet, or in COME. Count it. If it is right, pick it up. "
    "If not, leave it and say the right amount."
)


class Rehearsal(Mode):
    def __init__(self, profile: Profile, visit: Visit, pace: float | None = None) -> None:
        """Begin a visit. With a pace, the dice stay in the middle only so many seconds."""
        super().__init__(Betting(visit.game), profile)
        self.visit, self._bettor = visit, visit.bettor
        self._by_hand = ByHand(self.betting, visit.bettor, self._watch)
        self._pace, self._waited = pace, 0.0
        self.is_running = pace is not None
        self._shows_plan = False

    @property
    def _is_reading(self) -> bool:
        return self._shows_plan or self.visit.stage in (Stage.WELCOME, Stage.PLAN)

    @property
    def controller(self) -> Controller:
        return Controller(None) if self._is_reading or self.visit.query else self._by_hand

    @property
    def shortcuts(self) -> Shortcuts:
        go_on, always = _GO_ON.running(self.go_on), (*SCROLL_CARD, HELP, _END.running(self._end))
        if query := self.visit.query:
            return (*map(self._answer_key, range(1, len(query.options) + 1)), *always)
        if self._is_reading:
            return (go_on, *always)
        return (go_on, *BY_HAND, _PLAN.running(self._show_plan), PALETTE, *always)

    def _answer_key(self, number: int) -> Shortcut:
        return Shortcut(str(number), "", f"Answer {number}", group=ROLL.group, run=partial(self._choose, number - 1))

    def _watch(self) -> None:
        self.visit.notice_buy_in()
        self.is_over = self._bettor.is_coloured_up

    def go_on(self) -> None:
        if self._shows_plan:
            self._shows_plan = False
            return
        self._waited = 0
        said = self.visit.go_on(lambda roll: self.betting.play(str(roll), is_thrown=True))
        self.betting.message = remarks.verbatim("Dealer", said, "loss") if said else None

    def is_due(self, seconds: float) -> bool:
        if self._pace is None or self.visit.waits_for_player or self._shows_plan:
            return False
        self._waited += seconds
        return self._waited >= (_OUT_SECONDS if self._bettor.dice_are_out else self._pace)

    def step(self) -> None:
        self.go_on()

    def _choose(self, option: int) -> None:
        self.betting.message = remarks.verbatim("", self.visit.answer(option))

    def other_key(self, key: str) -> None:
        if self.visit.query:
            self.betting.message = remark("", "Answer with a number first.")

    def _show_plan(self) -> None:
        self._shows_plan = True

    def _end(self) -> None:
        self.is_over = True

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.betting.message = remarks.verbatim("Dealer", str(refusal))
        return self

    def display(self) -> Display:
        game, line_up = self.visit.game, self.visit.query.box if self.visit.query else None
        shooter = f"shooter {min(game.counts.shooter + game.recent.is_seven_out, SHOOTERS)} of {SHOOTERS}"
        return Display(
            titles=(f"Rehearsal · {game.setup.rules} · {shooter}", f"Rehearsal · {shooter}"),
            talk=tuple(self._talk()),
            faces=None if self._bettor.dice_are_out else latest_faces(game),
            card=self._card(),
            needs_chips=self.controller.takes_bets,
            lit=(line_up,) if line_up else (),
            shows_results=False,
            by_hand=as_in_a_casino(self._bettor, line_up),
        )

    def _talk(self) -> list[Remark]:
        said = self.betting.message
        if query := self.visit.query:
            options = {str(number): option for number, option in enumerate(query.options, 1)}
            return list(filter(None, [said, remarks.choices(options)]))
        if self._is_reading:
            return [remark("Now", "Press `space` to go on.", "win")]
        return [said or self._beat(), self._by_hand.in_hand(self._next_move())]

    def _beat(self) -> Remark:
        log = self.visit.game.log
        if self._bettor.dice_are_out:
            return remark("Stickman", "Dice are out. Hands high, no more bets.", "loss")
        beat = "Bets are paid." if self._bettor.is_owed else "Dice are in the middle."
        return remark("Stickman", f"{stickman_call(log[-1])} {beat}" if log else beat)

    def _next_move(self) -> str:
        if self._bettor.dice_are_out:
            if self.visit.has_the_dice:
                return "You have the dice: `space` throws them."
            return "Dice are out: wait" + ("." if self._pace and not self.visit.waits_for_player else ", with `space`.")
        if self._bettor.cash:
            return (
                "Press `/` and say it." if self._bettor.is_cash_down else "Move to COME with the arrows, then `enter`."
            )
        if self._bettor.is_owed:
            return "Move to the chips; `enter` picks them up. `/` speaks."
        if self.visit.stage is Stage.LEAVING:
            return "`enter` picks a bet up. `/` speaks."
        return "`w` `r` `g` `b` take chips. `/` speaks. `space` when you are ready."

    def _card(self) -> tuple[str, ...]:
        visit = self.visit
        if visit.query:
            return tuple(visit.query.text.splitlines())
        if visit.stage is Stage.WELCOME:
            return (_WELCOME.format(cash=dollars(visit.cash)),)
        if self._is_reading:
            about = visit.plan.description or "; ".join(rule.text for rule in visit.plan.rules)
            return (f"Your plan, for {SHOOTERS} shooters: {about}", "It is not shown again unless you press i.")
        return (_PAID if any(pile.wins for pile in self._bettor.lying.values()) else _AT_STAGE[visit.stage],)
