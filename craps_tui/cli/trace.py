"""`craps lab --trace`, which prints one session of a strategy turn by turn."""

from collections.abc import Iterator

from craps_tui.cli.output import cents_to_dollars, print_json
from craps_tui.game.dice_source import DiceSource, OutOfDice
from craps_tui.game.game import Setup
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import signed_dollars
from craps_tui.rules.prose import printable
from craps_tui.strategy.runner import SessionLimits, SessionRoll, play_session
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import StrategyTurnResult

_ENDINGS = {
    "rolls": "The session is over.",
    "goal": "The strategy reached its goal.",
    "stop": "The strategy stops here, without making this turn's bets.",
    "broke": "The strategy is broke: it can't afford this turn's bets.",
}


def print_trace(strategy: Strategy, setup: Setup, run: SessionLimits, as_json: bool) -> None:
    """Play one session of a strategy, and print each turn and roll."""
    ended = None
    for number, played in enumerate(play_session(strategy, setup.rules, run, _throws(setup.dice)), 1):
        if as_json and played.throw:
            print_json(_as_json(number, played))
        elif not as_json:
            print(*map(printable, _as_text(number, played, ends=played.after.ended != ended)), sep="\n")
        ended = played.after.ended


def _throws(dice: DiceSource) -> Iterator[Throw]:
    try:
        while True:
            throw, dice = dice.throw()
            yield throw
    except OutOfDice:
        return


def _variables(played: SessionRoll) -> dict[str, int]:
    names = (name for name, _ in played.after.strategy.variables)
    return dict(zip(names, played.after.moment.memory.variables, strict=True))


def _as_json(number: int, played: SessionRoll) -> dict[str, object]:
    turn, throw, after = played
    made = turn.calls if turn else ()
    return {
        "roll": number,
        "rules": [rule.line for rule in turn.fired] if turn else [],
        "calls": [] if after.ended else [str(combine_changes(each.changes)) for each in made if each.changes],
        "refused": [{"call": each.call.text, "error": each.refusal} for each in made if each.refusal],
        "dice": throw and [throw.first, throw.second],
        "net": cents_to_dollars(after.table.net),
        "variables": _variables(played),
        **({"ended": after.ended} if after.ended else {}),
    }


def _rules_fired(turn: StrategyTurnResult) -> Iterator[str]:
    for rule in turn.fired:
        yield f"  line {rule.line}: {rule.text}"
        for made in (each for each in turn.calls if each.rule is rule):
            if made.changes:
                yield f"    {combine_changes(made.changes)}"
            elif made.refusal:
                yield f"    refused, {made.call.text}: {made.refusal}"


def _as_text(number: int, played: SessionRoll, ends: bool) -> Iterator[str]:
    turn, throw, after = played
    yield f"Roll {number}{', finishing the remaining bets' if after.ended else ''}" if throw else "The end"
    if turn:
        yield from _rules_fired(turn)
    if ends and after.ended:
        yield f"  {_ENDINGS[after.ended]}"
    dice = f"{throw.first} + {throw.second} = {throw.total}, " if throw else ""
    yield f"  {dice}net {signed_dollars(after.table.net)}" + "".join(
        f", {n} = {v}" for n, v in _variables(played).items()
    )
