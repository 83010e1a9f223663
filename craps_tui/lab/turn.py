"""One turn of a strategy, over the real engine."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from craps_tui.calls.recent import Recent
from craps_tui.calls.resolver import resolve
from craps_tui.calls.sizing import in_cents
from craps_tui.lab.language.evaluation import evaluate
from craps_tui.lab.language.memory import Memory, within_limits
from craps_tui.lab.language.parsing import phrase_of
from craps_tui.lab.language.syntax import Assignment, Call, Fact, Rule, Stop, Strategy, Value
from craps_tui.rules.actions import Change, Order, Roll, Together, Wager, apart
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Events
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import NoSuchBet, Refusal
from craps_tui.rules.states import Window
from craps_tui.rules.table import Table

BOTTOMLESS = 10**17


class Moment(NamedTuple):
    """All that a strategy can see."""

    table: Table
    recent: Recent = Recent()
    memory: Memory = Memory()

    def read(self, leaf: Value | Fact) -> int:
        table, recent, memory = self
        if isinstance(leaf, Fact):
            if leaf.name in ("won", "lost"):
                return any(event.kind == leaf.name and event.bet in leaf.bets for event in recent.roll)
            if leaf.name == "new shooter":
                return table.state.admits(Window.NEW_SHOOTER)
            return (memory.rolled if leaf.name == "rolled" else table.point or 0) in leaf.numbers
        match leaf.name:
            case "variable":
                return memory.variables[leaf.at]
            case "count":
                return sum(bet.id in leaf.bets for bet in table.bets)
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

    def held_within_limits(self, number: int) -> int:
        return within_limits(number)

    def after_roll(self, throw: Throw) -> tuple["Moment", Events]:
        table, events = apply(self.table, Roll(throw))
        return Moment(table, self.recent.after(events), self.memory.after(throw, events)), events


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


def opening(strategy: Strategy, table: Table) -> Moment:
    moment = Moment(table)
    for _, term in strategy.variables:
        moment = moment._replace(memory=Memory((*moment.memory.variables, evaluate(term, moment))))
    return moment


def holds(rule: Rule, moment: Moment) -> bool:
    return bool(evaluate(rule.condition, moment))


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
                    variables[at] = evaluate(term, moment)
                    moment = moment._replace(memory=moment.memory._replace(variables=tuple(variables)))
                case Call():
                    moment, made = _make(rule, step, moment)
                    calls.append(made)
    return Turn(moment, tuple(fired), tuple(calls))


def _make(rule: Rule, call: Call, moment: Moment) -> tuple[Moment, Made]:
    values = tuple(moment.memory.variables[at] for _, at in call.variables)
    table = replace(moment.table, rack=moment.table.rack + BOTTOMLESS)
    try:
        action = resolve(phrase_of(call, values, table.rules), table, moment.recent)
        assert isinstance(action, Wager | Order | Together)
        table, events = apply(table, action)
    except Refusal as refusal:
        if min(values, default=1) <= 0:
            return moment, Made(rule, call)
        return moment, Made(rule, call, refusal=str(refusal), is_skipped=not isinstance(refusal, NoSuchBet))
    if not events:
        return moment, Made(rule, call)
    changes = apart(action)
    return moment._replace(table=replace(table, rack=table.rack - BOTTOMLESS)), Made(rule, call, changes, events)
