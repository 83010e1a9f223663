"""Working out which bets a player means by words such as "it", "the point", "inside" or "my odds"."""

from collections.abc import Callable, Iterator

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.phrases import BetReference, BetReferences, BoxNumber, RelativeNumber
from craps_tui.calls.words import NUMBER_GROUPS, SHARED_AMOUNT_GROUPS
from craps_tui.rules import kinds
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, Spot, make_bet_id
from craps_tui.rules.legality import check_offered
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed
from craps_tui.rules.table import Table

_GROUPS: dict[str, Callable[[Spot], bool]] = {
    "all": lambda spot: True,
    "props": lambda spot: spot.kind is kinds.PROP,
    "hardways": lambda spot: spot.kind is kinds.HARD,
    "every hardway": lambda spot: spot.kind is kinds.HARD,
}


def bets_in_group(table: Table, name: str) -> list[BetId]:
    """Return the player's bets that belong to a named group, such as "inside" or "hardways"."""
    if name in NUMBER_GROUPS:
        numbers = table.rules.numbers if name == "across" else NUMBER_GROUPS[name]
        return [bet for number in numbers for bet in bets_on_number(table, number, ("place", "buy"))[:1]]
    return [bet.id for bet in table.bets if is_in_group(bet.spot, name)]


def is_in_group(spot: Spot, name: str) -> bool:
    """Return whether a bet belongs to a named group, such as "inside" or "hardways"."""
    return (
        _GROUPS[name](spot) if name in _GROUPS else spot.family == name or spot.id in SHARED_AMOUNT_GROUPS.get(name, ())
    )


def bets_on_number(table: Table, number: BoxNumber | None, families: tuple[str, ...]) -> list[BetId]:
    """Return the ids of the player's bets on one number.

    `families` is the types to look for, such as ("place", "buy").
    """
    return [bet for family in families if (bet := make_bet_id(family, number)) in SPOTS and table.stake(bet)]


def resolve_box_numbers(number: BoxNumber, table: Table, recent: RecentRolls) -> list[int]:
    """Return the box numbers that a word such as "both" or "the point" means now. Raise a Refusal if it means none."""
    if isinstance(number, int):
        return [number]
    if number is RelativeNumber.LAST:
        if not recent.last_number:
            raise NotAllowed("I'm not sure what the last number was. Which number do you mean?")
        return [recent.last_number]
    winners = (SPOTS[event.bet] for event in recent.roll if event.kind == "won")
    winner = next((spot.number for spot in winners if spot.number and not spot.kind.dont), None)
    known = {RelativeNumber.POINT: table.point, RelativeNumber.WINNER: winner}.get(number, winner or table.point)
    if not known and number is RelativeNumber.WINNER:
        raise NoSuchBet("No number won on the last roll. Which number do you mean?")
    if not known:
        raise NotAllowed("There's no point yet. Which number do you mean?")
    if number in (RelativeNumber.SISTER, RelativeNumber.ITS_SISTER):
        return [14 - known]
    return sorted([known, 14 - known]) if number is RelativeNumber.BOTH else [known]


def fill_in_box_numbers(targets: BetReferences, table: Table, recent: RecentRolls) -> Iterator[BetReference]:
    """Yield each reference to a bet, with words such as "the point" replaced by the actual number."""
    previous = None
    for target in targets:
        if target.number is RelativeNumber.ITS_SISTER and previous:
            target = bet_on_sister_number(_by_id(previous, table, recent), target)
        for number in resolve_box_numbers(target.number, table, recent) if target.number else [None]:
            previous = _with_number(target, number, table)
            yield previous


def _with_number(target: BetReference, number: int | None, table: Table) -> BetReference:
    if target.kind == "behind":
        odds = BetReference("odds", "dont", number)
        return odds if matching_odds_ids(table, odds) else _on_a_number("lay", number)
    if target.kind == "odds of":
        return _odds_of(_on_a_number(target.name, number).name if number else target.name)
    return _on_a_number(target.name, number) if target.kind == "family" else target._replace(number=number)


def _by_id(target: BetReference, table: Table, recent: RecentRolls) -> BetReference:
    return BetReference("bet", bet) if (bet := resolve_to_one_bet(table, recent, target)) else target


def bet_on_sister_number(bet: BetReference, sister: BetReference) -> BetReference:
    """Return the same bet on the paired number, which is what "its sister" means: Hard 8 for Hard 6."""
    spot = SPOTS[bet.name] if bet.kind == "bet" else None
    number = spot.number if spot else bet.number
    if not isinstance(number, int):
        return sister
    if spot and sister.kind == "number" and spot.family not in ("place", "buy"):
        return BetReference("family", spot.family, 14 - number)
    return sister._replace(number=14 - number)


