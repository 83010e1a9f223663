"""The grammar of calls: one small rule for each form, tried in order."""

from collections.abc import Callable, Iterator

from craps_tui.calls.naming import read_targets, split_amount
from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Idiom,
    Instruction,
    Manner,
    Move,
    Phrase,
    Request,
    Spread,
    Stake,
    Target,
)
from craps_tui.calls.tokens import NUMBERS, tokenize
from craps_tui.calls.vocabulary import NUMBER_GROUPS, Token
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.dice import FACES, HARD_NUMBERS, TOTALS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.refusal import Ambiguous, NotUnderstood

LONGEST_CALL = 1000

_SHARED = {name: tuple(f"place-{n}" for n in numbers) for name, numbers in NUMBER_GROUPS.items()} | {
    "three-way craps": ("two", "three", "twelve"),
    "sevens": ("hop-1-6", "hop-2-5", "hop-3-4"),
}
_HARDWAYS = tuple(Target("bet", f"hard-{n}") for n in HARD_NUMBERS)
_WHICH_BET = 'Which bet? Name one, as in "pass $10", "press 6" or "down field".'


def split_calls(line: str) -> list[str]:
    """The calls on one line, without its comment."""
    return [call.strip() for call in line.partition("#")[0].split(";") if call.strip()]


def parse(text: str, rules: HouseRules) -> Phrase:
    """Read one call. The rules say which numbers are box numbers, and so which are amounts."""
    if len(text) > LONGEST_CALL:
        raise NotUnderstood(f"A call can be {LONGEST_CALL:,} characters at most. Split it into shorter ones.")
    whole = tokenize(text.replace("+", " "))
    if phrase := _roll(whole) or _rebuy(whole) or _request(whole):
        return phrase
    parts = [tokenize(part) for part in text.split("+")] if "+" in text else [whole]
    return Clauses(tuple(_clause(tokens, rules) for part in parts for tokens in _sentences(part)))


def _names(tokens: list[Token], kind: str) -> list[str]:
    return [token.name for token in tokens if token.kind == kind]


def _has(tokens: list[Token], *kinds: str) -> bool:
    return any(token.kind in kinds for token in tokens)


def _roll(tokens: list[Token]) -> Roll | None:
    if tokens[:1] != [Token("call", "roll")] or len(tokens) == 1:
        return None
    faces = [token.number if token.kind in NUMBERS else 0 for token in tokens[1:] if token.kind != "and"]
    if len(faces) != 2 or not all(face in FACES for face in faces):
        raise NotUnderstood('A throw is two faces from 1 to 6. Say "roll 3 4", or just "roll".')
    return Roll(Throw(*faces))


def _rebuy(tokens: list[Token]) -> BuyIn | None:
    if Token("call", "rebuy") not in tokens:
        return None
    match [token for token in tokens if token.kind != "for" and token.name != "rebuy"]:
        case []:
            return BuyIn(None)
        case [Token(amount=Amount("cents", size))]:
            return BuyIn(size)
        case [token] if token.kind in NUMBERS:
            return BuyIn(token.number * DOLLAR)
    raise NotUnderstood('Say "rebuy $500", or just "rebuy" for your starting bankroll.')


def _request(tokens: list[Token]) -> Request | None:
    is_request = len(tokens) == 1 and tokens[0].kind == "call" and tokens[0].name in set(Request)
    return Request(tokens[0].name) if is_request else None


