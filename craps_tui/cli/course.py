"""The course in plain text: the player's progress, the pocket card and the lesson."""

import shlex
from contextlib import suppress
from dataclasses import replace

from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.cli.output import cents_to_dollars, make_console, print_json
from craps_tui.cli.plain_quiz import AnswerReader, InputEnded, run_quiz, run_round
from craps_tui.files.rule_values import format_rule_settings, nonstandard_rule_keys
from craps_tui.reports.training import progress_report
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.rule_types import BadRule
from craps_tui.store.profile import Profile
from craps_tui.training.course import (
    DEFAULT_COURSE_SETUP,
    PASS_MARKS,
    Course,
    CourseProgress,
    CourseStep,
    load_course_setup,
    save_course_plan,
    save_course_setup,
)
from craps_tui.training.drills.catalog import DRILLS
from craps_tui.training.drills.drill import Drill
from craps_tui.training.lessons import Lesson, chapters_from
from craps_tui.training.money_chapter import money_chapter
from craps_tui.training.plan import BettingPlan, check_minimum_allows_a_plan
from craps_tui.training.pocket_card import pocket_card
from craps_tui.training.rounds import CourseStepRound

_MOST_ROUNDS = 3
_COMMANDS = {
    CourseStep.GAME: "lesson",
    CourseStep.MONEY: "lesson",
    CourseStep.AMOUNTS: "amounts",
    CourseStep.PAYOUTS: "payouts",
}
_MORE = {
    "lesson": "Learn how to play and how much to bring.",
    "strategy NAME": "Practice making a strategy's bets.",
    "card": "Print your plan on one page, to take with you.",
    "progress": "See which skills you've mastered.",
}


def drill_if_next_course_step(name: str, flags: Flags, profile: Profile) -> Drill | None:
    """Return the drill called `name`, limited to the player's betting plan, if it is their next step in the course.

    Return None if it is not, or if the flags choose a table or house rules.
    """
    course = Course(load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.records)
    if flags.given.table or flags.given.rules or not course.has_begun_plan_based_steps:
        return None
    step = course.progress().next_step
    return course.goal(step).drill if step and step.drill == name else None


def load_course_with_flags(name: str, flags: Flags, profile: Profile) -> Course:
    """Load the player's course, using any table or bankroll that the command-line flags give.

    That table and bankroll are saved only if `name` is "lesson", or is empty (the course itself).
    """
    setup, given = load_course_setup(profile) or DEFAULT_COURSE_SETUP, flags.given
    if given.table or given.rules:
        try:
            check_minimum_allows_a_plan(rules := replace(setup.rules, **flags.rules))
            setup = setup._replace(rules=rules, title=flags.title if given.table else "House rules")
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        except Refusal as too_high:
            if name == "card":
                raise UsageError(str(too_high)) from None
            print_notices(str(too_high))
    setup = setup._replace(bankroll=given.bankroll or setup.bankroll)
    if name in ("", "lesson") and (given.table or given.rules or given.bankroll):
        save_course_setup(profile, setup)
    return Course(setup, profile.records)


def run_course_command(name: str, course: Course, profile: Profile, as_json: bool) -> None:
    """Run `craps train card`, `progress` or `lesson` in plain text. If `name` is empty, list the course's steps."""
    if name == "card" and as_json:
        print_json(_card(course.plan))
    elif name == "card":
        print(*pocket_card(course.plan), sep="\n")
    elif as_json:
        print_json(_progress(course.progress()))
    elif name == "lesson":
        play_lesson(course, profile)
    elif name == "progress":
        print(*describe_course(course), "", sep="\n")
        make_console().print(progress_report(course))
    else:
        print(*describe_course(course), "", sep="\n")
        for command, about in ({drill: about for drill, (about, _) in DRILLS.items()} | _MORE).items():
            print(f"craps train {command:<14} {about}")


def play_lesson(course: Course, profile: Profile) -> None:
    """Run the lesson from where the player stopped.

    The order is: the chapters for a first visit, any missed questions, the chapter on money, and the optional chapters.
    """
    answers = AnswerReader()
    print('Type each answer and press Enter. Type "quit" to stop. Next time, you\'ll start from the same chapter.')
    with suppress(InputEnded):
        chapters = chapters_from(profile.preference("chapter"))
        if not (chapters[0].first_visit or course.goal(CourseStep.GAME).has_been_started(profile.records)):
            chapters = chapters_from(None)
        if chapters[0].first_visit:
            run_quiz(Lesson(chapters, profile), answers)
        _ask_until_met(course, CourseStep.GAME, profile, answers)
        if not course.goal(CourseStep.MONEY).is_met(profile.records):
            print(
                f"\nThe next chapter is for {course}. "
                f"To change that, add flags such as --rule minimum=25 --bankroll 500."
            )
            run_quiz(Lesson([money_chapter(course.plan)], profile), answers)
            _ask_until_met(course, CourseStep.MONEY, profile, answers)
        print("\nThe remaining chapters are optional. You won't need them on your first visit.")
        run_quiz(Lesson(chapters_from(profile.preference("chapter")), profile), answers)
    save_course_plan(profile, course)
    print("", *describe_course(course), sep="\n")


def describe_course(course: Course) -> list[str]:
    """Return lines that give the player's progress on each step, and the command for the next step."""
    progress = course.progress()
    lines = [f"Your course is for {course}. {progress}."]
    lines += (f"{step.label} ({'done' if is_done else 'to do'}): {detail}." for step, is_done, detail in progress.steps)
    if not (step := progress.next_step):
        return [*lines, "To play at your own table with your own budget, run this command:", _new_game_command(course)]
    how = f'Run "craps train {_COMMANDS[step]} --plain".' if step in _COMMANDS else 'Run "craps train".'
    return [
        *lines,
        f'Your next step is "{step.label}". {PASS_MARKS[step]} {how}',
        "The last three steps need a full-screen terminal.",
    ]


def _new_game_command(course: Course) -> str:
    rules = course.setup.rules
    flags = (word for key in nonstandard_rule_keys(rules) for word in ("--rule", format_rule_settings(rules, [key])))
    return shlex.join(["craps", "--new", *flags, "--bankroll", str(course.setup.bankroll // DOLLAR)])


def _ask_until_met(course: Course, step: CourseStep, profile: Profile, answers: AnswerReader) -> None:
    """Run a chapter's quiz until it is passed or has been tried three times. Offer the lesson after each failure."""
    goal = course.goal(step)
    for attempt in range(_MOST_ROUNDS):
        if goal.is_met(profile.records):
            return
        if attempt:
            print('Type "lesson" to go over the lesson first, or press Enter to try the quiz again.')
            if answers.read().lower() == "lesson":
                chapters = chapters_from(None) if step is CourseStep.GAME else [money_chapter(course.plan)]
                run_quiz(Lesson(chapters, profile), answers)
        print(f"\nQuiz: {step.label}.")
        run_round(CourseStepRound(goal, profile.records, profile.save_record, profile.chance), answers)


def _card(plan: BettingPlan) -> dict[str, object]:
    return {
        "plan": plan.strategy.name if plan.is_affordable else None,
        "broke": plan.chance_of_ruin,
        "cost_per_hour": round(plan.cost_per_hour / DOLLAR, 2),
        "bring": cents_to_dollars(plan.bankroll_needed),
    }


def _progress(progress: CourseProgress) -> dict[str, object]:
    steps = [{"name": step, "done": is_done} for step, is_done, _ in progress.steps]
    return {"ready": progress.is_complete, "next": progress.next_step, "steps": steps}
