"""The lesson in sentences, for a pipe or a screen reader."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from craps_tui.calls.lines import split_calls
from craps_tui.cli.plain_drill import Answers, InputEnded, play_round
from craps_tui.game.narration import narrate_all, stickman_call
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.course import Course, Step
from craps_tui.training.goals import GoalRound
from craps_tui.training.lessons import Chapter, Lesson, chapters_from, title_after
from craps_tui.training.money import money_chapter
from craps_tui.training.saved_course import note_a_lesson_answer

_MOST_ROUNDS, _MOST_MISSES = 3, 2
_COMMANDS = {Step.GAME: "lesson", Step.MONEY: "lesson", Step.AMOUNTS: "amounts", Step.PAYOUTS: "payouts"}


def play_lesson(course: Course, profile: Profile) -> None:
    """From where the player stopped: a first visit's chapters, what was missed, the money, and the later chapters."""
    answers = Answers()
    print('Type each answer and press Enter. "quit" stops, and next time the lesson goes on from that chapter.')
    with suppress(InputEnded):
        chapters = chapters_from(profile.preference("chapter"))
        if not (chapters[0].first_visit or course.goal(Step.GAME).is_begun(profile.records)):
            chapters = chapters_from(None)
        if chapters[0].first_visit:
            _read(chapters, profile, answers)
        _ask_until_met(course, Step.GAME, profile, answers)
        if not course.goal(Step.MONEY).is_met(profile.records):
            print(f"\nThis is for {course}. For your own, start with flags such as --rule minimum=25 --bankroll 500.")
            _read([money_chapter(course.plan)], profile, answers)
            _ask_until_met(course, Step.MONEY, profile, answers)
        print("\nA first visit needs none of the chapters that follow.")
        _read(chapters_from(profile.preference("chapter")), profile, answers)
    print("", *course_in_words(course), sep="\n")


def course_in_words(course: Course) -> list[str]:
    verdict = course.verdict()
    lines = [f"The course, for {course}. {verdict}."]
    lines += (f"{step}, {'done' if is_done else 'to do'}: {detail}." for step, is_done, detail in verdict.standings)
    if verdict.next:
        how = f"craps train {_COMMANDS[verdict.next]} --plain" if verdict.next in _COMMANDS else "craps train"
        on_the_felt = listed(step.lower() for step in Step if step.needs_the_felt).capitalize()
        lines.append(f'Next: {verdict.next}, with "{how}". {on_the_felt} need the felt, in a full-screen terminal.')
    return lines


def _ask_until_met(course: Course, step: Step, profile: Profile, answers: Answers) -> None:
    goal = course.goal(step)
    for _ in range(_MOST_ROUNDS):
        if not goal.is_met(profile.records):
            print(f"\nQuestions on {step.lower()}.")
            play_round(GoalRound(goal, profile.records, profile.save_record, profile.chance), answers)


def _read(chapters: Iterable[Chapter], profile: Profile, answers: Answers) -> None:
    for chapter in chapters:
        print(f"\nChapter {chapter.number}: {chapter.title}." if chapter.number else f"\n{chapter.title}.")
        lesson, said = Lesson(chapter, partial(note_a_lesson_answer, profile)), ""
        while not lesson.is_over:
            if (say := lesson.step.unseen or lesson.step.say) != said:
                print(said := say)
            _take_step(lesson, answers)
            lesson.advance()
        if chapter.number:
            profile.remember("chapter", title_after(chapter))


def _take_step(lesson: Lesson, answers: Answers) -> None:
    step = lesson.step
    if step.answer is not None:
        _answer(lesson, answers)
    elif step.is_roll:
        entry = lesson.game.call(step.call)
        # A question may follow on what the roll paid, so only the dice are called.
        print(f"The dice roll. {stickman_call(entry)}")
    elif step.call:
        _bet(lesson, answers)


def _answer(lesson: Lesson, answers: Answers) -> None:
    while True:
        try:
            if verdict := lesson.answer(answers.next()):
                print("Right." if verdict.right else "No.", *verdict.lines)
                return
            print("Not quite. Try once more.")
        except Refusal as no_answer:
            print(no_answer)


def _bet(lesson: Lesson, answers: Answers) -> None:
    """Wait for the step's bets. An empty line, or a second miss, has them made for the player."""
    step, plan = lesson.step, lesson.chapter.plan
    print(f"{plan} What do you say to the dealer?" if plan else f'Say "{step.words}", or just press Enter.')
    while not lesson.is_step_done and lesson.misses < _MOST_MISSES and (calls := split_calls(answers.next())):
        try:
            for call in calls:
                lesson.vet(call)
                print(*narrate_all(lesson.game.call(call)))
        except Refusal as hint:
            lesson.misses += 1
            print(hint)
        else:
            if not lesson.is_step_done:
                print("What else?")
    if not lesson.is_step_done:
        lesson.do_the_step()
        print(f'You say "{step.words}".')
