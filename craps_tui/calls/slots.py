"""What fills the slots of the forms: numbers, amounts, and the names of bets."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from craps_tui.calls.matcher import Found, Meaning, Slot
from craps_tui.calls.phrases import Amount, Measure, Number, Relative, Target, Targets
from craps_tui.calls.words import NUMBER_GROUPS, PLURALS, PROP_ON, Word, hop_group
from craps_tui.rules.catalog import SPOTS, bet_on
from craps_tui.rules.dice import BOX_NUMBERS, FACES, HARD_NUMBERS, TOTALS
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT
from craps_tui.rules.side_bets import SIDE_BETS

Numbers = tuple[Number, ...]
_CHIPS = {"white": 1, "nickel": 5, "dime": 10, "quarter": 25, "green": 25, "black": 100, "purple": 500}


def constant(value: object) -> Meaning:
    return lambda **slots: value


def _one(role: str, test: Callable[[Word, int, Sequence[int]], bool]) -> Slot:
    """A slot for one number that is not money, and that passes a test which also sees the table's box numbers."""

    def reads(words: Sequence[Word], at: int, boxes: Sequence[int]) -> Found | None:
        word = words[at]
        if word.number is None or word.is_money or not test(word, word.number, boxes):
            return None
        return at + 1, Amount("cents", word.number * DOLLAR) if role == "amount" else (word.number,)

    return Slot(role, reads=reads)


def _money(words: Sequence[Word], at: int, boxes: Sequence[int]) -> Found | None:
    return (at + 1, Amount("cents", (words[at].number or 0) * DOLLAR)) if words[at].is_money else None


def _no_number(words: Sequence[Word], at: int, boxes: Sequence[int]) -> Found | None:
    return None if words[at].number in boxes and not words[at].is_money else (at, None)


def _id(words: Sequence[Word], at: int, boxes: Sequence[int]) -> Found | None:
    return (at + 1, (Target("bet", words[at].text),)) if words[at].text in SPOTS and not words[at].is_spelled else None


def _total_to_hop(words: Sequence[Word], at: int, boxes: Sequence[int]) -> Found | None:
    """A total, but not one of two faces."""
    word, beside = words[at], (words[at - 1], *words[at + 1 : at + 2])
    is_a_face = word.number in FACES and any(each.number in FACES and not each.is_money for each in beside)
    total = PLURALS.get(word.text) or (None if word.is_money or is_a_face else word.number)
    return (at + 1, (total,)) if total in PLURALS.values() else None


def _so_many(measure: Measure, size: int = 1) -> Meaning:
    """The meaning of a count, or of one, of something."""

    def amount(numbers: tuple[int] = (1,)) -> Amount | None:
        return Amount(measure, numbers[0] * size) if numbers[0] * size <= LARGEST_AMOUNT else None

    return amount


def _hundreds(numbers: tuple[int, int]) -> Amount:
    return Amount("cents", (100 * numbers[0] + numbers[1]) * DOLLAR)


def _loose(count: str) -> dict[str, Meaning]:
    """Amounts that begin with a small number, which in "lay four forty" or "place 6 min" is the bet's."""
    chips = {f"{count} {name}": _so_many("cents", value * DOLLAR) for name, value in (_CHIPS | {"red": 5}).items()}
    return {f"{count} [times|x] [the] [table] (min|minimum)": _so_many("minimums"), **chips}


def _different(numbers: Numbers) -> Numbers | None:
    return numbers if len(set(numbers)) == len(numbers) else None


def _on(family: str, numbers: Numbers) -> Targets | None:
    """A family's bets on some numbers."""
    real_family = "lay" if family == "no" else family
    if any(isinstance(number, int) and bet_on(real_family, number) not in SPOTS for number in numbers):
        return None
    return tuple(Target("family", family, number) for number in numbers)


def _props(numbers: tuple[int, ...]) -> Targets | None:
    return tuple(Target("number", PROP_ON[number], number) for number in numbers) if _different(numbers) else None


def _hops(numbers: tuple[int, ...]) -> Targets:
    return tuple(Target("bet", bet_on("hop", *sorted(numbers[at : at + 2]))) for at in range(0, len(numbers), 2))


