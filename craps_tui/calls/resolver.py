"""Turning a parsed request, such as "press the six", into an exact action, such as adding $12 to `place-6`."""

from collections.abc import Sequence
from contextlib import suppress

from craps_tui.calls import targets as pointing
from craps_tui.calls.history import (
    RecentRolls,
    double_lost_bets,
    number_meant_by_buy_it,
    remake_lost_bets,
    stakes_by_bet,
    take_down_dont_bet,
)
from craps_tui.calls.lines import MAX_CHANGES, TOO_MANY_BETS
from craps_tui.calls.phrases import (
    BetAmountClause,
    BetReference,
    BuyIn,
    Clause,
    ConvertPlaceBet,
    DealerQuestion,
    DownOffOrOnClause,
    MoveBetClause,
    NonBettingRequest,
    ParsedBetChanges,
    ParsedCall,
    ParsedTips,
    RelativeNumber,
    RemakeLostBets,
    SharedAmountClause,
    TakeDownDontBet,
)
from craps_tui.calls.sizing import (
    actions_for_crew_bet,
    divide_amount_among_bets,
    lay_amount_without_vig,
    wager_for_spoken_amount,
)
from craps_tui.calls.targets import (
    bets_in_group,
    bets_on_number,
    choose_odds_bets,
    fill_in_box_numbers,
    remove_excluded_bets,
    resolve_box_numbers,
)
from craps_tui.rules import kinds
from craps_tui.rules.actions import (
    Action,
    BetChange,
    BetStatusChange,
    BetStatusVerb,
    Rebuy,
    Tip,
    TipsAndBetChanges,
    Wager,
    combine_changes,
)
from craps_tui.rules.amounts import bet_unit, default_bet_amount, round_up_to_unit
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import VERB_BY_WORKING, apply_bet_change
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id, offered_place_buy_lay_names
from craps_tui.rules.legality import check_status_change, is_put_bet, require_bet
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed, Refusal
from craps_tui.rules.table import Table


def resolve_to_action(
    phrase: ParsedCall, table: Table, recent: RecentRolls, bankroll: Cents = DEFAULT_BANKROLL
) -> Action | NonBettingRequest:
    """Turn a parsed request into an exact action, using the player's current bets, or raise a Refusal.

    `bankroll` is how much "rebuy" buys when it has no amount.
    """
    if isinstance(phrase, BuyIn):
        return Rebuy(bankroll if phrase.amount is None else phrase.amount)
    if isinstance(phrase, ParsedTips):
        return _tipping(phrase, table, recent)
    if not isinstance(phrase, ParsedBetChanges):
        return NonBettingRequest.STATUS if isinstance(phrase, DealerQuestion) else phrase
    return combine_changes(_changes(phrase.clauses, table, recent))


def _tipping(phrase: ParsedTips, table: Table, recent: RecentRolls) -> TipsAndBetChanges:
    parts: list[BetChange | Tip] = [*_changes(phrase.clauses, table, recent)]
    for stake, is_two_way in phrase.gifts:
        if isinstance(stake, BetAmountClause) and stake.amount and not stake.targets:
            parts.append(Tip(stake.amount.size))
            continue
        if isinstance(stake, SharedAmountClause):
            for bet, amount in divide_amount_among_bets(stake, table, "both" if is_two_way else "crew"):
                parts += actions_for_crew_bet(table, bet, amount, is_two_way)
            continue
        for each in split_clause_by_bet(stake, table, recent):
            assert isinstance(each, BetAmountClause)
            parts += actions_for_crew_bet(table, each.targets[0].name, each.amount, is_two_way)
    if len(parts) > MAX_CHANGES:
        raise NotAllowed(TOO_MANY_BETS)
    tips = tuple(each for each in parts if isinstance(each, Tip))
    changes = tuple(each for each in parts if not isinstance(each, Tip))
    for yours in changes:  # raises if the player's half of a two-way bet is not allowed
        table = apply_bet_change(table, yours)
    return TipsAndBetChanges(tips, changes)


def _changes(clauses: Sequence[Clause], table: Table, recent: RecentRolls) -> list[BetChange]:
    changes: list[BetChange] = []
    latest = 0  # the index of the previous clause's first change
    for clause in clauses:
        if isinstance(clause, DownOffOrOnClause) and clause.targets[0].kind == "same":
            bets = (each.bet for each in changes[latest:] if isinstance(each, Wager))
            clause = clause._replace(targets=tuple(BetReference("bet", bet) for bet in bets))
        latest = len(changes)
        # Each change is sized against the table that the ones before it leave.
        for part in split_clause_by_bet(clause, table, recent):
            for each in bet_changes_for_clause(part, table, recent):
                table = apply_bet_change(table, each)
                changes.append(each)
        if len(changes) > MAX_CHANGES:
            raise NotAllowed(TOO_MANY_BETS)
    return changes


