"""Tracking a player's physical chips in practice, where they handle chips as in a real casino ("by hand").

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
from craps_tui.rules.actions import BetStatusChange, Rebuy, Wager
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.by_hand import crew
from craps_tui.training.by_hand.mistakes import CrewCorrection, GoodMove, TableMistake, TableMistakeKind

COME_AREA: BetId = "come"
"""Where a player puts cash, and chips for the dealer to place."""
MOST_CHIPS_IN_HAND = 40
_LOOSE_CHIPS_PLAY_ON = (kinds.PASS, kinds.DONT_PASS, kinds.FIELD, kinds.BIG, kinds.COME, kinds.DONT_COME)


class LooseChipPile(NamedTuple):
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
    def correct_payout(self) -> Cents:
        """The amount that the dealer should have paid for the winning bets at this spot."""
        return sum(win.amount for win in self.wins)

    @property
    def payout(self) -> Chips:
        """The chips that the dealer actually paid, including any miscount."""
        return chips_for(self.correct_payout + self.miscount)

    @property
    def mistake_if_accepted(self) -> TableMistakeKind:
        """The mistake to record, OVERPAID or UNDERPAID, if the player accepts this pile's wrong payout."""
        return TableMistakeKind.OVERPAID if self.miscount > 0 else TableMistakeKind.UNDERPAID

    @property
    def correct_value(self) -> Cents:
        """The value of all the chips in the pile, ignoring any error that the dealer made in the payout."""
        return sum(self.chips) + self.correct_payout


