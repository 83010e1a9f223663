"""The short chapter that teaches which keys pick up, move and put down chips."""

import random

from craps_tui.rules.actions import Action, Roll, Wager
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.lessons import LESSON_RULES
from craps_tui.training.rounds import DrillRound
from craps_tui.training.skills import DrillName, drill_label

TITLE = drill_label(DrillName.BY_HAND)
_POINT_OF_FOUR = (Wager("pass", 15 * DOLLAR), Roll(Throw(2, 2)))


def _task(setup: tuple[Action, ...], bet: BetId, dollars: int, say: str, then: str, lit: BetId) -> DrillQuestion:
    wanted = ExpectedBets((Wager(bet, dollars * DOLLAR, to=True),))
    return DrillQuestion(LESSON_RULES, setup, say, wanted, (then,), lit, is_by_hand=True)


_TASKS = (
    _task(
        (),
        "pass",
        15,
        "Now you count out your own chips, so the letter keys no longer make bets. Each chip on the left shows the key "
        "that picks it up. Press r three times for $15, then Enter to put it on the Pass line.",
        "At a real table, nobody counts out your chips for you.",
        "pass",
    ),
    _task(
        _POINT_OF_FOUR,
        "pass-odds",
        15,
        "The arrow keys move your hand. For $15 in odds, pick up three reds, press Down to move behind your bet, "
        "and press Enter. If you pick up too many chips, Backspace puts one back.",
        "When your hand is empty, Enter picks chips back up from the table.",
        "pass-odds",
    ),
    _task(
        _POINT_OF_FOUR,
        "place-6",
        18,
        "To place the 6, pick up three reds and three whites, move up to COME, and press Enter. "
        'Then press /, type "place the six", and press Enter.',
        "Always put your chips down first, and then tell the dealer what they're for.",
        "come",
    ),
)


class ChipHandlingChapter(DrillRound):
    """Three unscored tasks that teach the player to pick up and place chips with the keyboard."""

    has_levels = False

    def __init__(self) -> None:
        super().__init__(Drill(TITLE, {}, LESSON_RULES), {}, lambda *record: None, random.Random(), len(_TASKS))

    @property
    def is_last_round(self) -> bool:
        return True

    def _choose_question(self) -> DrillQuestion:
        return _TASKS[len(self.history)]

    def summary(self) -> tuple[str, ...]:
        return ("That's everything you need to bet by hand. From now on, you choose the chips yourself.",)
