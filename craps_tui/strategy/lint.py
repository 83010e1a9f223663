"""Warnings about likely mistakes in a strategy, found by watching its turns."""

from collections.abc import Iterator
from itertools import combinations

from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import BOX_NUMBERS
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.prose import quoted
from craps_tui.strategy.syntax import BetStep, Expression, GameCondition, Strategy, StrategyRule, subexpressions
from craps_tui.strategy.turn import BetStepResult, StrategyTurnResult


class StrategyLinter:
    """A collector of warnings about one strategy. Call `record_turn` for each turn, and then `warnings`."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self.fired: set[int] = set()
        """The line numbers of the rules that have run at least once."""
        self._taken: set[tuple[int, BetStep]] = set()
        self._refusals: dict[tuple[int, BetStep], str] = {}
        self._faults: dict[tuple[int, object], str] = {}

    def record_turn(self, turn: StrategyTurnResult) -> None:
        """Record which rules ran in one turn of the strategy, and any likely mistakes in the bets that they made."""
        self.fired.update(rule.line for rule in turn.fired)
        for made in turn.calls:
            if made.is_skipped:
                self._refusals[made.rule.line, made.call] = made.refusal
            elif not made.refusal:
                self._taken.add((made.rule.line, made.call))
        changing = [] if turn.stops else [made for made in turn.calls if made.changes]
        for made in changing:
            self._watch_call(made, turn)
        for first, second in combinations(changing, 2):
            self._watch_pair(first, second)

    def _watch_call(self, made: BetStepResult, turn: StrategyTurnResult) -> None:
        line, said, staked = made.rule.line, quoted(made.call.text), [e for e in made.events if e.kind == "staked"]
        if any(is_put_bet(turn.after.table, event.bet) for event in staked):
            text = (
                f"line {line}: {said} makes a put bet, which skips the come-out roll. "
                f'Add the condition "come-out", or make a Come bet.'
            )
            self._faults.setdefault((line, "put"), text)
        match made.changes:
            case [Wager(to=False) as wager] if _ignores_bets(made.rule.condition) and staked[0].stake > wager.amount:
                text = (
                    f'line {line}: {said} adds to the bet before every roll. Did you mean "{wager._replace(to=True)}"?'
                )
                self._faults.setdefault((line, made.call), text)

    def _watch_pair(self, first: BetStepResult, second: BetStepResult) -> None:
        shared = {event.bet for event in first.events} & {event.bet for event in second.events}
        if first.rule is not second.rule and shared and _decisions(first.rule) & _decisions(second.rule):
            lines = first.rule.line, second.rule.line
            self._faults.setdefault(
                lines,
                f"line {lines[0]} and line {lines[1]} both change {SPOTS[min(shared)].name} after the same roll. "
                f'If you want only one of them to run, start line {lines[1]} with "else".',
            )

    def warnings(self) -> Iterator[str]:
        """Yield a warning for each likely mistake that was seen, in the order of the lines."""
        for rule in self._strategy.rules:
            if rule.line not in self.fired:
                yield f"line {rule.line}: this rule never runs. Check its conditions."
            for (line, call), refusal in self._refusals.items():
                if line == rule.line and (line, call) not in self._taken:
                    yield f"line {line}: {quoted(call.text)} is always refused. {refusal}"
            yield from (text for (line, _), text in self._faults.items() if line == rule.line)


def _ignores_bets(condition: Expression) -> bool:
    """Return whether a condition is just `always`, `come-out` or `point`, and so does not check the current bets."""
    if isinstance(condition, GameCondition) and condition.name == "point":
        return 0 in condition.numbers or condition.numbers.issuperset(BOX_NUMBERS)
    return condition is True


def _decisions(rule: StrategyRule) -> set[tuple[str, str]]:
    facts = (part for part in subexpressions(rule.condition) if isinstance(part, GameCondition))
    return {(fact.name, bet) for fact in facts for bet in fact.bets}
