"""The guided game. Its chapters are data, in lessons.toml."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from craps_tui.calls.phrases import Request
from craps_tui.play.game import Game, Setup
from craps_tui.rules.actions import Rebuy, Roll, Tipping
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table

SETUP = Setup(HouseRules(minimum=15 * DOLLAR, field_twelve=2), 500 * DOLLAR, "Lesson")


class Step(NamedTuple):
    say: str
    do: str
    """The one thing to do. Its keys are in backquotes."""
    call: str = ""
    """The call that does it: a bet, or the scripted roll. With none, the step is only read."""
    spots: tuple[BetId, ...] = ()
    answer: Cents | None = None
    """With one, `say` ends on a question."""
    why: str = ""
    """How the answer is reached."""
    whole_table: bool = False

    @property
    def is_roll(self) -> bool:
        return self.call.startswith("roll")


class Chapter(NamedTuple):
    title: str
    first_visit: bool
    setup: str
    steps: list[Step]
    hints: bool = True


def load_chapters() -> list[Chapter]:
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    return [
        Chapter(
            each["title"],
            each["first_visit"],
            each["setup"],
            [_step(**s) for s in each["step"]],
            each.get("hints", True),
        )
        for each in data["chapter"]
    ]


def _step(say: str, do: str = "", call: str = "", spots: str = "", answer: int | None = None, **rest: Any) -> Step:
    if answer is not None:
        return Step(say, "Type the dollars, and press `enter`.", "", tuple(spots.split()), answer * DOLLAR, **rest)
    return Step(say, do or f"Press `space` to {'roll' if call else 'go on'}.", call, tuple(spots.split()), **rest)


class Lesson:
    """One chapter being played, with practice chips."""

    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        self.game = Game(SETUP)
        self.game.seat.stand_at(new_table(SETUP.rules, 0))
        self.game.run(chapter.setup)
        self.position = -1
        self.advance()

    @property
    def is_over(self) -> bool:
        return self.position == len(self.chapter.steps)

    @property
    def step(self) -> Step:
        return self.chapter.steps[self.position]

    def advance(self) -> None:
        self.position += 1
        self.misses = 0
        self._start = self.game.table
        self.game.seat.stand_at(self._start)
        if not self.is_over:
            self._goal = self.game.copy().run(self.step.call).table

    @property
    def is_step_done(self) -> bool:
        return _same(self.game.table, self._goal)

    def vet(self, call: str) -> None:
        """Refuse, with a hint, a call that does not lead toward this step's goal."""
        twin = self.game.copy()
        action = twin.understand(call)
        if action is Request.COLOUR_UP and call != self.step.call:
            raise NotAllowed("You color up as you leave. That comes later.")
        if not self.step.call or self.step.is_roll:
            if call == self.step.call:
                return
            raise NotAllowed("No bet is needed now. Press `space`.")
        if action is Request.ROLL or isinstance(action, Roll):
            raise NotAllowed("The dice can wait.")
        if isinstance(action, Tipping):
            raise NotAllowed("Thank you, but this step needs those chips. Tip the crew when you play.")
        if not self.game.table.buy_ins and not isinstance(action, Rebuy):
            raise NotAllowed("You have no chips yet.")
        twin.play(action)
        after = twin.table
        if after.buy_ins not in (self._start.buy_ins, self._goal.buy_ins):
            raise NotAllowed("That is not the buy-in for this step.")
        for bet in {bet.id for table in (self.game.table, after) for bet in table.bets}:
            self._vet_bet(bet, after)

    def _vet_bet(self, bet: BetId, after: Table) -> None:
        name, stake, start, goal = SPOTS[bet].name, after.stake(bet), self._start.stake(bet), self._goal.stake(bet)
        if start == goal != stake:
            raise NotAllowed(f"That changes {name}, which this step leaves alone.")
        if not min(start, goal) <= stake <= max(start, goal):
            raise NotAllowed(
                f"That makes {name} {dollars(stake)}, and we want {dollars(goal)}. `-` picks a smaller chip."
            )
        calls = [held.working for table in (after, self._start, self._goal) if (held := table.bet(bet))]
        if stake and calls[0] not in calls[1:]:
            raise NotAllowed(f"That turns {name} off or on, which is not this step.")


def _same(first: Table, second: Table) -> bool:
    return (set(first.bets), first.rack, first.point) == (set(second.bets), second.rack, second.point)
