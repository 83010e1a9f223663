"""Turning the bets on a table into a strategy that keeps making those bets."""

from collections.abc import Iterator

from craps_tui.rules.amounts import maximum_stake, odds_amount_at_multiple
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import VERB_BY_WORKING
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, make_bet_id
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.table import Table


def strategy_text_from_table(table: Table) -> str:
    """Return the text of a strategy that makes the bets that are on this table."""
    lines = list(dict.fromkeys(line for bet in table.bets for line in _rules(bet, table)))
    return "\n".join(
        [
            "# The bets that I had on the table.",
            *(lines or ["# I had no bets up, so here is an example.", "come-out: pass to min"]),
            "",
        ]
    )


def _rules(bet: Bet, table: Table) -> Iterator[str]:
    spot, amount = bet.spot, f"${bet.stake // DOLLAR}"
    if spot.flat:
        return
    if spot.family in ("come", "dont-come"):
        alike = [each for each in table.bets if each.spot.family == spot.family]
        if bet is alike[-1]:
            yield f"point and {spot.family} bets < {len(alike)}: {spot.family} to {amount}"
            yield from _odds(next((each for each in reversed(alike) if _odds_stake(each, table)), bet), table)
    elif spot.kind.rule == "line":
        yield f"come-out: {bet.id} to {amount}"
        yield from _odds(bet, table)
    else:
        when = (
            "come-out"
            if spot.kind.is_side_bet
            else "point"
            if spot.kind.is_off_on_come_out and bet.working is not True
            else "always"
        )
        called = "" if bet.working is None else f"; {VERB_BY_WORKING[bet.working]} {bet.id}"
        yield f"{when}: {bet.id} to {amount}{called}"


def _odds_stake(flat: Bet, table: Table) -> Cents:
    return table.stake(ODDS_FOR_FLAT_BET[flat.id]) if flat.id in ODDS_FOR_FLAT_BET else 0


def _odds(flat: Bet, table: Table) -> Iterator[str]:
    """Yield the strategy line that bets the same odds multiple, such as "2x", as the player has on the bet `flat`."""
    if stake := _odds_stake(flat, table):
        odds = ODDS_FOR_FLAT_BET[flat.id]
        size = (
            "max"
            if stake >= maximum_stake(table, odds)
            else f"{max(round(stake / odds_amount_at_multiple(table, odds, 1)), 1)}x"
        )
        if not flat.spot.number:
            yield f"point: {odds} {size}"
        else:
            yield "always: " + "; ".join(f"{make_bet_id(SPOTS[odds].family, n)} {size}" for n in table.rules.numbers)
