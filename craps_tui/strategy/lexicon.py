"""The vocabulary of the strategy language: conditions such as "won field", and values such as "net"."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from craps_tui.calls.meanings import normalize_bet_references
from craps_tui.calls.parser import parse_part_of_call
from craps_tui.calls.phrases import RelativeNumber, SpokenAmount
from craps_tui.calls.targets import is_in_group
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id
from craps_tui.rules.dice import DISTINCT_THROWS, FACES, HARD_NUMBERS, TOTALS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import join_words, quoted
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.strategy.syntax import (
    BOX_NUMBER_NAMES,
    HIT_BETS,
    LARGEST_VALUE,
    TOURNAMENT_VALUE_NAMES,
    VALUE_NAMES,
    Expression,
    GameCondition,
    NamedValue,
    Operation,
)

CONDITION_NAMES = ("always", "come-out", "point", "new shooter", "rolled", "won", "lost")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_HIT, _SHOOTER_HITS = GameCondition("won", bets=HIT_BETS), NamedValue("shooter hits")
_SHORTHANDS = {
    **{f"{word} hit": Operation("and", _HIT, Operation("=", _SHOOTER_HITS, n)) for n, word in enumerate(ORDINALS, 1)},
    "every other hit": Operation("and", _HIT, Operation("=", Operation("%", _SHOOTER_HITS, 2), 0)),
    "seven out": Operation("and", GameCondition("new shooter"), GameCondition("rolled", frozenset([7]))),
}
"""Conditions that are defined in terms of others, so that the lab's engines need no code for them."""
_TABLE_MAX = "table max"
_ALL_VALUE_NAMES = (*VALUE_NAMES, *TOURNAMENT_VALUE_NAMES, *BOX_NUMBER_NAMES, _TABLE_MAX)
_COUNTED = ("come", "dont-come", "place", "buy", "lay")
_HOW_TO_COUNT = 'To keep count, write "let losses = 0", add the rule "lost field: losses += 1", and test "losses >= 3".'
_ROLL = re.compile(r"(?:an? )?(?:(?P<way>hard|easy)[ -])?(?P<total>\d+)|(?P<faces>\d-\d)|(?P<pair>(?:a )?pair)")
_ROLLS = re.compile(rf"(?:(?:{_ROLL.pattern})(?: |$))+")


class _NamedBets(NamedTuple):
    """The bets that a name such as "place" refers to.

    If `on` is set, as in "place the point", only the bet on that number counts.
    """

    ids: tuple[BetId, ...] = ()
    on: RelativeNumber | None = None

    @property
    def is_one(self) -> bool:
        return len(self.ids) == 1 or self.on is not None


def continues_number_list(phrase: str, more: str) -> bool:
    """Return whether `more` adds to a list of numbers that `phrase` started, as "8" does after "point 6 or"."""
    return phrase.replace(",", " ").split(" ")[0] in ("point", "rolled") and bool(
        _ROLLS.fullmatch(" ".join(_items(more)))
    )


