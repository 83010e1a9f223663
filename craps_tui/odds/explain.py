"""One-line explanations of a bet: what it wins on, what it pays, what it costs and who handles it."""

from dataclasses import replace

from craps_tui.odds.edges import payout_text
from craps_tui.odds.preview import net_by_throw
from craps_tui.rules import kinds
from craps_tui.rules.amounts import opening_amount
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, ways_to_roll
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.payouts import automatic_buy, make_bet, rounded_win
from craps_tui.rules.prose import join_words
from craps_tui.rules.table import Table

HANDLER_INSTRUCTIONS = {"player": "you set it down", "dealer": "tell the dealer", "stickman": "call to the stickman"}
_HANDLERS = {"player": "self-serve", "dealer": "dealer", "stickman": "stickman"}


def explain_bet(table: Table, bet_id: BetId) -> list[str]:
    """Return several wordings of a bet's explanation, longest first. If the bet is not up, use its opening amount."""
    spot, rules = SPOTS[bet_id], table.rules
    handling, handler = HANDLER_INSTRUCTIONS[spot.kind.handler], _HANDLERS[spot.kind.handler]
    number = table.number_of(bet_id)
    if spot.flat and not number:
        flat = SPOTS[spot.flat].name
        return [f"win with your {flat} bet, at true odds of {payout_text(spot, rules)} · {handling}",
                f"win with {flat} at true odds, given a point · {handler}"]  # fmt: skip
    bet = table.bet(bet_id) or make_bet(bet_id, opening_amount(table, bet_id), rules, number)
    nets = net_by_throw(replace(bet, working=True), table.state, rules)
    wins_on, money = _wins_on(bet, nets, rules), _money(bet, nets, table)
    odds = payout_text(spot, rules) if spot.parts or not bet.number else bet.outcome.ratio
    if bought := automatic_buy(bet, rules):
        odds = f"{bought.outcome.ratio} less vig"
    price = f" · costs {dollars(bet.price)}" if bet.vig else ""
    brief = f"{odds}, " if len(odds) < 7 else ""
    return [
        f"wins on {wins_on}{_chance(bet)} · pays {odds}, so {money}{price} · {handling}",
        f"wins on {wins_on} · {brief}{money}{price} · {handling}",
        f"wins on {wins_on} · {brief}{money}{price} · {handler}",
        f"{wins_on.replace(', ', ' ')} · {brief}{money}{price} · {handler}",
    ]


def _wins_on(bet: Bet, nets: tuple[Cents, ...], rules: HouseRules) -> str:
    spot = bet.spot
    if spot.side_bet:
        return spot.side_bet.wins_on(rules)
    if spot.kind is kinds.HARD and bet.number:
        return f"{bet.number // 2}-{bet.number // 2} before 7 or easy {bet.number}"
    if bet.number:
        return f"7 before {bet.number}" if spot.kind.dont else f"{bet.number} before 7"
    if spot.family == "hop" and spot.faces:
        return f"{spot.faces[0]}-{spot.faces[1]} next roll"
    totals = sorted({throw.total for (throw, _), net in zip(DISTINCT_THROWS, nets, strict=True) if net > 0})
    if spot.kind.rule == "line":
        return join_words([*totals, "a later 7" if spot.kind.dont else "its point"], "or")
    return join_words(totals, "or") if len(totals) > 3 else f"{join_words(totals, 'or')} next roll"


def _money(bet: Bet, nets: tuple[Cents, ...], table: Table) -> str:
    if side_bet := bet.spot.side_bet:
        more = "+" if len(side_bet.pays(table.rules)) > 1 else ""
        return f"{dollars(bet.stake)} wins {dollars(rounded_win(bet.outcome, bet.stake, table.rules))}{more}"
    spent = 0 if bet.spot.kind.stays_up else bet.vig
    wins = sorted({net + spent for net in nets if net > 0}) or [0]
    span = dollars(wins[0]) if len(wins) == 1 else f"{dollars(wins[0])}–{dollars(wins[-1])}"
    return f"{dollars(bet.stake)} wins {span}"


def _chance(bet: Bet) -> str:
    if not bet.number:
        return ""
    kind, deciding = bet.spot.kind, ways_to_roll(bet.number) + ways_to_roll(7)
    return f" ({1 if kind is kinds.HARD else ways_to_roll(7 if kind.dont else bet.number)} in {deciding})"
