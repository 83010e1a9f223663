"""The placement drill: the player is told what to bet, and is graded on the chips that end up on the table.

Level 1 gives each amount. At higher levels the player works out the amounts and counts out the chips.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

from craps_tui.calls.words import NUMBER_GROUPS
from craps_tui.rules import amounts
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, make_bet_id
from craps_tui.rules.legality import check_offered
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.payouts import make_bet, win_quoted_by_dealer
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.explanations import (
    explain_cost_with_vig,
    explain_odds_limit,
    explain_odds_multiple,
    explain_why_no_rounding,
    explain_win,
)
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.skills import ODDS_NUMBERS, Skill

_TIMES = {1: "single", 2: "double", 3: "triple"}


def _ask(builder: QuestionBuilder, text: str, stakes: dict[BetId, Cents], *why: str) -> DrillQuestion:
    wanted = ExpectedBets(tuple(Wager(bet, stake, to=True) for bet, stake in stakes.items()))
    return builder.make_question(text, wanted, *why, is_by_hand=builder.is_by_hand)


def _line(builder: QuestionBuilder, dont: bool, point_on: bool | None = None) -> DrillQuestion:
    point_on = builder.pick([False, True]) if point_on is None else point_on
    bet = ("dont-" if dont else "") + ("come" if point_on else "pass")
    if point_on:
        builder.set_point()
    name = SPOTS[bet].name
    why = f"You can make a new {name} bet when the puck is {'ON' if point_on else 'OFF'}."
    if builder.level == 1:
        stake = builder.pick_amount(bet)
        return _ask(builder, f"Bet {dollars(stake)} on {'' if dont else 'the '}{name}.", {bet: stake}, why)
    choices = "Don't Pass or Don't Come" if dont else "the Pass line or the Come"
    times = builder.chance.randint(1, 2 * builder.level)
    size = {1: "", 2: "twice "}.get(times, f"{times} times ") + "the table minimum"
    stake = times * builder.rules.minimum
    steps = f"{times} × {dollars(builder.rules.minimum)} = {dollars(stake)}."
    return _ask(builder, f"Bet {size} on {choices}, whichever you can make right now.", {bet: stake}, why, steps)


def _odds(builder: QuestionBuilder, numbers: tuple[int, ...], dont: bool = False) -> DrillQuestion:
    number = builder.pick_box_number(numbers)
    line = builder.pick_line_bet(dont)
    odds = ODDS_FOR_FLAT_BET[builder.make_line_bet_with_point(line, number)]
    check_offered(SPOTS[odds], builder.rules)
    table, verb, limit = builder.table, "Lay" if dont else "Take", builder.rules.odds_multiple(number)
    sits = "on" if builder.is_by_hand else SPOTS[odds].kind.odds_position  # by hand, the player must know where
    where = f"{sits} your {dollars(table.stake(SPOTS[odds].flat or ''))} {SPOTS[line].name} bet"
    where += f" on the {number}" if line.endswith("come") else ""
    full = ceil(limit)
    multiple = builder.pick([*range(1, min(full, 4)), full, full] if full <= 10 else [1, 2, 3])
    stake = amounts.odds_amount_at_multiple(table, odds, min(multiple, limit))
    if multiple == full:
        why = explain_odds_limit(table, odds)
    else:
        why = (
            explain_why_no_rounding(table, odds, stake)
            if builder.level == 1
            else explain_odds_multiple(table, odds, multiple)
        )
    if builder.level == 1:
        text = f"{verb} {dollars(stake)} in odds {where}."
    elif multiple == full:
        text = f"{verb} full odds {where}."
    elif dont:
        text = f"Lay enough odds {where} to win {dollars(multiple * table.stake(SPOTS[odds].flat or ''))}, rounding up."
    else:
        text = f"Take {_TIMES[multiple]} odds {where}. Round up if needed to win whole dollars."
    return _ask(builder, text, {odds: stake}, why)


def _place(builder: QuestionBuilder, numbers: tuple[int, ...]) -> DrillQuestion:
    builder.set_point()
    number = builder.pick_box_number(numbers)
    bet = make_bet_id("place", number)
    stake, size = builder.pick_amount(bet), amounts.bet_unit(builder.table, bet)
    form = "named" if builder.level == 1 else builder.pick(["least", "to win", "about", "press"][: builder.level + 1])
    if form == "named":
        text = f"Place the {number} for {dollars(stake)}."
    elif form == "least":
        stake = builder.smallest_amount_without_rounding(bet)
        builder.check_not_paid_as_buy(bet, *range(builder.rules.minimum, stake + DOLLAR, DOLLAR))
        text = f"Place the {number} for the smallest amount that pays in whole dollars."
    elif form == "to win":
        text = f"Place the {number} to win exactly {_win(builder, bet, stake)}."
        return _ask(builder, text, {bet: stake}, explain_win(builder.table, bet, stake))
    elif form == "about":
        budget = stake + builder.chance.randrange(DOLLAR, size, DOLLAR)
        builder.check_not_paid_as_buy(bet, *range(stake, budget + DOLLAR, DOLLAR))
        text = f"You can spare {dollars(budget)}. Place the {number} for the largest amount that pays in whole dollars."
    else:
        held, more = builder.bet(bet), builder.chance.randint(1, 3)
        stake, text = held + more * size, f"Raise your Place bet on the {number} by {pluralize(more, 'unit')}."
        steps = f"{dollars(held)} + {more} × {dollars(size)} = {dollars(stake)}."
        return _ask(builder, text, {bet: stake}, steps, explain_why_no_rounding(builder.table, bet, stake))
    return _ask(builder, text, {bet: stake}, explain_why_no_rounding(builder.table, bet, stake))


def place_bet_amounts(builder: QuestionBuilder, numbers: tuple[int, ...], more_units: int) -> dict[BetId, Cents]:
    """Return the amount for a Place bet on each of these numbers, with the same number of units on each.

    A unit is usually $5, or $6 on the 6 and 8. The bets are `more_units` units above the table's minimum.
    """
    sizes = {make_bet_id("place", n): amounts.bet_unit(builder.table, make_bet_id("place", n)) for n in numbers}
    fewest = max(builder.smallest_amount_without_rounding(bet) // size for bet, size in sizes.items())
    return {bet: (fewest + more_units) * size for bet, size in sizes.items()}


def describe_place_bet_amounts(stakes: dict[BetId, Cents]) -> str:
    """Return a sentence that lists the amount of each Place bet, and their total."""
    on: dict[Cents, list[int | None]] = {}
    for bet, stake in stakes.items():
        on.setdefault(stake, []).append(SPOTS[bet].number)
    each = join_words(
        f"{dollars(stake)} {'each on' if len(numbers) > 1 else 'on'} the {join_words(numbers)}"
        for stake, numbers in on.items()
    )
    return f"That's {each}, for a total of {dollars(sum(stakes.values()))}."


def _group(builder: QuestionBuilder) -> DrillQuestion:
    point, name = builder.set_point(), builder.pick(["inside", "inside", "across", "outside"])
    numbers = NUMBER_GROUPS[name]
    if builder.level == 2:
        stakes = {
            make_bet_id("place", n): builder.smallest_amount_without_rounding(make_bet_id("place", n)) for n in numbers
        }
        for bet, stake in stakes.items():
            builder.check_not_paid_as_buy(bet, *range(builder.rules.minimum, stake + DOLLAR, DOLLAR))
        what = "all six numbers" if name == "across" else f"the {name} numbers"
        return _ask(
            builder,
            f"Place {what}, each for the smallest amount that pays in whole dollars.",
            stakes,
            describe_place_bet_amounts(stakes),
        )
    without = builder.level == 3 and point in numbers
    stakes = place_bet_amounts(
        builder, tuple(n for n in numbers if not without or n != point), builder.chance.randrange(4)
    )
    text = (
        f'Make the Place bets called "{dollars(sum(stakes.values()))} '
        f'{name}"{", leaving out the point" if without else ""}.'
    )
    return _ask(builder, text, stakes, describe_place_bet_amounts(stakes))


def _with_vig(builder: QuestionBuilder, family: str) -> DrillQuestion:
    builder.set_point()
    number = builder.pick_number_for_bet_type(family)
    bet, verb = make_bet_id(family, number), family.title()
    stake = builder.pick_amount(bet)
    goal = (
        f"for {dollars(stake)}" if builder.level == 1 else f"to win {_win(builder, bet, stake)}, not counting the fee"
    )
    made = make_bet(bet, stake, builder.rules)
    explain = explain_win if builder.level > 1 or made.spot.kind.dont else explain_why_no_rounding
    why = explain(builder.table, bet, stake), explain_cost_with_vig(made, builder.rules)
    return _ask(builder, f"{verb} the {number} {goal}.", {bet: stake}, *why)


def _win(builder: QuestionBuilder, bet: BetId, stake: Cents) -> str:
    return dollars(win_quoted_by_dealer(make_bet(bet, stake, builder.rules), builder.rules))


SKILLS = {
    Skill.PASS_LINE: Exercise(partial(_line, dont=False, point_on=False)),
    Skill.COME: Exercise(partial(_line, dont=False, point_on=True), 2),
    **{skill: Exercise(partial(_odds, numbers=numbers)) for skill, numbers in ODDS_NUMBERS.items()},
    Skill.PLACE_6_8: Exercise(partial(_place, numbers=(6, 8))),
    Skill.PLACE_OTHERS: Exercise(partial(_place, numbers=(2, 3, 4, 5, 9, 10, 11, 12)), 2),
    Skill.GROUPS: Exercise(_group, 2),
    Skill.BUY: Exercise(partial(_with_vig, family="buy"), 2),
    Skill.LAY: Exercise(partial(_with_vig, family="lay"), 2),
    Skill.DONT_LINES: Exercise(partial(_line, dont=True), 2),
    Skill.LAYING_ODDS: Exercise(partial(_odds, numbers=(), dont=True), 2),
}


def _by_hand(ask: Callable[[QuestionBuilder], DrillQuestion], builder: QuestionBuilder) -> DrillQuestion:
    builder.is_by_hand = True
    return ask(builder)


BY_HAND_SKILLS = {
    skill: Exercise(partial(_by_hand, each.ask)) for skill, each in SKILLS.items() if each.from_level == 1
}
"""The level 1 skills, answered by handling chips, so that no key works out an amount for the player."""
