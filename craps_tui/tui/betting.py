"""The betting controller: the player's chip, spot and half-typed keys. Each key and click comes out as a call."""

from contextlib import suppress
from typing import NamedTuple

from craps_tui.play.game import Game
from craps_tui.play.journal import Entry
from craps_tui.rules import kinds
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on, is_offered
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import quick_calls, remarks
from craps_tui.tui.input.chords import Chord, bets_of
from craps_tui.tui.remarks import Remark

_TRAVELLED = {kinds.COME_POINT: "come", kinds.DONT_COME_POINT: "dont-come"}


class NewRoll(NamedTuple):
    """A roll that the player has yet to be shown."""

    before: Table
    entry: Entry
    is_thrown: bool
    shooter: int
    others: dict[int, Table]
    """By position, their tables before it."""


class Betting:
    def __init__(self, game: Game, chip: Cents = CHIPS[1]) -> None:
        self.chip = chip
        self.sit_at(game)

    def sit_at(self, game: Game) -> None:
        self.game = game
        self.selected: BetId = "pass"
        self.pointed: BetId | None = None
        self.pointed_player: int | None = None
        """The position of another player whose chips or rack are pointed at."""
        self.more_bets = False
        self.chord = Chord()
        self.message: Remark | None = None
        """The answer to the latest key."""
        self.new_roll: NewRoll | None = None

    @property
    def table(self) -> Table:
        return self.game.table

    def play(self, call: str, is_thrown: bool = False) -> Entry:
        before, shooter, others = (
            self.table,
            self.game.shooter,
            {seat.position: seat.table for seat in self.game.others},
        )
        entry = self.game.call(call)
        self.message, self.new_roll = remarks.about(entry), None
        for event in entry.events:
            if event.kind == "staked" or (event.kind == "moved" and event.bet == self.selected):
                self.selected = event.to or event.bet
        flat = SPOTS[SPOTS[self.selected].flat or self.selected]
        if flat.kind in _TRAVELLED and not self.table.stake(flat.id):
            self.selected = _TRAVELLED[flat.kind]
        if entry.throw:
            self.new_roll, self.more_bets = NewRoll(before, entry, is_thrown or call == "roll", shooter, others), False
        return entry

    def select(self, bet: BetId) -> None:
        if is_offered(SPOTS[bet], self.table.rules):
            self.selected = bet

    def chip_after(self, step: int) -> Cents:
        return CHIPS[max(0, min(CHIPS.index(self.chip) + step, len(CHIPS) - 1))]

    def add_chip(self, bet: BetId) -> str:
        self.select(bet)
        return quick_calls.add_chip(self.table, bet, self.chip)

    def remove_chip(self, bet: BetId) -> str:
        self.select(bet)
        return quick_calls.remove_chip(self.table, bet, self.chip)

    def rebet(self) -> str:
        """What the latest losing roll took; or if none of that can go up, what the latest seven-out took."""
        for call in ("rebet", "same layout"):
            with suppress(Refusal):
                self.game.understand(call)
                return call
        return "rebet"

    def press(self, key: str) -> str | None:
        """The call that this key completes, if it completes one."""
        chord = self.chord = self.chord.after(key)
        if not chord.is_whole:
            return None
        self.chord = Chord()
        if chord.verb and chord.last in ("a", "O"):
            return self._on_all(chord.verb, "all" if chord.last == "a" else "odds")
        if chord.last in ("o", "O") and not chord.verb:
            return self._odds(full=chord.last == "O")
        return self._on_one(chord, self._lettered(chord) if chord.last else self._numbered(chord))

    def click(self, bet: BetId, chord: Chord) -> str | None:
        """A click ends a chord that was waiting for a bet or a number. One that cannot only cancels it."""
        if not (chord.family or chord.digits):
            return self._on_one(chord, bet)
        chosen = bet_on(chord.family or "place", SPOTS[bet].number)
        return self._on_one(chord, chosen) if chosen in chord.choices(self.table.rules) else None

    def _on_one(self, chord: Chord, bet: BetId) -> str:
        if not chord.verb:
            return self.add_chip(bet)
        self.select(bet)
        if chord.verb == "w":
            return quick_calls.switch(self.table, [bet])
        return f"down {bet}" if chord.verb == "t" else quick_calls.press(self.table, bet)

    def _odds(self, full: bool) -> str:
        odds = quick_calls.odds_to_add_to(self.table, self.selected)
        self.select(odds)
        return quick_calls.more_odds(self.table, odds, full)

    def _lettered(self, chord: Chord) -> BetId:
        if chord.last == "o":
            return quick_calls.odds_held(self.table, self.selected)
        bet = quick_calls.BET_KEYS.get(chord.last, self.selected)
        if chord.verb and chord.last in ("c", "x") and not self.table.stake(bet):
            return next((held.id for held in reversed(self.table.bets) if held.spot.family == bet), bet)
        return bet

    def _numbered(self, chord: Chord) -> BetId:
        held = (family for family in ("place", "buy", "lay") if self.table.stake(bet_on(family, chord.number)))
        family = chord.family or (next(held, "place") if chord.verb else "place")
        bet, choices = bet_on(family, chord.number), bets_of(family, self.table.rules)
        if bet not in choices and (choices or bet not in SPOTS):
            numbers = listed((SPOTS[each].number for each in choices), "or") if choices else "another bet"
            raise NotAllowed(f"There is no {family.title()} {chord.number} here. Choose {numbers}.")
        return bet

    def _on_all(self, verb: str, group: str) -> str:
        if verb != "w":
            return f"{'down' if verb == 't' else 'press'} {'odds all' if group == 'odds' else group}"
        able = [bet for bet in self.table.bets if bet.spot.kind.can_be_called_off]
        return quick_calls.switch(self.table, [bet.id for bet in able if group == "all" or bet.spot.flat])
