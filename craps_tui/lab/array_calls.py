"""A call made by many runs at once.

Most clauses come apart into two kinds of question, each with few distinct cases. Which bets does it change? That
depends on which are up, and not on their size. And what does it make of each? That depends on that bet and its odds.
"""

from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.history import Recent
from craps_tui.calls.phrases import Clause, Instruction, Relative, Spread, Stake
from craps_tui.calls.resolver import bet_by_bet, changes_for, resolve
from craps_tui.lab.array_felts import Felts, Ints, KnownBets
from craps_tui.lab.questions import Answers, Lists, Register, bits_of, key_of
from craps_tui.rules.actions import Order, Together, Wager
from craps_tui.rules.betting import change
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.refusal import NoSuchBet, Refusal
from craps_tui.strategy.parsing import phrase_of
from craps_tui.strategy.syntax import Call

NO_BET = 1
"""The number of any refusal for having no bet to act on. Other refusals have higher ones, and 0 is none."""
_FROM_THE_WIN = ("parlay", "half press")


class Part(NamedTuple):
    """A change to one bet."""

    bet: BetId
    change: Stake | Wager | Order | None


class PartFigures(NamedTuple):
    row: Any
    partner: Any
    """The row of the odds or the flat bet that goes with its bet."""
    reads_win: Any


