"""The lessons: scripted games that teach craps one step at a time. The chapters are written in lessons.toml."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.rules.actions import Rebuy, Roll, TipsAndBetChanges
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.store.profile import Profile
from craps_tui.training.quiz import (
    AnswerKind,
    BetTooLarge,
    LessonGuidance,
    QuestionSource,
    QuizQuestion,
    Verdict,
    parse_money_answer,
)
from craps_tui.training.skills import DrillName, Skill

LESSON_RULES = HouseRules(minimum=15 * DOLLAR, field_twelve=2)
GO_ON_INSTRUCTION = "Press `Space` to continue."
_BET_FIRST = "Finish this step before you roll."
_BUY_IN = 300 * DOLLAR


class LessonStep(NamedTuple):
    """One step of a lesson's chapter: text to read, which may be followed by a bet, a roll or a question."""

    text: str
    instruction: str
    """The line that tells the player what to do. Key names are in backquotes."""
    call: str = ""
    """The bet that the player must make, or the scripted roll. It is empty if the step is only read."""
    spots: tuple[BetId, ...] = ()
    """The spots to highlight on the felt."""
    answer: Cents | None = None
    """The right answer, if `text` ends with a question."""
    skill: str = ""
    """The skill that the answer is recorded under."""
    explanation: str = ""
    """How the answer is worked out."""
    whole_table: bool = False
    """Whether to show a picture of the whole table in place of the felt."""
    spoken_call: str = ""
    """The step's call, in the words that a player would use."""
    text_without_felt: str = ""
    """The text to use in place of `text` for a player who cannot see the felt."""

    @property
    def is_roll(self) -> bool:
        """Whether this step rolls the dice."""
        return self.call.startswith("roll")


class Chapter(NamedTuple):
    """A chapter of the lesson: a list of steps that are played in order, as one practice game."""

    title: str
    setup: str
    """The calls that set up the table before the first step."""
    steps: list[LessonStep]
    number: int | None = None
    """The chapter's number in lessons.toml, or None for the generated chapter on money."""
    first_visit: bool = True
    """Whether the player needs this chapter before a first casino visit."""
    plan: str = ""
    """A betting plan that the player must follow with few hints. It is shown at every step."""
    rules: HouseRules = LESSON_RULES


def load_chapters() -> list[Chapter]:
    """Return every chapter in lessons.toml, in order."""
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    return [_chapter(number=number, **each) for number, each in enumerate(data["chapter"], 1)]


def _chapter(step: list[dict[str, Any]], **rest: Any) -> Chapter:
    return Chapter(steps=[_step(**each) for each in step], **rest)


def _step(
    text: str, instruction: str = "", call: str = "", spots: str = "", answer: int | None = None, **rest: Any
) -> LessonStep:
    if answer is not None:
        how = "Type the amount in dollars and press `Enter`."
        return LessonStep(text, how, "", tuple(spots.split()), answer * DOLLAR, Skill[rest.pop("skill")], **rest)
    return LessonStep(
        text,
        instruction or ("Press `Space` to roll." if call else GO_ON_INSTRUCTION),
        call,
        tuple(spots.split()),
        **rest,
    )


def chapters_from(title: str | None) -> list[Chapter]:
    """Return the chapters from the one with this title onward, or from chapter 1 if the title is unknown.

    Required and optional chapters are never mixed: the result has only the same kind as its first chapter.
    """
    chapters = load_chapters()
    at = next((at for at, each in enumerate(chapters) if each.title == title), 0)
    return [each for each in chapters[at:] if each.first_visit == chapters[at].first_visit]


def first_visit_chapters(title: str | None) -> list[Chapter]:
    """Return the chapters that a beginner needs before a casino visit, starting at the chapter with this title.

    If the title is not one of those chapters, return all of them.
    """
    chapters = chapters_from(title)
    return chapters if chapters[0].first_visit else chapters_from(None)


def next_chapter_title(chapter: Chapter) -> str | None:
    """Return the title of the next chapter, or None after the last chapter."""
    return next((each.title for each in load_chapters()[chapter.number :]), None)


class Lesson(QuestionSource):
    """A lesson in progress. It supplies its steps to a Quiz one at a time, and saves how far the player has gotten."""

    def __init__(self, chapters: Sequence[Chapter], profile: Profile) -> None:
        self._profile = profile
        self._chapter, *self._later_chapters = chapters
        self._start_chapter()

    def _start_chapter(self) -> None:
        self._game = CrapsGame(Setup(self._chapter.rules, _BUY_IN))
        self._game.seat.reset_undo_history(new_table(self._chapter.rules, 0))
        self._game.run(self._chapter.setup)
        self._position = -1

    def next_question(self) -> "LessonQuestion | None":
        """Return the next step. At the end of a chapter, first save the player's place in the lesson."""
        if self._position == len(self._chapter.steps) - 1:
            if self._chapter.number:
                self._profile.save_preference("chapter", next_chapter_title(self._chapter))
            if not self._later_chapters:
                return None
            self._chapter = self._later_chapters.pop(0)
            self._start_chapter()
        self._position += 1
        self._game.seat.reset_undo_history(self._game.table)
        return LessonQuestion(self._chapter, self._chapter.steps[self._position], self._game)

    def record(self, question: QuizQuestion, verdict: Verdict) -> None:
        """Save the result in the player's skill records, unless they have answered this step before.

        A lesson's numbers never change, so a repeated answer would only test the player's memory.
        """
        if question.skill and (DrillName.GAME, question.skill) not in self._profile.records:
            self._profile.record_answer(DrillName.GAME, question.skill, verdict.is_right)

    def title_variants(self) -> tuple[str, ...]:
        chapter = self._chapter
        where = f"page {self._position + 1} of {len(chapter.steps)}"
        if not chapter.number:
            return f"{chapter.title}, {where}", where
        return f"Chapter {chapter.number}, {where} · {chapter.title}", f"Chapter {chapter.number}, {where}"

    def question_as_plain_text(self) -> list[str]:
        chapter = self._chapter
        *earlier, text = (step.text_without_felt or step.text for step in chapter.steps[: self._position + 1])
        if earlier:
            return [] if text == earlier[-1] else [text]
        return ["", f"Chapter {chapter.number}: {chapter.title}." if chapter.number else f"{chapter.title}.", text]


