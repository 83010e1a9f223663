"""A round of a drill: ten questions, chosen by what the player most needs."""

import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator

from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import Choice, Question, Verdict, WantedBets
from craps_tui.training.schedule import TOP_LEVEL, Record, Records, choose_skill

ROUND_LENGTH = 10
_ANSWERS_IN_MIND, _REDRAWS = 4, 20
SaveRecord = Callable[[str, str, Record], None]


class Round:
    has_levels = True

    def __init__(
        self,
        drill: Drill,
        records: Records,
        save: SaveRecord,
        chance: random.Random,
        length: int = ROUND_LENGTH,
        level: int | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.drill, self.length = drill, length
        self.history: list[tuple[str, bool]] = []
        self._records, self._save, self._chance, self._level, self._clock = records, save, chance, level, clock
        self._seconds = self._asked_at = 0.0
        self._shown: deque[str] = deque(maxlen=_ANSWERS_IN_MIND)

    @property
    def is_over(self) -> bool:
        return len(self.history) >= self.length

    @property
    def is_the_last(self) -> bool:
        """Whether no other round is to follow it."""
        return False

    def ask(self) -> Question:
        level, self._asked_at = self._level or self.drill.level_reached(self._records), self._clock()
        own = {skill: self._records.get((self.drill.name, skill), Record()) for skill in self._skills(level)}
        skill = choose_skill(own, self.history, self._chance, self._asked_at)
        # An answer that was just shown could be copied, so such a question is drawn again.
        for _ in range(_REDRAWS):
            question = self.drill.question(skill, level, self._chance)
            if question.follows_roll or isinstance(question.answer, Choice) or question.answer_text not in self._shown:
                break
        self._shown.append(question.answer_text)
        return question

    def _skills(self, level: int) -> list[str]:
        return self.drill.skills(level)

    def mark(self, question: Question, verdict: Verdict) -> None:
        """A right answer counts for the skill only if the player worked something out."""
        now, key = self._clock(), (self.drill.name, question.skill)
        self._seconds += now - self._asked_at
        self.history.append((question.skill, verdict.right))
        if not (verdict.right and (verdict.is_aided or question.to_place == WantedBets(()))):
            self._records[key] = self._records.get(key, Record()).after(verdict.right, now)
            self._save(*key, self._records[key])

    def summary(self) -> tuple[str, ...]:
        missed = Counter(skill for skill, right in self.history if not right)
        asked, weakest = len(self.history), "; ".join(skill for skill, _ in missed.most_common(3))
        right = asked - missed.total()
        return (
            f"{right} of {asked} right ({right / asked:.0%}), at {self._seconds / asked:.1f} seconds a question.",
            f"Weakest: {weakest}. These will come back sooner." if missed else "Nothing missed.",
        )


def worksheet(drill: Drill, count: int, chance: random.Random, level: int | None = None) -> Iterator[Question]:
    """Questions in rising levels, whatever the player knows."""
    skill = ""
    for at in range(count):
        now = level or 1 + at * TOP_LEVEL // count
        skill = chance.choice([other for other in drill.skills(now) if other != skill] or [skill])
        yield drill.question(skill, now, chance)
