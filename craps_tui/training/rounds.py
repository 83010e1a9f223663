"""A round of a drill: ten questions, chosen by what the player most needs."""

import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator

from craps_tui.rules.money import dollars
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import Question, WantedBets
from craps_tui.training.quiz import QuestionSource, QuizQuestion, Verdict
from craps_tui.training.schedule import TOP_LEVEL, Record, Records, choose_skill
from craps_tui.training.skills import DrillName

ROUND_LENGTH = 10
_ANSWERS_IN_MIND, _REDRAWS = 4, 20
_ALSO_COUNTS_IN: dict[str, DrillName] = {DrillName.PLACEMENT: DrillName.BY_HAND, DrillName.BY_HAND: DrillName.PLACEMENT}
"""A bet that is made by hand is recorded in both of these drills."""
SaveRecord = Callable[[str, str, Record], None]


class Round(QuestionSource):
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
        self._records, self._save, self._chance, self._level, self._clock = records, save, chance, level, clock
        self.start_round()

    def start_round(self) -> None:
        self.history: list[tuple[str, bool]] = []
        """The skill of each question answered in this round, and whether the answer was right."""
        self._number = 0
        self._seconds = self._asked_at = 0.0
        self._shown: deque[str] = deque(maxlen=_ANSWERS_IN_MIND)

    @property
    def is_over(self) -> bool:
        return len(self.history) >= self.length

    @property
    def is_last_round(self) -> bool:
        return False

    def next_question(self) -> Question | None:
        if self.is_over:
            return None
        self._question = self._choose_question()
        self._number += 1
        return self._question

    def _choose_question(self) -> Question:
        level, self._asked_at = self._level or self.drill.level_reached(self._records), self._clock()
        own = {skill: self._records.get((self.drill.name, skill), Record()) for skill in self._skills(level)}
        skill = choose_skill(own, self.history, self._chance, self._asked_at)
        # An answer that was just shown could be copied, so such a question is drawn again.
        for _ in range(_REDRAWS):
            question = self.drill.question(skill, level, self._chance)
            if question.follows_roll or question.options or question.answer_text not in self._shown:
                break
        self._shown.append(question.answer_text)
        return question

    def _skills(self, level: int) -> list[str]:
        return self.drill.skills(level)

    def record(self, question: QuizQuestion, verdict: Verdict) -> None:
        """Record an answer. A right answer counts toward the skill only if the player had something to work out."""
        now = self._clock()
        self._seconds += now - self._asked_at
        self.history.append((question.skill, verdict.is_right))
        is_unearned = verdict.is_right and (verdict.is_aided or self._question.to_place == WantedBets(()))
        drills = [] if is_unearned else [self.drill.name]
        if verdict.is_by_hand and self.drill.name in _ALSO_COUNTS_IN:
            drills.append(_ALSO_COUNTS_IN[self.drill.name])
        for drill in drills:
            key = drill, question.skill
            self._records[key] = self._records.get(key, Record()).after(verdict.is_right, now)
            self._save(*key, self._records[key])

    def titles(self) -> tuple[str, ...]:
        where, rules = f"{self._number}/{self.length}", self._question.rules
        name = f"{self.drill.name.capitalize()} {where}"
        level = f", level {self._question.level}" if self.has_levels else ""
        return (
            f"{name}{level} · {rules}",
            f"{name} · {rules}",
            f"{name} · {dollars(rules.minimum)} · {rules.odds}",
            f"{where} · {rules}",
            where,
        )

    def plain_text(self) -> list[str]:
        lines = ["", f"{self._number} of {self.length}. {self._question.describe()}"]
        if self._question.to_place:
            or_same = ', or "same bet"' if self._question.follows_roll else ""
            lines.append(f'Answer with calls, as in "place 6 $12; field $5"{or_same}.')
        return lines

    def go_on_instruction(self) -> str:
        return "Press `space` for the summary." if self.is_over else super().go_on_instruction()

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
