"""The plain engine beside crapssim, with Three Point Molly's bets up."""

import random
import time
from statistics import median

from benchmarks.result import Result
from benchmarks.rival import rolls_a_second
from craps_tui.files.strategy_files import load_strategy
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.house import HouseRules
from craps_tui.rules.table import new_table
from craps_tui.strategy.turn import StrategyContext, take_turn


def measure():
    rules, chance, turns = HouseRules(), random.Random(1), []
    molly, table = load_strategy("three-point-molly", rules), new_table(rules, 10**9)
    for _ in range(12_000):
        turn = take_turn(molly, StrategyContext(table))
        turns.append((turn.changes, roll := Roll(chance.choice(THROWS))))
        table, _ = apply(turn.after.table, roll)

    def ours():
        """The same game again through `apply`: every bet that the Molly made, and every roll."""
        table, start = new_table(rules, 10**9), time.perf_counter()
        for changes, roll in turns:
            for action in (*changes, roll):
                table, _ = apply(table, action)
        return len(turns) / (time.perf_counter() - start)

    mine, theirs = map(median, zip(*((ours(), rolls_a_second("three-point-molly")) for _ in range(3)), strict=True))
    detail = f"{mine:,.0f} against {theirs:,.0f} rolls a second"
    yield Result("the engine against crapssim, the Molly", mine / theirs, 2, detail, at_least=True)
