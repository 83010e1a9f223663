"""The controller for betting by hand: the player takes chips, sets them down, and speaks to the crew."""

from collections.abc import Callable

from craps_tui.calls.lines import split_calls
from craps_tui.game.chips import COLORS
from craps_tui.rules.catalog import BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars
from craps_tui.training.by_hand.bettor import ByHandBettor
from craps_tui.training.by_hand.mistakes import CrewCorrection
from craps_tui.training.by_hand.speech import speak_to_dealer
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.remarks import Remark, literal_remark, remark

BY_HAND_BADGE = "BY HAND"
_CHIP_KEYS = {color[0]: chip for chip, color in COLORS.items()}
_PHRASES = (
    ("change only", "place", "buy", "lay", "odds on", "hard", "press", "take down", "color up"),
    ("all", "inside", "outside", "across", "for"),
)


class ByHandController(Controller):
    """The input handler for betting by hand. It turns keys and clicks into picking up and putting down chips."""

    takes_bets = True
    placeholder = "Type what you want to say, or click the words above"

    def __init__(self, betting: BettingState, bettor: ByHandBettor, after_each_move: Callable[[], None]) -> None:
        super().__init__(None)
        self._betting, self.bettor, self._after_each_move = betting, bettor, after_each_move

    def handle_key(self, key: str) -> None:
        if key in _CHIP_KEYS:
            self.bettor.take_chip(_CHIP_KEYS[key])
        else:
            self.bettor.put_back_all_chips()

    def click_spot(self, bet: BetId) -> None:
        self._betting.selected = bet
        self._do(lambda: self.bettor.put_down_or_pick_up(bet))

    def remove_chip(self, bet: BetId) -> None:
        self.bettor.put_back_last_chip()

    def click_chip(self, chip: Cents, is_right_button: bool) -> None:
        if is_right_button:
            self.bettor.put_back_last_chip()
        else:
            self.bettor.take_chip(chip)

    def click_rail(self) -> None:
        self.bettor.put_back_all_chips()

    def split_into_calls(self, text: str) -> list[str]:
        return [text] if split_calls(text) else []

    def submit_call(self, call: str) -> None:
        self._do(lambda: speak_to_dealer(self.bettor, call))

    def _do(self, move: Callable[[], str | None]) -> None:
        try:
            if said := move():
                self._betting.message = literal_remark("Dealer", said)
        except CrewCorrection as correction:
            self._betting.message = literal_remark(correction.mistake.speaker, str(correction), "loss")
        self._after_each_move()

    @property
    def outlined_bet(self) -> BetId | None:
        return self._betting.pointed or self._betting.selected

    def prompt_remarks(self, typed: str | None) -> tuple[Remark, ...]:
        if typed is None:
            return ()
        if refusal := self._betting.message:  # it replaces the words, so that the card stays in view
            return refusal, remark("", "Change what you typed, or press `Esc` to cancel.", "muted")
        return tuple(_phrases(self._betting.table.rules))

    def chips_in_hand_remark(self, when_empty: str) -> Remark:
        """Return a message that lists the chips in the player's hand, or the text `when_empty` if they hold none."""
        bettor = self.bettor
        if bettor.cash and not bettor.is_cash_down:
            return Remark("Holding", (f"{dollars(bettor.cash)} in cash. {when_empty}", when_empty), "win")
        if not bettor.chips_in_hand:
            return remark("Now", when_empty, "win")
        how = "Press `Enter` to put them down, or `x` to put them back."
        wordings = f"Move with the arrow keys. {how}", how, "`Enter` puts them down."
        return Remark("Holding", wordings, "win", chips=bettor.chips_in_hand)


def _phrases(rules: HouseRules) -> list[Remark]:
    """Return rows of clickable words and digits, so that the player can talk to the dealer with only the mouse."""
    rows = ([word for word in row if word not in rules.without] for row in _PHRASES)
    first, second = (Remark("", ("  ".join(row),), "plain", tuple((word, word) for word in row)) for row in rows)
    keys = " ".join(f"`{key}`" for key in "$1234567890")
    return [first, second._replace(wordings=(f"{second.wordings[0]}  {keys}  `Enter` to say it  `Esc`",))]
