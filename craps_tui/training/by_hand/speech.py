"""The dealer's responses to what a player says in by-hand practice.

As at a real table, the player must put chips on the felt before asking the dealer for a bet.
"""

from contextlib import suppress

from craps_tui.calls.dealer import filter_refusal_suggestions, parse_call_in_context
from craps_tui.calls.history import RecentRolls
from craps_tui.calls.lines import split_calls
from craps_tui.calls.parser import parse_part_of_call
from craps_tui.calls.phrases import (
    BetAmountClause,
    BetReference,
    BuyIn,
    Clause,
    DealerQuestion,
    DownOffOrOnClause,
    NonBettingRequest,
    ParsedBetChanges,
    ParsedCall,
    ParsedTips,
    SharedAmountClause,
    SpokenAmount,
    TipClause,
)
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.calls.suggestions import CallHasSeveralMeanings
from craps_tui.game.answers import dealer_answer_or_advice
from craps_tui.game.chips import color_up_reply
from craps_tui.game.narration import narrate, narrate_events
from craps_tui.rules.actions import (
    Action,
    BetChange,
    BetStatusChange,
    CombinedChanges,
    TipsAndBetChanges,
    Wager,
    combine_changes,
    split_changes,
)
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.bettor import COME_AREA, ByHandBettor
from craps_tui.training.by_hand.crew import apply_if_pays_in_full, check_may_pick_up, explain_how_to_make_bet
from craps_tui.training.by_hand.mistakes import CrewCorrection, GoodMove, TableMistake, TableMistakeKind

_HOW_TO_PLAY = "Put Pass line bets down yourself. To bet on a number, put chips in the Come and name the number."
_TAKE_ME_DOWN = ParsedBetChanges((DownOffOrOnClause("down", (BetReference("group", "all"),)),))
_MOST_CHANGE = 60  # dollars; more than one unit of any group, such as "inside"


def speak_to_dealer(bettor: ByHandBettor, text: str) -> str:
    """Carry out what the player said, and return the dealer's reply. Raise a Refusal if the dealer won't do it."""
    table, recent = bettor.game.table, bettor.game.recent
    if bettor.has_payout_to_check and (amount := _parse_lone_amount(text, table)) is not None:
        return _check_claimed_payout(bettor, amount)
    loose = sum(pile.correct_value for pile in bettor.loose_piles.values() if not pile.is_from_the_dealer)
    with filter_refusal_suggestions(table, recent):
        try:
            phrase = _parse_speech(text, table, recent, loose)
        except NotUnderstood:
            if bettor.has_payout_to_check:  # the usual advice about bets would mislead here
                raise NotUnderstood("Say that again? If I paid you wrong, just tell me the right amount.") from None
            raise
        return _answer_question(bettor, phrase) if isinstance(phrase, DealerQuestion) else _obey(bettor, phrase)


def _answer_question(bettor: ByHandBettor, question: DealerQuestion) -> str:
    """Return the dealer's answer to a question. The dealer never reveals a payout that the player has yet to count."""
    match question:
        case DealerQuestion("payout", _, SpokenAmount("cents", amount)) if bettor.has_payout_to_check:
            return _check_claimed_payout(bettor, amount)
        case DealerQuestion("miscount") if bettor.has_payout_to_check:
            return "Could be. How much should it pay?"
        case DealerQuestion("payout" | "pays") if bettor.has_payout_to_check:
            return "Go ahead and count it. If it's wrong, tell me the right amount."
        case DealerQuestion("payout" | "miscount"):
            return "You don't have any winnings on the table right now."
        case DealerQuestion("how to play"):
            return _HOW_TO_PLAY
    notes = dealer_answer_or_advice(question, NonBettingRequest.STATUS, bettor.game.table, bettor.game.recent)
    return notes[0].text if notes else "Same bet."


