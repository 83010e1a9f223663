"""The placeholders, such as `{amount}` and `{bets}`, that the patterns in forms.txt use, and how each is matched."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from craps_tui.calls.matcher import MatchResultBuilder, PatternPlaceholder, PlaceholderMatch
from craps_tui.calls.phrases import AmountMeasure, BetReference, BetReferences, BoxNumber, RelativeNumber, SpokenAmount
from craps_tui.calls.words import NUMBER_GROUPS, PLURALS, PROP_BY_TOTAL, Word, hop_group_name, split_words
from craps_tui.rules.catalog import SPOTS, make_bet_id
from craps_tui.rules.dice import BOX_NUMBERS, FACES, HARD_NUMBERS, TOTALS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT
from craps_tui.rules.side_bets import SIDE_BETS

BoxNumbers = tuple[BoxNumber, ...]
_CHIPS = {"white": 1, "nickel": 5, "dime": 10, "quarter": 25, "green": 25, "black": 100, "purple": 500}


def always_returning(value: object) -> MatchResultBuilder:
    """Return a function that ignores its keyword arguments and always returns `value`."""
    return lambda **slots: value


def _number_slot(role: str, test: Callable[[Word, int, Sequence[int]], bool]) -> PatternPlaceholder:
    """Return a placeholder that matches one number that has no dollar sign and passes `test`."""

    def reads(words: Sequence[Word], at: int, boxes: Sequence[int]) -> PlaceholderMatch | None:
        word = words[at]
        if word.number is None or word.is_money or not test(word, word.number, boxes):
            return None
        return at + 1, SpokenAmount("cents", word.number * DOLLAR) if role == "amount" else (word.number,)

    return PatternPlaceholder(role, reads=reads)


def _money(words: Sequence[Word], at: int, boxes: Sequence[int]) -> PlaceholderMatch | None:
    return (at + 1, SpokenAmount("cents", (words[at].number or 0) * DOLLAR)) if words[at].is_money else None


def _no_number(words: Sequence[Word], at: int, boxes: Sequence[int]) -> PlaceholderMatch | None:
    return None if words[at].number in boxes and not words[at].is_money else (at, None)


def _id(words: Sequence[Word], at: int, boxes: Sequence[int]) -> PlaceholderMatch | None:
    return (
        (at + 1, (BetReference("bet", words[at].text),))
        if words[at].text in SPOTS and not words[at].is_spelled
        else None
    )


def _total_to_hop(words: Sequence[Word], at: int, boxes: Sequence[int]) -> PlaceholderMatch | None:
    """Match the total in a hop bet, such as the 8 in "hop the 8". Don't match one die of a pair, as in "hop 5 4"."""
    word, beside = words[at], (words[at - 1], *words[at + 1 : at + 2])
    is_a_face = word.number in FACES and any(each.number in FACES and not each.is_money for each in beside)
    total = PLURALS.get(word.text) or (None if word.is_money or is_a_face else word.number)
    return (at + 1, (total,)) if total in PLURALS.values() else None


def _count_of(measure: AmountMeasure, size: int = 1) -> MatchResultBuilder:
    """Return a function that builds a SpokenAmount from a matched number, such as the 3 in "3 units"."""

    def amount(numbers: tuple[int] = (1,)) -> SpokenAmount | None:
        return SpokenAmount(measure, numbers[0] * size) if numbers[0] * size <= LARGEST_AMOUNT else None

    return amount


def _hundreds(numbers: tuple[int, int]) -> SpokenAmount:
    return SpokenAmount("cents", (100 * numbers[0] + numbers[1]) * DOLLAR)


def _counted_amount_patterns(count: str) -> dict[str, MatchResultBuilder]:
    """Return the patterns for amounts that start with a count, such as "2 min" and "3 quarter".

    `count` is the placeholder that matches the count.
    """
    chips = {f"{count} {name}": _count_of("cents", value * DOLLAR) for name, value in (_CHIPS | {"red": 5}).items()}
    return {f"{count} [times|x] [the] [table] (min|minimum)": _count_of("minimums"), **chips}


