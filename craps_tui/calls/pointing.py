"""Finding the bets on the table that a target points at."""

from collections.abc import Callable

from craps_tui.calls.phrases import Target
from craps_tui.calls.recent import Recent
from craps_tui.calls.vocabulary import NUMBER_GROUPS, SHARED
from craps_tui.rules import kinds
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, BetId, Spot, bet_on
from craps_tui.rules.legality import check_offered
from craps_tui.rules.prose import listed, quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed
from craps_tui.rules.table import Table

_GROUPS: dict[str, Callable[[Spot], bool]] = {
    "all": lambda spot: True,
    "props": lambda spot: spot.kind is kinds.PROP,
    "hardways": lambda spot: spot.kind is kinds.HARD,
    "every hardway": lambda spot: spot.kind is kinds.HARD,
}


def held_in_group(table: Table, name: str) -> list[BetId]:
    if name in NUMBER_GROUPS:
        numbers = table.rules.numbers if name == "across" else NUMBER_GROUPS[name]
        return [bet for number in numbers for bet in held_on_number(table, number, ("place", "buy"))[:1]]
    return [bet.id for bet in table.bets if is_in_group(bet.spot, name)]


def is_in_group(spot: Spot, name: str) -> bool:
    return _GROUPS[name](spot) if name in _GROUPS else spot.family == name or spot.id in SHARED.get(name, ())


def held_on_number(table: Table, number: int | None, families: tuple[str, ...]) -> list[BetId]:
    return [bet for family in families if table.stake(bet := bet_on(family, number))]


def the_one_bet(table: Table, recent: Recent, target: Target) -> BetId | None:
    """The bet, if the target is of a kind that means just one."""
    if target.kind == "point":
        return _on_the_point(table, target.name)
    if target.kind == "it":
        return _just_won(table, recent)
    return target.name if target.kind == "bet" else None


def _on_the_point(table: Table, family: str) -> BetId:
    check_offered(SPOTS[bet_on(family, 6)], table.rules)
    if not table.point:
        raise NotAllowed(f'There is no point yet. Roll for one, or name a number: "{family} 6".')
    return bet_on(family, table.point)


def _just_won(table: Table, recent: Recent) -> BetId:
    """`it`: the one bet that has just won and stayed up."""
    winners = [event.bet for event in recent.roll if event.kind == "won" and event.stays and table.stake(event.bet)]
    if len(winners) > 1:
        names = listed(SPOTS[bet].name for bet in winners)
        raise Ambiguous(f'{names} have just won. Name one in place of "it", such as "{winners[0]}".')
    if not winners:
        raise NotAllowed('No bet has just won and stayed up. Name the bet, as in "press 6".')
    return winners[0]


def _on_side(flat: Spot, side: str) -> bool:
    if side in ("", "all"):
        return True
    if side in ("dont", "dont-all"):
        return flat.kind.dont
    return flat.family == side


def odds_spots(table: Table, target: Target) -> list[BetId]:
    """The odds on each flat bet that has a number and fits the target."""
    return [
        ODDS_BEHIND[bet.id]
        for bet in table.bets
        if bet.id in ODDS_BEHIND and bet.number and target.number in (None, bet.number)
        if _on_side(bet.spot, target.name)
    ]


def odds_to_bet(table: Table, target: Target) -> list[BetId]:
    """Where "odds", "odds on the 5" or "odds all" puts its chips."""
    side, found = target.name, odds_spots(table, target)
    if side == "dont-pass" and target.number and not found:
        found = odds_spots(table, target._replace(name="dont"))  # "don't odds on the 5"
    if side.endswith("all") and found:
        return found
    if target.number is None and side in ("", "dont", "pass", "dont-pass"):
        line = [odds for odds in found if not SPOTS[odds].number]
        if not line and found:
            raise NotAllowed(f'You have no line bet with a point. Say "odds on the {SPOTS[found[0]].number} max".')
        dont = side.startswith("dont") or (not side and table.stake("dont-pass") and not table.stake("pass"))
        found = line or ["dont-pass-odds" if dont else "pass-odds"]  # the table then says why not
    if len(found) > 1:
        raise Ambiguous(f"On which bet? Say {listed(map(quoted, found), 'or')}, with the amount.")
    if not found:
        where = f"on the {target.number}" if target.number else "with a number"
        raise NotAllowed(f"Odds go with a flat bet {where}, and you have none. Make a line or Come bet, and roll.")
    return found
