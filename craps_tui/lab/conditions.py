"""The conditions of a strategy's rules."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from craps_tui.calls.naming import read_targets
from craps_tui.calls.phrases import Amount
from craps_tui.calls.recent import Recent
from craps_tui.calls.sizing import in_cents
from craps_tui.calls.tokens import NUMBERS, tokenize
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import did_you_mean, listed, quoted
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.rules.states import Window
from craps_tui.rules.table import Table


class Moment(NamedTuple):
    """All that a strategy can see. The rack is no part of it."""

    table: Table
    recent: Recent = Recent()
    rolled: int | None = None


Condition = Callable[[Moment], bool]

_COMPARISONS = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq,
    "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_PLAIN: dict[str, Condition] = {
    "always": lambda moment: True,
    "come-out": lambda moment: moment.table.point is None,
    "point": lambda moment: moment.table.point is not None,
    "new shooter": lambda moment: moment.table.state.admits(Window.NEW_SHOOTER),
}
_COUNTED = ("come", "dont-come", "place", "buy", "lay")
_EXAMPLES = (*_PLAIN, "rolled 6 8", "won field", "lost pass", "come bets < 2", "dont-come bets < 2", "pass < $30")


def read_conditions(text: str, rules: HouseRules) -> list[Condition]:
    text = " ".join(re.sub("['’]", "", text.lower()).replace("≤", "<=").replace("≥", ">=").split())
    text = re.sub(r"\bcome ?out\b", "come-out", text).replace("dont come", "dont-come")
    # In "point 6 and 8", `and` joins numbers.
    return [_condition(part.strip(), rules) for part in re.split(r"(?<=\s)and(?=\s)(?! \d+\b(?! ?[<>=!]))", text)]


def _condition(text: str, rules: HouseRules) -> Condition:
    word, _, rest = text.partition(" ")
    if word == "not":
        inner = _condition(rest, rules)
        return lambda moment: not inner(moment)
    if text in _PLAIN:
        return _PLAIN[text]
    if word == "point":
        points = _numbers(word, rest, rules.numbers)
        return lambda moment: moment.table.point in points
    if word == "rolled":
        totals = _numbers(word, rest, tuple(TOTALS))
        return lambda moment: moment.rolled in totals
    if word in ("won", "lost"):
        bets = _bets(rest, rules)
        bets |= {bet_on(bet, number) for bet in bets & {"come", "dont-come"} for number in rules.numbers}
        return lambda moment: any(event.kind == word and event.bet in bets for event in moment.recent.roll)
    if match := re.fullmatch(rf"(.+?) ?({'|'.join(_COMPARISONS)}) ?(.+)", text):
        return _comparison(match[1], _COMPARISONS[match[2]], match[3], rules)
    hint = did_you_mean(text, _EXAMPLES, f"Conditions are such as {listed(map(quoted, _EXAMPLES), 'or')}.")
    raise NotUnderstood(f"Unknown condition {quoted(text)}. {hint}")


def _numbers(word: str, text: str, allowed: tuple[int, ...]) -> set[int]:
    said = [each for each in re.split(r"[ ,]+", text) if each not in ("", "and", "or")]
    if not said or not set(said) <= set(map(str, allowed)):
        raise NotUnderstood(f'After "{word}" come numbers: {listed(allowed, "or")}.')
    return set(map(int, said))


def _bets(text: str, rules: HouseRules) -> set[BetId]:
    """One bet, or a family such as `place`."""
    match read_targets(tokenize(text), rules):
        case [target] if target.kind == "bet":
            return {target.name}
        case [target] if target.kind == "odds" and target.name in ("pass", "dont-pass") and not target.number:
            return {f"{target.name}-odds"}
        case [target] if target.kind == "number":
            return {bet_on("place", target.number)}
        case [target] if target.kind == "group" and (family := {b for b in SPOTS if SPOTS[b].family == target.name}):
            return family
    raise NotUnderstood(f'{quoted(text)} is not one bet. Name it by its id, such as "place-6" or "pass-odds".')


def _comparison(left: str, holds: Callable[[int, int], bool], right: str, rules: HouseRules) -> Condition:
    family = left.removesuffix(" bets")
    if family != left:
        if family not in _COUNTED or not re.fullmatch(r"[0-9]{1,3}", right):
            raise NotUnderstood(f'Count bets as in "come bets < 2". The kinds are {listed(_COUNTED)}.')
        on_numbers = {bet_on(family, number) for number in rules.numbers}
        return lambda moment: holds(sum(bet.id in on_numbers for bet in moment.table.bets), int(right))
    (bet, *others), tokens = _bets(left, rules), tokenize(right)
    if others:
        raise NotUnderstood(f'Compare one bet, as in "{left} 6 < $30", or count them: "{left} bets < 2".')
    amount = tokens[0].amount or Amount("cents", tokens[0].number * DOLLAR) if len(tokens) == 1 else None
    if not amount or tokens[0].kind not in ("amount", *NUMBERS) or amount.measure in ("times", "max"):
        raise NotUnderstood(f'{quoted(right)} is not an amount. Write one such as "$30" or "2 min".')
    return lambda moment: holds(moment.table.stake(bet), in_cents(moment.table, bet, amount))
