"""Betting mistakes: bets whose result could have been had for less, and the bets to make instead."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from craps_tui.calls.words import SHARED, hop_group
from craps_tui.odds.expectation import value_of
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import even_amounts, least_stake, most_stake, unit
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId, bet_on, is_offered
from craps_tui.rules.dice import ways
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, round_down, round_up
from craps_tui.rules.payouts import lost_to_rounding, make_bet
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

SEVENS = SHARED[hop_group(7)]
_SAME_RESULT = {False: ("place", "buy"), True: ("lay", "lose")}
_LEAST_SAVING = 0.99  # cents: at a table that pays to the cent, rounding is no mistake


class MisplayKind(StrEnum):
    ROUNDING = "rounding"
    CHEAPER_BET = "cheaper-bet"
    ODDS_FIRST = "odds-first"
    GAVE_UP = "gave-up"
    PUT_BET = "put-bet"


class Held(NamedTuple):
    """A bet, as much of it as the judgment reads."""

    bet: BetId
    number: int | None
    stake: Cents
    put: Cents = 0
    """How much of a flat bet was added after it had its number."""
    is_judged: bool = True
    """False for odds that were off, which only take up room."""


class Misplay(NamedTuple):
    """One mistake in betting."""

    kind: MisplayKind
    bet: BetId
    number: int | None
    stake: Cents
    """The chips in question. For a put bet they include its odds."""
    saving: float
    """What the better bet would have saved, in cents."""
    instead: BetId
    """Where those chips would have cost less."""
    room: Cents = 0
    """The unused odds on its number."""


def misplays_on(table: Table, put: Mapping[BetId, Cents]) -> tuple[Misplay, ...]:
    """The mistakes that these bets will be when they are decided."""
    return misplays(tuple(Held(bet.id, bet.number, bet.stake, put.get(bet.id, 0)) for bet in table.bets), table.rules)


@lru_cache(maxsize=4096)
def misplays(bets: tuple[Held, ...], rules: HouseRules) -> tuple[Misplay, ...]:
    """The mistakes among some bets, each under the one kind that saves most."""
    results: dict[tuple[int, bool], list[Held]] = {}
    for held in bets:
        if held.number and SPOTS[held.bet].kind.rule in ("line", "odds", "number"):
            results.setdefault((held.number, SPOTS[held.bet].kind.dont), []).append(held)
    found = [each for (number, _), alike in results.items() for each in _on_one_result(number, tuple(alike), rules)]
    return (*found, *filter(_is_a_saving, _on_the_seven({held.bet: held.stake for held in bets}, rules)))


def gave_up(bet: BetId, number: int, amount: Cents, rules: HouseRules) -> Misplay:
    """The mistake of taking a Don't bet down from its number, where it was the favorite."""
    return Misplay(MisplayKind.GAVE_UP, bet, number, amount, value_of(bet, number, amount, rules), bet)


def _is_a_saving(misplay: Misplay) -> bool:
    return misplay.saving > _LEAST_SAVING


def _largest(*choices: Misplay | None) -> Misplay | None:
    """The mistake that saves most. Of two that save the same, the first."""
    return max(filter(_is_a_saving, filter(None, choices)), key=lambda each: round(each.saving, 4), default=None)


@lru_cache(maxsize=4096)
def _on_one_result(number: int, bets: tuple[Held, ...], rules: HouseRules) -> tuple[Misplay, ...]:
    """The mistakes among bets that win and lose together."""
    by_id, rooms, found = {held.bet: held for held in bets}, {}, []
    for flat in (held for held in bets if held.bet in ODDS_BEHIND):
        odds = by_id.get(ODDS_BEHIND[flat.bet]) or Held(ODDS_BEHIND[flat.bet], number, 0)
        if is_offered(SPOTS[odds.bet], rules):
            rooms[odds.bet] = odds_limit(flat.bet, number, flat.stake, rules) - odds.stake
        found.append(_largest(_rounding(odds, number, rules), _put_bet(flat, odds, number, rules)))
    placed = (held for held in bets if SPOTS[held.bet].kind.rule == "number")
    for held in sorted(placed, key=lambda each: value_of(each.bet, number, each.stake, rules) / each.stake):
        cheaper = _cheaper(MisplayKind.CHEAPER_BET, held, number, value_of(held.bet, number, held.stake, rules), rules)
        found.append(
            worst := _largest(_rounding(held, number, rules), cheaper, _odds_first(held, number, rooms, rules))
        )
        if worst and worst.kind is MisplayKind.ODDS_FIRST:  # the same room cannot be filled twice
            left = held.stake
            for odds_id, room in rooms.items():
                rooms[odds_id], left = max(room - left, 0), max(left - room, 0)
    return tuple(filter(None, found))


def odds_limit(flat: BetId, number: int, stake: Cents, rules: HouseRules) -> Cents:
    return most_stake(Table(rules, Point(number), (make_bet(flat, stake, rules, number),)), ODDS_BEHIND[flat])


def is_legal(bet: BetId, stake: Cents, rules: HouseRules) -> bool:
    """Whether this table books that much on a bet that is not odds."""
    table = Table(rules, ComeOut())
    is_booked = bet in SPOTS and is_offered(SPOTS[bet], rules)
    return is_booked and not stake % DOLLAR and least_stake(table, bet) <= stake <= most_stake(table, bet)


def _lost_to_rounding(bet: BetId, number: int, stake: Cents, rules: HouseRules) -> float:
    """What rounding takes from a bet on average: so much a win, times its chance."""
    wins = ways(7 if SPOTS[bet].kind.dont else number)
    return float(lost_to_rounding(make_bet(bet, stake, rules, number), rules)) * wins / (ways(7) + ways(number))


