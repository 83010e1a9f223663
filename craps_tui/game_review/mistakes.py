"""Finding betting mistakes, which are bets that had a cheaper way to win on the same rolls."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from craps_tui.calls.words import SHARED_AMOUNT_GROUPS, hop_group_name
from craps_tui.odds.expectation import expected_value
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import bet_unit, maximum_stake, minimum_stake
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, is_offered, make_bet_id
from craps_tui.rules.dice import ways_to_roll
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, round_down, round_up
from craps_tui.rules.payouts import lost_to_rounding, make_bet
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

SEVEN_HOPS = SHARED_AMOUNT_GROUPS[hop_group_name(7)]
_SAME_RESULT = {False: ("place", "buy"), True: ("lay", "lose")}
_LEAST_SAVING = 0.99  # in cents, so that rounding at a table that pays to the cent is not a mistake


class BetMistakeKind(StrEnum):
    """The kinds of betting mistake. The values appear in the review's JSON."""

    ROUNDING = "rounding"
    CHEAPER_BET = "cheaper-bet"
    ODDS_FIRST = "odds-first"
    GAVE_UP = "gave-up"
    PUT_BET = "put-bet"


class BetUnderReview(NamedTuple):
    """The facts about a bet that are needed to judge whether it is a mistake."""

    bet: BetId
    number: int | None
    stake: Cents
    put: Cents = 0
    """How much was added to a flat bet after it had its number."""
    is_judged: bool = True
    """False for odds that were off. They count toward the odds limit, but are never a mistake."""


class BetMistake(NamedTuple):
    """A bet that cost more than another way of betting on the same result."""

    kind: BetMistakeKind
    bet: BetId
    number: int | None
    stake: Cents
    """The amount that was bet badly. For a put bet, this includes its odds."""
    saving: float
    """What the better bet would have saved, in cents."""
    better_bet: BetId
    """The bet that would have cost less."""
    unused_odds: Cents = 0
    """How much more the player could have bet in odds on the same number."""


def mistakes_on_table(table: Table, put: Mapping[BetId, Cents]) -> tuple[BetMistake, ...]:
    """Return the betting mistakes on a table.

    `put` gives, for each Pass or Come bet, the amount that was added after its point was set (a put bet).
    """
    return find_betting_mistakes(
        tuple(BetUnderReview(bet.id, bet.number, bet.stake, put.get(bet.id, 0)) for bet in table.bets), table.rules
    )


@lru_cache(maxsize=4096)
def find_betting_mistakes(bets: tuple[BetUnderReview, ...], rules: HouseRules) -> tuple[BetMistake, ...]:
    """Return the betting mistakes among these bets. Each bet is reported at most once, for its most costly mistake."""
    results: dict[tuple[int, bool], list[BetUnderReview]] = {}
    for held in bets:
        if held.number and SPOTS[held.bet].kind.rule in ("line", "odds", "number"):
            results.setdefault((held.number, SPOTS[held.bet].kind.dont), []).append(held)
    found = [
        each for (number, _), alike in results.items() for each in _misplays_on_number(number, tuple(alike), rules)
    ]
    return (*found, *filter(_is_a_saving, _any_seven_or_hops({held.bet: held.stake for held in bets}, rules)))


def mistake_for_removing_dont_bet(bet: BetId, number: int, amount: Cents, rules: HouseRules) -> BetMistake:
    """Return a `BetMistake` for taking down a Don't bet after its point was set, when it was likely to win."""
    return BetMistake(BetMistakeKind.GAVE_UP, bet, number, amount, expected_value(bet, number, amount, rules), bet)


def _is_a_saving(misplay: BetMistake) -> bool:
    return misplay.saving > _LEAST_SAVING


def _largest(*choices: BetMistake | None) -> BetMistake | None:
    """Return the mistake whose fix saves the most, or None if none saves anything. A tie goes to the first."""
    return max(filter(_is_a_saving, filter(None, choices)), key=lambda each: round(each.saving, 4), default=None)


