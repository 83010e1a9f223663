"""Functions that build a ParsedCall from the bets and amounts that a pattern in forms.txt captured.

Each returns None if the captured values make no sense together.
"""

from typing import Any, Literal

from craps_tui.calls.phrases import (
    AmbiguousCall,
    BetAmountClause,
    BetReference,
    BetReferences,
    BuyIn,
    Clause,
    ConvertPlaceBet,
    DownOffOrOnClause,
    MoveBetClause,
    ParsedBetChanges,
    ParsedTips,
    RelativeNumber,
    SharedAmountClause,
    SpokenAmount,
    StakeMode,
    TipClause,
)
from craps_tui.calls.slots import BoxNumbers, convert_to_dont_odds
from craps_tui.calls.words import NUMBER_GROUPS, PROP_BY_TOTAL, SHARED_AMOUNT_GROUPS
from craps_tui.rules.actions import BetStatusVerb
from craps_tui.rules.catalog import SPOTS, make_bet_id
from craps_tui.rules.dice import HARD_NUMBERS
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.prose import join_words

IT_TARGET = (BetReference("it"),)
_ALL_BETS = (BetReference("group", "all"),)
_ANY_ODDS = (BetReference("odds"),)
_FULL_ODDS = SpokenAmount("max")
_HARDWAYS = tuple(BetReference("bet", make_bet_id("hard", n)) for n in HARD_NUMBERS)
BetChangesOrDoubt = ParsedBetChanges | AmbiguousCall | None


def parsed_call_from_clause(clause: Clause) -> ParsedBetChanges:
    """Return a parsed request that makes just this one change."""
    return ParsedBetChanges((clause,))


def normalize_bet_references(bets: BetReferences) -> BetReferences:
    """Convert references such as "buy the 4" into bet ids such as `buy-4`, and remove duplicates."""

    def by_id(bet: BetReference) -> BetReference:
        if bet.kind == "family":
            bet = bet._replace(name="lay") if bet.name == "no" else bet
            return BetReference("bet", make_bet_id(bet.name, bet.number)) if isinstance(bet.number, int) else bet
        return BetReference("bet", bet.name) if bet.kind == "number" and bet.name else bet

    return tuple(dict.fromkeys(map(by_id, bets)))


def build_amount_change(
    manner: StakeMode,
    bets: BetReferences = IT_TARGET,
    amount: SpokenAmount | None = None,
    each: bool = False,
    but: BetReferences = (),
    with_point: bool | None = None,
    called: BetStatusVerb | None = None,
    is_vague: bool = False,
) -> BetChangesOrDoubt:
    """Build the parsed form of a request that sets, raises or lowers bets, such as "press the 6 by $12".

    `manner` says how to apply the amount, such as "add" or "to". Return None if the parts don't fit together.
    """
    targets, but = normalize_bet_references(bets), normalize_bet_references(but)
    if any(target.kind == "group" for target in targets) and (amount or manner == "add"):
        said = _on_a_group(BetAmountClause(manner, targets, amount, is_vague=is_vague, but=but), each, with_point)
    elif but and targets[0].kind not in ("group", "odds"):
        return None
    else:
        parts = len(SPOTS[targets[0].name].parts) if len(targets) == 1 and targets[0].kind == "bet" else 0
        if each and parts and amount and amount.measure == "cents":
            amount = amount._replace(size=amount.size * parts)
        has_vig = any(bet.kind == "family" and bet.name == "no" for bet in bets)
        said = (
            parsed_call_from_clause(BetAmountClause(manner, targets, amount, False, is_vague, has_vig, but))
            if with_point is None
            else None
        )
    if called and isinstance(said, ParsedBetChanges):
        return ParsedBetChanges((*said.clauses, DownOffOrOnClause(called, (BetReference("same"),))))
    return said


