"""Reading which bets a call names, and which of its numbers is the amount."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from craps_tui.calls.phrases import Amount, Target, TargetKind
from craps_tui.calls.tokens import NAMES, NUMBERS, meanings
from craps_tui.calls.vocabulary import PROP_ON, SHARED, Token, hop_group
from craps_tui.rules.catalogue import SPOTS, bet_on
from craps_tui.rules.dice import FACES, TOTALS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import counted, listed
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood

_COMPLETE = ("come", "dont-come")  # families that are also a bet without a number
_SIDE_FAMILIES = tuple({spot.family for spot in SPOTS.values() if spot.side_bet})
_GROUPS = ("place", "buy", "lay", "lose", "big", "hard", "hop", *_SIDE_FAMILIES)
_SIDES = {"pass": "pass", "dont-pass": "dont-pass", "come": "come", "dont-come": "dont-come", "all": "all"}
_TOTAL_OF = {bet: total for total, bet in PROP_ON.items()}


def numbers_for(family: str, rules: HouseRules) -> list[int]:
    """The numbers that can follow this family's name."""
    if family in ("hard", "big", "horn-high", *_SIDE_FAMILIES):
        return [n for n in TOTALS if bet_on(family, n) in SPOTS]
    return list(rules.numbers)


def split_amount(tokens: list[Token], rules: HouseRules) -> tuple[Amount | None, list[Token], list[Token]]:
    """A call's amount, what comes before it and what comes after."""
    marked = [at for at, token in enumerate(tokens) if token.kind == "amount" or _is_marked(tokens, at)]
    if len(marked) > 1:
        raise Ambiguous('That has two amounts. Give each bet its own call: "pass $10 + field $5".')
    at = marked[0] if marked else _unmarked_amount(tokens, rules)
    if at is None:
        return None, tokens, []
    return tokens[at].amount or Amount("cents", tokens[at].number * DOLLAR), tokens[:at], tokens[at + 1 :]


def _is_marked(tokens: list[Token], at: int) -> bool:
    after_marker = at > 0 and tokens[at - 1].kind in ("for", "to")
    before_each = at == len(tokens) - 2 and tokens[-1].kind == "each" and at > 0 and tokens[at - 1].kind != "and"
    return tokens[at].kind in NUMBERS and (after_marker or before_each)


def _unmarked_amount(tokens: list[Token], rules: HouseRules) -> int | None:
    places = [at for at, token in enumerate(tokens) if token.kind in (*NUMBERS, *NAMES, "and", "on")]
    said = [tokens[at] for at in places]
    if len(said) < 2:
        return None
    leads = said[0].kind in NUMBERS and said[1].kind in (*NAMES, "on")
    if leads or (said[0].kind == "number" and said[0].number > max(TOTALS) and said[1].kind != "and"):
        return places[0]
    for at, (first, second) in enumerate(pairwise(said[:-1])):
        if first.kind in NUMBERS and second.kind == "on" and said[at + 2].kind in (*NUMBERS, *NAMES):
            return places[at]  # "place 12 on the 6"
    for at, (name, number, odds) in enumerate(zip(said, said[1:], said[2:], strict=False), 1):
        if number.kind in NUMBERS and odds.kind == "odds" and name.name not in _COMPLETE:
            return places[at]  # "lay 30 odds"
    if said[-1].kind in NUMBERS and said[-2].kind != "and" and _ends_in_amount(said, meanings(tokens, "manner"), rules):
        return places[-1]
    if len(said) == 2 and said[0].kind == "number" and _is_prop_word(said[1]):
        return places[0]
    return None


def _is_prop_word(token: Token) -> bool:
    return token.kind == "spelled" and token.number in PROP_ON


def _ends_in_amount(said: list[Token], verbs: set[str], rules: HouseRules) -> bool:
    """Whether a call's last number is its amount. It is ambiguous if it could be one more number for the bet."""
    start = max((at for at, token in enumerate(said) if token.kind in NAMES), default=-1)
    name = said[start] if start >= 0 else Token("")
    *others, last = [token.number for token in said[start + 1 :] if token.kind in NUMBERS]
    if said[-2].kind == "on" and not others and (name.kind == "bet" or name.name in _COMPLETE):
        raise Ambiguous(f'Is {last} the amount? If so, say "${last}".')
    if "press" in verbs and said[-1].kind == "spelled" and last <= 3 and (others or name.kind):
        raise Ambiguous(f'Say "{counted(last, "unit")}" or "${last}".')
    if not name.kind:
        if _is_prop_word(said[0]) != _is_prop_word(said[-1]) and "number" in (said[0].kind, said[-1].kind):
            return _is_prop_word(said[0])
    elif name.kind not in ("family", "odds") and not (name.name == "all" and said[0].kind == "odds"):
        return True
    if name.name == "hop":
        return len(others) == 2 or (len(others) == 1 and others[0] not in FACES)
    if not others:
        if name.kind == "odds" and said[-2].kind == "on" and last in rules.numbers:
            raise Ambiguous(f'Say "odds on the {last} $20" or "odds on the {last} max"; or "odds ${last}" for dollars.')
        return name.kind != "family" or name.name in _COMPLETE
    if {*others, last} <= set(numbers_for(name.name, rules)) and last not in others:
        family = name.name.replace("-", " ") if name.kind == "family" else name.kind
        word = " ".join(filter(None, (*verbs, family))) or "place"
        raise Ambiguous(
            f'Say "{word} {listed(others)} ${last}", or "{word} {listed([*others, last])}" '
            f"for {'both' if len(others) == 1 else 'all those'} numbers."
        )
    return True


