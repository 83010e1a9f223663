"""From text to tokens: words looked up, numbers read, amounts put together."""

import re
from collections.abc import Iterator
from typing import cast

from craps_tui.calls.phrases import Amount, Measure
from craps_tui.calls.typos import mistyped
from craps_tui.calls.vocabulary import (
    KNOWN_WORDS,
    LONGEST_PHRASE,
    NOT_IN_THIS_GAME,
    PHRASEBOOK,
    WORTH_SUGGESTING,
    Token,
)
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, dollars
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood

_TIDY = str.maketrans(dict.fromkeys("'’‘`ʼ\ufeff\u200b") | dict.fromkeys("‐‑–−", "-"))  # noqa: RUF001
_PIECE = re.compile(
    r"""
    (?P<word>  [a-z]+(?:-[a-z0-9]+)* | \ ?(?:[4-9]|10)s\b | & | (?<=\d)/(?=\d) )
  | (?P<faces> \ ?(?:\d-\d(?![\d-])|3-way) )
  | (?P<number> -?\$?\ ?-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:\$(?!\ ?\d))? )
  | [\s,] | [.!](?!\d)
  | (?P<other> \S+ )
    """,
    re.VERBOSE | re.ASCII,
)
_THREE_AMOUNTS = re.compile(r"(?<![\w-])(\d+)[-/](\d+)[-/](\d+)\b")
NUMBERS = ("number", "spelled")
NAMES = ("bet", "family", "odds", "group", "point", "it")


def tokenize(text: str) -> list[Token]:
    """Padding is kept, and words with two meanings have neither yet."""
    words = list(_words(_THREE_AMOUNTS.sub(r"\1 \2 \3", " ".join(text.translate(_TIDY).lower().split()))))
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        token, length = _look_up(words, at)
        if token.kind == "chip" and _counts_chips(tokens, words[at + length :]):
            token = token._replace(name="several")
        _append(tokens, token)
        at += length
    return tokens


def _counts_chips(before: list[Token], after: list[str]) -> bool:
    """ "Two green on the line", but not "six green", which is a quarter on the 6."""
    return [token.kind for token in before] == ["spelled"] and after[:1] == ["on"] and len(after) > 1


def has(tokens: list[Token], *kinds: str) -> bool:
    return any(token.kind in kinds for token in tokens)


def meanings(tokens: list[Token], kind: str) -> set[str]:
    return {token.name for token in tokens if token.kind == kind}


def _words(text: str) -> Iterator[str]:
    for piece in _PIECE.finditer(text):
        word = piece[0].replace(" ", "")
        if piece.lastgroup == "other":
            raise NotUnderstood(f'Cannot read {quoted(word)}. Say a bet and an amount, such as "place 6 $12".')
        if piece.lastgroup == "number" or word in SPOTS:
            yield word
        elif piece.lastgroup:
            yield from word.split("-")


def _look_up(words: list[str], at: int) -> tuple[Token, int]:
    """The longest known phrase that starts here."""
    for length in range(min(LONGEST_PHRASE, len(words) - at), 0, -1):
        if token := PHRASEBOOK.get(tuple(words[at : at + length])):
            return token, length
    word = words[at]
    if any(map(str.isalpha, word)):
        longer = (" ".join(phrase) for phrase in PHRASEBOOK if phrase[0] == word)
        meant = next(longer, None) if word in KNOWN_WORDS else mistyped(word, WORTH_SUGGESTING)
        otherwise = f'Did you mean "{meant}"?' if meant else 'Say a bet and an amount, such as "place 6 $12".'
        hint = NOT_IN_THIS_GAME.get(word, otherwise)
        raise NotUnderstood(f"Unknown word {quoted(word)}. {hint}")
    return _figure(word), 1


def _figure(word: str) -> Token:
    whole, _, cents = word.replace("$", "").replace(",", "").partition(".")
    if "-" in word:
        raise NotUnderstood('An amount cannot be negative. To lower a bet, give its total: "pass to $10".')
    value = _within_limit(int(whole))
    if cents.strip("0") or len(cents) > 2:
        raise NotUnderstood(f"Amounts are whole dollars. Say ${max(value, 1)} or ${max(value, 1) + 1}.")
    return _money(value * DOLLAR) if "$" in word or cents else Token("number", number=value)


def _within_limit(value: int) -> int:
    if value * DOLLAR > LARGEST_AMOUNT:
        raise NotAllowed(f"An amount can be {dollars(LARGEST_AMOUNT)} at most. Say a smaller one.")
    return value


def _money(cents: int) -> Token:
    _within_limit(cents // DOLLAR)
    return Token("amount", amount=Amount("cents", cents))


def _append(tokens: list[Token], token: Token) -> None:
    """Add a token, joining it to the one before where they are one amount: "2 min", "twenty five dollars"."""
    last = tokens[-1] if tokens else Token("padding")
    if token.kind == "spelled" and last.kind == "spelled" and _continues(last.number, token.number):
        tokens[-1] = last._replace(number=last.number + token.number)
    elif token.kind == "spelled" and token.number > max(TOTALS) and _ends_in_hundred_and(tokens):
        tokens[-2:] = [token._replace(number=tokens[-2].number + token.number)]
    elif token.kind == "dollars" and last.kind == "amount":
        return
    elif token.kind == "scale" and last.amount and last.amount.measure == "cents":
        tokens[-1] = _money(last.amount.size * token.number)
    elif token.kind in ("dollars", "chip", "measure", "scale"):
        count = tokens.pop().number if last.kind in NUMBERS and _is_a_count(tokens, token) else 1
        tokens.append(_counted(token, count))
    else:
        tokens.append(token)


def _continues(first: int, second: int) -> bool:
    return (first >= 20 and first % 10 == 0 and second < 10) or (first % 100 == 0 and second < 100)


def _ends_in_hundred_and(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens[-2:]] == ["spelled", "and"] and tokens[-2].number % 100 == 0


def _is_a_count(tokens: list[Token], counted: Token) -> bool:
    """In "pass 2 min" the number counts minimums. In "place 6 min" and "hard 8 nickel" it belongs to the bet."""
    number = tokens[-1].number
    if counted.kind == "chip":
        return counted.name == "several" or number == 1
    if counted.name != "minimums" or number > max(TOTALS):
        return True
    before = next((token for token in reversed(tokens[:-1]) if token.kind != "padding"), Token("padding"))
    if number > 3 and (before.kind == "odds" or before.name in ("come", "dont-come")):
        raise Ambiguous(f'Is {number} a box number or a count of minimums? Say the amount in dollars, with "$".')
    needs_number = before.kind in ("and", "on", "no", "put", "hardway") or (
        before.kind == "family" and not before.name.endswith("come")
    )
    return not (needs_number or (before.kind == "manner" and number > 3))


def _counted(token: Token, count: int) -> Token:
    if token.kind == "scale":
        return Token("spelled", number=_within_limit(count * token.number))
    if token.kind == "measure":
        return Token("amount", amount=Amount(cast(Measure, token.name), count))
    return _money(count * (token.number or DOLLAR))
