"""The seven-step course, and whether a player is ready for a real table."""

from enum import StrEnum
from functools import cached_property
from math import ceil
from typing import NamedTuple

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.game.game import Setup
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import pluralize
from craps_tui.rules.refusal import Refusal
from craps_tui.store.codec import DECODE_ERRORS, dump_setup, load_setup
from craps_tui.store.profile import Profile
from craps_tui.store.skills import Record, Records
from craps_tui.training import lessons
from craps_tui.training.drills import lesson_questions, placement
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.money_chapter import money_exercises
from craps_tui.training.plan import BettingPlan, check_minimum, choose_plan, visit_skill_name
from craps_tui.training.rounds import DrillGoal, chapter_goal, mastery_goal
from craps_tui.training.skills import DrillName

DEFAULT_COURSE_SETUP = Setup(lessons.LESSON_RULES, 300 * DOLLAR, "A usual table")
_ANSWERS_A_MINUTE = 4


class CourseStep(StrEnum):
    """A step of the course. Its value is the title that the player sees."""

    GAME = "The game"
    MONEY = "The money"
    AMOUNTS = "Amounts"
    PAYOUTS = "Payouts"
    BY_HAND = "Chips by hand"
    GUIDED_VISIT = "A guided visit"
    VISIT_ALONE = "A visit alone"

    @property
    def drill(self) -> DrillName:
        """The drill name that this step's answers are saved under."""
        return DrillName[self.name]

    @property
    def is_a_visit(self) -> bool:
        return self in (CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE)

    @property
    def needs_full_screen(self) -> bool:
        return self is CourseStep.BY_HAND or self.is_a_visit


_ABOUT = {
    CourseStep.GAME: "how it is played, and its three best bets",
    CourseStep.MONEY: "what it costs, what to bring, and your plan",
    CourseStep.AMOUNTS: "how much to bet: odds, and the 6 and 8",
    CourseStep.PAYOUTS: "what you are owed: odds, and the 6 and 8",
    CourseStep.BY_HAND: "counting chips out, and where they go",
    CourseStep.GUIDED_VISIT: "two shooters, with the crew prompting you",
    CourseStep.VISIT_ALONE: "two shooters, with no help",
}


class StepProgress(NamedTuple):
    """Whether the player has finished one step of the course, with a line of detail to show."""

    step: CourseStep
    is_done: bool
    detail: str


class CourseProgress(NamedTuple):
    """The player's progress on every step of the course."""

    steps: tuple[StepProgress, ...]

    @property
    def steps_done(self) -> int:
        return sum(each.is_done for each in self.steps)

    @property
    def next_step(self) -> CourseStep | None:
        """The first step that is not finished, or None if the course is complete."""
        return next((each.step for each in self.steps if not each.is_done), None)

    @property
    def is_ready(self) -> bool:
        return self.next_step is None

    def __str__(self) -> str:
        return "Ready for a real table" if self.is_ready else f"Not ready yet: {self.steps_done} of {len(self.steps)}"


class Course:
    """One player's course, for their table and bankroll. It always reflects their latest skill records."""

    def __init__(self, setup: Setup, records: Records) -> None:
        self.setup, self.records = setup, records
        self._goals: dict[CourseStep, DrillGoal] = {}

    def __str__(self) -> str:
        return f"a {dollars(self.setup.rules.minimum)} table with {dollars(self.setup.bankroll)}"

    @cached_property
    def plan(self) -> BettingPlan:
        """The betting plan that suits this table and bankroll."""
        return choose_plan(self.setup.rules, self.setup.bankroll)

    def goal(self, step: CourseStep) -> DrillGoal:
        """Return what the player must do to pass a step. The two visits have no goal of this kind."""
        if step not in self._goals:
            self._goals[step] = self._goal_of(step)
        return self._goals[step]

    def _goal_of(self, step: CourseStep) -> DrillGoal:
        rules = self.setup.rules
        if step is CourseStep.GAME:
            return chapter_goal(Drill(step.drill, lesson_questions.SKILLS, lessons.LESSON_RULES))
        if step is CourseStep.MONEY:
            return chapter_goal(Drill(step.drill, money_exercises(self.plan), rules))
        drill = (
            Drill(step.drill, placement.BY_HAND_SKILLS, rules)
            if step is CourseStep.BY_HAND
            else make_drill(step.drill, rules)
        )
        return mastery_goal(drill)

    def progress(self) -> CourseProgress:
        """Return the player's progress on every step."""
        return CourseProgress(tuple(map(self._step_progress, CourseStep)))

    def _is_begun(self, step: CourseStep) -> bool:
        """Return whether the step has any records. This avoids computing the plan, which is slow."""
        return any(drill == step.drill for drill, _ in self.records)

    def _step_progress(self, step: CourseStep) -> StepProgress:
        if step.is_a_visit:
            return self._visit_progress(step)
        if not self._is_begun(step):
            return StepProgress(step, False, _ABOUT[step])
        goal = self.goal(step)
        shown, is_done = f"{goal.skills_passed(self.records)} of {len(goal.skills)}", goal.is_met(self.records)
        if step is CourseStep.MONEY and is_done:
            return StepProgress(step, True, self._plan_in_brief())
        if step in (CourseStep.GAME, CourseStep.MONEY):
            return StepProgress(step, is_done, f"{shown} questions right the first time")
        minutes = pluralize(ceil(sum(goal.answers_needed(self.records).values()) / _ANSWERS_A_MINUTE), "minute")
        return StepProgress(step, is_done, _ABOUT[step] if is_done else f"{shown} skills · about {minutes}")

    def _plan_in_brief(self) -> str:
        plan = self.plan
        if not plan.is_affordable:
            return f"{plan.in_words} needs {dollars(plan.bankroll_needed)} here, or a cheaper table"
        return f"your plan: {plan.in_words}, about {dollars(plan.rounded_hourly_cost)} an hour"

    def _visit_progress(self, step: CourseStep) -> StepProgress:
        """Return the progress on a visit. It counts only for the same plan and table minimum.

        Passing the visit alone also passes the guided visit.
        """
        shown_by = [each for each in dict.fromkeys((step, CourseStep.VISIT_ALONE)) if self._is_begun(each)]
        records = [
            self.records.get((each.drill, visit_skill_name(self.plan.strategy, self.setup.rules)), Record())
            for each in shown_by
        ]
        return StepProgress(step, any(record.correct for record in records), _ABOUT[step])


def load_course_setup(profile: Profile) -> Setup | None:
    """Return the table and bankroll that the player chose for the course, or None if they have not chosen."""
    try:
        setup = load_setup(profile.preference("course"), None)
        check_minimum(setup.rules)
        return setup._replace(bankroll=parse_bankroll(str(setup.bankroll // DOLLAR)))
    except (*DECODE_ERRORS, Refusal):  # never given, or damaged
        return None


def save_course_setup(profile: Profile, setup: Setup) -> None:
    """Save the course's table and bankroll in the player's preferences."""
    profile.remember("course", dump_setup(Setup(setup.rules, setup.bankroll, setup.title)))