class Caller:
    """Makes calls on arrays of felts. Among its cached answers, one below zero is a refusal's number."""

    def __init__(self, known: KnownBets) -> None:
        self._known = known
        self._parts = Register(self._figures_of_part, Part("", None))
        self._plans, self._layouts = Lists(), Lists()
        self._calls: dict[Call, int] = {}
        self._plan_of, self._change_of, self._whole_of = Answers(), Answers(), Answers()
        self._refusals: dict[str, int] = {}
        self.reasons: dict[int, str] = {}
        """By the refusal's number."""

    def _figures_of_part(self, part: Part) -> PartFigures:
        partner = part.bet and (SPOTS[part.bet].flat or ODDS_BEHIND.get(part.bet, ""))
        reads_win = isinstance(part.change, Stake) and part.change.manner in _FROM_THE_WIN
        return PartFigures(self._known.row_of(part.bet), self._known.row_of(partner), reads_win)

    def _refused(self, refusal: Refusal) -> int:
        if isinstance(refusal, NoSuchBet):
            return -NO_BET
        number = self._refusals.setdefault(str(refusal), NO_BET + 1 + len(self._refusals))
        self.reasons[number] = str(refusal)
        return -number

    def make(self, call: Call, felts: Felts, runs: NDArray[np.intp], values: list[Ints]) -> Ints:
        """Make a call in these runs, whose variables have these values. Give the number of each run's refusal."""
        clauses = phrase_of(call, (1,) * len(values), self._known.rules).clauses
        asked = [felts.games.take(runs), self._calls.setdefault(call, len(self._calls)), *values]
        if call.reads_last_number:
            asked.append(felts.last_numbers[runs])
        if not all(map(_comes_apart, clauses)):
            return self._make_whole(call, felts, runs, values, asked)
        before, refusals = felts.bets.take(runs, axis=1), np.zeros(len(runs), np.int64)
        settled = self._known.settlements.columns
        for at, clause in enumerate(clauses):
            facts = [(felts.bets[1:].take(runs, axis=1) if at else before[1:]) != 0]
            if _looks_at_wins(clause):
                latest = felts.settlements[1:].take(runs, axis=1)
                facts.append(settled.is_won.take(latest))
                if any(fact.name == "lost" for fact in call.subjects):
                    facts.append(settled.is_lost.take(latest))
            by_row = chain.from_iterable(zip(*facts, strict=True))  # so that a new row leaves the old keys as they are
            keys = key_of([*asked, at, *bits_of(by_row)])
            plans = self._plan_of.look_up(keys, partial(self._plan, call, at, felts, runs, values))
            felts.make_room()
            if plans.min() < 0:
                refusals = np.where(refusals, refusals, np.maximum(-plans, 0))
            those = np.flatnonzero((plans > 0) & (refusals == 0))
            for parts in self._plans.items:
                part = parts.take(plans.take(those))
                if not part.all():
                    those, part = those[part > 0], part[part > 0]
                if not those.size:
                    break
                if (refused := self._change(felts, runs.take(those), part)).any():
                    refusals[those], those = refused, those[refused == 0]
        if (refused := np.flatnonzero(refusals)).size:
            felts.bets[:, runs[refused]] = 0
            felts.bets[: len(before), runs[refused]] = before[:, refused]
        return refusals

    def _plan(self, call: Call, at: int, felts: Felts, runs: NDArray[np.intp], values: list[Ints], asker: int) -> int:
        table, recent = felts.table(runs[asker]), felts.recent(runs[asker], call)
        try:
            clause = phrase_of(call, tuple(int(each[asker]) for each in values), table.rules).clauses[at]
            if isinstance(clause, Instruction):
                [order] = changes_for(clause, table, recent)
                assert isinstance(order, Order)
                change(table, order)  # it is legal as a whole, or not at all
                each = (
                    Wager(bet, 0, to=True) if order.verb == "down" else Order(order.verb, (bet,)) for bet in order.bets
                )
                parts = list(map(Part, order.bets, each))
            else:
                stakes = (each for each in bet_by_bet(clause, table, recent) if isinstance(each, Stake))
                parts = [Part(stake.targets[0].name, stake) for stake in stakes]
        except Refusal as refusal:
            return self._refused(refusal)
        return self._plans.number(tuple(map(self._parts.number, parts)))

    def _change(self, felts: Felts, runs: NDArray[np.intp], parts: Ints) -> Ints:
        """Make one part in each of these runs, and give the number of each run's refusal."""
        columns = self._parts.columns
        rows, partners = columns.row.take(parts), columns.partner.take(parts)
        flat, count = felts.bets.reshape(-1), felts.bets.shape[1]
        own, other = rows * count + runs, partners * count + runs
        won = felts.settlements.take(own) * columns.reads_win.take(parts)

        def work_out(asker: int) -> int:
            run, (bet, wanted) = runs[asker], self._parts.things[parts[asker]]
            table = felts.table(run, [rows[asker], partners[asker]])
            event = self._known.settlements.things[won[asker]].event
            assert wanted
            try:
                recent = Recent((event,) if event else ())
                [each] = changes_for(wanted, table, recent) if isinstance(wanted, Stake) else [wanted]
                table = change(table, each)
            except Refusal as refusal:
                return self._refused(refusal)
            number, partner = self._known.bets.number, self._known.ids[partners[asker]]
            return number(table.bet(bet)) << 32 | number(table.bet(partner) if partner else None)

        keys = key_of([parts, felts.games.take(runs), flat.take(own), flat.take(other), won])
        answers = self._change_of.look_up(keys, work_out)
        made = np.maximum(answers, 0)  # a refused call is undone afterwards
        flat[own], flat[other] = made >> 32, made & 0xFFFFFFFF
        return made - answers

    def _make_whole(
        self, call: Call, felts: Felts, runs: NDArray[np.intp], values: list[Ints], asked: list[Any]
    ) -> Ints:
        """A call such as `rebet` may depend on anything, so the question is the whole felt and its past."""

        def work_out(asker: int) -> int:
            table = felts.table(runs[asker])
            try:
                phrase = phrase_of(call, tuple(int(each[asker]) for each in values), table.rules)
                action = resolve(phrase, table, felts.recent(runs[asker], call))
                assert isinstance(action, Wager | Order | Together)
                table, _ = apply(table, action)
            except Refusal as refusal:
                return self._refused(refusal)
            return self._layouts.number(tuple(map(self._known.bets.number, table.bets)))

        rows = zip(felts.bets, felts.settlements, *felts.lost.values(), strict=True)
        keys = key_of([felts.point_is_new[runs], *asked, *(each[runs] for row in rows for each in row)])
        answers = self._whole_of.look_up(keys, work_out)
        felts.make_room()
        changed, layouts = runs[answers >= 0], answers[answers >= 0]
        felts.bets[:, changed] = 0
        for step in range(int(self._layouts.lengths[layouts].max(initial=0))):
            bets = self._layouts.items[step][layouts]
            felts.bets[self._known.bets.columns.row[bets], changed] = bets
        return np.maximum(-answers, 0)


def _comes_apart(clause: Clause) -> bool:
    if isinstance(clause, Instruction):
        return clause.targets[0].kind != "same"
    return isinstance(clause, Spread) or (isinstance(clause, Stake) and clause.manner != "restore")


def _looks_at_wins(clause: Clause) -> bool:
    targets = (*clause.targets, *clause.but) if isinstance(clause, Stake | Instruction) else ()
    if any(target.kind == "it" or isinstance(target.number, Relative) for target in targets):
        return True
    return isinstance(clause, Stake) and clause.manner in _FROM_THE_WIN
