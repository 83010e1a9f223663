"""Every bet that exists, by its id. The ids are public: calls, JSON and saved games use them."""

from collections.abc import Iterator
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.dice import BOX_NUMBERS, CRAPLESS_NUMBERS, DISTINCT_THROWS, HARD_NUMBERS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import BetKind
from craps_tui.rules.side_bets import SIDE_BETS, SideBet

BetId = str
LINE_BETS = ("pass", "dont-pass")
"""The ids of Pass and Don't Pass, the two bets that are decided by the table's point."""


class Spot(NamedTuple):
    """A place on the felt where one bet can go."""

    id: BetId
    name: str
    kind: BetKind
    number: int | None = None
    flat: BetId | None = None
    """For an odds bet, the id of the bet that it backs, such as `pass` for `pass-odds`."""
    totals: tuple[int, ...] = ()
    """The totals that a one-roll bet wins on."""
    faces: tuple[int, int] | None = None
    parts: tuple[BetId, ...] = ()
    """The bets that a split bet, such as the Horn, is divided equally among."""
    allows_uneven_split: bool = False
    """Whether a split bet accepts an amount that does not divide into whole dollars."""
    side_bet: SideBet | None = None

    @property
    def depends_on_point(self) -> bool:
        """Whether this is a side bet that depends on the point."""
        return bool(self.side_bet and self.side_bet.depends_on_point)

    @property
    def family(self) -> str:
        """The id without its numbers, such as `place` for `place-6` and `hop` for `hop-2-3`."""
        return self.id.rstrip("-0123456789")

    @property
    def optional_bet_name(self) -> str:
        """The name to list in the `without` house rule to remove this bet from a table, such as "hop"."""
        return self.side_bet.option.name if self.side_bet else self.family


def make_bet_id(family: str, *numbers: object) -> BetId:
    """Build a bet id from a prefix and numbers: ("place", 6) gives `place-6`. The id is not checked."""
    return "-".join([family, *map(str, numbers)])


def _line_bets() -> Iterator[Spot]:
    yield Spot("pass", "Pass line", kinds.PASS)
    yield Spot("pass-odds", "Pass odds", kinds.PASS_ODDS, flat="pass")
    yield Spot("dont-pass", "Don't Pass", kinds.DONT_PASS)
    yield Spot("dont-pass-odds", "Don't Pass odds", kinds.DONT_PASS_ODDS, flat="dont-pass")
    for line, flat, traveled, odds, numbers in (
        ("come", kinds.COME, kinds.COME_POINT, kinds.COME_ODDS, CRAPLESS_NUMBERS),
        ("dont-come", kinds.DONT_COME, kinds.DONT_COME_POINT, kinds.DONT_COME_ODDS, BOX_NUMBERS),
    ):
        yield Spot(line, flat.name, flat)
        for n in numbers:
            yield Spot(make_bet_id(line, n), f"{flat.name} {n}", traveled, n)
            yield Spot(make_bet_id(f"{line}-odds", n), f"{flat.name} {n} odds", odds, n, flat=make_bet_id(line, n))


def _number_bets() -> Iterator[Spot]:
    for family, kind, numbers in (
        ("place", kinds.PLACE, CRAPLESS_NUMBERS),
        ("buy", kinds.BUY, CRAPLESS_NUMBERS),
        ("lay", kinds.LAY, BOX_NUMBERS),
        ("lose", kinds.LOSE, BOX_NUMBERS),
        ("big", kinds.BIG, (6, 8)),
        ("hard", kinds.HARD, HARD_NUMBERS),
    ):
        yield from (Spot(make_bet_id(family, n), f"{kind.name} {n}", kind, n) for n in numbers)


def _one_roll_bets() -> Iterator[Spot]:
    horn = ("two", "three", "yo", "twelve")
    yield Spot("field", "Field", kinds.FIELD, totals=(2, 3, 4, 9, 10, 11, 12))
    yield Spot("any-7", "Any Seven", kinds.PROP, totals=(7,))
    yield Spot("any-craps", "Any Craps", kinds.PROP, totals=(2, 3, 12))
    yield Spot("two", "Two", kinds.PROP, totals=(2,), faces=(1, 1))
    yield Spot("three", "Three", kinds.PROP, totals=(3,), faces=(1, 2))
    yield Spot("yo", "Yo", kinds.PROP, totals=(11,), faces=(5, 6))
    yield Spot("twelve", "Twelve", kinds.PROP, totals=(12,), faces=(6, 6))
    yield Spot("horn", "Horn", kinds.PROP, parts=horn, allows_uneven_split=True)
    for total, high in zip((2, 3, 11, 12), horn, strict=True):
        yield Spot(make_bet_id("horn-high", total), f"Horn High {total}", kinds.PROP, parts=(*horn, high))
    yield Spot("world", "World", kinds.PROP, parts=(*horn, "any-7"))
    yield Spot("c-and-e", "C & E", kinds.PROP, parts=("any-craps", "yo"), allows_uneven_split=True)
    yield Spot("hi-lo", "Hi-Lo", kinds.PROP, parts=("two", "twelve"))
    for throw, _ in DISTINCT_THROWS:
        name = f"Hop {throw.first}-{throw.second}"
        yield Spot(make_bet_id("hop", *throw.faces), name, kinds.PROP, totals=(throw.total,), faces=throw.faces)


_SIDE_BETS = [Spot(each.id, each.name, each.kind, side_bet=each) for each in SIDE_BETS]
SPOTS = {spot.id: spot for spot in (*_line_bets(), *_number_bets(), *_one_roll_bets(), *_SIDE_BETS)}
"""Every spot, by its bet id."""
ODDS_FOR_FLAT_BET = {spot.flat: spot.id for spot in SPOTS.values() if spot.flat}
"""The id of the odds bet that backs each line or Come bet, such as `pass-odds` for `pass`."""


def is_offered(spot: Spot, rules: HouseRules) -> bool:
    """Return whether a table with these rules has this bet at all."""
    if rules.without and spot.optional_bet_name in rules.without:
        return False
    if spot.side_bet:
        return spot.side_bet.is_offered(rules)
    if rules.crapless and spot.kind.dont:
        return False
    if spot.flat and rules.odds == "none":
        return False
    return spot.number is None or spot.number in rules.numbers


def offered_spots(rules: HouseRules) -> list[Spot]:
    """Return every spot that a table with these rules has."""
    return [spot for spot in SPOTS.values() if is_offered(spot, rules)]


def offered_place_buy_lay_names(rules: HouseRules) -> list[str]:
    """Return ["Place", "Buy", "Lay"], leaving out any that this table does not offer."""
    return [spot.kind.name for bet in ("place-4", "buy-4", "lay-4") if is_offered(spot := SPOTS[bet], rules)]
