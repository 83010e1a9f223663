"""`craps train`: lessons and drills, in the full-screen app, in plain text, or as a JSON worksheet."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import click
from click.shell_completion import CompletionItem

from craps_tui.cli import completion, options
from craps_tui.cli.course import drill_if_next_course_step, load_course_with_flags, run_course_command
from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.cli.output import cents_to_dollars, print_json
from craps_tui.cli.plain_quiz import AnswerReader, InputEnded, run_round
from craps_tui.cli.screen import reason_full_screen_unavailable
from craps_tui.files.strategy_files import load_strategy
from craps_tui.files.table_files import built_in_table_path
from craps_tui.game.game import CrapsGame
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import did_you_mean, join_words, quoted
from craps_tui.rules.refusal import Refusal
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.strategy.built_in import load_built_in_strategy
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.course import Course
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import DrillQuestion
from craps_tui.training.drills.strategy_drill import StrategyDrill
from craps_tui.training.practice_visit.visit import DEFAULT_VISIT_STRATEGY
from craps_tui.training.rounds import DEFAULT_ROUND_LENGTH, DrillRound, worksheet_questions

_DRILL_FLAGS = "seed plain as_json count level"
_MODES = {
    "lesson": ("Learn the game by playing it.", "bankroll seed plain"),
    "placement": ("Practice putting the right chips in the right spot.", _DRILL_FLAGS),
    "amounts": ("Practice working out how much to bet.", _DRILL_FLAGS),
    "payouts": ("Practice working out how much you win.", _DRILL_FLAGS),
    "rules": ("Learn what you can do with each bet.", _DRILL_FLAGS),
    "strategy NAME": ("Practice making a strategy's bets, roll by roll.", _DRILL_FLAGS),
    "rehearsal [PLAN]": ("Play a practice visit to a casino, following the strategy PLAN.", "seed pace"),
    "card": ("Print your plan on one page.", "bankroll as_json"),
    "progress": ("See which skills you've mastered.", "bankroll plain as_json"),
}
"""What each mode does, and the flags that it uses besides --table, --rule and --no-save."""
_MODE_NAMES = {usage.split()[0]: usage for usage in _MODES}


class TrainCommand(click.Command):
    """The `train` command, whose help lists its modes, or else describes just the mode that was named."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        given = self.make_parser(context).parse_args(args[:])[0]
        words = given.get("words")
        if (
            set(args) & set(context.help_option_names)
            and isinstance(words, tuple)
            and set(words[:1]) & set(_MODE_NAMES)
        ):
            about, flags = _MODES[usage := _MODE_NAMES[words[0]]]
            params = [it for it in self.params if it.name in (*flags.split(), "table", "rules", "no_save")]
            mode = click.Command(usage, params=params, help=about)
            click.echo(mode.get_help(click.Context(mode, context.parent, f"train {usage}")))
            context.exit()
        return super().parse_args(context, args)

    def format_help_text(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(context, formatter)
        with formatter.section("Modes"):
            formatter.write_dl([(usage, about) for usage, (about, _) in _MODES.items()])


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    if not (words := context.params.get("words")):
        return completion.matching_names(_MODE_NAMES, typed)
    return completion.complete_strategies(context, parameter, typed) if words in [("strategy",), ("rehearsal",)] else []


@options.command_with_example("craps train payouts --table fifteen-dollar", TrainCommand)
@click.argument("words", nargs=-1, metavar="[MODE]", shell_complete=_complete)
@options.table
@click.option(
    "--bankroll", type=options.parse_whole_dollars, metavar="DOLLARS", help="Your budget for the course (default 300)."
)
@options.seed
@click.option("--plain", is_flag=True, help="Ask questions in plain text, without the table.")
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print one JSON value. For a drill, print one line of JSON per question.",
)
@click.option(
    "--count",
    type=options.integer_range_parser(1, 100_000),
    default=DEFAULT_ROUND_LENGTH,
    metavar="K",
    help="The number of questions to ask (default 10).",
)
@click.option(
    "--level", type=options.integer_range_parser(1, 3), metavar="N", help="Stay at one difficulty level, from 1 to 3."
)
@click.option(
    "--pace",
    type=options.seconds_parser(),
    metavar="SECONDS",
    help="How long you get to bet before each roll of a practice visit.",
)
@options.no_save
def train_command(
    words: tuple[str, ...], plain: bool, as_json: bool, count: int, level: int | None, pace: float | None, **given: Any
) -> int:
    """Learn to play, with lessons and drills.

    With no MODE, this opens a seven-step course that prepares you for a casino. For the flags that one mode uses, run
    "craps train MODE --help".
    """
    is_rehearsal = words[:1] == ("rehearsal",)
    if pace and not is_rehearsal:
        raise UsageError('--pace only applies to a practice visit, as in "craps train rehearsal --pace 12".')
    if is_rehearsal and given["table"] is None:
        given["table"] = str(built_in_table_path("fifteen-dollar"))  # by name, a player's own table could replace it
    flags, chance = Flags(**given), random.Random(given["seed"])
    name, drill = _parse_activity(words, flags)
    if given["bankroll"] and (drill or is_rehearsal):
        raise UsageError("--bankroll only applies to the course, the lesson and the pocket card. Leave it out.")
    if as_json and drill:
        for question in worksheet_questions(drill, count, chance, level):
            print_json(_as_json(drill, question))
        return 0
    if as_json and name not in ("card", "progress"):
        raise UsageError(f"--json prints a worksheet, so name a drill: {join_words(DRILLS, 'or')}.")
    plan = _rehearsal_plan(words[1:], flags.setup.rules) if is_rehearsal else None
    plain = plain or as_json or name == "card" or bool(reason_full_screen_unavailable())
    if plain and is_rehearsal:
        raise UsageError('A practice visit needs a full-screen terminal. For plain text, try "craps train lesson".')
    with _profile(given["no_save"], chance) as profile:
        if drill and not level and (own := drill_if_next_course_step(name, flags, profile)):
            drill, level = own, 1

        def new_round(drill: Drill) -> DrillRound:
            return DrillRound(drill, profile.records, profile.save_record, chance, count, level)

        course = Course(flags.setup, profile.records) if drill or plan else load_course_with_flags(name, flags, profile)
        if plain and drill:
            with suppress(InputEnded):
                run_round(new_round(drill), AnswerReader())
        elif plain:
            run_course_command(name, course, profile, as_json)
        else:
            from craps_tui.tui.app import TableApp
            from craps_tui.tui.screens.drills import DrillScreens
            from craps_tui.tui.screens.practice import PracticeScreens, progress_page

            practice, drills = (
                PracticeScreens(profile, new_round=new_round),
                DrillScreens(course.setup.rules, profile, new_round),
            )
            first: Callable[[], Any] = practice.lesson if name == "lesson" else practice.screen
            if name == "progress":
                first = partial(progress_page, course)
            elif plan:
                first = partial(drills.practice_visit_screen, plan, pace)
            elif drill:
                first = partial(drills.drill_screen, drill)
            TableApp(CrapsGame(course.setup), profile, first).run()
    return 0


