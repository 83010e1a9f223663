"""One-line explanations of a bet: what it wins on, what it pays, what it costs and who handles it."""

from dataclasses import replace

from craps_tui.odds.edges import payout_text
from craps_tui.odds.preview import net_by_throw
from craps_tui.rules import kinds
from craps_tui.rules.amounts import default_bet_amount
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, ways_to_roll
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.payouts import as_automatic_buy, make_bet, rounded_win
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.rules.table import Table

HANDLER_INSTRUCTIONS = {"player": "you set it down", "dealer": "tell the dealer", "stickman": "call to the stickman"}
_HOW_TO_BET = {
    "player": "In a casino, you put it down yourself.",
    "dealer": "In a casino, the dealer handles it.",
    "stickman": "In a casino, the stickman handles it.",
}


def explain_bet(table: Table, bet_id: BetId) -> list[str]:
    """Return a bet's explanation in several lengths, longest first. If the bet is not made, use its default amount."""
    spot, rules = SPOTS[bet_id], table.rules
    how, number = _HOW_TO_BET[spot.kind.handler], table.number_of(bet_id)
    if spot.flat and not number:
        wins = f"Add this to your {SPOTS[spot.flat].name} bet once it has a point."
        return [f"{wins} Pays {payout_text(spot, rules)}. {how}", f"{wins} No house edge.", wins]
    bet = table.bet(bet_id) or make_bet(bet_id, default_bet_amount(table, bet_id), rules, number)
    nets = net_by_throw(replace(bet, working=True), table.state, rules)
    wins, money = f"Wins on {_wins_on(bet, nets, rules)}", _money(bet, nets, table)
    odds = payout_text(spot, rules) if spot.parts or not bet.number else bet.outcome.ratio
    if bought := as_automatic_buy(bet, rules):
        odds = f"{bought.outcome.ratio} minus a fee"
    elif spot.kind in (kinds.BUY, kinds.LAY) and (spot.kind.stays_up or not bet.vig):
        odds = f"{odds} minus a fee"
    price = f" The {dollars(bet.vig)} fee is due up front." if bet.vig else ""
    pays, short = f"{money}." if spot.parts else f"Pays {odds}, so {money}.{price}", f"{wins}. {money}."
    return [f"{wins}{_chance(bet)}. {pays} {how}", f"{wins}. {pays} {how}", f"{wins}. {pays}", f"{short}{price}", short]


def _wins_on(bet: Bet, nets: tuple[Cents, ...], rules: HouseRules) -> str:
    spot = bet.spot
    if spot.side_bet:
        return spot.side_bet.describe_how_to_win(rules)
    if spot.kind is kinds.HARD and bet.number:
        return f"{bet.number // 2}-{bet.number // 2} before a 7 or any other {bet.number}"
    if bet.number:
        return f"a 7 before the {bet.number}" if spot.kind.dont else f"the {bet.number} before a 7"
    if spot.family == "hop" and spot.faces:
        return f"a next roll of {spot.faces[0]}-{spot.faces[1]}"
    totals = sorted({throw.total for (throw, _), net in zip(DISTINCT_THROWS, nets, strict=True) if net > 0})
    if spot.kind.rule == "line":
        later = "a 7 before its point" if spot.kind.dont else "its point before a 7"
        return f"{join_words(totals, 'or')} right away, or {later}"
    return join_words(totals, "or") if len(totals) > 3 else f"a next roll of {join_words(totals, 'or')}"


def _money(bet: Bet, nets: tuple[Cents, ...], table: Table) -> str:
    if side_bet := bet.spot.side_bet:
        more = "+" if len(side_bet.payouts_by_steps_completed(table.rules)) > 1 else ""
        return f"{dollars(bet.stake)} wins {dollars(rounded_win(bet.outcome, bet.stake, table.rules))}{more}"
    spent = 0 if bet.spot.kind.stays_up else bet.vig
    wins = sorted({net + spent for net in nets if net > 0}) or [0]
    span = dollars(wins[0]) if len(wins) == 1 else f"{dollars(wins[0])} to {dollars(wins[-1])}"
    return f"{dollars(bet.stake)} wins {span}"


def _chance(bet: Bet) -> str:
    if not bet.number:
        return ""
    kind, deciding = bet.spot.kind, ways_to_roll(bet.number) + ways_to_roll(7)
    ways = 1 if kind is kinds.HARD else ways_to_roll(7 if kind.dont else bet.number)
    return f" ({pluralize(ways, 'time')} in {deciding})"
