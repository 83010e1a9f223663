"""The placement drill: an instruction in a player's words, graded by the table that results.

The first level names the amounts. Above it there are only goals, and they are met by hand.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

from craps_tui.calls.words import NUMBER_GROUPS
from craps_tui.rules import amounts
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId, bet_on
from craps_tui.rules.legality import check_offered
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.payouts import make_bet, quoted_win
from craps_tui.rules.prose import counted, listed
from craps_tui.training.drills.drill import DrillScene, Exercise
from craps_tui.training.drills.explanations import in_units, odds_limit, odds_of, what_it_costs, what_it_wins
from craps_tui.training.drills.question import Question, WantedBets
from craps_tui.training.skills import ODDS_NUMBERS, Skill

_TIMES = {1: "single", 2: "double", 3: "triple"}


def _ask(scene: DrillScene, text: str, stakes: dict[BetId, Cents], *why: str) -> Question:
    wanted = WantedBets(tuple(Wager(bet, stake, to=True) for bet, stake in stakes.items()))
    return scene.ask(text, wanted, *why, is_by_hand=scene.is_by_hand)


def _line(scene: DrillScene, dont: bool, point_on: bool | None = None) -> Question:
    point_on = scene.pick([False, True]) if point_on is None else point_on
    bet = ("dont-" if dont else "") + ("come" if point_on else "pass")
    if point_on:
        scene.set_point()
    name = SPOTS[bet].name
    goal = "against the shooter" if dont else "with the shooter"
    why = f"With the puck {'ON' if point_on else 'OFF'}, a new bet {goal} goes on {name}."
    if scene.level == 1:
        stake = scene.amount(bet)
        return _ask(scene, f"Bet {dollars(stake)} on {'' if dont else 'the '}{name}.", {bet: stake}, why)
    times = scene.chance.randint(1, 2 * scene.level)
    size = {1: "", 2: "twice "}.get(times, f"{times} times ") + "the table minimum"
    stake = times * scene.rules.minimum
    steps = f"{times} × {dollars(scene.rules.minimum)} = {dollars(stake)}."
    return _ask(scene, f"Bet {size} {goal}, on the line bet that is open now.", {bet: stake}, why, steps)


def _odds(scene: DrillScene, numbers: tuple[int, ...], dont: bool = False) -> Question:
    number = scene.number(numbers)
    line = scene.line(dont)
    odds = ODDS_BEHIND[scene.flat_on(line, number)]
    check_offered(SPOTS[odds], scene.rules)
    table, verb, limit = scene.table, "Lay" if dont else "Take", scene.rules.odds_multiple(number)
    sits = "on" if scene.is_by_hand else SPOTS[odds].kind.sits  # by hand, knowing where is the test
    where = f"{sits} your {dollars(table.stake(SPOTS[odds].flat or ''))} {SPOTS[line].name} bet on the {number}"
    full = ceil(limit)
    multiple = scene.pick([*range(1, min(full, 4)), full, full] if full <= 10 else [1, 2, 3])
    stake = amounts.odds_at_multiple(table, odds, min(multiple, limit))
    if multiple == full:
        why = odds_limit(table, odds)
    else:
        why = in_units(table, odds, stake) if scene.level == 1 else odds_of(table, odds, multiple)
    if scene.level == 1:
        text = f"{verb} {dollars(stake)} in odds {where}."
    elif multiple == full:
        text = f"{verb} full odds {where}."
    elif dont:
        text = f"Lay odds {where}: the least that pays evenly and wins {multiple} × that bet."
    else:
        text = f"Take {_TIMES[multiple]} odds {where}, rounded up if need be to pay evenly."
    return _ask(scene, text, {odds: stake}, why)


def _place(scene: DrillScene, numbers: tuple[int, ...]) -> Question:
    scene.set_point()
    number = scene.number(numbers)
    bet = bet_on("place", number)
    stake, size = scene.amount(bet), amounts.unit(scene.table, bet)
    form = "named" if scene.level == 1 else scene.pick(["least", "to win", "about", "press"][: scene.level + 1])
    if form == "named":
        text = f"Place the {number} for {dollars(stake)}."
    elif form == "least":
        stake = scene.least(bet)
        scene.check_own_odds(bet, *range(scene.rules.minimum, stake + DOLLAR, DOLLAR))
        text = f"Place the {number} for the least that pays evenly at this {dollars(scene.rules.minimum)} table."
    elif form == "to win":
        text = f"Place the {number} to win exactly {_win(scene, bet, stake)}."
        return _ask(scene, text, {bet: stake}, what_it_wins(scene.table, bet, stake))
    elif form == "about":
        budget = stake + scene.chance.randrange(DOLLAR, size, DOLLAR)
        scene.check_own_odds(bet, *range(stake, budget + DOLLAR, DOLLAR))
        text = f"You can spare {dollars(budget)}. Place the {number} for the most that pays evenly."
    else:
        held, more = scene.bet(bet), scene.chance.randint(1, 3)
        stake, text = held + more * size, f"Press your {number} by {counted(more, 'unit')}."
        steps = f"{dollars(held)} + {more} × {dollars(size)} = {dollars(stake)}."
        return _ask(scene, text, {bet: stake}, steps, in_units(scene.table, bet, stake))
    return _ask(scene, text, {bet: stake}, in_units(scene.table, bet, stake))


def group_stakes(scene: DrillScene, numbers: tuple[int, ...], more_units: int) -> dict[BetId, Cents]:
    """The same count of units on each number: the fewest that the table takes, and so many more."""
    sizes = {bet_on("place", n): amounts.unit(scene.table, bet_on("place", n)) for n in numbers}
    fewest = max(scene.least(bet) // size for bet, size in sizes.items())
    return {bet: (fewest + more_units) * size for bet, size in sizes.items()}


def shares(stakes: dict[BetId, Cents]) -> str:
    on: dict[Cents, list[int | None]] = {}
    for bet, stake in stakes.items():
        on.setdefault(stake, []).append(SPOTS[bet].number)
    each = listed(
        f"{dollars(stake)} {'each on' if len(numbers) > 1 else 'on'} the {listed(numbers)}"
        for stake, numbers in on.items()
    )
    return f"That is {each}: {dollars(sum(stakes.values()))} in all."


def _group(scene: DrillScene) -> Question:
    point, name = scene.set_point(), scene.pick(["inside", "inside", "across", "outside"])
    numbers, table = NUMBER_GROUPS[name], f"this {dollars(scene.rules.minimum)} table"
    if scene.level == 2:
        stakes = {bet_on("place", n): scene.least(bet_on("place", n)) for n in numbers}
        for bet, stake in stakes.items():
            scene.check_own_odds(bet, *range(scene.rules.minimum, stake + DOLLAR, DOLLAR))
        what = "all six numbers" if name == "across" else f"the {name}"
        return _ask(scene, f"Place {what} at {table}, each for the least that pays evenly.", stakes, shares(stakes))
    without = scene.level == 3 and point in numbers
    stakes = group_stakes(scene, tuple(n for n in numbers if not without or n != point), scene.chance.randrange(4))
    text = f'Bet "{dollars(sum(stakes.values()))} {name}"{", leaving out the point" if without else ""}.'
    return _ask(scene, text, stakes, shares(stakes))


def _with_vig(scene: DrillScene, family: str) -> Question:
    scene.set_point()
    number = scene.number_for(family)
    bet, verb = bet_on(family, number), family.title()
    stake = scene.amount(bet)
    goal = f"for {dollars(stake)}" if scene.level == 1 else f"to win {_win(scene, bet, stake)} before the vig"
    made = make_bet(bet, stake, scene.rules)
    explain = what_it_wins if scene.level > 1 or made.spot.kind.dont else in_units
    why = explain(scene.table, bet, stake), what_it_costs(made, scene.rules)
    return _ask(scene, f"{verb} the {number} {goal}.", {bet: stake}, *why)


def _win(scene: DrillScene, bet: BetId, stake: Cents) -> str:
    return dollars(quoted_win(make_bet(bet, stake, scene.rules), scene.rules))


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


def _by_hand(ask: Callable[[DrillScene], Question], scene: DrillScene) -> Question:
    scene.is_by_hand = True
    return ask(scene)


BY_HAND = {skill: Exercise(partial(_by_hand, each.ask)) for skill, each in SKILLS.items() if each.from_level == 1}
"""The first level's skills, to be shown by hand, where no key works out an amount."""
