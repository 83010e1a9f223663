"""What the crew does when a player who bets by hand speaks to them."""

from contextlib import suppress

from craps_tui.calls.dealer import advising, hear
from craps_tui.calls.history import Recent
from craps_tui.calls.lines import split_calls
from craps_tui.calls.parser import named
from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Gift,
    Gifts,
    Instruction,
    Phrase,
    Question,
    Request,
    Spread,
    Stake,
    Target,
)
from craps_tui.calls.resolver import resolve
from craps_tui.calls.suggestions import TwoReadings
from craps_tui.game.answers import dealer_notes
from craps_tui.game.chips import color_up_reply
from craps_tui.game.narration import narrate, narrate_each
from craps_tui.rules.actions import Action, Change, Order, Rebuy, Tipping, Together, Wager, apart, together
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.bettor import COME, Bettor
from craps_tui.training.by_hand.crew import check_taking, how_it_is_made, vetted
from craps_tui.training.by_hand.mistakes import Correction, Deed, Fault, Mistake

_HOW_TO_PLAY = "Line bets you set down yourself. For a number, set chips in the Come and tell me."
TAKE_ME_DOWN = Clauses((Instruction("down", (Target("group", "all"),)),))
_MOST_CHANGE = 60  # dollars; more than any spread's unit


def speak(bettor: Bettor, text: str) -> str:
    table, recent = bettor.game.table, bettor.game.recent
    if bettor.is_paid and (amount := amount_said(text, table)) is not None:
        return _question_payout(bettor, amount)
    loose = sum(pile.worth for pile in bettor.lying.values() if not pile.is_from_the_dealer)
    with advising(table, recent):
        try:
            phrase = heard(text, table, recent, loose)
        except NotUnderstood:
            if bettor.is_paid:  # advice to make a bet would mislead
                raise NotUnderstood(
                    "I did not catch that. If your payout is wrong, say just the right amount."
                ) from None
            raise
        return _answer(bettor, phrase) if isinstance(phrase, Question) else _obey(bettor, phrase)


def _answer(bettor: Bettor, question: Question) -> str:
    """The dealer never does the counting of a payout that is on the felt."""
    match question:
        case Question("payout", _, Amount("cents", amount)) if bettor.is_paid:
            return _question_payout(bettor, amount)
        case Question("miscount") if bettor.is_paid:
            return "Perhaps so. What should it be in all? Say just that amount."
        case Question("payout" | "pays") if bettor.is_paid:
            return "Count it. If it is wrong, say what it should be."
        case Question("payout" | "miscount"):
            return "There is no payout of yours on the felt."
        case Question("how to play"):
            return _HOW_TO_PLAY
    notes = dealer_notes(question, Request.STATUS, bettor.game.table, bettor.game.recent)
    return notes[0].text if notes else "Same bet."


def _obey(bettor: Bettor, phrase: Phrase) -> str:
    if phrase is Request.STATUS:
        return "Same bet."
    is_spoken = isinstance(phrase, Clauses | Gifts) or phrase is Request.COLOR_UP
    if not (is_spoken or (isinstance(phrase, BuyIn) and bettor.cash)):
        raise NotAllowed("A call only speaks here: it cannot roll, undo or bring more money.")
    if bettor.cash and not isinstance(phrase, BuyIn):
        raise NotAllowed('You have no chips yet. With your cash in the Come, say "change only".')
    with bettor.watched():
        if isinstance(phrase, Clauses):
            return _call(bettor, phrase)
        if isinstance(phrase, Gifts):
            return _tip(bettor, phrase)
        return _color_up(bettor) if phrase is Request.COLOR_UP else _buy_in(bettor)


def _buy_in(bettor: Bettor) -> str:
    if not bettor.is_cash_down:
        raise Correction(Mistake(Fault.CASH, "I can take nothing from your hand. Lay it in the Come."))
    cash, bettor.cash, bettor.is_cash_down = bettor.cash, 0, False
    bettor.game.play(Rebuy(cash))
    bettor.done_right[Deed.BOUGHT_IN] += 1
    return f"Change only, {dollars(cash)}. Good luck."


