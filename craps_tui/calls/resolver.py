"""Holding a phrase against the table, to get the action that was meant."""

from collections.abc import Iterator
from contextlib import suppress

from craps_tui.calls.lines import MOST_CHANGES, TOO_MANY_BETS
from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Idiom,
    Instruction,
    Move,
    Phrase,
    Spread,
    Stake,
    Target,
)
from craps_tui.calls.pointing import held_in_group, held_on_number, odds_spots, odds_to_bet, the_one_bet
from craps_tui.calls.recent import Recent
from craps_tui.calls.requests import Request
from craps_tui.calls.sizing import size_wager
from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, Change, Order, Rebuy, Verb, Wager, together
from craps_tui.rules.amounts import least_stake, most_stake, opening_amount, proper, unit
from craps_tui.rules.betting import change
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.legality import check_order, held_bet, is_put_bet
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import listed, quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed, Refusal
from craps_tui.rules.table import Table

_ARRIVALS = ("moved", "point-set")


def resolve(phrase: Phrase, table: Table, recent: Recent, bankroll: Cents = DEFAULT_BANKROLL) -> Action | Request:
    """The action that a phrase means at this table. `bankroll` is what a bare "rebuy" brings."""
    if isinstance(phrase, BuyIn):
        return Rebuy(bankroll if phrase.amount is None else phrase.amount)
    if not isinstance(phrase, Clauses):
        return phrase
    changes: list[Change] = []
    for clause in phrase.clauses:
        # Each change is sized against the table that the ones before it leave.
        for target_clause in _one_at_a_time(clause, table, recent):
            for each in _changes(target_clause, table, recent):
                table = change(table, each)
                changes.append(each)
        if len(changes) > MOST_CHANGES:
            raise NotAllowed(TOO_MANY_BETS)
    return together(changes)


def _one_at_a_time(clause: Clause, table: Table, recent: Recent) -> list[Clause]:
    if not isinstance(clause, Stake):
        return [clause]
    bets = dict.fromkeys(bet for target in clause.targets for bet in _bets_to_stake(clause, target, table, recent))
    return [clause._replace(targets=(Target("bet", bet),)) for bet in bets]


def _changes(clause: Clause, table: Table, recent: Recent) -> list[Change]:
    match clause:
        case Stake(manner, targets, amount):
            return [size_wager(table, recent, targets[0].name, manner, amount)]
        case Spread():
            return [*_spread(clause, table, recent)]
        case Instruction():
            return [_order(clause, table, recent)]
        case Move():
            return _move(table, clause)
        case Idiom.REBET:
            return [*_rebet(table, recent)]
        case Idiom.DOUBLE_UP:
            return [*_double_up(table, recent)]
        case Idiom.NO_ACTION:
            return [_no_action(table, recent)]


def _bets_to_stake(stake: Stake, target: Target, table: Table, recent: Recent) -> list[BetId]:
    if bet := the_one_bet(table, recent, target):
        return [bet]
    if target.kind == "odds":
        return odds_to_bet(table, target)
    if target.kind == "group":
        bets = held_in_group(table, target.name)
        if stake.manner == "parlay":
            bets = [bet for bet in bets if any(e.kind == "won" and e.bet == bet for e in recent.roll)]
        bets = [bet for bet in bets if _can_be_pressed(table, bet)]
        if not bets:
            raise NotAllowed(f"You have no bets in {quoted(target.name)} to change. Name a bet that is on the felt.")
        return bets
    held = held_on_number(table, target.number, () if stake.manner == "add" else ("place", "buy"))
    if not held and stake.manner != "add" and held_on_number(table, target.number, ("lay",)):
        raise Ambiguous(f'You have the {target.number} laid. Say "lay {target.number}" or "place {target.number}".')
    return held[:1] or [bet_on("place", target.number)]


def _can_be_pressed(table: Table, bet: BetId) -> bool:
    """ "Press everything" leaves alone the odds, the flat bets that have a number, and bets whose time is past."""
    spot = SPOTS[bet]
    return not spot.flat and not is_put_bet(table, bet) and table.state.admits(spot.kind.window)