def _obey(bettor: ByHandBettor, phrase: ParsedCall) -> str:
    if phrase is NonBettingRequest.STATUS:
        return "Same bet."
    is_spoken = isinstance(phrase, ParsedBetChanges | ParsedTips) or phrase is NonBettingRequest.COLOR_UP
    if not (is_spoken or (isinstance(phrase, BuyIn) and (bettor.cash or bettor.spare_cash))):
        raise NotAllowed("You can't roll, undo or get more money by asking the dealer.")
    if bettor.cash and not isinstance(phrase, BuyIn):
        raise NotAllowed('You need chips first. Put your cash in the Come and say "change only".')
    if isinstance(phrase, BuyIn) and (phrase.amount or 0) > (cash := bettor.cash + bettor.spare_cash):
        return f"You only have {dollars(cash)} in cash."
    with bettor.record_any_mistake():
        if isinstance(phrase, ParsedBetChanges):
            return _call(bettor, phrase)
        if isinstance(phrase, ParsedTips):
            return _tip(bettor, phrase)
        return _buy_in(bettor, phrase.amount) if isinstance(phrase, BuyIn) else _color_up(bettor)


def _buy_in(bettor: ByHandBettor, amount: Cents | None) -> str:
    """Trade the player's cash for chips: `amount` if they named one, and otherwise all of it."""
    if bettor.cash and not bettor.is_cash_down:
        raise CrewCorrection(
            TableMistake(TableMistakeKind.CASH, "I can't take cash from your hand. Put it in the Come.")
        )
    bettor.buy_chips(amount := amount or bettor.cash + bettor.spare_cash)
    bettor.done_right[GoodMove.BOUGHT_IN] += 1
    return f"Here's {dollars(amount)} in chips. Good luck!"


def _color_up(bettor: ByHandBettor) -> str:
    table = bettor.game.table
    loose = (pile for bet, pile in bettor.loose_piles.items() if pile.is_from_the_dealer or bet != COME_AREA)
    if out := table.on_felt + sum(pile.correct_value for pile in loose):
        what = f"your {table.bets[0].spot.name} bet is still up" if table.bets else "you still have chips on the table"
        if contract := next((bet for bet in table.bets if is_put_bet(table, bet.id)), None):
            what = f"your {contract.spot.name} bet has to win or lose first"
        raise CrewCorrection(TableMistake(TableMistakeKind.LEFT_BETS, f"Hang on, {what}.", out))
    bettor.chips_in_hand, bettor.loose_piles, bettor.is_colored_up = (), {}, True
    bettor.done_right[GoodMove.COLORED_UP] += 1
    return color_up_reply(table.rack)


def _check_claimed_payout(bettor: ByHandBettor, amount: Cents) -> str:
    paid = {bet: pile for bet, pile in bettor.loose_piles.items() if pile.wins}
    meant = [bet for bet, pile in paid.items() if round_down(pile.correct_payout, DOLLAR) == amount]
    if not meant and round_down(sum(pile.correct_payout for pile in paid.values()), DOLLAR) == amount:
        meant = list(paid)
    if not meant:
        with bettor.record_any_mistake():
            raise CrewCorrection(
                _reject_payout_claim(bettor, max(paid, key=lambda bet: abs(paid[bet].miscount)), amount)
            )
    bettor.loose_piles |= {bet: paid[bet]._replace(miscount=0, is_recounted=True) for bet in meant}
    if not any(paid[bet].miscount for bet in meant):
        told = f"That's what I paid you: {dollars(amount)}. Count it and see."
        if all(paid[bet].is_recounted for bet in meant):
            return told
        with bettor.record_any_mistake():
            raise CrewCorrection(TableMistake(TableMistakeKind.DOUBTED, told, bet=paid[meant[0]].wins[0].bet))
    bettor.done_right[GoodMove.CAUGHT] += 1
    return f"You're right, it's {dollars(amount)}. Sorry about that."


def _reject_payout_claim(bettor: ByHandBettor, spot: BetId, amount: Cents) -> TableMistake:
    """Handle a player who wrongly claims that the payout at `spot` should be `amount`, and return their mistake.

    The pile of chips is corrected to the right payout.
    """
    pile = bettor.loose_piles[spot]
    bettor.loose_piles[spot], win = pile._replace(miscount=0, is_recounted=True), pile.wins[0]
    told = f"No, it's not {dollars(amount)}. {narrate(win)}"
    return TableMistake(
        pile.mistake_if_accepted if pile.miscount else TableMistakeKind.MISCOUNTED,
        told,
        abs(pile.miscount),
        win.bet,
        win.number,
    )


