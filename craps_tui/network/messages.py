"""The JSON messages between a host and a guest, and the checks on them. docs/reference/files.md lists them."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from math import inf
from typing import Any, TypeVar

from craps_tui.files.rule_values import rules_from_values
from craps_tui.game.game import Setup
from craps_tui.game.tournament import MAX_TOURNAMENT_ROLLS
from craps_tui.rules.actions import BetStatusChange, Wager, combine_changes
from craps_tui.rules.bet import Bet, WorkingCall
from craps_tui.rules.betting import WORKING_BY_VERB, changes_between
from craps_tui.rules.catalog import SPOTS, is_offered
from craps_tui.rules.engine import apply
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.table import Table
from craps_tui.store.codec import DECODE_ERRORS, dump_setup, table_to_dict

VERSION = 2
LONGEST_CHAT, LONGEST_NOTICE, _LONGEST_TITLE = 200, 300, 60
LARGEST_FROM_GUEST, LARGEST_FROM_HOST = 2**14, 2**16
ROLLS_PER_MESSAGE = 256
SILENCE_SECONDS = 15
"""How long the other end may fail to answer before it is dropped."""
_LARGEST_NUMBER = 10**15
_WORKING: tuple[WorkingCall, ...] = (None, True, False, "off-come-out")
_QUIET = logging.Logger("friends", logging.CRITICAL)  # or a stranger's bad request would print over the felt
CONNECTION_OPTIONS: dict[str, Any] = {
    "compression": None,
    "open_timeout": 5,
    "ping_interval": 5,
    "ping_timeout": SILENCE_SECONDS - 5,
    "close_timeout": 1,
    "logger": _QUIET,
}

Message = dict[str, Any]
T = TypeVar("T")


class BadMessage(Exception):
    """The other end sent something that this program would never send."""


@contextmanager
def reraise_as_bad_message() -> Iterator[None]:
    """Raise BadMessage for any error that comes from reading malformed data."""
    try:
        yield
    except (*DECODE_ERRORS, RecursionError, ArithmeticError):
        raise BadMessage from None


def require(condition: object) -> None:
    """Raise BadMessage unless the condition is true."""
    if not condition:
        raise BadMessage


def encode_message(kind: str, **fields: object) -> str:
    """Return a message of this type as JSON."""
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


def decode_message(data: str | bytes) -> Message:
    """Parse a message. Raise BadMessage unless it is a JSON object."""
    with reraise_as_bad_message():
        return require_type(dict, json.loads(data))


def require_type(kind: type[T], value: object) -> T:
    """Return the value if it has exactly this type. Otherwise raise BadMessage."""
    if not isinstance(value, kind) or type(value) is not kind:  # True is an int
        raise BadMessage
    return value


def read_int(value: object, least: int = 0, most: float = _LARGEST_NUMBER) -> int:
    """Return the value if it is an integer in this range. Otherwise raise BadMessage."""
    require(least <= (number := require_type(int, value)) <= most)
    return number


def read_text(value: object, longest: int) -> str:
    """Return the value as text that is safe to print. Raise BadMessage if it is empty or too long."""
    require(0 < len(text := " ".join(printable(require_type(str, value)).split())) <= longest)
    return text


def hash_rolls(throws: Iterable[int]) -> str:
    """Return a hash of some rolls, so that the host can compare a guest's rolls with its own."""
    return sha256(bytes(throws)).hexdigest()


def encode_setup_for_guests(setup: Setup) -> object:
    """Return the setup to send to guests, without the dice seed."""
    return json.loads(
        dump_setup(Setup(setup.rules, setup.bankroll, setup.title[:_LONGEST_TITLE], tournament=setup.tournament))
    )


def read_setup(data: Any) -> Setup:
    """Parse the setup that a host sent. Raise BadMessage if it is invalid."""
    with reraise_as_bad_message():
        bankroll = read_int(data["bankroll"], DOLLAR, LARGEST_AMOUNT)
        require(bankroll % DOLLAR == 0)
        title = printable(require_type(str, data["title"])[:_LONGEST_TITLE])
        rolls = read_int(data.get("tournament", 0), 0, MAX_TOURNAMENT_ROLLS)
        return Setup(rules_from_values(data["rules"]), bankroll, title, tournament=rolls)


def encode_table(table: Table) -> object:
    """Return a player's rack and bets as JSON values."""
    return {key: value for key, value in table_to_dict(table).items() if key in ("rack", "buy_ins", "bets")}


def read_table(data: Any, own: Table) -> Table:
    """Parse a friend's chips and bets into a Table, or raise BadMessage. The rules and the point come from `own`.

    The checks are strict, because the host settles these bets and forwards them to the other guests.
    """
    with reraise_as_bad_message():
        bets = tuple(_read_bet(own, *fields) for fields in require_type(list, data["bets"]))
        rack, buy_ins = (min(read_int(data[key], most=inf), _LARGEST_NUMBER) for key in ("rack", "buy_ins"))
    table = Table(own.rules, own.state, bets, rack, buy_ins)
    require(len({bet.id for bet in bets}) == len(bets))
    require(all(bet.number and table.stake(bet.spot.flat) for bet in bets if bet.spot.flat))
    return table


def _read_bet(own: Table, bet: str, stake: Any, number: object, working: Any, hits: object) -> Bet:
    spot, steps = SPOTS[bet], frozenset(map(read_int, require_type(list, hits)))
    require(is_offered(spot, own.rules) and number == own.number_of(bet) and read_int(stake, DOLLAR) % DOLLAR == 0)
    require(working is None or spot.kind.can_be_called_off)
    require(steps < set(spot.side_bet.steps) if spot.side_bet else not steps)
    return make_bet(bet, stake, own.rules, own.number_of(bet), _WORKING[_WORKING.index(working)], steps)


def encode_bet_changes(start: Table, table: Table) -> list[list[object]]:
    """Return the bet changes from `start` to `table`, each as a bet's id with its new amount or status."""
    changes = changes_between(start, table)
    return [[it.bet, it.amount] if isinstance(it, Wager) else [it.bets[0], it.verb] for it in changes]


def apply_encoded_bet_changes(start: Table, data: Any) -> Table:
    """Return a table after the changes that `encode_bet_changes` listed. Raise BadMessage unless they are all legal."""
    with reraise_as_bad_message():
        changes = [
            BetStatusChange(value, (bet,)) if value in WORKING_BY_VERB else Wager(bet, read_int(value), to=True)
            for bet, value in require_type(list, data)
        ]
        try:
            return apply(start, combine_changes(changes))[0] if changes else start
        except Refusal:
            raise BadMessage from None