def _sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split "$10 pass and $5 field" where a second amount begins."""
    start = 0
    for at, token in enumerate(tokens[:-1]):
        if token.kind == "and" and tokens[at + 1].kind == "amount" == tokens[start].kind:
            yield tokens[start:at]
            start = at + 1
    yield tokens[start:]


def _clause(tokens: list[Token], rules: HouseRules) -> Clause:
    return next((clause for form in _FORMS if (clause := form(tokens, rules))), None) or _stake(tokens, rules)


def _idiom(tokens: list[Token], rules: HouseRules) -> Idiom | None:
    calls = [name for name in _names(tokens, "call") if name != "move"]
    if calls and (len(tokens) > 1 or calls[0] not in set(Idiom)):
        raise NotUnderstood(f'Say "{calls[0]}" on its own. A ";" separates calls.')
    return Idiom(calls[0]) if calls else None


def _move(tokens: list[Token], rules: HouseRules) -> Move | None:
    if not _has(tokens, "call"):
        return None
    match [token for token in tokens if token.name not in ("move", "place")]:
        case [source, Token("to", "to"), destination]:
            first, second = (_place_number(token) for token in (source, destination))
            if first in rules.numbers and second in rules.numbers and first != second:
                return Move(first, second)
    raise NotUnderstood('Move a Place bet from one box number to another: "move 6 to 8".')


def _place_number(token: Token) -> int:
    return (SPOTS[token.name].number or 0) if token.name.startswith("place-") else token.number


def _instruction(tokens: list[Token], rules: HouseRules) -> Instruction | None:
    """ "down 6", "6 and 8 off", "odds working", "on place-8"."""
    verbs = set(_names(tokens, "order")) or ({"on"} if _on_is_the_verb(tokens, rules) else set())
    if not verbs or (verbs == {"down"} and _is_lowering(tokens)):
        return None
    if verbs == {"off"} and _has(tokens, "take"):
        raise Ambiguous('Say "down" to get the chips back, or "off" to leave the bet up but not working.')
    if len(verbs) > 1 or _has(tokens, "amount", "to", "for", "manner"):
        raise Ambiguous('Say one thing at a time: "place 6 $12 + working 6". To lower a bet: "place 6 to $6".')
    targets = read_targets(tokens, rules)
    if not targets and _names(tokens, "order") and _has(tokens, "on"):
        raise NotUnderstood(_WHICH_BET)
    if not targets:
        verb = verbs.pop()
        raise NotUnderstood(f'Which bets? Say "{verb} 6", "{verb} odds" or "{verb} all".')
    return Instruction(verbs.pop(), targets)  # type: ignore[arg-type]


def _is_lowering(tokens: list[Token]) -> bool:
    return _has(tokens, "to") or any(token.amount and token.amount.measure == "units" for token in tokens)


def _on_is_the_verb(tokens: list[Token], rules: HouseRules) -> bool:
    """`on` is padding in a call that has an amount."""
    if not tokens or "on" not in (tokens[0].kind, tokens[-1].kind) or _has(tokens, "amount", "for", "to", "manner"):
        return False
    numbers = [token.number for token in tokens if token.kind in NUMBERS]
    named = any(token.kind in ("bet", "group") or token.name in ("come", "dont-come") for token in tokens)
    return all(number in rules.numbers for number in numbers) and not (numbers and named and not _has(tokens, "and"))


def _stake(tokens: list[Token], rules: HouseRules) -> Stake | Spread:
    """Any call that puts money on: "10 pass", "press 6 by $6", "$44 inside", "lay the 10 to win $20"."""
    if tokens and tokens[0].amount == Amount("times", 2) and not _has(tokens, "odds") and len(tokens) > 1:
        is_odds = any(token.kind == "bet" and SPOTS[token.name].flat for token in tokens)
        tokens = tokens if is_odds else [Token("manner", "press"), *tokens[1:]]  # "double the 6"
    manner = _manner(tokens)
    amount, rest = split_amount(tokens, rules)
    targets = read_targets(rest, rules) or ((Target("it"),) if manner in ("press", "parlay") else ())
    if not targets:
        raise NotUnderstood(_WHICH_BET)
    if amount is None and manner in ("to", "to-win", "less"):
        raise NotUnderstood('To what amount? Say "place 6 to $30".')
    if amount and manner == "parlay":
        raise Ambiguous('A parlay adds what the bet has just won. To add an amount, say "press 6 by $6".')
    if manner not in ("add", "to"):
        return Stake(manner, targets, amount)
    _check_one_meaning(tokens, rest, targets, amount, manner, rules)
    return _group_bet(rest, targets, amount, manner) or Stake(manner, targets, amount)


def _manner(tokens: list[Token]) -> Manner:
    said, to = set(_names(tokens, "manner")), set(_names(tokens, "to"))
    lowers = "reduce" in said or _has(tokens, "order")
    if len(to) > 1 or len(said) > 1 or (said == {"parlay"} and to):
        raise Ambiguous('Say one thing at a time, such as "press 6 by $6" or "press 6 to $30".')
    if to:
        return "to-win" if to == {"to-win"} else "to"
    if lowers and not (_has(tokens, "for") or _is_lowering(tokens)):
        raise Ambiguous('Say "reduce 6 to $12" for the total, or "reduce 6 by $12".')
    if lowers:
        return "less"
    manners: dict[str, Manner] = {"make": "to", "press": "press", "parlay": "parlay"}
    return manners[said.pop()] if said else "add"


def _check_one_meaning(
    tokens: list[Token],
    rest: list[Token],
    targets: tuple[Target, ...],
    amount: Amount | None,
    manner: Manner,
    rules: HouseRules,
) -> None:
    """A bare number is a Place bet only where it can be nothing else."""
    bare = [target.number for target in targets if target.kind == "number"]
    names = [token for token in rest if token.kind in ("bet", "family", "odds", "group")]
    if len(names) > 1 and len(targets) > 1 and not _has(rest, "and"):
        raise Ambiguous('That names two bets. Join them with "and", or give each its own call.')
    if manner == "add" and not names and len(tokens) == 2 and all(t.kind == "number" for t in tokens):
        first, second = (token.number for token in tokens)
        if first in TOTALS and second in TOTALS and first != second:
            raise Ambiguous(f'Which is the amount? Say "${second} on the {first}" or "${first} on the {second}".')
    loose = [token for token in rest if token.kind in NUMBERS]
    if names and loose and not _has(rest, "and", "family", "odds"):
        raise Ambiguous(f'What is the {loose[0].number} for? Give each bet its own call, as in "pass $10".')
    if bare and manner == "add" and (amount is None or (names and not _has(rest, "and"))):
        raise Ambiguous(f'Say "place {bare[0]}" to bet that number, or name a bet for the amount: "pass ${bare[0]}".')
    if manner == "add" and (both := [n for n in bare if n in (2, 3, 11, 12)]):
        raise Ambiguous(f'Say "place {both[0]}" for the box number, or name the one-roll bet, such as "yo" or "aces".')


def _group_bet(
    rest: list[Token], targets: tuple[Target, ...], amount: Amount | None, manner: Manner
) -> Stake | Spread | None:
    """ "$32 across", "three-way craps $3", "$2 all the hardways"."""
    groups = [target.name for target in targets if target.kind == "group"]
    if not groups:
        return None
    name, each = groups[0], _has(rest, "each")
    if len(targets) > 1:
        raise Ambiguous('Give a group its own call, as in "$44 inside + field $5".')
    if name in _SHARED and each:
        return Stake(manner, tuple(Target("bet", bet) for bet in _SHARED[name]), amount, shorthand=True)
    if name in _SHARED:
        return Spread(name, _SHARED[name], amount, manner == "to")
    if name == "hardways" and not each and amount and amount.size % (len(_HARDWAYS) * DOLLAR) == 0 < amount.size:
        whole, share = dollars(amount.size), dollars(amount.size // len(_HARDWAYS))
        raise Ambiguous(f'Say "{whole} each hardways", or "{share} each hardways" for {whole} in all.')
    if name in ("hardways", "every hardway"):
        return Stake(manner, _HARDWAYS, amount, shorthand=True)
    if manner == "to":
        return None
    example = {"hop": "hop 3 2 $1", "props": "yo $1", "all": "$32 across"}.get(name, f"{name} 6 $30")
    raise NotUnderstood(f'Which number or bet? Say "{example}".')


_FORMS: tuple[Callable[[list[Token], HouseRules], Clause | None], ...] = (_idiom, _move, _instruction)
