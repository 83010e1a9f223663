"""The parser of the strategy language, from text to a syntax tree."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from craps_tui.calls.dealer import filter_refusal_suggestions, parse_call_in_context
from craps_tui.calls.history import RecentRolls
from craps_tui.calls.lines import LONGEST_CALL, split_calls
from craps_tui.calls.meanings import IT_TARGET, parsed_call_from_clause
from craps_tui.calls.phrases import BetAmountClause, ParsedBetChanges, ParsedTips, RelativeNumber, RemakeLostBets
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.prose import did_you_mean, printable, quoted
from craps_tui.rules.refusal import NotUnderstood, Refusal
from craps_tui.rules.states import Point
from craps_tui.rules.table import Table
from craps_tui.strategy.lexicon import CONDITION_NAMES, TermParser, continues_number_list
from craps_tui.strategy.syntax import (
    VALUE_NAMES,
    Assignment,
    BetStep,
    Expression,
    GameCondition,
    NamedValue,
    Operation,
    RuleStep,
    StopStep,
    Strategy,
    StrategyRule,
    won_and_lost_conditions,
)

_TokenKind = Literal["phrase", "logic", "comparison", "arithmetic", "bracket", "end"]
_DEEPEST, _MOST_SIGNS = 20, 150
_TIDY = str.maketrans({"'": "", "’": "", "≤": "<=", "≥": ">=", "−": "-"})
_LETTER = r"(?:[^\s()+*/%<>=!]|!(?!=))"
_TOKEN = re.compile(
    rf"""
    (?P<comparison> [<>!=]= | [<>=] )
  | (?P<arithmetic> [-+*/%] )  # a hyphen inside a word, as in place-6, is taken with the word
  | (?P<bracket>    [()] )
  | (?P<logic>      (?:and|or|not)(?!{_LETTER}) )
  | (?P<phrase>     (?: c\ and\ e | come\ ?out | dont\ come )(?!{_LETTER}) | {_LETTER}+ )
    """,
    re.VERBOSE,
)
_SPELLINGS = {
    "==": "=",
    "c and e": "c-and-e",
    "come out": "come-out",
    "comeout": "come-out",
    "dont come": "dont-come",
    "seven-out": "seven out",
}


class _Token(NamedTuple):
    kind: _TokenKind
    text: str


_END = _Token("end", "")


def _tokenize(text: str) -> list[_Token]:
    """Split a condition or an expression into tokens. Adjacent words, such as "new shooter", make one token."""
    tokens: list[_Token] = []
    for match in _TOKEN.finditer(" ".join(text.lower().translate(_TIDY).replace("$-", "-").split())):
        token = _Token(cast(_TokenKind, match.lastgroup), _SPELLINGS.get(match[0], match[0]))
        if token.kind == "phrase" and tokens and tokens[-1].kind == "phrase":
            token = _Token("phrase", f"{tokens.pop().text} {token.text}")
        tokens.append(token)
    signs = [token.text for token in tokens if token.kind in ("arithmetic", "logic") and token.text != "not"]
    if tokens.count(_Token("bracket", "(")) > _DEEPEST or len(signs) > _MOST_SIGNS:
        raise NotUnderstood("This line is too complicated. Move part of it into a variable.")
    return tokens


def _parse_condition(text: str, lexicon: TermParser) -> Expression:
    parser = _Parser(text, lexicon)
    return parser.whole(parser.condition)


def _parse_expression(text: str, lexicon: TermParser) -> Expression:
    parser = _Parser(text, lexicon)
    return parser.whole(parser.expression)


class _Parser:
    """A recursive-descent parser for conditions and expressions. `or` has the lowest precedence."""

    def __init__(self, text: str, lexicon: TermParser) -> None:
        self._text, self._lexicon = text.strip(), lexicon
        self._tokens, self._at = _tokenize(text), 0

    def whole(self, read: Callable[[], Expression]) -> Expression:
        """Parse with `read`, and raise NotUnderstood if any token is left over."""
        term = read()
        if self._peek() != _END:
            raise self._out_of_place()
        return term

    def condition(self) -> Expression:
        return self._joined(("or",), lambda: self._joined(("and",), self._test))

    def expression(self) -> Expression:
        return self._joined(("+", "-"), lambda: self._joined(("*", "/", "%"), self._factor))

    def _joined(self, signs: tuple[str, ...], operand: Callable[[], Expression]) -> Expression:
        term = operand()
        while sign := self._take(*signs):
            term = Operation(sign, term, operand())
        return term

    def _test(self) -> Expression:
        is_negated = False
        while self._take("not"):
            is_negated = not is_negated
        if self._peek().text == "(" and not self._is_an_operand(self._closing_bracket()):
            term = self._bracketed(self.condition)
        elif self._peek().kind == "phrase" and not self._is_an_operand(0):
            term = self._lexicon.parse_condition(self._list())
        elif self._peek() == _END:
            raise NotUnderstood('A condition is missing. A complete one looks like "point and place bets < 2".')
        else:
            term = self._comparison()
        return Operation("=", term, False) if is_negated else term

    def _list(self) -> str:
        """Consume the next token and return its text, including any list of numbers after it, as in "point 6 or 8"."""
        text = self._next().text
        while (
            self._peek().text in ("and", "or")
            and continues_number_list(text, self._peek(1).text)
            and not self._is_an_operand(1)
        ):
            text = f"{text} {self._next().text} {self._next().text}"
        return text

    def _comparison(self) -> Expression:
        left = self._side()
        if self._peek().kind != "comparison":
            raise NotUnderstood(f'{quoted(self._text)} needs to be compared with something, as in "net + 5 > 0".')
        return self._lexicon.parse_comparison(left, self._next().text, self._side())

    def _side(self) -> Expression | str:
        """Parse one side of a comparison.

        A plain name such as "min" is returned as text, because its meaning depends on the other side.
        """
        if self._peek().kind == "phrase" and self._peek(1).kind != "arithmetic":
            return self._next().text
        return self.expression()

    def _factor(self) -> Expression:
        if self._take("-"):
            return Operation("-", 0, self._factor())
        if self._peek().text == "(":
            return self._bracketed(self.expression)
        if self._peek().kind != "phrase":
            raise NotUnderstood('A number or a value is missing. A complete formula looks like "net / 10 + min".')
        return self._lexicon.parse_value(self._next().text)

    def _bracketed(self, read: Callable[[], Expression]) -> Expression:
        self._closing_bracket()
        self._next()
        term = read()
        if not self._take(")"):
            raise self._out_of_place()
        return term

    def _closing_bracket(self) -> int:
        """Return how many tokens ahead the matching ")" is. The next token must be "("."""
        depth = 0
        for ahead, token in enumerate(self._tokens[self._at :]):
            depth += {"(": 1, ")": -1}.get(token.text, 0)
            if not depth:
                return ahead
        raise NotUnderstood('A closing parenthesis is missing. Add the ")".')

    def _is_an_operand(self, ahead: int) -> bool:
        return self._peek(ahead + 1).kind in ("arithmetic", "comparison")

    def _peek(self, ahead: int = 0) -> _Token:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else _END

    def _next(self) -> _Token:
        self._at += 1
        return self._peek(-1)

    def _take(self, *signs: str) -> str | None:
        return self._next().text if self._peek().text in signs else None

    def _out_of_place(self) -> NotUnderstood:
        return NotUnderstood(f"In {quoted(self._text)}, {quoted(self._peek().text)} is out of place.")


MAX_RULES = 200
MAX_VARIABLES = 16
_NAME = r"[a-z][a-z0-9_]*"
_LET = re.compile(r"(?i)let\s+(\S+?)\s*=\s*(.*)")
_ASSIGNMENT = re.compile(rf"(?i)\$?({_NAME})\s*([-+*/%]?)=\s*(.*)")
_VARIABLE = re.compile(rf"(?i)\$({_NAME})")
_LADDER = re.compile(r"(?i)ladder\b(.*)")
_RUNG = re.compile(r"\$?([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,9})")
_RESERVED = (*CONDITION_NAMES, *VALUE_NAMES, "comeout", "and", "or", "not", "else", "let", "stop")
_BET_WORDS = {spot.family for spot in SPOTS.values()}


class BadStrategy(ValueError):
    """A mistake in a strategy. The message names the line."""

    def __init__(self, mistake: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {mistake}" if line else mistake)
        self.line = line


def strategy_description(text: str) -> str:
    """Return a strategy's description, which is the comment on its first line."""
    first = text.lstrip().partition("\n")[0]
    return printable(first.lstrip("# ").strip()) if first.startswith("#") else ""