def split_clause_by_bet(clause: Clause, table: Table, recent: RecentRolls) -> list[Clause]:
    """Split a request about several bets, such as "$32 across", into one request for each bet.

    A request that does not set amounts is returned as the only item in the list.
    """
    if isinstance(clause, SharedAmountClause):
        _check_names_a_change(clause, clause.bets, table)
        return [
            BetAmountClause(clause.manner, (BetReference("bet", bet),), amount)
            for bet, amount in divide_amount_among_bets(clause, table)
        ]
    if not isinstance(clause, BetAmountClause):
        return [clause]
    targets = fill_in_box_numbers(clause.targets, table, recent)
    bets = list(dict.fromkeys(bet for target in targets for bet in _bets_to_stake(clause, target, table, recent)))
    return [
        clause._replace(targets=(BetReference("bet", bet),), but=())
        for bet in remove_excluded_bets(bets, clause.but, table, recent)
    ]


def bet_changes_for_clause(clause: Clause, table: Table, recent: RecentRolls) -> list[BetChange]:
    """Return the exact bet changes that one clause asks for. The clause must come from `split_clause_by_bet`."""
    match clause:
        case BetAmountClause(_, [target]) if clause.rungs:
            held = table.stake(target.name)
            return [Wager(target.name, next((rung for rung in clause.rungs if rung > held), held), to=True)]
        case BetAmountClause(manner, [target], amount):
            _check_names_a_change(clause, [target.name], table)
            if clause.may_have_vig and manner == "add" and amount:
                amount = lay_amount_without_vig(table, target.name, amount)
            return [wager_for_spoken_amount(table, recent, target.name, manner, amount)]
        case BetAmountClause() | SharedAmountClause():
            raise AssertionError("these come here bet by bet")
        case ConvertPlaceBet("buy", number):
            numbers = resolve_box_numbers(number, table, recent) if number else [number_meant_by_buy_it(table, recent)]
            return [each for number in numbers for each in _convert_to_buy(table, number)]
        case ConvertPlaceBet(_, number):
            return [
                each
                for n in resolve_box_numbers(number or RelativeNumber.POINT, table, recent)
                for each in _as_odds(table, n)
            ]
        case DownOffOrOnClause():
            return [_order(clause, table, recent)]
        case MoveBetClause():
            return _move(table, recent, clause)
        case RemakeLostBets.REBET:
            return [*remake_lost_bets(table, dict(stakes_by_bet(recent.losses)))]
        case RemakeLostBets.SAME_LAYOUT:
            return [*remake_lost_bets(table, dict(recent.seven_out))]
        case RemakeLostBets.OPENING_BETS:
            return [*remake_lost_bets(table, dict(recent.openings.seven_out))]
        case RemakeLostBets.DOUBLE_UP:
            return [*double_lost_bets(table, recent)]
        case TakeDownDontBet(number):
            return [
                take_down_dont_bet(table, recent, n)
                for n in (resolve_box_numbers(number, table, recent) if number else [None])
            ]


def _check_names_a_change(clause: BetAmountClause | SharedAmountClause, bets: Sequence[BetId], table: Table) -> None:
    if clause.is_vague and (bet := next(filter(table.stake, bets), None)):
        has = f"You have {dollars(table.stake(bet))} on {SPOTS[bet].name}. What do you want to do with it?"
        raise Ambiguous(has, f"press {bet}", f"down {bet}")


def _lost_bets(target: BetReference, recent: RecentRolls) -> list[BetId]:
    """Return the lost bets that a request such as "put it back up" refers to."""
    lost = dict(recent.lost_stakes)
    if target.kind == "bet":
        return [target.name]
    if target.kind == "number":
        on_number = (make_bet_id(family, target.number) for family in ("place", "buy"))
        return [next((bet for bet in on_number if bet in lost), make_bet_id("place", target.number))]
    latest = [event.bet for event in recent.losses]
    if target.kind == "it":
        latest = recent.bets_that_triggered_rule("lost") or latest
    if target.kind == "it" and len(latest) > 1:
        raise Ambiguous(
            f"{join_words(SPOTS[bet].name for bet in latest)} lost. Tell me which one, or put them all back up.",
            "rebet",
        )
    if target.kind == "odds":
        latest = [bet for bet in latest if SPOTS[bet].flat]
    elif target.kind == "group" and target.name != "all":
        latest = [bet for bet in lost if pointing.is_in_group(SPOTS[bet], target.name)]
    if not latest:
        raise NoSuchBet("You haven't lost a bet like that, so there's nothing to put back.")
    return latest


