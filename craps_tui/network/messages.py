"""What a host and a guest say to each other, and the checks on all that arrives. docs/friends.md lists them."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, TypeVar

from craps_tui.files.rule_values import rules_from
from craps_tui.game.game import Setup
from craps_tui.rules.bet import Bet, Working
from craps_tui.rules.catalog import SPOTS, is_offered
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.prose import printable
from craps_tui.rules.table import Table
from craps_tui.store.codec import UNREADABLE, dump_setup, plain_table

VERSION = 1
LONGEST_CHAT, LONGEST_NOTICE, _LONGEST_TITLE = 200, 300, 60
LARGEST_FROM_GUEST, LARGEST_FROM_HOST = 2**14, 2**16
ROLLS_A_PAGE = 256
SILENCE = 15
"""The seconds after which a peer that does not answer is dropped."""
_MOST = 10**15
_WORKING: tuple[Working, ...] = (None, True, False, "off-come-out")
_QUIET = logging.Logger("friends", logging.CRITICAL)  # or a stranger's bad request would print over the felt
CONNECTION: dict[str, Any] = {
    "compression": None,
    "open_timeout": 5,
    "ping_interval": 5,
    "ping_timeout": SILENCE - 5,
    "close_timeout": 1,
    "logger": _QUIET,
}

Message = dict[str, Any]
T = TypeVar("T")


class BadMessage(Exception):
    """A peer has said what no honest one would."""


@contextmanager
def checking() -> Iterator[None]:
    try:
        yield
    except (*UNREADABLE, RecursionError, ArithmeticError):
        raise BadMessage from None


def require(is_so: object) -> None:
    if not is_so:
        raise BadMessage


def dump(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


def load(data: str | bytes) -> Message:
    with checking():
        return of_type(dict, json.loads(data))


def of_type(kind: type[T], value: object) -> T:
    if not isinstance(value, kind) or type(value) is not kind:  # True is an int
        raise BadMessage
    return value


def whole(value: object, least: int = 0, most: float = _MOST) -> int:
    require(least <= (number := of_type(int, value)) <= most)
    return number


def words(value: object, longest: int) -> str:
    require(0 < len(text := " ".join(printable(of_type(str, value)).split())) <= longest)
    return text


def setup_for_guests(setup: Setup) -> object:
    """Without the seed, which would tell them the dice."""
    return json.loads(dump_setup(Setup(setup.rules, setup.bankroll, setup.title[:_LONGEST_TITLE])))


def read_setup(data: Any) -> Setup:
    with checking():
        bankroll = whole(data["bankroll"], DOLLAR, LARGEST_AMOUNT)
        require(bankroll % DOLLAR == 0)
        return Setup(rules_from(data["rules"]), bankroll, printable(of_type(str, data["title"])[:_LONGEST_TITLE]))


def table_for_friends(table: Table) -> object:
    return {key: value for key, value in plain_table(table).items() if key in ("rack", "buy_ins", "bets")}


def read_table(data: Any, own: Table) -> Table:
    """A friend's chips, at the reader's own rules and puck.

    The host rolls it and passes it on, so whatever is accepted must still be accepted after any roll.
    """
    with checking():
        bets = tuple(_read_bet(own, *fields) for fields in of_type(list, data["bets"]))
        rack, buy_ins = (min(whole(data[key], most=inf), _MOST) for key in ("rack", "buy_ins"))
    table = Table(own.rules, own.state, bets, rack, buy_ins)
    require(len({bet.id for bet in bets}) == len(bets))
    require(all(bet.number and table.stake(bet.spot.flat) for bet in bets if bet.spot.flat))
    return table


def _read_bet(own: Table, bet: str, stake: Any, number: object, working: Any, hits: object) -> Bet:
    spot, steps = SPOTS[bet], frozenset(map(whole, of_type(list, hits)))
    require(is_offered(spot, own.rules) and number == own.number_of(bet) and whole(stake, DOLLAR) % DOLLAR == 0)
    require(working is None or spot.kind.can_be_called_off)
    require(steps < set(spot.side_bet.steps) if spot.side_bet else not steps)
    return make_bet(bet, stake, own.rules, own.number_of(bet), _WORKING[_WORKING.index(working)], steps)
