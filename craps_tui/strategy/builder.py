"""The choices in the strategy builder, and their conversion to and from an ordinary strategy file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.lines import split_calls
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.rules.actions import BetStatusChange, CombinedChanges, Wager
from craps_tui.rules.amounts import default_bet_amount
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table
from craps_tui.strategy.parsing import parse_ladder_amounts, parse_strategy_call
from craps_tui.strategy.syntax import HIT_BETS, BetStep
from craps_tui.strategy.turn import UNLIMITED_RACK

HIT_ACTIONS = {
    "same": "same bet",
    "press": "press (double it)",
    "unit": "press a unit",
    "every other": "press every other hit",
    "ladder": "climb a ladder",
    "go down": "go down to",
    "take down": "take my bets down",
}
"""The label of each thing that a strategy can do when a Place or Buy bet wins."""
HIT_KEYS = ("first", "second", "later")
_HIT_CALLS = {"press": "press it", "unit": "press it a unit", "every other": "press it"}
_OPENING, _KEEP_UP = "Opening bets", "Keep these up"
_HIT_TITLES = {
    "First hit": (0,), "Second hit": (1,), "Later hits": (2,), "Every hit": (0, 1, 2), "After the first hit": (1, 2),
}  # fmt: skip
"""The comment on each rule about hits, with the rows of the form that the rule covers."""


class OnWinChoice(NamedTuple):
    """What a strategy does with a bet after it wins (hits). `amounts` lists the sizes to raise or lower it to."""

    action: str = "same"
    amounts: str = ""


class BuilderChoices(NamedTuple):
    """The choices that a player makes in the strategy builder form. Lists of bets and amounts are kept as typed."""

    line: BetId = "pass"
    """The line bet, or "" for none."""
    line_amount: Cents = 0
    odds: str = ""
    """A multiple such as "2x", or "max", or "" for none."""
    doubles_after_loss: bool = False
    come_bets: int = 0
    opening: str = ""
    hits: tuple[OnWinChoice, ...] = (OnWinChoice(),) * len(HIT_KEYS)
    win_goal: Cents = 0
    loss_limit: Cents = 0


class BadBuilderChoice(ValueError):
    """Raised when a choice in the strategy builder is not allowed at the table. `key` names the field at fault."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key


class _Layout(NamedTuple):
    """Bets that a strategy makes together. Place and Buy bets are made once, and others are remade if they lose."""

    number_calls: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    """Which of `place` and `buy` the number calls make."""
    others: tuple[Bet, ...] = ()

    @property
    def calls_for_others(self) -> list[str]:
        return list(map(_call_for, self.others))


def _call_for(bet: Bet) -> str:
    return f"{bet.id} to {dollars(bet.stake)}"


def opening_bets_text(table: Table) -> str:
    """Return the table's bets as text for the strategy builder, leaving out any that can't be opening bets."""
    return "; ".join(_call_for(bet) for bet in table.bets if _can_open_with(bet.id))


def _can_open_with(bet: BetId) -> bool:
    spot = SPOTS[bet]
    return not (spot.flat or spot.kind.rule == "line" or spot.kind.is_side_bet)


def generate_strategy_text(plan: BuilderChoices, rules: HouseRules) -> str:
    """Return the text of the strategy. Raise BadBuilderChoice if the table would refuse part of it."""
    body = [*_line_rules(plan, rules), *_number_rules(plan, rules)]
    if not body:
        raise BadBuilderChoice("opening", "Choose Pass or Don't Pass above, or type some bets here.")
    stops = [f"net >= {plan.win_goal // DOLLAR}: stop  # Win goal"] if plan.win_goal else []
    stops += [f"net <= -{plan.loss_limit // DOLLAR}: stop  # Loss limit"] if plan.loss_limit else []
    return "\n".join([f"# {_description(plan)}", *stops, *body, ""])


def _description(plan: BuilderChoices) -> str:
    line = [f"{dollars(plan.line_amount)} on {SPOTS[plan.line].name}"] if plan.line else []
    come = [f"{SPOTS[_come_bet(plan)].name} bets"] if plan.come_bets else []
    odds = [f"{plan.odds} odds"] if plan.odds and (line or come) else []
    return (
        f"Bet {join_words([*line, *come, *odds, *(['the opening bets below'] if split_calls(plan.opening) else [])])}."
    )


def _come_bet(plan: BuilderChoices) -> BetId:
    return "dont-come" if plan.line == "dont-pass" else "come"