def _bets_to_stake(stake: BetAmountClause, target: BetReference, table: Table, recent: RecentRolls) -> list[BetId]:
    if stake.manner == "restore":
        return _lost_bets(target, recent)
    if bet := pointing.resolve_to_one_bet(table, recent, target):
        return [bet]
    if target.kind == "odds":
        return choose_odds_bets(table, target)
    if target.kind in ("group", "it"):
        bets = bets_in_group(table, target.name)
        if stake.manner in ("parlay", "half press"):
            bets = list(filter(recent.amount_won_on, bets))
        bets = [bet for bet in bets if _can_be_pressed(table, bet)]
        if not bets:
            raise NoSuchBet("You don't have any bets like that to change.")
        return bets
    held = bets_on_number(table, target.number, () if stake.manner == "add" else ("place", "buy"))
    if not held and stake.manner != "add" and bets_on_number(table, target.number, ("lay",)):
        raise Ambiguous(f"Do you mean your Lay bet on the {target.number}, or a new Place bet?")
    return held[:1] or [make_bet_id("place", target.number)]


def _can_be_pressed(table: Table, bet: BetId) -> bool:
    """Return whether "press everything" includes this bet.

    It skips odds, put bets and bets that cannot be raised now.
    """
    spot = SPOTS[bet]
    return not spot.flat and not is_put_bet(table, bet) and table.state.allows_bets_in(spot.kind.window)


def _convert_to_buy(table: Table, number: int) -> list[BetChange]:
    """Return the changes that turn a Place bet into a Buy, or that make a new Buy if there is no Place bet."""
    buy, held = make_bet_id("buy", number), table.bet(make_bet_id("place", number))
    return _transfer(table, held, buy, held.stake) if held else [Wager(buy, default_bet_amount(table, buy))]


def _as_odds(table: Table, number: int) -> list[BetChange]:
    """Return the changes that take down the Place bet on a number and bet its chips as odds on that number."""
    held = require_bet(table, make_bet_id("place", number))
    odds = [each for each in choose_odds_bets(table, BetReference("odds", number=number)) if not SPOTS[each].kind.dont]
    if not odds:
        raise NotAllowed(f"You're betting against the {number}, so that Place bet can't become odds.")
    return [BetStatusChange("down", (held.id,)), Wager(odds[0], held.stake)]


def _move(table: Table, recent: RecentRolls, move: MoveBetClause) -> list[BetChange]:
    """Return the changes that move a Place or Buy bet to another number.

    The amount is adjusted to pay in whole dollars, so $10 on the 5 becomes $12 on the 6.
    """
    [source], [destination] = (resolve_box_numbers(each, table, recent) for each in (move.source, move.destination))
    families = (move.family,) if move.family else ("place", "buy")
    held = require_bet(table, [*bets_on_number(table, source, families), make_bet_id(families[0], source)][0])
    new = make_bet_id(held.spot.family, destination)
    stake = max(held.stake // bet_unit(table, held.id), 1) * bet_unit(table, new)
    if held.spot.kind is kinds.BUY:
        stake = round_up_to_unit(table, new, held.stake)
    return _transfer(table, held, new, stake)


def _transfer(table: Table, held: Bet, new: BetId, stake: Cents) -> list[BetChange]:
    """Return the changes that replace the bet `held` with the bet `new`. If the old bet was off, so is the new one."""
    changes: list[BetChange] = [BetStatusChange("down", (held.id,)), Wager(new, stake)]
    if held.working is not None and not table.stake(new):
        changes.append(BetStatusChange(VERB_BY_WORKING[held.working], (new,)))
    return changes


def _order(instruction: DownOffOrOnClause, table: Table, recent: RecentRolls) -> BetStatusChange:
    verb: BetStatusVerb = instruction.verb if instruction.verb != "on" else "normal" if table.point else "working"
    targets = fill_in_box_numbers(instruction.targets, table, recent)
    bets = list(dict.fromkeys(bet for target in targets for bet in _bets_to_order(verb, target, table, recent)))
    return BetStatusChange(verb, tuple(remove_excluded_bets(bets, instruction.but, table, recent)))


def _bets_to_order(verb: BetStatusVerb, target: BetReference, table: Table, recent: RecentRolls) -> list[BetId]:
    if bet := pointing.resolve_to_one_bet(table, recent, target):
        return [bet]
    if target.kind == "number":
        held = bets_on_number(table, target.number, ("place", "buy", "lay"))
        if len(held) > 1:
            raise Ambiguous(f"Which bet on the {target.number}?", *(f"{verb} {bet}" for bet in held))
        if not held:
            names = join_words(offered_place_buy_lay_names(table.rules), "or")
            raise NoSuchBet(f"You don't have a {names} bet on the {target.number}.")
        return held
    if target.kind == "odds":
        held = [odds for odds in pointing.matching_odds_ids(table, target) if table.stake(odds)]
    else:
        held = bets_in_group(table, target.name)
    if not held:
        raise NoSuchBet(f"You don't have any bets{' like that' if table.bets else ''} on the table.")
    able = [bet for bet in held if _accepts_order(table, verb, bet)]
    if not able:
        check_status_change(table, verb, held[0])  # raises the reason
    return able


def _accepts_order(table: Table, verb: BetStatusVerb, bet: BetId) -> bool:
    with suppress(Refusal):
        check_status_change(table, verb, bet)
        return True
    return False
