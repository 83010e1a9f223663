"""What a step of the course wants of a drill, and the round that asks for just that."""

import random
from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from craps_tui.training.drills.drill import Drill
from craps_tui.training.rounds import Round, SaveRecord
from craps_tui.training.schedule import MASTERED, Record, Records

_MOST_OF_A_CHAPTER = Fraction(4, 5)
_LONGEST_ROUND = 24
_MOST_MAKING_UP = 3


class Goal(NamedTuple):
    drill: Drill
    in_a_row: Callable[[Record], int]
    """How many right answers in a row show a skill that has this record."""
    share: Fraction = Fraction(1)
    """How many of the first level's skills must be shown."""

    @property
    def skills(self) -> list[str]:
        return self.drill.skills(1) if self.drill.possible else []

    def wanted(self, records: Records) -> dict[str, int]:
        """The right answers that are still wanted, for each skill that is not yet shown."""
        own = {skill: records.get((self.drill.name, skill), Record()) for skill in self.skills}
        return {skill: left for skill, record in own.items() if (left := self.in_a_row(record) - record.box) > 0}

    def shown(self, records: Records) -> int:
        return len(self.skills) - len(self.wanted(records))

    def is_met(self, records: Records) -> bool:
        return self.shown(records) >= ceil(self.share * len(self.skills))

    def is_begun(self, records: Records) -> bool:
        return any((self.drill.name, skill) in records for skill in self.skills)


def mastery_of(drill: Drill) -> Goal:
    return Goal(drill, lambda record: MASTERED)


def questions_of(drill: Drill) -> Goal:
    """A chapter's questions. One that is missed again and again wants more than one right answer, or luck would do."""
    return Goal(drill, lambda record: min(max(record.asked - record.correct, 1), _MOST_MAKING_UP), _MOST_OF_A_CHAPTER)


class GoalRound(Round):
    """It asks only what is still wanted, or everything once where nothing is."""

    has_levels = False

    def __init__(self, goal: Goal, records: Records, save: SaveRecord, chance: random.Random) -> None:
        self._goal = goal
        super().__init__(goal.drill, records, save, chance, level=1)

    def start_round(self) -> None:
        super().start_round()
        # With no skills at this table, trying to ask one question raises the refusal that says so.
        answers = sum(self._goal.wanted(self._records).values()) or len(self._goal.skills) or 1
        self.length = min(answers, _LONGEST_ROUND)

    def _skills(self, level: int) -> list[str]:
        wanted, asked = self._goal.wanted(self._records), dict(self.history)
        skills = list(wanted) or self.drill.skills(level)
        return [skill for skill in skills if skill not in asked] or skills

    @property
    def is_last_round(self) -> bool:
        return self._goal.is_met(self._records)

    def summary(self) -> tuple[str, ...]:
        score, _ = super().summary()
        so_far = f"You have shown {self._goal.shown(self._records)} of its {len(self._goal.skills)} skills"
        if self.is_last_round:
            return score, f"{so_far}, so this step is done."
        return score, f"{so_far}. Still to show: {'; '.join(self._goal.wanted(self._records))}."