def _line_rules(plan: BuilderChoices, rules: HouseRules) -> Iterator[str]:
    line, come, amount = plan.line, _come_bet(plan), dollars(plan.line_amount)
    for bet, state in ((line, ComeOut()), (come if plan.come_bets else "", Point(rules.numbers[0]))):
        try:
            apply(Table(rules, state, rack=UNLIMITED_RACK), Wager(bet, plan.line_amount)) if bet else None
        except Refusal as refusal:
            raise BadBuilderChoice("line_amount", str(refusal)) from None
    if line and plan.doubles_after_loss:
        start = plan.line_amount // DOLLAR
        yield f"let next_bet = {start}"
        yield f"won {line}: next_bet = {start}"
        yield f"lost {line}: next_bet *= 2"
        yield f"come-out: {line} to $next_bet  # Line bet"
        yield f"come-out and {line} = 0: next_bet = {start}; {line} to {amount}  # Start over at the table maximum"
    elif line:
        yield f"come-out: {line} to {amount}  # Line bet"
    if plan.come_bets:
        yield f"point and {come} bets < {plan.come_bets}: {come} to {amount}  # Come bets"
    if plan.odds and (line or plan.come_bets):
        yield f"always: odds all {plan.odds}  # Odds" if plan.come_bets else f"point: odds {plan.odds}  # Odds"


def _number_rules(plan: BuilderChoices, rules: HouseRules) -> Iterator[str]:
    layout = _read_layout("opening", plan.opening, rules)
    layouts = {0: layout}  # by the number of hits from which each is up
    if layout.number_calls:
        is_unopened = f"point and shooter hits = 0 and {layout.families[0]} bets = 0"
        yield f"{is_unopened}: {'; '.join(layout.number_calls)}  # {_OPENING}"
    elif changed := [key for key, hit in zip(HIT_KEYS, plan.hits, strict=True) if hit.action != "same"]:
        raise BadBuilderChoice(changed[0], "A hit is a win on a Place or Buy bet, so add one to your opening bets.")
    at = 0
    while at < len(HIT_KEYS) and layout.number_calls:
        hit, repeats = plan.hits[at], at == len(HIT_KEYS) - 1 or len(set(plan.hits[at:])) == 1
        rows = tuple(range(at, len(HIT_KEYS))) if repeats else (at,)
        title = next(title for title, covered in _HIT_TITLES.items() if covered == rows)
        condition = f"{('first', 'second', 'third')[at]} hit"
        if hit.action in ("go down", "take down"):
            calls = [f"down {name}" for name in (*layout.families, *(bet.id for bet in layout.others))]
            layout = _read_layout(HIT_KEYS[at], hit.amounts, rules) if hit.action == "go down" else _Layout()
            if hit.action == "go down" and not layout.number_calls:
                raise BadBuilderChoice(HIT_KEYS[at], "Type the smaller bets, such as: $44 inside")
            layouts[at + 1] = layout
            yield f"{condition}: {'; '.join([*calls, *layout.number_calls])}  # {title}"
        elif hit.action != "same":
            condition = _on_every_hit_from(at + 1, hit, layout) if repeats else condition
            yield f"{condition}: {_HIT_CALLS.get(hit.action) or _ladder(HIT_KEYS[at], hit.amounts)}  # {title}"
        at = rows[-1] + 1
    for start, end in zip(layouts, [*list(layouts)[1:], 0], strict=True):
        if calls := layouts[start].calls_for_others:
            when = "point" + f" and shooter hits >= {start}" * bool(start) + f" and shooter hits < {end}" * bool(end)
            yield f"{when}: {'; '.join(calls)}  # {_KEEP_UP}"


def _on_every_hit_from(count: int, hit: OnWinChoice, layout: _Layout) -> str:
    won = "won place" if layout.families == ("place",) else "(won place or won buy)"
    condition = "every other hit" if hit.action == "every other" else won
    return condition if count == 1 else f"{condition} and shooter hits >= {count}"


def _ladder(key: str, amounts: str) -> str:
    try:
        return f"ladder {' '.join(str(rung // DOLLAR) for rung in parse_ladder_amounts(amounts))}"
    except Refusal as refusal:
        raise BadBuilderChoice(key, str(refusal)) from None


