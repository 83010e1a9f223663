"""The payouts drill: a layout and a roll; say what is paid."""

from contextlib import suppress
from functools import partial

from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import SPOTS, bet_on
from craps_tui.rules.dice import THROWS
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.payouts import field_outcome
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.training.drills.drill import DrillScene, Exercise
from craps_tui.training.drills.explanations import vig_rounding
from craps_tui.training.drills.question import Question
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, Skill

_PROPS = ("hard-4", "hard-6", "hard-8", "hard-10", "any-7", "any-craps", "two", "three", "yo", "twelve")
_SPLITS = ("horn", "c-and-e", "horn-high-11", "horn-high-12", "horn-high-2", "world", "hi-lo")
_MOST_WINNERS = 5


def _ask(scene: DrillScene, roll: Roll | None = None) -> Question:
    """Ask about this roll, or about any that wins something."""
    throws = [roll.throw] if roll else scene.chance.sample(THROWS, len(THROWS))
    throw = next((each for each in throws if 0 < len(scene.wins_on(Roll(each))) <= _MOST_WINNERS), None)
    if throw is None:
        raise NotAllowed("Nothing wins.")
    bets = [bet.spot.kind for bet in scene.table.bets]
    in_all = " in all" if len(bets) > 1 else ""
    text = f"The roll is {throw.first}-{throw.second}. What are you paid{in_all}, not counting stakes?"
    if kinds.BUY in bets:
        text += f" A Buy's vig, {vig_rounding(scene.rules)}, comes out of its win."
    if kinds.PLACE in bets and scene.rules.auto_buy:
        text += f" A Place bet is paid as a Buy if that is more, with the vig {vig_rounding(scene.rules)}."
    if kinds.LAY in bets:
        text += f" A Lay's vig {'comes out of its win' if scene.rules.vig == 'on-win' else 'is already paid'}."
    if kinds.FIELD in bets and throw.total in (2, 12):
        text += f" This Field pays {field_outcome(throw.total, scene.rules).ratio} on the {throw.total}."
    return scene.ask_what_is_paid(text, Roll(throw))


def _number_bet(scene: DrillScene, family: str, numbers: tuple[int, ...] = ()) -> Question:
    scene.set_point()
    number = scene.number_for(family, numbers)
    bet = bet_on(family, number)
    improper = scene.pick([0, 0, 0, DOLLAR, 2 * DOLLAR]) if scene.level == 3 and family == "place" else 0
    scene.bet(bet, scene.amount(bet) + improper)
    return _ask(scene)


def _with_odds(scene: DrillScene, numbers: tuple[int, ...], dont: bool = False) -> Question:
    line = scene.line(dont)
    scene.some_odds(scene.flat_on(line, scene.number(numbers)))
    return _ask(scene)


def _one_of(scene: DrillScene, bets: tuple[str, ...]) -> Question:
    scene.set_point()
    scene.bet(bet := scene.pick(bets))
    return _ask(scene, scene.throw(scene.pick([2, 12])) if bet == "field" and scene.level > 1 else None)


def _busy(scene: DrillScene) -> Question:
    flats = [scene.flat_on(scene.pick(["pass", "pass", "pass", "dont-pass"]), scene.number())]
    flats.append(scene.flat_on("dont-come" if SPOTS[flats[0]].kind.dont else "come", scene.number()))
    for flat in flats if scene.rules.odds != "none" else ():
        scene.some_odds(flat)
    numbers = scene.chance.sample(scene.rules.numbers, scene.level + 1)
    extras = [bet_on(scene.pick(["place", "place", "place", "buy"]), n) for n in numbers]
    extras += ["field", scene.pick(_PROPS), *([scene.pick(_SPLITS), "come"] if scene.level == 3 else [])]
    for bet in extras:
        with suppress(Refusal):
            scene.bet(bet)
    return _ask(scene)


SKILLS = {
    **{
        skill: Exercise(partial(_number_bet, family="place", numbers=numbers), 1 if 6 in numbers else 2)
        for skill, numbers in PLACE_NUMBERS.items()
    },
    **{skill: Exercise(partial(_with_odds, numbers=numbers)) for skill, numbers in ODDS_NUMBERS.items()},
    Skill.FIELD: Exercise(partial(_one_of, bets=("field",)), 2),
    Skill.PROPS: Exercise(partial(_one_of, bets=_PROPS), 2),
    Skill.BUY: Exercise(partial(_number_bet, family="buy"), 2),
    Skill.LAY: Exercise(partial(_number_bet, family="lay"), 2),
    Skill.LAID_ODDS: Exercise(partial(_with_odds, numbers=(), dont=True), 2),
    Skill.SPLITS: Exercise(partial(_one_of, bets=_SPLITS), 2),
    Skill.BUSY: Exercise(_busy, 2),
}
