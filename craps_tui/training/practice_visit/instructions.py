"""The text of a practice visit: the stickman's calls, the instructions beside the felt, and the hints."""

from enum import Enum
from typing import NamedTuple

from craps_tui.game.chips import COLORS, chips_for
from craps_tui.game.narration import stickman_call
from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.training.by_hand.bettor import COME_AREA, ByHandBettor, LooseChipPile
from craps_tui.training.plan import describe_plan
from craps_tui.training.practice_visit.visit import PracticeVisit, VisitStage

_KEYS = "The arrow keys move your hand. Enter puts chips down or picks them up. Press / to talk to the dealer."
_WELCOME = (
    "You walk up to a casino table with {cash}. Here you handle your own chips: press the key printed on a chip to "
    "pick it up, move with the arrow keys, and press Enter to put it down. Chips marked with a dot belong to other "
    "players."
)
_GUIDED = (
    "You walk up to a casino table with {cash}. Press ? at any time for a hint. To pass, follow your plan and count "
    "your winnings. Speak up only when the dealer pays you the wrong amount. Chips marked with a dot belong to other "
    "players."
)
_ALONE = (
    "You walk up to a casino table with {cash}, and this time there are no hints. To pass, follow your plan, speak up "
    "only when a payout is wrong, and make no costly mistakes. You're allowed two etiquette mistakes."
)
_AT_STAGE = {
    VisitStage.BUYING_IN: (
        'When the stickman says that bets are open, put your cash in the area marked COME and say "change only".'
    ),
    VisitStage.PLAYING: "Put down Pass line bets and odds yourself. To bet on a number, put your chips in COME "
    'and say, for example, "place the six".',
    VisitStage.LEAVING: 'It\'s time to leave. Pick up the bets you can reach, say "take down all" for any others, '
    'and then say "color up".',
}
_PAID = (
    "Count the winnings next to your bet or in COME. If they're right, pick them up. "
    "If not, tell the dealer the right amount."
)
_PROMPTS = {
    kinds.PASS: "Make your Pass line bets!",
    kinds.PASS_ODDS: "Odds, anyone?",
    kinds.PLACE: "Place bets, anyone?",
}
_MOST_KEYS_SHOWN = 12


def stickman_announcement(visit: PracticeVisit) -> str:
    """Return what the stickman announces: the latest roll, any bets that lost, and whether betting is open."""
    if visit.bettor.dice_are_out:
        return "The dice are out. No more bets, and keep your hands clear."
    roll = visit.game.log[-1]
    lost = sum(event.amount for event in roll.events if event.kind == "lost")
    taken = f" You lose {dollars(lost)}." if lost else ""
    return f"{stickman_call(roll)}{taken} {_prompt(visit)}"


def _prompt(visit: PracticeVisit) -> str:
    if visit.bettor.has_chips_to_collect:
        return "Winners have been paid."
    if visit.is_guided and visit.wanted:
        for bet in visit.wanted.bets:
            if not visit.game.table.stake(bet.id) and bet.spot.kind in _PROMPTS:
                return _PROMPTS[bet.spot.kind]
    return "Bets are open."


def visit_instructions(visit: PracticeVisit) -> tuple[str, ...]:
    """Return the text to show beside the felt at this point in the visit."""
    if visit.question:
        return tuple(visit.question.text.splitlines())
    if visit.stage is VisitStage.WELCOME:
        return _welcome(visit)
    if visit.stage is VisitStage.PLAN:
        return plan_reminder(visit)
    if visit.stage is VisitStage.LEAVING and any(is_put_bet(visit.game.table, bet.id) for bet in visit.game.table.bets):
        return ("It's time to leave, but first your Pass line or Come bet has to win or lose.",)
    if visit.is_solo_visit:
        return ("That was your last roll. It's time to leave.",) if visit.stage is VisitStage.LEAVING else (_KEYS,)
    if visit.bettor.has_payout_to_check:
        return (_PAID,)
    if visit.is_guided and visit.stage is VisitStage.PLAYING:
        return (_orders(visit),)
    return (_AT_STAGE[visit.stage],)


def _welcome(visit: PracticeVisit) -> tuple[str, ...]:
    welcome = _GUIDED if visit.is_guided else _ALONE if visit.is_solo_visit else _WELCOME
    lent = f" (we lent you {dollars(visit.lent)} of it)" if visit.lent else ""
    return (welcome.format(cash=f"{dollars(visit.cash)}{lent}"),)


def plan_reminder(visit: PracticeVisit) -> tuple[str, ...]:
    """Return the lines that remind the player of their plan."""
    return f"Your plan: {_orders(visit)}", "You can press i at any time to see your plan again."


