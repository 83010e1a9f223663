"""A strategy: rules, tried top to bottom before each roll."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from craps_tui.calls.grammar import parse
from craps_tui.calls.lines import LONGEST_CALL, split_calls
from craps_tui.calls.phrases import Clauses, Idiom
from craps_tui.calls.resolver import resolve
from craps_tui.lab.conditions import Condition, Moment, read_conditions
from craps_tui.rules.actions import Change, Order, Together, Wager
from craps_tui.rules.engine import apply
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import printable, quoted
from craps_tui.rules.refusal import NotUnderstood, Refusal
from craps_tui.rules.table import Table

BOTTOMLESS = 10**17
MOST_RULES = 200


class BadStrategy(Exception):
    """A mistake in a strategy. The message names the line."""


@dataclass
class Call:
    text: str
    phrase: Clauses
    was_taken: bool = False
    refusal: str | None = None
    piles_up: Wager | None = None
    """A bet that it has added to, under conditions that never look at the bets."""


@dataclass
class Rule:
    line: int
    conditions: list[Condition]
    calls: list[Call]
    is_blind: bool
    """Whether its conditions read only the puck."""
    has_fired: bool = False


@dataclass
class Strategy:
    name: str
    description: str
    rules: list[Rule] = field(default_factory=list)

    @property
    def reads_old_losses(self) -> bool:
        return any(Idiom.REBET in call.phrase.clauses for rule in self.rules for call in rule.calls)

    def turn(self, moment: Moment) -> tuple[Table, list[Change]]:
        """The table after this turn's bets, and those bets. The rack has no limit here, so it may end below zero."""
        start = moment.table
        table = replace(start, rack=start.rack + BOTTOMLESS)
        changes: list[Change] = []
        for rule in self.rules:
            now = Moment(table, moment.recent, moment.rolled)
            if not all(holds(now) for holds in rule.conditions):
                continue
            rule.has_fired = True
            for call in rule.calls:
                try:
                    action = resolve(call.phrase, table, moment.recent)
                    assert isinstance(action, Wager | Order | Together)
                    table, events = apply(table, action)
                except Refusal as refusal:
                    call.refusal = str(refusal)
                    continue
                call.was_taken = True
                if rule.is_blind and isinstance(action, Wager) and not action.to and events[0].stake > action.amount:
                    call.piles_up = call.piles_up or action
                if events:
                    changes += action.changes if isinstance(action, Together) else (action,)
        return replace(table, rack=table.rack - BOTTOMLESS), changes

    def warnings(self) -> Iterator[str]:
        """Rules that have done nothing in all the turns taken so far."""
        for rule in self.rules:
            if not rule.has_fired:
                yield f"line {rule.line}: this rule never fires. Check its conditions."
            for call in rule.calls:
                if call.refusal and not call.was_taken:
                    yield f"line {rule.line}: {quoted(call.text)} is always refused. {call.refusal}"
                if call.piles_up:
                    fixed = call.piles_up._replace(to=True)
                    yield f'line {rule.line}: {quoted(call.text)} adds to the bet each time. Did you mean "{fixed}"?'


def describe(text: str) -> str:
    """A strategy's opening comment."""
    first = text.lstrip().partition("\n")[0]
    return printable(first.lstrip("# ").strip()) if first.startswith("#") else ""


def read_strategy(name: str, text: str, rules: HouseRules) -> Strategy:
    strategy = Strategy(name, describe(text))
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.partition("#")[0].strip():
            try:
                strategy.rules.append(_rule(number, line, rules))
            except Refusal as mistake:
                raise BadStrategy(f"line {number}: {mistake}") from None
        if len(strategy.rules) > MOST_RULES:
            raise BadStrategy(f"line {number}: a strategy can have {MOST_RULES} rules at most. Join or drop some.")
    if not strategy.rules:
        raise BadStrategy('it has no rules. Write one such as "come-out: pass to min".')
    return strategy


def _rule(number: int, line: str, rules: HouseRules) -> Rule:
    when, colon, calls = line.partition(":")
    if len(line) > LONGEST_CALL:
        raise NotUnderstood(f"A rule can be {LONGEST_CALL:,} characters at most. Split it into shorter ones.")
    if not (colon and when.strip() and split_calls(calls)):
        raise NotUnderstood('A rule is a condition, a colon and a call, as in "come-out: pass to min".')
    is_blind = when.strip().lower() in ("always", "come-out", "point")
    return Rule(number, read_conditions(when, rules), [_call(text, rules) for text in split_calls(calls)], is_blind)


def _call(text: str, rules: HouseRules) -> Call:
    phrase = parse(text, rules)
    if not isinstance(phrase, Clauses):
        raise NotUnderstood(f"A strategy only changes bets, so it cannot say {quoted(text)}. Leave that out.")
    return Call(text, phrase)
