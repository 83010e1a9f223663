"""The state of one player's table at one moment."""

from dataclasses import dataclass, field

from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import LINE_BETS, SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents
from craps_tui.rules.prose import did_you_mean, quoted
from craps_tui.rules.states import ComeOut, GameState


@dataclass(frozen=True, slots=True)
class Table:
    """One player's bets and money, with the house rules and the state of the game. Money is in cents."""

    rules: HouseRules = field(default_factory=HouseRules)
    state: GameState = field(default_factory=ComeOut)
    bets: tuple[Bet, ...] = ()
    """The bets on the felt, oldest first."""
    rack: Cents = DEFAULT_BANKROLL
    buy_ins: Cents = DEFAULT_BANKROLL
    """All the money that the player has brought to the table."""
    crew: tuple[Bet, ...] = ()
    """The bets made for the crew. They are tips, so they are not part of the player's money."""

    @property
    def point(self) -> int | None:
        return self.state.point

    @property
    def on_felt(self) -> Cents:
        """The money that the player has in bets on the table, including any commission paid up front."""
        return sum(bet.price for bet in self.bets)

    @property
    def net(self) -> Cents:
        """The player's winnings so far, or losses if it is negative."""
        return self.rack + self.on_felt - self.buy_ins

    def bet(self, bet_id: BetId) -> Bet | None:
        """Return the player's bet with this id, or None if they don't have it. Raise ValueError for an unknown id."""
        for bet in self.bets:
            if bet.id == bet_id:
                return bet
        if isinstance(bet_id, str) and bet_id in SPOTS:
            return None
        raise ValueError(f"There is no bet with the id {quoted(str(bet_id))}. {_suggest_id(str(bet_id))}")

    def stake(self, bet_id: BetId) -> Cents:
        """Return the amount on a bet, or 0 if the player doesn't have it. Raise ValueError for an unknown id."""
        bet = self.bet(bet_id)
        return bet.stake if bet else 0

    def has_same_bets_as(self, other: "Table") -> bool:
        """Return whether two tables have the same bets, in any order."""
        return set(self.bets) == set(other.bets)

    def number_of(self, bet_id: BetId) -> int | None:
        """Return the number that a bet is on: 6 for `place-6`, the point for `pass`, or None for `field`."""
        spot = SPOTS[bet_id]
        return self.point if (spot.flat or spot.id) in LINE_BETS else spot.number


def _suggest_id(text: str) -> str:
    def letters(name: str) -> list[str]:
        return sorted(filter(str.isalnum, name.lower()))

    # Ignoring order and punctuation finds "6 place", "hop-3-2" and "Pass line".
    for spot in SPOTS.values():
        if letters(text) in (letters(spot.id), letters(spot.name)):
            return f'Did you mean "{spot.id}"?'
    return did_you_mean(text.lower(), SPOTS, 'Bet ids look like "pass", "pass-odds" and "place-6".')


def new_table(rules: HouseRules, bankroll: Cents = DEFAULT_BANKROLL) -> Table:
    """Return a table with no bets, and the whole bankroll in the rack."""
    return Table(rules, rack=bankroll, buy_ins=bankroll)
