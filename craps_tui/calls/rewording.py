"""Words that have two meanings, settled by the rest of their sentence. The grammar sees only the plain form."""

from collections.abc import Callable
from itertools import pairwise

from craps_tui.calls.phrases import Amount
from craps_tui.calls.tokens import NAMES, NUMBERS, has, meanings
from craps_tui.calls.vocabulary import CHIP_NAMES, Token, hop_group
from craps_tui.rules.dice import BOX_NUMBERS, HARD_NUMBERS
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import Ambiguous, NotUnderstood

Tokens = list[Token]
_LAY, _HOP, _UP = Token("family", "lay"), Token("family", "hop"), Token("manner", "press", 1)


def reworded(said: Tokens) -> Tokens:
    tokens = [token for token in said if token.kind != "padding"]
    for step in _STEPS:
        tokens = step(tokens)
    return tokens


def _swapped(tokens: Tokens, kind: str, *meaning: Token) -> Tokens:
    return [new for token in tokens for new in (meaning if token.kind == kind else [token])]


def _dont(tokens: Tokens) -> Tokens:
    """ "Don't press" names no Don't bet."""
    match tokens:
        case [Token("bet", "dont-pass", 1), Token("manner" | "take" | "pick", number=0), *_]:
            raise Ambiguous('Say "same bet" to leave things as they are, or "press dont-pass" for that bet.')
    return tokens


def _pick_up(tokens: Tokens) -> Tokens:
    """ "Pick up my don't", "pick it up" and "take back the 6" all take a bet down."""
    if has(tokens, "pick") or (has(tokens, "take") and has(tokens, "back") and _UP not in tokens):
        return [Token("order", "down"), *(t for t in tokens if t != _UP and t.kind not in ("pick", "back", "take"))]
    return tokens


def _back(tokens: Tokens) -> Tokens:
    """Putting a bet back restores it. Backing one up takes odds: full odds, unless an amount is said."""
    if not has(tokens, "back"):
        return tokens
    rest = [token for token in tokens if token != _UP and token.kind != "back"]
    if has(tokens, "put"):
        return _swapped(rest, "put", Token("manner", "restore"))
    if tokens[0].kind != "back" and not (has(tokens, "odds") or tokens[0].kind in ("amount", "number")):
        raise Ambiguous('Say "put the 6 back up" for a bet that lost, or "back it up" for odds.')
    rest = [token for token in rest if token.kind not in ("it", "odds") and token.name != "all"]
    if rest and rest[-1].kind in NUMBERS and rest[-1].number not in BOX_NUMBERS:
        rest[-1:] = [Token("for"), rest[-1]]
    elif len(rest) == 1 and rest[0].kind in NUMBERS:
        raise Ambiguous(f'Say "back it up with ${rest[0].number}", or "odds on the {rest[0].number} max".')
    has_amount = has(rest, "amount", "for", "to") or (rest[:1] and rest[0].kind == "number" and len(rest) > 1)
    return [*rest, Token("odds"), *([] if has_amount else [Token("amount", amount=Amount("max"))])]


def _put(tokens: Tokens) -> Tokens:
    """ "Put $18 on the 8" is plain English. "Put 8 $18" and "put bet" are the put bet."""
    match [token for token in tokens if token.kind != "each"]:
        case [Token("put"), Token("amount" | "number" | "spelled"), Token("on"), _, *_]:
            return _swapped(tokens, "put")
    return _swapped(tokens, "put", Token("family", "put"))


def _red(tokens: Tokens) -> Tokens:
    """A red is a chip where it is put on something, and otherwise Any Seven."""
    for at, (red, after) in enumerate(pairwise(tokens)):
        if red.kind == "red" and after.kind == "on" and tokens[at + 2 :] and not has(tokens, "amount", "for"):
            count = tokens[0].number if at == 1 and tokens[0].kind in NUMBERS else 0
            chips = Token("amount", amount=Amount("cents", max(count, 1) * CHIP_NAMES["reds"] * DOLLAR))
            return [*tokens[: at - bool(count)], chips, *tokens[at + 1 :]]
    return _swapped(tokens, "red", Token("bet", "any-7"))