@lru_cache(maxsize=4096)
def _misplays_on_number(number: int, bets: tuple[BetUnderReview, ...], rules: HouseRules) -> tuple[BetMistake, ...]:
    """Return the mistakes among the bets on one number. The bets must be all for that number or all against it."""
    by_id, rooms, found = {held.bet: held for held in bets}, {}, []
    for flat in (held for held in bets if held.bet in ODDS_FOR_FLAT_BET):
        odds = by_id.get(ODDS_FOR_FLAT_BET[flat.bet]) or BetUnderReview(ODDS_FOR_FLAT_BET[flat.bet], number, 0)
        if is_offered(SPOTS[odds.bet], rules):
            rooms[odds.bet] = maximum_odds(flat.bet, number, flat.stake, rules) - odds.stake
        found.append(_largest(_rounding(odds, number, rules), _put_bet(flat, odds, number, rules)))
    placed = (held for held in bets if SPOTS[held.bet].kind.rule == "number")
    for held in sorted(placed, key=lambda each: expected_value(each.bet, number, each.stake, rules) / each.stake):
        cheaper = _cheaper_bet_misplay(
            BetMistakeKind.CHEAPER_BET, held, number, expected_value(held.bet, number, held.stake, rules), rules
        )
        found.append(
            worst := _largest(_rounding(held, number, rules), cheaper, _odds_first(held, number, rooms, rules))
        )
        if worst and worst.kind is BetMistakeKind.ODDS_FIRST:  # the same unused odds cannot replace two bets
            left = held.stake
            for odds_id, room in rooms.items():
                rooms[odds_id], left = max(room - left, 0), max(left - room, 0)
    return tuple(filter(None, found))


def maximum_odds(flat: BetId, number: int, stake: Cents, rules: HouseRules) -> Cents:
    """Return the largest odds bet allowed behind a line bet (`flat`) of this size, with `number` as its point."""
    return maximum_stake(Table(rules, Point(number), (make_bet(flat, stake, rules, number),)), ODDS_FOR_FLAT_BET[flat])


def _is_legal_amount(bet: BetId, stake: Cents, rules: HouseRules) -> bool:
    """Return whether this table accepts this amount on a bet. Don't use this for an odds bet."""
    table = Table(rules, ComeOut())
    is_booked = bet in SPOTS and is_offered(SPOTS[bet], rules)
    return is_booked and not stake % DOLLAR and minimum_stake(table, bet) <= stake <= maximum_stake(table, bet)


def _lost_to_rounding(bet: BetId, number: int, stake: Cents, rules: HouseRules) -> float:
    """Return how many cents a bet loses on average because its payout is rounded down."""
    wins = ways_to_roll(7 if SPOTS[bet].kind.dont else number)
    return (
        float(lost_to_rounding(make_bet(bet, stake, rules, number), rules))
        * wins
        / (ways_to_roll(7) + ways_to_roll(number))
    )


def _rounding(held: BetUnderReview, number: int, rules: HouseRules) -> BetMistake | None:
    if not held.is_judged:
        return None
    saving = _lost_to_rounding(held.bet, number, held.stake, rules)
    return BetMistake(BetMistakeKind.ROUNDING, held.bet, number, held.stake, saving, held.bet)


def _cheaper_bet_misplay(
    kind: BetMistakeKind, held: BetUnderReview, number: int, value: float, rules: HouseRules
) -> BetMistake | None:
    """Return a mistake if another bet on the same number, such as Buy instead of Place, would lose less on average."""

    def instead(other: BetId) -> BetMistake:
        unrounded = expected_value(other, number, held.stake, rules) + _lost_to_rounding(
            other, number, held.stake, rules
        )
        return BetMistake(kind, held.bet, number, held.stake, unrounded - value, other)

    if rules.auto_buy and SPOTS[held.bet].family == "place":  # it is paid as a Buy whenever that is better
        return None
    others = (make_bet_id(family, number) for family in _SAME_RESULT[SPOTS[held.bet].kind.dont])
    return _largest(*(instead(it) for it in others if it != held.bet and _is_legal_amount(it, held.stake, rules)))


def _odds_first(
    held: BetUnderReview, number: int, rooms: Mapping[BetId, Cents], rules: HouseRules
) -> BetMistake | None:
    if (room := sum(rooms.values())) <= 0:
        return None
    saving = -expected_value(held.bet, number, held.stake, rules) * min(room, held.stake) / held.stake
    return BetMistake(
        BetMistakeKind.ODDS_FIRST, held.bet, number, held.stake, saving, max(rooms, key=rooms.__getitem__), room
    )


def _put_bet(flat: BetUnderReview, odds: BetUnderReview, number: int, rules: HouseRules) -> BetMistake | None:
    """Return a mistake if a put bet (chips added to a line bet after its point is set) cost more than a Place or Buy.

    Any extra odds that the added chips allowed are counted as part of the put bet.
    """
    if not flat.put:
        return None
    behind = max(odds.stake - maximum_odds(flat.bet, number, flat.stake - flat.put, rules), 0) if odds.is_judged else 0
    value = expected_value(flat.bet, number, flat.put, rules) + (
        expected_value(odds.bet, number, behind, rules) if behind else 0
    )
    return _cheaper_bet_misplay(BetMistakeKind.PUT_BET, flat._replace(stake=flat.put + behind), number, value, rules)