def _read_layout(key: str, text: str, rules: HouseRules) -> _Layout:
    """Parse text such as "place 6 $12; field $5" into a set of opening bets, or raise BadBuilderChoice."""
    number_calls, families, others = list[str](), set[str](), list[Bet]()
    try:
        for call in split_calls(text):
            layouts = _bets_at_each_point(call, rules)
            bets = [bet for layout in layouts for bet in layout]
            numbers = [bet for bet in bets if bet.id in HIT_BETS]
            families |= {bet.spot.family for bet in numbers}
            if numbers == bets:
                number_calls.append(call)
            elif len(layouts) == 1:
                number_calls += map(_call_for, numbers)
                others += (bet for bet in bets if bet not in numbers)
            else:
                raise NotUnderstood("Put a semicolon between these bets, and say which number each one is on.")
    except Refusal as refusal:
        raise BadBuilderChoice(key, str(refusal)) from None
    return _Layout(tuple(number_calls), tuple(sorted(families, reverse=True)), tuple(others))


def _bets_at_each_point(call: str, rules: HouseRules) -> set[tuple[Bet, ...]]:
    """Try a bet request on an empty table with each possible point. Return the distinct sets of bets that result."""
    if re.search(r"\$[a-z]", call, re.IGNORECASE):
        raise NotUnderstood("Put a number after the dollar sign.")
    parsed, layouts, refusals = parse_strategy_call(BetStep(call), (), rules), set[tuple[Bet, ...]](), []
    for point in rules.numbers:
        table = Table(rules, Point(point), rack=UNLIMITED_RACK)
        try:
            action = resolve_to_action(parsed, table, RecentRolls())
            assert isinstance(action, Wager | BetStatusChange | CombinedChanges)
            layouts.add(apply(table, action)[0].bets)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(rules.numbers):
        raise refusals[0]
    if refusals:
        raise NotAllowed(f"That only works on some points. {refusals[0]}")
    if not all(layouts) or not all(_can_open_with(bet.id) for layout in layouts for bet in layout):
        raise NotAllowed("Type Place, Buy, Lay, Field or center bets here. Line and Come bets have their own rows.")
    return layouts


def default_builder_choices(rules: HouseRules) -> BuilderChoices:
    """Return the choices that a new strategy starts with: the table minimum on the Pass line."""
    return BuilderChoices(line_amount=default_bet_amount(Table(rules), "pass"))


def parse_builder_choices(text: str, rules: HouseRules) -> BuilderChoices | None:
    """Recover the builder's choices from a strategy's text. Return None if the builder did not generate that text."""

    def found(pattern: str) -> str:
        return match[1].replace(",", "") if (match := re.search(pattern, text, re.MULTILINE)) else ""

    commented = re.findall(r"^(.*?): (.*)  # (.*)$", text, re.MULTILINE)
    kept_up = {
        int(match[1]) if (match := re.search(r">= (\d)", when)) else 0: split_calls(calls)
        for when, calls, title in commented
        if title == _KEEP_UP
    }
    opening = [calls for _, calls, title in commented if title == _OPENING]
    hits = list(BuilderChoices().hits)
    for when, calls, title in commented:
        for row in (rows := _HIT_TITLES.get(title, ())):
            hits[row] = _read_hit(when, calls, kept_up.get(rows[0] + 1, []))
    amount = found(r"^(?:come-out|point and \S+ bets).*(?:pass|come) to \$([\d,]{1,13})  #")
    plan = BuilderChoices(
        line=found(r"^come-out: (pass|dont-pass) "),
        line_amount=int(amount or 0) * DOLLAR or default_builder_choices(rules).line_amount,
        odds=found(r" (max|\d{1,3}x)  # Odds$"),
        doubles_after_loss="let next_bet" in text,
        come_bets=int(found(r"come bets < ([1-6]):") or 0),
        opening="; ".join([*opening, *kept_up.get(0, [])]),
        hits=tuple(hits),
        win_goal=int(found(r"^net >= (\d{1,10}):") or 0) * DOLLAR,
        loss_limit=int(found(r"^net <= -(\d{1,10}):") or 0) * DOLLAR,
    )
    with suppress(BadBuilderChoice):
        return plan if generate_strategy_text(plan, rules).strip() == text.strip() else None
    return None


def _read_hit(condition: str, calls: str, kept_up: list[str]) -> OnWinChoice:
    if calls.startswith("ladder "):
        return OnWinChoice("ladder", calls.removeprefix("ladder "))
    if calls.startswith("down "):
        smaller = "; ".join([*(call for call in split_calls(calls) if not call.startswith("down ")), *kept_up])
        return OnWinChoice("go down" if smaller else "take down", smaller)
    return OnWinChoice(
        "every other" if condition.startswith("every") else "unit" if calls.endswith("unit") else "press"
    )
