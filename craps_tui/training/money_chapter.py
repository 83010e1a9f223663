"""The course's chapter on money, and its quiz. Both use the cost and risk of the player's own betting plan."""

from collections.abc import Iterator
from functools import partial

from craps_tui.odds.edges import ROLLS_AN_HOUR, edge_row, format_percent
from craps_tui.rules.amounts import current_payout
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.training.by_hand.crew import describe_amount_on_bet
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.question import DrillQuestion
from craps_tui.training.lessons import GO_ON_INSTRUCTION, Chapter, LessonStep
from craps_tui.training.plan import ROLLS_IN_A_SESSION, BettingPlan, describe_plan
from craps_tui.training.skills import DrillName, Skill, drill_label

TITLE = drill_label(DrillName.MONEY)
_HOURS = ROLLS_IN_A_SESSION // ROLLS_AN_HOUR
_EXPENSIVE = ("any-7", "horn", "hard-8", "big-6")


def money_chapter(plan: BettingPlan) -> Chapter:
    """Return the chapter that explains what this plan costs, how much to bring, and when to stop."""
    rules, money, expensive = plan.rules, dollars(plan.bankroll), _expensive_bets(plan.rules)
    low, high = plan.likely_net_range()
    pages: list[tuple[str, tuple[BetId, ...]]] = [
        (
            f"This chapter picks a betting plan that you can afford. At a {dollars(rules.minimum)} table with {money}, "
            f"your plan is {plan.description_text}. You'll practice that plan for the rest of the course.",
            plan.bet_ids,
        ),
        *((text, ()) for text in _crapless_pages(plan)),
        (
            f"Think of craps as entertainment that you pay for. An hour is about {ROLLS_AN_HOUR} rolls, and on average "
            f"your plan loses about {dollars(plan.rounded_hourly_cost)} an hour. Remember that figure for the quiz.",
            (),
        ),
        (
            f"In any one session, luck matters far more than the average. If you play for {_HOURS} hours with {money}, "
            f"nine times out of ten you'll finish somewhere between {_up_or_down(low)} and {_up_or_down(high)}.",
            (),
        ),
        (bankroll_advice(plan), ()),
        *((text, ()) for text in _larger_plan_pages(plan)),
        (
            f"Decide when to stop before you start: after {_HOURS} hours, or when your {money} is gone. "
            "Leave your bank cards at home, and never buy more chips to win back a loss.",
            (),
        ),
        (
            f"Avoid the expensive bets. The house edge is only {_edge('pass', rules)} on the Pass line, but it's "
            f"{join_words(f'{_edge(bet, rules)} on {SPOTS[bet].name}' for bet in expensive)}.",
            expensive,
        ),
        (
            "No number is ever due. The dice have the same chances on every roll, no matter what came before. "
            "Bet the same amounts after a winning streak or a losing streak.",
            (),
        ),
        (
            f"{describe_plan(plan.strategy, rules)} That's your whole plan. Next comes a five-question quiz.",
            plan.bet_ids,
        ),
    ]
    steps = [LessonStep(say, GO_ON_INSTRUCTION, spots=spots) for say, spots in pages]
    return Chapter(TITLE, f"rebuy {money}", steps, rules=rules)


def _crapless_pages(plan: BettingPlan) -> Iterator[str]:
    """Yield pages that explain how crapless craps differs, if the player's table is crapless."""
    if plan.rules.crapless:
        yield (
            "Your table is crapless, which changes one rule. On the come-out roll, a 7 wins and every other number "
            "becomes the point, even a 2, 3, 11 or 12."
        )
        if plan.has_odds:
            two, three = (current_payout(plan.table_with_point(point), "pass-odds").ratio for point in (2, 3))
            yield f"Odds pay {two} when the point is 2 or 12, and {three} when it's 3 or 11."


def _larger_plan_pages(plan: BettingPlan) -> Iterator[str]:
    if plan.is_affordable and (larger := plan.next_larger_plan()):
        yield (
            f"The next bigger plan is {larger.description_text}. With {dollars(plan.bankroll)}, you would go broke "
            f"{_often(larger.chance_of_ruin)}. You would need {dollars(larger.bankroll_needed)} for that plan."
        )


def bankroll_advice(plan: BettingPlan) -> str:
    """Return advice on whether the player's bankroll is enough for the plan, and how much would be."""
    money, needed = dollars(plan.bankroll), dollars(plan.bankroll_needed)
    if plan.bankroll < plan.rules.minimum:
        return (
            f"{money} isn't enough for one bet at this table, but watching is free. "
            f"The smallest plan needs {needed}. Bring that much only if you can afford to lose it."
        )
    broke = f"With {money}, you would go broke {_often(plan.chance_of_ruin)}."
    if not plan.is_affordable:
        cheaper = ", or find a cheaper table" if plan.rules.minimum > DOLLAR else ""
        return (
            f"You don't have quite enough for this table, even with the smallest plan. {broke} "
            f"Bring {needed} if you can afford to lose it{cheaper}."
        )
    return f"Bring at least {needed} for this plan, so that your money lasts through nine sessions out of ten. {broke}"