def _rounding(held: Held, number: int, rules: HouseRules) -> Misplay | None:
    if not held.is_judged:
        return None
    saving = _lost_to_rounding(held.bet, number, held.stake, rules)
    return Misplay(MisplayKind.ROUNDING, held.bet, number, held.stake, saving, held.bet)


def _cheaper(kind: MisplayKind, held: Held, number: int, value: float, rules: HouseRules) -> Misplay | None:
    """The best other way to bet these chips on their number."""

    def instead(other: BetId) -> Misplay:
        unrounded = value_of(other, number, held.stake, rules) + _lost_to_rounding(other, number, held.stake, rules)
        return Misplay(kind, held.bet, number, held.stake, unrounded - value, other)

    if rules.auto_buy and SPOTS[held.bet].family == "place":  # it is paid as a Buy whenever that is better
        return None
    others = (bet_on(family, number) for family in _SAME_RESULT[SPOTS[held.bet].kind.dont])
    return _largest(*(instead(it) for it in others if it != held.bet and is_legal(it, held.stake, rules)))


def _odds_first(held: Held, number: int, rooms: Mapping[BetId, Cents], rules: HouseRules) -> Misplay | None:
    if (room := sum(rooms.values())) <= 0:
        return None
    saving = -value_of(held.bet, number, held.stake, rules) * min(room, held.stake) / held.stake
    return Misplay(
        MisplayKind.ODDS_FIRST, held.bet, number, held.stake, saving, max(rooms, key=rooms.__getitem__), room
    )


def _put_bet(flat: Held, odds: Held, number: int, rules: HouseRules) -> Misplay | None:
    """The mistake in a put bet: its chips, with the odds that the rest of the flat bet has no room for."""
    if not flat.put:
        return None
    behind = max(odds.stake - odds_limit(flat.bet, number, flat.stake - flat.put, rules), 0) if odds.is_judged else 0
    value = value_of(flat.bet, number, flat.put, rules) + (value_of(odds.bet, number, behind, rules) if behind else 0)
    return _cheaper(MisplayKind.PUT_BET, flat._replace(stake=flat.put + behind), number, value, rules)


def _on_the_seven(stakes: Mapping[BetId, Cents], rules: HouseRules) -> Iterator[Misplay]:
    """The mistake, if any, in choosing between Any Seven and the three hops, which are cheaper at most tables."""

    def hopping_saves(each: Cents) -> float:
        hopped = sum(value_of(hop, None, each, rules) for hop in SEVENS)
        return hopped - value_of("any-7", None, each * len(SEVENS), rules)

    if (red := stakes.get("any-7")) and not red % len(SEVENS) and is_legal(SEVENS[0], red // len(SEVENS), rules):
        yield Misplay(MisplayKind.CHEAPER_BET, "any-7", None, red, hopping_saves(red // len(SEVENS)), SEVENS[0])
    if (each := min(stakes.get(hop, 0) for hop in SEVENS)) and is_legal("any-7", each * len(SEVENS), rules):
        yield Misplay(MisplayKind.CHEAPER_BET, SEVENS[0], None, each * len(SEVENS), -hopping_saves(each), "any-7")


def better_bets(misplay: Misplay, rules: HouseRules) -> tuple[Wager, ...]:
    """What to add to the table once the mistake's chips are off it. For a bet that was given up, nothing."""
    if misplay.kind is MisplayKind.GAVE_UP:
        return ()
    if not misplay.number:
        bets = SEVENS if misplay.instead in SEVENS else (misplay.instead,)
        return tuple(Wager(bet, misplay.stake // len(bets)) for bet in bets)
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return _odds_and_the_rest(misplay, misplay.number, rules)
    return (Wager(misplay.instead, _even_amount(misplay.instead, misplay.number, misplay.stake, rules)),)


def _odds_and_the_rest(misplay: Misplay, number: int, rules: HouseRules) -> tuple[Wager, ...]:
    table, odds, room = Table(rules, Point(number)), misplay.instead, misplay.room
    # The limit is a proper amount, so odds that stop a whole count of units short of it are proper too.
    spare, step = max(room - misplay.stake, 0), unit(table, odds)
    near = room - round_down(spare, step), room - round_up(spare, step)
    least = min(room, least_stake(table, odds))
    amount = min((it for it in near if it >= least), key=lambda it: abs(it - misplay.stake), default=0)
    amount = amount or room - round_down(room - least, step)
    if amount < room or not is_legal(misplay.bet, rest := misplay.stake - amount, rules):
        return (Wager(odds, amount),)
    bet = next((it.instead for it in misplays((Held(misplay.bet, number, rest),), rules)), misplay.bet)
    return Wager(odds, amount), Wager(bet, _even_amount(bet, number, rest, rules))


def _even_amount(bet: BetId, number: int, stake: Cents, rules: HouseRules) -> Cents:
    """The proper amount next above or below: one that is no mistake itself, and then the nearer."""
    table = Table(rules, Point(number))
    near = reversed(even_amounts(table, bet, stake))
    legal = [it for it in near if (it >= least_stake(table, bet) if SPOTS[bet].flat else is_legal(bet, it, rules))]
    return min(legal, key=lambda it: (bool(misplays((Held(bet, number, it),), rules)), abs(it - stake)), default=stake)


def name_of(bet: BetId) -> str:
    return "Hopping the sevens" if bet in SEVENS else SPOTS[bet].name
