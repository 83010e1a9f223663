"""The tokens of a condition or an expression: signs, and the phrases between them."""

import re
from typing import Literal, NamedTuple, cast

from craps_tui.rules.refusal import NotUnderstood

Kind = Literal["phrase", "logic", "comparison", "arithmetic", "bracket", "end"]
_DEEPEST, _MOST_SIGNS = 20, 150
_TIDY = str.maketrans({"'": "", "’": "", "≤": "<=", "≥": ">=", "−": "-"})
_LETTER = r"(?:[^\s()+*/<>=!]|!(?!=))"
_TOKEN = re.compile(
    rf"""
    (?P<comparison> [<>!=]= | [<>=] )
  | (?P<arithmetic> [-+*/] )  # a hyphen inside a word, as in place-6, is taken with the word
  | (?P<bracket>    [()] )
  | (?P<logic>      (?:and|or|not)(?!{_LETTER}) )
  | (?P<phrase>     (?: c\ and\ e | come\ ?out | dont\ come )(?!{_LETTER}) | {_LETTER}+ )
    """,
    re.VERBOSE,
)
_SPELLINGS = {"==": "=", "c and e": "c-and-e", "come out": "come-out", "comeout": "come-out", "dont come": "dont-come"}


class Token(NamedTuple):
    kind: Kind
    text: str


END = Token("end", "")


def tokens_of(text: str) -> list[Token]:
    """Words that have no sign between them are one phrase, such as "won place 6"."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(" ".join(text.lower().translate(_TIDY).replace("$-", "-").split())):
        token = Token(cast(Kind, match.lastgroup), _SPELLINGS.get(match[0], match[0]))
        if token.kind == "phrase" and tokens and tokens[-1].kind == "phrase":
            token = Token("phrase", f"{tokens.pop().text} {token.text}")
        tokens.append(token)
    signs = [token.text for token in tokens if token.kind in ("arithmetic", "logic") and token.text != "not"]
    if tokens.count(Token("bracket", "(")) > _DEEPEST or len(signs) > _MOST_SIGNS:
        raise NotUnderstood("That is too much for one line. Work part of it out in a variable.")
    return tokens
