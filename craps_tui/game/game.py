"""A game: the dice, your seat and any others. Keys, clicks, scripts and drills all come in through `call`."""

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from craps_tui.calls.dealer import advising, hear
from craps_tui.calls.history import Recent
from craps_tui.calls.lines import LONGEST_CALL, TOO_MANY_BETS, split_calls
from craps_tui.calls.phrases import Request
from craps_tui.calls.resolver import resolve
from craps_tui.game.answers import answer_color_up, dealer_notes
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.journal import Counts, Entry, Hand, Journal, MemoryJournal, add_roll
from craps_tui.game.narration import narrate_each
from craps_tui.game.seat import OTHER_POSITIONS, YOU, Plan, Seat
from craps_tui.game.standings import Score, Standings
from craps_tui.rules.actions import Action, Roll, together
from craps_tui.rules.betting import differences
from craps_tui.rules.crew import tips_between
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table

if TYPE_CHECKING:
    from craps_tui.strategy.syntax import Strategy
    from craps_tui.strategy.turn import Turn

LOG_LENGTH = 100


class Setup(NamedTuple):
    """What a game starts from."""

    rules: HouseRules = HouseRules()
    bankroll: Cents = DEFAULT_BANKROLL
    title: str = "Standard"
    dice: DiceSource = DiceSource()
    players: "tuple[Strategy, ...]" = ()
    """The strategies of the other players who are there from the start."""


class Shared(NamedTuple):
    """What ties a game to a table of friends, so that it can go back there."""

    code: str
    secret: str = ""
    """What a guest's place is known by. The host has none."""
    start: int = 0
    """The rolls that the table had made before this game's first."""
    url: str = ""
    """Where a guest last found the table."""
    interface: str = ""
    port: int = 0
    """Where the host last listened."""
    pace: float | None = None
    guests: tuple[tuple[str, str] | None, ...] = ()
    """The host's list of each place's name and secret."""


