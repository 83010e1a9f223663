"""Holding a phrase against the table, to get the action that was meant."""

from collections.abc import Sequence
from contextlib import suppress

from craps_tui.calls.lines import MOST_CHANGES, TOO_MANY_BETS
from craps_tui.calls.looking_back import double_up, no_action, place_bet_to_buy, put_back, rounded_down
from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Convert,
    Idiom,
    Instruction,
    Manner,
    Move,
    NoAction,
    Phrase,
    Spread,
    Stake,
    Target,
)
from craps_tui.calls.pointing import held_in_group, held_on_number, is_in_group, odds_spots, odds_to_bet, the_one_bet
from craps_tui.calls.recent import Recent, stakes_of
from craps_tui.calls.requests import Request
from craps_tui.calls.sizing import size_wager, without_vig
from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, Change, Order, Rebuy, Together, Verb, Wager, apart, together
from craps_tui.rules.amounts import least_stake, opening_amount, proper, unit
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import CALLED, change
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on
from craps_tui.rules.events import Events
from craps_tui.rules.legality import check_order, held_bet, is_put_bet
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import listed, quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed, Refusal, UnderMinimum, Uneven
from craps_tui.rules.table import Table


def resolve(phrase: Phrase, table: Table, recent: Recent, bankroll: Cents = DEFAULT_BANKROLL) -> Action | Request:
    """The action that a phrase means at this table. `bankroll` is what a bare "rebuy" brings."""
    if isinstance(phrase, BuyIn):
        return Rebuy(bankroll if phrase.amount is None else phrase.amount)
    if not isinstance(phrase, Clauses):
        return phrase
    changes: list[Change] = []
    for clause in phrase.clauses:
        # Each change is sized against the table that the ones before it leave.
        for part in bet_by_bet(clause, table, recent):
            for each in changes_for(part, table, recent):
                table = change(table, each)
                changes.append(each)
        if len(changes) > MOST_CHANGES:
            raise NotAllowed(TOO_MANY_BETS)
    return together(changes)


def bet_by_bet(clause: Clause, table: Table, recent: Recent) -> list[Clause]:
    """A Stake or a Spread as a Stake on each bet. Which bets those are depends on no stake's size."""
    if isinstance(clause, Spread):
        _check_names_a_change(clause, clause.bets, table)
        return [Stake(clause.manner, (Target("bet", bet),), amount) for bet, amount in _shares(clause, table)]
    if not isinstance(clause, Stake):
        return [clause]
    bets = dict.fromkeys(bet for target in clause.targets for bet in _bets_to_stake(clause, target, table, recent))
    return [clause._replace(targets=(Target("bet", bet),)) for bet in bets]


def changes_for(clause: Clause, table: Table, recent: Recent) -> list[Change]:
    match clause:
        case Stake(manner, [target], amount):
            _check_names_a_change(clause, [target.name], table)
            if clause.may_have_vig and manner == "add" and amount:
                amount = without_vig(table, target.name, amount)
            return [size_wager(table, recent, target.name, manner, amount)]
        case Stake() | Spread():
            raise AssertionError("these come here bet by bet")
        case Convert(number):
            return _convert(table, number or place_bet_to_buy(table, recent))
        case Instruction():
            return [_order(clause, table, recent)]
        case Move():
            return _move(table, clause)
        case Idiom.REBET:
            return [*put_back(table, dict(stakes_of(recent.losses)))]
        case Idiom.SAME_LAYOUT:
            return [*put_back(table, dict(recent.seven_out))]
        case Idiom.DOUBLE_UP:
            return [*double_up(table, recent)]
        case NoAction(number):
            return [no_action(table, recent, number)]


def _check_names_a_change(clause: Stake | Spread, bets: Sequence[BetId], table: Table) -> None:
    if clause.is_vague and (bet := next(filter(table.stake, bets), None)):
        has = f"You have {dollars(table.stake(bet))} on {SPOTS[bet].name}."
        raise Ambiguous(f'{has} Say "press {bet}" to double it, or "down {bet}" to take it back.')


