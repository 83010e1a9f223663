"""Reading conditions and expressions. Every word counts."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import reduce

from craps_tui.calls.grammar import named
from craps_tui.calls.meanings import settled
from craps_tui.calls.pointing import is_in_group
from craps_tui.calls.targets import Amount
from craps_tui.lab.language.syntax import LARGEST, VALUES, Fact, Operation, Term, Value
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import listed, quoted
from craps_tui.rules.refusal import NotUnderstood

CONDITIONS = ("always", "come-out", "point", "new shooter", "rolled", "won", "lost")
_COUNTED = ("come", "dont-come", "place", "buy", "lay")
_DEEPEST = 20
_COMPARISON = re.compile(r"<=|>=|!=|==|<|>|=")
_OPERATOR = re.compile(r"([+*/()]|(?<= )-(?= )|(?:^|(?<=[ (+*/]))-(?=[$\w(]))")
_HOW_TO_COUNT = 'To count, declare "let losses = 0", add a rule "lost field: losses += 1", and test "losses >= 3".'


class TermReader:
    def __init__(self, rules: HouseRules, variables: Sequence[str]) -> None:
        self._rules, self._variables = rules, variables

    def condition(self, text: str) -> Term:
        text = _tidy(text)
        return _joined("or", [_joined("and", map(self._simple, _split(each, "and"))) for each in _split(text, "or")])

    def _simple(self, text: str) -> Term:
        word, _, rest = text.partition(" ")
        if negations := re.match(r"(?:not\b ?)+", text):
            inner = self._simple(text[negations.end() :])
            return Operation("=", inner, False) if negations[0].count("not") % 2 else inner
        if text.startswith("(") and _closes_at(text) == len(text) - 1:
            return self.condition(text[1:-1])
        if sign := _COMPARISON.search(text):
            return self._comparison(
                text[: sign.start()].strip(), sign[0].replace("==", "="), text[sign.end() :].strip()
            )
        if text in ("always", "new shooter"):
            return True if text == "always" else Fact("new shooter")
        if text in ("come-out", "point"):
            return Fact("point", frozenset(self._rules.numbers if text == "point" else [0]))
        if word == "point":
            return Fact("point", _numbers(word, rest, self._rules.numbers))
        if word == "rolled":
            return Fact("rolled", _numbers(word, rest, TOTALS))
        if word in ("won", "lost"):
            return Fact("won" if word == "won" else "lost", bets=self._decided(word, rest))
        if text in (*VALUES, *self._variables) or self.bets(text):
            raise NotUnderstood(f'{quoted(text)} is a value. Compare it, as in "{text} > 0".')
        raise NotUnderstood(f"Unknown condition {quoted(text)}. {self._nearest(text)}")

    def _decided(self, word: str, text: str) -> tuple[BetId, ...]:
        if not (bets := self.bets(text)):
            if re.search(r"\b(times?|twice|thrice|\d+ ?x|row|running|straight|again)\b", text):
                raise NotUnderstood(
                    f'"{word}" sees only the latest roll, so it cannot say {quoted(text)}. {_HOW_TO_COUNT}'
                )
            raise NotUnderstood(f'After "{word}" comes one bet and no more, such as "place-6"; not {quoted(text)}.')
        travelled = (bet_on(bet, n) for bet in bets if bet in ("come", "dont-come") for n in self._rules.numbers)
        return (*bets, *filter(SPOTS.__contains__, travelled))

    def bets(self, text: str) -> tuple[BetId, ...]:
        """One bet, or a family such as `place`. None at all, if any word of the text is not part of the name."""
        match settled(named("bets", text, self._rules) or ()):
            case [target] if target.kind == "bet":
                return (target.name,)
            case [target] if target.kind == "odds" and target.name in ("pass", "dont-pass") and not target.number:
                return (f"{target.name}-odds",)
            case [target] if target.kind == "number" and isinstance(target.number, int):
                return (bet_on("place", target.number),)
            case [target] if target.kind == "group":
                return tuple(bet for bet, spot in SPOTS.items() if is_in_group(spot, target.name))
        return ()

    def _comparison(self, left: str, sign: str, right: str) -> Term:
        """Against a bet, `min` and the like are rounded up as that bet's amounts are."""
        for name, other, is_mirrored in ((left, right, False), (right, left, True)):
            is_a_figure = name.lstrip("-").isdecimal()
            if name in self._variables or name.endswith(" bets") or (is_a_figure and is_mirrored):
                continue
            bets, amount = self.bets(name), None if other in self._variables else _amount(other)
            if len(bets) == 1 and (amount or (is_a_figure and int(name) in self._rules.numbers)):
                stake = Value("stake", bets=bets)
                against = _as_for(bets, amount) if amount else self.expression(other)
                return Operation(sign, *((against, stake) if is_mirrored else (stake, against)))
        return Operation(sign, self.expression(left), self.expression(right))

    def expression(self, text: str) -> Term:
        pieces = [piece.strip() for piece in reversed(_OPERATOR.split(_tidy(text).replace("$-", "-"))) if piece.strip()]
        term = self._sum(pieces)
        if pieces:
            raise NotUnderstood(f"Cannot read {quoted(text)}: {quoted(pieces[-1])} is out of place.")
        return term

    def _sum(self, pieces: list[str], signs: tuple[str, str] = ("+", "-")) -> Term:
        """`pieces` are in reverse, and are used up."""

        def operand() -> Term:
            return self._factor(pieces) if "*" in signs else self._sum(pieces, ("*", "/"))

        term = operand()
        while pieces and pieces[-1] in signs:
            term = Operation(pieces.pop(), term, operand())
        return term

    def _factor(self, pieces: list[str]) -> Term:
        piece = pieces.pop() if pieces else ""
        if piece == "-":
            return Operation("-", 0, self._factor(pieces))
        if piece == "(":
            term = self._sum(pieces)
            if not pieces or pieces.pop() != ")":
                raise NotUnderstood('A bracket is not closed. Add the ")".')
            return term
        if piece in ("", ")", "+", "*", "/"):
            raise NotUnderstood('A number or a value is missing. Write it whole, as in "net / 10 + min".')
        return self._operand(piece)

    def _operand(self, text: str) -> Term:
        if text.removeprefix("$") in self._variables:
            return Value("variable", self._variables.index(text.removeprefix("$")))
        if text in VALUES:
            return Value(text)
        if text.endswith(" bets"):
            if (family := text.removesuffix(" bets")) not in _COUNTED:
                raise NotUnderstood(f'Count bets as in "come bets < 2". The kinds are {listed(_COUNTED)}.')
            on_numbers = (bet_on(family, number) for number in self._rules.numbers)
            return Value("count", bets=tuple(filter(SPOTS.__contains__, on_numbers)))
        if re.fullmatch(r"\$?[0-9,]{10,}", text) and not _amount(text):
            raise NotUnderstood(f"A number can be {LARGEST:,} at most. Use a smaller one.")
        if (amount := _amount(text)) and amount.measure != "units":
            return Operation("*", amount.size, Value("min")) if amount.measure == "minimums" else amount.size // DOLLAR
        if len(bets := self.bets(text)) > 1:
            raise NotUnderstood(f'Compare one bet, as in "{text} 6 < $30", or count them: "{text} bets < 2".')
        if bets:
            return Value("stake", bets=bets)
        if text.partition("-")[0] in (*self._variables, *VALUES):
            raise NotUnderstood(f'A minus between two things has spaces round it: "{text.replace("-", " - ")}".')
        raise NotUnderstood(f"Unknown value {quoted(text)}. {self._nearest(text)}")

    def _nearest(self, text: str) -> str:
        known = (*CONDITIONS, *VALUES, *self._variables, *(f"{family} bets" for family in _COUNTED))
        if near := get_close_matches(text[:40], known, 2, 0.6) or get_close_matches(text.split(" ")[0], known, 1, 0.7):
            return f"Did you mean {listed(map(quoted, near), 'or')}?"
        return f'Conditions are {listed(CONDITIONS)}. Values are {listed(VALUES)}, and what "let" declares.'


