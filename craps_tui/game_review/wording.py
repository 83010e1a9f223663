"""A review in sentences."""

from collections import Counter

from craps_tui.game_review.mistakes import SEVENS, Misplay, MisplayKind, better_bets, name_of
from craps_tui.game_review.review import Finding, Review
from craps_tui.rules.actions import together
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars, signed
from craps_tui.rules.prose import counted, listed

NO_ROLLS = "No rolls yet. The review starts with the first one."
NO_MISTAKE = "Not one mistake: no bet of yours could have been had for less at this table. Well played."
GAPS = "Part of this game's history was lost to damage, so it cannot be stepped through. Its figures are of the rest."
_COSTS_NAMED = 2


def what_was_done(misplay: Misplay) -> str:
    name, stake = name_of(misplay.bet), dollars(misplay.stake)
    return {
        MisplayKind.ROUNDING: f"{name} for {stake}",
        MisplayKind.CHEAPER_BET: name,
        MisplayKind.ODDS_FIRST: f"{name} with {dollars(misplay.room)} of odds unused",
        MisplayKind.GAVE_UP: f"{SPOTS[misplay.bet].kind.name} taken down from the {misplay.number}",
        MisplayKind.PUT_BET: f"{stake} put on the {misplay.number}",
    }[misplay.kind]


def why(misplay: Misplay, rules: HouseRules) -> str:
    if misplay.kind is MisplayKind.GAVE_UP:
        return "It was the favorite."
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return "Odds are free."
    if misplay.kind is MisplayKind.ROUNDING:
        even = better_bets(misplay, rules)[0].amount
        return f"{dollars(even)} pays evenly." if even != misplay.stake else "Its win is rounded down."
    return f"{name_of(misplay.instead)} wins on the same roll for less."


def told(finding: Finding, rules: HouseRules) -> str:
    times = "once" if finding.times == 1 else f"{finding.times:,} times"
    alike = " or the like" if finding.has_varied and finding.first.kind is not MisplayKind.CHEAPER_BET else ""
    return f"{what_was_done(finding.first)}{alike}, {times}. {why(finding.first, rules)}"


def better_call(misplay: Misplay, rules: HouseRules) -> str:
    wagers = better_bets(misplay, rules)
    return str(together(wagers)) if wagers else "same bet"


def advice(misplay: Misplay, rules: HouseRules) -> str:
    """What to do next time."""
    if misplay.kind is MisplayKind.GAVE_UP:
        return "Leave a Don't bet up once it has its number."
    wagers = better_bets(misplay, rules)
    amount, instead, name = dollars(sum(it.amount for it in wagers)), name_of(misplay.instead), name_of(misplay.bet)
    if misplay.kind is MisplayKind.ROUNDING:
        return f"Bet {name} for {amount}, not {dollars(misplay.stake)}."
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return f"Fill your {instead} before you bet {name}."
    if misplay.instead in SEVENS:
        return f"Hop the sevens for {amount}, and leave {name} alone."
    own = "a put bet" if misplay.kind is MisplayKind.PUT_BET else name
    return f"Bet {instead} for {amount}, not {own}."


def luck_and_cost(luck: Cents, cost: Cents, tips: Cents = 0) -> str:
    bets = f"Your bets cost {dollars(cost)}." if cost >= 0 else f"Your bets were worth {signed(-cost)} to you."
    took = f"took {dollars(-luck)}{' more' if cost > 0 else ''}"
    dice = f"gave you {dollars(luck)}" if luck > 0 else took if luck else "neither gave nor took"
    tipped = f" You tipped {dollars(tips)}." if tips > 0 else f" You undid {dollars(-tips)} of tips." if tips else ""
    return f"{bets} The dice {dice}.{tipped}"


def asides(review: Review) -> dict[str, str]:
    """What is said after the mistakes, by its heading."""
    lines = {}
    if rest := _rest_of_the_cost(review):
        lines["The rest of the cost" if review.findings else "The cost"] = rest
    if (best := max(review.figures.hands, key=lambda hand: hand.net, default=None)) and best.net > 0:
        played = f"{counted(best.rolls, 'roll')}, {counted(best.points, 'point')}"
        lines["Best hand"] = f"shooter {best.shooter:,}: {played}, {signed(best.net)}"
    if review.findings:
        lines["Next time"] = advice(review.findings[0].first, review.setup.rules)
    return lines


def _rest_of_the_cost(review: Review) -> str:
    """The price of the bets that were a choice, and of the others at their cheapest."""
    costs = Counter[str]()
    amounts = [(bet, -expected) for bet, expected in review.figures.expected_by_bet.items()]
    for bet, cost in (*amounts, *((each.first.bet, -each.saved) for each in review.findings)):
        kind = SPOTS[bet].kind
        costs[SPOTS[bet].name if kind.handler == "stickman" or kind.is_side_bet else kind.name] += round(cost)
    named = [f"{name} {dollars(cost)}" for name, cost in costs.most_common() if cost > 1]
    if len(named) > _COSTS_NAMED + 1:
        named[_COSTS_NAMED:] = [f"{len(named) - _COSTS_NAMED} more"]
    return listed(named) if named else ""


def on_the_way_out(review: Review) -> list[str]:
    """Return up to three lines about the part of a game that was played since the table opened."""
    if not (rolls := review.figures.rolls):
        return []
    won, cost, tips = sum(hand.net for hand in review.figures.hands), review.cost, review.tips
    lines = [f"{counted(rolls, 'roll')}, net {signed(won - tips)}.", luck_and_cost(won + cost, cost, tips)]
    for finding in review.findings[:1]:
        lines.append(f"{dollars(finding.saving)} could have been saved: {told(finding, review.setup.rules)}")
    return lines