def _lost_bets(target: Target, recent: Recent) -> list[BetId]:
    """Those that "put … back up" means."""
    lost = dict(recent.lost_stakes)
    if target.kind == "bet":
        return [target.name]
    if target.kind == "number":
        on_number = (bet_on(family, target.number) for family in ("place", "buy"))
        return [next((bet for bet in on_number if bet in lost), bet_on("place", target.number))]
    latest = [event.bet for event in recent.losses]
    if target.kind == "it" and len(latest) > 1:
        raise Ambiguous(f'{listed(SPOTS[bet].name for bet in latest)} lost. Name one, or say "rebet" for them all.')
    if target.kind == "odds":
        latest = [bet for bet in latest if SPOTS[bet].flat]
    elif target.kind == "group" and target.name != "all":
        latest = [bet for bet in lost if is_in_group(SPOTS[bet], target.name)]
    if not latest:
        raise NotAllowed("No such bet has lost. Make a new bet instead.")
    return latest


def _bets_to_stake(stake: Stake, target: Target, table: Table, recent: Recent) -> list[BetId]:
    if stake.manner == "restore":
        return _lost_bets(target, recent)
    if bet := the_one_bet(table, recent, target):
        return [bet]
    if target.kind == "odds":
        return odds_to_bet(table, target)
    if target.kind == "group":
        bets = held_in_group(table, target.name)
        if stake.manner in ("parlay", "half press"):
            bets = list(filter(recent.won, bets))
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


def _shares(spread: Spread, table: Table) -> list[tuple[BetId, Amount | None]]:
    manner, amount = spread.manner, spread.amount
    without_point = tuple(bet for bet in spread.bets if bet != bet_on("place", table.point))
    ways = {None: [spread.bets, without_point], True: [spread.bets], False: [without_point]}[spread.with_point]
    if amount is None or amount.measure != "cents":
        return [(bet, amount) for bet in ways[0]]
    fitting: set[Cents] = set()
    for bets in ways:
        step = sum(unit(table, bet) for bet in bets)
        units, over = divmod(amount.size, step)
        is_new = manner == "to" or (manner == "add" and not all(map(table.stake, bets)))
        fewest = max(-(-_shortfall(table, bet, manner) // unit(table, bet)) for bet in bets) if is_new else 1
        if not over and not 0 < units < fewest:
            return [(bet, Amount("cents", units * unit(table, bet))) for bet in bets]
        fitting |= {max(count, fewest) * step for count in (units, units + 1)}
    near = [max((a for a in fitting if a < amount.size), default=0), min(a for a in fitting if a > amount.size)]
    choices = listed((dollars(each) for each in near if each), "or")
    if near[0] or over:
        raise (Uneven if near[0] else UnderMinimum)(
            f"{dollars(amount.size)} {spread.name} does not share out evenly. Say {choices}."
        )
    raise UnderMinimum(f"{dollars(amount.size)} {spread.name} is under this table's minimum. Say {choices}.")


def _shortfall(table: Table, bet: BetId, manner: Manner) -> Cents:
    """The least share that brings a bet to the minimum."""
    return max(least_stake(table, bet) - (table.stake(bet) if manner == "add" else 0), 1)


def _convert(table: Table, number: int) -> list[Change]:
    """With no Place bet there, "buy my 4" is a new Buy."""
    buy, held = bet_on("buy", number), table.bet(bet_on("place", number))
    return _carried(table, held, buy, held.stake) if held else [Wager(buy, opening_amount(table, buy))]


def _move(table: Table, move: Move) -> list[Change]:
    """A Place bet keeps its count of units, and a Buy its stake, as nearly as is proper."""
    families = (move.family,) if move.family else ("place", "buy")
    held = held_bet(table, [*held_on_number(table, move.source, families), bet_on(families[0], move.source)][0])
    new = bet_on(held.spot.family, move.destination)
    stake = max(held.stake // unit(table, held.id), 1) * unit(table, new)
    if held.spot.kind is kinds.BUY:
        stake = proper(table, new, held.stake)
    return _carried(table, held, new, stake)


def _carried(table: Table, held: Bet, new: BetId, stake: Cents) -> list[Change]:
    """A bet becomes another, and is still off or working as it was called."""
    changes: list[Change] = [Order("down", (held.id,)), Wager(new, stake)]
    if held.working is not None and not table.stake(new):
        changes.append(Order(CALLED[held.working], (new,)))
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


def dealer_notes(phrase: Phrase, action: Action | Request, table: Table, recent: Recent) -> Events:
    """What a dealer would add to a call because of how it was said."""
    clauses = phrase.clauses if isinstance(phrase, Clauses) else ()
    if not any(isinstance(clause, Stake) and clause.manner == "parlay" for clause in clauses):
        return ()
    changes = apart(action) if isinstance(action, Change | Together) else ()
    return tuple(note for each in changes if isinstance(each, Wager) for note in rounded_down(table, recent, each))
