"""The short chapter that teaches the keys for betting by hand. Each of its questions says what to press."""

import random

from craps_tui.rules.actions import Action, Roll, Wager
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import DrillQuestion, WantedBets
from craps_tui.training.lessons import LESSON_RULES
from craps_tui.training.rounds import DrillRound

TITLE = "Your hands"
_POINT_OF_FOUR = (Wager("pass", 15 * DOLLAR), Roll(Throw(2, 2)))


def _task(setup: tuple[Action, ...], bet: BetId, dollars: int, say: str, then: str, lit: BetId) -> DrillQuestion:
    wanted = WantedBets((Wager(bet, dollars * DOLLAR, to=True),))
    return DrillQuestion(LESSON_RULES, setup, say, wanted, (then,), lit, is_by_hand=True)


_TASKS = (
    _task(
        (),
        "pass",
        15,
        "By hand, a key takes a chip: w white $1, r red $5, g green $25, b black $100. Here p is purple, $500, "
        "and not Pass. Press r three times, then enter to set $15 on the Pass line, then space.",
        "No one counts for you at a real table, and no one does here.",
        "pass",
    ),
    _task(
        _POINT_OF_FOUR,
        "pass-odds",
        15,
        "The arrows move your hand. Odds go behind your bet: take three reds, press the down arrow and enter, "
        "then space. If you take too many, backspace puts one back and x all of them.",
        "With an empty hand, enter picks chips up again.",
        "pass-odds",
    ),
    _task(
        _POINT_OF_FOUR,
        "place-6",
        18,
        "The numbers are the dealer's. Take three reds and three whites, move up to COME, and press enter. "
        'Then press / and say "place the six", and space.',
        "Chips first, and then the words.",
        "come",
    ),
)


class HandChapter(DrillRound):
    """The round of three tasks that teaches betting by hand. Nothing is scored, since each task gives its answer."""

    has_levels = False

    def __init__(self) -> None:
        super().__init__(Drill(TITLE, {}, LESSON_RULES), {}, lambda *record: None, random.Random(), len(_TASKS))

    @property
    def is_last_round(self) -> bool:
        return True

    def _choose_question(self) -> DrillQuestion:
        return _TASKS[len(self.history)]

    def summary(self) -> tuple[str, ...]:
        return ("Those are all the keys that your hands need. From here on you are not told which to press.",)
