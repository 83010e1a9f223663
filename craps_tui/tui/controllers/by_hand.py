"""The controller that counts nothing: the player takes chips, sets them down, and speaks to the crew."""

from collections.abc import Callable

from craps_tui.calls.lines import split_calls
from craps_tui.game.chips import COLORS
from craps_tui.rules.catalog import BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars
from craps_tui.training.by_hand.bettor import Bettor
from craps_tui.training.by_hand.mistakes import Correction
from craps_tui.training.by_hand.speech import speak
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.remarks import Remark, remark, verbatim

_CHIP_KEYS = {color[0]: chip for chip, color in COLORS.items()}
_PHRASES = (
    ("change only", "place", "buy", "lay", "odds on", "hard", "press", "take down", "color up"),
    ("all", "inside", "outside", "across", "for"),
)


class ByHand(Controller):
    takes_bets = True
    invitation = "Type it, or click the words above"

    def __init__(self, betting: Betting, bettor: Bettor, after_each_deed: Callable[[], None]) -> None:
        super().__init__(None)
        self._betting, self.bettor, self._after_each_deed = betting, bettor, after_each_deed

    def press(self, key: str) -> None:
        if key in _CHIP_KEYS:
            self.bettor.take(_CHIP_KEYS[key])
        else:
            self.bettor.rack_up()

    def touch(self, bet: BetId) -> None:
        self._betting.selected = bet
        self._do(lambda: self.bettor.touch(bet))

    def take_back(self, bet: BetId) -> None:
        self.bettor.put_back()

    def touch_chip(self, chip: Cents, is_right_button: bool) -> None:
        if is_right_button:
            self.bettor.put_back()
        else:
            self.bettor.take(chip)

    def touch_rail(self) -> None:
        self.bettor.rack_up()

    def calls_in(self, text: str) -> list[str]:
        return [text] if split_calls(text) else []

    def say(self, call: str) -> None:
        self._do(lambda: speak(self.bettor, call))

    def _do(self, deed: Callable[[], str | None]) -> None:
        try:
            if said := deed():
                self._betting.message = verbatim("Dealer", said)
        except Correction as correction:
            self._betting.message = verbatim(correction.mistake.speaker, str(correction), "loss")
        self._after_each_deed()

    @property
    def pointed(self) -> BetId | None:
        return self._betting.pointed or self._betting.selected

    def talk(self, typed: str | None) -> tuple[Remark, ...]:
        betting = self._betting
        return () if typed is None else (*filter(None, [betting.message]), *_phrases(betting.table.rules))

    def in_hand(self, when_empty: str) -> Remark:
        """The line that says what the player is holding."""
        bettor = self.bettor
        if bettor.cash and not bettor.is_cash_down:
            return remark("In hand", f"{dollars(bettor.cash)} in cash. {when_empty}", "win")
        if not bettor.held:
            return remark("Now", when_empty, "win")
        how = "Move with the arrows; `enter` sets them down, `x` racks them."
        return Remark("In hand", (how, "`enter` sets them down, `x` racks them."), "win", chips=bettor.held)


def _phrases(rules: HouseRules) -> list[Remark]:
    """Words and figures to click, so that a call can be made with the mouse alone."""
    rows = ([word for word in row if word not in rules.without] for row in _PHRASES)
    first, second = (Remark("", ("  ".join(row),), "plain", tuple((word, word) for word in row)) for row in rows)
    keys = " ".join(f"`{key}`" for key in "$1234567890")
    return [first, second._replace(wordings=(f"{second.wordings[0]}  {keys}  `enter` says it  `esc`",))]
