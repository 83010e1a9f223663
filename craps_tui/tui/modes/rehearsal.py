"""A first visit, by hand."""

from dataclasses import replace

from craps_tui.play.stickman import stickman_call
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.by_hand.hands import Hands
from craps_tui.training.rehearsal.script import SHOOTERS
from craps_tui.training.rehearsal.visit import Stage, Visit
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.by_hand import in_hand
from craps_tui.tui.input.keymap import BY_HAND, HELP, LEAVE, PALETTE, ROLL, SCROLL_CARD, Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark

_OUT_SECONDS = 1.5
_GO_ON = replace(ROLL, description="Go on: let the dice go", label="go on")
_PLAN = Shortcut("i", "mode('show_plan')", "The plan again", label="plan", rank=1, group=ROLL.group)
_ALWAYS = (
    *SCROLL_CARD,
    HELP,
    replace(LEAVE, key="escape", action="mode('end')", description="Leave, and see the card", rank=1),
)
_WELCOME = (
    "A first visit, with {cash}, two hands and a voice. The arrows move your hand, and "
    "enter sets down or picks up; or click. w, r, g and b take a white, red, green or black chip. / speaks. "
    "Your chips go at the right of each area; the marks ● o * are other players'."
)
_AT_STAGE = {
    Stage.BUYING_IN: 'When the dice are in the middle, lay your cash in the area marked COME, and say "change only".',
    Stage.PLAYING: "Set line bets and their odds down yourself. For a number, set the chips in COME and then say it: "
    '"place the six".',
    Stage.LEAVING: 'Time to go. Pick up your own bets, tell the dealer "take down all" for the rest, '
    'and say "colour up".',
}
_PAID = (
    "You are paid to the left of your bet, or in COME. Count it. If it is right, pick it up. "
    "If not, leave it and say the right amount."
)


class Rehearsal(Mode):
    hands: Hands

    def __init__(self, profile: Profile, visit: Visit, pace: float | None = None) -> None:
        """With a pace, the dice stay in the middle only so many seconds."""
        super().__init__(Betting(visit.game), profile)
        self.visit, self.hands = visit, visit.hands
        self._pace, self._waited = pace, 0.0
        self.is_running = pace is not None
        self._shows_plan = False

    @property
    def _is_reading(self) -> bool:
        return self._shows_plan or self.visit.stage in (Stage.WELCOME, Stage.PLAN)

    @property
    def shortcuts(self) -> Shortcuts:
        if query := self.visit.query:
            numbers = range(1, len(query.options) + 1)
            answers = (Shortcut(str(n), f"mode('choose', {n - 1})", f"Answer {n}", group=ROLL.group) for n in numbers)
            return (*answers, *_ALWAYS)
        return (_GO_ON, *_ALWAYS) if self._is_reading else (_GO_ON, *BY_HAND, _PLAN, PALETTE, *_ALWAYS)

    @property
    def takes_bets(self) -> bool:
        return not (self._is_reading or self.visit.query)

    def use_hands(self, deed: str, *details: object) -> None:
        super().use_hands(deed, *details)
        self.visit.notice_buy_in()
        self.is_over = self.hands.is_coloured_up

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
        return self._waited >= (_OUT_SECONDS if self.hands.dice_are_out else self._pace)

    def step(self) -> None:
        self.go_on()

    def choose(self, option: int) -> None:
        self.betting.message = remarks.verbatim("", self.visit.answer(option))

    def answer(self, text: str) -> None:
        if self.visit.query:
            self.betting.message = remark("", "Answer with a number first.")

    def show_plan(self) -> None:
        self._shows_plan = True

    def end(self) -> None:
        self.is_over = True

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.betting.message = remarks.verbatim("Dealer", str(refusal))
        return self

    def titles(self) -> tuple[str, ...]:
        game = self.visit.game
        shooter = f"shooter {min(game.counts.shooter + game.recent.is_seven_out, SHOOTERS)} of {SHOOTERS}"
        return f"Rehearsal · {game.setup.rules} · {shooter}", f"Rehearsal · {shooter}"

    def talk(self) -> list[Remark]:
        said = self.betting.message
        if query := self.visit.query:
            options = {str(number): option for number, option in enumerate(query.options, 1)}
            return list(filter(None, [said, remarks.choices(options)]))
        if self._is_reading:
            return [remark("Now", "Press `space` to go on.", "win")]
        return [said or self._beat(), in_hand(self.hands, self._next_move())]

    def _beat(self) -> Remark:
        log = self.visit.game.log
        if self.hands.dice_are_out:
            return remark("Stickman", "Dice are out. Hands high, no more bets.", "loss")
        beat = "Bets are paid." if self.hands.is_owed else "Dice are in the middle."
        return remark("Stickman", f"{stickman_call(log[-1])} {beat}" if log else beat)

    def _next_move(self) -> str:
        if self.hands.dice_are_out:
            if self.visit.has_the_dice:
                return "You have the dice: `space` throws them."
            return "Dice are out: wait" + ("." if self._pace and not self.visit.waits_for_player else ", with `space`.")
        if self.hands.cash:
            return "Press `/` and say it." if self.hands.is_cash_down else "Move to COME with the arrows, then `enter`."
        if self.hands.is_owed:
            return "Move to the chips; `enter` picks them up. `/` speaks."
        if self.visit.stage is Stage.LEAVING:
            return "`enter` picks a bet up. `/` speaks."
        return "`w` `r` `g` `b` take chips. `/` speaks. `space` when you are ready."

    def card(self) -> tuple[str, ...]:
        visit = self.visit
        if visit.query:
            return tuple(visit.query.text.splitlines())
        if visit.stage is Stage.WELCOME:
            return (_WELCOME.format(cash=dollars(visit.cash)),)
        if self._is_reading:
            about = visit.plan.description or "; ".join(rule.text for rule in visit.plan.rules)
            return (f"Your plan, for {SHOOTERS} shooters: {about}", "It is not shown again unless you press i.")
        return (_PAID if any(pile.wins for pile in self.hands.lying.values()) else _AT_STAGE[visit.stage],)

    @property
    def needs_chips(self) -> bool:
        return self.takes_bets

    @property
    def line_up(self) -> BetId | None:
        return self.visit.query.box if self.visit.query else None

    @property
    def lit(self) -> tuple[BetId, ...]:
        return (self.line_up,) if self.line_up else ()

    @property
    def shows_results(self) -> bool:
        return False

    @property
    def faces(self) -> tuple[int, int] | None:
        return None if self.hands.dice_are_out else super().faces