class ByHandBettor:
    """A player who handles their own chips and cash, as at a real table.

    Each action returns the dealer's reply, if any. An action that a dealer would stop is added to `mistakes`, and
    raises CrewCorrection.
    """

    def __init__(self, game: CrapsGame, cash: Cents = 0) -> None:
        self.game, self.cash = game, cash
        self.spare_cash: Cents = 0
        """The cash that the player kept when they bought chips with only some of it."""
        self.chips_in_hand: Chips = ()
        self.loose_piles: dict[BetId, LooseChipPile] = {}
        self.is_cash_down = self.dice_are_out = self.is_colored_up = False
        self.mistakes: list[TableMistake] = []
        self.done_right: Counter[GoodMove] = Counter()
        self.tips: Cents = 0
        self._set_down: dict[BetId, Chips] = {}
        self._refused: set[tuple[TableMistakeKind, BetId]] = set()

    @property
    def rack(self) -> Cents:
        """The money in the rack, not counting chips in the hand or loose on the felt."""
        return (
            self.game.table.rack
            - sum(self.chips_in_hand)
            - sum(pile.correct_value for pile in self.loose_piles.values())
        )

    @property
    def has_chips_to_collect(self) -> bool:
        """Whether the dealer has paid or returned chips that the player has not picked up."""
        return any(pile.is_from_the_dealer for pile in self.loose_piles.values())

    @property
    def has_payout_to_check(self) -> bool:
        """Whether a payout is lying on the felt for the player to count."""
        return any(pile.wins for pile in self.loose_piles.values())

    def chips_on(self, bet: BetId) -> Chips:
        """Return the chips in a bet's stack.

        They are the chips that the player put down, unless the bet's amount has changed since then.
        """
        stake, chips = self.game.table.stake(bet), self._set_down.get(bet, ())
        return chips if sum(chips) == stake else chips_for(stake)

    def buy_chips(self, amount: Cents) -> None:
        """Trade this much of the player's cash for chips, and keep the rest as spare cash."""
        self.game.play(Rebuy(amount))
        self.cash, self.spare_cash, self.is_cash_down = 0, self.cash + self.spare_cash - amount, False

    def take_chip(self, chip: Cents) -> None:
        """Move one chip from the rack to the player's hand.

        Raise NotAllowed if the rack cannot cover that chip, or if the hand is full.
        """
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
    def record_any_mistake(self, bet: BetId = "") -> Iterator[None]:
        """Wrap a player's action in a `with` block that adds any refusal to `mistakes` and raises CrewCorrection.

        If the shooter already has the dice, betting is closed, so raise CrewCorrection before the block runs.
        """
        try:
            with crew.reraise_as_crew_correction(
                sum(self.chips_in_hand or self.loose_piles.get(COME_AREA, LooseChipPile()).chips), bet
            ):
                if self.dice_are_out:
                    raise CrewCorrection(
                        TableMistake(TableMistakeKind.LATE, "No bet! The dice are out, so keep your hands clear.")
                    )
                yield
        except CrewCorrection as correction:
            mistake = correction.mistake
            if (mistake.fault, mistake.bet) not in self._refused:  # a repeat before the next roll counts once
                self._refused.add((mistake.fault, mistake.bet))
                self.mistakes.append(mistake)
            raise

    def put_down_or_pick_up(self, bet: BetId) -> str | None:
        """Put the chips that the player is holding on a spot. If they are holding none, pick up the chips there."""
        with self.record_any_mistake(bet):
            if self.cash:
                return self._lay_cash(bet)
            return self._set(bet) if self.chips_in_hand else self._pick_up(bet)

    def _lay_cash(self, bet: BetId) -> str:
        if self.is_cash_down:
            return 'Your cash is on the table. Now say "change only".'
        crew.check_player_may_touch(bet, is_setting_down=True)
        if bet != COME_AREA:
            raise CrewCorrection(
                TableMistake(
                    TableMistakeKind.CASH, "Cash there could be taken for a bet. Lay it in the area marked COME."
                )
            )
        self.is_cash_down = True
        return "Is that cash a bet, or do you just want chips?"

    def _set(self, bet: BetId) -> str | None:
        crew.check_player_may_touch(bet, is_setting_down=True)
        if bet == "dont-pass-odds" and not self.game.table.point:  # its spot overlaps the Don't Pass bar
            bet = "dont-pass"
        if bet == COME_AREA or SPOTS[bet].kind.handler == "stickman":
            pile = self.loose_piles.get(bet, LooseChipPile())
            self.loose_piles[bet] = pile._replace(chips=combine_stacks(pile.chips, self.chips_in_hand))
        else:
            crew.check_may_add_to_line_bet(self.game.table, bet, sum(self.chips_in_hand))
            self._bet(bet, self.chips_in_hand)
            self.done_right[GoodMove.SET_DOWN] += 1
        self.chips_in_hand = ()
        return None

    def _bet(self, bet: BetId, chips: Chips) -> None:
        wager, before = Wager(bet, sum(chips)), self.chips_on(bet)
        crew.apply_if_pays_in_full(self.game.table, wager)
        self.game.play(wager)
        self._set_down[bet] = combine_stacks(before, chips)

    def _pick_up(self, bet: BetId) -> str | None:
        if pile := self.loose_piles.pop(bet, None):
            self.chips_in_hand = () if pile.is_from_the_dealer else pile.chips
            return self.accept_payout(pile)
        if SPOTS[bet].kind.handler == "dealer" or self.game.table.stake(bet):
            crew.check_player_may_touch(bet, is_setting_down=False)
        if not self.game.table.stake(bet):
            return "You have no chips there. Pick up some from your rack first."
        crew.check_may_pick_up(self.game.table, bet)
        self.chips_in_hand = self.chips_on(bet)
        self.game.play(BetStatusChange("down", (bet,)))
        return None

    def accept_payout(self, pile: LooseChipPile) -> str | None:
        """Record that the player accepted a payout: as a good move if it was right, or as a mistake if it was wrong.

        For a wrong payout, return the dealer's correction. The player always ends up with the right amount.
        """
        if not pile.miscount:
            if pile.wins and not pile.is_recounted:
                self.done_right[GoodMove.COLLECTED] += 1
            return None
        paid = dollars(sum(pile.payout))
        told = f"My supervisor caught my mistake. I paid you {paid} instead of {dollars(pile.correct_payout)}."
        self.mistakes.append(
            TableMistake(pile.mistake_if_accepted, told, abs(pile.miscount), pile.wins[0].bet, pile.wins[0].number)
        )
        return told

    def receive_payouts(self, roll: Events, miscount: Callable[[Cents], Cents]) -> None:
        """Put a roll's winnings on the felt, for the player to count and pick up.

        They go beside the bet, or in the Come area for a bet that only the dealer may touch. `miscount` is called with
        the largest payout, and returns the dealer's deliberate error, which is negative for an underpayment.
        """
        self.dice_are_out, self._refused = False, set()
        for event in (event for event in roll if event.kind in ("won", "returned")):
            spot = event.bet if SPOTS[event.bet].kind.handler == "player" else COME_AREA
            pile, wins = self.loose_piles.get(spot, LooseChipPile()), (event,) if event.kind == "won" else ()
            home = () if event.stays else chips_for(event.stake if wins else event.amount)
            self.loose_piles[spot] = LooseChipPile(
                combine_stacks(pile.chips, home), pile.wins + wins, is_from_the_dealer=True
            )
        if paid := [bet for bet, pile in self.loose_piles.items() if pile.correct_payout >= DOLLAR]:
            spot = max(paid, key=lambda bet: self.loose_piles[bet].correct_payout)
            self.loose_piles[spot] = self.loose_piles[spot]._replace(
                miscount=miscount(self.loose_piles[spot].correct_payout)
            )

    def close_betting(self) -> list[TableMistake]:
        """Close the betting before a roll, and return a mistake for each pile of chips left lying on the felt.

        A pile on a spot where players make their own bets becomes a bet. The dealer returns any other pile.
        """
        piles, self.loose_piles, self.chips_in_hand, self.dice_are_out = self.loose_piles, {}, (), True
        left = []
        for bet, pile in piles.items():
            if pile.miscount:
                self.accept_payout(pile)
            told, amount = "Those chips aren't a bet, so I'm giving them back.", round_down(pile.correct_value, DOLLAR)
            with suppress(NotAllowed):
                if SPOTS[bet].kind in _LOOSE_CHIPS_PLAY_ON:
                    self._bet(bet, chips_for(amount))
                    told = f"You left {dollars(amount)} on the {SPOTS[bet].name}, so now it's a bet."
            left.append(
                TableMistake(
                    TableMistakeKind.LEFT_WINNINGS if pile.is_from_the_dealer else TableMistakeKind.UNSAID,
                    told,
                    amount,
                    bet,
                )
            )
        return left
