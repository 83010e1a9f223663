"""The saved results of a player's practice on each skill."""

from typing import NamedTuple

MASTERED = 4
"""How many right answers in a row it takes to master a skill."""


class SkillRecord(NamedTuple):
    """A player's results so far on one skill."""

    box: int = 0
    """The number of right answers in a row, up to MASTERED."""
    asked: int = 0
    correct: int = 0
    asked_at: float = 0
    """When the skill was last asked, as a Unix time."""

    def after(self, right: bool, now: float) -> "SkillRecord":
        """Return the record with one more answer counted."""
        return SkillRecord(min(self.box + 1, MASTERED) if right else 0, self.asked + 1, self.correct + right, now)


SkillRecords = dict[tuple[str, str], SkillRecord]
"""A player's records, by drill and skill."""
