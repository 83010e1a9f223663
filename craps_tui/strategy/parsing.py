"""The parser of the strategy language, from text to a syntax tree."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from craps_tui.calls.dealer import advising, hear
from craps_tui.calls.history import Recent
from craps_tui.calls.lines import LONGEST_CALL, split_calls
from craps_tui.calls.phrases import Clauses, Gifts, Relative
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import did_you_mean, printable, quoted
from craps_tui.rules.refusal import NotUnderstood, Refusal
from craps_tui.rules.states import Point
from craps_tui.rules.table import Table
from craps_tui.strategy.lexicon import CONDITIONS, Lexicon, is_listed
from craps_tui.strategy.syntax import (
    VALUES,
    Assignment,
    Call,
    Fact,
    Operation,
    Rule,
    Step,
    Stop,
    Strategy,
    Term,
    Value,
    subjects_of,
)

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


def read_condition(text: str, lexicon: Lexicon) -> Term:
    parser = _Parser(text, lexicon)
    return parser.whole(parser.condition)


def read_expression(text: str, lexicon: Lexicon) -> Term:
    parser = _Parser(text, lexicon)
    return parser.whole(parser.expression)


class _Parser:
    """Recursive descent, from `or`, which binds least, to a phrase."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text, self._lexicon = text.strip(), lexicon
        self._tokens, self._at = tokens_of(text), 0

    def whole(self, read: Callable[[], Term]) -> Term:
        term = read()
        if self._peek() != END:
            raise self._out_of_place()
        return term

    def condition(self) -> Term:
        return self._joined(("or",), lambda: self._joined(("and",), self._test))

    def expression(self) -> Term:
        return self._joined(("+", "-"), lambda: self._joined(("*", "/"), self._factor))

    def _joined(self, signs: tuple[str, ...], operand: Callable[[], Term]) -> Term:
        term = operand()
        while sign := self._take(*signs):
            term = Operation(sign, term, operand())
        return term

    def _test(self) -> Term:
        is_negated = False
        while self._take("not"):
            is_negated = not is_negated
        if self._peek().text == "(" and not self._is_an_operand(self._closing_bracket()):
            term = self._bracketed(self.condition)
        elif self._peek().kind == "phrase" and not self._is_an_operand(0):
            term = self._lexicon.fact(self._list())
        elif self._peek() == END:
            raise NotUnderstood('A condition is missing. Write it whole, as in "point and place bets < 2".')
        else:
            term = self._comparison()
        return Operation("=", term, False) if is_negated else term

    def _list(self) -> str:
        """A phrase, and any more of its list, as in "point 6 or 8"."""
        text = self._next().text
        while self._peek().text in ("and", "or") and is_listed(text, self._peek(1).text) and not self._is_an_operand(1):
            text = f"{text} {self._next().text} {self._next().text}"
        return text

    def _comparison(self) -> Term:
        left = self._side()
        if self._peek().kind != "comparison":
            raise NotUnderstood(f'{quoted(self._text)} has a value that is not compared. Write it as in "net + 5 > 0".')
        return self._lexicon.comparison(left, self._next().text, self._side())

    def _side(self) -> Term | str:
        """A phrase that stands alone is left unread, since its meaning depends on the other side."""
        if self._peek().kind == "phrase" and self._peek(1).kind != "arithmetic":
            return self._next().text
        return self.expression()

    def _factor(self) -> Term:
        if self._take("-"):
            return Operation("-", 0, self._factor())
        if self._peek().text == "(":
            return self._bracketed(self.expression)
        if self._peek().kind != "phrase":
            raise NotUnderstood('A number or a value is missing. Write it whole, as in "net / 10 + min".')
        return self._lexicon.value(self._next().text)

    def _bracketed(self, read: Callable[[], Term]) -> Term:
        self._closing_bracket()
        self._next()
        term = read()
        if not self._take(")"):
            raise self._out_of_place()
        return term

    def _closing_bracket(self) -> int:
        """How far ahead the next token's bracket closes."""
        depth = 0
        for ahead, token in enumerate(self._tokens[self._at :]):
            depth += {"(": 1, ")": -1}.get(token.text, 0)
            if not depth:
                return ahead
        raise NotUnderstood('A bracket is not closed. Add the ")".')

    def _is_an_operand(self, ahead: int) -> bool:
        return self._peek(ahead + 1).kind in ("arithmetic", "comparison")

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else END

    def _next(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def _take(self, *signs: str) -> str | None:
        return self._next().text if self._peek().text in signs else None

    def _out_of_place(self) -> NotUnderstood:
        return NotUnderstood(f"Cannot read {quoted(self._text)}: {quoted(self._peek().text)} is out of place.")


MOST_RULES, MOST_VARIABLES = 200, 16
_NAME = r"[a-z][a-z0-9_]*"
_LET = re.compile(r"(?i)let\s+(\S+?)\s*=\s*(.*)")
_ASSIGNMENT = re.compile(rf"(?i)\$?({_NAME})\s*([-+*/]?)=\s*(.*)")
_VARIABLE = re.compile(rf"(?i)\$({_NAME})")
_RESERVED = (*CONDITIONS, *VALUES, "comeout", "and", "or", "not", "else", "let", "stop")
_BET_WORDS = {spot.family for spot in SPOTS.values()}


class BadStrategy(ValueError):
    """A mistake in a strategy. The message names the line."""

    def __init__(self, mistake: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {mistake}" if line else mistake)
        self.line = line


def describe(text: str) -> str:
    """A strategy's opening comment."""
    first = text.lstrip().partition("\n")[0]
    return printable(first.lstrip("# ").strip()) if first.startswith("#") else ""


def read_strategy(name: str, text: str, house: HouseRules) -> Strategy:
    """Parse a strategy's text. Raise BadStrategy at the first mistake."""
    lines = [(n, line) for n, whole in enumerate(text.split("\n"), 1) if (line := whole.partition("#")[0].strip())]
    variables: dict[str, Term] = {}
    rules: list[Rule] = []
    # A rule may stand above the variables that it uses.
    for number, line in sorted(lines, key=lambda each: not re.match(r"(?i)let\b", each[1])):
        try:
            if len(line) > LONGEST_CALL:
                raise NotUnderstood(f"A rule can be {LONGEST_CALL:,} characters at most. Split it into shorter ones.")
            if re.match(r"(?i)let\b", line):
                variables |= _declaration(line, list(variables), house)
            else:
                rules.append(_rule(number, line, list(variables), house, not rules))
        except Refusal as mistake:
            raise BadStrategy(str(mistake), number) from None
        if len(rules) > MOST_RULES:
            raise BadStrategy(f"a strategy can have {MOST_RULES} rules at most. Join or drop some.", number)
    if not rules:
        raise BadStrategy('it has no rules. Write one such as "come-out: pass to min".')
    return Strategy(name, describe(text), text, tuple(variables.items()), tuple(rules))


def _declaration(line: str, variables: Sequence[str], house: HouseRules) -> dict[str, Term]:
    match = _LET.fullmatch(line)
    if not match or not re.fullmatch(_NAME, name := match[1].lower()):
        raise NotUnderstood(
            'Declare a variable as in "let hits = 0". Its name is a letter, then letters, digits and _.'
        )
    if name in variables:
        raise NotUnderstood(f'{quoted(name)} is declared already. Change it in a rule, as in "always: {name} = 0".')
    if name in _RESERVED or name in _BET_WORDS:
        raise NotUnderstood(f'{quoted(name)} is the name of a bet, a condition or a value. Try "my_{name}".')
    if len(variables) == MOST_VARIABLES:
        raise NotUnderstood(f"A strategy can have {MOST_VARIABLES} variables at most. Use one for two things.")
    return {name: read_expression(match[2], Lexicon(house, variables))}


def _rule(number: int, line: str, variables: Sequence[str], house: HouseRules, is_first: bool) -> Rule:
    when, colon, steps = line.partition(":")
    if not (colon and when.strip() and split_calls(steps)):
        raise NotUnderstood('A rule is a condition, a colon and a call, as in "come-out: pass to min".')
    condition, is_else = re.subn(r"(?i)^else\b\s*(if\b)?", "", when)
    if is_else and is_first:
        raise NotUnderstood('"else" follows another rule. Put that one above it, or leave "else" out.')
    test = read_condition(condition.strip() or "always", Lexicon(house, variables))
    subjects = subjects_of(test)
    parsed = tuple(_step(step, variables, house, subjects) for step in split_calls(steps))
    return Rule(number, line, bool(is_else), _with_subjects(test, subjects), parsed)


def _step(text: str, variables: Sequence[str], house: HouseRules, subjects: tuple[Fact, ...]) -> Step:
    if text.lower() == "stop":
        return Stop()
    if match := _ASSIGNMENT.fullmatch(text):
        at = _variable(match[1], variables)
        term = _with_subjects(read_expression(match[3], Lexicon(house, variables)), subjects)
        return Assignment(text, at, Operation(match[2], Value("variable", at), term) if match[2] else term)
    names = dict.fromkeys(name.lower() for name in _VARIABLE.findall(text))
    call = Call(text, tuple((name, _variable(name, variables)) for name in names), subjects)
    if bare := next((word for word in re.findall(rf"(?<![$\w-]){_NAME}", text.lower()) if word in variables), None):
        try:
            phrase_of(call, (1,) * len(names), house)
        except Refusal:
            raise NotUnderstood(f'In a call, a variable has a dollar sign: "${bare}".') from None
    is_said = _mentions(phrase_of(call, (1,) * len(names), house), Relative.LAST)
    return call._replace(reads_last_number=is_said or any(fact.on for fact in subjects))


def _mentions(phrase: object, number: Relative) -> bool:
    return phrase is number or (isinstance(phrase, tuple) and any(_mentions(part, number) for part in phrase))


def _with_subjects(term: Term, subjects: tuple[Fact, ...]) -> Term:
    """The term, with the bets that `hits of it` may mean filled in."""
    if isinstance(term, Operation):
        return Operation(term.sign, _with_subjects(term.left, subjects), _with_subjects(term.right, subjects))
    if term != Value("hits of it"):
        return term
    wins = [fact for fact in subjects if fact.name == "won"]
    if subjects and not wins:
        raise NotUnderstood('A bet that has lost has no hits. Keep them as it wins: "won place-6: n = hits of it".')
    bets = tuple(bet for fact in wins for bet in fact.bets) or tuple(SPOTS)
    return Value("hits of it", bets=bets, on=wins[0].on if len(wins) == 1 else None)


def _variable(name: str, variables: Sequence[str]) -> int:
    if name.lower() not in variables:
        hint = did_you_mean(name.lower(), variables, f'Declare one on a line of its own, as in "let my_{name} = 0".')
        raise NotUnderstood(f"There is no variable {quoted(name)}. {hint}")
    return variables.index(name.lower())


@lru_cache(maxsize=16384)
def phrase_of(call: Call, values: tuple[int, ...], house: HouseRules) -> Clauses:
    """A call with these values for its variables. One below zero is as zero."""
    dollars = {name: f"${max(value, 0)}" for (name, _), value in zip(call.variables, values, strict=True)}
    text, table = _VARIABLE.sub(lambda match: dollars[match[1].lower()], call.text), Table(house, Point(4))
    with advising(table, Recent()):  # any table will do to word the advice for
        phrase = hear(text, table, Recent(), always_asks=True)
    if isinstance(phrase, Gifts):
        raise NotUnderstood(f"A strategy may not tip, so it cannot say {quoted(call.text)}. Leave that out.")
    if not isinstance(phrase, Clauses):
        raise NotUnderstood(f"A strategy only changes bets, so it cannot say {quoted(call.text)}. Leave that out.")
    return phrase