@contextmanager
def _profile(no_save: bool, chance: random.Random) -> Iterator[Profile]:
    home = None if no_save else PlayerDatabase()
    try:
        yield Profile(home, chance=chance)
    finally:
        if home:
            home.close()  # closing retries any failed saves, so report problems after it
            print_notices(*home.notices, *filter(None, [home.save_error]))


def _rehearsal_plan(names: Sequence[str], rules: HouseRules) -> Strategy:
    return load_strategy(names[0], rules) if names else load_built_in_strategy(DEFAULT_VISIT_STRATEGY, rules)


def _parse_activity(words: Sequence[str], flags: Flags) -> tuple[str, Drill | None]:
    """Parse the words after `craps train`. Return the activity's name and its `Drill`, or None if it has no drill.

    Raise UsageError if the words are invalid.
    """
    name, *rest = words or [""]
    if words and name not in _MODE_NAMES:
        hint = did_you_mean(name, _MODE_NAMES, f"Choose {join_words(_MODE_NAMES, 'or')}.")
        raise UsageError(f"There is no drill named {quoted(name)}. {hint}")
    if len(rest) not in {"strategy": (1,), "rehearsal": (0, 1)}.get(name, (0,)):
        raise UsageError('Name one drill, as in "craps train payouts" or "craps train strategy iron-cross".')
    if name not in (*DRILLS, "strategy"):
        return name, None
    rules = flags.setup.rules
    drill = StrategyDrill(load_strategy(rest[0], rules), rules) if rest else make_drill(name, rules)
    try:
        drill.skills(1)
    except Refusal as no_room:
        raise UsageError(str(no_room)) from None
    return name, drill


def _as_json(drill: Drill, question: DrillQuestion) -> dict[str, object]:
    answer: object = question.answer_text
    if isinstance(question.answer, int):
        answer = cents_to_dollars(question.answer)
    elif question.bets_to_place:
        answer = list(map(str, question.bets_to_place.changes))
    return {
        "drill": drill.name,
        "prompt": question.describe(),
        "setup": [str(action) for action in (*question.setup, question.roll) if action],
        "answer": answer,
        "why": " ".join(question.explanation),
        "skill": question.skill,
        "level": question.level,
    }