def _orders(visit: PracticeVisit) -> str:
    plan = visit.plan
    if visit.is_course_step:
        return describe_plan(plan, visit.game.setup.rules)
    return plan.description or "; ".join(rule.text for rule in plan.rules)


class HintKind(Enum):
    """The actions that a hint can suggest to the player. Each value is a template for the hint's text."""

    ANSWER = "Press the number of your answer."
    GO_ON = "There's nothing to do right now. Press Space."
    PLAY_OUT = "You can't take {spot} bet back, so stay until it wins or loses. Press Space."
    LAY_CASH = "Move to {spot} with the arrow keys, and press Enter to put your cash down."
    COUNT = (
        "Count your winnings at {spot}. If they're right, move there and press Enter. "
        "If not, press / and type the right amount."
    )
    PICK_UP = "Move to {spot} with the arrow keys, and press Enter to pick up your chips."
    RACK = "Press x to put the chips in your hand back in your rack."
    SET_DOWN = "Pick up {amount} by pressing {keys}. Then move to {spot} with the arrow keys, and press Enter."
    CARRY = "You're holding the right chips. Move to {spot} with the arrow keys, and press Enter."
    SAY = 'Press /, type "{words}", and press Enter.'


class Hint(NamedTuple):
    """A suggestion of what to do next in a guided practice visit. It never reveals the amount of a payout."""

    move: HintKind
    spot: BetId = ""
    amount: Cents = 0
    words: str = ""

    def __str__(self) -> str:
        chips = chips_for(self.amount)
        keys = " ".join(f"{COLORS[chip][0]}" for chip in chips[:_MOST_KEYS_SHOWN])
        keys += " and so on" if len(chips) > _MOST_KEYS_SHOWN else ""
        spot = f"the {SPOTS[self.spot].name}" if self.spot else ""
        return self.move.value.format(spot=spot, amount=dollars(self.amount), keys=keys, words=self.words)


def hint_for(visit: PracticeVisit) -> Hint:
    """Return the hint for what the player should do next."""
    bettor = visit.bettor
    if visit.question:
        return Hint(HintKind.ANSWER)
    if visit.is_showing_intro_text or bettor.dice_are_out:
        return Hint(HintKind.GO_ON)
    if bettor.cash:
        return Hint(HintKind.SAY, words="change only") if bettor.is_cash_down else Hint(HintKind.LAY_CASH, COME_AREA)
    hint = _collecting(bettor) or _betting_hint(visit) or _tidying(visit)
    if not bettor.chips_in_hand or hint.move is HintKind.SAY:
        return hint
    return hint._replace(move=HintKind.CARRY) if sum(bettor.chips_in_hand) == hint.amount else Hint(HintKind.RACK)


def _collecting(bettor: ByHandBettor) -> Hint | None:
    for spot, pile in bettor.loose_piles.items():
        if pile.is_from_the_dealer:
            return Hint(HintKind.COUNT if pile.wins else HintKind.PICK_UP, spot)
    return None


def _betting_hint(visit: PracticeVisit) -> Hint | None:
    """Return a hint for the next bet to make or take down, to match the player's plan or to get ready to leave."""
    bettor, table, wanted = visit.bettor, visit.game.table, visit.wanted
    for bet in (*table.bets, *(wanted.bets if wanted else ())):
        stake, is_own = wanted.stake(bet.id) if wanted else 0, bet.spot.kind.handler == "player"
        more = stake - table.stake(bet.id)
        if more < 0 and not is_put_bet(table, bet.id):
            if is_own:
                return Hint(HintKind.PICK_UP, bet.id)
            return Hint(HintKind.SAY, words=f"take down {bet.spot.name.lower() if wanted else 'all'}")
        if (
            more > 0 and is_own and bet.id != COME_AREA and COME_AREA in bettor.loose_piles
        ):  # they were set down in the wrong place
            return Hint(HintKind.PICK_UP, COME_AREA)
        in_the_come = 0 if is_own else bettor.loose_piles.get(COME_AREA, LooseChipPile()).correct_value
        if 0 < more <= in_the_come:
            return Hint(HintKind.SAY, words=f"{bet.spot.name.lower()} for {dollars(more)}")
        if 0 < more - in_the_come <= bettor.rack + sum(bettor.chips_in_hand):
            return Hint(HintKind.SET_DOWN, bet.id if is_own else COME_AREA, more - in_the_come)
    return None


def _tidying(visit: PracticeVisit) -> Hint:
    if spot := next(iter(visit.bettor.loose_piles), None):
        return Hint(HintKind.PICK_UP, spot)
    if visit.wanted:
        return Hint(HintKind.GO_ON)
    bets = visit.game.table.bets
    return Hint(HintKind.PLAY_OUT, bets[0].id) if bets else Hint(HintKind.SAY, words="color up")
