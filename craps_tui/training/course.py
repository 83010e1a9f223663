"""The course: seven steps, and a verdict on whether a player is ready for a real table."""

from enum import StrEnum
from functools import cached_property
from math import ceil
from typing import NamedTuple

from craps_tui.files.rule_values import read_bankroll
from craps_tui.game.game import Setup
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import counted
from craps_tui.rules.refusal import Refusal
from craps_tui.store.codec import UNREADABLE, dump_setup, load_setup
from craps_tui.store.profile import Profile
from craps_tui.training import lessons
from craps_tui.training.drills import lesson_questions, placement
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.money_chapter import money_exercises
from craps_tui.training.plan import Plan, check_minimum, plan_for, visit_name
from craps_tui.training.rounds import Goal, mastery_of, questions_of
from craps_tui.training.schedule import Record, Records
from craps_tui.training.skills import DrillName

USUAL_SETUP = Setup(lessons.RULES, 300 * DOLLAR, "A usual table")
_ANSWERS_A_MINUTE = 4


class Step(StrEnum):
    GAME = "The game"
    MONEY = "The money"
    AMOUNTS = "Amounts"
    PAYOUTS = "Payouts"
    BY_HAND = "Chips by hand"
    GUIDED_VISIT = "A guided visit"
    VISIT_ALONE = "A visit alone"

    @property
    def drill(self) -> DrillName:
        """The name that its answers are recorded under."""
        return DrillName[self.name]

    @property
    def is_a_visit(self) -> bool:
        return self in (Step.GUIDED_VISIT, Step.VISIT_ALONE)

    @property
    def needs_the_felt(self) -> bool:
        return self is Step.BY_HAND or self.is_a_visit


_ABOUT = {
    Step.GAME: "how it is played, and its three best bets",
    Step.MONEY: "what it costs, what to bring, and your plan",
    Step.AMOUNTS: "how much to bet: odds, and the 6 and 8",
    Step.PAYOUTS: "what you are owed: odds, and the 6 and 8",
    Step.BY_HAND: "counting chips out, and where they go",
    Step.GUIDED_VISIT: "two shooters, with the crew prompting you",
    Step.VISIT_ALONE: "two shooters, with no help",
}


class Standing(NamedTuple):
    step: Step
    is_done: bool
    detail: str


class Readiness(NamedTuple):
    standings: tuple[Standing, ...]

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.standings)

    @property
    def next(self) -> Step | None:
        return next((each.step for each in self.standings if not each.is_done), None)

    @property
    def is_ready(self) -> bool:
        return self.next is None

    def __str__(self) -> str:
        return "Ready for a real table" if self.is_ready else f"Not ready yet: {self.done} of {len(self.standings)}"


class Course:
    """One player's course, at their table and with their money. It reads their records as they change."""

    def __init__(self, setup: Setup, records: Records) -> None:
        self.setup, self.records = setup, records
        self._goals: dict[Step, Goal] = {}

    def __str__(self) -> str:
        return f"a {dollars(self.setup.rules.minimum)} table with {dollars(self.setup.bankroll)}"

    @cached_property
    def plan(self) -> Plan:
        return plan_for(self.setup.rules, self.setup.bankroll)

    def goal(self, step: Step) -> Goal:
        """What a step that is not a visit wants."""
        if step not in self._goals:
            self._goals[step] = self._goal_of(step)
        return self._goals[step]

    def _goal_of(self, step: Step) -> Goal:
        rules = self.setup.rules
        if step is Step.GAME:
            return questions_of(Drill(step.drill, lesson_questions.SKILLS, lessons.RULES))
        if step is Step.MONEY:
            return questions_of(Drill(step.drill, money_exercises(self.plan), rules))
        drill = Drill(step.drill, placement.BY_HAND, rules) if step is Step.BY_HAND else make_drill(step.drill, rules)
        return mastery_of(drill)

    def verdict(self) -> Readiness:
        return Readiness(tuple(map(self._standing, Step)))

    def _is_begun(self, step: Step) -> bool:
        """Known without the plan, which takes a moment to work out."""
        return any(drill == step.drill for drill, _ in self.records)

    def _standing(self, step: Step) -> Standing:
        if step.is_a_visit:
            return self._visit(step)
        if not self._is_begun(step):
            return Standing(step, False, _ABOUT[step])
        goal = self.goal(step)
        shown, is_done = f"{goal.shown(self.records)} of {len(goal.skills)}", goal.is_met(self.records)
        if step is Step.MONEY and is_done:
            return Standing(step, True, self._plan_in_brief())
        if step in (Step.GAME, Step.MONEY):
            return Standing(step, is_done, f"{shown} questions right the first time")
        minutes = counted(ceil(sum(goal.wanted(self.records).values()) / _ANSWERS_A_MINUTE), "minute")
        return Standing(step, is_done, _ABOUT[step] if is_done else f"{shown} skills · about {minutes}")

    def _plan_in_brief(self) -> str:
        plan = self.plan
        if not plan.fits:
            return f"{plan.in_words} needs {dollars(plan.bring)} here, or a cheaper table"
        return f"your plan: {plan.in_words}, about {dollars(plan.hourly)} an hour"

    def _visit(self, step: Step) -> Standing:
        """A visit counts for its own plan and minimum, and one made alone shows all that a guided one would."""
        shown_by = [each for each in dict.fromkeys((step, Step.VISIT_ALONE)) if self._is_begun(each)]
        records = [
            self.records.get((each.drill, visit_name(self.plan.strategy, self.setup.rules)), Record())
            for each in shown_by
        ]
        return Standing(step, any(record.correct for record in records), _ABOUT[step])


def course_setup(profile: Profile) -> Setup | None:
    """The table and the money that the player has given the course, if they have."""
    try:
        setup = load_setup(profile.preference("course"), None)
        check_minimum(setup.rules)
        return setup._replace(bankroll=read_bankroll(str(setup.bankroll // DOLLAR)))
    except (*UNREADABLE, Refusal):  # never given, or damaged
        return None


def remember_course(profile: Profile, setup: Setup) -> None:
    profile.remember("course", dump_setup(Setup(setup.rules, setup.bankroll, setup.title)))