def _call(bettor: ByHandBettor, phrase: ParsedBetChanges) -> str:
    table, recent = bettor.game.table, bettor.game.recent
    if phrase == _TAKE_ME_DOWN and all(bet.spot.kind.handler == "player" for bet in table.bets):
        return "You don't have any bets that I handle."
    changes = _changes_for_dealer(_resolve_changes(phrase, table, recent), table)
    first = _bets_changed(changes)[0]
    is_tossed = SPOTS[first].kind.handler == "stickman"
    spots = [bet for bet in bettor.loose_piles if SPOTS[bet].kind.handler == "stickman"] if is_tossed else []
    # Winnings in the Come can press any bet.
    if (
        not spots
        and COME_AREA in bettor.loose_piles
        and (not is_tossed or bettor.loose_piles[COME_AREA].is_from_the_dealer)
    ):
        spots = [COME_AREA]
    chips = sum(bettor.loose_piles[spot].correct_value for spot in spots)
    if chips and all(map(has_no_amount, phrase.clauses)):
        changes = _size_to_chips(phrase, table, recent, chips)
    said = _pay_for(bettor, combine_changes(changes), spots, first)
    bettor.done_right[GoodMove.CALLED] += 1
    return said


def _tip(bettor: ByHandBettor, phrase: ParsedTips) -> str:
    """Tip the crew with the chips that are lying in the center or in the Come."""
    tipping = resolve_to_action(phrase, bettor.game.table, bettor.game.recent)
    assert isinstance(tipping, TipsAndBetChanges)
    tipping = tipping._replace(changes=_changes_for_dealer(tipping.changes, bettor.game.table))
    spots = [bet for bet in bettor.loose_piles if SPOTS[bet].kind.handler == "stickman" or bet == COME_AREA]
    said = _pay_for(bettor, tipping, spots, tipping.tips[0].bet or COME_AREA)
    bettor.tips += sum(tip.amount for tip in tipping.tips)
    return said


def _pay_for(bettor: ByHandBettor, action: Action, spots: list[BetId], first: BetId) -> str:
    """Make the bets in `action` with the chips lying at `spots`, and return the dealer's reply.

    Raise CrewCorrection, naming the bet `first`, if there are too few chips.
    """
    table, chips = bettor.game.table, sum(bettor.loose_piles[spot].correct_value for spot in spots)
    cost = table.rack - apply_if_pays_in_full(table, action).rack
    if cost > chips:
        where = "Toss them to the center" if SPOTS[first].kind.handler == "stickman" else "Put them in the Come"
        told = f"That bet is {dollars(cost)}, and I only see {dollars(chips)}."
        told = told if chips else f"I need your chips first. {where}."
        raise CrewCorrection(TableMistake(TableMistakeKind.NO_CHIPS, told, bet=first))
    events = [event for event in bettor.game.play(action).events if event.kind != "note"]
    vig = sum(event.vig for event in events if event.kind == "staked")
    said = [*narrate_events(events), f"The fee (vig) is {dollars(vig)}."] if vig else narrate_events(events)
    if cost > 0:
        said += filter(None, [bettor.accept_payout(bettor.loose_piles.pop(spot)) for spot in spots])
        said += [f"Here's {dollars(chips - cost)} change."] if chips > cost else []
    return " ".join(said) or "Your bets stay the same."


def _parse_lone_amount(text: str, table: Table) -> Cents | None:
    """Return the amount if the text is only an amount, such as "21" or "$21, please". Otherwise return None."""
    amount: SpokenAmount | None = parse_part_of_call("lone amount", text, table.rules)
    return amount.size if amount and amount.measure == "cents" else None


