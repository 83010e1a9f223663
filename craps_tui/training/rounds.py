"""Rounds of drill questions, and the goals that the course sets for a drill."""

import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from craps_tui.rules.money import dollars
from craps_tui.rules.prose import pluralize
from craps_tui.store.skills import MASTERED, SkillRecord, SkillRecords
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.quiz import QuestionSource, QuizQuestion, Verdict
from craps_tui.training.schedule import TOP_LEVEL, choose_skill
from craps_tui.training.skills import DrillName, drill_label, skill_label

DEFAULT_ROUND_LENGTH = 10
_RECENT_ANSWERS_KEPT, _REDRAWS = 4, 20
_ALSO_COUNTS_IN: dict[str, DrillName] = {DrillName.PLACEMENT: DrillName.BY_HAND, DrillName.BY_HAND: DrillName.PLACEMENT}
"""A bet that is made by hand is recorded in both of these drills."""
SaveRecord = Callable[[str, str, SkillRecord], None]
_SHARE_TO_PASS_A_CHAPTER = Fraction(4, 5)
_LONGEST_STREAK_NEEDED = 3


class DrillRound(QuestionSource):
    """A round of questions from one drill, with more questions on the skills that the player has gotten wrong."""

    has_levels = True

    def __init__(
        self,
        drill: Drill,
        records: SkillRecords,
        save: SaveRecord,
        chance: random.Random,
        length: int = DEFAULT_ROUND_LENGTH,
        level: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.drill, self.length = drill, length
        self._records, self._save, self._chance, self._level, self._clock = records, save, chance, level, clock
        self.start_round()

    def start_round(self) -> None:
        self.history: list[tuple[str, bool]] = []
        """The skill of each question answered in this round, and whether the answer was right."""
        self._number = 0
        self._seconds = self._asked_at = 0.0
        self._shown: deque[str] = deque(maxlen=_RECENT_ANSWERS_KEPT)

    @property
    def is_over(self) -> bool:
        return len(self.history) >= self.length

    @property
    def is_last_round(self) -> bool:
        return False

    def next_question(self) -> DrillQuestion | None:
        if self.is_over:
            return None
        self._question = self._choose_question()
        self._number += 1
        return self._question

    def _choose_question(self) -> DrillQuestion:
        level, self._asked_at = self._level or self.drill.level_reached(self._records), self._clock()
        own = {skill: self._records.get((self.drill.name, skill), SkillRecord()) for skill in self._skills(level)}
        skill = choose_skill(own, self.history, self._chance, self._asked_at)
        # Draw again if the answer matches a recent one, which the player could copy.
        for _ in range(_REDRAWS):
            question = self.drill.question(skill, level, self._chance)
            if question.follows_roll or question.options or question.answer_text not in self._shown:
                break
        self._shown.append(question.answer_text)
        return question

    def _skills(self, level: int) -> list[str]:
        return self.drill.skills(level)

    def record(self, question: QuizQuestion, verdict: Verdict) -> None:
        """Record an answer in this round's score and in the player's skill records.

        A right answer is left out of the skill records if the question gave the player nothing to work out.
        """
        now = self._clock()
        self._seconds += now - self._asked_at
        self.history.append((question.skill, verdict.is_right))
        is_unearned = verdict.is_right and (verdict.is_aided or self._question.bets_to_place == ExpectedBets(()))
        drills = [] if is_unearned else [self.drill.name]
        if verdict.is_by_hand and self.drill.name in _ALSO_COUNTS_IN:
            drills.append(_ALSO_COUNTS_IN[self.drill.name])
        for drill in drills:
            key = drill, question.skill
            self._records[key] = self._records.get(key, SkillRecord()).after(verdict.is_right, now)
            self._save(*key, self._records[key])

    def title_variants(self) -> tuple[str, ...]:
        where, rules = f"{self._number} of {self.length}", self._question.rules
        name = f"{drill_label(self.drill.name)} {where}"
        level = f", level {self._question.level}" if self.has_levels else ""
        return (
            f"{name}{level} · {rules}",
            f"{name} · {rules}",
            f"{name} · {dollars(rules.minimum)} · {rules.odds}",
            f"{where} · {rules}",
            where,
        )

    def question_as_plain_text(self) -> list[str]:
        lines = ["", f"{self._number} of {self.length}. {self._question.describe()}"]
        if self._question.bets_to_place:
            or_same = ', or "same bet"' if self._question.follows_roll else ""
            lines.append(f'Type your bets, as in "place 6 $12; pass $5"{or_same}.')
        return lines

    def continue_prompt(self) -> str:
        return "Press `Space` to see your score." if self.is_over else super().continue_prompt()

    def summary(self) -> tuple[str, ...]:
        missed = Counter(skill for skill, right in self.history if not right)
        asked, weakest = len(self.history), ", ".join(skill_label(skill) for skill, _ in missed.most_common(3))
        right = asked - missed.total()
        return (
            f"You got {right} of {asked} right, and averaged {self._seconds / asked:.1f} seconds per question.",
            f"You'll get extra practice on what you missed most: {weakest}." if missed else "That's a perfect score.",
        )


def worksheet_questions(
    drill: Drill, count: int, chance: random.Random, level: int | None = None
) -> Iterator[DrillQuestion]:
    """Yield `count` questions for a worksheet, from easiest to hardest, or all at `level` if that is given."""
    skill = ""
    for at in range(count):
        now = level or 1 + at * TOP_LEVEL // count
        skill = chance.choice([other for other in drill.skills(now) if other != skill] or [skill])
        yield drill.question(skill, now, chance)


class DrillGoal(NamedTuple):
    """What a player must do in a drill to pass a step of the course."""

    drill: Drill
    streak_needed: Callable[[SkillRecord], int]
    """Given a skill's record, returns how many right answers in a row it takes to pass the skill."""
    share_needed: Fraction = Fraction(1)
    """The fraction of the skills that must be passed."""
    harder_goal: "DrillGoal | None" = None
    """A goal that covers this one, so that a player who has met it needs no more answers."""

    @property
    def is_chapter_quiz(self) -> bool:
        """Whether this is the goal for a chapter's quiz, which requires most of its skills instead of all."""
        return self.share_needed < 1

    @property
    def skills_needed(self) -> int:
        return ceil(self.share_needed * len(self.skills))

    @property
    def skills(self) -> list[str]:
        """The skills that this goal covers: the drill's easiest (level 1) skills that this table's rules allow."""
        return self.drill.skills(1) if self.drill.available_skills else []

    def answers_needed(self, records: SkillRecords) -> dict[str, int]:
        """Return how many more right answers each skill needs. Skills that are already passed are left out."""
        if self.harder_goal and self.harder_goal.skills and self.harder_goal.is_met(records):
            return {}
        own = {skill: records.get((self.drill.name, skill), SkillRecord()) for skill in self.skills}
        return {skill: left for skill, record in own.items() if (left := self.streak_needed(record) - record.box) > 0}

    def skills_passed(self, records: SkillRecords) -> int:
        """Return how many of the skills the player has passed."""
        return len(self.skills) - len(self.answers_needed(records))

    def is_met(self, records: SkillRecords) -> bool:
        """Return whether the player has passed enough of the skills."""
        return self.skills_passed(records) >= self.skills_needed

    def has_been_started(self, records: SkillRecords) -> bool:
        """Return whether the player has answered a question on any of the skills."""
        return any((self.drill.name, skill) in records for skill in self.skills)


def mastery_goal(drill: Drill, harder_goal: DrillGoal | None = None) -> DrillGoal:
    """Return a goal that is met by mastering each of a drill's easiest (level 1) skills.

    A player who has already met `harder_goal` also passes.
    """
    return DrillGoal(drill, lambda record: MASTERED, harder_goal=harder_goal)


def chapter_quiz_goal(drill: Drill) -> DrillGoal:
    """Return the goal for a chapter's quiz, which is met by passing most of its questions.

    A question that was missed several times needs several right answers in a row, so that guessing cannot pass.
    """
    return DrillGoal(
        drill,
        lambda record: min(max(record.asked - record.correct, 1), _LONGEST_STREAK_NEEDED),
        _SHARE_TO_PASS_A_CHAPTER,
    )


class CourseStepRound(DrillRound):
    """A round of questions for one step of the course, covering only the skills that the player has not passed.

    A drill has as many questions on each skill as passing takes, and a chapter's quiz has one. If the step is already
    passed, there is one question on every skill.
    """

    has_levels = False

    def __init__(self, goal: DrillGoal, records: SkillRecords, save: SaveRecord, chance: random.Random) -> None:
        self._goal = goal
        super().__init__(goal.drill, records, save, chance, level=1)

    def start_round(self) -> None:
        super().start_round()
        needed = self._goal.answers_needed(self._records)
        self._to_ask = Counter(
            needed if needed and not self._goal.is_chapter_quiz else list(needed or self.drill.skills(1))
        )
        self.length = self._to_ask.total()

    def _skills(self, level: int) -> list[str]:
        left = self._to_ask - Counter(skill for skill, _ in self.history)
        return [skill for skill, count in left.items() if count == max(left.values())]

    @property
    def is_last_round(self) -> bool:
        return self._goal.is_met(self._records)

    def continue_prompt(self) -> str:
        """Return a line that says how close the player is to passing, and which key to press next."""
        goal, (skill, _) = self._goal, self.history[-1]
        if goal.is_chapter_quiz:
            so_far = f"Topics passed: {goal.skills_passed(self._records)}. You need {goal.skills_needed}."
        else:
            streak = self._records.get((self.drill.name, skill), SkillRecord()).box
            so_far = f"{skill_label(skill)}: {streak} right in a row so far. You need {MASTERED}."
        return f"{so_far} Press `Space` to continue."

    def summary(self) -> tuple[str, ...]:
        goal, right = self._goal, sum(is_right for _, is_right in self.history)
        score = f"You got {right} of {len(self.history)} right."
        if self.is_last_round:
            return (f"{score} You passed this step!",)
        passed = f"{score} You've passed {goal.skills_passed(self._records)} of {pluralize(len(goal.skills), 'topic')}"
        if goal.is_chapter_quiz:
            return (
                f"{passed}, and you need {goal.skills_needed}.",
                "The lesson explains everything that this quiz asks.",
            )
        passed = passed if len(goal.skills) > 1 else score.removesuffix(".")
        left = (f"{skill_label(skill)} ({count} more)" for skill, count in goal.answers_needed(self._records).items())
        return f"{passed}.", f"To pass a topic, get {MASTERED} right in a row. You still need: {', '.join(left)}."
