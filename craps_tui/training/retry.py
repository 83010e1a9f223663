"""A quiz that lets the player try a reviewed game's betting mistakes again, with practice chips."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Journal
from craps_tui.game_review.mistakes import (
    SEVEN_HOPS,
    BetMistakeKind,
    better_bets,
    maximum_odds,
    mistakes_on_table,
)
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import BetMistakeTally
from craps_tui.game_review.wording import describe_mistake, explain_mistake
from craps_tui.odds.expectation import expected_value
from craps_tui.rules.actions import Rebuy, Roll, TipsAndBetChanges, Wager, combine_changes
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table
from craps_tui.store.profile import Profile
from craps_tui.training.by_hand.crew import describe_amount_on_bet
from craps_tui.training.quiz import AnswerKind, QuestionSource, QuizQuestion, Verdict
from craps_tui.training.skills import DrillName, Skill

SKILL_FOR_MISTAKE = {
    BetMistakeKind.ROUNDING: Skill.EVEN_AMOUNTS,
    BetMistakeKind.CHEAPER_BET: Skill.CHEAPER_BET,
    BetMistakeKind.ODDS_FIRST: Skill.ODDS_FIRST,
    BetMistakeKind.GAVE_UP: Skill.KEEPING_A_DONT,
    BetMistakeKind.PUT_BET: Skill.NO_PUT_BETS,
}
_SAME_COST = 1e-9


class RetryRound(QuestionSource):
    """A round of questions in which the player retries each different betting mistake from a past game."""

    badge = "PRACTICE"

    def __init__(self, replay: GameReplay, findings: Sequence[BetMistakeTally], profile: Profile) -> None:
        self._replay, self._findings, self._profile = replay, findings, profile
        self._asked = self._right = 0

    def next_question(self) -> "RetryQuestion | None":
        if self._asked == len(self._findings):
            return None
        self._question = RetryQuestion(self._findings[self._asked], self._replay)
        self._asked += 1
        return self._question

    def record(self, question: QuizQuestion, verdict: Verdict) -> None:
        self._right += verdict.is_right
        self._profile.record_answer(DrillName.REVIEW, question.skill, verdict.is_right)

    def title_variants(self) -> tuple[str, ...]:
        where = f"Mistake {self._asked} of {len(self._findings)}"
        return f"{where} · roll {self._question.roll:,} · {self._question.table.rules}", where

    def question_as_plain_text(self) -> list[str]:
        return [self._question.prompt]

    def continue_prompt(self) -> str:
        if self._asked < len(self._findings):
            return "The best bet is highlighted. Press `Space` for the next one."
        return f"You got {self._right} of {self._asked} right. Press `Space` to go back."


class RetryQuestion(QuizQuestion):
    """A question that restores the table from just before a betting mistake, and asks for a cheaper bet."""

    repeats_instruction = False

    def __init__(self, finding: BetMistakeTally, replay: GameReplay) -> None:
        self.misplay, self.roll = finding.first, finding.first_roll
        moment = replay.past_roll(finding.first_roll)
        if self.misplay.kind is BetMistakeKind.GAVE_UP:
            table = moment.after
        else:
            table = self._without_the_mistake(moment.before, finding.first_put)
        rack = max(DEFAULT_BANKROLL, 3 * self.misplay.stake)
        self.table = replace(table, rack=rack, buy_ins=rack + table.on_felt)
        if self.misplay.kind is BetMistakeKind.ODDS_FIRST:  # the room on one flat bet, which no other bet now takes
            odds = self.misplay.better_bet
            flat = self.table.stake(SPOTS[odds].flat or "")
            limit = maximum_odds(SPOTS[odds].flat or "", self.misplay.number or 0, flat, table.rules)
            self.misplay = self.misplay._replace(unused_odds=limit - table.stake(odds))
        self.best = better_bets(self.misplay, table.rules)
        self._game = CrapsGame(replay.review.setup.for_playing_alone(), Journal())
        self._game.seat.reset_undo_history(self.table)
        self.prompt, self.skill = self._write_prompt(), SKILL_FOR_MISTAKE[self.misplay.kind]

    @property
    def kind(self) -> AnswerKind:
        return AnswerKind.BETS

    @property
    def instruction(self) -> str:
        how = "Make your bet as you would in a game" if self.best else "Press `t` to take it down, or leave it alone"
        return f"{how}. Then press `Space`."

    def set_up_game(self) -> CrapsGame:
        return self._game

    def check_call(self, call: str) -> None:
        action = self._game.parse_call(call)
        if isinstance(action, Roll | Rebuy | TipsAndBetChanges) or action in (
            NonBettingRequest.ROLL,
            NonBettingRequest.COLOR_UP,
        ):
            raise NotAllowed("You can only make bets here. Bet, then press Space.")

    def show_answer_on_table(self, game: CrapsGame) -> None:
        """Show the answer by replacing the player's bets with the best bets."""
        best = combine_changes(self.best)
        game.seat.reset_undo_history(apply(self.table, best)[0] if is_allowed(self.table, best) else self.table)

    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        if not verdict:
            return ()
        return tuple(wager.bet for wager in self.best) or (self.misplay.bet,)

    def _wins_on_same_rolls(self, bet: BetId, table: Table) -> bool:
        """Return whether a bet wins and loses on the same rolls as the mistaken bet."""
        if not self.misplay.number:
            return bet in ("any-7", *SEVEN_HOPS)
        kind, is_dont = SPOTS[bet].kind, SPOTS[self.misplay.bet].kind.dont
        return kind.rule != "hard" and table.number_of(bet) == self.misplay.number and kind.dont == is_dont

    def _without_the_mistake(self, table: Table, put: Cents) -> Table:
        own, number = self.misplay.bet, self.misplay.number or 0
        alike = (it for it in table.bets if self._wins_on_same_rolls(it.id, table) and it.spot.kind.rule != "line")
        stakes = {bet.id: 0 for bet in alike if not bet.spot.flat or bet.id == own}
        if put:
            stakes[own] = table.stake(own) - put
            odds = ODDS_FOR_FLAT_BET[own]
            stakes[odds] = min(table.stake(odds), maximum_odds(own, number, stakes[own], table.rules))
        kept = (replace(bet, stake=stakes.get(bet.id, bet.stake)) for bet in table.bets)
        return replace(table, bets=tuple(bet for bet in kept if bet.stake))

    def _write_prompt(self) -> str:
        kind, bet, number, stake, *_ = self.misplay
        if kind is BetMistakeKind.GAVE_UP:
            return f"Your {SPOTS[bet].kind.name} bet is on the {number}. Should you take it down or leave it?"
        first, second = ("a 7", f"the {number}") if SPOTS[bet].kind.dont else (f"the {number}", "a 7")
        result = f"{first} would come before {second}" if number else "the next roll would be a 7"
        return (
            f"You bet {dollars(stake)} that {result}. Find a cheaper way to make that bet, for about the same amount."
        )

    def solution(self) -> tuple[str, str]:
        worth = dollars(round(self.misplay.saving))
        best = f"bet {_spoken(self.best)}" if self.best else f"leave it up, which wins {worth} on average"
        if any(SPOTS[wager.bet].kind.is_off_on_come_out for wager in self.best) and not self.table.point:
            best += ", and keep it working on the come-out roll"
        return (
            f"The best move is to {best}.",
            f"Your mistake in the game: {describe_mistake(self.misplay)}. "
            f"{explain_mistake(self.misplay, self.table.rules)}",
        )

    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        """Grade the player's bets. Raise NotAllowed if a new bet is needed and none has been made."""
        if self.misplay.kind is BetMistakeKind.GAVE_UP:
            return Verdict(table.stake(self.misplay.bet) >= self.table.stake(self.misplay.bet), self.solution())
        added = [Wager(it.id, more) for it in table.bets if (more := it.stake - self.table.stake(it.id)) > 0]
        if not added:
            raise NotAllowed("Make your bet first.")
        fault = self._find_fault(added, table)
        return Verdict(not fault, (fault, *self.solution()) if fault else self.solution())

    def _find_fault(self, added: list[Wager], table: Table) -> str:
        """Return a sentence that says what is wrong with the added bets, or an empty string if they are good enough."""
        if lowered := next((bet for bet in self.table.bets if table.stake(bet.id) < bet.stake), None):
            return f"You should have left your {lowered.spot.name} bet alone."
        if other := next((it.bet for it in added if not self._wins_on_same_rolls(it.bet, table)), None):
            return f"Your {SPOTS[other].name} bet doesn't win on the same rolls as the original."
        if off := next((it for it in table.bets if it.working is False and it != self.table.bet(it.id)), None):
            return f"Your {off.spot.name} bet is off, so it can't win."
        if not self.misplay.number and len({table.stake(hop) for hop in SEVEN_HOPS}) > 1:
            return "Bet the same amount on each way to roll a 7."
        total, amounts = sum(it.amount for it in added), (self.misplay.stake, sum(it.amount for it in self.best))
        if not min(amounts) / 2 <= total <= 2 * max(amounts):
            return f"{dollars(total)} is too far from your original {dollars(self.misplay.stake)}."
        if self._edge(added) <= self._edge(self.best) + _SAME_COST:
            return ""
        put = {it.bet: it.amount for it in added if is_put_bet(table, it.bet)}
        bets = {it.bet for it in added}
        if again := next((it for it in mistakes_on_table(table, put) if it.bet in bets), None):
            is_the_same = again[:4] == self.misplay[:4]
            return (
                "That's the same mistake again."
                if is_the_same
                else f"{describe_mistake(again)}: {explain_mistake(again, table.rules)}"
            )
        is_cheaper = self._edge(added) < self._edge(self.best) + self.misplay.saving / self.misplay.stake / 2
        return "" if is_cheaper else f"{_spoken(added)} has a higher house edge than the best bet."

    def _edge(self, wagers: Iterable[Wager]) -> float:
        """Return the house edge of these new bets, as the average loss for each dollar bet."""
        table, cost, total = self.table, 0.0, 0
        for bet, amount, _ in wagers:
            number, held = table.number_of(bet), table.stake(bet)
            cost -= expected_value(bet, number, held + amount, table.rules)
            cost += expected_value(bet, number, held, table.rules) if held else 0
            total += amount
        return cost / total


def _spoken(wagers: Iterable[Wager]) -> str:
    bets = list(wagers)
    if {it.bet for it in bets} == set(SEVEN_HOPS):
        return (
            f"{dollars(sum(it.amount for it in bets))} on one-roll (hop) bets, split among the three ways to roll a 7"
        )
    return join_words(describe_amount_on_bet(it.amount, it.bet) for it in bets)