def parse_strategy(name: str, text: str, house: HouseRules, in_tournament: bool = False) -> Strategy:
    """Parse a strategy's text. Raise BadStrategy at the first mistake, or if it needs a tournament and has none."""
    parts = (whole.partition("#") for whole in text.split("\n"))
    lines = [(n, line.strip(), comment.strip()) for n, (line, _, comment) in enumerate(parts, 1) if line.strip()]
    variables: dict[str, Expression] = {}
    rules: list[StrategyRule] = []
    # Declarations are read first, so that a rule can come before the variables that it uses.
    for number, line, comment in sorted(lines, key=lambda each: not re.match(r"(?i)let\b", each[1])):
        try:
            if len(line) > LONGEST_CALL:
                raise NotUnderstood(f"This rule is over {LONGEST_CALL:,} characters long. Split it into shorter rules.")
            if re.match(r"(?i)let\b", line):
                variables |= _declaration(line, list(variables), house)
            else:
                rules.append(_rule(number, line, list(variables), house, not rules)._replace(comment=comment))
        except Refusal as mistake:
            raise BadStrategy(str(mistake), number) from None
        if len(rules) > MAX_RULES:
            raise BadStrategy(f"A strategy can have up to {MAX_RULES} rules. Combine or remove some.", number)
    if not rules:
        raise BadStrategy('This strategy has no rules. Add one, such as "come-out: pass to min".')
    strategy = Strategy(name, strategy_description(text), text, tuple(variables.items()), tuple(rules))
    if not in_tournament and strategy.needs_tournament:
        raise BadStrategy(
            "This strategy watches a tournament's leader or rolls left, so it can't be tested or played alone. "
            'To try it, run "craps --tournament 30 --with STRATEGY".'
        )
    return strategy


