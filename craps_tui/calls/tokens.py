"""From text to tokens: words looked up, numbers read, amounts put together."""

import re
from collections.abc import Iterator
from typing import cast

from craps_tui.calls.phrases import Amount, Measure
from craps_tui.calls.vocabulary import KNOWN_WORDS, LONGEST_PHRASE, NOT_IN_THIS_GAME, PHRASEBOOK, Token
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, dollars
from craps_tui.rules.prose import did_you_mean, quoted
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood

_TIDY = str.maketrans(dict.fromkeys("'’‘`ʼ\ufeff\u200b") | dict.fromkeys("‐‑–−", "-"))  # noqa: RUF001
_PIECE = re.compile(
    r"""
    (?P<word>  [a-z]+(?:-[a-z0-9]+)* | \ ?7s\b | & | (?<=\d)/(?=\d) )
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
    return _read_against(_read_behind([token for token in tokens if token.kind != "padding"]))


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
        sayable = (" ".join(phrase) for phrase in PHRASEBOOK if len(phrase) == 1 or word in KNOWN_WORDS)
        hint = NOT_IN_THIS_GAME.get(word) or did_you_mean(
            word, sayable, 'Say a bet and an amount, such as "place 6 $12".'
        )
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
    needs_number = before.kind in ("and", "on") or (before.kind == "family" and not before.name.endswith("come"))
    return not (needs_number or (before.kind == "manner" and number > 3))


def _read_behind(tokens: list[Token]) -> list[Token]:
    """Chips behind a line bet are odds. Behind a number they may be a Lay, or odds on a Come bet."""
    if not has(tokens, "behind"):
        return tokens
    if has(tokens, "odds"):
        return _swapped(tokens, "behind", Token("on"))
    on_the_line = meanings(tokens, "bet") in ({"pass"}, {"dont-pass"})
    if not on_the_line and not meanings(tokens, "family") & {"come", "dont-come"}:
        raise Ambiguous('Say "lay 4 $40" to bet against a number, or "odds on the 4 $40" for odds.')
    return _swapped(tokens, "behind", Token("odds"))


def _read_against(tokens: list[Token]) -> list[Token]:
    """ "$40 against the 4" is a Lay. In "lay 40 against the 4" that has been said already."""
    lay = Token("family", "lay")
    return _swapped(tokens, "against", Token("on") if lay in tokens else lay)


def _swapped(tokens: list[Token], kind: str, meaning: Token) -> list[Token]:
    return [meaning if token.kind == kind else token for token in tokens]


def _counted(token: Token, count: int) -> Token:
    if token.kind == "scale":
        return Token("spelled", number=_within_limit(count * token.number))
    if token.kind == "measure":
        return Token("amount", amount=Amount(cast(Measure, token.name), count))
    return _money(count * (token.number or DOLLAR))
