"""The course without a screen: where a player stands, their card, and the lesson."""

from dataclasses import replace

from craps_tui.cli.flags import Flags, UsageError, tell
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.cli.plain_lesson import course_in_words, play_lesson
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.rule_types import BadRule
from craps_tui.store.profile import Profile
from craps_tui.training.course import USUAL_SETUP, Course, Readiness
from craps_tui.training.drills.catalog import DRILLS
from craps_tui.training.plan import Plan, check_minimum
from craps_tui.training.pocket_card import pocket_card
from craps_tui.training.saved_course import course_setup, remember_course

_MORE = {
    "lesson": "The game and the money, with their questions.",
    "strategy NAME": "Make a strategy's bets, roll by roll.",
    "card": "Your plan on one page, for your pocket.",
    "progress": "Your mastery of each skill.",
}


def course_for(name: str, flags: Flags, profile: Profile) -> Course:
    """At the table and with the money that the player gave before, but for what the flags say.

    The course and its lesson remember those flags. A card or a report is only a look.
    """
    setup, given = course_setup(profile) or USUAL_SETUP, flags.given
    if given.table or given.rules:
        try:
            check_minimum(rules := replace(setup.rules, **flags.rules))
            setup = setup._replace(rules=rules, title=flags.title if given.table else "House rules")
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        except Refusal as too_high:
            if name == "card":
                raise UsageError(str(too_high)) from None
            tell(str(too_high))
    setup = setup._replace(bankroll=given.bankroll or setup.bankroll)
    if name in ("", "lesson") and (given.table or given.rules or given.bankroll):
        remember_course(profile, setup)
    return Course(setup, profile.records)


def print_course(name: str, course: Course, profile: Profile, as_json: bool) -> None:
    if name == "card" and as_json:
        print_json(_card(course.plan))
    elif name == "card":
        print(*pocket_card(course.plan), sep="\n")
    elif as_json:
        print_json(_progress(course.verdict()))
    elif name == "lesson":
        play_lesson(course, profile)
    elif name == "progress":
        from craps_tui.reports.practice import progress_report

        print(*course_in_words(course), "", sep="\n")
        console().print(progress_report(course))
    else:
        print(*course_in_words(course), "", sep="\n")
        for command, about in ({drill: about for drill, (about, _) in DRILLS.items()} | _MORE).items():
            print(f"craps train {command:<14} {about}")


def _card(plan: Plan) -> dict[str, object]:
    return {
        "plan": plan.strategy.name if plan.fits else None,
        "broke": plan.broke,
        "cost_per_hour": round(plan.cost_per_hour / DOLLAR, 2),
        "bring": in_dollars(plan.bring),
    }


def _progress(verdict: Readiness) -> dict[str, object]:
    steps = [{"name": step, "done": is_done} for step, is_done, _ in verdict.standings]
    return {"ready": verdict.is_ready, "next": verdict.next, "steps": steps}