def _color_up(bettor: Bettor) -> str:
    table = bettor.game.table
    loose = (pile for bet, pile in bettor.lying.items() if pile.is_from_the_dealer or bet != COME)
    if out := table.on_felt + sum(pile.worth for pile in loose):
        what = f"{table.bets[0].spot.name} up" if table.bets else "chips on the felt"
        if contract := next((bet for bet in table.bets if is_put_bet(table, bet.id)), None):
            what = f"{contract.spot.name} up, and it must be played out"
        raise Correction(Mistake(Fault.LEFT_BETS, f"Not yet: you still have {what}.", out))
    bettor.held, bettor.lying, bettor.is_colored_up = (), {}, True
    bettor.done_right[Deed.COLORED_UP] += 1
    return color_up_reply(table.rack)


def _question_payout(bettor: Bettor, amount: Cents) -> str:
    paid = {bet: pile for bet, pile in bettor.lying.items() if pile.wins}
    meant = [bet for bet, pile in paid.items() if round_down(pile.owed, DOLLAR) == amount]
    if not meant and round_down(sum(pile.owed for pile in paid.values()), DOLLAR) == amount:
        meant = list(paid)
    if not meant:
        with bettor.watched():
            raise Correction(_named_wrongly(bettor, max(paid, key=lambda bet: abs(paid[bet].miscount)), amount))
    if not any(paid[bet].miscount for bet in meant):
        return f"{dollars(amount)} is what is there. Pick it up."
    bettor.lying |= {bet: paid[bet]._replace(miscount=0) for bet in meant}
    bettor.done_right[Deed.CAUGHT] += 1
    return f"You are right, it is {dollars(amount)}. Sorry: there you are."


def _named_wrongly(bettor: Bettor, spot: BetId, amount: Cents) -> Mistake:
    """The dealer says the right amount, and so puts right a miscount that can no longer be caught."""
    pile = bettor.lying[spot]
    bettor.lying[spot], win = pile._replace(miscount=0), pile.wins[0]
    told = f"No, not {dollars(amount)}. {narrate(win)}"
    return Mistake(pile.fault if pile.miscount else Fault.MISCOUNTED, told, abs(pile.miscount), win.bet, win.number)


def _call(bettor: Bettor, phrase: Clauses) -> str:
    table, recent = bettor.game.table, bettor.game.recent
    if phrase == TAKE_ME_DOWN and all(bet.spot.kind.handler == "player" for bet in table.bets):
        return "I have nothing of yours."
    changes = for_the_crew(changes_in(phrase, table, recent), table)
    first = bets_in(changes)[0]
    is_tossed = SPOTS[first].kind.handler == "stickman"
    spots = [bet for bet in bettor.lying if SPOTS[bet].kind.handler == "stickman"] if is_tossed else []
    # Winnings in the Come can press any bet.
    if not spots and COME in bettor.lying and (not is_tossed or bettor.lying[COME].is_from_the_dealer):
        spots = [COME]
    chips = sum(bettor.lying[spot].worth for spot in spots)
    if chips and all(map(is_unsized, phrase.clauses)):
        changes = sized(phrase, table, recent, chips)
    said = _pay_for(bettor, together(changes), spots, first)
    bettor.done_right[Deed.CALLED] += 1
    return said


def _tip(bettor: Bettor, phrase: Gifts) -> str:
    """A tip's chips may lie in the center or in the Come."""
    tipping = resolve(phrase, bettor.game.table, bettor.game.recent)
    assert isinstance(tipping, Tipping)
    tipping = tipping._replace(changes=for_the_crew(tipping.changes, bettor.game.table))
    spots = [bet for bet in bettor.lying if SPOTS[bet].kind.handler == "stickman" or bet == COME]
    said = _pay_for(bettor, tipping, spots, tipping.tips[0].bet or COME)
    bettor.tips += sum(tip.amount for tip in tipping.tips)
    return said


