"""The amounts drill: proper amounts, odds limits and prices; what to hand the dealer, and what to say."""

from functools import partial

from craps_tui.calls.words import NUMBER_GROUPS
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import most_stake, proper, unit
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, bet_on
from craps_tui.rules.engine import apply
from craps_tui.rules.legality import check_offered, check_stake
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.payouts import rounded_win
from craps_tui.rules.prose import listed
from craps_tui.training.drills.drill import DrillScene, Exercise
from craps_tui.training.drills.explanations import in_units, odds_limit, what_it_costs, what_it_wins
from craps_tui.training.drills.placement import group_stakes, shares
from craps_tui.training.drills.question import Question, WantedBets
from craps_tui.training.skills import ODDS_NUMBERS, Skill


def _proper(scene: DrillScene, numbers: tuple[int, ...]) -> Question:
    scene.set_point()
    bet = bet_on("place", scene.number(numbers))
    wish = scene.amount(bet) + scene.chance.randrange(DOLLAR, unit(scene.table, bet), DOLLAR)
    stake = proper(scene.table, bet, wish)
    check_stake(scene.table, bet, stake)
    scene.check_own_odds(bet, *range(wish, stake + DOLLAR, DOLLAR))
    text = f"You want at least {dollars(wish)} on {SPOTS[bet].name}. What is the least that pays evenly?"
    return scene.ask(text, stake, in_units(scene.table, bet, stake), spot=bet)


def _most_odds(scene: DrillScene, numbers: tuple[int, ...], dont: bool = False) -> Question:
    line = scene.line(dont)
    flat = scene.flat_on(line, scene.number(numbers))
    odds = ODDS_BEHIND[flat]
    check_offered(SPOTS[odds], scene.rules)
    bet = f"{dollars(scene.table.stake(flat))} {SPOTS[line].name} bet on the {scene.table.number_of(flat)}"
    how = f"{'lay' if dont else 'take'} {SPOTS[odds].kind.sits}"
    text = f"With {scene.rules.odds_in_words}, what is the most that you can {how} your {bet}?"
    return scene.ask(text, most_stake(scene.table, odds), odds_limit(scene.table, odds), spot=flat)


def _price(scene: DrillScene, family: str) -> Question:
    scene.set_point()
    number = scene.number_for(family)
    spot = SPOTS[bet_on(family, number)]
    stake = scene.amount(spot.id) * scene.chance.randint(1, scene.level)
    [bet] = apply(scene.table, Wager(spot.id, stake))[0].bets
    win = dollars(rounded_win(bet.outcome, stake, scene.rules))
    goal = f"to win {win}" if spot.kind.dont and scene.level > 1 else f"for {dollars(stake)}"
    when = "up front" if bet.vig else "on the win"
    text = f"You {family} the {number} {goal}, and the vig is due {when}. What do you hand the dealer?"
    explain = what_it_wins if spot.kind.dont else in_units
    why = explain(scene.table, spot.id, stake), what_it_costs(bet, scene.rules)
    return scene.ask(text, bet.price, *why, spot=spot.id)


def _group_total(scene: DrillScene) -> Question:
    scene.set_point()
    name = scene.pick(list(NUMBER_GROUPS))
    stakes = group_stakes(scene, NUMBER_GROUPS[name], scene.chance.randrange(2 * scene.level))
    for bet, stake in stakes.items():
        check_stake(scene.table, bet, stake)
    first = next(iter(stakes))
    text = (
        f"You place the {listed(NUMBER_GROUPS[name])}, the same count of units on each, "
        f"with {dollars(stakes[first])} on the {SPOTS[first].number}. What do you hand the dealer?"
    )
    return scene.ask(text, sum(stakes.values()), shares(stakes), f'Say "{dollars(sum(stakes.values()))} {name}".')


def _what_to_say(scene: DrillScene) -> Question:
    scene.set_point()
    number = scene.number((6, 8) if scene.level == 1 else ())
    family = scene.pick(["place", "buy", "lay"][: scene.level])
    bet = scene.pick([bet for bet in [bet_on(family, number)] if bet in SPOTS])
    stake = scene.amount(bet)
    if family == "place" and scene.pick([False, True]):
        scene.bet(bet, stake)
        scene.do(scene.throw(number))
        text, spoken = f"The {number} has just hit, and you want your bet on it doubled.", f"press the {number}"
    else:
        goals = {
            "place": f"on the {number} rolling before a 7{', with no vig' if scene.level > 1 else ''}",
            "buy": f"on the {number} rolling before a 7, paid at true odds for a vig",
            "lay": f"on a 7 rolling before the {number}, paid at true odds for a vig",
        }
        text, spoken = f"You want {dollars(stake)} {goals[family]}.", f"{family} the {number} for {dollars(stake)}"
    answer = WantedBets((Wager(bet, stake),), spoken)
    return scene.ask(f"{text} What do you say to the dealer?", answer, f'Set the chips down and say "{spoken}".')


SKILLS = {
    Skill.PROPER_6_8: Exercise(partial(_proper, numbers=(6, 8))),
    Skill.PROPER_OTHERS: Exercise(partial(_proper, numbers=(2, 3, 4, 5, 9, 10, 11, 12)), 2),
    **{skill: Exercise(partial(_most_odds, numbers=numbers)) for skill, numbers in ODDS_NUMBERS.items()},
    Skill.BUY_PRICE: Exercise(partial(_price, family="buy"), 2),
    Skill.WHAT_TO_SAY: Exercise(_what_to_say),
    Skill.GROUPS: Exercise(_group_total, 2),
    Skill.LAYING_ODDS: Exercise(partial(_most_odds, numbers=(), dont=True), 2),
    Skill.LAY_PRICE: Exercise(partial(_price, family="lay"), 2),
}
