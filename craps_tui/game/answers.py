"""The dealer's answers to a player's questions, and his advice on their bets. Nothing here changes the game."""

from collections.abc import Iterator
from dataclasses import replace

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.meanings import normalize_bet_references
from craps_tui.calls.phrases import (
    BetAmountClause,
    BetReference,
    DealerQuestion,
    NonBettingRequest,
    ParsedBetChanges,
    ParsedCall,
)
from craps_tui.calls.sizing import amount_in_cents
from craps_tui.calls.targets import (
    bets_in_group,
    bets_on_number,
    fill_in_box_numbers,
    matching_odds_ids,
    resolve_to_one_bet,
)
from craps_tui.calls.words import SHARED_AMOUNT_GROUPS
from craps_tui.game.chips import color_up_reply
from craps_tui.odds.edges import edge_row, format_percent, payout_text
from craps_tui.odds.preview import net_by_throw
from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, BetChange, BetStatusChange, CombinedChanges, Wager, split_changes
from craps_tui.rules.amounts import bet_unit, current_payout, default_bet_amount, maximum_stake
from craps_tui.rules.catalog import SPOTS, BetId, is_offered, make_bet_id
from craps_tui.rules.engine import is_allowed
from craps_tui.rules.events import Event, Events
from craps_tui.rules.money import dollars
from craps_tui.rules.payouts import make_bet, rounded_win
from craps_tui.rules.prose import join_words
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table


def dealer_answer_or_advice(
    phrase: ParsedCall, action: Action | NonBettingRequest, table: Table, recent: RecentRolls
) -> Events:
    """Return the dealer's answer to a question, or any advice about the bet that was just made."""
    if isinstance(phrase, DealerQuestion):
        return (Event("note", text=text),) if (text := _answer(phrase, table, recent)) else ()
    if not (isinstance(phrase, ParsedBetChanges) and isinstance(action, BetChange | CombinedChanges)):
        return ()
    wagers = [each for each in split_changes(action) if isinstance(each, Wager)]
    notes = [note for wager in wagers for note in _odds_were_open(table, wager)]
    if any(isinstance(clause, BetAmountClause) and clause.manner == "parlay" for clause in phrase.clauses):
        notes += (note for wager in wagers for note in _rounded_down(table, recent, wager))
    return tuple(notes)


def answer_color_up(table: Table) -> str:
    """Return the dealer's count of the rack, or how to clear the table if bets are still up."""
    if not table.bets:
        return color_up_reply(table.rack)
    stuck = [bet.spot.name for bet in table.bets if not is_allowed(table, BetStatusChange("down", (bet.id,)))]
    sentences = [f"You still have {dollars(table.on_felt)} on the table."]
    if len(stuck) < len(table.bets):
        sentences.append(f'Say "take me down" to get {"the other" if stuck else "your"} bets back, then color up.')
    if stuck:
        bets = "bet can't come down, so keep rolling until it wins or loses"
        if len(stuck) > 1:
            bets = "bets can't come down, so keep rolling until they win or lose"
        sentences.insert(1, f"Your {join_words(stuck)} {bets}.")
    return " ".join(sentences)


def _odds_were_open(table: Table, wager: Wager) -> Iterator[Event]:
    spot = SPOTS[wager.bet]
    if spot.kind is kinds.LAY and wager.amount > (table.stake(spot.id) if wager.to else 0):
        for odds in matching_odds_ids(table, BetReference("odds", "dont", spot.number))[:1]:
            if table.stake(odds) < maximum_stake(table, odds):
                flat = SPOTS[SPOTS[odds].flat or ""].name
                text = f"A Lay bet costs a fee. Odds on your {flat} bet win on the same roll, with no fee."
                yield Event("note", spot.id, text=text)


def _rounded_down(table: Table, recent: RecentRolls, pressed: Wager) -> Iterator[Event]:
    """Yield a note if adding a win to its bet leaves some money over, saying how much more would round the bet up."""
    over, step = recent.amount_won_on(pressed.bet) - pressed.amount, bet_unit(table, pressed.bet)
    better = table.stake(pressed.bet) + pressed.amount + step
    if 0 < over < step and better <= maximum_stake(table, pressed.bet):
        text = f"You have {dollars(over)} left over. Add {dollars(step - over)} and I can make it {dollars(better)}."
        yield Event("note", pressed.bet, text=text)