def read_targets(tokens: list[Token], rules: HouseRules) -> tuple[Target, ...]:
    """The bets named by what is left of a call once its verb and its amount are out."""
    said = [token for token in tokens if token.kind in (*NAMES, *NUMBERS, "and")]
    if len(said) > 1 and said[0].name == "put" and said[1].kind in NAMES:
        said = said[1:]  # "put $10 on the field"
    if len(said) > 1 and said[0].name == "place" and said[1].kind in NAMES and said[1].kind != "odds":
        said = said[1:]  # "place the inside", "place $10 on the pass line"
    if len(said) > 1 and said[0].name == "all" and said[1].kind in ("family", "group"):
        said = said[1:]  # "all my place bets"
    if odds := _odds_targets(said):
        return odds
    return tuple(dict.fromkeys(target for run in _runs(said) for target in _run_targets(run, rules)))


def _odds_targets(said: list[Token]) -> tuple[Target, ...]:
    """Odds are named in any order: "come odds 5", "odds on the come 5", "odds all"."""
    odds = [token for token in said if token.kind == "odds"]
    sides = [token.name for token in said if token.kind in NAMES and token.kind != "odds"]
    laid = "lay" in sides
    if laid:
        sides.remove("lay")  # "lay full odds"
    if len(odds) != 1 or len(sides) > 1 or (sides and sides[0] not in _SIDES):
        return ()
    if any(first.kind == "and" and second.kind in NAMES for first, second in pairwise(said)):
        return ()
    side = _SIDES[sides[0]] if sides else ""
    if laid or odds[0].name:
        if side in ("pass", "come"):
            raise Ambiguous('Odds are laid with a Don\'t bet. Say "odds" to take them, or "lay odds" alone.')
        side = side if side.startswith("dont") else f"dont{'-all' if side else ''}"
    numbers = [token.number for token in said if token.kind in NUMBERS]
    return tuple(Target("odds", side, number) for number in dict.fromkeys(numbers)) or (Target("odds", side),)


def _runs(said: list[Token]) -> Iterator[list[Token]]:
    """Each family with the numbers that follow it; anything else on its own."""
    run: list[Token] = []
    for token in said:
        high = len(run) == 1 and run[0].name == "horn-high" and token.name in _TOTAL_OF
        if high:
            run.append(Token("number", number=_TOTAL_OF[token.name]))
        elif run and run[0].kind == "family" and token.kind in NUMBERS:
            run.append(token)
        elif token.kind == "and" and len(run) == 1:
            yield run
            run = []
        elif token.kind != "and":
            if run:
                yield run
            run = [token]
    if run:
        yield run


def _run_targets(run: list[Token], rules: HouseRules) -> Iterator[Target]:
    head, numbers = run[0], [token.number for token in run[1:]]
    if head.kind in NUMBERS:
        yield _bare_number(head, rules)
    elif head.kind != "family":
        yield Target(cast(TargetKind, head.kind), head.name)
    elif head.name == "hop" and numbers:
        yield _hop(numbers)
    elif numbers:
        yield from (Target("bet", _numbered(head.name, number, rules)) for number in numbers)
    elif head.name in _COMPLETE:
        yield Target("bet", head.name)
    elif head.name in _GROUPS:
        yield Target("group", head.name)
    else:
        word = head.name.replace("-", " ")
        raise NotUnderstood(f'Which number? Say "{word} {numbers_for(head.name, rules)[0]}".')


def _bare_number(token: Token, rules: HouseRules) -> Target:
    if token.number in PROP_ON and (token.kind == "spelled" or token.number not in rules.numbers):
        return Target("bet", PROP_ON[token.number])
    if token.number not in rules.numbers:
        raise NotUnderstood(f'Which bet is the {token.number} for? Say "pass ${token.number}" or "place 6 $12".')
    return Target("number", number=token.number)


def _numbered(family: str, number: int, rules: HouseRules) -> str:
    choices = numbers_for(family, rules)
    of_ids = "come" if family == "put" else family
    bet = bet_on(of_ids, number)
    if number not in choices or bet not in SPOTS:
        word = family.replace("-", " ")
        choices = [n for n in choices if bet_on(of_ids, n) in SPOTS]
        raise NotAllowed(f'There is no "{word} {number}" here. After "{word}" say {listed(choices, "or")}.')
    return bet


def _hop(numbers: list[int]) -> Target:
    if len(numbers) == 1 and hop_group(numbers[0]) in SHARED:
        return Target("group", hop_group(numbers[0]))
    if len(numbers) != 2 or not all(number in FACES for number in numbers):
        raise NotUnderstood('A hop is two faces from 1 to 6. Say "hop 3 2 $1", or "hop the sevens $3".')
    return Target("bet", bet_on("hop", *sorted(numbers)))
