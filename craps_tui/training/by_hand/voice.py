"""A call that only speaks: the chips for it must be on the felt already."""

from contextlib import suppress

from craps_tui.calls.dealer import hear
from craps_tui.calls.history import Recent
from craps_tui.calls.lines import split_calls
from craps_tui.calls.parser import named
from craps_tui.calls.phrases import Amount, Clause, Clauses, Gift, Gifts, Instruction, Phrase, Spread, Stake, Target
from craps_tui.calls.resolver import resolve
from craps_tui.calls.suggestions import TwoReadings
from craps_tui.rules.actions import Change, Order, Together, Wager, apart, together
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.money import DOLLAR, Cents, round_down
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.crew import check_taking, how_it_is_made, vetted
from craps_tui.training.by_hand.mistakes import Correction, Fault, Mistake

TAKE_ME_DOWN = Clauses((Instruction("down", (Target("group", "all"),)),))
_MOST_CHANGE = 60  # dollars; more than any spread's unit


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