def _pay_for(bettor: Bettor, action: Action, spots: list[BetId], first: BetId) -> str:
    """Play an action with the chips that lie at some spots. `first` is the bet that a correction points to."""
    table, chips = bettor.game.table, sum(bettor.lying[spot].worth for spot in spots)
    cost = table.rack - vetted(table, action).rack
    if cost > chips:
        where = "Toss them to the center" if SPOTS[first].kind.handler == "stickman" else "Set them in the Come"
        told = f"That takes {dollars(cost)}, and I see {dollars(chips)}." if chips else f"Chips first. {where}."
        raise Correction(Mistake(Fault.NO_CHIPS, told, bet=first))
    events = [event for event in bettor.game.play(action).events if event.kind != "note"]
    vig = sum(event.vig for event in events if event.kind == "staked")
    said = [*narrate_each(events), f"{dollars(vig)} vig."] if vig else narrate_each(events)
    if cost > 0:
        said += filter(None, [bettor.accept(bettor.lying.pop(spot)) for spot in spots])
        said += [f"{dollars(chips - cost)} change."] if chips > cost else []
    return " ".join(said) or "No change."


def amount_said(text: str, table: Table) -> Cents | None:
    """The amount in a call that is nothing else, such as "21" or "$21, please"."""
    amount: Amount | None = named("lone amount", text, table.rules)
    return amount.size if amount and amount.measure == "cents" else None


def heard(text: str, table: Table, recent: Recent, loose: Cents) -> Phrase:
    """Read a call. Chips on the felt settle the amount of "odds on my five", and `loose` ones of "for the crew"."""
    text = " + ".join(split_calls(text))
    try:
        return hear(text, table, recent)
    except TwoReadings as doubt:
        for phrase in doubt.phrases if doubt.must_ask else ():
            match phrase:
                case Clauses([Stake("add", _, None | Amount("max")) as stake]):
                    return Clauses((stake._replace(amount=None, is_vague=False),))
                case Gifts([Gift(Stake("add", []) as tip)], []) if loose:
                    return Gifts((Gift(tip._replace(amount=Amount("cents", loose))),))
        raise


def changes_in(phrase: Clauses, table: Table, recent: Recent) -> tuple[Change, ...]:
    action = resolve(phrase, table, recent)
    assert isinstance(action, Wager | Order | Together)
    return apart(action)


def bets_in(changes: tuple[Change, ...]) -> list[BetId]:
    return [bet for each in changes for bet in (each.bets if isinstance(each, Order) else (each.bet,))]


def for_the_crew(changes: tuple[Change, ...], table: Table) -> tuple[Change, ...]:
    """Less the player's own bets, which "take me down" does not reach. Naming only those is a mistake."""

    def is_theirs(bet: BetId) -> bool:
        return SPOTS[bet].kind.handler != "player" or bet == "come"

    kept: list[Change] = []
    for each in changes:
        if isinstance(each, Wager) and not is_theirs(each.bet):
            raise Correction(
                Mistake(Fault.SELF_SERVE, f"No need to call that. {how_it_is_made(each.bet)}", bet=each.bet)
            )
        if isinstance(each, Order) and each.verb == "down":
            if not any(map(is_theirs, each.bets)):
                check_taking(table, each.bets[0])
                raise Correction(Mistake(Fault.SELF_SERVE, "That one is yours to pick up.", bet=each.bets[0]))
            each = each._replace(bets=tuple(filter(is_theirs, each.bets)))
        kept.append(each)
    return tuple(kept)


def is_unsized(clause: Clause) -> bool:
    return isinstance(clause, Stake | Spread) and clause.manner == "add" and clause.amount is None


def sized(phrase: Clauses, table: Table, recent: Recent, chips: Cents) -> tuple[Change, ...]:
    """With no amount said, the most that the chips cover and that pays evenly."""
    bets = len(changes_in(phrase, table, recent))
    is_shared = all(isinstance(clause, Spread) for clause in phrase.clauses)
    most = round_down(chips // (len(phrase.clauses) if is_shared else bets), DOLLAR)

    def at(amount: Cents) -> tuple[Change, ...]:
        clauses = []
        for clause in phrase.clauses:
            assert isinstance(clause, Stake | Spread)
            if isinstance(clause, Spread) and clause.with_point is None and amount < most:
                clause = clause._replace(with_point=True)  # only the exact amount can mean to leave the point out
            clauses.append(clause._replace(amount=Amount("cents", amount)))
        return changes_in(Clauses(tuple(clauses)), table, recent)

    for amount in range(most, max(most - _MOST_CHANGE * DOLLAR, 0), -DOLLAR):
        with suppress(NotAllowed):
            if table.rack - vetted(table, together(at(amount))).rack <= chips:
                return at(amount)
    return at(max(most, DOLLAR))
