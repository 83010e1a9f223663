"""The errors for a request that the dealer can't understand, and the "Did you mean" suggestions that they offer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from craps_tui.calls.forms import call_grammar
from craps_tui.calls.matcher import PatternMatcher
from craps_tui.calls.phrases import BetAmountClause, ParsedBetChanges, ParsedCall, SharedAmountClause
from craps_tui.calls.words import PLURALS
from craps_tui.rules.catalog import SPOTS, make_bet_id
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood
from craps_tui.rules.side_bets import SIDE_BETS

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {letter: (x + y / 3, y) for y, row in enumerate(_KEYBOARD) for x, letter in enumerate(row)}
_SHORTEST = 4


def correct_typo(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` is a typo of, or None if there is no clear answer."""
    alike = (
        each for each in known if len(each) >= _SHORTEST and abs(len(each) - len(word)) < 2 and each[0] in word[:2]
    )
    meant = sorted((each for each in alike if word in _typos_of(each)), key=len)
    # "sixs" may be "six" or "sixes". A typo of two unrelated words suggests neither.
    return meant[0] if meant and all(each.startswith(meant[0]) for each in meant) else None


def _neighboring_keys(letter: str) -> Iterator[str]:
    x, y = _PLACES.get(letter, (-9, -9))
    return (other for other, (across, down) in _PLACES.items() if abs(across - x) <= 1 and abs(down - y) <= 1)


def _typos_of(word: str) -> Iterator[str]:
    """Yield the likely typos of a word: an added s, two letters swapped, one left out, or a neighboring key struck."""
    yield f"{word}s"
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before[:-1] + letter + before[-1] + after
        if len(word) > _SHORTEST or letter == before[-1]:
            yield before + after
        for other in _neighboring_keys(letter):
            yield from (before + other + after, before + other + letter + after, before + letter + other + after)


_FILLER = ("the", "a", "an", "my", "for", "of", "in", "at", "bet", "please", "me", "i")
_ODDS_WORDS = {"odds", "behind", "lay", "back"}
# A call's form, by the words that are left once its bets and amount are taken out.
_PLAIN_ORDER = {
    frozenset(words.split()): form
    for words, form in {
        "": "{bets} {amount}",
        "on": "{bets} {amount}",
        "each": "{bets} {amount} each",
        "on each": "{bets} {amount} each",
        "press": "press {bets} by {amount}",
        "press by": "press {bets} by {amount}",
        "press to": "press {bets} to {amount}",
        "make to": "make {bets} to {amount}",
    }.items()
}
_NOT_OFFERED = {
    r"(over|under) (the )?(7|seven)s?|over (and |or )?under": "Over and Under 7",
    r"hard(ways?)? (\w+ )?all day|all day hard(ways?)?": "Hard All Day",
    r"lucky shooter": "Lucky Shooter",
    r"sharp ?shooter": "Sharp Shooter",
    r"hot roller": "Hot Roller",
    r"different doubles": "Different Doubles",
    r"mugg?sy( ?s)?": "Muggsy's Corner",
}
_LONGEST = 16  # the most words in which to look for a rewording


class UnrecognizedCall(NotUnderstood):
    """The player's words match no known pattern. `advice` holds similar valid requests, the most likely first."""

    def __str__(self) -> str:
        return f'{self.reason} Did you mean "{self.advice[0]}"?' if self.advice else self.reason


class CallHasSeveralMeanings(Ambiguous):
    """The player's words have several meanings, which are in `phrases`.

    If `must_ask` is False, the caller can accept them when every meaning has the same effect.
    """

    def __init__(self, phrases: Sequence[ParsedCall], reason: str, must_ask: bool) -> None:
        super().__init__(
            reason
            or (
                "That could mean more than one thing."
                if len(phrases) > 1
                else "Is that an amount, or a number to bet on?"
            )
        )
        self.phrases, self.must_ask = phrases, must_ask


def check_bet_is_supported(text: str) -> None:
    """Raise NotAllowed if the text names a casino bet that this game does not have."""
    words = " ".join(re.findall(r"[$\w]+", text.lower()))
    offered = [name for bet in SIDE_BETS for name in bet.spoken_names]
    for pattern, name in _NOT_OFFERED.items():
        if re.search(rf"\b({pattern})\b", words) and not any(re.search(pattern, each) for each in offered):
            raise NotAllowed(f"We don't offer {name} here. Try another bet.")


def unrecognized_call_error(sentence: PatternMatcher, before: list[str], after: list[str]) -> UnrecognizedCall:
    """Return the error for words that match no pattern, with suggested corrections.

    If the request had several parts joined by "+", `before` and `after` are the other parts.
    """
    known, words = set(call_grammar().known_words) | SPOTS.keys() | PLURALS.keys(), sentence.words
    unknown = [word.text for word in words if word.number is None and word.text not in known]
    if unknown:
        meant = [correct_typo(it.text, call_grammar().known_words) if it.text in unknown else it.text for it in words]
        reason, calls = (
            f"I don't know the word {quoted(unknown[0])}.",
            [" ".join(map(str, meant))] if all(meant) else [],
        )
    else:
        reason, calls = "I didn't understand that." if words else "Which bet?", list(_rewordings(sentence))
        for family, number in pairwise(words):
            names_a_bet = family.text in ("place", "buy", "hard", "big") and number.number in TOTALS
            if names_a_bet and not number.is_money and make_bet_id(family.text, number.number) not in SPOTS:
                reason, calls = f"There's no {family.text.title()} {number.number} bet.", []
    return UnrecognizedCall(reason, *(" + ".join([*before, call, *after]) for call in calls))


def _rewordings(sentence: PatternMatcher) -> Iterator[str]:
    """Yield rearrangements of the player's words that the dealer might understand, to offer as suggestions."""
    texts, starts = [word.text for word in sentence.words], range(min(len(sentence.words), _LONGEST))

    def spans(*slots: str) -> list[range]:
        found = (range(at, end) for slot in slots for at in starts for end, _ in sentence.find_matches(slot, at))
        return sorted(found, key=lambda span: -len(span))

    def said(span: range) -> str:
        return " ".join(texts[span.start : span.stop])

    def left_over(*used: range) -> list[str]:
        return [text for at, text in enumerate(texts) if text not in _FILLER and not any(at in span for span in used)]

    sized_bets = [
        range(at, end) for at in starts for end, call in sentence.find_matches("call", at) if _is_sized_bet(call)
    ]
    for first, second in product(sized_bets, repeat=2):
        if (first.start, first.stop, second.stop) == (0, second.start, len(texts)) and len(second) > 1:
            yield f"{said(first)} {'with' if _ODDS_WORDS & set(texts) else '+'} {said(second)}"
    yield f"{' '.join(texts)} each"
    # "dont field" and "horn yo" are attempts at one bet's name, not two bets.
    if {0, 1} <= {name.start for name in spans("name") if len(name) == 1} and texts[0] not in ("dont", "horn"):
        yield f"{texts[0]} and {' '.join(texts[1:])}"
    for bets, amount in product(spans("new", "bets")[:2], spans("sum", "amount")):
        if not set(amount) & set(bets) and (form := _PLAIN_ORDER.get(frozenset(left_over(bets, amount)))):
            yield form.format(bets=said(bets), amount=said(amount))
    yield from (said(call) for call in spans("call")[:2] if not left_over(call))


def _is_sized_bet(call: object) -> bool:
    return isinstance(call, ParsedBetChanges) and any(
        isinstance(it, BetAmountClause | SharedAmountClause) and it.amount for it in call.clauses
    )