def _on_a_group(stake: BetAmountClause, each: bool, with_point: bool | None) -> BetChangesOrDoubt:
    manner, groups, amount, _, is_vague, _, but, _ = stake
    name, is_cents = groups[0].name, bool(amount and amount.measure == "cents")
    if manner not in ("add", "to", "to-win") and (each or not is_cents):
        return parsed_call_from_clause(stake)
    if len(groups) > 1 or (with_point is not None and name not in NUMBER_GROUPS):
        return None
    if name in SHARED_AMOUNT_GROUPS and each and with_point is None:
        return parsed_call_from_clause(
            BetAmountClause(
                manner,
                tuple(BetReference("bet", bet) for bet in SHARED_AMOUNT_GROUPS[name]),
                amount,
                True,
                is_vague,
                but=but,
            )
        )
    if name in SHARED_AMOUNT_GROUPS and not each and manner != "to-win":
        left_out = {
            bet.name or make_bet_id("place", bet.number) for bet in but if not isinstance(bet.number, RelativeNumber)
        }
        if BetReference("number", number=RelativeNumber.POINT) in but:
            with_point = False
        bets = tuple(bet for bet in SHARED_AMOUNT_GROUPS[name] if bet not in left_out)
        is_plain = len(bets) + len(but) - (with_point is False) == len(SHARED_AMOUNT_GROUPS[name])
        return (
            parsed_call_from_clause(SharedAmountClause(manner, name, bets, amount, with_point, is_vague))
            if bets and is_plain
            else None
        )
    if name in ("hardways", "every hardway") and manner in ("add", "to"):
        apiece = BetAmountClause(manner, _HARDWAYS, amount, True, is_vague, but=but)
        if amount and is_cents and name == "hardways" and not each and amount.size % (4 * DOLLAR) == 0 < amount.size:
            shared = apiece._replace(amount=SpokenAmount("cents", amount.size // len(_HARDWAYS)))
            return AmbiguousCall(
                (parsed_call_from_clause(apiece), parsed_call_from_clause(shared)),
                "Is that on each hardway, or split among all four?",
            )
        return parsed_call_from_clause(apiece)
    return parsed_call_from_clause(stake) if manner == "to" else None


def build_add_to_bets_call(bets: BetReferences, amount: SpokenAmount | None = None, **more: Any) -> BetChangesOrDoubt:
    """Build the parsed form of a request to make a bet or add to it, such as "$10 on the field"."""
    bare = [bet.number for bet in bets if bet.kind == "number" and not bet.name]
    if bare and len(bare) < len(bets):
        return None
    said = build_amount_change("add", bets, amount, **more)
    if isinstance(said, ParsedBetChanges) and (both := next((n for n in bare if n in PROP_BY_TOTAL), None)):
        prop = build_amount_change("add", (BetReference("bet", PROP_BY_TOTAL[both]),), amount)
        return build_ambiguous_call(said, prop, reason=f"Do you want a Place bet on the {both}, or a one-roll bet?")
    return said


def build_bet_without_amount(bets: BetReferences, **more: Any) -> BetChangesOrDoubt:
    """Build the parsed form of a bet that is named with no amount, such as "field".

    Return None for text such as "odds 10", where the number is the amount.
    """
    numbered = [bet for bet in bets if bet.number and (bet.kind == "odds" or bet.name in ("come", "dont-come"))]
    if IT_TARGET[0] in bets or len(numbered) == 1:
        return None
    return (
        build_ambiguous_call(build_add_to_bets_call(bets, **more)) if numbered else build_add_to_bets_call(bets, **more)
    )


def build_evenly_split_bets(bets: BetReferences, amount: SpokenAmount) -> BetChangesOrDoubt:
    """Build the parsed form of a request that divides one amount equally among bets, such as "aces yo split $10"."""
    if amount.measure != "cents" or any(bet.kind == "group" or bet.number is RelativeNumber.BOTH for bet in bets):
        return None
    if len(bets) == 1:
        return build_add_to_bets_call(bets, amount) if bets[0].kind == "bet" and SPOTS[bets[0].name].parts else None
    step = len(bets) * DOLLAR
    if over := amount.size % step:
        near = join_words([dollars(each) for each in (amount.size - over, amount.size - over + step) if each], "or")
        return AmbiguousCall(
            (), f"{dollars(amount.size)} doesn't split evenly between {len(bets)} bets. Make it {near}."
        )
    return build_add_to_bets_call(bets, SpokenAmount("cents", amount.size // len(bets)))


def build_ambiguous_call(*readings: BetChangesOrDoubt | ParsedTips, reason: str = "") -> BetChangesOrDoubt:
    """Return a result that makes the dealer ask which of several meanings (`readings`) the player intended.

    Return None if every meaning is None.
    """
    phrases = tuple(each for each in readings if isinstance(each, ParsedBetChanges | ParsedTips))
    return AmbiguousCall(phrases, reason) if phrases else None


def build_bets_on_numbers(family: str, numbers: BoxNumbers, **more: Any) -> BetChangesOrDoubt:
    """Build the parsed form of one type of bet on several numbers, such as "place the 6 and 8".

    `family` is the type of bet, such as "place" or "lay". Return None if any of the bets does not exist.
    """
    is_there = all(isinstance(n, RelativeNumber) or make_bet_id(family, n) in SPOTS for n in numbers)
    return (
        build_add_to_bets_call(tuple(BetReference("family", family, n) for n in numbers), **more) if is_there else None
    )


def build_odds_bet(
    bets: BetReferences = _ANY_ODDS,
    amount: SpokenAmount = _FULL_ODDS,
    side: str = "",
    is_laid: bool = False,
    **more: Any,
) -> BetChangesOrDoubt:
    """Build the parsed form of a request to take or lay odds, such as "odds $20". With no amount, it is full odds."""
    if bets[0].kind != "odds":  # refused later, because only odds can be a multiple
        return build_add_to_bets_call(bets, amount)
    sided = tuple(bet._replace(name=side or bet.name) for bet in bets)
    fits = (not side or bets[0].name in ("", side)) and (convert_to_dont_odds(sided) if is_laid else sided)
    return build_amount_change(more.pop("manner", "add"), fits, amount, **more) if fits else None


def build_odds_or_lay_bet(bets: BetReferences = _ANY_ODDS, is_laid: bool = False, **more: Any) -> BetChangesOrDoubt:
    """Build the parsed form of a request for odds, such as "$20 behind the line".

    Behind a number, as in "$20 behind the 4", it could also mean a Lay bet, so the dealer will ask.
    """
    numbers = tuple(bet.number for bet in bets if isinstance(bet.number, int) and not bet.name)
    if not numbers:
        return build_odds_bet(bets, is_laid=is_laid, **more)
    if is_laid:
        return build_amount_change("add", tuple(BetReference("behind", number=number) for number in numbers), **more)
    return build_ambiguous_call(
        build_odds_bet(bets, **more),
        build_bets_on_numbers("lay", numbers, **more),
        reason="Do you mean odds, or a Lay bet?",
    )


def build_small_all_tall_bets(shares: tuple[SpokenAmount, SpokenAmount, SpokenAmount]) -> BetChangesOrDoubt:
    """Build the parsed form of three amounts for the Small, All and Tall side bets, in that order."""
    small, everything, tall = shares
    amounts = zip(SHARED_AMOUNT_GROUPS["small-tall-all"], (small, tall, everything), strict=True)
    said = ParsedBetChanges(
        tuple(BetAmountClause("add", (BetReference("bet", bet),), amount) for bet, amount in amounts)
    )
    return said if small == tall else AmbiguousCall((said,), "Which amount goes on which bet?")


def build_bet_status_change(
    verb: BetStatusVerb | Literal["on"], bets: BetReferences = _ALL_BETS, but: BetReferences = ()
) -> BetChangesOrDoubt:
    """Build the parsed form of a request to take bets down or turn them off or on, such as "take down the 6"."""
    if but and not any(bet.kind in ("group", "odds") for bet in bets):
        return None
    return parsed_call_from_clause(
        DownOffOrOnClause(verb, normalize_bet_references(bets), normalize_bet_references(but))
    )


def build_move_bet_call(numbers: BoxNumbers, bets: BetReferences = IT_TARGET) -> BetChangesOrDoubt:
    """Build the parsed form of a request to move a Place or Buy bet, such as "move the 5 to the 9"."""
    [source, *others], [destination] = bets, numbers
    spot = SPOTS[source.name] if source.kind == "bet" else None
    family, number = (spot.family, spot.number) if spot else (source.name, source.number)
    number = RelativeNumber.WINNER if source.kind == "it" else number
    if others or family not in ("", "place", "buy") or source.kind == "odds" or not number or number == destination:
        return None
    return (
        None
        if RelativeNumber.BOTH in (number, destination)
        else parsed_call_from_clause(MoveBetClause(number, destination, family))
    )


def build_place_bet_conversion(into: Literal["buy", "odds"], numbers: BoxNumbers = ()) -> BetChangesOrDoubt:
    """Build the parsed form of a request to turn Place bets into Buy bets or odds, such as "buy my 4"."""
    return ParsedBetChanges(tuple(ConvertPlaceBet(into, number) for number in numbers or [None]))


def build_buy_in(amount: SpokenAmount | None = None) -> BuyIn | None:
    """Build the parsed form of a request for more chips, such as "rebuy $200"."""
    return None if amount and amount.measure != "cents" else BuyIn(amount and amount.size)


def build_tip(amount: SpokenAmount, may_be_a_bet: bool = False) -> ParsedTips | None:
    """Build the parsed form of a tip that is handed to the dealers, such as "tip $5"."""
    return (
        ParsedTips((TipClause(BetAmountClause("add", (), amount, is_vague=may_be_a_bet)),))
        if amount.measure == "cents"
        else None
    )


def build_crew_bet(
    bets: BetReferences, amount: SpokenAmount | None = None, is_two_way: bool = False, **more: Any
) -> ParsedTips | AmbiguousCall | None:
    """Build the parsed form of a bet for the dealers, such as "$1 yo for the crew".

    A two-way bet is made for both the player and the dealers.
    """
    # With just one bet, "each" can only mean the player and the crew.
    is_one_bet = len(bets) == 1 and bets[0].kind != "group" and bets[0].number is not RelativeNumber.BOTH
    is_amount_for_each = is_two_way and more.get("each") and is_one_bet and not _has_parts(bets[0])

    def given(said: ParsedBetChanges) -> ParsedTips:
        stakes = [each for each in said.clauses if isinstance(each, BetAmountClause | SharedAmountClause)]
        if is_amount_for_each:
            return ParsedTips(tuple(map(TipClause, stakes)), said.clauses)
        return ParsedTips(tuple(TipClause(each, is_two_way) for each in stakes))

    said = build_add_to_bets_call(bets, amount, **more)
    if isinstance(said, AmbiguousCall):
        return said._replace(phrases=tuple(given(each) for each in said.phrases if isinstance(each, ParsedBetChanges)))
    return given(said) if said else None


def _has_parts(bet: BetReference) -> bool:
    return bet.kind == "bet" and bool(SPOTS[bet.name].parts)
