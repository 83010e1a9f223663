"""A game of craps, with its dice and players. All input, from keys, clicks or scripts, goes through `call`."""

from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple

from craps_tui.calls.dealer import filter_refusal_suggestions, parse_call_in_context
from craps_tui.calls.history import RecentRolls
from craps_tui.calls.lines import LONGEST_CALL, TOO_MANY_BETS, split_calls
from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.game.answers import answer_color_up, dealer_answer_or_advice
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.journal import Hand, Journal, JournalEntry, MemoryJournal, RollPosition, add_roll_to_hand_summaries
from craps_tui.game.narration import narrate_strategy_stop, narrate_strategy_turn
from craps_tui.game.seat import OTHER_POSITIONS, YOU, ActiveStrategy, Seat
from craps_tui.game.standings import Score, Standings
from craps_tui.game.tournament import (
    TOURNAMENT_OVER,
    Standing,
    TournamentRollSnapshot,
    forced_pass_bet,
    rank_by_chips,
    total_chip_value,
    with_forced_pass_bet,
)
from craps_tui.rules.actions import Action, Rebuy, Roll, TipsAndBetChanges, combine_changes
from craps_tui.rules.betting import changes_between, events_between
from craps_tui.rules.crew import tip_events_between
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.syntax import Strategy
from craps_tui.strategy.turn import StrategyTurnResult, TournamentContext

LOG_LENGTH = 100
_NICKNAMES = {
    "three-point-molly": "Molly", "three-point-dolly": "Dolly", "iron-cross": "Cross", "dont-pass-odds": "Don",
    "martingale": "Marty", "pass": "Pat",
}  # fmt: skip
_NAMES_BY_POSITION = ("Gus", "Rita", "Sam")


class Setup(NamedTuple):
    """The rules, money, dice and players that a game starts with."""

    rules: HouseRules = HouseRules()
    bankroll: Cents = DEFAULT_BANKROLL
    title: str = "Standard"
    dice: DiceSource = DiceSource()
    players: tuple[Strategy, ...] = ()
    """The strategies of the computer players who are seated from the start."""
    tournament: int = 0
    """The number of rolls in the tournament, or 0 for an ordinary game."""
    real_dice: bool = False
    """Whether a tournament's rolls are typed in. An ordinary game can switch at any time, so it does not use this."""

    def for_playing_alone(self) -> "Setup":
        """Return the setup for an ordinary game with no other players."""
        return self._replace(players=(), tournament=0, real_dice=False)