class LessonQuestion(QuizQuestion):
    """One step of a lesson, presented as a quiz question. It refuses a wrong bet and gives a hint."""

    tries = 2

    def __init__(self, chapter: Chapter, step: LessonStep, game: CrapsGame) -> None:
        self._chapter, self.step, self._game = chapter, step, game
        self._start, self._goal = game.table, game.copy().run(step.call).table
        self.prompt, self.skill = step.text, step.skill
        self.shows_rack_total = step.answer is None  # the total would give a payout away
        self.guidance = LessonGuidance(
            chapter_intro=(f"Chapter {chapter.number}", f"{chapter.title}. Each chapter starts a new game."),
            roll_call=step.call if step.is_roll else "",
            suggested_call=step.spoken_call,
            plan=chapter.plan,
            shows_whole_table=step.whole_table,
        )

    @property
    def kind(self) -> AnswerKind:
        if self.step.answer is not None:
            return AnswerKind.TEXT
        return AnswerKind.BETS if self.step.call and not self.step.is_roll else AnswerKind.NONE

    @property
    def instruction(self) -> str:
        return self.step.instruction

    def set_up_game(self) -> CrapsGame:
        return self._game

    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        return self.step.spots

    def grade_text(self, text: str) -> Verdict:
        return Verdict(parse_money_answer(text) == self.step.answer, self.solution())

    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        """Always raise NotAllowed, because a lesson's bets are never graded.

        The step ends by itself as soon as the player has made the right bets.
        """
        raise NotAllowed(self.step.explanation or _BET_FIRST)

    def is_completed_by_bets(self, table: Table) -> bool:
        goal = self._goal
        return (set(table.bets), table.rack, table.point) == (set(goal.bets), goal.rack, goal.point)

    def solution(self) -> tuple[str, ...]:
        return (self.step.explanation,)

    def show_answer_on_table(self, game: CrapsGame) -> None:
        game.seat.reset_undo_history(self._goal)

    def check_call(self, call: str) -> None:
        """Raise NotAllowed, with a hint, if what the player told the dealer is not what this step asks for."""
        trial = self._game.copy()
        action = trial.parse_call(call)
        if action is NonBettingRequest.COLOR_UP and call != self.step.call:
            raise NotAllowed("You only color up when you leave. We'll get to that.")
        if not self.step.call or self.step.is_roll:
            if call == self.step.call:
                return
            raise NotAllowed("You don't need a bet right now. Press `Space`.")
        if action is NonBettingRequest.ROLL or isinstance(action, Roll):
            raise NotAllowed(_BET_FIRST)
        if isinstance(action, TipsAndBetChanges):
            raise NotAllowed("Thanks, but save your tips for a real game.")
        if not self._game.table.buy_ins and not isinstance(action, Rebuy):
            raise NotAllowed("You need to buy chips first.")
        trial.play(action)
        after = trial.table
        if after.buy_ins not in (self._start.buy_ins, self._goal.buy_ins):
            raise NotAllowed(f"This lesson uses exactly {dollars(self._goal.buy_ins)} in chips.")
        for bet in {bet.id for table in (self._game.table, after) for bet in table.bets}:
            self._check_bet(bet, after)

    def _check_bet(self, bet: BetId, after: Table) -> None:
        name, now, stake, goal = SPOTS[bet].name, self._game.table.stake(bet), after.stake(bet), self._goal.stake(bet)
        if stake != now == goal:
            unwanted = (
                f"Your plan has no {name} bet right now."
                if self._chapter.plan
                else f"You don't need the {name} bet right now."
            )
            raise NotAllowed(f"Your {dollars(goal)} {name} bet is already right." if goal else unwanted)
        if stake > now > goal:
            raise NotAllowed(f"That would raise your {name} bet. Take it down instead.")
        if stake > goal > now:
            raise BetTooLarge(f"{dollars(stake)} is too much. Bet {dollars(goal)}.")
        if stake < now < goal:
            raise NotAllowed(f"That would lower your {name} bet. Raise it to {dollars(goal)}.")
        calls = [held.working for table in (after, self._start, self._goal) if (held := table.bet(bet))]
        if stake and calls[0] not in calls[1:]:
            raise NotAllowed(f"You don't need to turn {name} off or on right now.")
