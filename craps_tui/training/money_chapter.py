"""The chapter on money and its questions, which are written from the figures of the player's own plan."""

from functools import partial

from craps_tui.odds.edges import ROLLS_AN_HOUR, edge_row, percent
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.rules.dice import ways_to_roll
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, dollars, signed_dollars
from craps_tui.rules.prose import join_words
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.question import DrillQuestion, MultipleChoice
from craps_tui.training.lessons import GO_ON_INSTRUCTION, Chapter, LessonStep
from craps_tui.training.plan import ROLLS_IN_A_SESSION, BettingPlan, describe_plan
from craps_tui.training.skills import Skill

TITLE = "The money"
_HOURS = ROLLS_IN_A_SESSION // ROLLS_AN_HOUR
_EXPENSIVE = ("any-7", "horn", "hard-8", "big-6")


def money_chapter(plan: BettingPlan) -> Chapter:
    """Return the chapter that explains what this plan costs, how much to bring, and when to stop."""
    rules, money, expensive = plan.rules, dollars(plan.bankroll), _expensive_bets(plan.rules)
    low, high = plan.usual_range()
    pages: list[tuple[str, tuple[BetId, ...]]] = [
        (_why_this_plan(plan), plan.spots),
        (
            f"Craps is a game that you pay for. An hour is about {ROLLS_AN_HOUR} rolls, and your plan costs about "
            f"{dollars(plan.rounded_hourly_cost)} an hour on average.",
            (),
        ),
        (
            f"No evening is average. After {_HOURS} hours with {money}, "
            f"nine in ten end between {signed_dollars(low)} and "
            f"{signed_dollars(high)}. That swing is luck, and it is far larger than the cost.",
            (),
        ),
        (how_much_to_bring(plan), ()),
        (
            f"Decide when to stop before you start: after {_HOURS} hours, or when your {money} is gone. "
            "Leave your bank cards behind, and never buy in again to win it back.",
            (),
        ),
        (
            f"Leave the expensive bets alone. The house keeps {_edge('pass', rules)} of a Pass bet, but "
            f"{join_words(f'{_edge(bet, rules)} of {SPOTS[bet].name}' for bet in expensive)}.",
            expensive,
        ),
        (
            f"No number is due. A 7 comes {ways_to_roll(7)} ways in 36 on every roll, whatever came before it, "
            "so no run of luck, and no system, tells you what to bet.",
            (),
        ),
        (f"Your plan: {describe_plan(plan.strategy, rules)} Five questions on all this come next.", plan.spots),
    ]
    steps = [LessonStep(say, GO_ON_INSTRUCTION, spots=spots) for say, spots in pages]
    return Chapter(TITLE, f"rebuy {money}", steps, rules=rules)


def _why_this_plan(plan: BettingPlan) -> str:
    fullest, money = plan, dollars(plan.bankroll)
    while fuller := fullest.next_larger_plan():
        fullest = fuller
    yours = f"At a {dollars(plan.rules.minimum)} table with {money}, your plan is {plan.in_words}."
    if fullest is plan:
        return yours
    return (
        f"{yours} With all the lesson's bets, {money} would run out on {_often(fullest.chance_of_ruin)}. "
        "You will still practice odds and the 6 and 8, for another day."
    )


def how_much_to_bring(plan: BettingPlan) -> str:
    """Return advice on whether the player's bankroll is enough for the plan, and how much would be."""
    money, runs_out = dollars(plan.bankroll), f"runs out on {_often(plan.chance_of_ruin)}"
    if plan.bankroll < plan.rules.minimum:
        return (
            f"{money} does not cover one bet here, but watching is free. "
            f"The plainest plan needs {dollars(plan.bankroll_needed)}; bring that only if you can lose it."
        )
    if not plan.is_affordable:
        cheaper = ", or a cheaper table" if plan.rules.minimum > DOLLAR else ""
        return (
            f"{money} is a little thin for this table: even on {plan.in_words} alone it {runs_out}. That is no fault "
            f"of yours. {dollars(plan.bankroll_needed)} would do{cheaper}; never bring more than you can lose."
        )
    lasts = f"Bring enough to last nine evenings in ten. With your plan, {money} {runs_out}."
    if fuller := plan.next_larger_plan():
        how_often, needed = _often(fuller.chance_of_ruin), dollars(fuller.bankroll_needed)
        return f"{lasts} For {fuller.in_words} it would on {how_often}: that needs {needed}."
    return f"{lasts} {dollars(plan.bankroll_needed)} would be enough."


