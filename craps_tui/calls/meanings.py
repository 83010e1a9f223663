"""What the forms mean. Each function is given a form's slots by their roles, and returns None if they do not fit."""

from typing import Any, Literal

from craps_tui.calls.phrases import (
    Amount,
    BuyIn,
    Clause,
    Clauses,
    Convert,
    Gift,
    Gifts,
    Instruction,
    Manner,
    Move,
    Relative,
    Spread,
    Stake,
    Target,
    Targets,
    Unsure,
)
from craps_tui.calls.slots import Numbers, laid
from craps_tui.calls.words import NUMBER_GROUPS, PROP_ON, SHARED
from craps_tui.rules.actions import Verb
from craps_tui.rules.catalog import SPOTS, bet_on
from craps_tui.rules.dice import HARD_NUMBERS
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import listed

IT, ALL, ODDS = (Target("it"),), (Target("group", "all"),), (Target("odds"),)
FULL = Amount("max")
_HARDWAYS = tuple(Target("bet", bet_on("hard", n)) for n in HARD_NUMBERS)
Said = Clauses | Unsure | None


def one(clause: Clause) -> Clauses:
    return Clauses((clause,))


def settled(bets: Targets) -> Targets:
    """The bets, each by its id where its number is known."""

    def by_id(bet: Target) -> Target:
        if bet.kind == "family":
            bet = bet._replace(name="lay") if bet.name == "no" else bet
            return Target("bet", bet_on(bet.name, bet.number)) if isinstance(bet.number, int) else bet
        return Target("bet", bet.name) if bet.kind == "number" and bet.name else bet

    return tuple(dict.fromkeys(map(by_id, bets)))


def stake(
    manner: Manner,
    bets: Targets = IT,
    amount: Amount | None = None,
    each: bool = False,
    but: Targets = (),
    with_point: bool | None = None,
    called: Verb | None = None,
    is_vague: bool = False,
) -> Said:
    targets, but = settled(bets), settled(but)
    if any(target.kind == "group" for target in targets) and (amount or manner == "add"):
        said = _on_a_group(Stake(manner, targets, amount, is_vague=is_vague, but=but), each, with_point)
    elif but and targets[0].kind not in ("group", "odds"):
        return None
    else:
        parts = len(SPOTS[targets[0].name].parts) if len(targets) == 1 and targets[0].kind == "bet" else 0
        if each and parts and amount and amount.measure == "cents":
            amount = amount._replace(size=amount.size * parts)
        has_vig = any(bet.kind == "family" and bet.name == "no" for bet in bets)
        said = one(Stake(manner, targets, amount, False, is_vague, has_vig, but)) if with_point is None else None
    if called and isinstance(said, Clauses):
        return Clauses((*said.clauses, Instruction(called, (Target("same"),))))
    return said


