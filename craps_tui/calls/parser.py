"""Parsing what a player says to the dealer, by matching it against the patterns in forms.txt."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from typing import Any, cast, get_args

from craps_tui.calls.forms import call_grammar
from craps_tui.calls.lines import LONGEST_CALL, MAX_CALL_WORDS, MAX_CHANGES, TOO_MANY_BETS
from craps_tui.calls.matcher import PatternMatcher
from craps_tui.calls.meanings import normalize_bet_references, parsed_call_from_clause
from craps_tui.calls.phrases import (
    AmbiguousCall,
    BetAmountClause,
    BetReference,
    DownOffOrOnClause,
    NonBettingRequest,
    ParsedBetChanges,
    ParsedCall,
    ParsedTips,
    SpokenAmount,
    TipClause,
)
from craps_tui.calls.sentence import PossibleMeaning, SentenceParser, join_parsed_calls
from craps_tui.calls.suggestions import CallHasSeveralMeanings, check_bet_is_supported, unrecognized_call_error
from craps_tui.calls.words import split_words
from craps_tui.rules.actions import BetStatusVerb
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal

_WAGER = re.compile(r"(\S+)(?:( to)? \$([0-9]{1,9}))?")
_CREW_BET = re.compile(r"(\S+) \$([0-9]{1,9}) for the crew")
_MOST_READINGS = 8


@lru_cache(maxsize=128)  # keys and clicks repeat the same few calls
def parse_call(text: str, rules: HouseRules) -> ParsedCall:
    """Parse one request to the dealer, such as "place the 6 for $12".

    Raise a Refusal if it is not understood or is ambiguous. `rules` says which numbers can be bet on, to tell them from
    amounts.
    """
    if len(text) > LONGEST_CALL:
        raise NotUnderstood(f"That's too long. Keep it to {LONGEST_CALL:,} characters or fewer.")
    parts = [part.strip() for part in text.split("+")]
    canonical = {part: phrase for part in parts if (phrase := _parse_canonical(part))}
    if len(canonical) < len(parts):
        check_bet_is_supported(text)
    said = {part: split_words(part) for part in parts if part not in canonical}
    if len(parts) > MAX_CHANGES or sum(len(said.get(part, ())) for part in parts) > MAX_CALL_WORDS:
        raise NotAllowed(TOO_MANY_BETS)
    readings: list[Sequence[PossibleMeaning]] = []
    for at, part in enumerate(parts):
        sentence = SentenceParser(call_grammar(), said.get(part, ()), rules.numbers)
        readings.append(sentence.possible_meanings() if part in said else [canonical[part]])
        if not readings[-1]:
            raise unrecognized_call_error(sentence, parts[:at], parts[at + 1 :])
    doubts = [
        each
        for options in readings
        for each in options
        if isinstance(each, AmbiguousCall) and _needs_asking(each, options)
    ]
    wholes = filter(None, map(join_parsed_calls, islice(product(*map(_phrases, readings)), _MOST_READINGS)))
    phrases = [NonBettingRequest.STATUS if whole == ParsedBetChanges(()) else whole for whole in wholes]
    if doubts or len(phrases) > 1:
        raise CallHasSeveralMeanings(
            phrases, next((doubt.reason for doubt in doubts if doubt.reason), ""), must_ask=bool(doubts)
        )
    if not phrases:
        raise NotUnderstood("I can take several bets at once, but say anything else separately.")
    return phrases[0]


def _parse_canonical(text: str) -> ParsedBetChanges | ParsedTips | None:
    """Quickly parse text that names bets by id, such as `place-6 $12`. Return None for any other text."""
    verb, *bets = text.split(" ")
    if verb in get_args(BetStatusVerb) and bets and all(bet in SPOTS for bet in bets):
        return parsed_call_from_clause(
            DownOffOrOnClause(
                cast(BetStatusVerb, verb), normalize_bet_references(tuple(BetReference("bet", bet) for bet in bets))
            )
        )
    if (wager := _WAGER.fullmatch(text)) and wager[1] in SPOTS:
        amount = SpokenAmount("cents", int(wager[3]) * DOLLAR) if wager[3] else None
        return parsed_call_from_clause(
            BetAmountClause("to" if wager[2] else "add", (BetReference("bet", wager[1]),), amount)
        )
    if (gift := _CREW_BET.fullmatch(text)) and gift[1] in SPOTS:
        return ParsedTips(
            (
                TipClause(
                    BetAmountClause(
                        "add", (BetReference("bet", gift[1]),), SpokenAmount("cents", int(gift[2]) * DOLLAR)
                    )
                ),
            )
        )
    return None


def _needs_asking(doubt: AmbiguousCall, readings: Sequence[PossibleMeaning]) -> bool:
    """Return whether the dealer must ask what the player meant.

    There is no need to ask if every meaning in `doubt` is already in `readings`.
    """
    return not doubt.phrases or any(phrase not in readings for phrase in doubt.phrases)


def _phrases(readings: Sequence[PossibleMeaning]) -> list[ParsedCall]:
    return [
        *dict.fromkeys(it for each in readings for it in (each.phrases if isinstance(each, AmbiguousCall) else [each]))
    ]


def parse_part_of_call(slot: str, text: str, rules: HouseRules) -> Any:
    """Parse text as one part of a request, such as an "amount" or a list of "bets".

    `slot` names the part. Return None unless the whole text matches in exactly one way.
    """
    with suppress(Refusal):
        matcher = PatternMatcher(call_grammar(), split_words(text), rules.numbers)
        found = [value for end, value in matcher.find_matches(slot, 0) if end == len(matcher.words)]
        return found[0] if len(found) == 1 else None
    return None
