"""The questions from the lesson's first chapters, asked again with different numbers."""

from dataclasses import replace
from functools import partial

from craps_tui.game.chips import COLORS
from craps_tui.rules.actions import BetStatusChange, Roll
from craps_tui.rules.amounts import current_payout
from craps_tui.rules.catalog import BetId, make_bet_id
from craps_tui.rules.money import CHIPS, DOLLAR, dollars
from craps_tui.rules.payouts import rounded_win
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.question import DrillQuestion
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, Skill

_SIX_AND_EIGHT = PLACE_NUMBERS[Skill.PLACE_6_8]


def _paid(
    builder: QuestionBuilder, roll: Roll, what: str = "How much do you win?", only: BetId | None = None
) -> DrillQuestion:
    return builder.make_payout_question(f"The roll is {roll.throw.total}. {what}", roll, only)


def _counting(builder: QuestionBuilder) -> DrillQuestion:
    counts = {chip: builder.chance.randint(1, 4) for chip in reversed(CHIPS[:3])}
    chips = join_words(pluralize(count, f"{COLORS[chip]} chip") for chip, count in counts.items())
    total = sum(chip * count for chip, count in counts.items())
    sums = " + ".join(dollars(chip * count) for chip, count in counts.items())
    return builder.make_question(f"How much are {chips} worth?", total, f"{sums} = {dollars(total)}.")


def _pass_line(builder: QuestionBuilder) -> DrillQuestion:
    point = builder.pick_box_number()
    return _paid(builder, builder.pick_roll(point), only=builder.make_line_bet_with_point("pass", point))


def _odds(builder: QuestionBuilder, numbers: tuple[int, ...], with_flat: bool = False) -> DrillQuestion:
    point = builder.pick_box_number(numbers)
    odds = builder.add_random_odds(builder.make_line_bet_with_point("pass", point))
    if with_flat:
        return _paid(builder, builder.pick_roll(point), "How much do your Pass line bet and your odds win together?")
    return _paid(builder, builder.pick_roll(point), "How much do your odds win, not counting your Pass line bet?", odds)


def _place_6_or_8(builder: QuestionBuilder, is_with_both: bool = False) -> int:
    """Place the 6, the 8 or both, and return the number to ask about."""
    builder.set_point(builder.pick_box_number((4, 5, 9, 10)))
    number = builder.pick(_SIX_AND_EIGHT)
    for each in _SIX_AND_EIGHT if is_with_both else [number]:
        builder.bet(make_bet_id("place", each))
    return number


def _place(builder: QuestionBuilder, is_with_both: bool = False) -> DrillQuestion:
    return _paid(builder, builder.pick_roll(_place_6_or_8(builder, is_with_both)))


def _pressed(builder: QuestionBuilder) -> DrillQuestion:
    bet = make_bet_id("place", number := _place_6_or_8(builder))
    stake = builder.bet(bet, builder.table.stake(bet))
    question = _paid(builder, builder.pick_roll(number))
    return replace(
        question, prompt=f"You pressed (doubled) your {dollars(stake)} bet on the {number}. {question.prompt}"
    )


def _off(builder: QuestionBuilder) -> DrillQuestion:
    number = builder.pick(_SIX_AND_EIGHT)
    builder.make_line_bet_with_point("pass", number)
    builder.bet(bet := make_bet_id("place", number))
    builder.play(BetStatusChange("off", (bet,)))
    question = _paid(
        builder, builder.pick_roll(number), f"Your Place bet on the {number} is off. How much do you win in total?"
    )
    return replace(question, explanation=("A bet that is off can't win or lose.", *question.explanation))


def _for_one(builder: QuestionBuilder) -> DrillQuestion:
    hardways = {number: current_payout(builder.table, make_bet_id("hard", number)) for number in (4, 6, 8, 10)}
    number = builder.pick([number for number, outcome in hardways.items() if outcome.odds.denominator == 1])
    bet, stake = make_bet_id("hard", number), builder.chance.randint(2, 9) * DOLLAR
    to_one, win = int(hardways[number].odds), rounded_win(hardways[number], stake, builder.rules)
    text = (
        f'Some tables say that the hard {number} pays "{to_one + 1} for 1". How much does a {dollars(stake)} bet win?'
    )
    why = f"{to_one + 1} for 1 is the same as {to_one} to 1, so {dollars(stake)} wins {dollars(win)}."
    return builder.make_question(text, win, why, spot=bet)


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
