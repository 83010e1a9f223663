"""The sentences that describe a review."""

from craps_tui.game_review.advice import Advice
from craps_tui.game_review.mistakes import SEVEN_HOPS, BetMistake, BetMistakeKind, bet_display_name, better_bets
from craps_tui.game_review.review import Review
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars, signed_dollars
from craps_tui.rules.prose import join_words, pluralize

NO_ROLLS = "You haven't rolled yet, so there is nothing to review."
NO_DECISIONS = "None of your bets has won or lost yet."
BET_WELL = "You bet well. No change to your bets would have saved much."
NO_TOURNAMENT_ADVICE = "There is no advice for a tournament, where a big or costly bet can be the best way to win."
HISTORY_DAMAGED = "Part of this game's history was damaged, so it can't be replayed. These figures cover the rest."
ADVICE_SHOWN = 3


def describe_mistake(misplay: BetMistake) -> str:
    """Return a sentence, without its period, that says what the player did."""
    name, stake = bet_display_name(misplay.bet), dollars(misplay.stake)
    return {
        BetMistakeKind.ROUNDING: f"You bet {stake} on {name}",
        BetMistakeKind.CHEAPER_BET: f"You bet {stake} on {name}",
        BetMistakeKind.ODDS_FIRST: f"You bet {name} when you could have added {dollars(misplay.unused_odds)} in odds",
        BetMistakeKind.GAVE_UP: f"You took down your {SPOTS[misplay.bet].kind.name} bet on the {misplay.number}",
        BetMistakeKind.PUT_BET: f"You put {stake} on the {misplay.number} as a late Pass or Come bet",
    }[misplay.kind]


def explain_mistake(misplay: BetMistake, rules: HouseRules) -> str:
    """Return a short sentence that says why the bet was a mistake."""
    if misplay.kind is BetMistakeKind.GAVE_UP:
        return "It was more likely to win than to lose."
    if misplay.kind is BetMistakeKind.ODDS_FIRST:
        return "Odds have no house edge."
    if misplay.kind is BetMistakeKind.ROUNDING:
        even = better_bets(misplay, rules)[0].amount
        better = f", but a bet of {dollars(even)} pays in full" if even != misplay.stake else ""
        return f"The payout gets rounded down{better}."
    return f"{bet_display_name(misplay.better_bet)} wins on the same rolls and costs less."


def call_for_better_bets(misplay: BetMistake, rules: HouseRules) -> str:
    """Return what the player should have told the dealer instead of making the mistaken bet."""
    wagers = better_bets(misplay, rules)
    return str(combine_changes(wagers)) if wagers else "same bet"


def describe_advice(advice: Advice, rules: HouseRules) -> str:
    """Return sentences that say what to do instead, and how much was bet."""
    names = list(dict.fromkeys(map(bet_display_name, sorted(advice.bets, key=list(SPOTS).index))))
    bets, total = _joined(names), dollars(advice.amount_bet)
    if not (fix := advice.fix):
        group = advice.group or bets
        them = "them" if advice.group.endswith("s") or " and " in group else "it"
        return f"Skip {group}. You bet {total} on {them}, and the house edge is {advice.saved / advice.amount_bet:.1%}."
    if fix.kind is BetMistakeKind.GAVE_UP:
        return f"Leave a Don't bet up once it has a number. You took down {total} that was likely to win."
    if fix.kind is BetMistakeKind.ODDS_FIRST:
        return f"Take full odds, which have no house edge, before you bet on {bets}. You bet {total} there."
    amount = dollars(sum(wager.amount for wager in better_bets(fix, rules)))
    if fix.kind is BetMistakeKind.ROUNDING:
        example = f"{amount} instead of {dollars(fix.stake)}"
        return f"On {bets}, bet amounts that pay in full, such as {example}. You bet {total} in uneven amounts."
    better = "the three one-roll (hop) bets on 7" if fix.better_bet in SEVEN_HOPS else SPOTS[fix.better_bet].name
    if fix.kind is BetMistakeKind.PUT_BET:
        return f"Bet {amount} on {better} instead of adding to Pass or Come after the point is set. You added {total}."
    if len(names) > 1:
        better = f"{SPOTS[fix.better_bet].kind.name} bets, such as {amount} on {better},"
        return f"Make {better} instead of {bets}. You bet {total} there in all."
    return f"Bet {amount} on {better} instead of {bets}. You bet {total} there in all."


def _joined(names: list[str]) -> str:
    """Join bet names without repeating a shared first part, as in "Place 6 and 8"."""
    starts = {name.rpartition(" ")[0] for name in names}
    if len(starts) == 1 and all(name[-1].isdigit() for name in names):
        return f"{starts.pop()} {join_words(name.rpartition(' ')[2] for name in names)}"
    return join_words(names)


def describe_luck_and_cost(luck: Cents, cost: Cents, tips: Cents = 0) -> str:
    """Return sentences that compare the result of the player's bets with their average result."""
    won = luck - cost
    result = f"You {'won' if won > 0 else 'lost'} {dollars(abs(won))}" if won else "You broke even"
    average = f"{'win' if cost < 0 else 'lose'} {dollars(abs(cost))}" if cost else "break even"
    fortune = "so you were lucky" if luck > 0 else "so you were unlucky"
    verdict = fortune if abs(luck) >= DOLLAR else "so that's about what you'd expect"
    tipped = (
        f" You also tipped {dollars(tips)}." if tips > 0 else f" You undid {dollars(-tips)} of tips." if tips else ""
    )
    return f"{result}. These bets {average} on average, {verdict}.{tipped}"


def describe_best_hand(review: Review) -> str:
    """Return a sentence about the hand in which the player won the most, or "" if no hand was a winner."""
    if not (best := max(review.figures.hands, key=lambda hand: hand.net, default=None)) or best.net <= 0:
        return ""
    return f"Best shooter: {pluralize(best.rolls, 'roll')}, {pluralize(best.points, 'point')}, up {dollars(best.net)}."


def exit_summary(review: Review) -> list[str]:
    """Return up to three lines to print on exit, which summarize the play since the program started."""
    if not (rolls := review.figures.rolls):
        return []
    won, cost, tips = sum(hand.net for hand in review.figures.hands), review.cost, review.tips
    lines = [
        f"{pluralize(rolls, 'roll')}, net {signed_dollars(won - tips)}.",
        describe_luck_and_cost(won + cost, cost, tips),
    ]
    for advice in review.advice[:1]:
        saving = f"That change would save you {dollars(advice.saving)} on average."
        lines.append(f"{describe_advice(advice, review.setup.rules)} {saving}")
    return lines
