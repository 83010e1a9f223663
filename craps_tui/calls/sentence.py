"""Parsing a sentence that may join several requests with "and" or a comma, such as "pass $5 and field $5"."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

from craps_tui.calls.matcher import PatternMatcher
from craps_tui.calls.meanings import IT_TARGET
from craps_tui.calls.phrases import (
    AmbiguousCall,
    BetAmountClause,
    BetReference,
    Clause,
    ConvertPlaceBet,
    DealerQuestion,
    DownOffOrOnClause,
    MoveBetClause,
    ParsedBetChanges,
    ParsedCall,
    ParsedTips,
    RelativeNumber,
    SharedAmountClause,
    SpokenAmount,
    TipClause,
)
from craps_tui.calls.targets import bet_on_sister_number
from craps_tui.rules.catalog import SPOTS

PossibleMeaning = ParsedCall | AmbiguousCall
_Joinable = ParsedBetChanges | ParsedTips | DealerQuestion
_TAKE_ODDS = ("pass", "dont-pass", "come", "dont-come")


def join_parsed_calls(phrases: Sequence[ParsedCall]) -> ParsedCall | None:
    """Combine several parsed requests into one. Return None unless all of them are bet changes or tips."""
    if len(phrases) == 1:
        return phrases[0]
    changes = [each for each in phrases if each != DealerQuestion("same")]
    if not all(isinstance(each, ParsedBetChanges | ParsedTips) for each in changes):
        return None
    clauses = tuple(clause for each in changes for clause in cast(ParsedBetChanges | ParsedTips, each).clauses)
    gifts = tuple(gift for each in changes if isinstance(each, ParsedTips) for gift in each.gifts)
    return ParsedTips(gifts, clauses) if gifts else ParsedBetChanges(clauses)


class SentenceParser(PatternMatcher):
    """A matcher that finds every possible meaning of a sentence, including one that joins several requests."""

    def possible_meanings(self, start: int = 0) -> list[PossibleMeaning]:
        """Return every possible meaning of the words from index `start` to the end."""
        if start not in self._readings:
            calls = list(self._calls(start))
            whole = [reading for _, end, reading in calls if end == len(self.words)]
            self._readings[start] = [*whole, *dict.fromkeys(self._joined(calls, is_whole=bool(whole)))]
        return self._readings[start]

    @cached_property
    def _readings(self) -> dict[int, list[PossibleMeaning]]:
        return {}

    def _calls(self, start: int) -> Iterator[tuple[int, int, PossibleMeaning]]:
        """Yield the start, end and meaning of each request that begins at `start`, skipping words like "please"."""
        for first in (start, *(end for end, _ in self.find_matches("courtesy before", start))):
            for end, reading in self.find_matches("call", first):
                for last in (end, *(after for after, _ in self.find_matches("courtesy after", end))):
                    yield first, last, reading

    def _joined(self, calls: list[tuple[int, int, PossibleMeaning]], is_whole: bool) -> Iterator[PossibleMeaning]:
        """Yield each way to read the words as two joined requests, where the first request is one of `calls`.

        `is_whole` is true if the words also make sense as a single request, as "place 6 and 8" does.
        """
        for first, end, left in calls:
            if end == len(self.words) or not isinstance(left, _Joinable) or (is_whole and not _amount(left)):
                continue
            is_sized = bool(_amount(left)) and not is_whole and not self.find_matches("prop", first)
            # "With" joins a bet to its odds, or follows an amount: "$25 on the line with a $3 crap check".
            word, start = self.words[end], end + (self.words[end].text in ("and", "plus", "with"))
            is_a_list = word.is_money and self.words[first].is_money  # "$5 field $10 pass"
            if start > end or word.text == "then" or word.follows_pause or is_a_list:
                for right in self.possible_meanings(start):
                    if not isinstance(right, AmbiguousCall) and not (is_whole and _is_a_bare_number(right)):
                        if tied := _with_its_odds(left, right, word.text == "with"):
                            yield tied
                        elif (is_sized or word.text != "with") and not self._may_share_words(left, first, right, start):
                            yield from _with_it(left, right)

    def _may_share_words(self, left: ParsedCall, first: int, right: ParsedCall, start: int) -> bool:
        """Return whether a word in the `left` request might also apply to the `right` request.

        In "$40 no 4 and $40 10", the word "no" may apply to the 10 too.
        """
        before, after = _first(left), _first(right)
        if isinstance(before, ConvertPlaceBet):
            return bool(before.number) and (_is_a_bare_number(right) or bool(self.find_matches("box figure", start)))
        if not (
            isinstance(before, BetAmountClause | SharedAmountClause)
            and isinstance(after, BetAmountClause | SharedAmountClause)
            and after.manner == "add"
        ):
            return False
        if isinstance(before, BetAmountClause) and before.targets and _is_a_bare_number(right):
            _, name, number = before.targets[-1]
            family, number = (SPOTS[name].family, number or SPOTS[name].number) if name in SPOTS else (name, number)
            if before.manner == "less" or (number and family != "place" and before.targets[-1].kind != "number"):
                return True
        unsized = (at for at, clause in ((first, before), (start, after)) if clause.amount is None)
        return before.manner == "add" and any(self.words[at].text not in ("place", "buy", "lay") for at in unsized)


def _with_its_odds(left: ParsedCall, right: ParsedCall, is_with: bool) -> ParsedCall | None:
    """Combine a bet with the odds that follow it, as in "put 6 $10 with 20 odds".

    Return None unless one request is a bet and the other is odds for it.
    """
    if is_with and _is_unnamed_odds(_first(left)) and _flat_bets(_first(right)):
        left, right = right, left
    flats, odds = _flat_bets(_first(left)), _first(right)
    if not (isinstance(right, ParsedBetChanges) and isinstance(odds, BetAmountClause) and _is_unnamed_odds(odds)):
        return None
    side = odds.targets[0].name
    fitting = [flat for flat in flats if not side or flat.name == side or flat.name.startswith(f"{side}-")]
    if not fitting and not (is_with and not side):
        return None
    targets = tuple(flat._replace(kind="odds of") for flat in fitting) or (BetReference("odds of"),)
    return join_parsed_calls([left, ParsedBetChanges((odds._replace(targets=targets), *right.clauses[1:]))])


def _is_unnamed_odds(clause: Clause | None) -> bool:
    """Return whether a request is for odds without saying which number they go on, as in "odds $20"."""
    return isinstance(clause, BetAmountClause) and [(bet.kind, bet.number) for bet in clause.targets] == [
        ("odds", None)
    ]


def _flat_bets(clause: Clause | None) -> list[BetReference]:
    """Return the Pass, Don't Pass, Come and Don't Come bets that a request puts money on."""
    bets = [
        BetReference("family", SPOTS[bet.name].family, SPOTS[bet.name].number) if bet.kind == "bet" else bet
        for bet in (clause.targets if isinstance(clause, BetAmountClause) else ())
    ]
    return [bet for bet in bets if bet.kind == "family" and bet.name in _TAKE_ODDS]


def _with_it(left: ParsedCall, right: ParsedCall) -> Iterator[ParsedCall]:
    """Yield each way to combine two requests, as in "place the 6 and press it".

    There "it" could mean the 6, or the bet that just won.
    """
    before, after = _first(left), _first(right)
    bets = (
        before.targets
        if isinstance(before, BetAmountClause | DownOffOrOnClause) and isinstance(left, ParsedBetChanges)
        else IT_TARGET
    )
    bets = (BetReference("number", number=before.destination),) if isinstance(before, MoveBetClause) else bets
    if isinstance(right, ParsedBetChanges) and bets and bets != IT_TARGET:
        if (
            isinstance(after, BetAmountClause | DownOffOrOnClause)
            and after.targets[0].number is RelativeNumber.ITS_SISTER
        ):
            if isinstance(bets[-1].number, RelativeNumber):
                return  # "the point and its sister" is one list of bets
            after = after._replace(targets=(bet_on_sister_number(bets[-1], after.targets[0]), *after.targets[1:]))
            right = ParsedBetChanges((after, *right.clauses[1:]))
        elif isinstance(after, BetAmountClause | DownOffOrOnClause) and after.targets == IT_TARGET:
            yield from filter(
                None, [join_parsed_calls([left, ParsedBetChanges((after._replace(targets=bets), *right.clauses[1:]))])]
            )
            if isinstance(after, DownOffOrOnClause):
                return
        elif after == ConvertPlaceBet("buy"):
            return  # the player must name the number, as in "buy my 10"
    if (
        isinstance(right, ParsedTips)
        and isinstance(before, BetAmountClause)
        and isinstance(after, BetAmountClause)
        and after.is_vague
    ):
        # In "$5 hard six and a dollar for the boys", their dollar may be handed in or go on the hard six.
        beside = TipClause(after._replace(targets=before.targets, is_vague=False))
        yield from filter(None, [join_parsed_calls([left, right._replace(gifts=(beside, *right.gifts[1:]))])])
    yield from filter(None, [join_parsed_calls([left, right])])


def _first(phrase: ParsedCall) -> Clause | None:
    if isinstance(phrase, ParsedTips):
        return phrase.clauses[0] if phrase.clauses else phrase.gifts[0].stake
    return phrase.clauses[0] if isinstance(phrase, ParsedBetChanges) and phrase.clauses else None


def _amount(phrase: ParsedCall) -> SpokenAmount | None:
    return clause.amount if isinstance(clause := _first(phrase), BetAmountClause | SharedAmountClause) else None


def _is_a_bare_number(phrase: ParsedCall) -> bool:
    clause = _first(phrase)
    return isinstance(clause, BetAmountClause | DownOffOrOnClause) and any(
        first.kind == "number" for first in clause.targets[:1]
    )
