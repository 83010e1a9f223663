"""A mistake, set again as a question."""

from collections.abc import Iterable
from dataclasses import replace

from craps_tui.game_review.mistakes import SEVENS, MisplayKind, better_bets, misplays_on, name_of, odds_limit
from craps_tui.game_review.replay import Replay
from craps_tui.game_review.review import Finding
from craps_tui.game_review.wording import what_was_done, why
from craps_tui.odds.expectation import value_of
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table
from craps_tui.training.drills.question import Verdict
from craps_tui.training.skills import Skill

SKILLS = {
    MisplayKind.ROUNDING: Skill.EVEN_AMOUNTS,
    MisplayKind.CHEAPER_BET: Skill.CHEAPER_BET,
    MisplayKind.ODDS_FIRST: Skill.ODDS_FIRST,
    MisplayKind.GAVE_UP: Skill.KEEPING_A_DONT,
    MisplayKind.PUT_BET: Skill.NO_PUT_BETS,
}
_SAME_COST = 1e-9


class Retry:
    def __init__(self, finding: Finding, replay: Replay) -> None:
        self.misplay, self.roll = finding.first, finding.first_roll
        moment = replay.moment(finding.first_roll)
        if self.misplay.kind is MisplayKind.GAVE_UP:
            table = moment.after
        else:
            table = self._without_the_mistake(moment.before, finding.first_put)
        rack = max(DEFAULT_BANKROLL, 3 * self.misplay.stake)
        self.table = replace(table, rack=rack, buy_ins=rack + table.on_felt)
        if self.misplay.kind is MisplayKind.ODDS_FIRST:  # the room on one flat bet, which no other bet now takes
            odds = self.misplay.instead
            flat = self.table.stake(SPOTS[odds].flat or "")
            limit = odds_limit(SPOTS[odds].flat or "", self.misplay.number or 0, flat, table.rules)
            self.misplay = self.misplay._replace(room=limit - table.stake(odds))
        self.best = better_bets(self.misplay, table.rules)

    def _has_its_result(self, bet: BetId, table: Table) -> bool:
        """Whether a bet wins and loses on the same rolls as the mistake."""
        if not self.misplay.number:
            return bet in ("any-7", *SEVENS)
        kind, is_dont = SPOTS[bet].kind, SPOTS[self.misplay.bet].kind.dont
        return kind.rule != "hard" and table.number_of(bet) == self.misplay.number and kind.dont == is_dont

    def _without_the_mistake(self, table: Table, put: Cents) -> Table:
        own, number = self.misplay.bet, self.misplay.number or 0
        alike = (it for it in table.bets if self._has_its_result(it.id, table) and it.spot.kind.rule != "line")
        stakes = {bet.id: 0 for bet in alike if not bet.spot.flat or bet.id == own}
        if put:
            stakes[own] = table.stake(own) - put
            odds = ODDS_BEHIND[own]
            stakes[odds] = min(table.stake(odds), odds_limit(own, number, stakes[own], table.rules))
        kept = (replace(bet, stake=stakes.get(bet.id, bet.stake)) for bet in table.bets)
        return replace(table, bets=tuple(bet for bet in kept if bet.stake))

    @property
    def ask(self) -> str:
        kind, bet, number, stake, *_ = self.misplay
        if kind is MisplayKind.GAVE_UP:
            return f"Your {SPOTS[bet].kind.name} bet is on the {number}. Take it down or leave it: which is worth more?"
        first, second = ("a 7", f"the {number}") if SPOTS[bet].kind.dont else (f"the {number}", "a 7")
        result = f"{first} would come before {second}" if number else "the next roll would be a 7"
        return f"Here you bet {dollars(stake)} that {result}. Bet about as much on that again, at less cost."

    @property
    def answer(self) -> tuple[str, str]:
        worth = dollars(round(self.misplay.saving))
        best = _spoken(self.best) if self.best else f"leave it up, which is worth {worth}"
        if any(SPOTS[wager.bet].kind.rests for wager in self.best) and not self.table.point:
            best += ", called working for the come-out"
        return f"Best: {best}.", f"In the game: {what_was_done(self.misplay)}. {why(self.misplay, self.table.rules)}"

    def grade(self, table: Table) -> Verdict:
        """Mark the table as the player leaves it. One with no new bet is no answer, unless leaving it is the point."""
        if self.misplay.kind is MisplayKind.GAVE_UP:
            return Verdict(table.stake(self.misplay.bet) >= self.table.stake(self.misplay.bet), self.answer)
        added = [Wager(it.id, more) for it in table.bets if (more := it.stake - self.table.stake(it.id)) > 0]
        if not added:
            raise NotAllowed("Make your bet first.")
        fault = self._fault(added, table)
        return Verdict(not fault, (fault, *self.answer) if fault else self.answer)

    def _fault(self, added: list[Wager], table: Table) -> str:
        if lowered := next((bet for bet in self.table.bets if table.stake(bet.id) < bet.stake), None):
            return f"{lowered.spot.name} was to stay as it is."
        if other := next((it.bet for it in added if not self._has_its_result(it.bet, table)), None):
            return f"{SPOTS[other].name} is a bet on another result."
        if off := next((it for it in table.bets if it.working is False and it != self.table.bet(it.id)), None):
            return f"{off.spot.name} is off, so it cannot win."
        if not self.misplay.number and len({table.stake(hop) for hop in SEVENS}) > 1:
            return "Hops that are not equal are a bet on another result."
        total, amounts = sum(it.amount for it in added), (self.misplay.stake, sum(it.amount for it in self.best))
        if not min(amounts) / 2 <= total <= 2 * max(amounts):
            return f"{dollars(total)} is not about {dollars(self.misplay.stake)}."
        if self._edge(added) <= self._edge(self.best) + _SAME_COST:
            return ""
        put = {it.bet: it.amount for it in added if is_put_bet(table, it.bet)}
        bets = {it.bet for it in added}
        if again := next((it for it in misplays_on(table, put) if it.bet in bets), None):
            is_the_same = again[:4] == self.misplay[:4]
            return (
                "That is the same bet again." if is_the_same else f"{what_was_done(again)}: {why(again, table.rules)}"
            )
        is_cheaper = self._edge(added) < self._edge(self.best) + self.misplay.saving / self.misplay.stake / 2
        return "" if is_cheaper else f"{_spoken(added)} costs more for each dollar than the best."

    def _edge(self, wagers: Iterable[Wager]) -> float:
        """What some chips cost for each dollar, on top of those that are there."""
        table, cost, total = self.table, 0.0, 0
        for bet, amount, _ in wagers:
            number, held = table.number_of(bet), table.stake(bet)
            cost -= value_of(bet, number, held + amount, table.rules)
            cost += value_of(bet, number, held, table.rules) if held else 0
            total += amount
        return cost / total


def _spoken(wagers: Iterable[Wager]) -> str:
    bets = list(wagers)
    if {it.bet for it in bets} == set(SEVENS):
        return f"{name_of(SEVENS[0]).lower()} for {dollars(sum(it.amount for it in bets))}"
    return listed(f"{dollars(it.amount)} on {SPOTS[it.bet].name}" for it in bets)
