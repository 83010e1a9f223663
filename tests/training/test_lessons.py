import re

import pytest

from craps_tui.training.lessons import Lesson, load_chapters


@pytest.mark.parametrize("chapter", load_chapters(), ids=lambda chapter: chapter.title)
def test_a_chapter_plays_to_its_end_and_its_wins_are_the_tables(chapter):
    lesson, won = Lesson(chapter), set()
    while not lesson.is_over:
        step = lesson.step
        assert {int(amount) * 100 for amount in re.findall(r"wins \$(\d+)", step.say)} <= won, step.say
        if step.call:
            lesson.vet(step.call)
            won = {event.amount for event in lesson.game.call(step.call).events if event.kind == "won"}
        assert lesson.is_step_done
        lesson.advance()
    assert not chapter.steps[-1].call, "a chapter ends on something to read"