class CrapsGame:
    """A game in progress, with its dice, seats and journal."""

    def __init__(self, setup: Setup | None = None, journal: Journal | None = None) -> None:
        self.journal = journal or MemoryJournal()
        self._start(setup or Setup())

    def _start(self, setup: Setup) -> None:
        self.setup = setup
        self.dice = setup.dice
        self.seat = Seat([new_table(setup.rules, setup.bankroll)])
        self.others: list[Seat] = []
        """The other players, in the order that they sat down."""
        self.shooter = YOU
        """The rail position of the player who has the dice."""
        self.standings = Standings()
        self.extras: dict[str, Any] = {}
        """JSON values that other packages save with the game. The game itself never reads them."""
        self.auto_bet_report: str | None = None
        """What auto-bet did on its latest turn, if there is anything to say."""
        self.counts = RollPosition()
        self.log: deque[JournalEntry] = deque(maxlen=LOG_LENGTH)
        """The most recent rolls."""
        self.hands: deque[Hand] = deque(maxlen=LOG_LENGTH)
        """Summaries of the most recent hands, including every hand in `log`."""
        self.latest_roll: TournamentRollSnapshot | None = None
        """In a tournament, the tables that the latest roll was played on."""
        for strategy in setup.players:
            self._seat_player(strategy)

    def change_setup(self, setup: Setup) -> None:
        """Change the table or the bankroll of a game that has not started."""
        self._start(setup)
        self.journal.save_setup()

    @property
    def table(self) -> Table:
        return self.seat.table

    @property
    def recent(self) -> RecentRolls:
        return self.seat.recent

    @property
    def seats(self) -> list[Seat]:
        """Everyone's seat, starting with the player's own."""
        return [self.seat, *self.others]

    @property
    def rolls_left(self) -> int | None:
        """The number of rolls left in the tournament, or None in an ordinary game."""
        return self.setup.tournament - self.counts.roll if self.setup.tournament else None

    @property
    def is_over(self) -> bool:
        """Whether this is a tournament whose last roll has been thrown."""
        return self.rolls_left == 0

    def tournament_standings(self) -> list[tuple[Seat, Standing]]:
        """Return each seat with its chips and place, best first."""
        chips = [total_chip_value(seat.table) for seat in self.seats]
        standings = [
            Standing(seat.name, own, rank_by_chips(own, chips)) for seat, own in zip(self.seats, chips, strict=True)
        ]
        return sorted(zip(self.seats, standings, strict=True), key=lambda pair: (pair[1].place, pair[0].number))

    def chip_lead_over_others(self, seat: Seat) -> Cents:
        """Return how far a seat is ahead of the best other player. It is negative if the seat is behind."""
        return seat.table.net - max((other.table.net for other in self.seats if other is not seat), default=0)

    def _show_tournament_to(self, seat: Seat) -> None:
        if rolls_left := self.rolls_left:
            seat.tournament = TournamentContext(rolls_left, self.chip_lead_over_others(seat))

    def parse_call(self, call: str) -> Action | NonBettingRequest:
        """Return what a call would do, without doing it. Raise a Refusal if the call is not understood."""
        with filter_refusal_suggestions(self.table, self.recent):
            return resolve_to_action(
                parse_call_in_context(call, self.table, self.recent), self.table, self.recent, self.setup.bankroll
            )

    def call(self, text: str) -> JournalEntry:
        """Carry out a request such as "pass 10" or "roll", and return its journal entry.

        Raise a Refusal, changing nothing, if it is not allowed.
        """
        with filter_refusal_suggestions(self.table, self.recent):
            phrase = parse_call_in_context(text, self.table, self.recent)
            action = resolve_to_action(phrase, self.table, self.recent, self.setup.bankroll)
            return self.play(action, dealer_answer_or_advice(phrase, action, self.table, self.recent))

    def run(self, *lines: str) -> "CrapsGame":
        """Play several calls and return the game, as in `Game().run("pass 10; roll 3 3; odds max")`."""
        for line in lines:
            for call in split_calls(line):
                self.call(call)
        return self

    def play(self, action: Action | NonBettingRequest, notes: Events = ()) -> JournalEntry:
        """Play an action that is already parsed, and return its journal entry with the dealer's `notes` added."""
        if self.setup.tournament:
            self._check_tournament_allows(action)
        if action is NonBettingRequest.ROLL or isinstance(action, Roll):
            self._take_auto_bet_turn()  # in case the program ended between the last roll and this turn
        before = self.table
        match action:
            case NonBettingRequest.ROLL:
                throw, dice_left = self.dice.throw(suggests_typing=not self.setup.tournament)
                return self._roll(Roll(throw), dice_left)
            case Roll():
                return self._roll(action, self.dice)
            case NonBettingRequest.UNDO | NonBettingRequest.REDO:
                self.seat.cursor = self._step_for(action)
                events = (*events_between(before, self.table), *tip_events_between(before, self.table))
                return self._record(self._entry(action, events, before), len(self.seat.steps))
            case NonBettingRequest.COLOR_UP:
                return self._entry(action, (Event("note", text=answer_color_up(before)),), before)
            case NonBettingRequest():
                return self._entry(action, notes, before)
        if len(str(action)) > LONGEST_CALL:  # the journal holds only calls that can be played again
            raise NotAllowed(TOO_MANY_BETS)
        after, events = apply(before, action)
        if after is before:
            return self._entry(action, (), before)
        self.seat.push_table(after)
        return self._record(self._entry(action, events + notes, before), self.seat.cursor)

    def check_not_over(self) -> None:
        """Raise NotAllowed if this game is a tournament that has ended."""
        if self.is_over:
            raise NotAllowed(TOURNAMENT_OVER)

    def _check_tournament_allows(self, action: Action | NonBettingRequest) -> None:
        if action is NonBettingRequest.ROLL or not isinstance(action, NonBettingRequest):
            self.check_not_over()
        if isinstance(action, Rebuy | TipsAndBetChanges):
            raise NotAllowed(f"There are no {'rebuys' if isinstance(action, Rebuy) else 'tips'} in a tournament.")
        if isinstance(action, Roll) and not self.setup.real_dice:
            raise NotAllowed("You can't type in the dice in this tournament.", "roll")
        if action is NonBettingRequest.ROLL and self.setup.real_dice:
            raise NotAllowed('This tournament uses real dice. Throw them and type them in, as in "roll 3 4".')

    def revert_bets_to(self, counted: Table) -> None:
        """Undo the player's recent bet changes until their bets match those in `counted`."""
        while self.seat.cursor and not self.table.has_same_bets_as(counted):
            self.play(NonBettingRequest.UNDO)
        if changes := changes_between(self.table, counted):
            self.play(combine_changes(changes))

    def copy(self) -> "CrapsGame":
        """Return an unsaved copy of the game, without the other players, for previewing what a bet would do."""
        twin = CrapsGame(self.setup._replace(players=()), Journal())
        twin.seat = replace(self.seat, steps=self.seat.steps[:], plan=None)
        twin.counts, twin.dice = self.counts, self.dice
        return twin

    @property
    def auto_bet(self) -> ActiveStrategy | None:
        """The strategy that is auto-betting for the player, if there is one."""
        return self.seat.plan if self.seat.plan and self.seat.plan.is_auto_bet else None

    def start_strategy(self, strategy: Strategy) -> ActiveStrategy:
        """Start a strategy for the player, giving it the recent rolls as history."""
        self._show_tournament_to(self.seat)
        return self.seat.start_strategy(strategy, [(entry.throw, entry.events) for entry in self.log if entry.throw])

    def next_strategy_turn(self) -> StrategyTurnResult:
        """Return the bets that the player's strategy wants to make next."""
        self._show_tournament_to(self.seat)
        return self.seat.next_strategy_turn()

    def set_auto_bet(self, strategy: Strategy | None) -> None:
        """Have a strategy make the player's bets, now and after every roll. None turns auto-bet off."""
        self.seat.plan = None
        if strategy:
            plan = self.start_strategy(strategy)
            plan.is_auto_bet = plan.is_due = True
        self.journal.save_state()
        self._take_auto_bet_turn()

    def _take_auto_bet_turn(self) -> None:
        """If auto-bet is on and has not bet yet for this roll, make its bets and describe them in `auto_bet_report`."""
        self.auto_bet_report = None
        if not (orders := self.auto_bet) or not orders.is_due or self.is_over:
            return
        turn, orders.is_due = self.next_strategy_turn(), False
        if turn.stops:
            self.set_auto_bet(None)
            self.auto_bet_report = f"{narrate_strategy_stop(turn.after.table.net)} Auto-bet is off."
            return
        refused = {skip.call: skip.reason for skip in turn.skips if skip.call not in orders.refused}
        orders.refused |= set(refused)
        skips = [f"Skipped {quoted(call)}: {reason}" for call, reason in refused.items()]
        self.auto_bet_report = " ".join([*self._make_auto_bets(orders, turn), *skips]) or None

    def _make_auto_bets(self, orders: ActiveStrategy, turn: StrategyTurnResult) -> list[str]:
        if not turn.changes or turn.after.table.rack < 0:
            self.journal.save_state()
            return ["You don't have enough chips for the strategy's bets, so none were made."] if turn.changes else []
        try:
            self.play(combine_changes(turn.changes))
        except NotAllowed as refusal:
            return [str(refusal)]
        orders.step = self.seat.cursor
        return [narrate_strategy_turn(turn)]

    def add_computer_player(self, strategy: Strategy) -> None:
        """Seat a computer player. Raise NotAllowed if the table is full."""
        self._seat_player(strategy)
        self.journal.save_state()

    def _seat_player(self, strategy: Strategy) -> None:
        free = sorted(set(OTHER_POSITIONS) - {seat.position for seat in self.others})
        if not free:
            raise NotAllowed(f"There is only room for {len(OTHER_POSITIONS)} other players. Remove someone first.")
        seat = Seat([replace(new_table(self.setup.rules, self.setup.bankroll), state=self.table.state)], free[0])
        self._show_tournament_to(seat)
        seat.start_strategy(strategy)
        self.add_seat(seat)
        if self.rolls_left != 1:
            seat.bet()

    def _let_computer_players_bet(self) -> None:
        for seat in self.others:
            if seat.plan:
                self._show_tournament_to(seat)
                seat.bet()

    def display_name(self, seat: Seat) -> str:
        """Return the name to show for a seat. A computer player gets a short human name that nobody else has."""
        if not seat.plan or seat.position == YOU:
            return seat.name
        is_first = seat is next(other for other in self.others if other.name == seat.name)
        return (is_first and _NICKNAMES.get(seat.name)) or _NAMES_BY_POSITION[seat.position]

    @property
    def standings_with_display_names(self) -> Standings:
        """The standings with each player's `display_name`."""
        names = {seat.position: self.display_name(seat) for seat in self.seats}
        return self.standings._replace(
            scores=tuple(it._replace(name=names[it.position]) for it in self.standings.scores)
        )

    def add_seat(self, seat: Seat) -> None:
        """Add another player's seat, and restart the standings."""
        self.others.append(seat)
        self.standings = Standings(tuple(Score(each.position, each.name) for each in self.seats))

    def remove_player(self, seat: Seat) -> None:
        """Remove another player, passing the dice on if they were shooting."""
        self.others.remove(seat)
        self.standings = self.standings.without(seat.position) if self.others else Standings()
        if self.shooter == seat.position:
            self.pass_the_dice()
        self.journal.save_state()

    def pass_the_dice(self) -> None:
        """Give the dice to the next player who is still betting."""
        playing = [seat.position for seat in self.others if not seat.ended]
        self.shooter = max((position for position in playing if position < self.shooter), default=YOU)

    def would_change(self, call: str) -> bool:
        """Return whether a call would change the game. Raise a Refusal if it is not allowed."""
        twin = self.copy()
        twin.journal = MemoryJournal()
        twin.call(call)
        return twin.journal.length > 0

    def remove_other_players(self) -> None:
        """Remove all of the other players."""
        self.others, self.shooter, self.standings = [], YOU, Standings()
        self.journal.save_state()

    def _step_for(self, request: NonBettingRequest) -> int:
        step = self.seat.cursor + (-1 if request is NonBettingRequest.UNDO else 1)
        if step < 0:
            since = " since the last roll, and a roll can't be undone" if self.counts.roll else " yet"
            raise NotAllowed(f"Nothing to undo{since}.")
        if step == len(self.seat.steps):
            raise NotAllowed("Nothing to redo. Redo only works right after an undo.")
        return step

    def _close_tournament_betting(self) -> None:
        """Make the bets that come just before a tournament roll.

        Those are the required Pass bets and, before the final roll, the computer players' secret bets.
        """
        if forced := forced_pass_bet(self.table):
            self.play(forced)
        if self.rolls_left == 1:
            self._let_computer_players_bet()
        for seat in self.others:
            seat.push_table(with_forced_pass_bet(seat.table))
        self.latest_roll = TournamentRollSnapshot(
            self.seat.steps[0], {seat.position: seat.table for seat in self.seats}, forced
        )

    def _roll(self, roll: Roll, dice_left: DiceSource) -> JournalEntry:
        if self.setup.tournament:
            self._close_tournament_betting()
        before, self.dice = self.table, dice_left
        rolls, shooter, of_hand = self.counts
        if self.recent.is_seven_out:
            shooter, of_hand = shooter + 1, 0
        self.counts = RollPosition(rolls + 1, shooter, of_hand + 1)
        settled = {seat.position: seat.settle(roll) for seat in self.seats}
        if self.others:
            self.standings = self.standings.after(settled, self.setup.rules)
        if self.rolls_left not in (0, 1):
            self._let_computer_players_bet()
        if self.recent.is_seven_out:
            self.pass_the_dice()
        entry = self._entry(roll, settled[YOU], before)
        self.log_roll(entry)
        self.journal.record(entry, 0)
        self._take_auto_bet_turn()
        return entry

    def log_roll(self, roll: JournalEntry) -> None:
        """Add a roll to the recent rolls and to its hand's summary."""
        self.log.append(roll)
        add_roll_to_hand_summaries(self.hands, roll)

    def _entry(self, action: Action | NonBettingRequest, events: Events, before: Table) -> JournalEntry:
        throw = action.throw if isinstance(action, Roll) else None
        return JournalEntry(str(action), events, before.point, self.table.rack, self.table.net, self.counts, throw)

    def _record(self, entry: JournalEntry, steps_kept: int) -> JournalEntry:
        self.journal.record(entry, steps_kept)
        return entry
