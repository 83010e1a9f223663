"""The parser of conditions and expressions. Every word counts."""

from collections.abc import Callable

from craps_tui.lab.language.lexicon import Lexicon, is_listed
from craps_tui.lab.language.syntax import Operation, Term
from craps_tui.lab.language.tokens import END, Token, tokens_of
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotUnderstood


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