def _any_seven_or_hops(stakes: Mapping[BetId, Cents], rules: HouseRules) -> Iterator[BetMistake]:
    """Compare an Any Seven bet with the same money split among the three hop bets on 7, which win on the same rolls.

    Yield a `BetMistake` for whichever the player bet, with the saving from switching. The saving may be negative.
    """

    def hopping_saves(each: Cents) -> float:
        hopped = sum(expected_value(hop, None, each, rules) for hop in SEVEN_HOPS)
        return hopped - expected_value("any-7", None, each * len(SEVEN_HOPS), rules)

    if (
        (red := stakes.get("any-7"))
        and not red % len(SEVEN_HOPS)
        and _is_legal_amount(SEVEN_HOPS[0], red // len(SEVEN_HOPS), rules)
    ):
        yield BetMistake(
            BetMistakeKind.CHEAPER_BET, "any-7", None, red, hopping_saves(red // len(SEVEN_HOPS)), SEVEN_HOPS[0]
        )
    if (each := min(stakes.get(hop, 0) for hop in SEVEN_HOPS)) and _is_legal_amount(
        "any-7", each * len(SEVEN_HOPS), rules
    ):
        yield BetMistake(
            BetMistakeKind.CHEAPER_BET, SEVEN_HOPS[0], None, each * len(SEVEN_HOPS), -hopping_saves(each), "any-7"
        )


def better_bets(misplay: BetMistake, rules: HouseRules) -> tuple[Wager, ...]:
    """Return the bets that the player should have made instead of a mistaken bet.

    The result is empty if the mistake was taking down a Don't bet.
    """
    if misplay.kind is BetMistakeKind.GAVE_UP:
        return ()
    if not misplay.number:
        bets = SEVEN_HOPS if misplay.better_bet in SEVEN_HOPS else (misplay.better_bet,)
        return tuple(Wager(bet, misplay.stake // len(bets)) for bet in bets)
    if misplay.kind is BetMistakeKind.ODDS_FIRST:
        return _odds_and_the_rest(misplay, misplay.number, rules)
    return (Wager(misplay.better_bet, _even_amount(misplay.better_bet, misplay.number, misplay.stake, rules)),)


def _odds_and_the_rest(misplay: BetMistake, number: int, rules: HouseRules) -> tuple[Wager, ...]:
    table, odds, room = Table(rules, Point(number)), misplay.better_bet, misplay.unused_odds
    # The limit pays evenly, so any amount that is a whole number of units below it also pays evenly.
    spare, step = max(room - misplay.stake, 0), bet_unit(table, odds)
    near = room - round_down(spare, step), room - round_up(spare, step)
    least = min(room, minimum_stake(table, odds))
    amount = min((it for it in near if it >= least), key=lambda it: abs(it - misplay.stake), default=0)
    amount = amount or room - round_down(room - least, step)
    if amount < room or not _is_legal_amount(misplay.bet, rest := misplay.stake - amount, rules):
        return (Wager(odds, amount),)
    bet = next(
        (it.better_bet for it in find_betting_mistakes((BetUnderReview(misplay.bet, number, rest),), rules)),
        misplay.bet,
    )
    return Wager(odds, amount), Wager(bet, _even_amount(bet, number, rest, rules))


def _even_amount(bet: BetId, number: int, stake: Cents, rules: HouseRules) -> Cents:
    """Return the amount nearest to `stake` whose payout needs no rounding, preferring one that is not a mistake."""
    table = Table(rules, Point(number))
    step = bet_unit(table, bet)
    if SPOTS[bet].family in ("buy", "lay"):  # nobody buys or lays a number for an amount such as $16
        step = lcm(step, 5 * DOLLAR)
    near = round_up(stake, step), round_down(stake, step)
    legal = [
        it for it in near if (it >= minimum_stake(table, bet) if SPOTS[bet].flat else _is_legal_amount(bet, it, rules))
    ]
    return min(
        legal,
        key=lambda it: (bool(find_betting_mistakes((BetUnderReview(bet, number, it),), rules)), abs(it - stake)),
        default=stake,
    )


def bet_display_name(bet: BetId) -> str:
    """Return a bet's name for the review. All three hop bets on 7 are named "Hopping the sevens"."""
    return "Hopping the sevens" if bet in SEVEN_HOPS else SPOTS[bet].name
