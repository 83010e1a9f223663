"""A player who bets by hand, and where each of their chips is.

To the engine, all chips that are not a bet are in the rack. Here some of them are in a hand, or lie loose on the felt.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from craps_tui.game.chips import COLORS, Chips, cut_out, stacked_up
from craps_tui.game.game import Game
from craps_tui.rules import kinds
from craps_tui.rules.actions import Order, Wager
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.by_hand import crew
from craps_tui.training.by_hand.mistakes import Correction, Deed, Fault, Mistake

COME: BetId = "come"
HANDFUL = 40
_RIDE = (kinds.PASS, kinds.DONT_PASS, kinds.FIELD, kinds.BIG, kinds.COME, kinds.DONT_COME)


class Pile(NamedTuple):
    """Loose chips at one spot."""

    chips: Chips = ()
    """What the player set down, or a stake that has come home."""
    wins: Events = ()
    miscount: Cents = 0
    """By how much the payout that lies there is wrong."""
    is_from_the_dealer: bool = False

    @property
    def owed(self) -> Cents:
        return sum(win.amount for win in self.wins)

    @property
    def payout(self) -> Chips:
        return cut_out(self.owed + self.miscount)

    @property
    def fault(self) -> Fault:
        """That of one who misses its miscount."""
        return Fault.OVERPAID if self.miscount > 0 else Fault.UNDERPAID

    @property
    def worth(self) -> Cents:
        return sum(self.chips) + self.owed


class Bettor:
    """A player's chips and cash.

    Each deed returns what the dealer says, if anything, or raises a Correction and is noted as a mistake.
    """

    def __init__(self, game: Game, cash: Cents = 0) -> None:
        self.game, self.cash = game, cash
        self.held: Chips = ()
        self.lying: dict[BetId, Pile] = {}
        self.is_cash_down = self.dice_are_out = self.is_colored_up = False
        self.mistakes: list[Mistake] = []
        self.done_right: Counter[Deed] = Counter()
        self.tips: Cents = 0
        self._set_down: dict[BetId, Chips] = {}
        self._refused: set[tuple[Fault, BetId]] = set()

    @property
    def rack(self) -> Cents:
        return self.game.table.rack - sum(self.held) - sum(pile.worth for pile in self.lying.values())

    @property
    def is_owed(self) -> bool:
        return any(pile.is_from_the_dealer for pile in self.lying.values())

    @property
    def is_paid(self) -> bool:
        """Whether there is a payout to count."""
        return any(pile.wins for pile in self.lying.values())

    def chips_on(self, bet: BetId) -> Chips:
        """As they were set down, or else as a dealer would stack them."""
        stake, chips = self.game.table.stake(bet), self._set_down.get(bet, ())
        return chips if sum(chips) == stake else cut_out(stake)

    def take(self, chip: Cents) -> None:
        if self.cash:
            raise NotAllowed("You have no chips yet. Buy in first.")
        if chip > self.rack or len(self.held) == HANDFUL:
            raise NotAllowed(f"You have no {COLORS[chip]} chip left." if chip > self.rack else "Your hand is full.")
        self.held = (*self.held, chip)

    def put_back(self) -> None:
        self.held = self.held[:-1]

    def rack_up(self) -> None:
        self.held = ()

    @contextmanager
    def watched(self, bet: BetId = "") -> Iterator[None]:
        try:
            with crew.correcting(sum(self.held or self.lying.get(COME, Pile()).chips), bet):
                if self.dice_are_out:
                    raise Correction(Mistake(Fault.LATE, "No bet! Dice are out. Hands up."))
                yield
        except Correction as correction:
            mistake = correction.mistake
            if (mistake.fault, mistake.bet) not in self._refused:  # trying again before the next roll is no new one
                self._refused.add((mistake.fault, mistake.bet))
                self.mistakes.append(mistake)
            raise

    def touch(self, bet: BetId) -> str | None:
        """Set down what is held, or with an empty hand pick up what is there."""
        with self.watched(bet):
            if self.cash:
                return self._lay_cash(bet)
            return self._set(bet) if self.held else self._pick_up(bet)

    def _lay_cash(self, bet: BetId) -> str:
        if self.is_cash_down:
            return 'Your cash is down. Say "change only".'
        crew.check_reach(bet, is_setting_down=True)
        if bet != COME:
            raise Correction(Mistake(Fault.CASH, "Not on a bet, or it plays. Lay it in the Come."))
        self.is_cash_down = True
        return "Is that a bet, or change?"

    def _set(self, bet: BetId) -> str | None:
        crew.check_reach(bet, is_setting_down=True)
        if bet == "dont-pass-odds" and not self.game.table.point:  # that is on the bar too
            bet = "dont-pass"
        if bet == COME or SPOTS[bet].kind.handler == "stickman":
            pile = self.lying.get(bet, Pile())
            self.lying[bet] = pile._replace(chips=stacked_up(pile.chips, self.held))
        else:
            crew.check_adding(self.game.table, bet, sum(self.held))
            self._bet(bet, self.held)
            self.done_right[Deed.SET_DOWN] += 1
        self.held = ()
        return None

    def _bet(self, bet: BetId, chips: Chips) -> None:
        wager, before = Wager(bet, sum(chips)), self.chips_on(bet)
        crew.vetted(self.game.table, wager)
        self.game.play(wager)
        self._set_down[bet] = stacked_up(before, chips)

    def _pick_up(self, bet: BetId) -> str | None:
        if pile := self.lying.pop(bet, None):
            self.held = () if pile.is_from_the_dealer else pile.chips
            return self.accept(pile)
        if SPOTS[bet].kind.handler == "dealer" or self.game.table.stake(bet):
            crew.check_reach(bet, is_setting_down=False)
        if not self.game.table.stake(bet):
            return "Nothing there is yours. Take chips from your rack first."
        crew.check_taking(self.game.table, bet)
        self.held = self.chips_on(bet)
        self.game.play(Order("down", (bet,)))
        return None

    def accept(self, pile: Pile) -> str | None:
        """Take a pile as it lies. The boxman puts a wrong payout right, so the engine's money is never wrong."""
        if not pile.miscount:
            if pile.wins:
                self.done_right[Deed.COLLECTED] += 1
            return None
        paid = dollars(sum(pile.payout))
        told = f"The boxman caught that: I paid {paid}, and it is {dollars(pile.owed)}."
        self.mistakes.append(Mistake(pile.fault, told, abs(pile.miscount), pile.wins[0].bet, pile.wins[0].number))
        return told

    def be_paid(self, roll: Events, miscount: Callable[[Cents], Cents]) -> None:
        """A payout is put beside a bet that you handle, and otherwise in the Come. The largest may be miscounted."""
        self.dice_are_out, self._refused = False, set()
        for event in (event for event in roll if event.kind in ("won", "returned")):
            spot = event.bet if SPOTS[event.bet].kind.handler == "player" else COME
            pile, wins = self.lying.get(spot, Pile()), (event,) if event.kind == "won" else ()
            home = () if event.stays else cut_out(event.stake if wins else event.amount)
            self.lying[spot] = Pile(stacked_up(pile.chips, home), pile.wins + wins, is_from_the_dealer=True)
        if paid := [bet for bet, pile in self.lying.items() if pile.owed >= DOLLAR]:
            spot = max(paid, key=lambda bet: self.lying[bet].owed)
            self.lying[spot] = self.lying[spot]._replace(miscount=miscount(self.lying[spot].owed))

    def let_dice_go(self) -> list[Mistake]:
        """Loose chips become a bet where they lie, or are pushed back. Each pile is a mistake, unless it was meant."""
        piles, self.lying, self.held, self.dice_are_out = self.lying, {}, (), True
        left = []
        for bet, pile in piles.items():
            if pile.miscount:
                self.accept(pile)
            told, amount = "Those are not a bet. I have pushed them back.", round_down(pile.worth, DOLLAR)
            with suppress(NotAllowed):
                if SPOTS[bet].kind in _RIDE:
                    self._bet(bet, cut_out(amount))
                    told = f"{dollars(amount)} left on the {SPOTS[bet].name} is a bet."
            left.append(Mistake(Fault.LEFT_WINNINGS if pile.is_from_the_dealer else Fault.UNSAID, told, amount, bet))
        return left
