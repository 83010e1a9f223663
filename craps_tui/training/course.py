"""The seven-step course that prepares a player for a casino, and the player's progress through it."""

from enum import StrEnum
from threading import RLock
from typing import NamedTuple

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.game.game import Setup
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import pluralize
from craps_tui.rules.refusal import Refusal
from craps_tui.store.codec import DECODE_ERRORS, dump_setup, load_setup
from craps_tui.store.profile import Profile
from craps_tui.store.skills import MASTERED, SkillRecord, SkillRecords
from craps_tui.training import lessons
from craps_tui.training.drills import lesson_questions
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.plan_drills import make_drill_for_plan
from craps_tui.training.lessons import Chapter
from craps_tui.training.money_chapter import money_chapter, money_exercises
from craps_tui.training.plan import (
    PLAN_NAMES,
    BettingPlan,
    check_minimum_allows_a_plan,
    choose_plan,
    plan_names_allowed_at,
    plan_without_risk_or_cost,
    visit_result_key,
)
from craps_tui.training.practice_visit.report_card import ETIQUETTE_MISTAKES_ALLOWED
from craps_tui.training.rounds import DrillGoal, chapter_quiz_goal, mastery_goal
from craps_tui.training.skills import DrillName, drill_label

DEFAULT_COURSE_SETUP = Setup(lessons.LESSON_RULES, 300 * DOLLAR, "A typical table")
_PLAN_PREFERENCE = "course_plan"


class CourseStep(StrEnum):
    """One of the seven steps of the course. Each value is the step's name in JSON output."""

    GAME = "The game"
    MONEY = "The money"
    AMOUNTS = "Amounts"
    PAYOUTS = "Payouts"
    BY_HAND = "Chips by hand"
    GUIDED_VISIT = "A guided visit"
    VISIT_ALONE = "A visit alone"

    @property
    def drill(self) -> DrillName:
        """The drill name that the player's answers on this step are saved under."""
        return DrillName[self.name]

    @property
    def label(self) -> str:
        """The title that the player sees."""
        return drill_label(self.drill)

    @property
    def is_practice_visit(self) -> bool:
        return self in (CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE)


_ABOUT = {
    CourseStep.GAME: "the rules, and the three best bets",
    CourseStep.MONEY: "what it costs, and a plan you can afford",
    CourseStep.AMOUNTS: "how much to put on each bet in your plan",
    CourseStep.PAYOUTS: "how much your bets win",
    CourseStep.BY_HAND: "counting out chips and putting them down",
    CourseStep.GUIDED_VISIT: "a short casino visit, with hints",
    CourseStep.VISIT_ALONE: "a short casino visit, with no help",
}
_IN_A_ROW = (
    f"To pass, get {MASTERED} right answers in a row on each topic. The questions cover only the bets in your plan."
)
PASS_MARKS = {
    CourseStep.GAME: "To pass, get 8 of the lesson's 10 questions right. You can try any that you miss again.",
    CourseStep.MONEY: "To pass, read a short chapter and get 4 of its 5 questions right.",
    CourseStep.AMOUNTS: _IN_A_ROW,
    CourseStep.PAYOUTS: _IN_A_ROW,
    CourseStep.BY_HAND: _IN_A_ROW,
    CourseStep.GUIDED_VISIT: "To pass, follow your plan on most rolls, and speak up only when the dealer pays you "
    "the wrong amount.",
    CourseStep.VISIT_ALONE: "To pass, follow your plan on every roll, count every payout correctly, and make no "
    f"costly mistakes and at most {ETIQUETTE_MISTAKES_ALLOWED} etiquette mistakes.",
}
"""What it takes to pass each step, in words."""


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
    def is_complete(self) -> bool:
        return self.next_step is None

    def __str__(self) -> str:
        return "Ready for a real table" if self.is_complete else f"{self.steps_done} of {len(self.steps)} steps done"


