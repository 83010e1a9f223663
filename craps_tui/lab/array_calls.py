"""A call made by many runs at once.

Most clauses come apart into two kinds of question, each with few distinct cases. Which bets does it change? That
depends on which are up, and not on their size. And what does it make of each? That depends on that bet and its odds.
"""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.clauses import Clause, Instruction, Spread, Stake
from craps_tui.calls.recent import Recent
from craps_tui.calls.resolver import bet_by_bet, changes_for, resolve
from craps_tui.calls.targets import Relative
from craps_tui.lab.array_felts import WON, Felts, Ints, Knowledge
from craps_tui.lab.language.parsing import phrase_of
from craps_tui.lab.language.syntax import Call
from craps_tui.lab.questions import Answers, Lists, Register, key_of
from craps_tui.rules.actions import Order, Together, Wager
from craps_tui.rules.betting import change
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.refusal import Refusal

_REFUSED = -1
_FROM_THE_WIN = ("parlay", "half press")


class Part(NamedTuple):
    """A change to one bet."""

    bet: BetId
    change: Stake | Wager | Order | None


class Caller:
    def __init__(self, knowledge: Knowledge) -> None:
        self._known = knowledge
        self._parts = Register[Part](self._figures_of_part, Part("", None))
        self._plans, self._layouts = Lists(), Lists()
        self._calls: dict[Call, int] = {}
        self._plan_of, self._change_of, self._whole_of = Answers(), Answers(), Answers()

    def _figures_of_part(self, part: Part) -> tuple[int, int, bool]:
        """Its bet's row, that of the odds or flat bet that goes with it, and whether it reads the latest win."""
        partner = part.bet and (SPOTS[part.bet].flat or ODDS_BEHIND.get(part.bet, ""))
        reads_win = isinstance(part.change, Stake) and part.change.manner in _FROM_THE_WIN
        return self._known.row_of(part.bet), self._known.row_of(partner), reads_win

    def make(self, call: Call, felts: Felts, runs: NDArray[np.intp], values: list[Ints]) -> None:
        """`values` are those of the call's variables, for these runs."""
        clauses = phrase_of(call, (1,) * len(values), self._known.rules).clauses
        asked = [np.full(len(runs), self._calls.setdefault(call, len(self._calls))), felts.games[runs], *values]
        if not all(map(_comes_apart, clauses)):
            self._make_whole(call, felts, runs, values, asked)
            return
        before, refused = felts.bets[:, runs], np.zeros(len(runs), np.bool_)
        for at, clause in enumerate(clauses):
            facts = (felts.bets[1:, runs] if at else before[1:]) != 0
            if _looks_at_wins(clause):
                facts = facts + 2 * (self._known.settlements.figures[2] == WON)[felts.settlements[1:, runs]]
            keys = key_of([np.full(len(runs), at), *asked, *facts])
            plans = self._plan_of.look_up(keys, partial(self._plan, call, at, felts, runs, values))
            felts.make_room()
            refused |= plans == _REFUSED
            plans = np.maximum(plans, 0)
            lengths = self._plans.figures[0][plans]
            for step in range(1, int(lengths.max()) + 1):
                those = np.flatnonzero(lengths >= step)
                refused[those] |= self._change(felts, runs[those], self._plans.figures[step][plans[those]])
        if refused.any():
            felts.bets[:, runs[refused]] = 0
            felts.bets[: len(before), runs[refused]] = before[:, refused]

    def _plan(self, call: Call, at: int, felts: Felts, runs: NDArray[np.intp], values: list[Ints], asker: int) -> int:
        table, recent = felts.table(runs[asker]), felts.recent(runs[asker])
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
        except Refusal:
            return _REFUSED
        return self._plans.number(tuple(map(self._parts.number, parts)))

    def _change(self, felts: Felts, runs: NDArray[np.intp], parts: Ints) -> NDArray[np.bool_]:
        """Make one part in each of these runs, and say in which it is refused."""
        rows, partners, reads_win = (figure[parts] for figure in self._parts.figures)
        flat, count = felts.bets.reshape(-1), felts.bets.shape[1]
        own, other = rows * count + runs, partners * count + runs
        won = felts.settlements.reshape(-1)[own] * reads_win

        def work_out(asker: int) -> int:
            run, (bet, wanted) = runs[asker], self._parts.things[parts[asker]]
            table = felts.table(run, [rows[asker], partners[asker]])
            event = self._known.settlements.things[won[asker]].event
            assert wanted
            with suppress(Refusal):
                recent = Recent((event,) if event else ())
                [each] = changes_for(wanted, table, recent) if isinstance(wanted, Stake) else [wanted]
                table = change(table, each)
                number, partner = self._known.bets.number, self._known.ids[partners[asker]]
                return number(table.bet(bet)) << 32 | number(table.bet(partner))
            return _REFUSED

        answers = self._change_of.look_up(key_of([parts, felts.games[runs], flat[own], flat[other], won]), work_out)
        refused: NDArray[np.bool_] = answers == _REFUSED
        answers[refused] = 0  # the whole call is undone afterwards
        flat[own], flat[other] = answers >> 32, answers & 0xFFFFFFFF
        return refused

    def _make_whole(
        self, call: Call, felts: Felts, runs: NDArray[np.intp], values: list[Ints], asked: list[Ints]
    ) -> None:
        """A call such as `rebet` may depend on anything, so the question is the whole felt and its past."""

        def work_out(asker: int) -> int:
            table = felts.table(runs[asker])
            with suppress(Refusal):
                phrase = phrase_of(call, tuple(int(each[asker]) for each in values), table.rules)
                action = resolve(phrase, table, felts.recent(runs[asker]))
                assert isinstance(action, Wager | Order | Together)
                table, _ = apply(table, action)
            return self._layouts.number(tuple(map(self._known.bets.number, table.bets)))

        rows = zip(felts.bets, felts.settlements, *felts.lost.values(), strict=True)
        keys = key_of([felts.point_is_new[runs], *asked, *(each[runs] for row in rows for each in row)])
        layouts = self._whole_of.look_up(keys, work_out)
        felts.make_room()
        felts.bets[:, runs] = 0
        for step in range(1, int(self._layouts.figures[0][layouts].max()) + 1):
            bets = self._layouts.figures[step][layouts]
            felts.bets[self._known.bets.figures[2][bets], runs] = bets


def _comes_apart(clause: Clause) -> bool:
    if isinstance(clause, Instruction):
        return clause.targets[0].kind != "same"
    return isinstance(clause, Spread) or (isinstance(clause, Stake) and clause.manner != "restore")


def _looks_at_wins(clause: Clause) -> bool:
    targets = (*clause.targets, *clause.but) if isinstance(clause, Stake | Instruction) else ()
    if any(target.kind == "it" or isinstance(target.number, Relative) for target in targets):
        return True
    return isinstance(clause, Stake) and clause.manner in _FROM_THE_WIN
