"""The questions of the lesson's first chapters, with other numbers."""

from dataclasses import replace
from functools import partial

from craps_tui.game.chips import COLORS
from craps_tui.rules.actions import Order, Roll
from craps_tui.rules.amounts import outcome_at
from craps_tui.rules.catalog import BetId, bet_on
from craps_tui.rules.money import CHIPS, DOLLAR, dollars
from craps_tui.rules.payouts import rounded_win
from craps_tui.rules.prose import counted, listed
from craps_tui.training.drills.drill import DrillScene, Exercise
from craps_tui.training.drills.question import Question
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, Skill

_SIX_AND_EIGHT = PLACE_NUMBERS[Skill.PLACE_6_8]


def _paid(scene: DrillScene, roll: Roll, what: str = "What are you paid?", only: BetId | None = None) -> Question:
    return scene.ask_what_is_paid(f"The roll is {roll.throw.total}. {what}", roll, only)


def _counting(scene: DrillScene) -> Question:
    counts = {chip: scene.chance.randint(1, 4) for chip in reversed(CHIPS[:3])}
    chips = listed(counted(count, COLORS[chip]) for chip, count in counts.items())
    total = sum(chip * count for chip, count in counts.items())
    sums = " + ".join(dollars(chip * count) for chip, count in counts.items())
    return scene.ask(f"How much are {chips}?", total, f"{sums} is {dollars(total)}.")


def _pass_line(scene: DrillScene) -> Question:
    point = scene.number()
    return _paid(scene, scene.throw(point), only=scene.flat_on("pass", point))


def _odds(scene: DrillScene, numbers: tuple[int, ...], with_flat: bool = False) -> Question:
    point = scene.number(numbers)
    odds = scene.some_odds(scene.flat_on("pass", point))
    if with_flat:
        return _paid(scene, scene.throw(point), "What are you paid in all, for the flat bet and its odds?")
    return _paid(scene, scene.throw(point), "What are your odds paid, without the flat bet?", odds)


def _placed(scene: DrillScene, is_with_both: bool = False) -> int:
    """Place the 6, the 8 or both, and give the number to ask about."""
    scene.set_point(scene.number((4, 5, 9, 10)))
    number = scene.pick(_SIX_AND_EIGHT)
    for each in _SIX_AND_EIGHT if is_with_both else [number]:
        scene.bet(bet_on("place", each))
    return number


def _place(scene: DrillScene, is_with_both: bool = False) -> Question:
    return _paid(scene, scene.throw(_placed(scene, is_with_both)))


def _pressed(scene: DrillScene) -> Question:
    bet = bet_on("place", number := _placed(scene))
    stake = scene.bet(bet, scene.table.stake(bet))
    question = _paid(scene, scene.throw(number))
    return replace(question, prompt=f"You have pressed your {dollars(stake)} {number}, to double it. {question.prompt}")


def _off(scene: DrillScene) -> Question:
    number = scene.pick(_SIX_AND_EIGHT)
    scene.flat_on("pass", number)
    scene.bet(bet := bet_on("place", number))
    scene.do(Order("off", (bet,)))
    question = _paid(scene, scene.throw(number), f"You have called your Place {number} off. What are you paid in all?")
    return replace(question, why=("A bet that is off is not in play.", *question.why))


def _for_one(scene: DrillScene) -> Question:
    hardways = {number: outcome_at(scene.table, bet_on("hard", number)) for number in (4, 6, 8, 10)}
    number = scene.pick([number for number, outcome in hardways.items() if outcome.odds.denominator == 1])
    bet, stake = bet_on("hard", number), scene.chance.randint(2, 9) * DOLLAR
    to_one, win = int(hardways[number].odds), rounded_win(hardways[number], stake, scene.rules)
    text = f'Some tables print "{to_one + 1} for 1" on the hard {number}. What do you win on {dollars(stake)}?'
    why = f"{to_one + 1} for 1 is {to_one} to 1, so {dollars(stake)} wins {dollars(win)}."
    return scene.ask(text, win, why, spot=bet)


SKILLS = {
    Skill.COUNTING: Exercise(_counting),
    Skill.PASS_LINE: Exercise(_pass_line),
    **{skill: Exercise(partial(_odds, numbers=ODDS_NUMBERS[skill])) for skill in (Skill.ODDS_4_10, Skill.ODDS_5_9)},
    Skill.PLACE_6_8: Exercise(_place),
    Skill.PRESSING: Exercise(_pressed),
    Skill.BETS_OFF: Exercise(_off),
    Skill.FOR_ONE: Exercise(_for_one),
    Skill.BOTH_PLACED: Exercise(partial(_place, is_with_both=True)),
    Skill.FLAT_AND_ODDS: Exercise(partial(_odds, numbers=(), with_flat=True)),
}
