"""What the table shows and says when bets are made by hand."""

from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import dollars
from craps_tui.training.by_hand.hands import Hands
from craps_tui.tui.felt.view import ByHand
from craps_tui.tui.remarks import Remark, remark

_PHRASES = (
    ("change only", "place", "buy", "lay", "odds on", "hard", "press", "take down", "colour up"),
    ("all", "inside", "outside", "across", "for"),
)


def view_of(hands: Hands, line_up: BetId | None, is_spelt: bool) -> ByHand:
    stacks = {bet.id: hands.chips_on(bet.id) for bet in hands.game.table.bets}
    lying = {bet: (pile.payout, pile.chips) for bet, pile in hands.lying.items()}
    return ByHand(hands.rack, stacks, lying, hands.cash * hands.is_cash_down, line_up, is_spelt)


def in_hand(hands: Hands, when_empty: str) -> Remark:
    if hands.cash and not hands.is_cash_down:
        return remark("In hand", f"{dollars(hands.cash)} in cash. {when_empty}", "win")
    if not hands.held:
        return remark("Now", when_empty, "win")
    how = "Move with the arrows; `enter` sets them down, `x` racks them."
    return Remark("In hand", (how, "`enter` sets them down, `x` racks them."), "win", chips=hands.held)


def phrases() -> list[Remark]:
    """Words and figures to click, so that a call can be made with the mouse alone."""
    first, second = (Remark("", ("  ".join(row),), "plain", tuple((word, word) for word in row)) for row in _PHRASES)
    keys = " ".join(f"`{key}`" for key in "$1234567890")
    return [first, second._replace(wordings=(f"{second.wordings[0]}  {keys}  `enter` says it  `esc`",))]