class Game:
    """A game in play: its dice, its seats and its journal."""

    def __init__(self, setup: Setup | None = None, journal: Journal | None = None) -> None:
        self.journal = journal or MemoryJournal()
        self._start(setup or Setup())

    def _start(self, setup: Setup) -> None:
        self.setup = setup
        self.dice = setup.dice
        self.seat = Seat([new_table(setup.rules, setup.bankroll)])
        self.others: list[Seat] = []
        """The other players, in the order that they were invited."""
        self.shooter = YOU
        """The position that has the dice."""
        self.standings = Standings()
        self.shared: Shared | None = None
        self.is_at_its_table = False
        """Whether a shared game is in touch with its table, and has played all its rolls."""
        self.counts = Counts()
        self.log: deque[Entry] = deque(maxlen=LOG_LENGTH)
        """The latest rolls."""
        self.hands: deque[Hand] = deque(maxlen=LOG_LENGTH)
        """The hands that those rolls belong to, whole, and perhaps some earlier ones."""
        for strategy in setup.players:
            self._seat_player(strategy)

    def set_up(self, setup: Setup) -> None:
        """Change the table or the bankroll of a game that has not begun."""
        self._start(setup)
        self.journal.begin()

    @property
    def table(self) -> Table:
        return self.seat.table

    @property
    def recent(self) -> Recent:
        return self.seat.recent

    def understand(self, call: str) -> Action | Request:
        with advising(self.table, self.recent):
            return resolve(hear(call, self.table, self.recent), self.table, self.recent, self.setup.bankroll)

    def call(self, text: str) -> Entry:
        """Play one call, or raise a Refusal and change nothing."""
        with advising(self.table, self.recent):
            phrase = hear(text, self.table, self.recent)
            action = resolve(phrase, self.table, self.recent, self.setup.bankroll)
            return self.play(action, dealer_notes(phrase, action, self.table, self.recent))

    def run(self, *lines: str) -> "Game":
        """Play lines of calls: `Game().run("pass 10; roll 3 3; odds max")`."""
        for line in lines:
            for call in split_calls(line):
                self.call(call)
        return self

    def play(self, action: Action | Request, notes: Events = ()) -> Entry:
        if action is Request.ROLL or isinstance(action, Roll):
            self.follow_orders()  # in case the program ended between a roll and their turn
        before = self.table
        match action:
            case Request.ROLL:
                throw, self.dice = self.dice.throw()
                return self._roll(Roll(throw))
            case Roll():
                return self._roll(action)
            case Request.UNDO | Request.REDO:
                self.seat.cursor = self._step_for(action)
                events = (*differences(before, self.table), *tips_between(before, self.table))
                return self._record(self._entry(action, events, before), len(self.seat.steps))
            case Request.COLOR_UP:
                return self._entry(action, (Event("note", text=answer_color_up(before)),), before)
            case Request():
                return self._entry(action, notes, before)
        if len(str(action)) > LONGEST_CALL:  # the journal holds only calls that can be played again
            raise NotAllowed(TOO_MANY_BETS)
        after, events = apply(before, action)
        if after is before:
            return self._entry(action, (), before)
        self.seat.step_to(after)
        return self._record(self._entry(action, events + notes, before), self.seat.cursor)

    def copy(self) -> "Game":
        """A game to try your calls on. It saves nothing, and leaves this one as it is."""
        twin = Game(self.setup._replace(players=()), Journal())
        twin.seat = replace(self.seat, steps=self.seat.steps[:], plan=None)
        twin.counts, twin.dice = self.counts, self.dice
        return twin

    @property
    def orders(self) -> Plan | None:
        return self.seat.plan if self.seat.plan and self.seat.plan.is_standing else None

    def follow(self, strategy: "Strategy") -> Plan:
        """Give your own seat a strategy, which sees the rolls in the log."""
        return self.seat.follow(strategy, [entry.throw for entry in self.log if entry.throw])

    def give_orders(self, strategy: "Strategy | None") -> None:
        """Have the dealer follow a strategy from now on, or with none stop."""
        self.seat.plan = None
        if strategy:
            plan = self.follow(strategy)
            plan.is_standing = plan.is_due = True
        self.journal.keep_up()

    def follow_orders(self) -> str | None:
        """Take the standing orders' turn, if it is due, as one call. Give what there is to say of it."""
        if not (orders := self.orders) or not orders.is_due or self.is_cut_off:
            return None
        turn, orders.is_due = self.seat.next_turn(), False
        if turn.stops:
            self.give_orders(None)
            return "They say to stop here, so they have ended."
        refused = {skip.call: skip.reason for skip in turn.skips if skip.call not in orders.refused}
        orders.refused |= set(refused)
        skips = [f"Skipped {quoted(call)}: {reason}" for call, reason in refused.items()]
        return " ".join([*self._make_orders_bets(orders, turn), *skips]) or None

    def _make_orders_bets(self, orders: Plan, turn: "Turn") -> list[str]:
        if not turn.changes or turn.after.table.rack < 0:
            self.journal.keep_up()
            return ["Your rack cannot pay for their bets, so they wait."] if turn.changes else []
        try:
            entry = self.play(together(turn.changes))
        except NotAllowed as refusal:
            return [str(refusal)]
        orders.step = self.seat.cursor
        return list(narrate_each(entry.events))

    def invite(self, strategy: "Strategy") -> None:
        self._seat_player(strategy)
        self.journal.keep_up()

    def _seat_player(self, strategy: "Strategy") -> None:
        free = sorted(set(OTHER_POSITIONS) - {seat.position for seat in self.others})
        if not free:
            raise NotAllowed(f"There is room for {len(OTHER_POSITIONS)} other players. Dismiss one first.")
        seat = Seat([replace(new_table(self.setup.rules, self.setup.bankroll), state=self.table.state)], free[0])
        seat.follow(strategy)
        seat.bet()
        self.add_seat(seat)

    def add_seat(self, seat: Seat) -> None:
        self.others.append(seat)
        self.standings = Standings(tuple(Score(each.position, each.name) for each in (self.seat, *self.others)))

    def dismiss(self, seat: Seat) -> None:
        self.others.remove(seat)
        self.standings = self.standings.without(seat.position) if self.others else Standings()
        if self.shooter == seat.position:
            self.pass_the_dice()
        self.journal.keep_up()

    def pass_the_dice(self) -> None:
        """Move the dice to the shooter's left, past anyone who has stopped betting."""
        playing = [seat.position for seat in self.others if not seat.ended]
        self.shooter = max((position for position in playing if position < self.shooter), default=YOU)

    @property
    def is_cut_off(self) -> bool:
        return self.shared is not None and not self.is_at_its_table

    @property
    def is_a_guests(self) -> bool:
        return bool(self.shared and self.shared.secret)

    def would_change(self, call: str) -> bool:
        twin = self.copy()
        twin.journal = MemoryJournal()
        twin.call(call)
        return twin.journal.length > 0

    def go_on_alone(self) -> None:
        self.shared, self.others, self.shooter, self.standings = None, [], YOU, Standings()

    def _step_for(self, request: Request) -> int:
        step = self.seat.cursor + (-1 if request is Request.UNDO else 1)
        if step < 0:
            since = " since the last roll, and a roll stands" if self.counts.roll else ""
            raise NotAllowed(f"Nothing to undo{since}. Make or take down a bet instead.")
        if step == len(self.seat.steps):
            raise NotAllowed("Nothing to redo. Redo brings back what undo has just taken away.")
        return step

    def _roll(self, roll: Roll) -> Entry:
        before = self.table
        rolls, shooter, of_hand = self.counts
        if self.recent.is_seven_out:
            shooter, of_hand = shooter + 1, 0
        self.counts = Counts(rolls + 1, shooter, of_hand + 1)
        settled = {seat.position: seat.settle(roll) for seat in (self.seat, *self.others)}
        if self.others:
            self.standings = self.standings.after(settled, self.setup.rules)
        for seat in self.others:
            if seat.plan:
                seat.bet()
        if self.recent.is_seven_out:
            self.pass_the_dice()
        entry = self._entry(roll, settled[YOU], before)
        self.log_roll(entry)
        return self._record(entry, 0)

    def log_roll(self, roll: Entry) -> None:
        self.log.append(roll)
        add_roll(self.hands, roll)

    def _entry(self, action: Action | Request, events: Events, before: Table) -> Entry:
        throw = action.throw if isinstance(action, Roll) else None
        return Entry(str(action), events, before.point, self.table.rack, self.table.net, self.counts, throw)

    def _record(self, entry: Entry, steps_kept: int) -> Entry:
        if self.is_cut_off:
            # Its rolls would no longer be the table's, or its bets could be changed with the dice known.
            left = "You have left your friends' table" if self.is_a_guests else "Your table is closed to friends"
            entry = entry._replace(events=(*entry.events, Event("note", text=f"{left}, and this game goes on alone.")))
            self.go_on_alone()
        self.journal.record(entry, steps_kept)
        return entry