class Course:
    """One player's course: their table, bankroll and betting plan, and their progress on each step."""

    def __init__(self, setup: Setup, records: SkillRecords, plan: BettingPlan | None = None) -> None:
        """Set up the course. If no `plan` is given, the betting plan is calculated the first time that it is needed."""
        self.setup, self.records, self._plan = setup, records, plan
        self._money_chapter: Chapter | None = None
        self._calculating = RLock()  # a second thread waits for the first one's result instead of repeating the work
        self._goals: dict[CourseStep, DrillGoal] = {}

    def __str__(self) -> str:
        return f"a {dollars(self.setup.rules.minimum)} table with {dollars(self.setup.bankroll)}"

    @property
    def is_plan_ready(self) -> bool:
        """Whether the betting plan has already been worked out, so that reading `plan` takes no time."""
        return self._plan is not None

    @property
    def plan(self) -> BettingPlan:
        """The betting plan that suits this table and bankroll. The first use can take a second or more."""
        if self._plan is None:
            with self._calculating:
                self._plan = self._plan or choose_plan(self.setup.rules, self.setup.bankroll)
        return self._plan

    @property
    def money_chapter(self) -> Chapter:
        """The chapter on what the player's plan costs. The first use can take a few seconds."""
        if self._money_chapter is None:
            with self._calculating:
                self._money_chapter = self._money_chapter or money_chapter(self.plan)
        return self._money_chapter

    def goal(self, step: CourseStep) -> DrillGoal:
        """Return the questions and the pass mark for a step.

        Don't call this for a practice visit, which has neither.
        """
        if step not in self._goals:
            self._goals[step] = self._goal_of(step)
        return self._goals[step]

    def _goal_of(self, step: CourseStep) -> DrillGoal:
        rules = self.setup.rules
        if step is CourseStep.GAME:
            return chapter_quiz_goal(Drill(step.drill, lesson_questions.SKILLS, lessons.LESSON_RULES))
        if step is CourseStep.MONEY:
            return chapter_quiz_goal(Drill(step.drill, money_exercises(self.plan), rules))
        whole_drill = None if step is CourseStep.BY_HAND else mastery_goal(make_drill(step.drill, rules))
        return mastery_goal(make_drill_for_plan(step.drill, self.plan), whole_drill)

    @property
    def has_begun_plan_based_steps(self) -> bool:
        """Whether the player has begun any step after the first. Those steps all depend on their betting plan."""
        return any(self._is_begun(step) for step in CourseStep if step is not CourseStep.GAME)

    @property
    def can_report_progress_quickly(self) -> bool:
        """Whether `progress` will return immediately, without the slow calculation of the betting plan."""
        return self.is_plan_ready or not self.has_begun_plan_based_steps

    def progress(self) -> CourseProgress:
        """Return the player's progress on every step."""
        return CourseProgress(tuple(map(self._step_progress, CourseStep)))

    def _is_begun(self, step: CourseStep) -> bool:
        """Return whether the player has any saved answers for this step."""
        return any(drill == step.drill for drill, _ in self.records)

    def _step_progress(self, step: CourseStep) -> StepProgress:
        if step.is_practice_visit:
            return self._visit_progress(step)
        if not self._is_begun(step):
            return StepProgress(step, False, _ABOUT[step])
        goal = self.goal(step)
        if goal.is_met(self.records):
            return StepProgress(step, True, self._plan_in_brief() if step is CourseStep.MONEY else _ABOUT[step])
        passed = f"{goal.skills_passed(self.records)} of {pluralize(len(goal.skills), 'topic')} passed"
        if goal.is_chapter_quiz:
            return StepProgress(step, False, f"{passed}, and you need {goal.skills_needed}")
        answers = pluralize(sum(goal.answers_needed(self.records).values()), "right answer")
        return StepProgress(step, False, f"{passed}, {answers} to go" if len(goal.skills) > 1 else f"{answers} to go")

    def _plan_in_brief(self) -> str:
        plan = self.plan
        if not plan.is_affordable:
            return f"bring {dollars(plan.bankroll_needed)}, or find a cheaper table"
        return f"plan: {plan.description_text.removeprefix('the ')}"

    def _visit_progress(self, step: CourseStep) -> StepProgress:
        """Return whether the player has passed this practice visit with their current plan and table minimum.

        Passing the solo visit also counts as passing the guided visit.
        """
        shown_by = [each for each in dict.fromkeys((step, CourseStep.VISIT_ALONE)) if self._is_begun(each)]
        records = [
            self.records.get((each.drill, visit_result_key(self.plan.strategy, self.setup.rules)), SkillRecord())
            for each in shown_by
        ]
        return StepProgress(step, any(record.correct for record in records), _ABOUT[step])


def load_course_setup(profile: Profile) -> Setup | None:
    """Return the table and bankroll that the player chose for the course, or None if they have not chosen."""
    try:
        setup = load_setup(profile.preference("course"), None)
        check_minimum_allows_a_plan(setup.rules)
        return setup._replace(bankroll=parse_bankroll(str(setup.bankroll // DOLLAR)))
    except (*DECODE_ERRORS, Refusal):  # never given, or damaged
        return None


def save_course_setup(profile: Profile, setup: Setup) -> None:
    """Save the course's table and bankroll in the player's preferences."""
    profile.save_preference("course", dump_setup(Setup(setup.rules, setup.bankroll, setup.title)))
    profile.save_preference(_PLAN_PREFERENCE, None)


def save_course_plan(profile: Profile, course: Course) -> None:
    """Save the name of the player's betting plan, so that their progress can be shown without recalculating it."""
    if course.has_begun_plan_based_steps:
        profile.save_preference(_PLAN_PREFERENCE, course.plan.strategy.name)


def saved_progress(profile: Profile) -> CourseProgress:
    """Return the player's progress quickly, using the saved name of their betting plan instead of calculating it.

    If no name has been saved, use the plan for which they have finished the most steps.
    """
    setup, saved = load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.preference(_PLAN_PREFERENCE)
    names = [name for name in PLAN_NAMES if name == saved] or plan_names_allowed_at(setup.rules)
    plans = (plan_without_risk_or_cost(name, setup.rules, setup.bankroll) for name in names)
    return max((Course(setup, profile.records, plan).progress() for plan in plans), key=lambda each: each.steps_done)