def _parse_speech(text: str, table: Table, recent: RecentRolls, loose: Cents) -> ParsedCall:
    """Parse what the player said. If it could mean several things, assume that it refers to the chips they put down.

    For example, "for the crew" tips `loose`, which is the value of the chips lying on the felt.
    """
    text = " + ".join(split_calls(text))
    try:
        return parse_call_in_context(text, table, recent)
    except CallHasSeveralMeanings as doubt:
        for phrase in doubt.phrases if doubt.must_ask else ():
            match phrase:
                case ParsedBetChanges([BetAmountClause("add", _, None | SpokenAmount("max")) as stake]):
                    return ParsedBetChanges((stake._replace(amount=None, is_vague=False),))
                case ParsedTips([TipClause(BetAmountClause("add", []) as tip)], []) if loose:
                    return ParsedTips((TipClause(tip._replace(amount=SpokenAmount("cents", loose))),))
        raise


def _resolve_changes(phrase: ParsedBetChanges, table: Table, recent: RecentRolls) -> tuple[BetChange, ...]:
    action = resolve_to_action(phrase, table, recent)
    assert isinstance(action, Wager | BetStatusChange | CombinedChanges)
    return split_changes(action)


def _bets_changed(changes: tuple[BetChange, ...]) -> list[BetId]:
    return [bet for each in changes for bet in (each.bets if isinstance(each, BetStatusChange) else (each.bet,))]


def _changes_for_dealer(changes: tuple[BetChange, ...], table: Table) -> tuple[BetChange, ...]:
    """Return the changes that the dealer will make. A take-down skips the bets that players pick up themselves.

    Raise CrewCorrection if the player asks for something that they must do themselves, such as making a Field bet.
    """

    def is_theirs(bet: BetId) -> bool:
        return SPOTS[bet].kind.handler != "player" or bet == "come"

    kept: list[BetChange] = []
    for each in changes:
        if isinstance(each, Wager) and not is_theirs(each.bet):
            raise CrewCorrection(
                TableMistake(
                    TableMistakeKind.SELF_SERVE, f"No need to ask. {explain_how_to_make_bet(each.bet)}", bet=each.bet
                )
            )
        if isinstance(each, BetStatusChange) and each.verb == "down":
            if not any(map(is_theirs, each.bets)):
                check_may_pick_up(table, each.bets[0])
                raise CrewCorrection(
                    TableMistake(TableMistakeKind.SELF_SERVE, "You can pick that one up yourself.", bet=each.bets[0])
                )
            each = each._replace(bets=tuple(filter(is_theirs, each.bets)))
        kept.append(each)
    return tuple(kept)


def has_no_amount(clause: Clause) -> bool:
    """Return whether part of a call asks for a bet without saying how much, as in "place the six"."""
    return isinstance(clause, BetAmountClause | SharedAmountClause) and clause.manner == "add" and clause.amount is None


def _size_to_chips(phrase: ParsedBetChanges, table: Table, recent: RecentRolls, chips: Cents) -> tuple[BetChange, ...]:
    """Return the bets for a call that gives no amount, sized to the `chips` that the player put down.

    They are the largest bets that those chips cover and that pay in whole dollars.
    """
    bets = len(_resolve_changes(phrase, table, recent))
    is_shared = all(isinstance(clause, SharedAmountClause) for clause in phrase.clauses)
    most = round_down(chips // (len(phrase.clauses) if is_shared else bets), DOLLAR)

    def at(amount: Cents) -> tuple[BetChange, ...]:
        clauses = []
        for clause in phrase.clauses:
            assert isinstance(clause, BetAmountClause | SharedAmountClause)
            if isinstance(clause, SharedAmountClause) and clause.with_point is None and amount < most:
                clause = clause._replace(with_point=True)  # only an exact amount can imply skipping the point
            clauses.append(clause._replace(amount=SpokenAmount("cents", amount)))
        return _resolve_changes(ParsedBetChanges(tuple(clauses)), table, recent)

    for amount in range(most, max(most - _MOST_CHANGE * DOLLAR, 0), -DOLLAR):
        with suppress(NotAllowed):
            if table.rack - apply_if_pays_in_full(table, combine_changes(at(amount))).rack <= chips:
                return at(amount)
    return at(max(most, DOLLAR))