def _spread(spread: Spread, table: Table, recent: Recent) -> list[Wager]:
    manner, amount = spread.manner, spread.amount
    without_point = tuple(bet for bet in spread.bets if bet != bet_on("place", table.point))
    ways = {None: [spread.bets, without_point], True: [spread.bets], False: [without_point]}[spread.with_point]
    if amount is None or amount.measure != "cents":
        return [size_wager(table, recent, bet, manner, amount) for bet in ways[0]]
    fitting: set[Cents] = set()
    for bets in ways:
        step = sum(unit(table, bet) for bet in bets)
        units, over = divmod(amount.size, step)
        if not over:
            return [size_wager(table, recent, bet, manner, Amount("cents", units * unit(table, bet))) for bet in bets]
        is_new = manner == "to" or not all(map(table.stake, bets))
        fewest = max(-(-least_stake(table, bet) // unit(table, bet)) for bet in bets) if is_new else 1
        fitting |= {max(count, fewest) * step for count in (units, units + 1)}
    near = [max((a for a in fitting if a < amount.size), default=0), min(a for a in fitting if a > amount.size)]
    choices = listed((dollars(each) for each in near if each), "or")
    raise NotAllowed(f"{dollars(amount.size)} {spread.name} does not share out evenly. Say {choices}.")


def _move(table: Table, move: Move) -> list[Change]:
    """A Place bet keeps its count of units, and a Buy its stake, as nearly as is proper."""
    families = (move.family,) if move.family else ("place", "buy")
    held = held_bet(table, [*held_on_number(table, move.source, families), bet_on(families[0], move.source)][0])
    new = bet_on(held.spot.family, move.destination)
    stake = max(held.stake // unit(table, held.id), 1) * unit(table, new)
    if held.spot.kind is kinds.BUY:
        stake = proper(table, new, held.stake)
    changes: list[Change] = [Order("down", (held.id,)), Wager(new, stake)]
    if held.working is not None and not table.stake(new):
        changes.append(Order("working" if held.working else "off", (new,)))
    return changes


def _order(instruction: Instruction, table: Table, recent: Recent) -> Order:
    verb: Verb = instruction.verb if instruction.verb != "on" else "normal" if table.point else "working"
    bets = [bet for target in instruction.targets for bet in _bets_to_order(verb, target, table, recent)]
    return Order(verb, tuple(dict.fromkeys(bets)))


def _bets_to_order(verb: Verb, target: Target, table: Table, recent: Recent) -> list[BetId]:
    if bet := the_one_bet(table, recent, target):
        return [bet]
    if target.kind == "number":
        held = held_on_number(table, target.number, ("place", "buy", "lay"))
        if len(held) > 1:
            raise Ambiguous(f"Which bet on the {target.number}? Say {listed(map(quoted, held), 'or')}.")
        if not held:
            raise NotAllowed(f"You have no Place, Buy or Lay bet on the {target.number}. Name a bet that is up.")
        return held
    if target.kind == "odds":
        held = [odds for odds in odds_spots(table, target) if table.stake(odds)]
    else:
        held = held_in_group(table, target.name)
    if not held:
        raise NotAllowed("You have no such bets on the felt. Name a bet that is up.")
    able = [bet for bet in held if _obeys(table, verb, bet)]
    if not able:
        check_order(table, verb, held[0])  # says why not
    return able


def _obeys(table: Table, verb: Verb, bet: BetId) -> bool:
    with suppress(Refusal):
        check_order(table, verb, bet)
        return True
    return False


def _rebet(table: Table, recent: Recent) -> Iterator[Wager]:
    start = table
    for lost in recent.losses:
        stake = min(lost.stake, most_stake(table, lost.bet))
        if stake > table.stake(lost.bet) and not is_put_bet(table, lost.bet):
            wager = Wager(lost.bet, stake, to=True)
            if is_allowed(table, wager):
                table, _ = apply(table, wager)
                yield wager
    if table is start:
        if recent.losses and table.rack < min(opening_amount(table, lost.bet) for lost in recent.losses):
            raise NotAllowed(f"Your rack has only {dollars(table.rack)}, too little to rebet. Rebuy first.")
        raise NotAllowed("No lost bet can go back up now. Make a new bet instead.")


def _double_up(table: Table, recent: Recent) -> list[Wager]:
    lost = [e for e in recent.roll if e.kind == "lost" and not SPOTS[e.bet].flat and not is_put_bet(table, e.bet)]
    if not lost:
        raise NotAllowed('The latest roll took no bet that can be doubled. Say "press" to double a bet that is up.')
    return [Wager(event.bet, 2 * event.stake, to=True) for event in lost]


def _no_action(table: Table, recent: Recent) -> Order:
    arrived = [event.to if event.kind == "moved" else "dont-pass" for event in recent.roll if event.kind in _ARRIVALS]
    bets = tuple(bet for bet in arrived if SPOTS[bet].kind.dont and table.stake(bet))
    if not bets:
        raise NotAllowed('No Don\'t bet has just got its number. To take one down, name it: "down dont-pass".')
    return Order("down", bets)
