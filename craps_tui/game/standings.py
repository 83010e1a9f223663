"""Ranking the players by their winnings since the newest player joined."""

from collections.abc import Mapping
from typing import NamedTuple

from craps_tui.game.seat import YOU
from craps_tui.odds.expectation import expected_value_of_decided_bets
from craps_tui.rules.events import Events, net_profit_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down

_MOST_POINTS = 128


class Score(NamedTuple):
    """One player's result in the standings."""

    position: int
    name: str
    net: Cents = 0
    expected: float = 0
    """The average result of the player's decided bets, in cents."""
    path: tuple[Cents, ...] = (0,)
    """The player's net at evenly spaced rolls, for the chart."""


class Standings(NamedTuple):
    """Every player's score. It is immutable, so each change returns new standings."""

    scores: tuple[Score, ...] = ()
    rolls: int = 0
    step: int = 1
    """The number of rolls between points in a `path`. It doubles as the game goes on, to keep paths short."""

    def after(self, roll: Mapping[int, Events], rules: HouseRules) -> "Standings":
        """Return the standings after a roll. `roll` maps each player's position to their events."""
        rolls, scores = self.rolls + 1, []
        is_full = rolls == self.step * _MOST_POINTS
        for position, name, net, expected, path in self.scores:
            net += net_profit_of(roll[position])
            path = (*path, net) if rolls % self.step == 0 else path
            expected += expected_value_of_decided_bets(roll[position], rules)
            scores.append(Score(position, name, net, expected, path[::2] if is_full else path))
        return Standings(tuple(scores), rolls, 2 * self.step if is_full else self.step)

    def with_net_adjusted(self, position: int, by: Cents) -> "Standings":
        """Return the standings with `by` added to one player's winnings. This corrects for a bet that arrived late."""
        scores = (each._replace(net=each.net + by) if each.position == position else each for each in self.scores)
        return self._replace(scores=tuple(scores))

    def without(self, position: int) -> "Standings":
        """Return the standings without the player at this position."""
        return self._replace(scores=tuple(score for score in self.scores if score.position != position))

    def chart_points(self, score: Score) -> tuple[Cents, ...]:
        """Return the points to chart for a score, ending with its current net."""
        return (*score.path, score.net) if self.rolls % self.step else score.path

    @property
    def ranked(self) -> list[Score]:
        """The scores, best first."""
        return sorted(self.scores, key=lambda score: -score.net)

    @property
    def leader_sentence(self) -> str:
        """A sentence that says who is leading, and by how much."""
        return f"{self._leads}."

    @property
    def lead_explanation(self) -> str:
        """A sentence that says who is leading, and how much of the lead is due to better bets rather than luck."""
        first, second, *_ = self.ranked
        lead = first.net - second.net
        if not lead:
            return self.leader_sentence
        earned = round_down(round(first.expected - second.expected), DOLLAR)
        if earned >= lead:
            return f"{self._leads}, thanks to bets with a lower house edge."
        if 10 * earned < lead:
            return f"{self._leads}, which is just luck."
        return f"{self._leads}. Better bets explain {dollars(earned)} of that, and the rest is luck."

    @property
    def _leads(self) -> str:
        first, second, *_ = self.ranked
        if first.net == second.net:
            return "Nobody is ahead"
        who = "You lead" if first.position == YOU else f"{first.name} leads"
        return f"{who} by {dollars(first.net - second.net)}"