def _declaration(line: str, variables: Sequence[str], house: HouseRules) -> dict[str, Expression]:
    match = _LET.fullmatch(line)
    if not match or not re.fullmatch(_NAME, name := match[1].lower()):
        raise NotUnderstood(
            'Create a variable like this: "let hits = 0". '
            "Start its name with a letter, and use only letters, digits and underscores."
        )
    if name in variables:
        raise NotUnderstood(
            f'The variable {quoted(name)} already exists. To change it, use a rule such as "always: {name} = 0".'
        )
    if name in _RESERVED or name in _BET_WORDS:
        raise NotUnderstood(f'{quoted(name)} is already the name of a bet, a condition or a value. Try "my_{name}".')
    if len(variables) == MAX_VARIABLES:
        raise NotUnderstood(f"A strategy can have up to {MAX_VARIABLES} variables. Remove or reuse one.")
    return {name: _parse_expression(match[2], TermParser(house, variables))}


def _rule(number: int, line: str, variables: Sequence[str], house: HouseRules, is_first: bool) -> StrategyRule:
    when, colon, steps = line.partition(":")
    if not (colon and when.strip() and split_calls(steps)):
        raise NotUnderstood('A rule needs a condition, a colon and a bet, as in "come-out: pass to min".')
    condition, is_else = re.subn(r"(?i)^else\b\s*(if\b)?", "", when)
    if is_else and is_first:
        raise NotUnderstood('The first rule cannot start with "else". Add a rule above it, or remove "else".')
    test = _parse_condition(condition.strip() or "always", TermParser(house, variables))
    subjects = won_and_lost_conditions(test)
    parsed = tuple(_step(step, variables, house, subjects) for step in split_calls(steps))
    return StrategyRule(number, line, bool(is_else), _with_subjects(test, subjects), parsed)