def _behind(tokens: Tokens) -> Tokens:
    """Chips behind a line bet are odds. Behind a number they may be a Lay, or odds on a Come bet."""
    if not has(tokens, "behind"):
        return tokens
    if has(tokens, "odds"):
        return _swapped(tokens, "behind", Token("on"))
    after = tokens[[token.kind for token in tokens].index("behind") :]
    if not has(after, *NUMBERS) and not has(tokens, "bet", "family") and has(tokens, "amount", *NUMBERS):
        return _swapped(
            [token for token in tokens if token.name != "all" and token.kind != "it"], "behind", Token("odds")
        )
    on_the_line = meanings(tokens, "bet") in ({"pass"}, {"dont-pass"}) or (_LAY in tokens and len(after) == 1)
    if not on_the_line and not meanings(tokens, "family") & {"come", "dont-come"}:
        raise Ambiguous('Say "lay 4 $40" to bet against a number, or "odds on the 4 $40" for odds.')
    return _swapped(tokens, "behind", Token("odds"))


def _lay(tokens: Tokens) -> Tokens:
    """With an amount and no number, it is odds that are laid: "lay 60", "lay $10", but not "lay 10"."""
    rest = [
        token for token in tokens if token != _LAY and token.kind not in ("on", "for") and token.name != "dont-pass"
    ]
    if _LAY in tokens and len(rest) == 1:
        is_amount = rest[0].kind == "amount" or (rest[0].kind in NUMBERS and rest[0].number not in BOX_NUMBERS)
        return [Token("odds", "dont"), Token("for"), *rest] if is_amount and rest[0].number != 7 else tokens
    return tokens


def _against(tokens: Tokens) -> Tokens:
    """ "$40 against the 4" and "$40 no 4" are Lays. In "lay 40 against the 4" that has been said already."""
    if has(tokens, "no") and has(tokens, "odds"):
        raise Ambiguous('Say "down odds" to take them down, or "lay odds" to lay them.')
    return _swapped(_swapped(tokens, "against", Token("on") if _LAY in tokens else _LAY), "no", _LAY)


def _hard_way(tokens: Tokens) -> Tokens:
    """ "8 the hard way" is "hard 8"."""
    hard = Token("family", "hard")
    for at, (number, way) in enumerate(pairwise(tokens)):
        follows = tokens[at + 2 : at + 3]
        if way.kind == "hardway" and number.number in HARD_NUMBERS and not has(follows, *NUMBERS):
            return [*tokens[:at], hard, number, *tokens[at + 2 :]]
    return _swapped(tokens, "hardway", hard)


def _hop_total(tokens: Tokens) -> Tokens:
    """ "Hop the nines", "the easy 6 hopping", "hop the hard eights"."""
    if not has(tokens, "plural", "easy"):
        return tokens
    after_easy = [second for first, second in pairwise(tokens) if first.kind == "easy" and second.kind in NUMBERS]
    totals = [token for token in tokens if token.kind == "plural"] + after_easy
    if _HOP not in tokens or len(totals) != 1 or totals[0].number not in BOX_NUMBERS:
        raise NotUnderstood('Hop one total, as in "hop the nines $2" or "hop the easy sixes $2".')
    if Token("family", "hard") in tokens:
        return _swapped(tokens, "plural", Token("number", number=totals[0].number))
    group = Token("group", hop_group(totals[0].number, has(tokens, "easy")))
    return [group if token is totals[0] else token for token in tokens if token != _HOP and token.kind != "easy"]


def _spread_total(tokens: Tokens) -> Tokens:
    """In "make it 88 inside" and "make me 64 across", `it` and `me` are the spread itself."""
    spreads = [token for token in tokens if token.kind == "group" and token.name != "all"]
    if spreads and (has(tokens, "to") or "make" in meanings(tokens, "manner")):
        return [token for token in tokens if token.kind != "it" and token != Token("group", "all")]
    return tokens


def _half(tokens: Tokens) -> Tokens:
    if not has(tokens, "half"):
        return tokens
    verbs = meanings(tokens, "manner") | meanings(tokens, "order")
    if verbs not in ({"press"}, {"reduce"}, {"down"}) or has(tokens, "amount"):
        raise Ambiguous('Say "half press" to add half of a win, or "cut the 6 in half".')
    rest = [token for token in tokens if token.kind in (*NAMES, *NUMBERS, "and")]
    return [Token("manner", "half press" if verbs == {"press"} else "halve"), *rest]


def _unmarked(tokens: Tokens) -> Tokens:
    """The bare words "up" and "don't" were marked only for the steps above."""
    return [token._replace(number=0) if token.kind in ("manner", "bet") else token for token in tokens]


_STEPS: tuple[Callable[[Tokens], Tokens], ...] = (
    _dont, _pick_up, _back, _red, _put, _behind, _lay, _against, _hard_way, _hop_total, _spread_total, _half, _unmarked,
)  # fmt: skip