def _if_distinct(numbers: BoxNumbers) -> BoxNumbers | None:
    return numbers if len(set(numbers)) == len(numbers) else None


def _family_targets(family: str, numbers: BoxNumbers) -> BetReferences | None:
    """Return one type of bet, such as "place", on each of these numbers. Return None if any does not exist."""
    real_family = "lay" if family == "no" else family
    if any(isinstance(number, int) and make_bet_id(real_family, number) not in SPOTS for number in numbers):
        return None
    return tuple(BetReference("family", family, number) for number in numbers)


def _props(numbers: tuple[int, ...]) -> BetReferences | None:
    return (
        tuple(BetReference("number", PROP_BY_TOTAL[number], number) for number in numbers)
        if _if_distinct(numbers)
        else None
    )


def _hops(numbers: tuple[int, ...]) -> BetReferences:
    return tuple(
        BetReference("bet", make_bet_id("hop", *sorted(numbers[at : at + 2]))) for at in range(0, len(numbers), 2)
    )


def _hard_hops(numbers: tuple[int, ...]) -> BetReferences | None:
    return _hops((numbers[0] // 2,) * 2) if numbers[0] in HARD_NUMBERS else None


def _hop_total(is_easy: bool, numbers: tuple[int]) -> BetReferences:
    return (BetReference("group", hop_group_name(numbers[0], is_easy)),)


def _odds(side: str = "", numbers: BoxNumbers = (), suffix: str = "") -> BetReferences:
    name = "-".join(filter(None, (side, suffix)))
    return tuple(BetReference("odds", name, number) for number in numbers) or (BetReference("odds", name),)


def convert_to_dont_odds(bets: BetReferences) -> BetReferences | None:
    """Return the same odds bets for the Don't side. Return None if any of them names a Pass or Come bet."""
    sides = {"": "dont", "all": "dont-all"}
    if any(each.name.startswith(("pass", "come")) for each in bets):
        return None
    return tuple(each._replace(name=sides.get(each.name, each.name)) for each in bets)


def _if_valid_bet_list(bets: BetReferences) -> BetReferences | None:
    """Return `bets`, or None if the list repeats a bet or was parsed wrongly.

    For example, "buy 4 and 10" must not be parsed as a Buy bet followed by a different kind of bet on the 10.
    """
    for before, each in pairwise(bets):
        if each.kind == "number" and before.kind in ("family", "odds") and before.number:
            return None
    has_bare_prop = any(each.kind == "number" and each.name for each in bets)
    is_one_roll = (each.name in SPOTS and SPOTS[each.name].kind.rule == "one-roll" for each in bets)
    return None if (has_bare_prop and not all(is_one_roll)) or len(set(bets)) < len(bets) else bets


def _only_value(**one: object) -> object:
    [value] = one.values()
    return value


_FAMILIES = {"place": "place", "buy": "buy", "lay": "lay", "lose": "[place to] lose"}
_NUMBERS_AND_AMOUNTS = {
    "pause": PatternPlaceholder("", reads=lambda words, at, boxes: (at, None) if words[at].follows_pause else None),
    "no number": PatternPlaceholder("", reads=_no_number),
    "courtesy before": PatternPlaceholder("", {"{asking} [{courtesy before}]": always_returning(True)}),
    "courtesy after": PatternPlaceholder("", {"{thanking} [{courtesy after}]": always_returning(True)}),
    "with point": PatternPlaceholder(
        "with_point", {"(including|with) the point|point included": always_returning(True)}
    ),
    "called": PatternPlaceholder(
        "called", {"[{make it}] {working}": always_returning("working"), "off": always_returning("off")}
    ),
    "each": PatternPlaceholder("each", {"each [way]|apiece|a piece|on each|per number": always_returning(True)}),
    # Numbers
    "count": _number_slot("numbers", lambda word, n, boxes: True),
    "low count": _number_slot("numbers", lambda word, n, boxes: n not in BOX_NUMBERS),
    "face": _number_slot("numbers", lambda word, n, boxes: n in FACES),
    "few": _number_slot("numbers", lambda word, n, boxes: word.is_spelled and n <= 3),
    "hundreds": _number_slot("numbers", lambda word, n, boxes: word.is_spelled and n < 20),
    "low hundreds": _number_slot("numbers", lambda word, n, boxes: word.is_spelled and n < 20 and n not in BOX_NUMBERS),
    "and tens": _number_slot(
        "numbers", lambda word, n, boxes: word.is_spelled and 10 <= n < 100 and not word.follows_pause
    ),
    "total": _number_slot("numbers", lambda word, n, boxes: n in TOTALS),
    "hop total": PatternPlaceholder("numbers", reads=_total_to_hop),
    "prop": _number_slot("numbers", lambda word, n, boxes: n in PROP_BY_TOTAL and (word.is_spelled or n not in boxes)),
    "box figure": _number_slot("numbers", lambda word, n, boxes: n in boxes),
    "bare figure": _number_slot(
        "numbers", lambda word, n, boxes: n in boxes and not (word.is_spelled and n in PROP_BY_TOTAL)
    ),
    "relative": PatternPlaceholder(
        "numbers",
        {
            "point [number]": always_returning((RelativeNumber.POINT,)),
            "point and its sister": always_returning((RelativeNumber.POINT, RelativeNumber.ITS_SISTER)),
            "last number": always_returning((RelativeNumber.LAST,)),
            "sister [number]": always_returning((RelativeNumber.SISTER,)),
            "its sister [number]": always_returning((RelativeNumber.ITS_SISTER,)),
            "[them|em] both [numbers]|both of (them|em)": always_returning((RelativeNumber.BOTH,)),
        },
    ),
    "box": PatternPlaceholder(
        "numbers", {"{box figure}|{relative}": lambda numbers: numbers if len(numbers) == 1 else None}
    ),
    "boxes": PatternPlaceholder(
        "numbers", {"[both {the}] {box figure} [[and] [the|my] {boxes}]|{relative}": _if_distinct}
    ),
    "bare boxes": PatternPlaceholder(
        "numbers", {"[both {the}] {bare figure} [[and] [the|my] {bare boxes}]|{relative}": _if_distinct}
    ),
    # Amounts. A "sum" cannot be mistaken for a box number, but an "amount" can.
    "money": PatternPlaceholder("amount", reads=_money),
    "digits": _number_slot("amount", lambda word, n, boxes: not word.is_spelled),
    "small": _number_slot("amount", lambda word, n, boxes: n <= max(TOTALS)),
    "large": _number_slot("amount", lambda word, n, boxes: n > max(TOTALS)),
    "no box": _number_slot("amount", lambda word, n, boxes: n not in (*BOX_NUMBERS, 7)),
    "units": PatternPlaceholder("amount", {"[a|one|1|another] [more] unit|{count} [more] units": _count_of("units")}),
    "sum": PatternPlaceholder(
        "amount",
        {
            "[a|an] ({money}|{large}) [dollars|dollar|bucks]|{units}": _only_value,
            "[a|an] {count} (dollars|dollar|bucks|buck)|[a] (dollar|buck)": _count_of("cents", DOLLAR),
            "[a] {low hundreds} {and tens}|[a] {hundreds} {and tens} (dollars|dollar|bucks)": _hundreds,
            "[the] [table] (min|minimum)": _count_of("minimums"),
            "(a|one|1) red [chip]|[a] red chip|{count} (reds|red chips)": _count_of("cents", 5 * DOLLAR),
            **{
                f"[a] {it} [chip]|{{count}} ({it}s|{it} chips)": _count_of("cents", n * DOLLAR)
                for it, n in _CHIPS.items()
            },
            **_counted_amount_patterns("{low count}"),
        },
    ),
    "amount": PatternPlaceholder(
        "amount",
        {"{sum}|{small}": _only_value, "{hundreds} {and tens}": _hundreds, **_counted_amount_patterns("{count}")},
    ),
    "red": PatternPlaceholder(
        "amount", {"red": _count_of("cents", 5 * DOLLAR)}
    ),  # anywhere but before "on", it is Any Seven
    "lone amount": PatternPlaceholder(
        "amount", {"[{courtesy before}] [no|sorry] [for] {amount} [{courtesy after}]": _only_value}
    ),
    "multiple": PatternPlaceholder(
        "amount",
        {
            "[the] (max|maximum|full)": _count_of("max"),
            "{count} (x|times)|single": _count_of("times"),
            "double": _count_of("times", 2),
            "triple": _count_of("times", 3),
        },
    ),
    "any amount": PatternPlaceholder("amount", {"{amount}|{multiple}": _only_value}),
    "share": PatternPlaceholder("shares", {"{money}|{small}|{large}": lambda amount: (amount,)}),
}


def _as_pattern(name: str) -> str:
    return " ".join(word.text for word in split_words(name))


def build_pattern_placeholders(names: dict[str, str], groups: dict[str, str]) -> dict[str, PatternPlaceholder]:
    """Return every placeholder that patterns can use, such as `{amount}`, by name.

    `names` and `groups` give the words for each bet, and for each group of bets such as "inside".
    """
    side_bets = {SPOTS[bet.id].family: "|".join(map(_as_pattern, bet.spoken_names)) for bet in SIDE_BETS}
    names = names | {family: words for family, words in side_bets.items() if family in SPOTS}
    numbered = [(family, words) for family, words in side_bets.items() if family not in SPOTS]
    return _NUMBERS_AND_AMOUNTS | {
        "id": PatternPlaceholder("bets", reads=_id),
        "side": PatternPlaceholder(
            "side", {names[bet]: always_returning(bet) for bet in ("pass", "dont-pass", "come", "dont-come")}
        ),
        "come side": PatternPlaceholder("side", {names[bet]: always_returning(bet) for bet in ("come", "dont-come")}),
        "flat": PatternPlaceholder(
            "bets",
            {
                "{the} {side} [bet] [[on] [the] {boxes}]|{the} {boxes} [{come side} [bet]]|it|that|me": _odds,
                "{every one}|all [of] [my] [{side}] bets|[my|the] {side} bets": partial(_odds, suffix="all"),
            },
        ),
        "odds on": PatternPlaceholder(
            "bets",
            {
                "[{side} [bet]] {odds} [[on|behind|for] [the|my] {boxes}]|{come side} [on] [the] {boxes} {odds}": _odds,
                "{odds} (on|behind|for) {flat}": _only_value,
                "{odds} all|all [of] [the|my] [{side}] {odds}": partial(_odds, suffix="all"),
            },
        ),
        "spread": PatternPlaceholder(
            "bets", {words: always_returning((BetReference("group", name),)) for name, words in groups.items()}
        ),
        "name": PatternPlaceholder(
            "bets",
            {
                "({id}|{spread}) {bet}|{odds on}": _only_value,
                "(lay|laid) {odds on}": convert_to_dont_odds,
                **{f"({words}) {{bet}}": always_returning((BetReference("bet", bet),)) for bet, words in names.items()},
                **{
                    f"{it} [{{bet}} on [the]] {{boxes}} {{bet}}": partial(_family_targets, name)
                    for name, it in _FAMILIES.items()
                },
                **{f"{{boxes}} {it} (bet|bets)": partial(_family_targets, name) for name, it in _FAMILIES.items()},
                "(come [bet|point] [on the]|put (bet|bets) [on] [the]) {boxes}": partial(_family_targets, "come"),
                "(dont come|dc) [bet] [on the] {boxes}": partial(_family_targets, "dont-come"),
                "{hard} [the] {boxes} {bet}|hard {hop total}|{boxes} [the] (hardway|hard way)": partial(
                    _family_targets, "hard"
                ),
                "place [the] {boxes} to lose": partial(_family_targets, "lose"),
                "big {boxes} {bet}": partial(_family_targets, "big"),
                "no [the] {boxes}": partial(_family_targets, "no"),
                **{
                    f"({it}) [on] [the] {{total}} [and [the] {{total}}]": partial(_family_targets, name)
                    for name, it in numbered
                },
                "(hop|hopping) [bet] [on] [the] {face} [and] {face} [{and} [the] {face} {face}]": _hops,
                "{face} {face} [{and} [the] {face} {face}] {hopping}": _hops,
                "(hop|hopping) [the] {hard} {hop total}|{hard} {hop total} {hopping}": _hard_hops,
                "(hop|hopping) [all] [the] {hop total}|{hop total} {hopping}": partial(_hop_total, False),
                "hop [the] (easy|soft) {hop total}|(easy|soft) {hop total} {hopping}": partial(_hop_total, True),
            },
        ),
        "bare": PatternPlaceholder(
            "bets",
            {
                "{bare boxes} {bet}": lambda numbers: tuple(
                    BetReference("number", number=number) for number in numbers
                ),
                "{prop} [[{prop}] {and} [the] {prop}]": _props,
            },
        ),
        "it": PatternPlaceholder("bets", {"it|that [one|bet]": always_returning((BetReference("it"),))}),
        "named": PatternPlaceholder("bets", {"{name} [{and} {bets}]": _if_valid_bet_list}),
        "sister": PatternPlaceholder(
            "bets",
            {"(its|the) sister [number]": always_returning((BetReference("number", "", RelativeNumber.ITS_SISTER),))},
        ),
        "bets": PatternPlaceholder(
            "bets", {"{the} ({name}|{bare}) [{and} {bets}]|{it} [{and} {sister}]": _if_valid_bet_list}
        ),
        "no group": PatternPlaceholder(
            "bets", {"{name}|{bare}": lambda bets: None if bets[0].kind == "group" else bets}
        ),
        "pair": PatternPlaceholder("bets", {"{the} {no group} {no group} [{name}]|{bets}": _if_valid_bet_list}),
        "held": PatternPlaceholder(
            "bets", {"{bets}": _only_value, "im|i am|we are": always_returning((BetReference("group", "all"),))}
        ),
        "dont": PatternPlaceholder("bets", {"{flat}": lambda bets: bets if bets[0].name.startswith("dont") else None}),
        "props": PatternPlaceholder("bets", {"[the|a] {bare}": lambda bets: bets if bets[0].name else None}),
        "box id": PatternPlaceholder(
            "numbers", {"{id}": lambda bets: (n,) if (n := SPOTS[bets[0].name].number) else None}
        ),
        "but": PatternPlaceholder(
            "but", {"(except|but|but not|except for|other than|without|less|minus|excluding) {bets}": _only_value}
        ),
        # A new bet may also be named by saying what to do.
        "make": PatternPlaceholder(
            "bets",
            {
                **{f"{it} [me] (the|a|an) {{boxes}}": partial(_family_targets, name) for name, it in _FAMILIES.items()},
                "place my {boxes}": partial(_family_targets, "place"),
                "([lay|laying] against {the}|laying [the]|lay my) {boxes}": partial(_family_targets, "lay"),
                "place [the] {spread}": lambda bets: bets if bets[0].name in NUMBER_GROUPS else None,
            },
        ),
        "new": PatternPlaceholder(
            "bets", {"[the|a|an] {named}|{make} [{and} {bets}]|({make}|[the] {name}) {and} {new}": _if_valid_bet_list}
        ),
    }
