"""One turn of a strategy, over the real engine."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from craps_tui.calls.history import Recent
from craps_tui.calls.phrases import Relative
from craps_tui.calls.resolver import resolve
from craps_tui.calls.sizing import in_cents
from craps_tui.rules.actions import Change, Order, Roll, Together, Wager, apart
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import NoSuchBet, Refusal
from craps_tui.rules.states import Window
from craps_tui.rules.table import Table
from craps_tui.strategy.memory import Memory
from craps_tui.strategy.parsing import phrase_of
from craps_tui.strategy.syntax import (
    Assignment,
    Call,
    Fact,
    Rule,
    Stop,
    Strategy,
    Value,
    evaluate,
    on_number,
    within_limits,
)

BOTTOMLESS = 10**17


class Moment(NamedTuple):
    """All that a strategy can see."""

    table: Table
    recent: Recent = Recent()
    memory: Memory = Memory()

    def read(self, leaf: Value | Fact) -> int:
        table, recent, memory = self
        if leaf.on:
            leaf = on_number(leaf, self.read(Value(leaf.on.value)))
            if not leaf.bets:
                return 0
        if isinstance(leaf, Fact):
            if leaf.name in ("won", "lost"):
                return any(event.kind == leaf.name and event.bet in leaf.bets for event in recent.roll)
            if leaf.name == "new shooter":
                return table.state.admits(Window.NEW_SHOOTER)
            if leaf.name == "rolled":
                return memory.rolled in leaf.numbers or memory.faces in leaf.faces
            return (table.point or 0) in leaf.numbers
        match leaf.name:
            case "variable":
                return memory.variables[leaf.at]
            case "count":
                return sum(bet.id in leaf.bets for bet in table.bets)
            case Relative.POINT.value:
                return table.point or 0
            case Relative.LAST.value:
                return memory.last_number or 0
            case "hits":
                return dict(memory.hits or ()).get(leaf.bets[0], 0)
            case "hits of it":
                return max(
                    (count for bet, count in memory.hits or () if bet in leaf.bets and recent.won(bet)), default=0
                )
            case "stake":
                cents = table.stake(leaf.bets[0])
            case "amount" if leaf.amount:
                cents = in_cents(table, leaf.bets[0], leaf.amount)
            case "win":
                cents = sum(event.amount for event in recent.roll if event.kind == "won")
            case "min" | "net" | "rack":
                cents = table.rules.minimum if leaf.name == "min" else getattr(table, leaf.name)
            case "shooter net":
                cents = memory.shooter_net
            case count:
                return int(getattr(memory, count.replace(" ", "_")))
        return within_limits(cents // DOLLAR)

    def after_roll(self, throw: Throw) -> tuple["Moment", Events]:
        table, events = apply(self.table, Roll(throw))
        return Moment(table, self.recent.after(events), self.memory.after(throw, events, table)), events


class Made(NamedTuple):
    """The result of one call."""

    rule: Rule
    call: Call
    changes: tuple[Change, ...] = ()
    events: Events = ()
    refusal: str = ""
    is_skipped: bool = False
    """Whether it was refused for any reason but having no bet to act on."""


class Skip(NamedTuple):
    """A call that the table refused, and why."""

    line: int
    call: str
    reason: str


class Turn(NamedTuple):
    after: Moment
    """Calls are sized as if the rack had no limit, so it may be below zero. After a `stop` nothing has changed."""
    fired: tuple[Rule, ...]
    calls: tuple[Made, ...]
    stops: bool = False

    @property
    def changes(self) -> list[Change]:
        return [] if self.stops else [change for made in self.calls for change in made.changes]

    @property
    def skips(self) -> tuple[Skip, ...]:
        return tuple(Skip(made.rule.line, made.call.text, made.refusal) for made in self.calls if made.is_skipped)


def opening(strategy: Strategy, table: Table, throws: Sequence[Throw] = (), latest: Events = ()) -> Moment:
    """A strategy's start. In a game that is under way, give its throws and what the latest did."""
    memory = Memory.blank(strategy).joining(throws, latest, table)
    for _, term in strategy.variables:
        memory = memory._replace(variables=(*memory.variables, evaluate(term, Moment(table, memory=memory).read)))
    return Moment(table, memory=memory)


def recent_for(call: Call, recent: Recent, last_number: int) -> Recent:
    """The recent rolls, with what "it" and "the last number" are in this call."""
    if not (call.subjects or call.reads_last_number):
        return recent
    facts = [on_number(fact, last_number) if fact.on else fact for fact in call.subjects]
    subjects = (event for event in recent.roll if any(event.kind == it.name and event.bet in it.bets for it in facts))
    return recent._replace(subjects=tuple(subjects), last_number=last_number)


def holds(rule: Rule, moment: Moment) -> bool:
    return bool(evaluate(rule.condition, moment.read))


def take_turn(strategy: Strategy, start: Moment, fires: Callable[[Rule, Moment], bool] = holds) -> Turn:
    moment, fired, calls, chain_has_fired = start, list[Rule](), list[Made](), False
    for rule in strategy.rules:
        chain_has_fired = chain_has_fired and rule.is_else
        if chain_has_fired or not fires(rule, moment):
            continue
        chain_has_fired = True
        fired.append(rule)
        for step in rule.steps:
            match step:
                case Stop():
                    return Turn(start, tuple(fired), tuple(calls), stops=True)
                case Assignment(_, at, term):
                    variables = list(moment.memory.variables)
                    variables[at] = evaluate(term, moment.read)
                    moment = moment._replace(memory=moment.memory._replace(variables=tuple(variables)))
                case Call():
                    moment, made = _make(rule, step, moment)
                    calls.append(made)
    return Turn(moment, tuple(fired), tuple(calls))


def _make(rule: Rule, call: Call, moment: Moment) -> tuple[Moment, Made]:
    values = tuple(moment.memory.variables[at] for _, at in call.variables)
    table = replace(moment.table, rack=moment.table.rack + BOTTOMLESS)
    recent = recent_for(call, moment.recent, moment.memory.last_number or 0)
    try:
        action = resolve(phrase_of(call, values, table.rules), table, recent)
        assert isinstance(action, Wager | Order | Together)
        table, events = apply(table, action)
    except Refusal as refusal:
        if min(values, default=1) <= 0:
            return moment, Made(rule, call)
        return moment, Made(rule, call, refusal=str(refusal), is_skipped=not isinstance(refusal, NoSuchBet))
    if not events:
        return moment, Made(rule, call)
    memory = moment.memory.with_hits_of([bet.id for bet in table.bets])
    after = Moment(replace(table, rack=table.rack - BOTTOMLESS), moment.recent, memory)
    return after, Made(rule, call, apart(action), events)
