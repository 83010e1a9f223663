"""Turning a spoken amount, such as "two units" or "$32 across", into an amount for each bet."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.phrases import (
    SharedAmountClause,
    SpokenAmount,
    StakeMode,
)
from craps_tui.rules import amounts, kinds
from craps_tui.rules.actions import Tip, TipsAndBetChanges, Wager
from craps_tui.rules.amounts import bet_unit, default_bet_amount, minimum_stake
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id
from craps_tui.rules.crew import check_crew_bet
from craps_tui.rules.legality import check_can_add_chips, check_offered, is_put_bet, require_bet
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed, NotUnderstood, UnderMinimum, UnevenSplit
from craps_tui.rules.table import Table


def wager_for_spoken_amount(
    table: Table, recent: RecentRolls, bet: BetId, manner: StakeMode, amount: SpokenAmount | None
) -> Wager:
    """Return the Wager for one bet, turning an amount such as "2 units" or "max" into cents, or raise a Refusal.

    `manner` says how to apply the amount, such as "add" or "press".
    """
    check_offered(SPOTS[bet], table.rules)
    if manner == "parlay":
        return Wager(bet, _parlay(table, recent, bet))
    if manner == "half press":
        step = amounts.bet_unit(table, bet)
        return Wager(bet, max(round_down(_just_won(recent, bet, "half press") // 2, step), step))
    if manner == "halve":
        return Wager(bet, _halved(table, bet), to=True)
    if manner == "restore":
        return Wager(bet, amount_in_cents(table, bet, amount) if amount else _last_lost(table, recent, bet), to=True)
    held = require_bet(table, bet).stake if manner in ("press", "less") else 0
    if amount is None:
        return Wager(bet, held or amounts.default_bet_amount(table, bet))
    if amount.measure in ("times", "max"):
        return Wager(bet, _odds_total(table, bet, amount), to=True)
    size = amount_in_cents(table, bet, amount)
    if manner == "less":
        return Wager(bet, max(held - size, 0), to=True)
    if manner == "to-win":
        if SPOTS[bet].parts:
            raise NotUnderstood(
                f"{SPOTS[bet].name} has several payouts, so tell me how much to bet.", _example(table, bet)
            )
        return Wager(bet, amounts.bet_needed_to_win(table, bet, size))
    return Wager(bet, size, to=manner == "to")


def _example(table: Table, bet: BetId) -> str:
    return f"{bet} {dollars(amounts.default_bet_amount(table, bet))}"


def amount_in_cents(table: Table, bet: BetId, amount: SpokenAmount) -> Cents:
    """Convert an amount such as "$12", "2 units" or "3 min" to cents. The size of a unit depends on the bet."""
    if amount.measure == "minimums":
        return amounts.round_up_to_unit(table, bet, amount.size * table.rules.minimum)
    if amount.measure == "units":
        return amount.size * amounts.one_unit_increase(table, bet)
    return amount.size


def _odds_total(table: Table, bet: BetId, amount: SpokenAmount) -> Cents:
    if not SPOTS[bet].flat:
        raise NotUnderstood(f"I need a dollar amount for {SPOTS[bet].name}.", _example(table, bet))
    check_can_add_chips(table, SPOTS[bet])
    if amount == SpokenAmount("times", 6) and SPOTS[bet].kind.dont and table.rules.odds == "3-4-5x":
        return amounts.maximum_stake(table, bet)  # at 3-4-5x, full laid odds are six times the flat bet
    if amount.measure == "times":
        return amounts.odds_amount_at_multiple(table, bet, amount.size)
    held, limit = table.stake(bet), amounts.maximum_stake(table, bet)
    affordable = round_down(held + max(table.rack, 0), amounts.bet_unit(table, bet))
    if affordable > held and affordable >= amounts.minimum_stake(table, bet):
        return min(limit, affordable)
    # The rack allows nothing more. Keep what is there, or ask for the least so that the refusal names its price.
    return held or amounts.default_bet_amount(table, bet)


def lay_amount_without_vig(table: Table, bet: BetId, amount: SpokenAmount) -> SpokenAmount:
    """Subtract the commission from a Lay bet's amount if the player included it: "$41 no ten" is a $40 bet."""
    step = amounts.bet_unit(table, bet)
    if SPOTS[bet].kind is not kinds.LAY or amount.measure != "cents" or not amount.size % step:
        return amount
    stakes = range(step, amount.size, step)
    at = bisect_left(stakes, amount.size, key=lambda stake: make_bet(bet, stake, table.rules).price)
    is_a_price = at < len(stakes) and make_bet(bet, stakes[at], table.rules).price == amount.size
    return SpokenAmount("cents", stakes[at]) if is_a_price else amount


