"""The sentences that describe a review."""

from collections import Counter

from craps_tui.game_review.mistakes import SEVEN_HOPS, Misplay, MisplayKind, bet_display_name, better_bets
from craps_tui.game_review.review import RepeatedMisplay, Review
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars, signed_dollars
from craps_tui.rules.prose import join_words, pluralize

NO_ROLLS = "No rolls yet. The review starts with the first one."
NO_MISTAKE = "Not one mistake: no bet of yours could have been had for less at this table. Well played."
HISTORY_DAMAGED = (
    "Part of this game's history was lost to damage, so it cannot be stepped through. Its figures are of the rest."
)
_COSTS_NAMED = 2


def describe_misplay(misplay: Misplay) -> str:
    """Return a phrase that names the mistaken bet, such as "Place 6 for $10"."""
    name, stake = bet_display_name(misplay.bet), dollars(misplay.stake)
    return {
        MisplayKind.ROUNDING: f"{name} for {stake}",
        MisplayKind.CHEAPER_BET: name,
        MisplayKind.ODDS_FIRST: f"{name} with {dollars(misplay.unused_odds)} of odds unused",
        MisplayKind.GAVE_UP: f"{SPOTS[misplay.bet].kind.name} taken down from the {misplay.number}",
        MisplayKind.PUT_BET: f"{stake} put on the {misplay.number}",
    }[misplay.kind]


def explain_misplay(misplay: Misplay, rules: HouseRules) -> str:
    """Return a short sentence that says why the bet was a mistake."""
    if misplay.kind is MisplayKind.GAVE_UP:
        return "It was the favorite."
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return "Odds are free."
    if misplay.kind is MisplayKind.ROUNDING:
        even = better_bets(misplay, rules)[0].amount
        return f"{dollars(even)} pays evenly." if even != misplay.stake else "Its win is rounded down."
    return f"{bet_display_name(misplay.better_bet)} wins on the same roll for less."


def describe_repeated_misplay(finding: RepeatedMisplay, rules: HouseRules) -> str:
    """Return a line that says what the mistake was, how often it was made, and why it was a mistake."""
    times = "once" if finding.times == 1 else f"{finding.times:,} times"
    alike = " or the like" if finding.has_varied and finding.first.kind is not MisplayKind.CHEAPER_BET else ""
    return f"{describe_misplay(finding.first)}{alike}, {times}. {explain_misplay(finding.first, rules)}"


def better_call(misplay: Misplay, rules: HouseRules) -> str:
    """Return the call that makes the better bets."""
    wagers = better_bets(misplay, rules)
    return str(combine_changes(wagers)) if wagers else "same bet"


def advice_for_next_time(misplay: Misplay, rules: HouseRules) -> str:
    """Return a sentence that says what to do instead of this mistake."""
    if misplay.kind is MisplayKind.GAVE_UP:
        return "Leave a Don't bet up once it has its number."
    wagers = better_bets(misplay, rules)
    amount, instead, name = (
        dollars(sum(it.amount for it in wagers)),
        bet_display_name(misplay.better_bet),
        bet_display_name(misplay.bet),
    )
    if misplay.kind is MisplayKind.ROUNDING:
        return f"Bet {name} for {amount}, not {dollars(misplay.stake)}."
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return f"Fill your {instead} before you bet {name}."
    if misplay.better_bet in SEVEN_HOPS:
        return f"Hop the sevens for {amount}, and leave {name} alone."
    own = "a put bet" if misplay.kind is MisplayKind.PUT_BET else name
    return f"Bet {instead} for {amount}, not {own}."


def describe_luck_and_cost(luck: Cents, cost: Cents, tips: Cents = 0) -> str:
    """Return sentences that split a result into the cost of the bets, luck and tips."""
    bets = f"Your bets cost {dollars(cost)}." if cost >= 0 else f"Your bets were worth {signed_dollars(-cost)} to you."
    took = f"took {dollars(-luck)}{' more' if cost > 0 else ''}"
    dice = f"gave you {dollars(luck)}" if luck > 0 else took if luck else "neither gave nor took"
    tipped = f" You tipped {dollars(tips)}." if tips > 0 else f" You undid {dollars(-tips)} of tips." if tips else ""
    return f"{bets} The dice {dice}.{tipped}"


def closing_notes(review: Review) -> dict[str, str]:
    """Return the notes that follow the list of mistakes, by heading."""
    lines = {}
    if rest := _rest_of_the_cost(review):
        lines["The rest of the cost" if review.findings else "The cost"] = rest
    if (best := max(review.figures.hands, key=lambda hand: hand.net, default=None)) and best.net > 0:
        played = f"{pluralize(best.rolls, 'roll')}, {pluralize(best.points, 'point')}"
        lines["Best hand"] = f"shooter {best.shooter:,}: {played}, {signed_dollars(best.net)}"
    if review.findings:
        lines["Next time"] = advice_for_next_time(review.findings[0].first, review.setup.rules)
    return lines


def _rest_of_the_cost(review: Review) -> str:
    """Return a list of what each kind of bet cost, leaving out the part that was due to mistakes."""
    costs = Counter[str]()
    amounts = [(bet, -expected) for bet, expected in review.figures.expected_by_bet.items()]
    for bet, cost in (*amounts, *((each.first.bet, -each.saved) for each in review.findings)):
        kind = SPOTS[bet].kind
        costs[SPOTS[bet].name if kind.handler == "stickman" or kind.is_side_bet else kind.name] += round(cost)
    named = [f"{name} {dollars(cost)}" for name, cost in costs.most_common() if cost > 1]
    if len(named) > _COSTS_NAMED + 1:
        named[_COSTS_NAMED:] = [f"{len(named) - _COSTS_NAMED} more"]
    return join_words(named) if named else ""


def exit_summary(review: Review) -> list[str]:
    """Return up to three lines about the part of a game that was played since the table opened."""
    if not (rolls := review.figures.rolls):
        return []
    won, cost, tips = sum(hand.net for hand in review.figures.hands), review.cost, review.tips
    lines = [
        f"{pluralize(rolls, 'roll')}, net {signed_dollars(won - tips)}.",
        describe_luck_and_cost(won + cost, cost, tips),
    ]
    for finding in review.findings[:1]:
        lines.append(
            f"{dollars(finding.saving)} could have been saved: {describe_repeated_misplay(finding, review.setup.rules)}"
        )
    return lines
