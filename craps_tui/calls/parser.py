"""From text to a Phrase: the one reading that the forms give, or else a refusal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from typing import Any, cast, get_args

from craps_tui.calls.forms import grammar
from craps_tui.calls.lines import LONGEST_CALL, MOST_CHANGES, MOST_WORDS, TOO_MANY_BETS
from craps_tui.calls.matcher import Matcher
from craps_tui.calls.meanings import one, settled
from craps_tui.calls.phrases import Amount, Clauses, Gift, Gifts, Instruction, Phrase, Request, Stake, Target, Unsure
from craps_tui.calls.sentence import Reading, Sentence, together
from craps_tui.calls.suggestions import TwoReadings, check_is_offered, no_form
from craps_tui.calls.words import words_of
from craps_tui.rules.actions import Verb
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal

_WAGER = re.compile(r"(\S+)(?:( to)? \$([0-9]{1,9}))?")
_CREW_BET = re.compile(r"(\S+) \$([0-9]{1,9}) for the crew")
_MOST_READINGS = 8


@lru_cache(maxsize=128)  # keys and clicks say the same few things again and again
def parse(text: str, rules: HouseRules) -> Phrase:
    """Read one call. The rules say which numbers are box numbers, and so which are amounts."""
    if len(text) > LONGEST_CALL:
        raise NotUnderstood(f"A call can be {LONGEST_CALL:,} characters at most. Split it into shorter ones.")
    parts = [part.strip() for part in text.split("+")]
    canonical = {part: phrase for part in parts if (phrase := _canonical(part))}
    if len(canonical) < len(parts):
        check_is_offered(text)
    said = {part: words_of(part) for part in parts if part not in canonical}
    if len(parts) > MOST_CHANGES or sum(len(said.get(part, ())) for part in parts) > MOST_WORDS:
        raise NotAllowed(TOO_MANY_BETS)
    readings: list[Sequence[Reading]] = []
    for at, part in enumerate(parts):
        sentence = Sentence(grammar(), said.get(part, ()), rules.numbers)
        readings.append(sentence.readings() if part in said else [canonical[part]])
        if not readings[-1]:
            raise no_form(sentence, parts[:at], parts[at + 1 :])
    doubts = [each for options in readings for each in options if isinstance(each, Unsure) and _is_open(each, options)]
    wholes = filter(None, map(together, islice(product(*map(_phrases, readings)), _MOST_READINGS)))
    phrases = [Request.STATUS if whole == Clauses(()) else whole for whole in wholes]
    if doubts or len(phrases) > 1:
        raise TwoReadings(phrases, next((doubt.reason for doubt in doubts if doubt.reason), ""), must_ask=bool(doubts))
    if not phrases:
        raise NotUnderstood("Only bets can be joined in one call. Say the rest by itself.")
    return phrases[0]


def _canonical(text: str) -> Clauses | Gifts | None:
    """A short cut for what keys, clicks and saved games say. The forms read it alike, but more slowly."""
    verb, *bets = text.split(" ")
    if verb in get_args(Verb) and bets and all(bet in SPOTS for bet in bets):
        return one(Instruction(cast(Verb, verb), settled(tuple(Target("bet", bet) for bet in bets))))
    if (wager := _WAGER.fullmatch(text)) and wager[1] in SPOTS:
        amount = Amount("cents", int(wager[3]) * DOLLAR) if wager[3] else None
        return one(Stake("to" if wager[2] else "add", (Target("bet", wager[1]),), amount))
    if (gift := _CREW_BET.fullmatch(text)) and gift[1] in SPOTS:
        return Gifts((Gift(Stake("add", (Target("bet", gift[1]),), Amount("cents", int(gift[2]) * DOLLAR))),))
    return None


def _is_open(doubt: Unsure, readings: Sequence[Reading]) -> bool:
    """Whether a doubt stands, as it does unless another form is sure of the same thing."""
    return not doubt.phrases or any(phrase not in readings for phrase in doubt.phrases)


def _phrases(readings: Sequence[Reading]) -> list[Phrase]:
    return [*dict.fromkeys(it for each in readings for it in (each.phrases if isinstance(each, Unsure) else [each]))]


def named(slot: str, text: str, rules: HouseRules) -> Any:
    """The value of a slot, such as "bets", that the whole of some words fills in one way only; or else None."""
    with suppress(Refusal):
        matcher = Matcher(grammar(), words_of(text), rules.numbers)
        found = [value for end, value in matcher.read(slot, 0) if end == len(matcher.words)]
        return found[0] if len(found) == 1 else None
    return None