def _often(chance: float) -> str:
    return "under 1% of evenings" if chance < 0.01 else f"{chance:.0%} of evenings"


def _expensive_bets(rules: HouseRules) -> tuple[BetId, ...]:
    """Return the bets to warn about: those that this table offers with a higher edge than the Pass line."""
    booked = (bet for bet in _EXPENSIVE if is_offered(SPOTS[bet], rules))
    return tuple(bet for bet in booked if edge_row(SPOTS[bet], rules).edge > edge_row(SPOTS["pass"], rules).edge)


def _edge(bet: BetId, rules: HouseRules) -> str:
    return percent(edge_row(SPOTS[bet], rules).edge, 1)


def _hourly_cost(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    hours = builder.chance.randint(3, 40)
    hourly = dollars(plan.rounded_hourly_cost)
    text = f"Over a year you play your plan for {hours} hours. At {hourly} an hour, what is its cost?"
    cost = hours * plan.rounded_hourly_cost
    return builder.ask(text, cost, f"{hours} × {hourly} is {dollars(cost)}, on average.")


def _stopping(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    lost = builder.chance.randint(1, plan.bankroll // DOLLAR) * DOLLAR
    left = plan.bankroll - lost
    text = f"You are {dollars(lost)} down, and feel that your luck must turn. How much more may you lose tonight?"
    return builder.ask(
        text, left, f"Your limit stays {dollars(plan.bankroll)}; less {dollars(lost)} is {dollars(left)}."
    )


def _leaving_alone(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    bet = builder.pick(_expensive_bets(plan.rules))
    name, others = SPOTS[bet].name, ["the Pass line", "odds"]
    options = builder.chance.sample([name, *others], len(others) + 1)
    why = f"The house keeps {_edge(bet, plan.rules)} of {name}, {_edge('pass', plan.rules)} of Pass, and none of odds."
    choice = MultipleChoice(name.lower(), tuple(option.removeprefix("the ").lower() for option in options))
    return builder.ask(f"Which should you leave alone: {join_words(options, 'or')}?", choice, why)


def _nothing_is_due(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    number, rolls = builder.pick((4, 5, 6, 7, 9, 10)), builder.chance.randint(12, 30)
    run = builder.pick([f"There has been no {number} for {rolls} rolls.", f"The last three rolls were all {number}."])
    text = f"{run} Is a {number} now more likely than usual, less likely, or the same?"
    why = f"A {number} comes {ways_to_roll(number)} ways in 36 on every roll."
    return builder.ask(text, MultipleChoice("same", ("more", "less", "same")), why)


def _own_plan(builder: QuestionBuilder, plan: BettingPlan) -> DrillQuestion:
    point, shooters = builder.pick_number(), builder.chance.randint(2, 12)
    table = plan.table_with_point(point)
    bets = join_words(f"{dollars(bet.stake)} on {bet.spot.name}" for bet in table.bets)
    lost = shooters * table.on_felt
    text = f"You keep to your plan. {shooters} shooters in a row set a point of {point} and then roll a 7."
    why = f"Each takes {bets}: {shooters} × {dollars(table.on_felt)} is {dollars(lost)}."
    return builder.ask(f"{text} What have you lost?", lost, why)


_ASKING = {
    Skill.HOURLY_COST: _hourly_cost,
    Skill.STOPPING: _stopping,
    Skill.EXPENSIVE_BETS: _leaving_alone,
    Skill.NOTHING_IS_DUE: _nothing_is_due,
    Skill.OWN_PLAN: _own_plan,
}


def money_exercises(plan: BettingPlan) -> dict[Skill, Exercise]:
    """Return the exercises for the chapter's five questions, by skill."""
    return {skill: Exercise(partial(ask, plan=plan)) for skill, ask in _ASKING.items()}