class TermParser:
    """A parser for the named conditions and values in a strategy, such as "come-out", "net" or one of its variables."""

    def __init__(self, rules: HouseRules, variables: Sequence[str]) -> None:
        self._rules, self._variables = rules, variables

    def parse_condition(self, text: str) -> Expression:
        """Parse a condition such as "come-out" or "won field". Raise NotUnderstood if the text is not a condition."""
        word, _, rest = text.partition(" ")
        if text in _SHORTHANDS:
            return _SHORTHANDS[text]
        if text in ("always", "new shooter"):
            return True if text == "always" else GameCondition("new shooter")
        if text in ("come-out", "point"):
            return GameCondition("point", frozenset(self._rules.numbers if text == "point" else [0]))
        if word == "point":
            return GameCondition("point", _points(rest, self._rules.numbers))
        if word == "rolled":
            return _rolled(rest)
        if word in ("won", "lost"):
            bets = self._decided(word, rest)
            return GameCondition("won" if word == "won" else "lost", bets=bets.ids, on=bets.on)
        if text in (*_ALL_VALUE_NAMES, *self._variables) or text.startswith("hits of ") or self._bets(text).ids:
            raise NotUnderstood(
                f'{quoted(text)} is a number, not a condition. Compare it with something, as in "{text} > 0".'
            )
        raise NotUnderstood(f"Unknown condition {quoted(text)}. {self._nearest(text)}")

    def parse_comparison(self, left: Expression | str, sign: str, right: Expression | str) -> Expression:
        """Parse a comparison such as "place-6 < 2 min".

        An amount like `min` is rounded up to suit the bet that it is compared with.
        """
        if sides := self._bet_and_amount(left, right):
            return Operation(sign, *sides)
        if isinstance(right, str) and not right.isdecimal() and (sides := self._bet_and_amount(right, left)):
            return Operation(sign, *reversed(sides))
        return Operation(sign, self._term(left), self._term(right))

    def parse_value(self, text: str) -> Expression:
        """Parse a value such as "net", "$30" or a variable's name. Raise NotUnderstood if the text is not a value."""
        if text.removeprefix("$") in self._variables:
            return NamedValue("variable", self._variables.index(text.removeprefix("$")))
        if text == _TABLE_MAX:
            return self._rules.maximum // DOLLAR
        if text in _ALL_VALUE_NAMES:
            return NamedValue(text)
        if text.startswith("hits of "):
            return self._hits(text.removeprefix("hits of "))
        if text.endswith(" bets"):
            if (family := text.removesuffix(" bets")) not in _COUNTED:
                raise NotUnderstood(f'You can only count {join_words(_COUNTED)} bets, as in "come bets < 2".')
            return NamedValue("count", bets=self._on_numbers(family))
        if re.fullmatch(r"\$?[0-9,]{10,}", text) and not _amount(text):
            raise NotUnderstood(f"That number is too large. The limit is {LARGEST_VALUE:,}.")
        if (amount := _amount(text)) and amount.measure != "units":
            return (
                Operation("*", amount.size, NamedValue("min"))
                if amount.measure == "minimums"
                else amount.size // DOLLAR
            )
        if (bets := self._bets(text)).is_one:
            return NamedValue("stake", bets=bets.ids, on=bets.on)
        if bets.ids:
            raise NotUnderstood(f'Name one bet, as in "{text} 6 < $30", or count the bets, as in "{text} bets < 2".')
        if text.partition("-")[0] in (*self._variables, *VALUE_NAMES):
            raise NotUnderstood(f'Put spaces around a minus sign, as in "{text.replace("-", " - ")}".')
        raise NotUnderstood(f"Unknown value {quoted(text)}. {self._nearest(text)}")

    def _term(self, side: Expression | str) -> Expression:
        return self.parse_value(side) if isinstance(side, str) else side

    def _bet_and_amount(self, name: Expression | str, other: Expression | str) -> tuple[Expression, Expression] | None:
        if not isinstance(name, str) or name in self._variables or name.endswith(" bets") or other in BOX_NUMBER_NAMES:
            return None
        bets, amount = (
            self._bets(name),
            _amount(other) if isinstance(other, str) and other not in self._variables else None,
        )
        if not bets.is_one or not (amount or (name.isdecimal() and int(name) in self._rules.numbers)):
            return None
        stake = NamedValue("stake", bets=bets.ids, on=bets.on)
        if amount and amount.measure != "cents":
            return stake, NamedValue("amount", bets=bets.ids, amount=amount, on=bets.on)
        return stake, self._term(other)

    def _hits(self, text: str) -> NamedValue:
        if text == "it":
            return NamedValue("hits of it")
        if not (bets := self._bets(text)).is_one:
            raise NotUnderstood(
                f'"hits of" must be followed by "it" or one bet, such as "place-6", not {quoted(text)}.'
            )
        return NamedValue("hits", bets=bets.ids, on=bets.on)

    def _decided(self, word: str, text: str) -> _NamedBets:
        if not (bets := self._bets(text)).ids:
            if re.search(r"\b(times?|twice|thrice|\d+ ?x|row|running|straight|again)\b", text):
                raise NotUnderstood(
                    f"{quoted(word)} only looks at the last roll, so {quoted(text)} won't work. " + _HOW_TO_COUNT
                )
            raise NotUnderstood(f'"{word}" must be followed by just one bet, such as "place-6", not {quoted(text)}.')
        if bets.on is RelativeNumber.POINT:
            raise NotUnderstood(
                f'There is no point after {quoted(text)} wins or loses. Write "the last number" instead.'
            )
        traveled = (each for bet in bets.ids if bet in ("come", "dont-come") for each in self._on_numbers(bet))
        return bets._replace(ids=(*bets.ids, *traveled))

    def _bets(self, text: str) -> _NamedBets:
        """Return the bets that text such as "field" or "place" names.

        The result is empty if the text is not a bet's name.
        """
        # "place the 6" is an order, but "place the point" is the only way to name that bet.
        said = parse_part_of_call("make", text, self._rules) if text.endswith(BOX_NUMBER_NAMES) else None
        match normalize_bet_references(said or parse_part_of_call("bets", text, self._rules) or ()):
            case [target] if target.kind == "bet":
                return _NamedBets((target.name,))
            case [target] if target.kind == "odds" and target.name in ("pass", "dont-pass") and not target.number:
                return _NamedBets((f"{target.name}-odds",))
            case [target] if target.kind == "number" and isinstance(target.number, int):
                return _NamedBets((make_bet_id("place", target.number),))
            case [target] if target.kind == "family" and target.number in (RelativeNumber.POINT, RelativeNumber.LAST):
                return _NamedBets(self._on_numbers(target.name), RelativeNumber(target.number))
            case [target] if target.kind == "group":
                return _NamedBets(tuple(bet for bet, spot in SPOTS.items() if is_in_group(spot, target.name)))
        return _NamedBets()

    def _on_numbers(self, family: str) -> tuple[BetId, ...]:
        return tuple(bet for number in self._rules.numbers if (bet := make_bet_id(family, number)) in SPOTS)

    def _nearest(self, text: str) -> str:
        known = (
            *CONDITION_NAMES,
            *_SHORTHANDS,
            *_ALL_VALUE_NAMES,
            *self._variables,
            *(f"{family} bets" for family in _COUNTED),
        )
        if near := get_close_matches(text[:40], known, 2, 0.6) or get_close_matches(text.split(" ")[0], known, 1, 0.7):
            return f"Did you mean {join_words(map(quoted, near), 'or')}?"
        conditions = join_words((*CONDITION_NAMES, "seven out", "first hit to tenth hit", "every other hit"))
        values = join_words(VALUE_NAMES)
        return f'The conditions are {conditions}. The values are {values}, plus any variables made with "let".'


