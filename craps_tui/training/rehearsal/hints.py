"""What to do now, in a guided visit. A hint never holds the amount of a payout."""

from enum import Enum
from typing import NamedTuple

from craps_tui.game.chips import COLORS, cut_out
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.training.by_hand.bettor import COME, Bettor, Pile
from craps_tui.training.rehearsal.visit import Visit

_MOST_KEYS_SHOWN = 12


class Move(Enum):
    ANSWER = "Press the number of your answer."
    GO_ON = "Nothing is wanted of you just now. Press space."
    PLAY_OUT = "You cannot take {spot} bet back, so stay until it is decided. Press space."
    LAY_CASH = "Move to {spot} with the arrows, and press enter to lay your cash down."
    COUNT = (
        "Count your payout at {spot}. If it is right, move there and press enter. "
        "If not, press / and say what it should be."
    )
    PICK_UP = "Move to {spot} with the arrows, and press enter to pick up your chips."
    RACK = "Press x to put the chips in your hand back in the rack."
    SET_DOWN = "Take {amount}: {keys}. Move to {spot} with the arrows, and press enter."
    CARRY = "You are holding the right chips. Move to {spot} with the arrows, and press enter."
    SAY = 'Press /, type "{words}", and press enter.'


class Hint(NamedTuple):
    move: Move
    spot: BetId = ""
    amount: Cents = 0
    words: str = ""

    def __str__(self) -> str:
        chips = cut_out(self.amount)
        keys = " ".join(f"{COLORS[chip][0]}" for chip in chips[:_MOST_KEYS_SHOWN])
        keys += " and so on" if len(chips) > _MOST_KEYS_SHOWN else ""
        spot = f"the {SPOTS[self.spot].name}" if self.spot else ""
        return self.move.value.format(spot=spot, amount=dollars(self.amount), keys=keys, words=self.words)


def hint_for(visit: Visit) -> Hint:
    bettor = visit.bettor
    if visit.query:
        return Hint(Move.ANSWER)
    if visit.is_reading or bettor.dice_are_out:
        return Hint(Move.GO_ON)
    if bettor.cash:
        return Hint(Move.SAY, words="change only") if bettor.is_cash_down else Hint(Move.LAY_CASH, COME)
    hint = _collecting(bettor) or _betting(visit) or _tidying(visit)
    if not bettor.held or hint.move is Move.SAY:
        return hint
    return hint._replace(move=Move.CARRY) if sum(bettor.held) == hint.amount else Hint(Move.RACK)


def _collecting(bettor: Bettor) -> Hint | None:
    for spot, pile in bettor.lying.items():
        if pile.is_from_the_dealer:
            return Hint(Move.COUNT if pile.wins else Move.PICK_UP, spot)
    return None


def _betting(visit: Visit) -> Hint | None:
    """The next step towards the bets that the plan wants, which are none when it is time to go."""
    bettor, table, wanted = visit.bettor, visit.game.table, visit.wanted
    for bet in (*table.bets, *(wanted.bets if wanted else ())):
        stake, is_own = wanted.stake(bet.id) if wanted else 0, bet.spot.kind.handler == "player"
        more = stake - table.stake(bet.id)
        if more < 0 and not is_put_bet(table, bet.id):
            if is_own:
                return Hint(Move.PICK_UP, bet.id)
            return Hint(Move.SAY, words=f"take down {bet.spot.name.lower() if wanted else 'all'}")
        if more > 0 and is_own and bet.id != COME and COME in bettor.lying:  # they were set down in the wrong place
            return Hint(Move.PICK_UP, COME)
        in_the_come = 0 if is_own else bettor.lying.get(COME, Pile()).worth
        if 0 < more <= in_the_come:
            return Hint(Move.SAY, words=f"{bet.spot.name.lower()} for {dollars(more)}")
        if 0 < more - in_the_come <= bettor.rack + sum(bettor.held):
            return Hint(Move.SET_DOWN, bet.id if is_own else COME, more - in_the_come)
    return None


def _tidying(visit: Visit) -> Hint:
    if spot := next(iter(visit.bettor.lying), None):
        return Hint(Move.PICK_UP, spot)
    if visit.wanted:
        return Hint(Move.GO_ON)
    bets = visit.game.table.bets
    return Hint(Move.PLAY_OUT, bets[0].id) if bets else Hint(Move.SAY, words="color up")