def _often(chance: float) -> str:
    return "in less than 1% of sessions" if chance < 0.01 else f"in about {chance:.0%} of sessions"


def _up_or_down(net: Cents) -> str:
    return f"{dollars(abs(net))} {'ahead' if net > 0 else 'behind'}" if net else "even"


def _expensive_bets(rules: HouseRules) -> tuple[BetId, ...]:
    """Return the bets to warn the player about, which have a higher house edge than the Pass line at this table."""
    booked = (bet for bet in _EXPENSIVE if is_offered(SPOTS[bet], rules))
    return tuple(bet for bet in booked if edge_row(SPOTS[bet], rules).edge > edge_row(SPOTS["pass"], rules).edge)


def _edge(bet: BetId, rules: HouseRules) -> str:
    return format_percent(edge_row(SPOTS[bet], rules).edge, 1)


# Every answer is an amount that depends on something in the chapter, so that none can be guessed.


def _hourly_cost(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    hours = builder.chance.randint(3, 40)
    hourly, cost = dollars(plan.rounded_hourly_cost), hours * plan.rounded_hourly_cost
    text = f"Think back to what your plan loses in an hour. On average, how much would you lose in {hours} hours?"
    return builder.make_question(
        text, cost, f"Your plan loses about {hourly} an hour, and {hours} × {hourly} = {dollars(cost)}."
    )


def _stopping(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    lost = builder.chance.randint(1, plan.bankroll // DOLLAR) * DOLLAR
    limit, left = dollars(plan.bankroll), plan.bankroll - lost
    text = (
        f"You're down {dollars(lost)} tonight, and you feel sure that your luck will turn. "
        "How much more can you lose before you have to stop?"
    )
    return builder.make_question(
        text, left, f"Your limit is still {limit}, and {limit} - {dollars(lost)} = {dollars(left)}."
    )


def _expensive_money(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    expensive = _expensive_bets(plan.rules)
    bad = builder.chance.sample(expensive, builder.pick(range(1, min(len(expensive), 3) + 1)))
    bets = builder.chance.sample([*bad, "pass", "come"], len(bad) + 2)
    stakes = {bet: builder.chance.randint(2, 12) * CHIPS[1] for bet in bets}
    listed = join_words(describe_amount_on_bet(stake, bet) for bet, stake in stakes.items())
    wasted = sum(stakes[bet] for bet in bad)
    avoid = join_words(f"{SPOTS[bet].name} ({dollars(stakes[bet])})" for bet in bad)
    text = f"A friend bets {listed}. How many of those dollars are on bets that you should avoid?"
    return builder.make_question(text, wasted, f"You should avoid {avoid}, so the answer is {dollars(wasted)}.")


def _nothing_is_due(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    stake, rounds, streak = plan.table_with_point(None).on_felt, builder.chance.randint(2, 9), builder.pick(range(4, 9))
    story = builder.pick(
        ["lost {} times in a row, and a friend says you're due", "won {} times in a row, and you feel lucky"]
    )
    text = (
        f"The Pass line has {story.format(streak)}. "
        f"How much should you bet on it in total over the next {rounds} rounds, not counting odds?"
    )
    why = f"A streak changes nothing, so keep to your plan: {rounds} × {dollars(stake)} = {dollars(rounds * stake)}."
    return builder.make_question(text, rounds * stake, why)


def _own_plan(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    point, shooters = builder.pick_box_number(), builder.chance.randint(2, 12)
    table = plan.table_with_point(point)
    bets = join_words(describe_amount_on_bet(bet.stake, bet.id) for bet in table.bets)
    lost = shooters * table.on_felt
    text = (
        f"You follow your plan. The next {shooters} shooters each set a point of {point} and then roll a 7. "
        "How much do you lose in total?"
    )
    return builder.make_question(
        text, lost, f"Each time, you lose {bets}, and {shooters} × {dollars(table.on_felt)} = {dollars(lost)}."
    )


_ASKING = {
    Skill.HOURLY_COST: _hourly_cost,
    Skill.STOPPING: _stopping,
    Skill.EXPENSIVE_BETS: _expensive_money,
    Skill.NOTHING_IS_DUE: _nothing_is_due,
    Skill.OWN_PLAN: _own_plan,
}


def money_exercises(plan: BettingPlan) -> dict[Skill, Exercise]:
    """Return the five quiz exercises for the chapter on money, keyed by skill."""
    return {skill: Exercise(partial(ask, plan=plan)) for skill, ask in _ASKING.items()}
