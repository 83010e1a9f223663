"""What the dealer says when words fit no form, or two."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from craps_tui.calls.forms import grammar
from craps_tui.calls.matcher import Matcher
from craps_tui.calls.phrases import Phrase
from craps_tui.calls.typos import mistyped
from craps_tui.calls.vocabulary import PLURALS
from craps_tui.rules.catalogue import SPOTS, bet_on
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import Ambiguous, NotUnderstood

_VERBS = ("press", "down", "off", "working", "parlay", "make", "take")
_LONGEST = 16  # words that are worth mending


class NoForm(NotUnderstood):
    """Words that are no listed form. Its advice is the nearest calls that can be made of them, the likeliest first."""

    def __str__(self) -> str:
        return f'{self.reason} Did you mean "{self.advice[0]}"?' if self.advice else self.reason


class TwoReadings(Ambiguous):
    """Words that can be read in several ways. Unless he must ask, the dealer takes them if all come to the same."""

    def __init__(self, phrases: Sequence[Phrase], reason: str, must_ask: bool) -> None:
        super().__init__(
            reason or ("That can mean two things." if len(phrases) > 1 else "That may be an amount or a number.")
        )
        self.phrases, self.must_ask = phrases, must_ask


def no_form(sentence: Matcher, before: list[str], after: list[str]) -> NoForm:
    """The refusal of one part of a call, between others."""
    known, words = set(grammar().known_words) | SPOTS.keys() | PLURALS.keys(), sentence.words
    unknown = [word.text for word in words if word.number is None and word.text not in known]
    reason, calls = "The dealer knows no such call." if words else "Which bet?", list(_nearest(sentence))
    for family, number in pairwise(words):
        if family.text in ("place", "buy", "hard", "big") and number.number in TOTALS and not number.is_money:
            is_a_bet = bet_on(family.text, number.number) in SPOTS
            reason = reason if is_a_bet else f"There is no {family.text.title()} {number.number} bet."
    if unknown:
        meant = (mistyped(it.text, grammar().known_words) if it.text in unknown else it.text for it in words[:_LONGEST])
        reason, calls = f"Unknown word {quoted(unknown[0])}.", [" ".join(filter(None, meant)), *calls]
    return NoForm(reason, *(" + ".join([*before, call, *after]) for call in calls))


def _nearest(sentence: Matcher) -> Iterator[str]:
    """Calls made of the words: as two calls, as their bets and amount in a plain order, and as their longest part."""
    texts, starts = [word.text for word in sentence.words], range(min(len(sentence.words), _LONGEST))

    def spans(slot: str) -> list[range]:
        return sorted((range(at, end) for at in starts for end, _ in sentence.read(slot, at)), key=lambda it: -len(it))

    def said(span: range) -> str:
        return " ".join(texts[span.start : span.stop])

    calls, verb = spans("call"), next((word for word in texts if word in _VERBS), "")
    for first in (each for each in calls if not each.start and range(each.stop, len(texts)) in calls):
        if 1 < first.stop < len(texts) - 1:
            yield f"{said(first)} + {said(range(first.stop, len(texts)))}"
    yield f"{' '.join(texts)} each"
    if {0, 1} <= {name.start for name in spans("name") if len(name) == 1}:
        yield f"{texts[0]} and {' '.join(texts[1:])}"
    for bets in sorted(spans("new") + spans("bets"), key=lambda span: -len(span))[:2]:
        for amount in [each for each in spans("sum") + spans("amount") if not set(each) & set(bets)][:1]:
            if 2 * (len(bets) + len(amount) + bool(verb)) > len(texts) and verb in ("", "press", "make"):
                yield f"{verb} {said(bets)} {'to' if 'to' in texts else 'by' if verb == 'press' else ''} {said(amount)}"
    yield from (said(call) for call in calls[:2] if 2 * len(call) > len(texts))
