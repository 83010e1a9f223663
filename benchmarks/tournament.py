"""How often the default opponents win, how fast they bet, and how long the lesson of the last bet takes."""

import time

from benchmarks.result import CRAPS, Result, against
from benchmarks.table import BARE, TWENTY_BETS, in_turns, open_terminal, press
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import Journal
from craps_tui.game.last_bet import review_last_bet
from craps_tui.rules.house import HouseRules
from craps_tui.strategy.built_in import load_built_in_strategy, tournament_opponents

TOURNAMENTS, ROLLS, SIZE = 2000, 30, (120, 40)
RULES = HouseRules()


def share_won_alone(opponent):
    others = [load_built_in_strategy(name, RULES) for name in ("pass-odds", "iron-cross", "dont-pass-odds")]
    wins = 0
    for seed in range(TOURNAMENTS):
        game = CrapsGame(Setup(dice=DiceSource(seed), players=tuple(others), tournament=ROLLS), Journal())
        game.set_auto_bet(opponent)
        wins += game.run(*["roll"] * ROLLS).chip_lead_over_others(game.seat) > 0
    return 100 * wins / TOURNAMENTS


def lesson_seconds(seed):
    setup = Setup(bankroll=10**6, dice=DiceSource(seed), players=tournament_opponents(RULES), tournament=5)
    game = CrapsGame(setup).run(*[f"{TWENTY_BETS}; roll"] * 5)
    start = time.perf_counter()
    review_last_bet(game.latest_roll)
    return time.perf_counter() - start


def measure():
    for opponent in tournament_opponents(RULES):
        share, detail = share_won_alone(opponent), f"{TOURNAMENTS:,} tournaments"
        yield Result(f"{opponent.name} finishes first alone", share, 50, detail, "%", at_least=True)
    command = [CRAPS, "--no-save", "--seed", "1", "--tournament", "120"]
    with open_terminal(command, SIZE)[0] as table, open_terminal(BARE, SIZE)[0] as bare:
        press(table, " ", 0.5)
        press(bare, "x", 0.5)
        yield against("a tournament's roll", *in_turns(lambda _: press(table, " "), lambda _: press(bare, "x")), 6)
    yield Result(
        "finding the best last bet", max(map(lesson_seconds, range(30))), 1, "slowest of 30, with 20 bets", " s"
    )
