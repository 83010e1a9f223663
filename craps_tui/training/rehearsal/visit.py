"""The course of a rehearsal: its stages, the rhythm of the dice, and what the player is asked."""

import random
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.game.game import Game, Setup
from craps_tui.game.journal import Entry, Journal
from craps_tui.game.seat import YOU
from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import LINE_BETS, SPOTS, BetId
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.built_in import built_in
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.by_hand.bettor import HANDFUL, Bettor
from craps_tui.training.by_hand.mistakes import Deed, Fault, Mistake
from craps_tui.training.rehearsal.scripted_dice import ALONE, FULL, GUIDED, draw_script, idle_throw, money_needed

USUAL_PLAN = "first-visit"
CASH: Cents = 300 * DOLLAR
_MINIMUMS_BROUGHT = 12  # at a more expensive table
_COMPANY = ("three-point-molly", "inside", "iron-cross")
_COMPANYS_MINIMUMS = 120
_HIGHEST_MINIMUM = HANDFUL * max(CHIPS)
_ROLLS_BETWEEN_QUESTIONS = 8


class Stage(Enum):
    WELCOME = auto()
    BUYING_IN = auto()
    PLAN = auto()
    PLAYING = auto()
    LEAVING = auto()


class Query(NamedTuple):
    text: str
    options: tuple[str, ...]
    answer: Callable[[int], str]
    """Given which option, it returns what is said to that."""
    box: BetId | None = None
    """The bet that is to be found among other players'."""


