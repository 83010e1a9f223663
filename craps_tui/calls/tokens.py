"""From text to tokens: words looked up, numbers read, amounts put together."""

import re
from collections.abc import Iterator

from craps_tui.calls.phrases import Amount
from craps_tui.calls.vocabulary import KNOWN_WORDS, LONGEST_PHRASE, PHRASEBOOK, Token
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, dollars
from craps_tui.rules.prose import did_you_mean, quoted
from craps_tui.rules.refusal import NotAllowed, NotUnderstood

_TIDY = str.maketrans(dict.fromkeys("'’‘`ʼ\ufeff\u200b") | dict.fromkeys("‐‑–−", "-"))  # noqa: RUF001
_PIECE = re.compile(
    r"""
    (?P<word>  [a-z]+(?:-[a-z0-9]+)* | \ ?7s\b | & )
  | (?P<faces> \ ?(?:\d-\d(?![\d-])|3-way) )
  | (?P<number> -?\$?\ ?-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:\$(?!\ ?\d))? )
  | [\s,] | [.!](?!\d)
  | (?P<other> \S+ )
    """,
    re.VERBOSE | re.ASCII,
)
NUMBERS = ("number", "spelled")


def tokenize(text: str) -> list[Token]:
    words = list(_words(" ".join(text.translate(_TIDY).lower().split())))
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        token, length = _look_up(words, at)
        _append(tokens, token)
        at += length
    return [token for token in tokens if token.kind != "padding"]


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
    if word[0].isalpha():
        hint = did_you_mean(word, KNOWN_WORDS, 'Say a bet and an amount, such as "place 6 $12".')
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
    elif token.kind == "dollars" and last.kind == "amount":
        return
    elif token.kind in ("dollars", "chip", "measure", "scale"):
        count = tokens.pop().number if last.kind in NUMBERS and not _is_box_number(tokens, token) else 1
        tokens.append(_counted(token, count))
    else:
        tokens.append(token)


def _continues(first: int, second: int) -> bool:
    return (first >= 20 and first % 10 == 0 and second < 10) or (first % 100 == 0 and second < 100)


def _is_box_number(tokens: list[Token], after: Token) -> bool:
    """In "place 6 min" and "hard 8 nickel" the number belongs to the bet, and counts nothing."""
    if after.kind == "dollars" or after.kind == "scale" or after.name == "times":
        return False
    before = next((token for token in reversed(tokens[:-1]) if token.kind != "padding"), Token("padding"))
    needs_number = before.kind == "family" and before.name not in ("come", "dont-come", "put")
    return needs_number or before.kind in ("and", "on") or (before.kind in ("odds", "family") and tokens[-1].number > 3)


def _counted(token: Token, count: int) -> Token:
    if token.kind == "scale":
        return Token("spelled", number=_within_limit(count * token.number))
    if token.kind == "measure":
        return Token("amount", amount=Amount(token.name, count))  # type: ignore[arg-type]
    return _money(count * (token.number or DOLLAR))