def _step(text: str, variables: Sequence[str], house: HouseRules, subjects: tuple[GameCondition, ...]) -> RuleStep:
    if text.lower() == "stop":
        return StopStep()
    if match := _ASSIGNMENT.fullmatch(text):
        at = _variable(match[1], variables)
        term = _with_subjects(_parse_expression(match[3], TermParser(house, variables)), subjects)
        return Assignment(text, at, Operation(match[2], NamedValue("variable", at), term) if match[2] else term)
    names = dict.fromkeys(name.lower() for name in _VARIABLE.findall(text))
    call = BetStep(text, tuple((name, _variable(name, variables)) for name in names), subjects)
    if bare := next((word for word in re.findall(rf"(?<![$\w-]){_NAME}", text.lower()) if word in variables), None):
        try:
            parse_strategy_call(call, (1,) * len(names), house)
        except Refusal:
            raise NotUnderstood(f'To bet the amount in a variable, add a dollar sign: "${bare}".') from None
    is_said = _mentions(parse_strategy_call(call, (1,) * len(names), house), RelativeNumber.LAST)
    return call._replace(reads_last_number=is_said or any(fact.on for fact in subjects))


def _mentions(phrase: object, number: RelativeNumber) -> bool:
    return phrase is number or (isinstance(phrase, tuple) and any(_mentions(part, number) for part in phrase))


def _with_subjects(term: Expression, subjects: tuple[GameCondition, ...]) -> Expression:
    """Resolve the "it" in each `hits of it` to the bets that the rule's `won` conditions name."""
    if isinstance(term, Operation):
        return Operation(term.sign, _with_subjects(term.left, subjects), _with_subjects(term.right, subjects))
    if term != NamedValue("hits of it"):
        return term
    wins = [fact for fact in subjects if fact.name == "won"]
    if subjects and not wins:
        raise NotUnderstood(
            "The hit count of a bet is erased when it loses. "
            'Save the count on each win, as in "won place-6: n = hits of it".'
        )
    bets = tuple(bet for fact in wins for bet in fact.bets) or tuple(SPOTS)
    return NamedValue("hits of it", bets=bets, on=wins[0].on if len(wins) == 1 else None)


def _variable(name: str, variables: Sequence[str]) -> int:
    if name.lower() not in variables:
        hint = did_you_mean(name.lower(), variables, f'Create it on its own line, as in "let my_{name} = 0".')
        raise NotUnderstood(f"There is no variable named {quoted(name)}. {hint}")
    return variables.index(name.lower())


@lru_cache(maxsize=16384)
def parse_strategy_call(call: BetStep, values: tuple[int, ...], house: HouseRules) -> ParsedBetChanges:
    """Parse a bet in a strategy, such as "pass to $step", with `values` substituted for its variables.

    A negative value counts as zero. Raise a Refusal if the text is not a bet change.
    """
    dollars = {name: f"${max(value, 0)}" for (name, _), value in zip(call.variables, values, strict=True)}
    text, table = _VARIABLE.sub(lambda match: dollars[match[1].lower()], call.text), Table(house, Point(4))
    if ladder := _LADDER.fullmatch(text):
        return parsed_call_from_clause(BetAmountClause("to", IT_TARGET, None, rungs=parse_ladder_amounts(ladder[1])))
    with filter_refusal_suggestions(table, RecentRolls()):  # the suggestions in an error need some table
        phrase = parse_call_in_context(text, table, RecentRolls(), always_asks=True)
    if isinstance(phrase, ParsedTips):
        raise NotUnderstood(f"A strategy can't tip the crew. Remove {quoted(call.text)}.")
    if not isinstance(phrase, ParsedBetChanges):
        raise NotUnderstood(f"A strategy can only make or change bets. Remove {quoted(call.text)}.")
    if RemakeLostBets.OPENING_BETS in phrase.clauses:
        raise NotUnderstood('A strategy can\'t use "opening bets". Write out the bets, as in "inside to $44".')
    return phrase


def parse_ladder_amounts(text: str) -> tuple[Cents, ...]:
    """Parse a list of bet sizes to step through (a ladder), such as "18 30 42", or raise NotUnderstood."""
    if not _RUNG.search(text) or not re.fullmatch(r"(?:#(?:[\s,-]+|$))+", _RUNG.sub("#", text.strip())):
        raise NotUnderstood("A ladder needs a list of amounts in whole dollars, such as 18 30 42 60.")
    return tuple(int(rung.replace(",", "")) * DOLLAR for rung in _RUNG.findall(text))
