"""The grammar of calls: one small rule for each form, tried in order."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Literal, cast

from craps_tui.calls.lines import LONGEST_CALL, MOST_CHANGES, TOO_MANY_BETS
from craps_tui.calls.naming import read_targets
from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Convert,
    Idiom,
    Instruction,
    Move,
    NoAction,
    Phrase,
    Spread,
    Stake,
    Target,
)
from craps_tui.calls.requests import Request
from craps_tui.calls.rewording import reworded
from craps_tui.calls.staking import is_lowering, read_stake
from craps_tui.calls.tokens import NAMES, NUMBERS, has, meanings, tokenize
from craps_tui.calls.vocabulary import NUMBER_GROUPS, SHARED, Token
from craps_tui.rules.actions import Roll, Verb
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.dice import FACES, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood


@lru_cache(maxsize=128)  # keys and clicks say the same few things again and again
def parse(text: str, rules: HouseRules) -> Phrase:
    """Read one call. The rules say which numbers are box numbers, and so which are amounts."""
    if len(text) > LONGEST_CALL:
        raise NotUnderstood(f"A call can be {LONGEST_CALL:,} characters at most. Split it into shorter ones.")
    said = [tokenize(part) for part in text.split("+")]
    whole = [token for part in said for token in part if token.kind != "padding"]
    if phrase := _roll(whole) or _rebuy(whole) or _request(whole):
        return phrase
    sentences = [(part, tokens) for part in said for tokens in _sentences(reworded(part))]
    if len(sentences) > MOST_CHANGES:
        raise NotAllowed(TOO_MANY_BETS)
    return Clauses(tuple(clause for part, tokens in sentences for clause in _clauses(part, tokens, rules)))


def _clauses(said: list[Token], tokens: list[Token], rules: HouseRules) -> list[Clause]:
    """`said` has the words as they came, padding and all."""
    if three := _small_all_tall(tokens):
        return three
    small_words, kinds = meanings(said, "padding"), [token.kind for token in tokens]
    if tokens[:1] == [Token("family", "buy")] and kinds[1:] == ["it"]:
        return [Convert()]
    if tokens[:1] == [Token("family", "buy")] and "mine" in small_words and len(tokens) == 2 and kinds[1] in NUMBERS:
        return [Convert(tokens[1].number)] if tokens[1].number in rules.numbers else [_clause(tokens, rules)]
    clause = _clause(tokens, rules)
    if not isinstance(clause, Stake | Spread):
        return [clause]
    speaks_of = {"mine", "take"} & (small_words | set(kinds)) if "odds" not in kinds else small_words & {"mine"}
    names_no_change = clause.manner == "add" and (len(speaks_of) > 1 if clause.amount else bool(speaks_of))
    clause = clause._replace(is_vague=names_no_change or ("is" in small_words and clause.manner != "to"))
    return [clause._replace(may_have_vig=has(said, "no")) if isinstance(clause, Stake) else clause]


def _small_all_tall(tokens: list[Token]) -> list[Clause]:
    """ "5 2 5 on the ATS", in the order that they lie on the felt."""
    rest = [token for token in tokens if token.kind not in ("on", "and", "for") and token.name != "small-tall-all"]
    if Token("group", "small-tall-all") not in tokens or len(rest) != 3:
        return []
    if any(token.kind not in (*NUMBERS, "amount") for token in rest):
        return []
    small, everything, tall = (token.amount or Amount("cents", token.number * DOLLAR) for token in rest)
    if small != tall:
        raise Ambiguous('Which amount is for which? Say "small $5 + tall $2 + make em all $1".')
    amounts = zip(SHARED["small-tall-all"], (small, tall, everything), strict=True)
    return [Stake("add", (Target("bet", bet),), amount) for bet, amount in amounts]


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
    if [token.kind for token in tokens] == ["take", "it"]:  # pay me
        return Request.STATUS
    name = tokens[0].name if len(tokens) == 1 and tokens[0].kind == "call" else ""
    return Request.STATUS if name == "same bet" else Request(name) if name in set(Request) else None


def _sentences(tokens: list[Token]) -> list[list[Token]]:
    """Split "$10 pass and $5 field" where each amount begins, if each part names its own bet."""
    starts = [at for at, token in enumerate(tokens) if token.kind == "amount"]
    parts = [tokens[start:end] for start, end in pairwise([*starts, len(tokens)])]
    named = [has(part, *NAMES) for part in parts]
    if starts[:1] != [0] or len(parts) == 1 or not (all(named) or not has(tokens, "family", "odds")):
        return [tokens]
    return [part[:-1] if part[-1].kind == "and" else part for part in parts] if all(map(_points, parts)) else [tokens]


def _points(tokens: list[Token]) -> bool:
    return has(tokens, *NAMES, *NUMBERS)


def _clause(tokens: list[Token], rules: HouseRules) -> Clause:
    return next((clause for form in _FORMS if (clause := form(tokens, rules))), None) or read_stake(tokens, rules)


def _idiom(tokens: list[Token], rules: HouseRules) -> Idiom | NoAction | None:
    calls = sorted(meanings(tokens, "call") - {"move"})
    match [token for token in tokens if token.kind != "on" and token.name != "dont-come"]:
        case [Token("call", "no action")]:
            return NoAction()
        case [Token("call", "no action"), Token("number" | "spelled", number=number)] | [
            Token("number" | "spelled", number=number),
            Token("call", "no action"),
        ]:
            return NoAction(number)
    if calls and (len(tokens) > 1 or calls[0] not in set(Idiom)):
        raise NotUnderstood(f'Say "{calls[0]}" on its own. A ";" separates calls.')
    return Idiom(calls[0]) if calls else None


def _with_or_without_the_point(tokens: list[Token], rules: HouseRules) -> Spread | None:
    """ "$32 across including the point", "inside except the point"."""
    if not (answers := meanings(tokens, "with point")):
        return None
    clause = _clause([token for token in tokens if token.kind != "with point"], rules)
    if len(answers) > 1 or not isinstance(clause, Spread) or clause.name not in NUMBER_GROUPS:
        raise Ambiguous('Name the numbers, or say a whole amount, as in "$26 across except the point".')
    return clause._replace(with_point=answers == {"yes"})


def _move(tokens: list[Token], rules: HouseRules) -> Move | None:
    if not has(tokens, "call"):
        return None
    families = {SPOTS[t.name].family if t.kind == "bet" else t.name for t in tokens if t.kind in ("bet", "family")}
    match [token for token in tokens if token.name not in ("move", "place", "buy")]:
        case [source, Token("to", "to"), destination] if families in (set(), {"place"}, {"buy"}):
            first, second = _number_in(source), _number_in(destination)
            if first in rules.numbers and second in rules.numbers and first != second:
                return Move(first, second, *families)
    raise NotUnderstood('Move a Place or Buy bet from one box number to another: "move 6 to 8".')


def _number_in(token: Token) -> int:
    return (SPOTS[token.name].number or 0) if token.kind == "bet" else token.number


def _instruction(tokens: list[Token], rules: HouseRules) -> Instruction | None:
    """ "down 6", "6 and 8 off", "odds working", "on place-8"."""
    verbs = meanings(tokens, "order") | ({"on"} if _on_is_a_verb(tokens, rules) else set())
    if not verbs or is_lowering(tokens):
        return None
    if verbs == {"off"} and has(tokens, "take"):
        raise Ambiguous('Say "down" to get the chips back, or "off" to leave the bet up but not working.')
    manners = meanings(tokens, "manner") - ({"bring"} if verbs == {"down"} else set())
    if len(verbs) > 1 or manners or has(tokens, "amount", "to", "for") or _verb_parts_numbers(tokens):
        raise Ambiguous('Say one thing at a time, as in "6 off + 8 on". To lower a bet: "place 6 to $6".')
    [verb], targets = verbs, read_targets(tokens, rules)
    if not targets and len(tokens) == 1 and verb in ("working", "off-come-out"):
        targets = (Target("group", "all"),)
    if not targets:
        raise NotUnderstood(f'Which bets? Say "{verb} 6", "{verb} odds" or "{verb} all".')
    return Instruction(cast(Verb | Literal["on"], verb), targets)


def _verb_parts_numbers(tokens: list[Token]) -> bool:
    """In "6 down 6", the second number may be an amount."""
    return any(
        before.kind in NUMBERS and token.kind == "order" and after.kind in NUMBERS
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _on_is_a_verb(tokens: list[Token], rules: HouseRules) -> bool:
    """`on` is padding in the middle of a call, and in a call that has an amount."""
    kinds = [token.kind for token in tokens]
    at_an_end = "on" in kinds[:1] + kinds[-1:]
    if "order" in kinds:
        return at_an_end or ("on", "and") in pairwise(kinds)
    if not at_an_end or has(tokens, "amount", "for", "to", "manner"):
        return False
    numbers = [token.number for token in tokens if token.kind in NUMBERS]
    named = any(token.kind in ("bet", "group", "point") or token.name in ("come", "dont-come") for token in tokens)
    return all(number in rules.numbers for number in numbers) and not (numbers and named and not has(tokens, "and"))


_FORMS: tuple[Callable[[list[Token], HouseRules], Clause | None], ...] = (
    _idiom,
    _with_or_without_the_point,
    _move,
    _instruction,
)
