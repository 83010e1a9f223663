"""The form of call that puts money on: "10 pass", "press 6 by $6", "$44 inside", "lay the 10 to win $20"."""

from itertools import pairwise

from craps_tui.calls.naming import read_targets, split_amount
from craps_tui.calls.phrases import Amount, Manner, Spread, Stake, Target
from craps_tui.calls.tokens import NAMES, NUMBERS, has, meanings
from craps_tui.calls.vocabulary import PROP_ON, SHARED, Token
from craps_tui.rules.catalogue import SPOTS, bet_on
from craps_tui.rules.dice import BOX_NUMBERS, HARD_NUMBERS, TOTALS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import Ambiguous, NotUnderstood

_HARDWAYS = tuple(Target("bet", bet_on("hard", n)) for n in HARD_NUMBERS)
_MANNERS: dict[str, Manner] = {"make": "to", "bring": "to", "press": "press", "parlay": "parlay"}
_MANNERS |= {"half press": "half press", "halve": "halve", "restore": "restore"}
_SIZED_BY_THE_TABLE = ("parlay", "half press", "halve")
_ONE_EACH = 'Give each bet its own call and amount, as in "pass $10 + field $5".'


def read_stake(tokens: list[Token], rules: HouseRules) -> Stake | Spread:
    if has(tokens, "keep"):
        raise Ambiguous('Say "same bet" to leave things as they are, or "make the 6 $12" for a new total.')
    tokens = _hop_first(_hard_hop(_double_as_press(tokens)))
    manner = _manner(tokens)
    amount, before, after = split_amount(tokens, rules)
    rest = before + after
    targets = read_targets(rest, rules) or _implied(tokens, manner, amount)
    if not targets:
        raise NotUnderstood('Which bet? Name one, as in "pass $10", "press 6" or "down field".')
    if amount is None and manner in ("to", "to-win", "less"):
        raise NotUnderstood('To what amount? Say "place 6 to $30".')
    if amount is None and manner == "add" and Target("it") in targets:
        raise Ambiguous('What about it? Say "press it", "take it down" or "same bet".')
    if amount and manner in _SIZED_BY_THE_TABLE:
        raise Ambiguous('A parlay adds what the bet has just won. To add an amount, say "press 6 by $6".')
    amid_the_bets = has(before, *NUMBERS, "bet", "and") and (has(after, "and") or before[-1].kind == "and")
    if amount and len(targets) > 1 and amid_the_bets:
        raise Ambiguous(f"Which bets is that amount for? {_ONE_EACH}")
    if manner not in (*_SIZED_BY_THE_TABLE, "press", "restore") or amount:
        _check_numbers(tokens, rest, targets)
    if manner == "add":
        _check_bare_numbers(tokens, targets, amount)
    return _group_bet(rest, targets, amount, manner) or Stake(manner, targets, amount)


def _implied(tokens: list[Token], manner: Manner, amount: Amount | None) -> tuple[Target, ...]:
    """ "Press", "half press" and "go to 60" are about the bet that has just won."""
    if manner == "to" and tokens[-1].kind in NUMBERS and tokens[-1].number in BOX_NUMBERS:
        raise Ambiguous(f'Say "go to ${tokens[-1].number}" for an amount, or "move 6 to 8" for a number.')
    return (
        (Target("it"),) if manner in ("press", "parlay", "half press", "restore") or (amount and manner == "to") else ()
    )


def is_lowering(tokens: list[Token]) -> bool:
    """Whether the call says by or to how much: "6 down a unit", "reduce 6 to $6", "take $6 off the 8"."""
    verbs = meanings(tokens, "order")
    if verbs == {"off"}:
        return [token.kind for token in tokens[:3]] == ["take", "amount", "order"]
    in_units = any(token.amount and token.amount.measure == "units" for token in tokens)
    return verbs <= {"down"} and (in_units or has(tokens, "to", "for"))


def _double_as_press(tokens: list[Token]) -> list[Token]:
    """ "double the 6" is a press, but "double odds" is an amount."""
    is_odds = any(token.kind == "odds" or (token.kind == "bet" and SPOTS[token.name].flat) for token in tokens)
    doubles = len(tokens) > 1 and tokens[0].amount == Amount("times", 2) and not is_odds
    return [Token("manner", "press"), *tokens[1:]] if doubles else tokens


