"""A dealer's arithmetic, read from what the engine did."""

from craps_tui.calls.vocabulary import NUMBER_WORDS
from craps_tui.rules.amounts import most_stake, outcome_at, unit
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.payouts import automatic_buy, make_bet, quoted_win
from craps_tui.rules.table import Table

_WORDS = {number: word for word, number in reversed(NUMBER_WORDS.items())}  # "nine", not "niner"


def vig_rounding(rules: HouseRules) -> str:
    way = rules.vig_rounding if rules.rounding == "dollar" else "down"
    return "rounded to the nearest dollar" if way == "nearest" else f"rounded {way}"


def units(count: int, size: Cents) -> str:
    return f"{_WORDS.get(count, count)} unit{'' if count == 1 else 's'} of {dollars(size)}"


def how_it_is_paid(win: Event) -> str:
    spot, stake = SPOTS[win.bet], dollars(win.stake)
    pays, per = (int(figure) * DOLLAR for figure in win.pays.split(":"))
    total = (
        f"{dollars(win.amount + win.vig)} less {dollars(win.vig)} vig is {dollars(win.amount)}"
        if win.vig
        else dollars(win.amount)
    )
    if spot.parts:
        share = win.stake // len(spot.parts)
        hit = round((win.amount + win.stake) / (share * pays / per + share)) * share
        return (
            f"{spot.name}: {dollars(hit)} at {win.pays} is {dollars(hit * pays // per)}, "
            f"less {dollars(win.stake - hit)} to keep the rest up: {total}."
        )
    if per == DOLLAR:
        return f"{spot.name}: {stake} at {win.pays}: {total}."
    count, over = divmod(win.stake, per)
    rest = f" and {dollars(over)} over, rounded down" if over else ""
    return f"{spot.name}: {stake} is {units(count, per)}{rest}; each pays {dollars(pays)}: {total}."


def in_units(table: Table, bet: BetId, stake: Cents) -> str:
    size, made = unit(table, bet), make_bet(bet, stake, table.rules)
    if bought := automatic_buy(made, table.rules):
        win = dollars(quoted_win(made, table.rules))
        return (
            f"This table pays {dollars(stake)} on {made.spot.name} as a Buy: {bought.outcome.ratio} less vig is {win}."
        )
    counted = f": {dollars(stake)} is {units(stake // size, size)}" if size > DOLLAR else ""
    return f"{SPOTS[bet].name} pays {outcome_at(table, bet).ratio}{counted}."


def odds_limit(table: Table, odds: BetId) -> str:
    spot, number = SPOTS[odds], table.number_of(odds) or 0
    multiple, flat, limit = table.rules.odds_multiple(number), table.stake(spot.flat or ""), most_stake(table, odds)
    start = f"On the {number} the limit is {float(multiple):g} × {dollars(flat)}"
    if spot.kind.dont:
        return f"{start} in winnings. At {outcome_at(table, odds).ratio} you lay {dollars(limit)} to win that."
    return f"{start}{', rounded up to a proper' if limit != multiple * flat else ' ='} {dollars(limit)}."