def _halved(table: Table, bet: BetId) -> Cents:
    """Return half of a bet's amount, rounded down to pay in whole dollars, but at least the table minimum."""
    held, least = require_bet(table, bet).stake, amounts.round_up_to_unit(table, bet, amounts.minimum_stake(table, bet))
    return min(max(round_down(held // 2, amounts.bet_unit(table, bet)), least), held)


def _last_lost(table: Table, recent: RecentRolls, bet: BetId) -> Cents:
    name, stake = SPOTS[bet].name, dict(recent.lost_stakes).get(bet)
    if not stake or table.stake(bet):
        state = "is already up" if stake else "hasn't lost"
        raise NoSuchBet(f"{name} {state}. How much do you want on it?", _example(table, bet))
    if is_put_bet(table, bet):
        raise NotAllowed(
            "That would be a put bet: it skips the come-out roll, your best chance to win. Are you sure?",
            f"{bet} {dollars(stake)}",
        )
    return stake


def _just_won(recent: RecentRolls, bet: BetId, verb: str) -> Cents:
    if not (won := recent.amount_won_on(bet)):
        name = SPOTS[bet].name
        raise NoSuchBet(f"{name} didn't just win, so there's nothing to {verb}.", f"press {bet}")
    return won


def _parlay(table: Table, recent: RecentRolls, bet: BetId) -> Cents:
    name, held, won = SPOTS[bet].name, table.stake(bet), _just_won(recent, bet, "parlay")
    added = round_down(held + won, amounts.bet_unit(table, bet)) - held
    if added <= 0:
        raise NotAllowed(f"Your {dollars(won)} win isn't enough to raise your {name} bet.", f"{bet} up a unit")
    return added


BetOwner = Literal["yours", "crew", "both"]


class _Division(NamedTuple):
    """One way to divide an amount among several bets.

    Each bet's share is a multiple of its entry in `steps`, and is at least `fewest` times that entry.
    """

    steps: dict[BetId, Cents]
    fewest: int = 1


def divide_amount_among_bets(
    spread: SharedAmountClause, table: Table, whose: BetOwner = "yours"
) -> list[tuple[BetId, SpokenAmount | None]]:
    """Divide an amount among a group of bets, as in "$32 across", and return each bet with its share.

    Raise a Refusal if the amount does not divide evenly.
    """
    amount, ways = spread.amount, list(_divisions(spread, table, whose))
    if amount is None or amount.measure != "cents":
        return [(bet, amount) for bet in ways[0].steps]
    fitting: set[Cents] = set()
    for steps, fewest in ways:
        step = sum(steps.values())
        count, over = divmod(amount.size, step)
        if not over and not 0 < count < fewest:
            return [(bet, SpokenAmount("cents", count * size)) for bet, size in steps.items()]
        fitting |= {max(each, fewest) * step for each in (count, count + 1)}
    near = [max((a for a in fitting if a < amount.size), default=0), min(a for a in fitting if a > amount.size)]
    choices = join_words((dollars(each) for each in near if each), "or")
    if near[0] or over:
        raise (UnevenSplit if near[0] else UnderMinimum)(
            f"{dollars(amount.size)} {spread.name} doesn't split evenly. Make it {choices}."
        )
    raise UnderMinimum(f"{dollars(amount.size)} {spread.name} is below the table minimum. Make it {choices}.")


def _divisions(spread: SharedAmountClause, table: Table, whose: BetOwner) -> Iterator[_Division]:
    """Yield the ways to divide an amount such as "$26 across", with and without the point, the most likely first."""
    without_point = tuple(bet for bet in spread.bets if bet != make_bet_id("place", table.point))
    groups = {None: [spread.bets, without_point], True: [spread.bets], False: [without_point]}[spread.with_point]
    if whose == "crew":  # the crew's bets have no minimum, and need not pay evenly
        yield from (_Division({bet: bet_unit(table, bet) for bet in bets}) for bets in groups)
        yield from (_Division(dict.fromkeys(bets, DOLLAR)) for bets in groups)
        return
    owners = 2 if whose == "both" else 1
    for bets in groups:
        yield _Division({bet: owners * bet_unit(table, bet) for bet in bets}, _fewest_units(table, bets, spread.manner))


def _fewest_units(table: Table, bets: tuple[BetId, ...], manner: StakeMode) -> int:
    is_new = manner == "to" or (manner == "add" and not all(map(table.stake, bets)))
    return max(-(-_shortfall(table, bet, manner) // bet_unit(table, bet)) for bet in bets) if is_new else 1


def _shortfall(table: Table, bet: BetId, manner: StakeMode) -> Cents:
    """Return the smallest amount that brings a bet up to its minimum."""
    return max(minimum_stake(table, bet) - (table.stake(bet) if manner == "add" else 0), 1)


_FIVE_AND_ONE = 6 * DOLLAR


def actions_for_crew_bet(
    table: Table, bet: BetId, amount: SpokenAmount | None, is_two_way: bool
) -> Iterator[Tip | Wager]:
    """Yield the Tip for a bet made for the dealers. For a two-way bet, also yield the Wager for the player's share."""
    check_crew_bet(table, bet)
    if not is_two_way:
        yield Tip(amount_in_cents(table, bet, amount) if amount else DOLLAR, bet)
        return
    whole = amount_in_cents(table, bet, amount) if amount else default_bet_amount(table, bet) + DOLLAR
    theirs = DOLLAR if not amount or whole == _FIVE_AND_ONE else whole // 2
    if theirs % DOLLAR:
        splits = (_split(bet, whole, each) for each in (DOLLAR, whole // (2 * DOLLAR) * DOLLAR) if 0 < each < whole)
        raise Ambiguous(f"{dollars(whole)} doesn't split in half. How much is for the crew?", *splits, f"two way {bet}")
    yield from (Wager(bet, whole - theirs), Tip(theirs, bet))


def _split(bet: BetId, whole: Cents, theirs: Cents) -> str:
    return str(TipsAndBetChanges((Tip(theirs, bet),), (Wager(bet, whole - theirs),)))