def _tidy(text: str) -> str:
    text = " ".join(re.sub("['’]", "", text.lower()).replace("≤", "<=").replace("≥", ">=").replace("−", "-").split())
    if max(text.count("("), text.count("-") // 5) > _DEEPEST or len(re.findall(r"[-+*/]|\b(?:and|or)\b", text)) > 150:
        raise NotUnderstood("That is too much for one line. Work part of it out in a variable.")
    return re.sub(r"\bcome ?out\b", "come-out", text).replace("dont come", "dont-come").replace("c and e", "c-and-e")


def _closes_at(text: str) -> int:
    return next((at for at in range(len(text)) if text.count("(", 0, at + 1) == text.count(")", 0, at + 1)), -1)


def _split(text: str, word: str) -> Iterator[str]:
    """At each `and` or `or` that is outside brackets, and is not in a list such as "point 6 or 8"."""
    start = 0
    for match in re.finditer(rf" {word} ", text):
        before, after = text[: match.start()], text[match.end() :]
        lists = re.search(r"\b(point|rolled)([ ,]+(\d+|and|or))*,?$", before) and re.match(
            r"\d+(?![\d ]*[-<>=!+*/])\b", after
        )
        if before.count("(") == before.count(")") and not lists:
            yield text[start : match.start()]
            start = match.end()
    yield text[start:]


def _joined(sign: str, terms: Iterator[Term] | list[Term]) -> Term:
    return reduce(lambda left, right: Operation(sign, left, right), terms)


def _numbers(word: str, text: str, allowed: Sequence[int]) -> frozenset[int]:
    said = [each for each in re.split(r"[ ,]+", text) if each not in ("", "and", "or")]
    if not said or not set(said) <= set(map(str, allowed)):
        raise NotUnderstood(f'After "{word}" come numbers: {listed(allowed, "or")}.')
    return frozenset(map(int, said))


def _amount(text: str) -> Amount | None:
    """An amount as a call would have it: `$30`, `2 min`, `a quarter`."""
    amount: Amount | None = named("amount", text, HouseRules())
    return amount


def _as_for(bets: tuple[BetId, ...], amount: Amount) -> Term:
    return amount.size // DOLLAR if amount.measure == "cents" else Value("amount", bets=bets, amount=amount)
