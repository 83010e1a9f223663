"""Choosing the skill for the next question, so that missed skills come up sooner and more often."""

import random
from collections.abc import Sequence

from craps_tui.store.skills import MASTERED, SkillRecord

TOP_LEVEL = 3
_DAY = 86_400
# By box, which is the count of right answers in a row.
_WEIGHTS = (8, 2, 1, 0.5, 0.25)
_REST = (0, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)
_UNSEEN_WEIGHT, _OVERDUE = 4, 4
_MORE_FOR_THE_TOP = 10


def skill_weight(record: SkillRecord, now: float) -> float:
    """Return a skill's weight in the random choice of the next question."""
    if not record.asked:
        return _UNSEEN_WEIGHT
    overdue = record.box and now - record.asked_at > _REST[record.box]
    return _WEIGHTS[record.box] * (_OVERDUE if overdue else 1)


def unlocked_level(total_streak: int, level_1_skill_count: int, skill_count: int) -> int:
    """Return the difficulty level, from 1 to 3, that a player has unlocked in a drill.

    `total_streak` adds up the player's right answers in a row on every skill. Level 2 opens when that total is enough
    to master all the level 1 skills, and level 3 opens a few right answers later.
    """
    second = level_1_skill_count * MASTERED
    return 1 + (total_streak >= second) + (total_streak >= min(second + _MORE_FOR_THE_TOP, skill_count * MASTERED))


def choose_skill(
    records: dict[str, SkillRecord], history: Sequence[tuple[str, bool]], chance: random.Random, now: float
) -> str:
    """Return the skill for the next question. `history` has a (skill, was correct) pair for each answer this round."""
    if len(history) >= 3 and not history[-3][1] and history[-3][0] in records.keys() - dict(history[-2:]).keys():
        return history[-3][0]
    skills = [skill for skill in records if not history or skill != history[-1][0]] or list(records)
    return chance.choices(skills, [skill_weight(records[skill], now) for skill in skills])[0]
