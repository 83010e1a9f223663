"""The pocket card: a player's plan as one page of plain text, narrow enough for a phone."""

from collections.abc import Iterator
from textwrap import wrap

from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.engine import apply
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.rules.table import Table
from craps_tui.training.money_chapter import how_much_to_bring
from craps_tui.training.plan import ROLLS_IN_A_SESSION, BettingPlan, throw_with_total

CARD_WIDTH = 40
_LINE, _ODDS = "pass", "pass-odds"
_MANNERS = (
    "Wait until the puck is OFF before you join.",
    "Put your cash on the table, never in a dealer's hand.",
    "Keep your hands clear of the table once the shooter has the dice.",
    "Throw the dice with one hand, and hit the far wall.",
    "Keep drinks on the shelf under the rail. Step away to use your phone, even to read this card.",
    'Never say "seven" at the table.',
)


def pocket_card(plan: BettingPlan) -> list[str]:
    """Return the card's lines: what to bet, what it pays, what to say, what it costs, and when to stop."""
    lines = [
        "MY CRAPS CARD",
        *wrap(f"For a {dollars(plan.rules.minimum)} table, with {dollars(plan.bankroll)}.", CARD_WIDTH),
    ]
    if not plan.is_affordable:
        lines += ["", "BEFORE YOU GO", *wrap(how_much_to_bring(plan), CARD_WIDTH)]
    sections = {
        "WHAT TO BET": _bets(plan),
        "WHAT IT PAYS": _payouts(plan),
        "WHAT TO SAY": _words(plan),
        "WHAT IT COSTS": _cost(plan),
        "WHEN TO STOP": _stopping(plan),
        "MANNERS": _MANNERS,
    }
    for heading, items in sections.items():
        lines += ["", heading]
        for item in items:
            lines += wrap(item, CARD_WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
    return lines


def _bets(plan: BettingPlan) -> Iterator[str]:
    yield f"When the puck is OFF, bet {dollars(plan.table_with_point(None).stake(_LINE))} on the Pass line."
    for (stake, _), points in _odds_by_point(plan).items():
        yield f"If the point is {join_words(points, 'or')}, put {dollars(stake)} in odds behind your bet."
    if placed := _place_bets(plan):
        yield f"When the puck is ON, place {_each_placed(placed)}, unless that number is the point."
        yield "Once you've made a Place bet, leave it there."
    yield "Make no other bets, no matter who suggests them."


def _payouts(plan: BettingPlan) -> Iterator[str]:
    table = plan.table_with_point(None)
    naturals = [total for total in TOTALS if _win(table, _LINE, total)]
    win = dollars(_win(table, _LINE, naturals[0]))
    yield f"The Pass line wins {win} if the come-out roll is {join_words(naturals, 'or')}, or if the point is made."
    for (stake, paid), points in _odds_by_point(plan).items():
        yield f"Odds on {join_words(points, 'or')}: {dollars(stake)} wins {dollars(paid)}."
    for bet, paid in _place_bets(plan).items():
        yield f"{bet.spot.name}: {dollars(bet.stake)} wins {dollars(paid)}."


def _words(plan: BettingPlan) -> Iterator[str]:
    yield 'To buy chips: "Change only."'
    if placed := _place_bets(plan):
        first = next(iter(placed))
        yield (
            f'To place a number, put chips in the Come and say: "Place the {first.number} for {dollars(first.stake)}."'
        )
        yield 'When a Place bet wins: "Same bet."'
        yield 'To get your Place bets back: "Take down my place bets."'
    yield 'If a payout looks wrong, don\'t touch it. Ask: "Is that right?"'
    yield 'To leave: "Color up, please."'


def _cost(plan: BettingPlan) -> Iterator[str]:
    yield f"You'll lose about {dollars(plan.rounded_hourly_cost)} an hour on average."
    yield "In any one session, you may win or lose much more."
    if plan.is_affordable:
        yield how_much_to_bring(plan)


def _stopping(plan: BettingPlan) -> Iterator[str]:
    yield f"Stop after {ROLLS_IN_A_SESSION // ROLLS_AN_HOUR} hours, or when your {dollars(plan.bankroll)} is gone."
    yield "Wait for your last Pass line bet to win or lose, and then leave."
    yield "Never buy more chips to win back a loss. No number is ever due."


def _odds_by_point(plan: BettingPlan) -> dict[tuple[Cents, Cents], list[int]]:
    """Return the points, grouped by the plan's odds bet on them and what that bet wins."""
    points: dict[tuple[Cents, Cents], list[int]] = {}
    for point in plan.rules.numbers:
        table = plan.table_with_point(point)
        if stake := table.stake(_ODDS):
            points.setdefault((stake, _win(table, _ODDS, point)), []).append(point)
    return points


def _place_bets(plan: BettingPlan) -> dict[Bet, Cents]:
    """Return each of the plan's Place bets, with what it wins."""
    tables = map(plan.table_with_point, plan.rules.numbers)
    placed = ((table, bet) for table in tables for bet in table.bets if bet.spot.kind is kinds.PLACE)
    return {bet: _win(table, bet.id, bet.number or 0) for table, bet in placed}


def _each_placed(bets: dict[Bet, Cents]) -> str:
    return join_words(f"the {bet.number} for {dollars(bet.stake)}" for bet in bets)


def _win(table: Table, bet: BetId, total: int) -> Cents:
    events = apply(table, Roll(throw_with_total(total)))[1]
    return sum(event.amount for event in events if event.kind == "won" and event.bet == bet)