def _odds_of(flat: BetId) -> BetReference:
    if flat in ODDS_FOR_FLAT_BET:
        return BetReference("bet", ODDS_FOR_FLAT_BET[flat])
    if flat in ("come", "dont-come"):
        raise NotAllowed(
            f"A {SPOTS[flat].name} bet can't take odds until it moves to a number. Make the bet now and add the odds "
            "later. For odds on another bet, name that bet."
        )
    raise NotAllowed("Only Pass, Don't Pass, Come and Don't Come bets take odds. Ask for the odds separately.")


def _on_a_number(family: str, number: int | None) -> BetReference:
    if (bet := make_bet_id(family, number)) not in SPOTS:
        raise NotAllowed(f"There's no {family.title()} {number} bet. Pick another number.")
    return BetReference("bet", bet)


def remove_excluded_bets(bets: list[BetId], but: BetReferences, table: Table, recent: RecentRolls) -> list[BetId]:
    """Remove the bets that the player named after "except", and return the rest. Raise NoSuchBet if none is left."""
    for target in fill_in_box_numbers(but, table, recent):
        if target.kind == "number":
            named = [bet for bet in bets if SPOTS[bet].number == target.number]
        elif target.kind == "group":
            named = bets_in_group(table, target.name)
        else:
            named = (
                matching_odds_ids(table, target)
                if target.kind == "odds"
                else [resolve_to_one_bet(table, recent, target) or ""]
            )
        bets = [bet for bet in bets if bet not in named]
    if not bets:
        raise NoSuchBet("That leaves out all of your bets. Which ones do you mean?")
    return bets


def resolve_to_one_bet(table: Table, recent: RecentRolls, target: BetReference) -> BetId | None:
    """Return the id of the one bet that the player referred to, by name or as "it".

    Return None if they referred to something else, such as a group of bets.
    """
    if target.kind != "it":
        return target.name if target.kind == "bet" else None
    if meant := recent.bets_that_triggered_rule("won") or recent.bets_that_triggered_rule("lost"):
        if len(meant) > 1:
            raise Ambiguous(f'"It" could be {join_words(sorted(SPOTS[bet].name for bet in meant), "or")}. Which one?')
        return meant[0]
    winners = [event.bet for event in recent.roll if event.kind == "won" and event.stays and table.stake(event.bet)]
    if len(winners) > 1:
        raise Ambiguous(f"{join_words(SPOTS[bet].name for bet in winners)} just won. Which one do you mean?")
    if not winners and not target.name:
        raise NoSuchBet("Which bet do you mean? None of the bets you have up just won.")
    return next(iter(winners), None)


def _on_side(flat: Spot, side: str) -> bool:
    if side in ("", "all"):
        return True
    if side in ("dont", "dont-all"):
        return flat.kind.dont
    return flat.family == side.removesuffix("-all")


def matching_odds_ids(table: Table, target: BetReference) -> list[BetId]:
    """Return the ids of the odds bets that words such as "odds on the 5" could mean, given the player's bets."""
    return [
        ODDS_FOR_FLAT_BET[bet.id]
        for bet in table.bets
        if bet.id in ODDS_FOR_FLAT_BET and bet.number and target.number in (None, bet.number)
        if _on_side(bet.spot, target.name)
    ]


def choose_odds_bets(table: Table, target: BetReference) -> list[BetId]:
    """Return the ids of the odds bets to put chips on for "odds", "odds on the 5" or "odds all".

    Raise a Refusal if there is none, or if it is unclear which is meant.
    """
    side, found = target.name, matching_odds_ids(table, target)
    if side == "dont-pass" and target.number and not found:
        found = matching_odds_ids(table, target._replace(name="dont"))  # "don't odds on the 5"
    if side.endswith("all") and found:
        return found
    if target.number is None and side in ("", "dont", "pass", "dont-pass"):
        line = [odds for odds in found if not SPOTS[odds].number]
        if not line and found:
            raise NoSuchBet(
                "You don't have a Pass or Don't Pass bet with a point.", f"odds on the {SPOTS[found[0]].number} max"
            )
        dont = side.startswith("dont") or (not side and table.stake("dont-pass") and not table.stake("pass"))
        found = line or ["dont-pass-odds" if dont else "pass-odds"]  # the legality check will refuse this
    if len(found) > 1:
        raise Ambiguous("Which bet do you want odds on?", *(f"{odds} max" for odds in found))
    if not found:
        check_offered(SPOTS["pass-odds"], table.rules)
        where = f"on the {target.number}" if target.number else "with a point"
        raise NoSuchBet(f"You need a Pass, Come or Don't bet {where} before you can add odds.")
    return found
