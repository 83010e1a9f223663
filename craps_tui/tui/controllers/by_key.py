"""The input handler for ordinary play, where one key or click makes a bet that pays in whole dollars."""

from collections.abc import Callable
from contextlib import suppress

from craps_tui.calls.history import remake_lost_bets
from craps_tui.calls.targets import bets_on_number
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import quick_calls
from craps_tui.tui.betting import BettingState
from craps_tui.tui.call_entry import hints_while_typing, reject_script_setup_lines
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.key_sequences import KeySequence, offered_bets_in_family
from craps_tui.tui.remarks import Remark

_CHIP_STEPS = {"+": 1, "-": -1}
_CANCELS = ("escape", "backspace")


class QuickBetController(Controller):
    """The input handler for ordinary play. It turns a key or click into a bet, and chooses the amount."""

    chip: Cents
    takes_bets = shows_hints = True
    placeholder = 'Try "place the six", "max odds" or "press it"'

    def __init__(
        self,
        betting: BettingState,
        say: Callable[[str], object],
        chip: Cents = CHIPS[1],
        remember_chip: Callable[[Cents], None] = lambda chip: None,
    ) -> None:
        super().__init__(chip)
        self._betting, self._say, self._remember_chip = betting, say, remember_chip
        self._sequence = self._dropped = KeySequence()
        self.worked_out_amount = False
        """Whether a key or click has worked out an amount for the player, which a drill doesn't score."""

    @property
    def _table(self) -> Table:
        return self._betting.table

    def prepare_for_input(self, key: str) -> bool:
        if self._sequence.continues_with(key) or (self._sequence.is_waiting and key in _CANCELS):
            return True
        self._sequence, self._dropped = KeySequence(), KeySequence() if key else self._sequence
        return False

    def handle_key(self, key: str) -> None:
        self._betting.game.check_not_over()
        if key in _CHIP_STEPS:
            self.click_chip(CHIPS[max(0, min(CHIPS.index(self.chip) + _CHIP_STEPS[key], len(CHIPS) - 1))])
        elif key == "r":
            self._make(self._rebet())
        elif key in _CANCELS:
            self._sequence = KeySequence()
        elif key == "t" and not self._table.bets and not self._sequence.verb:
            raise NotAllowed("You have no bets to take down. For a lesson, press Shift+T.")
        else:
            self._sequence = self._sequence.after(key)
            if self._sequence.choices(self._table.rules):
                self._betting.more_bets = False
            if self._sequence.is_complete:
                sequence, self._sequence = self._sequence, KeySequence()
                self._make(self._call_of(sequence))

    def click_spot(self, bet: BetId) -> None:
        """Add a chip to a bet, or complete a half-typed key sequence with the clicked bet."""
        self._betting.game.check_not_over()
        sequence = self._dropped
        if not (sequence.family or sequence.digits):
            self._make(self._on_one(sequence, bet))
        elif (chosen := make_bet_id(sequence.family or "place", SPOTS[bet].number)) in sequence.choices(
            self._table.rules
        ):
            self._make(self._on_one(sequence, chosen))

    def remove_chip(self, bet: BetId) -> None:
        self._betting.game.check_not_over()
        self._betting.select(bet)
        self._make(quick_calls.call_to_remove_chip(self._table, bet, self.chip))

    def drag(self, bet: BetId, onto: BetId | None) -> None:
        self._betting.game.check_not_over()
        if call := quick_calls.call_for_drag(self._table, bet, onto):
            self._make(call)

    def click_chip(self, chip: Cents, is_right_button: bool = False) -> None:
        self.chip = chip
        self._remember_chip(chip)

    def split_into_calls(self, text: str) -> list[str]:
        reject_script_setup_lines(calls := self._betting.session.split(text))
        return calls

    def submit_call(self, call: str) -> None:
        self._say(call)

    def _make(self, call: str) -> None:
        self._say(call)
        self.worked_out_amount = True

    @property
    def outlined_bet(self) -> BetId | None:
        return self._betting.pointed

    @property
    def bets_to_pick_from(self) -> list[BetId]:
        return self._sequence.choices(self._table.rules)

    def prompt_remarks(self, typed: str | None) -> tuple[Remark, ...]:
        betting = self._betting
        if typed is not None:
            return (betting.message or next(hints_while_typing(betting.session, typed)),)
        prompt = self._sequence.prompt(self._table.rules, betting.selected)
        return (prompt,) if prompt else ()

    def _rebet(self) -> str:
        """Return the request that remakes the bets lost on the latest losing roll, or else on the latest seven-out.

        Bets lost to a seven-out are remade at their original amounts, before any presses.
        """
        game = self._betting.game
        if lost := game.recent.openings.losses:
            return str(combine_changes([*remake_lost_bets(self._table, dict(lost))]))
        for call in ("rebet", "opening bets"):
            with suppress(Refusal):
                game.parse_call(call)
                return call
        return "rebet"

    def _call_of(self, sequence: KeySequence) -> str:
        if sequence.verb and sequence.last in ("a", "O"):
            return self._on_all(sequence.verb, "all" if sequence.last == "a" else "odds")
        if sequence.last in ("o", "O") and not sequence.verb:
            odds = quick_calls.odds_bet_to_raise(self._table, self._betting.selected)
            self._betting.select(odds)
            return quick_calls.call_to_raise_odds(self._table, odds, full=sequence.last == "O")
        return self._on_one(sequence, self._lettered(sequence) if sequence.last else self._numbered(sequence))

    def _on_one(self, sequence: KeySequence, bet: BetId) -> str:
        self._betting.select(bet)
        if not sequence.verb:
            return quick_calls.call_to_add_chip(self._table, bet, self.chip)
        if sequence.verb == "w":
            return quick_calls.call_to_toggle_working(self._table, [bet])
        return f"down {bet}" if sequence.verb == "t" else quick_calls.call_to_press(self._table, bet)

    def _lettered(self, sequence: KeySequence) -> BetId:
        if sequence.last == "o":
            return quick_calls.odds_bet_to_change(self._table, self._betting.selected)
        bet = quick_calls.BET_KEYS.get(sequence.last, self._betting.selected)
        if sequence.verb and sequence.last in ("c", "x") and not self._table.stake(bet):
            return next((held.id for held in reversed(self._table.bets) if held.spot.family == bet), bet)
        return bet

    def _numbered(self, sequence: KeySequence) -> BetId:
        held = (SPOTS[bet].family for bet in bets_on_number(self._table, sequence.number, ("place", "buy", "lay")))
        family = sequence.family or (next(held, "place") if sequence.verb else "place")
        bet, choices = make_bet_id(family, sequence.number), offered_bets_in_family(family, self._table.rules)
        if bet not in choices and (choices or bet not in SPOTS):
            numbers = join_words((SPOTS[each].number for each in choices), "or") if choices else "another bet"
            raise NotAllowed(f"There is no {family.title()} {sequence.number} bet at this table. Choose {numbers}.")
        return bet

    def _on_all(self, verb: str, group: str) -> str:
        if verb != "w":
            return f"{'down' if verb == 't' else 'press'} {'odds all' if group == 'odds' else group}"
        able = [bet for bet in self._table.bets if bet.spot.kind.can_be_called_off]
        return quick_calls.call_to_toggle_working(
            self._table, [bet.id for bet in able if group == "all" or bet.spot.flat]
        )
