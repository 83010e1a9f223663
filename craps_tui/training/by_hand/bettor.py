"""A player who bets by hand, and where each of their chips is.

The rules engine counts every chip that is not a bet as part of the rack. This module also tracks which of those chips
are in the player's hand, and which are lying loose on the felt.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from craps_tui.game.chips import COLORS, Chips, chips_for, combine_stacks
from craps_tui.game.game import CrapsGame
from craps_tui.rules import kinds
from craps_tui.rules.actions import Order, Rebuy, Wager
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.by_hand import crew
from craps_tui.training.by_hand.mistakes import CrewCorrection, GoodMove, TableFault, TableMistake

COME_AREA: BetId = "come"
"""Where a player puts cash, and chips for the dealer to place."""
MOST_CHIPS_IN_HAND = 40
_LOOSE_CHIPS_PLAY_ON = (kinds.PASS, kinds.DONT_PASS, kinds.FIELD, kinds.BIG, kinds.COME, kinds.DONT_COME)


class LoosePile(NamedTuple):
    """The chips at one spot on the felt that are not part of a bet."""

    chips: Chips = ()
    """Chips that the player set down, or a bet that the dealer has returned."""
    wins: Events = ()
    """The wins that were paid to this spot."""
    miscount: Cents = 0
    """How much the dealer overpaid. It is negative if the dealer paid too little."""
    is_from_the_dealer: bool = False
    is_recounted: bool = False
    """Whether the dealer has already said what this payout should be."""

    @property
    def owed(self) -> Cents:
        """The correct total of the wins paid here."""
        return sum(win.amount for win in self.wins)

    @property
    def payout(self) -> Chips:
        """The chips that the dealer actually paid, including any miscount."""
        return chips_for(self.owed + self.miscount)

    @property
    def fault(self) -> TableFault:
        """The fault to record if the player does not notice the miscount."""
        return TableFault.OVERPAID if self.miscount > 0 else TableFault.UNDERPAID

    @property
    def worth(self) -> Cents:
        """The value of the pile if the payout were correct."""
        return sum(self.chips) + self.owed


class HandBettor:
    """A player who handles their own chips and cash.

    Each action returns what the dealer says in reply, if anything. An action that the crew would stop is added to
    `mistakes` and raises CrewCorrection.
    """

    def __init__(self, game: CrapsGame, cash: Cents = 0) -> None:
        self.game, self.cash = game, cash
        self.spare_cash: Cents = 0
        """The cash that the player kept when they bought chips with only some of it."""
        self.chips_in_hand: Chips = ()
        self.loose_piles: dict[BetId, LoosePile] = {}
        self.is_cash_down = self.dice_are_out = self.is_colored_up = False
        self.mistakes: list[TableMistake] = []
        self.done_right: Counter[GoodMove] = Counter()
        self.tips: Cents = 0
        self._set_down: dict[BetId, Chips] = {}
        self._refused: set[tuple[TableFault, BetId]] = set()

    @property
    def rack(self) -> Cents:
        """The money in the rack, not counting chips in the hand or loose on the felt."""
        return self.game.table.rack - sum(self.chips_in_hand) - sum(pile.worth for pile in self.loose_piles.values())

    @property
    def has_chips_to_collect(self) -> bool:
        """Whether the dealer has paid or returned chips that the player has not picked up."""
        return any(pile.is_from_the_dealer for pile in self.loose_piles.values())

    @property
    def has_payout_to_check(self) -> bool:
        """Whether a payout is lying on the felt for the player to count."""
        return any(pile.wins for pile in self.loose_piles.values())

    def chips_on(self, bet: BetId) -> Chips:
        """Return a bet's chips as the player stacked them, or as a dealer would if the amount has changed since."""
        stake, chips = self.game.table.stake(bet), self._set_down.get(bet, ())
        return chips if sum(chips) == stake else chips_for(stake)

    def buy_chips(self, amount: Cents) -> None:
        """Trade this much of the player's cash for chips, and keep the rest as spare cash."""
        self.game.play(Rebuy(amount))
        self.cash, self.spare_cash, self.is_cash_down = 0, self.cash + self.spare_cash - amount, False

    def take_chip(self, chip: Cents) -> None:
        """Move one chip from the rack to the player's hand. Raise NotAllowed if there is none or the hand is full."""
        if self.cash:
            raise NotAllowed("You need to buy chips first.")
        if chip > self.rack or len(self.chips_in_hand) == MOST_CHIPS_IN_HAND:
            raise NotAllowed(f"You're out of {COLORS[chip]} chips." if chip > self.rack else "Your hand is full.")
        self.chips_in_hand = (*self.chips_in_hand, chip)

    def put_back_last_chip(self) -> None:
        self.chips_in_hand = self.chips_in_hand[:-1]

    def put_back_all_chips(self) -> None:
        self.chips_in_hand = ()

    @contextmanager
    def recording_mistakes(self, bet: BetId = "") -> Iterator[None]:
        """Turn any refusal in the block into a CrewCorrection, and record the mistake.

        Raise CrewCorrection at once if the dice are out.
        """
        try:
            with crew.refusals_as_corrections(
                sum(self.chips_in_hand or self.loose_piles.get(COME_AREA, LoosePile()).chips), bet
            ):
                if self.dice_are_out:
                    raise CrewCorrection(
                        TableMistake(TableFault.LATE, "No bet! The dice are out, so keep your hands clear.")
                    )
                yield
        except CrewCorrection as correction:
            mistake = correction.mistake
            if (mistake.fault, mistake.bet) not in self._refused:  # a repeat before the next roll counts once
                self._refused.add((mistake.fault, mistake.bet))
                self.mistakes.append(mistake)
            raise

    def touch(self, bet: BetId) -> str | None:
        """Set down the chips in the hand at a spot, or pick up what is there if the hand is empty."""
        with self.recording_mistakes(bet):
            if self.cash:
                return self._lay_cash(bet)
            return self._set(bet) if self.chips_in_hand else self._pick_up(bet)

    def _lay_cash(self, bet: BetId) -> str:
        if self.is_cash_down:
            return 'Your cash is on the table. Now say "change only".'
        crew.check_reach(bet, is_setting_down=True)
        if bet != COME_AREA:
            raise CrewCorrection(TableMistake(TableFault.CASH, "Cash there counts as a bet. Put it in the Come."))
        self.is_cash_down = True
        return "Is that a bet, or do you just want chips?"

    def _set(self, bet: BetId) -> str | None:
        crew.check_reach(bet, is_setting_down=True)
        if bet == "dont-pass-odds" and not self.game.table.point:  # its spot overlaps the Don't Pass bar
            bet = "dont-pass"
        if bet == COME_AREA or SPOTS[bet].kind.handler == "stickman":
            pile = self.loose_piles.get(bet, LoosePile())
            self.loose_piles[bet] = pile._replace(chips=combine_stacks(pile.chips, self.chips_in_hand))
        else:
            crew.check_adding_to_line(self.game.table, bet, sum(self.chips_in_hand))
            self._bet(bet, self.chips_in_hand)
            self.done_right[GoodMove.SET_DOWN] += 1
        self.chips_in_hand = ()
        return None

    def _bet(self, bet: BetId, chips: Chips) -> None:
        wager, before = Wager(bet, sum(chips)), self.chips_on(bet)
        crew.apply_if_even(self.game.table, wager)
        self.game.play(wager)
        self._set_down[bet] = combine_stacks(before, chips)

    def _pick_up(self, bet: BetId) -> str | None:
        if pile := self.loose_piles.pop(bet, None):
            self.chips_in_hand = () if pile.is_from_the_dealer else pile.chips
            return self.accept_pile(pile)
        if SPOTS[bet].kind.handler == "dealer" or self.game.table.stake(bet):
            crew.check_reach(bet, is_setting_down=False)
        if not self.game.table.stake(bet):
            return "You have no chips there. Pick up some from your rack first."
        crew.check_picking_up(self.game.table, bet)
        self.chips_in_hand = self.chips_on(bet)
        self.game.play(Order("down", (bet,)))
        return None

    def accept_pile(self, pile: LoosePile) -> str | None:
        """Record that the player took a pile without questioning it. Return the dealer's remark if it was miscounted.

        The boxman corrects a wrong payout, so the money in the rules engine is always right.
        """
        if not pile.miscount:
            if pile.wins and not pile.is_recounted:
                self.done_right[GoodMove.COLLECTED] += 1
            return None
        paid = dollars(sum(pile.payout))
        told = f"The boxman caught my mistake. I paid you {paid} instead of {dollars(pile.owed)}."
        self.mistakes.append(TableMistake(pile.fault, told, abs(pile.miscount), pile.wins[0].bet, pile.wins[0].number))
        return told

    def receive_payouts(self, roll: Events, miscount: Callable[[Cents], Cents]) -> None:
        """Put a roll's payouts on the felt: beside a bet that the player handles, and otherwise in the Come.

        `miscount` is given the largest payout, and returns the error to make in paying it.
        """
        self.dice_are_out, self._refused = False, set()
        for event in (event for event in roll if event.kind in ("won", "returned")):
            spot = event.bet if SPOTS[event.bet].kind.handler == "player" else COME_AREA
            pile, wins = self.loose_piles.get(spot, LoosePile()), (event,) if event.kind == "won" else ()
            home = () if event.stays else chips_for(event.stake if wins else event.amount)
            self.loose_piles[spot] = LoosePile(
                combine_stacks(pile.chips, home), pile.wins + wins, is_from_the_dealer=True
            )
        if paid := [bet for bet, pile in self.loose_piles.items() if pile.owed >= DOLLAR]:
            spot = max(paid, key=lambda bet: self.loose_piles[bet].owed)
            self.loose_piles[spot] = self.loose_piles[spot]._replace(miscount=miscount(self.loose_piles[spot].owed))

    def close_betting(self) -> list[TableMistake]:
        """End the betting for this roll, and return a mistake for each pile of chips that was left on the felt.

        A pile becomes a bet if it is on a spot where loose chips play. Otherwise the dealer pushes it back.
        """
        piles, self.loose_piles, self.chips_in_hand, self.dice_are_out = self.loose_piles, {}, (), True
        left = []
        for bet, pile in piles.items():
            if pile.miscount:
                self.accept_pile(pile)
            told, amount = "Those chips aren't a bet, so I'm giving them back.", round_down(pile.worth, DOLLAR)
            with suppress(NotAllowed):
                if SPOTS[bet].kind in _LOOSE_CHIPS_PLAY_ON:
                    self._bet(bet, chips_for(amount))
                    told = f"You left {dollars(amount)} on the {SPOTS[bet].name}, so now it's a bet."
            left.append(
                TableMistake(
                    TableFault.LEFT_WINNINGS if pile.is_from_the_dealer else TableFault.UNSAID, told, amount, bet
                )
            )
        return left