def _hard_hops(numbers: tuple[int, ...]) -> Targets | None:
    return _hops((numbers[0] // 2,) * 2) if numbers[0] in HARD_NUMBERS else None


def _hop_total(is_easy: bool, numbers: tuple[int]) -> Targets:
    return (Target("group", hop_group(numbers[0], is_easy)),)


def _odds(side: str = "", numbers: Numbers = (), suffix: str = "") -> Targets:
    name = "-".join(filter(None, (side, suffix)))
    return tuple(Target("odds", name, number) for number in numbers) or (Target("odds", name),)


def laid(bets: Targets) -> Targets | None:
    """The same odds on the Don't side."""
    sides = {"": "dont", "all": "dont-all"}
    if any(each.name.startswith(("pass", "come")) for each in bets):
        return None
    return tuple(each._replace(name=sides.get(each.name, each.name)) for each in bets)


def _listed(bets: Targets) -> Targets | None:
    """Several bets. A number after "hard 6" is another hardway, and a bare 12 keeps to the one-roll bets."""
    for before, each in pairwise(bets):
        if each.kind == "number" and before.kind in ("family", "odds") and before.number:
            return None
    has_bare_prop = any(each.kind == "number" and each.name for each in bets)
    is_one_roll = (each.name in SPOTS and SPOTS[each.name].kind.rule == "one-roll" for each in bets)
    return None if (has_bare_prop and not all(is_one_roll)) or len(set(bets)) < len(bets) else bets


def _same(**one: object) -> object:
    [value] = one.values()
    return value


_FAMILIES = {"place": "place", "buy": "buy", "lay": "lay", "lose": "[place to] lose"}
_NUMBERS_AND_AMOUNTS = {
    "pause": Slot("", reads=lambda words, at, boxes: (at, None) if words[at].follows_pause else None),
    "no number": Slot("", reads=_no_number),
    "courtesy before": Slot("", {"{asking} [{courtesy before}]": constant(True)}),
    "courtesy after": Slot("", {"{thanking} [{courtesy after}]": constant(True)}),
    "with point": Slot("with_point", {"(including|with) the point|point included": constant(True)}),
    "called": Slot("called", {"[{make it}] {working}": constant("working"), "off": constant("off")}),
    "each": Slot("each", {"each [way]|apiece|a piece|on each|per number": constant(True)}),
    # Numbers
    "count": _one("numbers", lambda word, n, boxes: True),
    "low count": _one("numbers", lambda word, n, boxes: n not in BOX_NUMBERS),
    "face": _one("numbers", lambda word, n, boxes: n in FACES),
    "few": _one("numbers", lambda word, n, boxes: word.is_spelled and n <= 3),
    "hundreds": _one("numbers", lambda word, n, boxes: word.is_spelled and n < 20),
    "low hundreds": _one("numbers", lambda word, n, boxes: word.is_spelled and n < 20 and n not in BOX_NUMBERS),
    "and tens": _one("numbers", lambda word, n, boxes: word.is_spelled and 10 <= n < 100 and not word.follows_pause),
    "total": _one("numbers", lambda word, n, boxes: n in TOTALS),
    "hop total": Slot("numbers", reads=_total_to_hop),
    "prop": _one("numbers", lambda word, n, boxes: n in PROP_ON and (word.is_spelled or n not in boxes)),
    "box figure": _one("numbers", lambda word, n, boxes: n in boxes),
    "bare figure": _one("numbers", lambda word, n, boxes: n in boxes and not (word.is_spelled and n in PROP_ON)),
    "relative": Slot("numbers", {
        "point [number]": constant((Relative.POINT,)),
        "point and its sister": constant((Relative.POINT, Relative.ITS_SISTER)),
        "last number": constant((Relative.LAST,)),
        "sister [number]": constant((Relative.SISTER,)),
        "its sister [number]": constant((Relative.ITS_SISTER,)),
        "[them|em] both [numbers]|both of (them|em)": constant((Relative.BOTH,)),
    }),
    "box": Slot("numbers", {"{box figure}|{relative}": lambda numbers: numbers if len(numbers) == 1 else None}),
    "boxes": Slot("numbers", {"[both {the}] {box figure} [[and] [the|my] {boxes}]|{relative}": _different}),
    "bare boxes": Slot("numbers", {"[both {the}] {bare figure} [[and] [the|my] {bare boxes}]|{relative}": _different}),
    # Amounts. A sum cannot be taken for a box number, and an amount is any.
    "money": Slot("amount", reads=_money),
    "digits": _one("amount", lambda word, n, boxes: not word.is_spelled),
    "small": _one("amount", lambda word, n, boxes: n <= max(TOTALS)),
    "large": _one("amount", lambda word, n, boxes: n > max(TOTALS)),
    "no box": _one("amount", lambda word, n, boxes: n not in (*BOX_NUMBERS, 7)),
    "units": Slot("amount", {"[a|one|1|another] [more] unit|{count} [more] units": _so_many("units")}),
    "sum": Slot("amount", {
        "[a|an] ({money}|{large}) [dollars|dollar|bucks]|{units}": _same,
        "[a|an] {count} (dollars|dollar|bucks|buck)|[a] (dollar|buck)": _so_many("cents", DOLLAR),
        "[a] {low hundreds} {and tens}|[a] {hundreds} {and tens} (dollars|dollar|bucks)": _hundreds,
        "[the] [table] (min|minimum)": _so_many("minimums"),
        "(a|one|1) red [chip]|[a] red chip|{count} (reds|red chips)": _so_many("cents", 5 * DOLLAR),
        **{f"[a] {it} [chip]|{{count}} ({it}s|{it} chips)": _so_many("cents", n * DOLLAR) for it, n in _CHIPS.items()},
        **_loose("{low count}"),
    }),
    "amount": Slot("amount", {"{sum}|{small}": _same, "{hundreds} {and tens}": _hundreds, **_loose("{count}")}),
    "red": Slot("amount", {"red": _so_many("cents", 5 * DOLLAR)}),  # anywhere but before "on", it is Any Seven
    "lone amount": Slot("amount", {"[{courtesy before}] [no|sorry] [for] {amount} [{courtesy after}]": _same}),
    "multiple": Slot("amount", {
        "[the] (max|maximum|full)": _so_many("max"),
        "{count} (x|times)|single": _so_many("times"),
        "double": _so_many("times", 2),
        "triple": _so_many("times", 3),
    }),
    "any amount": Slot("amount", {"{amount}|{multiple}": _same}),
    "share": Slot("shares", {"{money}|{small}|{large}": lambda amount: (amount,)}),
}  # fmt: skip


def slots_for(names: dict[str, str], groups: dict[str, str]) -> dict[str, Slot]:
    """Every slot, given the ways to say each bet and each group."""
    side_bets = {SPOTS[bet.id].family: bet.spoken.replace(", ", "|") for bet in SIDE_BETS}
    names = names | {family: words for family, words in side_bets.items() if family in SPOTS}
    numbered = [(family, words) for family, words in side_bets.items() if family not in SPOTS]
    return _NUMBERS_AND_AMOUNTS | {
        "id": Slot("bets", reads=_id),
        "side": Slot("side", {names[bet]: constant(bet) for bet in ("pass", "dont-pass", "come", "dont-come")}),
        "come side": Slot("side", {names[bet]: constant(bet) for bet in ("come", "dont-come")}),
        "flat": Slot("bets", {
            "{the} {side} [bet] [[on] [the] {boxes}]|{the} {boxes} [{come side} [bet]]|it|that|me": _odds,
            "{every one}|all [of] [my] [{side}] bets|[my|the] {side} bets": partial(_odds, suffix="all"),
        }),
        "odds on": Slot("bets", {
            "[{side} [bet]] {odds} [[on|behind|for] [the|my] {boxes}]|{come side} [on] [the] {boxes} {odds}": _odds,
            "{odds} (on|behind|for) {flat}": _same,
            "{odds} all|all [of] [the|my] [{side}] {odds}": partial(_odds, suffix="all"),
        }),
        "spread": Slot("bets", {words: constant((Target("group", name),)) for name, words in groups.items()}),
        "name": Slot("bets", {
            "({id}|{spread}) {bet}|{odds on}": _same,
            "(lay|laid) {odds on}": laid,
            **{f"({words}) {{bet}}": constant((Target("bet", bet),)) for bet, words in names.items()},
            **{f"{it} [{{bet}} on [the]] {{boxes}} {{bet}}": partial(_on, name) for name, it in _FAMILIES.items()},
            **{f"{{boxes}} {it} (bet|bets)": partial(_on, name) for name, it in _FAMILIES.items()},
            "(come [bet|point] [on the]|put (bet|bets) [on] [the]) {boxes}": partial(_on, "come"),
            "(dont come|dc) [bet] [on the] {boxes}": partial(_on, "dont-come"),
            "{hard} [the] {boxes} {bet}|hard {hop total}|{boxes} [the] (hardway|hard way)": partial(_on, "hard"),
            "place [the] {boxes} to lose": partial(_on, "lose"),
            "big {boxes} {bet}": partial(_on, "big"),
            "no [the] {boxes}": partial(_on, "no"),
            **{f"({it}) [on] [the] {{total}} [and [the] {{total}}]": partial(_on, name) for name, it in numbered},
            "(hop|hopping) [bet] [on] [the] {face} [and] {face} [{and} [the] {face} {face}]": _hops,
            "{face} {face} [{and} [the] {face} {face}] {hopping}": _hops,
            "(hop|hopping) [the] {hard} {hop total}|{hard} {hop total} {hopping}": _hard_hops,
            "(hop|hopping) [all] [the] {hop total}|{hop total} {hopping}": partial(_hop_total, False),
            "hop [the] (easy|soft) {hop total}|(easy|soft) {hop total} {hopping}": partial(_hop_total, True),
        }),
        "bare": Slot("bets", {
            "{bare boxes} {bet}": lambda numbers: tuple(Target("number", number=number) for number in numbers),
            "{prop} [[{prop}] {and} [the] {prop}]": _props,
        }),
        "it": Slot("bets", {"it|that [one|bet]": constant((Target("it"),))}),
        "named": Slot("bets", {"{name} [{and} {bets}]": _listed}),
        "sister": Slot("bets", {"(its|the) sister [number]": constant((Target("number", "", Relative.ITS_SISTER),))}),
        "bets": Slot("bets", {"{the} ({name}|{bare}) [{and} {bets}]|{it} [{and} {sister}]": _listed}),
        "no group": Slot("bets", {"{name}|{bare}": lambda bets: None if bets[0].kind == "group" else bets}),
        "pair": Slot("bets", {"{the} {no group} {no group} [{name}]|{bets}": _listed}),
        "held": Slot("bets", {"{bets}": _same, "im|i am|we are": constant((Target("group", "all"),))}),
        "dont": Slot("bets", {"{flat}": lambda bets: bets if bets[0].name.startswith("dont") else None}),
        "props": Slot("bets", {"[the|a] {bare}": lambda bets: bets if bets[0].name else None}),
        "box id": Slot("numbers", {"{id}": lambda bets: (n,) if (n := SPOTS[bets[0].name].number) else None}),
        "but": Slot("but", {"(except|but|but not|except for|other than|without|less|minus|excluding) {bets}": _same}),
        # A new bet may also be named by saying what to do.
        "make": Slot("bets", {
            **{f"{it} [me] (the|a|an) {{boxes}}": partial(_on, name) for name, it in _FAMILIES.items()},
            "place my {boxes}": partial(_on, "place"),
            "([lay|laying] against {the}|laying [the]|lay my) {boxes}": partial(_on, "lay"),
            "place [the] {spread}": lambda bets: bets if bets[0].name in NUMBER_GROUPS else None,
        }),
        "new": Slot("bets", {"[the|a|an] {named}|{make} [{and} {bets}]|({make}|[the] {name}) {and} {new}": _listed}),
    }  # fmt: skip
