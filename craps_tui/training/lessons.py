"""The guided game. Its chapters are data, in lessons.toml."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from craps_tui.calls.phrases import Request
from craps_tui.game.game import Game, Setup
from craps_tui.rules.actions import Rebuy, Roll, Tipping
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.training.drills.question import Verdict, read_money
from craps_tui.training.skills import Skill

RULES = HouseRules(minimum=15 * DOLLAR, field_twelve=2)
GO_ON = "Press `space` to go on."
_BUY_IN, _TRIES = 300 * DOLLAR, 2


class TooMuch(NotAllowed):
    """A bet that is wanted, but for less."""


class LessonStep(NamedTuple):
    say: str
    do: str
    """The one thing to do. Its keys are in backquotes."""
    call: str = ""
    """The call that does it: a bet, or the scripted roll. With none, the step is only read."""
    spots: tuple[BetId, ...] = ()
    answer: Cents | None = None
    """With one, `say` ends on a question."""
    skill: str = ""
    """What that question is scored under."""
    why: str = ""
    """How the answer is reached."""
    whole_table: bool = False
    words: str = ""
    """The call as a player would say it."""
    unseen: str = ""
    """What to say in place of `say`, to someone who cannot see the felt."""

    @property
    def is_roll(self) -> bool:
        return self.call.startswith("roll")


class Chapter(NamedTuple):
    title: str
    setup: str
    steps: list[LessonStep]
    number: int | None = None
    """Its place in the lesson. The chapter on money has none."""
    first_visit: bool = True
    plan: str = ""
    """With one there are no hints, and it is shown throughout."""
    rules: HouseRules = RULES


def load_chapters() -> list[Chapter]:
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    return [_chapter(number=number, **each) for number, each in enumerate(data["chapter"], 1)]


def _chapter(step: list[dict[str, Any]], **rest: Any) -> Chapter:
    return Chapter(steps=[_step(**each) for each in step], **rest)


def _step(
    say: str, do: str = "", call: str = "", spots: str = "", answer: int | None = None, **rest: Any
) -> LessonStep:
    if answer is not None:
        how = "Type the dollars, and press `enter`."
        return LessonStep(say, how, "", tuple(spots.split()), answer * DOLLAR, Skill[rest.pop("skill")], **rest)
    return LessonStep(say, do or ("Press `space` to roll." if call else GO_ON), call, tuple(spots.split()), **rest)


def chapters_from(title: str | None) -> list[Chapter]:
    """That chapter, or else the first, and those that follow it without a break: a first visit's, or the later ones."""
    chapters = load_chapters()
    at = next((at for at, each in enumerate(chapters) if each.title == title), 0)
    return [each for each in chapters[at:] if each.first_visit == chapters[at].first_visit]


def title_after(chapter: Chapter) -> str | None:
    return next((each.title for each in load_chapters()[chapter.number :]), None)


class Lesson:
    """One chapter being played, with practice chips."""

    def __init__(self, chapter: Chapter, score: Callable[[str, bool], None] = lambda skill, right: None) -> None:
        """`score` is told of each answer, with its skill."""
        self.chapter, self._score = chapter, score
        self.game = Game(Setup(chapter.rules, _BUY_IN))
        self.game.seat.stand_at(new_table(chapter.rules, 0))
        self.game.run(chapter.setup)
        self.position = -1
        self.advance()

    @property
    def is_over(self) -> bool:
        return self.position == len(self.chapter.steps)

    @property
    def step(self) -> LessonStep:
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

    def do_the_step(self) -> None:
        self.game.seat.stand_at(self._goal)

    def answer(self, text: str) -> Verdict | None:
        """The verdict on an answer to this step's question, or None where it may be tried again."""
        is_right = read_money(text) == self.step.answer
        self._score(self.step.skill, is_right)
        self.misses += not is_right
        return Verdict(is_right, (self.step.why,)) if is_right or self.misses >= _TRIES else None

    def vet(self, call: str) -> None:
        """Refuse, with a hint, a call that does not lead toward this step's goal."""
        twin = self.game.copy()
        action = twin.understand(call)
        if action is Request.COLOR_UP and call != self.step.call:
            raise NotAllowed("You color up as you leave. That comes later.")
        if not self.step.call or self.step.is_roll:
            if call == self.step.call:
                return
            raise NotAllowed("No bet is needed now. Press `space`.")
        if action is Request.ROLL or isinstance(action, Roll):
            raise NotAllowed("The dice can wait.")
        if isinstance(action, Tipping):
            raise NotAllowed("Thank you, but keep those chips for now. Tip the crew when you play.")
        if not self.game.table.buy_ins and not isinstance(action, Rebuy):
            raise NotAllowed("You have no chips yet.")
        twin.play(action)
        after = twin.table
        if after.buy_ins not in (self._start.buy_ins, self._goal.buy_ins):
            raise NotAllowed(f"Your buy-in is {dollars(self._goal.buy_ins)}, and no more or less.")
        for bet in {bet.id for table in (self.game.table, after) for bet in table.bets}:
            self._vet_bet(bet, after)

    def _vet_bet(self, bet: BetId, after: Table) -> None:
        name, now, stake, goal = SPOTS[bet].name, self.game.table.stake(bet), after.stake(bet), self._goal.stake(bet)
        if stake != now == goal:
            unwanted = f"This hand has no {name} bet now." if self.chapter.plan else f"We need no {name} bet now."
            raise NotAllowed(f"Your {dollars(goal)} {name} bet is right as it is." if goal else unwanted)
        if stake > now > goal:
            raise NotAllowed(f"That adds to your {name} bet, and it is time to take it down.")
        if stake > goal > now:
            raise TooMuch(f"{dollars(stake)} is too much there: we want {dollars(goal)}.")
        if stake < now < goal:
            raise NotAllowed(f"That lowers your {name} bet, and it should go up to {dollars(goal)}.")
        calls = [held.working for table in (after, self._start, self._goal) if (held := table.bet(bet))]
        if stake and calls[0] not in calls[1:]:
            raise NotAllowed(f"There is no need to call {name} off or on just now.")


def _same(first: Table, second: Table) -> bool:
    return (set(first.bets), first.rack, first.point) == (set(second.bets), second.rack, second.point)