def _items(text: str) -> list[str]:
    return [each for each in re.split(r"[ ,]+", text) if each not in ("", "and", "or")]


def _points(text: str, allowed: Sequence[int]) -> frozenset[int]:
    said = _items(text)
    if not said or not set(said) <= set(map(str, allowed)):
        raise NotUnderstood(f'"point" can only be followed by {join_words(allowed, "or")}.')
    return frozenset(map(int, said))


def _rolled(text: str) -> GameCondition:
    """Parse the words after "rolled", such as "6 or 8" or "hard 8". In "hard 6 or 8", both numbers are hard."""
    totals, faces, way = set[int](), set[tuple[int, int]](), None
    mistake = NotUnderstood(
        '"rolled" must be followed by a total from 2 to 12, or by dice such as "hard 8", "easy 6", "4-4" or "a pair".'
    )
    if not _ROLLS.fullmatch(text := " ".join(_items(text))):
        raise mistake
    for roll in re.finditer(rf"\b(?:{_ROLL.pattern})(?![\w-])", text):
        way = roll["way"] or way
        if roll["pair"]:
            faces |= {(face, face) for face in FACES}
        elif roll["faces"]:
            low, high = sorted(map(int, roll["faces"].split("-")))
            if low not in FACES or high not in FACES:
                raise mistake
            faces.add((low, high))
        elif (total := int(roll["total"])) not in TOTALS:
            raise mistake
        elif way and total in HARD_NUMBERS:
            faces |= {it.faces for it, _ in DISTINCT_THROWS if it.total == total and it.is_hard == (way == "hard")}
        elif roll["way"]:
            raise NotUnderstood(
                f'There is no {way} {total}. Write "rolled {total}", or name both dice, as in "rolled 2-3".'
            )
        else:
            totals.add(total)
    return GameCondition("rolled", frozenset(totals), faces=frozenset(faces))


def _amount(text: str) -> SpokenAmount | None:
    """Parse an amount such as `$30`, `2 min` or `a quarter`. Return None if the text is not an amount."""
    amount: SpokenAmount | None = parse_part_of_call("amount", text, HouseRules())
    return amount
