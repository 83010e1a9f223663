"""A drill: a set of skills at one table."""

import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.training.drills.question import Question
from craps_tui.training.drills.scene import DrillScene
from craps_tui.training.schedule import TOP_LEVEL, Record, Records, level_of
from craps_tui.training.skills import Skill

_TRIES = 40


class Exercise(NamedTuple):
    """How a skill is asked about."""

    ask: Callable[[DrillScene], Question]
    from_level: int = 1


class Drill:
    def __init__(self, name: str, skills: Mapping[Skill, Exercise], rules: HouseRules) -> None:
        self.name, self.rules = name, rules
        self._skills = {str(skill): exercise for skill, exercise in skills.items()}

    def skills(self, level: int) -> list[str]:
        """The skills that this table allows, up to a level. A table that allows none is refused."""
        if not self.possible:
            raise NotAllowed(f"This table's limits leave no room for the {self.name} drill. Choose another table.")
        return [name for name in self.possible if self._skills[name].from_level <= level] or self.possible

    def level_reached(self, records: Records) -> int:
        boxes = sum(records.get((self.name, skill), Record()).box for skill in self.skills(TOP_LEVEL))
        return level_of(boxes, len(self.skills(1)), len(self.skills(TOP_LEVEL)))

    @cached_property
    def possible(self) -> list[str]:
        return [name for name in self._skills if self._attempt(name, 1, random.Random(0))]

    def question(self, skill: str, level: int, chance: random.Random) -> Question:
        # At a table with tight limits only the smaller amounts of the first level may fit.
        question = self._attempt(skill, min(level, TOP_LEVEL), chance) or self._attempt(skill, 1, random.Random(0))
        assert question
        return question

    def _attempt(self, skill: str, level: int, chance: random.Random) -> Question | None:
        for _ in range(_TRIES):
            with suppress(Refusal):
                question = self._skills[skill].ask(DrillScene(self.rules, level, chance))
                return replace(question, skill=skill, level=level)
        return None
