"""Interpreting what a player says to the dealer in light of the bets that they have now."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.parser import parse_call
from craps_tui.calls.phrases import NonBettingRequest, ParsedCall, ParsedTips
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.calls.suggestions import CallHasSeveralMeanings, UnrecognizedCall
from craps_tui.rules.actions import (
    Action,
    BetStatusChange,
    CombinedChanges,
    Rebuy,
    TipsAndBetChanges,
    Wager,
    split_changes,
)
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.engine import apply
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal, UnderMinimum
from craps_tui.rules.table import Table

_FAMILIES = ("place", "buy", "lay", "hard")
_BETS = (Wager, BetStatusChange, CombinedChanges, TipsAndBetChanges, Rebuy)


def parse_call_in_context(text: str, table: Table, recent: RecentRolls, always_asks: bool = False) -> ParsedCall:
    """Parse what a player said to the dealer, or raise a Refusal.

    Ambiguous text is accepted if every meaning would do the same thing at this table, unless `always_asks` is set.
    """
    try:
        return parse_call(text, table.rules)
    except CallHasSeveralMeanings as doubt:
        outcomes = [_outcome(phrase, table, recent) for phrase in doubt.phrases]
        refusals = [each for each in outcomes if isinstance(each, Refusal)]
        must_ask = doubt.must_ask or always_asks
        if refusals and len(refusals) == len(outcomes) and not must_ask:
            raise refusals[0] from None
        if must_ask or (len(set(outcomes)) > 1 and not _can_only_be_the_crews(doubt.phrases[0], outcomes)):
            doubt.advice = tuple(_spoken(each) for each in outcomes if not isinstance(each, Refusal))
            raise
        return doubt.phrases[0]


def _can_only_be_the_crews(first: ParsedCall, outcomes: list[Action | NonBettingRequest | Refusal]) -> bool:
    """Return whether "$1 six and eight for the boys" must mean that both bets are tips for the dealers.

    That is the case when neither bet would be large enough for the player to make for themselves.
    """
    is_all_theirs = isinstance(first, ParsedTips) and not first.clauses and isinstance(outcomes[0], TipsAndBetChanges)
    return is_all_theirs and all(isinstance(each, UnderMinimum) for each in outcomes[1:])


def _outcome(phrase: ParsedCall, table: Table, recent: RecentRolls) -> Action | NonBettingRequest | Refusal:
    try:
        action = resolve_to_action(phrase, table, recent)
        if not isinstance(action, NonBettingRequest):
            apply(table, action)
    except Refusal as refusal:
        return refusal
    return action


def _spoken(action: Action | NonBettingRequest) -> str:
    """Return an action as a player would say it, such as "place 6 and 8 for $12 each"."""
    wagers = split_changes(action) if isinstance(action, Wager | CombinedChanges) else ()
    alike = {(SPOTS[it.bet].family, it.amount, it.to) if isinstance(it, Wager) else ("", 0, False) for it in wagers}
    family, amount, to = alike.pop() if len(alike) == 1 else ("", 0, False)
    if family not in _FAMILIES:
        return str(action)
    numbers = " and ".join(str(SPOTS[each.bet].number) for each in wagers if isinstance(each, Wager))
    return f"{family} {numbers} {'to' if to else 'for'} {dollars(amount)}{' each' if len(wagers) > 1 else ''}"


@contextmanager
def filter_refusal_suggestions(table: Table, recent: RecentRolls) -> Iterator[None]:
    """Catch a Refusal in the `with` block, and re-raise it with only the suggestions that the table would accept."""

    def taken(call: str) -> Action | NonBettingRequest | None:
        with suppress(Refusal):
            if not isinstance(action := _outcome(parse_call(call, table.rules), table, recent), Refusal):
                return action
        return None

    try:
        yield
    except UnrecognizedCall as refusal:
        call, action = next(((it, does) for it in refusal.advice if isinstance(does := taken(it), _BETS)), ("", None))
        is_on_numbers = len(words := call.split()) > 2 and words[0] in _FAMILIES
        refusal.advice = (_spoken(action) if is_on_numbers else " ".join(words),) if action else ()
        if not action:
            example = f"{'come' if table.point else 'pass'} {dollars(table.rules.minimum)}"
            refusal.reason += (
                f' Try a bet and an amount, like "{example}".' if taken(example) else ' Say "help" for examples.'
            )
        raise
    except Refusal as refusal:
        refusal.advice = tuple(filter(taken, dict.fromkeys(refusal.advice)))
        raise
