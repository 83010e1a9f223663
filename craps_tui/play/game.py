"""One player's game. Keys, clicks, scripts and drills all come in through `call`."""

from collections import deque
from typing import NamedTuple

from craps_tui.calls.grammar import parse
from craps_tui.calls.lines import LONGEST_CALL, TOO_MANY_BETS, split_calls
from craps_tui.calls.recent import Recent
from craps_tui.calls.requests import Request
from craps_tui.calls.resolver import dealer_notes, resolve
from craps_tui.play.dice_source import DiceSource
from craps_tui.play.hands import Hand, add_roll
from craps_tui.play.journal import Counts, Entry, Journal, MemoryJournal
from craps_tui.rules.actions import Action, Roll
from craps_tui.rules.betting import differences
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table

LOG_LENGTH = 100


class Setup(NamedTuple):
    rules: HouseRules = HouseRules()
    bankroll: Cents = DEFAULT_BANKROLL
    title: str = "Standard"
    dice: DiceSource = DiceSource()


class Game:
    def __init__(self, setup: Setup | None = None, journal: Journal | None = None) -> None:
        self.journal = journal or MemoryJournal()
        self._start(setup or Setup())

    def _start(self, setup: Setup) -> None:
        self.setup = setup
        self.dice = setup.dice
        self.steps = [new_table(setup.rules, setup.bankroll)]
        """The tables since the latest roll; undo and redo move the cursor along them."""
        self.cursor = 0
        self.recent = Recent()
        self.counts = Counts()
        self.log: deque[Entry] = deque(maxlen=LOG_LENGTH)
        """The latest rolls."""
        self.hands: deque[Hand] = deque(maxlen=LOG_LENGTH)
        """The hands that those rolls belong to, whole, and perhaps some earlier ones."""

    def set_up(self, setup: Setup) -> None:
        """Change the table or the bankroll of a game that has not begun."""
        self._start(setup)
        self.journal.begin(self)

    @property
    def table(self) -> Table:
        return self.steps[self.cursor]

    def understand(self, call: str) -> Action | Request:
        return resolve(parse(call, self.table.rules), self.table, self.recent, self.setup.bankroll)

    def call(self, text: str) -> Entry:
        """Play one call, or raise a Refusal and change nothing."""
        phrase = parse(text, self.table.rules)
        action = resolve(phrase, self.table, self.recent, self.setup.bankroll)
        return self.play(action, dealer_notes(phrase, action, self.table, self.recent))

    def run(self, *lines: str) -> "Game":
        """Play lines of calls: `Game().run("pass 10; roll 3 3; odds max")`."""
        for line in lines:
            for call in split_calls(line):
                self.call(call)
        return self

    def play(self, action: Action | Request, notes: Events = ()) -> Entry:
        before = self.table
        match action:
            case Request.ROLL:
                throw, self.dice = self.dice.throw()
                return self._roll(Roll(throw))
            case Roll():
                return self._roll(action)
            case Request.UNDO | Request.REDO:
                self.cursor = self._step_for(action)
                return self._record(self._entry(action, differences(before, self.table), before), len(self.steps))
            case Request():
                return self._entry(action, (), before)
        if len(str(action)) > LONGEST_CALL:  # the journal holds only calls that can be played again
            raise NotAllowed(TOO_MANY_BETS)
        after, events = apply(before, action)
        if after is before:
            return self._entry(action, (), before)
        self.cursor += 1
        self.steps[self.cursor :] = [after]
        return self._record(self._entry(action, events + notes, before), self.cursor)

    def stand_at(self, table: Table) -> None:
        """Go on from a table that practice has arranged. Nothing before it can be undone."""
        self.steps, self.cursor = [table], 0

    def copy(self) -> "Game":
        """A game to try calls on. It saves nothing, and leaves this one as it is."""
        twin = Game(self.setup, Journal())
        twin.steps, twin.cursor, twin.recent, twin.counts = self.steps[:], self.cursor, self.recent, self.counts
        twin.dice = self.dice
        return twin

    def _step_for(self, request: Request) -> int:
        step = self.cursor + (-1 if request is Request.UNDO else 1)
        if step < 0:
            since = " since the last roll, and a roll stands" if self.counts.roll else ""
            raise NotAllowed(f"Nothing to undo{since}. Make or take down a bet instead.")
        if step == len(self.steps):
            raise NotAllowed("Nothing to redo. Redo brings back what undo has just taken away.")
        return step

    def _roll(self, roll: Roll) -> Entry:
        before = self.table
        after, events = apply(before, roll)
        rolls, shooter, of_hand = self.counts
        if self.recent.roll and self.recent.roll[-1].kind == "seven-out":
            shooter, of_hand = shooter + 1, 0
        self.counts = Counts(rolls + 1, shooter, of_hand + 1)
        self.steps, self.cursor, self.recent = [after], 0, self.recent.after(events)
        entry = self._entry(roll, events, before)
        self.log_roll(entry)
        return self._record(entry, 0)

    def log_roll(self, roll: Entry) -> None:
        self.log.append(roll)
        add_roll(self.hands, roll)

    def _entry(self, action: Action | Request, events: Events, before: Table) -> Entry:
        throw = action.throw if isinstance(action, Roll) else None
        return Entry(str(action), events, before.point, self.table.rack, self.table.net, self.counts, throw)

    def _record(self, entry: Entry, steps_kept: int) -> Entry:
        self.journal.record(self, entry, steps_kept)
        return entry
