"""The course's drills, which ask only about the bets in the player's own plan."""

from functools import partial

from craps_tui.game.chips import COLORS, fewest_chips
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import odds_amount_at_multiple
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.training.drills import amounts, lesson_questions, payouts, placement
from craps_tui.training.drills.drill import Drill, Exercise, QuestionBuilder
from craps_tui.training.drills.explanations import explain_odds_multiple
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.plan import BettingPlan
from craps_tui.training.skills import ODDS_NUMBERS, DrillName, Skill


def _chips_still_needed(builder: QuestionBuilder) -> DrillQuestion:
    stake = builder.pick_amount("pass")
    held = builder.pick(range(DOLLAR, stake, DOLLAR))
    chips = join_words(pluralize(count, f"{COLORS[chip]} chip") for chip, count in fewest_chips(held).items())
    text = f"You want to bet {dollars(stake)} on the Pass line, and you're holding {chips}. How much more do you need?"
    why = f"You're holding {dollars(held)}, and {dollars(stake)} - {dollars(held)} = {dollars(stake - held)}."
    return builder.make_question(text, stake - held, why, spot="pass")


def _single_odds(builder: QuestionBuilder, numbers: tuple[int, ...]) -> tuple[Cents, str]:
    """Set up a Pass line bet with a point. Return the amount of single (1x) odds, and a sentence that explains it."""
    builder.make_line_bet_with_point("pass", builder.pick_box_number(numbers))
    return odds_amount_at_multiple(builder.table, "pass-odds", 1), explain_odds_multiple(builder.table, "pass-odds", 1)


def _single_odds_amount(builder: QuestionBuilder, numbers: tuple[int, ...]) -> DrillQuestion:
    stake, why = _single_odds(builder, numbers)
    text = (
        f"You have {dollars(builder.table.stake('pass'))} on the Pass line, and the point is {builder.table.point}. "
        "How much do you bet for single (1x) odds? Round up if needed to win whole dollars."
    )
    return builder.make_question(text, stake, why, spot="pass")


def _single_odds_payout(builder: QuestionBuilder, numbers: tuple[int, ...]) -> DrillQuestion:
    builder.bet("pass-odds", _single_odds(builder, numbers)[0])
    roll = builder.pick_roll(builder.table.point or 0)
    return builder.make_payout_question(f"The roll is {roll.throw.total}. How much do you win in total?", roll)


def _single_odds_by_hand(builder: QuestionBuilder, numbers: tuple[int, ...]) -> DrillQuestion:
    stake, why = _single_odds(builder, numbers)
    text = (
        f"Add single odds to your {dollars(builder.table.stake('pass'))} Pass line bet. "
        "Round up if needed to win whole dollars."
    )
    return builder.make_question(text, ExpectedBets((Wager("pass-odds", stake, to=True),)), why, is_by_hand=True)


_PASS_LINE = {
    DrillName.AMOUNTS: Exercise(_chips_still_needed),
    DrillName.PAYOUTS: lesson_questions.SKILLS[Skill.PASS_LINE],
    DrillName.BY_HAND: placement.BY_HAND_SKILLS[Skill.PASS_LINE],
}
_SINGLE_ODDS = {
    DrillName.AMOUNTS: _single_odds_amount,
    DrillName.PAYOUTS: _single_odds_payout,
    DrillName.BY_HAND: _single_odds_by_hand,
}
_PLACE_BETS = {
    DrillName.AMOUNTS: {skill: amounts.SKILLS[skill] for skill in (Skill.PROPER_6_8, Skill.WHAT_TO_SAY)},
    DrillName.PAYOUTS: {Skill.PLACE_6_8: payouts.SKILLS[Skill.PLACE_6_8]},
    DrillName.BY_HAND: {Skill.PLACE_6_8: placement.BY_HAND_SKILLS[Skill.PLACE_6_8]},
}


def make_drill_for_plan(name: DrillName, plan: BettingPlan) -> Drill:
    """Return a version of the named drill that asks only about the bets in the player's betting plan."""
    skills: dict[Skill, Exercise] = {}
    if name is DrillName.BY_HAND or not plan.has_odds:  # otherwise the questions on odds cover the Pass line
        skills[Skill.PASS_LINE] = _PASS_LINE[name]
    if plan.has_odds:
        skills |= {skill: Exercise(partial(_SINGLE_ODDS[name], numbers=on)) for skill, on in ODDS_NUMBERS.items()}
    if plan.has_place_bets:
        skills |= _PLACE_BETS[name]
    return Drill(name, skills, plan.rules)
