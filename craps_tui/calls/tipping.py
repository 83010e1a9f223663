"""Money for the crew: what its forms mean, and the tips that they come to at a table."""

from collections.abc import Iterator
from typing import Any

from craps_tui.calls import meanings as means
from craps_tui.calls.clauses import Clauses, Spread, Stake
from craps_tui.calls.phrases import Gift, Gifts, Unsure
from craps_tui.calls.sizing import in_cents
from craps_tui.calls.targets import Amount, Relative, Target, Targets
from craps_tui.rules.actions import Tip, Tipping, Wager
from craps_tui.rules.amounts import opening_amount
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.crew import check_crew_bet
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.refusal import Ambiguous
from craps_tui.rules.table import Table

_FIVE_AND_ONE = 6 * DOLLAR


def hand_in(amount: Amount, may_be_a_bet: bool = False) -> Gifts | None:
    return Gifts((Gift(Stake("add", (), amount, is_vague=may_be_a_bet)),)) if amount.measure == "cents" else None


def crew_bet(
    bets: Targets, amount: Amount | None = None, is_two_way: bool = False, **more: Any
) -> Gifts | Unsure | None:
    # With just one bet, "each" can only mean the player and the crew.
    is_one_bet = len(bets) == 1 and bets[0].kind != "group" and bets[0].number is not Relative.BOTH
    is_amount_for_each = is_two_way and more.get("each") and is_one_bet and not _has_parts(bets[0])

    def given(said: Clauses) -> Gifts:
        stakes = [each for each in said.clauses if isinstance(each, Stake | Spread)]
        if is_amount_for_each:
            return Gifts(tuple(map(Gift, stakes)), said.clauses)
        return Gifts(tuple(Gift(each, is_two_way) for each in stakes))

    said = means.add(bets, amount, **more)
    if isinstance(said, Unsure):
        return said._replace(phrases=tuple(given(each) for each in said.phrases if isinstance(each, Clauses)))
    return given(said) if said else None


def _has_parts(bet: Target) -> bool:
    return bet.kind == "bet" and bool(SPOTS[bet.name].parts)


def shares(table: Table, bet: BetId, amount: Amount | None, is_two_way: bool) -> Iterator[Tip | Wager]:
    """The crew's part of an amount on one bet, and of a two-way bet the player's too."""
    check_crew_bet(table, bet)
    if not is_two_way:
        yield Tip(in_cents(table, bet, amount) if amount else DOLLAR, bet)
        return
    whole = in_cents(table, bet, amount) if amount else opening_amount(table, bet) + DOLLAR
    theirs = DOLLAR if not amount or whole == _FIVE_AND_ONE else whole // 2
    if theirs % DOLLAR:
        splits = (_split(bet, whole, each) for each in (DOLLAR, whole // (2 * DOLLAR) * DOLLAR) if 0 < each < whole)
        raise Ambiguous(f"{dollars(whole)} does not halve. How much is for the crew?", *splits, f"two way {bet}")
    yield from (Wager(bet, whole - theirs), Tip(theirs, bet))


def _split(bet: BetId, whole: Cents, theirs: Cents) -> str:
    return str(Tipping((Tip(theirs, bet),), (Wager(bet, whole - theirs),)))