def _answer(question: DealerQuestion, table: Table, recent: RecentRolls) -> str:
    targets = list(fill_in_box_numbers(normalize_bet_references(question.bets), table, recent))
    match question.topic:
        case "point":
            return (
                f"The point is {table.point}." if table.point else "There's no point yet. The next roll is a come-out."
            )
        case "pays":
            bets = (bet for target in targets for bet in _bets_to_price(target, table, recent))
            return " ".join(_what_it_pays(bet, question, table) for bet in bets) or "Which bet do you mean?"
        case "edge":
            bets = (bet for target in targets for bet in _bets_to_price(target, table, recent))
            return " ".join(_its_house_edge(bet, table) for bet in bets) or "Which bet do you mean?"
        case "working":
            return _which_are_working(table, targets, recent)
        case "most odds":
            return _most_odds(table, targets or [BetReference("odds")])
        case "holding":
            held = [bet for target in targets or [BetReference("group", "all")] for bet in _held(target, table, recent)]
            stakes = [f"{dollars(table.stake(bet))} on {SPOTS[bet].name}" for bet in held if table.stake(bet)]
            return f"You have {join_words(stakes) if stakes else 'nothing there' if targets else 'no bets'}."
        case "money":
            result = f"{'up' if table.net > 0 else 'down'} {dollars(abs(table.net))}" if table.net else "even"
            money = f"{dollars(table.rack)} in your rack and {dollars(table.on_felt)} on the table"
            return f"You have {money}. You're {result}."
        case "limits":
            limits = f"{dollars(table.rules.minimum)} to {dollars(table.rules.maximum)}"
            return f"This table takes bets from {limits}, with {table.rules.odds_in_words}."
        case "how to play":
            least = dollars(table.rules.minimum)
            if table.point:
                return f'The shooter wants a {table.point} before a 7. Say "come {least}" to join in, and then "roll".'
            return (
                f'Say "pass {least}" and then "roll". A 7 wins right away. '
                "Most other numbers become your point, which has to roll again before a 7."
            )
        case "thanks":
            return "You're welcome. Good luck."
        case "hello":
            return "Hello, and good luck."
        case "payout" | "miscount":
            return "Don't worry, the computer counts every payout at this table."
        case "same":
            return "" if table.bets else 'You have no bets up. Say "same layout" to remake your old bets.'
        case "dice":
            return "No problem. The dice move to the next player after each seven-out."


def _held(target: BetReference, table: Table, recent: RecentRolls) -> list[BetId]:
    if target.kind == "number":
        return [bet.id for bet in table.bets if bet.number == target.number]
    if target.kind == "group":
        return bets_in_group(table, target.name)
    return (
        matching_odds_ids(table, target) if target.kind == "odds" else [resolve_to_one_bet(table, recent, target) or ""]
    )


def _bets_to_price(target: BetReference, table: Table, recent: RecentRolls) -> list[BetId]:
    if target.kind == "number":
        return bets_on_number(table, target.number, ("place", "buy"))[:1] or [make_bet_id("place", target.number)]
    if target.kind == "odds":
        line = "dont-pass-odds" if target.name.startswith("dont") else "pass-odds"
        return matching_odds_ids(table, target) or [make_bet_id("come-odds", target.number) if target.number else line]
    if target.kind == "group":
        return list(SHARED_AMOUNT_GROUPS.get(target.name, ())) or bets_in_group(table, target.name)
    return _held(target, table, recent)


def _what_it_pays(bet: BetId, question: DealerQuestion, table: Table) -> str:
    spot, rules, number = SPOTS[bet], table.rules, table.number_of(bet)
    if not is_offered(spot, rules):
        return f"This table has no {spot.name} bet."
    if spot.flat and not number:
        return f"{spot.name} pay {payout_text(spot, rules)}, depending on the point."
    stake = (
        amount_in_cents(table, bet, question.amount)
        if question.amount
        else table.stake(bet) or default_bet_amount(table, bet)
    )
    made = make_bet(bet, stake, rules, number, working=True)
    if spot.side_bet:
        wins = [rounded_win(made.outcome, stake, rules)]
    else:
        wins = sorted({net for net in net_by_throw(replace(made, vig=0), table.state, rules) if net > 0}) or [0]
    odds = current_payout(table, bet).ratio if spot.flat else payout_text(spot, rules)
    vig = " after the fee" if spot.kind in (kinds.BUY, kinds.LAY) else ""
    return f"{spot.name} pays {odds}, so {dollars(stake)} wins {join_words(map(dollars, wins), 'or')}{vig}."


def _its_house_edge(bet: BetId, table: Table) -> str:
    spot = SPOTS[bet]
    if not is_offered(spot, table.rules):
        return f"This table has no {spot.name} bet."
    if spot.kind in (kinds.COME_POINT, kinds.DONT_COME_POINT):  # its own row is for a put bet, which costs far more
        spot = SPOTS["dont-come" if spot.kind.dont else "come"]
    edge = edge_row(spot, table.rules).edge
    if not edge:
        return f"There's no house edge on {spot.name}."
    return f"The house edge on the {spot.name} bet is {format_percent(edge)}."


def _which_are_working(table: Table, targets: list[BetReference], recent: RecentRolls) -> str:
    asked = {bet for target in targets for bet in _held(target, table, recent)}
    bets = [bet for bet in table.bets if bet.id in asked]
    if not bets:
        return f"You have {'nothing there' if table.bets else 'no bets'}."
    working = [bet.spot.name for bet in bets if is_working(bet, table.state, table.rules)]
    off = [bet.spot.name for bet in bets if bet.spot.name not in working]
    return " ".join(
        f"Your {join_words(names)} {'bets are' if len(names) > 1 else 'bet is'} {state}."
        for names, state in ((working, "working"), (off, "off"))
        if names
    )


def _most_odds(table: Table, targets: list[BetReference]) -> str:
    if table.rules.odds == "none":
        return "This table doesn't offer odds bets."
    limits = [
        f"{dollars(maximum_stake(table, odds))} on your {SPOTS[SPOTS[odds].flat or ''].name} bet"
        + (f" (you have {dollars(table.stake(odds))} now)" if table.stake(odds) else "")
        for target in targets
        for odds in matching_odds_ids(table, target)
    ]
    return (
        f"Your odds can go up to {'; '.join(limits)}."
        if limits
        else f"This table allows {table.rules.odds_in_words} once your bet has a point."
    )
