"""The amounts drill, which asks how much to bet: amounts that pay in whole dollars, maximum odds, and total costs."""

from functools import partial

from craps_tui.calls.words import NUMBER_GROUPS
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import bet_unit, maximum_stake, round_up_to_unit
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, make_bet_id
from craps_tui.rules.engine import apply
from craps_tui.rules.legality import check_offered, check_stake
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.payouts import rounded_win
from craps_tui.rules.prose import join_words
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.explanations import (
    explain_cost_with_vig,
    explain_odds_limit,
    explain_why_no_rounding,
    explain_win,
)
from craps_tui.training.drills.placement import describe_place_bet_amounts, place_bet_amounts
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.skills import ODDS_NUMBERS, Skill


def _ask_even_amount(builder: QuestionBuilder, numbers: tuple[int, ...]) -> DrillQuestion:
    builder.set_point()
    bet = make_bet_id("place", builder.pick_box_number(numbers))
    wish = builder.pick_amount(bet) + builder.chance.randrange(DOLLAR, bet_unit(builder.table, bet), DOLLAR)
    stake = round_up_to_unit(builder.table, bet, wish)
    check_stake(builder.table, bet, stake)
    builder.check_not_paid_as_buy(bet, *range(wish, stake + DOLLAR, DOLLAR))
    text = (
        f"You want to place the {SPOTS[bet].number} for about {dollars(wish)}. "
        "Round that up to the next amount that pays in whole dollars. How much do you bet?"
    )
    return builder.make_question(text, stake, explain_why_no_rounding(builder.table, bet, stake), spot=bet)


def _ask_odds_limit(builder: QuestionBuilder, numbers: tuple[int, ...], dont: bool = False) -> DrillQuestion:
    line = builder.pick_line_bet(dont)
    flat = builder.make_line_bet_with_point(line, builder.pick_box_number(numbers))
    odds = ODDS_FOR_FLAT_BET[flat]
    check_offered(SPOTS[odds], builder.rules)
    bet = f"{dollars(builder.table.stake(flat))} {SPOTS[line].name} bet on the {builder.table.number_of(flat)}"
    how = "lay" if dont else "bet"
    text = f"This table allows {builder.rules.odds_in_words}. What is the most you can {how} in odds on your {bet}?"
    return builder.make_question(
        text, maximum_stake(builder.table, odds), explain_odds_limit(builder.table, odds), spot=flat
    )


def _ask_price(builder: QuestionBuilder, family: str) -> DrillQuestion:
    builder.set_point()
    number = builder.pick_number_for_bet_type(family)
    spot = SPOTS[make_bet_id(family, number)]
    stake = builder.pick_amount(spot.id) * builder.chance.randint(1, builder.level)
    [bet] = apply(builder.table, Wager(spot.id, stake))[0].bets
    win = dollars(rounded_win(bet.outcome, stake, builder.rules))
    goal = f"to win {win}" if spot.kind.dont and builder.level > 1 else f"for {dollars(stake)}"
    when = "up front" if bet.vig else "only when you win"
    text = f"You {family} the {number} {goal}. The 5% fee (vig) is charged {when}. How much do you give the dealer?"
    explain = explain_win if spot.kind.dont else explain_why_no_rounding
    why = explain(builder.table, spot.id, stake), explain_cost_with_vig(bet, builder.rules)
    return builder.make_question(text, bet.price, *why, spot=spot.id)


def _ask_group_total(builder: QuestionBuilder) -> DrillQuestion:
    builder.set_point()
    name = builder.pick(list(NUMBER_GROUPS))
    stakes = place_bet_amounts(builder, NUMBER_GROUPS[name], builder.chance.randrange(2 * builder.level))
    for bet, stake in stakes.items():
        check_stake(builder.table, bet, stake)
    first = next(iter(stakes))
    text = (
        f"You place the {join_words(NUMBER_GROUPS[name])} for the same number of units each, "
        f"with {dollars(stakes[first])} on the {SPOTS[first].number}. How much do you give the dealer?"
    )
    return builder.make_question(
        text, sum(stakes.values()), describe_place_bet_amounts(stakes), f'Say "{dollars(sum(stakes.values()))} {name}".'
    )


def _ask_what_to_say(builder: QuestionBuilder) -> DrillQuestion:
    builder.set_point()
    number = builder.pick_box_number((6, 8) if builder.level == 1 else ())
    family = builder.pick(["place", "buy", "lay"][: builder.level])
    bet = builder.pick([bet for bet in [make_bet_id(family, number)] if bet in SPOTS])
    stake = builder.pick_amount(bet)
    if family == "place" and builder.pick([False, True]):
        builder.bet(bet, stake)
        builder.play(builder.pick_roll(number))
        text, spoken = f"Your Place bet on the {number} just won, and you want to double it.", f"press the {number}"
    else:
        goals = {
            "place": f"that the {number} will roll before a 7{', without paying a fee' if builder.level > 1 else ''}",
            "buy": f"that the {number} will roll before a 7, and pay a fee to get true odds",
            "lay": f"that a 7 will roll before the {number}, and pay a fee to get true odds",
        }
        text, spoken = (
            f"You want to bet {dollars(stake)} {goals[family]}.",
            f"{family} the {number} for {dollars(stake)}",
        )
    answer = ExpectedBets((Wager(bet, stake),), spoken)
    return builder.make_question(
        f"{text} What do you say to the dealer?", answer, f'Put your chips in the Come and say "{spoken}".'
    )


SKILLS = {
    Skill.PROPER_6_8: Exercise(partial(_ask_even_amount, numbers=(6, 8))),
    Skill.PROPER_OTHERS: Exercise(partial(_ask_even_amount, numbers=(2, 3, 4, 5, 9, 10, 11, 12)), 2),
    **{skill: Exercise(partial(_ask_odds_limit, numbers=numbers)) for skill, numbers in ODDS_NUMBERS.items()},
    Skill.BUY_PRICE: Exercise(partial(_ask_price, family="buy"), 2),
    Skill.WHAT_TO_SAY: Exercise(_ask_what_to_say),
    Skill.GROUPS: Exercise(_ask_group_total, 2),
    Skill.LAYING_ODDS: Exercise(partial(_ask_odds_limit, numbers=(), dont=True), 2),
    Skill.LAY_PRICE: Exercise(partial(_ask_price, family="lay"), 2),
}