def _on_a_group(stake: Stake, each: bool, with_point: bool | None) -> Said:
    manner, groups, amount, _, is_vague, _, but = stake
    name, is_cents = groups[0].name, bool(amount and amount.measure == "cents")
    if manner not in ("add", "to", "to-win") and (each or not is_cents):
        return one(stake)
    if len(groups) > 1 or (with_point is not None and name not in NUMBER_GROUPS):
        return None
    if name in SHARED and each and with_point is None:
        return one(Stake(manner, tuple(Target("bet", bet) for bet in SHARED[name]), amount, True, is_vague, but=but))
    if name in SHARED and not each and manner != "to-win":
        left_out = {bet.name or bet_on("place", bet.number) for bet in but if not isinstance(bet.number, Relative)}
        if Target("number", number=Relative.POINT) in but:
            with_point = False
        bets = tuple(bet for bet in SHARED[name] if bet not in left_out)
        is_plain = len(bets) + len(but) - (with_point is False) == len(SHARED[name])
        return one(Spread(manner, name, bets, amount, with_point, is_vague)) if bets and is_plain else None
    if name in ("hardways", "every hardway") and manner in ("add", "to"):
        apiece = Stake(manner, _HARDWAYS, amount, True, is_vague, but=but)
        if amount and is_cents and name == "hardways" and not each and amount.size % (4 * DOLLAR) == 0 < amount.size:
            shared = apiece._replace(amount=Amount("cents", amount.size // len(_HARDWAYS)))
            return Unsure((one(apiece), one(shared)), "Is that for each, or for all four?")
        return one(apiece)
    return one(stake) if manner == "to" else None


def add(bets: Targets, amount: Amount | None = None, **more: Any) -> Said:
    """A new bet, or more on one. A bare number is a Place bet only where it can be nothing else."""
    bare = [bet.number for bet in bets if bet.kind == "number" and not bet.name]
    if bare and len(bare) < len(bets):
        return None
    said = stake("add", bets, amount, **more)
    if isinstance(said, Clauses) and (both := next((n for n in bare if n in PROP_ON), None)):
        prop = stake("add", (Target("bet", PROP_ON[both]),), amount)
        return unsure(said, prop, reason=f"The {both} is a box number here too.")
    return said


def opening(bets: Targets, **more: Any) -> Said:
    """A bet with no amount. In "odds 10" and "come 6" the number is the amount, so those do not fit."""
    numbered = [bet for bet in bets if bet.number and (bet.kind == "odds" or bet.name in ("come", "dont-come"))]
    if IT[0] in bets or len(numbered) == 1:
        return None
    return unsure(add(bets, **more)) if numbered else add(bets, **more)


def split(bets: Targets, amount: Amount) -> Said:
    """One amount shared equally between bets, as in "aces ace deuce split $10"."""
    if amount.measure != "cents" or any(bet.kind == "group" or bet.number is Relative.BOTH for bet in bets):
        return None
    if len(bets) == 1:
        return add(bets, amount) if bets[0].kind == "bet" and SPOTS[bets[0].name].parts else None
    step = len(bets) * DOLLAR
    if over := amount.size % step:
        near = listed([dollars(each) for each in (amount.size - over, amount.size - over + step) if each], "or")
        return Unsure((), f"{dollars(amount.size)} doesn't split evenly between {len(bets)} bets. Make it {near}.")
    return add(bets, Amount("cents", amount.size // len(bets)))


def unsure(*readings: Said | Gifts, reason: str = "") -> Said:
    phrases = tuple(each for each in readings if isinstance(each, Clauses | Gifts))
    return Unsure(phrases, reason) if phrases else None


def on_numbers(family: str, numbers: Numbers, **more: Any) -> Said:
    is_there = all(isinstance(n, Relative) or bet_on(family, n) in SPOTS for n in numbers)
    return add(tuple(Target("family", family, n) for n in numbers), **more) if is_there else None


def odds(bets: Targets = ODDS, amount: Amount = FULL, side: str = "", is_laid: bool = False, **more: Any) -> Said:
    """Odds, which are full odds unless an amount is said."""
    if bets[0].kind != "odds":  # the table says that only odds have a multiple
        return add(bets, amount)
    sided = tuple(bet._replace(name=side or bet.name) for bet in bets)
    fits = (not side or bets[0].name in ("", side)) and (laid(sided) if is_laid else sided)
    return stake(more.pop("manner", "add"), fits, amount, **more) if fits else None


def behind(bets: Targets = ODDS, is_laid: bool = False, **more: Any) -> Said:
    """Chips behind a line bet are odds. Behind a bare number they may be a Lay."""
    numbers = tuple(bet.number for bet in bets if isinstance(bet.number, int) and not bet.name)
    if not numbers:
        return odds(bets, is_laid=is_laid, **more)
    if is_laid:
        return stake("add", tuple(Target("behind", number=number) for number in numbers), **more)
    return unsure(odds(bets, **more), on_numbers("lay", numbers, **more), reason="Is that odds, or a Lay?")


def small_all_tall(shares: tuple[Amount, Amount, Amount]) -> Said:
    """Three amounts, in the order that the bets lie on the felt."""
    small, everything, tall = shares
    amounts = zip(SHARED["small-tall-all"], (small, tall, everything), strict=True)
    said = Clauses(tuple(Stake("add", (Target("bet", bet),), amount) for bet, amount in amounts))
    return said if small == tall else Unsure((said,), "Which amount is for which? Give each bet its own.")


def order(verb: Verb | Literal["on"], bets: Targets = ALL, but: Targets = ()) -> Said:
    if but and not any(bet.kind in ("group", "odds") for bet in bets):
        return None
    return one(Instruction(verb, settled(bets), settled(but)))


def move(numbers: Numbers, bets: Targets = IT) -> Said:
    [source, *others], [destination] = bets, numbers
    spot = SPOTS[source.name] if source.kind == "bet" else None
    family, number = (spot.family, spot.number) if spot else (source.name, source.number)
    number = Relative.WINNER if source.kind == "it" else number
    if others or family not in ("", "place", "buy") or source.kind == "odds" or not number or number == destination:
        return None
    return None if Relative.BOTH in (number, destination) else one(Move(number, destination, family))


def convert(into: Literal["buy", "odds"], numbers: Numbers = ()) -> Said:
    return Clauses(tuple(Convert(into, number) for number in numbers or [None]))


def buy_in(amount: Amount | None = None) -> BuyIn | None:
    return None if amount and amount.measure != "cents" else BuyIn(amount and amount.size)


def hand_in(amount: Amount, may_be_a_bet: bool = False) -> Gifts | None:
    return Gifts((Gift(Stake("add", (), amount, is_vague=may_be_a_bet)),)) if amount.measure == "cents" else None


def crew_bet(
    bets: Targets, amount: Amount | None = None, is_two_way: bool = False, **more: Any
) -> Gifts | Unsure | None:
    # With just one bet, "each" can only mean the player and the crew.
    is_one_bet = len(bets) == 1 and bets[0].kind != "group" and bets[0].number is not Relative.BOTH
    is_amount_for_each = is_two_way and more.get("each") and is_one_bet and not _has_parts(bets[0])

    def given(said: Clauses) -> Gifts:
        stakes = [each for each in said.clauses if isinstance(each, Stake | Spread)]
        if is_amount_for_each:
            return Gifts(tuple(map(Gift, stakes)), said.clauses)
        return Gifts(tuple(Gift(each, is_two_way) for each in stakes))

    said = add(bets, amount, **more)
    if isinstance(said, Unsure):
        return said._replace(phrases=tuple(given(each) for each in said.phrases if isinstance(each, Clauses)))
    return given(said) if said else None


def _has_parts(bet: Target) -> bool:
    return bet.kind == "bet" and bool(SPOTS[bet.name].parts)
