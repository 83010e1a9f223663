"""Playing one turn of a strategy: checking each rule's condition, and making the bets of the rules that apply."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.phrases import RelativeNumber
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.calls.sizing import amount_in_cents
from craps_tui.rules.actions import BetChange, BetStatusChange, CombinedChanges, Roll, Wager, split_changes
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.refusal import NoSuchBet, Refusal
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import Table
from craps_tui.strategy.memory import StrategyMemory
from craps_tui.strategy.parsing import parse_strategy_call
from craps_tui.strategy.syntax import (
    Assignment,
    BetStep,
    GameCondition,
    NamedValue,
    StopStep,
    Strategy,
    StrategyRule,
    clamp_value,
    evaluate,
    restrict_to_bet_on_number,
)

UNLIMITED_RACK = 10**17
"""An amount so large that no strategy can spend it."""


class TournamentContext(NamedTuple):
    """The facts about a tournament that a strategy can use in its conditions."""

    rolls_left: int = 0
    lead: Cents = 0
    """The player's chips minus those of the best other player. It is negative when the player is behind."""


class StrategyContext(NamedTuple):
    """Everything that a strategy can see: the table, the recent rolls, its own memory and any tournament."""

    table: Table
    recent: RecentRolls = RecentRolls()
    memory: StrategyMemory = StrategyMemory()
    tournament: TournamentContext = TournamentContext()

    def read(self, leaf: NamedValue | GameCondition) -> int:
        """Return the current value of a name in a condition or an expression. Money is in whole dollars."""
        table, recent, memory, tournament = self
        if leaf.on:
            leaf = restrict_to_bet_on_number(leaf, self.read(NamedValue(leaf.on.value)))
            if not leaf.bets:
                return 0
        if isinstance(leaf, GameCondition):
            if leaf.name in ("won", "lost"):
                return any(event.kind == leaf.name and event.bet in leaf.bets for event in recent.roll)
            if leaf.name == "new shooter":
                return table.state.allows_bets_in(BettingWindow.NEW_SHOOTER)
            if leaf.name == "rolled":
                return memory.rolled in leaf.numbers or memory.faces in leaf.faces
            return (table.point or 0) in leaf.numbers
        match leaf.name:
            case "variable":
                return memory.variables[leaf.at]
            case "count":
                return sum(bet.id in leaf.bets for bet in table.bets)
            case RelativeNumber.POINT.value:
                return table.point or 0
            case RelativeNumber.LAST.value:
                return memory.last_number or 0
            case "hits":
                return dict(memory.hits or ()).get(leaf.bets[0], 0)
            case "hits of it":
                return max(
                    (count for bet, count in memory.hits or () if bet in leaf.bets and recent.amount_won_on(bet)),
                    default=0,
                )
            case "stake":
                cents = table.stake(leaf.bets[0])
            case "amount" if leaf.amount:
                cents = amount_in_cents(table, leaf.bets[0], leaf.amount)
            case "win":
                cents = sum(event.amount for event in recent.roll if event.kind == "won")
            case "min" | "net" | "rack":
                cents = table.rules.minimum if leaf.name == "min" else getattr(table, leaf.name)
            case "rolls left":
                return tournament.rolls_left
            case "lead":
                cents = tournament.lead
            case "shooter net":
                cents = memory.shooter_net
            case count:
                return int(getattr(memory, count.replace(" ", "_")))
        return clamp_value(cents // DOLLAR)

    def after_roll(self, throw: Throw) -> tuple["StrategyContext", Events]:
        """Apply a roll. Return the updated context and the roll's events."""
        table, events = apply(self.table, Roll(throw))
        return StrategyContext(table, self.recent.after(events), self.memory.after(throw, events, table)), events


class BetStepResult(NamedTuple):
    """What happened when a strategy asked for one bet change: the changes that were made, or why it was refused."""

    rule: StrategyRule
    call: BetStep
    changes: tuple[BetChange, ...] = ()
    events: Events = ()
    refusal: str = ""
    is_skipped: bool = False
    """Whether to report the refusal. It is False if the strategy only tried to change a bet that it doesn't have."""


class RefusedBetStep(NamedTuple):
    """A bet that a strategy asked for and the table refused, with its line number and the reason."""

    line: int
    call: str
    reason: str


class StrategyTurnResult(NamedTuple):
    """The result of one turn of a strategy: which rules ran, and what happened to the bets that they asked for."""

    after: StrategyContext
    """The table and the strategy's memory after the turn. The rack is negative if the bets were unaffordable."""
    fired: tuple[StrategyRule, ...]
    calls: tuple[BetStepResult, ...]
    stops: bool = False

    @property
    def changes(self) -> list[BetChange]:
        return [] if self.stops else [change for made in self.calls for change in made.changes]

    @property
    def skips(self) -> tuple[RefusedBetStep, ...]:
        return tuple(
            RefusedBetStep(made.rule.line, made.call.text, made.refusal) for made in self.calls if made.is_skipped
        )


def initial_context(
    strategy: Strategy,
    table: Table,
    rolls: Sequence[tuple[Throw, Events]] = (),
    tournament: TournamentContext | None = None,
) -> StrategyContext:
    """Return the table and memory that a strategy starts with.

    To start in the middle of a game, pass the rolls so far, each with its events.
    """
    memory = StrategyMemory.empty_for(strategy).after_joining_mid_game(rolls, table)
    view = StrategyContext(table, memory=memory, tournament=tournament or TournamentContext())
    for _, term in strategy.variables:
        variables = (*view.memory.variables, evaluate(term, view.read))
        view = view._replace(memory=memory._replace(variables=variables))
    return view


def recent_rolls_for_call(call: BetStep, recent: RecentRolls, last_number: int) -> RecentRolls:
    """Return `recent` with the details added that a strategy step needs for "it" and "the last number"."""
    if not (call.subjects or call.reads_last_number):
        return recent
    facts = [restrict_to_bet_on_number(fact, last_number) if fact.on else fact for fact in call.subjects]
    subjects = (event for event in recent.roll if any(event.kind == it.name and event.bet in it.bets for it in facts))
    return recent._replace(subjects=tuple(subjects), last_number=last_number)


def condition_holds(rule: StrategyRule, moment: StrategyContext) -> bool:
    """Return whether a rule's condition is true now."""
    return bool(evaluate(rule.condition, moment.read))


def take_turn(
    strategy: Strategy, start: StrategyContext, fires: Callable[[StrategyRule, StrategyContext], bool] = condition_holds
) -> StrategyTurnResult:
    """Run each of a strategy's rules whose condition is true, in order, and return the result.

    Pass `fires` to override how conditions are tested.
    """
    moment, fired, calls, chain_has_fired = start, list[StrategyRule](), list[BetStepResult](), False
    for rule in strategy.rules:
        chain_has_fired = chain_has_fired and rule.is_else
        if chain_has_fired or not fires(rule, moment):
            continue
        chain_has_fired = True
        fired.append(rule)
        for step in rule.steps:
            match step:
                case StopStep():
                    return StrategyTurnResult(start, tuple(fired), tuple(calls), stops=True)
                case Assignment(_, at, term):
                    variables = list(moment.memory.variables)
                    variables[at] = evaluate(term, moment.read)
                    moment = moment._replace(memory=moment.memory._replace(variables=tuple(variables)))
                case BetStep():
                    moment, made = _make_call(rule, step, moment)
                    calls.append(made)
    return StrategyTurnResult(moment, tuple(fired), tuple(calls))


def _make_call(rule: StrategyRule, call: BetStep, moment: StrategyContext) -> tuple[StrategyContext, BetStepResult]:
    values = tuple(moment.memory.variables[at] for _, at in call.variables)
    table = replace(moment.table, rack=moment.table.rack + UNLIMITED_RACK)
    recent = recent_rolls_for_call(call, moment.recent, moment.memory.last_number or 0)
    try:
        action = resolve_to_action(parse_strategy_call(call, values, table.rules), table, recent)
        assert isinstance(action, Wager | BetStatusChange | CombinedChanges)
        table, events = apply(table, action)
    except Refusal as refusal:
        if min(values, default=1) <= 0:
            return moment, BetStepResult(rule, call)
        return moment, BetStepResult(rule, call, refusal=str(refusal), is_skipped=not isinstance(refusal, NoSuchBet))
    if not events:
        return moment, BetStepResult(rule, call)
    memory = moment.memory.with_win_counts_only_for([bet.id for bet in table.bets])
    after = StrategyContext(replace(table, rack=table.rack - UNLIMITED_RACK), moment.recent, memory, moment.tournament)
    return after, BetStepResult(rule, call, split_changes(action), events)