def _hard_hop(tokens: list[Token]) -> list[Token]:
    """ "hard 8 on the hop" is "4 4 on the hop"."""
    is_one_hop = Token("family", "hop") in tokens and not has(tokens, "and")
    for at, (name, number) in enumerate(pairwise(tokens)):
        if is_one_hop and name == Token("family", "hard") and number.number in HARD_NUMBERS:
            return [*tokens[:at], *[Token("number", number=number.number // 2)] * 2, *tokens[at + 2 :]]
    return tokens


def _hop_first(tokens: list[Token]) -> list[Token]:
    """ "5 4 on the hop" is "hop 5 4"."""
    at = next((at for at, token in enumerate(tokens) if token == Token("family", "hop")), 0)
    faces = tokens[max(at - 2, 0) : at]
    if len(faces) < 2 or not all(token.kind in NUMBERS for token in faces):
        return tokens
    return [*tokens[: at - 2], tokens[at], *faces, *tokens[at + 1 :]]


def _manner(tokens: list[Token]) -> Manner:
    said, to = meanings(tokens, "manner"), meanings(tokens, "to")
    if len(to) > 1 or len(said) > 1 or (said == {"parlay"} and to):
        raise Ambiguous('Say one thing at a time, such as "press 6 by $6" or "press 6 to $30".')
    if to:
        return "to-win" if to == {"to-win"} else "to"
    if "reduce" in said or has(tokens, "order"):
        if not is_lowering(tokens):
            raise Ambiguous('Say "reduce 6 to $12" for the total, or "reduce 6 by $12".')
        return "less"
    return _MANNERS[said.pop()] if said else "add"


def _check_numbers(tokens: list[Token], rest: list[Token], targets: tuple[Target, ...]) -> None:
    """Beside a named bet, every other number must belong to a name, or it may be a second amount."""
    names = [token for token in rest if token.kind in NAMES]
    if not names or all(target.kind == "odds" for target in targets):
        return
    if len(targets) > 1 and len(names) > 1:
        if not has(rest, "and"):
            raise Ambiguous(f"That names two bets. {_ONE_EACH}")
        if any(first.kind in NUMBERS and second.kind in NUMBERS for first, second in pairwise(tokens)):
            raise Ambiguous(f"Which number is for which bet? {_ONE_EACH}")
    owner = None
    for token in rest:
        if token.kind in NAMES or (token.kind == "and" and owner and not owner.number):
            owner = token if token.kind == "family" else None
        elif token.kind in NUMBERS and owner:
            owner = owner._replace(number=token.number)
        elif token.kind in NUMBERS and not (token.kind == "spelled" and token.number in PROP_ON and has(rest, "and")):
            raise Ambiguous(f"What is the {token.number} for? {_ONE_EACH}")


def _check_bare_numbers(tokens: list[Token], targets: tuple[Target, ...], amount: Amount | None) -> None:
    """A bare number is a Place bet only where it can be nothing else."""
    bare = [target.number for target in targets if target.kind == "number"]
    if [token.kind for token in tokens] == ["number", "number"]:
        first, second = (token.number for token in tokens)
        if first in TOTALS and second in TOTALS and first != second:
            raise Ambiguous(f'Which is the amount? Say "${second} on the {first}" or "${first} on the {second}".')
    if bare and amount is None:
        raise Ambiguous(f'Say "place {listed(bare)}", or name a bet and its amount, as in "pass $10".')
    if both := [number for number in bare if number in PROP_ON]:
        raise Ambiguous(f'Say "place {both[0]}" for the box number, or name the one-roll bet, such as "yo" or "aces".')


def _group_bet(
    rest: list[Token], targets: tuple[Target, ...], amount: Amount | None, manner: Manner
) -> Stake | Spread | None:
    """ "$32 across", "three-way craps $3", "$2 all the hardways"."""
    groups = [target.name for target in targets if target.kind == "group"]
    makes_bets, each = manner in ("add", "to"), has(rest, "each")
    if not groups or not (makes_bets or (amount and amount.measure == "cents" and not each)):
        return None
    if len(targets) > 1:
        raise Ambiguous('Give a group its own call, as in "$44 inside + field $5".')
    [name] = groups
    if name in SHARED and each:
        return Stake(manner, tuple(Target("bet", bet) for bet in SHARED[name]), amount, shorthand=True)
    if name in SHARED and manner != "to-win":
        return Spread(manner, name, SHARED[name], amount)
    if not makes_bets:
        raise Ambiguous('Is that amount for each bet? If so, say "each".')
    if name == "hardways" and not each and amount and amount.size % (len(_HARDWAYS) * DOLLAR) == 0 < amount.size:
        whole, share = dollars(amount.size), dollars(amount.size // len(_HARDWAYS))
        raise Ambiguous(f'Say "{whole} each hardways", or "{share} each hardways" for {whole} in all.')
    if name in ("hardways", "every hardway"):
        return Stake(manner, _HARDWAYS, amount, shorthand=True)
    if manner == "to":
        return None
    example = {"hop": "hop 3 2 $1", "props": "yo $1", "all": "$32 across"}.get(name, f"{name} 6 $30")
    raise NotUnderstood(f'Which number or bet? Say "{example}".')
