"""The controller for ordinary play, where each key or click makes a bet of a proper amount."""

from collections.abc import Callable
from contextlib import suppress

from craps_tui.calls.targets import held_on_number
from craps_tui.rules.catalog import SPOTS, BetId, bet_on
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import quick_calls
from craps_tui.tui.betting import Betting
from craps_tui.tui.call_entry import refuse_a_script, typing_remarks
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.chords import Chord, bets_of
from craps_tui.tui.remarks import Remark

_CHIP_STEPS = {"+": 1, "-": -1}
_CANCELS = ("escape", "backspace")


class ByKey(Controller):
    """A controller that works out the amounts for the player."""

    chip: Cents
    takes_bets = gives_clues = True
    invitation = "Say it as you would to a dealer: place the six, odds max, press it…"

    def __init__(
        self,
        betting: Betting,
        say: Callable[[str], object],
        chip: Cents = CHIPS[1],
        remember_chip: Callable[[Cents], None] = lambda chip: None,
    ) -> None:
        super().__init__(chip)
        self._betting, self._say, self._remember_chip = betting, say, remember_chip
        self._chord = self._dropped = Chord()
        self.has_counted = False
        """Whether a key or click has worked out an amount for the player, which a drill doesn't score."""

    @property
    def _table(self) -> Table:
        return self._betting.table

    def begin_move(self, key: str) -> bool:
        if self._chord.takes(key) or (self._chord.is_waiting and key in _CANCELS):
            return True
        self._chord, self._dropped = Chord(), Chord() if key else self._chord
        return False

    def press(self, key: str) -> None:
        if key in _CHIP_STEPS:
            self.touch_chip(CHIPS[max(0, min(CHIPS.index(self.chip) + _CHIP_STEPS[key], len(CHIPS) - 1))])
        elif key == "r":
            self._make(self._rebet())
        elif key in _CANCELS:
            self._chord = Chord()
        else:
            self._chord = self._chord.after(key)
            if self._chord.choices(self._table.rules):
                self._betting.more_bets = False
            if self._chord.is_whole:
                chord, self._chord = self._chord, Chord()
                self._make(self._call_of(chord))

    def touch(self, bet: BetId) -> None:
        """Add a chip to a bet, or complete a half-typed key sequence with the clicked bet."""
        chord = self._dropped
        if not (chord.family or chord.digits):
            self._make(self._on_one(chord, bet))
        elif (chosen := bet_on(chord.family or "place", SPOTS[bet].number)) in chord.choices(self._table.rules):
            self._make(self._on_one(chord, chosen))

    def take_back(self, bet: BetId) -> None:
        self._betting.select(bet)
        self._make(quick_calls.remove_chip(self._table, bet, self.chip))

    def drag(self, bet: BetId, onto: BetId | None) -> None:
        if call := quick_calls.dragged(self._table, bet, onto):
            self._make(call)

    def touch_chip(self, chip: Cents, is_right_button: bool = False) -> None:
        self.chip = chip
        self._remember_chip(chip)

    def calls_in(self, text: str) -> list[str]:
        refuse_a_script(calls := self._betting.session.split(text))
        return calls

    def say(self, call: str) -> None:
        self._say(call)

    def _make(self, call: str) -> None:
        self._say(call)
        self.has_counted = True

    @property
    def pointed(self) -> BetId | None:
        return self._betting.pointed

    @property
    def choices(self) -> list[BetId]:
        return self._chord.choices(self._table.rules)

    def talk(self, typed: str | None) -> tuple[Remark, ...]:
        betting = self._betting
        if typed is not None:
            return (betting.message or next(typing_remarks(betting.session, typed)),)
        prompt = self._chord.prompt(self._table.rules, betting.selected)
        return (prompt,) if prompt else ()

    def _rebet(self) -> str:
        """Return the call that puts back what the latest losing roll took, or else what the latest seven-out took."""
        for call in ("rebet", "same layout"):
            with suppress(Refusal):
                self._betting.game.understand(call)
                return call
        return "rebet"

    def _call_of(self, chord: Chord) -> str:
        if chord.verb and chord.last in ("a", "O"):
            return self._on_all(chord.verb, "all" if chord.last == "a" else "odds")
        if chord.last in ("o", "O") and not chord.verb:
            odds = quick_calls.odds_to_add_to(self._table, self._betting.selected)
            self._betting.select(odds)
            return quick_calls.more_odds(self._table, odds, full=chord.last == "O")
        return self._on_one(chord, self._lettered(chord) if chord.last else self._numbered(chord))

    def _on_one(self, chord: Chord, bet: BetId) -> str:
        self._betting.select(bet)
        if not chord.verb:
            return quick_calls.add_chip(self._table, bet, self.chip)
        if chord.verb == "w":
            return quick_calls.switch(self._table, [bet])
        return f"down {bet}" if chord.verb == "t" else quick_calls.press(self._table, bet)

    def _lettered(self, chord: Chord) -> BetId:
        if chord.last == "o":
            return quick_calls.odds_held(self._table, self._betting.selected)
        bet = quick_calls.BET_KEYS.get(chord.last, self._betting.selected)
        if chord.verb and chord.last in ("c", "x") and not self._table.stake(bet):
            return next((held.id for held in reversed(self._table.bets) if held.spot.family == bet), bet)
        return bet

    def _numbered(self, chord: Chord) -> BetId:
        held = (SPOTS[bet].family for bet in held_on_number(self._table, chord.number, ("place", "buy", "lay")))
        family = chord.family or (next(held, "place") if chord.verb else "place")
        bet, choices = bet_on(family, chord.number), bets_of(family, self._table.rules)
        if bet not in choices and (choices or bet not in SPOTS):
            numbers = listed((SPOTS[each].number for each in choices), "or") if choices else "another bet"
            raise NotAllowed(f"There is no {family.title()} {chord.number} here. Choose {numbers}.")
        return bet

    def _on_all(self, verb: str, group: str) -> str:
        if verb != "w":
            return f"{'down' if verb == 't' else 'press'} {'odds all' if group == 'odds' else group}"
        able = [bet for bet in self._table.bets if bet.spot.kind.can_be_called_off]
        return quick_calls.switch(self._table, [bet.id for bet in able if group == "all" or bet.spot.flat])