class Visit:
    def __init__(
        self,
        rules: HouseRules,
        plan: Strategy,
        chance: random.Random,
        cash: Cents | None = None,
        is_guided: bool = False,
    ) -> None:
        """With the player's own `cash` it is a step of the course: short, and either guided or alone."""
        if rules.minimum > _HIGHEST_MINIMUM:
            most = dollars(_HIGHEST_MINIMUM)
            raise NotAllowed(f"A rehearsal is played by hand, and a hand holds {most} at most. Choose a cheaper table.")
        self.plan, self._chance, self.is_guided = plan, chance, is_guided
        self.is_a_step = cash is not None
        self.length = GUIDED if is_guided else ALONE if self.is_a_step else FULL
        self._script = draw_script(rules, chance, self.length)
        self.lent: Cents = 0
        """What is added to cash that would not last the visit."""
        if cash is None:
            cash = max(CASH, _MINIMUMS_BROUGHT * rules.minimum)
        else:
            self.lent = max(money_needed(rules, plan, self._script) - cash, 0)
        self.cash = cash + self.lent
        company = tuple(built_in(name, rules) for name in _COMPANY)
        self.game = Game(Setup(rules, max(10 * CASH, _COMPANYS_MINIMUMS * rules.minimum), players=company), Journal())
        self.game.seat.stand_at(new_table(rules, 0))
        # The dice go down to position 0, and then to you for the last hand.
        self.game.shooter = self.length.shooters - 2
        self.bettor = Bettor(self.game, self.cash)
        self.bettor.dice_are_out = True
        self.stage = Stage.WELCOME
        self.query: Query | None = None
        self.wanted: Table | None = None
        """The bets that the plan calls for before the next roll."""
        self.turns = 0
        self._miscounts = self._slips_of_the_dealer()
        self._asked_at = -_ROLLS_BETWEEN_QUESTIONS

    @property
    def is_finished(self) -> bool:
        """Whether the player has seen it through, and not left early."""
        return self.stage is Stage.LEAVING and self.bettor.is_colored_up

    @property
    def is_alone(self) -> bool:
        return self.is_a_step and not self.is_guided

    @property
    def is_reading(self) -> bool:
        return self.stage in (Stage.WELCOME, Stage.PLAN)

    @property
    def has_the_dice(self) -> bool:
        return self.game.shooter == YOU and not self.query

    @property
    def waits_for_player(self) -> bool:
        """Even at a pace."""
        is_to_throw = self.has_the_dice and self.bettor.dice_are_out
        goes_on = self.stage is Stage.PLAYING or (self.stage is Stage.BUYING_IN and self.bettor.dice_are_out)
        return bool(self.query) or is_to_throw or not goes_on

    def notice_buy_in(self) -> bool:
        """Go on to the plan if the player has just bought in, and say whether they have."""
        if has_bought_in := self.stage is Stage.BUYING_IN and not self.bettor.cash:
            self.stage = Stage.PLAN
        return has_bought_in

    def go_on(self, roll: Callable[[Roll], Entry]) -> str | None:
        """The next beat, and what is said at it."""
        if self.query:
            raise NotAllowed("Answer first: press the number of your answer.")
        if self.stage is Stage.WELCOME:
            self.stage, self.query = Stage.BUYING_IN, self._sign()
        elif self.stage is Stage.PLAN:
            self.stage = Stage.PLAYING
            self.game.seat.follow(self.plan)
            self._plan_turn()
        elif self.bettor.dice_are_out:
            self._throw(roll)
        else:
            return self._send_dice()
        return None

    def answer(self, option: int) -> str:
        query, self.query = self.query, None
        assert query
        return query.answer(option)

    def _send_dice(self) -> str | None:
        before, noted = self.game.table, len(self.bettor.mistakes)
        left = self.bettor.let_dice_go()
        # Chips left in the Come, or winnings left to ride, are no mistake where they are the plan.
        is_meant = bool(self.wanted) and before != self.game.table and not self._strays(self.game.table)
        if not is_meant:
            self.bettor.mistakes += left
        if self.has_the_dice and not any(map(self.game.table.stake, LINE_BETS)) and self.stage is Stage.PLAYING:
            self.bettor.mistakes.append(Mistake(Fault.NO_LINE_BET, "A shooter needs a line bet. The dice go on."))
            self.game.pass_the_dice()
        said = [mistake.told for mistake in (*self.bettor.mistakes[noted:], *left)]
        if self.wanted:
            self.turns += 1
            strays = [] if is_meant else self._strays(before)
            self.bettor.mistakes += strays[:1]
            if not strays:
                self.bettor.done_right[Deed.KEPT_TO_PLAN] += 1
        return " ".join(list(dict.fromkeys(said))[:2]) or None

    def _strays(self, table: Table) -> list[Mistake]:
        assert self.wanted
        found = []
        for bet in dict.fromkeys(bet.id for bet in (*self.wanted.bets, *table.bets)):
            wanted, made = self.wanted.bet(bet), table.bet(bet)
            if wanted != made:
                stake, had = self.wanted.stake(bet), table.stake(bet)
                how = f"{dollars(stake)} on" if stake else "nothing on"
                why = (
                    f"you had {dollars(had) if had else 'none'}" if stake != had else "it was not off or on as planned"
                )
                found.append(
                    Mistake(Fault.OFF_PLAN, f"The plan had {how} {SPOTS[bet].name}; {why}.", abs(stake - had), bet)
                )
        return found

    def _throw(self, roll: Callable[[Roll], Entry]) -> None:
        rules, shooter = self.game.table.rules, self.game.shooter
        if self.stage is Stage.PLAYING:
            throw = self._script.pop(0)
        else:
            throw = idle_throw(rules, self._chance) if self.stage is Stage.BUYING_IN else self._chance.choice(THROWS)
        self.bettor.be_paid(roll(Roll(throw)).events, self._miscount)
        if self.stage is Stage.PLAYING:
            self._plan_turn()
        if self.game.shooter == YOU != shooter:
            self.query = Query(
                "The stickman offers you the dice. To shoot you need a line bet.",
                ("take them", "pass them on"),
                self._dice_offered,
            )
        elif self.stage is Stage.PLAYING and not self.bettor.is_owed:
            self.query = self._whose_bet()

    def _plan_turn(self) -> None:
        turn = self.game.seat.next_turn()
        if self._script and not turn.stops and turn.after.table.rack >= 0:
            self.wanted = turn.after.table
        else:
            self.stage, self.wanted = Stage.LEAVING, None

    def _slips_of_the_dealer(self) -> Iterator[int]:
        """Of each five payouts one is short and one is over. One of the first two is wrong, so every visit has one."""
        while True:
            first, second = self._chance.sample([-1, 1], 2)
            yield from (*self._chance.sample([first, 0], 2), second, 0, 0)

    def _miscount(self, owed: Cents) -> Cents:
        way, chips = next(self._miscounts), [chip for chip in CHIPS[:2] if chip < owed]
        return way * self._chance.choice(chips) if chips else abs(way) * CHIPS[0]  # a lone chip cannot be paid short

    def _sign(self) -> Query:
        rules = self.game.table.rules
        amounts = sorted({rules.minimum, rules.maximum, CHIPS[1], 2 * rules.minimum})
        sign = f"MIN {dollars(rules.minimum)}  MAX {dollars(rules.maximum)}  {rules.odds_in_words.upper()}"

        def answer(option: int) -> str:
            told = f"The least is the sign's MIN, {dollars(rules.minimum)}."
            return self._judged(amounts[option] == rules.minimum, Deed.READ_SIGN, Mistake(Fault.SIGN, told))

        text = f"The sign by the dealer reads:\n    {sign}\nWhat is the least that you can bet on the line?"
        return Query(text, tuple(map(dollars, amounts)), answer)

    def _whose_bet(self) -> Query | None:
        if self.turns - self._asked_at < _ROLLS_BETWEEN_QUESTIONS:
            return None
        in_boxes = [bet for bet in self.game.table.bets if bet.spot.kind in (kinds.PLACE, kinds.COME_POINT)]
        for bet in self._chance.sample(in_boxes, len(in_boxes)):
            if beside := sum(bool(seat.table.stake(bet.id)) for seat in self.game.others):
                self._asked_at = self.turns
                told = f"Yours is number {beside + 1}: your place is at the right, in every box."
                mistake = Mistake(Fault.WRONG_BET, told, bet.stake, bet.id, bet.number)
                return Query(
                    f"There are {beside + 1} {bet.spot.kind.name} bets on the {bet.number}, each in the order that "
                    "the players stand at the rail. Which is yours?",
                    ("",) * (beside + 1),
                    lambda option: self._judged(option == beside, Deed.FOUND_BET, mistake),  # noqa: B023 - the loop ends here
                    bet.id,
                )
        return None

    def _judged(self, is_right: bool, deed: Deed, mistake: Mistake) -> str:
        if is_right:
            self.bettor.done_right[deed] += 1
            return f"Right. {mistake.told}"
        self.bettor.mistakes.append(mistake)
        return f"No. {mistake.told}"

    def _dice_offered(self, option: int) -> str:
        if option:
            self.game.pass_the_dice()
            return "No one minds. The dice go on to your left."
        return "New shooter! One hand, and hit the far wall."
