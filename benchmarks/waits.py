"""How long the house rules form and the lab's first figures keep a player waiting, in a real pty."""

from benchmarks.result import CRAPS, turn_by_turn
from benchmarks.review import until_shown
from benchmarks.table import BARE, launch, open_terminal, press
from craps_tui.rules.house import HouseRules
from craps_tui.strategy.built_in import playable_strategies

SIZE, TURNS = (120, 40), 7
DOWN, RIGHT = "\x1b[B", "\x1b[C"


def rules_form():
    """The seconds to open the form, and then its slowest key while another table's rules are copied in."""
    with open_terminal([CRAPS, "--no-save"], SIZE)[0] as table:
        press(table, f"g{DOWN}", 0.5)
        opening = until_shown(table, "\r", b"Your bankroll")
        return opening, max(press(table, key, 0.1) for key in (DOWN, RIGHT, RIGHT, RIGHT, DOWN))


def first_figures(rows_down):
    with open_terminal([CRAPS, "--no-save"], SIZE)[0] as table:
        press(table, "L" + DOWN * rows_down, 0.4)
        return until_shown(table, "\r", b"Typical night")


def measure():
    turns = [(*rules_form(), launch(BARE, SIZE)) for _ in range(TURNS)]
    yield turn_by_turn("opening the house rules form", [(opening, bare) for opening, _, bare in turns], 0.5)
    yield turn_by_turn("its slowest key, against the bare launch", [(key, bare) for _, key, bare in turns], 0.5)
    rows = {strategy.name: at for at, strategy in enumerate(playable_strategies(HouseRules()), 2)}
    slowest = max(rows, key=lambda name: first_figures(rows[name]))
    turns = [(first_figures(rows[slowest]), launch(BARE, SIZE)) for _ in range(TURNS)]
    yield turn_by_turn(f"the lab's first figures, {slowest}", turns, 2)
