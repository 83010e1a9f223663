"""A round of a drill: ten questions, chosen by what the player most needs."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import Question
from craps_tui.training.schedule import TOP_LEVEL, Record, Records, choose_skill

ROUND_LENGTH = 10


class Summary(NamedTuple):
    right: int
    asked: int
    seconds: float
    weakest: list[str]

    @property
    def lines(self) -> tuple[str, str]:
        right, asked, seconds, weakest = self
        return (
            f"{right} of {asked} right ({right / asked:.0%}), at {seconds / asked:.1f} seconds a question.",
            f"Weakest: {'; '.join(weakest)}. These will come back sooner." if weakest else "Nothing missed.",
        )


class Round:
    def __init__(
        self,
        drill: Drill,
        records: Records,
        save: Callable[[str, str, Record], None],
        chance: random.Random,
        length: int = ROUND_LENGTH,
        level: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.drill, self.length = drill, length
        self.history: list[tuple[str, bool]] = []
        self._records, self._save, self._chance, self._level, self._clock = records, save, chance, level, clock
        self._seconds = self._asked_at = 0.0

    @property
    def is_over(self) -> bool:
        return len(self.history) >= self.length

    def ask(self) -> Question:
        own = {skill: self._records.get((self.drill.name, skill), Record()) for skill in self.drill.skills(TOP_LEVEL)}
        level = self._level or self.drill.level_reached(self._records)
        self._asked_at = self._clock()
        skill = choose_skill({s: own[s] for s in self.drill.skills(level)}, self.history, self._chance, self._asked_at)
        return self.drill.question(skill, level, self._chance)

    def mark(self, question: Question, right: bool) -> None:
        now, key = self._clock(), (self.drill.name, question.skill)
        self._seconds += now - self._asked_at
        self.history.append((question.skill, right))
        self._records[key] = self._records.get(key, Record()).after(right, now)
        self._save(*key, self._records[key])

    def summary(self) -> Summary:
        missed = Counter(skill for skill, right in self.history if not right)
        asked = len(self.history)
        return Summary(asked - missed.total(), asked, self._seconds, [skill for skill, _ in missed.most_common(3)])


def worksheet(drill: Drill, count: int, chance: random.Random, level: int | None = None) -> Iterator[Question]:
    """Questions in rising levels, whatever the player knows."""
    skill = ""
    for at in range(count):
        now = level or 1 + at * TOP_LEVEL // count
        skill = chance.choice([other for other in drill.skills(now) if other != skill] or [skill])
        yield drill.question(skill, now, chance)
