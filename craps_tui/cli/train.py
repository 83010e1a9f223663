"""`craps train`: lessons and drills on the felt, in plain text, or as a worksheet."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import click
from click.shell_completion import CompletionItem

from craps_tui.cli import completion, options
from craps_tui.cli.flags import Flags, UsageError, tell
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.cli.plain_drill import in_words, play_round
from craps_tui.cli.screen import why_no_screen
from craps_tui.play.game import Game, Setup
from craps_tui.rules.prose import did_you_mean, listed, quoted
from craps_tui.rules.refusal import Refusal
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile
from craps_tui.store.strategy_files import load_strategy
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.drills.question import Question
from craps_tui.training.rehearsal.visit import USUAL_PLAN
from craps_tui.training.rounds import ROUND_LENGTH, Round, worksheet

_OTHERS = ("strategy", "lesson", "rehearsal", "progress")
_LONGEST_PACE = 600


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_PACE:
            return float(text)
    raise click.BadParameter(f"give seconds, above 0 and up to {_LONGEST_PACE}, not {quoted(text)}.")


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    if not (words := context.params.get("words")):
        return completion.among((*DRILLS, *_OTHERS), typed)
    return completion.strategies(context, parameter, typed) if words in [("strategy",), ("rehearsal",)] else []


@options.command("craps train payouts --table fifteen-dollar")
@click.argument("words", nargs=-1, metavar="[DRILL]", shell_complete=_complete)
@options.table
@options.seed
@click.option("--plain", is_flag=True, help="Ask in plain text, without the felt.")
@options.as_json
@click.option(
    "--count",
    type=options.whole(1, 100_000),
    default=ROUND_LENGTH,
    metavar="K",
    help="Questions in a round or a worksheet (default 10).",
)
@click.option("--level", type=options.whole(1, 3), metavar="N", help="Stay at one level, from 1 to 3.")
@click.option("--pace", type=_seconds, metavar="SECONDS", help="In a rehearsal, how long the dice stay in the middle.")
@options.no_save
def main(
    words: tuple[str, ...], plain: bool, as_json: bool, count: int, level: int | None, pace: float | None, **given: Any
) -> int:
    """Practice: a first lesson, drills, and a rehearsal.

    DRILL is placement, amounts, payouts, rules, strategy NAME, lesson, rehearsal [PLAN] or progress.
    """
    is_rehearsal = words[:1] == ("rehearsal",)
    if pace and not is_rehearsal:
        raise UsageError('--pace is for a rehearsal: "craps train rehearsal --pace 12".')
    if is_rehearsal and given["table"] is None:
        given["table"] = "fifteen-dollar"
    setup = Flags(**given).setup
    name, drill = _choose(words, setup)
    plan = load_strategy((*words, USUAL_PLAN)[1], setup.rules) if is_rehearsal else None
    chance = random.Random(given["seed"])
    if as_json:
        if not drill:
            raise UsageError(f"A worksheet needs a drill: {listed(DRILLS, 'or')}.")
        for question in worksheet(drill, count, chance, level):
            print_json(_as_json(drill, question))
        return 0
    plain = plain or bool(why_no_screen())
    if plain and not drill and name != "progress":
        return _list_drills(name)
    home = None if given["no_save"] else Home()
    profile = Profile(home, chance=chance)

    def new_round(drill: Drill) -> Round:
        return Round(drill, profile.records, profile.save_record, chance, count, level)

    if not plain:
        from craps_tui.tui.app import TableApp
        from craps_tui.tui.screens.practice import Practice

        practice = Practice(setup, profile, new_round)
        first = partial(practice.rehearsal, setup.rules, plan, pace) if plan else partial(practice.screen, name, drill)
        TableApp(Game(setup), profile, first).run()
    elif drill:
        play_round(new_round(drill))
    else:
        from craps_tui.reports.practice import progress_report

        console().print(progress_report(profile.records, setup.rules))
    if home:
        tell(*home.notices, *filter(None, [home.trouble]))
        home.close()
    return 0


def _choose(words: Sequence[str], setup: Setup) -> tuple[str, Drill | None]:
    name, *rest = words or [""]
    if words and name not in (*DRILLS, *_OTHERS):
        hint = did_you_mean(name, (*DRILLS, *_OTHERS), f"Choose {listed((*DRILLS, *_OTHERS), 'or')}.")
        raise UsageError(f"There is no drill named {quoted(name)}. {hint}")
    if len(rest) not in {"strategy": (1,), "rehearsal": (0, 1)}.get(name, (0,)):
        raise UsageError('Name one drill, as in "craps train payouts" or "craps train strategy iron-cross".')
    if name not in (*DRILLS, "strategy"):
        return name, None
    drill = StrategyDrill(load_strategy(rest[0], setup.rules), setup.rules) if rest else make_drill(name, setup.rules)
    try:
        drill.skills(1)
    except Refusal as no_room:
        raise UsageError(str(no_room)) from None
    return name, drill


def _list_drills(name: str) -> int:
    if name:
        raise UsageError(f'The {name} needs a full-screen terminal. "craps train rules" is a good start in plain text.')
    for drill, (about, _) in DRILLS.items():
        print(f"craps train {drill:<14} {about}")
    print(f"craps train {'strategy NAME':<14} Make a strategy's bets, roll by roll.")
    print(f"craps train {'progress':<14} Your mastery of each skill.")
    return 0


def _as_json(drill: Drill, question: Question) -> dict[str, object]:
    answer: object = question.answer_text
    if isinstance(question.answer, int):
        answer = in_dollars(question.answer)
    elif question.to_place:
        answer = list(map(str, question.to_place.changes))
    return {
        "drill": drill.name,
        "prompt": in_words(question),
        "setup": [str(action) for action in (*question.setup, question.roll) if action],
        "answer": answer,
        "why": " ".join(question.why),
        "skill": question.skill,
        "level": question.level,
    }
